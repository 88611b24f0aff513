"""Setting up a scenario: step 0 of a new record."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random
from typing import Any

from refconsole.commands.draft import clean_line
from refconsole.commands.parse import parse
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Action
from refconsole.engine.dialogue import Dialogue
from refconsole.engine.events import Event, Sentence
from refconsole.engine.game import Game
from refconsole.engine.mustering import add_force, seat_sides
from refconsole.engine.questions import Answer
from refconsole.engine.refusal import Refusal
from refconsole.engine.run import run_rule
from refconsole.engine.scenario import Force, Scenario
from refconsole.engine.table import Table
from refconsole.journal.entries import Entry
from refconsole.journal.record import Record


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class SetupFaults(Refusal):
    """Each part of a scenario that could not be set up, as its place and the reason."""

    def __init__(self, faults: list[tuple[str, str]]) -> None:
        super().__init__("\n".join(f"{place}: {reason}" for place, reason in faults))
        self.faults = faults


def new_record(game: Game[Any], scenario: Scenario, rules: Any, rng: Random | None = None) -> Record:
    """Raises `SetupFaults`."""
    setup = _Setup(game.blank(scenario, rules), rng or Random())
    setup.do("sides", seat_sides)
    if not setup.faults:
        for number, force in enumerate(scenario.forces, 1):
            if force.turn is None:
                setup.do(f"forces[{number}]", partial(_place, force))
        setup.do("turn 1", game.begin)
        for number, line in enumerate(scenario.setup, 1):
            setup.command(f"setup[{number}]", line)
        setup.do("victory", lambda table: None, judged=True)
    if setup.faults:
        raise SetupFaults(setup.faults)
    entry = Entry(0, None, now(), "", tuple(setup.answers), tuple(setup.events), tuple(setup.log))
    return Record(game=game, scenario=scenario, rules=rules, entries=[entry])


def _place(force: Force, table: Table[Any]) -> None:
    add_force(table, force)


class _Setup:
    """Gathers many runs into one step, going on past a fault so that all are found."""

    def __init__(self, state: Any, rng: Random) -> None:
        self._state = state
        self._rng = rng
        self.events: list[Event] = []
        self.log: list[Sentence] = []
        self.answers: list[Answer] = []
        self.faults: list[tuple[str, str]] = []

    def command(self, place: str, line: str) -> None:
        try:
            order = parse(clean_line(line), self._state, Vocabulary(self._state.game))
        except Refusal as refusal:
            self.faults.append((place, str(refusal)))
            return
        if isinstance(order.command, Action):
            self.do(place, order.command.perform, order.answers, forced=order.forced, judged=True)
        else:
            self.faults.append((place, f"{order.command.verb} cannot be part of a set-up."))

    def do(
        self,
        place: str,
        rule: Callable[[Table[Any]], None],
        typed: tuple[str, ...] = (),
        *,
        forced: bool = False,
        judged: bool = False,
    ) -> None:
        dialogue = Dialogue(typed=typed, rng=self._rng, console_rolls=True)
        try:
            run = run_rule(self._state, rule, dialogue, forced=forced, judged=judged)
            if run.question:
                raise Refusal(f"It needs an answer on its line: {run.question.prompt}")
        except Refusal as refusal:
            self.faults.append((place, str(refusal)))
            return
        self._state = run.state
        self.events += run.events
        self.log += run.log
        self.answers += run.answers
