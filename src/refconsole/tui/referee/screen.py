"""The referee's console: it hands keys to the pane that has them, and shows what the session replies."""

from datetime import datetime
from functools import partial
from typing import cast

from textual.app import ComposeResult
from textual.timer import Timer

from refconsole.commands import verbs as session_verbs
from refconsole.commands.draft import split
from refconsole.commands.help import briefing
from refconsole.engine.action import Command, Parameter
from refconsole.engine.refusal import Refusal
from refconsole.engine.words import capital
from refconsole.session.clock import clock_text, slot_from
from refconsole.session.console import Session
from refconsole.session.reply import Reply
from refconsole.session.scene import Scene
from refconsole.store.settings import THEME_NAMES, save_theme
from refconsole.tui.app import RefConsole
from refconsole.tui.kit.dialogs import Ask, Button, Dialog, Pager
from refconsole.tui.kit.editor import is_character
from refconsole.tui.kit.lines import Span
from refconsole.tui.kit.pane import Pane
from refconsole.tui.referee import menus, verbs
from refconsole.tui.referee.action_view import ActionView
from refconsole.tui.referee.choices import ChoicesView
from refconsole.tui.referee.desk import Desk
from refconsole.tui.referee.hints import HintsView
from refconsole.tui.referee.picking import named_units
from refconsole.tui.referee.prompt import Prompt
from refconsole.tui.referee.serving import Pages
from refconsole.tui.referee.showing import Showing, showing
from refconsole.tui.table.pages import reference_pager
from refconsole.tui.table.screen import TableScreen

_OWNER_CHECK_SECONDS = 1
_CLOCK_SECONDS = 60


class RefereeScreen(TableScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(_scene_of(session))
        session.learn(verbs.CONSOLE_COMMANDS)
        self.session = session
        self.desk = Desk(session, Prompt(session, partial(self.focus_on, None)), self._replied)
        self._action = ActionView(self._field_clicked, self.desk.run)
        self._hints = HintsView(session, self.desk, self.take_key)
        self._clock_timer: Timer | None = None
        self._pages = Pages(session)
        if session.opening_notice:
            self.desk.say(session.opening_notice, "warn")
        if len(session.record.entries) == 1 and not session.question:
            self.open(reference_pager([briefing(session.state)], "Briefing"))

    @property
    def _refconsole(self) -> RefConsole:
        return cast(RefConsole, self.app)

    def lower_panes(self) -> ComposeResult:
        yield Pane(self._action, "top", id="action")
        yield Pane(self.desk.prompt, id="prompt")
        yield Pane(self._hints, id="keys")

    def on_mount(self) -> None:
        self.set_interval(_OWNER_CHECK_SECONDS, self._check_owner)
        self._start_clock()

    def on_unmount(self) -> None:
        self._pages.stop()
        self.session.close()

    def press(self, key: str) -> None:
        view = self.in_focus
        if shortcut := self._refconsole.settings.shortcut(key):
            self._shortcut(shortcut)
        elif view is None and key in ("pageup", "pagedown") and not self.desk.form:
            self.combat_log.page(1 if key == "pagedown" else -1)
        elif view is None and key == "/" and not self.desk.prompt.text:
            self.focus_on(self.combat_log)
        elif view is None:
            self.desk.press(key)
        else:
            self.press_in_pane(key)
            if not self.in_focus and is_character(key) and view is self.board:
                self.desk.press(key)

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
            self.desk.paste(text)

    def request_quit(self) -> None:
        if self.session.is_only_in_memory:
            message = (
                f"{self.session.save_problem}\nIf you leave now, the steps since the last save are lost."
            )
            self.open(Ask("Not saved", message, Button("n", "stay"), Button("y", "leave", self.app.exit)))
        else:
            self.app.exit()

    def recover(self, message: str) -> None:
        self.close_dialogs()
        self._write("")
        self.desk.say(message, "bad")

    def unit_picked(self, label: str) -> None:
        self.board.pin(label)
        self.desk.pick_unit(label)
        if self.roster.filter.text:
            self.roster.set_filter("")
        if self.desk.form:
            self.focus_on(None)

    def step_picked(self, step: int) -> None:
        self.open(menus.step_menu(self.session, step, self._write, self._show_step, self._replay))

    def prepare(self) -> None:
        desk, session = self.desk, self.session
        desk.show_form()
        draft, focus = desk.form.outlook() if desk.form else desk.draft, self.in_focus
        if waiting := session.play.waiting:
            draft = split(str(waiting.attempt.order), session.vocabulary)
        named = named_units(draft, session.state) if draft else []
        self.roster.marked = named
        self.board.pointed = self.roster.selected or self._most_telling(named)
        self.combat_log.doomed = desk.steps_to_undo()
        self.heading.badge = Span("saved", "dim")
        if session.save_problem:
            self.heading.badge = Span(" TAKEN OVER " if session.taken_over else " NOT SAVED ", "alarm")
        choices = ChoicesView(desk.form) if desk.form and not focus else None
        self.log_pane.view = choices if choices and choices.is_useful else self.combat_log
        super().prepare()
        desk.prompt.focused = not (focus or desk.form or self.dialog)
        self._action.focused = desk.form is not None and not focus
        self._action.showing = self._showing()
        self._hints.pane, self._hints.settings = focus, self._refconsole.settings
        desk.painted()

    def _showing(self) -> Showing:
        settings = self._refconsole.settings
        return showing(
            self.session,
            self.desk,
            self.scene,
            settings,
            form_has_keys=not self.in_focus,
            unseen=self.combat_log.unseen(),
        )

    def _most_telling(self, named: list[str]) -> str | None:
        """The target if it has a record sheet; else any unit named that has; else the last named."""
        featured = [label for label in named if label in self.scene.featured]
        has_room = not self.scene.featured or self.has_class("wide")
        telling = featured or (named if has_room else [])
        return telling[-1] if telling else None

    def _shortcut(self, name: str) -> None:
        view = {"roster": self.roster, "log": self.combat_log, "status": self.board}.get(name)
        if view:
            self.focus_on(None if view.focused else view)
        elif name == "help":
            self.open(menus.help_box(self.session, self._showing(), self._refconsole.settings))
        elif name == "form" and self.desk.open_form():
            self.focus_on(None)
        elif name in ("actions", "form", "palette"):
            self._open_menu(everything=name == "palette")
        elif name == "theme":
            self._obey(verbs.SetTheme())
        elif name == "replay":
            self._replay(self.session.record.head)
        else:
            self.desk.run(name)

    def _replied(self, reply: Reply) -> None:
        if self.session.state is not self.scene.state:
            self.set_scene(_scene_of(self.session))
            self.combat_log.to_tail()
        if reply.pages and not reply.pages[0].topic:
            self._shortcut("help")
        elif reply.pages:
            self.open(reference_pager(reply.pages, capital(reply.pages[0].topic)))
        if reply.request:
            self._obey(reply.request)
        try:
            if link := self._pages.follow(ascii_only=self._refconsole.ascii_only):
                self.open(link)
        except Refusal as refusal:
            self.desk.say(str(refusal), "bad")

    def _obey(self, command: Command) -> None:
        try:
            self._carry_out(command)
        except Refusal as refusal:
            self.desk.say(str(refusal), "bad")

    def _carry_out(self, command: Command) -> None:
        match command:
            case session_verbs.Quit():
                self.request_quit()
            case session_verbs.Status(unit=label):
                self.board.pin(label or self.board.selected or "")
                self.focus_on(self.board)
            case verbs.OpenForm(action=str(verb)):
                self.focus_on(None)
                self.desk.open_form(self.session.vocabulary.find(verb))
            case verbs.OpenForm() | verbs.OpenPalette():
                self._open_menu(everything=isinstance(command, verbs.OpenPalette))
            case verbs.FocusRoster():
                self.focus_on(self.roster)
                self.roster.set_filter(command.filter)
            case verbs.FocusLog():
                self.focus_on(self.combat_log)
                self.combat_log.set_search(command.search)
            case verbs.OpenReplay():
                self._replay(self.session.record.head)
            case verbs.SetClock():
                self.session.set_slot(slot_from(command.time, _now(), self.session.record.slot))
                self._start_clock()
            case verbs.Serve(off=True):
                self._pages.stop()
                self.desk.say("The pages are no longer served.")
            case verbs.Serve():
                self.open(self._pages.serve(lan=command.lan, ascii_only=self._refconsole.ascii_only))
            case verbs.SetTheme():
                following = THEME_NAMES[(THEME_NAMES.index(self.app.theme) + 1) % len(THEME_NAMES)]
                self.app.theme = command.name or following
                save_theme(self.app.theme)

    def _open_menu(self, *, everything: bool) -> None:
        self.open(menus.command_menu(self.session, self._start, self.desk.run, everything=everything))

    def _start(self, command: type[Command]) -> None:
        self.focus_on(None)
        if menus.needs_form(command):
            self.desk.open_form(command)
        else:
            self.desk.run(command.verb)

    def _write(self, line: str) -> None:
        self.focus_on(None)
        self.desk.form = None
        self.desk.prompt.set(line)

    def _show_step(self, step: int) -> None:
        self.focus_on(self.combat_log)
        self.combat_log.show(step)

    def _field_clicked(self, field: Parameter | None) -> None:
        self.focus_on(None)
        self.desk.open_field(field)

    def _replay(self, step: int) -> None:
        from refconsole.tui.replay.screen import ReplayScreen

        self.show(ReplayScreen(self.session.record, self.session.play.timeline, step), self._go_on_in)

    def _go_on_in(self, session: Session | None) -> None:
        if session and self.session.is_only_in_memory:
            session.close()
            self.desk.say(f"The new game is in {session.path}. Save this one before you leave it.", "warn")
        elif session:
            session.opening_notice += " Type serve for its pages." * self._pages.is_running
            self.app.switch_screen(RefereeScreen(session))

    def _check_owner(self) -> None:
        if not self.session.taken_over and not self.session.check_owner():
            self.repaint()

    def _start_clock(self) -> None:
        if self._clock_timer:
            self._clock_timer.stop()
        self._clock_timer = self.set_interval(_CLOCK_SECONDS, self._tick, pause=not self.session.record.slot)
        self._tick()

    def _tick(self) -> None:
        play = self.session.play
        self._action.clock = clock_text(play.record, play.timeline, play.line, play.state.turn, _now())
        self.repaint()


def _scene_of(session: Session) -> Scene:
    return Scene(session.record, session.state, session.play.line)


def _now() -> datetime:
    return datetime.now().astimezone()
