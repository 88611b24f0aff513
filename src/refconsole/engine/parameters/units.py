"""These types of parameter name units, their parts, and sides or players."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from attrs import frozen

from refconsole.engine.board.labels import find_group, find_labels
from refconsole.engine.board.state import State
from refconsole.engine.parameter import Candidate, Chosen, Offer, ParameterType, Ref, legal_first
from refconsole.engine.parameters.types import Word
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import listed, match_word, quoted, whole_number

_NAME = re.compile(r"[^\W\d_]")
DICE_WORD = re.compile(r"d[0-9]+(?:[-+\u2212\u2013][-+0-9d]*)?", re.IGNORECASE)
_REFERENCE = re.compile(r"(?P<label>[^.*]+)(?:\.(?P<part>[^.*]*))?(?:\*(?P<count>.*))?")


def units_in_play(state: State, chosen: Chosen) -> list[Candidate]:
    return [Candidate(label, unit.name) for label, unit in state.units.items() if not unit.gone]


def all_units(state: State, chosen: Chosen) -> list[Candidate]:
    ordered = sorted(state.units.values(), key=lambda unit: unit.gone)
    return [
        Candidate(unit.label, f"{unit.name}, {unit.status}" if unit.gone else unit.name) for unit in ordered
    ]


def sides(state: State, chosen: Chosen) -> list[Candidate]:
    return [Candidate(side, "side") for side in state.sides]


def parties(state: State, chosen: Chosen) -> list[Candidate]:
    return sides(state, chosen) + players(state, chosen)


def teams(state: State, chosen: Chosen) -> list[Candidate]:
    return [Candidate(team, "team") for team in dict.fromkeys(state.teams.values())]


def players(state: State, chosen: Chosen) -> list[Candidate]:
    return legal_first(
        Candidate(player, "has left", legal=False)
        if player in state.departed
        else Candidate(player, f"on {side}")
        for player, side in state.players.items()
    )


def all_features(state: State, chosen: Chosen) -> list[Candidate]:
    return [
        Candidate(each.label, each.name if each.status == "intact" else f"{each.name}, {each.status}")
        for each in sorted(state.features.values(), key=lambda each: each.gone)
    ]


def standing_features(state: State) -> list[Candidate]:
    return [each for each in all_features(state, {}) if not state.features[each.word].gone]


def all_things(state: State, chosen: Chosen) -> list[Candidate]:
    return all_units(state, chosen) + all_features(state, chosen)


@frozen(kw_only=True, eq=False, repr=False)
class UnitParameter(ParameterType):
    """Reads any unit on the roster, and leaves it to the rule to refuse an unsuitable one."""

    offer: Offer = units_in_play
    features: bool = False
    """It takes features too."""
    gone: bool = False
    """A range takes in those that are out of the game, and leaves out the others."""
    parties: bool = False
    """It takes a side or a player too, whose word it passes on."""
    unless_given: Callable[[Any], str | None] | None = None
    """Finds the unit that is meant by a line that names only its target."""

    names_units = True
    names_players = True

    def _one_or_all(self, found: Sequence[Any], title: str) -> Any:
        if self.is_list:
            return tuple(found)
        if len(found) > 1:
            raise Refusal(f"The {title} must be one unit, not {listed(map(str, found))}.")
        return found[0]


class OneUnit(UnitParameter):
    """Reads one unit, and gives its label."""

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        people = [as_word(word) for word in words if self.parties and as_word(word) in state.parties]
        words = [word for word in words if as_word(word) not in people] if people else words
        for word in words:
            if "." in word or "*" in word:
                raise Refusal(f"Name a whole unit here, not {quoted(word)}.")
        labels = (
            label
            for word in words
            for label in find_labels(state, word, features=self.features, gone=self.gone)
        )
        return self._one_or_all(list(dict.fromkeys((*people, *labels))), title)


class Units(OneUnit):
    """Reads several units, and gives a tuple of their labels without repeats."""

    is_list = True


class OnePart(UnitParameter):
    """Reads one unit or a part of one, and gives a `Ref`."""

    has_parts = True

    def parts(self, state: State, label: str) -> Sequence[str]:
        return state.game.units.parts(state, label) if label in state.units else ()

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        merged: dict[tuple[str, str | None], Ref] = {}
        for ref in (ref for word in words for ref in self._refs(word, state)):
            earlier = merged.get((ref.label, ref.part))
            if earlier and not ref.part and not (earlier.count and ref.count):
                raise Refusal(f"{ref.label} is named twice. Name it once.")
            count = (earlier.count or 1) + (ref.count or 1) if earlier else ref.count
            merged[ref.label, ref.part] = Ref(ref.label, ref.part, count)
        return self._one_or_all(list(merged.values()), title)

    def _refs(self, word: str, state: State) -> list[Ref]:
        found = _REFERENCE.fullmatch(word)
        if not found:
            raise Refusal(f"{quoted(word)} is not a unit. Write LABEL, LABEL.PART or LABEL.PART*N.")
        count = None if found["count"] is None else whole_number(found["count"], "the number after *", 1, 999)
        labels = find_labels(state, found["label"], features=self.features)
        return [Ref(label, self._part(state, label, found["part"]), count) for label in labels]

    def _part(self, state: State, label: str, typed: str | None) -> str | None:
        if typed is None:
            return None
        if not (parts := self.parts(state, label)):
            raise Refusal(f"{label} has no parts. Name it alone.")
        if not typed:
            raise Refusal(f"Name a part of {label}: {listed(parts, 'or')}.")
        return match_word(state.game.synonyms.value(typed, parts), parts, f"part of {label} called")


class Parts(OnePart):
    """Reads several units or parts, and gives a tuple of `Ref`s. A part named twice counts as `*2`."""

    is_list = True


class Party(Word):
    """A side or a player, by its word or by its name as it was typed."""

    names_players = True

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        return super().read([as_word(word) or word for word in words], state, chosen, title)


NEW_OWNER = Party(keyword="to", title="side or player", offer=parties, usual=True)


@frozen(kw_only=True, eq=False, repr=False)
class UnitGroup(Units):
    """Labels and ranges of labels. The name of a side or a player stands for all its units in play."""

    standing: bool = False
    """If true, a range, a side or a player leaves out the units that are down."""

    def span(self, words: Sequence[str]) -> int:
        # Dice such as 1d6 may follow.
        return min(Units.span(self, words), len(list(takewhile(lambda word: not word[0].isdecimal(), words))))

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        labels: list[str] = []
        for word in words:
            is_party = as_word(word) in state.parties
            found = find_group(state, word) if is_party else Units.read(self, [word], state, chosen, title)
            if self.standing and len(found) > 1:
                found = [label for label in found if not state.units[label].lost] or found
            labels += found
        return tuple(dict.fromkeys(labels))


@frozen(kw_only=True, eq=False, repr=False)
class UnitsBeforeWord(UnitGroup):
    """Labels followed by one more word with no keyword between, as in `effect a1 a2 jammed`."""

    then_dice: bool = False
    """Dice may follow that word."""

    def span(self, words: Sequence[str]) -> int:
        names = list(takewhile(_NAME.match, words))
        if self.then_dice and len(names) > 2 and DICE_WORD.fullmatch(names[-1]):
            names.pop()
        return len(names) - 1 if len(names) > 1 else len(names)

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        try:
            return UnitGroup.read(self, words, state, chosen, title)
        except Refusal as refusal:
            if len(words) == 1:
                raise
            raise Refusal(f"{refusal} Just one word follows the {title}.") from refusal
