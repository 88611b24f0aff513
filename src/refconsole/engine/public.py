"""The one filter between the referee's game and what players may see."""

from collections.abc import Iterable, Sequence

from attrs import frozen
from msgspec.structs import replace

from refconsole.engine.events import Mark, Sentence
from refconsole.engine.scenario import Victory
from refconsole.engine.state import S, State

_ALWAYS_PUBLIC = (Mark.TURN, Mark.PHASE, Mark.RESULT, Mark.NOTE)


@frozen
class Secrets:
    """What a board hides. Commands, open questions and abandoned lines are never passed on at all."""

    hidden: frozenset[str]

    @classmethod
    def of(cls, state: State) -> "Secrets":
        return cls(frozenset(state.hidden))

    def state(self, state: S) -> S:
        """A copy without hidden units, the points scored from them, or what the scenario has yet to bring."""
        public = state.copy()
        for label in self.hidden:
            public.units.pop(label, None)
            public.used_labels.discard(label)
            for party, points in public.points_from.pop(label, {}).items():
                public.points[party] -= points
        public.hidden = set()
        scenario = state.scenario
        public.scenario = replace(
            scenario,
            forces=(),
            setup=(),
            reminders=tuple(
                each for each in scenario.reminders if not each.secret and each.turn <= state.turn
            ),
            victory=self._victory(scenario.victory),
        )
        state.game.conceal(public)
        return public

    def log(self, step: Sequence[Sentence]) -> list[Sentence]:
        """The public sentences of one step.

        Where a step involves a hidden unit, a sentence about no unit at all would still tell of it.
        """
        touched = any(self.names_hidden(sentence.units) for sentence in step)
        return [
            sentence
            for sentence in step
            if not sentence.secret
            and not self.names_hidden(sentence.units)
            and (not touched or sentence.units or sentence.mark in _ALWAYS_PUBLIC)
        ]

    def names_hidden(self, labels: Iterable[str]) -> bool:
        return not self.hidden.isdisjoint(labels)

    def _victory(self, victory: Victory) -> Victory:
        targets = {
            side: tuple(label for label in labels if label not in self.hidden)
            for side, labels in victory.targets.items()
        }
        return replace(victory, targets=targets)
