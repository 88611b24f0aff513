"""These commands exist only in the console. They stand in for shortcut keys that a terminal may not send."""

from typing import Annotated

from refconsole.engine import limits
from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.types import Number, Text, Word
from refconsole.engine.parameters.units import all_units, parties
from refconsole.system.settings import THEME_NAMES


def _actions(state: State, chosen: Chosen) -> list[Candidate]:
    return [Candidate(action.verb, action.summary()) for action in state.game.whole.actions]


def _searchable(state: State, chosen: Chosen) -> list[Candidate]:
    return parties(state, chosen) + all_units(state, chosen)


class _ConsoleCommand(Command, frozen=True):
    topic = "Console"


class OpenForm(_ConsoleCommand, frozen=True, kw_only=True):
    """Open the form for an action, so that you can fill it in without knowing its words.

    On its own, `form` lists the actions to choose from.
    """

    verb = "form"
    example = "form add"
    # These are all the game's actions, so a player is not offered them.
    action: Annotated[str | None, Word(offer=_actions, from_phones="no")] = None


class OpenPalette(_ConsoleCommand, frozen=True, kw_only=True):
    """Open a menu of every command, with those that can be used now at the top."""

    verb = "palette"


class FocusRoster(_ConsoleCommand, frozen=True, kw_only=True):
    """Move to the roster, the list of units, where you can filter them and pick them for an action.

    Add words to see only the units that match, such as a player's name or `ready`. Esc returns to the command
    line.
    """

    verb = "roster"
    example = "roster ready"
    filter: Annotated[str, Text(longest=60, offer=parties)] = ""


class FocusLog(_ConsoleCommand, frozen=True, kw_only=True):
    """Move to the log, where you can search the game's steps and pick one to correct.

    Add a unit, a player, a side or any text to see only the steps that match. Esc returns to the command
    line.
    """

    verb = "log"
    example = "log destroyed"
    search: Annotated[str, Text(longest=80, offer=_searchable)] = ""


class OpenReplay(_ConsoleCommand, frozen=True, kw_only=True):
    """Look back through this game one step at a time, without changing it.

    It starts at the latest step, unless you give another, or a turn.
    """

    verb = "replay"
    example = "replay turn 3"
    step: Annotated[int | None, Number(high=limits.STEPS)] = None
    turn: Annotated[int | None, Number(keyword="turn", low=1)] = None


class CopyScore(_ConsoleCommand, frozen=True, kw_only=True):
    """Copy the standings to the clipboard.

    This works over SSH too. Your terminal must allow programs to set the clipboard, a feature called OSC 52.
    """

    verb = "copy"


class SetTheme(_ConsoleCommand, frozen=True, kw_only=True):
    """Change the console's colours, and remember the choice for next time.

    On its own, `theme` switches to the next theme.
    """

    verb = "theme"
    example = "theme light"
    name: Annotated[str | None, Word(title="theme", words=THEME_NAMES)] = None


CONSOLE_COMMANDS = (OpenForm, OpenPalette, FocusRoster, FocusLog, OpenReplay, CopyScore, SetTheme)
FOR_PLAYERS = tuple(each for each in CONSOLE_COMMANDS if each is not OpenReplay)
