"""Finding the line on which each value of a TOML file stands, which no TOML parser tells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from attrs import evolve

from refconsole.store.faults import Fault, Place, canonical

_TOKEN = re.compile(
    r'''\#.*|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|\'\'\'[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+\''''
    r"""|[\n\[\]{},=.]|[^\s\[\]{},=.#]++"""
)


def with_lines(faults: Sequence[Fault], text: str) -> list[Fault]:
    """Give each fault the line of its place, or else of the nearest table that holds it."""
    lines = _Scanner(text).scan()

    def line_of(place: Place) -> int | None:
        steps = tuple(canonical(step) if isinstance(step, str) else step for step in place)
        return next((lines[steps[:end]] for end in range(len(steps), 0, -1) if steps[:end] in lines), None)

    return [fault if fault.line else evolve(fault, line=line_of(fault.place)) for fault in faults]


class _Scanner:
    """Follows tables, keys and lists. It judges nothing, so it gets through a broken line too."""

    def __init__(self, text: str) -> None:
        self._line = 1
        self._tokens = self._read(text)
        self._lines: dict[Place, int] = {}
        self._entries: Counter[Place] = Counter()

    def scan(self) -> dict[Place, int]:
        table: Place = ()
        for token in self._tokens:
            if token == "[":
                table = self._heading()
            elif token != "\n":
                self._pair(table, token)
        return self._lines

    def _read(self, text: str) -> Iterator[str]:
        for token in _TOKEN.findall(text):
            if token[0] != "#":
                yield token
                self._line += token.count("\n")

    def _note(self, place: Place) -> Place:
        for end in range(len(place), 0, -1):
            self._lines.setdefault(place[:end], self._line)
        return place

    def _keys(self, first: Sequence[str], end: str) -> list[str]:
        words = [*first, *takewhile(lambda token: token not in (end, "\n"), self._tokens)]
        return [canonical(word.strip("\"'")) for word in words if word != "."][:20]

    def _heading(self) -> Place:
        keys = self._keys((), "\n")
        names = [key for key in keys if key not in ("[", "]")]
        place: Place = ()
        for number, name in enumerate(names, 1):
            place += (name,)
            if keys[0] == "[" and number == len(names):
                self._entries[place] += 1
            if place in self._entries:
                place += (self._entries[place] - 1,)
        return self._note(place)

    def _pair(self, table: Place, first: str) -> None:
        line = self._line
        place = self._note((*table, *self._keys([first], "=")))
        if self._line == line:
            self._value(place, next(self._tokens, ""))

    def _value(self, place: Place, first: str) -> None:
        if first not in ("[", "{") or len(place) > 20:
            return
        position, is_new = 0, True
        for token in self._tokens:
            if token in ("]", "}"):
                return
            if token == ",":
                position, is_new = position + 1, True
            elif token != "\n" and is_new:
                is_new = False
                if first == "{":
                    self._pair(place, token)
                else:
                    self._value(self._note((*place, position)), token)
