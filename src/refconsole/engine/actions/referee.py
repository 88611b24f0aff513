"""These actions write a note, name the game, roll dice that belong to no rule, and change an option."""

from typing import Annotated

from refconsole.engine import limits
from refconsole.engine.board.events import OptionSet
from refconsole.engine.board.scenario_events import Titled
from refconsole.engine.board.state import Bookkeeping, State
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll
from refconsole.engine.model.log import Mark
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import ANY_DICE, Flag, Text, Word
from refconsole.engine.table import Table
from refconsole.engine.text.names import ends_in, words_in
from refconsole.engine.text.words import nearest

_SECRET_WORDS = ("secret", "private", "hidden", "confidential")


def _options(state: State, chosen: Chosen) -> list[Candidate]:
    in_use = state.game.options_in_use(state)
    return legal_first(
        Candidate(each.name, f"{state.option(each.name)}. {each.help}", each in in_use)
        for each in state.game.options
    )


def _values(state: State, chosen: Chosen) -> list[Candidate]:
    if "name" not in chosen:
        return []
    now = state.option(chosen["name"])
    return [
        Candidate(value, "now" if value == now else "")
        for value in state.game.option_named(chosen["name"]).values
    ]


def secrecy_hint(kind: str, text: str) -> str:
    """A warning about public text that sounds as if it was meant to be secret."""
    if any(nearest(word, _SECRET_WORDS, 0.8) for word in words_in(text.lower())):
        return f"Players will see this {kind}. To keep it from them, begin it with the word secret."
    return ""


class Note(Bookkeeping, frozen=True, kw_only=True):
    """Write a note in the log. Begin or end it with `secret` to keep it from the players."""

    verb = "note"
    example = "note secret The bridge is mined"
    secret: Annotated[bool, Flag(keyword="secret")] = False
    text: Annotated[str, Text()]

    def perform(self, table: Table[State]) -> None:
        is_secret = self.secret or ends_in(self.text, "secret")
        if not is_secret and (hint := secrecy_hint(self.verb, self.text)):
            table.hint(hint)
        table.say(f"{'Secret note' if is_secret else 'Note'}: {self.text}", Mark.NOTE, secret=is_secret)


class Title(Bookkeeping, frozen=True, kw_only=True):
    """Name this run of the scenario. The name is shown beside the scenario's title."""

    verb = "title"
    example = "title Saturday, table 2"
    text: Annotated[str, Text(longest=limits.NAME_LENGTH * 2)]

    def perform(self, table: Table[State]) -> None:
        table.emit(Titled(self.text))
        table.say(f"This game is called {self.text}.", Mark.NOTE)


class RollDice(Bookkeeping, frozen=True, kw_only=True):
    """Have the console roll any dice, and write the result in the log."""

    verb = "roll"
    example = "roll 2d6+1"
    dice: Annotated[Dice, ANY_DICE]

    def perform(self, table: Table[State]) -> None:
        if not self.dice.each:
            table.hint("No question is open, so this answers nothing. It only logs the number.")
        throw = table.roll(Roll[int]("dice", "The console rolls for you", self.dice, by_console=True))
        table.say(f"{self.dice}: {throw}.")


class SetOption(Bookkeeping, frozen=True, kw_only=True):
    """Change an option, such as who rolls the dice, for this game. `help options` lists them."""

    verb = "option"
    example = "option dice console"
    name: Annotated[str, Word(title="option", offer=_options)]
    value: Annotated[str, Word(offer=_values)]

    def perform(self, table: Table[State]) -> None:
        table.emit(OptionSet(self.name, self.value))
        table.say(f"Option {self.name} is now {self.value}.")
