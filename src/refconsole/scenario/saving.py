"""Saving a scenario's text, and keeping a spare copy of edits that are not saved yet."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from refconsole.engine.refusal import Refusal
from refconsole.scenario.loading import SUFFIX, file_name, scenario_files, scenario_text
from refconsole.system.atomic_writes import discard, reason, write_whole
from refconsole.system.folders import real_path, scenarios_folder, shipped_scenarios

_RESERVED = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(1, 10))}
"""Windows has devices by these names."""


class WouldOverwrite(Refusal):
    """Saving would replace a file, or changes to a file, that the caller has not seen."""


def user_path(name: str) -> Path:
    """Where a scenario of this name goes in the user's folder."""
    stem = file_name(name.lower().removesuffix(SUFFIX))
    if not stem or stem in _RESERVED:
        raise Refusal("Give it a name of letters and digits, such as bridge-raid.")
    if (shipped_scenarios() / f"{stem}{SUFFIX}").exists():
        raise Refusal(f"{stem} is a shipped scenario. Pick another name.")
    namesakes = (path for known, path in scenario_files().items() if file_name(known) == stem)
    return next(namesakes, scenarios_folder() / f"{stem}{SUFFIX}")


def free_name(title: str) -> str:
    stem = file_name(title)[:50] or "scenario"
    taken = {file_name(name) for name in scenario_files()} | _RESERVED
    names = (f"{stem}-{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def save_scenario(path: Path, text: str, *, over: str | None, overwrite: bool = False) -> None:
    """Write the file whole or not at all.

    An existing file is replaced only if it still holds the text `over`, or if `overwrite` is set.
    """
    path = real_path(path)
    taken = WouldOverwrite(f"There is already a scenario {path.stem}.")
    exists = os.path.lexists(path)
    if exists and not overwrite:
        if over is None:
            raise taken
        if scenario_text(path) != over:
            raise WouldOverwrite(f"{path.name} was changed by another program since it was opened.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode(), is_new=not exists)
    except OSError as error:
        if isinstance(error, FileExistsError) and os.path.lexists(path):
            raise taken from None
        raise Refusal(f"{path} cannot be written: {reason(error)}.") from None


class SpareCopy:
    """A hidden file with a scenario's unsaved text, so that a dropped connection loses no edits."""

    def __init__(self, source: Path | None) -> None:
        key = hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:16] if source else "new"
        self._path = scenarios_folder() / ".unsaved" / f"{key}{SUFFIX}"

    def read(self) -> str | None:
        with suppress(Refusal):
            return scenario_text(self._path)
        return None

    def keep(self, text: str) -> None:
        # It is only a spare: a full disk is reported when the scenario itself is saved.
        with suppress(Refusal):
            save_scenario(self._path, text, over=None, overwrite=True)

    def drop(self) -> None:
        discard(self._path)
