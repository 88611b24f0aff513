"""These commands have no rule of their own, unlike a game's actions. The host carries them out."""

from typing import Annotated

from refconsole.commands.force_list_commands import Export, Import
from refconsole.commands.seat_commands import SEAT_COMMANDS
from refconsole.commands.step_commands import COMMENT_COMMANDS, CORRECTION_COMMANDS
from refconsole.engine import limits
from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.types import Flag, Line, Text
from refconsole.engine.parameters.units import OneUnit, all_things, parties

GENERAL_TOPICS = {
    "now": "Whose turn it is, who has yet to act, and what is due",
    "briefing": "The scenario and its victory terms",
    "objectives": "What scores points, and the private briefings",
    "arrivals": "The forces that are still to come",
    "tables": "The scenario's own tables and decks",
    "commands": "Every command",
    "typing": "Labels, ranges and short forms",
    "dice": "Giving dice and choices",
    "facts": "What you can change about a unit with set",
    "options": "What you can change about the game with option",
}
_TIMES = ("4h", "3h30", "3h", "2h", "pause", "resume", "+15m", "-15m", "off")


def _subjects(state: State, chosen: Chosen) -> list[Candidate]:
    return all_things(state, chosen) + parties(state, chosen)


_SUBJECT = OneUnit(title="unit or side or player", offer=_subjects, features=True, parties=True)


def topics_in_use(state: State) -> dict[str, str]:
    return GENERAL_TOPICS | {
        each.topic: each.title for each in state.game.references(state) if not each.is_idle
    }


def _topics(state: State, chosen: Chosen) -> list[Candidate]:
    verbs = {
        command.verb: command.summary() for command in (*state.game.in_use(state).actions, *SESSION_COMMANDS)
    }
    return [Candidate(word, note) for word, note in (topics_in_use(state) | verbs).items()]


class Odds(Command, frozen=True, kw_only=True):
    """Show the exact chances of a command's outcomes, without changing the game.

    Type `odds`, and then the command as you would give it. In a game with a table of odds, you can give just
    an attack's strength and a defense instead: `odds 7 3`.
    """

    verb = "odds"
    command: Annotated[str, Line()]


class Status(Command, frozen=True, kw_only=True):
    """Show the board, one unit's sheet, or the units of a side or a player."""

    verb = "status"
    example = "status red"
    unit: Annotated[str | None, _SUBJECT] = None


class History(Command, frozen=True, kw_only=True):
    """List the steps that touched a unit, or a player or a side and their units."""

    verb = "history"
    example = "history red"
    subject: Annotated[str, _SUBJECT]


class Score(Command, frozen=True, kw_only=True):
    """Show the score of every side and player, with what each point was for."""

    verb = "score"


class Help(Command, frozen=True, kw_only=True):
    """Explain a command or a topic."""

    verb = "help"
    example = "help briefing"
    subject: Annotated[str, Text(title="topic", longest=limits.NAME_LENGTH, offer=_topics)] = ""


class Save(Command, frozen=True, kw_only=True):
    """Check that the game is saved. It saves itself after every step.

    To go on playing in a new file, use `save-as`. To take units to another game, use `export`. Any words
    after `save` are ignored.
    """

    verb = "save"
    words: Annotated[str, Text()] = ""


class SaveAs(Command, frozen=True, kw_only=True):
    """Save the game to a new file, and go on playing in that one. It never overwrites a file."""

    verb = "save-as"
    example = "save-as evening.json"
    file: Annotated[str, Text()]


class Rematch(Command, frozen=True, kw_only=True):
    """Start the scenario again with the same players, and go on in a new file. Phones follow.

    `swap` moves each side's players to the next side. The file goes beside this game's, unless you name one.
    """

    verb = "rematch"
    example = "rematch swap"
    swap: Annotated[bool, Flag(keyword="swap", usual=True)] = False
    file: Annotated[str, Text()] = ""


class Clock(Command, frozen=True, kw_only=True):
    """Set, pause or show the clock that counts down the time that you have for the game.

    Give a length, such as `4h`, `90m` or `3h30`. Or give the time of day at which to stop, such as `17:30` or
    `until 3:30`, which means the next time that it comes round.

    `+15m` and `-15m` move the end. `pause` stops the clock until you type `clock resume`, and `off` takes the
    clock away.
    """

    verb = "clock"
    example = "clock until 17:30"
    time: Annotated[str, Text(longest=40, words=_TIMES, usual=True)] = ""


class WriteDocument(Command, frozen=True, kw_only=True):
    secrets: Annotated[bool, Flag(keyword="secrets")] = False
    force: Annotated[bool, Flag(keyword="force")] = False
    file: Annotated[str, Text()] = ""


class WriteSheets(WriteDocument, frozen=True, kw_only=True):
    """Write a file of sheets to print, which show the game as it stands.

    The file goes beside the session's file, unless you name another. `secrets` makes the referee's copy,
    which includes what is hidden from the players. `links` puts each invited player's own link on their page.
    Private pages go in a second file. `force` replaces a file that is not an unchanged earlier copy.
    """

    verb = "sheets"
    example = "sheets secrets"
    links: Annotated[bool, Flag(keyword="links")] = False


class WriteReport(WriteDocument, frozen=True, kw_only=True):
    """Write a report of the game so far, as an .html, .md or .csv file.

    The file goes beside the session's file, unless you name another. `secrets` makes the referee's copy,
    which includes what is hidden from the players. `force` replaces a file that is not an unchanged earlier
    copy.
    """

    verb = "report"
    example = "report battle.md"


class Quit(Command, frozen=True, kw_only=True):
    """Leave the console. Every step is already saved, and so is any open question."""

    verb = "quit"


SESSION_COMMANDS: tuple[type[Command], ...] = (
    *CORRECTION_COMMANDS,
    Odds,
    Status,
    History,
    *COMMENT_COMMANDS,
    Score,
    Help,
    Save,
    SaveAs,
    Rematch,
    Export,
    Import,
    Clock,
    WriteSheets,
    WriteReport,
    *SEAT_COMMANDS,
    Quit,
)
