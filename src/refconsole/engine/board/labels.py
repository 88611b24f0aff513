"""A label, such as `a1`, is the word that names a unit.

This module makes labels, and finds the units that a typed word means.
"""

from collections.abc import Collection, Hashable, Iterator
from itertools import chain, count

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import FeatureEntry, Force
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import LABEL_RANGE, as_ranges
from refconsole.engine.text.names import as_word, folded, label_order, match_label, stem_and_number
from refconsole.engine.text.words import advice, listed, quoted

UNKNOWN = "unknown"
"""The type that the enemy sees for a face-down unit, and what its label begins with."""
_HUNDRED = 100


class UnknownUnit(Refusal):
    """A word that is no label, nor the start of one."""

    def __init__(self, typed: str, known: Collection[str]) -> None:
        self.word = folded(typed)
        super().__init__(f"There is no unit {quoted(typed)}.", cure=unit_advice(self.word, known))


def unit_advice(word: str, known: Collection[str]) -> str:
    """Suggest what was meant by a wrong label.

    If only its number is wrong, list every label with that stem.
    """
    stem = stem_and_number(word)[0]
    if kin := [label for label in known if stem_and_number(label)[0] == stem]:
        return f"Did you mean {listed(as_ranges(kin), 'or', 6)}?"
    return advice(word, known)


def holder_of(code: str, owner: str | None, hidden: bool) -> Hashable:
    """What a new label is for. A correction gives it only to the same again."""
    return code, owner, hidden


def next_label(
    state: State, stem: str, *, bare_first: bool = False, holder: Hashable = None, apart: bool = False
) -> str:
    """The next label with this stem that this line of play has never used.

    With `apart` it is for a hidden unit, and leaves no gap among the labels that players see.
    """
    if stem[-1].isdigit():
        stem, bare_first = f"{stem}_", False
    if label := promised_label(state, stem, holder):
        return label
    floor = _unseen_hundred(state, stem) if apart else 0
    series = f"{stem}{floor}"
    used = state.used_up_to.get(series, floor + 1)
    while f"{stem}{used + 1}" in state.used_labels:
        used += 1
    state.used_up_to[series] = used
    # The first is tried by itself, since a bare stem may stand in its place.
    first = stem if bare_first and not floor else f"{stem}{floor + 1}"
    words = chain([first], (f"{stem}{number}" for number in count(used + 1)))
    return next(word for word in words if not (_is_taken(state, word) or word in state.naming.reserved))


def _unseen_hundred(state: State, stem: str) -> int:
    """The lowest of 0, 100, 200 and so on, whose next hundred numbers have no label in view, or due to be."""

    def is_in_view(floor: int) -> bool:
        labels = (f"{stem}{number or ''}" for number in range(floor and floor + 1, floor + _HUNDRED + 1))
        due = (stem_for(state, force) for force in planned_forces(state) if not (floor or force.hidden))
        return (
            any(label in state.used_labels and label not in state.hidden for label in labels) or stem in due
        )

    return next(floor for floor in count(0, _HUNDRED) if not is_in_view(floor))


def planned_forces(state: State) -> Iterator[Force]:
    """Every force that the scenario or the referee's schedule has brought, or may bring."""
    yield from state.scenario.forces
    yield from (entry.force(row) for entry in state.scenario.reinforcements for row in entry.table)
    yield from (each for each in state.scheduled if isinstance(each, Force))


def stem_for(state: State, entry: Force | FeatureEntry) -> str:
    """What an entry's labels begin with. It is empty for an unknown type."""
    if isinstance(entry, Force) and entry.face_down:
        return folded(entry.label or UNKNOWN)
    made = (state.unit_types if isinstance(entry, Force) else state.feature_types).get(entry.type)
    return folded(entry.label or (made.stem if made else ""))


def new_label(state: State, code: str, *, holder: Hashable = None, apart: bool = False) -> str:
    """The label for the next unit of a type."""
    made = state.unit_types[code]
    return next_label(state, made.stem, bare_first=made.is_one_of_a_kind, holder=holder, apart=apart)


def next_id(state: State, stem: str, unit: str) -> str:
    """The next unused id with this stem, for something that a unit bears."""
    used = set(state.used_ids)
    words = (word for number in count(1) if (word := f"{stem}{number}") not in state.naming.reserved)
    return next(word for word in chain(_promises(state, stem, unit), words) if word not in used)


def promised_label(state: State, stem: str, holder: Hashable) -> str | None:
    """In a correction, the label that the old step gave to this."""
    return next((word for word in _promises(state, stem, holder) if not _is_taken(state, word)), None)


def _is_taken(state: State, word: str) -> bool:
    return word in state.used_labels or word in state.points


def _promises(state: State, stem: str, holder: Hashable) -> Iterator[str]:
    for_any = holder is None or not state.naming.is_binding
    for word, own in state.naming.promised.items():
        if (for_any or own == holder) and stem_and_number(word)[0] == stem:
            yield word


def find_label(state: State, typed: str, *, features: bool = False) -> str:
    """The label of the unit that a word names. With `features`, it may be a feature's. Raises `Refusal`."""
    if label := _label_meant(state, typed, features=features):
        return label
    word, among = folded(typed), state.things if features else state.units
    if word in state.unknown:
        raise Refusal(f"{word} is face-down.", cure="Call this aloud, and the referee will turn it up.")
    if word in state.features:
        raise Refusal(f"{word} is a feature of the table, not a unit.")
    if word in state.used_labels:
        raise Refusal(f"{word} was removed from the game.")
    alike = [label for label, thing in among.items() if label.startswith(word) and not thing.gone]
    if word in state.parties:
        what = "player" if word in state.players else "side"
        raise Refusal(f"{word} is a {what}, not a unit.", cure=f"Name the units; status {word} lists them.")
    if alike:
        raise Refusal(f"There is no unit {quoted(typed)}. Did you mean {listed(alike, 'or', 6)}?")
    raise UnknownUnit(typed, [label for label, thing in among.items() if not thing.gone] or among)


def _label_meant(state: State, typed: str, *, features: bool) -> str | None:
    """Raises `Refusal` only if the word could be several."""
    word, among = folded(typed), state.things if features else state.units
    if word in state.used_labels:
        return word if word in among else None
    letters, number = stem_and_number(word)
    if _is_whole_stem(state, letters):
        # The only label that there has been with its stem needs no number.
        kin = [] if number else [each for each in state.used_labels if stem_and_number(each)[0] == word]
        return kin[0] if len(kin) == 1 and kin[0] in among and word not in state.parties else None
    return match_label(word, [stem + number for stem in _stems(state, letters) if stem + number in among])


def labels_meant(state: State, typed: str) -> list[str]:
    """The units and features that a word names, if any. It is quick, since it works out no refusal."""
    try:
        if LABEL_RANGE.fullmatch(folded(typed)):
            return find_labels(state, typed, features=True)
        return list(filter(None, [_label_meant(state, typed, features=True)]))
    except Refusal:
        return []


def find_labels(state: State, typed: str, *, features: bool = False, gone: bool = False) -> list[str]:
    """The units that a label or a range names. A range takes only those in play or, with `gone`, the rest."""
    word = folded(typed)
    span = LABEL_RANGE.fullmatch(word)
    if not span:
        return [find_label(state, typed, features=features)]
    letters, numbers = span["stem"], range(int(span["first"]), int(span["last"]) + 1)
    if not numbers:
        raise Refusal(f"The range {quoted(typed)} runs backwards. Put the lower number first.")
    stems = {letters} if _is_whole_stem(state, letters) else set(_stems(state, letters))
    among = state.things if features else state.units
    members: dict[str, list[str]] = {}
    for label in sorted((each for each in among if stem_and_number(each)[0] in stems), key=label_order):
        stem, number = stem_and_number(label)
        if number and int(number) in numbers:
            members.setdefault(stem, []).append(label)
    if len(members) > 1:
        ranges = (f"{stem}{span['first']}-{span['last']}" for stem in sorted(members))
        raise Refusal(f"{quoted(typed)} could be {listed(ranges, 'or')}.")
    labels = [label for found in members.values() for label in found if among[label].gone == gone]
    if not labels:
        raise Refusal(f"No unit in the range {quoted(typed)} is {'out of' if gone else 'in'} play.")
    return labels


def units_in_play_of(state: State, party: str) -> list[str]:
    return [unit.label for unit in state.held_by(party) if not unit.gone]


def find_group(state: State, typed: str, *, features: bool = False) -> list[str]:
    """As `find_labels`, but a side or a player stands for its units in play."""
    try:
        return find_labels(state, typed, features=features)
    except Refusal:
        if (party := as_word(typed)) not in state.parties:
            raise
    if labels := units_in_play_of(state, party):
        return labels
    raise Refusal(f"There is no unit in play for {state.name_of(party)}.")


def _stems(state: State, letters: str) -> list[str]:
    """The stems in use that begin with these letters."""
    return sorted(stem for stem in state.used_stems if stem.startswith(letters))


def _is_whole_stem(state: State, letters: str) -> bool:
    return letters in state.used_stems or letters in state.unit_types
