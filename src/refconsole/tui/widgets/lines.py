"""Lines of styled text. Nothing here reads markup, so whatever a user typed stays text."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import NamedTuple

from refconsole.engine.text.width import cells, padded, wrapped
from refconsole.engine.text.words import CONTROL

Click = Callable[[], object]


class Span(NamedTuple):
    text: str
    role: str = "plain"
    """One of the roles in `tui/widgets/themes.py`. A side's colour is a role too."""
    click: Click | None = None


Line = Sequence[Span]
FILLED_ROLES = ("chip", "alarm", "field", "cursor", "selected", "paper", "ink")


def width_of(line: Iterable[Span]) -> int:
    return sum([len(text) if text.isascii() else cells(text) for text, _, _ in line])


def fit(line: Iterable[Span], width: int, role: str = "plain") -> list[Span]:
    """A line cut or padded to exactly `width` cells."""
    spans: list[Span] = []
    room = width
    for span in line:
        text = span.text
        if not text.isprintable():
            # File names and error texts have not been through the checks that typed text has.
            span = span._replace(text=(text := CONTROL.sub("?", text)))  # noqa: PLW2901
        size = len(text) if text.isascii() else cells(text)
        if size > room:
            return [*spans, span._replace(text=padded(text, room))]
        spans.append(span)
        room -= size
    return [*spans, Span(" " * room, role)] if room else spans


def spread(left: Line, right: Line, width: int) -> list[Span]:
    """Put `left` and `right` at the two ends of a line. If they do not fit, the left is cut."""
    room = width - width_of(right)
    return [*fit(left, room - 1), Span(" "), *right] if right and room > 1 else fit(left, width)


def restyled(line: Iterable[Span], role: str, click: Click | None = None) -> list[Span]:
    return [Span(span.text, role, span.click or click) for span in line]


def list_row(line: Iterable[Span], width: int, click: Click, *, selected: bool) -> list[Span]:
    """A row of a list, which takes a click anywhere along it."""
    return restyled(fit(line, width), "selected", click) if selected else clickable(fit(line, width), click)


def clickable(line: Iterable[Span], click: Click) -> list[Span]:
    return [Span(span.text, span.role, span.click or click) for span in line]


def key_button(key: str, caption: str, click: Click) -> list[Span]:
    return [Span(f" {key} ", "chip", click), Span(f" {caption}", "plain", click)]


def paragraph(text: str, width: int, role: str = "plain") -> list[Line]:
    return [[Span(line, role)] for part in text.split("\n") for line in wrapped(part, width)]


def flowed(pieces: Iterable[Line], width: int, gap: str = "  ") -> list[list[Span]]:
    """Pieces side by side, on as many lines as it takes to keep each whole."""
    lines: list[list[Span]] = []
    used = 0
    for piece in pieces:
        size = width_of(piece)
        if lines and used + len(gap) + size <= width:
            lines[-1] += [Span(gap), *piece]
            used += len(gap) + size
        else:
            lines.append(list(piece))
            used = size
    return lines


def side_by_side(pieces: Iterable[Line], gap: str) -> list[Span]:
    return [span for piece in pieces for span in (Span(gap), *piece)][1:]


def in_columns(pieces: Sequence[Line], columns: int, gap: str) -> list[Line]:
    """Pieces of one width, set down the columns."""
    rows = ceil(len(pieces) / columns)
    return [side_by_side(pieces[row::rows], gap) for row in range(rows)]
