"""A bundle is all that one set of rules adds to a game. A game is a list of bundles."""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Self, TypeVar, cast

import msgspec
from attrs import field, fields, frozen
from msgspec import Struct

from refconsole.engine.action import Action
from refconsole.engine.fact import Fact
from refconsole.engine.model.log import Event

T = TypeVar("T", bound=Struct)


class AddedFields(Struct, frozen=True, kw_only=True):
    """Fields that a bundle adds to a saved type, such as the game's unit or its data.

    They are saved beside that type's own. Give each a default, so that older files still load.
    """

    extends: ClassVar[type[Struct]]

    @classmethod
    def of(cls, holder: Struct) -> Self:
        """View a unit or a table of data as these fields. This is only a cast, for the type checker."""
        return cast(Self, holder)


@frozen(eq=False, repr=False)
class Option:
    """A switch that a scenario or the referee can set for one session."""

    name: str
    values: tuple[str, ...]
    """The first is the default."""
    help: str
    in_use: Callable[[Any], bool] = lambda state: True
    """Whether the option matters on this board. If not, it can still be set, but is not listed."""

    @property
    def default(self) -> str:
        return self.values[0]


@frozen(kw_only=True, eq=False, repr=False)
class Bundle:
    actions: tuple[type[Action[Any]], ...] = ()
    events: tuple[type[Event], ...] = ()
    facts: tuple[Fact[Any], ...] = ()
    """Facts for `set`, which the roster, the sheets and the JSON then show with no further code."""
    drawn_facts: tuple[Fact[Any], ...] = ()
    """More facts for `set`, which the bundle's own views must show."""
    feature_facts: tuple[Fact[Any], ...] = ()
    """What `set` takes for any feature."""
    options: tuple[Option, ...] = ()
    highlights: Mapping[str, str] = field(factory=dict)
    """The bundle's own marks for the log, each with the name that the timeline and the report give it."""
    fields: tuple[type[AddedFields], ...] = ()
    data: tuple[Path, ...] = ()
    """TOML files that add to the game's data."""
    in_use: Callable[[Any], bool] = lambda state: True
    """Whether a board has anything for it to work on. If not, its verbs work but are not offered."""
    hooks: tuple[Any, ...] = ()
    """How it takes part in the base rules. Each game says what these are."""

    def __add__(self, other: "Bundle") -> "Bundle":
        lists = [each.name for each in fields(Bundle) if each.default == ()]
        joined: dict[str, Any] = {name: getattr(self, name) + getattr(other, name) for name in lists}
        return Bundle(highlights={**self.highlights, **other.highlights}, **joined)


def with_added_fields(base: type[T], bundle: Bundle, **retyped: Any) -> type[T]:
    """`base` with the fields that a bundle adds to it. `retyped` gives some of its own another type."""
    added = [
        (each.name, each.type, _default_of(each))
        for extension in bundle.fields
        if extension.extends is base
        for each in msgspec.structs.fields(extension)
    ]
    names = [*base.__struct_fields__, *(name for name, _, _ in added)]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise TypeError(f"{base.__name__} is given the field {min(repeated)} twice.")
    if not (added or retyped):
        return base
    made = msgspec.defstruct(
        base.__name__, [*retyped.items(), *added], bases=(base,), module=base.__module__, kw_only=True
    )
    return cast(type[T], made)


def _default_of(field: msgspec.structs.FieldInfo) -> Any:
    has_factory = field.default_factory is not msgspec.NODEFAULT
    return msgspec.field(default_factory=field.default_factory) if has_factory else field.default


@cache
def read_data(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def merged_data(first: Any, second: Any) -> Any:
    """Tables are joined key by key, and lists end to end. Neither input is changed."""
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: merged_data(first.get(key), value) for key, value in second.items()}
    return first + second if isinstance(first, list) and isinstance(second, list) else second


def actions_in(*modules: ModuleType) -> tuple[type[Action[Any]], ...]:
    """The actions that some modules define. Help lists them in this order."""
    return tuple(each for each in _defined_in(modules) if issubclass(each, Action) and hasattr(each, "verb"))


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    """The events that some modules define, for a bundle that has many."""
    return tuple(each for each in _defined_in(modules) if issubclass(each, Event))


def _defined_in(modules: Sequence[ModuleType]) -> Iterator[type[Any]]:
    for module in modules:
        classes = (each for each in vars(module).values() if isinstance(each, type))
        yield from (each for each in classes if each.__module__ == module.__name__)


def check_events_are_listed(bundles: Sequence[Bundle]) -> None:
    """Raises `TypeError` for an event that no bundle lists, since a step with it could not be saved."""
    listed = {event for bundle in bundles for event in bundle.events}
    modules = {each.__module__ for bundle in bundles for each in (*bundle.actions, *bundle.events)}
    for event in _subclasses(Event):
        if event not in listed and event.__module__ in modules:
            raise TypeError(f"{event.__module__}.{event.__name__} is in no bundle's events. List it there.")


def _subclasses(base: type[Event]) -> Iterator[type[Event]]:
    for each in base.__subclasses__():
        yield each
        yield from _subclasses(each)


DICE_OPTION = Option("dice", ("table", "console"), "Who rolls: the players at the table, or the console.")


PHONES_OPTION = Option(
    "phones",
    ("approve", "trusted", "off"),
    "Whether an action from a phone waits for your approval, happens at once if legal, or is refused.",
)
