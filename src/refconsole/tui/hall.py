"""The hall's live board: the standings over a folder of games, and each table that is under way."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from math import ceil

from textual.app import ComposeResult

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import label_order
from refconsole.engine.text.width import cells, cut, padded
from refconsole.engine.text.words import bracketed, figure, joined
from refconsole.host.league import League, players_of
from refconsole.host.results import GameResult, Results
from refconsole.play.clock import local_now, time_to_go
from refconsole.tui.widgets.lines import Line, Span, fit, restyled, side_by_side, spread
from refconsole.tui.widgets.pane import Drawn, Pane, PaneContent
from refconsole.tui.widgets.screen import KeyScreen

_POLL_SECONDS = 1
_POLLS_A_PAGE = 10
_TABLE_WIDTHS = 50, 100
_NAME_WIDTHS = 12, 40
_GAP = 3


class _Columns(PaneContent):
    """Blocks of lines, set down the columns. What does not fit is shown a page at a time."""

    def __init__(self, heading: str, empty: str) -> None:
        self.heading, self._empty, self.pages = heading, empty, 1
        self.page = 0
        self.header: list[Line] = []
        self.blocks: list[list[Line]] = []
        self.columns, self.width = 1, 0

    def corner(self) -> Line:
        place = f"page {self.page % self.pages + 1} of {self.pages}"
        return [Span(place if self.pages > 1 else "", "dim")]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self.pages = 1
        if not self.blocks:
            return [[Span(self._empty, "dim")]]
        room = self.columns * max(1, (height - len(self.header)) // len(self.blocks[0]))
        self.pages = ceil(len(self.blocks) / room)
        shown = self.blocks[self.page % self.pages * room :][:room]
        rows = ceil(min(room, len(self.blocks)) / self.columns)
        columns = [list(chain(self.header, *shown[at : at + rows])) for at in range(0, len(shown), rows)]
        across = zip_longest(*columns, fillvalue=())
        return [side_by_side((fit(line, self.width) for line in row), " " * _GAP) for row in across]


class HallScreen(KeyScreen):
    def __init__(self, results: Results, best: int | None) -> None:
        super().__init__()
        self._results, self._best, self._league = results, best, League(results, best)
        self._polls, self._is_stale = 0, False
        self._players = _Columns("Standings", "No game with players has finished yet.")
        self._tables = _Columns("Under way", "No table is playing.")
        self._tables_pane = Pane(self._tables, "top", id="tables")

    def layout_panes(self) -> ComposeResult:
        yield Pane(self._players, "top", id="standings")
        yield self._tables_pane
        yield Pane(Drawn(self._foot), id="keys")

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

    def _foot(self, width: int) -> list[Line]:
        unread = ", ".join(path.name for path in self._league.skipped)
        left = [Span(f" {self._league.summary} ", "dim"), Span(unread and f"Not read: {unread}", "warn")]
        badge = Span(" STALE ", "alarm") if self._is_stale else Span("live", "good")
        keys = "Space next page  q leave" if max(self._players.pages, self._tables.pages) > 1 else "q leave"
        return [spread([*left, Span(f"  {keys}", "dim")], [badge], width - 1)]

    def _set_players(self, width: int, height: int) -> None:
        players, view = self._league.players, self._players
        rows = [("", "", "Pts", "W-D-L", "Score")]
        for each in players:
            record = f"{each.wins}-{each.draws}-{each.losses}"
            rows.append((str(each.place), each.name, str(each.ranking), record, figure(each.score)))
        places, names, *figures = (max(map(cells, column)) for column in zip(*rows, strict=True))
        around = places + 1 + sum(figures) + 2 * len(figures)
        least, most = _NAME_WIDTHS
        view.columns = max(1, min(ceil(len(players) / height), width // (around + min(names, least) + _GAP)))
        names = min(names, most, width // view.columns - around - _GAP)
        view.width = around + names
        lines: list[Line] = []
        for place, name, *rest in rows:
            ranking, *others = (f"  {text:>{room}}" for text, room in zip(rest, figures, strict=True))
            who = [Span(f"{place:>{places}} ", "dim"), Span(padded(name, names), "strong")]
            lines.append([*who, Span(ranking, "accent"), Span("".join(others))])
        view.header, view.blocks = [restyled(lines[0], "dim")], [[line] for line in lines[1:]]

    def _poll(self) -> None:
        self._polls += 1
        try:
            if self._results.poll():
                self._league = League(self._results, self._best)
            self._is_stale = False
        except Refusal:
            self._is_stale = True
        self.repaint()


def _table_lines(game: GameResult, width: int) -> list[Line]:
    outcome = game.outcome
    name = [
        Span(outcome.subtitle and f"{outcome.subtitle}  ", "strong"),
        Span(game.title, "dim" if outcome.subtitle else "strong"),
    ]
    time = joined(outcome.turn_words, time_to_go(game.slot, local_now()))
    camps = []
    for camp, points in outcome.scores.items():
        score = f" {figure(points)}"
        who = cut(camp + bracketed(players_of(game, camp)), width // len(outcome.scores) - len(score) - 2)
        camps += [Span(f"  {who}", outcome.colors[camp]), Span(score, "strong")]
    return [spread(name, [Span(time)], width), camps]
