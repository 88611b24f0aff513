"""The commands that only the console has. Every shortcut has one, for links that drop its key."""

from typing import Annotated

from refconsole.engine.action import Chosen, Command
from refconsole.engine.model.state import State
from refconsole.engine.parameters.types import Candidate, Text, Word
from refconsole.engine.parameters.units import all_units, parties
from refconsole.system.settings import THEME_NAMES


def _actions(state: State, chosen: Chosen) -> list[Candidate]:
    return [Candidate(action.verb, action.summary()) for action in state.game.actions]


def _searchable(state: State, chosen: Chosen) -> list[Candidate]:
    return parties(state, chosen) + all_units(state, chosen)


class _ConsoleCommand(Command, frozen=True):
    topic = "Console"


class OpenForm(_ConsoleCommand, frozen=True, kw_only=True):
    """Open an action's form, or the list of actions."""

    verb = "form"
    action: Annotated[str | None, Word(offer=_actions)] = None


class OpenPalette(_ConsoleCommand, frozen=True, kw_only=True):
    """List all that can be done now."""

    verb = "palette"


class FocusRoster(_ConsoleCommand, frozen=True, kw_only=True):
    """Go to the roster, to filter it and pick units."""

    verb = "roster"
    example = "roster ready"
    filter: Annotated[str, Text(longest=60, offer=parties)] = ""


class FocusLog(_ConsoleCommand, frozen=True, kw_only=True):
    """Go to the log, and show only the steps of a unit, player or side, or with some text."""

    verb = "log"
    search: Annotated[str, Text(longest=80, offer=_searchable)] = ""


class OpenReplay(_ConsoleCommand, frozen=True, kw_only=True):
    """Step through this game without changing it."""

    verb = "replay"
    # It meant this before there was a report command.
    alias = "rep"


class CopyScore(_ConsoleCommand, frozen=True, kw_only=True):
    """Copy the standings to the clipboard, over SSH too. Your terminal must allow it (OSC 52)."""

    verb = "copy"


class SetTheme(_ConsoleCommand, frozen=True, kw_only=True):
    """Change the colours, and keep them for next time."""

    verb = "theme"
    name: Annotated[str | None, Word(title="theme", words=THEME_NAMES)] = None


CONSOLE_COMMANDS = (OpenForm, OpenPalette, FocusRoster, FocusLog, OpenReplay, CopyScore, SetTheme)
