"""`refconsole check`: every fault of a scenario, a force list or a session."""

import argparse
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.engine.words import CONTROL, counted
from refconsole.session.files import looks_like_session, read_record, salvage
from refconsole.store.decoding import read_text
from refconsole.store.faults import FileFaults
from refconsole.store.force_lists import read_force_list, units_known
from refconsole.store.rehearsal import Rehearsal
from refconsole.store.scenarios import SUFFIX, blank_scenario, find_scenario, rehearse_file, scenario_text
from refconsole.store.spreadsheet import FILE_BYTES
from refconsole.store.toml_layout import with_lines

_LIST_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".numbers")
_TOML_LINE = re.compile(
    r"^[ \t]*(?:(?:game|title)[ \t]*=|\[\[(?:sides|forces))", re.IGNORECASE | re.MULTILINE
)


def main(arguments: argparse.Namespace) -> int:
    path = find_scenario(arguments.path)
    is_session = looks_like_session(path) or path.suffix.lower() == ".json"
    if arguments.salvage:
        if path.suffix.lower() in (SUFFIX, *_LIST_SUFFIXES) and not is_session:
            raise Refusal(f"--salvage is for sessions, and {path} is not one.")
        return _say([salvage(path, arguments.salvage, GAMES)])
    is_list = not is_session and _is_force_list(path)
    if arguments.scenario and not is_list:
        raise Refusal(f"--scenario is for force lists, and {path} is not one.")
    try:
        if is_session:
            return _say(_session(path))
        return _say(_force_list(path, arguments.scenario) if is_list else _scenario(path))
    except FileFaults as error:
        print(f"{error}\n{counted(len(error.faults), 'fault')} found.", file=sys.stderr)
        return 2


def _say(lines: Iterable[str]) -> int:
    print(*(CONTROL.sub("?", line) for line in lines), sep="\n")
    return 0


def _is_force_list(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == SUFFIX or suffix in _LIST_SUFFIXES:
        return suffix != SUFFIX
    return not _TOML_LINE.search(read_text(path, "a scenario or a force list", FILE_BYTES))


def _session(path: Path) -> list[str]:
    record, _ = read_record(path, GAMES)
    steps = counted(len(record.entries) - 1, "step")
    return [
        f"{path}: a sound session of {record.scenario.title}, with {steps}. It stands at step {record.head}."
    ]


def _scenario(path: Path) -> list[str]:
    rehearsal = rehearse_file(path, GAMES)
    lines = [f"{path}: a sound scenario for {rehearsal.state.game.title}: {rehearsal.scenario.title}."]
    lines += [f"  {tally}" for tally in rehearsal.tallies()]
    warnings = with_lines(rehearsal.warnings, scenario_text(path))
    return [
        *lines,
        *(f"Warning: line {warning.line}: {warning}" for warning in warnings),
        *_excess(rehearsal),
    ]


def _force_list(path: Path, scenario: str | None) -> list[str]:
    if scenario:
        into = rehearse_file(find_scenario(scenario), GAMES)
    else:
        blanks = (rehearse_file(blank_scenario(game), GAMES) for game in GAMES)
        into = max(blanks, key=lambda blank: units_known(path, blank))
    found = read_force_list(path, into)
    lines = [f"{path}: a sound force list for {into.state.game.title}."]
    lines += [f"  {line}" for line in found.contents()]
    lines += [f"  {tally}" for tally in found.rehearsal.tallies() if tally.units]
    return [*lines, *(f"Note: {note}" for note in found.notes), *_excess(found.rehearsal)]


def _excess(rehearsal: Rehearsal) -> list[str]:
    return [f"Warning: {tally.side} is over its budget." for tally in rehearsal.tallies() if tally.excess]
