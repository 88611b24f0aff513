"""Free text, such as a note or a briefing, can give away a hidden unit by naming it.

This module gathers the secret names and finds them in a text. `filter.py` decides what to withhold.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import Force
from refconsole.engine.rules.adding_units import label_for
from refconsole.engine.rules.schedule import forces_to_come, reinforcements_to_come
from refconsole.engine.text.label_lists import labels_in
from refconsole.engine.text.names import folded, stem_and_number

# Pictographs, and the scripts that are written without spaces: each character counts as a word.
_UNSPACED = "\u0e00-\u0eff\u2600-\u27bf\u3040-\u9fff\U0001f300-\U0001faff"
_WORD = rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+"
"""Not compiled here, since that is slow and the referee's own view never needs it."""
_MOST_STOPS_IN_A_NAME = 5
_TEXTS_KEPT = 1_024
"""Each seat has a new filter at each step, and nearly all that it reads is as before."""
_PROSE_SENTENCE = re.compile(r".+?(?:[.!?]+(?:[ \t]+|(?=\n))|\n\s*\n|\Z)", re.DOTALL)


class SecretNames:
    """The names that would give one viewer's secrets away, each in its `searchable` form."""

    def __init__(
        self,
        head: State,
        hidden: frozenset[str],
        face_down: frozenset[str],
        objectives: Collection[int],
        other: "SecretNames | None",
    ) -> None:
        """The arguments are what a `ViewFilter` withholds. The names of `other` are secret too."""
        self._head, self._hidden, self._face_down = head, hidden, face_down
        self._objectives, self._other = objectives, other

    def are_in(self, text: str) -> bool:
        """Whether free text names a secret, even a unit that was added after it was written."""
        return _mentions(text, self._hidden, self._finder)

    def censored(self, prose: str) -> str:
        """A briefing, without the sentences that name a unit which is out of sight."""
        return prose and _without_mentions(prose, self._hidden - self._face_down, self._own_names)

    @cached_property
    def of_units(self) -> frozenset[str]:
        """The names that only hidden units have or had."""
        head = self._head
        # The name of a type is no secret of a face-down unit's: withholding it would tell that there is one.
        public = _searchable_names(self._face_down) | self._of_types[0]
        secret = self._out_of_sight | (_names_of(head, self._face_down) - public)
        secret |= self._other.of_units if self._other else set()
        in_view = (label for label in head.things if label not in self._hidden)
        return frozenset(secret - _names_of(head, in_view)) if secret else frozenset()

    @cached_property
    def of_objectives(self) -> frozenset[str]:
        """The names that only secret objectives have."""
        objectives = self._head.scenario.objectives
        names = [(place in self._objectives, each.name) for place, each in enumerate(objectives)]
        known = _searchable_names([*(name for is_secret, name in names if not is_secret), *self._head.things])
        return frozenset(_searchable_names(name for is_secret, name in names if is_secret) - known)

    @cached_property
    def to_come(self) -> set[str]:
        """What the scenario calls the hidden forces that it has yet to bring."""
        head = self._head
        due = list(forces_to_come(head))
        rows = (entry.force(row) for entry in reinforcements_to_come(head) for row in entry.table)
        hidden = (force for force in (*due, *rows) if force.hidden)
        names = [name for force in hidden for name in (force.name, force.label) if name]
        if any(force.hidden for force in due):
            names += _hidden_labels_to_come(head, due)
        return _searchable_names(name for name in names if folded(name) not in head.used_labels)

    @cached_property
    def _of_types(self) -> list[set[str]]:
        """Those of units, and those of features. They are slow to find, and the same on every board."""
        if self._other:
            return self._other._of_types
        kinds = self._head.unit_types, self._head.feature_types
        return [_searchable_names(each.name for each in types.values()) for types in kinds]

    @cached_property
    def _out_of_sight(self) -> set[str]:
        return _names_of(self._head, self._hidden - self._face_down) | self.to_come

    @cached_property
    def _own_names(self) -> frozenset[str]:
        """A briefing may speak of a kind of unit, such as the one to find, without giving any away."""
        return (self.of_units & self._out_of_sight).difference(*self._of_types)

    @cached_property
    def _finder(self) -> "_NameFinder":
        return _NameFinder(self.of_units | self.of_objectives)


class _NameFinder:
    """Phrases to look for in a text, in a time that does not grow with their number."""

    def __init__(self, phrases: Iterable[str]) -> None:
        singulars = [tuple(phrase.split()) for phrase in phrases]
        self._names = {*singulars, *((*name[:-1], f"{name[-1]}s") for name in singulars)}
        self._lengths: dict[str, set[int]] = {}
        for name in self._names:
            self._lengths.setdefault(name[0], set()).add(len(name))

    def are_in(self, text: str) -> bool:
        words = tuple(searchable(text).split()) if self._names else ()
        return any(
            words[place : place + length] in self._names
            for place, word in enumerate(words)
            for length in self._lengths.get(word, ())
        )


def _mentions(text: str, labels: frozenset[str], names: _NameFinder) -> bool:
    return bool(labels and labels_in(text, labels)) or names.are_in(text)


@lru_cache(maxsize=_TEXTS_KEPT)
def _without_mentions(prose: str, labels: frozenset[str], phrases: frozenset[str]) -> str:
    sentences, names = _PROSE_SENTENCE.findall(prose), _NameFinder(phrases)
    # A name with full stops in it is cut across what look like several sentences.
    for length in range(1, _MOST_STOPS_IN_A_NAME + 2):
        for first in range(len(sentences) - length + 1):
            if _mentions("".join(sentences[first : first + length]), labels, names):
                sentences[first : first + length] = [""] * length
    return "".join(sentences)


@lru_cache(maxsize=_TEXTS_KEPT)
def searchable(text: str) -> str:
    """Text in a form where a name is found as whole words, whatever their case and punctuation."""
    return f" {' '.join(re.findall(_WORD, folded(text)))} "


def _names_of(state: State, labels: Iterable[str]) -> set[str]:
    names: set[str] = set()
    for label in labels:
        names.update((label, *state.former_names.get(label, ())))
        if thing := state.units.get(label) or state.features.get(label):
            names.add(thing.name)
    return _searchable_names(names)


def _hidden_labels_to_come(state: State, due: Iterable[Force]) -> Iterator[str]:
    """Foresee the numbered labels of hidden forces, by giving out labels to all that are due on a copy."""
    spare = state.copy()
    for force in sorted(due, key=lambda force: force.turn or 0):
        if force.label and force.count == 1:
            continue
        for _ in range(force.count):
            label = label_for(spare, force, numbered=True, in_play=False)
            spare.used_labels.add(label)
            if force.hidden:
                spare.hidden.add(label)
                yield label


def _searchable_names(names: Iterable[str]) -> set[str]:
    return {phrase for name in names if (phrase := searchable(name)).strip()}


def ids_in_view(state: State, hidden: frozenset[str]) -> dict[str, str]:
    """Renumber the effects, so that no gap tells a viewer of a hidden unit's."""
    numbers = {effect: int(stem_and_number(effect)[1] or 0) for effect in state.effect_units}
    unseen = (effect for effect, units in state.effect_units.items() if not hidden.isdisjoint(units))
    gaps = sorted(numbers[effect] for effect in unseen)
    return {
        effect: f"e{number - missing}"
        for effect, number in numbers.items()
        if (missing := bisect_left(gaps, number)) and effect not in state.used_labels
    }
