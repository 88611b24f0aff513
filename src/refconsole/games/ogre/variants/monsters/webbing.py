"""Web, and struggling free of web or swamp."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Alternative, Roll
from refconsole.engine.fact import Fact
from refconsole.engine.model.log import Fate
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Word
from refconsole.engine.parameters.units import OneUnit, Units
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.ogre.model.events import Acted, Credited, Disabled, Stuck, TrackChanged
from refconsole.games.ogre.model.piece import Deed, Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.combat import Outcome, record
from refconsole.games.ogre.rules.damage import Cause, amount, recompute
from refconsole.games.ogre.rules.facts import of_kind
from refconsole.games.ogre.rules.points import earners
from refconsole.games.ogre.rules.who_may_act import (
    belongs_to,
    in_play,
    offer_units,
    out_of_turn,
    scope_of,
)
from refconsole.games.ogre.variants.monsters.body import TOPIC, cannot_maneuver
from refconsole.games.ogre.variants.monsters.data import MonsterState, monster_rules
from refconsole.games.ogre.variants.monsters.events import Silenced
from refconsole.games.ogre.variants.monsters.template_attacks import offer_users, offer_victims, spend_attack

WEB, SWAMP = "web", "swamp"
_BONDS = {WEB: "frees points, and gives up this turn's move", SWAMP: "a low die frees it to move"}


def hold(table: Table[Board], label: str, points: int) -> str:
    """Set how many of a giant's points are held. Returns the outcome in words."""
    state, bulk = table.state, table.state.profile(label).bulk
    points = max(0, min(points, state.units[label].left(bulk)))
    table.emit(TrackChanged(label, "webbed", points))
    held = f"web holds {amount(state, bulk, points)}" if points else "no web is left"
    return "; ".join([held, *recompute(table, label, bulk).values()])


class Web(Action[Board], frozen=True, kw_only=True):
    """Have a monster web every unit under its template, friends included.

    Name all those units; riders are caught with their vehicle. No die is rolled. Armor and infantry are
    disabled until they roll free at the start of a turn. On an Ogre or a monster, the web holds some treads
    or body points, which slows it until it works free with `struggle`.

    In an overrun, webbing is the monster's only attack of the round.
    """

    verb = "web"
    is_attack = True
    topic = TOPIC
    example = "web mothra at ogre1 hvy1"
    monster: Annotated[str, OneUnit(offer=offer_users("web"))]
    units: Annotated[tuple[str, ...], Units(keyword="at", offer=offer_victims)]

    def perform(self, table: Table[Board]) -> None:
        cause = spend_attack(table, self.monster, "web", self.units, monster_rules(table.state).web_range)
        if len(self.units) == 1:
            table.needs_no_die()
        for label in table.state.with_riders(self.units):
            unit = table.state.units[label]
            outcome, words = _entangle(table, unit, cause)
            record(table, WEB, cause, label, outcome, Fraction(outcome != "none"))
            deed = f"{self.monster} webs {label}{unit.whereabouts}: {words}."
            if outcome == "none":
                table.say(deed)
            else:
                working = (f"{self.monster} webs it{unit.whereabouts}",)
                gist = Fate("disabled", f"{label} webbed: {words}", working, unit=label)
                table.say(deed, gist=gist, without=(self.monster, f"{label} is webbed: {words}."))


def _entangle(table: Table[Board], unit: Piece, cause: Cause) -> tuple[Outcome, str]:
    state, label = table.state, unit.label
    if state.is_giant(unit.label):
        return "damaged", hold(table, label, MonsterState.of(unit).webbed + monster_rules(state).web_holds)
    if unit.kind not in ("armor", "infantry", "post"):
        return "none", "no effect"
    table.emit(Disabled(label, snag=WEB))
    if not unit.disabled:
        table.emit(Credited(label, earners(state, cause.by)))
    if cause.scope == "round" and state.in_overrun(label):
        table.emit(Silenced(label))
        return "disabled", "disabled, and fires no more in this overrun"
    return "disabled", "disabled until it rolls free"


def bonds(unit: Piece) -> list[str]:
    """What a unit could struggle against."""
    web = [WEB] if MonsterState.of(unit).webbed else []
    return [*web, SWAMP] if unit.stuck and unit.kind == "monster" else web


def open_bonds(state: Board, label: str) -> list[str]:
    """What it may struggle against now."""
    return [bond for bond in bonds(state.units[label]) if not any(cannot_struggle(state, label, bond))]


def cannot_struggle(state: Board, label: str, bond: str, scope: Scope = "turn") -> Iterator[str]:
    yield from cannot_maneuver(state, label)
    if state.done(label, f"struggled.{bond}", scope):
        yield f"{label} has struggled against the {bond} this turn."
    if bond == WEB and state.done(label, Deed.MOVED, scope):
        yield f"{label} has moved this turn, so it cannot work at the web."
    if state.in_overrun(label):
        yield f"{label} is in the overrun."


def _captives(state: Board, chosen: Chosen) -> list[Candidate]:
    return offer_units(state, bonds, partial(open_bonds, state))


def _bonds(state: Board, chosen: Chosen) -> list[Candidate]:
    open_to = open_bonds(state, chosen["unit"]) if "unit" in chosen else _BONDS
    return legal_first(Candidate(bond, effect, bond in open_to) for bond, effect in _BONDS.items())


class Struggle(Action[Board], frozen=True, kw_only=True):
    """Have an Ogre or a monster try to work free of web, or a monster try to get out of swamp.

    A unit may try once in its turn. To struggle against web it must not have moved, and it cannot move
    afterwards, but it may still attack.
    """

    verb = "struggle"
    topic = TOPIC
    example = "struggle ogre1 roll 3"
    unit: Annotated[str, OneUnit(offer=_captives)]
    bond: Annotated[str | None, Word(title="web or swamp", offer=_bonds)] = None

    def perform(self, table: Table[Board]) -> None:
        state, label = table.state, self.unit
        unit = in_play(state, label)
        holding = [bond for bond in bonds(unit) if self.bond in (None, bond)]
        if not holding:
            rolled = " It rolls to recover as its turn starts." if unit.snags else ""
            raise Refusal(f"{label} has no {self.bond or 'web or swamp'} to struggle against.{rolled}")
        scope = scope_of(table, [label])
        table.against_rules(*out_of_turn(state, label))
        allowed = [
            each for each in holding if table.forced or not any(cannot_struggle(state, label, each, scope))
        ]
        holding = allowed or holding[:1]
        bond = holding[0]
        if len(holding) > 1:
            choices = (Alternative(each, _BONDS[each]) for each in holding)
            bond = table.choose("struggle-against", f"What does {label} struggle against?", choices)
        table.against_rules(*cannot_struggle(state, label, bond, scope))
        belongs_to(table, "move", [label], scope)
        table.emit(Acted(label, f"struggled.{bond}", scope=scope))
        (_tear_web if bond == WEB else _climb_out)(table, unit, scope)


def _tear_web(table: Table[Board], unit: Piece, scope: Scope) -> None:
    throw = table.roll(
        Roll(
            "struggle-web",
            f"{unit.label} struggles against {MonsterState.of(unit).webbed} points of web",
            Dice.parse(monster_rules(table.state).web_frees),
            read=lambda total: max(0, min(total, MonsterState.of(unit).webbed)),
            show=lambda freed: f"frees {freed}",
            unit=unit.label,
        )
    )
    table.emit(Acted(unit.label, Deed.HALTED, scope=scope))
    outcome = hold(table, unit.label, MonsterState.of(unit).webbed - throw.result)
    cost = "does not move this turn"
    gist = Fate("gain", f"{unit.label} struggles: {outcome}", (cost,), die=throw.told, unit=unit.label)
    table.say(f"{unit.label} struggles, {throw}: {outcome}. It {cost}.", gist=gist)


def _climb_out(table: Table[Board], unit: Piece, scope: Scope) -> None:
    highest = monster_rules(table.state).swamp_escape
    roll = Roll(
        "struggle-swamp",
        f"{unit.label} struggles{unit.whereabouts}",
        read=lambda die: die <= highest,
        show=lambda free: "free to move" if free else "stuck for the turn",
        unit=unit.label,
    )
    throw = table.roll(roll)
    if throw.result:
        table.emit(Stuck(unit.label, False))
    table.say(roll.said(throw))


def _put_webbed(table: Table[Board], label: str, points: int) -> None:
    state, bulk = table.state, table.state.profile(label).bulk
    if points > (left := state.units[label].left(bulk)):
        raise Refusal(f"{label} has only {amount(state, bulk, left)} to hold.")
    table.say(f"On {label}, {hold(table, label, points)}.")


WEBBED = Fact(
    name="webbed",
    carried="if set",
    help="How many of its treads or body points are held by web, and so do not help it move.",
    applies=of_kind("ogre", "monster"),
    put=_put_webbed,
)
