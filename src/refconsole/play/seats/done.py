"""Which players have said that they are done for the phase."""

from refconsole.engine.model.state import State
from refconsole.play.seats.seat import Seating


def phase_of(state: State) -> str:
    """Empty where players have no phase to be done with: units take turns singly, or the game is over."""
    now = state.game.heading(state)
    return f"{now.turn} {now.actor} {now.phase}" if now.phase and not state.result else ""


def who_is_done(seating: Seating) -> dict[str, bool]:
    """Of the invited players whose side has the turn."""
    state, said = seating.play.state, seating.play.record.seats.done
    if not (invited := list(seating.invitations)):
        return {}
    if state.result:
        # Play seems to go on to one who may not know of the result.
        seats = [seat for seat in map(seating.seat, invited) if seat and not seat.state.result]
        state, invited = seats[0].state if seats else state, [seat.player for seat in seats]
    phase, side = phase_of(state), state.game.heading(state).actor
    return {
        player: said.get(player) == phase for player in invited if phase and state.players[player] == side
    }
