"""Writing a spreadsheet, and keeping its cells as text."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping

_FORMULA = r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|ma[yi]|june?|july?|aug(?:ust)?|sept?(?:ember)?"
    r"|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)"
)
_DATE = rf"(?:\d+[\s./-]*)?{_MONTH}[\s.,/-]*\d[\d\s.,/-]*$|\d+[\s./-]*{_MONTH}$|[\d:]+ ?[ap]m$"
_NOT_READ_AS_TEXT = re.compile(
    rf"{_FORMULA}|'|[\s$]*\.?\d[\d\s.,:/%e+-]*$|(true|false)$|{_DATE}", re.IGNORECASE
)
# Where the comma is a decimal sign, a spreadsheet starts a new cell at each semicolon.
_FORMULA_AFTER_SEMICOLON = re.compile(rf';(?="*{_FORMULA})')
_GUARD_AFTER_SEMICOLON = re.compile(rf""";'(?="*{_FORMULA})""")
_QUOTES = ('"', "'")


def csv_text(columns: Collection[str], rows: Iterable[Mapping[str, object]]) -> str:
    """It starts with a byte order mark, or Excel would misread accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return f"\ufeff{text.getvalue()}"


def guarded(text: str) -> str:
    """Put an apostrophe before text that would be read as a formula, a number or a date, such as `mar1`."""
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", text)
    if not _NOT_READ_AS_TEXT.match(text):
        return text
    # A quote at each end is read as a pair, so the text's own last one needs another after it.
    return f"'{text}'" if text.endswith(_QUOTES) else f"'{text}"


def unguarded(cell: str) -> str:
    """Remove the marks with which `guarded`, or a spreadsheet, keeps a value as text."""
    cell = _GUARD_AFTER_SEMICOLON.sub(";", cell)
    if len(cell) > 2 and cell.startswith(('="', "'")) and cell.endswith(_QUOTES):
        return cell.removeprefix("=")[1:-1].strip()
    return cell.removeprefix("'")
