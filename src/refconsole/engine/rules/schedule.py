"""As a turn begins, this module brings on the forces, reinforcements and reminders that are due."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from refconsole.engine.board.scenario_events import Reinforced
from refconsole.engine.board.state import S, State
from refconsole.engine.model.log import Mark
from refconsole.engine.model.scenario import Force, Reinforcement, ReinforcementRow, Reminder, concealment
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import add_force, in_order_of_arrival, try_force
from refconsole.engine.rules.tables import carry_out, rows_that_come
from refconsole.engine.table import Table


def last_turn(state: State) -> int | None:
    return state.called_last_turn or state.scenario.victory.turns


def describe_units(state: State, units: Force | ReinforcementRow) -> str:
    """A force's count and name, such as `2 Tank`."""
    name = units.name or state.unit_types.get(units.type, units.type)
    return f"{state.unit_words.amount(units.count, units.total)} {name}"


def forces_to_come(state: State) -> Iterator[Force]:
    """The forces whose turn has not yet begun. If a player was replaced, theirs go to the new one."""
    return (force for force in _forces(state) if is_ahead(state, force.turn, force.to))


def next_due(entry: Reinforcement | Reminder, earliest: int) -> int | None:
    """The first turn from `earliest` on in which it is due."""
    if earliest <= entry.turn:
        turn = entry.turn
    elif entry.every:
        turn = earliest + (entry.turn - earliest) % entry.every
    else:
        return None
    return turn if turn <= (entry.until or turn) else None


def reinforcements_to_come(state: State) -> Iterator[Reinforcement]:
    """Each without the rows that are spent."""
    for key, entry in _reinforcements(state):
        turns = (next_due(entry, state.turn), next_due(entry, state.turn + 1))
        if any(is_ahead(state, turn, entry.to) for turn in turns):
            yield replace(entry, table=_unspent(state, key, entry))


def sides_to_come(state: State) -> set[str]:
    """The sides that more units may yet join."""
    owners = [force.to for force in forces_to_come(state)]
    owners += [entry.to for entry in reinforcements_to_come(state)]
    return {state.side_of(owner) for owner in owners}


def run_schedule(table: Table[S], side: str | None = None) -> None:
    """Bring on what is due, as a side's turn begins or, with no side, everybody's."""
    state = table.state

    def is_due(turn: int | None, party: str) -> bool:
        return turn == state.turn and state.side_of(party) in ([side] if side else state.playing)

    due = [each for each in _forces(state) if is_due(each.turn, each.to)]
    for _, force in in_order_of_arrival(table, due):
        _bring(table, force)
    for key, entry in _reinforcements(state):
        if is_due(next_due(entry, state.turn), entry.to):
            _reinforce(table, key, entry)
    for reminder in reminders_of(state):
        party = state.party_named(reminder.side or state.playing[0])
        if is_due(next_due(reminder, state.turn), party):
            with table.out_of_sight(reminder.secret):
                carry_out(table, "Secret reminder" if reminder.secret else "Reminder", reminder, party)


def reminders_of(state: State) -> list[Reminder]:
    return [*state.scenario.reminders, *(each for each in state.scheduled if isinstance(each, Reminder))]


def _forces(state: State) -> list[Force]:
    written = [
        replace(force, to=state.party_named(force.to)) for force in state.scenario.forces if force.turn
    ]
    return written + [each for each in state.scheduled if isinstance(each, Force)]


def _reinforcements(state: State) -> Iterator[tuple[str, Reinforcement]]:
    """Those that have a row left, each with what `state.drawn` calls it."""
    for place, entry in enumerate(state.scenario.reinforcements):
        if _unspent(state, key := f"reinforcements {place}", entry):
            yield key, replace(entry, to=state.party_named(entry.to))


def _unspent(state: State, key: str, entry: Reinforcement) -> tuple[ReinforcementRow, ...]:
    return tuple(row for place, row in enumerate(entry.table) if (key, place) not in state.drawn)


def is_ahead(state: State, turn: int | None, party: str) -> bool:
    if turn is None or turn > (last_turn(state) or turn):
        return False
    return not state.game.turns.has_begun(state, turn, state.side_of(party))


def _reinforce(table: Table[S], key: str, entry: Reinforcement) -> None:
    prompt = f"Reinforcements for {table.state.name_of(entry.to)}"
    show = partial(describe_units, table.state)
    # Even the roll would tell what has come, or that nothing has.
    with table.out_of_sight(any(map(concealment, entry.table))):
        rows = rows_that_come(table, key, prompt, entry.roll, entry.table, show)
    for place, force in in_order_of_arrival(table, list(map(entry.force, rows))):
        if labels := _bring(table, force, numbered=entry.repeats(rows[place])):
            table.emit(Reinforced(tuple(labels)))


def _bring(table: Table[S], force: Force, *, numbered: bool = False) -> list[str]:
    # The turn must go on even if play has since taken the label or filled the table.
    try:
        try_force(table, force, numbered=numbered)
    except Refusal as refusal:
        due = f"{force.total or force.count} {force.type}"
        table.say(f"The {due} due for {force.to} must be added by hand. {refusal}", Mark.NOTE, secret=True)
        return []
    return add_force(table, force, numbered=numbered)
