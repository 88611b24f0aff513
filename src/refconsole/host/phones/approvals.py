"""The referee's queue: declarations and requests for a seat, in the order that they came."""

from attrs import define

from refconsole.commands.parse import parse
from refconsole.commands.seat_commands import Approve, Reject
from refconsole.engine import limits
from refconsole.engine.model.log import LogEntry
from refconsole.engine.model.shown import Reference
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import QUOTES, as_word
from refconsole.engine.text.words import listed, plain_text, quoted
from refconsole.host.phones.invitations import invite, link_of
from refconsole.host.phones.messages import AskForSeat, Response, failure
from refconsole.journal.entries import Declaration, Invitation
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

SHORTEST_ID = 16
"""Whoever knows a request's id is given its link, so that must be hard to guess."""


@define
class SeatRequest:
    number: int
    name: str
    side: str | None
    given: Invitation | None = None
    error: str = ""

    @property
    def player(self) -> str:
        return as_word(self.name)


Waiting = Declaration | SeatRequest


class Approvals:
    def __init__(self, declarations: Declarations) -> None:
        self._declarations = declarations
        self._play = declarations.play
        self._requests: dict[str, SeatRequest] = {}
        """They are not saved, since a phone repeats its request until it gets an answer."""

    @property
    def _open_requests(self) -> list[SeatRequest]:
        return [each for each in self._requests.values() if not (each.given or each.error)]

    @property
    def waiting(self) -> list[Waiting]:
        """Oldest first. A new one never goes in front, where the referee might approve it unread."""
        return sorted([*self._declarations.waiting, *self._open_requests], key=lambda each: each.number)

    def row(self, waiting: Waiting, *, with_odds: bool = False) -> QueueRow:
        if isinstance(waiting, SeatRequest):
            return self._row_of(waiting)
        return row_of(self._declarations, waiting, with_odds=with_odds)

    def needs_thought(self, waiting: Waiting) -> bool:
        """It asks for a seat that has a link, so neither one key nor `approve all` may give that away."""
        invited = self._declarations.seating.invitations
        return isinstance(waiting, SeatRequest) and not waiting.side and waiting.player in invited

    def not_done(self) -> str:
        return describe_not_done(self._declarations.seating)

    def ask(self, asking: AskForSeat) -> Response:
        """Asking again with the same id only says how it stands."""
        if asking.id not in self._requests:
            if len(self._open_requests) >= limits.OPEN_DECLARATIONS:
                return failure(429, "Too many people are waiting for a seat. Ask the referee.")
            try:
                self._requests[asking.id] = self._new_request(asking)
            except Refusal as refusal:
                return Response(body={"status": "refused", "error": str(refusal)})
        request, seats = self._requests[asking.id], self._play.record.seats
        if request.given and request.given.salt in (each.salt for each in seats.invitations):
            return Response(body={"status": "done", "link": link_of(seats, request.given)})
        error = "The referee withdrew the link." if request.given else request.error
        return Response(body={"status": "refused", "error": error} if error else {"status": "waiting"})

    def listing(self) -> Reply:
        rows = [self.row(each, with_odds=True) for each in self.waiting]
        notes = [describe_row(self._play.state, row) for row in rows] or ["Nothing is waiting."]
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
        declarations = self._play.record.seats.declarations
        command = with_number_as_reason([*declarations, *self._open_requests], command)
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
            return self._seat(waiting)
        if with_all and waiting.asks:
            return Reply.saying(f"Number {waiting.number} still waits for {waiting.asks} to answer.")
        return self._declarations.approve(waiting)

    def _new_request(self, asking: AskForSeat) -> SeatRequest:
        state = self._play.state
        name = " ".join(plain_text(asking.name, "the name", limits.NAME_LENGTH).split())
        if state.option("phones") == "off":
            raise Refusal("The referee is taking nothing from phones just now.")
        if len(asking.id) < SHORTEST_ID:
            raise Refusal(f"The id must have at least {SHORTEST_ID} characters, and be hard to guess.")
        if not as_word(name) or any(mark in name for mark in QUOTES):
            raise Refusal(
                f"{quoted(name)} cannot be a name. Begin it with a letter, and use no quotation marks."
            )
        if (side := asking.side or None) and as_word(name) in state.players:
            raise Refusal(_taken(name))
        if side not in state.sides and (side or as_word(name) not in state.seated):
            raise Refusal(
                f"Nobody here is called {quoted(name)}. To join, pick a side: {listed(state.sides, 'or')}."
            )
        if len(self._requests) >= limits.CLOSED_DECLARATIONS:
            self._requests = {
                key: each for key, each in self._requests.items() if each in self._open_requests
            }
        return SeatRequest(self._declarations.next_number(), name, side)

    def _row_of(self, request: SeatRequest) -> QueueRow:
        invitation = self._declarations.seating.invitations.get(request.player)
        if request.side and request.player in self._play.state.players:
            note = "That name has been taken since, so approving sends this back."
        elif invitation:
            note = (
                f"This {'deputy' if invitation.deputy else 'player'} already has a link. Check who is asking."
            )
        elif request.player in self._play.state.seated:
            note = "Approving gives that phone the player's link."
        elif request.side is None:
            note = "That player has left the game, so approving sends this back."
        else:
            note = f"A new player. Approving seats them on {request.side}."
        return QueueRow(number=request.number, player=request.player, command="asks for a seat", note=note)

    def _seat(self, request: SeatRequest) -> Reply:
        play, log = self._play, tuple[LogEntry, ...]()
        if request.side and request.player in play.state.players:
            request.error = _taken(request.name)
            return Reply.saying(f"{request.name} cannot be seated, since that name is taken.")
        if request.player not in play.state.seated:
            if self._declarations.is_held_up:
                raise Refusal("A correction is unfinished, so a new player must wait.")
            try:
                if request.side is None:
                    raise Refusal("That player has left the game.")
                attempt = play.attempt(
                    parse(f'player "{request.name}" on {request.side}', play.state, play.vocabulary)
                )
                run = attempt.run(attempt.queue())
            except Refusal as refusal:
                request.error = "That name cannot be used. Try another."
                return Reply.saying(f"{request.name} cannot be seated. {refusal.cause}")
            play.land(attempt, run)
            log = tuple(run.log)
        request.given = invite(self._declarations, request.player)
        return Reply.saying(f"That phone now has {play.state.name_of(request.player)}'s seat.", log)


def _taken(name: str) -> str:
    return (
        f"The name {quoted(name)} is taken. If that is you, pick no side. If not, add a surname or a number."
    )
