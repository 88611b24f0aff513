"""The top of a phone: whose turn it is, what is wanted, and what last befell the player's units."""

from collections.abc import Sequence

from attrs import frozen

from refconsole.commands.parse import ParsedCommand
from refconsole.engine.model.log import Mark, begins_turn
from refconsole.engine.text.words import capital, counted, listed, possessive
from refconsole.engine.views.digest import BETWEEN
from refconsole.journal.record import Record
from refconsole.play.seats.asked import Asked
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.done import who_is_done
from refconsole.play.seats.holds import turn_of
from refconsole.play.seats.outcomes import Outcome
from refconsole.play.seats.rights import is_declarable
from refconsole.play.seats.seat import Seat

_NO_NEWS = ("quiet", "turn", "note", "comment", "forced")


@frozen
class Passing:
    """The button that ends a turn which is the player's own to end."""

    words: str
    command: str
    turn: str


@frozen
class Cue:
    whose_turn: str
    wanted: str
    is_urgent: bool
    """The table is waiting for this player."""


def way_to_pass(declarations: Declarations, seat: Seat) -> Passing | None:
    """None unless one of the player's units has the turn, and they have not passed it already."""
    state, passing = seat.state, seat.state.game.turns.passing
    if state.result or not (passing and is_declarable(passing)):
        return None
    own = [label for label, unit in state.units.items() if unit.player == seat.player]
    # Where several fights are going on, a unit says which is meant.
    naming = passing.acting_parameter()
    for action in (passing(), *(passing(**{naming.name: label}) for label in own if naming)):
        actors = action.actors(state)
        if any(label in own for label in actors) and not declarations.holding(actors, passing=True)[0]:
            words = "End round" if seat.view.heading.interruption else "End turn"
            return Passing(words, str(ParsedCommand(action)), turn_of(state, actors))
    return None


def cue_for(
    declarations: Declarations,
    seat: Seat,
    asked: Sequence[Asked],
    outcomes: Sequence[Outcome],
    ready: int,
    passing: Passing | None,
    to_approve: int,
) -> Cue:
    """`ready` is how many of the player's units can act now."""
    state, whose = seat.state, _whose_turn(seat, passing)
    done = who_is_done(declarations.seating)
    waits_for = next((each.waits_for for each in outcomes if each.status == "waiting"), "")
    if asked:
        question = asked[0].question
        about = f" for {question.asks}" if question.asks else ""
        return Cue(whose, f"{'Roll' if question.dice else 'Choose'}{about}, below", True)
    if state.result:
        return Cue(whose, capital(state.result), False)
    if seat.view.unfinished:
        return Cue(whose, "Wait for a correction", False)
    if state.option("phones") == "off":
        return Cue(whose, "Call your actions aloud", False)
    if to_approve:
        return Cue(whose, f"{to_approve} to approve, below", True)
    if passing:
        return Cue(whose, f"{'Act, then' if ready else 'Tap'} {passing.words}", True)
    # In a fight within the turn, or between units that take turns singly, only those with the turn are due.
    is_due = done.get(seat.player) is False and not seat.view.heading.interruption
    if is_due and ready:
        return Cue(whose, counted(ready, "unit is ready", "units are ready"), True)
    if waits_for:
        return Cue(whose, f"Waiting for {waits_for}", False)
    if is_due:
        return Cue(whose, "If finished, tap I am done", True)
    if done.get(seat.player):
        others = [state.name_of(player) for player, is_done in done.items() if not is_done]
        return Cue(whose, f"Waiting for {listed(others, most=2) or 'the referee'}", False)
    return Cue(whose, "Nothing to do yet", False)


def latest_news(record: Record, seat: Seat) -> str:
    """What last befell the player's units, or else what they last did."""
    view = seat.view
    own = {label for label, unit in seat.state.units.items() if unit.player == seat.player}
    for step in reversed(view.line[1:]):
        if all(own.isdisjoint(each.units) for each in record.entries[step].log):
            continue
        log = view.sentences(step)
        named = {label for each in log if each.mark != Mark.PHASE for label in each.units}
        entries = [each for each in view.digest(step) if each.sign not in _NO_NEWS]
        news = [each for each in entries if not own.isdisjoint(each.units)]
        if not (news or own.isdisjoint(named) or begins_turn(log)):
            news = entries
        if news:
            return BETWEEN.join([". ".join(each.outcome for each in news), *news[0].working])
    return "Nothing has happened to your units yet." if seat.side else ""


def _whose_turn(seat: Seat, passing: Passing | None) -> str:
    state, heading = seat.state, seat.view.heading
    if state.result:
        return "Game over"
    if heading.interruption:
        return "Your round" if passing else capital(heading.interruption)
    if unit := state.units.get(heading.actor):
        return f"Your turn, {unit.label}" if unit.player == seat.player else f"{unit.label}'s turn"
    if heading.actor == seat.side:
        return "Your turn"
    return f"{possessive(heading.actor)} turn" if heading.actor else heading.turn
