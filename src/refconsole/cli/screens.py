"""The programs that fill the terminal. Each imports only its own screen, so that it starts quickly."""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from refconsole.cli.games import GAMES, write_document
from refconsole.engine.refusal import Refusal
from refconsole.host.host import Host
from refconsole.host.sudden_exit import saving_on
from refconsole.saves.lock import SessionInUse
from refconsole.saves.reader import looks_like_session, read_record
from refconsole.system.folders import config_file, typed_path
from refconsole.system.settings import Settings
from refconsole.system.streams import is_terminal, warn

if TYPE_CHECKING:
    from refconsole.tui.widgets.screen import KeyScreen


def play(arguments: argparse.Namespace) -> int:
    return _show(partial(_first_screen, arguments))


def start(arguments: argparse.Namespace) -> int:
    from refconsole.tui.start import StartScreen

    return _show(lambda settings: StartScreen(GAMES))


def replay(arguments: argparse.Namespace) -> int:
    record, timeline = read_record(arguments.file, GAMES)

    from refconsole.cli.status import viewer_of
    from refconsole.tui.referee.screen import RefereeScreen
    from refconsole.tui.replay.screen import ReplayScreen

    step, viewer = arguments.at or 0, viewer_of(arguments, timeline.state_at(record.head))
    return _show(lambda settings: ReplayScreen(record, timeline, step, viewer, console=RefereeScreen))


def watch(arguments: argparse.Namespace) -> int:
    if arguments.file is None or arguments.file.is_dir():
        from refconsole.host.results import Results
        from refconsole.tui.hall import HallScreen

        results = Results([arguments.file] if arguments.file else [], GAMES)
        results.poll()
        return _show(lambda settings: HallScreen(results, arguments.best))
    if arguments.best:
        raise Refusal("--best is for the standings of a folder.")
    from refconsole.saves.follower import Follower

    follower = Follower(arguments.file, GAMES)

    from refconsole.tui.watch import WatchScreen

    return _show(lambda settings: WatchScreen(follower, for_a_room=arguments.scoreboard))


def build(arguments: argparse.Namespace) -> int:
    """Open the builder, and then the console if the scenario is to be played now."""
    from refconsole.tui.builder.screen import BuilderScreen

    chosen: list[str | None] = []

    def builder(settings: Settings) -> BuilderScreen:
        screen = BuilderScreen(GAMES, arguments.scenario)
        screen.then = chosen.append
        return screen

    status = _show(builder)
    if not any(chosen):
        return status
    return play(argparse.Namespace(target=chosen[0], save=None, seed=None, take_over=False, join=False))


def _first_screen(arguments: argparse.Namespace, settings: Settings) -> "KeyScreen":
    path = typed_path(arguments.target)
    try:
        host = _session(arguments, path, settings)
    except SessionInUse as in_use:
        if not is_terminal(sys.stdin):
            raise
        from refconsole.tui.start import StartScreen

        return StartScreen(GAMES, (path, in_use))
    from refconsole.tui.referee.screen import RefereeScreen

    return RefereeScreen(host)


def _session(arguments: argparse.Namespace, path: Path, settings: Settings) -> Host:
    from refconsole.host.sessions import open_session, start_session

    if arguments.join:
        from refconsole.host.joining.joined import JoinedHost

        _need_terminal()
        return JoinedHost(path, GAMES, arguments.name, arguments.player)
    rng = Random(arguments.seed)
    if not looks_like_session(path):
        from refconsole.scenario.loading import load_scenario, with_settings

        loaded = with_settings(load_scenario(arguments.target, GAMES), settings)
        # No empty session is left behind, but a file in the way is still the fault that is named.
        if not (arguments.save and arguments.save.exists()):
            _need_terminal()
        return start_session(loaded, arguments.save, rng)
    if arguments.save:
        raise Refusal(f"--save is for a new session, and {path} is a saved one. Open it, then use save-as.")
    if arguments.take_over and not is_terminal(sys.stdin):
        # A console that cannot start must not cost the running one its game.
        read_record(path, GAMES)
        _need_terminal()
    return open_session(path, GAMES, take_over=arguments.take_over, rng=rng)


def _need_terminal() -> None:
    if not is_terminal(sys.stdin):
        raise Refusal("The console needs a terminal. For scripts use refconsole run; over SSH, ssh -t.")


def _show(first: "Callable[[Settings], KeyScreen]") -> int:
    """Run the console from its first screen. Returns the exit status."""
    settings, fault = Settings(), ""
    if os.path.exists(config_file()):  # noqa: PTH110 (pathlib can raise)
        from refconsole.host.config_file import load_settings

        try:
            settings = load_settings()
        except Refusal as refusal:
            fault = str(refusal)
    screen = first(settings)
    _need_terminal()

    from refconsole.tui.app import RefConsole

    app = RefConsole(screen, settings, fault, write_document)
    with saving_on("SIGHUP", "SIGBREAK"):
        app.run()
    for sentence in app.last_words:
        warn(sentence)
    if app.fault:
        raise app.fault
    return 2 if app.left_steps_unsaved else app.return_code or 0
