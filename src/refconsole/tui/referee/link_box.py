"""The box that shows a link, with its QR code."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from refconsole.play.reply import Link
from refconsole.system.qr_code import qr_cells
from refconsole.tui.widgets.dialogs import Pager
from refconsole.tui.widgets.lines import Line, Span, paragraph, width_of

_ROWS_ROUND_IT = 7
"""The box's margins and frame, and the link."""
_LEAST_FOR_TEXT = 24
_ROLES = {"light": "paper", "dark": "ink"}


def link_box(link: Link, screen_height: Callable[[], int], *, ascii_only: bool) -> Pager:
    def content(width: int) -> Sequence[Line]:
        url = paragraph(link.url, width, "strong")
        if not link.is_for_phones:
            return [*url, (), *paragraph(link.note, width)]
        cells = qr_cells(link.url, screen_height() - _ROWS_ROUND_IT, width, ascii_only=ascii_only)
        if not cells:
            return [*url, (), *paragraph(f"{link.note} Make the window taller to see its QR code.", width)]
        code = [[Span(text, _ROLES[colour]) for text, colour in row] for row in cells]
        room = width - width_of(code[0]) - 2
        if room < _LEAST_FOR_TEXT:
            return [*url, *code, *paragraph(link.note, width)]
        beside = [(), *paragraph(link.note, room)][: len(code)]
        return [*url, *([*row, Span("  "), *text] for row, text in zip_longest(code, beside, fillvalue=()))]

    return Pager(link.title, content)
