"""Telling whether a file still holds what was last read from it or written to it here."""

import os
from collections.abc import Sequence
from pathlib import Path

from refconsole.saves.reader import BadSession, read_file
from refconsole.system.atomic_writes import Chunk, Stamp, stamp_at


class KnownVersion:
    """Compares by content, so a file that was only touched, or copied back as it was, has not changed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._versions: list[Sequence[Chunk]] = []
        """In the pieces that were written, which are joined only if the file looks changed."""
        self._stamp: Stamp | None = None
        """The file's stamp when it was last known to match, which spares reading it."""

    def was_read(self, stamp: Stamp | None, data: bytes) -> None:
        """`stamp` must be taken before `data` is read."""
        self._versions, self._stamp = [[data]], stamp

    def will_write(self, chunks: Sequence[Chunk]) -> None:
        """Until `was_written` either version is ours, since a save can be interrupted at any point."""
        self._versions = [*self._versions[:1], chunks]

    def was_written(self, draft: Stamp | None) -> None:
        """Moving the `draft` into place has altered only its change time."""
        stamp = stamp_at(self._path)
        self._versions = self._versions[-1:]
        self._stamp = stamp if stamp and draft and stamp[:3] == draft[:3] else None

    def has_changed(self, *, for_certain: bool = False) -> bool:
        """Whether the content is no longer ours. A missing file does not count as changed.

        With `for_certain`, the file is read wherever its stamp could hide a change.
        """
        stamp = stamp_at(self._path)
        if stamp is None or (stamp == self._stamp and not (for_certain and may_hide_a_change(stamp))):
            return False
        content = self.content()
        if not any(content == b"".join(version) for version in self._versions):
            return content is not None or stamp != self._stamp
        self._stamp = stamp
        return False

    def content(self) -> bytes | None:
        """What is in the file now, if it can be read."""
        try:
            return read_file(self._path)
        except BadSession:
            return None


def may_hide_a_change(stamp: Stamp | None) -> bool:
    """Windows has no change time, and a memory stick keeps one to a hundredth of a second at best."""
    return stamp is None or os.name == "nt" or stamp[3] % 10**7 == 0
