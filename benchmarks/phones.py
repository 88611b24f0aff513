"""Times playing from phones in the big battle, with twelve seats declaring at once and 50 viewers.

The console is the real one, in a pty, and serves on loopback. Red's force is shared among twelve players,
and blue's four have their own pages open too. The phones and viewers are one more process on this machine,
so they take processor time that real phones would not, and add no wifi delay.

    python benchmarks/phones.py [--only times|kills] [--rounds 12] [--viewers 50]
"""

import argparse
import multiprocessing
import os
import platform
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from phone_crowd import crowd
from phone_kills import declare_through_kills

from support.programs import PROGRAM, LineMode, board, play
from support.ptyprobe import PtyProbe

RED = ["hammer", "anvil", "lance", "sabre", *(f"wing-{letter}" for letter in "abcdefgh")]
BLUE = ["bastion", "rampart", "picket", "warden"]
TANKS = {player: f"hvy{number}" for number, player in enumerate(RED, 1)}
TYPED = "f ms1 o4.t"
"""What the referee keeps typing and rubbing out. It is previewed at each key."""
Samples = dict[str, list[float]]


def set_up(path: Path) -> dict[str, str]:
    """Returns each player's link, and under no name the common one."""
    lines = [f"player {name} on red" for name in RED[4:]]
    lines += [f"give gev{number} lgev{number % 6 + 1} to {name}" for number, name in enumerate(RED[4:], 1)]
    lines += [f"give {tank} to {name}" for name, tank in TANKS.items() if name != "hammer"]
    play(path, *lines, "option phones trusted", "next", new="big-battle")
    with LineMode(path) as console:
        links = {"": console.say("serve address 127.0.0.1 port 0")["link"]}
        return links | {name: console.say(f"invite {name}")["link"] for name in RED + BLUE}


def enter(app: PtyProbe, line: str) -> None:
    app.send(f"{line}\r")
    app.settle(0.5, timeout=60)


def type_line(app: PtyProbe, rng: Random) -> Iterator[float]:
    """Seconds until each key shows, at a quick typist's pace. Phones paint too, so silence is no sign."""
    for length in range(1, len(TYPED) + 1):
        app.idle(rng.uniform(0.02, 0.12))
        if (key := TYPED[length - 1]) == " ":
            app.send(key)
        else:
            yield app.press(key, until=_on_prompt(app, TYPED[:length]), timeout=60).ms / 1000
    app.press("\x15", until=lambda text: not _on_prompt(app, TYPED)(text), timeout=60)


def _on_prompt(app: PtyProbe, typed: str) -> Callable[[str], bool]:
    row = app.screen.lines - 2
    return lambda text: f" {typed}" in text.split("\n")[row][: len(typed) + 4]


def processor_seconds(app: PtyProbe) -> dict[str, float]:
    """Unlike the waits, these hardly grow on a busy machine. Only Linux tells them."""
    console = app.process.pid
    if not (children := Path(f"/proc/{console}/task/{console}/children")).exists():
        return {}
    processes = {"console": str(console), "server": children.read_text().split()[0]}
    return {
        name: sum(int(each.read_text().split()[0]) for each in Path("/proc", number).glob("task/*/schedstat"))
        / 1e9
        for name, number in processes.items()
    }


def measure(path: Path, links: dict[str, str], rounds: int, viewers: int) -> Samples:
    samples: Samples = defaultdict(list)
    rng, start = Random(1), board(path)["step"]
    kept = {name: os.environ[name] for name in ("REFCONSOLE_HOME", "PYTHONPATH") if name in os.environ}
    with PtyProbe([*PROGRAM, "play", str(path)], cols=80, rows=24, env=kept) as app:
        app.wait_for("saved", timeout=60)
        app.settle(0.5)
        for _ in range(rounds):
            samples["key alone"] += type_line(app, rng)
        app.press("serve address 127.0.0.1 port 0\r", until="http://", timeout=60)
        app.send("\x1b")
        app.settle(0.5)
        ours, theirs = multiprocessing.Pipe()
        watched = [*[links[""]] * viewers, *(links[name] for name in RED + BLUE)]
        phones = multiprocessing.Process(target=crowd, args=(watched, theirs), daemon=True)
        phones.start()
        theirs.close()
        ours.recv()
        for is_typing, _ in zip(cycle([False, True]), range(2 * rounds)):
            before = processor_seconds(app)
            ours.send([(links[name], tank) for name, tank in TANKS.items()])
            if is_typing:
                samples["key"] += type_line(app, rng)
            while not ours.poll():
                app.idle(0.3)
            for targets, odds, shown in ours.recv():
                samples["targets"].append(targets)
                samples["odds"].append(odds)
                samples["shown"].append(shown)
            for name, seconds in processor_seconds(app).items() if not is_typing else ():
                samples[name].append(seconds - before[name])
            enter(app, f"goto {start}")
        ours.send(None)
        phones.join()
    return samples


def show(what: str, seconds: list[float]) -> None:
    figures = (median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds))
    print(f"{what:<48}", *(f"{1000 * each:8.1f}" for each in figures), f"{len(seconds):8}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=("times", "kills"))
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--viewers", type=int, default=50)
    parser.add_argument("--declarations", type=int, default=5_000)
    parser.add_argument("--kills", type=int, default=50)
    arguments = parser.parse_args()
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    began, wrong = time.monotonic(), 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFCONSOLE_HOME"] = folder
        links = set_up(path := Path(folder, "game.json"))
        spare = Path(shutil.copy(path, path.with_stem("kills")))
        if arguments.only != "kills":
            samples = measure(path, links, arguments.rounds, arguments.viewers)
            print(f"{'Milliseconds':<48}   median     95th    worst  samples")
            show("A tap on a unit, until its targets show", samples["targets"])
            show("A tap on a target, until its odds show", samples["odds"])
            show("A trusted attack, until every page shows it", samples["shown"])
            show("The referee's key, with no phones", samples["key alone"])
            show("The referee's key, as twelve seats declare", samples["key"])
            for name in ("console", "server") if samples["server"] else ():
                show(f"The {name}'s processor time for twelve attacks", samples[name])
            print(
                f"The ratio of the key's medians: {median(samples['key']) / median(samples['key alone']):.2f}"
            )
        if arguments.only != "times":
            wrong = declare_through_kills(spare, TANKS, arguments.declarations, arguments.kills)
            print(f"Lost or done twice: {wrong}")
    print(f"That took {time.monotonic() - began:.0f} seconds.")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
