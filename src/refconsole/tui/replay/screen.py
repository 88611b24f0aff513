"""The replay shows the console's panes at any step of any line of play. It never changes the game."""

from collections.abc import Callable
from functools import partial
from string import digits

from attrs import evolve
from textual.app import ComposeResult
from textual.timer import Timer

from refconsole.engine.model.log import Mark
from refconsole.engine.model.shown import Reference
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.width import cut
from refconsole.engine.text.words import counted
from refconsole.engine.views.viewer import PUBLIC, REFEREE, Viewer
from refconsole.host.host import Host
from refconsole.host.sessions import branch_session
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.history import discarded_dice
from refconsole.play.replay import Branch, Replay
from refconsole.tui.panes.pagers import reference_pager
from refconsole.tui.panes.scoreboard import ScoreboardView
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.replay.timeline import TimelineView
from refconsole.tui.widgets.dialogs import Ask, Button, Dialog
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values
from refconsole.tui.widgets.keybar import Hint, key_bar
from refconsole.tui.widgets.lines import Line, Span
from refconsole.tui.widgets.pane import Pane, PaneContent
from refconsole.tui.widgets.picker import Item, Menu
from refconsole.tui.widgets.screen import KeyScreen

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
"""Steps a second."""
KEYS = Reference(
    topic="replay",
    title="Keys in a replay",
    rows=(
        ("Left, Right", "Go back or forward one step"),
        ("Up, Down", "Go back or forward one phase"),
        ("PgUp, PgDn", "Go back or forward one turn"),
        ("Home, End", "Go to the start or the end"),
        ("[, ]", "Go to the previous or next kill, comment or other mark on the timeline"),
        ("A number, Enter", "Go to that step, on any line of play"),
        ("Space", "Start or stop autoplay; + and - set its speed"),
        ("/", "Search the log for a unit, a player or any text; Enter goes there"),
        ("r, s", "Go to the roster, or show the status board on the whole screen"),
        ("v", "Choose whose view it is: the referee's, the public's or a player's"),
        ("b", "Show the public scoreboard, for a room"),
        ("c", "Comment on this step, in a replay opened from the console"),
        ("l", "List the lines of play that fork from this one"),
        ("d", "List the dice that were undone, cancelled or taken back"),
        ("p", "Play on from here, as a what-if in a new session file"),
        ("q, Esc", "Leave"),
    ),
)


class ReplayScreen(BoardScreen):
    """If the referee chooses to play on, the screen leaves with the new game's `Host`."""

    def __init__(
        self,
        record: Record,
        timeline: Timeline,
        step: int = 0,
        viewer: Viewer = REFEREE,
        *,
        host: Host | None = None,
        console: Callable[[Host], KeyScreen] | None = None,
    ) -> None:
        """`host` has the game open, and takes comments. Raises `Refusal`.

        `console` makes the screen to play on in, for a replay that has no screen beneath it.
        """
        self.replay = Replay(record, timeline, step, viewer)
        super().__init__(self.replay.game_view)
        self.combat_log.notes = self._fork_lines
        self._timeline = TimelineView(self.replay)
        self._scoreboard = ScoreboardView(self.game_view)
        self._is_for_a_room = False
        self._host = host
        self._make_console = console
        self._number = ""
        self._speed = _SPEEDS.index(1)
        self._autoplay: Timer | None = None

    def lower_panes(self) -> ComposeResult:
        yield Pane(self._scoreboard, id="room")
        yield Pane(self._timeline, "top", id="action")
        yield key_bar(self._keys, self.take_key)

    def rows_below(self, *, tall: bool) -> int:
        return super().rows_below(tall=tall) - 1

    def press(self, key: str) -> None:
        self._timeline.note = Span("")
        if self.in_focus:
            self.press_in_pane(key)
        elif key in (*digits, *(("enter", "backspace", "escape") if self._number else ())):
            self._type_number(key)
        else:
            self._number = ""
            self._move(key)
            self._command(key)
        self._follow()

    def request_quit(self) -> None:
        # The game beneath may have steps that are not saved.
        beneath = not self.is_first
        self.leave()
        if beneath and isinstance(screen := self.app.screen, KeyScreen):
            screen.request_quit()

    def focus_on(self, chosen: PaneContent | None) -> None:
        super().focus_on(chosen)
        self._is_for_a_room = False
        self._play(on=False)
        if chosen is self.combat_log:
            self.combat_log.searched = self.replay.last_view

    def step_picked(self, step: int) -> None:
        self.focus_on(None)
        self.replay.go_to(step)

    def prepare(self) -> None:
        self._follow()
        super().prepare()
        viewer = self.replay.viewer
        who = cut(self.game_view.state.name_of(viewer.player or viewer.side or "public"), 14)
        doing = f"PLAYING {_SPEEDS[self._speed]:g}/s" if self._autoplay else "REPLAY"
        if self.replay.is_abandoned:
            doing = "ABANDONED LINE"
        badge = f" {doing}: {'referee' if viewer.is_referee else who} "
        self._scoreboard.badge = Span(badge, "alarm" if self.replay.is_abandoned else "chip")
        self.heading.badges = (self._scoreboard.badge,)
        self._scoreboard.game_view = self.game_view
        self._scoreboard.clock = self._timeline.note.text or self._timeline.title()
        self.set_class(self._is_for_a_room, "for-a-room")

    def refused(self, refusal: Refusal) -> None:
        self._timeline.note = Span(str(refusal), "bad")

    def _follow(self) -> None:
        if self.game_view is not self.replay.game_view:
            self.set_view(self.replay.game_view)
            self.combat_log.to_tail()

    def _move(self, key: str) -> None:
        replay = self.replay
        direction = 1 if key in ("right", "down", "pagedown", "]") else -1
        if key in ("left", "right"):
            replay.seek(replay.place + direction)
        elif key in ("up", "down"):
            replay.skip((Mark.PHASE, Mark.TURN), direction)
        elif key in ("pageup", "pagedown"):
            replay.skip((Mark.TURN,), direction)
        elif key in ("[", "]"):
            replay.skip(replay.highlights, direction)
        elif key in ("home", "end"):
            replay.seek(0 if key == "home" else len(replay.line))

    def _command(self, key: str) -> None:
        if key == " ":
            self._play(on=not self._autoplay)
        elif key in ("+", "=", "-"):
            self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + (-1 if key == "-" else 1)))
            self._timeline.note = Span(f"Autoplay: {_SPEEDS[self._speed]:g} steps a second.", "accent")
            self._play(on=self._autoplay is not None)
        elif view := {"/": self.combat_log, "r": self.roster, "s": self.board}.get(key):
            self.focus_on(view)
        elif key == "v":
            self.open(Menu("Whose view?", self._viewers()))
        elif key == "b":
            is_for_a_room = not self._is_for_a_room
            self._look_as(PUBLIC)
            self._is_for_a_room = is_for_a_room
        elif key in ("f1", "?"):
            rows = tuple(row for row in KEYS.rows if not self._barred(row[0]))
            self.open(reference_pager([evolve(KEYS, rows=rows)]))
        elif key in ("q", "escape", "ctrl+c"):
            self.leave()
        elif key in ("l", "d", "c", "p"):
            self._play(on=False)
            self.open(self._for_the_referee(key))

    def _barred(self, key: str) -> str:
        """Why a key cannot be used here, if it cannot."""
        if key in ("l", "d", "c", "p") and not self.replay.viewer.is_referee:
            return "That is only for the referee's view. Press v to choose it."
        if key in ("c", "p") and self._host and self._host.joined_as:
            return f"Only the referee can {'comment' if key == 'c' else 'start a what-if'}."
        return "To comment, open the game and type replay." if key == "c" and not self._host else ""

    def _for_the_referee(self, key: str) -> Dialog:
        replay, record = self.replay, self.replay.record
        if why := self._barred(key):
            raise Refusal(why)
        if key == "l":
            branches = [
                Item(f"after step {each.fork}", self._describe(each), partial(replay.go_to, each.first))
                for each in replay.branches()
            ]
            return Menu("Lines of play that fork from this one", branches)
        if key == "d":
            return reference_pager([discarded_dice(record, record.line_to(record.head))], "Dice")
        if key == "c" and self._host:
            note = "Leave it empty for a bookmark. Begin with secret to keep it from players."
            fields = [ValueField("Comment", help=note)]
            return FormDialog(f"Comment on step {replay.step}", fields, partial(self._comment, self._host))
        here = record.entries[replay.step].name
        message = f"Start a what-if at {here}, in a new file? This game stays as it is."
        return Ask("What if", message, Button("y", "play on", self._play_on), Button("n", "not now"))

    def _comment(self, host: Host, values: Values) -> None:
        text = values["Comment"]
        verb = "bookmark" if text.lower() in ("", "secret") else "comment"
        if refusal := host.submit(f"{verb} {self.replay.step} {text}").refusal:
            raise refusal
        self.replay.look_as(REFEREE)

    def _viewers(self) -> list[Item]:
        state = self.replay.last_view.state
        viewers = [("public", "What every player may see", PUBLIC)]
        for party in state.parties:
            note = f"With what is hidden on {state.side_of(party)}"
            viewers.append((state.name_of(party), note, Viewer.named(state, party)))
        viewers.append(("referee", "With every secret", REFEREE))
        return [Item(name, note, partial(self._look_as, viewer)) for name, note, viewer in viewers]

    def _look_as(self, viewer: Viewer) -> None:
        self._is_for_a_room = False
        self.replay.look_as(viewer)

    def _type_number(self, key: str) -> None:
        typed = self._number
        self._number = {"backspace": typed[:-1], "escape": "", "enter": ""}.get(key, (typed + key)[:9])
        if self._number:
            self._timeline.note = Span(f"Go to step {self._number}, then Enter", "accent")
        elif key == "enter":
            self.replay.go_to(self.replay.step_numbered(int(typed)))

    def _play(self, *, on: bool) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = self.set_interval(1 / _SPEEDS[self._speed], self._advance) if on else None

    def _advance(self) -> None:
        self.replay.seek(self.replay.place + 1)
        if self.replay.place == len(self.replay.line) - 1:
            self._play(on=False)
        self.repaint()

    def _play_on(self) -> None:
        try:
            host = branch_session(self.replay.record, self.replay.step)
        except Refusal as refusal:
            self.open(Ask("Cannot play on", str(refusal)))
            return
        host.opening_notice = f"A what-if, in the new file {host.path}."
        if self._make_console:
            self.app.switch_screen(self._make_console(host))
        else:
            self.leave(host)

    def _describe(self, branch: Branch) -> str:
        kind = "the game as played" if branch.is_played else "abandoned"
        return f"{kind}, {counted(branch.length, 'step')}: {self.replay.record.entries[branch.first].command}"

    def _fork_lines(self, step: int) -> list[Line]:
        go_to = self.replay.go_to
        return [
            [Span(f"├ step {each.first}, {self._describe(each)}", "accent", partial(go_to, each.first))]
            for each in self.replay.branches_at(step)
        ]

    def _keys(self) -> list[Hint]:
        if self.in_focus:
            return [*self.in_focus.keys, ("escape", "back")]
        own = ("c", "comment"), ("p", "what if"), ("l", "lines")
        return [
            ("f1", "help"),
            ("left right", "step"),
            (" ", "play"),
            ("v", "viewer"),
            ("b", "panes" if self._is_for_a_room else "scoreboard"),
            ("q", "leave"),
            *(hint for hint in own if not self._barred(hint[0])),
            ("/", "search"),
            ("up down", "phase"),
            ("pageup pagedown", "turn"),
            ("home end", "ends"),
            ("- +", "speed"),
            ("0-9", "go to step"),
        ]
