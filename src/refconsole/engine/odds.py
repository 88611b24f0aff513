"""Exact odds are worked out by running an action's own rule once for every way that its rolls can fall."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from refconsole.engine import limits
from refconsole.engine.action import Action
from refconsole.engine.board.state import S
from refconsole.engine.dice.questions import Question, R, Roll, Throw
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.performing import perform
from refconsole.engine.table import Answers, Table
from refconsole.engine.text.words import percent


class _Fork(Exception):
    def __init__(self, roll: Roll[Any]) -> None:
        self.roll = roll


class _Settled(Exception):
    def __init__(self, chances: Mapping[str, Fraction]) -> None:
        self.chances = chances


class _Branch(Answers):
    def __init__(self, throws: Sequence[Throw[Any]]) -> None:
        self._throws = iter(throws)

    def throws(self, rolls: Sequence[Roll[R]]) -> Iterator[Throw[R]]:
        for roll in rolls:
            throw = next(self._throws, None)
            if throw is None:
                raise _Fork(roll)
            yield throw

    def choice(self, choice: Question) -> str:
        raise Refusal(f"The odds depend on a choice: {choice.lead}")


class _OddsTable(Table[S]):
    def settle(self, outcome: str) -> None:
        self.enforce_rules()
        raise _Settled({outcome: Fraction(1)})

    def settle_over(
        self,
        rolls: Iterable[Roll[R]],
        tally: int,
        step: Callable[[int, R], int],
        outcome: Callable[[int], str],
    ) -> None:
        self.enforce_rules()
        # In whole numbers, since fractions of a thousand dice are slow to reduce.
        ways, whole = {tally: 1}, 1
        for roll in rolls:
            after: Counter[int] = Counter()
            for throw, share in roll.branches():
                weight = int(share * roll.dice.all_ways)
                for before, count in ways.items():
                    after[step(before, throw.result)] += count * weight
            ways, whole = after, whole * roll.dice.all_ways
        totals: Counter[str] = Counter()
        for last, count in ways.items():
            totals[outcome(last)] += count
        raise _Settled({name: Fraction(count, whole) for name, count in totals.items()})


def odds(
    state: S, action: Action[S], *, forced: bool = False, budget: int = limits.ODDS_BRANCHES
) -> dict[str, Fraction]:
    """The chance of each outcome for the action's target, in the game's order, without the impossible."""
    no_target = Refusal(
        f"{action.verb} has no one target to give odds for. Its preview shows each roll's chance."
    )
    if not action.has_odds:
        raise no_target
    found = dict.fromkeys(state.game.attacks.outcomes, Fraction(0))
    branches: list[tuple[tuple[Throw[Any], ...], Fraction]] = [((), Fraction(1))]
    while (budget := budget - len(branches)) >= 0:
        forks: list[tuple[tuple[Throw[Any], ...], Roll[Any], Fraction]] = []
        for throws, chance in branches:
            table = _OddsTable(state, _Branch(throws), forced=forced)
            try:
                perform(table, action)
            except _Fork as fork:
                forks.append((throws, fork.roll, chance))
            except _Settled as settled:
                for outcome, share in settled.chances.items():
                    found[outcome] += chance * share
            else:
                table.enforce_rules()
                raise no_target
        branches = [
            ((*throws, throw), chance * share)
            for throws, roll, chance in forks
            for throw, share in roll.branches()
        ]
        if not branches:
            return {outcome: chance for outcome, chance in found.items() if chance}
    raise Refusal("That has too many rolls for exact odds. Its preview shows each roll's chance.")


def describe_odds(chances: dict[str, Fraction]) -> str:
    return ", ".join(f"{outcome} {percent(chance)}" for outcome, chance in chances.items())
