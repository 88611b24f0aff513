"""One line of the outline, with what the keys do to it."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from refconsole.scenario.faults import Place
from refconsole.tui.builder import edits
from refconsole.tui.builder.context import Context


class Entry(Struct, frozen=True):
    section: str
    place: Place
    """In the file; empty for what is yet to be added."""
    name: str
    value: str
    help: str
    change: Callable[[], object]
    remove: Callable[[], str] | None = None
    """Gives the file's text without it."""
    removed: str = ""
    """What removing it takes away, where its name does not say."""
    adjust: Callable[[int], object] | None = None
    """For + and -."""
    adjusts: str = "count"
    owner: str = ""
    """The side or the player who gets the units that are added from here."""
    points: str = ""
    depth: int = 0
    is_quiet: bool = False
    """Its value matters less than its name."""


def adder(section: str, what: str, help: str, change: Callable[[], object], owner: str = "") -> Entry:
    return Entry(section, (), f"+ {what}", "", help, change, owner=owner)


def removal(context: Context, place: Place) -> Callable[[], str]:
    return partial(edits.with_value, context.document, place, None)


def joined(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))
