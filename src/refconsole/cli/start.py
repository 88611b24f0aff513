"""`refconsole` alone: the start screen."""

import argparse

from refconsole.cli.console import show
from refconsole.cli.games import GAMES
from refconsole.tui.start import StartScreen


def main(arguments: argparse.Namespace) -> int:
    return show(lambda settings: StartScreen(GAMES))
