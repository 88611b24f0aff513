"""This module carries out the console's own commands, and the choices made in its menus."""

from collections.abc import Callable

from refconsole.commands import session_commands
from refconsole.engine.action import Command
from refconsole.engine.parameter import Parameter
from refconsole.engine.refusal import Refusal
from refconsole.host.host import Host
from refconsole.system.settings import THEME_NAMES
from refconsole.tui.panes.log_entries import as_text
from refconsole.tui.panes.pagers import results_text
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.referee import console_commands, menus
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.widgets.screen import KeyScreen


class Requests:
    def __init__(
        self,
        screen: BoardScreen,
        host: Host,
        command_input: CommandInput,
        console: Callable[[Host], KeyScreen],
    ) -> None:
        """`console` makes the screen for a game that branches from this one."""
        self._screen, self._host, self._command_input, self._console = screen, host, command_input, console

    def obey(self, command: Command) -> None:
        try:
            self._carry_out(command)
        except Refusal as refusal:
            self._command_input.say(str(refusal), "bad")

    def open_menu(self, *, everything: bool) -> None:
        self._screen.open(
            menus.command_menu(self._host, self._start, self._command_input.run, everything=everything)
        )

    def open_step_menu(self, step: int) -> None:
        unfold = self._screen.combat_log.unfold
        self._screen.open(
            menus.step_menu(
                self._host, step, self.write, self._show_step, self.replay, unfold, self._copy_step
            )
        )

    def open_field(self, field: Parameter | None) -> None:
        self._screen.focus_on(None)
        self._command_input.open_field(field)

    def write(self, line: str) -> None:
        self._screen.focus_on(None)
        self._command_input.write(line)

    def replay(self, step: int) -> None:
        if console_commands.OpenReplay in self._host.vocabulary.barred:
            self._command_input.say("Only the referee can use replay.", "bad")
            return
        from refconsole.tui.replay.screen import ReplayScreen

        host = self._host
        self._screen.show(ReplayScreen(host.record, host.play.timeline, step, host=host), self._try_out)

    def _carry_out(self, command: Command) -> None:
        screen = self._screen
        match command:
            case session_commands.Quit():
                screen.request_quit()
            case session_commands.Status(unit=label):
                screen.board.pin(label or screen.board.selected or "")
                screen.focus_on(screen.board)
            case console_commands.OpenForm(action=str(verb)):
                screen.focus_on(None)
                self._command_input.open_form(self._host.vocabulary.find(verb))
            case console_commands.OpenForm() | console_commands.OpenPalette():
                self.open_menu(everything=isinstance(command, console_commands.OpenPalette))
            case console_commands.FocusRoster():
                screen.focus_on(screen.roster)
                screen.roster.set_filter(command.filter)
            case console_commands.FocusLog():
                screen.focus_on(screen.combat_log)
                screen.combat_log.set_search(command.search)
            case console_commands.OpenReplay(turn=int(turn)):
                from refconsole.play.replay import start_of_turn

                self.replay(start_of_turn(self._host.play, turn))
            case console_commands.OpenReplay(step=step):
                self.replay(self._host.record.head if step is None else step)
            case console_commands.CopyScore():
                screen.app.copy_to_clipboard(results_text(screen.game_view))
                self._command_input.say("The standings are sent to your terminal's clipboard.")
            case console_commands.SetTheme():
                following = THEME_NAMES[(THEME_NAMES.index(screen.app.theme) + 1) % len(THEME_NAMES)]
                screen.app.theme = command.name or following
                if screen.game_view.viewer.is_referee:
                    from refconsole.host.config_file import save_theme

                    save_theme(screen.app.theme)

    def _start(self, command: type[Command]) -> None:
        self._screen.focus_on(None)
        if menus.needs_form(command):
            self._command_input.open_form(command)
        else:
            self._command_input.run(command.verb)

    def _show_step(self, step: int) -> None:
        self._screen.focus_on(self._screen.combat_log)
        self._screen.combat_log.show(step)

    def _copy_step(self, step: int) -> None:
        screen = self._screen
        screen.focus_on(None)
        screen.app.copy_to_clipboard(as_text(screen.game_view, screen.game_view.digest(step)))
        self._command_input.say(f"Step {step} was sent to your terminal's clipboard.")

    def _try_out(self, what_if: Host | None) -> None:
        if what_if:
            what_if.opening_notice += " Type quit to return to the real game, which stays open."
            self._screen.show(
                self._console(what_if), lambda _: self._command_input.say("The what-if is closed.")
            )
