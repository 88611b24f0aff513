"""Carrying out what a phone sends: a command, or an answer."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from refconsole.commands.draft import ROLL, clean_line, tokens
from refconsole.commands.seat_commands import Approve, Reject, ShowQueue
from refconsole.commands.step_commands import Undo
from refconsole.engine import limits
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import plain_text
from refconsole.journal.entries import Declaration
from refconsole.journal.record import digest_of
from refconsole.play.answer_lines import is_cancel, read_answers
from refconsole.play.seats.asked import HANDLE, Asked, asked_of
from refconsole.play.seats.declarations import Declarations, TooMany
from refconsole.play.seats.done import say_done
from refconsole.play.seats.holds import MOVED_ON, turn_of
from refconsole.play.seats.outcomes import CANCELLED, Outcome, outcome_of, receipt_for, receipt_with_handle
from refconsole.play.seats.queue import describe_row, queue_of, rule_on
from refconsole.play.seats.rights import check_undo, check_words, read_line
from refconsole.play.seats.seat import Seat
from refconsole.play.seats.trial import dice_among

DONE_WORDS = {("done",): True, ("not", "done"): False}
_ANSWERS_REMEMBERED = 2_000
_KEPT_LENGTH = 200
"""How much of a refused line the session keeps."""


class IdInUse(Refusal):
    """The phone has already used this id for a different command."""


class SeatLines:
    """Handles each seat's requests. Any of them may come twice, or late."""

    def __init__(self, declarations: Declarations) -> None:
        self._declarations = declarations
        self._seating = declarations.seating
        self._play = declarations.play
        self._heard: deque[tuple[str, str, str]] = deque(maxlen=_ANSWERS_REMEMBERED)
        """The latest answers, so that a repeat is not taken for a die that came too late."""

    def look(self, seat: Seat, given_id: str) -> Outcome | None:
        if outcome := outcome_of(self._seating, seat, receipt_for(seat, given_id)):
            return outcome
        if not given_id.startswith(HANDLE):
            return None
        if receipt := receipt_with_handle(self._seating, seat, given_id):
            return outcome_of(self._seating, seat, receipt)
        if asked := self._asked(seat, given_id):
            return Outcome("asking", log=asked.said, asked=asked)
        # A question from someone else's action is done once it is answered.
        return Outcome("done") if (seat.player, given_id, "") in self._heard else None

    def declare(
        self, seat: Seat, given_id: str, line: str, seen: Sequence[str] = (), turn: str | None = None
    ) -> Outcome | None:
        """Raises `TooMany` or `IdInUse`."""
        receipt, typed = receipt_for(seat, given_id, line or " "), ""
        if known := outcome_of(self._seating, seat, receipt):
            if known.receipt != receipt:
                raise IdInUse("That id was used for another command. Give each declaration its own.")
            return known
        try:
            typed = cleaned(line)
            self._need_phones(seat)
            if listing := self._carry_out(seat, receipt, typed, seen, turn):
                return listing
        except TooMany:
            raise
        except Refusal as refusal:
            command, dice = self._command_and_dice(seat, typed)
            self._play.discard(command[:_KEPT_LENGTH], dice_among(dice), "refused")
            self._play.close_declaration(receipt, seat.player, typed[:_KEPT_LENGTH], str(refusal))
        return self.look(self._fresh(seat), given_id)

    def answer(self, seat: Seat, given_id: str, line: str, turn: str | None = None) -> Outcome | None:
        """Answer a question. If its `Asked.turn` is passed, an answer that is sent twice counts once."""
        before = self.look(seat, given_id)
        if before is None and not given_id.startswith(HANDLE):
            return None
        asked, heard = before and before.asked, (seat.player, given_id, digest_of(turn, line))
        unused: list[str] = []
        error = ""
        try:
            unused = tokens(line := cleaned(line))
            if before and is_cancel(line):
                self._cancel(seat, before)
            elif asked and turn in (None, asked.turn):
                self._need_phones(seat)
                self._give(seat, asked, line, unused)
        except Refusal as refusal:
            error = refusal.text(question=False)
        if heard not in self._heard:
            self._heard += [heard, (seat.player, given_id, "")] if asked else [heard]
            about = before and before.command.partition(f" {ROLL} ")[0]
            self._play.discard(about or f"an answer from {seat.player}", dice_among(unused), "refused")
        after = self.look(self._fresh(seat), given_id)
        return evolve(after, error=error) if after and error else after

    def _carry_out(
        self, seat: Seat, receipt: str, line: str, seen: Sequence[str], turn: str | None
    ) -> Outcome | None:
        """Only a line that just reads, and so leaves nothing in the record, returns its outcome."""
        declarations, play = self._declarations, self._play
        if (is_done := DONE_WORDS.get(tuple(line.lower().split()))) is not None:
            if turn not in (None, turn_of(seat.state)):
                raise Refusal(MOVED_ON)
            play.close_declaration(
                receipt, seat.player, line, say_done(declarations, seat, is_done), done=True
            )
            return None
        parsed = read_line(seat, line, play.vocabulary)
        match command := parsed.command:
            case ShowQueue():
                rows = queue_of(declarations, seat)
                return Outcome("done", receipt, log=tuple(describe_row(seat.state, row) for row in rows))
            case Approve() | Reject():
                told = rule_on(declarations, seat, command)
            case Undo():
                declarations.refuse_if_held_up()
                check_undo(seat, play.record, command)
                told = play.take_back(seat.player)
            case _:
                declarations.declare(seat, receipt, parsed, seen, turn)
                return None
        play.close_declaration(receipt, seat.player, command.verb, told, done=True)
        return None

    def _command_and_dice(self, seat: Seat, line: str) -> tuple[str, Sequence[str]]:
        """Of a line that was refused. It may no longer be readable, as when its target has been removed."""
        with suppress(Refusal):
            parsed = read_line(seat, line, self._play.vocabulary)
            return str(parsed), parsed.answers
        command, _, dice = line.partition(f" {ROLL} ")
        return command, dice.split()

    def _give(self, seat: Seat, asked: Asked, line: str, unused: list[str]) -> None:
        """Takes each word out of `unused` as it is used."""
        source = asked.source
        if isinstance(source, Declaration) and asked.is_own:
            kept, words = read_answers(line, source.answers)
            if len(kept) < source.sealed:
                raise Refusal("That answer was not yours, so you cannot take it back.")
            self._declarations.answer(source, seat, words, len(kept))
            unused.clear()
            return
        # A word at a time, since the next question may be somebody else's.
        current: Asked | None = asked
        for typed in [word for word in unused if word.lower() != ROLL]:
            if current is None:
                raise Refusal("The rest is not yours to answer.")
            word = current.word_for(typed)
            if isinstance(current.source, Declaration):
                self._declarations.answer(current.source, seat, [word])
            elif self._play.waiting:
                try:
                    self._play.answer(self._play.waiting, word)
                except Refusal as refusal:
                    raise Refusal(refusal.cause) from refusal
            unused.remove(typed)
            current = self._asked(self._fresh(seat), asked.id)

    def _cancel(self, seat: Seat, outcome: Outcome) -> None:
        own = self._play.record.seats.declared_by(seat.player)
        declaration = next((each for each in own if each.receipt == outcome.receipt), None)
        if declaration is None and outcome.status in ("done", "refused"):
            return
        if declaration is None or not (
            seat.is_assistant or (outcome.asked.may_cancel if outcome.asked else not declaration.approved)
        ):
            raise Refusal("Only the referee can cancel it now.")
        self._declarations.send_back(declaration, CANCELLED)

    def _asked(self, seat: Seat, asked_id: str) -> Asked | None:
        return next((each for each in asked_of(self._seating, seat) if each.id == asked_id), None)

    def _fresh(self, seat: Seat) -> Seat:
        return self._seating.seat(seat.player) or seat

    def _need_phones(self, seat: Seat) -> None:
        if self._play.state.option("phones") == "off" and not seat.is_assistant:
            raise Refusal("The referee is taking nothing from phones just now. Call it aloud.")


def cleaned(line: str) -> str:
    line = clean_line(plain_text(line.replace("\t", " ").strip(), "the line", limits.DECLARATION_LENGTH))
    check_words(line)
    return line
