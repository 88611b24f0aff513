"""The hall's live board: the standings over a folder of games, and each table that is under way."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from math import ceil

from textual.app import ComposeResult

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import label_order
from refconsole.engine.text.width import cells, cut, padded
from refconsole.engine.text.words import bracketed, figure
from refconsole.host.league import League, players_of
from refconsole.host.results import GameResult, Results
from refconsole.play.clock.times import local_now
from refconsole.play.scoreboard import time_to_go
from refconsole.tui.widgets.lines import Line, Span, fit, restyled, spread
from refconsole.tui.widgets.pane import Pane, PaneContent
from refconsole.tui.widgets.screen import KeyScreen

_POLL_SECONDS = 1
_POLLS_A_PAGE = 10
_TABLE_WIDTHS = 50, 100
_NAME_WIDTHS = 12, 40
_GAP = 3


class _Columns(PaneContent):
    """Blocks of lines, set down the columns. What does not fit is shown a page at a time."""

    def __init__(self, title: str, empty: str) -> None:
        self._title, self._empty, self._pages = title, empty, 1
        self.page = 0
        self.heading: list[Line] = []
        self.blocks: list[list[Line]] = []
        self.columns, self.width = 1, 0

    def title(self) -> str:
        return self._title

    def corner(self) -> Line:
        return (
            [Span(f"page {self.page % self._pages + 1} of {self._pages}", "dim")] if self._pages > 1 else []
        )

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self._pages = 1
        if not self.blocks:
            return [[Span(self._empty, "dim")]]
        room = self.columns * max(1, (height - len(self.heading)) // len(self.blocks[0]))
        self._pages = ceil(len(self.blocks) / room)
        shown = self.blocks[self.page % self._pages * room :][:room]
        rows = ceil(min(room, len(self.blocks)) / self.columns)
        columns = [list(chain(self.heading, *shown[at : at + rows])) for at in range(0, len(shown), rows)]
        return [
            [span for line in row for span in (Span(" " * _GAP), *fit(line, self.width))][1:]
            for row in zip_longest(*columns, fillvalue=())
        ]


class HallScreen(KeyScreen):
    def __init__(self, results: Results, best: int | None) -> None:
        super().__init__()
        self._results, self._best, self._league = results, best, League(results, best)
        self._polls, self._problem = 0, ""
        self._players = _Columns("Standings", "No game with players has finished yet.")
        self._tables = _Columns("Under way", "No table is playing.")
        self._tables_pane = Pane(self._tables, "top", id="tables")
        self._foot = _Foot()

    def layout_panes(self) -> ComposeResult:
        yield Pane(self._players, "top", id="standings")
        yield self._tables_pane
        yield Pane(self._foot, id="keys")

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)

    def press(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.leave()
        elif key == " ":
            self._polls += _POLLS_A_PAGE - self._polls % _POLLS_A_PAGE

    def prepare(self) -> None:
        league, tables, (width, height) = self._league, self._tables, self.app.size
        width += _GAP - 2
        under_way = sorted(league.under_way, key=lambda game: label_order(game.outcome.subtitle))
        # The tables may have a third of the screen, and whatever the standings leave.
        room = max(1, height // 6, (height - len(league.players) - 5) // 2)
        least, most = _TABLE_WIDTHS
        tables.columns = max(1, min(width // least, ceil(len(under_way) / room)))
        tables.width = min(most, width // tables.columns - _GAP)
        tables.blocks = [_table_lines(game, tables.width) for game in under_way]
        rows = 2 * max(1, min(ceil(len(under_way) / tables.columns), room))
        self._tables_pane.styles.height = rows + 1
        self._set_players(width, max(1, height - rows - 4))
        self._players.page = tables.page = self._polls // _POLLS_A_PAGE
        unread = ", ".join(path.name for path in league.skipped)
        self._foot.left = [Span(f" {league.summary} ", "dim"), Span(unread and f"Not read: {unread}", "warn")]
        self._foot.badge = Span(" STALE ", "alarm") if self._problem else Span("live", "good")

    def _set_players(self, width: int, height: int) -> None:
        players, view = self._league.players, self._players
        rows = [("", "", "Pts", "W-D-L", "Score")] + [
            (
                str(each.place),
                each.name,
                str(each.ranking),
                f"{each.wins}-{each.draws}-{each.losses}",
                figure(each.score),
            )
            for each in players
        ]
        places, names, *figures = (max(map(cells, column)) for column in zip(*rows, strict=True))
        around = places + 1 + sum(figures) + 2 * len(figures)
        least, most = _NAME_WIDTHS
        view.columns = max(1, min(ceil(len(players) / height), width // (around + min(names, least) + _GAP)))
        names = min(names, most, width // view.columns - around - _GAP)
        view.width = around + names
        heading, *lines = (
            [
                Span(f"{place:>{places}} ", "dim"),
                Span(padded(name, names), "strong"),
                *map(
                    Span,
                    (f"  {text:>{room}}" for text, room in zip(rest, figures, strict=True)),
                    ("accent", "plain", "plain"),
                ),
            ]
            for place, name, *rest in rows
        )
        view.heading, view.blocks = [restyled(heading, "dim")], [[line] for line in lines]

    def _poll(self) -> None:
        self._polls += 1
        try:
            if self._results.poll():
                self._league = League(self._results, self._best)
            self._problem = ""
        except Refusal as refusal:
            self._problem = str(refusal)
        self.repaint()


class _Foot(PaneContent):
    left: Line = ()
    badge = Span("")

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return [spread([*self.left, Span("  Space next page  q leave", "dim")], [self.badge], width - 1)]


def _table_lines(game: GameResult, width: int) -> list[Line]:
    outcome = game.outcome
    name = [
        Span(outcome.subtitle and f"{outcome.subtitle}  ", "strong"),
        Span(game.title, "dim" if outcome.subtitle else "strong"),
    ]
    time = ", ".join(filter(None, [outcome.turn_words, time_to_go(game.slot, local_now())]))
    camps = []
    for camp, points in outcome.scores.items():
        score = f" {figure(points)}"
        who = cut(camp + bracketed(players_of(game, camp)), width // len(outcome.scores) - len(score) - 2)
        camps += [Span(f"  {who}", outcome.colors[camp]), Span(score, "strong")]
    return [spread(name, [Span(time)], width), camps]
