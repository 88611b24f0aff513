"""These rules bring sides, players and units into the game, and check that no two have the same name."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from random import Random

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.events import OptionSet, PlayerSeated, SideJoined, UnitHidden, UnitRemoved
from refconsole.engine.board.labels import UNKNOWN, holder_of, new_label, next_label, promised_label
from refconsole.engine.board.state import S, State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.fact import spell_value
from refconsole.engine.model.log import ARRIVAL
from refconsole.engine.model.scenario import FACE_DOWN, Force, Reminder, concealment
from refconsole.engine.model.things import FactValue, NewUnit
from refconsole.engine.parameters.facts import find_fact, unit_facts
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.effects import drop_effects
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import as_word, folded, new_word, stem_and_number
from refconsole.engine.text.words import advice, listed, plain_text, quoted


def unused_word(state: State, typed: str, what: str) -> str:
    """Check a new side's or player's name, which nothing else may have."""
    word = new_word(typed, f"a {what}", limits.NAME_LENGTH if what == "player" else limits.LABEL_LENGTH)
    if word in state.game.synonyms.reserved:
        raise Refusal(f"{word} is a keyword, so it cannot be a {what}. Pick another word.")
    for owner, taken in (
        ("side", state.sides),
        ("team", state.teams.values()),
        ("player", state.players),
        ("unit", state.used_labels),
    ):
        if word in taken:
            raise Refusal(f"{word} has already named a {owner} in this game. Pick another {what}.")
    return word


def player_word(state: State, name: str) -> str:
    """Check a new player's name, and return its one-word form."""
    return unused_word(state, as_word(plain_text(name, "the name", limits.NAME_LENGTH)) or name, "player")


def shown_name(name: str) -> str | None:
    """A player's name as it is shown, or None if that is the same as its one-word form."""
    return None if name == as_word(name) else " ".join(name.split())


def team_word(state: State, typed: str, side: str) -> str:
    if folded(typed) == side:
        raise Refusal(f"{side} has already named a side in this game. Pick another team.")
    return folded(typed) if folded(typed) in state.teams.values() else unused_word(state, typed, "team")


def unused_label(state: State, typed: str) -> str:
    return unused_word(state, typed, "label")


def side_and_player(state: State, party: str) -> tuple[str, str | None]:
    if party in state.players:
        return state.players[party], party
    if party not in state.sides:
        raise Refusal(f"There is no side or player {quoted(party)}. {advice(party, state.parties)}")
    return party, None


def owner_of_units(state: State, party: str) -> tuple[str, str | None]:
    if party in state.departed:
        name = state.name_of(party)
        raise Refusal(
            f"{name} has left the game.",
            cure=f"To seat them again: player {party} on {state.players[party]}.",
        )
    return side_and_player(state, party)


def chosen_label(state: State, typed: str, *, numbered: bool, holder: Hashable, apart: bool) -> str:
    if numbered:
        return next_label(state, new_word(typed, "a label"), holder=holder, apart=apart)
    # A listed unit that was once renumbered stays so, even if a correction has freed its own label.
    was_renumbered = state.naming.is_binding and folded(typed) not in state.naming.promised
    kept = promised_label(state, stem_and_number(folded(typed))[0], holder) if was_renumbered else None
    return kept or unused_label(state, typed)


def make_room(state: State, count: int) -> None:
    if len(state.used_labels) + count > limits.UNITS:
        raise Refusal(
            f"A game can have at most {limits.UNITS:,} units; this one has had {len(state.used_labels):,}."
        )


def _add_units(
    table: Table[S],
    unit_type: str,
    party: str,
    *,
    count: int = 1,
    label: str | None = None,
    name: str | None = None,
    facts: Mapping[str, FactValue],
    concealed: str = "",
    named: bool = False,
    numbered: bool = False,
    apart: bool = False,
    where: str = "",
    quietly: bool = False,
) -> list[str]:
    """Add units that are all alike. With `numbered`, `label` gets a number even for a single unit."""
    state, game = table.state, table.state.game
    side, player = owner_of_units(state, party)
    make_room(state, count)
    labels, holder = [], holder_of(unit_type, party, bool(concealed))
    counters = {each.name for each in state.scenario.counters}
    for _ in range(count):
        new = (
            chosen_label(state, label, numbered=numbered or count > 1, holder=holder, apart=apart)
            if label
            else new_label(state, unit_type, holder=holder, apart=apart)
        )
        if concealed:
            table.emit(UnitHidden(new, concealed == FACE_DOWN))
        new_unit = NewUnit(
            label=new, type=unit_type, side=side, player=player, name=name, named=named, facts=facts
        )
        game.units.add(
            table, evolve(new_unit, facts={each: facts[each] for each in facts if each not in counters})
        )
        for counter in filter(counters.__contains__, facts):
            if fact := unit_facts(state, new).get(counter):
                fact.put(table, new, fact.settled(table, new, str(facts[counter]))[0])
            else:
                table.warn(f"This scenario gives {new} no {counter}.")
        labels.append(new)
    if quietly:
        return labels
    given = ", ".join(f"{fact} {spell_value(value)}" for fact, value in facts.items())
    what = ", ".join(filter(None, [name or str(state.unit_types[unit_type]), given, concealed]))
    table.say(arrival(state, labels, what, where), gist=ARRIVAL, about=labels)
    return labels


def arrival(state: State, labels: Sequence[str], what: str, where: str = "") -> str:
    """The sentence for units that have joined one owner."""
    side, player = state.units[labels[0]].side, state.units[labels[0]].player
    owner = f"{side}, under {state.name_of(player)}" if player else side
    owner += f", {where.strip().rstrip('.')}" if where.strip() else ""
    return f"{list_labels(labels)} ({what}) {'join' if labels[1:] else 'joins'} {owner}."


def is_numbered_apart(state: State, force: Force, *, in_play: bool = False) -> bool:
    """A scenario's own forces are numbered in order even if hidden, since its terms may name them."""
    return force.hidden and (in_play or force in state.scheduled)


def add_force(
    table: Table[S], force: Force, *, numbered: bool = False, quietly: bool = False, in_play: bool = False
) -> list[str]:
    """Add one line of forces. If `quietly`, the caller logs their arrival."""
    state, unit_type = table.state, folded(force.type)
    types = state.unit_types
    if unit_type not in types:
        raise Refusal(f"There is no type of unit {quoted(force.type)}. {advice(unit_type, types)}")
    check_concealment(force.hidden, force.face_down)
    facts = {}
    for word, value in force.facts.items():
        fact = find_fact(state, unit_type, word, unit_type)
        facts[fact.name] = fact.read(spell_value(value))
    name = plain_text(force.name, "the name", limits.NAME_LENGTH) if force.name else None
    owner = as_word(force.to) or force.to
    groups, is_shared = _groups(state, force), force.face_down and _shares_label(state, force)
    labels = []
    for own_facts, alike in groupby(groups):
        labels += _add_units(
            table,
            unit_type,
            state.players[owner] if owner in state.departed else owner,
            count=len(list(alike)),
            label=force.label or (UNKNOWN if force.face_down else None),
            named=bool(force.label) and not is_shared,
            name=name,
            facts=facts | own_facts,
            concealed=concealment(force),
            numbered=numbered or is_shared or len(groups) > 1,
            apart=is_numbered_apart(state, force, in_play=in_play),
            where=force.where,
            quietly=quietly,
        )
    return labels


def _groups(state: State, force: Force) -> list[dict[str, FactValue]]:
    """For each unit of a force, the facts that are its own."""
    return (
        state.game.units.groups_of(state, folded(force.type), force.total)
        if force.total
        else [{}] * force.count
    )


def _shares_label(state: State, force: Force) -> bool:
    rows = (row for entry in state.scenario.reinforcements for row in entry.table)
    others = (
        each for each in (*state.scenario.forces, *rows, *state.scheduled) if not isinstance(each, Reminder)
    )
    labels = [folded(each.label or UNKNOWN) for each in others if each.face_down]
    return not force.label or labels.count(folded(force.label)) > 1


def in_order_of_arrival(table: Table[S], forces: Sequence[Force]) -> Iterator[tuple[int, Force]]:
    """Each force with its place. The units of face-down forces that share a label come singly, shuffled."""
    packs: dict[int | str, list[int]] = {}
    for place, force in enumerate(forces):
        packs.setdefault(folded(force.label or UNKNOWN) if force.face_down else place, []).append(place)
    for stem, places in packs.items():
        if not places[1:]:
            yield places[0], forces[places[0]]
            continue
        pack = {
            f"{place}.{number}": (place, facts)
            for place in places
            for number, facts in enumerate(_groups(table.state, forces[place]))
        }
        while pack:
            place, facts = pack.pop(table.pick("shuffle", f"The order of the {stem} units", list(pack)))
            yield place, replace(forces[place], count=1, total=None, facts=forces[place].facts | facts)


def try_force(table: Table[S], force: Force, *, numbered: bool = False) -> list[str]:
    """Try adding a force on a copy of the board. Returns the rules that it breaks, or raises `Refusal`."""
    trial = Table(table.state, AnswerQueue(rng=Random(0), console_rolls=True), forced=table.forced)
    add_force(trial, force, numbered=numbered)
    return list(trial.broken_rules)


def add_sides(table: Table[S]) -> None:
    """The first events of a game: its options, sides and players."""
    state = table.state
    for option in state.game.options:
        table.emit(OptionSet(option.name, state.scenario.options.get(option.name, option.default)))
    for side in state.scenario.sides:
        name = unused_word(state, side.name, "side")
        table.emit(SideJoined(name, side.team and team_word(state, side.team, name)))
        for player in side.player_names:
            word = player_word(state, player)
            table.emit(PlayerSeated(word, name, shown_name(player)))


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
