"""This module cuts a line into words, and reads loose lists such as `a1 and a2`, `a1,2,3` or `a1 2 guns`."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from refconsole.engine.board.labels import labels_meant, units_in_play_of
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import looks_like_dice
from refconsole.engine.parameter import ParameterType
from refconsole.engine.text.names import QUOTES, as_word, folded, stem_and_number
from refconsole.engine.text.words import plain_dashes

_TOKEN = re.compile(rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}](?![^\s,])|[^\s,]+")
"""A word, or several in quotes."""
_JOINERS = ("and", "+", "&")
_PLUS = re.compile(r"([+&])(?=[^\W\d_]|$)")
_NUMBERS = re.compile(r"[0-9]+(?:-[0-9]+)?")


@frozen
class Token:
    text: str
    start: int
    """Where it begins in the line."""
    after_comma: bool = False
    is_joined: bool = False
    """It was tied to the word before it, as by `and`, so it belongs to the same list."""

    @property
    def word(self) -> str:
        return self.text.lower()


def scan(line: str) -> list[Token]:
    tokens, end = [], 0
    for found in _TOKEN.finditer(line):
        tokens.append(Token(found[0], found.start(), "," in line[end : found.start()]))
        end = found.end()
    return tokens


def plainly(found: Sequence[Token], kind: ParameterType, state: State, *, may_count: bool) -> list[Token]:
    """Rewrite the loose forms in the leading words that belong to a parameter of this kind.

    `found` has the words up to the next keyword. `may_count` says that numbers at their end cannot be dice or
    an amount, and so may continue a list of labels.
    """
    if kind.names_players:
        found = list(_with_whole_names(found, state))
    if not (kind.names_units or (kind.is_list and kind.is_closed)):
        return list(found)
    done: list[Token] = []
    rest = deque(piece for token in found for piece in _pieces(token, state))
    while rest:
        last = done[-1].text if done else ""
        if kind.is_list and last and len(rest) > 1 and _joins(rest[0], rest[1], state):
            rest.popleft()
            rest[0] = evolve(rest[0], is_joined=True)
        is_dice = not may_count and all(looks_like_dice(token.text) for token in rest)
        if kind.is_list and not is_dice and (label := continued(last, rest[0], state)):
            done.append(evolve(rest[0], text=label, is_joined=True))
        elif _is_part(last, rest[0], kind, state):
            done[-1] = evolve(done[-1], text=f"{last}.{rest[0].text}")
        elif rest[0].word.isdecimal() and len(rest) > 1 and _is_part(last, rest[1], kind, state):
            done[-1] = evolve(done[-1], text=f"{last}.{rest[1].text}*{rest.popleft().text}")
        elif looks_like_dice(rest[0].text) or (done and not kind.is_list):
            break
        else:
            done.append(rest[0])
        rest.popleft()
    return [*done, *rest]


def units_named(word: str, state: State) -> list[str]:
    """The units that a word names, whole or in part."""
    return labels_meant(state, re.split(r"[.*]", word)[0])


def continued(last: str, token: Token, state: State) -> str | None:
    """The label that a bare number may stand for, as the 2 does in `a1,2`."""
    if not ((token.after_comma or token.is_joined) and _NUMBERS.fullmatch(token.text)):
        return None
    labels = units_named(last, state) if "." not in last else []
    stem, own = stem_and_number(labels[-1] if labels else "")
    return stem + token.text if own else None


def _with_whole_names(found: Sequence[Token], state: State) -> Iterator[Token]:
    """Make one word of each player's name that is written out, as `Mary Ann` is."""
    lengths = sorted({len(state.name_of(player).split()) for player in state.players} - {1}, reverse=True)
    at = 0
    while at < len(found):
        runs = (found[at : at + length] for length in lengths)
        run = next((each for each in runs if _is_one_name(each, state)), ())
        yield evolve(run[0], text=as_word(" ".join(each.text for each in run))) if run else found[at]
        at += len(run) or 1


def _is_one_name(run: Sequence[Token], state: State) -> bool:
    """A number may be a die or an amount, and words that each name something are a list."""
    return (
        as_word(" ".join(each.text for each in run)) in state.players
        and all(each.text[0].isalpha() for each in run)
        and not any(each.after_comma for each in run[1:])
        and not all(state.is_named(each.word) for each in run)
    )


def _pieces(token: Token, state: State) -> list[Token]:
    """A word with plain dashes, split where a `+` joins units."""
    text = plain_dashes(token.text)
    pieces = list(filter(None, _PLUS.split(text)))
    joins = len(pieces) > 1 and any(units_named(piece, state) for piece in pieces)
    return [evolve(token, text=piece) for piece in (pieces if joins else [text])]


def _joins(token: Token, following: Token, state: State) -> bool:
    is_sum = token.word == "+" and following.word[0].isdecimal()
    return token.word in _JOINERS and not (is_sum or state.is_named(token.word))


def _is_part(last: str, token: Token, kind: ParameterType, state: State) -> bool:
    if not (kind.has_parts and last) or token.is_joined or "." in last or "*" in last:
        return False
    word = token.word.partition("*")[0]
    labels = units_named(last, state) or units_in_play_of(state, folded(last))
    labels = labels or [each for each in state.game.units.fact_holders(state) if each == folded(last)]
    parts = kind.parts(state, labels[0]) if labels else ()
    meant = state.game.synonyms.value(word, parts)
    is_known = bool(word) and any(part.startswith(meant) for part in parts)
    return is_known and not (kind.is_list and units_named(word, state))
