"""Drawing a link as a QR code, for a terminal, a pipe or a page."""

from typing import Literal

Cell = tuple[str, Literal["light", "dark"]]
"""A cell's text and its background.

Dark squares are background and the text is white, because a font leaves thin gaps between its blocks. A
scanner copes with dark gaps, but not with light ones.
"""
_QUIET_ZONE = 2
_ANSI = {"light": "\x1b[97;107m", "dark": "\x1b[97;40m"}
_RESET = "\x1b[0m"


def qr_cells(link: str, rows: int, columns: int, *, ascii_only: bool) -> list[list[Cell]]:
    """The code at full size if it fits, or else with two rows of squares a line. Empty if neither fits."""
    squares = _squares(link)
    if len(squares) <= min(rows, columns // 2):
        light: Cell = ("##" if ascii_only else "\u2588\u2588"), "light"
        return [[("  ", "dark") if dark else light for dark in row] for row in squares]
    if ascii_only or len(squares) > min(2 * rows, columns):
        return []
    cells: dict[tuple[int, int], Cell] = {
        (0, 0): ("\u2588", "light"),
        (1, 1): (" ", "dark"),
        (0, 1): ("\u2580", "dark"),
        (1, 0): ("\u2584", "dark"),
    }
    return [[cells[pair] for pair in row] for row in _paired(squares)]


def qr_for_terminal(link: str, rows: int, columns: int, *, ascii_only: bool) -> list[str]:
    """The code in black and white, even under NO_COLOR. If the window is too low, it scrolls."""
    cells = qr_cells(link, rows, columns, ascii_only=ascii_only) or qr_cells(
        link, 2**10, columns, ascii_only=True
    )
    return ["".join(_ANSI[colour] + text for text, colour in row) + _RESET for row in cells]


def qr_as_text(link: str) -> list[str]:
    """The code for a file or a pipe, where there is no colour. The characters are the dark squares."""
    return [
        "".join(" \u2580\u2584\u2588"[above + 2 * below] for above, below in row)
        for row in _paired(_squares(link))
    ]


def qr_as_svg(link: str) -> str:
    import segno

    return segno.make_qr(link, error="M").svg_inline(border=4, omitsize=True, light="#fff")


def _squares(link: str) -> list[list[int]]:
    import segno

    return [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=_QUIET_ZONE)]


def _paired(squares: list[list[int]]) -> list[list[tuple[int, int]]]:
    rows = [*squares, [0] * len(squares)]
    return [list(zip(upper, lower, strict=True)) for upper, lower in zip(rows[::2], rows[1::2], strict=False)]
