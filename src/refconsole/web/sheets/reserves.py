"""The units that have yet to come, put on a spare board so that they can have sheets and tags."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.model.scenario import Force, Reinforcement
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import add_force
from refconsole.engine.rules.schedule import forces_to_come, is_ahead, next_due, reinforcements_to_come
from refconsole.engine.table import Table
from refconsole.engine.text.words import capital

MOST_REPEATS = 6
"""A table that comes again and again is printed for this many of its turns."""


@frozen
class Reserves:
    board: State
    """The referee's board, as it would be if every reserve had arrived."""
    cues: dict[str, str]
    """For each of their labels, the turn or the roll that brings it."""


@frozen
class _Due:
    turn: int
    force: Force
    cue: str
    is_sure: bool = True
    numbered: bool = False


def reserves_of(head: State) -> Reserves:
    """Add every reserve to a spare board.

    Units that are sure to come get their labels first, in the order of play. Those that depend on a roll get
    theirs afterwards.
    """
    # In a game whose sides begin each turn together, they come in the order written.
    by_side = head.game.views.heading(head).actor in head.sides

    def place(due: _Due) -> tuple[bool, int, int]:
        side = head.side_of(due.force.to)
        return not due.is_sure, due.turn, head.sides.index(side) * by_side

    # Some figures are rolled as a unit joins. A fixed seed makes them the same at every printing.
    dice = AnswerQueue(rng=Random(0), console_rolls=True)
    table, cues = Table(head, dice, forced=True), dict[str, str]()
    for due in sorted(_all_due(head), key=place):
        # In play too, one that cannot be added is left to the referee.
        with suppress(Refusal):
            cues |= dict.fromkeys(add_force(table, due.force, numbered=due.numbered), due.cue)
    return Reserves(table.state, cues)


def _all_due(head: State) -> Iterator[_Due]:
    word = capital(head.game.turns.word)
    for force in forces_to_come(head):
        yield _Due(force.turn or 0, force, f"{word} {force.turn}")
    for entry in reinforcements_to_come(head):
        for repeat, turn in enumerate(islice(_turns(head, entry), MOST_REPEATS)):
            for row in (row for row in entry.table if not (repeat and row.once)):
                is_sure = not entry.roll or row.on is None
                cue = f"{word} {turn}" if is_sure else f"On a roll of {row.on}"
                yield _Due(turn, entry.force(row), cue, is_sure, entry.repeats(row))


def _turns(head: State, entry: Reinforcement) -> Iterator[int]:
    turn = next_due(entry, head.turn)
    if not is_ahead(head, turn, entry.to):
        turn = next_due(entry, head.turn + 1)
    while turn and is_ahead(head, turn, entry.to):
        yield turn
        turn = next_due(entry, turn + 1)
