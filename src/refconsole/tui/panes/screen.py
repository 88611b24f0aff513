"""The layout that the console, the replay and the watcher share: heading, roster, status board and log."""

from textual.app import ComposeResult

from refconsole.play.view import GameView
from refconsole.tui.panes.board import BoardView
from refconsole.tui.panes.heading import HeadingView
from refconsole.tui.panes.log import LogView
from refconsole.tui.panes.roster import RosterView
from refconsole.tui.widgets.editor import is_character
from refconsole.tui.widgets.pane import Box, Pane, PaneContent
from refconsole.tui.widgets.screen import KeyScreen

_WIDE = 150
_TALL = 34
_LEAST_LOG = 5
_LEAST_BOARD = 4


class BoardScreen(KeyScreen):
    """Subclasses add the panes below, in `lower_panes`."""

    def __init__(self, game_view: GameView) -> None:
        super().__init__()
        self.game_view = game_view
        self.heading = HeadingView(game_view)
        self.roster = RosterView(game_view, self.unit_picked, lambda: self.focus_on(self.roster))
        self.board = BoardView(game_view, lambda: self.focus_on(None if self.board.focused else self.board))
        self.combat_log = LogView(game_view, self.step_picked, lambda: self.focus_on(self.combat_log))
        self.board_pane = Pane(self.board, "tee", id="board")
        self.log_pane = Pane(self.combat_log, "branch", id="log")
        self.unit_in_hand: str | None = None
        """The unit for the status board to show, unless the roster points at one."""
        self._arranged: object = None
        self._stacked: tuple[int, int] | None = None
        """If the log is under the status board: its width, and the rows that it shares with the lower panes.
        """

    def lower_panes(self) -> ComposeResult:
        raise NotImplementedError

    def unit_picked(self, label: str) -> None:
        self.board.pin(label)

    def step_picked(self, step: int) -> None:
        """A line of the log was chosen."""

    def set_view(self, game_view: GameView) -> None:
        for each in (self, self.heading, self.roster, self.board, self.combat_log):
            each.game_view = game_view

    @property
    def in_focus(self) -> RosterView | BoardView | LogView | None:
        return next((view for view in (self.roster, self.board, self.combat_log) if view.focused), None)

    @property
    def takes_text(self) -> bool:
        return self.in_focus is self.combat_log

    def focus_on(self, chosen: PaneContent | None) -> None:
        """Give the keys to a pane, or with None to the screen. The status board then fills the screen."""
        for view in (self.roster, self.board, self.combat_log):
            view.focused = view is chosen
        if chosen is not self.roster and self.roster.filter.text:
            self.roster.set_filter("")
        if chosen is not self.combat_log:
            self.combat_log.set_search("")

    def press_in_pane(self, key: str) -> None:
        """Pass a key to the pane in focus. The status board takes no text, so any letter leaves it."""
        view = self.in_focus
        leaves_board = view is self.board and (key == "enter" or is_character(key))
        if key in ("escape", "ctrl+c", "tab") or leaves_board:
            self.focus_on(None)
        elif view:
            view.press(key)

    def layout_panes(self) -> ComposeResult:
        # Before the panes exist, a class costs no restyling.
        self._set_classes()
        yield Pane(self.heading, id="heading")
        boards = Box(self.board_pane, self.log_pane, id="boards", classes="column")
        yield Box(Pane(self.roster, "top", id="roster"), boards, classes="row")
        yield from self.lower_panes()

    def prepare(self) -> None:
        width, height = self.app.size
        self.board.pointed = self.roster.selected or self.unit_in_hand
        zoomed = self.board.focused
        # A list in the log's place needs the room more than the units at a glance do.
        listing = self.log_pane.view is not self.combat_log
        below = self.rows_below(tall=height >= _TALL)
        if self._arranged == (self.game_view, width, height, zoomed, listing, below):
            return
        self._arranged = self.game_view, width, height, zoomed, listing, below
        wide = width >= _WIDE
        self._set_classes()
        self.board_pane.frame = "top" if zoomed else "tee"
        self.log_pane.frame = "tee" if wide else "branch"
        if wide or zoomed:
            self._stacked = None
            self.board_pane.styles.height = "1fr"
            return
        room = height - below - 3
        most = max(2, min(room - _LEAST_LOG + 1, room * 2 // 3 + 1))
        # The last result matters more than the sheets.
        most = min(most, max(_LEAST_BOARD, room - self.combat_log.latest_height()))
        board_width = width - min(52, width * 42 // 100) - 2
        wanted = min(self.board.wanted_height(board_width, most), max(2, room // 3 + 1) if listing else most)
        self.board_pane.styles.height = wanted + 1
        self._stacked = board_width, height - 3 - wanted

    def unseen_in_log(self, rows_below: int) -> str:
        """The outcomes of the latest step that the log will have no room for."""
        if self._stacked:
            self.combat_log.expect_size(self._stacked[0], max(1, self._stacked[1] - rows_below))
        return self.combat_log.unseen()

    def _set_classes(self) -> None:
        width, height = self.app.size
        self.update_classes({"wide": width >= _WIDE, "tall": height >= _TALL, "zoomed": self.board.focused})

    def rows_below(self, *, tall: bool) -> int:
        """The height of the lower panes, as the stylesheet has it."""
        return 10 if tall else 8
