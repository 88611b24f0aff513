"""The console's part in joining: it says who is there, and changes between holding a game and joining it."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.width import cut
from refconsole.host.host import Host
from refconsole.saves.lock import SessionInUse
from refconsole.tui.panes.screen import BoardScreen
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.widgets.lines import Span

if TYPE_CHECKING:
    from refconsole.host.joining.joined import JoinedHost

_BRIEF_BADGE = 10


class JoiningOnScreen:
    def __init__(
        self,
        screen: BoardScreen,
        host: Host,
        command_input: CommandInput,
        console: Callable[[Host, str], BoardScreen],
    ) -> None:
        self._screen, self._host, self._command_input, self._console = screen, host, command_input, console
        self._insists = False

    def badges(self) -> tuple[Span, ...]:
        """What the heading says of the file and of who is there, and then the same in brief."""
        host = self._host
        if not host.has_holder:
            return (Span(" NO REFEREE ", "alarm"),)
        if host.save_problem:
            return (Span(" TAKEN OVER " if host.taken_over else " NOT SAVED ", "alarm"),)
        if host.joined_as:
            names = f"as {host.state.name_of(host.joined_as)}"
        elif host.company:
            names = f"with {', '.join(map(host.state.name_of, host.company))}"
        else:
            return (Span("saved", "dim"),)
        brief = f"{len(host.company)} joined" if host.company[1:] else cut(names, _BRIEF_BADGE)
        return Span(cut(names, self._screen.app.size.width // 4), "accent"), Span(brief, "accent")

    def look_after(self) -> None:
        """A console that was taken over joins the new one, unless it has steps that the file lacks."""
        host = self._host
        host.keep_in_touch()
        self._insists &= not host.has_holder
        if host.path and host.taken_over and not host.saver.has_unsaved_steps and self._screen.is_active:
            from refconsole.host.joining.joined import JoinedHost

            with suppress(Refusal):
                joined = JoinedHost(host.path, {host.record.game.name: host.record.game}, waits=False)
                joined.opening_notice = (
                    "This game was taken over by another console. You are its assistant now."
                )
                self._go_on_with(joined)

    def take_over(self) -> None:
        if self._host.has_holder or not self._screen.game_view.viewer.is_referee:
            return
        try:
            self._go_on_with(cast("JoinedHost", self._host).take_over(by_force=self._insists))
        except SessionInUse as in_use:
            self._insists = True
            self._command_input.say(f"It has been open {in_use.whereabouts}. Press again to take it.", "warn")
        except Refusal as refusal:
            self._command_input.say(str(refusal), "bad")

    def _go_on_with(self, host: Host) -> None:
        self._screen.app.switch_screen(self._console(host, self._command_input.prompt.text))
