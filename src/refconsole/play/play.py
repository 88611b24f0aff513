"""A game in memory, and what changes it: acting, answering, cancelling, undoing and correcting."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from refconsole.commands.parse import ParsedCommand, parse
from refconsole.commands.step_commands import Delete, Goto, Redo, Skip, Undo
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine import limits
from refconsole.engine.board.state import Naming, State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.dice.questions import Answer, Question, with_answers
from refconsole.engine.model.log import LogEntry, begins_turn
from refconsole.engine.refusal import AgainstRules, Refusal
from refconsole.engine.run import Run
from refconsole.engine.views.viewer import REFEREE, Viewer
from refconsole.journal.entries import (
    Closed,
    Correction,
    Corrections,
    Discard,
    DiscardReason,
    Entry,
    Pending,
    Unfinished,
)
from refconsole.journal.record import Record, time_stamp
from refconsole.journal.timeline import Timeline
from refconsole.journal.validation import check_board, draw_views
from refconsole.play.answer_lines import read_answers
from refconsole.play.attempt import Attempt, Waiting, watch_terms
from refconsole.play.corrections.messages import (
    WAYS_OUT,
    describe_change,
    describe_giving_up,
    describe_outcome,
    describe_stop,
    describe_waiting,
)
from refconsole.play.corrections.planning import Planner
from refconsole.play.corrections.redoing import Plan, Redoing, Redone
from refconsole.play.corrections.undo import move_for
from refconsole.play.reply import Reply
from refconsole.play.view import GameView

ODDS_CHANGED = "Its odds or dice have changed since you saw them."


class Play:
    """A record with its current board. Each method changes both, or raises `Refusal`."""

    def __init__(self, record: Record, rng: Random | None = None, timeline: Timeline | None = None) -> None:
        self.record = record
        self.timeline = timeline or Timeline(record)
        self.vocabulary = Vocabulary(record.game)
        self.state: State = self.timeline.state_at(record.head)
        """Replaced at each step, never changed."""
        self.line = record.line_to(record.head)
        """The steps from the set-up to the head. Like `state`, it is replaced and never changed."""
        self.waiting: Waiting | None = None
        self.check_step: Callable[[Entry[Any]], None] = lambda entry: None
        """Raises if a step could not be kept. Whoever saves the game sets it."""
        self.steps_at_once = limits.STEPS
        """A correction pauses after doing this many again, for a front end that shows its progress."""
        self.work_through: Callable[[Redoing], None] = lambda redoing: redoing.advance(self.steps_at_once)
        """Does a correction's steps in memory. If it raises, the game stays as it was."""
        self.notices: list[str] = []
        """What has come of other people's lines, such as a cancelled question. The reader empties it."""
        self.rng = rng or Random()
        self._planner: tuple[Hashable, Planner] | None = None

    @property
    def question(self) -> Question | None:
        return self.waiting.run.question if self.waiting else None

    @property
    def planner(self) -> Planner:
        position = self.record.head, self.record.unfinished
        if self._planner is None or self._planner[0] != position:
            self._planner = position, Planner(self.record, self.timeline, self.line, self.vocabulary)
        return self._planner[1]

    def view(self, viewer: Viewer = REFEREE, others: Iterable[GameView] = ()) -> GameView:
        return GameView(self.record, self.state, self.line, viewer, others, self.timeline)

    def attempt(self, parsed: ParsedCommand, actor: str | None = None, receipt: str | None = None) -> Attempt:
        """An action on the current board. It gives out no label that an unfinished correction will need."""
        state = self.state
        if self.record.unfinished:
            state = self.planner.after(self.record.head).old_line.prepared(state)
        return Attempt(parsed, state, actor, receipt=receipt)

    def resume(self, terms: list[str] | None = None) -> str:
        """Reopen the record's pending question. Returns a message if it had to be cancelled.

        After a player's step has changed the board, `terms` is the rolls and choices that the action called
        for before. It is cancelled if those now differ.
        """
        pending = self.record.pending
        if pending is None:
            return ""
        # Not even a bug in a rule may keep a game from opening.
        with suppress(Exception):
            attempt = self._pending_attempt(pending)
            attempt = evolve(attempt, parsed=evolve(attempt.parsed, force_list=pending.force_list))
            terms_now = watch_terms(queue := attempt.queue(pending.answers))
            run = attempt.run(queue)
            if run.question and run.question.key == pending.key and terms in (None, terms_now):
                self.waiting = Waiting(attempt, run, pending.answers)
                return ""
        self._drop_open_action(ODDS_CHANGED)
        cause = (
            "the rules no longer ask the same" if terms is None else "a player's step has changed its odds"
        )
        open_action = with_answers(pending.command, pending.answers)
        return f"The open action ({open_action}) was cancelled: {cause}. Give it again."

    def land(self, attempt: Attempt, run: Run[Any]) -> None:
        """Make a step of a finished run, even if the referee has a question open."""
        waiting, pending = self.waiting, self.record.pending
        self._commit([attempt.as_entry(run, time_stamp())], run.state, len(self.line))
        self._reopen(waiting, pending)

    def take_back(self, player: str) -> str:
        """Undo one step for a player, even if the referee has a question open. Says what was undone."""
        undone, waiting, self.waiting = self.move(Undo()).notice, self.waiting, None
        self.notices.append(f"{player}: {undone}")
        self._reopen(waiting, self.record.pending)
        return undone

    def _reopen(self, waiting: Waiting | None, pending: Pending | None) -> None:
        if waiting is None:
            return
        terms = watch_terms(queue := waiting.attempt.queue(waiting.answers))
        waiting.attempt.run(queue)
        self.record.pending = pending
        if cancelled := self.resume(terms):
            self.notices.append(cancelled)

    def follow(self, record: Record, timeline: Timeline, state: State) -> None:
        """Stand at the head of another record."""
        self.record, self.timeline, self.state = record, timeline, state
        self.line, self.waiting, self._planner = record.line_to(record.head), None, None

    def act(self, attempt: Attempt, recorded: Sequence[Answer] = ()) -> Reply:
        return self._advance(
            attempt, attempt.queue(recorded, attempt.parsed.answers, self.rng), len(recorded)
        )

    def answer(self, waiting: Waiting, line: str) -> Reply:
        kept, typed = read_answers(line, waiting.answers)
        attempt, taken_back, head = waiting.attempt, waiting.answers[len(kept) :], self.record.head
        # After a bare `back` the console must not at once roll the same die again.
        rng = None if taken_back and not typed else self.rng
        reply = self._advance(attempt, attempt.queue(kept, typed, rng), len(kept))
        self.discard(str(attempt.parsed), taken_back, "taken back", head)
        return reply

    def cancel(self, waiting: Waiting) -> Reply:
        command = str(waiting.attempt.parsed)
        self._drop_open_action("The referee cancelled it.")
        return Reply.saying(f"Cancelled: {with_answers(command, waiting.answers)}.")

    def move(self, command: Undo | Redo | Goto) -> Reply:
        record, move = self.record, move_for(command, self.record, self.line)
        moved, state = move.record, self.timeline.state_at(move.record.head)
        check_board(moved.head, state, self.state)
        self._stand_at(state)
        record.head, record.tip = moved.head, moved.tip
        record.unfinished, record.corrections = moved.unfinished, moved.corrections
        self.line = record.line_to(record.head)
        if isinstance(command, Goto):
            return Reply.saying(f"Now at {record.entries[record.head].name}. {move.warning}".strip())
        return Reply.saying(f"{'Undid' if isinstance(command, Undo) else 'Redid'} {move}.")

    def warning_of_loss(self, attempt: Attempt, run: Run[Any]) -> str:
        """What is lost by moving the game on while steps wait. Without `force`, that is refused."""
        unfinished, before = self.record.unfinished, attempt.state
        if unfinished is None or attempt.is_correction:
            return ""
        if run.question and attempt.action.moves_on:
            # The referee should not roll for an action that will be refused.
            with suppress(Refusal):
                run = attempt.run(AnswerQueue(run.answers, rng=Random(0), console_rolls=True))
        ends_game = (run.state.played_out, run.state.time_called) != (before.played_out, before.time_called)
        if not (ends_game or begins_turn(run.log)):
            return ""
        if not attempt.parsed.forced:
            ahead = f"insert {self.record.head} {attempt.parsed} puts this in before them"
            raise AgainstRules(
                describe_waiting(unfinished), cure=f"Type {WAYS_OUT}. {ahead}, and force drops them."
            )
        return describe_giving_up(unfinished)

    def drop(self, command: Delete | Skip) -> Reply:
        plan, step = self.planner.dropping(command)
        if step is None:
            return self._correct(plan, "", skips=True)
        return self._correct(plan, f"Dropped {self.record.entries[step].name}.")

    def _drop_open_action(self, reason: str) -> None:
        """If the action came from a phone, its player is told the `reason`."""
        if pending := self.record.pending:
            self.discard(pending.command, pending.answers, "cancelled")
            if pending.receipt and pending.actor:
                command = with_answers(pending.command, pending.answers)
                self.close_declaration(pending.receipt, pending.actor, command, reason)
        self.waiting = self.record.pending = None

    def _pending_attempt(self, pending: Pending) -> Attempt:
        if pending.amends is not None:
            return self.planner.amending(pending.amends, pending.command)[0]
        if pending.inserts_after is not None:
            return self.planner.inserting(pending.inserts_after, pending.command)
        parsed = parse(pending.command, self.state, self.vocabulary)
        if pending.redoes is not None:
            return self.planner.continuing(forced=parsed.forced)
        return self.attempt(parsed, pending.actor, pending.receipt)

    def _advance(self, attempt: Attempt, queue: AnswerQueue, known: int) -> Reply:
        try:
            run = attempt.run(queue)
            loss = self.warning_of_loss(attempt, run)
        except Refusal:
            # Else a line that is refused for what its roll showed would be a free second try.
            rolled = [answer for answer in queue.fresh[known:] if answer.by == "console"]
            self.discard(str(attempt.parsed), rolled, "refused")
            raise
        if run.question:
            self.waiting = Waiting(attempt, run, tuple(queue.fresh))
            self.record.pending = attempt.as_pending(self.waiting.answers, run.question)
            return Reply.saying("" if known else " ".join(run.warnings))
        entry = attempt.as_entry(run, time_stamp())
        if attempt.is_correction:
            plan = evolve(self.planner.plan_of(attempt), state=run.state)
            return self._correct(
                plan, describe_change(attempt, len(self.record.entries)), [(entry, queue.spare)]
            )
        self._commit([entry], run.state, len(self.line))
        if loss and self.record.unfinished:
            self._keep_correction(self.record.unfinished.way_back, ())
        return Reply.saying(loss or " ".join(run.warnings), run.log)

    def _correct(self, plan: Plan, lead: str, first: Sequence[Redone] = (), *, skips: bool = False) -> Reply:
        """Put the `first` step in place, if there is one, and then as many later ones as fit."""
        redoing = Redoing(plan, skips=skips)
        self.work_through(redoing)
        made = [*first, *redoing.done]
        self._commit([entry for entry, _ in made], redoing.state, plan.kept)
        for entry, spare in made:
            self.discard(entry.command, spare, "not needed", step=entry.replaces)
        self._keep_correction(plan.way_back, tuple(entry.step for entry in redoing.left))
        log = tuple(sentence for entry, _ in made for sentence in entry.log)
        reply = Reply.saying(describe_outcome(lead, redoing), log)
        if redoing.stopped_at and self.record.unfinished:
            # The console shows the conflict for as long as it lasts, so it is no part of the notice.
            stop = LogEntry(describe_stop(redoing.stopped_at, self.record.unfinished))
            return evolve(reply, log=(*reply.log, stop))
        return evolve(reply, goes_on=("skip all" if skips else "continue") if redoing.is_paused else "")

    def _keep_correction(self, way_back: int, waiting: tuple[int, ...]) -> None:
        """Note how far a correction has come. All that is done while steps wait is part of it."""
        record = self.record
        earlier = record.corrections.made[:-1] if record.unfinished else record.corrections.made
        record.corrections = Corrections((*earlier, Correction(way_back, record.head)))
        record.unfinished = Unfinished(waiting, way_back) if waiting else None

    def _commit(self, made: Sequence[Entry[Any]], state: State, place: int) -> None:
        """Number steps and put them at `place` on the line, once they are sure to be loaded and shown."""
        if len(self.record.entries) + len(made) > limits.STEPS:
            raise Refusal(f"A session can have at most {limits.STEPS:,} steps.")
        entries, parent = [], self.line[place - 1]
        for number, entry in enumerate(made, len(self.record.entries)):
            entries.append(replace(entry, step=number, parent=parent))
            self.check_step(entries[-1])
            parent = number
        draw_views(state, self.state)
        for entry in entries:
            self.record.append(entry)
        self.record.head = self.record.tip = parent
        self.record.corrections = Corrections(self.record.corrections.made)
        self.line = [*self.line[:place], *(entry.step for entry in entries)]
        self._stand_at(state.copy())
        self.waiting = self.record.pending = None

    def _stand_at(self, state: State) -> None:
        state.naming = Naming()
        self.state = state

    def discard(
        self,
        command: str,
        answers: Sequence[Answer],
        reason: DiscardReason,
        after: int | None = None,
        step: int | None = None,
    ) -> None:
        """Keep a record of dice that were given and are part of no step."""
        if answers:
            head = self.record.head if after is None else after
            self.record.discarded.append(Discard(head, time_stamp(), command, tuple(answers), reason, step))

    def close_declaration(
        self, receipt: str, player: str, command: str, text: str, *, done: bool = False
    ) -> None:
        """End it without a step. Its player is told `text`. `done` is for a command that worked."""
        record = self.record
        closed = [*record.seats.closed, Closed(receipt, player, command, text, len(record.entries) - 1, done)]
        if len(closed) > limits.CLOSED_DECLARATIONS:
            # The busiest player loses their oldest, so that nobody can push out what another has yet to read.
            ((busiest, _),) = Counter(each.player for each in closed).most_common(1)
            closed.remove(next(each for each in closed if each.player == busiest))
        still_open = tuple(each for each in record.seats.declarations if each.receipt != receipt)
        record.seats = replace(record.seats, declarations=still_open, closed=tuple(closed))
