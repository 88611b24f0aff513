"""Units go from one game to another in a force list. This module makes one, and fits one to a game."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.labels import next_label
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.dice.questions import Asked
from refconsole.engine.model.scenario import Force, ListedForces
from refconsole.engine.model.things import FactValue, NewUnit, Unit
from refconsole.engine.parameters.facts import facts_of, unit_facts
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.seats import owner_of_units, player_word
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import as_word, stem_and_number
from refconsole.engine.text.words import listed

Facts = dict[str, FactValue]
_ROOM_FOR_NUMBER = 5


def survivors_of(state: State, party: str) -> list[Unit]:
    """A side's or a player's units that are in play, or that left the table unbeaten."""
    return [unit for unit in state.held_by(party) if unit.is_force and not (unit.gone and unit.lost)]


def as_listed(state: State, units: Sequence[Unit]) -> ListedForces:
    forces, known = [], {}
    for unit in units:
        facts = _carried(state, unit.label)
        alike = unit.type, unit.side, *facts.values()
        if alike not in known:
            known[alike] = _without_usual(state, unit, facts)
        force = Force(
            to=state.name_of(unit.player or unit.side),
            type=unit.type,
            label=unit.label,
            name=unit.name,
            hidden=unit.label in state.hidden and unit.label not in state.face_down,
            face_down=unit.label in state.face_down,
            facts=known[alike],
        )
        forces.append(force)
    players = {state.name_of(unit.player): unit.side for unit in units if unit.player}
    return ListedForces(tuple(forces), players)


def _carried(state: State, label: str) -> Facts:
    facts = unit_facts(state, label)
    return {name: fact.exported(state, label) for name, fact in facts.items() if fact.carried != "never"}


def _without_usual(state: State, unit: Unit, wanted: Facts) -> Facts:
    """Drop each `if set` fact that a new unit would get anyway, so that it still follows from the others."""
    facts, types = wanted, {unit.type, state.unit_types[unit.type].plain}
    for name, fact in facts_of(state, unit.type).items():
        if fact.carried == "if set":
            fewer = {other: value for other, value in facts.items() if other != name}
            if all(_of_a_new_unit(state, unit, code, fewer).get(name) == wanted[name] for code in types):
                facts = fewer
    return facts


def _of_a_new_unit(state: State, like: Unit, code: str, facts: Facts) -> Facts:
    trial: Table[Any] = Table(state, AnswerQueue(), forced=True)
    label = next_label(state, like.label)
    try:
        state.game.units.add(trial, NewUnit(label=label, type=code, side=like.side, facts=facts))
    except (Refusal, Asked):
        return {}
    return _carried(trial.state, label)


@frozen(eq=False, repr=False)
class Placing:
    forces: tuple[Force, ...]
    """The forces to add. Each one's owner is in the game or in `seats`, and its label, if any, is free."""
    seats: dict[str, str]
    """By name, the side of each player who must be seated first."""
    changes: tuple[str, ...]
    """A sentence for each way in which this is not what the list says."""


def placing(state: State, found: ListedForces, owner: str | None) -> Placing:
    """Plan how a list joins the game. Raises `Refusal`.

    If `owner` is a player, they take every unit. If it is a side, the list's units and players all join it.
    """
    owners = _Owners(state, found, owner)
    forces = [replace(force, to=owners.of(force)) for force in found.forces]
    taken = {*map(as_word, owners.seats), *state.parties, *state.teams.values(), *state.used_labels}
    # While a correction is under way, other steps have labels that are not yet on the board.
    taken |= state.naming.reserved - set(state.naming.promised)
    board = state.copy()
    if state.naming.is_binding:
        # Each unit is given its old label as it joins.
        board.naming = evolve(state.naming, promised={})
    board.used_labels |= taken | {force.label for force in forces if force.label}
    old, new = [], []
    for place, force in enumerate(forces):
        if not force.label or force.count > 1 or force.total:
            continue
        if force.label in taken:
            stem = stem_and_number(force.label)[0][: limits.LABEL_LENGTH - _ROOM_FOR_NUMBER].rstrip("-")
            label = next_label(board, stem, bare_first=stem == force.label, apart=force.hidden)
            board.used_labels.add(label)
            if force.hidden:
                board.hidden.add(label)
            forces[place] = replace(force, label=label)
            old.append(force.label)
            new.append(label)
        taken.add(force.label)
    changes = list(dict.fromkeys(owners.changes))
    if old:
        who = "they join" if old[1:] else "it joins"
        changes.append(f"This game has already used {list_labels(old)}, so {who} as {list_labels(new)}.")
    return Placing(tuple(forces), owners.seats, tuple(changes))


class _Owners:
    def __init__(self, state: State, found: ListedForces, owner: str | None) -> None:
        self.seats: dict[str, str] = {}
        self.changes: list[str] = []
        self._state, self._players, self._owner = state, found.players, owner
        if owner:
            owner_of_units(state, owner)
            sides = dict.fromkeys(filter(None, (self._listed_side(force) for force in found.forces)))
            if len(sides) > 1:
                self.changes.append(f"The list has {listed(sides)}, and all go to {state.name_of(owner)}.")

    def of(self, force: Force) -> str:
        state, name = self._state, force.to
        if self._owner and self._owner in state.players:
            return self._owner
        side = self._owner or self._side(force)
        if name not in self._players or as_word(name) == side:
            return side
        if problem := self._why_not(name, side):
            self.changes.append(f"{problem}, so their units go to the side, {side}.")
            return side
        if as_word(name) not in state.seated:
            self.seats[name] = side
        return as_word(name)

    def _listed_side(self, force: Force) -> str:
        return self._players.get(force.to, force.to)

    def _side(self, force: Force) -> str:
        state, side = self._state, self._listed_side(force)
        if side in state.sides:
            return side
        if seat := state.players.get(side or as_word(force.to)):
            return seat
        if side:
            cure = (
                f"Say who gets its units, with to {listed(state.sides, 'or to')}. Or first type side {side}."
            )
            raise Refusal(f"The list is for {side}, which is no side of this game.", cure=cure)
        return self.seats.get(force.to) or state.game.units.default_side(state, force.type)

    def _why_not(self, name: str, side: str) -> str:
        state, word = self._state, as_word(name)
        if (seat := state.seated.get(word, self.seats.get(name, side))) != side:
            return f"{name} is on {seat} in this game"
        if word in state.players or name in self.seats:
            return ""
        if len(state.players) + len(self.seats) >= limits.PLAYERS:
            return f"There is no seat for {name}, with {limits.PLAYERS} players"
        try:
            player_word(state, name)
        except Refusal:
            return f"{name} cannot be a player's name in this game"
        return ""
