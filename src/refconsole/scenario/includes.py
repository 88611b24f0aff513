"""The files that a scenario includes: reading them within limits, and laying the scenario over them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

from attrs import evolve, frozen

from refconsole.engine import limits
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import quoted
from refconsole.scenario.faults import Fault, Place, Spot, canonical, spell_place
from refconsole.scenario.toml.parsing import FILE_BYTES, VALUES, NotToml, parse_toml, values_in
from refconsole.scenario.toml.positions import canonical_place, lines_of, with_line
from refconsole.system.folders import shipped_scenarios
from refconsole.system.text_files import read_text

LISTS = ("tables", "counters")
_TAKEN = ("rules", *LISTS)
_FIELDS = {canonical(key) for key in Scenario.__struct_encode_fields__}
_OURS = re.compile(rf"^[ \t\[]*(?:{'|'.join(_TAKEN)})[.\] =]", re.IGNORECASE | re.MULTILINE)


@frozen
class _File:
    path: Path
    data: dict[str, Any]
    lines: dict[Place, int]

    def claim(self, fault: Fault, place: Place = ()) -> Fault:
        line = with_line(fault, self.lines).line
        within = f"{self.path}{f':{line}' if line else ''}{f': {spell_place(place)}' if place else ''}"
        return Fault(("include",), fault.reason, within=within)


def is_only_for_including(data: dict[str, Any]) -> bool:
    keys = set(map(canonical, data))
    return not keys.isdisjoint(_TAKEN) and keys <= {"game", *_TAKEN}


class Includes:
    """A later file wins over an earlier one, and the scenario over all."""

    def __init__(self, text: str, own: dict[str, Any], folder: Path) -> None:
        self.faults: list[Fault] = []
        self._text, self._own, self._files = text, own, list[_File]()
        self._bytes = len(text.encode(errors="replace"))
        self._homes: dict[Place, tuple[_File, Place]] = {}
        """For each entry that a list gained, its file and its place there."""
        names, at = _as_list(_get(own, "include")), Spot(self.faults, ("include",))
        if len(names) > limits.INCLUDES:
            at.note(f"It can name at most {limits.INCLUDES} files.")
        for entry, name in at.each(names):
            with entry:
                if not self.faults:
                    self._read(_find(str(name), folder))

    def rules(self) -> dict[str, Any]:
        """What the files alone change in the game's data."""
        rules: dict[str, Any] = {}
        for file in self._files:
            rules = _over(rules, _get(file.data, "rules") or {})
        return rules

    def own(self, key: str) -> Any:
        return _as_list(_get(self._own, key)) if key in LISTS else _get(self._own, key)

    def merged(self) -> dict[str, Any]:
        """The scenario with all that it includes. Its own entries keep their places in each list."""
        data = _over({"rules": rules} if (rules := self.rules()) else {}, self._own)
        for key in LISTS:
            entries = self.own(key)
            for file in reversed(self._files):
                taken = set(map(_name, entries))
                for at, entry in enumerate(_as_list(_get(file.data, key))):
                    if _name(entry) not in taken:
                        self._homes[key, len(entries)] = file, (key, at)
                        entries.append(entry)
            if len(entries) > len(self.own(key)):
                data[next((each for each in data if canonical(each) == key), key)] = entries
        return data

    def placed(self, faults: Sequence[Fault]) -> list[Fault]:
        """The faults with their lines, each in the file that gave the value."""
        lines = lines_of(self._text) if faults else {}
        return [with_line(self._at_home(fault, lines), lines) for fault in faults]

    def _at_home(self, fault: Fault, lines: dict[Place, int]) -> Fault:
        steps = canonical_place(fault.place)
        if home := self._homes.get(steps[:2]):
            place = (*home[1], *fault.place[2:])
            return home[0].claim(evolve(fault, place=place), place)
        for end in range(len(steps) if steps[:1] == ("rules",) else 0, 0, -1):
            if steps[:end] in lines:
                break
            if file := next((each for each in reversed(self._files) if steps[:end] in each.lines), None):
                return file.claim(fault, fault.place)
        return fault

    def _read(self, path: Path) -> None:
        text = read_text(path, "a scenario", FILE_BYTES)
        self._bytes += len(text.encode(errors="replace"))
        if self._bytes > FILE_BYTES:
            raise Refusal(f"With {path.name}, the scenario is over the limit of {FILE_BYTES:,} bytes.")
        try:
            file = _File(path, parse_toml(text), lines_of(text))
        except NotToml as error:
            # It may be any file on the disk, so only a scenario's own words are ever repeated.
            reason = error.fault.reason if _OURS.search(text) else "This is no part of a scenario."
            self.faults.append(_File(path, {}, {}).claim(evolve(error.fault, reason=reason)))
            return
        self._files.append(file)
        if len(list(values_in([self._own, *(each.data for each in self._files)]))) > VALUES:
            raise Refusal(f"With {path.name}, the scenario is over the limit of {VALUES:,} values.")
        if fault := _unfit(file.data, str(_get(self._own, "game"))):
            self.faults.append(file.claim(fault))


def _find(name: str, folder: Path) -> Path:
    """A file that is not beside the scenario may be a shipped one, so that copies of those scenarios play."""
    relative = PureWindowsPath(name)
    if relative.anchor:
        raise Refusal("Name the file from the scenario's own folder, such as foes.toml or ../foes.toml.")
    paths = (each.joinpath(*relative.parts) for each in (folder, shipped_scenarios()))
    if not (path := next(filter(os.path.exists, paths), None)):
        raise Refusal(f"There is no file {quoted(name)} in {folder.absolute()}.")
    if not path.is_file() or path.resolve().suffix.lower() != ".toml":
        raise Refusal(f"{quoted(name)} is not an ordinary .toml file.")
    return path


def _unfit(data: dict[str, Any], game: str) -> Fault | None:
    for key, value in data.items():
        if canonical(key) not in _FIELDS or (canonical(key) == "rules" and not isinstance(value, dict)):
            return Fault((key,), "This is no part of a scenario. Give rules, tables or counters.")
        if canonical(key) == "include":
            return Fault((key,), "An included file includes no other. Name them all in the scenario.")
        if canonical(key) == "game" and canonical(str(value)) != canonical(game):
            return Fault((key,), "It is for another game.")
    return (
        None if any(_get(data, key) for key in _TAKEN) else Fault((), "It has no rules, tables or counters.")
    )


def _over(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, however each file spells the keys."""
    below = {canonical(key): value for key, value in under.items()}
    given = set(map(canonical, over))
    merged = {key: value for key, value in under.items() if canonical(key) not in given}
    for key, value in over.items():
        old = below.get(canonical(key))
        merged[key] = _over(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged


def _get(data: dict[str, Any], key: str) -> Any:
    return next((value for typed, value in data.items() if canonical(typed) == key), None)


def _as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [] if value is None else [value]


def _name(entry: Any) -> str:
    return canonical(str(_get(entry, "name") if isinstance(entry, dict) else entry))
