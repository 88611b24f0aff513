"""This module plays one game to its end again and again, in this process, and counts the outcomes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from attrs import define, field

from refconsole.engine.board.state import S, State
from refconsole.engine.dice.questions import Question, R, Roll, Throw
from refconsole.engine.run import run_in_place
from refconsole.engine.table import Answers, Table

MOST_ROUNDS = 100


@define
class Tally:
    """The outcomes of some fights. All are whole numbers, so the order of adding them changes nothing."""

    fights: int = 0
    wins: Counter[str] = field(factory=Counter)
    """How many fights each team, or side without a team, has won."""
    draws: int = 0
    undecided: int = 0
    lengths: Counter[int] = field(factory=Counter)
    """How many fights took each number of rounds."""
    down: Counter[str] = field(factory=Counter)
    sides: dict[str, str] = field(factory=dict)
    """The side of every unit that took part."""

    def count(self, end: State, rounds: int) -> None:
        self.fights += 1
        self.lengths[min(rounds, MOST_ROUNDS)] += 1
        if end.winner:
            self.wins[end.winner] += 1
        elif end.result:
            self.draws += 1
        else:
            self.undecided += 1
        for label, unit in end.units.items():
            self.down[label] += unit.lost
            self.sides[label] = unit.side

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.draws += other.draws
        self.undecided += other.undecided
        self.wins.update(other.wins)
        self.lengths.update(other.lengths)
        self.down.update(other.down)
        self.sides |= other.sides


class RandomAnswers(Answers):
    """Rolls every die, and leaves each choice to the tactics."""

    def __init__(self, rng: Random, choose: Callable[[Question], str]) -> None:
        self._rng = rng
        self._choose = choose

    def throws(self, rolls: Sequence[Roll[R]]) -> Iterator[Throw[R]]:
        for roll in rolls:
            yield roll.from_faces([self._rng.randrange(abs(sides)) + 1 for sides in roll.dice.each])

    def choice(self, choice: Question) -> str:
        return self._choose(choice)

    def pick(self, key: str, prompt: str, words: Sequence[str]) -> str:
        return self._rng.choice(words)


class SilentTable(Table[S]):
    """Keeps no log, which nobody would read."""

    def say(self, *_: Any, **__: Any) -> None:
        pass


def fight(start: State, rng: Random) -> State:
    """The board at the end of one fight."""
    tactics = start.game.tactics()
    table = SilentTable(start, RandomAnswers(rng, tactics.choose))
    state, too_late = table.state, start.turn + MOST_ROUNDS
    while state.result is None and state.turn < too_late:
        run_in_place(table, tactics.act(state, rng))
    return state
