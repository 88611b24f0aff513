"""The few newest copies of a session, in a folder beside it that earlier games of its name may share."""

import re
from pathlib import Path

from refconsole.engine.refusal import Refusal
from refconsole.journal.record import Record
from refconsole.saves.reader import read_file, read_header
from refconsole.system.atomic_writes import discard, move_over
from refconsole.system.folders import real_path

KEPT = 5
_ENDING = ".backups"
_ID = re.compile(rb'^"id":"([0-9a-f]+)"', re.MULTILINE)
# A Mac leaves a hidden twin, ._NAME, beside each file on a disk that is not its own.
_NAME = re.compile(r"[^.].*-step-[0-9]+\.json")


def keep(copy: Path, session: Path, record: Record, turn: str) -> None:
    """Move a finished copy of a session among its backups, and drop the oldest."""
    folder = _folder_of(session)
    folder.mkdir(exist_ok=True)
    games = {path: _id_in(path) for path in _paths_in(folder)}
    made = folder / f"{turn}-step-{record.head}.json"
    if games.get(made, record.id) != record.id:
        made = folder / f"{turn}-{record.id}-step-{record.head}.json"
    move_over(copy, made)
    # A backup with a higher step number comes from a version of the game that this file lacks. Keep it.
    own = [path for path, game in games.items() if game == record.id and path != made]
    for old in [path for path in own if _step(path) <= record.head][KEPT - 1 :]:
        discard(old)


def backup_paths(session: Path) -> list[Path]:
    """The latest step first. Where damage hides whose a backup is, it is listed."""
    paths, game = _paths_in(_folder_of(real_path(session))), _id_in(session)
    return [path for path in paths if game is None or _id_in(path) in (game, None)]


def is_backup(path: Path) -> bool:
    return path.absolute().parent.name.endswith(_ENDING) and bool(_NAME.fullmatch(path.name))


def _paths_in(folder: Path) -> list[Path]:
    """The latest step first. Dates are not used, since clocks get put back and copying changes a date."""
    try:
        paths = [path for path in folder.iterdir() if _NAME.fullmatch(path.name)]
    except OSError:
        return []
    return sorted(paths, key=lambda path: (_step(path), path.name), reverse=True)


def _id_in(path: Path) -> str | None:
    try:
        # The first lines are quick to read, and outlive most damage.
        found = _ID.search(read_file(path, 100))
        return found[1].decode() if found else read_header(path).id
    except Refusal:
        return None


def _folder_of(session: Path) -> Path:
    return session.with_name(session.name + _ENDING)


def _step(backup: Path) -> int:
    return int(backup.stem.rpartition("-")[2])
