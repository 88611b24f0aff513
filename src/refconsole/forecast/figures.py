"""This module turns a forecast's tally into figures, as JSON and as text."""

from math import sqrt
from typing import Any

from refconsole.engine.rules.victory import plain_result
from refconsole.engine.text.names import label_order
from refconsole.engine.text.width import cells, padded
from refconsole.forecast.fights import MOST_ROUNDS, Tally
from refconsole.forecast.job import Job

_Z = 1.96
"""Standard errors within which the true figure lies, 19 times in 20."""


def as_json(job: Job, tally: Tally) -> dict[str, Any]:
    fights = tally.fights
    return {
        "fights": fights,
        "wins": {side: count / fights for side, count in _wins(job, tally).items()},
        "draws": tally.draws / fights,
        "undecided": tally.undecided / fights,
        "rounds": _mean_rounds(tally),
        "down": {label: tally.down[label] / fights for label in _labels(job, tally)},
        "seed": job.seed,
        "tactics": job.start.game.tactics().description,
    }


def as_sections(job: Job, tally: Tally) -> list[list[str]]:
    """The outcome, the length and each side, as a heading and its rows. Needs one fight or more."""
    state, word = job.start, job.start.game.turns.word

    def section(heading: str, counts: dict[str, int]) -> list[str]:
        column, rows = max(map(cells, counts)), []
        for name, count in counts.items():
            share, margin = count / tally.fights, margin_of_error(count, tally.fights)
            rows.append(f"  {padded(name, column)} {100 * share:5.1f}% ±{100 * margin:.1f}")
        return [heading, *rows]

    outcomes = {plain_result(side): count for side, count in _wins(job, tally).items()}
    others = {"a draw": tally.draws, "undecided": tally.undecided}
    outcomes |= {name: count for name, count in others.items() if count}
    length = ["Length", f"  {_mean_rounds(tally):.1f} ±{_margin_of_rounds(tally):.1f} {word}s on average"]
    if state.turn > 1:
        length.append(f"  counted from {word} {state.turn}")
    labels = _labels(job, tally)
    sides = [
        section(f"Down at the end: {side}", own)
        for side in state.sides
        if (own := {label: tally.down[label] for label in labels if tally.sides[label] == side})
    ]
    return [section("Outcome", outcomes), length, *sides]


def method(job: Job, tally: Tally) -> str:
    """How the figures came about, in one paragraph."""
    state = job.start
    if state.result:
        return f"This fight is already over: {state.result}."
    sentences = [
        f"From {tally.fights:,} {'fights' if tally.fights > 1 else 'fight'} with seed {job.seed}.",
        "± is the margin of error, at 95% confidence.",
        state.game.tactics().description,
    ]
    if tally.undecided:
        sentences.append(f"A fight is undecided after {MOST_ROUNDS} {state.game.turns.word}s.")
    return " ".join(sentences)


def margin_of_error(count: int, fights: int) -> float:
    """The distance from a share to the far end of its Wilson interval, which holds even near 0% or 100%."""
    share, spread = count / fights, _Z**2 / fights
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return abs(middle - share) + half


def _wins(job: Job, tally: Tally) -> dict[str, int]:
    """Each side's wins. The sides of a team all count the team's."""
    return {side: tally.wins[job.start.camp_of(side)] for side in job.start.sides}


def _labels(job: Job, tally: Tally) -> list[str]:
    """The units in the roster's order, and then those that joined during some fights."""
    first = [label for label in job.start.units if label in tally.sides]
    return [*first, *sorted(tally.sides.keys() - first, key=lambda label: (label_order(label), label))]


def _mean_rounds(tally: Tally) -> float:
    return sum(rounds * count for rounds, count in tally.lengths.items()) / tally.fights


def _margin_of_rounds(tally: Tally) -> float:
    mean = _mean_rounds(tally)
    squares = sum(count * (rounds - mean) ** 2 for rounds, count in sorted(tally.lengths.items()))
    return _Z * sqrt(squares / max(1, tally.fights - 1) / tally.fights)
