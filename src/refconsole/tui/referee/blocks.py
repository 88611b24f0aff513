"""How many rows the action pane takes from the log, and how they are shared among what it has to say."""

from collections.abc import Hashable, Sequence
from enum import IntEnum

from attrs import frozen

from refconsole.tui.widgets.lines import Line, Span, spread, width_of

_USUAL = 4
"""Enough for most typed lines: their fields, the working, the die and a reminder."""


class Rank(IntEnum):
    """The order in which blocks get rows, when there are too few for all."""

    WANTED = 0
    """What the referee must answer, or must know before pressing Enter."""
    FIELDS = 1
    OUTCOME = 2
    ASIDE = 3


@frozen(eq=False, repr=False)
class Block:
    lines: Sequence[Line]
    rank: Rank
    asks: int | None = None
    """The most rows that the pane grows by for this block, or None for all. It may still use spare rows."""
    anchor: int = 0
    """The line that stays in sight when it is cut."""

    @property
    def wanted(self) -> int:
        return len(self.lines[: self.asks])


def fitted(blocks: Sequence[Block], width: int, height: int) -> list[Line]:
    """The blocks in their order, cut to `height` rows in all."""
    by_rank = sorted(range(len(blocks)), key=lambda place: blocks[place].rank)
    rows = [0] * len(blocks)
    for goals in (
        [min(each.wanted, each.rank <= Rank.FIELDS) for each in blocks],
        [each.wanted for each in blocks],
        [len(each.lines) for each in blocks],
    ):
        for place in by_rank:
            rows[place] += min(goals[place] - rows[place], height - sum(rows))
    lines: list[Line] = []
    for block, count in zip(blocks, rows, strict=True):
        shown = list(block.lines[max(0, block.anchor - count + 1) :][:count])
        is_cut = 0 < count < len(block.lines) and not block.anchor and block.rank != Rank.FIELDS
        if is_cut and width_of(shown[-1]):
            shown[-1] = spread(shown[-1], [Span("more in help", "accent")], width)
        lines += shown
    return lines


class PaneHeight:
    """Each change of height moves the log, so changes are kept rare.

    The pane never shrinks while a command is written. Afterwards it keeps room for another like it.
    """

    def __init__(self) -> None:
        self._rows = 1
        self._peak = 0
        self._was_writing = False
        self._stage: Hashable = None

    def rows(self, needed: int, most: int, *, is_writing: bool, stage: Hashable) -> int:
        """Return the rows to take.

        The pane may shrink when `stage` changes, since the screen then changes anyway.
        """
        if stage != self._stage or (self._was_writing and not is_writing):
            self._rows, self._peak = max(1, min(self._peak, _USUAL)), 0
        if is_writing:
            self._peak = max(self._peak, needed)
        if needed > self._rows:
            # One jump, and not one for each line that the preview gains.
            self._rows = max(needed, (_USUAL if is_writing else 0))
        self._was_writing, self._stage = is_writing, stage
        return min(self._rows, most)
