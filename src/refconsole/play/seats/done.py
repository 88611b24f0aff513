"""Which players have said that they are done for the phase."""

from refconsole.engine.board.state import State
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import listed
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.holds import foreseen
from refconsole.play.seats.seat import Seat, Seating


def say_done(declarations: Declarations, seat: Seat, is_done: bool) -> str:
    """It is said of the phase that the player's waiting declarations lead to, so approving them keeps it."""
    if seat.player not in who_is_done(declarations.seating):
        has_phases = _phases_left(seat.state)
        raise Refusal("It is not your side's turn." if has_phases else "There is no phase to be done with.")
    play = declarations.play
    own = play.record.seats.declared_by(seat.player)
    phases = _phases_left(foreseen(seat.state, own, play)[0]) or _phases_left(seat.state)
    declarations.change(done=play.record.seats.done | {seat.player: phases[0] if is_done else ""})
    return f"You are {'done' if is_done else 'not done'} for this phase."


def who_is_done(seating: Seating) -> dict[str, bool]:
    """Whether each invited player of the side that has the turn has said that they are done."""
    state, said = seating.play.state, seating.play.record.seats.done
    if not (invited := list(seating.invitations)):
        return {}
    if state.result:
        # A player from whom the result is hidden still sees the game as going on.
        seats = [seat for seat in map(seating.seat, invited) if seat and not seat.state.result]
        if not seats:
            return {}
        state, invited = seats[0].state, [seat.player for seat in seats]
    phases, side = _phases_left(state), state.game.views.heading(state).actor
    return {
        player: said.get(player) in phases
        for player in invited
        if phases and state.players.get(player) == side
    }


def describe_not_done(seating: Seating, *, only_once_begun: bool = True) -> str:
    """Not every table says `done`, so by default this is empty until one player has."""
    done = who_is_done(seating)
    if not done or (only_once_begun and not any(done.values())):
        return ""
    names = [seating.play.state.name_of(player) for player, is_done in done.items() if not is_done]
    return f"Not done: {listed(names)}" if names else "All phones are done"


def _phases_left(state: State) -> list[str]:
    """A key for this phase, and for each later one of the turn. A game that is over has none."""
    now = state.game.views.heading(state)
    phases = now.phases[now.phases.index(now.phase) :] if now.phase and not state.result else ()
    return [f"{now.turn} {now.actor} {phase}" for phase in phases]
