"""Making things fit on paper: the size of type of the rules and of a tag, and which pages must be tight.

The sheets hold no script, so this estimates the layout that sheets.css gives, erring towards too tall.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import ceil, floor

from refconsole.engine.model.shown import Reference
from refconsole.web.cards import Card
from refconsole.web.sheets.tick_boxes import MOST_BOXES

_SIZES = tuple(quarters / 4 for quarters in range(40, 19, -1))
_COLUMN_WIDTH, _COLUMN_HEIGHT = 255, 675
"""In points, on whichever of A4 and Letter has less room."""
_LETTER, _LINE, _CELL_GAP, _ROW_GAP, _HEADING = 0.5, 1.25, 0.6, 0.3, 2.9
"""In ems."""

_ROOM = 215
"""In millimetres, as are the next: the height below the heading on Letter paper, less a margin for error."""
_LETTERS_A_LINE, _LINE_HEIGHT, _PARAGRAPH_GAP = 105, 4.4, 3
_ROW_HEIGHT, _BOXES_A_ROW, _WIDE_BOXES_A_ROW = 7, 25, 20

_CELL, _PADDING, _POINT = 20, 1.6, 25.4 / 72
"""In millimetres."""
_LARGEST, _SMALLEST = 11, 7.5
_EMS = {**dict.fromkeys("fijlrt-", 0.45), **dict.fromkeys("0123456789_", 0.58), **dict.fromkeys("mw", 0.98)}


def reference_size(references: Sequence[Reference]) -> float:
    """The largest type size that fits, in points. If none does, the rules run on to another page."""
    return next((size for size in _SIZES if _fits(references, size)), _SIZES[-1])


def _fits(references: Sequence[Reference], size: float) -> bool:
    width, room = _COLUMN_WIDTH / size, _COLUMN_HEIGHT / size
    columns = [0.0]
    for reference in references:
        table = _table_height(reference, width)
        if table is None:
            return False
        notes = [_lines(note, width - 1) * _LINE + _ROW_GAP for note in reference.notes]
        # A heading stays with its whole table, or with its first note.
        for height in (_HEADING + table, *notes) if table else (_HEADING + sum(notes[:1]), *notes[1:]):
            if columns[-1] + height > room:
                columns.append(0)
            columns[-1] += height
    return len(columns) <= 2 and max(columns) <= room


def _table_height(reference: Reference, width: float) -> float | None:
    """Estimate a table's height in ems. Return None if it is too wide, even with every cell wrapped."""
    rows = [row for row in (reference.header, *reference.rows) if row]
    columns = list(zip_longest(*rows, fillvalue=""))
    least = [_LETTER * max(len(word) for cell in cells for word in cell.split(" ")) for cells in columns]
    wanted = [_LETTER * max(map(len, cells)) - low for cells, low in zip(columns, least, strict=True)]
    spare = width - sum(least) - _CELL_GAP * len(columns)
    if spare < 0:
        return None
    share = spare / sum(wanted) if any(wanted) else 0
    widths = [low + share * more for low, more in zip(least, wanted, strict=True)]
    return sum(max(map(_lines, row, widths)) * _LINE + _ROW_GAP for row in rows)


def _lines(text: str, width: float) -> int:
    room, used, lines = max(1, ceil(width / _LETTER - 0.5)), -1, 1
    for word in text.split():
        if used >= 0 and used + 1 + len(word) > room:
            lines, used = lines + 1, -1
        used += 1 + len(word)
    return lines


def is_crowded(paragraphs: Iterable[str], rows: int = 0, cards: Sequence[Card] = ()) -> bool:
    """Return whether a page needs the tight layout. `rows` counts its table rows, apart from the units'."""
    prose = sum(
        _PARAGRAPH_GAP + _LINE_HEIGHT * ceil(len(line) / _LETTERS_A_LINE)
        for each in paragraphs
        for line in each.splitlines()
    )
    return prose + _ROW_HEIGHT * rows + sum(map(_card_height, cards)) > _ROOM


def _card_height(card: Card) -> float:
    sheet = card.sheet
    tracks = sum(
        _ROW_HEIGHT
        * ceil(min(track.full, MOST_BOXES) / (_BOXES_A_ROW if track.full < 100 else _WIDE_BOXES_A_ROW))
        for track in sheet.tracks
    )
    if not card.featured:
        return _ROW_HEIGHT + tracks
    return (
        30 + (18 if sheet.boxes else 0) + 1.5 * tracks + _LINE_HEIGHT * (len(card.notes) + len(sheet.rules))
    )


def tag_size(label: str) -> tuple[int, float]:
    """Its width in millimetres and its type in points. A base is small, so the type shrinks first."""
    per_point = sum(map(_ems, label)) * _POINT
    width = _CELL * ceil((per_point * _SMALLEST + _PADDING) / _CELL)
    return width, min(_LARGEST, floor(4 * (width - _PADDING) / per_point) / 4)


def _ems(letter: str) -> float:
    """Estimate the greatest width of a bold letter in any font, in ems."""
    if letter.isascii():
        return _EMS.get(letter, 0.65)
    return 0.3 if unicodedata.combining(letter) else 1.2
