"""This module finds the facts that a unit or a feature has."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from refconsole.engine import limits
from refconsole.engine.board.scenario_events import CounterSet
from refconsole.engine.board.state import State
from refconsole.engine.fact import Fact
from refconsole.engine.model.devices import UnitCounter
from refconsole.engine.model.things import FactValue
from refconsole.engine.refusal import Objection, Refusal
from refconsole.engine.text.words import listed, match_word


def facts_of(state: State, unit_type: str) -> dict[str, Fact[Any]]:
    """The facts that a unit of a type can have. A counter that names labels may be meant for any type."""
    facts = {fact.name: fact for fact in state.game.facts if fact.applies(state, unit_type)}
    types = state.unit_types
    words = {unit_type, types[unit_type].plain} if unit_type in types else set()
    return facts | {
        each.name: _counter_fact(each.name)
        for each in state.scenario.counters
        if not each.units or any(word in words or word not in types for word in each.units)
    }


def all_facts(state: State) -> list[Fact[Any]]:
    """The game's facts, and the scenario's counters."""
    return [*state.game.facts, *dict.fromkeys(_counter_fact(each.name) for each in state.scenario.counters)]


def counters_of(state: State, label: str) -> dict[str, UnitCounter]:
    """A unit's counters. Of several with one name, the first that names the unit counts."""
    found: dict[str, UnitCounter] = {}
    for each in state.scenario.counters:
        if not each.units or not {label, *state.units[label].type_words}.isdisjoint(each.units):
            found.setdefault(each.name, each)
    return found


def counts_of(state: State, label: str) -> dict[str, int]:
    counters = counters_of(state, label).items()
    return {name: state.counts.get((label, name), each.start) for name, each in counters}


def lacks_for(state: State, label: str, verb: str) -> Iterator[str]:
    """Why a unit cannot pay for an action."""
    for name, each in counters_of(state, label).items():
        if verb in each.spent_by and not counts_of(state, label)[name]:
            yield Objection(f"{label} has no {name} left.", f"Add force, or first set {label}.{name} +1.")


@cache
def _counter_fact(name: str) -> Fact[State]:
    return Fact(
        name=name,
        help="A counter of this scenario.",
        high=limits.COUNT,
        get=lambda state, label: counts_of(state, label)[name],
        put=lambda table, label, count: table.emit(CounterSet(label, name, count)),
    )


def facts_for(state: State, label: str) -> dict[str, Fact[Any]]:
    """The facts of one unit, feature or `FactHolder`, by name."""
    if label in state.features:
        return {fact.name: fact for fact in state.game.whole.feature_facts}
    holder = state.game.units.fact_holders(state).get(label)
    return unit_facts(state, label) | {fact.name: fact for fact in (holder.facts if holder else ())}


def unit_facts(state: State, label: str) -> dict[str, Fact[Any]]:
    if label not in state.units:
        return {}
    own = {fact.name: fact for fact in state.game.facts if fact.applies(state, state.units[label].type)}
    return own | {name: _counter_fact(name) for name in counters_of(state, label)}


def listed_facts(state: State, label: str) -> dict[str, FactValue]:
    """The values of those facts of a unit that no view draws in a way of its own."""
    unit_type = state.units[label].type
    facts = (fact for fact in state.game.whole.facts if fact.applies(state, unit_type))
    return {fact.name: fact.get(state, label) for fact in facts}


def fact_remarks(state: State, label: str) -> list[str]:
    """A unit's `listed_facts` in words, such as `jammed` or `fuel 3`.

    Those that are false or 0 are left out.
    """
    facts = listed_facts(state, label).items()
    return [name if value is True else f"{name} {value}" for name, value in facts if value]


def find_fact(state: State, unit_type: str, word: str, owner: str) -> Fact[Any]:
    """`owner` is the unit's label or, for one that has yet to join, its type."""
    is_unit = owner in state.units and owner != unit_type
    facts = unit_facts(state, owner) if is_unit else facts_of(state, unit_type)
    word = state.game.synonyms.value(word, facts)
    if word.lower() not in facts and any(fact.name == word.lower() for fact in all_facts(state)):
        raise Refusal(f"{owner} has no {word.lower()}. It has {listed(facts, most=30)}.")
    return facts[match_word(word, facts, f"fact of {owner} called")]
