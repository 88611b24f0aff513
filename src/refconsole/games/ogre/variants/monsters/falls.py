"""Stepping off a cliff, and landing on whatever is below."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.action import Action
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll
from refconsole.engine.model.log import Try, no_effect
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.types import Number
from refconsole.engine.parameters.units import OneUnit, Units
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import counted
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS
from refconsole.games.ogre.rules.combat import Exposure, Strike, hit_surely, resolve
from refconsole.games.ogre.rules.damage import Cause, attacker, lose
from refconsole.games.ogre.rules.movement import barred, cannot_dive, close_in, hint_stays, standing_ground
from refconsole.games.ogre.rules.overruns import begin_overrun, engaged, make_way
from refconsole.games.ogre.rules.targets import cannot_attack
from refconsole.games.ogre.rules.who_may_act import (
    cannot_move,
    forbidden,
    in_play,
    offer_units,
    start_moving,
)
from refconsole.games.ogre.variants.monsters.body import TOPIC, monsters_that, require_ability
from refconsole.games.ogre.variants.monsters.data import monster_rules
from refconsole.games.ogre.variants.monsters.travel import change_mode, has_modes


def _cannot_fall(state: Board, label: str) -> Iterator[str]:
    yield from cannot_move(state, label)
    if state.is_airborne(label):
        yield f"{label} is in the air, and can fall only from the ground."


def _cannot_land(state: Board, label: str, below: Sequence[str], scope: Scope = "turn") -> Iterator[str]:
    for each in below:
        yield from cannot_attack(state, label, each)
    yield from cannot_dive(state, [label], below)
    yield from barred(state, label, standing_ground(state, below), below)
    yield from forbidden(state, label, "overrun", scope)


def _below(state: Board, chosen: Chosen) -> list[Candidate]:
    monster = chosen.get("monster")

    def is_legal(label: str) -> bool:
        return not (any(engaged(state, label)) or (monster and any(_cannot_land(state, monster, [label]))))

    return offer_units(state, lambda unit: unit.is_force and unit.label != monster, is_legal)


class Fall(Action[Board], frozen=True, kw_only=True):
    """Have a monster step off a cliff, perhaps onto units below.

    Give the height in levels. The monster loses 1d6 body points for each level after the first.

    `on` names the units below. The monster lands on one of them, picked by a die that has a face for each. A
    vehicle is destroyed, and infantry lose one squad. An Ogre rolls for each weapon and then for its treads.
    The survivors then defend against the monster in an overrun.
    """

    verb = "fall"
    is_attack = True
    topic = TOPIC
    example = "fall ghidrah 3 on hvy1 roll 2 3"
    monster: Annotated[str, OneUnit(offer=monsters_that("falls", _cannot_fall))]
    levels: Annotated[int, Number(low=1, high=limits.DICE)]
    units: Annotated[tuple[str, ...], Units(keyword="on", offer=_below, usual=True)] = ()

    def perform(self, table: Table[Board]) -> None:
        state, label = table.state, self.monster
        monster = require_ability(state, label, "falls", "fall")
        below = [in_play(state, each) for each in self.units]
        if monster in below or not all(unit.is_force for unit in below):
            raise Refusal(f"{label} can land only on other units that are on the table.")
        table.against_rules(*_cannot_fall(state, label))
        if state.is_airborne(label) and has_modes(state, monster.type):
            change_mode(table, label, "ground")
        if not below:
            start_moving(table, [label])
            hint_stays(table, label)
            self._land(table)
            return
        make_way(table, [label, *self.units])
        scope = start_moving(table, [label])
        table.against_rules(*_cannot_land(state, label, self.units, scope))
        ground = standing_ground(state, self.units)
        if any(unit.terrain != ground for unit in (monster, *below)):
            table.hint(f"{label} is taken to land in {ground}. If not, first set the terrain of those below.")
        # Listed now, since riders who lose their carrier are on foot afterwards.
        defenders = state.with_riders(self.units)
        close_in(table, label, ground)
        self._land(table)
        _crush_one(table, below, Cause((attacker(monster),), scope))
        survivors = [each for each in defenders if not state.units[each].gone]
        if survivors and not state.units[label].gone:
            begin_overrun(table, [label], survivors, late=scope == "last-turn")

    def _land(self, table: Table[Board]) -> None:
        how = f"falls {counted(self.levels, 'level')}"
        words = f"{self.monster} {how}"
        dice = self.levels - monster_rules(table.state).fall_free_levels
        if dice < 1:
            table.say(f"{words}, unhurt.")
            return
        throw = table.roll(Roll[int]("fall", f"{words}, for body points", Dice(dice, 6), unit=self.monster))
        gist = Try("harm", words, (how,), die=throw.told, unit=self.monster, title="Fall")
        table.say(f"{words}, {throw}.", gist=gist)
        lose(table, self.monster, "body", throw.result)


def _pick(table: Table[Board], units: Sequence[Piece]) -> tuple[Piece, str]:
    """The unit that the monster lands on, and the log's words for the die that picked it."""
    if len(units) == 1:
        return units[0], ""
    roll = Roll(
        "fall-pick", "Which unit is underneath", Dice(1, len(units)), read=lambda die: units[die - 1].label
    )
    throw = table.roll(roll)
    return table.state.units[throw.result], f", {throw}"


def _landing(cause: Cause, label: str, detail: str) -> Try:
    monster = cause.by[0].unit
    outcome, working = f"{monster} lands on {label}", (f"{monster} lands on it{detail}",)
    return Try("plain", outcome, working, unit=label, title="Fall", cause=f"{monster} falls on {label}")


def _crush_one(table: Table[Board], units: Sequence[Piece], cause: Cause) -> None:
    unit, picked = _pick(table, units)
    landing = f"{cause.by[0].unit} lands on {unit.label}{unit.whereabouts}{picked}"
    gist = _landing(cause, unit.label, f"{unit.whereabouts}{picked}")
    if unit.kind == "ogre":
        if picked:
            table.say(f"{landing}.", gist=gist)
        _crush_ogre(table, unit, cause)
    elif unit.kind in ("monster", "structure"):
        table.say(f"{landing}: no effect (house).", gist=no_effect(gist, f"{unit.label} (house)"))
    else:
        table.say(f"{landing}.", gist=gist)
        hit_surely(table, "fall", cause, Exposure(unit.label, track="squads" if unit.squads else None))


def _crush_ogre(table: Table[Board], ogre: Piece, cause: Cause) -> None:
    rules, label = monster_rules(table.state), ogre.label
    monster, strikes = cause.by[0].unit, []
    for gun in GUNS:
        part, target = f"{label}.{gun}", Exposure(label, rules.fall_odds, track=gun)
        lead, by = f"{monster} lands on {part}", f"{monster} lands on it"
        strike = Strike("fall", lead, cause, target, where=ogre.whereabouts, by=by, title="Fall", roller=part)
        strikes += [strike] * ogre.left(gun)
    resolve(table, strikes)
    if ogre.treads:
        words = f"{monster} lands on {label}.treads"
        throw = table.roll(Roll[int]("fall-treads", words, Dice.parse(rules.fall_treads), unit=label))
        gist = replace(_landing(cause, label, ", on the treads"), die=throw.told)
        table.say(f"{words}, {throw}.", gist=gist)
        hit_surely(table, "fall", cause, Exposure(label, track="treads", loss=max(0, throw.result)))
