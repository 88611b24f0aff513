"""These rules seat sides and players, whose names never clash, and pass units and places between them."""

from collections.abc import Sequence
from typing import Literal

from refconsole.engine import limits
from refconsole.engine.board.events import (
    OptionSet,
    PlayerLeft,
    PlayerReplaced,
    PlayerSeated,
    SideJoined,
    UnitGiven,
)
from refconsole.engine.board.state import S, State
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import QUOTES, as_word, folded, new_word
from refconsole.engine.text.words import advice, plain_text, quoted


def unused_word(state: State, typed: str, what: str) -> str:
    """Check a new side's or player's name, which nothing else may have."""
    word = new_word(typed, f"a {what}", limits.NAME_LENGTH if what == "player" else limits.LABEL_LENGTH)
    if word in state.game.synonyms.reserved:
        raise Refusal(f"{word} is a keyword, so it cannot be a {what}. Pick another word.")
    for owner, taken in (
        ("side", state.sides),
        ("team", state.teams.values()),
        ("player", state.players),
        ("unit", state.used_labels),
    ):
        if word in taken:
            raise Refusal(f"{word} has already named a {owner} in this game. Pick another {what}.")
    return word


def player_word(state: State, name: str) -> str:
    """Check a new player's name, and return its one-word form."""
    return unused_word(state, as_word(plain_text(name, "the name", limits.NAME_LENGTH)) or name, "player")


def newcomer(state: State, name: str, what: Literal["side", "player"]) -> str:
    """Check that there is room for one more side or player of this name, and return its word."""
    present, most = (state.sides, limits.SIDES) if what == "side" else (state.players, limits.PLAYERS)
    if len(present) >= most:
        raise Refusal(f"A game can have at most {most} {what}s.")
    return unused_word(state, name, what) if what == "side" else player_word(state, name)


def shown_name(name: str) -> str | None:
    """A player's name as it is shown, or None if that is the same as its one-word form."""
    return None if name == as_word(name) else " ".join(name.split())


def team_word(state: State, typed: str, side: str) -> str:
    if folded(typed) == side:
        raise Refusal(f"{side} has already named a side in this game. Pick another team.")
    return folded(typed) if folded(typed) in state.teams.values() else unused_word(state, typed, "team")


def side_and_player(state: State, party: str) -> tuple[str, str | None]:
    if party in state.players:
        return state.players[party], party
    if party not in state.sides:
        raise Refusal(f"There is no side or player {quoted(party)}. {advice(party, state.parties)}")
    return party, None


def owner_of_units(state: State, party: str) -> tuple[str, str | None]:
    if party in state.departed:
        name = state.name_of(party)
        raise Refusal(
            f"{name} has left the game.",
            cure=f"To seat them again: player {party} on {state.players[party]}.",
        )
    return side_and_player(state, party)


def add_sides(table: Table[S]) -> None:
    """The first events of a game: its options, sides and players."""
    state = table.state
    for option in state.game.options:
        table.emit(OptionSet(option.name, state.scenario.options.get(option.name, option.default)))
    for side in state.scenario.sides:
        name = unused_word(state, side.name, "side")
        table.emit(SideJoined(name, side.team and team_word(state, side.team, name)))
        for player in side.player_names:
            word = player_word(state, player)
            table.emit(PlayerSeated(word, name, shown_name(player)))


def units_of(state: State, party: str) -> list[str]:
    """A player's units, or those that a side holds itself. Lost ones count, since they may return."""
    return [label for label, unit in state.units.items() if (unit.player or unit.side) == party]


def hand_over(table: Table[S], labels: Sequence[str], owner: str) -> None:
    state = table.state
    side, player = owner_of_units(state, owner)
    if defectors := [label for label in labels if state.units[label].side != side]:
        table.against_rules(f"{list_labels(defectors)} would change sides.")
    table.say_apart(labels, lambda some: f"Handed to {state.name_of(owner)}: {list_labels(some)}.")
    for label in labels:
        table.emit(UnitGiven(label, side, player))


def unseat(table: Table[S], player: str) -> None:
    state = table.state
    side = _side_of(state, player, "removed")
    if player in state.departed:
        raise Refusal(f"{state.name_of(player)} has already left.")
    table.emit(PlayerLeft(player))
    table.say(f"{state.name_of(player)} leaves the game, and stays in the standings.")
    hand_over(table, units_of(state, player), side)


def take_chair(table: Table[S], player: str, name: str) -> None:
    state, name = table.state, name.strip(QUOTES).strip()
    side, was = _side_of(state, player, "renamed"), state.name_of(player)
    word = player if as_word(name) == player else player_word(state, name)
    table.emit(PlayerReplaced(player, word, shown_name(name)))
    if word == player:
        table.say(f"{was} is now written {state.name_of(word)}.")
    else:
        table.say(f"{state.name_of(word)} takes over from {was} on {side}, with the units and the score.")


def _side_of(state: State, player: str, done: str) -> str:
    if player not in state.players:
        raise Refusal(f"{player} is a side, and cannot be {done}. Name a unit or a player.")
    return state.players[player]
