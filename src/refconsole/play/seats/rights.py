"""What a seat may declare."""

from collections.abc import Collection
from typing import Any, TypeGuard

from refconsole.commands.draft import tokens
from refconsole.commands.parse import ParsedCommand, parse
from refconsole.commands.seat_commands import Approve, Reject, ShowQueue
from refconsole.commands.step_commands import Undo
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine import limits
from refconsole.engine.action import Action, Command
from refconsole.engine.parameter import Parameter
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import list_labels
from refconsole.journal.record import Record
from refconsole.play.seats.seat import Seat

_FOR_DEPUTIES = (ShowQueue, Approve, Reject)


def is_declarable(command: type[Command]) -> TypeGuard[type[Action[Any]]]:
    return issubclass(command, Action) and command.is_play and command.declared_by != "referee"


def may_send(seat: Seat, command: type[Command]) -> bool:
    if seat.is_assistant and (issubclass(command, Action) or command is Undo):
        return True
    return is_declarable(command) or (seat.is_deputy and command in _FOR_DEPUTIES)


def may_give(seat: Seat, parameter: Parameter) -> bool:
    return seat.is_deputy or parameter.type.from_phones != "no"


def may_send_now(seat: Seat, command: type[Command]) -> bool:
    """Whether a terminal should offer a command. A player can pass only a turn of their own."""
    if not may_send(seat, command):
        return False
    if seat.is_assistant or not (is_declarable(command) and command.moves_on):
        return True
    return any(seat.state.units[label].player == seat.player for label in command().actors(seat.state))


def may_name(seat: Seat, command: type[Command], parameter: Parameter, word: str) -> bool:
    """Whether a terminal should offer a word for a parameter. A player acts only with their own side."""
    unit = seat.state.units.get(word.partition(".")[0])
    if unit and is_declarable(command) and parameter is command.acting_parameter():
        may_join = command.declared_by == "team" and seat.state.are_friends(unit.side, seat.side or "")
        return may_join or seat.commands(unit.label)
    return may_give(seat, parameter)


def check_words(line: str) -> None:
    """Raises `Refusal` for a line with so many words that parsing it would be slow."""
    if (count := len(tokens(line))) > limits.DECLARATION_WORDS:
        raise Refusal(
            f"That has {count:,} words; the limit from a phone "
            f"or a joined terminal is {limits.DECLARATION_WORDS}.",
            cure="Give the dice when you are asked, or call it aloud.",
        )


def read_line(
    seat: Seat, line: str, vocabulary: Vocabulary, also: Collection[type[Command]] = ()
) -> ParsedCommand:
    """Raises `Refusal` unless the seat may send that kind of command, or it is among those in `also`."""

    def check(command: type[Command]) -> None:
        if not (may_send(seat, command) or command in also):
            who = "the referee whose console holds the game" if seat.is_assistant else "the referee"
            raise Refusal(f"Only {who} can use {command.verb}.")

    if not (words := tokens(line)):
        raise Refusal("The command is empty.")
    # The verb is checked before parsing, so that a referee's command is refused without hints on its use.
    if len(named := vocabulary.matching(words[0])) == 1 and not seat.state.is_named(words[0].lower()):
        check(named[0])
    parsed = parse(line, seat.state, vocabulary)
    check(type(parsed.command))
    return parsed


def needs_referee(seat: Seat, parsed: ParsedCommand, action: Action[Any]) -> bool:
    """Whether an action needs approval even under `option phones trusted`.

    Raises `Refusal` if the seat may not declare it at all.
    """
    state, actors = seat.state, action.actors(seat.state)
    if seat.is_assistant or (seat.is_deputy and not action.moves_on):
        return False
    if parsed.forced:
        raise Refusal("Only the referee can force an action.")
    given = [each for each in action.parameters() if getattr(action, each.name) != each.default]
    for parameter in given:
        if not may_give(seat, parameter):
            raise Refusal(f"{parameter.type.keyword} is a ruling, which only the referee can make.")
    if action.moves_on and not (actors and all(getattr(action, each.name) in actors for each in given)):
        raise Refusal(f"Only the referee can use {action.verb}, except to end a turn of your own.")
    if not actors:
        raise Refusal("A player can act only with units of their own.")
    others = [label for label in actors if state.units[label].player != seat.player]
    foes = [label for label in others if not state.are_friends(state.units[label].side, seat.side or "")]
    # Team-mates' units may join in, but only alongside one of the player's own.
    may_join = action.declared_by == "team" and len(others) < len(actors)
    if barred := foes if may_join else others:
        raise Refusal(f"{list_labels(barred)} {'are' if barred[1:] else 'is'} not yours.")
    return bool(others) or any(each.type.from_phones == "with approval" for each in given)


def check_undo(seat: Seat, record: Record, undo: Undo) -> None:
    """An assistant may take back one step: their own, while it is the newest and no part of a correction."""
    newest, corrections = record.entries[record.head], record.corrections.made
    is_corrected = record.unfinished or (corrections and corrections[-1].after == record.head)
    if undo != Undo() or is_corrected or not seat.made(newest):
        raise Refusal(
            "You can undo only a step of your own, while it is the newest.", cure="Ask the referee."
        )
