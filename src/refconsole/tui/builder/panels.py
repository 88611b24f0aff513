"""These panes surround the outline: the heading, the running totals and the file."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.width import cut
from refconsole.engine.text.words import counted, joined
from refconsole.scenario.dry_run import DryRun, Tally
from refconsole.scenario.faults import Place
from refconsole.scenario.toml.positions import canonical_place, parts_of
from refconsole.tui.builder.document import Document
from refconsole.tui.widgets.cursor import ListCursor
from refconsole.tui.widgets.lines import Line, Span, paragraph, spread
from refconsole.tui.widgets.pane import PaneContent


def heading(document: Document, width: int) -> Sequence[Line]:
    dry_run, is_saved = document.dry_run, document.path and not document.is_changed
    title = Span(f" {cut(dry_run.written.title, width // 2 - 4)} ", "chip")
    name = Span(cut(document.path.name, width // 4) if document.path else "", "dim")
    badge = Span("  saved ", "good") if is_saved else Span("  not saved ", "warn")
    left = [title, Span(" Builder  ", "strong"), Span(dry_run.state.game.title)]
    return [spread(left, [name, badge], width)]


class _Scrolled(PaneContent):
    def __init__(self, document: Document) -> None:
        self._document = document
        self._rows = ListCursor(-1)


class TotalsView(_Scrolled):
    """Each side against its budget, its players' shares, and whatever is wrong."""

    def title(self) -> str:
        return "Totals"

    def stamp(self) -> Hashable:
        return self._document.text, self._rows.top

    def lines(self, width: int, height: int) -> Sequence[Line]:
        lines = self.content(width - 1)
        return [lines[index] for index in self.window(self._rows, len(lines), height)]

    def content(self, width: int) -> list[Line]:
        dry_run, faults = self._document.dry_run, self._document.dry_run.faults
        lines: list[Line] = []
        if faults:
            lines += [[Span(counted(len(faults), "fault"), "bad")], *paragraph(str(faults[0]), width), ()]
        for tally in dry_run.tallies():
            lines += [*_side(dry_run, tally, width), ()]
        with suppress(Refusal):
            dry_run.state.game.tactics()
            lines += [[Span("f", "accent"), Span(" forecasts the fight", "dim")], ()]
        for note in (*faults[1:], *dry_run.warnings):
            lines += paragraph(str(note), width, "warn")
        return lines


def _side(dry_run: DryRun, tally: Tally, width: int) -> Iterator[Line]:
    yield spread([Span(tally.name.upper(), "strong")], [Span(counted(tally.units, "unit"), "dim")], width)
    role = "bad" if tally.excess else "good"
    if tally.budget:
        filled = min(width, width * tally.points // tally.budget)
        yield [Span("█" * filled, role), Span("░" * (width - filled), "rule")]
    if spending := tally.spending():
        yield from paragraph(spending, width, "bad" if tally.excess else "plain")
    for own in (dry_run.tally(each) for each, side in dry_run.state.players.items() if side == tally.name):
        spent = f"{own.points} pts" if own.points else ""
        points = spent if own.budget is None else f"{own.points} of {own.budget}"
        share = Span(joined(counted(own.units, "unit"), points), "bad" if own.excess else "dim")
        yield spread([Span(f" {own.name}")], [share], width)


class FileView(_Scrolled):
    """The TOML as it will be saved, at the entry that the outline is on."""

    def __init__(self, document: Document, place: Callable[[], Place]) -> None:
        super().__init__(document)
        self._place = place
        self._marked_for: tuple[str, Place] | None = None
        self._marked: set[int] = set()

    def title(self) -> str:
        return "File"

    def stamp(self) -> Hashable:
        return self._document.text, self._place(), self._rows.top

    def lines(self, width: int, height: int) -> Sequence[Line]:
        text, place = self._document.text, canonical_place(self._place())
        if (text, place) != self._marked_for:
            parts = [part for part in parts_of(text) if place and part.place[: len(place)] == place]
            self._marked_for = text, place
            self._marked = {
                part.line - 1 + below
                for part in parts
                for below in range(text.count("\n", part.start, part.end) + 1)
            }
            shown = range(self._rows.top, self._rows.top + height)
            if self._marked and not (min(self._marked) in shown and max(self._marked) in shown):
                self._rows.top = min(self._marked) - height // 3
        lines = text.split("\n")
        return [self._line(lines[index], index) for index in self.window(self._rows, len(lines), height)]

    def _line(self, text: str, index: int) -> Line:
        role = {"#": "dim", "[": "accent"}.get(text.lstrip()[:1], "plain")
        if index in self._marked:
            return [Span("┃", "accent"), Span(text.expandtabs(4), "strong")]
        return [Span(" "), Span(text.expandtabs(4), role)]
