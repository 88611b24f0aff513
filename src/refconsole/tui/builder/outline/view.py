"""The outline on screen: its cursor, its columns, and the marks at entries that have faults."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from refconsole.engine.text.width import cells, padded
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Place
from refconsole.scenario.toml.positions import canonical_place, nearest_holder
from refconsole.tui.builder.document import Document
from refconsole.tui.builder.outline.records import Entry
from refconsole.tui.widgets.cursor import ListCursor
from refconsole.tui.widgets.lines import Line, Span, clickable, restyled, spread
from refconsole.tui.widgets.pane import PaneContent

_NAME_COLUMN = 15


class OutlineView(PaneContent):
    focused = True

    def __init__(self, document: Document, list_entries: Callable[[], list[Entry]]) -> None:
        self._document = document
        self._list_entries = list_entries
        self._faults: dict[Place, list[str]] = {}
        self._dry_run: DryRun | None = None
        self._entries: list[Entry] = []
        self._columns: dict[str, int] = {}
        self._cursor = ListCursor()
        self._rows = ListCursor()

    @property
    def entries(self) -> list[Entry]:
        if self._dry_run is not self._document.dry_run:
            self._dry_run = self._document.dry_run
            self._entries = self._list_entries()
            self._faults = self._placed_faults()
            self._columns = {
                section: max([_NAME_COLUMN, *(cells(_indented(entry)) for entry in entries if entry.place)])
                for section, entries in groupby(self._entries, lambda entry: entry.section)
            }
            self._cursor.move_to(min(self._cursor.index, len(self._entries) - 1))
        return self._entries

    @property
    def current(self) -> Entry:
        return self.entries[self._cursor.index]

    def go_to(self, place: Place) -> None:
        found = (index for index, entry in enumerate(self.entries) if entry.place == place)
        self._cursor.move_to(next(found, self._cursor.index))

    def faults_of(self, entry: Entry) -> list[str]:
        return self._faults.get(canonical_place(entry.place), []) if entry.place else []

    def _placed_faults(self) -> dict[Place, list[str]]:
        """Each fault goes to the innermost entry that holds it."""
        places = {canonical_place(entry.place) for entry in self._entries}
        placed: dict[Place, list[str]] = {}
        for fault in self._document.dry_run.faults:
            placed.setdefault(nearest_holder(fault.place, places), []).append(fault.reason)
        return placed

    def press(self, key: str) -> bool:
        """Move the cursor, and return whether the key was one that moves it."""
        entries = self.entries
        if key in ("tab", "shift+tab"):
            firsts = [
                at for at, entry in enumerate(entries) if not at or entry.section != entries[at - 1].section
            ]
            now = sum(first <= self._cursor.index for first in firsts) - 1
            self._cursor.move_to(firsts[(now + (1 if key == "tab" else -1)) % len(firsts)])
        elif key in ("home", "end"):
            self._cursor.move_to(0 if key == "home" else len(entries) - 1)
        else:
            return self._cursor.press(key, len(entries))
        return True

    def title(self) -> str:
        return "Outline"

    def lines(self, width: int, height: int) -> Sequence[Line]:
        entries, rows = self.entries, list[int | str]()
        is_roomy = len(entries) + 2 * len({entry.section for entry in entries}) <= height + 1
        for index, entry in enumerate(entries):
            if not index or entry.section != entries[index - 1].section:
                rows += ["", entry.section] if index and is_roomy else [entry.section]
            rows.append(index)
        if (row := rows.index(self._cursor.index)) != self._rows.index:
            self._rows.move_to(row)
        window = self.window(self._rows, len(rows), height)
        return [self._line(rows[index], width - 1) for index in window]

    def _line(self, row: int | str, width: int) -> Line:
        if isinstance(row, str):
            return [Span(row, "accent")]
        entry, is_current = self.entries[row], row == self._cursor.index
        is_faulty = bool(self.faults_of(entry))
        left = [Span("▸" if is_current else " "), Span("!" if is_faulty else " ", "bad")]
        if entry.place:
            # A name may run past its column, rather than lose its end.
            column = min(self._columns[entry.section], width * 2 // 5)
            name = padded(_indented(entry), max(column, min(cells(_indented(entry)), width * 2 // 3)))
            blank = "" if entry.is_quiet else "-"
            value = Span(
                f"  {entry.value or blank}", "plain" if entry.value and not entry.is_quiet else "dim"
            )
            left += [Span(name, "bad" if is_faulty else "strong"), value]
        else:
            left.append(Span(_indented(entry), "dim"))
        line = spread(left, [Span(entry.points)] if entry.points else [], width)
        if is_current:
            return restyled(line, "selected", entry.change)
        return clickable(line, partial(self._cursor.move_to, row))


def _indented(entry: Entry) -> str:
    return "  " * entry.depth + entry.name
