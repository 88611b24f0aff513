"""Ogre, as the engine knows it."""

from collections.abc import Sequence
from functools import partial
from itertools import chain

from refconsole.engine.actions import SHARED_BUNDLE
from refconsole.engine.actions.conditions import CONDITIONS
from refconsole.engine.bundle import Bundle, Option, actions_in, events_in, read_data
from refconsole.engine.game import Attacks, Forces, Game, GameData, Turns, Views
from refconsole.engine.model.things import UnitWords
from refconsole.engine.rules.effects import effect_facts
from refconsole.engine.synonyms import Synonyms
from refconsole.games.ogre.actions import blasts, entered_results, infantry, missiles, movement, overruns, ram
from refconsole.games.ogre.actions import turns as passing
from refconsole.games.ogre.actions.fire import BareOdds, Fire
from refconsole.games.ogre.model import events, validation
from refconsole.games.ogre.model.game_data import DATA_FILES, TABLES_FILE, Rules
from refconsole.games.ogre.model.hooks import Variant
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import OgreType
from refconsole.games.ogre.model.validation import feature_faults
from refconsole.games.ogre.rules import adding_units, damage, points, turns, victory
from refconsole.games.ogre.rules.facts import FACTS
from refconsole.games.ogre.rules.targets import parts_of
from refconsole.games.ogre.variants import VARIANTS
from refconsole.games.ogre.views import references, reminders, roster, sheets, status

BASE_RULES = Bundle(
    actions=(
        Fire,
        *actions_in(ram, overruns, passing, movement, infantry, missiles, blasts, entered_results),
    ),
    events=events_in(events),
    drawn_facts=FACTS,
    options=(
        Option(
            "scale", ("hexes", "inches"), "Whether distances are in hexes or in inches. A hex is 2 inches."
        ),
        Option("ramming", ("on", "off"), "Whether units may ram."),
        Option("overruns", ("on", "off"), "Whether units may overrun."),
        Option(
            "recovery", ("3-6", "1-4"), "The die rolls that free a unit that is disabled by terrain or web."
        ),
        Option(
            "hulks",
            ("off", "on"),
            "Whether a vehicle leaves a wreck if it is destroyed by the lowest roll that gives an X.",
        ),
        Option("self-destruct", ("off", "on"), "Whether any Ogre that has a tread left may detonate."),
        Option(
            "fired-missiles-score", ("off", "on"), "Whether the enemy scores for a missile when it is fired."
        ),
    ),
    data=DATA_FILES,
)


_WORDS = dict(read_data(TABLES_FILE.with_name("words.toml")))
SYNONYMS = Synonyms.with_shared(_WORDS.pop("synonyms"))


def _unit_words(rules: Rules) -> UnitWords:
    sizes = {code: rules.combat.group for code, unit in rules.units.items() if unit.kind == "infantry"}
    return UnitWords(**_WORDS, group_sizes=sizes)


_NO_FORECAST = (
    "There is no forecast for Ogre. A battle turns on who is in range of whom, and the console knows no "
    "positions, so the figures would mean nothing. For one attack's exact chances, use odds."
)
_KEY_WORDS = {
    "main": "main guns",
    "sec": "secondaries",
    "ap": "AP guns",
    "missile": "missiles",
    "rack": "racks",
    "heavy": "heavy weapons",
    "sp": "SP",
    "move2": "second move",
    "hulk": "a hulk",
}


def ogre_with(variants: Sequence[Bundle]) -> Game[Board]:
    hooks: list[Variant[Board]] = [hook for bundle in variants for hook in bundle.hooks]
    return Game(
        name="ogre",
        title="Ogre",
        board=partial(Board, variants=tuple(hooks)),
        bundles=(BASE_RULES, *variants, SHARED_BUNDLE, CONDITIONS),
        synonyms=SYNONYMS,
        data=GameData(
            shape=Rules,
            open_tables={"ogres": OgreType},
            faults=lambda rules: chain(
                validation.rule_faults(rules), *(each.rule_faults(rules) for each in hooks)
            ),
            scenario_faults=feature_faults,
            idle_fields=validation.idle_fields,
        ),
        units=Forces(
            shape=Piece,
            types=adding_units.types_of_unit,
            add=adding_units.add_unit,
            detach=damage.detach,
            feature_types=lambda state: references.feature_types(state.rules),
            words=lambda state: _unit_words(state.rules),
            groups_of=adding_units.groups_of,
            cost=lambda state, label: points.cost(state.units[label]),
            kill_credit=points.kill_credit,
            has_points=True,
            parts=parts_of,
            fact_holders=effect_facts,
            hidden_with=lambda state: [
                (unit.launched_by, unit.label) for unit in state.in_play() if unit.launched_by
            ],
        ),
        turns=Turns(
            passing=passing.Next,
            begin=lambda table: turns.begin_turn(table, 1, table.state.sides[0]),
            has_begun=turns.has_begun,
            part=turns.part_of_turn,
            tidy=turns.tidy,
            unsettled=reminders.unsettled,
            verdict=victory.verdict,
            level=victory.level_now,
            wins=victory.levels,
        ),
        attacks=Attacks(
            main=Fire,
            has_more=turns.has_more_shots,
            bare_odds=BareOdds,
            side_effects=("rider", "beside", "spillover"),
            over_an_area=("blast", "fall", "spray", "web"),
            tactics=_NO_FORECAST,
        ),
        views=Views(
            heading=roster.heading,
            groups=roster.groups,
            row=roster.row,
            in_words=roster.in_words,
            sheet=sheets.sheet,
            featured=sheets.featured,
            in_action=lambda state: state.overrun.fighters if state.overrun else (),
            prizes=lambda state: (label for label, unit in state.units.items() if unit.kind == "post"),
            reminders=reminders.reminders,
            references=references.references,
            describe=status.describe,
            describe_unit=status.describe_unit,
            key_words=_KEY_WORDS,
            figures_key="4/2 D3 M3 is attack 4, range 2, defense 3 and move 3. SP are structure points.",
            fill_view=status.fill_view,
        ),
    )


GAME = ogre_with(VARIANTS)
