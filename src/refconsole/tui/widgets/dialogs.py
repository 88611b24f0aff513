"""Boxes that open over a screen and take its keys. Escape closes any of them."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from refconsole.engine.text.width import cells
from refconsole.tui.widgets.cursor import ListCursor, place_mark
from refconsole.tui.widgets.lines import Line, Span, clickable, flowed, paragraph, width_of
from refconsole.tui.widgets.pane import PaneContent
from refconsole.tui.widgets.picker import Item, Picker


class Dialog(PaneContent):
    focused = True
    widest = 66
    takes_text = True

    def __init__(self, heading: str) -> None:
        self.heading = heading
        self.is_open = True

    def title(self) -> str:
        return self.heading

    def corner(self) -> Line:
        return [Span("Esc closes", "dim", self.close)]

    def wanted_height(self, width: int) -> int:
        return len(self.lines(width, 1_000))

    def press(self, key: str) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.is_open = False


class Menu(Dialog):
    """Items filtered as you type. It closes before the chosen one runs."""

    widest = 100
    types_in_title = True

    def __init__(self, heading: str, items: Sequence[Item]) -> None:
        super().__init__(heading)
        self._items = items
        self._picker = Picker(heading, items, self._choose)

    def title(self) -> str:
        return self._picker.title()

    def corner(self) -> Line:
        return [*self._picker.corner(), Span(" type to filter, ", "dim"), *super().corner()]

    def wanted_height(self, width: int) -> int:
        return max(1, self._picker.wanted_height()) + self._foot_height(width)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        room = max(1, height - self._foot_height(width))
        lines, current = self._picker.lines(width, room), self._picker.current
        self.in_sight = self._picker.in_sight
        foot = [(), *paragraph(current.note, width)] if current and room < height else []
        return [*lines, *[()] * (room - len(lines)), *foot][:height]

    def _foot_height(self, width: int) -> int:
        """Where some notes are cut off, the highlighted one is shown whole under the list."""
        names = max((cells(item.name) for item in self._items), default=0)
        longest = max((item.note for item in self._items), key=cells, default="")
        return 0 if names + cells(longest) + 4 <= width else len(paragraph(longest, width)) + 1

    def scroll(self, lines: int) -> None:
        self._picker.scroll(lines)

    def press(self, key: str) -> None:
        self._picker.press(key)

    def _choose(self, item: Item) -> None:
        self.close()
        item.choose()


@frozen(eq=False, repr=False)
class Button:
    key: str
    caption: str
    action: Callable[[], object] = lambda: None


class Ask(Dialog):
    """A message, answered by one key. With no buttons it is a notice, and Enter closes it."""

    takes_text = False

    def __init__(self, heading: str, message: str, *buttons: Button) -> None:
        super().__init__(heading)
        self._message = message
        self._buttons = buttons or (Button("enter", "OK"),)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        buttons = (
            clickable(
                [Span(f" {each.key} ", "chip"), Span(f" {each.caption}")], partial(self.press, each.key)
            )
            for each in self._buttons
        )
        answers = flowed(buttons, width, "   ")
        return [*paragraph(self._message, width)[: max(1, height - 1 - len(answers))], (), *answers]

    def press(self, key: str) -> None:
        for button in self._buttons:
            if button.key == key.lower():
                self.close()
                button.action()


class Pager(Dialog):
    """Text to read. `content` lays it out for a width."""

    widest = 110
    takes_text = False

    def __init__(self, heading: str, content: Callable[[int], Sequence[Line]]) -> None:
        super().__init__(heading)
        self._content = content
        self._cursor = ListCursor(-1)
        self._page = 10

    def corner(self) -> Line:
        marks = place_mark(*self.in_sight)
        return [*marks, Span(" " if width_of(marks) else ""), *super().corner()]

    def wanted_height(self, width: int) -> int:
        return len(self._content(width))

    def lines(self, width: int, height: int) -> Sequence[Line]:
        content = self._content(width)
        window = self.window(self._cursor, len(content), height)
        self._page = max(1, height - 1)
        return content[window.start : window.stop]

    def scroll(self, lines: int) -> None:
        self._cursor.scroll(max(lines, -self._cursor.top))

    def press(self, key: str) -> None:
        far = 1_000_000
        moves = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page, "home": -far, "end": far}
        if key in moves or key == " ":
            self.scroll(moves.get(key, self._page))
        elif key == "enter":
            self.close()
