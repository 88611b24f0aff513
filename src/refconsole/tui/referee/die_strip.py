"""A roll as a strip of its faces, each with its result, to read or to click."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from refconsole.engine.dice.questions import Band, Chart
from refconsole.engine.text.width import cells, cut, padded
from refconsole.engine.text.words import percent, whole_percentages
from refconsole.tui.widgets.lines import Line, Span, clickable, flowed, paragraph, width_of

STRIP_ROWS = 5
"""The rows that the strips may ask for. Long results are cut to keep within them."""
_NARROWEST_CELL = 36
_SHORTEST_RESULT = 12
_MOST_FACES = 6
"""A roll with more outcomes is shown in ranges."""
_EDGE = Span("┃", "rule")
Give = Callable[[str], object]


class DieStrips:
    """A click on a range only expands it into its numbers, since the log needs the number that was rolled."""

    def __init__(self) -> None:
        self._spread: tuple[Chart, Band] | None = None

    def lines(self, charts: tuple[Chart, ...], width: int, give: Give | None, chosen: str) -> list[Line]:
        """Only the first chart takes clicks: it is the roll that the next number goes to."""
        column = min(width // 4, max(cells(chart.owners) for chart in charts))
        lines: list[Line] = []
        for chart in charts:
            room = width - column - bool(column)
            if not chart.bands:
                rows: list[Line] = [[Span(str(chart.dice), "dim")]]
            elif chart is charts[0]:
                rows = self._strip(chart, room, give if chart.takes_number else None, chosen)
            else:
                rows = self._strip(chart, room, None, "")
            owners = chart.owners
            if cells(owners) > column:
                lines += paragraph(owners, width)
                owners = ""
            for row in rows:
                lines.append([Span(f"{padded(owners, column)} " if column else ""), *row])
                owners = ""
        return lines

    def _strip(self, chart: Chart, width: int, give: Give | None, chosen: str) -> list[Line]:
        for across in range(1, max(1, width // _NARROWEST_CELL) + 1):
            pieces = (self._cell(chart, band, (width - 1) // across, give, chosen) for band in chart.bands)
            if len(rows := flowed(pieces, width - 1, "")) <= STRIP_ROWS:
                break
        return [[*row, _EDGE] for row in rows]

    def _cell(self, chart: Chart, band: Band, width: int, give: Give | None, chosen: str) -> Line:
        is_short = chart.bands[-1].last - chart.bands[0].first < _MOST_FACES
        if is_short or len(band.numbers) == 1 or (give and self._spread == (chart, band)):
            faces = [
                Span(f" {number} ", "chip" if word == chosen else "strong", give and partial(give, word))
                for number, word in zip(band.numbers, map(chart.word, band.numbers), strict=True)
            ]
            # Neighbours share the space between them, unless one is lit.
            faces[1:] = [
                face._replace(text=face.text[1:]) if "chip" not in (face.role, before.role) else face
                for before, face in pairwise(faces)
            ]
            return _with_result(faces, band, width)
        is_chosen = chosen in map(chart.word, band.numbers)
        cell = _with_result([Span(f" {band} ", "chip" if is_chosen else "strong")], band, width)
        return clickable(cell, partial(setattr, self, "_spread", (chart, band))) if give else cell


def _with_result(faces: Line, band: Band, width: int) -> Line:
    # A result that begins with a number must not read as one more face.
    arrow = Span("→ " if band.effect[:1].isdigit() else "", "dim")
    lead = [_EDGE, *faces, Span(" " if faces[-1].role == "chip" else ""), arrow]
    chance = Span(f" {whole_percentages(percent(band.chance))} ", "dim")
    return [*lead, Span(cut(band.effect, max(_SHORTEST_RESULT, width - width_of([*lead, chance])))), chance]
