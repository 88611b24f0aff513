"""Writing files so that a crash at any instant leaves either the old one or the new one, whole."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeVar

_Result = TypeVar("_Result")

PATIENCE = 3.0
"""How many seconds a write waits for a file that Windows says is held."""

Chunk = bytes | memoryview
Stamp = tuple[int, int, int, int]
"""A file's inode, size, date, and the inode's change time, which shows even a copy that has kept the date.

Two versions that are saved in quick succession may share one.
"""


def stamp_at(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")


def when_free(attempt: Callable[[], _Result], seconds: float = PATIENCE) -> _Result:
    """Windows refuses a file while another program, such as a virus scanner, has it open. So keep trying."""
    deadline, pause = time.monotonic() + seconds, 0.005
    while True:
        try:
            return attempt()
        except PermissionError as error:
            if os.name != "nt":
                raise
            if time.monotonic() >= deadline:
                cause = "Another program has the file open, or it is protected"
                raise PermissionError(errno.EACCES, cause, error.filename) from None
        time.sleep(pause)
        pause = min(2 * pause, 0.05)


def open_to_read(path: Path) -> BinaryIO:
    """Windows refuses a reader for the instant in which a save replaces the file."""
    return when_free(lambda: path.open("rb"), 0.1)


def write_durably(
    path: Path,
    chunks: Iterable[Chunk],
    *,
    like: Path | None = None,
    meanwhile: Callable[[], object] | None = None,
) -> None:
    """Write a new file through to the disk, with the mode and owner of `like` if that exists.

    Most of that time is spent waiting for the disk, and `meanwhile` is called then.
    """
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        if like:
            _copy_access(like, path)
        file.writelines(chunks)
        file.flush()
        if meanwhile is None:
            _sync(file.fileno())
            return
        with futures.ThreadPoolExecutor(1) as thread:
            synced = thread.submit(_sync, file.fileno())
            meanwhile()
        synced.result()


def move_over(source: Path, target: Path, *, patience: float = PATIENCE) -> None:
    when_free(lambda: source.replace(target), patience)
    _sync_folder(target.parent)


def move_to_new(source: Path, target: Path) -> None:
    """Raises `FileExistsError` instead of overwriting."""
    try:
        os.link(source, target)
    except OSError:
        # Some file systems, such as a memory stick's, have no links.
        if os.path.lexists(target):
            raise FileExistsError(target) from None
        when_free(lambda: source.rename(target))
    discard(source)
    _sync_folder(target.parent)


def write_whole(path: Path, content: bytes, *, is_new: bool = False) -> None:
    """Write a file whole or not at all. With `is_new`, it raises `FileExistsError` instead of overwriting."""
    draft = path.with_name(f".refconsole-{os.urandom(4).hex()}.tmp")
    try:
        write_durably(draft, [content], like=path)
        (move_to_new if is_new else move_over)(draft, path)
    finally:
        discard(draft)


def numbered(folder: Path, stem: str) -> Iterator[Path]:
    """`STEM.json`, `STEM-2.json` and so on, to try in turn."""
    return (folder / (f"{stem}.json" if number == 1 else f"{stem}-{number}.json") for number in count(1))


def names_like(path: Path, word: str) -> Iterator[Path]:
    """From `game-WORD.json` on, short enough for any disk and never hidden."""
    return numbered(path.parent, f"{path.stem.lstrip('._')[:40] or 'session'}-{word}")


def keep_as(source: Path, target: Path) -> None:
    """Give a file's content a second name. Raises `FileExistsError` instead of overwriting."""
    try:
        # A link takes no room, and gets the rest of whatever is still being written to the file.
        os.link(source, target)
    except FileExistsError:
        raise
    except OSError:
        # Making it first claims the name, so that what a failure removes is our own.
        target.touch(exist_ok=False)
        try:
            write_durably(target, [source.read_bytes()], like=source)
        except OSError:
            discard(target)
            raise
    _sync_folder(target.parent)


def lines_in(path: Path) -> list[str]:
    """A list that the program keeps for itself. One that cannot be read is empty."""
    try:
        return path.read_text("utf-8", "replace").splitlines()
    except OSError:
        return []


def add_line(path: Path, line: str) -> None:
    """Add to such a list, if it can be written and lacks the line."""
    with suppress(OSError):
        if line not in lines_in(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                file.write(f"{line}\n")


def discard(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _copy_access(source: Path, target: Path) -> None:
    with suppress(OSError):
        found = source.stat()
        target.chmod(stat.S_IMODE(found.st_mode))
        if hasattr(os, "chown"):
            os.chown(target, found.st_uid, found.st_gid)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # A Mac's fsync stops at the drive's own cache. Not every file system there can do better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
