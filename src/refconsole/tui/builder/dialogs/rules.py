"""The dialogs for `[rules]`: picking a value of the game's data, changing it, and copying a type."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import NODEFAULT

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import as_word
from refconsole.engine.text.width import cut
from refconsole.engine.text.words import capital
from refconsole.scenario.house_rules import LIKE
from refconsole.tui.builder import edits
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.rule_values import Path, RuleValues, choices_of, list_advice, read_value, shown
from refconsole.tui.widgets.cursor import more_marks
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values
from refconsole.tui.widgets.lines import Line, Span
from refconsole.tui.widgets.picker import Item, Menu


class _PlaceMenu(Menu):
    """Tab completes the highlighted place as far as its next dot."""

    def corner(self) -> Line:
        return [*more_marks(*self.in_sight), Span(" Tab completes, ", "dim"), super().corner()[-1]]

    def press(self, key: str) -> None:
        typed, item = self.filter, self.current
        if key == "tab" and item:
            start = len(typed.text) if item.name.startswith(typed.text.lower()) else len(item.name)
            typed.set(item.name[: item.name.find(".", start) + 1 or None])
            self.scroll(-len(self.matches))
        else:
            super().press(key)


def origin(values: RuleValues, path: Path) -> str:
    """Say what a value would be if the scenario did not change it, such as `published: 3`."""
    model, value = values.unchanged(path)
    if value is None:
        return f"{values.source(path)}: not given"
    return f"{f'from {model}' if model else values.source(path)}: {shown(value) or 'blank'}"


def pick_rule(context: Context) -> None:
    values, items = RuleValues(context.dry_run), []
    for path in values.paths():
        name = ".".join(path)
        if not values.is_table(path):
            note = [(cut(shown(values.now(path)), 40) or "-").ljust(8), values.owner_name(path)]
            note += [f"changed; {origin(values, path)}"] if values.changed(path) is not None else []
            items.append(
                Item(name, "  ".join(filter(None, note)).rstrip(), partial(edit_rule, context, path))
            )
        elif values.takes_new_keys(path) and not values.is_table((*path, "")):
            items.append(Item(f"{name}.+", "add an entry", partial(_add_entry, context, path)))
    context.open(_PlaceMenu("Rule", items))


def edit_rule(context: Context, path: Path) -> None:
    values = RuleValues(context.dry_run)
    kind, before = values.kind(path), shown(values.now(path))
    unchanged = values.unchanged(path)[1]

    def value_of(typed: Values) -> Any:
        value = read_value(typed["Value"], kind) if typed["Value"] else None
        return None if value is None or shown(value) == shown(unchanged) else value

    def accept(typed: Values) -> None:
        if typed["Value"] != before:
            _apply(context, path, value_of(typed))

    def preview(typed: Values) -> str:
        value = value_of(typed)
        context.document.try_out(edits.with_value(context.document, ("rules", *path), value))
        return "" if value is None else f"This scenario plays with {shown(value)}."

    advice = (
        f"Blank takes the change back. {list_advice(kind, values.now(path))}{capital(origin(values, path))}"
    )
    choices = choices_of(kind)
    field = ValueField("Value", before, advice, choices and ["", *choices])
    owner = values.owner_name(path)
    heading = ".".join(path) + (f" ({owner})" if owner else "")
    context.open(FormDialog(heading, [field], accept, preview))


def pick_model(context: Context) -> None:
    values = RuleValues(context.dry_run)
    types = context.dry_run.names.by_code
    paths = [path for path in values.paths() if values.takes_new_keys(path[:-1]) and values.is_table(path)]
    items = [
        Item(".".join(path), values.owner_name(path), partial(_add_copy, context, path))
        for path in sorted(paths, key=lambda path: len(path) > 2 or path[-1] not in types)
    ]
    context.open(_PlaceMenu("Make a new one like", items))


def edit_model(context: Context, path: Path) -> None:
    """Choose which table the one at `path` is `like`."""
    values = RuleValues(context.dry_run)
    siblings = [key for key in values.now(path[:-1]) if key != path[-1]]

    def accept(typed: Values) -> None:
        _apply(context, (*path, LIKE), typed["Like"])

    field = ValueField(
        "Like",
        values.changed((*path, LIKE)),
        "The entry to copy. Values that you have changed stay changed.",
        siblings,
    )
    context.open(FormDialog(".".join(path), [field], accept))


def without_rule(context: Context, path: Path) -> str:
    """Return the text without a rule change. Removing a new table's `like` removes the whole table."""
    is_new = path[-1] == LIKE and RuleValues(context.dry_run).is_new(path[:-1])
    return edits.with_value(context.document, ("rules", *(path[:-1] if is_new else path)), None)


def _add_copy(context: Context, model: Path) -> None:
    values = RuleValues(context.dry_run)
    has_name = values.now((*model, "name")) is not None

    def accept(typed: Values) -> None:
        path = _unused(values, model[:-1], as_word(typed["Code"]), "Code")
        table = {LIKE: model[-1]} | ({"name": typed["Name"]} if typed.get("Name") else {})
        _apply(context, path, table, (LIKE,))
        context.say(f"{path[-1]} is a copy of {model[-1]}. Now change its values, under {'.'.join(path)}.")

    fields = [ValueField("Code", "", "One short word, which you will type for it.")]
    if has_name:
        fields.append(
            ValueField("Name", "", f"What it is called. Blank keeps {values.now((*model, 'name'))}.")
        )
    context.open(FormDialog(f"Like {'.'.join(model)}", fields, accept))


def _add_entry(context: Context, table: Path) -> None:
    values = RuleValues(context.dry_run)
    key, example = next(iter((values.now(table) or {}).items()), ("", ""))

    def accept(typed: Values) -> None:
        path = _unused(values, table, "-".join(typed["Name"].lower().split()), "Name")
        _apply(context, path, read_value(typed["Value"], values.kind(path)))

    fields = [
        ValueField("Name", "", f"Such as {key}." if key else "What the entry is called."),
        ValueField("Value", "", f"{key} has {shown(example)}." if key else "What it holds.", blank=NODEFAULT),
    ]
    context.open(FormDialog(f"New in {'.'.join(table)}", fields, accept))


def _unused(values: RuleValues, table: Path, key: str, caption: str) -> Path:
    if not key:
        raise Refusal(f"Fill in {caption}.")
    if key == LIKE or values.now((*table, key)) is not None:
        raise Refusal(f"{key} is taken in {'.'.join(table)}. Pick another word.")
    return (*table, key)


def _apply(context: Context, path: Path, value: Any, below: Sequence[str] = ()) -> None:
    context.apply(edits.with_value(context.document, ("rules", *path), value), ("rules", *path, *below))
