"""The roster: units by group, folded and filtered, with the destroyed out of the way."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import lru_cache, partial

from attrs import evolve, frozen

from refconsole.engine.model.shown import Group, Row
from refconsole.engine.text.width import cells, cut, padded, wrapped
from refconsole.play.view import GameView
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.cursor import ListCursor
from refconsole.tui.widgets.editor import LineEditor
from refconsole.tui.widgets.lines import Line, Span, clickable, list_row, spread, width_of
from refconsole.tui.widgets.pane import PaneContent

# With more units than this, only the groups whose turn it is start unfolded.
_FOLD_FROM = 40
_TONES = {"ready": "good", "plain": "plain", "spent": "dim", "warning": "warn", "gone": "dim"}
_LEAST_NAME = 10
_STATUS_ROOM = 14


@frozen
class _Item:
    group: Group
    label: str = ""
    gone: int = 0
    """If this is not 0, the item is the line that stands for this many units that are out of the game."""


class RosterView(PaneContent):
    keys = (("up down", "move"), ("enter", "pick"), ("left right", "fold"), ("a-z", "filter"))
    types_in_title = True

    def __init__(
        self, game_view: GameView, picked: Callable[[str], object], take_focus: Callable[[], object]
    ) -> None:
        self.game_view = game_view
        self.filter = LineEditor(longest=60)
        self.marked: Collection[str] = ()
        """The units that the action being written names."""
        self.drawn: Collection[str] = ()
        """The units whose rows were last drawn."""
        self._picked = picked
        self._take_focus = take_focus
        self._cursor = ListCursor()
        self._folded: dict[str, bool] = {}
        self._showing_gone: set[str] = set()
        self._listed: tuple[Hashable, list[_Item]] = (None, [])
        self._acting: object = None
        self._columns: tuple[int, ...] = 0, 0, 0
        """The widest label, name and figures so far. They only grow, so that the columns stay still."""

    @property
    def selected(self) -> str | None:
        return (item.label or None) if self.focused and (item := self._current) else None

    @property
    def _current(self) -> _Item | None:
        items = self._items()
        return items[min(self._cursor.index, len(items) - 1)] if items else None

    def title(self) -> str:
        return f"Roster: {self.filter.text}" if self.filter.text else "Roster"

    def stamp(self) -> Hashable:
        return None if self.focused else (self._listing(), tuple(self.marked), self._cursor.top)

    def click_title(self) -> None:
        self._take_focus()

    def set_filter(self, text: str) -> None:
        """Set the filter. Clearing it leaves the cursor on the same unit, and in view."""
        label = self.selected
        self.filter.set(text)
        self._to_first_unit()
        for group in self.game_view.groups if label and not text else ():
            if label in group.labels:
                self._folded[group.title] = False
                places = (index for index, item in enumerate(self._items()) if item.label == label)
                self._cursor.move_to(next(places, 0))

    def press(self, key: str) -> None:
        items, item, before = self._items(), self._current, self.filter.text
        if key in ("enter", " "):
            if item:
                self._use(item)
        elif key in ("left", "right") and item and not before:
            self._folded[item.group.title] = key == "left"
            self._cursor.move_to(items.index(_Item(item.group)))
        elif not self._cursor.press(key, len(items)):
            self.filter.press(key)
        if self.filter.text != before:
            self._to_first_unit()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        items = self._items()
        self._follow_turn(items, height)
        self.in_sight = range(0), 0
        if not any(group.labels for group in self.game_view.groups) and self.game_view.viewer.is_referee:
            titles = [self._group_line(item.group, width) for item in items]
            return [*titles, (), [Span("No units yet: add some.", "dim")]]
        if not items:
            return [[Span("No unit matches.", "dim")]]
        # Long statuses and the units at the foot take lines, which leaves room for fewer items.
        count = height
        while True:
            window = self.window(self._cursor, len(items), count)
            lines, foot = self._window_lines(items, window, width - 1, height)
            if len(lines) + len(foot) <= height or count == 1:
                return [*lines, *[()] * (height - len(lines) - len(foot)), *foot]
            count = min(count, len(window)) - 1 or 1

    def _window_lines(
        self, items: list[_Item], window: range, width: int, height: int
    ) -> tuple[list[Line], list[Line]]:
        """The items in the window, and then the units in action that are outside it."""
        state, in_sight = self.game_view.state, [items[index].label for index in window]
        followed = () if self.focused else dict.fromkeys([*self.marked, *self.game_view.in_action])
        outside = [label for label in followed if label not in in_sight][-(height // 2) :]
        rows = {
            label: self.game_view.row(label) for label in (*in_sight, *outside) if label in state.on_roster
        }
        self.drawn = rows
        for row in rows.values():
            self._columns = tuple(map(max, self._columns, map(cells, (row.label, row.name, row.figures))))
        lines = [line for index in window for line in self._item_lines(items[index], index, rows, width)]
        foot: list[Line] = [
            clickable(line, partial(self._picked, label))
            for label in outside
            for line in self._unit_lines(rows[label], width)
        ]
        return lines, [[Span("·" * width, "rule")], *foot] if foot else []

    def _item_lines(self, item: _Item, index: int, rows: dict[str, Row], width: int) -> list[Line]:
        if item.label:
            lines = self._unit_lines(rows[item.label], width)
        elif item.gone:
            sign = "-" if item.group.title in self._showing_gone else "+"
            lines = [[Span(f" {sign} {item.gone} out of play", "dim")]]
        else:
            lines = [self._group_line(item.group, width)]
        click, is_selected = partial(self._use, item, index), self.focused and index == self._cursor.index
        return [list_row(line, width, click, selected=is_selected) for line in lines]

    def _group_line(self, group: Group, width: int) -> Line:
        """The side is in capitals. A player's name stays as it was typed."""
        name = group.title.replace(group.side, group.side.upper(), 1) if group.side else group.title.upper()
        notes, room = (group.note, *group.notes[:1], group.short_note), width - cells(name) - 2
        fitting = (each for each in notes if each and cells(each) <= room)
        note = Span(next(fitting, cut(group.short_note, width // 3)), "strong" if group.acting else "dim")
        color = colors_of(self.game_view).role(group.side, "accent")
        return spread([Span("▸" if self._is_folded(group) else "▾", "dim"), Span(name, color)], [note], width)

    def _unit_lines(self, row: Row, width: int) -> list[Line]:
        state = self.game_view.state
        if row.label in state.hidden and row.label not in state.face_down:
            row = evolve(row, status=f"hidden, {row.status}".rstrip(", "))
        color = colors_of(self.game_view).role(row.label)
        return _row_lines(row, color, self._columns, width, marked=row.label in self.marked)

    def _use(self, item: _Item, index: int | None = None) -> None:
        if index is not None:
            self._cursor.index = index
        if item.label:
            self._picked(item.label)
        elif item.gone:
            self._showing_gone ^= {item.group.title}
        else:
            self._folded[item.group.title] = not self._is_folded(item.group)

    def _is_folded(self, group: Group) -> bool:
        crowded = len(self.game_view.state.units) > _FOLD_FROM and len(self.game_view.groups) > 1
        starts_folded = group.folded or (crowded and not group.acting)
        return not self.filter.text and self._folded.get(group.title, starts_folded)

    def _listing(self) -> Hashable:
        """What decides the items."""
        return self.game_view, self.filter.text, tuple(self._folded.items()), frozenset(self._showing_gone)

    def _items(self) -> list[_Item]:
        if self._listed[0] != (stamp := self._listing()):
            self._listed = stamp, [item for group in self.game_view.groups for item in self._items_of(group)]
        return self._listed[1]

    def _items_of(self, group: Group) -> list[_Item]:
        if self._is_folded(group):
            return [_Item(group)]
        units = self.game_view.state.on_roster
        if self.filter.text:
            found = [label for label in group.labels if self._matches(group, label)]
            found.sort(key=lambda label: units[label].gone)
            return [_Item(group), *(_Item(group, label) for label in found)] if found else []
        gone = [label for label in group.labels if units[label].gone]
        items = [_Item(group), *(_Item(group, label) for label in group.labels if not units[label].gone)]
        if gone:
            items.append(_Item(group, gone=len(gone)))
        return items + [_Item(group, label) for label in gone if group.title in self._showing_gone]

    def _matches(self, group: Group, label: str) -> bool:
        state = self.game_view.state
        row = self.game_view.row(label)
        player = state.units[label].player if label in state.units else ""
        about = f"{label} {row.name} {row.status} {group.title} {player or ''}".lower()
        return all(word in about for word in self.filter.text.lower().split())

    def _to_first_unit(self) -> None:
        items, typed = self._items(), self.filter.text.lower()
        units = [index for index, item in enumerate(items) if item.label]
        self._cursor.move_to(min(units, key=lambda index: items[index].label != typed, default=0))

    def _follow_turn(self, items: Sequence[_Item], height: int) -> None:
        """When the turn passes, bring those who act into view."""
        acting = (
            [group.title for group in self.game_view.groups if group.acting],
            self.game_view.heading.actor,
        )
        if acting == self._acting or self.focused:
            return
        self._acting = acting
        first = next((index for index, item in enumerate(items) if item.group.acting), 0)
        actor = next((index for index, item in enumerate(items) if item.label == acting[1]), first)
        self._cursor.move_to(actor)
        self._cursor.top = 0 if first < height // 4 else first
        if actor == first:
            self._cursor.scroll(0)


@lru_cache(maxsize=256)
def _row_lines(row: Row, color: str, columns: tuple[int, ...], width: int, *, marked: bool) -> list[Line]:
    """A status that is too long for its line goes on in the next."""
    widest_label, widest_name, figures = columns
    label = min(widest_label, width // 3)
    name = min(widest_name, width - label - figures - _STATUS_ROOM)
    left = [
        Span("▸" if marked else " ", "strong"),
        Span(f"{padded(row.label, label)} ", color),
        Span(f"{padded(row.name, name)} " if name >= min(_LEAST_NAME, widest_name) else "", "dim"),
        Span(row.figures, "dim" if row.tone in ("spent", "gone") else "plain"),
    ]
    room, status = width - width_of(left) - 1, row.status.split()
    beside = [word for count, word in enumerate(status, 1) if cells(" ".join(status[:count])) <= room]
    below = wrapped(rest, width - label - 2) if (rest := " ".join(status[len(beside) :])) else []
    tone = _TONES[row.tone]
    return [
        spread(left, [Span(" ".join(beside), tone)], width),
        *(spread([], [Span(each, tone)], width) for each in below),
    ]
