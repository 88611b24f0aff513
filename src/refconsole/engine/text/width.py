"""This module measures, cuts and wraps text by the cells that it takes on a terminal."""

from functools import lru_cache


def cells(text: str) -> int:
    return len(text) if text.isascii() else _measured(text)


@lru_cache(maxsize=4096)
def _measured(text: str) -> int:
    # Rich is slow to import, and the programs without a screen seldom need it.
    from rich.cells import cell_len

    return cell_len(text)


def cut(text: str, width: int) -> str:
    """`text`, ending in an ellipsis if it is wider than `width`."""
    if cells(text) <= width:
        return text
    from rich.cells import set_cell_size

    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def padded(text: str, width: int) -> str:
    text = cut(text, width)
    return text + " " * (width - cells(text))


def wrapped(text: str, width: int, first: str = "", later: str = "") -> list[str]:
    """Lines of at most `width` cells. `first` indents the first of them, and `later` the others."""
    if cells(first + text) <= width:
        return [first + text]
    room = max(2, width - max(len(first), len(later)))
    lines: list[str] = []
    for word in text.split():
        if lines and cells(lines[-1]) + 1 + cells(word) <= width:
            lines[-1] += f" {word}"
        else:
            for piece in _pieces(word, room) if cells(word) > room else [word]:
                lines.append((later if lines else first) + piece)
    return lines


def _pieces(word: str, width: int) -> list[str]:
    if word.isascii():
        return [word[start : start + width] for start in range(0, len(word), width)]
    from rich.cells import chop_cells

    return chop_cells(word, width)
