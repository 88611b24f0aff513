"""One line of text being typed."""

import re

from refconsole.engine import limits
from refconsole.engine.text.width import cells
from refconsole.engine.text.words import CONTROL
from refconsole.tui.widgets.lines import Span

# A shell's other keys for the same edits.
_SAME_AS = {"ctrl+d": "delete", "alt+d": "ctrl+delete", "alt+left": "ctrl+left", "alt+right": "ctrl+right"}


def is_character(key: str) -> bool:
    """Keys arrive as the character that they type, or as a name such as `enter`."""
    return len(key) == 1


class LineEditor:
    def __init__(self, text: str = "", longest: int = limits.LINE_LENGTH) -> None:
        self.text = text
        self.cursor = len(text)
        self._longest = longest

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        # One character past the limit is kept, so that the text is refused and not silently cut.
        text = CONTROL.sub(" ", text)[: max(0, self._longest + 1 - len(self.text))]
        self._replace(self.cursor, self.cursor, text)

    def press(self, key: str) -> bool:
        """Edit the text, and return whether the key was one that edits it."""
        key, cursor, end = _SAME_AS.get(key, key), self.cursor, len(self.text)
        if is_character(key):
            self.insert(key)
        elif key in ("backspace", "delete", "ctrl+w", "ctrl+delete", "ctrl+u", "ctrl+k"):
            start, stop = {
                "backspace": (max(0, cursor - 1), cursor),
                "delete": (cursor, cursor + 1),
                "ctrl+w": (self._word_start(), cursor),
                "ctrl+delete": (cursor, self._word_end()),
                "ctrl+u": (0, cursor),
                "ctrl+k": (cursor, end),
            }[key]
            self._replace(start, stop, "")
        elif key in ("left", "right"):
            self.cursor = min(end, max(0, cursor + (1 if key == "right" else -1)))
        elif key in ("home", "ctrl+a", "end", "ctrl+e"):
            self.cursor = 0 if key in ("home", "ctrl+a") else end
        elif key == "ctrl+left":
            self.cursor = self._word_start()
        elif key == "ctrl+right":
            self.cursor = self._word_end()
        else:
            return False
        return True

    def spans(self, width: int, role: str = "plain") -> list[Span]:
        """The text with its cursor, scrolled sideways to keep that within `width`."""
        before, under = self.text[: self.cursor], self.text[self.cursor : self.cursor + 1] or " "
        if cells(before + under) > width:
            before = before[-width:]
            while before and cells(before + under) >= width:
                before = before[1:]
            before = f"…{before}"
        return [Span(before, role), Span(under, "cursor"), Span(self.text[self.cursor + 1 :], role)]

    def _word_start(self) -> int:
        return self.text[: self.cursor].rstrip().rfind(" ") + 1

    def _word_end(self) -> int:
        word = re.match(r"\s*\S*", self.text[self.cursor :])
        return self.cursor + (word.end() if word else 0)

    def _replace(self, start: int, stop: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.cursor = start + len(text)
