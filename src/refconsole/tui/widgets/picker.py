"""A list to pick from, filtered as you type, in a pane or in a box."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from attrs import frozen

from refconsole.engine.text.width import cells, padded
from refconsole.tui.widgets.cursor import ListCursor, more_marks
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.editor import LineEditor
from refconsole.tui.widgets.lines import Line, Span, list_row, paragraph
from refconsole.tui.widgets.pane import PaneContent


@frozen
class Item:
    name: str
    note: str = ""
    choose: Callable[[], object] = lambda: None
    section: str = ""
    muted: bool = False
    detail: str = ""
    """A second line, which the filter searches too."""


class Picker(PaneContent):
    """Enter or a click calls the highlighted item's `choose`."""

    types_in_title = True

    def __init__(self, heading: str, items: Sequence[Item]) -> None:
        self.heading, self.items = heading, items
        self.filter = LineEditor(longest=80)
        self._cursor = ListCursor()
        self._rows = ListCursor()

    @property
    def matches(self) -> Sequence[Item]:
        typed = self.filter.text.strip().lower()
        if not typed:
            return self.items

        def rank(item: Item) -> tuple[bool, bool, bool]:
            name = item.name.lower()
            return name != typed, not name.startswith(typed), typed not in name

        found = (
            item
            for item in self.items
            if all(word in f"{item.name} {item.note} {item.detail}".lower() for word in typed.split())
        )
        return sorted(found, key=rank)

    @property
    def current(self) -> Item | None:
        matches = self.matches
        return matches[min(self._cursor.index, len(matches) - 1)] if matches else None

    def press(self, key: str) -> None:
        before = self.filter.text
        if key == "enter" and (item := self.current):
            self._choose(item)
        elif not self._cursor.press(key, len(self.matches)):
            self.filter.press(key)
        if self.filter.text != before:
            self._cursor.move_to(0)

    def _choose(self, item: Item) -> None:
        item.choose()

    def title(self) -> str:
        return f"{self.heading}: {self.filter.text}" if self.filter.text else self.heading

    def scroll(self, lines: int) -> None:
        self._cursor.move_to(max(0, min(self._cursor.index + lines, len(self.matches) - 1)))

    def lines(self, width: int, height: int) -> Sequence[Line]:
        matches, current = self.matches, self.current
        if not matches:
            self.in_sight = range(0), 0
            return [[Span("Nothing matches." if self.filter.text else "Nothing here yet.", "dim")]]
        rows: list[Item | Line] = []
        for section, items in groupby(matches, lambda item: "" if self.filter.text else item.section):
            rows += [[Span(section, "accent")]] if section else []
            for item in items:
                rows.append(item)
                if item.detail:
                    rows.append([Span(f"    {item.detail}", "dim", partial(self._choose, item))])
        self._rows.move_to(next(index for index, row in enumerate(rows) if row is current))
        window = self.window(self._rows, len(rows), height)
        column = min(max(cells(item.name) for item in matches), max(width * 3 // 5, 12))
        return [self._line(rows[index], column, width, current) for index in window]

    def _line(self, row: Item | Line, column: int, width: int, current: Item | None) -> Line:
        if not isinstance(row, Item):
            return row
        name = Span(padded(row.name, column) if row.note else row.name, "dim" if row.muted else "plain")
        line = [Span("▸ " if row is current else "  "), name, Span(f"  {row.note}".rstrip(), "dim")]
        return list_row(line, width, partial(self._choose, row), selected=row is current)


class Menu(Picker, Dialog):
    """A picker in a box. It closes before the chosen item runs."""

    widest = 100

    def corner(self) -> Line:
        return [*more_marks(*self.in_sight), Span(" type to filter, ", "dim"), *super().corner()]

    def wanted_height(self, width: int) -> int:
        sections = {item.section for item in self.items} - {""}
        return max(1, len(self.items) + len(sections)) + self._foot_height(width)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        room = max(1, height - self._foot_height(width))
        lines, current = super().lines(width, room), self.current
        foot = [(), *paragraph(current.note, width)] if current and room < height else []
        return [*lines, *[()] * (room - len(lines)), *foot][:height]

    def _foot_height(self, width: int) -> int:
        """Where some notes are cut off, the highlighted one is shown whole under the list."""
        names = max((cells(item.name) for item in self.items), default=0)
        longest = max((item.note for item in self.items), key=cells, default="")
        return 0 if names + cells(longest) + 4 <= width else len(paragraph(longest, width)) + 1

    def _choose(self, item: Item) -> None:
        self.close()
        item.choose()
