"""When a correction does an old step again, this module hands back that step's dice and choices."""

from collections.abc import Callable, Iterable

from refconsole.engine.dice.questions import SPARE, Answer


class OldAnswers:
    """An old step's answers. Each is reused only for the same question, and the unused ones are `spare`."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self._left = list(answers)
        self._passed: list[Answer] = []
        self._furthest = 0
        self.repeating: set[str] = set()
        """The keys of rolls that begin a new part of the action. No answer is taken from a later part."""

    @property
    def spare(self) -> list[Answer]:
        return [*self._passed, *self._left]

    def has_more(self) -> bool:
        return any(answer.key in self.repeating or not self.repeating for answer in self._left)

    def take(self, key: str, fits: Callable[[Answer], bool]) -> Answer | None:
        for place, answer in enumerate(self._left):
            if answer.key in (key, SPARE) and fits(answer):
                self._furthest = max(self._furthest - 1, place)
                return self._left.pop(place)
            if answer.key != key and answer.key in self.repeating:
                break
        return None

    def end_question(self) -> None:
        """Set aside the answers older than those just taken, since their questions are no longer asked."""
        self._passed += self._left[: self._furthest]
        del self._left[: self._furthest]
        self._furthest = 0
