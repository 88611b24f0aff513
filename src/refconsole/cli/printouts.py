"""`refconsole sheets` and `report`: pages to print before a game, and the account of it afterwards."""

import argparse
from pathlib import Path

from refconsole.cli.games import GAMES
from refconsole.commands.session_commands import WriteReport, WriteSheets
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.new_game import new_record
from refconsole.saves.reader import looks_like_session, read_record
from refconsole.scenario.loading import load_scenario
from refconsole.system.streams import warn
from refconsole.web.documents import write_files


def sheets(arguments: argparse.Namespace) -> int:
    command = WriteSheets(secrets=arguments.secrets, links=arguments.links, force=arguments.force)
    source, record, timeline = _game_in(arguments.file)
    warn(write_files(command, record, timeline, arguments.output, source, by_flags=True))
    return 0


def _game_in(file: Path) -> tuple[Path, Record, Timeline]:
    if looks_like_session(file):
        return file, *read_record(file, GAMES)
    loaded = load_scenario(str(file), GAMES)
    record = new_record(loaded.game, loaded.scenario, loaded.rules)
    if any(answer.is_pick for answer in record.entries[0].answers):
        warn("Each game of this is shuffled anew. For sheets that match yours, print from it.")
    return loaded.path, record, Timeline(record)


def report(arguments: argparse.Namespace) -> int:
    command = WriteReport(secrets=arguments.secrets, force=arguments.force)
    record, timeline = read_record(arguments.file, GAMES)
    warn(write_files(command, record, timeline, arguments.output, arguments.file, by_flags=True))
    return 0
