"""`refconsole forecast`: how a fight is likely to go."""

import argparse
import json
import shutil
import sys
from textwrap import fill

from refconsole.cli.games import GAMES
from refconsole.engine.text.words import whole_number
from refconsole.forecast.figures import as_json, as_sections, method
from refconsole.forecast.job import MOST_FIGHTS, USUAL_FIGHTS, Job
from refconsole.forecast.running import Running
from refconsole.saves.reader import looks_like_session, read_record
from refconsole.scenario.loading import load_scenario
from refconsole.system.folders import typed_path

_TICK_SECONDS = 0.1
_BAR = 30
_WIDEST_TEXT = 100


def forecast(arguments: argparse.Namespace) -> int:
    job = _job(arguments)
    width = shutil.get_terminal_size().columns - 1
    with Running(job, GAMES) as running:
        _wait_for(running, width)
        tally = running.tally()
    if arguments.json:
        print(json.dumps(as_json(job, tally)))
    else:
        sections = map("\n".join, as_sections(job, tally))
        closing = fill(method(job, tally), max(20, min(width, _WIDEST_TEXT)))
        print(job.start.title, *sections, closing, sep="\n\n")
    return 0


def _job(arguments: argparse.Namespace) -> Job:
    fights = USUAL_FIGHTS
    if arguments.fights is not None:
        fights = whole_number(arguments.fights, "--fights", 1, MOST_FIGHTS)
    path = typed_path(arguments.target)
    if looks_like_session(path):
        return Job.of_session(*read_record(path, GAMES), fights, arguments.seed)
    loaded = load_scenario(arguments.target, GAMES)
    return Job.of_scenario(loaded.game, loaded.scenario, loaded.rules, fights, arguments.seed)


def _wait_for(running: Running, width: int) -> None:
    """Wait for the fights. On a terminal it shows a progress bar, and wipes that at the end."""
    bar, wanted = "", running.job.fights
    try:
        # On Windows, Ctrl+C cannot interrupt a wait that has no time limit.
        while not running.wait(_TICK_SECONDS):
            if sys.stderr.isatty():
                done = running.tally().fights
                bar = f"[{'#' * (_BAR * done // wanted):<{_BAR}}] {done:,} of {wanted:,} fights"[:width]
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    finally:
        if bar:
            # Two more, for the ^C that a terminal echoes.
            print(f"\r{' ' * min(width, len(bar) + 2)}\r", end="", file=sys.stderr, flush=True)
