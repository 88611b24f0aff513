"""The status of a declaration, as it is reported to its player's phone."""

from functools import partial
from operator import itemgetter
from typing import Any, Literal

from attrs import frozen

from refconsole.engine.dice.questions import with_answers
from refconsole.engine.model.log import begins_turn
from refconsole.journal.entries import ASSISTANT, Closed, Declaration, Entry
from refconsole.journal.record import digest_of
from refconsole.play.play import Play
from refconsole.play.seats.asked import Asked, asked_by, asked_by_referee, handle_of
from refconsole.play.seats.seat import Seat, Seating

CANCELLED = "You cancelled it."
_ID_DIGITS = 20
TAKEN_BACK = "The referee has taken it back."


@frozen
class Outcome:
    status: Literal["asking", "waiting", "done", "refused"]
    receipt: str = ""
    command: str = ""
    log: tuple[str, ...] = ()
    error: str = ""
    asked: Asked | None = None
    waits_for: str = ""
    step: int | None = None
    """It is never sent to a phone, since a step's number would reveal that there were secret steps."""
    is_amended: bool = False

    def as_json(self) -> dict[str, Any]:
        question = self.asked.as_json() if self.asked else None
        told = {"command": self.command, "error": self.error, "waits_for": self.waits_for}
        return {"status": self.status, "question": question, "log": list(self.log)} | {
            key: value for key, value in told.items() if value
        }


def receipt_for(seat: Seat, given_id: str, command: str = "") -> str:
    """A declaration's key in the session: a digest of the phone's id, then one of its command.

    Digests keep text that a phone chose out of the file.
    """
    key = digest_of(seat.player, given_id, length=_ID_DIGITS) + (digest_of(command) if command else "")
    return ASSISTANT + key if seat.is_assistant else key


def outcome_of(seating: Seating, seat: Seat, receipt: str) -> Outcome | None:
    """The outcome of the declaration with the same id as this receipt, even if its command differs."""
    record, start = seating.play.record, receipt[:_ID_DIGITS]

    def is_it(other: str | None) -> bool:
        return other is not None and other.startswith(start)

    if (pending := record.pending) and is_it(pending.receipt):
        asked = asked_by_referee(seating, seat)
        return _open(pending.receipt or "", pending.command, asked, "the referee")
    if steps := next((each for key, each in _steps_from_phones(seating.play).items() if is_it(key)), None):
        return _of_steps(seat, *steps)
    for declaration in record.seats.declarations:
        if is_it(declaration.receipt):
            return _of_declaration(seating, seat, declaration)
    return next((_of_closed(each) for each in record.seats.closed if is_it(each.receipt)), None)


def receipt_with_handle(seating: Seating, seat: Seat, handle: str) -> str | None:
    """The seat's own declaration that a question's id stands for."""
    record = seating.play.record
    own = [each.receipt for each in record.seats.declared_by(seat.player)]
    own += [each.receipt for each in record.seats.closed if each.player == seat.player]
    actions = [*filter(None, [record.pending]), *reversed(record.entries)]
    own += [each.receipt for each in actions if each.receipt and seat.made(each)]
    return next((receipt for receipt in own if handle_of(seat, receipt) == handle), None)


def recent_outcomes(seating: Seating, seat: Seat, most: int) -> list[Outcome]:
    """The seat's declarations that have ended lately, and then all that wait.

    One that was done is news until the turn ends. Any other end is news for one turn more.
    """
    play, record = seating.play, seating.play.record
    turns = (step for step in reversed(play.line) if begins_turn(record.entries[step].log))
    this_turn, last_turn = next(turns, 0), next(turns, 0)
    ended = [
        (first.step, partial(_of_steps, seat, first, now))
        for first, now in _steps_from_phones(play).values()
        if seat.made(first) and first.step >= seat.invitation.since
        if (now.step >= this_turn if now else first.step >= last_turn)
    ]
    ended += [
        (each.after, partial(_of_closed, each))
        for each in record.seats.closed
        if each.player == seat.player and each.after >= last_turn and not each.done and each.text != CANCELLED
    ]
    found: list[Outcome | None] = [read() for _, read in sorted(ended, key=itemgetter(0))[-most:]]
    if (pending := record.pending) and pending.receipt and seat.made(pending):
        found.append(outcome_of(seating, seat, pending.receipt))
    own = record.seats.declared_by(seat.player)
    found += [_of_declaration(seating, seat, each) for each in own if each.asks != seat.player]
    return [outcome for outcome in found if outcome and outcome.status != "asking"]


def _steps_from_phones(play: Play) -> dict[str, tuple[Entry[Any], Entry[Any] | None]]:
    """By receipt: the step that it first made, and the one that now stands for it through any corrections."""
    standing = {*play.line, *play.record.waiting_steps}
    receipts: dict[int | None, str] = {}
    found: dict[str, tuple[Entry[Any], Entry[Any] | None]] = {}
    for entry in play.record.entries:
        if receipt := entry.receipt or receipts.get(entry.replaces):
            receipts[entry.step] = receipt
            first, now = found.get(receipt, (entry, None))
            found[receipt] = first, entry if entry.step in standing else now
    return found


def _open(receipt: str, command: str, asked: Asked | None, waits_for: str) -> Outcome:
    if asked:
        return Outcome("asking", receipt, command, asked.said, asked=asked)
    return Outcome("waiting", receipt, command, waits_for=waits_for)


def _of_declaration(seating: Seating, seat: Seat, declaration: Declaration) -> Outcome:
    asked = asked_by(seating, seat, declaration) if declaration.asks == seat.player else None
    waits_for = seat.state.name_of(declaration.asks) if declaration.asks else "the referee"
    return _open(
        declaration.receipt, with_answers(declaration.command, declaration.answers), asked, waits_for
    )


def _of_steps(seat: Seat, first: Entry[Any], now: Entry[Any] | None) -> Outcome:
    """The command is always the player's own, since the referee's correction may name a hidden unit."""
    receipt = first.receipt or ""
    if now is None:
        # The step's dice may include the referee's own, such as those of a secret table.
        return Outcome("refused", receipt, first.command, error=TAKEN_BACK)
    log = tuple(sentence.text for sentence in seat.view.sentences(now.step))
    is_amended = (now.command, now.answers) != (first.command, first.answers)
    return Outcome("done", receipt, first.command, log, step=now.step, is_amended=is_amended)


def _of_closed(closed: Closed) -> Outcome:
    if closed.done:
        return Outcome("done", closed.receipt, closed.command, (closed.text,))
    return Outcome("refused", closed.receipt, closed.command, error=closed.text)
