"""Reading a session file, and refusing with its cause one that is not a sound game."""

import os
import re
import stat
from contextlib import suppress
from json import detect_encoding
from operator import attrgetter
from pathlib import Path
from typing import Any

from attrs import frozen
from msgspec import DecodeError, Raw, Struct, ValidationError

from refconsole.engine.game import Game, Games
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import CONTROL, listed, quoted
from refconsole.journal.entries import Entry
from refconsole.journal.record import Record
from refconsole.journal.timeline import BrokenStep, Timeline
from refconsole.journal.validation import check_board, check_record
from refconsole.saves.format import (
    FILE_BYTES,
    FORMAT,
    NESTING,
    Document,
    check_characters,
    decoder,
    encode,
    step_line,
    step_shape,
    with_checked_log,
)
from refconsole.saves.writer import STEPS_OPEN, Lines, sealed_steps
from refconsole.system.atomic_writes import open_to_read, reason

Outline = Document[Raw, Raw]
"""A document whose rules and steps are still JSON, since their shape depends on its game."""

_HEADER_BYTES = 2**18
_OUR_START = b'{\n"format":%d,\n' % FORMAT
"""A file that begins so need not be searched for its format, which takes as long as decoding it."""
_FOREIGN = "It is not a refconsole session."
_TOO_DEEP = f"It is nested more than {NESTING} levels deep."


class BadSession(Refusal):
    def __init__(self, path: Path, problem: str) -> None:
        self.problem = "".join(char if char.isprintable() else "?" for char in CONTROL.sub("?", problem))
        super().__init__(f"Cannot open {path}. {self.problem}")


class Unreadable(BadSession):
    """The system refused to read the file, so another try may succeed."""


class _Signature(Struct):
    """The one field that every format, past or future, has."""

    format: Any = None


@frozen(eq=False, repr=False)
class Reading:
    outline: Outline
    record: Record
    timeline: Timeline
    lines: Lines


def read_session(data: bytes, path: Path, games: Games, earlier: Reading | None = None) -> Reading:
    """Raises `BadSession`. What is unchanged since an `earlier` reading is not read again."""
    try:
        return read_outline(outline_of(data, games), games, earlier, None if earlier else sealed_steps(data))
    except (BrokenStep, _Salvageable) as damage:
        advice = f"To recover its whole steps: refconsole check {path} --salvage NEW.json"
        raise BadSession(path, f"{damage} {advice}") from None
    except Refusal as refusal:
        raise BadSession(path, str(refusal)) from None


def read_file(path: Path, most: int = FILE_BYTES) -> bytes:
    try:
        found = path.stat()
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(found.st_mode):
            raise BadSession(path, "It is a folder." if path.is_dir() else "It is not an ordinary file.")
        if found.st_size > FILE_BYTES:
            raise BadSession(path, f"It has {found.st_size:,} bytes; the limit is {FILE_BYTES // 2**20} MiB.")
        with open_to_read(path) as file:
            return file.read(min(most, os.fstat(file.fileno()).st_size))
    except FileNotFoundError:
        raise BadSession(path, "There is no such file. refconsole sessions lists the saved ones.") from None
    except OSError as error:
        raise Unreadable(path, f"{reason(error)}.") from None


def looks_like_session(path: Path) -> bool:
    """Whether a file is meant as a session, sound or not, and so is no scenario or force list."""
    try:
        start = read_file(path, 4096)
    except BadSession:
        return path.suffix.lower() == ".json"
    # Rich text starts with a brace too.
    return path.suffix.lower() == ".json" or bool(re.match(rb"\s*\{(?!\\)", as_utf8(start, "ignore")))


def read_header(path: Path) -> Outline:
    """Raises `Refusal`. A long file in our own layout is read only as far as its set-up."""
    start = read_file(path, _HEADER_BYTES)
    if len(start) < _HEADER_BYTES:
        return outline_of(start, {})
    header, _, steps = start.partition(b"\n" + STEPS_OPEN)
    with suppress(Refusal):
        return outline_of(header + STEPS_OPEN + steps.partition(b",\n")[0] + b"]}", {})
    return outline_of(read_file(path), {})


def as_utf8(data: bytes, errors: str = "strict") -> bytes:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, as plain UTF-8."""
    encoding = detect_encoding(data)
    if encoding == "utf-8" and data.isascii():
        return data
    return data.decode(encoding, errors).lstrip("\ufeff").encode()


def outline_of(data: bytes, games: Games) -> Outline:
    """In today's format. Whoever will not read its rules need give no `games`."""
    start = as_utf8(data[:4096], "ignore").lstrip(b" \t\r\n\0")
    if not start and not data[4096:].strip(b" \t\r\n\0"):
        raise Refusal("It is empty.")
    if start and not start.startswith(b"{"):
        if re.match(rb'[^{]{1,1000}\{\s*"format"', start):
            raise Refusal("It has text before its opening {. Take out whatever was added around the session.")
        raise Refusal(_FOREIGN)
    try:
        data = as_utf8(data)
        if not data.startswith(_OUR_START) and _format_of(data) < FORMAT:
            from refconsole.saves.upgrade import upgraded

            data = upgraded(data, games)
        outline: Outline = decoder(Outline).decode(data)
    except UnicodeDecodeError as error:
        if error.end >= len(error.object):
            raise _Salvageable("It is cut short.") from None
        raise Refusal(
            f"Byte {error.start:,} is not {error.encoding.upper()} text. Save it as UTF-8."
        ) from None
    except ValidationError as error:
        raise _Salvageable(f"It holds {_wrong_value(error)}") from None
    except DecodeError as error:
        raise _syntax_fault(error, data) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    return outline


def read_outline(
    outline: Outline, games: Games, earlier: Reading | None = None, sealed: Lines | None = None
) -> Reading:
    """`sealed` is the steps of a file that is just as a save left it, whose logs and views need no trying."""
    if earlier and not _continues(outline, earlier.outline):
        earlier = None
    game = _game_of(outline, games)
    rules = earlier.record.rules if earlier else _rules_of(outline, game)
    header = outline.pending, outline.discarded, outline.comments, outline.slot, outline.seats
    check_characters(encode(header), "Its header")
    entries, new_lines = earlier.record.entries.copy() if earlier else [], []
    known, decode = len(entries), decoder(step_shape(game)).decode
    try:
        for raw in outline.steps[known:]:
            entry: Entry[Any] = decode(raw)
            if sealed:
                check_characters(bytes(raw), f"Step {entry.step}")
            else:
                entry = with_checked_log(entry)
                new_lines.append(step_line(entry))
            entries.append(entry)
    except (DecodeError, RecursionError) as error:
        raise BrokenStep(len(entries), f"holds {_wrong_value(error)}") from None
    except Refusal as refusal:
        raise BrokenStep(len(entries), f"holds a wrong value. {refusal}") from None
    record = Record(
        id=outline.id,
        game=game,
        scenario=outline.scenario,
        rules=rules,
        origin=outline.origin,
        entries=entries,
        head=outline.head,
        tip=outline.tip,
        pending=outline.pending,
        unfinished=outline.unfinished,
        corrections=outline.corrections,
        discarded=outline.discarded,
        comments=outline.comments,
        slot=outline.slot,
        seats=outline.seats,
    )
    timeline = Timeline(record, earlier.timeline if earlier else None)
    shown = earlier.timeline.state_at(earlier.record.head) if earlier else None
    check_record(record, timeline, known)
    if not sealed:
        check_board(record.head, timeline.state_at(record.head), shown)
    lines = sealed or (earlier.lines.copy() if earlier else Lines())
    lines.add(new_lines)
    return Reading(outline, record, timeline, lines)


class _Salvageable(Refusal):
    pass


def _format_of(data: bytes) -> int:
    found = decoder(_Signature).decode(data).format
    if type(found) is not int:
        raise Refusal(f'{_FOREIGN} One has a "format" number.')
    if found > FORMAT:
        raise Refusal(
            f"It has format {found}, from a newer refconsole; this one reads formats up to {FORMAT}."
            " Upgrade refconsole to open it."
        )
    if found < 1:
        raise Refusal(f"It has format {found}, which no refconsole writes.")
    return found


def _wrong_value(error: Exception) -> str:
    """The decoder's own words name the place, and whoever edits JSON by hand can read them."""
    return f"a wrong value. {str(error)[:400]}."


def _continues(outline: Outline, earlier: Outline) -> bool:
    fixed = attrgetter("game", "scenario", "rules", "origin")
    return fixed(outline) == fixed(earlier) and outline.steps[: len(earlier.steps)] == earlier.steps


def _game_of(outline: Outline, games: Games) -> Game[Any]:
    if outline.game not in list(games):
        raise Refusal(f"Its game is {quoted(outline.game)}; this refconsole plays {listed(games)}.")
    if outline.scenario.game != outline.game:
        raise Refusal(f"Its game is {outline.game}, but its scenario is for {quoted(outline.scenario.game)}.")
    return games[outline.game]


def _rules_of(outline: Outline, game: Game[Any]) -> Any:
    shape: Any = game.rules_type
    try:
        rules = decoder(shape).decode(outline.rules)
    except (DecodeError, RecursionError) as error:
        raise Refusal(f"Its rules hold {_wrong_value(error)}") from None
    for scenario in filter(None, (outline.scenario, outline.origin.scenario)):
        _check_nesting(scenario.rules)
    check_characters(encode((outline.scenario, outline.origin)), "Its scenario", allowed="\n\t")
    check_characters(encode(rules), "One of its rules", allowed="\n\t")
    for place, fault in game.data.faults(rules):
        raise Refusal(f"Its rules are wrong at {place[:200]}: {fault[:400]}")
    return rules


def _check_nesting(value: object, depth: int = 0) -> None:
    if depth > NESTING:
        raise Refusal(_TOO_DEEP)
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_nesting(each, depth + 1)


def _syntax_fault(error: DecodeError, data: bytes) -> Refusal:
    position = re.search(r"\(byte ([0-9]+)\)", str(error))
    if position is None or not data[int(position[1]) :].strip(b" \t\r\n\0"):
        return _Salvageable("It is cut short.")
    line = data.count(b"\n", 0, int(position[1])) + 1
    before = data[data.rfind(b"\n", 0, int(position[1])) + 1 : int(position[1])]
    return _Salvageable(
        f"Line {line:,} is not valid JSON, at column {len(before.decode(errors='ignore')) + 1:,}."
    )


def read_record(path: Path, games: Games) -> tuple[Record, Timeline]:
    """Raises `BadSession`. It takes no lock, and never changes the file."""
    reading = read_session(read_file(path), path, games)
    return reading.record, reading.timeline
