"""The skirmish, as the engine knows it."""

from refconsole.engine.actions import SHARED_BUNDLE
from refconsole.engine.bundle import Bundle, actions_in, events_in, read_data
from refconsole.engine.game import Attacks, Forces, Game, GameData, Turns, Views
from refconsole.engine.rules.effects import effect_facts
from refconsole.engine.rules.score import camps
from refconsole.engine.synonyms import Synonyms
from refconsole.games.skirmish.actions import attacks, equipment, marks_and_wounds, rounds
from refconsole.games.skirmish.model import events
from refconsole.games.skirmish.model.game_data import DATA_FILE, Rules
from refconsole.games.skirmish.model.state import Combatant, Fight
from refconsole.games.skirmish.model.validation import idle_fields, rule_faults
from refconsole.games.skirmish.rules import adding_units, turns
from refconsole.games.skirmish.rules.combat import HIGHLIGHTS
from refconsole.games.skirmish.rules.d20 import OUTCOMES, STACKING
from refconsole.games.skirmish.rules.facts import FACTS
from refconsole.games.skirmish.tactics import TACTICS, usual_attack
from refconsole.games.skirmish.views import references, roster, status

BASE_RULES = Bundle(
    actions=actions_in(attacks, rounds, marks_and_wounds, equipment),
    events=events_in(events),
    drawn_facts=FACTS,
    options=(STACKING, turns.AUTO_NEXT),
    highlights=HIGHLIGHTS,
    data=(DATA_FILE,),
)
SYNONYMS = Synonyms.with_shared(read_data(DATA_FILE.with_name("words.toml")))
GAME = Game[Fight](
    name="skirmish",
    title="d20 skirmish",
    board=Fight,
    bundles=(BASE_RULES, SHARED_BUNDLE),
    synonyms=SYNONYMS,
    data=GameData(
        shape=Rules,
        faults=lambda rules: [*rule_faults(rules), *adding_units.type_faults(rules, SYNONYMS.reserved)],
        idle_fields=idle_fields,
        house=("defaults", "types", "most_extra_dice"),
    ),
    units=Forces(
        shape=Combatant,
        types=adding_units.types_of_unit,
        add=adding_units.add_unit,
        words=lambda state: adding_units.WORDS,
        default_side=adding_units.default_side,
        fact_holders=effect_facts,
    ),
    turns=Turns(
        word="round",
        passing=rounds.Next,
        begin=lambda table: turns.begin_round(table, 1),
        part=turns.yet_to_finish,
        tidy=turns.tidy,
        unsettled=roster.unsettled,
        verdict=turns.verdict,
        wins=lambda state: map(turns.LAST_STANDING.format, camps(state)),
    ),
    attacks=Attacks(
        main=attacks.Shoot,
        usual=usual_attack,
        has_more=turns.has_shots_left,
        outcomes=OUTCOMES,
        tactics=TACTICS,
    ),
    views=Views(
        heading=roster.heading,
        groups=roster.groups,
        row=roster.row,
        in_words=roster.in_words,
        sheet=roster.sheet,
        featured=lambda state: [unit.label for unit in state.order()],
        in_action=lambda state: [state.current] if state.current and not state.result else [],
        reminders=roster.reminders,
        references=references.references,
        describe=status.describe,
        describe_unit=status.describe_unit,
        kills_word="damage",
        key_words={
            "vitality": "Vitality",
            "max_vitality": "maximum Vitality",
            "hd": "HD",
            "shield": "shielded",
        },
        fill_view=status.fill_view,
    ),
)
