"""Carrying out a line: as the answer to an open question, or as a command."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Protocol

from attrs import evolve

from refconsole.commands import session_commands
from refconsole.commands.draft import tokens
from refconsole.commands.force_list_commands import Export, Import
from refconsole.commands.help import help_on
from refconsole.commands.parse import ParsedCommand, parse, parse_for_odds
from refconsole.commands.plain_text import party_page
from refconsole.commands.step_commands import (
    Amend,
    Bookmark,
    Continue,
    Delete,
    Discarded,
    Goto,
    Insert,
    Redo,
    Skip,
    Uncomment,
    Undo,
)
from refconsole.engine.action import Action
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Answer
from refconsole.engine.model.scenario import ListedForces
from refconsole.engine.odds import odds
from refconsole.engine.refusal import Refusal
from refconsole.engine.views.score import score_page
from refconsole.play.answer_lines import interruption
from refconsole.play.attempt import Attempt
from refconsole.play.comments import commenting
from refconsole.play.history import discarded_dice, history_page
from refconsole.play.play import Play
from refconsole.play.reply import Reply


class ForceFiles(Protocol):
    """The file access that `export` and `import` need, which the host supplies. No phone can reach it."""

    def read(self, file: str, state: State, kept: ListedForces | None) -> ListedForces:
        """`kept` is what an earlier step read from this file. It is used if the file is gone."""

    def export(self, command: Export, state: State, *, only_say: bool = False) -> list[str]:
        """Returns what it did, or would do."""


def attempt_for(
    play: Play, parsed: ParsedCommand, files: ForceFiles, most_work: float = inf
) -> tuple[Attempt, Sequence[Answer]]:
    """The action that a command makes or corrects, and the old answers that it keeps."""
    kept: Sequence[Answer] = ()
    match command := parsed.command:
        case Continue():
            return play.planner.continuing(forced=command.force), kept
        case Amend():
            attempt, kept = play.planner.amending(command.step, command.command, most_work)
        case Insert():
            attempt = play.planner.inserting(command.step, command.command)
        case _:
            attempt = play.attempt(parsed)
    if isinstance(inner := attempt.parsed.command, Import):
        found = files.read(inner.file, attempt.state, attempt.parsed.force_list)
        attempt = evolve(attempt, parsed=evolve(attempt.parsed, force_list=found))
    return attempt, kept


def carry_out(
    play: Play,
    line: str,
    files: ForceFiles,
    *,
    may_change: Callable[[ParsedCommand | None], None],
    rescuing: bool,
) -> Reply:
    """Raises `Refusal`. It calls `may_change` before any change, and that may refuse too.

    A command that is not about the game itself comes back as the reply's `request`.
    """
    if line.startswith("#") or not (line or play.waiting):
        return Reply()
    if play.waiting and play.question:
        interrupting = interruption(line, play.question, play.vocabulary, rescuing=rescuing)
        if interrupting in (None, Undo):
            may_change(None)
            return play.cancel(play.waiting) if interrupting else play.answer(play.waiting, line)
    elif [word.lower() for word in tokens(line)] in (["back"], ["cancel"]):
        raise Refusal("No question is open. To take back a step, type undo.")
    parsed = parse(line, play.state, play.vocabulary)
    if parsed.command.changes_game:
        may_change(parsed)
    return _obey(play, parsed, files)


def _obey(play: Play, parsed: ParsedCommand, files: ForceFiles) -> Reply:
    match command := parsed.command:
        case Action() | Import() | Amend() | Insert() | Continue():
            return play.act(*attempt_for(play, parsed, files))
        case Export():
            return Reply.saying(" ".join(files.export(command, play.state)))
        case Undo() | Redo() | Goto():
            return play.move(command)
        case Delete() | Skip():
            return play.drop(command)
        case Bookmark() | Uncomment():
            change = commenting(play, command)
            play.record.comments = change.comments
            return Reply.saying(change.done)
        case Discarded():
            return Reply(pages=(discarded_dice(play.record, play.line),))
        case session_commands.Odds():
            attempt = Attempt(parse_for_odds(command.command, play.state, play.vocabulary), play.state)
            return Reply(odds=odds(play.state, attempt.action, forced=attempt.parsed.forced))
        case session_commands.History():
            return Reply(pages=(history_page(command.subject, play.record, play.line, play.state),))
        case session_commands.Score():
            return Reply(pages=(score_page(play.state),))
        case session_commands.Status(unit=str(party)) if party in play.state.parties:
            return Reply(pages=(party_page(play.state, party),))
        case session_commands.Help():
            return Reply(pages=tuple(help_on(command.subject, play.state, play.vocabulary)))
    return Reply(request=command)
