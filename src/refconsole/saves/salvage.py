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
from refconsole.engine.text.words import counted
from refconsole.journal.entries import Comment, Discard
from refconsole.journal.record import new_id
from refconsole.journal.timeline import BrokenStep
from refconsole.saves.format import StepNumber, decoder, encode
from refconsole.saves.listing import remember
from refconsole.saves.reader import BadSession, Outline, Reading, as_utf8, outline_of, read_file, read_outline
from refconsole.saves.session_file import SessionFile

_KEY = re.compile(r'\s*[{,]\s*"([a-z]+)"\s*:\s*')
_NEXT_STEP = re.compile(r"\s*[\[,]\s*")
_END_OF_STEPS = re.compile(r"\s*\]")
_ESSENTIAL = ("format", "game", "scenario", "rules")


def recover(path: Path, games: Games) -> Reading:
    """The game as far as its steps are whole and sound. Raises `BadSession` if not even its set-up is."""
    data = read_file(path)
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
        header = {key: members[key] for key in _ESSENTIAL} | {"id": new_id(), "head": 0, "tip": 0}
        outline = outline_of(encode(header | {"steps": steps[: limits.STEPS]}), games)
        return _with_header(_sound_part(outline, games), header, members, games)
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


def _with_header(reading: Reading, header: dict[str, Any], members: dict[str, Raw], games: Games) -> Reading:
    """Put back each part of the header that still fits the steps."""
    last = reading.record.head
    header = header | {"head": last, "tip": last, "steps": reading.outline.steps}
    parts: list[dict[str, Any]] = [{key: members.get(key)} for key in ("id", "slot", "seats", "origin")]
    with suppress(KeyError, DecodeError):
        discarded = decoder(list[Discard]).decode(members["discarded"])
        parts.append({"discarded": [each for each in discarded if each.after <= last]})
    with suppress(KeyError, DecodeError):
        comments = decoder(list[Comment]).decode(members["comments"])
        parts.append({"comments": [each for each in comments if each.step <= last]})
    with suppress(KeyError, DecodeError):
        if (head := decoder(StepNumber).decode(members["head"])) <= last:
            parts.append({"head": head, "tip": reading.record.newest_descendant(head)})
            parts += [{key: members.get(key)} for key in ("tip", "unfinished", "corrections", "pending")]
    for part in parts:
        with suppress(Refusal):
            reading = read_outline(outline_of(encode(header | part), games), games, reading)
            header |= part
    return reading


def salvage(path: Path, out: Path, games: Games) -> str:
    """Write the whole steps of a damaged session to a new file, and say what was recovered."""
    reading = recover(path, games)
    record = reading.record
    SessionFile.create(out, record, reading.timeline.state_at(record.head)).close()
    remember(out)
    steps = counted(len(record.entries) - 1, "step")
    return f"Recovered the set-up and {steps} into {out}. The game stands at step {record.head}."
