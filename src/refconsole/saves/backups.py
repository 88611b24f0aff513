"""The few newest copies of a session, in a folder beside it."""

import re
from pathlib import Path

from refconsole.system.atomic_writes import discard, move_over

KEPT = 5
_ENDING = ".backups"
_PATTERN = "*-step-*.json"
# A Mac leaves a hidden twin, ._NAME, beside each file on a disk that is not its own.
_NAME = re.compile(r"[^.].*-step-[0-9]+\.json")


def keep(copy: Path, session: Path, turn: str, step: int) -> None:
    """Move a finished copy of a session among its backups, and drop the oldest."""
    folder = _folder_of(session)
    folder.mkdir(exist_ok=True)
    made = folder / f"{turn}-step-{step}.json"
    move_over(copy, made)
    # A backup with a higher step number comes from a version of the game that this file lacks. Keep it.
    earlier = [path for path in backup_paths(session) if path.name != made.name and _step(path) <= step]
    for old in earlier[KEPT - 1 :]:
        discard(old)


def backup_paths(session: Path) -> list[Path]:
    """The latest step first. Dates are not used, since clocks get put back and copying changes a date."""
    try:
        paths = [path for path in _folder_of(session.resolve()).iterdir() if _NAME.fullmatch(path.name)]
    except (OSError, RuntimeError):
        return []
    return sorted(paths, key=lambda path: (_step(path), path.name), reverse=True)


def is_backup(path: Path) -> bool:
    return path.absolute().parent.name.endswith(_ENDING) and path.match(_PATTERN)


def _folder_of(session: Path) -> Path:
    return session.with_name(session.name + _ENDING)


def _step(backup: Path) -> int:
    return int(backup.stem.rpartition("-")[2])
