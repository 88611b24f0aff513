"""What an open declaration holds.

Its units can declare nothing else, so that nobody rolls twice with one gun. Its turn cannot end, unless that
is forced.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from random import Random

from refconsole.commands.parse import ParsedCommand, parse
from refconsole.engine.action import Action
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.refusal import AgainstRules, Refusal
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import listed
from refconsole.journal.entries import Declaration
from refconsole.journal.record import digest_of
from refconsole.play.attempt import Attempt
from refconsole.play.play import Play
from refconsole.play.seats.seat import Seat

MOVED_ON = "The game has moved on since you declared it."
_MOST_NAMED = 4


def with_referee(play: Play) -> tuple[str, ...]:
    """The units of a declaration that has become the referee's open question."""
    attempt = play.waiting.attempt if play.waiting else None
    return attempt.action.actors(attempt.state) if attempt and attempt.receipt else ()


def foreseen(state: State, declarations: Iterable[Declaration], play: Play) -> tuple[State, set[str]]:
    """The board as these declarations would leave it, and those of their units that have a shot to spare."""
    attackers: set[str] = set()
    others = set(with_referee(play))
    for each in declarations:
        is_attack = False
        with suppress(Refusal):
            attempt = Attempt(parse(each.command, state, play.vocabulary), state)
            state = attempt.run(attempt.queue(each.answers)).state
            is_attack = attempt.action.has_odds
        (attackers if is_attack else others).update(each.actors)
    has_more = state.game.attacks.has_more
    return state, {label for label in attackers - others if label in state.units and has_more(state, label)}


def board_to_act_on(seat: Seat, play: Play, actors: Sequence[str], open_now: Sequence[Declaration]) -> State:
    """The seat's board after these units' open declarations. Raises `Refusal` if those leave one no shot."""
    state, spare = foreseen(seat.state, open_now, play)
    declared = {label for each in open_now for label in each.actors} - spare | set(with_referee(play))
    if held := [label for label in actors if label in declared]:
        raise Refusal(
            f"{list_labels(held)} {'are' if held[1:] else 'is'} already in a declaration that waits.",
            cure="Wait for it, or cancel it.",
        )
    return state


def refuse_if_held(seat: Seat, play: Play, parsed: ParsedCommand, open_now: Sequence[Declaration]) -> None:
    """`open_now` is the open declarations of the units that act."""
    action = Attempt(parsed, seat.state).action
    if action.moves_on and not open_now:
        return
    state = board_to_act_on(seat, play, action.actors(seat.state), open_now)
    if open_now:
        try:
            attempt = Attempt(parse(str(parsed), state, play.vocabulary), state)
            attempt.run(attempt.queue())
        except Refusal as refusal:
            raise Refusal(f"Not after the declaration that waits. {refusal.cause}") from None


def turn_of(state: State, actors: Sequence[str] = ()) -> str:
    """A key for the turn in which these units would act now."""
    part = state.game.turns.part(state, actors)
    return digest_of(state.encounter, state.turn, state.played_out, state.time_called, part)


def left_behind(play: Play, after: State) -> list[Declaration]:
    """The declarations whose turn would be over on that board, but for any that is only just begun."""
    return [
        each
        for each in play.record.seats.declarations
        if not each.is_assistants
        and (each.answers or each.asks != each.player)
        and turn_of(after, each.actors) != turn_of(play.state, each.actors)
    ]


def refuse_to_pass_over(play: Play, parsed: ParsedCommand) -> list[Declaration]:
    """For a line of the referee's. With `force` it is not refused, and this gives what it passes over."""
    passed: list[Declaration] = []
    if play.record.seats.declarations and isinstance(parsed.command, Action) and parsed.command.moves_on:
        # Any dice will do to see where it leads. If it is refused, doing it will say why.
        with suppress(Refusal):
            dice = AnswerQueue(typed=parsed.answers, rng=Random(0), console_rolls=True)
            passed = left_behind(play, play.attempt(parsed).run(dice).state)
    if passed and not parsed.forced:
        named = (f"{each.number} ({play.state.name_of(each.player)}: {each.command})" for each in passed)
        waits, them = (
            ("Declarations {} still wait", "them") if passed[1:] else ("Declaration {} still waits", "it")
        )
        raise AgainstRules(
            f"{waits.format(listed(named, most=_MOST_NAMED))}.",
            cure=f"Approve or reject {them} first, or add force to send {them} back.",
        )
    return passed
