"""This is a cache of one result, for a function whose arguments are too large to hash or compare."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class LastResult(Generic[T]):
    """Keeps one value for as long as it is asked for with the very same objects."""

    def __init__(self) -> None:
        self._kept: tuple[tuple[object, ...], int, T] | None = None

    def of(self, work: Callable[[], T], *sources: object, version: int = 0) -> T:
        """`version` must differ whenever a source has been changed in place."""
        kept = self._kept
        if not (kept and kept[1] == version and all(a is b for a, b in zip(kept[0], sources, strict=True))):
            kept = self._kept = sources, version, work()
        return kept[2]
