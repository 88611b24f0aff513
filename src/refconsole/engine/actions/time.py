"""These actions schedule things for a later turn, and set the last turn."""

from typing import Annotated

from refconsole.engine.board.scenario_events import ForceScheduled, LastTurnCalled, ReminderScheduled
from refconsole.engine.board.state import Bookkeeping, State
from refconsole.engine.model.log import Mark
from refconsole.engine.model.scenario import Force, Reminder, concealment
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.types import Flag, Number, Text
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import try_force
from refconsole.engine.rules.schedule import describe_units, last_turn
from refconsole.engine.table import Table
from refconsole.engine.text.names import ends_in
from refconsole.engine.text.words import capital, joined

_TOPIC = "Turns"
_TURNS_OFFERED = 6


def later_turns(state: State, chosen: Chosen) -> list[Candidate]:
    return [Candidate(str(state.turn + ahead)) for ahead in range(1, _TURNS_OFFERED + 1)]


def _turns_from_now(state: State, chosen: Chosen) -> list[Candidate]:
    return [Candidate(str(state.turn), "this one"), *later_turns(state, chosen)]


def schedule_force(table: Table[State], force: Force, turn: int) -> None:
    state = table.state
    _check_is_ahead(table, turn, state.side_of(force.to), "Name a later one, or leave it out.")
    for reason in try_force(table, force):
        table.against_rules(reason)
    table.emit(ForceScheduled(force))
    due = f"Due for {state.name_of(force.to)} in {state.game.turns.word} {turn}"
    table.say(f"{due}: {joined(describe_units(state, force), concealment(force))}.", secret=True)


def _check_is_ahead(table: Table[State], turn: int, side: str, cure: str) -> None:
    state, word = table.state, table.state.game.turns.word
    if state.game.turns.has_begun(state, turn, side):
        raise Refusal(f"{capital(word)} {turn} has already begun.", cure=cure)
    if turn > (last := last_turn(state) or turn):
        table.warn(f"The game ends with {word} {last}, before this is due.")


class Remind(Bookkeeping, frozen=True, kw_only=True):
    """Set a reminder, which appears in the log as a later turn begins.

    Give the turn's number, and then the text. Begin or end the text with `secret` to keep it from the
    players.
    """

    verb = "remind"
    topic = _TOPIC
    example = "remind 4 Night falls"

    turn: Annotated[int, Number(low=1, offer=later_turns)]
    secret: Annotated[bool, Flag(keyword="secret")] = False
    text: Annotated[str, Text()]

    def perform(self, table: Table[State]) -> None:
        state = table.state
        _check_is_ahead(table, self.turn, state.playing[0], "Name a later one, or write a note.")
        is_secret = self.secret or ends_in(self.text, "secret")
        table.emit(ReminderScheduled(Reminder(self.turn, self.text, secret=is_secret)))
        readers = "for you alone" if is_secret else "for all to see"
        table.say(f"Due in {state.game.turns.word} {self.turn}, {readers}: {self.text}", secret=True)


class LastTurn(Bookkeeping, frozen=True, kw_only=True):
    """End the game when every side has played this turn, or a later turn that you name.

    This replaces the scenario's own limit, so a later number also gives more turns to a game that has played
    its last.
    """

    verb = "last-turn"
    topic = _TOPIC
    example = "last-turn 6"

    turn: Annotated[int | None, Number(low=1, offer=_turns_from_now, usual=True)] = None

    def perform(self, table: Table[State]) -> None:
        state, word = table.state, table.state.game.turns.word
        turn, was = self.turn or state.turn, last_turn(state)
        if turn < state.turn:
            raise Refusal(
                f"This is already {word} {state.turn}.", cure="Name this one or a later one, or use finish."
            )
        if state.time_called:
            table.against_rules("Time has already been called.")
        table.emit(LastTurnCalled(turn))
        instead = f", in place of {word} {was}" if was not in (None, turn) else ""
        table.say(f"{capital(word)} {turn} will be the last{instead}.", Mark.NOTE)
