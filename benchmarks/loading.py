"""Times opening, saving and following sessions of 300 units and growing length.

    python benchmarks/loading.py [STEPS ...]

Times are medians of five tries. A session's steps are real attacks and turns, repeated to its length.
"""

import os
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from refconsole.cli.games import GAMES
from refconsole.host.host import Host
from refconsole.host.sessions import branch_session
from refconsole.journal.record import Record
from refconsole.play.new_game import new_record
from refconsole.play.play import Play
from refconsole.saves.follower import Follower
from refconsole.saves.reader import read_record
from refconsole.scenario.loading import load_scenario

SET_UP = ("add 150 hvy to red", "add 150 hvy to blue")
ROUND = (
    *(f"fire hvy{number} at hvy{number + 150} roll 1" for number in range(1, 25)),
    "end",
    *(f"fire hvy{number + 150} at hvy{number} roll 1" for number in range(1, 25)),
    "end",
)


def long_record(steps: int) -> Record:
    loaded = load_scenario("ogre-blank", GAMES)
    host = Host(Play(new_record(loaded.game, loaded.scenario, loaded.rules)))
    for line in (*SET_UP, *ROUND):
        if error := host.submit(line).error:
            sys.exit(f"{line}: {error}")
    record = host.record
    for entry in islice(cycle(record.entries[-len(ROUND) :]), max(0, steps - record.head)):
        record.append(replace(entry, step=record.head + 1, parent=record.head))
    return record


def milliseconds(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> str:
    times = []
    for _ in range(5):
        before()
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return f"{median(times):,.0f} ms ({min(times):,.0f} to {max(times):,.0f})"


def measure(steps: int, path: Path) -> str:
    record = long_record(steps)
    with closing(branch_session(record, record.head, path)) as host:
        loading = milliseconds(lambda: read_record(path, GAMES))
        saving = milliseconds(lambda: host.submit("note hello"))
        following = milliseconds(Follower(path, GAMES).poll, lambda: host.submit("note hello"))
    tracemalloc.start()
    read_record(path, GAMES)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    sizes = f"{path.stat().st_size / 2**20:.1f} MiB | {peak / 2**20:.0f} MiB"
    return f"| {steps:,} | {sizes} | {loading} | {saving} | {following} |"


def main() -> None:
    print("| Steps | File | Memory to load | Load | A step with its save | A follower's update |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFCONSOLE_HOME"] = folder
        for steps in map(int, sys.argv[1:] or (5_000, 25_000, 100_000)):
            print(measure(steps, Path(folder, f"{steps}.json")), flush=True)


if __name__ == "__main__":
    main()
