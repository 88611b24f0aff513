"""Reading the public outcomes of many session files, and telling which of them are games that count."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from attrs import frozen
from msgspec import Struct

from refconsole.engine.dice.questions import Answer
from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.engine.views.score import Outcome
from refconsole.engine.views.viewer import PUBLIC
from refconsole.journal.entries import Slot
from refconsole.journal.record import digest_of
from refconsole.play.view import GameView
from refconsole.saves.backups import is_backup
from refconsole.saves.format import decoder, encode
from refconsole.saves.reader import (
    BadSession,
    Unreadable,
    looks_like_session,
    outline_of,
    read_file,
    read_session,
)
from refconsole.saves.writer import sealed_steps
from refconsole.system.atomic_writes import Stamp, reason, stamp_at
from refconsole.system.folders import sessions_folder


class _Move(Struct, gc=False):
    """What makes a step the one that it is, however an editor or an older release has written it."""

    parent: int | None
    time: str
    command: str
    answers: tuple[Answer, ...]


@frozen(eq=False)
class GameResult:
    path: Path
    title: str
    outcome: Outcome
    slot: Slot | None
    counts: bool
    """It is neither a backup nor a what-if."""
    modified: int
    trail: Sequence[int]
    """For each step, a hash of the game's id and all its steps so far."""
    end: tuple[str, str]
    """Its id and a digest of its newest step, by which a rematch names it."""
    follows: tuple[str, str]
    """The same, of the game that it is a rematch of."""


class Results:
    """The games in some files and folders. It only reads, and reads again only what has changed."""

    def __init__(self, paths: Sequence[Path], games: Games) -> None:
        """With no paths it reads the sessions folder, which the first game may have yet to make."""
        self._paths, self._games = paths, games
        self._stamps: dict[Path, Stamp | None] = {}
        self._read: dict[Path, GameResult] = {}
        self.skipped: dict[Path, str] = {}
        """Why each file in a folder could not be read."""

    def poll(self) -> bool:
        """Whether anything has changed. Raises `Refusal` if one of the paths itself cannot be read."""
        stamps = {path: stamp_at(path) for path in self._files()}
        if stamps == self._stamps:
            return False
        self._read = {path: game for path, game in self._read.items() if path in stamps}
        self.skipped = {path: why for path, why in self.skipped.items() if path in stamps}
        for path, stamp in stamps.items():
            if path in self._stamps and stamp == self._stamps[path]:
                continue
            try:
                if path in self._paths or looks_like_session(path):
                    self._read[path] = _result_of(path, stamp[2] if stamp else 0, self._games)
                self.skipped.pop(path, None)
            except BadSession as refusal:
                if path in self._paths:
                    raise
                # Its last good reading stands, since it may be halfway through being copied.
                self.skipped[path] = refusal.problem
                stamps[path] = None if isinstance(refusal, Unreadable) else stamp
        self._stamps = stamps
        return True

    def games(self) -> list[GameResult]:
        """In the order of their files. Of copies with just the same steps, the one saved last is kept."""
        found = [game for game in self._read.values() if game.counts]
        ends, covered, kept = {game.trail[-1] for game in found}, set[int](), []
        for game in sorted(found, key=lambda game: (len(game.trail), game.modified), reverse=True):
            if game.trail[-1] not in covered:
                covered |= ends.intersection(game.trail)
                kept.append(game)
        return sorted(kept, key=lambda game: game.path)

    @property
    def files_read(self) -> int:
        return len(self._read)

    def _files(self) -> Iterator[Path]:
        for path in self._paths or filter(Path.exists, [sessions_folder()]):
            try:
                # Locks, drafts and a Mac's twins are all hidden.
                yield from sorted(
                    each for each in path.iterdir() if each.name[0] != "." and not each.is_dir()
                )
            except NotADirectoryError:
                yield path
            except OSError as error:
                raise Refusal(f"Cannot read {path}. {reason(error)}.") from None


def _result_of(path: Path, modified: int, games: Games) -> GameResult:
    """Raises `BadSession`. A file is played through only if it is not just as a save left it."""
    data, outcome = read_file(path), None
    with suppress(Refusal):
        if sealed_steps(data):
            outline = outline_of(data, games)
            outcome = outline.standing.public
    if outcome is None:
        reading = read_session(data, path, games)
        outline = reading.outline
        outcome = Outcome.of(GameView.of(reading.record, reading.timeline, PUBLIC).state)
    moves, origin = list(map(decoder(_Move).decode, outline.steps)), outline.origin
    trail = accumulate(moves, lambda so_far, move: hash((so_far, encode(move))), initial=hash(outline.id))
    return GameResult(
        path,
        outline.scenario.title,
        outcome,
        outline.slot,
        counts=not (is_backup(path) or origin.what_if),
        modified=modified,
        trail=array("q", trail),
        end=(outline.id, digest_of(moves[-1].parent, moves[-1].time, moves[-1].command)),
        follows=(origin.rematch_of, origin.rematch_after),
    )
