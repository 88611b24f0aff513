"""The referee's console: it hands keys to the pane that has them, and shows what the session replies."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, cast

from textual.app import App, ComposeResult
from textual.timer import Timer

from refconsole.commands import session_commands
from refconsole.commands.draft import split
from refconsole.commands.help import briefing
from refconsole.engine.action import Command, Parameter
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import capital
from refconsole.engine.views.table_changes import table_changes
from refconsole.host.config_file import save_theme
from refconsole.host.host import Host
from refconsole.play.clock.pace import clock_text
from refconsole.play.clock.times import local_now
from refconsole.play.reply import Link, Reply
from refconsole.play.view import GameView
from refconsole.system.settings import THEME_NAMES
from refconsole.tui.app import RefConsole
from refconsole.tui.panes.help_pager import reference_pager
from refconsole.tui.panes.log_entries import as_text
from refconsole.tui.panes.results import results_box, results_text
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.referee import console_commands, menus
from refconsole.tui.referee.action_pane import ActionPane
from refconsole.tui.referee.action_pane_state import ActionPaneState, pane_state
from refconsole.tui.referee.choices import ChoicesView
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.referee.correction_walk import STEPS_AT_ONCE, Progress
from refconsole.tui.referee.key_hints import KeyHints
from refconsole.tui.referee.link_box import link_box
from refconsole.tui.referee.prompt_line import PromptLine
from refconsole.tui.referee.queue_pane import QueuePane
from refconsole.tui.referee.unit_picking import named_units
from refconsole.tui.widgets.dialogs import Ask, Button, Dialog, Pager
from refconsole.tui.widgets.editor import is_character
from refconsole.tui.widgets.lines import Span
from refconsole.tui.widgets.pane import Pane

_OWNER_CHECK_SECONDS = 1
_CLOCK_SECONDS = 15
_PHONES_SECONDS = 0.15
"""What phones change within this time is painted in one go."""
_PAUSE_SECONDS = 0.01
"""Between the parts of a long job, so that keys are read and the screen is painted."""


class RefereeScreen(BoardScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(_view_of(host))
        host.learn(console_commands.CONSOLE_COMMANDS)
        host.subscribe(self._game_changed)
        host.play.steps_at_once = STEPS_AT_ONCE
        self.host = host
        self._on_the_table = host.state
        """The board that the real pieces were last set to."""
        self._to_move = ""
        self.command_input = CommandInput(host, PromptLine(host, partial(self.focus_on, None)), self._replied)
        self._action = ActionPane(self.command_input, self._field_clicked)
        self._action_pane = Pane(self._action, "top", id="action")
        self._hints = KeyHints(host, self.command_input, self.take_key)
        self._checking: Timer | None = None
        self._queue = QueuePane(host, self.command_input.run, self._offer_line)
        self._queue_pane = Pane(self._queue, "top", id="queue")
        self._phones_painting: Timer | None = None
        if host.phones.seating.invitations:
            self.command_input.say("Players have links to this game. Type serve lan to let their phones in.")
        if host.opening_notice:
            self.command_input.say(host.opening_notice, "warn")
        if len(host.record.entries) == 1 and not host.question:
            self.open(reference_pager([briefing(host.state)], "Briefing"))

    @property
    def _refconsole(self) -> RefConsole:
        return cast(RefConsole, self.app)

    def lower_panes(self) -> ComposeResult:
        yield self._queue_pane
        yield self._action_pane
        yield Pane(self.command_input.prompt, id="prompt")
        yield Pane(self._hints, id="keys")

    def on_mount(self) -> None:
        self.host.write_document = self._refconsole.write_document
        self.host.phones.in_turn = partial(_in_turn, self.app)
        self.host.phones.on_server = self._server_changed
        self.set_interval(_OWNER_CHECK_SECONDS, self._check_owner)
        self.set_interval(_CLOCK_SECONDS, self._tick)
        self._tick()

    def on_unmount(self) -> None:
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
        if (
            isinstance(dialog, Pager)
            and key != " "
            and (is_character(key) or self._refconsole.settings.shortcut(key))
        ):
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
        if saver.has_unsaved_steps:
            fate = f"are only in {saver.rescue_path}" if saver.rescue_path else "are lost"
            message = f"{saver.problem}\nIf you leave now, the steps since the last save {fate}."
            self.open(Ask("Not saved", message, Button("n", "stay"), Button("y", "leave", self.app.exit)))
        else:
            self.app.exit()

    def recover(self, message: str) -> None:
        self.close_dialogs()
        self._write("")
        self.command_input.say(message, "bad")

    def unit_picked(self, label: str) -> None:
        self.board.pin(label)
        self.command_input.pick_unit(label)
        if self.roster.filter.text:
            self.roster.set_filter("")
        if self.command_input.form:
            self.focus_on(None)

    def step_picked(self, step: int) -> None:
        unfold = self.combat_log.unfold
        self.open(
            menus.step_menu(
                self.host, step, self._write, self._show_step, self._replay, unfold, self._copy_step
            )
        )

    def prepare(self) -> None:
        command_input, host = self.command_input, self.host
        command_input.show_form()
        draft, focus = (
            command_input.form.outlook() if command_input.form else command_input.draft,
            self.in_focus,
        )
        if waiting := host.play.waiting:
            draft = split(str(waiting.attempt.parsed), host.vocabulary, host.state)
        named = named_units(draft, host.state) if draft else []
        self.roster.marked = named
        self.board.pointed = self.roster.selected or self._most_telling(named)
        self.heading.badge = Span("saved", "dim")
        if host.save_problem:
            self.heading.badge = Span(" TAKEN OVER " if host.taken_over else " NOT SAVED ", "alarm")
        choices = ChoicesView(command_input.form) if command_input.form and not focus else None
        self.log_pane.view = choices if choices and choices.is_useful else self.combat_log
        command_input.prompt.focused = not (focus or command_input.form or self.dialog)
        self._action.focused = command_input.form is not None and not focus
        self._queue.show(colors_of(self.game_view), self._refconsole.settings, self.app.size.height)
        self._queue_pane.display, self._queue_pane.styles.height = (
            bool(self._queue.height),
            self._queue.height,
        )
        self._arrange(shown := self._pane_state())
        if not shown.is_writing and (
            unseen := self.unseen_in_log(self._action.rows + 3 + self._queue.height)
        ):
            self._arrange(self._pane_state(unseen))
        self.combat_log.struck_out = frozenset(shown.preview.struck_out)
        if shown.preview.is_partial and not self._checking:
            self._checking = self.set_timer(_PAUSE_SECONDS, self._check_more)
        self._hints.pane, self._hints.settings = focus, self._refconsole.settings
        command_input.painted()

    def _arrange(self, shown: ActionPaneState) -> None:
        self._action.show(shown, colors_of(self.game_view).painted, *self.app.size)
        self._action_pane.styles.height = self._action.rows + 1
        super().prepare()

    def rows_below(self, *, tall: bool) -> int:
        # Rows that the action pane gives up go to the log, so the status board stays still.
        return max(super().rows_below(tall=tall), self._action.rows + 3) + self._queue.height

    def _pane_state(self, unseen: str = "") -> ActionPaneState:
        settings = self._refconsole.settings
        return pane_state(
            self.host,
            self.command_input,
            self.game_view,
            settings,
            form_has_keys=not self.in_focus,
            unseen=unseen,
            to_move=self._to_move,
        )

    def _most_telling(self, named: list[str]) -> str | None:
        """The target if it has a record sheet; else any unit named that has; else the last named."""
        featured = [label for label in named if label in self.game_view.featured]
        has_room = not self.game_view.featured or self.has_class("wide")
        telling = featured or (named if has_room else [])
        return telling[-1] if telling else None

    def _shortcut(self, name: str) -> None:
        view = {"roster": self.roster, "log": self.combat_log, "status": self.board}.get(name)
        if view:
            self.focus_on(None if view.focused else view)
        elif name == "help":
            self.open(
                menus.help_box(
                    self.host, self._pane_state(self.combat_log.unseen()), self._refconsole.settings
                )
            )
        elif name == "form" and self.command_input.open_form():
            self.focus_on(None)
        elif name in ("actions", "form", "palette"):
            self._open_menu(everything=name == "palette")
        elif name == "theme":
            self._obey(console_commands.SetTheme())
        elif name == "replay":
            self._replay(self.host.record.head)
        else:
            self.command_input.run(name)

    def _game_changed(self, actor: str | None) -> None:
        if self.host.state is not self.game_view.state:
            was_open = not self.game_view.state.result
            self.set_view(_view_of(self.host))
            # A player's step must take neither the referee's keys nor their place in the log.
            is_busy = actor is not None and bool(self.command_input.prompt.text or self.in_focus)
            if was_open and self.host.state.result and not (self.dialog or is_busy):
                self.open(results_box(self.game_view))
            if actor is None or not self.combat_log.focused:
                self.combat_log.to_tail()
            if actor is not None and self.command_input.prompt.text:
                self.host.unread_until = inf
        # Halfway through a correction, the board is not one to set the pieces to.
        if self.host.state is not self._on_the_table and not self.host.record.unfinished:
            self._to_move = table_changes(self._on_the_table, self.host.state)
            self._on_the_table = self.host.state
        self._read_clock()
        # The referee's own keys are painted once they have all been read.
        if actor is not None and not self._phones_painting:
            self._phones_painting = self.set_timer(_PHONES_SECONDS, self._paint_for_phones)

    def _paint_for_phones(self) -> None:
        self._phones_painting = None
        for notice in self.host.phones.take_notices():
            self.command_input.say(notice, "warn")
        self.repaint()

    def _server_changed(self) -> None:
        server, link = self.host.phones.server, self.host.phones.common_link()
        if server and server.failure:
            self.command_input.say(server.failure, "bad")
        elif link and not (self.dialog or self.command_input.prompt.text):
            self.command_input.messages = []
            self._show_link(link)
        elif link:
            self.command_input.say("The pages are up. Type serve to see their link.")
        self.repaint()

    def _show_link(self, link: Link) -> None:
        self.open(link_box(link, lambda: self.app.size.height, ascii_only=self._refconsole.ascii_only))

    def _offer_line(self, line: str) -> None:
        if not self.command_input.prompt.text:
            self._write(line)

    def _check_more(self) -> None:
        self._checking = None
        self.repaint()

    def _correct_more(self, progress: Progress) -> None:
        if not progress.is_open:
            return
        reply = self.host.submit(progress.line)
        progress.notices += filter(None, [reply.error or reply.notice])
        if reply.goes_on:
            self.set_timer(_PAUSE_SECONDS, partial(self._correct_more, progress))
            self.repaint()
            return
        progress.is_open = False
        self.command_input.say(" ".join(progress.notices))
        self.command_input.go_on_pasting()
        # Keys that were meant for the finished game must not act on half of it.
        for key in () if self.host.record.unfinished else progress.keys:
            self.take_key(key)
        self.repaint()

    def _replied(self, reply: Reply) -> None:
        if reply.goes_on:
            self.open(progress := Progress(self.host, reply.goes_on, self.command_input.say))
            progress.notices.append(reply.notice)
            self.set_timer(_PAUSE_SECONDS, partial(self._correct_more, progress))
        if reply.pages and not reply.pages[0].topic:
            self._shortcut("help")
        elif reply.pages and reply.pages[0].topic == session_commands.Score.verb:
            self.open(results_box(self.game_view))
        elif reply.pages:
            self.open(reference_pager(reply.pages, capital(reply.pages[0].topic)))
        if reply.link:
            self._show_link(reply.link)
        if reply.request:
            self._obey(reply.request)

    def _obey(self, command: Command) -> None:
        try:
            self._carry_out(command)
        except Refusal as refusal:
            self.command_input.say(str(refusal), "bad")

    def _carry_out(self, command: Command) -> None:
        match command:
            case session_commands.Quit():
                self.request_quit()
            case session_commands.Status(unit=label):
                self.board.pin(label or self.board.selected or "")
                self.focus_on(self.board)
            case console_commands.OpenForm(action=str(verb)):
                self.focus_on(None)
                self.command_input.open_form(self.host.vocabulary.find(verb))
            case console_commands.OpenForm() | console_commands.OpenPalette():
                self._open_menu(everything=isinstance(command, console_commands.OpenPalette))
            case console_commands.FocusRoster():
                self.focus_on(self.roster)
                self.roster.set_filter(command.filter)
            case console_commands.FocusLog():
                self.focus_on(self.combat_log)
                self.combat_log.set_search(command.search)
            case console_commands.OpenReplay():
                self._replay(self.host.record.head)
            case console_commands.CopyScore():
                self.app.copy_to_clipboard(results_text(self.game_view))
                self.command_input.say("The standings are sent to your terminal's clipboard.")
            case console_commands.SetTheme():
                following = THEME_NAMES[(THEME_NAMES.index(self.app.theme) + 1) % len(THEME_NAMES)]
                self.app.theme = command.name or following
                save_theme(self.app.theme)

    def _open_menu(self, *, everything: bool) -> None:
        self.open(menus.command_menu(self.host, self._start, self.command_input.run, everything=everything))

    def _start(self, command: type[Command]) -> None:
        self.focus_on(None)
        if menus.needs_form(command):
            self.command_input.open_form(command)
        else:
            self.command_input.run(command.verb)

    def _write(self, line: str) -> None:
        self.focus_on(None)
        self.command_input.write(line)

    def _show_step(self, step: int) -> None:
        self.focus_on(self.combat_log)
        self.combat_log.show(step)

    def _copy_step(self, step: int) -> None:
        self.focus_on(None)
        self.app.copy_to_clipboard(as_text(self.game_view, self.game_view.digest(step)))
        self.command_input.say(f"Step {step} was sent to your terminal's clipboard.")

    def _field_clicked(self, field: Parameter | None) -> None:
        self.focus_on(None)
        self.command_input.open_field(field)

    def _replay(self, step: int) -> None:
        from refconsole.tui.replay.screen import ReplayScreen

        self.show(ReplayScreen(self.host.record, self.host.play.timeline, step), self._go_on_in)

    def _go_on_in(self, host: Host | None) -> None:
        if host and self.host.is_only_in_memory:
            host.close()
            self.command_input.say(
                f"The new game is in {host.path}. Save this one before you leave it.", "warn"
            )
        elif host:
            host.opening_notice += " Type serve for its pages." * bool(self.host.phones.server)
            self.app.switch_screen(RefereeScreen(host))

    def _check_owner(self) -> None:
        saver = self.host.saver
        problem = saver.problem
        saver.look_after(patient=True)
        notices = saver.take_notices()
        for notice in notices:
            self.command_input.say(notice, "warn")
        if notices or saver.problem != problem:
            self.repaint()

    def _read_clock(self) -> None:
        self._action.clock = clock_text(self.host.play, local_now())

    def _tick(self) -> None:
        shown = self._action.clock
        self._read_clock()
        if self._action.clock != shown:
            self.repaint()


def _view_of(host: Host) -> GameView:
    return GameView(host.record, host.state, host.play.line)


def _in_turn(app: App[Any], job: Callable[[], object]) -> object:
    """Between two keys. Once the console is leaving, the job is not done."""
    with suppress(RuntimeError, CancelledError):
        return app.call_from_thread(job)
    return None
