"""This module finds where each heading, pair and list item stands in a TOML text, which `tomllib` hides."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import Literal

from attrs import define, evolve

from refconsole.scenario.faults import Fault, Place, canonical
from refconsole.scenario.toml.parsing import NESTING

_TOKEN = re.compile(
    r'''\#.*|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+\''''
    r"""|[\n\[\]{},=.]|[^\s\[\]{},=.#]++"""
)


@define
class Part:
    place: Place
    """The part's place in the data, with its keys in canonical form."""
    kind: Literal["heading", "line", "inline"]
    """A `line` is a pair under a heading or at the top; an `inline` part stands within brackets."""
    holder: Place
    """The heading or the brackets that it stands under."""
    line: int
    start: int
    value: int = 0
    end: int = 0


def canonical_place(place: Place) -> Place:
    return tuple(canonical(step) if isinstance(step, str) else step for step in place)


def parts_of(text: str) -> list[Part]:
    """Return the parts in order, each before those that it holds. Broken lines raise no error."""
    return _Scanner(text).scan()


def comments_in(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token[0] == "#"]


def lines_of(text: str) -> dict[Place, int]:
    """The first line of each place."""
    lines: dict[Place, int] = {}
    for part in parts_of(text):
        for end in range(len(part.place), 0, -1):
            lines.setdefault(part.place[:end], part.line)
    return lines


def with_line(fault: Fault, lines: dict[Place, int]) -> Fault:
    """Give a fault the line of its place, or else of the nearest table that holds it."""
    return evolve(fault, line=fault.line or lines.get(nearest_holder(fault.place, lines)))


def nearest_holder(place: Place, known: Container[Place]) -> Place:
    """The innermost of some canonical places that is or holds a place. Empty if there is none."""
    steps = canonical_place(place)
    return next((steps[:end] for end in range(len(steps), 0, -1) if steps[:end] in known), ())


class _Scanner:
    def __init__(self, text: str) -> None:
        self._line = 1
        self._token = ""
        self._start = self._end = 0
        self._last_end = 0
        """Where the token before this one ends."""
        self._tokens = self._read(text)
        self._parts: list[Part] = []
        self._entries: Counter[Place] = Counter()

    def scan(self) -> list[Part]:
        table: Place = ()
        for token in self._tokens:
            if token == "[":
                table = self._heading()
            elif token != "\n":
                self._pair(self._open(table, "line"), token)
        return self._parts

    def _read(self, text: str) -> Iterator[str]:
        for found in _TOKEN.finditer(text + "\n"):
            token = found[0]
            if token[0] != "#":
                self._token = token
                self._last_end, (self._start, self._end) = self._end, found.span()
                yield token
                self._line += token.count("\n")

    def _open(self, holder: Place, kind: Literal["heading", "line", "inline"]) -> Part:
        self._parts.append(Part(holder, kind, holder, self._line, self._start))
        return self._parts[-1]

    def _keys(self, first: Sequence[str], end: str) -> list[str]:
        words = [*first, *takewhile(lambda token: token not in (end, "\n"), self._tokens)]
        return [canonical(word.strip("\"'")) for word in words if word != "."][: NESTING + 4]

    def _heading(self) -> Place:
        part = self._open((), "heading")
        keys = self._keys((), "\n")
        names = [key for key in keys if key not in ("[", "]")]
        for number, name in enumerate(names, 1):
            part.place += (name,)
            if keys[0] == "[" and number == len(names):
                self._entries[part.place] += 1
            if part.place in self._entries:
                part.place += (self._entries[part.place] - 1,)
        part.end = self._last_end
        return part.place

    def _pair(self, part: Part, first: str) -> str:
        part.place += tuple(self._keys([first], "="))
        return self._value(part, next(self._tokens, "\n")) if self._token == "=" else "\n"

    def _value(self, part: Part, token: str) -> str:
        """Returns the token that follows the value."""
        part.value = self._start
        if token in ("[", "{") and len(part.place) <= NESTING:
            self._members(part.place, is_table=token == "{")
            token = next(self._tokens, "\n")
        while token not in ("\n", ",", "]", "}"):
            token = next(self._tokens, "\n")
        part.end = self._last_end
        return token

    def _members(self, place: Place, *, is_table: bool) -> None:
        position = 0
        for token in self._tokens:
            after = token
            if token not in ("\n", ",", "]", "}"):
                part = self._open(place, "inline")
                part.place += () if is_table else (position,)
                after = self._pair(part, token) if is_table else self._value(part, token)
                position += 1
            if after in ("]", "}"):
                return
