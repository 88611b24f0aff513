"""Recording that a declaration has ended without a step, so that its player can be told why."""

from collections import Counter

from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.journal.record import Record
from refconsole.journal.seats import Closed

ODDS_CHANGED = "Its odds or dice have changed since you saw them."


def close_declaration(
    record: Record, receipt: str, player: str, command: str, text: str, *, done: bool = False
) -> None:
    """`text` is what the player is told. `done` is for a command that worked but makes no step."""
    closed = [*record.seats.closed, Closed(receipt, player, command, text, len(record.entries) - 1, done)]
    if len(closed) > limits.CLOSED_DECLARATIONS:
        # The busiest player loses their oldest, so that nobody can push out what another has yet to read.
        ((busiest, _),) = Counter(each.player for each in closed).most_common(1)
        closed.remove(next(each for each in closed if each.player == busiest))
    still_open = tuple(each for each in record.seats.declarations if each.receipt != receipt)
    record.seats = replace(record.seats, declarations=still_open, closed=tuple(closed))
