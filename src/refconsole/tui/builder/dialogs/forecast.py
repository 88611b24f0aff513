"""This box forecasts the scenario being built. The fights run in other processes, so keys keep working."""

from collections.abc import Sequence

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.width import cells
from refconsole.forecast.figures import as_sections, method
from refconsole.forecast.job import USUAL_FIGHTS, Job
from refconsole.forecast.running import Running
from refconsole.tui.builder.document import Document
from refconsole.tui.widgets.dialogs import Pager
from refconsole.tui.widgets.lines import Line, Span, fit, paragraph

_SEED = 1
"""The seed is fixed, so that a figure changes only when the scenario does."""
_BAR = 20
_GAP = 4


class ForecastBox(Pager):
    """The screen must keep repainting this box while it `is_running`."""

    def __init__(self, document: Document) -> None:
        """Raises `Refusal` if the scenario cannot be forecast."""
        super().__init__("Forecast", self._lines)
        dry_run, game = document.dry_run, document.dry_run.state.game
        game.tactics()
        document.refuse_faults("forecast")
        job = Job.of_scenario(game, dry_run.scenario, dry_run.state.rules, USUAL_FIGHTS, _SEED)
        self._running = Running(job, document.games)

    @property
    def is_running(self) -> bool:
        return not self._running.wait(0)

    def close(self) -> None:
        super().close()
        self._running.stop()

    def _lines(self, width: int) -> Sequence[Line]:
        job = self._running.job
        try:
            tally = self._running.tally()
        except Refusal as refusal:
            return paragraph(str(refusal), width, "bad")
        lines: list[Line] = []
        if tally.fights < job.fights:
            filled = _BAR * tally.fights // job.fights
            count = Span(f" {tally.fights:,} of {job.fights:,} fights", "dim")
            lines.append([Span("█" * filled, "accent"), Span("░" * (_BAR - filled), "rule"), count])
        if tally.fights:
            sections = as_sections(job, tally)
            lines += _side_by_side(sections[:2], width) + _side_by_side(sections[2:], width)
            lines += paragraph(method(job, tally), width, "dim")
        return lines


def _side_by_side(sections: Sequence[list[str]], width: int) -> list[Line]:
    """Lay sections out side by side, as many to a row as fit. The first line of each is its heading."""
    widest = max((cells(text) for section in sections for text in section), default=0)
    abreast = max(1, min(len(sections), (width + _GAP) // (widest + _GAP)))
    lines: list[Line] = []
    for first in range(0, len(sections), abreast):
        row = sections[first : first + abreast]
        for place in range(max(map(len, row))):
            texts = (Span("".join(each[place : place + 1]), "plain" if place else "strong") for each in row)
            lines.append([span for text in texts for span in fit([text], width // abreast)])
        lines.append(())
    return lines
