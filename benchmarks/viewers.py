"""What viewers cost the referee, and how soon their pages follow a step.

Plays the same steps on a big table with no pages, with pages that nobody watches, and with 50 viewers.
The server is the one that the console starts. The viewers are one more process on this machine, over
loopback, so they take processor time that real phones would not, and add no wifi delay.

    python benchmarks/viewers.py [--viewers 50] [--steps 60]
"""

import argparse
import asyncio
import multiprocessing
import os
import platform
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles

import aiohttp

from refconsole.cli.games import GAMES
from refconsole.host.host import Host
from refconsole.host.phones.page_server import PageServer
from refconsole.host.sessions import start_session
from refconsole.scenario.loading import load_scenario

PAUSE_SECONDS = 0.37
"""Between steps: far quicker than a referee, and out of step with the server's polling."""
PLAYERS = [f"player-{letter}" for letter in "abcdefghi"]
Arrival = tuple[float, int]
"""When an update reached a viewer, and its size."""


def big_table(path: Path) -> Host:
    """Nine players, 150 units of which 13 are Ogres, and 1,000 steps already played."""
    host = start_session(load_scenario("ogre-blank", GAMES), path)
    lines = [f"player {name} on {'red' if at < 5 else 'blue'}" for at, name in enumerate(PLAYERS)]
    lines += [f"add mk5 to {PLAYERS[5 + at % 4]}" for at in range(13)]
    lines += [f"add hvy to {PLAYERS[at % 5]}" for at in range(137)]
    lines += [f"note Remark {number}" for number in range(1_000 - len(lines))]
    for line in lines:
        submit(host, line)
    return host


def submit(host: Host, line: str) -> None:
    if error := host.submit(line).error:
        raise SystemExit(f"{line}: {error}")


def play(host: Host, steps: int) -> tuple[list[float], list[float]]:
    """Attacks, with every fifth step an undo. Returns when each step began, and how long it took."""
    starts, durations = [], []
    for step in range(steps):
        attack = f"fire hvy{step % 137 + 1} at ogre{step % 13 + 1}.treads roll {6 if step % 2 else 1} force"
        starts.append(time.time())
        submit(host, "undo" if step % 5 == 4 else attack)
        durations.append(time.time() - starts[-1])
        time.sleep(PAUSE_SECONDS)
    return starts, durations


def watch(link: str, viewers: int, pipe: Connection) -> None:
    """Says when all are connected; when told to stop, sends back each viewer's arrivals."""

    async def view(client: aiohttp.ClientSession, arrivals: list[Arrival]) -> None:
        async with client.get(f"{link}events") as stream:
            async for line in stream.content:
                if line.startswith(b"data: {"):
                    arrivals.append((time.time(), len(line)))

    async def crowd() -> None:
        seen: list[list[Arrival]] = [[] for _ in range(viewers)]
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(connector=connector, read_bufsize=2**22) as client:
            tasks = [asyncio.create_task(view(client, arrivals)) for arrivals in seen]
            while not all(seen):
                await asyncio.sleep(0.05)
            pipe.send(None)
            await asyncio.to_thread(pipe.recv)
            pipe.send([arrivals[1:] for arrivals in seen])
            for task in tasks:
                task.cancel()

    asyncio.run(crowd())


def show(what: str, seconds: list[float]) -> None:
    figures = (median(seconds), quantiles(seconds, n=20, method="inclusive")[-1], max(seconds))
    print(f"{what:<34}", *(f"{1000 * each:8.1f}" for each in figures))


def with_viewers(host: Host, link: str, viewers: int, steps: int) -> None:
    ours, theirs = multiprocessing.Pipe()
    crowd = multiprocessing.Process(target=watch, args=(link, viewers, theirs), daemon=True)
    crowd.start()
    ours.recv()
    starts, durations = play(host, steps)
    time.sleep(2)
    ours.send(None)
    seen: list[list[Arrival]] = ours.recv()
    crowd.join()
    show(f"A step, {viewers} viewers", durations)
    # If a viewer skipped an update, the later ones cannot be matched to their steps.
    complete = [arrivals for arrivals in seen if len(arrivals) == steps]
    if complete:
        delays = [at - start for each in complete for start, (at, _) in zip(starts, each, strict=True)]
        show("From a step to a viewer", delays)
        print(f"Median update: {median(size for _, size in complete[0]) / 1000:.1f} kB.")
    print(f"{len(complete)} of {viewers} viewers got an update for each of the {steps} steps.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--viewers", type=int, default=50)
    parser.add_argument("--steps", type=int, default=60)
    arguments = parser.parse_args()
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFCONSOLE_HOME"] = folder
        host = big_table(path := Path(folder, "game.json"))
        start = host.record.head
        print(f"{'Milliseconds':<34}   median     95th    worst")
        show("A step, no pages", play(host, arguments.steps)[1])
        submit(host, f"goto {start}")
        server = PageServer.start(path, lan=False, port=0)
        try:
            show("A step, 0 viewers", play(host, arguments.steps)[1])
            submit(host, f"goto {start}")
            time.sleep(1)
            with_viewers(host, server.link, arguments.viewers, arguments.steps)
        finally:
            server.stop()
            host.close()


if __name__ == "__main__":
    main()
