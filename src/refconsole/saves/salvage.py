"""Recovering the whole steps of a session file that is cut short or damaged."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Raw
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.journal.entries import Discard, Origin, Pending, Slot, Unfinished
from refconsole.journal.seats import Seats
from refconsole.journal.timeline import BrokenStep
from refconsole.saves.format import decoder, encode
from refconsole.saves.reader import BadSession, Outline, Reading, as_utf8, outline_of, read_file, read_outline

_KEY = re.compile(r'\s*[{,]\s*"([a-z]+)"\s*:\s*')
_NEXT_STEP = re.compile(r"\s*[\[,]\s*")
_END_OF_STEPS = re.compile(r"\s*\]")
_ESSENTIAL = ("format", "game", "scenario", "rules")
_DISPENSABLE = {
    "origin": Origin | None,
    "head": int,
    "tip": int,
    "pending": Pending | None,
    "unfinished": Unfinished | None,
    "discarded": list[Discard],
    "slot": Slot | None,
    "seats": Seats,
}


def recover(path: Path, games: Games) -> Reading:
    """The game as far as its steps are whole and sound. Raises `BadSession` if not even its set-up is."""
    data, _ = read_file(path)
    members: dict[str, Raw] = {}
    steps: list[Raw] = []
    for key, value in _whole_values(as_utf8(data, "replace").decode()):
        if key == "steps":
            steps.append(value)
        else:
            members[key] = value
    try:
        if not steps or not all(key in members for key in _ESSENTIAL):
            raise Refusal("Nothing can be salvaged: it does not hold a whole header and set-up.")
        essentials = {key: members[key] for key in _ESSENTIAL}
        outline = outline_of(encode(essentials | {"head": 0, "tip": 0, "steps": steps[: limits.STEPS]}))
        return _with_header(_sound_part(outline, games), members, games)
    except Refusal as refusal:
        raise BadSession(path, str(refusal)) from None


def _whole_values(text: str) -> Iterator[tuple[str, Raw]]:
    """Each member of the document, and each step by itself, up to the first that is not whole."""
    scan, at = json.JSONDecoder().raw_decode, 0
    with suppress(ValueError, RecursionError):
        while key := _KEY.match(text, at):
            at = key.end()
            if key[1] != "steps":
                _, at = scan(text, at)
                yield key[1], Raw(text[key.end() : at].encode())
                continue
            while gap := _NEXT_STEP.match(text, at):
                _, at = scan(text, gap.end())
                yield key[1], Raw(text[gap.end() : at].encode())
            if end := _END_OF_STEPS.match(text, at):
                at = end.end()


def _sound_part(outline: Outline, games: Games) -> Reading:
    """The most steps that load. It bisects, since a board may go wrong before the step that is blamed."""
    steps, sound = outline.steps, None
    good, bad, trial = 0, len(steps) + 1, len(steps)
    while good + 1 < bad:
        try:
            first = replace(outline, steps=steps[:trial], head=trial - 1, tip=trial - 1)
            sound, good = read_outline(first, games), trial
        except BrokenStep as broken:
            if broken.step == 0:
                raise
            bad = broken.step + 1
        trial = (good + bad) // 2
    assert sound
    return sound


def _with_header(reading: Reading, members: dict[str, Raw], games: Games) -> Reading:
    """Put back each part of the header that still fits the steps."""
    found: dict[str, Any] = {}
    for key, shape in _DISPENSABLE.items():
        with suppress(KeyError, DecodeError):
            found[key] = decoder(shape).decode(members[key])
    kept = range(len(reading.lines))
    parts: list[dict[str, Any]] = [
        {"discarded": [each for each in found.get("discarded", ()) if each.after in kept]},
        {"slot": found.get("slot")},
        {"seats": found.get("seats", Seats())},
        {"origin": found.get("origin")},
    ]
    if (head := found.get("head", -1)) in kept:
        parts += [
            {"head": head, "tip": reading.record.newest_descendant(head)},
            {"head": head, "tip": found.get("tip", head)},
            {"head": head, "unfinished": found.get("unfinished")},
            {"head": head, "pending": found.get("pending")},
        ]
    for part in parts:
        with suppress(Refusal):
            reading = read_outline(replace(reading.outline, **part), games, reading)
    return reading
