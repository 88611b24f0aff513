"""One writer for each session file, with a take-over that needs nothing from the old one.

A hidden side file holds the owner's token. A save writes a draft named after its token, checks the token,
and moves the draft into place. A take-over writes a new token, then deletes all other drafts. So an old owner
that froze after its check wakes to find nothing to move.
"""

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from refconsole.engine.refusal import Refusal
from refconsole.system.atomic_writes import discard, move_over, open_to_read

_CLAIM_SECONDS = 2
_LONGEST_NAME = 200
_TOKEN = re.compile("[0-9a-f]{16}")


class SessionInUse(Refusal):
    def __init__(self, path: Path, since: datetime) -> None:
        self.since = since
        when = f"{since:%H:%M}" if since.date() == datetime.now().date() else f"{since:%Y-%m-%d %H:%M}"
        super().__init__(
            f"{path} has been open in another console since {when}. Add --take-over to go on here instead."
        )


def side_file(session: Path, ending: str) -> Path:
    """A hidden file beside a session."""
    name = os.fsencode(session.name)
    return session.with_name(f".{session.name if len(name) <= _LONGEST_NAME else zlib.crc32(name)}.{ending}")


class Lock:
    """The right to write the file at `path`, which has no symbolic link in it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._prefix = side_file(path, "").name
        self.token = os.urandom(8).hex()
        self.draft = self._side_file(f"{self.token}.tmp")
        self._owner_file = self._side_file("owner")
        self._life = self._life_of(self.token)
        self.was_claimed = False

    def owner(self) -> str | None:
        """The token in the side file, if there is one."""
        try:
            with open_to_read(self._owner_file) as file:
                token = file.read(64).decode("ascii", "replace").strip()
        except OSError:
            return None
        return token if _TOKEN.fullmatch(token) else None

    def is_whole(self) -> bool:
        """Whether both side files that keep other consoles out are there."""
        return self.owner() == self.token and os.path.lexists(self._life.lock_file)

    def claim(self, *, take_over: bool = False) -> None:
        """Raises `SessionInUse`, or `OSError` if the side files cannot be written."""
        # The lock library would make a missing folder, hiding that a disk is gone.
        self._path.parent.stat()
        gate = _file_lock(self._side_file("lock"))
        with ExitStack() as stack:
            # Of two consoles that start together, one is refused. One that froze here holds up nobody.
            with suppress(Timeout):
                stack.enter_context(gate.acquire(timeout=_CLAIM_SECONDS))
                stack.callback(discard, Path(gate.lock_file))
            owner = self.owner()
            if owner and not take_over and self._is_running(owner):
                raise SessionInUse(self._path, datetime.fromtimestamp(self._owner_file.stat().st_mtime))
            self._life.release(force=True)
            self._life.acquire(blocking=False)
            self.draft.write_text(f"{self.token}\n", encoding="ascii")
            move_over(self.draft, self._owner_file)
            self.was_claimed = True
            for token in self._others():
                discard(self._side_file(f"{token}.tmp"))
                if not self._is_running(token):
                    discard(self._side_file(f"{token}.alive"))

    def release(self) -> None:
        # The token stays while any other console runs: it tells an old owner that it was replaced.
        with suppress(OSError):
            if self.was_claimed and not any(map(self._is_running, self._others())):
                self._owner_file.unlink()
        self._life.release(force=True)
        discard(Path(self._life.lock_file))
        discard(self.draft)

    def _side_file(self, ending: str) -> Path:
        return side_file(self._path, ending)

    def _life_of(self, token: str) -> FileLock:
        """The lock that an owner holds while it runs. The system releases it when the process ends."""
        return _file_lock(self._side_file(f"{token}.alive"))

    def _is_running(self, token: str) -> bool:
        life = self._life_of(token)
        if not Path(life.lock_file).exists():
            return False
        try:
            with life.acquire(blocking=False):
                return False
        except (Timeout, PermissionError):
            return True

    def _others(self) -> Iterator[str]:
        """The tokens of other owners that have files here."""
        names = (path.name for path in self._path.parent.iterdir() if path.name.startswith(self._prefix))
        tokens = {name.removeprefix(self._prefix).partition(".")[0] for name in names}
        return filter(_TOKEN.fullmatch, tokens - {self.token})


def _file_lock(path: Path) -> FileLock:
    return FileLock(path, thread_local=False, poll_interval=0.01)
