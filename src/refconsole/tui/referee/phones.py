"""The console's side of playing from phones: the queue that waits for approval, its keys, and the links."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, cast

from textual.timer import Timer

from refconsole.engine.odds import describe_odds
from refconsole.engine.text.words import whole_percentages
from refconsole.engine.views.digest import BETWEEN
from refconsole.host.host import Host
from refconsole.play.reply import Link
from refconsole.tui.app import RefConsole
from refconsole.tui.panes.log_entries import sign_of
from refconsole.tui.panes.pagers import link_box
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.widgets.keybar import key_name
from refconsole.tui.widgets.lines import Line, Span, clickable, side_by_side
from refconsole.tui.widgets.pane import PaneContent

if TYPE_CHECKING:
    from refconsole.play.seats.queue import QueueRow

_ROWS_A_DECLARATION = 8
"""The queue shows one declaration for every this many rows of the screen: three at 24 rows."""
_PAINT_SECONDS = 0.15
"""What others change within this time of such a paint is painted in one go."""
_SECONDS_TO_READ = 1.5


class PhonesPane(PaneContent):
    def __init__(self, screen: BoardScreen, host: Host, command_input: CommandInput) -> None:
        self._screen, self._host, self._command_input = screen, host, command_input
        self._shown: object = None
        self._lines: list[Line] = []
        self._painting: Timer | None = None
        self._first: int | None = None
        """The number at the front of the queue."""
        self._unread_until = 0.0
        self._painted = 0.0
        had_pages = host.record.seats.served_at and not (host.joined_as or host.phones.server)
        if had_pages and host.phones.seating.invitations:
            command_input.say("Players have links to this game. Type serve lan to let their phones in.")

    @property
    def height(self) -> int:
        """Its title counts too. It is 0 while there is nothing to show."""
        return len(self._lines) + bool(self.heading)

    @property
    def _app(self) -> RefConsole:
        return cast(RefConsole, self._screen.app)

    def start(self) -> None:
        app = self._app

        def in_turn(job: Callable[[], object]) -> object:
            """Run a job on the console's thread, between two keys. Once the console is closing, skip it."""
            with suppress(RuntimeError, CancelledError):
                return app.call_from_thread(job)
            return None

        front_end = self._host.front_end
        front_end.in_turn, front_end.on_server = in_turn, self._server_changed
        front_end.is_typing = lambda: bool(self._command_input.prompt.text)

    def prepare(self) -> None:
        if not (phones := self._host.phones_in_use):
            return
        record, approvals, screen_height = self._host.record, phones.approvals, self._app.size.height
        waiting, colors = approvals.waiting, colors_of(self._screen.game_view)
        if self._shown == (shown := (record.head, record.seats, waiting, screen_height)):
            return
        self._shown = shown
        rows = [approvals.row(each) for each in waiting[: max(1, screen_height // _ROWS_A_DECLARATION)]]
        self._lines = [
            clickable(colors.painted(line), partial(self._offer_line, f"approve {row.number}"))
            for row in rows
            for line in self._lines_of(row, colors.role(row.player), in_full=row is rows[0])
        ]
        count = f"Phones: {len(waiting)} waiting" if waiting else ""
        self.heading = ". ".join(filter(None, [count, approvals.not_done()]))

    def corner(self) -> Line:
        def hint(verb: str) -> Line:
            key = Span(key_name(self._app.settings.key(verb)), "accent")
            return clickable([key, Span(f" {verb}")], partial(self.rule, verb))

        return side_by_side(map(hint, ("approve", "reject")), "  ") if self._lines else ()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return self._lines

    def _lines_of(self, row: "QueueRow", color: str, *, in_full: bool) -> list[Line]:
        """Draw one declaration. The first, which the key would approve, also shows its whole command."""
        number, name = f" {row.number} ", f" {self._host.state.name_of(row.player)}  "
        lead = [Span(number, "chip" if in_full else "dim"), Span(name, color)]
        if in_full:
            return [[*lead, Span(row.command, "strong")], [Span(" " * (len(number) + 1)), *_outcome(row)]]
        return [[*lead, Span("" if row.digest and not row.note else f"{row.command}: "), *_outcome(row)]]

    def changed(self, actor: str | None) -> None:
        waiting = phones.approvals.waiting if (phones := self._host.phones_in_use) else []
        was_first, self._first = self._first, next((each.number for each in waiting), None)
        if actor is None:
            # The referee's own keys are painted once they have all been read.
            return
        if was_first not in (None, self._first):
            self._unread_until = monotonic() + _SECONDS_TO_READ
        pause = max(0.001, self._painted + _PAINT_SECONDS - monotonic())
        self._painting = self._painting or self._screen.set_timer(pause, self._paint)

    def rule(self, verb: str) -> None:
        """Approve or reject the first declaration, unless it has only just replaced the one being read."""
        is_unread, self._unread_until = monotonic() < self._unread_until, 0
        approvals = self._host.phones.approvals
        first = next(iter(approvals.waiting), None)
        if is_unread and first:
            self._command_input.say(
                "The first declaration has just gone. Read the next, and press again.", "warn"
            )
        elif verb == "approve" and first and approvals.needs_thought(first):
            self._command_input.say(
                f"That player has a link already. If it is they who ask, type approve {first.number}.", "warn"
            )
        else:
            self._command_input.run(verb)

    def show_link(self, link: Link) -> None:
        self._screen.open(link_box(link, lambda: self._app.size.height, ascii_only=self._app.ascii_only))

    def _paint(self) -> None:
        self._painting, self._painted = None, monotonic()
        for notice in self._host.take_notices():
            self._command_input.say(notice, "warn")
        self._screen.repaint()

    def _server_changed(self) -> None:
        phones, command_input = self._host.phones, self._command_input
        server, link = phones.server, phones.common_link()
        if server and server.failure:
            command_input.say(server.failure, "bad")
        elif link and not (self._screen.dialog or command_input.prompt.text):
            command_input.messages = []
            self.show_link(link)
        elif link:
            command_input.say("The pages are up. Type serve to see their link.")
        self._screen.repaint()

    def _offer_line(self, line: str) -> None:
        if not self._command_input.prompt.text:
            self._command_input.write(line)


def _outcome(row: "QueueRow") -> list[Span]:
    if row.error:
        return [Span(f"Would go back: {row.error}", "bad")]
    if row.note or not row.digest:
        odds = f"{whole_percentages(describe_odds(row.odds))}. " if row.odds else ""
        return [Span(odds), Span(row.note, "warn")]
    first, *others = row.digest
    rest = BETWEEN.join((*first.working, *(each.outcome for each in others)))
    return [sign_of(first), Span(first.outcome), Span((BETWEEN if rest else "") + rest, "dim")]
