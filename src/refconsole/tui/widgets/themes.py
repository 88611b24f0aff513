"""The themes, and how each role that text can have looks in them.

The roles are not in the stylesheet, because applying so many rules would slow the start.
"""

from functools import cache

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from refconsole.system.settings import THEME_NAMES

# Each colour in the dark, light and terminal themes. The first two keep to the 256 colours, so that any
# terminal shows the same. The last takes those of the terminal's own that read on any background.
_COLOURS = {
    "page": ("#121212", "#ffffff", "ansi_default"),
    "plain": ("#d0d0d0", "#262626", "ansi_default"),
    "strong": ("#ffffff", "#000000", "ansi_default"),
    "dim": ("#949494", "#626262", "ansi_default"),
    "rule": ("#585858", "#a8a8a8", "ansi_default"),
    "field": ("#303030", "#e4e4e4", "ansi_default"),
    "accent": ("#5fafd7", "#005faf", "ansi_cyan"),
    "good": ("#87d787", "#005f00", "ansi_green"),
    "warn": ("#ffd75f", "#875f00", "ansi_magenta"),
    "bad": ("#ff8787", "#af0000", "ansi_red"),
    "blue": ("#87afff", "#005fd7", "ansi_bright_blue"),
    "red": ("#ff5f5f", "#d70000", "ansi_red"),
    "green": ("#5fd75f", "#008700", "ansi_green"),
    "gold": ("#d7af00", "#875f00", "ansi_yellow"),
    "purple": ("#d787ff", "#8700af", "ansi_magenta"),
    "orange": ("#ff875f", "#af5f00", "ansi_bright_red"),
    "teal": ("#5fd7d7", "#005f5f", "ansi_cyan"),
    "grey": ("#b2b2b2", "#585858", "ansi_default"),
}
# A role's colour, background and emphasis. Any other role is the colour of its name, on the page.
# Whatever must stand out is also bold or reversed, so that it does without colour.
_ROLES = {
    "strong": ("strong", "page", "bold"),
    "bad": ("bad", "page", "bold"),
    "chip": ("accent", "page", "bold reverse"),
    "alarm": ("bad", "page", "bold reverse"),
    "field": ("strong", "field", ""),
    # The terminal's own cursor stands here, and would vanish on a reversed cell.
    "cursor": ("strong", "field", ""),
    "selected": ("accent", "page", "reverse"),
    "paper": ("#ffffff", "#ffffff", ""),
    "ink": ("#ffffff", "#000000", ""),
}


@cache
def style_of(role: str, theme: str) -> Style:
    *names, emphasis = _ROLES.get(role, (role, "page", ""))
    colour, background = (Color.parse(_colour(name, theme)).rich_color for name in names)
    return Style(color=colour, bgcolor=background) + Style.parse(emphasis)


def _colour(name: str, theme: str) -> str:
    return _COLOURS[name][THEME_NAMES.index(theme)] if name in _COLOURS else name


THEMES = [
    Theme(
        name=name,
        dark=name != "light",
        ansi=name == "terminal",
        primary=_colour("accent", name),
        foreground=_colour("plain", name),
        background=_colour("page", name),
        variables={f"ink-{role}": _colour(role, name) for role in ("page", "plain")}
        | {"ansi-background": "ansi_default", "ansi-foreground": "ansi_default"},
    )
    for name in THEME_NAMES
]
