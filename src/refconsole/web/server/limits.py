"""How much the server takes from anyone."""

from time import monotonic

BODY_BYTES = 16 * 1024
ID_LENGTH = 200
VIEWERS = 500
"""Pages that follow the game at the common link. Seats have places of their own."""
PAGES_A_SEAT = 6
"""One more ends the oldest."""
PATIENCE_SECONDS = 10
"""For a request's body to arrive whole."""
IDLE_SECONDS = 30
"""For a connection to send its next request's headers."""
WRITES = 60, 20
"""A burst, and then so many a second: for each seat, and for each address that asks for one."""
READS = 120, 40
_MOST_SENDERS = 5_000


class RateLimit:
    def __init__(self, burst: int, each_second: int) -> None:
        self._burst, self._each_second = burst, each_second
        self._left: dict[object, tuple[float, float]] = {}

    def allows(self, sender: object) -> bool:
        if len(self._left) > _MOST_SENDERS:
            self._left.clear()
        now = monotonic()
        left, then = self._left.get(sender, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._each_second)
        self._left[sender] = left - (left >= 1), now
        return left >= 1
