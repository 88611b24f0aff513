"""The referee's screen hands each key to the pane in focus, and shows what the session replies."""

from contextlib import suppress
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.timer import Timer

from refconsole.commands import session_commands
from refconsole.commands.draft import split
from refconsole.commands.help import briefing
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import capital
from refconsole.engine.views.reminders import table_changes
from refconsole.host.host import Host
from refconsole.play.clock import clock_text, local_now
from refconsole.play.reply import Reply
from refconsole.tui.app import RefConsole
from refconsole.tui.panes.pagers import reference_pager, results_box
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.referee import console_commands
from refconsole.tui.referee.action_pane import ActionPane
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.referee.joining import JoiningOnScreen
from refconsole.tui.referee.key_hints import KeyHints, usable_keys
from refconsole.tui.referee.phones import PhonesPane
from refconsole.tui.referee.unit_picking import named_units
from refconsole.tui.widgets.dialogs import Ask, Button, Dialog, Pager
from refconsole.tui.widgets.editor import is_character
from refconsole.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from refconsole.tui.referee.requests import Requests

_OWNER_CHECK_SECONDS = 1
_DOOR_SECONDS = 0.2
_CLOCK_SECONDS = 15
_SHEETS_IN_SIGHT = 16
_STEPS_AT_ONCE = 200
"""About a tenth of a second's work on a correction."""
_PAUSE_SECONDS = 0.01
"""The pause between the parts of a long job, in which keys are read and the screen is painted."""


class RefereeScreen(BoardScreen):
    def __init__(self, host: Host, typed: str = "", *, is_over_a_game: bool = False) -> None:
        """`typed` is the line that was being written at the console which this one replaces.

        With `is_over_a_game`, quitting returns to the game that is open beneath it.
        """
        super().__init__(host.view)
        own = console_commands.CONSOLE_COMMANDS
        host.learn(own, own if host.view.viewer.is_referee else console_commands.FOR_PLAYERS)
        host.subscribe(self._game_changed)
        host.saver.meanwhile = self._work_ahead
        host.play.steps_at_once = _STEPS_AT_ONCE
        self.host = host
        self._game_id = host.record.id
        """After a rematch, the host has another game, and this screen gives way to a new one."""
        self._on_the_table = host.state
        """The board that the real pieces were last set to."""
        self._comments = host.record.comments
        self._is_over_a_game = is_over_a_game
        self.command_input = CommandInput(host, partial(self.focus_on, None), self._replied)
        self.command_input.prompt.set(typed)
        self._action = ActionPane(host, self.command_input)
        self._action_pane = Pane(self._action, "top", id="action")
        self._hints = KeyHints(host, self.command_input, self.take_key)
        self._checking: Timer | None = None
        self._phones = PhonesPane(self, host, self.command_input)
        self._queue_pane = Pane(self._phones, "top", id="queue")
        like_this = partial(RefereeScreen, is_over_a_game=is_over_a_game)
        self._joining = JoiningOnScreen(self, host, self.command_input, like_this)
        if host.opening_notice:
            self.command_input.say(host.opening_notice, "warn")
        if len(host.record.entries) == 1 and not (host.question or typed):
            self.open(reference_pager([briefing(host.state)], "Briefing"))

    @property
    def _refconsole(self) -> RefConsole:
        return cast(RefConsole, self.app)

    @cached_property
    def _requests(self) -> "Requests":
        # The first frame needs no menu.
        from refconsole.tui.referee.requests import Requests

        return Requests(self, self.host, self.command_input, partial(RefereeScreen, is_over_a_game=True))

    def lower_panes(self) -> ComposeResult:
        yield self._queue_pane
        yield self._action_pane
        yield Pane(self.command_input.prompt, id="prompt")
        yield Pane(self._hints, id="keys")

    def on_mount(self) -> None:
        self.host.write_document = self._refconsole.write_document
        self._phones.start()
        self.set_interval(_OWNER_CHECK_SECONDS, self._check_owner)
        self.set_interval(_CLOCK_SECONDS, self._tick)
        self._tick()
        # Opening the door to other terminals takes long enough to hold up the first frame.
        self.set_timer(_DOOR_SECONDS, self.host.keep_in_touch)

    def on_unmount(self) -> None:
        if self.host.record.id != self._game_id:
            return
        self.host.close()
        self._refconsole.last_words += self.host.saver.last_words(repeating=True)
        self._refconsole.left_steps_unsaved |= self.host.saver.has_unsaved_steps

    def press(self, key: str) -> None:
        view = self.in_focus
        if shortcut := self._refconsole.settings.shortcut(key):
            self._shortcut(shortcut)
        elif view is None and key in ("pageup", "pagedown") and not self.command_input.form:
            self.combat_log.page(1 if key == "pagedown" else -1)
        elif view is None and key == "/" and not self.command_input.prompt.text:
            self.focus_on(self.combat_log)
        elif view is None:
            self.command_input.press(key)
        else:
            self.press_in_pane(key)
            if not self.in_focus and is_character(key) and view is self.board:
                self.command_input.press(key)

    def press_in_dialog(self, dialog: Dialog, key: str) -> None:
        # Help never stands in the way: the first letter of a command closes it.
        is_command = (is_character(key) and key != " ") or self._refconsole.settings.shortcut(key)
        if isinstance(dialog, Pager) and is_command:
            dialog.close()
            self.take_key(key)
        else:
            dialog.press(key)

    def paste(self, text: str) -> None:
        if isinstance(dialog := self.dialog, Pager):
            dialog.close()
        if self.dialog or self.takes_text:
            super().paste(text)
        else:
            self.focus_on(None)
            self.command_input.paste(text)

    def request_quit(self) -> None:
        saver = self.host.saver
        saver.look_after()
        leave = self.leave if self._is_over_a_game else self.app.exit
        if saver.has_unsaved_steps:
            fate = f"are only in {saver.rescue_path}" if saver.rescue_path else "are lost"
            message = f"{saver.problem}\nIf you leave now, the steps since the last save {fate}."
            self.open(Ask("Not saved", message, Button("n", "stay"), Button("y", "leave", leave)))
        else:
            leave()

    def refused(self, refusal: Refusal) -> None:
        self.command_input.say(str(refusal), "bad")

    def recover(self, message: str) -> None:
        self.close_dialogs()
        self.command_input.write("")
        self.command_input.say(message, "bad")

    def unit_picked(self, label: str) -> None:
        self.board.pin(label)
        self.command_input.pick_unit(label)
        if self.roster.filter.text:
            self.roster.set_filter("")
        if self.command_input.form:
            self.focus_on(None)

    def step_picked(self, step: int) -> None:
        if self.game_view.viewer.is_referee:
            self._requests.open_step_menu(step)
        else:
            self.combat_log.unfold(step)

    def prepare(self) -> None:
        command_input, host, action, focus = self.command_input, self.host, self._action, self.in_focus
        command_input.show_form()
        form = command_input.form
        draft = form.outlook() if form else command_input.draft
        if waiting := host.play.waiting:
            draft = split(str(waiting.attempt.parsed), host.vocabulary, host.state)
        self.roster.marked = named = named_units(draft, host.state) if draft else []
        self.unit_in_hand = self._most_telling(named)
        self.heading.badges = self._joining.badges()
        self.log_pane.view = (form.choices() if form and not focus else None) or self.combat_log
        command_input.prompt.focused = not (focus or form or self.dialog)
        action.focused = form is not None and not focus
        self._phones.prepare()
        self._queue_pane.display = bool(self._phones.height)
        self._queue_pane.styles.height = self._phones.height
        action.read(self.game_view, self._refconsole.settings)
        self._arrange()
        if not action.is_writing and (unseen := self.unseen_in_log(action.rows + 3 + self._phones.height)):
            self._arrange(unseen)
        self.combat_log.struck_out = frozenset(action.preview.struck_out)
        if action.preview.is_partial and not self._checking:
            self._checking = self.set_timer(_PAUSE_SECONDS, self._check_more)
        self._hints.pane, self._hints.settings = focus, self._refconsole.settings
        command_input.painted()

    def _arrange(self, unseen: str = "") -> None:
        self._action.arrange(*self.app.size, unseen)
        self._action_pane.styles.height = self._action.rows + 1
        super().prepare()

    def rows_below(self, *, tall: bool) -> int:
        # Rows that the action pane gives up go to the log, so the status board stays still.
        return max(super().rows_below(tall=tall), self._action.rows + 3) + self._phones.height

    def _most_telling(self, named: list[str]) -> str | None:
        """Choose the status board's unit: the last featured one named or, given room, the last named."""
        featured = [label for label in named if label in self.game_view.featured]
        has_room = not self.game_view.featured or self.has_class("wide")
        telling = featured or (named if has_room else [])
        return telling[-1] if telling else None

    def _shortcut(self, name: str) -> None:
        view = {"roster": self.roster, "log": self.combat_log, "status": self.board}.get(name)
        if view:
            self.focus_on(None if view.focused else view)
        elif name == "help":
            settings = self._refconsole.settings
            self._action.read(self.game_view, settings)
            now = self._action.in_full(self.combat_log.unseen())
            self._requests.open_help(now, usable_keys(self.host, settings))
        elif name in ("actions", "form", "palette"):
            if not (name == "form" and self.command_input.open_form()):
                self._requests.open_menu(everything=name == "palette")
        elif name in ("theme", "replay"):
            # Unlike a typed line, these keys work while a question is open.
            command = self.host.vocabulary.find(name)
            if command in self.host.vocabulary.barred:
                raise Refusal(f"Only the referee can use {name}.")
            self._requests.obey(command())
        elif name == "hold":
            self._joining.take_over()
        elif name in ("approve", "reject"):
            self._phones.rule(name)
        elif name != "next":
            self.command_input.run(name)
        elif passing := self.game_view.state.game.turns.passing:
            self.command_input.run(passing.verb)

    def _work_ahead(self) -> None:
        """Have the new view work out what the panes will ask of it. A fault must not stop the save."""
        if self.host.state is self.game_view.state:
            return
        with suppress(Exception):
            view = self.host.view
            _ = view.groups, view.reminders, view.last_hit
            for label in view.featured[:_SHEETS_IN_SIGHT]:
                view.sheet(label)
            for label in view.state.on_roster.keys() & self.roster.drawn:
                view.row(label)

    def _game_changed(self, actor: str | None) -> None:
        if self.host.record.id != self._game_id:
            self._follow_rematch()
            return
        if self.host.state is not self.game_view.state or self.host.record.comments != self._comments:
            self._comments = self.host.record.comments
            was_open, last_step = not self.game_view.state.result, self.game_view.step
            self.set_view(self.host.view)
            # A player's step must take neither the referee's keys nor their place in the log.
            is_busy = actor is not None and bool(self.command_input.prompt.text or self.in_focus)
            if was_open and self.host.state.result and not (self.dialog or is_busy):
                self.open(results_box(self.game_view))
            if actor is None or not (self.combat_log.focused or self.game_view.step == last_step):
                self.combat_log.to_tail()
            if actor is not None and self.game_view.step != last_step:
                self.command_input.drop_outdated()
            if actor is not None and self.command_input.prompt.text:
                self.host.unread_until = inf
        # Halfway through a correction, the board is not one to set the pieces to.
        if self.host.state is not self._on_the_table and not self.host.record.unfinished:
            self._action.to_move = table_changes(self._on_the_table, self.host.state)
            self._on_the_table = self.host.state
        self._read_clock()
        self._phones.changed(actor)

    def _follow_rematch(self, notice: str = "") -> None:
        """The holder waits for the `notice` that its own line gets. A joined terminal is told by its host."""
        if (notice or self.host.joined_as) and self.host.record.id != self._game_id and self.is_active:
            self.host.opening_notice = notice or " ".join(self.host.take_notices())
            self.app.switch_screen(RefereeScreen(self.host))

    def _check_more(self) -> None:
        self._checking = None
        self.repaint()

    def _replied(self, reply: Reply) -> None:
        self._follow_rematch(reply.notice)
        if reply.goes_on:
            from refconsole.tui.referee.correction_walk import Progress

            self.open(Progress(self, self.host, self.command_input, reply))
        if reply.pages and not reply.pages[0].topic:
            self._shortcut("help")
        elif reply.pages and reply.pages[0].topic == session_commands.Score.verb:
            self.open(results_box(self.game_view))
        elif reply.pages:
            self.open(reference_pager(reply.pages, capital(reply.pages[0].topic)))
        if reply.link:
            self._phones.show_link(reply.link)
        if reply.request:
            with self.refusals_shown():
                self._requests.obey(reply.request)

    def _check_owner(self) -> None:
        saver = self.host.saver
        problem = saver.problem
        saver.look_after(patient=True)
        notices = saver.take_notices()
        for notice in notices:
            self.command_input.say(notice, "warn")
        self._joining.look_after()
        self._follow_rematch()
        if notices or saver.problem != problem or self.heading.badges != self._joining.badges():
            self.repaint()

    def _read_clock(self) -> None:
        self._action.clock = clock_text(self.host.play, local_now())

    def _tick(self) -> None:
        shown = self._action.clock
        self._read_clock()
        if self._action.clock != shown:
            self.repaint()
