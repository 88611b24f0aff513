"""A box for writing paragraphs. Closing it keeps what was written."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from textwrap import fill

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.width import cells
from refconsole.engine.text.words import CONTROL
from refconsole.scenario.reading import PROSE_LENGTH
from refconsole.tui.widgets.cursor import ListCursor, more_marks
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.editor import LineEditor
from refconsole.tui.widgets.lines import Line, Span, clickable, fit, paragraph

_PAGE = 10
_FILE_WIDTH = 100
_BULLET = "- "
_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")


class TextBox(Dialog):
    widest = 116

    def __init__(self, heading: str, text: str, note: str, accept: Callable[[str], object]) -> None:
        super().__init__(heading)
        self._original = _unwrapped(text)
        self._editor = LineEditor(self._original, PROSE_LENGTH)
        self._note = Span(note, "dim")
        self._accept = accept
        self._rows = ListCursor()
        self._width = 72

    def corner(self) -> Line:
        return [*more_marks(*self.in_sight), Span(" Esc keeps it and closes", "dim", self.close)]

    def wanted_height(self, width: int) -> int:
        return max(12, len(self._starts(width)) + 3)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self._width = width
        starts, note = self._starts(width), paragraph(self._note.text, width, self._note.role)
        self._rows.move_to(bisect_right(starts, self._editor.cursor) - 1)
        room = max(1, height - len(note))
        window = self.window(self._rows, len(starts), room)
        shown = [self._line(starts, row, width) for row in window]
        return [*shown, *[fit((), width, "field")] * (room - len(shown)), *note]

    def scroll(self, lines: int) -> None:
        self._move_rows(lines)

    def paste(self, text: str) -> None:
        """Where blank lines part the paragraphs, a single line break is only wrapping."""
        text = "\n".join(CONTROL.sub(" ", line) for line in re.split(r"\r\n?|\n", text))
        at = self._editor.cursor
        self._editor.replace(at, at, _unwrapped(text) if _BLANK_LINE.search(text) else text)

    def press(self, key: str) -> None:
        editor, moves = self._editor, {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}
        starts = self._starts(self._width)
        start, end = self._bounds(starts, bisect_right(starts, editor.cursor) - 1)
        if key == "enter":
            editor.replace(editor.cursor, editor.cursor, "\n")
        elif key == "ctrl+s":
            self.close()
        elif key in moves:
            self._move_rows(moves[key])
        elif key in ("home", "ctrl+a", "end", "ctrl+e"):
            editor.cursor = start if key in ("home", "ctrl+a") else end
        elif key in ("ctrl+u", "ctrl+k"):
            first, last = (start, editor.cursor) if key == "ctrl+u" else (editor.cursor, end)
            editor.replace(first, last, "")
        else:
            editor.press(key)

    def close(self) -> None:
        try:
            if self._editor.text != self._original:
                self._accept(_wrapped(self._editor.text))
        except Refusal as refusal:
            self._note = Span(str(refusal), "bad")
        else:
            super().close()

    def _starts(self, width: int) -> list[int]:
        """Where each row begins. The last column is kept for the cursor."""
        starts, used, gap = [0], 0, 0
        text = self._editor.text
        for at, character in enumerate(text):
            if character == "\n":
                starts.append(at + 1)
                used = 0
                continue
            used += cells(character)
            if used >= width and at > starts[-1]:
                starts.append(at + 1 if character == " " else gap if gap > starts[-1] else at)
                used = cells(text[starts[-1] : at + 1])
            gap = at + 1 if character == " " else gap
        return starts

    def _bounds(self, starts: list[int], row: int) -> tuple[int, int]:
        """A row's first and last place for the cursor."""
        return starts[row], starts[row + 1] - 1 if row + 1 < len(starts) else len(self._editor.text)

    def _move_rows(self, rows: int) -> None:
        starts = self._starts(self._width)
        row = bisect_right(starts, self._editor.cursor) - 1
        start, end = self._bounds(starts, max(0, min(row + rows, len(starts) - 1)))
        self._editor.cursor = min(end, start + self._editor.cursor - starts[row])

    def _line(self, starts: list[int], row: int, width: int) -> Line:
        start, end = self._bounds(starts, row)
        part = LineEditor(self._editor.text[start : end + 1].replace("\n", " "))
        part.cursor = self._editor.cursor - start
        spans = part.spans(width, "field") if row == self._rows.index else [Span(part.text, "field")]
        return clickable(fit(spans, width, "field"), partial(setattr, self._editor, "cursor", end))


def _unwrapped(text: str) -> str:
    """Join wrapped lines, so that each paragraph and each item of a list is one line."""
    paragraphs = (re.split(rf"\n\s*(?={_BULLET})", part) for part in _BLANK_LINE.split(text.strip()))
    return "\n\n".join("\n".join(" ".join(item.split()) for item in items) for items in paragraphs)


def _wrapped(text: str) -> str:
    """Wrap prose for the file, in lines short enough for an editor, with blank lines between paragraphs."""
    wrapped = ""
    for line in filter(None, map(str.strip, text.split("\n"))):
        gap = "\n" if re.match(_BULLET, line) else "\n\n"
        # A dash must not come to start a line, where it would read as a bullet.
        lines = fill(
            re.sub(f" (?={_BULLET})", "\0", line), _FILE_WIDTH, break_long_words=False, break_on_hyphens=False
        )
        wrapped += (gap if wrapped else "") + lines.replace("\0", " ")
    return f"{wrapped}\n" if "\n" in wrapped else wrapped
