"""What may have been meant by a line that has no command in it. It is only ever offered, never done."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from refconsole.commands.draft import ROLL
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Action, Command
from refconsole.engine.model.state import State
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import listed

_SMALL_WORDS = ("for", "and", "with", "from", "into", "onto")
_MOST_WORDS = 16
_MOST_GUESSES = 2
_MOST_VERBS = 9


def guess(
    words: Sequence[str], state: State, vocabulary: Vocabulary, spelled: Callable[[str], str]
) -> Refusal | None:
    if len(words) > _MOST_WORDS:
        return None
    if lines := list(dict.fromkeys(filter(None, map(spelled, _cued_lines(words, state))))):
        return Refusal("This line has no command.", cure=f"Write: {listed(lines[:_MOST_GUESSES], 'or')}")
    if (unit := words[0]) not in state.units:
        return None
    if attack := spelled(" ".join((state.game.actions[0].verb, *words))) or spelled(_as_attack(words, state)):
        return Refusal("This line has no command.", cure=f"If it is an attack, write: {attack}")
    verbs = [command.verb for command in vocabulary.offered(state) if _starts_with(command, unit, state)]
    if not verbs:
        return None
    cure = f"For {unit}, begin with {listed(verbs[:_MOST_VERBS], 'or')}. A note records anything else."
    return Refusal("This line has no command.", cure=cure)


def _cued_lines(words: Sequence[str], state: State) -> Iterator[str]:
    """Each cue's patterns, filled from the line.

    `{cue}` is the word that gave the cue. `{word}` is tried with each word or two that nothing else took.
    """
    end = words.index(ROLL) if ROLL in words else len(words)
    words, dice = words[:end], " ".join(words[end:])
    units = [word for word in words if word in state.units] or ["?"]
    numbers, parties = (
        [word for word in words if word.isdecimal()],
        [word for word in words if word in state.parties],
    )
    known = {"unit": units[0], "other": units[-1], "number": [*numbers, ""][0], "party": [*parties, "?"][0]}
    spare = [word for word in words if word not in (*units, *numbers, *parties)]
    forms = {form for word in spare for form in (word, word.removesuffix("s"), word.removesuffix("es"))}
    names = [word for word in spare if len(word) > 2 and word not in _SMALL_WORDS]
    fillings = [*map(" ".join, pairwise(names)), *names]
    for cues, patterns in state.game.synonyms.cues.items():
        for pattern in patterns if forms.intersection(cues.split()) else ():
            cue = min(forms.intersection(cues.split()))
            for word in fillings if "{word}" in pattern else [""]:
                yield f"{pattern.format(word=word, cue=cue, **known)} {dice}"


def _as_attack(words: Sequence[str], state: State) -> str:
    """A line that names units and then their enemy, with a word of its own for what they do."""
    named = [word for word in words if word.partition(".")[0] in state.units]
    sides = [state.units[word.partition(".")[0]].side for word in named]
    if not named[1:] or state.are_friends(sides[0], sides[-1]):
        return ""
    dice = [word for word in words[words.index(named[-1]) :] if word.isdecimal()]
    return " ".join([state.game.actions[0].verb, *named[:-1], "at", named[-1], *[ROLL] * bool(dice), *dice])


def _starts_with(command: type[Command], unit: str, state: State) -> bool:
    first = next(iter(command.parameters()), None)
    if not (issubclass(command, Action) and first and first.required and first.type.names_units):
        return False
    return any(each.word.partition(".")[0] == unit for each in first.type.candidates(state, {}, ()))
