"""What a session says to one line."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from attrs import frozen

from refconsole.engine.action import Command
from refconsole.engine.model.log import LogEntry
from refconsole.engine.model.shown import Reference
from refconsole.engine.refusal import Refusal


@frozen
class Link:
    """An address to show, with its QR code if a phone can reach it."""

    title: str
    url: str
    note: str = ""
    is_for_phones: bool = True


@frozen(kw_only=True)
class Reply:
    refusal: Refusal | None = None
    log: tuple[LogEntry, ...] = ()
    """The sentences of the steps made, and the session's own, such as what an undo took back."""
    notice: str = ""
    """The part of `log` that belongs to no step, and so is not saved."""
    odds: dict[str, Fraction] | None = None
    pages: tuple[Reference, ...] = ()
    """Text to show, such as help."""
    request: Command | None = None
    """A command for the front end to carry out: `status`, `quit`, or one of its own."""
    link: Link | None = None
    queue: Sequence[Mapping[str, Any]] | None = None
    """The declarations that wait, as JSON."""
    goes_on: str = ""
    """The command that continues a correction which has paused to show its progress."""
    saved: bool = True
    """False if the line took effect in memory but is not in the file."""

    @property
    def error(self) -> str | None:
        return str(self.refusal) if self.refusal else None

    @property
    def ok(self) -> bool:
        return self.refusal is None and self.saved

    @classmethod
    def saying(cls, notice: str, log: Sequence[LogEntry] = ()) -> "Reply":
        return cls(log=(*log, LogEntry(notice)) if notice else tuple(log), notice=notice)
