"""What the records of a scenario declare about their fields, and finding a field or a value by its place."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from attrs import frozen
from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import fields

from refconsole.engine.model.asked import Asked
from refconsole.engine.model.scenario import Scenario
from refconsole.scenario.faults import Place


@frozen
class Declared:
    name: str
    """The attribute. The file may call it by another key."""
    asked: Asked
    kind: inspect.Type
    """The type of its value or, if it is a list with a line for each entry, of one entry."""
    default: Any

    @property
    def is_required(self) -> bool:
        return self.default is NODEFAULT

    @property
    def record(self) -> type[Struct] | None:
        return self.kind.cls if isinstance(self.kind, inspect.StructType) else None

    @property
    def is_in_form(self) -> bool:
        return not (self.asked.one or self.asked.alone)


@cache
def declared_in(record: type[Struct]) -> Mapping[str, Declared]:
    """The fields that are asked for, by their keys in the file."""
    found = {}
    for field in fields(record):
        for asked in getattr(field.type, "__metadata__", ()):
            if isinstance(asked, Asked):
                kind = alternatives(inspect.type_info(field.type))[0]
                if asked.one and isinstance(kind, inspect.CollectionType):
                    kind = kind.item_type
                default = field.default if field.default_factory is NODEFAULT else field.default_factory()
                found[field.encode_name] = Declared(field.name, asked, kind, default)
    return found


def declared_at(place: Place) -> Declared:
    """The field that a place is, or is an entry of."""
    *outer, key = (step for step in place if isinstance(step, str))
    record = declared_at(tuple(outer)).record if outer else None
    return declared_in(record or Scenario)[key]


def value_at(scenario: Scenario, place: Place) -> Any:
    """Return the value of a declared field or one of its entries, or None past the end of a list."""
    value: Any = scenario
    for step in place:
        if isinstance(step, str):
            value = getattr(value, declared_in(value.__class__)[step].name)
        elif step < len(value):
            value = value[step]
        else:
            return None
    return value


def alternatives(kind: inspect.Type) -> list[inspect.Type]:
    """The types of a union other than None, or else the one type."""
    kinds = kind.types if isinstance(kind, inspect.UnionType) else [kind]
    return [each for each in kinds if not isinstance(each, inspect.NoneType)]
