"""Laying out the entries of one step: a sign, the outcome, points in the margin and the working beneath."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from attrs import evolve

from refconsole.engine.model.log import Sign
from refconsole.engine.text.width import cells, wrapped
from refconsole.engine.text.words import bracketed, signed
from refconsole.engine.views.digest import BETWEEN, SIGNS, DigestEntry
from refconsole.play.view import GameView
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.lines import Click, Line, Span, fit, flowed, width_of

_LOOKS: Mapping[Sign, tuple[str, str, str]] = {
    "result": ("★", "good", "strong"),
    "kill": ("✖", "bad", "strong"),
    "disabled": ("◐", "warn", "plain"),
    "harm": ("▼", "warn", "plain"),
    "objective": ("◆", "good", "plain"),
    "forced": ("!", "bad", "bad"),
    "gain": ("▲", "good", "plain"),
    "arrival": ("+", "good", "plain"),
    "note": ("»", "accent", "accent"),
    "comment": ("¶", "accent", "accent"),
    "miss": ("○", "dim", "plain"),
    "plain": ("·", "dim", "plain"),
    "quiet": ("·", "dim", "dim"),
}
"""Each sign's character and its role, and the role of the outcome."""
_INDENT = 2
_LEAST_FOR_OUTCOME = 18
_SHOWS_ALL = "(Enter on it shows all)"
_CLAUSE = re.compile("(?<=[,;]) ")


def entry_lines(
    game_view: GameView, entry: DigestEntry, width: int, unfold: Click | None = None
) -> list[Line]:
    if entry.sign == "turn":
        return [_turn_rule(game_view, entry.outcome, width)]
    colors, room = colors_of(game_view), width - _INDENT
    role = _LOOKS[entry.sign][2]
    lines = _outcome_lines(game_view, entry, role, room)
    working = [
        [Span(line, "dim")]
        for each in entry.working
        for line in _packed(each.split(BETWEEN), BETWEEN, room - 1)
    ]
    if entry.abridged:
        working[-1:] = flowed([*working[-1:], [Span(_SHOWS_ALL, "dim", unfold)]], room - 1, " ")
    lines += [[Span(" "), *colors.painted(line)] for line in working]
    return [[Span(" " * _INDENT) if index else sign_of(entry), *line] for index, line in enumerate(lines)]


def sign_of(entry: DigestEntry) -> Span:
    character, role, _ = _LOOKS.get(entry.sign, _LOOKS["plain"])
    return Span(f"{character} ", role)


def squeezed(
    game_view: GameView, entries: Sequence[DigestEntry], width: int, height: int
) -> list[DigestEntry]:
    """Cut a step down to fit. The working is dropped first, and then the least important entries."""
    kept = list(entries)
    heights = [len(entry_lines(game_view, entry, width)) for entry in kept]
    least_first = sorted(range(len(kept)), key=lambda place: (SIGNS.index(kept[place].sign), place))[::-1]
    for place in least_first:
        while sum(heights) > height and kept[place].working:
            kept[place] = evolve(kept[place], working=kept[place].working[:-1], abridged=False)
            heights[place] = len(entry_lines(game_view, kept[place], width))
    for place in least_first[:-1]:
        if sum(heights) > height:
            heights[place] = 0
    return [entry for entry, lines in zip(kept, heights, strict=True) if lines]


def as_text(game_view: GameView, entries: Sequence[DigestEntry]) -> str:
    """Return entries as plain text for the clipboard, neither wrapped nor cut."""
    lines = []
    for entry in entries:
        points = bracketed(", ".join(span.text for span in _shares(game_view, entry)))
        lines += [entry.outcome + points, *(f"  {each}" for each in entry.working)]
    return "\n".join(lines)


def _shares(game_view: GameView, entry: DigestEntry) -> list[Span]:
    role, name_of = colors_of(game_view).role, game_view.state.name_of
    return [Span(f"{name_of(party)} {signed(points)}", role(party)) for party, points in entry.points]


def _outcome_lines(game_view: GameView, entry: DigestEntry, role: str, width: int) -> list[Line]:
    """Lay out an outcome with its points in the right margin, or beneath it if long names leave no room."""
    points = [[span] for span in _shares(game_view, entry)]
    margin = max((width_of(line) + 1 for line in points), default=0)
    room = width - margin if width - margin >= _LEAST_FOR_OUTCOME else width
    # A break between clauses reads better, but is not worth a line.
    texts = min(_packed(_CLAUSE.split(entry.outcome), " ", room), wrapped(entry.outcome, room), key=len)
    lines = [colors_of(game_view).painted([Span(text, role)]) for text in texts or [""]]
    margins: list[list[Span]] = [[]] * len(lines) + points if room == width else points
    return [
        [*fit(line, max(0, width - width_of(right))), *right] if right else line
        for line, right in zip_longest(lines, margins, fillvalue=list[Span]())
    ]


def _packed(pieces: Sequence[str], gap: str, width: int) -> list[str]:
    """Wrap text into lines, breaking between the pieces where they are short enough."""
    lines: list[str] = []
    for first, *rest in filter(None, (wrapped(piece, width) for piece in pieces)):
        if lines and not rest and cells(lines[-1] + gap + first) <= width:
            lines[-1] += gap + first
        else:
            lines += [first, *rest]
    return lines


def _turn_rule(game_view: GameView, text: str, width: int) -> Line:
    role = colors_of(game_view).role
    words = [Span(word, role(word, "strong")) for word in re.split("( )", text.removesuffix("."))]
    return [Span("── ", "rule"), *words, Span(f" {'─' * (width - width_of(words) - 4)}", "rule")]
