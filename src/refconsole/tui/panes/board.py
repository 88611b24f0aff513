"""The status board: every featured unit at a glance, and as many in full as there is room for."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import ceil

from refconsole.commands.plain_text import reference_lines
from refconsole.engine.rules.score import standings
from refconsole.engine.text.width import cells
from refconsole.engine.text.words import figure
from refconsole.play.view import GameView
from refconsole.tui.panes.pagers import results_lines
from refconsole.tui.panes.sheets import full_sheet, small_sheet
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.cursor import ListCursor
from refconsole.tui.widgets.lines import Line, Span, clickable, fit, flowed, in_columns
from refconsole.tui.widgets.pane import PaneContent

_CELL_BAR = 7
_LEAST_SHEET = 4
_ROOM_FOR_ITEMS = 16


class BoardView(PaneContent):
    keys = (("up down", "unit"), ("pageup pagedown", "scroll"))

    def __init__(self, game_view: GameView, zoom: Callable[[], object]) -> None:
        self.game_view = game_view
        self.pointed: str | None = None
        """The unit that the roster or the action being written points at."""
        self._zoom = zoom
        self._pinned: tuple[GameView, str] | None = None
        self._cursor = ListCursor(-1)
        self._main_table: tuple[Hashable, list[Line]] = (None, [])
        self._wanted: tuple[Hashable, int] = (None, 0)

    @property
    def selected(self) -> str | None:
        game_view = self.game_view
        pinned = self._pinned[1] if self._pinned and self._pinned[0] is game_view else None
        fighting = [label for label in game_view.in_action if label in game_view.featured]
        # The one that was just hit says most. After that, the one whose turn it is.
        is_news = game_view.last_hit in fighting or game_view.records(game_view.line[-1]) or not fighting
        hit_first = [game_view.last_hit] if is_news else []
        choices = (self.pointed, pinned, *hit_first, *fighting, *game_view.featured[:1])
        things = game_view.state.on_roster
        return next((label for label in choices if label in things), None)

    @property
    def _shows_result(self) -> bool:
        is_pinned = self._pinned and self._pinned[0] is self.game_view
        return bool(self.game_view.state.result) and not (self.pointed or is_pinned)

    def pin(self, label: str) -> None:
        """Show a unit in full until the next step."""
        self._pinned = self.game_view, label
        self._cursor.top = 0

    def press(self, key: str) -> None:
        featured = list(self.game_view.featured)
        if key in ("up", "down", "left", "right") and featured:
            place = featured.index(self.selected) if self.selected in featured else -1
            self.pin(featured[(place + (1 if key in ("down", "right") else -1)) % len(featured)])
        elif key in ("pageup", "pagedown"):
            self.scroll(8 if key == "pagedown" else -8)

    def title(self) -> str:
        return "Result" if self._shows_result else "Status"

    def click_title(self) -> None:
        self._zoom()

    def stamp(self) -> Hashable:
        return self.game_view, self.selected, self._shows_result, self._cursor.top

    def wanted_height(self, width: int, most: int) -> int:
        """The lines to ask for. While the same units are featured it never falls, so the panes stay still."""
        if self.game_view.state.result:
            return most
        featured = self.game_view.featured
        stamp = len(featured), width, most
        could_all_fit = _could_all_fit(len(featured), most)
        measured = featured if could_all_fit else [self.game_view.last_hit or featured[0]]
        heights = [len(self._sheet(label, width)) for label in measured]
        in_full = sum(heights) + len(heights) - 1
        wanted = in_full if could_all_fit and in_full <= most else len(featured) + max(heights) + 1
        kept = self._wanted[1] if self._wanted[0] == stamp else _LEAST_SHEET
        self._wanted = stamp, min(most, max(wanted, kept))
        return self._wanted[1]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if self._shows_result:
            lines = results_lines(self.game_view, width, brief=height < _ROOM_FOR_ITEMS)
        else:
            lines = self._with_foot(self._sheet_lines(width, height), width, height)
        window = self.window(self._cursor, len(lines), height)
        empty = [Span("A unit's sheet shows here when it is picked.", "dim")]
        return lines[window.start : window.stop] or [empty]

    def _with_foot(self, lines: list[Line], width: int, height: int) -> list[Line]:
        """What fills spare room stands at the foot, where it stays still as the sheets change."""
        foot: list[Line] = []
        for extra in (self._standings, self._reference):
            room = height - len(lines) - len(foot) - 1
            if room > 0 and 0 < len(more := extra(width)) <= room:
                foot += [(), *more]
        return [*lines, *[()] * (height - len(lines) - len(foot)), *foot] if foot else lines

    def _sheet(self, label: str, width: int, *, chosen: bool = False, with_rules: bool = False) -> list[Line]:
        sheet = self.game_view.sheet(label)
        return full_sheet(sheet, self._color(label), width, chosen=chosen, with_rules=with_rules)

    def _sheet_lines(self, width: int, height: int) -> list[Line]:
        featured, selected = list(self.game_view.featured), self.selected
        if selected is None:
            return []
        shown = featured if selected in featured else [selected, *featured]
        if _could_all_fit(len(shown), height):
            for ruled in (shown, [selected], []):
                if len(lines := self._in_full(shown, ruled, width)) <= height:
                    return lines
        sheet = self._sheet(selected, width, chosen=True)
        if shown == [selected] or height <= _LEAST_SHEET + 1:
            return sheet
        glance = self._glance(featured, width, height - min(len(sheet), _LEAST_SHEET + 1))
        ruled_sheet = self._sheet(selected, width, chosen=True, with_rules=True)
        sheet = ruled_sheet if len(glance) + len(ruled_sheet) < height else sheet
        return [*glance, *([()] if len(glance) + len(sheet) < height else []), *sheet]

    def _in_full(self, labels: Sequence[str], ruled: Sequence[str], width: int) -> list[Line]:
        lines: list[Line] = []
        for label in labels:
            chosen = label == self.selected and len(labels) > 1
            sheet = self._sheet(label, width, chosen=chosen, with_rules=label in ruled)
            lines += [(), *(clickable(line, partial(self.pin, label)) for line in sheet)]
        return lines[1:]

    def _glance(self, labels: Sequence[str], width: int, height: int) -> list[Line]:
        """List units briefly: a line each if they fit, otherwise in columns that narrow as needed."""
        height, selected = max(1, height), self.selected
        column = min(max(map(cells, labels)), 10)
        most = max(1, (width + 1) // (column + _CELL_BAR + 1))
        count = min(ceil(len(labels) / height), most)
        if len(labels) > count * height:
            page = labels.index(selected) // (count * height) if selected in labels else 0
            labels = labels[page * count * height :][: count * height]
        each = (width + 1) // count - 1
        pieces = []
        for label in labels:
            sheet = self.game_view.sheet(label)
            line = small_sheet(sheet, self._color(label), column, each, chosen=label == selected)
            pieces.append(clickable(fit(line, each), partial(self.pin, label)))
        return in_columns(pieces, count, " ")

    def _standings(self, width: int) -> list[Line]:
        state, colors, lines = self.game_view.state, colors_of(self.game_view), list[Line]()
        for title, parties in (("Sides", state.sides if state.teams else ()), ("Players", state.players)):
            ranked = [
                [Span(f"{state.name_of(name)} ", colors.role(name)), Span(figure(points), "strong")]
                for name, points in standings(state, parties)
            ]
            lines += flowed([[Span(title, "dim")], *ranked], width) if ranked else []
        return lines

    def _color(self, label: str) -> str:
        return colors_of(self.game_view).role(label, "strong")

    def _reference(self, width: int) -> list[Line]:
        state = self.game_view.state
        stamp = width, *state.options.values()
        if self._main_table[0] != stamp:
            pages = state.game.references(state)[:1]
            texts = enumerate(text for page in pages for text in reference_lines(page, width))
            self._main_table = stamp, [[Span(text, "dim" if at else "accent")] for at, text in texts]
        return self._main_table[1]


def _could_all_fit(count: int, height: int) -> bool:
    """A full sheet takes at least two lines, and a blank one after it."""
    return count * 3 <= height + 2
