"""Limiting each sender's requests or seconds of work: a burst at first, and then so much each second."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import monotonic, thread_time

_MOST_SENDERS = 5_000


class RateLimit:
    def __init__(self, burst: float, each_second: float) -> None:
        self._burst, self._each_second = burst, each_second
        self._left: dict[Hashable, tuple[float, float]] = {}

    def allows(self, sender: Hashable) -> bool:
        """Counts one request, if there is room for it."""
        if is_allowed := self.left(sender) >= 1:
            self._spend(sender, 1)
        return is_allowed

    @contextmanager
    def timing(self, sender: Hashable) -> Iterator[None]:
        """Charge the sender for the processor time used within. Their allowance may go below zero."""
        began = thread_time()
        try:
            yield
        finally:
            self._spend(sender, thread_time() - began)

    def left(self, sender: Hashable) -> float:
        now = monotonic()
        left, then = self._left.get(sender, (self._burst, now))
        return min(self._burst, left + (now - then) * self._each_second)

    def _spend(self, sender: Hashable, amount: float) -> None:
        if len(self._left) > _MOST_SENDERS:
            self._left.clear()
        self._left[sender] = self.left(sender) - amount, monotonic()
