"""The form for any declared place of a scenario, with what a few records add to their declarations."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from refconsole.engine.dice.expression import Dice
from refconsole.engine.model.devices import DrawTable
from refconsole.engine.model.scenario import FeatureEntry, Force, Reinforcement, ReinforcementRow, Side
from refconsole.engine.model.winning import Margin, Objective
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import capital, counted, joined, listed
from refconsole.engine.views.briefing import describe_when
from refconsole.scenario.declared import Declared, declared_at, declared_in, value_at
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Place
from refconsole.scenario.wording import owner_name, placed, reach, scoring, type_name
from refconsole.tui.builder import party_edits
from refconsole.tui.builder.context import Context, Edit
from refconsole.tui.builder.dialogs.fields import field_for, fields_of, known_words
from refconsole.tui.builder.document import NEW_TITLE
from refconsole.tui.builder.text_box import TextBox
from refconsole.tui.widgets.form_dialog import Values
from refconsole.tui.widgets.lines import Span
from refconsole.tui.widgets.picker import Item


def edit(context: Context, place: Place, **given: Any) -> None:
    """Open the form for a place. The position past a list's end adds a record, which starts with `given`."""
    declared, value = declared_at(place), value_at(context.written, place)
    if declared.record:
        _edit_record(context, place, replace(value or _new(context.dry_run, declared.record), **given))
        return

    def put(new: Any) -> Edit:
        return context.put(place, None if new == declared.default else new)

    field = field_for(context, declared, "" if value == NEW_TITLE else value)
    if declared.asked.holds == "prose":
        context.open(TextBox(field.name, field.text, field.help, lambda text: context.apply(*put(text))))
    else:
        context.ask(_heading(declared), [field], lambda values: put(values[field.key]))


def add(context: Context, place: Place, **given: Any) -> None:
    """Open the form for a new entry of the list at a place."""
    edit(context, (*place, len(value_at(context.written, place))), **given)


def _edit_record(context: Context, place: Place, record: Any, new_parent: Any = None) -> None:
    """A record whose list cannot be empty waits, as `new_parent`, to be written with its first entry."""
    document, dry_run, declared = context.document, context.dry_run, declared_at(place)
    parent, heading = new_parent or value_at(dry_run.written, place[:-2]), _heading(declared)
    if isinstance(record, Force | ReinforcementRow | FeatureEntry):
        if not (name := record.type and type_name(dry_run, record)):
            _pick_type(context, record, parent, partial(_edit_record, context, place, new_parent=new_parent))
            return
        heading = name
    lacking = [
        (key, each.name, _new(dry_run, each.record))
        for key, each in declared_in(record.__class__).items()
        if each.record and each.is_required and not getattr(record, each.name)
    ]

    def put(values: Values) -> Edit:
        # A blank entry stands in for the first one, whose faults are left to its own form.
        changed = replace(_filled(record, values), **{name: (blank,) for _, name, blank in lacking})
        if new_parent:
            whole = replace(new_parent, **{declared.name: (changed,)})
            return document.with_value(place[:-2], whole), place
        return _with_record(context, place, changed)

    def outcome(trial: DryRun, at: Place) -> str | Span:
        said = _outcome(trial, at, value_at(trial.written, at))
        return f"{said} Next, fill in its first row.".strip() if lacking else said

    def go_on(values: Values) -> None:
        key, _, blank = lacking[0]
        _edit_record(context, (*place, key, 0), blank, _filled(record, values))

    context.ask(heading, fields_of(context, record, parent), put, outcome, go_on if lacking else None)


def _heading(declared: Declared) -> str:
    return capital(declared.asked.one.partition(" ")[2]) or declared.asked.label


def _new(dry_run: DryRun, record: type[Struct]) -> Struct:
    """A record with only its required fields, each at its start, at its first known word, or blank."""
    values: Values = {field.name: "" for field in fields(record) if field.required}
    for each in declared_in(record).values():
        if each.is_required or each.asked.start is not None:
            values[each.name] = each.asked.start or next(iter(known_words(dry_run, each.asked.holds)), "")
    return record(**values)


def _filled(record: Any, values: Values) -> Any:
    changes = {name: value for name, value in values.items() if not name.startswith("facts.")}
    if facts := {name.removeprefix("facts."): value for name, value in values.items() if name not in changes}:
        changes["facts"] = {name: value for name, value in facts.items() if value is not None}
    return replace(record, **changes)


def _pick_type(context: Context, record: Any, parent: Any, then: Callable[[Any], object]) -> None:
    dry_run = context.dry_run
    if isinstance(record, FeatureEntry):
        heading, notes = "Features", {code: each.name for code, each in dry_run.state.feature_types.items()}
    else:
        owner = record.to if isinstance(record, Force) else parent.to
        heading, notes = f"Units for {owner_name(dry_run, owner)}", {}
        for code, name in dry_run.names.by_code.items():
            notes[code] = f"{name}, {counted(price, 'point')}" if (price := dry_run.price(code)) else name
    items = [Item(code, note, partial(then, replace(record, type=code))) for code, note in notes.items()]
    context.pick(heading, items)


def _outcome(trial: DryRun, place: Place, record: Struct) -> str | Span:
    """What the record would come to, for the foot of its form."""
    match record:
        case Side() if record.seats:
            return f"{record.name}, played by {listed(record.player_names)}."
        case Force():
            return _cost(trial, int(place[-1]), as_word(record.to))
        case Reinforcement():
            return f"{capital(describe_when(trial.state, record))}."
        case Objective():
            return capital(scoring(trial, record))
        case Margin():
            return f"{reach(trial, record)}: {record.result}."
    return ""


def _cost(trial: DryRun, number: int, owner: str) -> Span:
    tally = trial.tally(trial.state.side_of(owner))
    return Span(f"{joined(*placed(trial, number))}. {tally}.", "warn" if tally.excess else "good")


def _with_record(context: Context, place: Place, record: Struct) -> Edit:
    """The edits of some records change more than their own place."""
    match record:
        case Side():
            return party_edits.with_side(context.document, int(place[-1]), record), place
        case Reinforcement():
            record = replace(record, table=_with_totals(record.table, record.roll))
        case DrawTable():
            record = replace(record, rows=_with_totals(record.rows, record.roll))
        case Margin(lead=lead):
            # A new lead moves the row into order, since the first row reached counts.
            rows, at = list(context.written.victory.margins), int(place[-1])
            if at == len(rows) or rows.pop(at).lead != lead:
                at = sum(lead is None or (row.lead is not None and row.lead >= lead) for row in rows)
            rows.insert(at, record)
            return context.document.with_value(place[:-1], tuple(rows)), (*place[:-1], at)
    return context.put(place, record)


def _with_totals(rows: tuple[Any, ...], roll: str | None) -> tuple[Any, ...]:
    """When a roll is first added, every row gets all its totals. When it is removed, they go too."""
    if roll and any(row.on is not None for row in rows):
        return rows
    dice = Dice.parse(roll) if roll else None
    return tuple(replace(row, on=dice and f"{dice.lowest}-{dice.highest}") for row in rows)
