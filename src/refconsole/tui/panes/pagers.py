"""Boxes to read: help and other references, a link with its QR code, and the itemised result."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import zip_longest

from refconsole.commands.plain_text import reference_lines
from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Reference
from refconsole.engine.rules.hiding import score_warning
from refconsole.engine.rules.score import breakdown, camps, places, sides_of, standings, total
from refconsole.engine.rules.victory import result_remark
from refconsole.engine.text.width import cells, padded
from refconsole.engine.text.words import adding_up, capital, figure, signed
from refconsole.engine.views.score import encounter_lines
from refconsole.play.reply import Link
from refconsole.play.view import GameView
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.dialogs import Pager
from refconsole.tui.widgets.lines import Line, Span, flowed, paragraph, width_of

_WIDEST_NAME = 28
_LEAST_ITEMS = 24
_TEXT_WIDTH = 100
_ROWS_ROUND_A_CODE = 7
"""The box's margins and frame, and the link."""
_LEAST_FOR_TEXT = 24


def results_box(game_view: GameView) -> Pager:
    return Pager("Result" if game_view.state.result else "Score", partial(results_lines, game_view))


def results_text(game_view: GameView) -> str:
    lines = results_lines(game_view, _TEXT_WIDTH)
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def results_lines(game_view: GameView, width: int, *, brief: bool = False) -> list[Line]:
    """`brief` leaves out the items and the blank lines."""
    state, gap = game_view.state, [] if brief else [()]
    items = {} if brief else breakdown(state)
    names = {party: _name_in_results(state, party) for party in state.points}
    name_width = min(_WIDEST_NAME, max(map(cells, names.values())))
    points_width = max(len(figure(total(state, party))) for party in names)

    def rows(place: str, party: str) -> list[Line]:
        lead = [
            Span(f"{place:>3} ", "dim"),
            Span(padded(names[party], name_width), colors_of(game_view).role(party)),
            Span(f"  {figure(total(state, party)):>{points_width}}  ", "strong"),
        ]
        return _itemised(lead, adding_up(items.get(party, {})), width)

    lines = paragraph(capital(state.result), width, "strong") if state.result else []
    if remark := result_remark(state):
        lines += paragraph(remark, width, "dim" if state.result else "strong")
    lines += gap if lines else []
    for place, camp, _ in places(state, camps(state)):
        lines += rows(f"{place}.", camp)
        for side, _ in standings(state, sides_of(state, camp) if camp not in state.sides else ()):
            lines += rows("", side)
    if state.players:
        lines += [*gap, [Span("Players", "dim")]]
        for place, player, _ in places(state, state.players):
            lines += rows(f"{place}.", player)
    if state.earlier:
        lines += [*gap, *paragraph("\n".join(encounter_lines(state)), width, "dim")]
    if game_view.viewer.is_referee and (warning := score_warning(state)):
        lines += [*gap, *paragraph(warning, width, "warn")]
    return lines


def _itemised(lead: Line, reasons: Mapping[str, Fraction], width: int) -> list[Line]:
    """The reasons stand beside the lead or, where there is little room, beneath it."""
    items = [[Span(f"{reason} ", "dim"), Span(signed(points))] for reason, points in reasons.items()]
    indent = width_of(lead)
    if width - indent < _LEAST_ITEMS:
        return [lead, *([Span(" " * 6), *line] for line in flowed(items, width - 6))]
    first, *rest = flowed(items, width - indent) or [[]]
    return [[*lead, *first], *([Span(" " * indent), *line] for line in rest)]


def _name_in_results(state: State, party: str) -> str:
    if party in state.players:
        return f"{state.name_of(party)} ({state.players[party]})"
    name = f" {party}" if party in state.teams else party.upper()
    return f"{name} (conceded)" if party in state.conceded else name


def reference_pager(references: Sequence[Reference], heading: str = "Help") -> Pager:
    @cache
    def content(width: int) -> list[Line]:
        lines: list[Line] = []
        for reference in references:
            title, *rest = reference_lines(reference, width)
            lines += [(), [Span(title, "accent")], *([Span(line)] for line in rest)]
        return lines[1:]

    return Pager(heading, content)


def link_box(link: Link, screen_height: Callable[[], int], *, ascii_only: bool) -> Pager:
    from refconsole.system.qr_code import qr_cells

    def content(width: int) -> Sequence[Line]:
        url = paragraph(link.url, width, "strong")
        if not link.is_for_phones:
            return [*url, (), *paragraph(link.note, width)]
        drawn = qr_cells(link.url, screen_height() - _ROWS_ROUND_A_CODE, width, ascii_only=ascii_only)
        if not drawn:
            return [*url, (), *paragraph(f"{link.note} Make the window taller to see its QR code.", width)]
        code = [
            [Span(text, "paper" if colour == "light" else "ink") for text, colour in row] for row in drawn
        ]
        room = width - width_of(code[0]) - 2
        if room < _LEAST_FOR_TEXT:
            return [*url, *code, *paragraph(link.note, width)]
        beside = [(), *paragraph(link.note, room)][: len(code)]
        return [*url, *([*row, Span("  "), *text] for row, text in zip_longest(code, beside, fillvalue=()))]

    return Pager(link.title, content)
