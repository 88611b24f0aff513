"""These types are what a session file holds: its steps, and the records beside them that no undo changes."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Raw, Struct, field, json

from refconsole.engine import limits
from refconsole.engine.dice.questions import Answer, with_answers
from refconsole.engine.model.log import Event, LogEntry
from refconsole.engine.model.scenario import ListedForces, Scenario

_LOGS_KEPT = 20_000

E = TypeVar("E", bound=Event)
DiscardReason = Literal["cancelled", "taken back", "refused", "not needed"]
ASSISTANT = "@"
"""Before a name, it makes the seat of an assistant referee at a terminal. No player's name has it."""
_Count = Annotated[int, Meta(ge=0, le=10**8)]
_Port = Annotated[int, Meta(ge=1, lt=2**16)]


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

    @property
    def name(self) -> str:
        """What a message calls it."""
        return f"step {self.step} ({with_answers(self.command, self.answers)})" if self.step else "the set-up"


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
        kind = "comment" if self.text else "bookmark"
        return f"secret {kind}" if self.secret else kind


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


class Invitation(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A player's right to a link. The link cannot be worked out without a key that is kept elsewhere."""

    player: str
    salt: str
    deputy: bool = False
    since: _Count = 0
    """How many steps there were when it was made. Earlier ones may be from somebody of the same name."""
    sideless: bool = False
    """It is for a deputy who is no player, and who sees the public board."""


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An action that a player has sent from a phone, and that is no step yet."""

    number: Annotated[int, Meta(ge=1, le=10**8)]
    receipt: str
    player: str
    command: str
    answers: tuple[Answer, ...] = ()
    sealed: _Count = 0
    """How many answers its player cannot take back, because the console or another player gave the last."""
    to_roll: str = ""
    """A request that the console roll, such as `?`, which is held until approval."""
    terms: tuple[str, ...] = ()
    """A hash of who acts, and then one for each roll and choice. Approval checks that they still hold."""
    asks: str | None = None
    """The player whose answer it lacks. None once it is complete."""
    needs_referee: bool = False
    """It waits for approval even where players are trusted."""
    approved: bool = False
    actors: tuple[str, ...] = ()
    """The units that act in it, and that can declare nothing else meanwhile."""
    turn: str = ""
    """A hash of the turn that it was declared in. It is done in that one or not at all."""

    @property
    def is_assistants(self) -> bool:
        """Like the referee's own open question, it holds no unit and no turn."""
        return self.player.startswith(ASSISTANT)


class Closed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A declaration that ended without a step, and what its player is told."""

    receipt: str
    player: str
    command: str
    text: str
    after: int
    """The newest step at the time."""
    done: bool = False


class Seats(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    invitations: tuple[Invitation, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    closed: tuple[Closed, ...] = ()
    last_number: _Count = 0
    done: dict[str, str] = {}
    """The phase that each player has said that they are done with."""
    served_at: tuple[str, _Port] | None = None
    """The address and port of the links, which `serve` tries to keep."""
    room: str = ""
    """What the common link is made from, so that it stays the same in whatever file play goes on."""
    withdrawn: tuple[str, ...] = ()
    """The players whose link has stopped. No terminal can join as one until they are invited again."""

    def declared_by(self, player: str) -> list[Declaration]:
        return [each for each in self.declarations if each.player == player]
