"""These types are what the journal records, exactly as a session file holds it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Raw, Struct, field, json

from refconsole.engine import limits
from refconsole.engine.dice.questions import Answer
from refconsole.engine.model.log import Event, LogEntry
from refconsole.engine.model.scenario import ListedForces, Scenario

_LOGS_KEPT = 20_000

E = TypeVar("E", bound=Event)
DiscardReason = Literal["cancelled", "taken back", "refused", "not needed"]


class Entry(Struct, Generic[E], frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One step: an accepted command with all its dice. Step 0 is the set-up."""

    step: int
    parent: int | None
    time: str
    """ISO 8601, with the offset from UTC."""
    command: str
    answers: tuple[Answer, ...]
    events: tuple[E, ...]
    packed_log: Raw = field(name="log")
    replaces: int | None = None
    """After an amend, the step of the old line that this one corrects or does again."""
    actor: str | None = None
    """The player who gave the command. None is the referee."""
    receipt: str | None = None
    """The receipt of the declaration that it came from, so that a phone's repeat of it does nothing."""
    force_list: ListedForces | None = None
    """What an `import` read, so that doing it again needs no file."""

    @property
    def log(self) -> tuple[LogEntry, ...]:
        return _unpacked(bytes(self.packed_log))


def packed(log: Iterable[LogEntry]) -> Raw:
    """A log is kept as JSON until it is read. Logs are half of a long game, and few are ever looked at."""
    return Raw(json.encode(tuple(log)))


read_log = json.Decoder(tuple[LogEntry, ...]).decode
_unpacked = lru_cache(maxsize=_LOGS_KEPT)(read_log)


class Pending(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An action that waits for an answer."""

    command: str
    answers: tuple[Answer, ...]
    key: str
    prompt: str
    amends: int | None = None
    """The step that it corrects, if it does not follow the head."""
    actor: str | None = None
    inserts_after: int | None = None
    """The step that it is to follow, if it was forgotten."""
    redoes: int | None = None
    """The step of an unfinished correction that it does again.

    `answers` then has only those that it lacked.
    """
    receipt: str | None = None
    force_list: ListedForces | None = None


class Unfinished(Struct, frozen=True, forbid_unknown_fields=True):
    """A correction that has stopped, with the later steps that it has yet to do again."""

    steps: Annotated[tuple[int, ...], Meta(min_length=1)]
    way_back: int
    """Where the game stood before the correction."""


class Correction(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A correction as a whole, which `undo` and `redo` take as one."""

    before: int
    after: int
    """The steps at which the game stood."""
    waiting: tuple[int, ...] = ()
    tip: int = 0
    """Once it is undone, these are what `redo` brings back with it."""


class Corrections(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Two stacks: `undo` takes the last that was `made`, and `redo` the last that was `undone`."""

    made: tuple[Correction, ...] = ()
    undone: tuple[Correction, ...] = ()


class Discard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Answers that were given but became part of no step."""

    after: int
    """The step that the game stood at."""
    time: str
    command: str
    answers: tuple[Answer, ...]
    reason: DiscardReason
    step: int | None = None
    """The step that they were part of, before a correction left them spare."""


class Comment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Words about a step, or with none a bookmark. It is also on each step that corrects that one."""

    step: int
    text: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    secret: bool = False

    @property
    def kind(self) -> str:
        return f"{'secret ' * self.secret}{'comment' if self.text else 'bookmark'}"


class Slot(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The time that the table is booked for, in ISO 8601."""

    starts: str
    ends: str
    paused: str | None = None
    """Since when the clock has stood still."""
    idle_seconds: Annotated[int, Meta(ge=-(10**10), le=10**10)] = 0
    """The total length of the earlier pauses."""


class WhatIf(Struct, frozen=True, forbid_unknown_fields=True):
    """The game that a what-if branched from, and the last step that the two share."""

    id: str
    step: int


class Origin(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where a session's scenario came from, so that it can be started again."""

    source: str = ""
    """The scenario's name, or its path."""
    scenario: Scenario | None = None
    """As it was written, if the session began with other players or dice."""
    seated: dict[str, str] = {}
    """Who took each seat that was renamed. An empty seat has no name."""
    what_if: WhatIf | None = None
    rematch_of: str = ""
    """The id of the game that this is a rematch of."""
    rematch_after: str = ""
    """A digest of that game's newest step, which tells it from other tables that began with its file."""
