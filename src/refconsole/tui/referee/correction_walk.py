"""The console's part in a correction: its progress, and the choice at each step that no longer fits."""

from collections.abc import Callable, Sequence

from attrs import frozen

from refconsole.engine.text.words import capital, counted
from refconsole.host.host import Host
from refconsole.play.corrections.messages import ways_on
from refconsole.play.step_names import describe_step
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.lines import Line, Span

STEPS_AT_ONCE = 200
"""About a tenth of a second's work."""


@frozen(eq=False, repr=False)
class Way:
    """One thing that can be done about an unfinished correction."""

    caption: str
    line: str
    is_to_edit: bool = False
    """The line is put on the command line, and not carried out."""


def ways_to_go_on(host: Host) -> list[Way]:
    unfinished = host.record.unfinished
    if unfinished is None or host.question or host.joined_as:
        return []
    command = host.record.entries[unfinished.steps[0]].command
    return [
        Way(caption, line.replace("COMMAND", command), line.endswith("COMMAND"))
        for line, caption in ways_on(host.previewer.conflict(), unfinished.way_back)
    ]


def standing(host: Host) -> list[Span]:
    """Where an unfinished correction has stopped, and why."""
    if not (waiting := host.record.waiting_steps):
        return []
    conflict = host.previewer.conflict()
    fits = f"{capital(describe_step(host.record.entries[waiting[0]]))} is next to be done again."
    wait = f"Move no pieces yet: {counted(len(waiting), 'step')} still to check."
    return [Span(str(conflict) if conflict else fits, "warn"), Span(wait, "strong")]


class Progress(Dialog):
    """Shown while a long correction runs. Closing it goes back to the game as it was."""

    def __init__(self, host: Host, line: str, stopped: Callable[[str], object]) -> None:
        super().__init__("Doing the later steps again")
        self.line = line
        """The command that continues the correction."""
        self.notices: list[str] = []
        self.keys: list[str] = []
        """What was typed meanwhile, to be acted on once it has finished."""
        self._host = host
        self._stopped = stopped
        self._total = len(host.record.waiting_steps)

    def close(self) -> None:
        super().close()
        if unfinished := self._host.record.unfinished:
            reply = self._host.submit(f"goto {unfinished.way_back}")
            self._stopped(reply.error or "The correction was stopped, and the game is as it was.")

    def corner(self) -> Line:
        return [Span("Esc stops", "dim", self.close)]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        left = len(self._host.record.waiting_steps)
        filled = width - width * left // self._total
        return [[Span("█" * filled, "good"), Span("░" * (width - filled), "rule")], [Span(f"{left:,} to go")]]

    def press(self, key: str) -> None:
        self.keys.append(key)
