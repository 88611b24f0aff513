"""These rules bring units and features into the game, for a scenario's set-up and for `add`."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from random import Random

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.events import UnitHidden, UnitRemoved
from refconsole.engine.board.labels import (
    holder_of,
    new_label,
    next_label,
    planned_forces,
    promised_label,
    stem_for,
)
from refconsole.engine.board.scenario_events import FeatureAdded
from refconsole.engine.board.state import S, State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.fact import spell_value
from refconsole.engine.model.log import ARRIVAL
from refconsole.engine.model.scenario import FeatureEntry, Force, concealment
from refconsole.engine.model.things import FactValue, Feature, NewUnit
from refconsole.engine.parameters.facts import find_fact, unit_facts
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.effects import drop_effects
from refconsole.engine.rules.seats import owner_of_units, side_and_player, unused_word
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import as_word, folded, label_order, new_word, stem_and_number
from refconsole.engine.text.words import advice, joined, listed, plain_text, possessive, quoted


def unused_label(state: State, typed: str) -> str:
    return unused_word(state, typed, "label")


def label_for(
    state: State, entry: Force | FeatureEntry, *, numbered: bool, in_play: bool, holder: Hashable = None
) -> str:
    """The label for the next of an entry. With `numbered`, the entry's own label gets a number."""
    # A scenario's own forces are numbered in order even if hidden, since its terms may name them.
    apart = entry.hidden and (in_play or entry in state.scheduled)
    if entry.label and not numbered:
        return _own_label(state, entry.label, holder)
    if entry.label:
        new_word(entry.label, "a label")
    elif isinstance(entry, Force) and not entry.face_down:
        return new_label(state, folded(entry.type), holder=holder, apart=apart)
    return next_label(state, stem_for(state, entry), holder=holder, apart=apart)


def _own_label(state: State, typed: str, holder: Hashable) -> str:
    # A listed unit that was once renumbered stays so, even if a correction has freed its own label.
    was_renumbered = state.naming.is_binding and folded(typed) not in state.naming.promised
    kept = promised_label(state, stem_and_number(folded(typed))[0], holder) if was_renumbered else None
    return kept or unused_label(state, typed)


def make_room(state: State, count: int) -> None:
    if len(state.used_labels) + count > limits.UNITS:
        raise Refusal(
            f"A game can have at most {limits.UNITS:,} units; this one has had {len(state.used_labels):,}."
        )


def add_force(
    table: Table[S], force: Force, *, numbered: bool = False, quietly: bool = False, in_play: bool = False
) -> list[str]:
    """Add one line of forces. If `quietly`, the caller logs their arrival."""
    state, code, owner = table.state, folded(force.type), as_word(force.to) or force.to
    if code not in state.unit_types:
        raise Refusal(f"There is no type of unit {quoted(force.type)}. {advice(code, state.unit_types)}")
    check_concealment(force.hidden, force.face_down)
    given = {}
    for word, value in force.facts.items():
        fact = find_fact(state, code, word, code)
        given[fact.name] = fact.read(spell_value(value))
    name = plain_text(force.name, "the name", limits.NAME_LENGTH) if force.name else None
    side, player = side_and_player(state, state.players[owner] if owner in state.departed else owner)
    groups, concealed = _groups(state, force), concealment(force)
    make_room(state, len(groups))
    is_shared = force.face_down and _shares_label(state, force)
    numbered, named = numbered or is_shared or len(groups) > 1, bool(force.label) and not is_shared
    holder, labels = holder_of(code, player or side, bool(concealed)), list[str]()
    for own_facts, alike in groupby(groups):
        facts, first = given | own_facts, len(labels)
        for _ in alike:
            label = label_for(state, force, numbered=numbered, in_play=in_play, holder=holder)
            if concealed:
                table.emit(UnitHidden(label, force.face_down))
            unit = NewUnit(
                label=label, type=code, side=side, player=player, name=name, named=named, facts=facts
            )
            _add_unit(table, unit)
            labels.append(label)
        if not quietly:
            values = (f"{fact} {spell_value(value)}" for fact, value in facts.items())
            what = joined(name or str(state.unit_types[code]), *values, concealed)
            table.say(arrival(state, labels[first:], what, force.where), gist=ARRIVAL, about=labels[first:])
    return labels


def _add_unit(table: Table[S], unit: NewUnit) -> None:
    """The game adds it with its own facts, and then it gets the scenario's counters."""
    state, counters = table.state, {each.name for each in table.state.scenario.counters}
    own = {name: value for name, value in unit.facts.items() if name not in counters}
    state.game.units.add(table, evolve(unit, facts=own))
    for counter in filter(counters.__contains__, unit.facts):
        if fact := unit_facts(state, unit.label).get(counter):
            fact.put(table, unit.label, fact.settled(table, unit.label, str(unit.facts[counter]))[0])
        else:
            table.warn(f"This scenario gives {unit.label} no {counter}.")


def add_features(table: Table[S], entry: FeatureEntry, *, in_play: bool = False) -> list[str]:
    state, code = table.state, feature_code(table.state, entry.type)
    side, player = owner_of_units(state, as_word(entry.side) or entry.side) if entry.side else (None, None)
    name = plain_text(entry.name or state.feature_types[code].name, "the name", limits.NAME_LENGTH)
    make_room(state, entry.count)
    labels, holder, entry = [], holder_of(code, player or side, entry.hidden), replace(entry, type=code)
    for _ in range(entry.count):
        label = label_for(state, entry, numbered=entry.count > 1, in_play=in_play, holder=holder)
        if entry.hidden:
            table.emit(UnitHidden(label))
        table.emit(FeatureAdded(Feature(label=label, type=code, name=name, side=side, player=player)))
        labels.append(label)
    whose = side and possessive(state.name_of(player or side))
    what = joined(name, whose, "hidden" if entry.hidden else "")
    verb = "is" if entry.count == 1 else "are"
    table.say(f"{list_labels(labels)} ({what}) {verb} on the table.", gist=ARRIVAL, about=labels)
    return labels


def arrival(state: State, labels: Sequence[str], what: str, where: str = "") -> str:
    """The sentence for units that have joined one owner."""
    side, player = state.units[labels[0]].side, state.units[labels[0]].player
    owner = f"{side}, under {state.name_of(player)}" if player else side
    owner += f", {where.strip().rstrip('.')}" if where.strip() else ""
    return f"{list_labels(labels)} ({what}) {'join' if labels[1:] else 'joins'} {owner}."


def warn_of_gaps(table: Table[S], labels: Iterable[str]) -> None:
    """Tell the referee of a new label in view that follows a hidden one. Both may be named in a script."""
    unseen = table.state.hidden - table.state.face_down
    for label in () if table.within else labels:
        stem, number = label_order(label)
        before = {f"{stem}{number - 1}", stem if number == 2 else ""}
        if label not in unseen and (skipped := unseen & before):
            table.warn(
                f"Players will see {label} but no {min(skipped)}, and may guess that it is hidden. "
                "To avoid that, choose a label with as."
            )


def _groups(state: State, force: Force) -> list[dict[str, FactValue]]:
    """For each unit of a force, the facts that are its own."""
    if force.total:
        return state.game.units.groups_of(state, folded(force.type), force.total)
    return [{}] * force.count


def one_by_one(state: State, force: Force) -> list[Force]:
    """A force for each of its units."""
    return [replace(force, count=1, total=None, facts=force.facts | own) for own in _groups(state, force)]


def _shares_label(state: State, force: Force) -> bool:
    stems = [stem_for(state, each) for each in planned_forces(state) if each.face_down]
    return not force.label or stems.count(stem_for(state, force)) > 1


def in_order_of_arrival(table: Table[S], forces: Sequence[Force]) -> Iterator[tuple[int, Force]]:
    """Each force with its place. The units of face-down forces that share a label come singly, shuffled."""
    packs: dict[int | str, list[int]] = {}
    for place, force in enumerate(forces):
        packs.setdefault(stem_for(table.state, force) if force.face_down else place, []).append(place)
    for stem, places in packs.items():
        if not places[1:]:
            yield places[0], forces[places[0]]
            continue
        pack = {
            f"{place}.{number}": (place, unit)
            for place in places
            for number, unit in enumerate(one_by_one(table.state, forces[place]))
        }
        while pack:
            yield pack.pop(table.pick("shuffle", f"The order of the {stem} units", list(pack)))


def try_force(table: Table[S], force: Force, *, numbered: bool = False) -> list[str]:
    """Try adding a force on a copy of the board. Returns the rules that it breaks, or raises `Refusal`."""
    trial = Table(table.state, AnswerQueue(rng=Random(0), console_rolls=True), forced=table.forced)
    add_force(trial, force, numbered=numbered)
    return list(trial.broken_rules)


def remove_unit(table: Table[S], label: str) -> None:
    table.state.game.units.detach(table, label)
    drop_effects(table, label)
    table.emit(UnitRemoved(label))


def check_allowed(table: Table[S], force: Force) -> None:
    """For what the referee adds. A scenario's own units need no leave."""
    state = table.state
    side = state.side_of(force.to)
    allowed = None if table.in_setup or table.within else state.written_side(side).allowed
    if allowed is not None and {force.type, state.unit_types[force.type].plain}.isdisjoint(allowed):
        table.against_rules(f"{side} may add {f'only {listed(allowed)}' if allowed else 'no units'}.")


def check_concealment(hidden: bool, face_down: bool) -> None:
    if hidden and face_down:
        cure = "Make it hidden, and when it is seen: hide LABEL face-down."
        raise Refusal("A unit cannot be both hidden and face-down.", cure=cure)


def feature_code(state: State, typed: str) -> str:
    """A type of feature by its code or its name. Raises `Refusal`."""
    types, word = state.feature_types, as_word(typed)
    codes = {as_word(each.name): code for code, each in types.items()} | {code: code for code in types}
    if code := codes.get(word) or codes.get(word.removesuffix("s")):
        return code
    raise Refusal(f"There is no type of feature {quoted(typed)}. {advice(word, types)}")
