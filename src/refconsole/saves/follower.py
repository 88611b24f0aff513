"""Following a session file that another program is writing, to its new name if it is given one."""

from pathlib import Path
from time import monotonic

from refconsole.engine.game import Games
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.saves import signposts
from refconsole.saves.reader import BadSession, Unreadable, read_file, read_session
from refconsole.system.atomic_writes import Stamp, stamp_at
from refconsole.system.folders import real_path

_COARSEST_FILE_TIME = 2.5
"""A memory stick keeps the times of its files to two seconds."""
_BEHIND = "The console cannot save to this file, so it lacks the last steps."
_MOVED = "The game has moved to another file, which cannot be followed from here."


class Follower:
    """A session file that another program is writing, as last read. It takes no lock."""

    def __init__(self, path: Path, games: Games) -> None:
        """Raises `BadSession`."""
        self._games = games
        self._data = read_file(path)
        self._reading = read_session(self._data, path, games)
        self.path = path.absolute()
        self.problem = ""
        """Why `record`, which is the last good reading, may be behind the game."""
        self.has_lost_game = False
        """The game has moved to a file that cannot be followed from here."""
        self._unreadable = ""
        self._stamp: Stamp | None = None
        self._stamp_seen = 0.0
        self._is_settled = False
        """The file was read so long after it got its stamp that any later save must give it another."""
        self._tried: object = None
        self._earlier_rematch = signposts.read(real_path(path), "rematch")
        """Whoever opens a game after its rematch has begun means that game, and stays with it."""

    @property
    def record(self) -> Record:
        return self._reading.record

    @property
    def timeline(self) -> Timeline:
        return self._reading.timeline

    def poll(self) -> bool:
        """Whether the file has changed, and so `record` and `timeline` are new ones."""
        real = real_path(self.path)
        moved_to = signposts.read(real, "moved")
        if moved_to is None and (rematch := signposts.read(real, "rematch")) != self._earlier_rematch:
            moved_to = rematch
        if moved_to and self._move_to(Path(moved_to)):
            self.problem, self.has_lost_game = "", False
            return True
        changed = self._read_again()
        self.has_lost_game = moved_to is not None
        if self.has_lost_game:
            self.problem = _MOVED
        else:
            self.problem = self._unreadable if signposts.read(real, "behind") is None else _BEHIND
        return changed

    def _read_again(self) -> bool:
        stamp, now = stamp_at(self.path), monotonic()
        if stamp != self._stamp:
            self._stamp, self._stamp_seen = stamp, now
        elif self._is_settled:
            return False
        self._is_settled = now > self._stamp_seen + _COARSEST_FILE_TIME
        try:
            data = read_file(self.path)
            if data == self._data and not self._unreadable:
                return False
            self._reading, self._data = read_session(data, self.path, self._games, self._reading), data
        except BadSession as refusal:
            self._unreadable = str(refusal)
            self._is_settled &= not isinstance(refusal, Unreadable)
            return False
        self._unreadable = ""
        return True

    def _move_to(self, path: Path) -> bool:
        tried, self._tried = self._tried, (path, stamp_at(path))
        if tried == self._tried:
            return False
        try:
            data = read_file(path)
            reading = read_session(data, path, self._games)
        except Unreadable:
            self._tried = None
            return False
        except BadSession:
            return False
        # The name may have gone to another game since, which these viewers were never given.
        if self.record.id not in (reading.record.id, reading.record.origin.rematch_of):
            return False
        self.path, self._reading, self._data = path, reading, data
        self._unreadable, self._stamp, self._earlier_rematch = "", None, None
        return True
