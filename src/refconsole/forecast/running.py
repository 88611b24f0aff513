"""This module shares a forecast's fights among worker processes, in the background.

The workers are plain subprocesses, which start alike on every system. `multiprocessing` would need the real
standard error, which the console replaces, and its workers would die noisily of a Ctrl+C as they start.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from itertools import islice
from threading import Event, Lock, Thread
from typing import IO, Self, cast

from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.forecast.fights import Tally
from refconsole.forecast.job import Job
from refconsole.saves.writer import Layout

# With -P, no file in the current folder can stand in for a module.
_WORKER = (sys.executable, "-P", "-m", "refconsole.forecast.worker")
_BATCHES_A_WORKER = 4
"""A worker takes a while to start, so one with less to do is not worth starting."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Running:
    """A forecast that is under way from the moment it is made. `stop`, or leaving its `with`, ends it."""

    def __init__(self, job: Job, games: Games, cores: int | None = None) -> None:
        """`games` is pickled, for each worker to find the game in."""
        self.job = job
        self._tally, self._lock, self._ended = Tally(), Lock(), Event()
        self._batches = job.batches()
        self._problem = ""
        self._workers: list[subprocess.Popen[bytes]] = []
        session = b"".join(Layout(job.record).chunks(job.start))
        opening = pickle.dumps((games, session, job.fights, job.seed, job.is_scenario))
        worthwhile = islice(job.batches(), 0, None, _BATCHES_A_WORKER)
        self._threads = [
            Thread(target=self._drive, args=(opening,), daemon=True)
            for _ in islice(worthwhile, cores or usable_cores())
        ]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def wait(self, seconds: float) -> bool:
        """Wait for up to `seconds`, and return whether the forecast has ended."""
        return self._ended.wait(seconds)

    def tally(self) -> Tally:
        """A tally of the fights played so far. Raises `Refusal` if a worker has failed."""
        if self._problem:
            raise Refusal(f"The forecast stopped. {self._problem}")
        so_far = Tally()
        with self._lock:
            so_far.add(self._tally)
        return so_far

    def stop(self) -> None:
        self._end("")
        for thread in self._threads:
            thread.join()

    def _end(self, problem: str) -> None:
        with self._lock:
            if not self._ended.is_set():
                self._problem = problem
            self._ended.set()
            for worker in self._workers:
                worker.kill()

    def _drive(self, opening: bytes) -> None:
        try:
            worker = _start_worker()
        except OSError as error:
            self._end(f"No process could be started for it: {error.strerror or error}.")
            return
        # Closing the pipe to a worker that has died raises too.
        with suppress(OSError), worker:
            with self._lock:
                self._workers.append(worker)
            try:
                self._feed(cast(IO[bytes], worker.stdin), cast(IO[bytes], worker.stdout), opening)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._end("One of its processes ended early.")
            worker.kill()

    def _feed(self, orders: IO[bytes], results: IO[bytes], opening: bytes) -> None:
        orders.write(opening)
        while numbers := self._next_batch():
            orders.write(pickle.dumps(numbers))
            orders.flush()
            played = pickle.load(results)
            if not isinstance(played, Tally):
                self._end(f"A fight ran into a fault in refconsole. {played}")
                return
            with self._lock:
                self._tally.add(played)
                is_done = self._tally.fights == self.job.fights
            if is_done:
                self._end("")

    def _next_batch(self) -> range | None:
        with self._lock:
            return None if self._ended.is_set() else next(self._batches, None)


def _start_worker() -> subprocess.Popen[bytes]:
    """Start a worker in a process group of its own, which Ctrl+C does not reach."""
    return subprocess.Popen(
        _WORKER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
