"""Boxes that open over a screen and take its keys. Escape closes any of them."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from refconsole.tui.widgets.cursor import ListCursor, place_mark
from refconsole.tui.widgets.lines import Line, Span, flowed, key_button, paragraph, width_of
from refconsole.tui.widgets.pane import PaneContent


class Dialog(PaneContent):
    focused = True
    widest = 66
    takes_text = True
    is_open = True

    def __init__(self, heading: str) -> None:
        self.heading = heading

    def corner(self) -> Line:
        return [Span("Esc closes", "dim", self.close)]

    def wanted_height(self, width: int) -> int:
        return len(self.lines(width, 1_000))

    def press(self, key: str) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.is_open = False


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
            key_button(each.key, each.caption, partial(self.press, each.key)) for each in self._buttons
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

    def corner(self) -> Line:
        marks = place_mark(*self.in_sight)
        return [*marks, Span(" " if width_of(marks) else ""), *super().corner()]

    def wanted_height(self, width: int) -> int:
        return len(self._content(width))

    def lines(self, width: int, height: int) -> Sequence[Line]:
        content = self._content(width)
        window = self.window(self._cursor, len(content), height)
        return content[window.start : window.stop]

    def press(self, key: str) -> None:
        page, far = max(1, len(self.in_sight[0]) - 1), 1_000_000
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page, "home": -far, "end": far}
        if key in moves:
            self._cursor.scroll(moves[key])
        elif key == "enter":
            self.close()
