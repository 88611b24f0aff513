"""A declaration's life, from the first tap to its end.

It is always in exactly one place, and its place is its state. `outcomes.py` reads that back.

| State | Place | Leads to |
| --- | --- | --- |
| Open | `seats.declarations`. It lacks an answer from `asks`, or else approval | Any other |
| With the referee | `record.pending`, as the question that is open in the console | Done or closed |
| Done | A step with its receipt, or a correction of that step. Off the line of play, it is taken back | |
| Closed | `seats.closed`, with the reason. Its dice are in `record.discarded` | |

A receipt that is in any of these places is never started again.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from refconsole.commands.parse import ParsedCommand
from refconsole.engine import limits
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import with_answers
from refconsole.engine.refusal import Refusal
from refconsole.engine.run import Run
from refconsole.journal.entries import ASSISTANT, Declaration, DiscardReason
from refconsole.play.attempt import Attempt
from refconsole.play.play import ODDS_CHANGED
from refconsole.play.reply import Reply
from refconsole.play.seats.asked import player_asked
from refconsole.play.seats.holds import (
    MOVED_ON,
    left_behind,
    refuse_if_held,
    refuse_to_pass_over,
    turn_of,
    with_referee,
)
from refconsole.play.seats.rights import needs_referee
from refconsole.play.seats.seat import Seat, Seating
from refconsole.play.seats.trial import Trial, dice_among, try_again, try_out

_NOT_ALLOWED = "The referee cannot allow it as things stand."


class TooMany(Refusal):
    """The seat has as many declarations open as it may."""


class Declarations:
    """Each method makes a change of state, or raises `Refusal` and leaves the record as it was."""

    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.play = seating.play

    @property
    def waiting(self) -> list[Declaration]:
        """The queue, oldest first. One that its own player has yet to finish is not in it."""
        return [each for each in self.play.record.seats.declarations if each.asks != each.player]

    @property
    def is_held_up(self) -> bool:
        """Whether a correction is under way, during which no player's step may land."""
        waiting = self.play.waiting
        return bool(self.play.record.unfinished or (waiting and waiting.attempt.is_correction))

    def refuse_if_held_up(self) -> None:
        if self.is_held_up:
            raise Refusal("A correction is unfinished, so every declaration waits.")

    def declare(
        self,
        seat: Seat,
        receipt: str,
        parsed: ParsedCommand,
        seen: Sequence[str] = (),
        turn: str | None = None,
    ) -> None:
        """Start a declaration. `seen` is the terms that the phone showed before the roll, in that `turn`."""
        most = limits.OPEN_DECLARATIONS
        if len(self.play.record.seats.declared_by(seat.player)) >= most:
            raise TooMany(f"You have {most} declarations open. Cancel one, or wait for the referee.")
        action = Attempt(parsed, seat.state).action
        actors = action.actors(seat.state)
        if turn not in (None, turn_of(seat.state, actors)):
            raise Refusal(MOVED_ON)
        must_wait = needs_referee(seat, parsed, action)
        outdated: list[tuple[Declaration, str]] = []
        if seat.is_assistant:
            self.refuse_if_held_up()
        else:
            live, outdated = self.holding(actors, passing=action.moves_on)
            refuse_if_held(seat, self.play, parsed, live)
        trial = try_out(seat, parsed, (), parsed.answers)
        must_wait |= self._answers_for_others(seat, trial)
        if trial.terms[: len(seen)] != tuple(seen):
            raise Refusal(ODDS_CHANGED)
        if seat.is_assistant:
            self.make_way(parsed)
        for each, reason in outdated:
            # Else an undo could make it good again, beside the one that takes its place.
            self.send_back(each, reason, "refused")
        declaration = Declaration(
            self.next_number(), receipt, seat.player, str(parsed), needs_referee=must_wait
        )
        self._go_on(seat, replace(declaration, actors=actors, turn=turn_of(seat.state, actors)), trial)

    def holding(
        self, actors: Sequence[str], *, passing: bool = False
    ) -> tuple[list[Declaration], list[tuple[Declaration, str]]]:
        """These units' open declarations: those that still fit, and the others, each with its reason.

        One that passes the turn stands in the way only of another such.
        """
        live, outdated = [], []
        for each in self.play.record.seats.declarations:
            if each.is_assistants or set(each.actors).isdisjoint(actors):
                continue
            try:
                if self.check(each)[1].attempt.action.moves_on == passing:
                    live.append(each)
            except Refusal as refusal:
                outdated.append((each, str(refusal)))
        return live, outdated

    def make_way(self, parsed: ParsedCommand) -> None:
        """Before a line of the referee's: refuse it, or send back what it passes over."""
        for each in refuse_to_pass_over(self.play, parsed):
            self.play.notices.append(self.send_back(each, MOVED_ON).notice)

    def settle(self) -> None:
        """After any change: send back each declaration whose turn is over. A correction is waited out."""
        for each in () if self.is_held_up else self.play.record.seats.declarations:
            seat = self.seating.seat(each.player)
            if seat and not each.turn:
                self._date(seat, each)
            elif not seat or each.turn != turn_of(seat.state, each.actors):
                self.play.notices.append(self.send_back(each, MOVED_ON).notice)

    def _date(self, seat: Seat, declaration: Declaration) -> None:
        """One that was saved without its turn belongs to the turn in which it is found."""
        actors: tuple[str, ...] = ()
        with suppress(Refusal):
            actors = self.check(declaration)[1].attempt.action.actors(seat.state)
        self._put(declaration.receipt, replace(declaration, actors=actors, turn=turn_of(seat.state, actors)))

    def answer(
        self, declaration: Declaration, giver: Seat, words: Sequence[str], kept: int | None = None
    ) -> None:
        """Add typed answers. If the player is taking answers back, `kept` is how many earlier ones stay."""
        try:
            seat, before = self.check(declaration)
        except Refusal as refusal:
            answers = (*declaration.answers, *dice_among(words))
            self.send_back(replace(declaration, answers=answers), str(refusal), "refused")
            return
        # One of its units may have been given to a team-mate since it was declared.
        if needs_referee(seat, before.attempt.parsed, before.attempt.action):
            declaration = replace(declaration, needs_referee=True)
        answers = declaration.answers
        kept = len(answers) if kept is None else kept
        trial = try_out(seat, before.attempt.parsed, answers[:kept], words)
        if giver.player != seat.player:
            declaration = replace(declaration, sealed=len(trial.run.answers))
        elif self._answers_for_others(seat, trial):
            declaration = replace(declaration, needs_referee=True)
        self.play.discard(declaration.command, answers[kept:], "taken back")
        self._go_on(seat, declaration, trial)

    def approve(self, declaration: Declaration, *, by_referee: bool = True) -> Reply:
        self.refuse_if_held_up()
        try:
            seat, trial = self.check(declaration)
        except Refusal as refusal:
            return self.send_back(declaration, str(refusal), "refused")
        declaration = replace(declaration, approved=True)
        if trial.question is None:
            return self._go_on(seat, declaration, trial, by_referee=by_referee)
        if not by_referee:
            raise Refusal(f"Number {declaration.number} still lacks an answer from {declaration.asks}.")
        return self._land(declaration, trial, by_referee=True)

    def send_back(self, declaration: Declaration, reason: str, why: DiscardReason = "cancelled") -> Reply:
        self.play.discard(declaration.command, declaration.answers, why)
        command = with_answers(declaration.command, declaration.answers)
        self.play.close_declaration(declaration.receipt, declaration.player, command, reason)
        # Its player may now have something to do again.
        done = self.play.record.seats.done
        self.change(done={who: phase for who, phase in done.items() if who != declaration.player})
        return Reply.saying(
            f"Sent back to {self.play.state.name_of(declaration.player)}: {command}. {reason}"
        )

    def next_number(self) -> int:
        seats = self.play.record.seats
        # A file that was edited by hand may have numbers above its last.
        self.change(last_number=max([seats.last_number, *(each.number for each in seats.declarations)]) + 1)
        return self.play.record.seats.last_number

    def change(self, **values: Any) -> None:
        self.play.record.seats = replace(self.play.record.seats, **values)

    def check(self, declaration: Declaration) -> tuple[Seat, Trial]:
        """Run it again on its player's board. If it has changed, raises a `Refusal` that they may read."""
        seat = self.seating.seat(declaration.player)
        if seat is None:
            raise Refusal("Its player no longer has a seat.")
        if declaration.turn not in ("", turn_of(seat.state, declaration.actors)):
            raise Refusal(MOVED_ON)
        trial = try_again(seat, declaration.command, (), self.play.vocabulary)
        needs_referee(seat, trial.attempt.parsed, trial.attempt.action)
        if trial.terms[:1] != declaration.terms[:1]:
            raise Refusal(MOVED_ON)
        if trial.terms != declaration.terms[: len(trial.terms)]:
            raise Refusal(ODDS_CHANGED)
        try:
            trial = try_out(seat, trial.attempt.parsed, declaration.answers, declaration.to_roll.split())
        except Refusal:
            raise Refusal(ODDS_CHANGED) from None
        if trial.terms != declaration.terms:
            raise Refusal(ODDS_CHANGED)
        return seat, trial

    def on_whole_board(self, declaration: Declaration, trial: Trial) -> tuple[Attempt, Run[Any]]:
        """Run it on the referee's board. A `Refusal` may name a hidden unit, so no player may read it."""
        actor = declaration.player.removeprefix(ASSISTANT)
        attempt = self.play.attempt(trial.attempt.parsed, actor, declaration.receipt)
        if attempt.action.actors(attempt.state) != attempt.action.actors(trial.attempt.state):
            raise Refusal("A hidden unit has the turn.")
        return attempt, attempt.run(attempt.queue(declaration.answers))

    def _answers_for_others(self, seat: Seat, trial: Trial) -> bool:
        """Whether the player typed answers for someone else's units, which the referee must then approve.

        That is allowed only if the other player has no link. Otherwise it raises `Refusal`.
        """
        others = [label for label in sorted(trial.typed_for) if not seat.commands(label)]
        for label in others:
            if (owner := seat.state.units[label].player) in self.seating.invitations:
                name = seat.state.name_of(owner)
                raise Refusal(f"{name} answers for {label}, on their own phone. Give only your own dice.")
        return bool(others)

    def _go_on(
        self, seat: Seat, declaration: Declaration, trial: Trial, *, by_referee: bool = False
    ) -> Reply:
        is_trusted = seat.is_deputy or (
            self.play.state.option("phones") == "trusted" and not declaration.needs_referee
        )
        may_land = (declaration.approved or is_trusted) and not self.is_held_up
        if may_land and trial.console_rolls:
            trial = try_out(
                seat, trial.attempt.parsed, trial.run.answers, trial.to_roll.split(), self.play.rng
            )
            declaration = replace(declaration, approved=True, sealed=len(trial.run.answers))
        asks = None
        if trial.question:
            asks = player_asked(seat.state, trial.question, seat.player)
            asks = asks if asks in self.seating.invitations and not seat.is_assistant else seat.player
        joins_queue = declaration.asks == seat.player and asks != seat.player
        if joins_queue and declaration.number < self.play.record.seats.last_number:
            # Its player has only now finished it, so it goes to the back of the queue.
            declaration = replace(declaration, number=self.next_number())
        declaration = replace(
            declaration, answers=trial.run.answers, to_roll=trial.to_roll, terms=trial.terms, asks=asks
        )
        if may_land and not asks:
            return self._land(declaration, trial, by_referee=by_referee)
        self._put(declaration.receipt, declaration)
        name = seat.state.name_of(asks or "")
        return Reply.saying(
            f"Number {declaration.number} is approved, and asks {name} first." if asks else ""
        )

    def _land(self, declaration: Declaration, trial: Trial, *, by_referee: bool) -> Reply:
        """Make it a step on the referee's board, or else the referee's open question.

        A refusal or a question from that board may be about a hidden unit. So unless the referee is the
        one approving, the declaration stays in the queue for the referee to look at.
        """
        try:
            attempt, run = self.on_whole_board(declaration, trial)
            if self._passes_over_another(declaration, attempt, run.state):
                behind = replace(declaration, number=self.next_number(), approved=False)
                self._put(declaration.receipt, behind)
                return Reply.saying(
                    f"Number {declaration.number} ends the turn, so it waits behind the others."
                )
            if run.question is None:
                self.play.land(attempt, run)
                reply = Reply(log=tuple(run.log))
            elif by_referee and not self.play.waiting:
                reply = self.play.act(attempt, declaration.answers)
            else:
                return self._keep_waiting(declaration, by_referee=by_referee)
        except Refusal as refusal:
            if not by_referee:
                return self._keep_waiting(declaration, by_referee=False)
            sent_back = self.send_back(declaration, _NOT_ALLOWED, "refused")
            return Reply.saying(f"{sent_back.notice} ({refusal.cause})")
        self._put(declaration.receipt, None)
        return reply

    def _passes_over_another(self, declaration: Declaration, attempt: Attempt, after: State) -> bool:
        play, actors = self.play, with_referee(self.play)
        if actors and turn_of(after, actors) != turn_of(play.state, actors):
            return True
        passed = left_behind(play, after) if attempt.action.moves_on else ()
        return any(each.receipt != declaration.receipt for each in passed)

    def _keep_waiting(self, declaration: Declaration, *, by_referee: bool) -> Reply:
        self._put(declaration.receipt, declaration)
        return Reply.saying(
            f"Number {declaration.number} has a question for you. Finish your own, and approve it again."
            if by_referee
            else f"Number {declaration.number} is left for the referee."
        )

    def _put(self, receipt: str, declaration: Declaration | None) -> None:
        kept = [each for each in self.play.record.seats.declarations if each.receipt != receipt]
        if declaration:
            kept.append(declaration)
        self.change(declarations=tuple(sorted(kept, key=lambda each: each.number)))
