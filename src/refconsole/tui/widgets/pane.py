"""A pane is the one widget: it frames a view's lines and repaints only those that changed."""

from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import Literal, Protocol, cast

from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from refconsole.engine.text.width import cells, cut
from refconsole.tui.widgets.cursor import ListCursor, more_marks, thumb
from refconsole.tui.widgets.lines import Click, Line, Span, clickable, fit, width_of

Frame = Literal["none", "top", "tee", "branch", "box"]
"""`top` is a titled rule. `tee` and `branch` add a left edge, that starts at or passes the rule."""
_CORNERS = {"top": ("─", "─"), "tee": ("┬", "─"), "branch": ("├", "─"), "box": ("╭", "╮")}
_THUMB = (Span(" "), Span("█", "accent"))
_WHEEL_LINES = 3
_TEXT_AND_ROLE = itemgetter(0, 1)
_Look = tuple[tuple[str, str], ...]
"""A line without what a click on it does."""


class PaneContent:
    """Something that can be drawn in a pane. Views are plain objects, so keys act on them at once."""

    focused = False
    types_in_title = False
    """While the pane has keyboard focus, what is typed shows at the end of its title."""
    in_sight = range(0), 0
    """The items that `lines` last drew, and how many there are. A box has a scroll bar for them."""
    heading = ""
    _drawn_from: ListCursor | None = None

    def title(self) -> str:
        return self.heading

    def corner(self) -> Line:
        """What stands at the right of the title. Asked for after `lines`."""
        return more_marks(*self.in_sight)

    def window(self, cursor: ListCursor, count: int, height: int) -> range:
        """The items to draw, out of `count`. The corner and the scroll bar then show where they lie."""
        self.in_sight, self._drawn_from = (cursor.window(count, height), count), cursor
        return self.in_sight[0]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return ()

    def stamp(self) -> Hashable | None:
        """Return a value that changes whenever the lines would, or None to be redrawn every time."""
        return None

    def scroll(self, lines: int) -> None:
        """The mouse wheel turned: down if positive. By default that moves the `window`."""
        if self._drawn_from:
            self._drawn_from.scroll(lines)

    def click_title(self) -> None:
        """The title was clicked."""


class Drawn(PaneContent):
    """Content that only shows something. `draw` gives its lines for a width."""

    def __init__(self, draw: Callable[[int], Sequence[Line]]) -> None:
        self._draw = draw

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return self._draw(width)


class PaneOwner(Protocol):
    """What a pane needs of its screen."""

    def strip(self, line: Line) -> Strip: ...

    def clicked(self, pane: "Pane", click: Click | None) -> None: ...


class Box(Widget, inherit_css=False):
    """A widget with none of Textual's own styles. By itself, it holds a row or a column of others."""

    DEFAULT_CSS = ""


class Pane(Box):
    def __init__(self, view: PaneContent, frame: Frame = "none", *, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.view = view
        self.frame: Frame = frame
        self._shown: list[Line] = []
        self._looks: list[_Look] = []
        self._strips: dict[_Look, Strip] = {}
        """By look, so that a line which only scrolls is not made again."""
        self._shown_size = Size()
        self._shown_stamp: Hashable = None

    @property
    def text(self) -> str:
        """What the pane shows, as plain text."""
        return "\n".join("".join(span.text for span in line) for line in self._shown)

    @property
    def cursor(self) -> Offset | None:
        """Where in the pane typing goes, if anywhere."""
        for y, line in reversed(list(enumerate(self._shown))):
            for place, span in enumerate(line):
                if span.role == "cursor":
                    return Offset(width_of(line[:place]), y)
        return None

    def redraw(self) -> None:
        if not (self.display and (size := self.size)):
            self._shown_size = Size()
            return
        before, resized, stamp = self._looks, size != self._shown_size, self._stamp()
        if not resized and stamp is not None and stamp == self._shown_stamp:
            return
        self._draw(size)
        if resized:
            self.refresh()
            return
        # Whole lines will do, since only the cells that differ are sent to the terminal.
        if changed := [y for y, look in enumerate(self._looks) if look != before[y]]:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Panes have no CSS borders or padding, so Textual's own per-line styling would only cost time.
        if self.size != self._shown_size:
            self._draw(self.size)
        screen = cast(PaneOwner, self.screen)
        for y in crop.line_range:
            if self._looks[y] not in self._strips:
                self._strips[self._looks[y]] = screen.strip(self._shown[y])
        return [self._strips[self._looks[y]].crop(crop.x, crop.right) for y in crop.line_range]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for span in self._shown[event.y] if 0 <= event.y < len(self._shown) else ():
            x -= cells(span.text)
            if x < 0:
                cast(PaneOwner, self.screen).clicked(self, span.click)
                return

    def on_mouse_scroll_up(self) -> None:
        self.view.scroll(-_WHEEL_LINES)
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.view.scroll(_WHEEL_LINES)
        self.redraw()

    def _stamp(self) -> Hashable:
        stamp = self.view.stamp()
        return None if stamp is None else (self.view, self.view.focused, self.frame, stamp)

    def _draw(self, size: Size) -> None:
        width, height = self._shown_size = size
        if self.frame == "none":
            self._shown = list(self._body(width, height))
        else:
            edge = "accent" if self.frame == "box" else "rule"
            left = [Span(" ")] if self.frame == "top" else [Span("│", edge), Span(" ")]
            right = [Span(" "), Span("│", edge)] if self.frame == "box" else []
            bottom = [[Span(f"╰{'─' * (width - 2)}╯", edge)]] if self.frame == "box" else []
            body = self._body(width - width_of(left + right), height - 1 - len(bottom))
            bar = thumb(*self.view.in_sight, len(body)) if right else range(0)
            rows = ([*left, *line, *(_THUMB if y in bar else right)] for y, line in enumerate(body))
            self._shown = [self._title_rule(width, edge), *rows, *bottom]
        self._looks = [tuple(map(_TEXT_AND_ROLE, line)) for line in self._shown]
        self._strips = {look: self._strips[look] for look in self._looks if look in self._strips}
        self._shown_stamp = self._stamp()

    def _body(self, width: int, height: int) -> list[list[Span]]:
        lines = self.view.lines(width, height)[:height] if width > 0 and height > 0 else ()
        return [fit(line, max(width, 0)) for line in (*lines, *[()] * (height - len(lines)))]

    def _title_rule(self, width: int, edge: str) -> Line:
        start, end = _CORNERS[self.frame]
        role = "chip" if self.view.focused else "strong"
        name = cut(self.view.title(), width - 6)
        title = clickable([Span(f" {name} ", role)] if name else [], self.view.click_title)
        if title and self.view.focused and self.view.types_in_title:
            title[:] = [title[0]._replace(text=f" {name}"), Span("", "cursor"), title[0]._replace(text=" ")]
        room = width - 4 - width_of(title)
        corner = [Span(" "), *self.view.corner(), Span(" ")]
        if not width_of(corner[1:-1]) or width_of(corner) > room:
            corner = []
        rule = Span("─" * (room - width_of(corner)), edge)
        return fit([Span(f"{start}─", edge), *title, rule, *corner, Span(f"─{end}", edge)], width)
