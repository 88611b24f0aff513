"""Finding saved sessions, in the sessions folder and elsewhere, and naming new ones."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from attrs import frozen

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import CONTROL, titled
from refconsole.saves.backups import backup_paths
from refconsole.saves.reader import BadSession, read_header
from refconsole.system.atomic_writes import numbered, write_whole
from refconsole.system.folders import sessions_folder

_REMEMBERED = 30


@frozen(kw_only=True)
class SessionInfo:
    path: Path
    modified: datetime
    title: str
    game: str = ""
    step: int = 0
    turn: str = ""
    """Such as `Turn 3`."""
    result: str | None = None
    players: tuple[str, ...] = ()
    is_what_if: bool = False
    problem: str = ""
    """Why its header cannot be read, if it cannot."""


def list_sessions() -> list[SessionInfo]:
    """Newest first."""
    paths = _remembered()
    with suppress(OSError):
        # A Mac leaves a hidden twin, ._NAME, beside each file on a disk that is not its own.
        paths += (path for path in sessions_folder().resolve().glob("*.json") if path.name[:2] != "._")
    found = filter(None, map(_describe, set(paths)))
    return sorted(found, key=lambda info: (info.modified, info.path), reverse=True)


def list_backups(path: Path) -> list[SessionInfo]:
    """The latest step first."""
    return list(filter(None, map(_describe, backup_paths(path))))


def remember(path: Path) -> None:
    """Have a session listed although it is outside the sessions folder. A failure is ignored."""
    with suppress(OSError):
        path, known = path.resolve(), _remembered()
        if path.parent == sessions_folder().resolve() and path.suffix == ".json":
            return
        if known[:1] != [path]:
            paths = [path, *(each for each in known if each != path and each.exists())][:_REMEMBERED]
            sessions_folder().mkdir(parents=True, exist_ok=True)
            write_whole(_memory(), b"\n".join(map(os.fsencode, paths)))


def new_paths(title: str, folder: Path | None = None) -> Iterator[Path]:
    """Names for a new session, by default in the sessions folder, to try in turn."""
    words = "-".join(re.findall(r"[^\W_]+", title.lower()))[:40].strip("-") or "session"
    folder = folder or sessions_folder()
    # If it cannot be made, writing the session says so.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return numbered(folder, f"{words}-{datetime.now():%Y-%m-%d}")


def _memory() -> Path:
    return sessions_folder() / ".elsewhere"


def _remembered() -> list[Path]:
    try:
        return [Path(os.fsdecode(line)) for line in _memory().read_bytes().splitlines()[:_REMEMBERED]]
    except (OSError, ValueError):
        return []


def _describe(path: Path) -> SessionInfo | None:
    try:
        modified = datetime.fromtimestamp(path.stat().st_mtime)
    except (OSError, ValueError):
        return None
    try:
        header = read_header(path)
    except Refusal as refusal:
        problem = refusal.problem if isinstance(refusal, BadSession) else str(refusal)
        return SessionInfo(path=path, modified=modified, title=_shown(path.name), problem=_shown(problem))
    standing = header.standing
    return SessionInfo(
        path=path,
        modified=modified,
        title=_shown(titled(header.scenario.title, standing.subtitle)),
        game=_shown(header.game),
        step=header.head,
        turn=_shown(standing.turn),
        result=standing.result and _shown(standing.result),
        players=tuple(map(_shown, standing.players)),
        is_what_if=header.origin.what_if is not None,
    )


def _shown(text: str) -> str:
    return CONTROL.sub("?", text[:300])
