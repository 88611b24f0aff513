"""Passing the turn and the round, leaving the fight, and starting a new one with its survivors."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from refconsole.engine import limits
from refconsole.engine.action import Action
from refconsole.engine.actions.objectives import EDGE, note_edge
from refconsole.engine.model.log import ARRIVAL, QUIET, Gist, Mark
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Text
from refconsole.engine.parameters.units import OneUnit, UnitGroup
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import remove_unit
from refconsole.engine.rules.schedule import sides_to_come
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.skirmish.model.events import EncounterBegan, MarksChanged, StatusChanged
from refconsole.games.skirmish.model.state import Fight
from refconsole.games.skirmish.rules.combat import require_standing
from refconsole.games.skirmish.rules.turns import begin_round, pass_round, pass_turn, standing_sides
from refconsole.games.skirmish.rules.vitality import clear_effects

_MOST_ENCOUNTERS = 99


class _Passing(Action[Fight], frozen=True):
    topic = "Turns"
    moves_on = True

    @classmethod
    def applies(cls, state: Fight) -> bool:
        return bool(standing_sides(state))


def _takers(state: Fight, chosen: Chosen) -> list[Candidate]:
    waiting = state.still_to_act()
    later = (unit.label for unit in state.order() if state.takes_turns(unit) and unit.label != state.current)
    return [
        Candidate(label, "has attacked" if label in state.attacked else "")
        if label in waiting
        else Candidate(label, "next round")
        for label in dict.fromkeys([*waiting, *later])
    ]


class Next(_Passing, frozen=True, kw_only=True):
    """Pass the turn to the next combatant who is standing.

    After the last combatant's turn, a new round begins. Name a combatant to pass every turn up to that one's,
    as after a group's attack.
    """

    verb = "next"
    example = "next"
    until: Annotated[str | None, OneUnit(title="combatant", offer=_takers, from_phones="no")] = None

    @classmethod
    def acting_parameter(cls) -> None:
        return None

    def actors(self, state: Fight) -> tuple[str, ...]:
        return (state.current,) if state.current else ()

    def perform(self, table: Table[Fight]) -> None:
        state = table.state
        if self.until and self.until == state.current:
            raise Refusal(f"It is already {self.until}'s turn.", cure="To pass it, type next.")
        if self.until and not state.takes_turns(state.units[self.until]):
            raise Refusal(f"{self.until} is out of the fight, and takes no turn.")
        pass_turn(table, self.until)


class End(_Passing, frozen=True, kw_only=True):
    """Skip every turn that is left in this round, and begin the next round.

    A skipped turn still uses up a round of that combatant's effects. To pass only one turn, use `next`.
    """

    verb = "end"
    declared_by = "referee"
    example = "end"

    def perform(self, table: Table[Fight]) -> None:
        pass_round(table)


def _leavers(state: Fight, chosen: Chosen) -> list[Candidate]:
    return legal_first(
        Candidate(label, unit.name, unit.standing) for label, unit in state.units.items() if not unit.gone
    )


def _leave(table: Table[Fight], labels: Sequence[str], status: Literal["exited", "fled"]) -> None:
    for label in labels:
        require_standing(table, label)
        table.emit(StatusChanged(label, status))
        clear_effects(table, label)


class Exit(Action[Fight], frozen=True, kw_only=True):
    """Take combatants off the edge of the table, and out of the fight.

    Leaving scores points only if the scenario has an objective for it. If that objective asks for a certain
    edge, name the edge after `via`.
    """

    verb = "exit"
    topic = "Turns"
    example = "exit kaylia via north"

    units: Annotated[tuple[str, ...], UnitGroup(offer=_leavers)]
    edge: Annotated[str | None, EDGE] = None

    def perform(self, table: Table[Fight]) -> None:
        note_edge(table, self.units, self.edge)
        _leave(table, self.units, "exited")
        via = f" via {self.edge}" if self.edge else ""
        table.say_apart(self.units, lambda labels: f"Out of the fight{via}: {list_labels(labels)}.")


class Flee(Action[Fight], frozen=True, kw_only=True):
    """Have combatants run away from the fight.

    Nobody scores for a combatant who flees. If an objective rewards leaving the table, use `exit` instead.
    """

    verb = "flee"
    topic = "Turns"
    example = "flee merc1-3"

    units: Annotated[tuple[str, ...], UnitGroup(title="combatants", offer=_leavers, standing=True)]

    def perform(self, table: Table[Fight]) -> None:
        _leave(table, self.units, "fled")
        table.say_apart(
            self.units,
            lambda labels: f"{list_labels(labels)} {'flee' if labels[1:] else 'flees'} the fight.",
            Gist("disabled"),
        )


class Encounter(Action[Fight], frozen=True, kw_only=True):
    """Begin a new fight in this session, keeping the wounds and the scores.

    The new fight starts at round 1 with no result. Give it a title if you like, and then `add` the new foes.

    Opponents who are down, dead or gone leave the roster, and characters who left the last fight come back.
    All effects and marks end. The scenario's victory terms, objectives and arrivals belong to the first fight
    and end with it, and so does anything that you had scheduled.
    """

    verb = "encounter"
    topic = "Turns"
    example = "encounter The Cellar"
    is_play = False
    moves_on = True
    title: Annotated[str, Text(longest=limits.NAME_LENGTH, usual=True)] = ""

    @classmethod
    def applies(cls, state: Fight) -> bool:
        return state.started or state.result is not None

    def perform(self, table: Table[Fight]) -> None:
        state = table.state
        if table.in_setup:
            raise Refusal("encounter cannot be part of a set-up.")
        if state.encounter >= _MOST_ENCOUNTERS:
            raise Refusal(f"A session can have at most {_MOST_ENCOUNTERS} encounters. Start a new session.")
        for matter in _left_open(state):
            table.warn(matter)
        table.emit(EncounterBegan(self.title))
        _clear_the_table(table)
        begin_round(table, 1)
        if self.title:
            table.say(f"Encounter {state.encounter}: {self.title}", Mark.NOTE)


def _left_open(state: Fight) -> Iterator[str]:
    if not state.result and (state.started or (state.scenario.objectives and not state.earlier)):
        yield "This fight has no result. To give it one, finish it before the next encounter."
    if sides_to_come(state):
        yield "Those who were still to arrive will not come."


def _clear_the_table(table: Table[Fight]) -> None:
    state = table.state
    beaten = [label for label, unit in state.units.items() if not (unit.is_character or unit.standing)]
    table.say_apart(beaten, lambda labels: f"Off the roster: {list_labels(labels)}.", QUIET)
    for label in beaten:
        remove_unit(table, label)
    returning = [label for label, unit in state.units.items() if unit.has_left]
    table.say_apart(returning, lambda labels: f"Back for the next fight: {list_labels(labels)}.", ARRIVAL)
    for label, unit in list(state.units.items()):
        clear_effects(table, label)
        if unit.marks:
            table.emit(MarksChanged(label, ()))
        if unit.has_left:
            table.emit(StatusChanged(label, "active" if unit.vitality else "down"))
