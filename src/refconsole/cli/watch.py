"""`refconsole watch`: a live, read-only board."""

import argparse

from refconsole.cli.console import show
from refconsole.cli.games import GAMES
from refconsole.session.files import Follower


def main(arguments: argparse.Namespace) -> int:
    follower = Follower(arguments.file, GAMES)

    from refconsole.tui.watch import WatchScreen

    return show(lambda settings: WatchScreen(follower))
