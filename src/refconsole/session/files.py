"""Sessions on disk: starting, opening, following, branching and salvaging them."""

from pathlib import Path
from random import Random

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.engine.words import counted
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.session.console import Session
from refconsole.session.opening import new_record
from refconsole.session.play import Play
from refconsole.store.backups import is_backup
from refconsole.store.disk import Stamp, stamp_at
from refconsole.store.lock import SessionInUse
from refconsole.store.salvage import recover
from refconsole.store.scenarios import LoadedScenario, Sample, load_scenario
from refconsole.store.session_file import FileTaken, SessionFile
from refconsole.store.session_list import SessionInfo, list_backups, list_sessions, new_paths, remember
from refconsole.store.session_reader import (
    BadSession,
    looks_like_session,
    outline_of,
    read_outline,
    read_session,
)
from refconsole.store.session_writer import Layout

__all__ = [
    "BadSession",
    "Follower",
    "SessionInUse",
    "SessionInfo",
    "branch_session",
    "list_backups",
    "list_sessions",
    "looks_like_session",
    "open_session",
    "read_record",
    "salvage",
    "sample_record",
    "start_session",
]


def start_session(loaded: LoadedScenario, path: Path | None, rng: Random | None = None) -> Session:
    """A new game, in the sessions folder unless `path` is given. It never overwrites a file."""
    fresh = Play(new_record(loaded.game, loaded.scenario, loaded.rules, rng))
    # Playing on from what a reader makes of it proves that the file will open.
    written = b"".join(Layout(fresh.record).chunks(fresh.state))
    reading = read_outline(outline_of(written), {loaded.game.name: loaded.game})
    return _in_new_file(Play(reading.record, rng, reading.timeline), path)


def open_session(path: Path, games: Games, *, take_over: bool = False, rng: Random | None = None) -> Session:
    """Raises `BadSession` or `SessionInUse`. A backup is left as it is, and opens as a new session."""
    if is_backup(path):
        record, timeline = read_record(path, games)
        session = _in_new_file(Play(record, rng, timeline), None)
        copied = f"That is a backup, and stays as it is. The game goes on in {session.path}."
        session.opening_notice = f"{copied} {session.opening_notice}".strip()
        return session
    file, reading = SessionFile.open(path, games, take_over=take_over)
    remember(path)
    return Session(Play(reading.record, rng, reading.timeline), file)


def branch_session(record: Record, step: int, path: Path | None = None) -> Session:
    """A new session that stands at `step`. It holds only the line that leads there, numbered afresh."""
    numbers = {old: new for new, old in enumerate(record.line_to(step))}
    entries = [
        replace(record.entries[old], step=new, parent=new - 1 if new else None, replaces=None)
        for old, new in numbers.items()
    ]
    discarded = [
        replace(each, after=numbers[each.after]) for each in record.discarded if each.after in numbers
    ]
    last = numbers[step]
    branch = evolve(
        record, entries=entries, head=last, tip=last, pending=None, discarded=discarded, slot=None
    )
    return _in_new_file(Play(branch), path)


def read_record(path: Path, games: Games) -> tuple[Record, Timeline]:
    """Raises `BadSession`. It takes no lock, and never changes the file."""
    reading, _ = read_session(path, games)
    return reading.record, reading.timeline


def sample_record(sample: Sample, games: Games) -> tuple[Record, Timeline]:
    """Play a recorded game's script in memory."""
    loaded, rng = load_scenario(str(sample.scenario), games), Random(0)
    session = Session(Play(new_record(loaded.game, loaded.scenario, loaded.rules, rng), rng))
    for number, line in enumerate(sample.script.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and (error := session.submit(line).error):
            raise Refusal(f"The sample {sample.name} stops at line {number} of {sample.script}: {error}")
    return session.record, session.play.timeline


def salvage(path: Path, out: Path, games: Games) -> str:
    """Write the whole steps of a damaged session to a new file, and say what was recovered."""
    reading = recover(path, games)
    record = reading.record
    SessionFile.create(out, record, reading.timeline.state_at(record.head)).close()
    remember(out)
    steps = counted(len(record.entries) - 1, "step")
    return f"Recovered the set-up and {steps} into {out}. The game stands at step {record.head}."


class Follower:
    """A session file that another program is writing, as last read. It takes no lock."""

    def __init__(self, path: Path, games: Games) -> None:
        """Raises `BadSession`."""
        self.path = path
        self.problem = ""
        """Why the file cannot be read just now. The last good reading stays meanwhile."""
        self._games = games
        self._stamp: Stamp | None
        self._reading, self._stamp = read_session(path, games)

    @property
    def record(self) -> Record:
        return self._reading.record

    @property
    def timeline(self) -> Timeline:
        return self._reading.timeline

    def poll(self) -> bool:
        """Whether the file has changed, and so `record` and `timeline` are new ones."""
        stamp = stamp_at(self.path)
        if stamp == self._stamp:
            return False
        try:
            self._reading, self._stamp = read_session(self.path, self._games, self._reading)
        except BadSession as refusal:
            self._stamp, self.problem = stamp, str(refusal)
            return False
        self.problem = ""
        return True


def _in_new_file(play: Play, path: Path | None) -> Session:
    candidates = new_paths(play.record.scenario.title)
    while True:
        try:
            file = SessionFile.create(path or next(candidates), play.record, play.state)
        except FileTaken:
            if path:
                raise
        else:
            remember(file.path)
            return Session(play, file)
