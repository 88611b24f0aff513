"""These actions draw on a scenario's own tables, and deal its objectives as cards."""

from collections.abc import Sequence
from typing import Annotated

from refconsole.engine.board.scenario_events import CardDealt
from refconsole.engine.board.state import Bookkeeping, State
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Word
from refconsole.engine.parameters.units import Party, parties, teams
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.tables import cards_left, draw, tables_of
from refconsole.engine.table import Table
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import counted
from refconsole.engine.views.score import objective_terms

_TOPIC = "Tables and cards"


def _tables(state: State, chosen: Chosen) -> list[Candidate]:
    return legal_first(
        Candidate(name, each.roll)
        if each.roll
        else Candidate(name, f"{(left := len(cards_left(state, name)))} left", left > 0)
        for name, each in tables_of(state).items()
    )


def _undealt(state: State, word: str) -> list[int]:
    """The cards that are left in a deck, or that have a name."""
    cards = enumerate(() if state.earlier else state.scenario.objectives)
    return [
        at for at, each in cards if not each.owner and word in (as_word(each.deck or ""), as_word(each.name))
    ]


def _decks_and_cards(state: State, chosen: Chosen) -> list[Candidate]:
    cards = [each for each in state.scenario.objectives if each.deck]
    names = [*(each.deck or "" for each in cards), *(each.name for each in cards)]
    left = {word: len(_undealt(state, word)) for word in map(as_word, names)}
    return legal_first(Candidate(word, f"{count} left", count > 0) for word, count in left.items())


def _holders(state: State, chosen: Chosen) -> list[Candidate]:
    return parties(state, chosen) + teams(state, chosen)


class _Hands(Party):
    """Sides, teams or players. One that is named twice counts twice."""

    is_list = True

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> tuple[str, ...]:
        return tuple(Party.read(self, [word], state, chosen, title)[0] for word in words)


class Draw(Bookkeeping, frozen=True, kw_only=True):
    """Draw on one of the scenario's tables, and do what its row says. `help tables` lists them.

    The console asks for the table's dice or, if it is a deck, picks a card. Without `for`, the draw is for
    the side whose turn it is.
    """

    verb = "draw"
    topic = _TOPIC

    name: Annotated[str, Word(title="table", offer=_tables)]
    party: Annotated[
        str | None, Party(keyword="for", title="side or player", offer=parties, implied=True)
    ] = None

    def perform(self, table: Table[State]) -> None:
        state = table.state
        actor = state.game.views.heading(state).actor
        side = state.units[actor].side if actor in state.units else actor
        draw(table, self.name, self.party or side or state.playing[0])


class Deal(Bookkeeping, frozen=True, kw_only=True):
    """Deal the scenario's objectives as secret cards. `help objectives` lists them.

    Name a deck to give each side or player a card at random. If you deal real cards, name the card that
    somebody drew.
    """

    verb = "deal"
    topic = _TOPIC

    cards: Annotated[str, Word(title="deck or card", offer=_decks_and_cards)]
    hands: Annotated[tuple[str, ...], _Hands(keyword="to", title="sides or players", offer=_holders)]

    def perform(self, table: Table[State]) -> None:
        state = table.state
        if (left := len(_undealt(state, self.cards))) < len(self.hands):
            raise Refusal(f"{self.cards} has {counted(left, 'card') if left else 'no card'} left to deal.")
        if gone := [state.name_of(hand) for hand in self.hands if hand in state.departed]:
            raise Refusal(f"{gone[0]} has left the game.")
        for hand in self.hands:
            cards, name = _undealt(state, self.cards), state.name_of(hand)
            place = cards[0]
            if as_word(state.scenario.objectives[place].deck or "") == self.cards:
                place = int(table.pick(f"deal {hand}", f"A card for {name}", list(map(str, cards))))
            table.emit(CardDealt(place, hand))
            card = state.scenario.objectives[place]
            table.say(
                f"Secretly dealt to {name}: {card.name}. {objective_terms(state, card)}", objective=place
            )
