"""Laying a record out as a session file: the header, then one step to a line."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from refconsole.engine.board.state import State
from refconsole.engine.views.filter import ViewFilter
from refconsole.engine.views.score import Outcome
from refconsole.engine.views.viewer import PUBLIC
from refconsole.journal.record import Record
from refconsole.saves.format import FORMAT, Standing, encode, step_line
from refconsole.system.atomic_writes import Chunk

STEPS_OPEN = b'"steps":[\n'
_BETWEEN = b",\n"
_STEPS_CLOSE = b"\n]}\n"


class Lines:
    """Steps as a save writes them, in pieces that never change, so that a save copies none of them."""

    def __init__(self, first: Chunk = b"") -> None:
        self.pieces, self.digest = [first], sha256(first)

    def add(self, lines: Sequence[bytes]) -> None:
        if lines:
            self.pieces.append(_BETWEEN.join([b"", *lines] if self.pieces[-1] else lines))
            self.digest.update(self.pieces[-1])

    def copy(self) -> "Lines":
        twin = Lines()
        twin.pieces, twin.digest = self.pieces.copy(), self.digest.copy()
        return twin


class Layout:
    """Keeps what it has encoded of one record, so that a save encodes only what is new."""

    def __init__(self, record: Record, saved: Lines | None = None) -> None:
        """`saved` is all its steps as they were read, if it was read."""
        self._record = record
        fixed = {
            "format": FORMAT,
            "id": record.id,
            "game": record.game.name,
            "scenario": record.scenario,
            "rules": record.rules,
            "origin": record.origin,
        }
        self._fixed = b"{\n" + _members(fixed)
        self._steps = saved or Lines()
        self._count = len(record.entries) if saved else 0

    def chunks(self, state: State) -> list[Chunk]:
        """The whole file. `state` is the board at the head."""
        record = self._record
        self._catch_up()
        players = tuple(map(state.name_of, state.seated))
        turn = record.game.views.heading(state).turn
        moving = {
            "head": record.head,
            "tip": record.tip,
            "standing": Standing(turn, state.result, players, state.subtitle, _public_outcome(record, state)),
            "pending": record.pending,
            "unfinished": record.unfinished,
            "corrections": record.corrections,
            "discarded": record.discarded,
            "comments": record.comments,
            "slot": record.slot,
            "seats": record.seats,
        }
        header = self._fixed + _members(moving)
        return [header, _seal(header, self._steps), STEPS_OPEN, *self._steps.pieces, _STEPS_CLOSE]

    def steps_are_in(self, content: bytes) -> bool:
        """Whether a file's content has every step of this record, as it does if play went on from here."""
        self._catch_up()
        return b"".join([STEPS_OPEN, *self._steps.pieces]) in content

    def _catch_up(self) -> None:
        self._steps.add(list(map(step_line, self._record.entries[self._count :])))
        self._count = len(self._record.entries)


def sealed_steps(content: bytes) -> Lines | None:
    """A file's lines of steps, if it is just as a save left it. Its `standing` is then true of them."""
    end = content.find(b"\n" + STEPS_OPEN) + 1
    header = content[: content.rfind(b"\n", 0, max(0, end - 1)) + 1]
    steps = Lines(memoryview(content)[end + len(STEPS_OPEN) : -len(_STEPS_CLOSE)])
    is_sealed = content.endswith(_STEPS_CLOSE) and content[:end] == header + _seal(header, steps)
    return steps if is_sealed else None


def _seal(header: bytes, steps: Lines) -> bytes:
    whole = steps.digest.copy()
    whole.update(header.partition(b'\n"game":')[2])
    return _members({"seal": whole.hexdigest()[:32]})


def _public_outcome(record: Record, state: State) -> Outcome | None:
    """None leaves it to whoever reads the file. No fault in a view may stop a save."""
    with suppress(Exception):
        # While a correction is unfinished, what is hidden also depends on the board before it.
        return None if record.unfinished else Outcome.of(ViewFilter(state, PUBLIC).board(state))
    return None


def _members(values: dict[str, object]) -> bytes:
    return b"".join(encode(key) + b":" + encode(value) + _BETWEEN for key, value in values.items())
