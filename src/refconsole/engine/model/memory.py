"""A memory caches what has been worked out from a board, so that a step redraws little.

A result for one unit is kept from board to board. It is worked out on a stand-in for the board that notes
each value that is read, and is used again for as long as all of those are the same.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import fields
from functools import cache, cached_property, partial
from typing import Any, TypeVar, cast

T = TypeVar("T")
_MOST_FOR_A_BOARD = 300
_WHOLE, _ABSENT = object(), object()
Reads = dict[tuple[str, Hashable], object]
"""The value found, by the board's field and the key in it."""


class Memory:
    """The cache of one board, which must never change."""

    def __init__(self, earlier: "Memory | None" = None) -> None:
        self._of_board: dict[Hashable, list[Any]] = {}
        self._of_units: dict[Hashable, tuple[Reads, Any]] = earlier._of_units if earlier else {}
        self._of_views: dict[Hashable, Memory] = {}

    def for_view(self, withheld: Hashable) -> "Memory":
        """The memory that is shared by all viewers from whom the same things are withheld."""
        if withheld not in self._of_views:
            self._of_views[withheld] = Memory(self)
        return self._of_views[withheld]

    def of_board(self, key: Hashable, work: Callable[[], Iterable[T]]) -> list[T]:
        known = self._of_board
        if key not in known:
            if len(known) >= _MOST_FOR_A_BOARD:
                del known[next(iter(known))]
            known[key] = list(work())
        return list(known[key])

    def of_unit(self, make: Callable[[Any, str], T], state: Any, label: str) -> T:
        made: tuple[Reads, T] | None = self._of_units.get((make, label))
        if made is None or not _reads_the_same(state, made[0]):
            reads: Reads = {}
            made = self._of_units[make, label] = reads, make(_watched(state, reads), label)
        return made[1]


def _reads_the_same(state: Any, reads: Reads) -> bool:
    values = state.__dict__
    for (name, key), before in reads.items():
        now = values[name]
        if key is not _WHOLE:
            # A board's own index is None until it is built.
            now = now.get(key, _ABSENT) if type(now) is dict else _WHOLE
        if now is not before and (
            now != before or (type(now) is dict and list(now) != list(cast(Any, before)))
        ):
            return False
    return True


def _watched(state: Any, reads: Reads) -> Any:
    twin: Any = object.__new__(_watching(cast(Hashable, type(state))))
    twin.__dict__.update(_real=state, _reads=reads, memory=None)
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
        twin._reads.update(
            {(name, _WHOLE): value for name, value in twin._real.__dict__.items() if name != "memory"}
        )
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
