"""The dialogs for `[rules]`: picking a value of the game's data, changing it, and copying a type."""

from functools import partial

from msgspec import NODEFAULT

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import as_word
from refconsole.engine.text.width import cut
from refconsole.engine.text.words import capital
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Place
from refconsole.scenario.house_rules import LIKE
from refconsole.tui.builder.context import Context, Edit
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


def pick_rule(context: Context) -> None:
    values, items = RuleValues(context.dry_run), []
    for path in values.paths():
        name = ".".join(path)
        if not values.is_table(path):
            note = [(cut(shown(values.now(path)), 40) or "-").ljust(8), values.owner_name(path)]
            note += [f"changed; {values.origin(path)}"] if values.changed(path) is not None else []
            change = partial(edit_rule, context, path)
            items.append(Item(name, "  ".join(filter(None, note)).rstrip(), change))
        elif values.takes_new_keys(path) and not values.is_table((*path, "")):
            items.append(Item(f"{name}.+", "add an entry", partial(_add_entry, context, path)))
    context.open(_PlaceMenu("Rule", items))


def edit_rule(context: Context, path: Path) -> None:
    values = RuleValues(context.dry_run)
    kind, before = values.kind(path), shown(values.now(path))
    unchanged = values.unchanged(path)[1]

    def put(typed: Values) -> Edit:
        if typed["Value"] == before:
            return context.document.text, ("rules", *path)
        value = read_value(typed["Value"], kind) if typed["Value"] else None
        return context.put(("rules", *path), None if shown(value) == shown(unchanged) else value)

    def outcome(trial: DryRun, place: Place) -> str:
        value = RuleValues(trial).changed(path)
        return "" if value is None else f"This scenario plays with {shown(value)}."

    advice = (
        f"Blank takes the change back. {list_advice(kind, values.now(path))}{capital(values.origin(path))}"
    )
    choices = choices_of(kind)
    field = ValueField("Value", before, advice, choices and ["", *choices])
    owner = values.owner_name(path)
    heading = ".".join(path) + (f" ({owner})" if owner else "")
    context.ask(heading, [field], put, outcome)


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
    advice = "The entry to copy. Values that you have changed stay changed."
    field = ValueField("Like", values.changed((*path, LIKE)), advice, siblings)
    context.ask(".".join(path), [field], lambda typed: context.put(("rules", *path, LIKE), typed["Like"]))


def without_rule(context: Context, path: Path) -> str:
    """Return the text without a rule change. Removing a new table's `like` removes the whole table."""
    is_new = path[-1] == LIKE and RuleValues(context.dry_run).is_new(path[:-1])
    return context.document.without(("rules", *(path[:-1] if is_new else path)))


def _add_copy(context: Context, model: Path) -> None:
    values = RuleValues(context.dry_run)

    def accept(typed: Values) -> None:
        path = _unused(values, model[:-1], as_word(typed["Code"]), "Code")
        table = {LIKE: model[-1]} | ({"name": typed["Name"]} if typed.get("Name") else {})
        context.apply(context.document.with_value(("rules", *path), table), ("rules", *path, LIKE))
        context.say(f"{path[-1]} is a copy of {model[-1]}. Now change its values, under {'.'.join(path)}.")

    fields = [ValueField("Code", "", "One short word, which you will type for it.")]
    if (name := values.now((*model, "name"))) is not None:
        fields.append(ValueField("Name", "", f"What it is called. Blank keeps {name}."))
    context.open(FormDialog(f"Like {'.'.join(model)}", fields, accept))


def _add_entry(context: Context, table: Path) -> None:
    values = RuleValues(context.dry_run)
    key, example = next(iter((values.now(table) or {}).items()), ("", ""))

    def accept(typed: Values) -> None:
        path = _unused(values, table, "-".join(typed["Name"].lower().split()), "Name")
        context.apply(*context.put(("rules", *path), read_value(typed["Value"], values.kind(path))))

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
