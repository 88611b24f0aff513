"""The projector's scoreboard, in a terminal."""

from collections.abc import Hashable, Sequence
from math import ceil

from refconsole.engine.text.width import cells, cut, padded
from refconsole.engine.text.words import figure
from refconsole.play.scoreboard import Gauge, Scoreboard, Standing
from refconsole.play.view import GameView
from refconsole.tui.panes.pagers import results_lines
from refconsole.tui.panes.sheets import bar
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.lines import (
    Line,
    Span,
    fit,
    flowed,
    in_columns,
    paragraph,
    side_by_side,
    spread,
    width_of,
)
from refconsole.tui.widgets.pane import PaneContent

_SHAPES = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..",
    ".": ". . . . #",
}
"""Big digits, for reading across a room: the dots of each row, with spaces between rows."""
_DIGIT_HEIGHT = 5
_LEAST_GAUGE = 24
_LEAST_LATEST = 3
_LEAST_PLAYER = 18
_USUAL_COLUMNS = 4
_AROUND_A_NAME = 6
"""The cells for a player's place, and for the gaps."""


class ScoreboardView(PaneContent):
    def __init__(self, game_view: GameView) -> None:
        self.game_view = game_view
        self.clock = ""
        self.badge = Span("")

    def stamp(self) -> Hashable:
        return self.game_view, self.clock, self.badge

    def lines(self, width: int, height: int) -> Sequence[Line]:
        board, inner = Scoreboard(self.game_view), width - 2
        turn, title = Span(board.turn.upper(), "strong"), Span(f"   {board.title}", "dim")
        actor = Span(f"   {board.actor.upper()}", board.actor_hue or "strong")
        right = [Span(self.clock, "strong"), Span("  "), self.badge]
        lines: list[Line] = [
            spread([turn, actor, title], right, inner),
            [Span("" if board.result else board.remark, "strong")],
            *_scores(board.scores, inner, height),
            (),
        ]
        room = height - len(lines)
        if board.result:
            whole = results_lines(self.game_view, inner)
            verdict = [*paragraph(board.result, inner, "strong"), ()]
            brief = [*verdict, *_players(board.players, inner, room - len(verdict))]
            lines += whole if len(whole) <= room else brief
        else:
            lines += _players(board.players, inner, room // 3)
            lines += _gauges(board.gauges, inner, height - len(lines) - _LEAST_LATEST - 1)
            colors = colors_of(self.game_view)
            lines += (
                colors.painted([Span(text, "plain" if place else "strong")])
                for place, text in enumerate(board.latest)
            )
        return [[Span(" "), *line] for line in lines]


def _centred(line: Line, width: int) -> list[Span]:
    return fit([Span(" " * max(0, (width - width_of(line)) // 2)), *line], width)


def _scores(scores: Sequence[Standing], width: int, height: int) -> list[Line]:
    """Side by side, in the biggest figures that fit."""
    each = width // len(scores)
    for across, down in ((4, 2), (2, 1), (1, 1)):
        numbers = [_big_number(figure(score.points), across, down) for score in scores]
        if _DIGIT_HEIGHT * down <= height // 4 + 1 and all(len(number[0]) + 2 <= each for number in numbers):
            blocks = [
                [
                    _centred([Span(text, score.hue)], each)
                    for text in (cut(score.name.upper(), each - 1), "", *rows)
                ]
                for score, rows in zip(scores, numbers, strict=True)
            ]
            return [side_by_side(row, "") for row in zip(*blocks, strict=True)]
    plain = (
        [Span(f"{score.name.upper()} ", score.hue), Span(figure(score.points), "strong")] for score in scores
    )
    return [_centred(line, width) for line in flowed(plain, width, "   ")]


def _players(players: Sequence[Standing], width: int, height: int) -> list[Line]:
    """In columns, best first, with names cut to fit. Any for whom there is no room are left out."""
    if not players or height < 1:
        return []
    points = max(len(figure(player.points)) for player in players)
    whole = max(cells(player.shown) for player in players) + points + _AROUND_A_NAME
    columns = max(ceil(len(players) / height), min(width // whole, _USUAL_COLUMNS))
    columns = max(1, min(columns, width // _LEAST_PLAYER, len(players)))
    name = min(whole, width // columns) - points - _AROUND_A_NAME
    pieces = [
        [
            Span(f"{player.place:>2} ", "dim"),
            Span(padded(player.shown, name), player.hue),
            Span(f" {figure(player.points):>{points}}  ", "strong"),
        ]
        for player in players[: columns * height]
    ]
    margin = Span(" " * ((width - columns * width_of(pieces[0])) // 2))
    return [*([margin, *line] for line in in_columns(pieces, columns, "")), ()]


def _gauges(gauges: Sequence[Gauge], width: int, height: int) -> list[Line]:
    if not gauges or height < 1:
        return []
    columns = min(ceil(len(gauges) / height), max(1, width // _LEAST_GAUGE))
    gauges, each = gauges[: columns * height], (width + 3) // columns - 3
    label = min(max(cells(gauge.label) for gauge in gauges), each // 3)
    counts = [f" {gauge.track.value}/{gauge.track.full}" for gauge in gauges]
    count = max(map(len, counts))
    pieces = [
        [
            Span(f"{padded(gauge.label, label)} ", gauge.hue),
            *bar(gauge.track, each - label - count - 1, marks=False),
            Span(text.rjust(count), "strong"),
        ]
        for gauge, text in zip(gauges, counts, strict=True)
    ]
    return [*in_columns(pieces, columns, "   "), ()]


def _big_number(number: str, across: int, down: int) -> list[str]:
    """Each dot of its shapes takes so many cells `across` and `down`."""
    rows = (".".join(_SHAPES[sign].split()[row] for sign in number) for row in range(_DIGIT_HEIGHT))
    return [row.replace(".", " " * across).replace("#", "█" * across) for row in rows for _ in range(down)]
