"""Times the installed console in a real pty, beside a bare Textual app. docs/speed.md has the method."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from big_game import write_big_game

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.ptyprobe import PtyProbe

PROGRAM = str(Path(sys.executable).with_name("refconsole"))
BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
ATTACKS = [
    *(f"f hv{tank} o{7 + tank % 6}.t {die}" for tank, die in enumerate((5, 2, 6, 3, 5), 1)),
    *(f"f hv{tank}-{tank + 1} o{7 + tank % 6}.s {die}" for tank, die in ((11, 4), (13, 1), (15, 6))),
    "f hv21 gev31 5",
]
ROWS = {
    "start": "Start to a loaded board, ms",
    "key": "A key, until its preview is painted, ms",
    "attack": "An attack, until it is saved and painted, ms",
    "memory": "Memory, MiB",
    "key bytes": "Bytes sent for a key",
    "attack bytes": "Bytes sent for an attack",
    "idle bytes": "Bytes sent when idle",
    "undo": "Undo, ms",
    "seek": "A seek in replay, ms",
    "status": "refconsole status, ms",
}
QUIET = 0.1
STARTS = 5
Samples = dict[str, list[float]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=5_000)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    ours: Samples = defaultdict(list)
    bare: Samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFCONSOLE_HOME"] = folder
        master = Path(folder, "big.json")
        write_big_game(master, arguments.steps)
        print(f"300 units, {arguments.steps:,} steps, {master.stat().st_size / 2**20:.1f} MiB, 120x40")
        for run in range(arguments.runs):
            file = shutil.copy(master, Path(folder, f"run{run}.json"))
            # The machine's speed drifts, so the two take turns.
            for _ in range(STARTS):
                bare["start"].append(start(BARE, "Ready"))
                ours["start"].append(start([PROGRAM, "play", str(file)], "hvy1 "))
            with probe(BARE) as app:
                play(app, "Ready", bare)
            measure(file, arguments.steps, ours)
    print(
        f"{f'Medians of {arguments.runs} runs':46}{'refconsole':>11}{'bare':>9}{'ratio':>7}   least to most"
    )
    for name, title in ROWS.items():
        mine, theirs = median(ours[name]), median(bare[name] or [0])
        beside = f"{theirs:9,.1f}" if bare[name] else ""
        ratio = f"{mine / theirs:7.2f}" if theirs else ""
        print(
            f"{title:46}{mine:11,.1f}{beside:9}{ratio:7}   {min(ours[name]):,.0f} to {max(ours[name]):,.0f}"
        )


def probe(command: list[str]) -> PtyProbe:
    return PtyProbe(command, cols=120, rows=40, env={"REFCONSOLE_HOME": os.environ["REFCONSOLE_HOME"]})


def start(command: list[str], ready: str) -> float:
    with probe(command) as app:
        return app.wait_for(ready, timeout=60).ms


def measure(file: Path, steps: int, samples: Samples) -> None:
    with probe([PROGRAM, "play", str(file)]) as app:
        play(app, "hvy1 ", samples)
        if f" {steps + len(ATTACKS)} " not in app.text or "hvy21 · " not in app.text:
            raise RuntimeError(f"The attacks were not all accepted:\n{app.text}")
        samples["undo"] += [press(app, "\x1a")[0] for _ in ATTACKS]
    with probe([PROGRAM, "replay", str(file)]) as app:
        app.wait_for("REPLAY", timeout=60)
        app.settle(QUIET)
        for tenth in (9, 1, 7, 3, 5):
            press(app, str(steps * tenth // 10 + 99))
            samples["seek"].append(press(app, "\r")[0])
    began = time.perf_counter()
    subprocess.run([PROGRAM, "status", str(file)], check=True, stdout=subprocess.DEVNULL)
    samples["status"].append((time.perf_counter() - began) * 1000)


def play(app: PtyProbe, ready: str, samples: Samples) -> None:
    app.wait_for(ready, timeout=60)
    app.settle(0.5)
    for line in ATTACKS:
        for name, key in (*(("key", character) for character in line), ("attack", "\r")):
            ms, sent = press(app, key)
            samples[name].append(ms)
            samples[f"{name} bytes"].append(sent)
    samples["memory"].append(app.rss_mib())
    samples["idle bytes"].append(app.idle(2.5))


def press(app: PtyProbe, keys: str) -> tuple[float, int]:
    """The time to the last byte that the keys cause, and how many bytes that is."""
    app.send(keys)
    reading = app.settle(QUIET)
    while not reading.nbytes:
        reading = app.settle(QUIET)
    return reading.ms, reading.nbytes


if __name__ == "__main__":
    main()
