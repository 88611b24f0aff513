"""A worker process plays each batch of fights that is sent to its input, until that input is closed."""

import pickle
import sys
from contextlib import suppress

from refconsole.forecast.job import Job
from refconsole.saves.reader import outline_of, read_outline


def serve() -> None:
    orders, results = sys.stdin.buffer, sys.stdout.buffer
    games, session, fights, seed, is_scenario = pickle.load(orders)
    reading = read_outline(outline_of(session, games), games)
    job = Job(reading.record, reading.timeline.state_at(reading.record.head), fights, seed, is_scenario)
    while True:
        numbers = pickle.load(orders)
        try:
            results.write(pickle.dumps(job.play(numbers)))
        except Exception as error:
            results.write(pickle.dumps(f"{type(error).__name__}: {error}"))
        results.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        serve()
