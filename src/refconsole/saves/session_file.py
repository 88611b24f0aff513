"""A session file that is open for writing: saved whole after each change, by its one owner."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

from refconsole.engine.board.state import State
from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.journal.record import Record
from refconsole.saves import backups, signposts
from refconsole.saves.format import FILE_BYTES
from refconsole.saves.known_version import KnownVersion, may_hide_a_change
from refconsole.saves.lock import Lock, SessionInUse
from refconsole.saves.reader import Reading, read_file, read_session
from refconsole.saves.writer import Layout
from refconsole.system.atomic_writes import (
    PATIENCE,
    Chunk,
    Stamp,
    discard,
    keep_as,
    move_over,
    move_to_new,
    names_like,
    reason,
    stamp_at,
    when_free,
    write_durably,
)
from refconsole.system.file_names import check_name
from refconsole.system.folders import real_path


class FileTaken(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} already exists, and refconsole never overwrites a file. Choose another name."
        )


class TakenOver(Exception):
    """Another console owns the file now."""


class SessionFile:
    def __init__(self, path: Path, lock: Lock, layout: Layout, *, take_over: bool = False) -> None:
        self.path = path
        self.real = real_path(path)
        self.other_versions: list[Path] = []
        """Where saves have kept what another program put in the file. Whoever tells the user empties it."""
        self._link = path.absolute() if os.path.islink(path) else None  # noqa: PTH114
        self._lock = lock
        self._layout = layout
        self._known = KnownVersion(self.real)
        self._disk = _disk_of(self.real)
        self._last_stamp: Stamp | None = stamp_at(self.real)
        self._take_over = take_over
        if lock.was_claimed:
            signposts.take_down(self.real, "moved", "rematch", "behind")

    @classmethod
    def create(cls, path: Path, record: Record, state: State) -> Self:
        """Raises `FileTaken`, or another `Refusal` if it cannot be written."""
        try:
            check_name(path)
            real, layout = real_path(path), Layout(record)
        except FileNotFoundError:
            raise Refusal(f"Cannot write {path}. The current folder is gone, so give a full path.") from None
        except OSError as error:
            raise Refusal(f"Cannot write {path}. {reason(error)}.") from None
        if os.path.lexists(path) or os.path.lexists(real):
            raise FileTaken(path)
        lock = Lock(real)
        try:
            lock.claim(is_new=True)
            chunks = _within_limit(layout.chunks(state))
            write_durably(lock.draft, chunks)
            stamp = stamp_at(lock.draft)
            move_to_new(lock.draft, real)
        except (OSError, SessionInUse) as error:
            lock.release()
            if isinstance(error, FileExistsError | SessionInUse):
                raise FileTaken(path) from None
            cause = reason(error) if os.path.isdir(real.parent) else f"There is no folder {path.parent}"  # noqa: PTH112
            raise Refusal(f"Cannot write {path}. {cause}.") from None
        file = cls(path, lock, layout)
        file._known.will_write(chunks)
        file._known.was_written(stamp)
        return file

    @classmethod
    def create_among(cls, paths: Iterator[Path], record: Record, state: State) -> Self:
        """Under the first of these names that is free."""
        while True:
            with suppress(FileTaken):
                return cls.create(next(paths), record, state)

    @classmethod
    def open(cls, path: Path, games: Games, *, take_over: bool = False) -> tuple[Self, Reading]:
        """Raises `BadSession` or `SessionInUse`. A file in a read-only folder opens, but its saves fail."""
        # Reading comes first, so that a bad file never costs a running console its game.
        stamp, data = stamp_at(path), read_file(path)
        reading, lock = read_session(data, path, games), Lock(real_path(path))
        try:
            with suppress(OSError):
                lock.claim(take_over=take_over)
            if stamp != stamp_at(path) or may_hide_a_change(stamp):
                stamp, data = stamp_at(path), read_file(path)
                reading = read_session(data, path, games, reading)
        except Refusal:
            lock.release()
            raise
        file = cls(path, lock, Layout(reading.record, reading.lines), take_over=take_over)
        file._known.was_read(stamp, data)
        return file, reading

    def is_taken_over(self) -> bool:
        owner = self._lock.owner()
        if self._lock.was_claimed and owner:
            return owner != self._lock.token
        # Without a token to go by, a file that somebody else has written is theirs.
        return self._known.has_changed()

    def is_missing(self) -> bool:
        return stamp_at(self.real) is None

    def is_intact(self) -> bool:
        """Whether the file is there, as it was last read or written here."""
        return not self.is_missing() and not self._known.has_changed()

    def has_settled(self) -> bool:
        """Whether the file looks as it did when this was last asked since a save."""
        before, self._last_stamp = self._last_stamp, stamp_at(self.real)
        return before == self._last_stamp

    def has_our_steps(self) -> bool:
        """Whether what was saved from here is still in the file, whoever has written it since."""
        return self.is_intact() or self._layout.steps_are_in(self._known.content() or b"")

    def drop_broken_link(self) -> Path | None:
        """If the symbolic link that it was opened by was replaced or deleted, go by the real name."""
        link = self._link
        if link is None or real_path(link) == self.real:
            return None
        self.path, self._link = self.real, None
        return link

    def mend_lock(self) -> None:
        """Put back side files that were deleted, without which a second console would open the file."""
        if self._lock.was_claimed and not self._lock.is_whole():
            with suppress(OSError, TakenOver):
                self._hold()

    def save(
        self, state: State, *, waits: bool = True, meanwhile: Callable[[], object] | None = None
    ) -> None:
        """Raises `TakenOver`, or `OSError` with the old file left whole.

        With `waits`, it keeps trying for a few seconds while another program holds the file.
        """
        chunks, draft = _within_limit(self._layout.chunks(state)), self._lock.draft
        try:
            self._hold()
            write_durably(draft, chunks, like=self.real, meanwhile=meanwhile)
            stamp = stamp_at(draft)
            self._known.will_write(chunks)
            when_free(self._put_draft_in_place, PATIENCE if waits else 0)
        except OSError:
            discard(draft)
            if self.is_taken_over():
                raise TakenOver from None
            raise
        self._known.was_written(stamp)
        self._disk, self._last_stamp = _disk_of(self.real), stamp_at(self.real)

    def back_up(self, record: Record, state: State) -> None:
        """A backup that fails is passed over: the game itself is saved."""
        with suppress(OSError):
            write_durably(self._lock.draft, self._layout.chunks(state), like=self.real)
            backups.keep(self._lock.draft, self.real, record, f"{state.game.turns.word}-{state.turn}")
        discard(self._lock.draft)

    def close(self) -> None:
        self._lock.release()

    def _hold(self) -> None:
        if self.is_taken_over():
            raise TakenOver
        if self.is_missing():
            # A folder made where a disk was would hide that it is gone, and be hidden when it came back.
            if _disk_of(self.real) != self._disk:
                raise OSError(errno.ENODEV, "Its disk is gone")
            try:
                self.real.parent.mkdir(parents=True, exist_ok=True)
            except (FileExistsError, NotADirectoryError):
                raise OSError(errno.ENOTDIR, "Its folder is gone") from None
        elif not os.access(self.real, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        if not self._lock.is_whole():
            had_token = self._lock.owner() == self._lock.token
            try:
                self._lock.claim(take_over=self._take_over and not self._lock.was_claimed)
            except SessionInUse:
                raise TakenOver from None
            if not had_token and self._known.has_changed():
                self._lock.release()
                raise TakenOver

    def _put_draft_in_place(self) -> None:
        """The checks are made at each try, since the program that holds the file may be writing it."""
        # Asked before the token is, so that the save of a console that took over is not taken for this.
        has_changed = self._known.has_changed(for_certain=True)
        if self._lock.owner() != self._lock.token:
            raise OSError(errno.ENOLCK, "Its lock is gone")
        if has_changed:
            self._keep_other_version()
        move_over(self._lock.draft, self.real, patience=0)

    def _keep_other_version(self) -> None:
        stamp, data = stamp_at(self.real), self._known.content() or b""
        for name in names_like(self.real, "other-version"):
            with suppress(FileExistsError):
                keep_as(self.real, name)
                self.other_versions.append(name)
                break
        # If this save fails, the next try must not keep it again.
        self._known.was_read(stamp, data)


def _disk_of(path: Path) -> int | None:
    """The device that the nearest folder above it is on."""
    for folder in path.parents:
        with suppress(OSError):
            return folder.stat().st_dev
    return None


def _within_limit(chunks: list[Chunk]) -> list[Chunk]:
    if sum(map(len, chunks)) > FILE_BYTES:
        raise OSError(errno.EFBIG, f"A session file can have at most {FILE_BYTES // 2**20} MiB")
    return chunks
