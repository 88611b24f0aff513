"""Times typed lines and whole jobs at a usual size and at ten times that.

    python benchmarks/scaling.py [WORD ...]

Words pick the rows that contain them. Times are CPU time, as the median of five runs with the least and most.
A job that grows in step with its size has a growth of 10 or less.
"""

import asyncio
import gc
import io
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, partial
from pathlib import Path
from statistics import median

from large_games import GAMES_BY_NAME, TYPED_LINES

from refconsole.cli.games import GAMES
from refconsole.cli.main import main as refconsole
from refconsole.host.host import Host
from refconsole.play.play import Play
from refconsole.saves.reader import read_record
from refconsole.tui.app import RefConsole
from refconsole.tui.referee.screen import RefereeScreen
from refconsole.tui.replay.screen import ReplayScreen
from refconsole.tui.widgets.screen import KeyScreen

SCALES = (1, 10)
RUNS = 5
PROGRAMS = (
    "status",
    "status --public",
    "sheets -o out.html",
    "sheets -o referee.html --secrets",
    "report -o report.html",
)
ENTERED = (
    ("units", "odds fire hvy1-{n} at ogre1.treads"),
    ("units", "overrun hvy1-{n} at gev1-{n}"),
    ("units", "destroy gev1-{n}"),
    ("units", "end"),
    ("steps", "amend 2 add 2 mk5 to r1 hidden"),
)


def milliseconds(work: Callable[[], object]) -> float:
    gc.collect()
    gc.freeze()
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


@cache
def session(game: str, scale: int) -> Path:
    GAMES_BY_NAME[game](path := Path(f"{game}-{scale}.json"), scale)
    return path


def host_of(game: str, scale: int) -> Host:
    record, timeline = read_record(session(game, scale), GAMES)
    return Host(Play(record, timeline=timeline))


def on_screen(screen: KeyScreen, work: Callable[[], object]) -> float:
    """Until every pane has laid out what the work led to."""

    async def run() -> float:
        async with RefConsole(screen).run_test(size=(120, 40)) as pilot:
            await pilot.pause()
            screen.close_dialogs()
            return milliseconds(lambda: (work(), screen.repaint()))

    return asyncio.run(run())


def typing(game: str, line: str, scale: int) -> float:
    screen = RefereeScreen(host_of(game, scale))
    head, *keys = written(line, scale).split("\t")
    return on_screen(screen, lambda: (screen.paste(head), [screen.take_key(key or "tab") for key in keys]))


def entering(game: str, line: str, scale: int) -> float:
    host = host_of(game, scale)

    def enter() -> None:
        if error := host.submit(written(line, scale)).error:
            raise RuntimeError(f"{line}: {error}")

    return milliseconds(enter)


def written(line: str, scale: int) -> str:
    n = 75 * scale
    many = {stem: " ".join(f"{stem}{each}" for each in range(1, n + 1)) for stem in ("hvy", "hv", "zz")}
    return line.format(n=n, m=25 * scale, words="and so on " * n, sixes="6 " * n, **many)


def replaying(game: str, scale: int) -> float:
    host = host_of(game, scale)
    screen = ReplayScreen(host.record, host.play.timeline, host.record.head)
    return on_screen(screen, lambda: screen.take_key("left"))


def running(game: str, program: str, scale: int) -> float:
    name, *flags = program.split()
    arguments = [name, str(session(game, scale)), *flags]

    def run() -> None:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as said:
            if refconsole(arguments):
                raise RuntimeError(said.getvalue())

    return milliseconds(run)


def jobs() -> Iterator[tuple[str, str, Callable[[int], float]]]:
    for game, line in TYPED_LINES:
        shown = line.replace("\t", "`, then `", 1) + "tab" * line.endswith("\t")
        yield game, f"Typing `{shown}`", partial(typing, game, line)
    for game, line in ENTERED:
        yield game, f"Entering `{line}`", partial(entering, game, line)
    for game in GAMES_BY_NAME:
        yield from ((game, f"`{program}`", partial(running, game, program)) for program in PROGRAMS)
        yield game, "A step back in replay", partial(replaying, game)


def spread(times: list[float]) -> str:
    return f"{median(times):,.0f} ms ({min(times):,.0f} to {max(times):,.0f})"


def main() -> None:
    print("| Game | Job | Usual | Ten times | Growth |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFCONSOLE_HOME"] = folder
        os.chdir(folder)
        for game, title, job in jobs():
            if all(word in f"{game} {title}" for word in sys.argv[1:]):
                # The first run pays for imports.
                job(SCALES[0])
                usual, large = ([job(scale) for _ in range(RUNS)] for scale in SCALES)
                growth = median(large) / median(usual)
                print(f"| {game} | {title} | {spread(usual)} | {spread(large)} | {growth:.1f} |", flush=True)
        os.chdir(Path(folder).parent)


if __name__ == "__main__":
    main()
