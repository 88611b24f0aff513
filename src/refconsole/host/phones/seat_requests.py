"""Requests for a seat, made from the common link.

They are not saved, since a phone repeats its request until it gets an answer.
"""

from attrs import define

from refconsole.commands.parse import parse
from refconsole.engine import limits
from refconsole.engine.model.log import LogEntry
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import QUOTES, as_word
from refconsole.engine.text.words import listed, plain_text, quoted
from refconsole.host.phones.invitations import invite, link_of
from refconsole.host.phones.messages import AskForSeat, Response, failure
from refconsole.journal.entries import Invitation
from refconsole.play.reply import Reply
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.queue import QueueRow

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


class SeatRequests:
    def __init__(self, declarations: Declarations) -> None:
        self._declarations = declarations
        self._play = declarations.play
        self._requests: dict[str, SeatRequest] = {}

    @property
    def waiting(self) -> list[SeatRequest]:
        return [each for each in self._requests.values() if not (each.given or each.error)]

    def ask(self, asking: AskForSeat) -> Response:
        """Asking again with the same id only says how it stands."""
        if asking.id not in self._requests:
            if len(self.waiting) >= limits.OPEN_DECLARATIONS:
                return failure(429, "Too many people are waiting for a seat. Ask the referee.")
            try:
                self._requests[asking.id] = self._new(asking)
            except Refusal as refusal:
                return Response(body={"status": "refused", "error": str(refusal)})
        request, seats = self._requests[asking.id], self._play.record.seats
        if request.given and request.given.salt in (each.salt for each in seats.invitations):
            return Response(body={"status": "done", "link": link_of(seats, request.given)})
        error = "The referee withdrew the link." if request.given else request.error
        return Response(body={"status": "refused", "error": error} if error else {"status": "waiting"})

    def is_taken(self, request: SeatRequest) -> bool:
        """Whether somebody already has that player's link, so that this may be someone else asking for it."""
        return not request.side and request.player in self._declarations.seating.invitations

    def row_of(self, request: SeatRequest) -> QueueRow:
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

    def approve(self, request: SeatRequest) -> Reply:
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
            self._declarations.notices += filter(None, [play.land(attempt, run)])
            log = run.log
        request.given = invite(self._declarations, request.player, deputy=None)
        return Reply.saying(f"That phone now has {play.state.name_of(request.player)}'s seat.", log)

    def _new(self, asking: AskForSeat) -> SeatRequest:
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
            self._requests = {key: each for key, each in self._requests.items() if each in self.waiting}
        return SeatRequest(self._declarations.next_number(), name, side)


def _taken(name: str) -> str:
    return (
        f"The name {quoted(name)} is taken. If that is you, pick no side. If not, add a surname or a number."
    )
