"""A scenario being built: its text, what that means, its history, and where it is saved."""

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from refconsole.engine.game import Games
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import counted
from refconsole.scenario.declared import declared_at
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import FileFaults, Place
from refconsole.scenario.includes import LISTS
from refconsole.scenario.loading import blank_scenario, dry_run_file, is_shipped, scenario_text
from refconsole.scenario.reading import read_scenario
from refconsole.scenario.saving import SpareCopy, save_scenario
from refconsole.scenario.toml.editing import with_changes
from refconsole.scenario.toml.parsing import FILE_BYTES
from refconsole.system.folders import scenarios_folder

NEW_TITLE = "New scenario"
_UNDO_STEPS = 200
_History = deque[tuple[str, DryRun]]


class Document:
    """A document may have faults of meaning, such as an unknown unit, but every field of it can be read.

    Each `with_` method returns a new text, which `change` then keeps.
    """

    def __init__(self, games: Games, text: str, source: Path | None = None) -> None:
        """Raises `FileFaults` if some field cannot be read."""
        self.games = games
        self._source = source
        self.path = None if source is None or is_shipped(source) else source
        """None until a new scenario, or a copy of a shipped one, is first saved."""
        self.text, self.dry_run = text, self._read(text)
        self._earlier, self._undone = _History(maxlen=_UNDO_STEPS), _History()
        self._saved_text = text
        self.spare = SpareCopy(source)

    @classmethod
    def open(cls, games: Games, path: Path) -> "Document":
        return cls(games, scenario_text(path), path)

    @classmethod
    def new(cls, games: Games, game: str) -> "Document":
        sides = [{"name": side.name} for side in dry_run_file(blank_scenario(game), games).scenario.sides]
        return cls(games, with_changes("", {}, {"game": game, "title": NEW_TITLE, "sides": sides}))

    @property
    def written(self) -> Scenario:
        return self.dry_run.written

    @property
    def is_changed(self) -> bool:
        return self.text != self._saved_text

    @property
    def name(self) -> str | None:
        """The name or path to give `refconsole play` for the last saved version, if there is one."""
        if (path := self._source) is None:
            return None
        return path.stem if path.parent == scenarios_folder() else str(path.absolute())

    def refuse_faults(self, done: str) -> None:
        if faults := self.dry_run.faults:
            raise Refusal(f"It cannot be {done} with {counted(len(faults), 'fault')}: {faults[0]}")

    def with_scenario(self, scenario: Scenario | dict[str, Any]) -> str:
        return with_changes(self.text, to_builtins(self.written), to_builtins(scenario))

    def with_fields(self, **fields: Any) -> str:
        return self.with_scenario(replace(self.written, **fields))

    def with_value(self, place: Place, value: Any) -> str:
        """Put a value in its place, or with None take it out. The position past a list's end adds to it."""
        return self.with_scenario(_put(to_builtins(self.written), place, value))

    def without(self, *places: Place) -> str:
        data = to_builtins(self.written)
        # Working from the end keeps the earlier positions valid.
        for place in sorted(places, reverse=True):
            data = _put(data, place, None)
        return self.with_scenario(data)

    def try_out(self, text: str, own: Place = ()) -> DryRun:
        """Return a dry run of a new text. Raises `Refusal` if the entry at `own` would have faults."""
        if len(text.encode(errors="replace")) > FILE_BYTES:
            raise Refusal(f"A scenario can have at most {FILE_BYTES:,} bytes.")
        try:
            trial = self._read(text)
        except FileFaults as error:
            old = {fault.reason for fault in self.dry_run.faults}
            new = [str(fault) for fault in error.faults if fault.reason not in old]
            raise Refusal(" ".join(new[:3])) from None
        if own and (reasons := [fault.reason for fault in trial.faults if _is_of(fault.place, own)]):
            raise Refusal(" ".join(reasons[:3]))
        return trial

    def change(self, text: str, own: Place = ()) -> None:
        """Keep a new text, unless `try_out` would refuse it. Faults outside `own` are allowed."""
        if text != self.text:
            self._become(text, self.try_out(text, own), self._earlier)
            self._undone.clear()

    def undo(self) -> None:
        if not self._earlier:
            raise Refusal("There is nothing to undo.")
        self._become(*self._earlier.pop(), self._undone)

    def redo(self) -> None:
        if not self._undone:
            raise Refusal("There is nothing to redo.")
        self._become(*self._undone.pop(), self._earlier)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Raises `WouldOverwrite`, or another `Refusal`."""
        is_own = self.path is not None and path.resolve() == self.path.resolve()
        text = self._text_for(path)
        save_scenario(path, text, over=self._saved_text if is_own else None, overwrite=overwrite)
        self.spare.drop()
        self.path, self._source, self._saved_text, self.spare = path, path, text, SpareCopy(path)
        if text != self.text:
            self.text, self.dry_run = text, self._read(text)
            self._earlier.clear()
            self._undone.clear()

    def _become(self, text: str, dry_run: DryRun, history: _History) -> None:
        history.append((self.text, self.dry_run))
        self.text, self.dry_run = text, dry_run
        if self.is_changed:
            self.spare.keep(text)
        else:
            self.spare.drop()

    def _text_for(self, path: Path) -> str:
        """The text to save. Where its included files would be out of reach, it takes in what they give."""
        whole = self.dry_run.scenario
        with suppress(FileFaults):
            if not self.written.include or path == self._source:
                return self.text
            if read_scenario(self.text, self.games, path).scenario == whole:
                return self.text
        return self.with_fields(**{key: getattr(whole, key) for key in ("include", "rules", *LISTS)})

    def _read(self, text: str) -> DryRun:
        return read_scenario(text, self.games, self._source or scenarios_folder() / "scenario")


def _put(data: Any, place: Place, value: Any) -> Any:
    """Return a copy of the data with a value set, or removed if None. An emptied list or table is removed."""
    if not place:
        return value
    step = place[0]
    if isinstance(step, int):
        items = list(data or ())
        inner = _put(items[step] if step < len(items) else None, place[1:], value)
        items[step : step + 1] = [] if inner is None else [inner]
        return tuple(items) or None
    table = dict(data or {})
    table[step] = _put(table.get(step), place[1:], value)
    return {key: inner for key, inner in table.items() if inner is not None} or None


def _is_of(place: Place, entry: Place) -> bool:
    """Return whether a fault belongs to an entry. One in a row of its table belongs to that row's form."""
    if place[: len(entry)] != entry:
        return False
    is_deep = len(place) > len(entry) + 1 and entry[0] != "rules"
    return not is_deep or declared_at(place[: len(entry) + 1]).is_in_form
