"""A place in a list that is longer than its pane."""

from refconsole.tui.widgets.lines import Line, Span


class ListCursor:
    """`index` is the highlighted item, or -1 for none."""

    def __init__(self, index: int = 0) -> None:
        self.index = index
        self.top = 0
        self._page = 10
        self._follows = True

    def move_to(self, index: int) -> None:
        self.index, self._follows = index, True

    def press(self, key: str, count: int) -> bool:
        """Move the cursor, and return whether the key was one that moves it."""
        moves = {"up": -1, "down": 1, "pageup": -self._page, "pagedown": self._page}
        if key not in moves:
            return False
        if count:
            wraps = key in ("up", "down")
            index = max(self.index, 0) + moves[key] if key == "up" else self.index + moves[key]
            self.move_to(index % count if wraps else min(count - 1, max(0, index)))
        return True

    def scroll(self, lines: int) -> None:
        self.top, self._follows = max(0, self.top + lines), False

    def window(self, count: int, height: int) -> range:
        """The items to draw."""
        self._page = max(1, height - 1)
        self.index = min(self.index, count - 1) if count else min(self.index, 0)
        if self._follows and self.index >= 0:
            margin = 1 if height > 3 else 0
            self.top = min(max(self.top, self.index + margin - height + 1), self.index - margin)
        self.top = max(0, min(self.top, count - height))
        return range(self.top, min(count, self.top + height))


def place_mark(window: range, count: int) -> Line:
    """For a pane's corner: which items are in sight, if not all."""
    is_cut = 0 < len(window) < count
    return [Span(f"{window.start + 1}-{window.stop} of {count}" if is_cut else "", "dim")]


def thumb(window: range, count: int, height: int) -> range:
    """The rows of a scroll bar that stand for the window. It touches an end only when the window does."""
    hidden = count - len(window)
    if hidden <= 0 or height < 3:
        return range(0)
    size = max(1, min(height - 2, height * len(window) // count))
    free = height - size
    top = free if window.stop == count else window.start and 1 + (free - 1) * window.start // hidden
    return range(top, top + size)


def more_marks(window: range, count: int) -> Line:
    """For a pane's corner: how many items lie above and below the window."""
    above, below = window.start, count - window.stop
    marks = [f"{arrow}{hidden}" for arrow, hidden in (("↑", above), ("↓", below)) if hidden > 0]
    return [Span(" ".join(marks), "dim")]
