"""The box that carries a long correction through, a part at a time, and shows its progress."""

from collections.abc import Sequence

from refconsole.host.host import Host
from refconsole.play.reply import Reply
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.lines import Line, Span
from refconsole.tui.widgets.screen import KeyScreen

_PAUSE_SECONDS = 0.01
"""The pause between the parts, in which keys are read and the screen is painted."""


class Progress(Dialog):
    """Closing it goes back to the game as it was."""

    def __init__(self, screen: KeyScreen, host: Host, command_input: CommandInput, reply: Reply) -> None:
        super().__init__("Doing the later steps again")
        self._screen, self._host, self._command_input = screen, host, command_input
        self._line, self._notices = reply.goes_on, [reply.notice]
        self._total = len(host.record.waiting_steps)
        self._keys: list[str] = []
        """What was typed meanwhile, to be acted on once it has finished."""
        screen.set_timer(_PAUSE_SECONDS, self._go_on)

    def close(self) -> None:
        super().close()
        if unfinished := self._host.record.unfinished:
            reply = self._host.submit(f"goto {unfinished.way_back}")
            self._command_input.say(reply.error or "The correction was stopped, and the game is as it was.")

    def corner(self) -> Line:
        return [Span("Esc stops", "dim", self.close)]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        left = len(self._host.record.waiting_steps)
        filled = width - width * left // self._total
        return [[Span("█" * filled, "good"), Span("░" * (width - filled), "rule")], [Span(f"{left:,} to go")]]

    def press(self, key: str) -> None:
        self._keys.append(key)

    def _go_on(self) -> None:
        if not self.is_open:
            return
        reply = self._host.submit(self._line)
        self._notices += filter(None, [reply.error or reply.notice])
        if reply.goes_on:
            self._screen.set_timer(_PAUSE_SECONDS, self._go_on)
        else:
            self.is_open = False
            self._command_input.say(" ".join(self._notices))
            self._command_input.go_on_pasting()
            # Keys that were meant for the finished game must not act on half of it.
            for key in () if self._host.record.unfinished else self._keys:
                self._screen.take_key(key)
        self._screen.repaint()
