"""A record is a whole game: its scenario and rules, every step ever made, and the step that it stands at."""

import os
from collections.abc import Collection, Sequence
from datetime import datetime
from hashlib import blake2b
from typing import Any

from attrs import define, field

from refconsole.engine.game import Game
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.journal.entries import (
    Comment,
    Corrections,
    Discard,
    Entry,
    Origin,
    Pending,
    Seats,
    Slot,
    Unfinished,
)

ID_BYTES = 8


def new_id() -> str:
    return os.urandom(ID_BYTES).hex()


@define(kw_only=True, eq=False, repr=False)
class Record:
    id: str = field(factory=new_id)
    """The same in every copy of one game, whatever its file is called."""
    game: Game[Any]
    scenario: Scenario
    rules: Any
    origin: Origin = field(factory=Origin)
    entries: list[Entry[Any]] = field(factory=list)
    """Append-only. A step's number is its position, and its parent comes before it."""
    head: int = 0
    """The step that the game stands at."""
    tip: int = 0
    """Where redo leads: the head, or a descendant of it."""
    pending: Pending | None = None
    unfinished: Unfinished | None = None
    corrections: Corrections = field(factory=Corrections)
    discarded: list[Discard] = field(factory=list)
    comments: tuple[Comment, ...] = ()
    slot: Slot | None = None
    seats: Seats = field(factory=Seats)

    def append(self, entry: Entry[Any]) -> None:
        self.entries.append(entry)
        self.head = self.tip = entry.step

    @property
    def waiting_steps(self) -> tuple[int, ...]:
        """The steps that an unfinished correction has yet to do again."""
        return self.unfinished.steps if self.unfinished else ()

    def check_step(self, step: int) -> None:
        if step not in range(len(self.entries)):
            raise Refusal(f"There is no step {step}. The steps run from 0 to {len(self.entries) - 1}.")

    def line_to(self, step: int) -> list[int]:
        """The steps from the set-up to `step`, both included."""
        line = [step]
        while (parent := self.entries[line[-1]].parent) is not None:
            line.append(parent)
        return line[::-1]

    def go_to(self, step: int) -> None:
        """Move the head.

        The tip stays if redo can still reach it, and otherwise moves to the newest step ahead.
        """
        self.head = step
        if not self.leads_to(step, self.tip):
            self.tip = self.newest_descendant(step)

    def leads_to(self, step: int, later: int) -> bool:
        """Whether `later` is `step`, or a descendant of it."""
        while later > step:
            later = self.entries[later].parent or 0
        return later == step

    def newest_descendant(self, step: int) -> int:
        family = {step}
        for entry in self.entries[step + 1 :]:
            if entry.parent in family:
                family.add(entry.step)
        return max(family)

    def successor(self, step: int, among: Collection[int]) -> int | None:
        """The one of these steps that corrects `step` or does it again, through however many corrections."""
        family, wanted = {step}, set(among)
        for entry in self.entries[step + 1 :]:
            if entry.replaces in family:
                family.add(entry.step)
        return max(family & wanted, default=None)

    def comments_on(self, line: Sequence[int]) -> dict[int, list[Comment]]:
        """The comments on each of these steps that has any, through however many corrections."""
        by_original: dict[int, list[Comment]] = {}
        for comment in self.comments:
            by_original.setdefault(self._original(comment.step), []).append(comment)
        steps = line if by_original else ()
        return {step: found for step in steps if (found := by_original.get(self._original(step)))}

    def _original(self, step: int) -> int:
        while (replaced := self.entries[step].replaces) is not None:
            step = replaced
        return step

    def children(self) -> dict[int, list[int]]:
        """The steps made from each step, oldest first. More than one is a fork."""
        found: dict[int, list[int]] = {}
        for entry in self.entries[1:]:
            found.setdefault(entry.parent or 0, []).append(entry.step)
        return found


def time_stamp(when: datetime | None = None) -> str:
    """As a session keeps a time. By default it is now."""
    return (when or datetime.now().astimezone()).isoformat(timespec="seconds")


def digest_of(*parts: object, length: int = 8) -> str:
    text = "\0".join(map(str, parts))
    return blake2b(text.encode(errors="surrogatepass"), digest_size=length // 2).hexdigest()
