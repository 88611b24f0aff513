"""What waits for the referee's approval, and who has yet to say that they are done."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from refconsole.engine.odds import describe_odds
from refconsole.engine.text.words import whole_percentages
from refconsole.engine.views.digest import BETWEEN
from refconsole.host.host import Host
from refconsole.system.settings import Settings
from refconsole.tui.panes.log_entries import sign_of
from refconsole.tui.panes.side_colors import SideColors
from refconsole.tui.widgets.keybar import key_name
from refconsole.tui.widgets.lines import Line, Span, clickable
from refconsole.tui.widgets.pane import PaneContent

if TYPE_CHECKING:
    from refconsole.play.seats.queue import QueueRow

_ROWS_A_DECLARATION = 8
"""The queue shows one declaration for every this many rows of the screen: three at 24 rows."""


class QueuePane(PaneContent):
    def __init__(self, host: Host, run: Callable[[str], object], write: Callable[[str], object]) -> None:
        self._host, self._run, self._write = host, run, write
        self._settings = Settings()
        self._shown: object = None
        self._changes = 0
        self._lines: list[Line] = []
        self._count = 0
        self._not_done = ""

    @property
    def height(self) -> int:
        """The pane's height, including its title. It is 0 while there is nothing to show."""
        return len(self._lines) + bool(self._lines or self._not_done)

    def show(self, colors: SideColors, settings: Settings, screen_height: int) -> None:
        if not (phones := self._host.phones_in_use):
            return
        record, approvals = self._host.record, phones.approvals
        waiting = approvals.waiting
        if self._shown == (shown := (record.head, record.seats, waiting, screen_height)):
            return
        self._changes += 1
        self._shown, self._settings, self._count = shown, settings, len(waiting)
        rows = [approvals.row(each) for each in waiting[: max(1, screen_height // _ROWS_A_DECLARATION)]]
        self._lines = [
            clickable(colors.painted(line), partial(self._write, f"approve {row.number}"))
            for row in rows
            for line in self._lines_of(row, colors, in_full=row is rows[0])
        ]
        self._not_done = approvals.not_done()

    def stamp(self) -> Hashable:
        return self._changes

    def title(self) -> str:
        waiting = f"Phones: {self._count} waiting" if self._count else ""
        return ". ".join(filter(None, [waiting, self._not_done]))

    def corner(self) -> Line:
        spans: list[Span] = []
        for name in ("approve", "reject") if self._count else ():
            key = [
                Span(("  " if spans else "") + key_name(self._settings.key(name)), "accent"),
                Span(f" {name}"),
            ]
            spans += clickable(key, partial(self._run, name))
        return spans

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return self._lines

    def _lines_of(self, row: "QueueRow", colors: SideColors, *, in_full: bool) -> list[Line]:
        """Draw one declaration. The first, which the key would approve, also shows its whole command."""
        name = self._host.state.name_of(row.player)
        lead = [
            Span(f" {row.number} ", "chip" if in_full else "dim"),
            Span(f" {name}  ", colors.role(row.player)),
        ]
        if in_full:
            return [
                [*lead, Span(row.command, "strong")],
                [Span(" " * (len(str(row.number)) + 3)), *_outcome(row)],
            ]
        return [[*lead, Span("" if row.digest and not row.note else f"{row.command}: "), *_outcome(row)]]


def _outcome(row: "QueueRow") -> list[Span]:
    if row.error:
        return [Span(f"Would go back: {row.error}", "bad")]
    if row.note or not row.digest:
        return [
            Span(f"{whole_percentages(describe_odds(row.odds))}. " if row.odds else ""),
            Span(row.note, "warn"),
        ]
    first, *others = row.digest
    rest = BETWEEN.join((*first.working, *(each.outcome for each in others)))
    return [sign_of(first), Span(first.outcome), Span((BETWEEN if rest else "") + rest, "dim")]
