"""This module recognises a type of unit by its code or its name, in the many ways that people write them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from attrs import field, frozen

from refconsole.engine.board.labels import new_label
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import looks_like_dice
from refconsole.engine.parameter import Candidate, Chosen, ParameterType
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import QUOTES, folded, is_word, stem_and_number
from refconsole.engine.text.words import closest, listed, match_word, quoted

_NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
_SAME = {"mk": "mark"} | {numeral: str(number) for number, numeral in enumerate(_NUMERALS, 1)}
_GROUPS = re.compile(r"groups? (?:of )?(.+)|(.+) \(?groups?\)?", re.IGNORECASE)
_BRACKETED = re.compile(r"([^(]*)\((.*)\)\s*")


class UnitNames:
    def __init__(self, state: State, *, features: bool = False) -> None:
        types = state.feature_types.items() if features else ()
        self._plain = {code: each.name for code, each in state.unit_types.items()}
        self._plain |= {code: each.name for code, each in types if code not in self._plain}
        self.by_code = self._plain | {code: str(each) for code, each in state.unit_types.items()}
        self.words = state.unit_words
        self._same = _SAME | dict(self.words.short_forms)
        self._brand = state.game.name
        self._codes: dict[str, str] = {}
        self._seen: dict[str, str | None] = {}

    def code(self, typed: str) -> str | None:
        """The code of the type that is meant, whatever its case, spacing, punctuation, plural or numerals."""
        if typed in self.by_code:
            return typed
        if typed not in self._seen:
            self._seen[typed] = self._find(typed[:120])
        return self._seen[typed]

    def may_count_members(self, typed: str) -> bool:
        """Whether a number before these words counts members, as it does in published lists.

        It counts groups before a code, or where the words say `groups`.
        """
        code = self.code(typed) or ""
        is_code = typed.strip().lower() in (code, f"{code}s")
        return code in self.words.group_sizes and not (is_code or _GROUPS.fullmatch(typed))

    def plain_name(self, code: str) -> str:
        """A type's name, without the game's remark on it, or any that the name has in brackets."""
        return re.split("[,(]", self._plain[code])[0].strip()

    def named_with(self, typed: str) -> list[str]:
        """The codes of all the types that have this word in their names."""
        word = typed.lower().removesuffix("s")
        return [code for code in self.by_code if word in self.plain_name(code).lower().split()]

    def nearest(self, typed: str) -> str | None:
        codes, key = self._index(), self._key(typed[:120])
        within = [
            known for known in codes if min(len(known), len(key)) > 3 and (key in known or known in key)
        ]
        close = closest(key, codes) or max(within, key=len, default=None)
        return codes[close] if close else None

    def refusal(self, typed: str) -> str:
        code = self.nearest(typed)
        hint = (
            f"Did you mean {self.by_code[code]} ({code})?"
            if code
            else f"Use {listed(self.by_code, 'or', 60)}."
        )
        return f"There is no type of unit {quoted(typed)}. {hint}"

    def _find(self, typed: str) -> str | None:
        if typed.strip().lower() in self.by_code:
            return typed.strip().lower()
        codes, key = self._index(), self._key(typed)
        singulars = (key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key), f"{key}s")
        if code := next((codes[each] for each in singulars if each in codes), None):
            return code
        if groups := _GROUPS.fullmatch(typed):
            return code if (code := self._find(groups[1] or groups[2])) in self.words.group_sizes else None
        # `Name (code)` counts only when both agree: anything else in the brackets might matter.
        both = _BRACKETED.fullmatch(typed)
        return code if both and (code := self._find(both[1])) == self.code(both[2].replace("(", "")) else None

    def _index(self) -> dict[str, str]:
        if not self._codes:
            names = list(self.by_code.items())[::-1]
            others = ((code, self.words.other_names.get(code, ())) for code in self.by_code)
            # Later lines win, so a scenario's own names come before the game's other ones.
            self._codes = {self._key(name): code for code, known in others for name in known}
            self._codes |= {self._key(self.plain_name(code)): code for code, _ in names}
            self._codes |= {self._key(name): code for code, name in names}
            self._codes |= {self._key(code): code for code in self.by_code}
        return self._codes

    def _key(self, text: str) -> str:
        bare = "".join(
            char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char)
        )
        words = re.findall(r"mk(?=[ivx]+\b)|[^\W\d_]+|\d+", re.sub("['’.]", "", bare.casefold()))
        # The game's own name is often put before a unit's.
        words = [word for word in words if word != self._brand] or words
        return "".join(self._same.get(word, word) if len(words) > 1 else word for word in words)


@frozen
class TypeChoice:
    code: str
    members: str = ""
    """What a group's members are called, if the count is of them and not of units."""
    unless_given: str = field(default="", eq=False)
    """Where the words only imply members, the fact that makes it a count of units after all."""

    def __str__(self) -> str:
        return f"{self.members}s of {self.code}" if self.members else self.code


class TypeName(ParameterType):
    """Reads a type's code or name, and gives a `TypeChoice`."""

    def span(self, words: Sequence[str]) -> int:
        # A name may end in a number, but not begin with one.
        if words and looks_like_dice(words[0]):
            return 0
        return len(list(takewhile(lambda word: word.isdecimal() or not looks_like_dice(word), words)))

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> TypeChoice:
        names, typed = UnitNames(state, features=True), folded(" ".join(words).strip(QUOTES))
        if code := _code(typed, names, state):
            if "count" in chosen and names.may_count_members(typed):
                return TypeChoice(code, names.words.members[0], names.words.members_fact)
            return TypeChoice(code)
        if choice := _members(typed, names, state):
            return choice
        raise _refusal(typed, names, state)

    def candidates(self, state: State, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        units = {code: str(each) for code, each in state.unit_types.items()}
        features = {code: f"{each.name}, a feature" for code, each in state.feature_types.items()}
        codes = () if before else {**units, **features}
        return [Candidate(code, units.get(code) or features[code]) for code in codes]


def _code(typed: str, names: UnitNames, state: State) -> str | None:
    # The first letters of a code come before any name, as they always have.
    with suppress(Refusal):
        return match_word(typed, names.by_code, "type")
    return names.code(state.game.synonyms.value(typed, names.by_code))


def _members(typed: str, names: UnitNames, state: State) -> TypeChoice | None:
    """Reads `MEMBERS`, `MEMBERS of TYPE` and `TYPE MEMBERS`."""
    words = names.words
    member = "|".join(map(re.escape, words.members))
    found = re.fullmatch(rf"(?:{member})s?(?: (?:of )?(.+))?|(.+?) (?:{member})s?", typed)
    if not (found and words.group_sizes):
        return None
    name = found[1] or found[2] or next(iter(words.group_sizes))
    if code := _code(name, names, state):
        return TypeChoice(code, words.members[0])
    raise _refusal(name, names, state)


def _refusal(typed: str, names: UnitNames, state: State) -> Refusal:
    first, _, rest = typed.partition(" ")
    if is_word(rest) and (code := _code(first, names, state)) and not names.named_with(typed):
        return Refusal(f"{quoted(rest)} is no part of the name of a {code}.")
    begun = [code for code in names.by_code if typed and code.startswith(typed)]
    labelled = [code for code in state.unit_types if stem_and_number(new_label(state, code))[0] == typed]
    if len(alike := begun if len(begun) > 1 else names.named_with(typed) + labelled) > 1:
        return Refusal(f"{quoted(typed)} could be {listed(dict.fromkeys(alike), 'or', 20)}.")
    return Refusal(names.refusal(typed))
