"""A live, read-only board for a projector or a second login. It shows only what players may see."""

from collections.abc import Sequence

from textual.app import ComposeResult

from refconsole.engine.text.words import capital
from refconsole.engine.views.viewer import PUBLIC
from refconsole.play.clock import local_now, time_to_go
from refconsole.play.view import GameView
from refconsole.saves.follower import Follower
from refconsole.tui.panes.scoreboard import ScoreboardView
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.widgets.keybar import Hint, key_bar
from refconsole.tui.widgets.lines import Span
from refconsole.tui.widgets.pane import Pane, PaneContent

_POLL_SECONDS = 0.25
_KEYS = (
    ("r", "roster"),
    ("s", "status"),
    ("/", "search"),
    ("pageup pagedown", "log"),
    ("b", "scoreboard"),
    ("q", "leave"),
)


class WatchScreen(BoardScreen):
    def __init__(self, follower: Follower, *, for_a_room: bool = False) -> None:
        """`for_a_room` shows the scoreboard in place of the panes."""
        super().__init__(GameView.of(follower.record, follower.timeline, PUBLIC))
        self._follower, self._is_for_a_room = follower, for_a_room
        self._scoreboard = ScoreboardView(self.game_view)
        self._result = Pane(PaneContent(), "top", id="prompt")
        self._key_bar = key_bar(self._keys, self.take_key)

    def lower_panes(self) -> ComposeResult:
        yield from (Pane(self._scoreboard, id="room"), self._result, self._key_bar)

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
            self._is_for_a_room = not self._is_for_a_room
        elif key in ("q", "ctrl+c"):
            self.leave()
        elif not self._is_for_a_room:
            self.focus_on({"/": self.combat_log, "r": self.roster, "s": self.board}.get(key))

    def prepare(self) -> None:
        super().prepare()
        self._result.view.heading = capital(self.game_view.state.result or "")
        self._scoreboard.game_view = self.game_view
        self._scoreboard.clock, self._scoreboard.badge = self._clock(), self._badge()
        self.heading.badges = (self._badge(),)
        self.set_class(self._is_for_a_room, "for-a-room")
        self._result.display = self._key_bar.display = not self._is_for_a_room

    def _clock(self) -> str:
        return time_to_go(self._follower.record.slot, local_now())

    def _badge(self) -> Span:
        if self._follower.problem:
            return Span(" GAME MOVED " if self._follower.has_lost_game else " STALE ", "alarm")
        return Span("live", "good")

    def _poll(self) -> None:
        follower, game = self._follower, self._follower.record.id
        if follower.poll():
            if follower.record.id != game:
                self.app.switch_screen(WatchScreen(follower, for_a_room=self._is_for_a_room))
                return
            self.set_view(GameView.of(follower.record, follower.timeline, PUBLIC))
        elif (self._scoreboard.clock, self._scoreboard.badge) == (self._clock(), self._badge()):
            return
        self.repaint()

    def _keys(self) -> Sequence[Hint]:
        return [*self.in_focus.keys, ("escape", "back")] if self.in_focus else _KEYS
