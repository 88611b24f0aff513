"""A vocabulary holds the commands that one console understands, and finds them by a typed word."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from refconsole.commands.session_commands import SESSION_COMMANDS
from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.game import Game
from refconsole.engine.parameter import Parameter


class Vocabulary:
    """A game's actions, the session's commands, and any that a screen adds."""

    def __init__(self, game: Game[Any], extra: Iterable[type[Command]] = ()) -> None:
        self._commands = {each.verb: each for each in (*game.whole.actions, *SESSION_COMMANDS, *extra)}
        others = {word: each for each in self for word in game.synonyms.words.get(each.verb, ())}
        self.by_word = others | self._commands
        """Each command by its verb, and by its other words."""
        self.barred: set[type[Command]] = set()
        """Those that a joined terminal understands only in order to refuse them."""
        self.allows: Callable[[type[Command], Parameter, str], bool] = lambda command, parameter, word: True
        """Whether this terminal may give a word for a parameter or, with an empty word, give it at all."""

    def __iter__(self) -> Iterator[type[Command]]:
        return iter(self._commands.values())

    def find(self, verb: str) -> type[Command]:
        """The command with exactly this verb."""
        return self._commands[verb]

    def offered(self, state: State) -> list[type[Command]]:
        """The commands that this game has a use for."""
        idle = set(state.game.whole.actions).difference(state.game.in_use(state).actions)
        return [command for command in self if command not in idle and command not in self.barred]

    def matching(self, typed: str) -> list[type[Command]]:
        """The command with this word, or else all whose words begin with it."""
        word = typed.lower()
        if word in self.by_word:
            return [self.by_word[word]]
        found = list(dict.fromkeys(each for known, each in self.by_word.items() if known.startswith(word)))
        # Otherwise a line such as `no shots left` would quietly become a note.
        is_too_short = len(found) == 1 and len(word) < found[0].fewest_letters()
        return [] if is_too_short else found
