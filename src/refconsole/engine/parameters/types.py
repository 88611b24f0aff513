"""These are the types of parameter that name no unit. Each reads, spells and offers its own values."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from attrs import frozen

from refconsole.engine import limits
from refconsole.engine.board.state import State
from refconsole.engine.dice.expression import Dice, has_dice, read_amount
from refconsole.engine.parameter import Candidate, Chosen, ParameterType
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import QUOTES, as_word, folded, new_word
from refconsole.engine.text.words import match_word, plain_text, whole_number

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


class Word(ParameterType):
    """One of `words`, or of those that `offer` lists, legal or not."""

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        known = [candidate.word for candidate in self.candidates(state, chosen, ())]
        meant = (state.game.synonyms.value(folded(word), known) for word in words)
        found = tuple(dict.fromkeys(match_word(word, known, title) for word in meant))
        return found if self.is_list else found[0]


class Words(Word):
    """Several words, as a tuple without repeats."""

    is_list = True


class Name(ParameterType):
    """A word that the referee makes up. `offer` only suggests."""

    is_closed = False

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> str:
        return new_word(words[0], f"a {title}")


@frozen(kw_only=True, eq=False, repr=False)
class Number(ParameterType):
    low: int = 0
    high: int = limits.NUMBER
    capped: bool = False
    """A higher number is read as `high` instead of refused."""
    is_closed = False

    def span(self, words: Sequence[str]) -> int:
        return 1 if words and (self.keyword or re.match(r"[+-]?\.?[0-9]", words[0])) else 0

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> int:
        if self.capped and re.fullmatch("[1-9][0-9]*", words[0]):
            return min(int(words[0][:12]), self.high)
        return whole_number(words[0], title, self.low, self.high)

    def candidates(self, state: State, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        if self.offer:
            return super().candidates(state, chosen, before)
        first = max(self.low, min(1, self.high))
        return [Candidate(str(number)) for number in range(first, min(self.high, first + 5) + 1)]


class NumberOrDice(Number):
    """An `Amount`, for `table.number`."""

    def span(self, words: Sequence[str]) -> int:
        return signed_span(words) if super().span(words) and has_dice(words[0]) else super().span(words)

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        return read_amount(" ".join(words), title, self.low, self.high)


class Flag(ParameterType):
    """True when its keyword is there."""

    def span(self, words: Sequence[str]) -> int:
        return 0

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> bool:
        return True

    def spell(self, value: Any) -> str:
        return ""


@frozen(kw_only=True, eq=False, repr=False)
class Text(ParameterType):
    """The rest of the line, with its case kept. Quotes round it are optional; within them `""` is one."""

    longest: int = limits.TEXT_LENGTH
    is_closed = False
    is_raw = True

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> str:
        text = " ".join(words)
        if inner := _QUOTED.fullmatch(text):
            text = inner[1].replace('""', '"')
        if not text.strip():
            raise Refusal(f"The {title} is empty.")
        return plain_text(text.strip(), f"the {title}", self.longest)

    def spell(self, value: Any) -> str:
        return '"' + str(value).replace('"', '""') + '"'


@frozen(kw_only=True, eq=False, repr=False)
class Line(Text):
    """The rest of the line, as another command."""

    longest: int = limits.LINE_LENGTH
    is_command = True

    def spell(self, value: Any) -> str:
        return str(value)


def signed_span(words: Sequence[str]) -> int:
    """The length of one value that may have spaces round a sign, as `2d6 - 1` has."""
    signs = ("+", "-", "\u2212", "\u2013")
    length = min(1, len(words))
    while length < len(words) and (
        words[length].startswith(signs) or words[length - 1].endswith((*signs, "="))
    ):
        length += 1
    return length


class DiceExpression(ParameterType):
    is_closed = False

    def span(self, words: Sequence[str]) -> int:
        return signed_span(words)

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Dice:
        return Dice.parse(" ".join(words))


ANY_DICE = DiceExpression(words=("1d6", "1d6+1", "2d6", "3d6", "1d20"))


class PersonName(ParameterType):
    """A name as people write it, with or without quotes round it."""

    is_list = True
    is_closed = False

    def span(self, words: Sequence[str]) -> int:
        return len(words)

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> str:
        name = " ".join(" ".join(words).strip(QUOTES).split())
        if any(mark in name for mark in QUOTES):
            raise Refusal(f"The {title} has a quotation mark inside it. Take that out.")
        return plain_text(unicodedata.normalize("NFC", name), f"the {title}", limits.NAME_LENGTH)

    def spell(self, value: Any) -> str:
        return value if as_word(value) == value else f'"{value}"'
