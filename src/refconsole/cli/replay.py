"""`refconsole replay`: step through a session without changing it."""

import argparse

from refconsole.cli.console import show
from refconsole.cli.games import GAMES
from refconsole.session.files import read_record


def main(arguments: argparse.Namespace) -> int:
    record, timeline = read_record(arguments.file, GAMES)

    from refconsole.tui.replay.screen import ReplayScreen

    return show(lambda settings: ReplayScreen(record, timeline))
