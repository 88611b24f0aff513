"""What a forecast's fight costs beside its bare rule calls, and what a second core gains.

    python benchmarks/forecast.py [SCENARIO] [--fights 2000] [--runs 3]

The bare calls are those of the very same fights, with every action and every throw recorded beforehand:
each action's rule, and the judging that follows it. That ratio is of CPU time. The cores are timed by the
clock, from starting the workers to the last fight, so they need an idle machine.
It exits with 1 if a fight costs more than twice its calls, or two cores are not 1.6 times as fast as one.
"""

import argparse
import subprocess
import sys
import time
from random import Random

from attrs import evolve

from refconsole.cli.games import GAMES
from refconsole.engine.run import run_in_place
from refconsole.forecast.fights import MOST_ROUNDS, RandomAnswers, SilentTable
from refconsole.forecast.job import USUAL_FIGHTS, Job
from refconsole.forecast.running import Running, usable_cores
from refconsole.scenario.loading import load_scenario

SEED = 1
COMPARED = 200
MOST_COST, LEAST_GAIN = 2.0, 1.6


class Recording(RandomAnswers):
    def __init__(self, rng, choose):
        super().__init__(rng, choose)
        self.given = []

    def throws(self, rolls):
        for throw in super().throws(rolls):
            self.given.append(throw)
            yield throw

    def choice(self, choice):
        self.given.append(super().choice(choice))
        return self.given[-1]


class Replaying(RandomAnswers):
    def __init__(self, given):
        self._given = iter(given)

    def throws(self, rolls):
        return (next(self._given) for _ in rolls)

    def choice(self, choice):
        return next(self._given)


def recorded(start, number):
    """The actions and answers of the forecast's fight with this number."""
    tactics, rng, actions = start.game.tactics(), Random(f"{SEED} {number}"), []
    answers = Recording(rng, tactics.choose)
    table = SilentTable(start, answers)
    while table.state.result is None and table.state.turn < start.turn + MOST_ROUNDS:
        actions.append(tactics.act(table.state, rng))
        run_in_place(table, actions[-1])
    return actions, answers.given


def cpu_milliseconds(job, runs):
    """For one fight: its bare rule calls, and the whole of it."""
    scripts = [recorded(job.start, number) for number in range(COMPARED)]
    job, bare, whole = evolve(job, is_scenario=False), [], []
    for _ in range(runs):
        tables = [SilentTable(job.start, Replaying(given)) for _, given in scripts]
        began = time.process_time()
        for table, (actions, _) in zip(tables, scripts, strict=True):
            for action in actions:
                run_in_place(table, action)
        bare.append(time.process_time() - began)
        began = time.process_time()
        tally = job.play(range(COMPARED))
        whole.append(time.process_time() - began)
        rounds = sum(min(MOST_ROUNDS, table.state.turn - job.start.turn + 1) for table in tables)
        if rounds != sum(length * count for length, count in tally.lengths.items()):
            sys.exit("The recorded fights are not the forecast's own, so they cannot be compared.")
    return 1000 * min(bare) / COMPARED, 1000 * min(whole) / COMPARED


def seconds_on(job, cores):
    began = time.perf_counter()
    with Running(job, GAMES, cores) as running:
        while not running.wait(1):
            pass
        running.tally()
    return time.perf_counter() - began


def seconds_as_typed(scenario):
    began = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "refconsole", "forecast", scenario], check=True, capture_output=True
    )
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenario", nargs="?", default="ambush")
    parser.add_argument("--fights", type=int, default=2000, help="for timing the cores")
    parser.add_argument("--runs", type=int, default=3, help="the least time of so many is given")
    arguments = parser.parse_args()
    loaded, runs = load_scenario(arguments.scenario, GAMES), range(arguments.runs)
    job = Job.of_scenario(loaded.game, loaded.scenario, loaded.rules, arguments.fights, SEED)

    bare, whole = cpu_milliseconds(job, arguments.runs)
    print(f"A fight: {whole:.1f} ms of CPU; its bare rule calls: {bare:.1f} ms; ratio {whole / bare:.2f}")
    one, two = map(min, zip(*((seconds_on(job, 1), seconds_on(job, 2)) for _ in runs), strict=True))
    print(f"{job.fights:,} fights: {one:.1f} s on one core, {two:.1f} s on two; ratio {one / two:.2f}")
    usual = min(seconds_as_typed(arguments.scenario) for _ in runs)
    print(f"The program, with its usual {USUAL_FIGHTS:,} fights: {usual:.1f} s on {usable_cores()} cores")
    return int(whole / bare > MOST_COST or one / two < LEAST_GAIN)


if __name__ == "__main__":
    sys.exit(main())
