"""These actions add sides and players, and hand units from one owner to another."""

from collections.abc import Sequence
from typing import Annotated

from attrs import evolve

from refconsole.engine.board.events import PlayerSeated, SideJoined
from refconsole.engine.board.labels import units_in_play_of
from refconsole.engine.board.state import Bookkeeping, State
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Name, Number, PersonName
from refconsole.engine.parameters.units import Party, Units, parties, sides, units_in_play
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.seats import (
    hand_over,
    newcomer,
    shown_name,
    units_of,
)
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import as_word

_TOPIC = "Players"


def _givable(state: State, chosen: Chosen) -> list[Candidate]:
    holders = {unit.player or unit.side for unit in state.units.values()}
    wholesale = (Candidate(party, "all their units") for party in state.parties if party in holders)
    return [*units_in_play(state, chosen), *wholesale]


def _new_owners(state: State, chosen: Chosen) -> list[Candidate]:
    named = chosen.get("units", ())
    present = {state.units[word].side if word in state.units else state.side_of(word) for word in named}
    return legal_first(
        evolve(each, legal=each.legal and present <= {state.side_of(each.word)})
        for each in parties(state, chosen)
    )


def _budgets(state: State, chosen: Chosen) -> list[Candidate]:
    usual = dict.fromkeys(map(state.budget_of, state.players))
    return [Candidate(str(budget)) for budget in usual if budget is not None]


class Seat(Bookkeeping, frozen=True, kw_only=True):
    """Add a player to a side, at any time in the game.

    The name may have spaces and be in any script, and it is shown as you type it. In later commands you can
    write it out, or as one word such as `mary-ann`.

    The same command moves a player who has no units to another side, or gives a player a new `budget`
    of points to spend on units.
    """

    verb = "player"
    topic = _TOPIC
    example = "player Mary Ann on red"
    name: Annotated[str, PersonName()]
    side: Annotated[str, Party(keyword="on", offer=sides)]
    budget: Annotated[int | None, Number(keyword="budget", offer=_budgets)] = None

    def perform(self, table: Table[State]) -> None:
        state, player = table.state, as_word(self.name)
        if self.budget is not None and not state.game.units.has_points:
            raise Refusal("This game's units cost no points.", cure="Leave out budget.")
        is_seated = state.seated.get(player) == self.side
        if player not in state.players:
            newcomer(state, self.name, "player")
        elif is_seated and self.budget is None:
            cure = "If this is somebody else, add a surname or a number."
            raise Refusal(f"{state.name_of(player)} is already on {self.side}.", cure=cure)
        elif not is_seated and (held := units_in_play_of(state, player)):
            cure = "Give them to somebody else first."
            raise Refusal(f"{state.name_of(player)} still has {list_labels(held)}.", cure=cure)
        table.emit(PlayerSeated(player, self.side, None if is_seated else shown_name(self.name), self.budget))
        budget = "" if self.budget is None else f", with a budget of {self.budget}"
        table.say(f"{state.name_of(player)} {'is' if is_seated else 'takes a seat'} on {self.side}{budget}.")


class AddSide(Bookkeeping, frozen=True, kw_only=True):
    """Add a new side to the game. It plays last, unless you name the side that it comes `after`."""

    verb = "side"
    topic = _TOPIC
    example = "side green"
    name: Annotated[str, Name(title="name")]
    after: Annotated[str | None, Party(keyword="after", title="side", offer=sides)] = None

    def perform(self, table: Table[State]) -> None:
        table.emit(SideJoined(newcomer(table.state, self.name, "side"), after=self.after))
        table.say(f"A new side joins: {self.name}{f', after {self.after}' if self.after else ''}.")


class _HeldUnits(Units):
    """Units, where a player or a side stands for those that it holds."""

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> tuple[str, ...]:
        labels: list[str] = []
        for word in super().read(words, state, chosen, title):
            labels += (held := [word] if word in state.units else units_of(state, word))
            if not held:
                but = " without a player" if word in state.sides else ""
                raise Refusal(f"No units{but} belong to {state.name_of(word)}.")
        return tuple(dict.fromkeys(labels))


class Give(Bookkeeping, frozen=True, kw_only=True):
    """Hand units to a player, or back to their side. Points already scored stay where they are.

    To hand over all of a player's units, name that player in place of the units. Name a side to hand over
    those of its units that no player has.
    """

    verb = "give"
    topic = _TOPIC
    example = "give ann to bob"

    units: Annotated[tuple[str, ...], _HeldUnits(offer=_givable, parties=True)]
    owner: Annotated[str, Party(keyword="to", title="player", offer=_new_owners)]

    def perform(self, table: Table[State]) -> None:
        hand_over(table, self.units, self.owner)
