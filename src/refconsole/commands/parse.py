"""This module reads a draft against the board to make a command, and spells a command back in whole words."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve, frozen

from refconsole.commands.cures import ASKING, with_cure
from refconsole.commands.draft import FORCE, ROLL, Draft, split, split_as
from refconsole.commands.sentences import QUESTION_MARK, Sentence
from refconsole.commands.session_commands import Odds
from refconsole.commands.tokens import scan
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Action, Command
from refconsole.engine.board.labels import UnknownUnit, unit_advice
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.model.scenario import ListedForces
from refconsole.engine.odds import odds
from refconsole.engine.parameter import Parameter
from refconsole.engine.parameters.types import Flag, Name
from refconsole.engine.refusal import Incomplete, Refusal
from refconsole.engine.run import run_action
from refconsole.engine.text.names import folded
from refconsole.engine.text.words import joined, listed, quoted

_PIECES = re.compile(r"[.+&]?[^\W\d_]+|,(?=[0-9])")
"""The letters of a line, and the marks that tell of a loose list."""


@frozen
class ParsedCommand:
    """A command that makes sense on this board, with what followed it on its line."""

    command: Command
    answers: tuple[str, ...] = ()
    forced: bool = False
    is_reworded: bool = False
    """Its line had a synonym or a loose form."""
    force_list: ListedForces | None = None
    """For an `import`, what its file held."""

    def means_the_same(self, other: "ParsedCommand") -> bool:
        return (self.command, self.forced) == (other.command, other.forced)

    def __str__(self) -> str:
        """The command in whole words, with its ranges written out and without its answers."""
        return self._spelled(())

    def with_answers(self) -> str:
        """The whole line, in whole words."""
        return self._spelled((ROLL, *self.answers) if self.answers else ())

    def _spelled(self, answers: tuple[str, ...]) -> str:
        words = [self.command.verb]
        for parameter in self.command.parameters():
            value = getattr(self.command, parameter.name)
            if parameter.required or value != parameter.default:
                words += [parameter.type.keyword, parameter.type.spell(value)]
        return joined(*words, *answers, FORCE if self.forced else "", by=" ")


def parse(line: str, state: State, vocabulary: Vocabulary, *, after: str = "") -> ParsedCommand:
    """Read a line as typed, or else as a sentence. If neither can be done, refuse it with a cure.

    `after` is what came before it, such as `amend 12`. A cure begins with that too.
    """
    as_typed = _read_or_none(line, state, vocabulary)
    if as_typed and not _may_be_more(line, as_typed.command, state):
        return evolve(as_typed, is_reworded=not _only_shortens(line, as_typed))
    if not scan(line):
        raise Refusal("Type a command, or help.")
    sentence = Sentence(line, state, vocabulary)
    lines = [*sentence.lines(state.game.synonyms.sentences), sentence.line]
    for parsed in filter(None, (_read_or_none(each, state, vocabulary) for each in lines)):
        if not (sentence.is_question and parsed.command.changes_game):
            return evolve(parsed, is_reworded=parsed != as_typed)
        if isinstance(parsed.command, Action) and parsed.command.has_odds:
            try:
                odds(state, parsed.command, forced=parsed.forced)
            except Refusal as refusal:
                # The cause is the answer. Its cure would change the game.
                raise Refusal(refusal.cause) from None
            return ParsedCommand(Odds(command=str(parsed)), is_reworded=True)
    if sentence.is_question:
        raise Refusal("The console has no answer to that.", cure=ASKING)
    try:
        return read(split(lines[0], vocabulary, state), state)
    except Refusal as refusal:
        accepted = partial(_accepted, state=state, vocabulary=vocabulary, after=after)
        raise with_cure(refusal, Sentence(lines[0], state, vocabulary), state, vocabulary, accepted) from None


def _may_be_more(line: str, command: Command, state: State) -> bool:
    """Whether a line that reads as a command may yet be a question, or a sentence about a unit."""
    if any(each.type.is_raw for each in command.parameters()):
        return command.takes_any_words() and scan(line)[0].word in state.units
    return bool(QUESTION_MARK.search(line))


def _accepted(line: str, state: State, vocabulary: Vocabulary, after: str) -> str:
    """A line in whole words, or nothing if it cannot be read or its rule would refuse it."""
    try:
        parsed = read(split(line, vocabulary, state), state)
        if isinstance(action := parsed.command, Action) and after == Odds.verb:
            odds(state, action, forced=parsed.forced)
        elif isinstance(action, Action):
            run_action(state, action, AnswerQueue(typed=parsed.answers), forced=parsed.forced)
        elif after:
            return ""
    except Refusal:
        return ""
    return f"{after} {parsed.with_answers()}".strip()


def _read_or_none(line: str, state: State, vocabulary: Vocabulary) -> ParsedCommand | None:
    try:
        return read(split(line, vocabulary, state), state)
    except Refusal:
        return None


def parse_for_odds(line: str, state: State, vocabulary: Vocabulary) -> ParsedCommand:
    """Read what follows `odds`: a command, or bare numbers in a game that has odds for them."""
    if not line[:1].isdecimal():
        first, attack = line.partition(" ")[0].lower(), state.game.attacks.main
        lacks_verb = first in state.units and not vocabulary.matching(first)
        if attack and lacks_verb and (parsed := _read_or_none(f"{attack.verb} {line}", state, vocabulary)):
            return evolve(parsed, is_reworded=True)
        return parse(line.rstrip("?"), state, vocabulary, after=Odds.verb)
    if not state.game.attacks.bare_odds:
        raise Refusal("This game has no odds for bare numbers.", cure="Put a whole command after odds.")
    draft = split_as(state.game.attacks.bare_odds, line, scan(line), state)
    # One number too many is more likely a strength to add than a die.
    draft.strays += draft.answers
    return read(draft, state)


def read(draft: Draft, state: State) -> ParsedCommand:
    values: dict[str, Any] = {}
    how = usage(draft.command)
    for name, (label, number) in draft.unclear.items():
        last = draft.fields[name][-1]
        both = f"both units, which is written {last} {label}"
        raise Refusal(f"{last},{number} could mean {both}, or {last} and the number {number}.")
    for parameter in draft.command.parameters():
        if draft.has(parameter):
            values[parameter.name] = _read_one(draft, parameter, state, values)
        elif parameter.required or parameter.name in draft.fields:
            extra = [*draft.strays, *draft.answers] if not parameter.type.keyword else draft.strays
            if draft.strays and not parameter.type.keyword and draft.fields.keys() - values.keys():
                raise Refusal(f"Give the {parameter.title} first.", usage=how)
            if extra:
                raise Refusal(f"{quoted(extra[0])} is no {parameter.title}.", usage=how)
            if (word := draft.cut_short.get(parameter.name)) and isinstance(parameter.type, Name):
                raise Refusal(
                    f"{word} is a keyword, so it cannot be a {parameter.title}.",
                    cure=f"Put another word after {parameter.type.keyword}.",
                )
            raise Incomplete(f"Give the {parameter.title}.", usage=how)
    if draft.strays:
        raise Refusal(f"Cannot place {listed(map(quoted, draft.strays), most=4)}.", usage=how)
    return ParsedCommand(draft.command(**values), tuple(draft.answers), draft.forced)


def _read_one(draft: Draft, parameter: Parameter, state: State, chosen: dict[str, Any]) -> Any:
    try:
        return parameter.type.read(draft.fields[parameter.name], state, chosen, parameter.title)
    except UnknownUnit as refusal:
        # Suggest only what could stand in this place.
        offered = parameter.type.candidates(state, chosen, ())
        fitting = [each for each in offered if each.legal] or offered
        if labels := dict.fromkeys(each.word.partition(".")[0] for each in fitting):
            refusal.cure = unit_advice(refusal.word, labels)
        raise


def _only_shortens(line: str, parsed: ParsedCommand) -> bool:
    """Whether a line has the command's own words or their first letters, with at most keywords left out."""
    typed, own = (set(_PIECES.findall(folded(each))) for each in (line, parsed.with_answers()))
    needed = own - {ROLL, *(each.type.keyword for each in parsed.command.parameters())}
    pairs = [(letters, each) for letters in typed for each in own if each.startswith(letters)]
    return typed == {letters for letters, _ in pairs} and needed <= {each for _, each in pairs}


def read_so_far(draft: Draft, state: State, *, without: str = "") -> dict[str, Any]:
    """The values of those parameters that can be read, for offering candidates for another."""
    values: dict[str, Any] = {}
    for parameter in draft.command.parameters():
        if parameter.name != without and draft.has(parameter):
            with suppress(Refusal):
                words = draft.fields[parameter.name]
                values[parameter.name] = parameter.type.read(words, state, values, parameter.title)
    return values


def usage(command: type[Command]) -> str:
    """How a command is written, such as `give UNITS to PLAYER`."""
    words = [command.verb]
    for parameter in command.parameters():
        name = re.sub(", | OR ", "|", parameter.title.upper()).replace(" ", "-")
        clause = f"{parameter.type.keyword} {'' if isinstance(parameter.type, Flag) else name}".strip()
        words.append(clause if parameter.required else f"[{clause}]")
    return " ".join(words)
