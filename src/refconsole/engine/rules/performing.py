"""An action is performed through this module, which adds what the scenario's devices make of it."""

from typing import Any

from refconsole.engine.action import Action
from refconsole.engine.board.scenario_events import CounterSet
from refconsole.engine.board.state import S, State
from refconsole.engine.model.log import ASIDE
from refconsole.engine.parameter import labels_of
from refconsole.engine.parameters.facts import counters_of, counts_of, lacks_for
from refconsole.engine.rules.hiding import reveal
from refconsole.engine.table import Table


def perform(table: Table[S], action: Action[Any]) -> None:
    state = table.state
    actors = action.actors(state) if state.scenario.counters else ()
    for reason in (reason for label in actors for reason in lacks_for(state, label, action.verb)):
        table.against_rules(reason)
    action.perform(table)
    for label in filter(state.units.__contains__, actors):
        for name, count in counts_of(state, label).items():
            if count and action.verb in counters_of(state, label)[name].spent_by:
                table.emit(CounterSet(label, name, count - 1))
                table.say(f"{label} has {count - 1 or 'no'} {name} left.", gist=ASIDE)
    if action.is_attack and state.face_down:
        values = (getattr(action, each.name) for each in action.parameters() if each.type.names_units)
        reveal(table, [label for value in values for label in labels_of(value) if label in state.face_down])


def spending_verbs(state: State) -> list[str]:
    """The actions that can cost a counter."""
    return [each.verb for each in state.game.whole.actions if each.is_play and each.acting_parameter()]
