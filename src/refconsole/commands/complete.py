"""This module lists what could be typed next. The command line and the forms offer the same candidates."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from refconsole.commands.draft import FORCE, FORCE_SWITCH, ROLL, Draft, split, tokens
from refconsole.commands.parse import read_so_far
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Question
from refconsole.engine.parameter import Candidate, Parameter
from refconsole.engine.parameters.types import Line
from refconsole.engine.parameters.units import Parts
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import as_ranges
from refconsole.engine.text.names import folded, stem_and_number
from refconsole.engine.text.words import capital

# Stands for the word being typed, to see which parameter it would fall to.
_PROBE = "\ufffd"
_MOST_FACES = 20


def last_word(text: str) -> tuple[str, str]:
    """Split the text into all that comes before the word being typed, and that word."""
    start = max(text.rfind(" "), text.rfind(",")) + 1
    return text[:start], text[start:]


def narrowed(candidates: Iterable[Candidate], typed: str) -> list[Candidate]:
    """The candidates that `typed` begins, whole or in short form. An exact one comes first."""
    typed = folded(typed).partition("*")[0]
    label, dot, part = typed.partition(".")
    letters, number = stem_and_number(label)
    rest_of_label = rf"[^0-9.]*{number}" if number else "[^.]*" if dot else ""
    short = re.compile(re.escape(letters) + rest_of_label + re.escape(dot + part))
    found = [
        each
        for each in candidates
        if folded(each.word).startswith(typed) or (letters and short.match(each.word))
    ]
    return sorted(found, key=lambda each: (each.word != typed, not has_number_of(each, typed)))


def has_number_of(candidate: Candidate, typed: str) -> bool:
    """Whether the typed word has no number, or exactly the candidate's: `a1` fits `a1` but not `a12`."""
    wanted, own = (stem_and_number(word.partition(".")[0])[1] for word in (typed, candidate.word))
    return wanted in ("", own)


def field_candidates(
    draft: Draft, parameter: Parameter, state: State, before: Sequence[str]
) -> list[Candidate]:
    """All that a form offers for the word after `before` in one field."""
    if isinstance(parameter.type, Line):
        return next_words("".join(f"{word} " for word in before), state, Vocabulary(state.game))
    chosen = read_so_far(draft, state, without=parameter.name)
    if parameter.type.is_list and before:
        with_list = Draft(draft.command, draft.fields | {parameter.name: list(before)})
        chosen = read_so_far(with_list, state) or chosen
    return parameter.type.candidates(state, chosen, before)


def is_counted(parameter: Parameter, candidate: Candidate) -> bool:
    return isinstance(parameter.type, Parts) and candidate.stock > 1


def held_word(words: Iterable[str], candidate: Candidate) -> str:
    """The word in a list that stands for this candidate, with any `*N`. It is empty if there is none."""
    return next((word for word in words if word.partition("*")[0] == candidate.word), "")


def ticked(parameter: Parameter, words: Sequence[str], candidate: Candidate) -> list[str]:
    """The words of a list after one more pick of a candidate.

    The first pick adds it. Each later pick raises its count, if it has one, until a last pick takes it out.
    """
    if not (held := held_word(words, candidate)):
        return [*words, candidate.word]
    # A bare part is one of it, but a bare unit is all of it.
    typed, place = held.partition("*")[2], words.index(held)
    count = (int(typed) if typed.isdecimal() and len(typed) < 5 else int("." in held)) + 1
    has_more = is_counted(parameter, candidate) and count <= candidate.stock
    counted_up = [f"{candidate.word}*{count}"] if has_more else []
    return [*words[:place], *counted_up, *words[place + 1 :]]


def answer_candidates(question: Question) -> list[Candidate]:
    if question.dice is None:
        return [Candidate(each.word, each.effect) for each in question.alternatives]
    faces = range(1, question.sides + 1) if question.sides <= _MOST_FACES else ()
    shown = (Candidate(str(face), question.effect_of(face)) for face in faces)
    return [*shown, Candidate("?", "the console rolls it")]


def next_words(head: str, state: State, vocabulary: Vocabulary) -> list[Candidate]:
    """The words that could follow `head`. Illegal ones are left out, unless the line says `force`."""
    if not head.strip():
        return [Candidate(command.verb, command.summary()) for command in vocabulary.offered(state)]
    try:
        draft = split(head + _PROBE, vocabulary, state)
    except Refusal:
        return []
    parameters = [each for each in draft.command.parameters() if vocabulary.allows(draft.command, each, "")]
    owner = next(
        (each for each in parameters if "".join(draft.fields.get(each.name, ())).endswith(_PROBE)), None
    )
    if owner is None:
        return _keywords(draft, parameters, vocabulary)
    before = tokens(" ".join(draft.fields.pop(owner.name)))[:-1]
    if before:
        draft.fields[owner.name] = before
    elif not owner.type.keyword:
        # The probe is like no real word, so it may have slipped past a parameter that must come first.
        owner = next(each for each in parameters if each is owner or _is_awaited(each, draft))
    if owner.type.is_raw:
        is_open = isinstance(owner.type, Line) or not before
        return field_candidates(draft, owner, state, before) if is_open else []
    said = [word.lower() for word in tokens(head)]
    owners = [owner]
    if owner.type.keyword and owner.type.keyword not in said:
        # Its keyword was left out, so the word may as well lengthen the list before it.
        owners[:0] = [each for each in parameters if each.type.is_list and not each.type.keyword]
    found: dict[str, Candidate] = {}
    for each in owners:
        given = draft.fields.get(each.name, [])
        for candidate in field_candidates(draft, each, state, given):
            is_allowed = vocabulary.allows(draft.command, each, candidate.word)
            if is_allowed and (candidate.legal or draft.forced) and candidate.word not in given:
                found.setdefault(candidate.word, candidate)
    needs_value = not before and owner.type.keyword == said[-1]
    return [*found.values(), *(() if needs_value else _keywords(draft, parameters, vocabulary))]


def _is_awaited(parameter: Parameter, draft: Draft) -> bool:
    return parameter.required and not parameter.type.keyword and parameter.name not in draft.fields


def _keywords(draft: Draft, parameters: Sequence[Parameter], vocabulary: Vocabulary) -> list[Candidate]:
    if any(_is_awaited(each, draft) for each in parameters):
        return []
    unused = [each for each in parameters if each.type.keyword and each.name not in draft.fields]
    words = [Candidate(each.type.keyword, each.title) for each in unused]
    if draft.makes_step:
        words.append(Candidate(ROLL, "dice"))
        if vocabulary.allows(draft.command, FORCE_SWITCH, ""):
            words.append(Candidate(FORCE, "waive the rules"))
    return words


def field_name(parameter: Parameter | None) -> str:
    """A field's label in a form: the parameter's title if it is one word with no keyword, else its name."""
    if parameter is None:
        return "Roll"
    is_plain = parameter.title.isalpha() and not parameter.type.keyword
    return capital(parameter.title if is_plain else parameter.name.replace("_", " "))


def field_text(parameter: Parameter | None, words: Sequence[str], values: Mapping[str, Any]) -> str:
    """A field's words in full, as far as they can be read."""
    if parameter and parameter.name in values and not parameter.type.is_raw:
        words = parameter.type.spell(values[parameter.name]).split()
        words = as_ranges(words) if parameter.type.names_units and len(words) > 3 else words
    return " ".join(words)
