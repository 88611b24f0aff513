"""Rescue copies: a game that cannot be saved to its own file is kept in the sessions folder meanwhile."""

import os
from contextlib import suppress
from pathlib import Path

from refconsole.engine.board.state import State
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import CONTROL
from refconsole.journal.record import Record
from refconsole.saves.lock import side_file
from refconsole.saves.session_file import SessionFile, TakenOver
from refconsole.system.atomic_writes import discard, names_like, stamp_at
from refconsole.system.folders import sessions_folder

_MARK = "rescue"
"""The ending of the side file that marks a rescue copy. That file holds the original's name."""


class RescueCopy:
    """Written as soon as a save fails, since a console that is killed gets no last chance."""

    def __init__(self) -> None:
        self._file: SessionFile | None = None
        self.path: Path | None = None
        """Where it is, while it has every step."""

    def keep(self, record: Record, state: State, original: Path, *, changed: bool) -> None:
        """Bring it up to date, if that can be done."""
        if not changed and self.path and stamp_at(self.path):
            return
        self.path = None
        with suppress(OSError, Refusal):
            self.path = self._write(record, state, original)

    def drop(self) -> None:
        """Delete the copy, now that the game is saved. It is kept if somebody has opened or changed it."""
        if self._file and not self._file.is_taken_over() and self._file.is_intact():
            discard(self._file.path)
            stop_announcing(self._file.path)
        self.close()
        self.path = None

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _write(self, record: Record, state: State, original: Path) -> Path:
        if self._file:
            try:
                self._file.save(state)
            except TakenOver:
                self.close()
        if self._file is None:
            sessions_folder().mkdir(parents=True, exist_ok=True)
            names = names_like(sessions_folder().absolute() / original.name, "rescued")
            self._file = SessionFile.create_among(names, record, state)
        with suppress(OSError):
            side_file(self._file.path, _MARK).write_bytes(os.fsencode(original.name))
        return self._file.path


def rescue_notice() -> str:
    """A message about each rescue copy that is not yet opened or deleted, the newest first."""
    try:
        copies = [path for path in sessions_folder().glob("*.json") if is_rescue_copy(path)]
    except OSError:
        return ""
    copies.sort(key=lambda path: (stamp_at(path) or (0, 0, 0, 0))[2], reverse=True)
    return " ".join(map(_announcement, copies))


def is_rescue_copy(path: Path) -> bool:
    """Once it has been opened, it is a session like any other."""
    return os.path.lexists(side_file(path, _MARK))


def stop_announcing(path: Path) -> None:
    discard(side_file(path, _MARK))


def _announcement(copy: Path) -> str:
    name = ""
    with suppress(OSError):
        name = side_file(copy, _MARK).read_bytes()[:255].decode(errors="replace")
    return CONTROL.sub(
        "?",
        f"The last steps of {name or 'a game'} could not be saved. They are in the rescue copy {copy}."
        " Open that to go on with them, or delete it.",
    )
