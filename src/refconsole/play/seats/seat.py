"""An invited player, with the game as they may see it."""

from collections.abc import Hashable
from typing import Any

from attrs import field, frozen

from refconsole.engine.board.state import State
from refconsole.engine.parameter import Candidate, Parameter
from refconsole.engine.views.viewer import PUBLIC, Viewer
from refconsole.journal.entries import ASSISTANT, Entry, Invitation, Pending
from refconsole.play.play import Play
from refconsole.play.view import GameView


@frozen
class Seat:
    """Whatever a seat is told must be worked out from `view`, and never from the referee's board."""

    invitation: Invitation
    view: GameView
    offered: dict[Parameter, list[Candidate]] = field(factory=dict, eq=False)
    """What each parameter offers in an empty form, as far as that is known. Seats that see alike share it."""

    @property
    def player(self) -> str:
        return self.invitation.player

    @property
    def is_deputy(self) -> bool:
        return self.invitation.deputy

    @property
    def is_assistant(self) -> bool:
        """A deputy who has joined at a terminal, and sees everything."""
        return self.view.viewer.is_referee

    @property
    def side(self) -> str | None:
        return self.state.players.get(self.player)

    @property
    def state(self) -> State:
        return self.view.state

    def made(self, action: Entry[Any] | Pending) -> bool:
        """Whether it sent this action. An assistant's are told by their receipts from a namesake's."""
        if not action.receipt or action.receipt.startswith(ASSISTANT) != self.is_assistant:
            return False
        return action.actor == self.player.removeprefix(ASSISTANT)

    def commands(self, label: str) -> bool:
        return self.is_deputy or self.state.units[label].player == self.player


def fits(invitation: Invitation, state: State) -> bool:
    if invitation.sideless:
        return invitation.player not in state.players
    return invitation.player in state.players and invitation.player not in state.departed


class Seating:
    """The seats of one game. It keeps each player's view until the board changes."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self._board = play.state
        self._views: dict[str, GameView] = {}
        self._offered: dict[Hashable, dict[Parameter, list[Candidate]]] = {}

    @property
    def invitations(self) -> dict[str, Invitation]:
        """The invitations by name, leaving out players who have left or been replaced."""
        state = self.play.state
        return {each.player: each for each in self.play.record.seats.invitations if fits(each, state)}

    def seat(self, player: str | None) -> Seat | None:
        play, invitation = self.play, self.invitations.get(player or "")
        if player and player.startswith(ASSISTANT):
            return Seat(Invitation(player, "", deputy=True), play.view())
        if invitation is None:
            return None
        if self._board is not play.state:
            self._board, self._views, self._offered = play.state, {}, {}
        if (name := invitation.player) not in self._views:
            viewer = PUBLIC if invitation.sideless else Viewer(play.state.players[name], name)
            self._views[name] = play.view(viewer, self._views.values())
        view = self._views[name]
        return Seat(invitation, view, self._offered.setdefault(view.withheld, {}))
