"""A draft is a line that has been split into the words of each parameter, but not yet checked.

The command line and the form both edit the same draft.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from attrs import define, evolve, field

from refconsole.commands.tokens import Token, continued, plainly, scan, units_named
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine import limits
from refconsole.engine.action import Action, Command
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import looks_like_dice
from refconsole.engine.parameter import Parameter
from refconsole.engine.parameters.types import Flag, Line
from refconsole.engine.parameters.units import UnitParameter
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import QUOTES
from refconsole.engine.text.words import joined, listed, plain_text, quoted

_LEADING_WORD = re.compile(
    r"(?P<opening>[\W_]*)(?P<word>[^\W_]+)(?P<closing>[^\w\s]*|_*)(?:[\s:,;–—-]+|$|(?<=\W))"
)
_QUOTED_THEN_FORCE = re.compile(r'("(?:[^"]|"")*")\s+force', re.IGNORECASE)
FORCE = "force"
ROLL = "roll"
FORCE_SWITCH = Parameter("force", Flag(keyword=FORCE, from_phones="no"), required=False, default=False)
"""`force` as a parameter, which every action's form has after its own."""


def clean_line(line: str) -> str:
    """A typed line without its margins, or a refusal if it is too long or not plain text."""
    return plain_text(line.replace("\t", " ").strip().lstrip("\ufeff"), "the line", limits.LINE_LENGTH)


def tokens(text: str) -> list[str]:
    return [token.text for token in scan(text)]


@define
class Draft:
    command: type[Command]
    fields: dict[str, list[str]] = field(factory=dict)
    """The words of each parameter, by its name.

    A flag or a keyword with nothing after it has an empty list.
    """
    answers: list[str] = field(factory=list)
    forced: bool = False
    strays: list[str] = field(factory=list)
    """Words that fit nowhere."""
    borrowed_from: Parameter | None = None
    """The list parameter whose last word was taken as the target, because the line had no `at`."""
    cut_short: dict[str, str] = field(factory=dict)
    """For a clause with nothing in it, the word that came where its value should be."""
    unclear: dict[str, tuple[str, str]] = field(factory=dict)
    """For a list that ends as `a1,2` does, the label that the number may stand for, and the number."""

    @property
    def makes_step(self) -> bool:
        return issubclass(self.command, Action)

    def has(self, parameter: Parameter) -> bool:
        """Whether it has some words for a parameter or, for a flag, its keyword."""
        if parameter is FORCE_SWITCH:
            return self.forced
        words = self.fields.get(parameter.name)
        return bool(words) or (words is not None and isinstance(parameter.type, Flag))

    def put(self, parameter: Parameter, words: list[str]) -> None:
        if words:
            self.fields[parameter.name] = words
        else:
            self.fields.pop(parameter.name, None)

    def toggle(self, flag: Parameter) -> None:
        if flag is FORCE_SWITCH:
            self.forced = not self.forced
        elif self.fields.pop(flag.name, None) is None:
            self.fields[flag.name] = []

    def line(self) -> str:
        """The draft as one would type it."""
        words, after_long_list = [self.command.verb], False
        force = [FORCE] if self.forced and not self.command.takes_any_words() else []
        for parameter in self.command.parameters():
            given = self.fields.get(parameter.name, [])
            if given and parameter.type.is_raw:
                # After free text it would be one more word of that text.
                words, force = [*words, *force], []
            if self.has(parameter):
                words += [parameter.type.keyword, *given]
                after_long_list = len(given) > 1 or _is_understood(parameter)
            elif parameter.required and parameter.type.keyword and after_long_list:
                # Without its keyword, the last of a list would be read as this parameter.
                words.append(parameter.type.keyword)
        if self.answers:
            words += [ROLL, *self.answers]
        return joined(*words, *force, by=" ")


def _is_understood(parameter: Parameter) -> bool:
    """Whether a line may leave this required parameter out, because the game can tell which unit is meant."""
    return isinstance(parameter.type, UnitParameter) and parameter.type.unless_given is not None


def split(line: str, vocabulary: Vocabulary, state: State) -> Draft:
    """Split a whole line. Only an unknown or ambiguous verb is refused here; `parse.read` finds the rest."""
    found = scan(line)
    if not found:
        raise Refusal("Type a command, or help.")
    first, second = found[0].word, found[1].word if found[1:] else ""
    commands = vocabulary.matching(first)
    # With a word such as "damage" the number may be an amount, and no die.
    is_bare = looks_like_dice(second) and not any(
        each.word in state.game.synonyms.among_dice for each in found[1:]
    )
    if is_bare and (attack := _attack_on(first, second, commands, state)):
        return split(f"{attack} {line[found[1].start :]}", vocabulary, state)
    if not commands:
        raise Refusal(f"There is no command {quoted(found[0].text)}.")
    if len(commands) > 1:
        raise Refusal(f"{quoted(found[0].text)} could be {listed((each.verb for each in commands), 'or')}.")
    return split_as(commands[0], line, found[1:], state)


def _attack_on(word: str, die: str, commands: Sequence[type[Command]], state: State) -> str:
    """The attack that is meant by a line of only a target and dice, or nothing.

    If `word` is also a verb that a number could follow, it is taken as that verb.
    """
    if len(commands) == 1:
        first = commands[0].parameters()[:1]
        if not (first and first[0].required) or first[0].type.span([die]):
            return ""
    labels = units_named(word, state) if not {".", "*"} & set(word) else []
    return state.game.attacks.usual(state, labels[0]) if len(labels) == 1 else ""


def split_as(command: type[Command], line: str, found: Sequence[Token], state: State) -> Draft:
    """Split the words of a line that follow the verb of a command that is already known."""
    splitter = _Splitter(Draft(command), line, found, state)
    splitter.take_positional()
    splitter.take_clauses()
    splitter.borrow_target()
    splitter.supply_actor()
    return splitter.draft


class _Splitter:
    def __init__(self, draft: Draft, line: str, found: Sequence[Token], state: State) -> None:
        self.draft = draft
        self._line = line
        self._state = state
        self._at = 0
        self._parameters = draft.command.parameters()
        self._clauses = {each.type.keyword: each for each in self._parameters if each.type.keyword}
        self._tokens = list(found)
        """The words of the line. Loose forms among them are rewritten as each parameter takes its words."""
        if not any(each.type.is_raw for each in self._parameters):
            self._put_in_own_keywords()
        self._joined: set[str] = set()
        """The list parameters whose last word was joined on, as by `and`, and so cannot be the target."""
        self._names = set(filter(state.is_named, self._clauses))
        """The keywords that are also names in this game, and are read as those names where they can be."""
        self._stops = {*self._clauses, *((FORCE, ROLL) if draft.makes_step else ())} - self._names

    def take_positional(self) -> None:
        for parameter in self._parameters:
            if parameter.type.is_raw and not parameter.type.keyword:
                self._take_rest(parameter)
            elif not parameter.type.keyword and (words := self._take(parameter)):
                self.draft.fields[parameter.name] = words

    def take_clauses(self) -> None:
        draft, answering = self.draft, False
        while self._at < len(self._tokens):
            word = self._tokens[self._at].word
            clause = self._clauses.get(word)
            if word in self._names and self._implied():
                clause = None
            if clause and (clause.name not in draft.fields or clause.type.is_list):
                self._at += 1
                if clause.required and ROLL not in (each.word for each in self._tokens[: self._at]):
                    # A number this early is a slip in a list, such as `a1 2`, and must not count as a die.
                    draft.strays, draft.answers, answering = [*draft.strays, *draft.answers], [], False
                draft.fields.setdefault(clause.name, []).extend(self._take(clause))
                if clause.type.is_raw:
                    self._take_rest(clause)
                elif not draft.fields[clause.name] and (following := self._words(self._at)[:1]):
                    draft.cut_short[clause.name] = following[0]
            elif draft.makes_step and word in (FORCE, ROLL):
                self._at += 1
                draft.forced |= word == FORCE
                answering |= word == ROLL
            elif answering and self._adds_nothing(word):
                self._at += 1
                if self._at < len(self._tokens) and (name := self._state.game.synonyms.among_dice[word]):
                    draft.answers.append(name)
            elif draft.makes_step and (answering or looks_like_dice(word)):
                self._at += 1
                answering = True
                draft.answers.append(word)
            elif (implied := self._implied()) and (words := self._take(implied)):
                draft.fields[implied.name] = words
            else:
                draft.strays.append(self._tokens[self._at].text)
                self._at += 1

    def borrow_target(self) -> None:
        """With its keyword left out, the target is the last word of the list before it."""
        implied = self._implied()
        lists = [each for each in self._parameters if each.type.is_list and not each.type.keyword]
        if not (implied and lists) or lists[-1].name in self._joined:
            return
        if any(each.required and not each.type.keyword for each in self._after(lists[-1])):
            return
        if len(words := self.draft.fields.get(lists[-1].name, [])) > 1:
            self.draft.fields[implied.name] = [words.pop()]
            self.draft.borrowed_from = lists[-1]
            if not implied.type.is_list:
                self.draft.unclear.clear()

    def supply_actor(self) -> None:
        """If the line names only a target, fill in the unit that the game takes to be acting."""
        fields, actor, target = self.draft.fields, next(iter(self._parameters), None), self._clauses.get("at")
        if not (actor and target and isinstance(actor.type, UnitParameter) and actor.type.unless_given):
            return
        if not (label := actor.type.unless_given(self._state)):
            return
        if len(words := fields.get(actor.name, [])) == 1 and target.name not in fields:
            named = units_named(words[0], self._state)
            if len(named) != 1 or named == [label]:
                return
            fields[target.name] = fields.pop(actor.name)
            self.draft.unclear.clear()
        if actor.name not in fields and target.name in fields:
            fields[actor.name] = [label]

    def _put_in_own_keywords(self) -> None:
        for place, token in enumerate(self._tokens):
            meant = self._state.game.synonyms.value(token.word, self._clauses)
            # Straight after a keyword it can only be a value.
            is_value = place > 0 and self._tokens[place - 1].word in self._clauses
            is_free = meant != token.word and not (is_value or self._state.is_named(token.word))
            if is_free and meant not in self._words(0):
                self._tokens[place] = evolve(token, text=meant)

    def _adds_nothing(self, word: str) -> bool:
        """Whether a word among the dice, such as `damage`, can be skipped.

        It cannot if it ends the line after a single number, since that number is then probably an amount.
        """
        is_idle = word in self._state.game.synonyms.among_dice and not self._state.is_named(word)
        return is_idle and (len(self.draft.answers) > 1 or self._at + 1 < len(self._tokens))

    def _after(self, parameter: Parameter) -> Sequence[Parameter]:
        return self._parameters[self._parameters.index(parameter) + 1 :]

    def _implied(self) -> Parameter | None:
        """The first unfilled clause whose keyword may be left out, unless that keyword is yet to come."""
        ahead = self._words(self._at)
        for keyword, clause in self._clauses.items():
            may_be_bare = clause.required or clause.type.implied or keyword == "at"
            if may_be_bare and clause.name not in self.draft.fields:
                return None if keyword in ahead else clause
        return None

    def _take(self, parameter: Parameter) -> list[str]:
        if parameter.type.is_raw:
            return []
        typed = list(takewhile(lambda token: token.word not in self._stops, self._tokens[self._at :]))
        end = self._at + len(typed)
        # Numbers are dice at the end of a line, and an amount where one follows the list.
        may_count = bool(set(self._words(end)) - {FORCE}) and not self._has_amount_after(parameter)
        free = plainly(typed, parameter.type, self._state, may_count=may_count)
        self._tokens[self._at : end] = free
        taken = free[: parameter.type.span([token.text for token in free])]
        self._at += len(taken)
        if taken and taken[-1].is_joined:
            self._joined.add(parameter.name)
        if parameter.type.is_list and parameter.type.names_units and taken and free[len(taken) :]:
            number = free[len(taken)]
            if (label := continued(taken[-1].text, number, self._state) or "") in self._state.units:
                self.draft.unclear[parameter.name] = label, number.text
        return [token.text for token in taken]

    def _has_amount_after(self, parameter: Parameter) -> bool:
        return any(not (each.type.keyword or each.type.is_closed) for each in self._after(parameter))

    def _words(self, start: int) -> list[str]:
        return [token.word for token in self._tokens[start:]]

    def _unset_flag(self, word: str) -> Parameter | None:
        clause = self._clauses.get(word)
        is_unset = clause and isinstance(clause.type, Flag) and clause.name not in self.draft.fields
        return clause if is_unset else None

    def _take_rest(self, parameter: Parameter) -> None:
        text = self._line[self._tokens[self._at].start :].strip() if self._at < len(self._tokens) else ""
        # A leading flag counts in any punctuation, as in `note [secret] ...`.
        while (lead := _LEADING_WORD.match(text)) and (flag := self._unset_flag(lead["word"].lower())):
            self.draft.fields[flag.name], text = [], text[lead.end() :]
            if any(mark in lead["opening"] and mark not in lead["closing"] for mark in QUOTES):
                text = text.rstrip(QUOTES)
        if text.lower().endswith(f" {FORCE}") and (flag := self._unset_flag(FORCE)):
            self.draft.fields[flag.name], text = [], text[: -len(FORCE)].rstrip()
        command = self.draft.command
        if issubclass(command, Action) and command.moves_on and text.split()[-1:] == [FORCE]:
            text, self.draft.forced = text.removesuffix(FORCE).strip(), True
        if text:
            if not isinstance(parameter.type, Line) and (forced := _QUOTED_THEN_FORCE.fullmatch(text)):
                text, self.draft.forced = forced[1], True
            self.draft.fields[parameter.name] = [text]
        self._at = len(self._tokens)
