"""The values of a game's data that `[rules]` can change: finding them, showing them and reading them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import convert, inspect, to_builtins

from refconsole.engine.game import Game
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import INTEGER
from refconsole.scenario.declared import alternatives
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.house_rules import LIKE

Path = tuple[str, ...]
"""The keys that lead from the top of the game's data to a value."""
NONE = "none"
"""The word to type for an empty list, in a field where a blank means something else."""
_TABLES = (inspect.StructType, inspect.DictType)


class RuleValues:
    """A scenario's rules as plain tables, with the defaults that the game's files leave out."""

    def __init__(self, dry_run: DryRun) -> None:
        self._changes, self._included = dry_run.written.rules, dry_run.included_rules
        self._now = to_builtins(dry_run.state.rules, str_keys=True)
        self._house_data = dry_run.state.game.data.house
        self._kind, self._published = _published(dry_run.state.game)

    def now(self, path: Path) -> Any:
        return _at(self._now, path)

    def changed(self, path: Path) -> Any:
        return _at(self._changes, path)

    def changes(self, path: Path = ()) -> Iterator[Path]:
        """Each value that the scenario gives, `like` included."""
        for key, value in self.changed(path).items():
            yield from self.changes((*path, key)) if isinstance(value, dict) else [(*path, key)]

    def unchanged(self, path: Path) -> tuple[str, Any]:
        """Return the table that a value is copied from, if any, and the value before its own change."""
        if (included := _at(self._included, path)) is not None:
            return "an included file", included
        found = "", _at(self._published, path)
        for end in range(1, len(path)):
            model = self.changed((*path[:end], LIKE)) or _at(self._included, (*path[:end], LIKE))
            if model and model != path[end - 1]:
                found = model, self.now((*path[: end - 1], model, *path[end:]))
        # A type may have its own copy of a table at the top, which it follows until it is changed.
        for start in range(1, len(path) - 2):
            if found[1] is None and (shared := self.now(path[start:])) is not None:
                return ".".join(path[start:-1]), shared
        return found

    def origin(self, path: Path) -> str:
        """Say what a value would be if the scenario did not change it, such as `published: 3`."""
        model, value = self.unchanged(path)
        source = "house" if path[0] in self._house_data else "published"
        if value is None:
            return f"{source}: not given"
        return f"{f'from {model}' if model else source}: {shown(value) or 'blank'}"

    def is_new(self, path: Path) -> bool:
        return _at(self._published, path) is None

    def kind(self, path: Path) -> inspect.Type:
        kind = self._kind
        for key in path:
            if isinstance(kind, inspect.StructType):
                kind = next((each.type for each in kind.fields if each.encode_name == key), inspect.AnyType())
            else:
                kind = kind.value_type if isinstance(kind, inspect.DictType) else inspect.AnyType()
            kind = alternatives(kind)[0]
        return kind

    def paths(self, path: Path = ()) -> Iterator[Path]:
        """Every table and value, each before what it holds."""
        kind = self.kind(path)
        keys = list(self.now(path) or ()) if isinstance(kind, inspect.DictType) else []
        if isinstance(kind, inspect.StructType):
            keys = [field.encode_name for field in kind.fields]
        elif isinstance(kind, inspect.DictType) and isinstance(kind.key_type, inspect.LiteralType):
            keys = list(dict.fromkeys([*keys, *map(str, kind.key_type.values)]))
        for key in keys:
            yield (*path, key)
            yield from self.paths((*path, key))

    def is_table(self, path: Path) -> bool:
        return isinstance(self.kind(path), _TABLES)

    def takes_new_keys(self, path: Path) -> bool:
        kind = self.kind(path)
        return isinstance(kind, inspect.DictType) and not isinstance(kind.key_type, inspect.LiteralType)

    def owner_name(self, path: Path) -> str:
        """The name of the outermost table on the way that has one, such as a type of unit."""
        names = (self.now((*path[:end], "name")) for end in range(1, len(path) + 1))
        return next((name for name in names if isinstance(name, str)), "")


def shown(value: Any) -> str:
    """Spell a value as `read_value` reads it.

    Entries are separated by commas, or by bars if they hold commas.
    """
    if isinstance(value, dict):
        return ", ".join(
            f"{key} {shown(inner)}" for key, inner in value.items() if inner not in (None, "", ())
        )
    if isinstance(value, list | tuple):
        items = list(map(shown, value))
        if any("," in item for item in items):
            return " | ".join(items) + (" |" if len(items) == 1 else "")
        return ", ".join(items) or NONE
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def list_advice(kind: inspect.Type, value: Any) -> str:
    """How to type a list, as a sentence to go before another. Empty for any other value."""
    if not isinstance(kind, inspect.CollectionType):
        return ""
    if isinstance(row := alternatives(kind.item_type)[0], inspect.StructType):
        return f"Write rows as {', '.join(f'{each.encode_name} N' for each in row.fields[:2])} | and so on. "
    return f"Put {'|' if '|' in shown(value) else 'commas'} between entries. "


def choices_of(kind: inspect.Type) -> list[str]:
    if isinstance(kind, inspect.LiteralType):
        return list(map(str, kind.values))
    return ["true", "false"] if isinstance(kind, inspect.BoolType) else []


def read_value(typed: str, kind: inspect.Type) -> Any:
    """Read a typed value. Text that does not fit the type is returned as it is, for the check to refuse."""
    kind = alternatives(kind)[0]
    if isinstance(kind, inspect.CollectionType):
        by_bars = "|" in typed or isinstance(alternatives(kind.item_type)[0], _TABLES)
        items = [item.strip() for item in typed.split("|" if by_bars else ",") if item.strip()]
        return [] if typed.lower() == NONE else [read_value(item, kind.item_type) for item in items]
    if isinstance(kind, inspect.StructType):
        kinds = {field.encode_name: field.type for field in kind.fields}
        pairs = [part.strip().partition(" ") for part in typed.split(",")]
        if not all(value for _, _, value in pairs):
            raise Refusal("Write each row as names and values with commas between, and put | between rows.")
        return {key: read_value(value.strip(), kinds.get(key, inspect.AnyType())) for key, _, value in pairs}
    if isinstance(kind, inspect.BoolType) and typed in choices_of(kind):
        return typed == "true"
    is_number = not isinstance(kind, inspect.StrType) and INTEGER.fullmatch(typed) and len(typed) < 12
    return int(typed) if is_number else typed


@cache
def _published(game: Game[Any]) -> tuple[inspect.Type, dict[str, Any]]:
    rules = convert(game.default_rules, game.rules_type, str_keys=True)
    return inspect.type_info(game.rules_type), to_builtins(rules, str_keys=True)


def _at(data: Any, path: Path) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data
