"""A line that cannot be read as typed is put into plain words, and compared with the game's patterns.

The patterns are in the table of words, and `engine/words.toml` says how they are written.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from attrs import frozen

from refconsole.commands.draft import FORCE, ROLL
from refconsole.commands.tokens import scan, units_named
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import looks_like_dice
from refconsole.engine.parameters.types import PersonName

_TOO_MANY_WORDS = 30
_AMOUNT = re.compile(r"[+-]?[0-9][-+0-9d]*")
_BARE_DIE = re.compile(r"d[0-9][-+0-9d]*")
QUESTION_MARK = re.compile(r"(?<=[^\s,=?])\?+$")
"""After a space or `=`, it is a die for the console to roll."""
_RUNS = {"UNITS": "UNIT", "OTHERS": "OTHER", "DICE": "", "WORDS": "", "REST": ""}
"""The slots that take several words, each with what its first word must be."""


@frozen(eq=False, repr=False)
class _Word:
    text: str
    fits: frozenset[str]
    """The words and slots of a pattern that it matches."""


class Sentence:
    def __init__(self, line: str, state: State, vocabulary: Vocabulary) -> None:
        self._state = state
        first = re.split("['’?]", scan(line)[0].word)[0] or "?"
        commands = [] if state.is_named(first) else vocabulary.matching(first)
        self.command = (
            commands[0] if len(commands) == 1 and first not in state.game.synonyms.ignored else None
        )
        """The command that its first word names, if any."""
        asks = QUESTION_MARK.search(line)
        self.is_question = bool(asks) or (first in state.game.synonyms.asking and not state.is_named(first))
        line = line[: asks.start()] if asks else line
        kinds = [each.type for each in self.command.parameters()] if self.command else []
        is_free = any(kind.is_raw or isinstance(kind, PersonName) for kind in kinds)
        plain = [token.text for token in scan(line)] if is_free else self._plain_words(line)
        self.line = line if is_free else " ".join(plain) or line
        self._words = [
            _Word(text, self._fits(text, place)) for place, text in enumerate(plain[:_TOO_MANY_WORDS])
        ]

    def lines(self, table: Mapping[str, str | Sequence[str]]) -> Iterator[str]:
        """The lines of each pattern that matches, filled in with this one's words."""
        for pattern, lines in table.items():
            if (slots := self.slots(pattern)) is not None:
                if (unit := slots.get("UNIT", "").lower()) in self._state.units:
                    slots["SIDE"] = self._state.units[unit].side
                for line in [lines] if isinstance(lines, str) else lines:
                    yield "".join(slots.get(piece, piece) for piece in re.split("([A-Z]+)", line)).strip()

    def slots(self, pattern: str) -> dict[str, str] | None:
        """The words in each slot of a pattern, or None if it does not match."""
        return _match(pattern.split(), self._words) if len(self._words) < _TOO_MANY_WORDS else None

    def _plain_words(self, line: str) -> list[str]:
        state, synonyms = self._state, self._state.game.synonyms
        words: list[str] = []
        for token in scan(line):
            text = re.sub("['’]s$", "", token.text)
            if state.is_named(token.word) or words[-1:] == ["as"]:
                text = token.text
            elif token.word in synonyms.ignored:
                continue
            elif _BARE_DIE.fullmatch(token.word):
                text = f"1{text}"
            elif token.after_comma and token.word[0].isdecimal():
                text = f",{text}"
            words.append(text if state.is_named(token.word) else synonyms.value(text, [ROLL]))
            # `2 PARTS of UNIT` is `UNIT 2 PARTS`.
            if words[2 + bool(self.command) :] and words[-2] == "of" and units_named(token.word, state):
                start = -4 if words[3:] and words[-4].isdecimal() else -3
                words[start:] = [text, *words[start:-2]]
        if words[2:] and words[-2] == "with" and words[-1].isdecimal():
            words[-2] = ROLL
        return words

    def _fits(self, text: str, place: int) -> frozenset[str]:
        state, word = self._state, text.lower().lstrip(",")
        # One or two letters are too little to take for a label.
        is_long = len(word) > 2 or word[-1:].isdecimal() or state.is_named(word)
        labels = units_named(re.split("[+&]", word)[0], state) if is_long else []
        slots = {
            "WORD": True,
            "NAME": word.isalpha(),
            "QUESTION": self.is_question and not self.command,
            "UNIT": labels and labels[0] in state.units,
            "OTHER": labels,
            "FEATURE": labels and labels[0] in state.features,
            "PARTY": word in state.points,
            "NUMBER": _AMOUNT.fullmatch(word),
            "SIGNED": word.startswith(("+", "-")),
            "DICE": word == FORCE or looks_like_dice(word),
        }
        forms = set() if state.is_named(word) else {word, word.removesuffix("s"), word.removesuffix("es")}
        forms.update(*(state.game.synonyms.meanings.get(form, ()) for form in list(forms)))
        forms.update([self.command.verb] if self.command and not place else [])
        return frozenset(forms).union(slot for slot, fits in slots.items() if fits)


def _match(pattern: Sequence[str], words: Sequence[_Word]) -> dict[str, str] | None:
    if not pattern:
        return None if words else {}
    for name, text, length in _readings(pattern[0], words):
        if (slots := _match(pattern[1:], words[length:])) is not None:
            return {name: text, **slots} if name.isupper() else slots
    return None


def _readings(element: str, words: Sequence[_Word]) -> Iterator[tuple[str, str, int]]:
    """Each way that one element of a pattern can match: its name, its text and how many words it takes."""
    name, _, choices = element.strip("[]").partition("=")
    first = words[0].fits if words else frozenset()
    if name in _RUNS:
        most = len(words) if _RUNS[name] in ("", *first) else 0
        if name == "DICE" and ROLL not in first:
            most = len(list(takewhile(lambda word: name in word.fits, words)))
        for length in range(1 if name in ("UNITS", "OTHERS") else 0, most + 1):
            yield name, " ".join(word.text for word in words[:length]), length
    elif name == "QUESTION":
        if name in first:
            yield name, "", 0
    elif found := first.intersection((choices or name).split("|")):
        yield name, min(found) if choices else words[0].text, 1
    if element.startswith("["):
        yield name, "", 0
