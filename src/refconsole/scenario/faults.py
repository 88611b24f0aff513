"""A fault says what is wrong in a file, and at which place."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from attrs import frozen

from refconsole.engine.refusal import AgainstRules, Refusal
from refconsole.engine.text.words import CONTROL, quoted

Place = tuple[str | int, ...]
"""The keys and the positions, from 0, that lead to a value."""

T = TypeVar("T")

MOST_FAULTS = 200
GIVEN_TWICE = "This is given twice. Take one out."


@frozen
class Fault:
    place: Place
    reason: str
    line: int | None = None
    within: str = ""
    """For a fault of an included file: that file, with the line and the place in it."""

    def __str__(self) -> str:
        where = self.within or spell_place(self.place)
        return f"{where}: {self.reason}" if where else self.reason

    def in_file(self, path: Path) -> str:
        return str(self) if self.within else f"{path}{f':{self.line}' if self.line else ''}: {self}"


class FileFaults(Refusal):
    """Every fault of one file, a line each, as `FILE:LINE: FIELD: reason`."""

    def __init__(self, path: Path, faults: Sequence[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line or 0)
        lines = [fault.in_file(path) for fault in self.faults]
        if len(lines) >= MOST_FAULTS:
            lines[MOST_FAULTS:] = [f"{path}: The check stopped after {MOST_FAULTS} faults."]
        super().__init__("\n".join(CONTROL.sub("?", line) for line in lines))


@frozen
class Spot:
    """A place that is being checked, and the list that its faults go to.

    `at("name")` is a place within it. Under `with at:`, a refusal only becomes a fault there.
    """

    faults: list[Fault]
    place: Place = ()

    def __call__(self, *steps: str | int) -> "Spot":
        return Spot(self.faults, (*self.place, *steps))

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, Refusal):
            # Only a set-up line can be forced, so other faults leave out the advice to force it.
            can_be_cured = self.place[:1] == ("setup",) or not isinstance(error, AgainstRules)
            self.note(str(error) if can_be_cured else error.cause)
        return isinstance(error, Refusal)

    @property
    def is_full(self) -> bool:
        return len(self.faults) >= MOST_FAULTS

    def note(self, reason: str) -> None:
        self.faults.append(Fault(self.place, reason))

    def each(self, entries: Iterable[T]) -> Iterator[tuple["Spot", T]]:
        """The entries of the list at this place, each with its own, until there are too many faults."""
        return ((self(number), entry) for number, entry in enumerate(entries) if not self.is_full)


def spell_place(place: Place) -> str:
    """`forces[2].type`, counting from 1 as people do."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step[:40]}" for step in place)
    return "".join(steps).removeprefix(".")


def shown(value: object) -> str:
    """Spell a value for quoting in a message."""
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else str(value).lower()[:40]


def canonical(key: str) -> str:
    """Return a field's name in lower case, with hyphens in place of spaces and underscores."""
    return key.strip().lower().replace("_", "-").replace(" ", "-")
