"""Checking a scenario's text."""

from refconsole.cli.games import GAMES
from refconsole.scenario.faults import FileFaults
from refconsole.scenario.reading import read_scenario


def checked(text):
    """Its dry run, if it could be read, and its faults."""
    try:
        dry_run = read_scenario(text, GAMES)
    except FileFaults as error:
        return None, error.faults
    return dry_run, dry_run.faults
