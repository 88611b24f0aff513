"""The phones of one game: starting their server, answering their requests, and the referee's commands."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from refconsole.commands.seat_commands import ALL, Approve, Invite, Reject, SeatCommand, Serve, Uninvite
from refconsole.engine import limits
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.seats import units_of
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import listed, plain_text, quoted
from refconsole.host.phones.approvals import Approvals
from refconsole.host.phones.invitations import (
    invite,
    likely_address,
    link_of,
    players_meant,
    stop_lapsed_links,
    uninvite,
)
from refconsole.host.phones.messages import (
    BEING_CORRECTED,
    FAULT,
    NOTHING,
    TOO_MANY,
    WITHDRAWN,
    AskForSeat,
    FromSeat,
    FrontEnd,
    Joining,
    Response,
    failure,
)
from refconsole.host.phones.page_server import PageServer
from refconsole.host.saver import Saver
from refconsole.journal.entries import ASSISTANT
from refconsole.play.play import Play
from refconsole.play.reply import Link, Reply
from refconsole.play.seats.declarations import Declarations, TooMany
from refconsole.play.seats.lines import IdInUse, SeatLines
from refconsole.play.seats.seat import Seating
from refconsole.system.crash_reports import report_fault
from refconsole.system.links import room_of
from refconsole.system.network import RateLimit

_NOT_SAVED = failure(503, "The console cannot save just now. Your phone will try again.")


class Phones:
    def __init__(
        self,
        play: Play,
        saver: Saver,
        changing: Callable[[str | None], AbstractContextManager[None]],
        front_end: FrontEnd,
    ) -> None:
        """`changing` is `Host.changing`, which saves what is changed within it and tells the subscribers."""
        self.seating = Seating(play)
        self.declarations = Declarations(self.seating)
        self.approvals = Approvals(self.declarations)
        self.server: PageServer | None = None
        self._play, self._saver, self._changing, self._front_end = play, saver, changing, front_end
        self._lines = SeatLines(self.declarations)
        self._flags: list[str] = []
        self._work = RateLimit(*limits.SEAT_SECONDS)

    def obey(self, command: SeatCommand) -> Reply:
        """Raises `Refusal`."""
        match command:
            case Serve(off=True):
                self.stop()
                return Reply.saying("The pages are no longer served.")
            case Serve():
                return self._serve(command)
            case Invite():
                return self._invite(command)
            case Uninvite():
                return self._uninvite(command)
            case Approve():
                return self.approvals.approve(command)
            case Reject():
                return self.approvals.reject(command)
        return self.approvals.listing()

    def common_link(self) -> Link | None:
        """None unless the pages are up."""
        if not (self.server and (started := self.server.started)) or self.server.failure:
            return None
        projector = "For a projector, add scoreboard to the link."
        if not any(flag.startswith(("--lan", "--address")) for flag in self._flags):
            note = f"Only this machine can open it. For phones, type serve lan. {projector}"
            return Link("The players' pages", started.link, note, is_for_phones=False)
        note = f"Anyone with this link can watch, and ask you for a seat. {projector}"
        if started.other_addresses:
            note += f" If phones cannot reach it, try serve address {listed(started.other_addresses, 'or')}."
        return Link("The players' pages", started.link, note)

    def respond(self, request: FromSeat | AskForSeat, *, is_known: bool = False) -> Response:
        """Answer a phone's request. A change is acknowledged only once it has been saved.

        A terminal `is_known` to have its seat, and so needs no link.
        """
        try:
            with self._changing(request.player if isinstance(request, FromSeat) else request.name):
                if self._saver.problem or self._saver.is_closed:
                    return _NOT_SAVED
                response = (
                    self._for_seat(request, is_known)
                    if isinstance(request, FromSeat)
                    else self.approvals.ask(request)
                )
        except Exception as error:
            self._play.notices.append(f"A phone ran into a fault. {report_fault(error, 'a phone')}")
            return FAULT
        return _NOT_SAVED if self._saver.problem else response

    def take(self, request: FromSeat | AskForSeat, *, is_known: bool = False) -> Response:
        """`respond`, from another thread, and within the sender's share of the console's time."""
        sender = request.player if isinstance(request, FromSeat) else None

        def respond() -> Response:
            with self._work.timing(sender):
                return self.respond(request, is_known=is_known)

        if self._work.left(sender) <= 0:
            return failure(429, TOO_MANY)
        response: Response | None = self._front_end.in_turn(respond)
        return response or _NOT_SAVED

    def admit(self, joining: Joining) -> Response:
        """Check the name of a terminal that joins. A player is invited, so that questions come to them."""
        state, name = self._play.state, joining.seat.removeprefix(ASSISTANT)
        try:
            if not plain_text(name, "the name", limits.NAME_LENGTH).strip():
                raise Refusal("The name is empty.")
            if name != joining.seat and as_word(name) in state.players:
                raise Refusal(f"{name} is a player.", cure="Add --as to play, or give another --name.")
            if name == joining.seat and not joining.is_back:
                if name not in state.seated:
                    raise Refusal(f"{quoted(name)} is no player in this game.")
                if name in self._play.record.seats.withdrawn:
                    raise Refusal(WITHDRAWN, cure=f"Ask them to type invite {name}.")
                with self._changing(name):
                    invite(self.declarations, name)
        except Refusal as refusal:
            return failure(403, str(refusal))
        return Response()

    def settle(self, first_new_step: int) -> None:
        """After any change to the game, and before it is saved: end what it has outdated."""
        stop_lapsed_links(self.declarations, first_new_step)
        self.declarations.settle()

    def stop(self) -> None:
        server, self.server = self.server, None
        if server:
            server.stop()

    def _for_seat(self, request: FromSeat, is_known: bool) -> Response:
        seat = self.seating.seat(request.player)
        salts = [each.salt for each in self._play.record.seats.invitations if each.player == request.player]
        if not (request.salt in salts or (is_known and (seat or salts))):
            return failure(404, NOTHING)
        if seat is None:
            return failure(503, BEING_CORRECTED)
        try:
            if request.command is not None:
                outcome = self._lines.declare(seat, request.id, request.command, request.seen, request.turn)
            elif request.answer is not None:
                outcome = self._lines.answer(seat, request.id, request.answer, request.turn)
            else:
                outcome = self._lines.look(seat, request.id)
        except (TooMany, IdInUse) as refusal:
            status = 429 if isinstance(refusal, TooMany) else 409
            return Response(status=status, body={"status": "refused", "error": str(refusal)})
        if outcome is None:
            return failure(404, "You have nothing open with that id.")
        return Response(body=outcome.as_json())

    def _serve(self, command: Serve) -> Reply:
        if (path := self._saver.path) is None:
            raise Refusal("This session has no file to serve.")
        if self._saver.taken_over:
            raise Refusal(self._saver.problem)
        flags = ["--lan"] if command.lan else []
        flags += [
            f"--{name}={value}"
            for name, value in (("address", command.address), ("port", command.port))
            if value is not None
        ]
        # A bare `serve` shows the link again, and must not shut the room out.
        if not self.server or self.server.failure or not set(flags) <= set(self._flags):
            self._flags = flags or (self._flags if self.server and self.server.started else [])
            self.stop()
            served_at = self._play.record.seats.served_at
            self.server = PageServer(
                path, self._flags, served_at[1] if served_at else 0, self.take, self._server_changed
            )
        if not self._front_end.on_server:
            self.server.wait()
            self._keep_address()
        link = self.common_link()
        return Reply(link=link) if link else Reply.saying("The pages are starting.")

    def _server_changed(self) -> None:
        def tell() -> None:
            if self._saver.is_closed:
                return
            with self._changing(None):
                self._keep_address()
            if self._front_end.on_server:
                self._front_end.on_server()
            elif (server := self.server) and server.started and server.failure:
                self._front_end.on_stopped(server.failure)

        self._front_end.in_turn(tell)

    def _keep_address(self) -> None:
        if (started := self.server and self.server.started) and (path := self._saver.path):
            room = room_of(self._play.record, path)
            self.declarations.change(served_at=(started.address, started.port), room=room)

    def _invite(self, command: Invite) -> Reply:
        state = self._play.state
        if command.assistant and command.player in (*state.parties, ALL):
            raise Refusal(
                f"An assistant has no side, so {command.player} cannot be one.",
                cure="Give another name, or invite a player as a deputy.",
            )
        sideless = [command.player] if command.assistant else self._assistants()
        players = players_meant(state, command.player, sideless)
        is_one = len(players) == 1 and players[0].startswith(command.player)
        is_sideless = is_one and players[0] in sideless
        is_deputy = command.deputy or is_sideless
        if command.deputy and not is_one:
            raise Refusal("Name each deputy by themselves.")
        is_served = bool(self.server and not self.server.failure and self.server.wait())
        seats = self._play.record.seats
        if not (is_served or seats.invitations):
            # These first links are for a `serve lan` that is still to come.
            address, port = likely_address()
            self.declarations.change(served_at=(address, seats.served_at[1] if seats.served_at else port))
        invitations = [
            invite(self.declarations, each, deputy=is_deputy if is_one else None, sideless=is_sideless)
            for each in players
        ]
        self._keep_address()
        if not is_one:
            return Reply.saying(
                "Every player has a link. invite PLAYER shows one, and sheets links prints them all."
            )
        (player,) = players
        name = state.name_of(player)
        rights = "act for any unit, force and approve" if is_deputy else "act for their units"
        note = f"For {name} alone: whoever has it can {rights}."
        if not (is_deputy or units_of(state, player)):
            note += f" They have none yet: type give {state.players[player]} to {player}, or name the units."
        common = self.common_link()
        if common and not common.is_for_phones:
            note += " Only this machine can open it. For phones, type serve lan and invite them again."
        elif not is_served:
            note += " It works once you type serve lan."
        return Reply(link=Link(f"{name}'s link", link_of(self._play.record.seats, invitations[0]), note))

    def _assistants(self) -> list[str]:
        return [name for name, each in self.seating.invitations.items() if each.sideless]

    def _uninvite(self, command: Uninvite) -> Reply:
        state = self._play.state
        meant = players_meant(state, command.player, self._assistants())
        players = [each for each in meant if each in self.seating.invitations]
        if not players:
            raise Refusal(f"There is no link for {state.name_of(command.player)}.")
        for player in players:
            uninvite(self.declarations, self.seating.invitations[player])
        return Reply.saying(f"The link of {listed(map(state.name_of, players))} no longer works.")
