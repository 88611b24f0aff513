"""The bottom line of a screen: its keys, each of which can be clicked."""

from collections.abc import Callable, Iterable

from refconsole.tui.widgets.lines import Line, Span, clickable, flowed
from refconsole.tui.widgets.pane import Drawn, Pane

Hint = tuple[str, str]
"""A key's name and what it does."""
_SHORT = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", " ": "Space", "left": "←", "right": "→"}


def key_name(key: str) -> str:
    if key.startswith("ctrl+"):
        return f"^{key[5:].upper()}"
    return _SHORT.get(key) or (key if len(key) == 1 or "-" in key else key.title())


def hint_line(hints: Iterable[Hint], press: Callable[[str], object], width: int) -> Line:
    """As many hints as fit. A hint may name two keys, as `left right`; a click presses the last."""

    def piece(keys: str, caption: str) -> Line:
        names = keys.split() or [keys]
        label = [Span("/".join(map(key_name, names)), "accent"), Span(f" {caption}", "dim")]
        return clickable(label, lambda: press(names[-1]))

    lines = flowed((piece(*hint) for hint in hints), width - 1)
    return [Span(" "), *lines[0]] if lines else ()


def key_bar(hints: Callable[[], Iterable[Hint]], press: Callable[[str], object]) -> Pane:
    return Pane(Drawn(lambda width: [hint_line(hints(), press, width)]), id="keys")
