"""Starting and leaving an overrun. Its shots are ordinary `fire` and `ram` actions."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Word
from refconsole.engine.parameters.units import Units
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.ogre.model.events import (
    OverrunLeft,
    Placed,
    open_overrun,
)
from refconsole.games.ogre.model.piece import Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.movement import (
    barred,
    cannot_dive,
    cannot_travel,
    close_in,
    lose_second_move,
    place,
    standing_ground,
)
from refconsole.games.ogre.rules.overruns import begin_overrun, engaged, make_way, next_round
from refconsole.games.ogre.rules.targets import cannot_attack
from refconsole.games.ogre.rules.who_may_act import (
    act_in_overrun,
    forbidden,
    in_play,
    offer_units,
    offering,
    start_moving,
)

_TOPIC = "Combat"
_MOST_SPARED = 6
"""A refusal names at most this many of the defenders that one attacker may not attack."""


def _cannot_charge(state: Board, label: str, scope: Scope = "turn") -> Iterator[str]:
    yield from engaged(state, label)
    if not state.allows("overruns"):
        yield "This game has rams and no overruns: use ram, or see option overruns."
    yield from cannot_travel(state, label)
    yield from forbidden(state, label, "overrun", scope)


def _defenders(state: Board, chosen: Chosen) -> list[Candidate]:
    named = set(chosen.get("attackers", ()))
    attackers = [kind[0] for kind in state.kinds(named)]

    def is_legal(target: str) -> bool:
        unit = state.units[target]
        if any(engaged(state, target)) or any(cannot_dive(state, attackers, [target])):
            return False
        if not attackers:
            return not state.are_friends(unit.side, state.side)
        return not any(
            any(cannot_attack(state, label, target)) or any(barred(state, label, unit.terrain, [target]))
            for label in attackers
        )

    return offer_units(state, lambda unit: unit.is_force and unit.label not in named, is_legal)


def _grounds(state: Board, chosen: Chosen) -> list[Candidate]:
    attackers, defenders = chosen.get("attackers", ()), chosen.get("defenders", ())

    def objections(terrain: str) -> Iterator[str]:
        trial = state.copy()
        for label in defenders:
            if state.units[label].terrain != terrain:
                Placed(state.units[label].carrier or label, terrain).apply(trial)
        yield from cannot_dive(trial, attackers, defenders)
        for label, *_ in state.kinds(attackers):
            yield from barred(state, label, terrain, defenders)

    return legal_first(Candidate(name, legal=not any(objections(name))) for name in state.rules.terrain)


class StartOverrun(Action[Board], frozen=True, kw_only=True):
    """Start an overrun, in which units move onto the enemy and fight at point-blank range.

    The defenders fire first. Enter each attack with `fire` or `ram`, and type `next` when it is the other
    party's round. The overrun closes by itself when one party is gone, or when neither can harm the other.
    `in` names the terrain where the defenders stand, and the attackers join them there.

    Several overruns can be open at once.
    """

    verb = "overrun"
    is_attack = True
    declared_by = "team"
    topic = _TOPIC
    example = "overrun gev1 gev2 at inf1 in forest"
    attackers: Annotated[
        tuple[str, ...], Units(offer=offering(lambda state, unit: unit.is_force, _cannot_charge))
    ]
    defenders: Annotated[tuple[str, ...], Units(keyword="at", offer=_defenders)]
    terrain: Annotated[str | None, Word(keyword="in", offer=_grounds)] = None

    @property
    def workload(self) -> int:
        return len(self.attackers) + len(self.defenders)

    def perform(self, table: Table[Board]) -> None:
        state, fighters = table.state, (*self.attackers, *self.defenders)
        both = set(self.attackers).intersection(self.defenders)
        for label in fighters:
            if not in_play(state, label).is_force:
                raise Refusal(f"{label} is in flight, and takes no part in an overrun.")
            if label in both:
                raise Refusal(f"{label} cannot both attack and defend. Name it once.")
        make_way(table, fighters)
        scope = start_moving(table, self.attackers)
        for target in self.defenders:
            place(table, target, self.terrain)
        ground = standing_ground(state, self.defenders)
        if not self.terrain and any(state.units[label].terrain != ground for label in fighters):
            table.hint(f"The fight is taken to be in {ground}. If it is not, add in TERRAIN.")
        table.against_rules(*cannot_dive(state, self.attackers, self.defenders))
        kinds, attackers = state.kinds(self.defenders), set(self.attackers)
        for label in self.attackers:
            if state.units[label].carrier not in attackers:
                table.against_rules(*_cannot_charge(state, label, scope))
            off_limits = (
                each for kind in kinds if any(cannot_attack(state, label, kind[0])) for each in kind
            )
            for target in islice(off_limits, _MOST_SPARED):
                table.against_rules(*cannot_attack(state, label, target))
            table.against_rules(*barred(state, label, ground, self.defenders))
        for label in self.attackers:
            close_in(table, label, ground)
        begin_overrun(table, self.attackers, self.defenders, late=scope == "last-turn")
        for label in self.attackers if state.phase != "move2" else ():
            if lose_second_move(table, label, ground, scope):
                table.say(f"{label} has no second move.")


def _held(state: Board, label: str, leaving: Sequence[str]) -> list[str]:
    for variant in state.variants:
        if (reasons := variant.why_held(state, label, leaving)) is not None:
            return reasons
    return [f"{label} cannot disengage: it fights on until one party is gone."]


def _leavers(state: Board, chosen: Chosen) -> list[Candidate]:
    return offer_units(
        state,
        lambda unit: state.in_overrun(unit.label),
        lambda label: not _held(state, label, [*chosen.get("units", ()), label]),
    )


class Disengage(Action[Board], frozen=True, kw_only=True):
    """Take units out of the overrun that they are fighting in.

    Most units must fight an overrun to its end. For one that is able to disengage, type this instead of
    `next` once both parties have fired. If it is fighting a flying enemy and both agree to part, name both.
    With `force`, any unit can leave at any time.
    """

    verb = "disengage"
    topic = _TOPIC
    example = "disengage gev1 force"
    units: Annotated[tuple[str, ...], Units(offer=_leavers)]

    @classmethod
    def applies(cls, state: Board) -> bool:
        return state.overrun is not None

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        by_overrun: dict[int, list[str]] = {}
        for label in self.units:
            if not (overrun := state.overrun_of(label)):
                raise Refusal(f"{label} is not in an overrun.")
            by_overrun.setdefault(overrun.number, []).append(label)
        for labels in by_overrun.values():
            _leave(table, labels)


def _leave(table: Table[Board], labels: Sequence[str]) -> None:
    """Take units out of one overrun. If the rules let them go, that ends its round."""
    state = table.state
    objections = [reason for label in labels for reason in _held(state, label, labels)]
    table.against_rules(*objections)
    act_in_overrun(table, labels[0])
    for label in labels:
        table.emit(OverrunLeft(label))
        table.say(f"{label} leaves the overrun.")
    overrun = open_overrun(state)
    if not objections and overrun.attackers and overrun.defenders:
        next_round(table)
