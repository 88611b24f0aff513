"""The themes, and how each role that text can have looks in them.

The roles are not in the stylesheet, because applying so many rules would slow the start.
"""

from attrs import frozen
from rich.style import Style
from textual.color import Color
from textual.theme import Theme

from refconsole.engine.views.colors import COLORS


@frozen(eq=False, repr=False)
class _Look:
    """A colour is the name of one of the theme's, or is written out."""

    colour: str
    background: str = "page"
    bold: bool | None = None
    reverse: bool | None = None


# Whatever must stand out is also bold or reversed, so that it does without colour.
_ROLES = {
    **{name: _Look(name) for name in ("plain", "dim", "accent", "good", "warn", "rule", *COLORS)},
    "strong": _Look("strong", bold=True),
    "bad": _Look("bad", bold=True),
    "chip": _Look("accent", bold=True, reverse=True),
    "alarm": _Look("bad", bold=True, reverse=True),
    "field": _Look("strong", "field"),
    # The terminal's own cursor stands here, and would vanish on a reversed cell.
    "cursor": _Look("strong", "field"),
    "selected": _Look("accent", reverse=True),
    "paper": _Look("#ffffff", "#ffffff"),
    "ink": _Look("#ffffff", "#000000"),
}


def style_of(role: str, theme: Theme) -> Style:
    look = _ROLES[role]
    colour, background = (
        Color.parse(theme.variables.get(f"ink-{name}", name)).rich_color
        for name in (look.colour, look.background)
    )
    return Style(color=colour, bgcolor=background, bold=look.bold, reverse=look.reverse)


def _theme(name: str, *, dark: bool, ansi: bool = False, **colours: str) -> Theme:
    return Theme(
        name=name,
        dark=dark,
        ansi=ansi,
        primary=colours["accent"],
        foreground=colours["plain"],
        background=colours["page"],
        variables={f"ink-{role}": colour for role, colour in colours.items()}
        | {"ansi-background": "ansi_default", "ansi-foreground": "ansi_default"},
    )


# Each colour is one of the 256, so that a terminal without true colour shows the same.
THEMES = (
    _theme(
        "dark",
        dark=True,
        page="#121212",
        plain="#d0d0d0",
        strong="#ffffff",
        dim="#949494",
        rule="#585858",
        field="#303030",
        accent="#5fafd7",
        good="#87d787",
        warn="#ffd75f",
        bad="#ff8787",
        blue="#87afff",
        red="#ff5f5f",
        green="#5fd75f",
        gold="#d7af00",
        purple="#d787ff",
        orange="#ff875f",
        teal="#5fd7d7",
        grey="#b2b2b2",
    ),
    _theme(
        "light",
        dark=False,
        page="#ffffff",
        plain="#262626",
        strong="#000000",
        dim="#626262",
        rule="#a8a8a8",
        field="#e4e4e4",
        accent="#005faf",
        good="#005f00",
        warn="#875f00",
        bad="#af0000",
        blue="#005fd7",
        red="#d70000",
        green="#008700",
        gold="#875f00",
        purple="#8700af",
        orange="#af5f00",
        teal="#005f5f",
        grey="#585858",
    ),
    # The terminal's own colours, of those that read on both a dark and a light background.
    _theme(
        "terminal",
        dark=True,
        ansi=True,
        page="ansi_default",
        plain="ansi_default",
        strong="ansi_default",
        dim="ansi_default",
        rule="ansi_default",
        field="ansi_default",
        accent="ansi_cyan",
        good="ansi_green",
        warn="ansi_magenta",
        bad="ansi_red",
        blue="ansi_bright_blue",
        red="ansi_red",
        green="ansi_green",
        gold="ansi_yellow",
        purple="ansi_magenta",
        orange="ansi_bright_red",
        teal="ansi_cyan",
        grey="ansi_default",
    ),
)
