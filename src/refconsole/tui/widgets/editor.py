"""One line of text being typed."""

import re

from refconsole.engine import limits
from refconsole.engine.text.width import cells
from refconsole.engine.text.words import CONTROL
from refconsole.tui.widgets.lines import Span

_NEXT_WORD = re.compile(r"\s*\S+")
# A shell's other keys for the same edits.
_SAME_AS = {"ctrl+a": "home", "ctrl+e": "end", "alt+left": "ctrl+left", "alt+right": "ctrl+right"}
# Each of these deletes as far as another key would move.
_DELETES = {
    "backspace": "left",
    "delete": "right",
    "ctrl+d": "right",
    "ctrl+w": "ctrl+left",
    "ctrl+delete": "ctrl+right",
    "alt+d": "ctrl+right",
    "ctrl+u": "home",
    "ctrl+k": "end",
}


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
        self.replace(self.cursor, self.cursor, text)

    def press(self, key: str) -> bool:
        """Edit the text, and return whether the key was one that edits it."""
        places = self._places()
        if is_character(key):
            self.insert(key)
        elif key in _DELETES:
            start, stop = sorted((self.cursor, places[_DELETES[key]]))
            self.replace(start, stop, "")
        elif (move := _SAME_AS.get(key, key)) in places:
            self.cursor = places[move]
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

    def _places(self) -> dict[str, int]:
        """Where each key would move the cursor to."""
        text, cursor = self.text, self.cursor
        word = _NEXT_WORD.match(text, cursor)
        return {
            "left": max(0, cursor - 1),
            "right": min(len(text), cursor + 1),
            "ctrl+left": text[:cursor].rstrip().rfind(" ") + 1,
            "ctrl+right": word.end() if word else len(text),
            "home": 0,
            "end": len(text),
        }

    def replace(self, start: int, stop: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.cursor = start + len(text)
