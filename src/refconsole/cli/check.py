"""`refconsole check`: every fault of a scenario, a force list or a session."""

import argparse
import re
from pathlib import Path

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import counted, possessive
from refconsole.saves.reader import looks_like_session, read_record
from refconsole.saves.salvage import salvage
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import FileFaults
from refconsole.scenario.force_lists.reading import read_force_list, units_known
from refconsole.scenario.force_lists.workbook import FILE_BYTES
from refconsole.scenario.loading import SUFFIX, blank_scenario, dry_run_file, find_scenario
from refconsole.system.streams import say, warn
from refconsole.system.text_files import read_text

_LIST_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".ods", ".numbers")
_TOML_LINE = re.compile(
    r"^[ \t]*(?:(?:game|title)[ \t]*=|\[\[(?:sides|forces))", re.IGNORECASE | re.MULTILINE
)


def check(arguments: argparse.Namespace) -> int:
    path = find_scenario(arguments.path)
    is_session = looks_like_session(path)
    if arguments.salvage:
        if path.suffix.lower() in (SUFFIX, *_LIST_SUFFIXES) and not is_session:
            raise Refusal(f"--salvage is for sessions, and {path} is not one.")
        say([salvage(path, arguments.salvage, GAMES)])
        return 0
    is_list = not is_session and _is_force_list(path)
    if arguments.scenario and not is_list:
        raise Refusal(f"--scenario is for force lists, and {path} is not one.")
    try:
        read = _session if is_session else _scenario
        say(_force_list(path, arguments.scenario) if is_list else read(path))
    except FileFaults as error:
        warn(f"{error}\n{counted(len(error.faults), 'fault')} found.")
        return 2
    return 0


def _is_force_list(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == SUFFIX or suffix in _LIST_SUFFIXES:
        return suffix != SUFFIX
    return not _TOML_LINE.search(read_text(path, "a scenario or a force list", FILE_BYTES))


def _session(path: Path) -> list[str]:
    record, _ = read_record(path, GAMES)
    steps, title = counted(len(record.entries) - 1, "step"), record.scenario.title
    return [f"{path}: a sound session of {title}, with {steps}. It stands at step {record.head}."]


def _scenario(path: Path) -> list[str]:
    dry_run = dry_run_file(path, GAMES)
    lines = [f"{path}: a sound scenario for {dry_run.state.game.title}: {dry_run.scenario.title}."]
    budgeted = (tally for tally in map(dry_run.tally, dry_run.state.players) if tally.budget is not None)
    lines += [f"  {tally}" for tally in (*dry_run.tallies(), *budgeted)]
    lines += [f"Warning: line {warning.line}: {warning}" for warning in dry_run.warnings]
    return [*lines, *_excess(dry_run)]


def _force_list(path: Path, scenario: str | None) -> list[str]:
    if scenario:
        into = dry_run_file(find_scenario(scenario), GAMES)
    else:
        blanks = (dry_run_file(blank_scenario(game), GAMES) for game in GAMES)
        into = max(blanks, key=lambda blank: units_known(path, blank))
    found = read_force_list(path, into)
    lines = [f"{path}: a sound force list for {into.state.game.title}."]
    lines += [f"  {line}" for line in found.contents()]
    lines += [f"  {tally}" for tally in found.dry_run.tallies() if tally.units]
    return [*lines, *(f"Note: {note}" for note in found.notes), *_excess(found.dry_run)]


def _excess(dry_run: DryRun) -> list[str]:
    tallies = map(dry_run.tally, dry_run.state.parties)
    return [f"Warning: {possessive(each.name)} forces are over budget." for each in tallies if each.excess]
