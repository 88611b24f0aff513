"""One writer for each session file, with a take-over that needs nothing from the old one.

A hidden side file holds the owner's token. A save writes a draft named after its token, checks the token,
and moves the draft into place. A take-over writes a new token, then deletes all other drafts. So an old owner
that froze after its check wakes to find nothing to move.

An owner shows that it is running by holding a lock. Where that cannot be seen, because the disk has no locks
or the owner is on another machine, it is taken to be running, and the referee decides.
"""

import errno
import os
import re
import socket
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from refconsole.engine.refusal import Refusal
from refconsole.system.atomic_writes import discard, move_over, open_to_read

_CLAIM_SECONDS = 2
_LONGEST_NAME = 200
_NO_LOCKS = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK)
_TOKEN = re.compile("[0-9a-f]{16}")


class SessionInUse(Refusal):
    def __init__(self, path: Path, since: datetime, host: str) -> None:
        when = f"{since:%H:%M}" if since.date() == datetime.now().date() else f"{since:%Y-%m-%d %H:%M}"
        place = f"another console on {host}" if host else "another console"
        self.whereabouts = f"in {place} since {when}"
        super().__init__(
            f"{path} has been open {self.whereabouts}. Add --join to assist, or --take-over to go on here."
        )


def side_file(session: Path, ending: str) -> Path:
    """A hidden file beside a session."""
    name = os.fsencode(session.name)
    return session.with_name(f".{session.name if len(name) <= _LONGEST_NAME else zlib.crc32(name)}.{ending}")


class Lock:
    """The right to write the file at `path`, which has no symbolic link in it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._side_file = partial(side_file, path)
        self._prefix = side_file(path, "").name
        self.token = os.urandom(8).hex()
        self.draft = self._side_file(f"{self.token}.tmp")
        self._owner_file = self._side_file("owner")
        self._life = self._life_of(self.token)
        self._host = _printable(socket.gethostname())
        self.was_claimed = False

    def owner(self) -> str | None:
        """The token in the side file, if there is one."""
        return self._read_owner()[0]

    def is_whole(self) -> bool:
        """Whether both side files that keep other consoles out are there."""
        return self.owner() == self.token and os.path.lexists(self._life.lock_file)

    def claim(self, *, take_over: bool = False, is_new: bool = False) -> None:
        """Raises `SessionInUse`, or `OSError` if the side files cannot be written.

        The name of a file that `is_new` is refused only if its owner is seen to be running.
        """
        # The lock library would make a missing folder, hiding that a disk is gone.
        self._path.parent.stat()
        gate = _file_lock(self._side_file("lock"))
        with ExitStack() as stack:
            # Of two consoles that start together, one is refused. One that froze here holds up nobody.
            with suppress(Timeout):
                _acquire(gate, _CLAIM_SECONDS)
                stack.callback(gate.release)
                stack.callback(discard, Path(gate.lock_file))
            owner, other_host = self._read_owner()
            if owner and owner != self.token and not take_over:
                is_running = None if other_host else self._is_running(owner)
                if is_running or (is_running is None and not is_new):
                    since = datetime.fromtimestamp(self._owner_file.stat().st_mtime)
                    raise SessionInUse(self._path, since, other_host)
            self._life.release(force=True)
            _acquire(self._life, 0)
            self.draft.write_text(f"{self.token}\n{self._host}\n", encoding="utf-8")
            move_over(self.draft, self._owner_file)
            self.was_claimed = True
            for token in self._others():
                discard(self._side_file(f"{token}.tmp"))
                # Another machine would put its file back, and its token too if ours had yet to reach it.
                if not (self._is_running(token) or (other_host and token == owner)):
                    discard(self._side_file(f"{token}.alive"))

    def release(self) -> None:
        # The token stays while any other console runs: it tells an old owner that it was replaced.
        with suppress(OSError):
            owner, other_host = self._read_owner()
            may_run = other_host or (owner and owner != self.token and self._is_running(owner) is None)
            if self.was_claimed and not may_run and not any(map(self._is_running, self._others())):
                self._owner_file.unlink()
        self._life.release(force=True)
        discard(Path(self._life.lock_file))
        discard(self.draft)

    def _read_owner(self) -> tuple[str | None, str]:
        """The owner's token, and the name of its machine if that is not this one."""
        try:
            with open_to_read(self._owner_file) as file:
                token, _, host = file.read(300).decode(errors="replace").partition("\n")
        except OSError:
            return None, ""
        token, host = token.strip(), _printable(host)
        return (token, "" if host == self._host else host) if _TOKEN.fullmatch(token) else (None, "")

    def _life_of(self, token: str) -> FileLock:
        """The lock that an owner holds while it runs. The system releases it when the process ends."""
        return _file_lock(self._side_file(f"{token}.alive"))

    def _is_running(self, token: str) -> bool | None:
        """None if the disk cannot tell."""
        life = self._life_of(token)
        if not Path(life.lock_file).exists():
            return False
        try:
            return False if _acquire(life, 0) else None
        except (Timeout, PermissionError):
            return True
        finally:
            life.release()

    def _others(self) -> Iterator[str]:
        """The tokens of other owners that have files here."""
        names = (path.name for path in self._path.parent.iterdir() if path.name.startswith(self._prefix))
        tokens = {name.removeprefix(self._prefix).partition(".")[0] for name in names}
        return filter(_TOKEN.fullmatch, tokens - {self.token})


def _file_lock(path: Path) -> FileLock:
    return FileLock(path, thread_local=False, poll_interval=0.01)


def _acquire(lock: FileLock, seconds: float) -> bool:
    """Raises `Timeout`. On a disk that has no locks it only makes the file, and returns False."""
    try:
        lock.acquire(timeout=seconds)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        Path(lock.lock_file).touch()
    return lock.is_locked


def _printable(host: str) -> str:
    return "".join(filter(str.isprintable, host.strip()))[:64]
