"""A job says what to forecast: the board to start from, the number of fights, and the seed."""

from collections.abc import Iterator
from random import Random, randrange
from typing import Any, Self

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.game import Game
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.schedule import sides_to_come
from refconsole.forecast.fights import Tally, fight
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.new_game import new_record, set_up

USUAL_FIGHTS = 500
MOST_FIGHTS = 1_000_000
_UNITS_A_BATCH = 80
"""The size of a batch, as fights times units. Small batches keep the progress moving and every core busy."""


@frozen
class Job:
    record: Record
    start: State
    fights: int
    seed: int
    is_scenario: bool

    @classmethod
    def of_scenario(
        cls, game: Game[Any], scenario: Scenario, rules: Any, fights: int, seed: int | None = None
    ) -> Self:
        seed = _or_any(seed)
        record = new_record(game, scenario, rules, Random(seed))
        return cls(record, Timeline(record).state_at(0), fights, seed, is_scenario=True)

    @classmethod
    def of_session(cls, record: Record, timeline: Timeline, fights: int, seed: int | None = None) -> Self:
        return cls(record, timeline.state_at(record.head), fights, _or_any(seed), is_scenario=False)

    def __attrs_post_init__(self) -> None:
        """Raises `Refusal` for a game that has no tactics, or a board that has no fight on it."""
        state = self.start
        state.game.tactics()
        sides = sides_to_come(state) | {
            unit.side for unit in state.units.values() if not (unit.gone or unit.lost)
        }
        if state.result is None and len(set(map(state.camp_of, sides))) < 2:
            raise Refusal(
                "There is no fight to forecast.",
                cure="It needs somebody standing on two sides that are enemies.",
            )

    def batches(self) -> Iterator[range]:
        size = max(1, _UNITS_A_BATCH // max(1, len(self.start.units)))
        return (range(first, min(first + size, self.fights)) for first in range(0, self.fights, size))

    def play(self, numbers: range) -> Tally:
        """Play fights by number. The dice of each depend only on the seed and that number."""
        tally = Tally()
        for number in numbers:
            rng, start, record = Random(f"{self.seed} {number}"), self.start, self.record
            if self.is_scenario and record.entries[0].answers:
                # The dice of the scenario's set-up are rolled afresh for each fight.
                start = set_up(record.game, record.scenario, record.rules, rng)[-1].state
            end = fight(start, rng)
            tally.count(end, end.turn - self.start.turn + 1)
        return tally


def _or_any(seed: int | None) -> int:
    return randrange(1_000_000) if seed is None else seed
