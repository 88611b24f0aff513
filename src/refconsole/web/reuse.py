"""Working something out again for a new board only if what it read of the last one has changed."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import fields
from functools import cache, cached_property, partial
from typing import Any, Generic, TypeVar, cast

from refconsole.engine.model.state import State

T = TypeVar("T")
_WHOLE, _ABSENT = object(), object()
Reads = dict[tuple[str, Hashable], object]
"""The value found, by the board's field and the key in it."""


class Reuse(Generic[T]):
    """`make` must depend on nothing but its arguments, and no board may change once it has been given."""

    def __init__(self, make: Callable[[State, str], T]) -> None:
        self._make = make
        self._made: dict[str, tuple[Reads, T]] = {}

    def of(self, state: State, label: str) -> T:
        made = self._made.get(label)
        if made is None or not _reads_the_same(state, made[0]):
            reads: Reads = {}
            made = self._made[label] = reads, self._make(_watched(state, reads), label)
        return made[1]


def _reads_the_same(state: State, reads: Reads) -> bool:
    values = state.__dict__
    for (name, key), before in reads.items():
        now = values[name] if key is _WHOLE else values[name].get(key, _ABSENT)
        if now is not before and (
            now != before or (type(now) is dict and list(now) != list(cast(Any, before)))
        ):
            return False
    return True


def _watched(state: State, reads: Reads) -> State:
    twin: State = object.__new__(_watching(cast(Hashable, type(state))))
    twin.__dict__.update(_real=state, _reads=reads)
    return twin


@cache
def _watching(kind: Any) -> Any:
    """A game's kind of board, whose fields are all fetched from a real one, and noted."""

    def fetch(name: str, twin: Any) -> object:
        value = getattr(twin._real, name)
        if isinstance(value, dict):
            value = _WatchedField(name, value, twin._reads)
        else:
            twin._reads[name, _WHOLE] = value
        return value

    def copy(twin: Any) -> object:
        twin._reads.update({(name, _WHOLE): value for name, value in twin._real.__dict__.items()})
        return twin._real.copy()

    fetched: dict[str, object] = {
        each.name: cached_property(partial(fetch, each.name)) for each in fields(kind)
    }
    return type(kind.__name__, (kind,), fetched | {"copy": copy})


class _WatchedField(Mapping[Any, Any]):
    def __init__(self, name: str, real: dict[Any, Any], reads: Reads) -> None:
        self._name, self._real, self._reads = name, real, reads

    def get(self, key: Any, default: Any = None) -> Any:
        value = self._reads[self._name, key] = self._real.get(key, _ABSENT)
        return default if value is _ABSENT else value

    def __getitem__(self, key: Any) -> Any:
        value = self._reads[self._name, key] = self._real.get(key, _ABSENT)
        if value is _ABSENT:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[Any]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())

    def values(self) -> Any:
        return self._whole().values()

    def items(self) -> Any:
        return self._whole().items()

    def __or__(self, other: Mapping[Any, Any]) -> dict[Any, Any]:
        return self._whole() | dict(other.items())

    def __ror__(self, other: dict[Any, Any]) -> dict[Any, Any]:
        return other | self._whole()

    def _whole(self) -> dict[Any, Any]:
        self._reads[self._name, _WHOLE] = self._real
        return self._real
