"""Setting up a scenario: step 0 of a new record."""

from random import Random
from typing import Any

from refconsole.commands.setup_lines import run_setup_line, run_setup_rule
from refconsole.engine.game import Game
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.rules.adding_units import add_features, add_force, in_order_of_arrival
from refconsole.engine.rules.seats import add_sides
from refconsole.engine.run import Run
from refconsole.engine.table import Table
from refconsole.journal.entries import Entry, packed
from refconsole.journal.record import Record, time_stamp


def set_up(game: Game[Any], scenario: Scenario, rules: Any, rng: Random) -> list[Run[Any]]:
    """The forces, and then each set-up line. Raises `Refusal` at the first part that cannot be set up."""

    def add_forces_and_begin(table: Table[Any]) -> None:
        add_sides(table)
        for entry in scenario.features:
            add_features(table, entry)
        for _, force in in_order_of_arrival(table, [each for each in scenario.forces if each.turn is None]):
            add_force(table, force)
        game.turns.begin(table)

    runs = [run_setup_rule(game.blank(scenario, rules), add_forces_and_begin, rng, judged=not scenario.setup)]
    for line in scenario.setup:
        runs.append(run_setup_line(runs[-1].state, line, rng))
    return runs


def new_record(game: Game[Any], scenario: Scenario, rules: Any, rng: Random | None = None) -> Record:
    """Raises as `set_up` does."""
    runs = set_up(game, scenario, rules, rng or Random())
    answers = tuple(answer for run in runs for answer in run.answers)
    events = tuple(event for run in runs for event in run.events)
    log = tuple(sentence for run in runs for sentence in run.log)
    return Record(
        game=game,
        scenario=scenario,
        rules=rules,
        entries=[Entry(0, None, time_stamp(), "", answers, events, packed(log))],
    )
