"""The referee's queue: declarations and requests for a seat, in the order that they came."""

from refconsole.commands.seat_commands import Approve, Reject
from refconsole.engine.model.shown import Reference
from refconsole.host.phones.seat_requests import SeatRequest, SeatRequests
from refconsole.journal.entries import Declaration
from refconsole.play.reply import Reply
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.done import describe_not_done
from refconsole.play.seats.queue import (
    QueueRow,
    chosen,
    describe_row,
    rejection,
    row_of,
    with_number_as_reason,
)

Waiting = Declaration | SeatRequest


class Approvals:
    def __init__(self, declarations: Declarations, requests: SeatRequests) -> None:
        self._declarations = declarations
        self._requests = requests

    @property
    def waiting(self) -> list[Waiting]:
        """Oldest first. A new one never goes in front, where the referee might approve it unread."""
        return sorted([*self._declarations.waiting, *self._requests.waiting], key=lambda each: each.number)

    def row(self, waiting: Waiting, *, with_odds: bool = False) -> QueueRow:
        if isinstance(waiting, SeatRequest):
            return self._requests.row_of(waiting)
        return row_of(self._declarations, waiting, with_odds=with_odds)

    def needs_thought(self, waiting: Waiting) -> bool:
        """It asks for a seat that has a link, so neither one key nor `approve all` may give that away."""
        return isinstance(waiting, SeatRequest) and self._requests.is_taken(waiting)

    def not_done(self) -> str:
        return describe_not_done(self._declarations.seating)

    def listing(self) -> Reply:
        rows = [self.row(each, with_odds=True) for each in self.waiting]
        notes = [describe_row(self._declarations.play.state, row) for row in rows] or ["Nothing is waiting."]
        if not_done := describe_not_done(self._declarations.seating, only_once_begun=False):
            notes.append(f"{not_done}.")
        page = Reference(topic="queue", title="Waiting for the referee", notes=tuple(notes))
        return Reply(pages=(page,), queue=[row.as_json() for row in rows])

    def approve(self, command: Approve) -> Reply:
        is_all = command.all and command.number is None
        picked = chosen(self.waiting, command)
        if len(picked) > 1:
            # Else a seat could be given out, and the referee be told only of the refusal that came next.
            self._declarations.refuse_if_held_up()
        replies = [self._approve(each, with_all=is_all) for each in picked]
        log = tuple(sentence for reply in replies for sentence in reply.log)
        return Reply(log=log, notice=" ".join(filter(None, (reply.notice for reply in replies))))

    def reject(self, command: Reject) -> Reply:
        # By its number, the referee can also end one that its player is still answering.
        declarations = self._declarations.play.record.seats.declarations
        command = with_number_as_reason([*declarations, *self._requests.waiting], command)
        numbered: list[Waiting] = [each for each in declarations if each.number == command.number]
        (waiting,) = numbered or chosen(self.waiting, command)
        reason = rejection("The referee", command)
        if isinstance(waiting, Declaration):
            return self._declarations.send_back(waiting, reason)
        waiting.error = reason
        return Reply.saying(f"{waiting.name} is not given a seat.")

    def _approve(self, waiting: Waiting, *, with_all: bool) -> Reply:
        if isinstance(waiting, SeatRequest):
            if with_all and self.needs_thought(waiting):
                return Reply.saying(
                    f"Number {waiting.number} asks for a seat that is taken. Approve it by itself."
                )
            return self._requests.approve(waiting)
        if with_all and waiting.asks:
            return Reply.saying(f"Number {waiting.number} still waits for {waiting.asks} to answer.")
        return self._declarations.approve(waiting)
