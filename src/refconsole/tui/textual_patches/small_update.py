"""This module sends a screen update in as few bytes as it can, for the sake of slow links."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.strip import Strip

# Moving the cursor costs about as many bytes as this many cells.
_CHEAPER_TO_RESEND = 9


class _Pen(NamedTuple):
    """A style, as the terminal's own codes."""

    bold: str = "22"
    reverse: str = "27"
    ink: str = "39"
    paper: str = "49"


_Cell = tuple[str, _Pen]
Shown = dict[int, list[_Cell | None]]
"""What the terminal is known to show, by row and column."""


_PLAIN = _Pen()


class SmallUpdate(CompositorUpdate):
    """Sends only the cells that the terminal does not show already, and of each style only what differs.

    Textual's own update sends every style in full, and the whole screen whenever a pane changes its size.
    """

    def __init__(self, update: ChopsUpdate | LayoutUpdate, shown: Shown) -> None:
        self._update = update
        self._shown = shown

    def render_segments(self, console: Console) -> str:
        system = COLOR_SYSTEMS.get(console.color_system or "")
        sequences, pen, cursor = [], _PLAIN, None
        for x, y, runs in self._news(system):
            if cursor != (x, y):
                sequences.append(f"\x1b[{y + 1};{x + 1}H")
            # Terminals disagree about the width of some characters, so only ASCII leaves a known cursor.
            whole = "".join(text for text, _ in runs)
            cursor = (x + len(whole), y) if whole.isascii() else None
            for text, own in runs:
                is_blank = text.isspace() and own.reverse == _PLAIN.reverse
                wanted = own._replace(bold=pen.bold, ink=pen.ink) if is_blank else own
                if codes := [new for old, new in zip(pen, wanted, strict=True) if new != old]:
                    sequences.append(f"\x1b[{';'.join(codes)}m")
                sequences.append(text)
                pen = wanted
        return "".join(sequences) + "\x1b[m"

    def _news(self, system: ColorSystem | None) -> Iterator[tuple[int, int, list[_Cell]]]:
        """The stretches that differ, each as its place and its runs of text in one pen."""
        for x, y, strip in self._strips():
            runs = [(text, _pen(style, system) if style and system else _PLAIN) for text, style, _ in strip]
            row = self._shown.setdefault(y, [])
            if not strip.text.isascii() and {*map(cell_len, set(strip.text))} != {1}:
                # With wide or combining characters, a character's place is not its cell.
                row.clear()
                yield x, y, runs
                continue
            for first, end in _changed(runs, row, x):
                yield x + first, y, list(_between(runs, first, end))

    def _strips(self) -> Iterator[tuple[int, int, Strip]]:
        update = self._update
        if isinstance(update, LayoutUpdate):
            for y, strips in enumerate(update.strips, update.region.y):
                yield update.region.x, y, Strip.join(strips)
            return
        for y, left, right in update.spans:
            for end, (start, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
                if strip is not None and start < right and end > left:
                    first = max(start, left)
                    yield first, y, strip.crop(first - start, min(end, right) - start)


def _changed(runs: list[_Cell], row: list[_Cell | None], x: int) -> list[list[int]]:
    """Put runs of text into a row from column `x`. Returns the start and end of each stretch that is new."""
    cells: list[_Cell] = []
    for text, pen in runs:
        space = " ", _blank(pen)
        cells += [space if character == " " else (character, pen) for character in text]
    row += [None] * (x + len(cells) - len(row))
    before = row[x : x + len(cells)]
    row[x : x + len(cells)] = cells
    stretches: list[list[int]] = []
    for place in compress(count(), map(ne, before, cells)):
        if stretches and place - stretches[-1][1] < _CHEAPER_TO_RESEND - 1:
            stretches[-1][1] = place + 1
        else:
            stretches.append([place, place + 1])
    return stretches


def _between(runs: list[_Cell], first: int, end: int) -> Iterator[_Cell]:
    for text, pen in runs:
        if piece := text[max(0, first) : max(0, end)]:
            yield piece, pen
        first, end = first - len(text), end - len(text)
        if end <= 0:
            return


@lru_cache(maxsize=256)
def _blank(pen: _Pen) -> _Pen:
    """Return the pen for a space, whose text colour does not matter unless it is reversed."""
    return _Pen(paper=pen.paper) if pen.reverse == _PLAIN.reverse else pen


@lru_cache(maxsize=256)
def _pen(style: Style, system: ColorSystem) -> _Pen:
    ink = style.color.downgrade(system).get_ansi_codes() if style.color else ["39"]
    paper = style.bgcolor.downgrade(system).get_ansi_codes(foreground=False) if style.bgcolor else ["49"]
    return _Pen("1" if style.bold else "22", "7" if style.reverse else "27", ";".join(ink), ";".join(paper))
