"""`Pages` renders every page for one moment of the game. Parts are made on demand, and shared by viewers."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

from refconsole.engine.views.viewer import PUBLIC
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.play import Play
from refconsole.play.scoreboard import Scoreboard
from refconsole.play.seats.asked import asked_of
from refconsole.play.seats.cue import latest_news
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.seat import Seat, Seating
from refconsole.play.view import GameView
from refconsole.web.live.panes import Board, common_panes, scoreboard_panes, seat_panes, tray_panes
from refconsole.web.live.snapshot import Blocks, Snapshot
from refconsole.web.report.formats import html
from refconsole.web.report.summary import Summary


class Pages:
    def __init__(self, record: Record, timeline: Timeline, earlier: "Pages | None" = None) -> None:
        self.play = Play(record, timeline=timeline)
        self.play.resume()
        self.seating = Seating(self.play)
        self.declarations = Declarations(self.seating)
        self._head, self._comments = record.entries[record.head], record.comments
        # A declaration that is waiting changes the file but not the board, so the blocks can be reused.
        is_same = earlier is not None and earlier._head is self._head and earlier._comments == self._comments
        self._boards: dict[Hashable, Board] = earlier._boards if earlier and is_same else {}
        self._own: dict[Hashable, dict[str, Blocks]] = earlier._own if earlier and is_same else {}
        self._news: dict[str, str] = earlier._news if earlier and is_same else {}
        self._states: dict[str, dict[str, Any]] = {}

    def common(self, *, has_console: bool) -> Snapshot:
        view = self._public
        board = self._board(view)
        if PUBLIC not in self._own:
            self._own[PUBLIC] = common_panes(view, board)
        panes, sides = board.panes | self._own[PUBLIC], view.state.sides if has_console else []
        return Snapshot(panes, view.state.title, "live.html", seat=False, sides=sides)

    def of_seat(self, seat: Seat) -> Snapshot:
        board = self._board(seat.view)
        if seat.invitation not in self._own:
            self._own[seat.invitation] = seat_panes(seat, board)
            self._news[seat.player] = latest_news(self.play.record, seat)
        tray = tray_panes(self.declarations, seat, board, self._news[seat.player])
        panes = board.panes | self._own[seat.invitation] | tray
        title = f"{seat.state.name_of(seat.player)}: {seat.state.title}"
        return Snapshot(panes, title, "live.html", seat=True)

    def scoreboard(self, clock: str) -> Snapshot:
        return Snapshot(scoreboard_panes(self._scores, clock), self._scores.title, "scoreboard.html")

    def report(self) -> str | None:
        """The public report, once the public has a result. It can take seconds to write."""
        return html(Summary(self._public)) if self._public.state.result else None

    def state_for(self, seat: Seat) -> dict[str, Any]:
        if seat.player not in self._states:
            asked = [each.as_json() for each in asked_of(self.seating, seat) if not each.is_own]
            self._states[seat.player] = seat.view.described() | {"asked": asked}
        return self._states[seat.player]

    @cached_property
    def _public(self) -> GameView:
        return self.play.view(PUBLIC)

    @cached_property
    def _scores(self) -> Scoreboard:
        return Scoreboard(self._public)

    def _board(self, view: GameView) -> Board:
        if view.withheld not in self._boards:
            self._boards[view.withheld] = Board.of(view)
        return self._boards[view.withheld]
