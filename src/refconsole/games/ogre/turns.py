"""Phases, the change of turn, and recovery."""

from typing import Any

from attrs import frozen

from refconsole.engine.action import Action
from refconsole.engine.events import Mark
from refconsole.engine.labels import roll_call
from refconsole.engine.mustering import keep_schedule
from refconsole.engine.questions import Roll
from refconsole.engine.table import Table
from refconsole.games.ogre.events import Acted, Recovered, TurnBegan
from refconsole.games.ogre.overruns import close_overrun, next_round
from refconsole.games.ogre.state import PHASES, Board, Deed, Piece
from refconsole.games.ogre.timing import begin_phase
from refconsole.games.ogre.weapons import can_fire, has_fired

_TOPIC = "Turns"
_MOST_NAMED = 8


@frozen(kw_only=True)
class Next(Action[Board]):
    """Go to the next phase or, in an overrun, the next round. After the second move it ends the turn."""

    verb = "next"
    topic = _TOPIC
    example = "next"

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        if state.overrun:
            next_round(table)
        elif state.phase == PHASES[-1]:
            _end_turn(table)
        else:
            begin_phase(table, PHASES[PHASES.index(state.phase) + 1])


@frozen(kw_only=True)
class End(Action[Board]):
    """End this side's turn, whatever the phase.

    It names what has not fired. Then it asks for any regeneration, and for the next side's recovery rolls.
    """

    verb = "end"
    topic = _TOPIC
    example = "end"

    @classmethod
    def applies(cls, state: Any) -> bool:
        return state.overrun is None

    def perform(self, table: Table[Board]) -> None:
        if table.state.overrun:
            table.against_rules("An overrun is open. Fight it out with fire and next, or use disengage.")
            close_overrun(table, "the turn ends")
        _end_turn(table)


def yet_to_fire(state: Board) -> list[str]:
    """Leaves out a unit that has fired all but its AP guns, which most turns have no target."""

    def is_due(unit: Piece) -> bool:
        return any(
            can_fire(state, unit, weapon, "turn") and not (weapon.antipersonnel and has_fired(state, unit))
            for weapon in state.weapons(unit.label).values()
        )

    return [unit.label for unit in state.in_play(state.side) if is_due(unit)]


def begin_turn(table: Table[Board], turn: int, side: str) -> None:
    table.emit(TurnBegan(turn, side))
    table.say(f"Turn {turn}, {side}", Mark.TURN)
    _recover(table)
    keep_schedule(table, side)


def _end_turn(table: Table[Board]) -> None:
    state = table.state
    idle = yet_to_fire(state)
    for hidden in (False, True):
        if labels := [label for label in idle if (label in state.hidden) == hidden]:
            table.say(f"Not fired: {roll_call(labels, _MOST_NAMED)}.", about=labels)
    for variant in state.variants:
        variant.turn_ending(table)
    rounds, place = divmod(state.sides.index(state.side) + 1, len(state.sides))
    begin_turn(table, state.turn + rounds, state.sides[place])


def _recover(table: Table[Board]) -> None:
    state = table.state
    down = [unit for unit in state.in_play(state.side) if unit.disabled]
    for unit in down:
        if 0 < unit.disabled_until <= state.turn:
            table.emit(Recovered(unit.label))
            table.say(f"{unit.label} recovers{' from fire' * bool(unit.snags)}.")
    snags = [(unit.label, snag) for unit in down for snag in unit.snags]
    throws = table.roll_each([_recovery_roll(state, label, snag) for label, snag in snags])
    for (label, snag), throw in zip(snags, throws, strict=True):
        if throw.result:
            table.emit(Recovered(label, snag))
        still = ", but still disabled" * state.units[label].disabled
        outcome = f"free{still}" if throw.result else "still disabled"
        table.say(f"{label} in {snag} needs {state.option('recovery')}, {throw}: {outcome}.")
    table.emit(*(Acted(unit.label, Deed.RECOVERED) for unit in down if not state.units[unit.label].disabled))


def _recovery_roll(state: Board, label: str, snag: str) -> Roll[bool]:
    low, high = map(int, state.option("recovery").split("-"))
    return Roll(
        "recovery",
        f"Recovery of {label} from {snag}",
        read=lambda die: low <= die <= high,
        show=lambda free: "free" if free else "still disabled",
        unit=label,
    )
