"""A live, read-only board for a projector or a second login. It shows only what players may see."""

from textual.app import ComposeResult

from refconsole.engine.text.words import capital
from refconsole.engine.views.viewer import PUBLIC
from refconsole.play.clock import local_now, time_to_go
from refconsole.play.view import GameView
from refconsole.saves.follower import Follower
from refconsole.tui.panes.scoreboard import ScoreboardView
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.widgets.keybar import Hint, KeyBar
from refconsole.tui.widgets.lines import Span
from refconsole.tui.widgets.pane import Pane, PaneContent
from refconsole.tui.widgets.screen import KeyScreen

_POLL_SECONDS = 0.25


class _Banner(PaneContent):
    """A rule whose title is the result."""

    text = ""

    def title(self) -> str:
        return self.text


class WatchScreen(BoardScreen):
    def __init__(self, follower: Follower) -> None:
        super().__init__(GameView.of(follower.record, follower.timeline, PUBLIC))
        self._follower = follower
        self._banner = _Banner()

    def lower_panes(self) -> ComposeResult:
        yield Pane(self._banner, "top", id="prompt")
        yield Pane(KeyBar(self._keys, self.take_key), id="keys")

    def rows_below(self, *, tall: bool) -> int:
        return 2

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)

    def press(self, key: str) -> None:
        if self.in_focus:
            self.press_in_pane(key)
        elif key in ("pageup", "pagedown"):
            self.combat_log.page(1 if key == "pagedown" else -1)
        elif key in ("up", "down"):
            self.roster.scroll(1 if key == "down" else -1)
        elif key == "b":
            self.app.switch_screen(ScoreboardScreen(self._follower))
        elif key in ("q", "ctrl+c"):
            self.leave()
        else:
            self.focus_on({"/": self.combat_log, "r": self.roster, "s": self.board}.get(key))

    def prepare(self) -> None:
        super().prepare()
        self.board.pointed = self.roster.selected
        self._banner.text = capital(self.game_view.state.result or "")
        self.heading.badge = _badge(self._follower)

    def _poll(self) -> None:
        follower, problem, game = self._follower, self._follower.problem, self._follower.record.id
        if follower.poll():
            if follower.record.id != game:
                self.app.switch_screen(WatchScreen(follower))
                return
            self.set_view(GameView.of(follower.record, follower.timeline, PUBLIC))
        elif follower.problem == problem:
            return
        self.repaint()

    def _keys(self) -> list[Hint]:
        if self.in_focus:
            return [*self.in_focus.keys, ("escape", "back")]
        return [
            ("r", "roster"),
            ("s", "status"),
            ("/", "search"),
            ("pageup pagedown", "log"),
            ("b", "scoreboard"),
            ("q", "leave"),
        ]


class ScoreboardScreen(KeyScreen):
    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self._follower = follower
        self._view = ScoreboardView(GameView.of(follower.record, follower.timeline, PUBLIC))

    def layout_panes(self) -> ComposeResult:
        yield Pane(self._view, id="scoreboard")

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)

    def press(self, key: str) -> None:
        if key == "b":
            self.app.switch_screen(WatchScreen(self._follower))
        elif key in ("q", "ctrl+c"):
            self.leave()

    def prepare(self) -> None:
        self._view.clock = time_to_go(self._follower.record.slot, local_now())
        self._view.badge = _badge(self._follower)

    def _poll(self) -> None:
        follower, shown = self._follower, self._view.stamp()
        if follower.poll():
            self._view.game_view = GameView.of(follower.record, follower.timeline, PUBLIC)
        self.prepare()
        if self._view.stamp() != shown:
            self.repaint()


def _badge(follower: Follower) -> Span:
    if follower.problem:
        return Span(" GAME MOVED " if follower.has_lost_game else " STALE ", "alarm")
    return Span("live", "good")
