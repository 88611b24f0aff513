"""Doing the later steps of a game again, after an earlier one was corrected."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from refconsole.commands.parse import ParsedCommand, parse
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Action
from refconsole.engine.board.state import Naming, State
from refconsole.engine.dice.questions import Answer
from refconsole.engine.refusal import AgainstRules, Refusal
from refconsole.engine.text.label_lists import labels_in
from refconsole.engine.text.words import capital, listed
from refconsole.journal.entries import Entry
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.attempt import Attempt
from refconsole.play.meaning import Meaning

Redone = tuple[Entry[Any], list[Answer]]
"""A new step, not yet numbered, with the old step's dice that it left spare."""


@frozen(eq=False, repr=False)
class Conflict:
    """A step that no longer fits."""

    entry: Entry[Any]
    reason: str
    can_force: bool = False
    lacks_answers: bool = False

    def __str__(self) -> str:
        return f"{capital(self.entry.name)} no longer fits. {self.reason}"


class OldLine:
    """What the steps of a line of play meant on the boards where they were first done."""

    def __init__(
        self, record: Record, timeline: Timeline, vocabulary: Vocabulary, steps: Sequence[int]
    ) -> None:
        self._record = record
        self._timeline = timeline
        self._vocabulary = vocabulary
        self._board: tuple[int, State] | None = None
        parents = {record.entries[step].parent for step in steps}
        last_boards = [timeline.state_at(step) for step in steps if step not in parents]
        self._names = frozenset(
            name for board in last_boards for name in (*board.used_labels, *board.used_ids)
        )

    def prepared(self, state: State, step: int | None = None) -> State:
        """A copy of the board on which `step` gives out the same labels and ids as before.

        No other step can take a label or id that the old line used.
        """
        board = state.copy()
        board.naming = Naming({} if step is None else self._read(step).given_out, self._names)
        return board

    def attempt(self, step: int, state: State, *, forced: bool = False) -> Attempt:
        """An old step on a new board. Raises `Refusal` unless it names exactly what it named before."""
        entry, board = self._record.entries[step], state.copy()
        then = self._before(entry)
        try:
            parsed = self._parsed(entry, then, board)
        except Refusal:
            self._read(step)  # Moves the old board on, for the next step.
            raise
        actors: tuple[str, ...] = ()
        if isinstance(action := parsed.command, Action):
            actors, parsed = action.actors(then), evolve(parsed, command=action.again(then, board))
        meaning = self._read(step, actors)
        if taken := state.used_labels.intersection(meaning.given_out):
            raise Refusal(f"It added {min(taken)}, and another unit now has that label.")
        board.naming = Naming(meaning.given_out, self._names, is_binding=True)
        parsed = evolve(parsed, forced=parsed.forced or forced, force_list=entry.force_list)
        return Attempt(parsed, board, entry.actor, redoes=entry, meaning=None if forced else meaning)

    def _parsed(self, entry: Entry[Any], then: State, now: State) -> ParsedCommand:
        with suppress(Refusal):
            if str(parsed := parse(entry.command, now, self._vocabulary)) == entry.command:
                return parsed
        # An older step may have been saved with a word such as `all`, which its own board spells out.
        meant = parse(entry.command, then, self._vocabulary)
        if gone := labels_in(str(meant), _nameable(then) - _nameable(now)):
            raise Refusal(f"It names {listed(gone)}, which the game no longer has.")
        parsed = parse(str(meant), now, self._vocabulary)
        if not parsed.means_the_same(meant):
            raise Refusal(f"It would now be read as {parsed}.")
        return parsed

    def _before(self, entry: Entry[Any]) -> State:
        """The old board before a step. One board follows the steps along, so that none is rebuilt."""
        parent = entry.parent or 0
        if self._board is None or self._board[0] != parent:
            self._board = parent, self._timeline.state_at(parent)
        return self._board[1]

    def _read(self, step: int, actors: tuple[str, ...] = ()) -> Meaning:
        entry = self._record.entries[step]
        board, self._board = self._before(entry), None
        meaning = Meaning.of(entry.events, board, actors)
        self._board = step, board
        return meaning


def _nameable(state: State) -> set[str]:
    return {*state.things, *state.points, *state.used_ids}


@frozen(kw_only=True, eq=False, repr=False)
class Plan:
    kept: int
    """How many steps of the line of play stay as they are, the set-up included."""
    state: State
    """The board after those."""
    later: tuple[Entry[Any], ...]
    old_line: OldLine
    way_back: int


class Redoing:
    """Works through old steps in memory, a few at a time if need be. It changes no record."""

    def __init__(self, plan: Plan, *, skips: bool) -> None:
        """With `skips`, a step that does not fit is dropped. Without, the work stops there."""
        self.state = plan.state
        self.left = deque(plan.later)
        self.done: list[Redone] = []
        self.conflicts: list[Conflict] = []
        self._old_line = plan.old_line
        self._skips = skips

    @property
    def is_paused(self) -> bool:
        """Steps are left, and nothing but the limit of `advance` has stopped the work."""
        return bool(self.left) and not self.stopped_at

    @property
    def stopped_at(self) -> Conflict | None:
        return self.conflicts[0] if self.conflicts and not self._skips else None

    def advance(self, most: int) -> None:
        """Try this many ordinary steps, or fewer large ones.

        It looks one step further, so that a conflict is reported at once and not after a pause.
        """
        tried = 0
        while self.is_paused:
            outcome = self._try(self.left[0])
            if isinstance(outcome, Conflict) and not self._skips:
                self.conflicts.append(outcome)
            elif tried >= most:
                return
            elif isinstance(outcome, Conflict):
                self.conflicts.append(outcome)
                tried += self._weight(self.left.popleft())
            else:
                entry, spare, self.state = outcome
                self.done.append((entry, spare))
                tried += self._weight(self.left.popleft())

    def _weight(self, entry: Entry[Any]) -> int:
        """How many ordinary steps this one costs. Each step copies the board and judges every objective."""
        board = len(self.state.things) * (len(self.state.scenario.objectives) + 1)
        return 1 + len(entry.events) // 20 + board // 500

    def _try(self, entry: Entry[Any]) -> Conflict | tuple[Entry[Any], list[Answer], State]:
        try:
            attempt = self._old_line.attempt(entry.step, self.state)
            run = attempt.run(queue := attempt.queue())
        except Refusal as refusal:
            return Conflict(entry, refusal.cause, can_force=isinstance(refusal, AgainstRules))
        if run.question:
            wanted = "another die" if run.question.dice else "a choice"
            return Conflict(entry, f"It now needs {wanted}: {run.question.prompt}", lacks_answers=True)
        return attempt.as_entry(run, entry.time), queue.spare, run.state
