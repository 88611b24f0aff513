"""The hallucinogen, and the wandering of its victims."""

from collections.abc import Iterator
from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll, roll_to_reach
from refconsole.engine.fact import Fact
from refconsole.engine.model.log import Fate, Try, no_effect
from refconsole.engine.parameters.units import OneUnit, Units
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.ogre.model.events import Acted
from refconsole.games.ogre.model.hooks import Act
from refconsole.games.ogre.model.piece import Deed, Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.combat import record_try
from refconsole.games.ogre.rules.damage import attacker
from refconsole.games.ogre.rules.movement import cannot_travel, hint_stays
from refconsole.games.ogre.rules.turns import yet_to_fire
from refconsole.games.ogre.rules.weapons import has_fired
from refconsole.games.ogre.rules.who_may_act import (
    allowance,
    in_play,
    is_second_move,
    next_turn_of,
    offering,
    start_moving,
)
from refconsole.games.ogre.variants.monsters.body import TOPIC, has_ability
from refconsole.games.ogre.variants.monsters.data import MonsterData, MonsterState, monster_rules
from refconsole.games.ogre.variants.monsters.events import Sobered, Sprayed
from refconsole.games.ogre.variants.monsters.template_attacks import offer_users, offer_victims, spend_attack

_CLOCK = Dice(1, 12)
_WANDERED = ("wandered.move", "wandered.move2")


def spray_needs(state: Board, code: str) -> int | None:
    """The lowest die that affects a type of unit, if anything alive is in it."""
    needs, unit = monster_rules(state).spray_needs, state.rules.units.get(code)
    if code in MonsterData.of(state.rules).monsters:
        return needs.monster
    if unit is None or unit.kind == "structure":
        return None
    return {"sealed": needs.sealed, "open": needs.open}.get(unit.crew)


def duty(unit: Piece) -> str:
    """What a hallucinating unit must attack."""
    sprayer = MonsterState.of(unit).sprayed_by
    spared = f", but never {sprayer.unit}" if sprayer else ""
    return f"whatever it runs into, or else the nearest unit, friend or foe{spared}"


def must_attack(state: Board, unit: Piece) -> bool:
    """Whether a hallucinating unit still owes an attack. An overrun that it fought to the end counts."""
    has_attacked = state.done(unit.label, Deed.OVERRAN) and not state.in_overrun(unit.label)
    return MonsterState.of(unit).hallucinating_until > 0 and not has_attacked


def forbids(state: Board, label: str, act: Act, scope: Scope) -> Iterator[str]:
    if not MonsterState.of(state.units[label]).hallucinating_until:
        return
    if act == "combine":
        yield f"{label} is hallucinating, and combines with nobody."
    elif act == "maneuver":
        yield f"{label} is hallucinating, and makes no move of its own choosing."
    elif act == "called-shot":
        yield f"{label} is hallucinating, and tries no Golden BB."
    elif act == "fire" and scope != "round" and state.done(label, Deed.OVERRAN, scope):
        yield f"{label} is hallucinating, and does not fire after its overrun."


def note_missed_attacks(table: Table[Board]) -> None:
    """As the turn ends, name each victim that could have attacked and did not."""
    state = table.state
    idle = [
        unit.label
        for unit in map(state.units.__getitem__, yet_to_fire(state))
        if MonsterState.of(unit).hallucinating_until <= state.turn
        and must_attack(state, unit)
        and not (has_fired(state, unit) or state.done(unit.label, Deed.RAMMED))
    ]
    table.say_apart(idle, lambda labels: f"Hallucinating, but did not attack: {list_labels(labels)}.")


def note_missed_wanders(table: Table[Board]) -> None:
    """As the turn ends, name each victim that could have moved and was given no direction."""
    state = table.state
    missed: dict[tuple[bool, str], list[str]] = {}
    for unit in state.in_play(state.side):
        if 0 < MonsterState.of(unit).hallucinating_until <= state.turn and not unit.carrier:
            first, second = (
                inches and not state.done(unit.label, deed)
                for inches, deed in zip(allowance(state, unit), _WANDERED, strict=True)
            )
            if first or second:
                when = "" if first else " in the second move"
                missed.setdefault((unit.label in state.hidden, when), []).append(unit.label)
    for (_, when), labels in missed.items():
        table.say(f"Hallucinating, but did not wander{when}: {list_labels(labels)}.", about=labels)


def end_hallucinations(table: Table[Board]) -> None:
    state = table.state
    for unit in state.units.values():
        if unit.side == state.side and 0 < MonsterState.of(unit).hallucinating_until <= state.turn:
            table.emit(Sobered(unit.label))
            if not unit.gone:
                gist = Fate("gain", unit=unit.label, many="{units} come to their senses")
                table.say(f"{unit.label} comes to its senses.", gist=gist)


class Spray(Action[Board], frozen=True, kw_only=True):
    """Have a monster spray its hallucinogen on every unit under its template, friends included.

    Name all those units, and give a die for each in the order named. Ogres, drones and structures have
    nothing alive in them, so they take no die.

    A unit that is affected hallucinates until the end of its next turn. It must move at random, which you
    enter with `wander`, and attack whatever is nearest.
    """

    verb = "spray"
    is_attack = True
    topic = TOPIC
    example = "spray mothra at hvy1 mil1 roll 6 3"
    monster: Annotated[str, OneUnit(offer=offer_users("spray"))]
    units: Annotated[tuple[str, ...], Units(keyword="at", offer=offer_victims)]

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        cause = spend_attack(table, self.monster, "spray", self.units, monster_rules(state).spray_range)
        rolls = {}
        for label in self.units:
            if needs := spray_needs(state, state.units[label].type):
                prompt = f"{self.monster} sprays {label}{state.units[label].whereabouts}, needing {needs}"
                rolls[label] = roll_to_reach(needs, "spray", prompt, "hallucinating", "no effect", unit=label)
            else:
                table.say(f"{self.monster} sprays {label}, where nothing lives: no effect.")
        for (label, roll), throw in zip(rolls.items(), table.roll_each(list(rolls.values())), strict=True):
            unit = state.units[label]
            record_try(table, roll, throw.result, cause, label, "hallucinating")
            if throw.result:
                table.emit(Sprayed(label, next_turn_of(state, unit.side, cause.scope), cause.by[0]))
            working = (f"{self.monster} sprays", unit.whereabouts, f"needing {spray_needs(state, unit.type)}")
            outcome, many = f"{label} hallucinates", "{units} hallucinate"
            gist = Try("disabled", outcome, working, die=throw.told, unit=label, many=many)
            table.say(
                roll.said(throw),
                gist=gist if throw.result else no_effect(gist),
                without=(self.monster, f"{label} is hallucinating.") if throw.result else None,
            )


def cannot_wander(state: Board, label: str) -> Iterator[str]:
    yield from cannot_travel(state, label)
    if not MonsterState.of(state.units[label]).hallucinating_until:
        yield f"{label} is not hallucinating."
    if state.done(label, _WANDERED[is_second_move(state, label)]):
        yield f"{label} already has its direction for this move."


class Wander(Action[Board], frozen=True, kw_only=True):
    """Roll the direction in which a hallucinating unit moves, as an hour on a clock face.

    The console rolls the d12 itself. To use a real d12, give its result on the same line. A unit that has a
    second move rolls again for it.
    """

    verb = "wander"
    topic = TOPIC
    example = "wander hvy2"
    units: Annotated[
        tuple[str, ...],
        Units(offer=offering(lambda state, unit: MonsterState.of(unit).hallucinating_until, cannot_wander)),
    ]

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        for label in self.units:
            table.against_rules(*cannot_wander(state, in_play(state, label).label))
        scope = start_moving(table, self.units)
        for label in self.units:
            unit, is_second = state.units[label], is_second_move(state, label)
            hint_stays(table, label)
            by_console = not table.has_more_answers()
            throw = table.roll(
                Roll[int]("wander", f"The direction of {label}", _CLOCK, unit=label, by_console=by_console)
            )
            table.emit(Acted(label, _WANDERED[is_second], scope=scope))
            distance = state.distance(allowance(state, unit)[is_second])
            table.say(f"{label} wanders {distance} toward {throw.total} o'clock ({throw}).")
            if not is_second and must_attack(state, unit):
                table.say(f"{label} must attack {duty(unit)}.")


def _put_hallucinating(table: Table[Board], label: str, value: bool) -> None:
    """Set in the unit's own turn, it ends with that turn. The first monster that can spray is credited."""
    state, side = table.state, table.state.units[label].side
    sprayers = (
        attacker(unit)
        for unit in state.in_play()
        if unit.label != label and has_ability(state, unit.label, "spray")
    )
    until = state.turn if side == state.side or not state.side else next_turn_of(state, side)
    table.emit(Sprayed(label, until, next(sprayers, None)) if value else Sobered(label))


HALLUCINATING = Fact[Board](
    name="hallucinating",
    carried="never",
    help="Whether it is hallucinating from the spray, which lasts until the end of its next turn.",
    values="flag",
    applies=lambda state, code: spray_needs(state, code) is not None,
    get=lambda state, label: MonsterState.of(state.units[label]).hallucinating_until > 0,
    put=_put_hallucinating,
)
