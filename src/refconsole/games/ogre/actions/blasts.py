"""The blast of a cruise missile, or of an Ogre that detonates."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.model.log import ASIDE, Aside
from refconsole.engine.parameter import Candidate, Chosen, Ref
from refconsole.engine.parameters.units import OneUnit, standing_features
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.features import standing_feature
from refconsole.engine.rules.hiding import reveal
from refconsole.engine.table import Table
from refconsole.games.ogre.actions.missiles import TOPIC, in_flight
from refconsole.games.ogre.actions.parameter_types import Ranged, UnitsAtRanges
from refconsole.games.ogre.model.events import Destroyed
from refconsole.games.ogre.model.game_data import CERTAIN, HOPELESS, band
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS, INCHES_PER_HEX, Track
from refconsole.games.ogre.rules.combat import Exposure, FeatureExposure, Strike, resolve
from refconsole.games.ogre.rules.damage import Cause, attacker, destroy, feature_data
from refconsole.games.ogre.rules.shooting import open_fire
from refconsole.games.ogre.rules.who_may_act import in_play, offer_units, offering, out_of_turn, spared


def _in_reach(state: Board, chosen: Chosen) -> list[Candidate]:
    units = offer_units(state, lambda unit: unit.is_force and unit.label != chosen.get("ogre"))
    return units + standing_features(state)


def _too_early(state: Board, label: str) -> Iterator[str]:
    if not state.units[label].exploding:
        yield from out_of_turn(state, label)


def _cannot_detonate(state: Board, label: str) -> Iterator[str]:
    yield from out_of_turn(state, label)
    if "bomb" not in state.profile(label).traits and not state.allows("self-destruct"):
        yield "This game has no self-destruct: see option self-destruct."
    if not state.units[label].treads:
        yield f"{label} needs a tread to detonate."


_AROUND = UnitsAtRanges(keyword="at", title="units range N", offer=_in_reach, usual=True, features=True)


class Blast(Action[Board], frozen=True, kw_only=True):
    """Explode a cruise missile, and roll for the units and features around it.

    After `at`, name what is near the missile, and follow each group with `range` and its distance. `help
    missiles` gives the odds at each distance.

    Give the dice in the order that you named the targets. Each vehicle and each squad takes one die. An Ogre
    takes one for each weapon, and then one for every 5 treads.
    """

    verb = "blast"
    is_attack = True
    topic = TOPIC
    example = "blast cm1 at hvy1 range 0 gev1 hvy2 range 3 roll 4 2"
    missile: Annotated[str, OneUnit(offer=offering(lambda state, unit: unit.kind == "missile", _too_early))]
    units: Annotated[Ranged, _AROUND] = ()

    def perform(self, table: Table[Board]) -> None:
        missile = in_flight(table.state, self.missile)
        table.against_rules(*_too_early(table.state, self.missile))
        if not missile.exploding and missile.launched_by in table.state.units:
            # It may not be set off on what its launcher may not attack, though the blast may reach that.
            for label in (label for label, distance in self.units if not distance):
                table.against_rules(*spared(table.state, missile.launched_by, label))
        scope = "turn" if missile.exploding else open_fire(table, [self.missile])
        reveal(table, [self.missile])
        table.say(f"{self.missile} explodes.", gist=Aside(cause=f"Missile {self.missile} explodes"))
        _explode(table, missile, self.units, scope)


class Detonate(Action[Board], frozen=True, kw_only=True):
    """Set off Goliath's bomb, or have an Ogre destroy itself.

    The explosion is that of a cruise missile (house), so name the targets and their distances as for `blast`.
    The Ogre must have at least one tread left, and it is destroyed. An Ogre without a bomb needs the option
    `self-destruct`.
    """

    verb = "detonate"
    is_attack = True
    topic = TOPIC
    example = "detonate goliath1 at cp1 range 0 hvy1 range 2 roll 4"
    ogre: Annotated[str, OneUnit(offer=offering(lambda state, unit: unit.kind == "ogre", _cannot_detonate))]
    units: Annotated[Ranged, _AROUND] = ()

    def perform(self, table: Table[Board]) -> None:
        ogre = in_play(table.state, self.ogre)
        if ogre.kind != "ogre":
            raise Refusal(f"{self.ogre} is no Ogre. For a cruise missile, use blast.")
        table.against_rules(*_cannot_detonate(table.state, self.ogre))
        scope = open_fire(table, [self.ogre])
        deed = f"{self.ogre} detonates"
        table.say(f"{deed}, with a cruise missile's blast (house).", gist=Aside(cause=f"{deed} (house)"))
        _explode(table, ogre, self.units, scope)


def _explode(table: Table[Board], bomb: Piece, units: Ranged, scope: Scope) -> None:
    state, cause = table.state, Cause((attacker(bomb),), scope)
    named = {label for label, _ in units}
    strikes = []
    for label, distance in units:
        if label == bomb.label:
            raise Refusal(f"{label} is the blast itself. Name only the units round it.")
        hexes = ceil(Fraction(distance * state.inches_per_step, INCHES_PER_HEX))
        if label in state.features:
            feature = standing_feature(state, label)
            where, found = "", list(_feature_strikes(state, feature.label, hexes, cause))
        else:
            unit = in_play(state, label)
            riders = [each for each in state.riders(label) if each.label not in named]
            where, found = unit.whereabouts, list(_strikes(state, unit, riders, hexes, cause))
        if not found:
            table.say(f"{label}{where} is beyond the blast.", gist=ASIDE)
        strikes += found
    if bomb.kind == "missile":
        table.emit(Destroyed(bomb.label))
    else:
        destroy(table, bomb.label)
    resolve(table, strikes)


def _sheltered(state: Board, unit: Piece, hexes: int) -> int:
    ground = state.ground(unit.label)
    on_foot = unit.kind == "infantry" and not unit.carrier
    is_afloat = ground.water and any(variant.is_afloat(unit) for variant in state.variants)
    if not hexes or is_afloat or state.is_airborne(unit.label):
        return hexes
    return hexes + ground.blast + (ground.infantry_blast if on_foot else 0)


def _column(state: Board, unit: Piece, hexes: int) -> str:
    table = state.rules.blast
    if state.is_giant(unit.label):
        row = table.ogre
    elif unit.kind == "structure":
        row = band(table.sp, unit.sp) or ()
    elif unit.kind in ("infantry", "train"):
        row = table.squad if unit.kind == "infantry" else table.train
    elif state.profile(unit.label).mobility == "hover":
        row = table.hover
    else:
        row = band(table.defense, unit.defense) or ()
    return (CERTAIN, *row)[hexes] if hexes <= len(row) else HOPELESS


def _portions(state: Board, unit: Piece) -> Iterator[tuple[Track | None, int]]:
    """The parts of a unit that each get a die of their own, as a track and the points that a hit takes."""
    if unit.kind == "infantry":
        yield from (("squads", 1) for _ in range(unit.squads))
    elif track := state.profile(unit.label).life or state.profile(unit.label).bulk:
        yield from ((gun, 1) for gun in GUNS for _ in range(unit.left(gun)))
        batch = state.rules.blast.batch
        yield from ((track, min(batch, left)) for left in range(unit.left(track), 0, -batch))
    else:
        yield None, 1


def _strikes(state: Board, unit: Piece, riders: list[Piece], distance: int, cause: Cause) -> Iterator[Strike]:
    hexes = _sheltered(state, unit, distance)
    column = _column(state, unit, hexes)
    if column == HOPELESS:
        return
    where = f"{unit.whereabouts} at {state.distance(distance * INCHES_PER_HEX)}"
    where += f", counted as {state.distance(hexes * INCHES_PER_HEX)}" if hexes != distance else ""
    shared = tuple(Exposure(rider.label, _column(state, rider, hexes)) for rider in riders)
    portions = (
        [(None, 1)]
        if column == CERTAIN and (not hexes or unit.kind == "infantry")
        else _portions(state, unit)
    )
    for track, loss in portions:
        name = str(Ref(unit.label, track if unit.kind == "ogre" else None))
        lead = f"Blast on {'a squad of ' if track == 'squads' else ''}{name}"
        target = Exposure(unit.label, column, track=track, loss=loss, deadly=track == "squads")
        yield Strike("blast", lead, cause, target, shared, where=where, title="Blast", roller=name)


def _feature_strikes(state: Board, label: str, hexes: int, cause: Cause) -> Iterator[Strike]:
    row, where = (CERTAIN, *feature_data(state, label).blast), f" at {state.distance(hexes * INCHES_PER_HEX)}"
    if hexes < len(row):
        target = FeatureExposure(label, row[hexes])
        yield Strike("blast", f"Blast on {label}", cause, target, where=where, title="Blast")
