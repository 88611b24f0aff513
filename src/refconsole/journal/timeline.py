"""The board at any step, folded from the nearest checkpoint."""

from refconsole.engine.state import State
from refconsole.journal.record import Record

CHECKPOINT_EVERY = 200


class Timeline:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._checkpoints: dict[int, State] = {}

    def state_at(self, step: int) -> State:
        """A new state, the caller's own."""
        record, unfolded = self._record, []
        start: int | None = step
        while start is not None and start not in self._checkpoints:
            unfolded.append(start)
            start = record.entries[start].parent
        if start is None:
            state: State = record.game.blank(record.scenario, record.rules)
        else:
            state = self._checkpoints[start].copy()
        for count, each in enumerate(reversed(unfolded), 1):
            for event in record.entries[each].events:
                event.apply(state)
            if each == 0 or count % CHECKPOINT_EVERY == 0:
                self._checkpoints[each] = state.copy()
        return state
