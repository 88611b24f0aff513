"""This module puts a scenario into words: private briefings, forces to come, tables and reminders."""

from collections.abc import Iterator

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import Force, Reinforcement, ReinforcementRow, Reminder, concealment
from refconsole.engine.model.shown import Reference
from refconsole.engine.rules.schedule import describe_units, forces_to_come, reinforcements_to_come
from refconsole.engine.rules.tables import FOR, tables_of
from refconsole.engine.text.words import capital, joined, listed


def private_briefings(state: State) -> Iterator[tuple[str, str]]:
    """Each private briefing, with its reader's name. A viewer's board has only the viewer's own."""
    for reader in (each for side in state.scenario.sides for each in side.with_its_players):
        if reader.briefing.strip():
            yield state.name_of(state.party_named(reader.name)), reader.briefing


def arrival_lines(state: State) -> Iterator[str]:
    word = state.game.turns.word
    for force in forces_to_come(state):
        yield f"For {state.name_of(force.to)} in {word} {force.turn}: {_arrival(state, force)}."
    for entry in reinforcements_to_come(state):
        yield f"For {state.name_of(entry.to)} {describe_reinforcement(state, entry)}."


def describe_when(state: State, entry: Reinforcement | Reminder) -> str:
    """Such as `in turn 2`, or `every turn from turn 2 to 6`."""
    word = state.game.turns.word
    if not entry.every:
        return f"in {word} {entry.turn}"
    often = word if entry.every == 1 else f"{entry.every} {word}s"
    return f"every {often} from {word} {entry.turn}" + (f" to {entry.until}" if entry.until else "")


def describe_coming(state: State, entry: Reinforcement) -> str:
    return joined(describe_when(state, entry), entry.where, entry.roll and f"roll {entry.roll}")


def describe_reinforcement(state: State, entry: Reinforcement) -> str:
    """Such as `every turn from turn 2 to 6, roll 1d6: on 1-2, 2 Tank; on 3, 1 Truck`."""
    lead = describe_coming(state, entry)
    if entry.roll:
        rows = (f"{describe_totals(row)}, {_arrival(state, row)}" for row in entry.table)
        return f"{lead}: {'; '.join(rows)}"
    return f"{lead}: {listed(_arrival(state, row) for row in entry.table)}"


def _arrival(state: State, units: Force | ReinforcementRow) -> str:
    return joined(
        describe_units(state, units), units.where, concealment(units) and f"({concealment(units)})", by=" "
    )


def describe_totals(row: ReinforcementRow) -> str:
    return ("always" if row.on is None else f"on {row.on}") + (" (once)" if row.once else "")


def table_pages(state: State) -> Iterator[Reference]:
    """A viewer's board has only the open tables that are rolled on, without their commands."""
    for name, source in tables_of(state).items():
        rows = []
        for place, row in enumerate(source.rows):
            on = (str(place + 1) if not source.roll else "any") if row.on is None else str(row.on)
            once = "spent" if (name, place) in state.drawn else "once" if row.once else ""
            commands = f"Do: {'; '.join(row.do)}" if row.do else ""
            text = row.text.replace(FOR, "[whoever draws]")
            rows.append((on, " ".join([*text.split(), commands]).strip(), once))
        how = f"roll {source.roll}" if source.roll else "a deck, whose cards each come once"
        title = f"{capital(source.name)}: {how}{' (secret)' if source.secret else ''}"
        notes = ("A roll with no row does nothing.",) if source.roll else ()
        yield Reference(topic="tables", title=title, rows=tuple(rows), notes=notes)


def describe_reminder(state: State, reminder: Reminder) -> str:
    """Such as `Every turn from turn 2, blue: Night falls; draw luck`."""
    when = joined(
        describe_when(state, reminder).removeprefix("in "), reminder.side, "secret" if reminder.secret else ""
    )
    return f"{capital(when)}: {joined(' '.join(reminder.text.split()), *reminder.do, by='; ')}"
