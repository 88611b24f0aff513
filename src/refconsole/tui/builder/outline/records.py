"""The outline's lines for a declared field: its value, or each entry of its list with the lists within."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from attrs import evolve, frozen
from msgspec import Struct
from msgspec.structs import replace

from refconsole.engine.model.devices import DrawTable, TableRow
from refconsole.engine.model.scenario import (
    FeatureEntry,
    Force,
    Reinforcement,
    ReinforcementRow,
    Reminder,
    Side,
)
from refconsole.engine.model.winning import Margin, Objective
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import as_ranges
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import capital, joined
from refconsole.engine.views.briefing import describe_reminder, describe_when
from refconsole.scenario.declared import declared_at, declared_in, value_at
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Place
from refconsole.scenario.wording import (
    amount,
    one_line,
    owner_name,
    particulars,
    reach,
    scoring,
    type_name,
    worded,
)
from refconsole.tui.builder import party_edits
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.dialogs.fields import field_for, fields_of
from refconsole.tui.builder.dialogs.records import add, edit


@frozen
class Entry:
    place: Place
    """The entry's place in the file. It is empty for a line that adds something new."""
    name: str
    value: str
    help: str
    change: Callable[[], object]
    remove: Callable[[], str] | None = None
    """Returns the file's text without this entry."""
    removed: str = ""
    """What removing it takes away, where its name does not say."""
    adjust: Callable[[int], object] | None = None
    """Called with 1 for the + key, and with -1 for the - key."""
    adjusts: str = "count"
    owner: str = ""
    """The side or the player who gets the units that are added from here."""
    points: str = ""
    section: str = ""
    depth: int = 0
    is_quiet: bool = False
    """The value is drawn dim, because it matters less than the name."""


def entry_at(context: Context, place: Place, name: str, value: str, help: str, **more: Any) -> Entry:
    """Unless `more` says otherwise, Enter opens the form for the place, and Del takes its value out."""
    more.setdefault("change", partial(edit, context, place))
    more.setdefault("remove", partial(context.document.without, place))
    return Entry(place, name, value, help, **more)


def adder(what: str, help: str, change: Callable[[], object]) -> Entry:
    return Entry((), f"+ {what}", "", help, change)


def list_adder(context: Context, place: Place, **given: Any) -> Entry:
    """The line that adds to a declared list."""
    asked = declared_at(place).asked
    advice = worded(context.dry_run, asked.help)
    return adder(f"Add {asked.one}", advice, partial(add, context, place, **given))


def field_entries(context: Context, place: Place) -> Iterator[Entry]:
    declared, value = declared_at(place), value_at(context.written, place)
    if declared.asked.one:
        for at in range(len(value)):
            yield from record_entries(context, (*place, at))
        yield list_adder(context, place)
    else:
        field = field_for(context, declared, value)
        entry = entry_at(context, place, field.name, one_line(field.text), field.help)
        yield evolve(entry, remove=None) if declared.is_required else entry


def record_entries(context: Context, place: Place) -> Iterator[Entry]:
    """The line for one entry of a list, and under it those of its fields that have lines of their own."""
    record = value_at(context.written, place)
    entry = _line(context, place, record)
    if isinstance(record, Force | ReinforcementRow | FeatureEntry):
        entry = evolve(entry, adjust=partial(_change_count, context, place, record), is_quiet=True)
    if len(place) > 2 and declared_at(place).is_required and len(value_at(context.written, place[:-1])) == 1:
        entry = evolve(entry, remove=_keep_last_row)
    yield entry
    for key, declared in declared_in(type(record)).items() if isinstance(record, Struct) else ():
        if not declared.is_in_form:
            for inner in field_entries(context, (*place, key)):
                yield evolve(inner, depth=inner.depth + 1, owner=entry.owner)


def side_of(dry_run: DryRun, party: str) -> str:
    """Return the side of a player or a side. For an unknown name, return the first side."""
    side, sides = dry_run.state.side_of(as_word(party)), dry_run.state.sides
    return side if side in sides else sides[0]


def budget_of(budget: int | None) -> str:
    return "" if budget is None else f"budget {budget}"


def _line(context: Context, place: Place, record: Any) -> Entry:
    """A record with no wording here is named by its first field, and lists the others that are filled."""
    dry_run, at, line = context.dry_run, int(place[-1]), partial(entry_at, context, place)
    word, advice = dry_run.state.game.turns.word, worded(dry_run, declared_at(place).asked.help)
    match record:
        case str():
            verb, _, rest = record.strip().partition(" ")
            advice = f"{record} (- runs it earlier, and + later)"
            return line(
                verb, rest, advice, removed=record, adjust=partial(_move, context, place), adjusts="move"
            )
        case Side():
            kills = None if record.kills is None else f"scores for {' '.join(record.kills) or 'no kills'}"
            team, briefing = record.team and f"in {record.team}", record.briefing and "has a briefing"
            return line(
                record.name,
                joined(record.color, team, kills, briefing) or "side",
                "Enter changes its name, players, budget, color, team, kills and private briefing. "
                "Del removes it, with all that names it.",
                remove=partial(party_edits.without_side, context.document, at),
                removed=f"{record.name}, with its forces and all that names it",
                owner=dry_run.state.sides[at],
                points=budget_of(record.budget),
            )
        case Force():
            labels = dry_run.labels.get(at, [])
            cost, ranges = dry_run.cost(labels), " ".join(as_ranges(labels))
            name, owner, to = amount(dry_run, record), as_word(record.to), owner_name(dry_run, record.to)
            due, more = f"{word} {record.turn}" if record.turn else "", particulars(record)
            player = to if owner != side_of(dry_run, owner) else ""
            value = joined(due, to, ranges, more) if due else joined(ranges, player, more)
            advice = f"{name} to {to}: {joined(ranges, due, more)}."
            return line(name, value, advice, owner=owner, points=str(cost or ""))
        case FeatureEntry():
            name = f"{record.count} {type_name(dry_run, record) or capital(record.type)}"
            value = joined(record.label, record.name, record.side, "hidden" if record.hidden else "")
            return line(name, value, advice)
        case Reinforcement():
            name = f"{record.roll or 'Table'} for {owner_name(dry_run, record.to)}"
            value = joined(describe_when(dry_run.state, record), record.where)
            advice = f"{name}: {value}. Del removes it with its rows."
            return line(name, value, advice, owner=as_word(record.to))
        case ReinforcementRow():
            name = ("" if record.on is None else f"{record.on}: ") + amount(dry_run, record)
            value = joined(record.label, particulars(record), "once" if record.once else "")
            return line(name, value, f"{joined(name, value)}.")
        case Reminder():
            value = one_line(describe_reminder(dry_run.state, replace(record, do=())))
            return line("Reminder", value, value)
        case DrawTable():
            value = joined(record.roll or "a deck", "secret" if record.secret else "")
            return line(record.name, value, advice)
        case TableRow():
            name = f"Row {at + 1}" if record.on is None else f"On {record.on}"
            return line(name, joined("once" if record.once else "", one_line(record.text)), advice)
        case Objective():
            value = joined("secret" if record.secret else "", scoring(dry_run, record))
            return line(record.name, value, f"{capital(value)} {one_line(record.text)}")
        case Margin():
            name = "Any other lead" if record.lead is None else f"Lead of {record.lead}"
            value = joined(record.result, record.winner and f"won by {record.winner}")
            advice = f"{reach(dry_run, record)}: {value}. The first row that is reached counts."
            return line(name, value, advice)
    first, *others = fields_of(context, record, value_at(dry_run.written, place[:-2]))
    filled = (f"{each.name.lower()} {one_line(each.text)}" for each in others if getattr(record, each.key))
    return line(one_line(first.text), joined(*filled), advice)


def _change_count(context: Context, place: Place, entry: Any, by: int) -> None:
    field = "total" if getattr(entry, "total", None) else "count"
    if (count := getattr(entry, field) + by) < 1:
        raise Refusal("That is the last one. Del removes it.")
    context.apply(*context.put(place, replace(entry, **{field: count})))


def _move(context: Context, place: Place, by: int) -> None:
    lines, at = list(value_at(context.written, place[:-1])), int(place[-1])
    if not 0 <= at + by < len(lines):
        raise Refusal("It can go no further.")
    lines.insert(at + by, lines.pop(at))
    context.document.change(context.document.with_value(place[:-1], tuple(lines)))
    context.go_to((*place[:-1], at + by))


def _keep_last_row() -> str:
    raise Refusal("A table needs at least one row. Remove the whole table, on the line above.")
