"""Overruns: starting one, its rounds, and how it ends. Its shots are ordinary `fire` and `ram` actions."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from attrs import frozen

from refconsole.engine.action import Action, Chosen
from refconsole.engine.kinds import Candidate, Word, legal_first
from refconsole.engine.labels import roll_call
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.unit_kinds import Units
from refconsole.games.ogre.events import OverrunBegan, OverrunEnded, OverrunLeft, RoundBegan, open_overrun
from refconsole.games.ogre.movement import barred, bog_down, cannot_travel, place
from refconsole.games.ogre.offers import offer_units, on_the_ground
from refconsole.games.ogre.ramming import can_ram
from refconsole.games.ogre.rules import HOPELESS
from refconsole.games.ogre.state import Board, Scope
from refconsole.games.ogre.targets import Circumstances, cannot_attack, expose, target_parts
from refconsole.games.ogre.timing import in_play, object_to, start_moving
from refconsole.games.ogre.weapons import gun_strength, reach, ready, silenced, suits, working_count

_TOPIC = "Combat"


def refuse_second_overrun(table: Table[Board]) -> None:
    if table.state.overrun:
        table.against_rules("Another overrun is open. Settle it first, or use disengage.")
        close_overrun(table, "another begins")


def begin_overrun(
    table: Table[Board], attackers: Sequence[str], defenders: Sequence[str], *, late: bool = False
) -> None:
    """Riders fight beside their carrier."""
    state = table.state
    named = {*attackers, *defenders}
    parties = [
        (
            *party,
            *(rider.label for label in party for rider in state.riders(label) if rider.label not in named),
        )
        for party in (attackers, defenders)
    ]
    table.emit(OverrunBegan(parties[0], parties[1], late))
    charging, holding = (roll_call(party) for party in parties)
    verb = "overruns" if len(parties[0]) == 1 else "overrun"
    table.say(
        f"{charging} {verb} {holding}{state.units[defenders[0]].whereabouts}.",
        about=(*parties[0], *parties[1]),
    )
    _begin_round(table, 1)


def next_round(table: Table[Board]) -> None:
    state, overrun = table.state, open_overrun(table.state)
    for label in overrun.waiting:
        if overrun.outlasted.count(label) >= state.rules.overrun.harmless_rounds and _is_harmless(
            state, label
        ):
            table.emit(OverrunLeft(label))
            table.say(f"{label} has no weapon that can harm the enemy, and drops out of the overrun.")
    if open_overrun(state).waiting:
        _begin_round(table, overrun.round + 1)


def close_overrun(table: Table[Board], reason: str) -> None:
    table.emit(OverrunEnded())
    table.say(f"The overrun is over: {reason}.")


def close_if_settled(table: Table[Board]) -> None:
    state, overrun = table.state, table.state.overrun
    if overrun is None:
        return
    if not overrun.attackers or not overrun.defenders:
        close_overrun(table, f"no {'defender' if overrun.attackers else 'attacker'} is left in it")
    elif not (_can_harm(state, overrun.defenders, 1) or _can_harm(state, overrun.attackers, 2)):
        close_overrun(table, "neither party can harm the other")


def _begin_round(table: Table[Board], number: int) -> None:
    state, overrun = table.state, open_overrun(table.state)
    facing = overrun.attackers if number % 2 else overrun.defenders
    table.emit(RoundBegan(number, tuple(label for label in facing if _is_harmless(state, label))))
    party = "defenders" if number % 2 else "attackers"
    table.say(f"Overrun round {number}: the {party} ({open_overrun(state).side}) fire.")


def _is_harmless(state: Board, label: str) -> bool:
    foes = open_overrun(state).foes(label)
    return state.units[label].kind == "ogre" and not any(_firepower(state, [label], foe) for foe in foes)


def _firepower(state: Board, labels: Sequence[str], target: str) -> bool:
    """Whether these units together could hurt a target in some later round."""
    strengths = [
        gun_strength(state, label, weapon, "round") * count * share
        for label in labels
        if not any(cannot_attack(state, label, target, overrun=True))
        for weapon in state.weapons(label).values()
        if suits(weapon, "round") and not any(silenced(state, label, weapon))
        if (share := reach(state, weapon, target, "round")[0])
        if (
            count := ready(state, state.units[label], weapon)
            if weapon.ammunition == "reloads"
            else working_count(state.units[label], weapon)
        )
    ]
    exposures = (
        expose(state, target, part, [sum(strengths)], Circumstances(overrun=True))
        for part in target_parts(state.units[target])
    )
    return bool(strengths) and any(each.column != HOPELESS and each.loss for each in exposures)


def _can_harm(state: Board, party: Sequence[str], first_round: int) -> bool:
    overrun = open_overrun(state)
    foes = overrun.foes(party[0])
    return any(_firepower(state, party, foe) for foe in foes) or (
        overrun.round <= first_round and any(can_ram(state, label, foe) for label in party for foe in foes)
    )


def _cannot_charge(state: Board, label: str, scope: Scope = "turn") -> Iterator[str]:
    if not state.allows("overruns"):
        yield "This game has no overruns: see option overruns."
    yield from cannot_travel(state, label)
    for variant in state.variants:
        yield from variant.forbids(state, label, "overrun", scope)


def _chargers(state: Board, chosen: Chosen) -> list[Candidate]:
    return offer_units(
        state,
        on_the_ground,
        lambda state, label: ["An overrun is open."] if state.overrun else _cannot_charge(state, label),
    )


def _defenders(state: Board, chosen: Chosen) -> list[Candidate]:
    attackers = chosen.get("attackers", ())

    def objections(state: Board, target: str) -> Iterator[str]:
        if not attackers and state.units[target].side == state.side:
            yield f"It is {state.side}'s turn."
        for label in attackers:
            yield from cannot_attack(state, label, target)
            yield from barred(state, label, state.units[target].terrain, [target])

    return offer_units(state, lambda unit: on_the_ground(unit) and unit.label not in attackers, objections)


def _grounds(state: Board, chosen: Chosen) -> list[Candidate]:
    attackers, defenders = chosen.get("attackers", ()), chosen.get("defenders", ())
    return legal_first(
        Candidate(name, legal=not any(any(barred(state, label, name, defenders)) for label in attackers))
        for name in state.rules.terrain
    )


@frozen(kw_only=True)
class StartOverrun(Action[Board]):
    """Start an overrun. The defenders fire first.

    Then `fire` and `ram` within it, and `next` for each new round. It closes by itself when one party is
    gone, or neither can harm the other. `in` says where the defenders stand.
    """

    verb = "overrun"
    topic = _TOPIC
    example = "overrun gev1 gev2 at inf1 in forest"
    attackers: Annotated[tuple[str, ...], Units(offer=_chargers)]
    defenders: Annotated[tuple[str, ...], Units(keyword="at", offer=_defenders)]
    terrain: Annotated[str | None, Word(keyword="in", offer=_grounds)] = None

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        for label in (*self.attackers, *self.defenders):
            if not on_the_ground(in_play(state, label)):
                raise Refusal(f"{label} is in flight, and takes no part in an overrun.")
            if label in self.attackers and label in self.defenders:
                raise Refusal(f"{label} cannot both attack and defend. Name it once.")
        refuse_second_overrun(table)
        scope = start_moving(table, self.attackers)
        for target in self.defenders:
            place(table, target, self.terrain)
        for label in self.attackers:
            if state.units[label].carrier not in self.attackers:
                object_to(table, _cannot_charge(state, label, scope))
            for target in self.defenders:
                object_to(table, cannot_attack(state, label, target))
                object_to(table, barred(state, label, state.units[target].terrain, self.defenders))
        begin_overrun(table, self.attackers, self.defenders, late=scope == "last-turn")
        for label in self.attackers if state.phase != "move2" else ():
            if bog_down(table, label, state.units[self.defenders[0]].terrain, scope):
                table.say(f"{label} has no second move.")


def _held(state: Board, label: str, leaving: Sequence[str]) -> Iterator[str]:
    if not any(variant.releases(state, label, leaving) for variant in state.variants):
        yield (
            f"{label} may not leave now. A monster that can disengage does so as an even round ends,"
            " and from a flying monster only if both are named."
        )


def _leavers(state: Board, chosen: Chosen) -> list[Candidate]:
    return offer_units(
        state,
        lambda unit: state.in_overrun(unit.label),
        lambda state, label: _held(state, label, [*chosen.get("units", ()), label]),
    )


@frozen(kw_only=True)
class Disengage(Action[Board]):
    """Take units out of the open overrun.

    For a monster that can disengage, type this instead of `next` once both parties have fired. If it fights
    a flying monster and both agree, name both. With `force`, any unit leaves at any time.
    """

    verb = "disengage"
    topic = _TOPIC
    example = "disengage mothra"
    units: Annotated[tuple[str, ...], Units(offer=_leavers)]

    @classmethod
    def applies(cls, state: Board) -> bool:
        return state.overrun is not None

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        for label in self.units:
            if not state.in_overrun(label):
                raise Refusal(f"{label} is not in an overrun.")
        objections = [reason for label in self.units for reason in _held(state, label, self.units)]
        object_to(table, objections)
        for label in self.units:
            table.emit(OverrunLeft(label))
            table.say(f"{label} leaves the overrun.")
        overrun = open_overrun(state)
        if not objections and overrun.attackers and overrun.defenders:
            next_round(table)
