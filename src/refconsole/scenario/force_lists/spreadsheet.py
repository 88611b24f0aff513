"""Splitting a saved spreadsheet into rows of clean cells, whatever separates them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from attrs import frozen

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import quoted
from refconsole.scenario.force_lists.workbook import COLUMNS, FILE_BYTES, ROWS, SIGNATURES, sheets_in
from refconsole.system.cells import unguarded
from refconsole.system.text_files import as_lines, read_bytes

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_INVISIBLE = re.compile(
    r"[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]|(?<![^\x00-\x7f])[\u200c\u200d]+|[\u200c\u200d]+(?![^\x00-\x7f])"
)
"""Invisible characters to remove. A joiner is kept within an emoji, or in a script that needs it."""
_LOOK_ALIKES = {0x2212: "-"} | {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
"""The minus sign, and the full-width forms of ASCII."""
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[eE]\+?0?[0-4]")
_SAMPLE_ROWS = 60


@frozen
class Row:
    number: int
    """The row's number as a spreadsheet shows it, counting from 1."""
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(path: Path, is_known: Callable[[str], bool]) -> tuple[list[Row], list[str]]:
    """Return the rows that are not blank, and any notes. `is_known` tells a heading or a unit."""
    data = read_bytes(path, "a force list", FILE_BYTES)
    if data.startswith(SIGNATURES):
        return _first_list(path, data, is_known)
    return _text_rows(path, as_lines(data), is_known), []


def _first_list(path: Path, data: bytes, is_known: Callable[[str], bool]) -> tuple[list[Row], list[str]]:
    """The first sheet that has a row of two known cells, or most of whose rows have one."""
    cells, problem = sheets_in(data)
    sheets = {name: rows for name, each in cells.items() if (rows := list(_cleaned(each)))}

    def has_list(name: str) -> bool:
        known = [sum(map(is_known, row.cells)) for row in sheets[name][:_SAMPLE_ROWS]]
        return max(known) > 1 or 2 * known.count(1) > len(known)

    name = next(filter(has_list, sheets), None)
    if name is None and (problem or not sheets):
        raise Refusal(f"{path}: {problem or 'It is empty.'}")
    name = name or next(iter(sheets))
    return sheets[name], [f"Only the sheet {quoted(name)} is read."] if problem or len(sheets) > 1 else []


def _text_rows(path: Path, text: str, is_known: Callable[[str], bool]) -> list[Row]:
    """Split by the separator that gives the most known cells."""
    if "\x00" in text[:2_000].rstrip("\x00"):
        raise Refusal(f"{path} is neither text nor a workbook. Save it as CSV.")
    text = _INVISIBLE.sub("", text).rstrip("\x00")
    if declared := _SEPARATOR_LINE.match(text):
        readings = [(text[declared.end() :], declared[1])]
    else:
        readings = [(text, separator) for separator in _SEPARATORS]
        readings.append((re.sub(" {2,}", "\t", text), "\t"))

    def merit(reading: tuple[str, str]) -> tuple[int, int]:
        try:
            cells = [
                cell for row in islice(_rows(*reading), _SAMPLE_ROWS) for cell in row.cells[:COLUMNS] if cell
            ]
        except (csv.Error, ValueError, TypeError):
            return -1, 0
        return sum(map(is_known, cells)), len(cells)

    return _all_rows(path, *max(readings, key=merit))


def _all_rows(path: Path, text: str, separator: str) -> list[Row]:
    # An unclosed quote silently swallows every later row. If this marker row is missing, one did.
    end = "\x03"
    try:
        rows = list(islice(_rows(f"{text}\n{end}", separator), ROWS + 2))
    except (csv.Error, ValueError, TypeError):
        raise Refusal(f"{path} cannot be split into cells. Is a quote left open?") from None
    if len(rows) > ROWS + 1:
        raise Refusal(f"{path} has too many rows; the limit is {ROWS:,}.")
    if rows[-1].cells != (end,):
        raise Refusal(f"{path}: row {rows[-1].number}: A quote is opened and never closed.")
    if number := _row_with_stray_quote(text, separator):
        raise Refusal(f"{path}: row {number}: A quote is opened, and runs on into the next rows.")
    if wide := next((row for row in rows if len(row.cells) > COLUMNS), None):
        raise Refusal(f"{path}: row {wide.number}: It has too many columns; the limit is {COLUMNS}.")
    return rows[:-1]


def _row_with_stray_quote(text: str, separator: str) -> int | None:
    """Find a row whose unclosed quote runs on into later rows, until some inch mark happens to close it."""
    lines = list(io.StringIO(text))
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    records, first = read(lines), 0
    for number, _ in enumerate(records, 1):
        if records.line_num > first + 1:
            try:
                list(read(lines[first : records.line_num], strict=True))
            except csv.Error:
                return number
        first = records.line_num
    return None


def _rows(text: str, separator: str) -> Iterator[Row]:
    return _cleaned(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))


def _cleaned(records: Iterable[list[str]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        width = max((at for at, cell in enumerate(record, 1) if cell.strip()), default=0)
        cells = tuple(map(_clean, record[:width]))
        if any(cell.strip("-=_:+ ") for cell in cells) and not cells[0].startswith("```"):
            yield Row(number, cells)


def _clean(cell: str) -> str:
    """Remove spare spaces, and the marks that make a spreadsheet keep a value as text."""
    cell = " ".join(_INVISIBLE.sub("", cell).split()).translate(_LOOK_ALIKES)
    if _SCIENTIFIC.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):g}"
    return unguarded(cell)
