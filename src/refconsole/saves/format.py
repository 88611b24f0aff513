"""The shape of a session file, its limits, and the conversion of its parts to and from JSON."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Any, Generic, TypeVar, Union

from msgspec import Meta, Struct, ValidationError, json
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.game import Game
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import CONTROL, plain_text
from refconsole.engine.views.score import Outcome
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
    packed,
    read_log,
)
from refconsole.journal.record import ID_BYTES

FORMAT = 3
"""Rises when the last release could not read a file. `upgrade.py` brings the older ones up to date."""
FILE_BYTES = 512 * 2**20
NESTING = 32
SENTENCE_LENGTH = 100_000
FRACTION = re.compile(r"-?[0-9]{1,300}(/[1-9][0-9]{0,299})?")

_ESCAPE = re.compile(rb"\\(?:u....|.)")
_PRINTABLE = bytes(range(0x20, 0x7F))

Rules = TypeVar("Rules")
Step = TypeVar("Step")
StepNumber = Annotated[int, Meta(ge=0, lt=limits.STEPS)]


class Standing(Struct, frozen=True, forbid_unknown_fields=True):
    """How the game stands at the head, so that a list of sessions need not load them."""

    turn: str = ""
    result: str | None = None
    players: tuple[str, ...] = ()
    subtitle: str = ""
    public: Outcome | None = None
    """It is believed only while the file's seal holds."""


class Document(Struct, Generic[Rules, Step], kw_only=True, forbid_unknown_fields=True):
    """A refconsole session."""

    format: int
    id: Annotated[str, Meta(pattern="^[0-9a-f]+$", min_length=2 * ID_BYTES, max_length=2 * ID_BYTES)]
    game: str
    scenario: Scenario
    rules: Rules
    origin: Origin = Origin()
    head: StepNumber
    tip: StepNumber
    standing: Standing = Standing()
    pending: Pending | None = None
    unfinished: Unfinished | None = None
    corrections: Corrections = Corrections()
    discarded: list[Discard] = []
    comments: Annotated[tuple[Comment, ...], Meta(max_length=limits.COMMENTS)] = ()
    slot: Slot | None = None
    seats: Seats = Seats()
    seal: str = ""
    """A digest of the rest of the file but its id, which shows that no other program has changed it."""
    steps: Annotated[list[Step], Meta(min_length=1, max_length=limits.STEPS)]


def _write_fraction(value: object) -> str:
    if not isinstance(value, Fraction):
        raise TypeError(f"A session file cannot hold a {type(value).__name__}")
    return str(value)


@lru_cache(maxsize=1024, typed=True)
def _read_fraction(wanted: type, value: object) -> Fraction:
    if wanted is not Fraction:
        raise TypeError(f"A session file cannot hold a {wanted.__name__}")
    # `Fraction` alone would also take 1e999999999, and work it out.
    if not (isinstance(value, str | int) and FRACTION.fullmatch(str(value))):
        raise ValueError('Expected a fraction such as "1/3"')
    return Fraction(value)


encode = json.Encoder(enc_hook=_write_fraction).encode


@cache
def decoder(shape: Any) -> json.Decoder[Any]:
    return json.Decoder(shape, dec_hook=_read_fraction)


@cache
def step_shape(game: Game[Any]) -> Any:
    """The type of one game's entries."""
    entry: Any = Entry
    events: tuple[Any, ...] = game.whole.events
    # An event that carries a whole unit is generic in it, since bundles add fields to the unit.
    return entry[
        Union[(*(each[game.unit_class] if getattr(each, "__parameters__", ()) else each for each in events),)]
    ]


def check_characters(encoded: bytes, what: str, allowed: str = "") -> None:
    """Refuse control characters in what `encode` gave, without visiting each string."""
    if b"\\" not in encoded and b"\x7f" not in encoded and encoded.isascii():
        return
    escaped = json.decode(b'"%s"' % b"".join(set(_ESCAPE.findall(encoded))), type=str)
    unusual = escaped + encoded.translate(None, _PRINTABLE).decode()
    for character in CONTROL.findall(unusual):
        if character not in allowed:
            raise Refusal(f"{what} holds the control character U+{ord(character):04X}.")


def step_line(entry: Entry[Any]) -> bytes:
    """An entry as its line in the file. Raises `Refusal` for text that a file may not hold."""
    line = encode(entry)
    check_characters(line, f"Step {entry.step}")
    if len(line) > SENTENCE_LENGTH:
        for text in (entry.command, *(sentence.text for sentence in entry.log)):
            plain_text(text, f"a text in step {entry.step}", SENTENCE_LENGTH)
    return line


def with_checked_log(entry: Entry[Any]) -> Entry[Any]:
    """Raises `DecodeError`. The log is packed again, since an editor may have laid it out in its own way."""
    try:
        return replace(entry, packed_log=packed(read_log(entry.packed_log)))
    except ValidationError as error:
        raise ValidationError(f"{error}, in its log") from None


def check_loadable(entry: Entry[Any], game: Game[Any]) -> None:
    """Raise now whatever reading this entry back from a file would raise."""
    with_checked_log(decoder(step_shape(game)).decode(step_line(entry)))
