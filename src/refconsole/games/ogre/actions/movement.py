"""Entering terrain, tripping a mine and leaving the map. Ordinary movement needs no command."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from refconsole.engine.action import Action
from refconsole.engine.actions.objectives import EDGE, note_edge
from refconsole.engine.board.events import Attacker
from refconsole.engine.board.scenario_events import FeatureChanged
from refconsole.engine.dice.expression import D6, Dice
from refconsole.engine.dice.questions import Roll, roll_to_reach
from refconsole.engine.model.log import ASIDE, Sign, Try
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Word
from refconsole.engine.parameters.units import OneUnit, Units
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.features import standing_feature
from refconsole.engine.rules.hiding import reveal
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.ogre.model.events import Disabled, Stuck
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules import damage
from refconsole.games.ogre.rules.combat import Exposure, hit_surely, record
from refconsole.games.ogre.rules.movement import (
    barred,
    cannot_travel,
    hazard,
    leave,
    lose_second_move,
    travel,
)
from refconsole.games.ogre.rules.who_may_act import (
    in_play,
    offer_units,
    offering,
    out_of_turn,
    start_moving,
)

_TOPIC = "Movement"
_NO_TRIPPERS = ("missile", "structure")
_MOVERS = offering(lambda state, unit: unit.is_force, cannot_travel)


def _travellers(table: Table[Board], labels: Sequence[str]) -> list[str]:
    """Check the named units, and leave out the riders whose carrier is among them."""
    movers = [label for label in labels if in_play(table.state, label).carrier not in labels]
    for label in movers:
        if not table.state.units[label].is_force:
            raise Refusal(f"{label} is in flight. Use blast or intercept.")
        table.against_rules(*cannot_travel(table.state, label))
    return movers


def _destinations(state: Board, chosen: Chosen) -> list[Candidate]:
    units, quarry = chosen.get("units", ()), [chosen["quarry"]] if "quarry" in chosen else []
    return legal_first(
        Candidate(
            name,
            "a die to enter" if any(hazard(state, label, name) for label in units) else "",
            legal=not any(any(barred(state, label, name, quarry)) for label in units),
        )
        for name in state.rules.terrain
    )


def _quarries(state: Board, chosen: Chosen) -> list[Candidate]:
    return offer_units(
        state, lambda unit: state.is_giant(unit.label) and unit.label not in chosen.get("units", ())
    )


class Move(Action[Board], frozen=True, kw_only=True):
    """Move units into terrain, and roll for any that it could disable or trap.

    You need this command only when a unit's terrain changes. Riders go with their carrier.

    Some units may enter a town only when they are chasing an Ogre or another giant. Name that giant after
    `chasing`.
    """

    verb = "move"
    topic = _TOPIC
    example = "move gev1 hvy1 into swamp roll 2 5"
    units: Annotated[tuple[str, ...], Units(offer=_MOVERS)]
    terrain: Annotated[str, Word(keyword="into", offer=_destinations)]
    quarry: Annotated[str | None, OneUnit(keyword="chasing", title="unit", offer=_quarries)] = None

    def perform(self, table: Table[Board]) -> None:
        state, terrain = table.state, self.terrain
        movers = _travellers(table, self.units)
        quarry = [in_play(state, self.quarry).label] if self.quarry else []
        for label in movers:
            table.against_rules(*barred(state, label, terrain, quarry))
        scope = start_moving(table, movers)
        told: dict[tuple[bool, str], list[str]] = {}
        for label in movers:
            travel(table, label, terrain)
            stops = lose_second_move(table, label, terrain, scope)
            chase = f", chasing {self.quarry}" if self.quarry else ""
            result = ", with no second move" if stops else ", submerged" if state.is_submerged(label) else ""
            told.setdefault((label in state.hidden, f"{terrain}{chase}{result}"), []).append(label)
        for (_, where), labels in told.items():
            verb = "move" if labels[1:] else "moves"
            table.say(f"{list_labels(labels)} {verb} into {where}.", gist=ASIDE, about=labels)
        at_risk = [label for label in movers if hazard(state, label, terrain)]
        throws = table.roll_each([_terrain_roll(state, label, terrain) for label in at_risk])
        for label, throw in zip(at_risk, throws, strict=True):
            if throw.result == "stuck":
                table.emit(Stuck(label))
            elif throw.result == "disabled":
                table.emit(Disabled(label, snag=terrain))
            needs = f"needs {state.rules.terrain[terrain].hazard_on + 1} or more"
            is_safe = throw.result == "safe"
            many = "{units} are safe" if is_safe else f"{{units}} {throw.result}"
            sign: Sign = "miss" if is_safe else "disabled"
            gist = Try(sign, f"{label} {throw.result}", (needs,), die=throw.told, unit=label, many=many)
            table.say(f"{label} {needs}, {throw}: {throw.result}.", gist=gist)


class Exit(Action[Board], frozen=True, kw_only=True):
    """Take units off the edge of the map, with any infantry that ride on them.

    Leaving scores points only if the scenario has an objective for it. If that objective asks for a certain
    edge, name the edge after `via`.
    """

    verb = "exit"
    topic = _TOPIC
    example = "exit ogre1"
    units: Annotated[tuple[str, ...], Units(offer=_MOVERS)]
    edge: Annotated[str | None, EDGE] = None

    def perform(self, table: Table[Board]) -> None:
        movers = _travellers(table, self.units)
        start_moving(table, movers)
        table.hint(f"Check that {list_labels(movers)} can reach the edge.")
        note_edge(table, table.state.with_riders(movers), self.edge)
        for label in movers:
            leave(table, label, self.edge)


def _terrain_roll(state: Board, label: str, terrain: str) -> Roll[str]:
    result, worst = hazard(state, label, terrain), state.rules.terrain[terrain].hazard_on
    return Roll(
        "terrain",
        f"{label} enters {terrain}",
        read=lambda die: result if die <= worst else "safe",
        unit=label,
    )


def _live_mines(state: Board) -> list[str]:
    return [
        label
        for label, feature in state.features.items()
        if not feature.gone and (data := state.rules.features.get(feature.type)) and data.goes_off_on
    ]


def _cannot_trip(state: Board, label: str, mine: str) -> Iterator[str]:
    side = state.features[mine].side
    if side and state.are_friends(side, state.units[label].side):
        yield f"{mine} waits for the enemies of {side}, and {label} is none."


def _trippers(state: Board, chosen: Chosen) -> list[Candidate]:
    mines = _live_mines(state)

    def is_legal(label: str) -> bool:
        is_awaited = any(not any(_cannot_trip(state, label, mine)) for mine in mines)
        return is_awaited and state.units[label].side == state.side

    return offer_units(state, lambda unit: mines and unit.kind not in _NO_TRIPPERS, is_legal)


def _mines(state: Board, chosen: Chosen) -> list[Candidate]:
    unit = chosen.get("unit")
    return legal_first(
        Candidate(mine, state.features[mine].name, not (unit and any(_cannot_trip(state, unit, mine))))
        for mine in _live_mines(state)
    )


class Trip(Action[Board], frozen=True, kw_only=True):
    """Roll to see whether a mine goes off under a unit that has moved onto it.

    The mine is revealed whether or not it goes off. If it does, it destroys an armor unit, kills one squad of
    infantry, or takes 1d6 treads from an Ogre (house). The side that laid the mine earns the points.
    """

    verb = "trip"
    topic = _TOPIC
    example = "trip ogre1 at mine1 roll 5 3"
    has_odds = True

    unit: Annotated[str, OneUnit(offer=_trippers)]
    mine: Annotated[str, OneUnit(keyword="at", offer=_mines, features=True)]

    def perform(self, table: Table[Board]) -> None:
        state, label = table.state, self.unit
        if self.mine in state.features:
            standing_feature(state, self.mine)
        if self.mine not in _live_mines(state):
            raise Refusal(f"{self.mine} is no mine.")
        if (unit := in_play(state, label)).kind in _NO_TRIPPERS:
            raise Refusal(f"{label} does not move over the ground, so it sets off no mine.")
        if unit.carrier:
            raise Refusal(f"{label} rides on {unit.carrier}. Name the carrier.")
        table.against_rules(*out_of_turn(state, label), *_cannot_trip(state, label, self.mine))
        scope, side = start_moving(table, [label]), state.features[self.mine].side
        table.needs_no_die()
        if state.is_airborne(label):
            table.say(f"{label} flies over {self.mine}, and does not set it off (house).")
            table.settle("none")
            return
        reveal(table, [self.mine])
        cause = damage.Cause((Attacker(self.mine, side, None, Fraction(1)),) if side else (), scope)
        goes_off, chance = self._trigger(table)
        if goes_off:
            table.emit(FeatureChanged(self.mine, "destroyed"))
            self._explode(table, cause, chance)
        else:
            record(table, "mine", cause, label, "none", chance)
            table.settle("none")

    def _trigger(self, table: Table[Board]) -> tuple[bool, Fraction]:
        lead, needs = f"{self.unit} enters {self.mine}", _mine_needs(table.state, self.unit, self.mine)
        outcome, enters = f"{self.mine} goes off under {self.unit}", f"enters {self.mine}"
        gist = Try("harm", outcome, (enters,), unit=self.unit, title="Mine")
        if needs == 1:
            table.say(f"{lead}: it goes off.", gist=gist)
            return True, Fraction(1)
        working = f"goes off on {needs}{' or more' if needs < D6.sides else ''}"
        prompt = f"{lead}, which {working}"
        roll = roll_to_reach(needs, "mine", prompt, "it goes off", "it stays quiet", unit=self.unit)
        throw = table.roll(roll)
        if not throw.result:
            gist = Try("miss", f"{self.mine} stays quiet under {self.unit}", unit=self.unit)
        table.say(roll.said(throw), gist=replace(gist, working=(*gist.working, working), die=throw.told))
        return throw.result, roll.chance(bool)

    def _explode(self, table: Table[Board], cause: damage.Cause, chance: Fraction) -> None:
        state, unit = table.state, table.state.units[self.unit]
        track, loss = "squads" if unit.kind == "infantry" else state.profile(self.unit).bulk, 1
        if state.is_giant(self.unit):
            throw = table.roll(
                Roll[int]("mine-damage", f"The mine under {self.unit}", Dice(state.rules.mines.dice, 6))
            )
            gist = Try("harm", working=("damage (house)",), die=throw.told, unit=self.unit)
            table.say(f"The mine under {self.unit} (house), {throw}.", gist=gist)
            loss = throw.total
        hit_surely(table, "mine", cause, Exposure(self.unit, track=track or None, loss=loss), chance)


def _mine_needs(state: Board, label: str, mine: str) -> int:
    data, rules, unit = state.rules.features[state.features[mine].type], state.rules.mines, state.units[label]
    is_warned = unit.type in rules.warned or (
        unit.kind == "ogre" and state.profile(label).size >= rules.warned_size
    )
    return (state.is_giant(label) and not is_warned and data.under_giants) or data.goes_off_on or 1
