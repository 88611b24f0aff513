"""Launching a cruise missile, and shooting at it in flight."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import Annotated

from msgspec import UNSET
from msgspec.structs import replace

from refconsole.engine.action import Action
from refconsole.engine.board.events import UnitHidden
from refconsole.engine.board.labels import new_label
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll, roll_to_reach
from refconsole.engine.model.log import Gist, Try
from refconsole.engine.model.things import NewUnit
from refconsole.engine.parameter import Candidate, Chosen, Ref, legal_first
from refconsole.engine.parameters.types import Number
from refconsole.engine.parameters.units import OneUnit, Parts
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import make_room
from refconsole.engine.rules.hiding import reveal
from refconsole.engine.table import Table
from refconsole.engine.text.words import percent
from refconsole.games.ogre.model.events import Acted, Launched, SetOff, TrackChanged
from refconsole.games.ogre.model.game_data import band
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import INCHES_PER_HEX, Weapon
from refconsole.games.ogre.rules.combat import record_try
from refconsole.games.ogre.rules.damage import Cause, attacker, destroy
from refconsole.games.ogre.rules.points import assess
from refconsole.games.ogre.rules.shooting import hint_reach, open_fire
from refconsole.games.ogre.rules.weapons import (
    Shot,
    barrels,
    discharge,
    silenced,
    usual_weapon,
    weapon_named,
    working_count,
)
from refconsole.games.ogre.rules.who_may_act import forbidden, in_play, offer_units, offering, out_of_turn

TOPIC = "Cruise missiles"


def in_flight(state: Board, label: str) -> Piece:
    unit = in_play(state, label)
    if unit.kind != "missile":
        raise Refusal(f"{label} is no cruise missile. Use launch to put one in flight.")
    return unit


def _is_loaded(state: Board, unit: Piece) -> bool:
    return unit.kind != "ogre" and unit.missile > 0


def _cannot_launch(state: Board, label: str) -> Iterator[str]:
    yield from out_of_turn(state, label)
    if state.units[label].disabled:
        yield f"{label} is disabled."
    if state.in_overrun(label):
        yield f"{label} is in the overrun."
    yield from forbidden(state, label, "fire")


class Launch(Action[Board], frozen=True, kw_only=True):
    """Launch a missile crawler's cruise missile.

    The missile gets a label of its own, such as `cm1`. Enemies may then shoot at it with `intercept`. When it
    reaches its target, set it off with `blast`.
    """

    verb = "launch"
    is_attack = True
    topic = TOPIC
    example = "launch mcrl1"
    crawler: Annotated[str, OneUnit(offer=offering(_is_loaded, _cannot_launch))]

    def perform(self, table: Table[Board]) -> None:
        state, unit = table.state, in_play(table.state, self.crawler)
        if not _is_loaded(state, unit):
            raise Refusal(f"{self.crawler} has no cruise missile to launch.")
        table.against_rules(*_cannot_launch(state, self.crawler))
        open_fire(table, [self.crawler])
        make_room(state, 1)
        profile = state.rules.units[unit.type]
        label = new_label(state, profile.launches, apart=self.crawler in state.hidden)
        table.emit(TrackChanged(self.crawler, "missile", 0))
        if self.crawler in state.hidden:
            table.emit(UnitHidden(label))
        state.game.units.add(
            table, NewUnit(label=label, type=profile.launches, side=unit.side, player=unit.player)
        )
        table.emit(Launched(label, self.crawler))
        points = assess(table, self.crawler, profile.missile_points * state.allows("fired-missiles-score"))
        table.say(f"{self.crawler} launches {label}.", points=points)


def _needs(state: Board, label: str, weapon: Weapon) -> int | None:
    """The 2d6 that a weapon needs against a cruise missile, if it can try at all."""
    unit, table = state.units[label], state.rules.interception
    if unit.kind == "ogre":
        return state.rules.parts_of[unit.type][weapon.part].intercept or None
    if weapon is not usual_weapon(state, label, "turn") or weapon.use == "overrun" or weapon.antipersonnel:
        return None
    if state.is_giant(label):
        return next((found[0] for each in state.variants if (found := each.interception(state, label))), None)
    if "laser" in state.profile(label).traits:
        return table.laser
    return table.squad if unit.kind == "infantry" else band(table.armor, weapon.attack * weapon.count)


def _shots(state: Board, label: str, weapon: Weapon, missile: str) -> tuple[int, int]:
    """How many shots a weapon has at each missile, and how many of them are left at this one."""
    unit = state.units[label]
    has = working_count(unit, weapon)
    tries = barrels(unit, weapon) if unit.kind in ("ogre", "infantry") else 1
    return min(has, tries), max(0, min(has, tries - state.done(label, _deed(weapon, missile))))


def _deed(weapon: Weapon, missile: str) -> str:
    return f"intercepted.{weapon.part}.{missile}"


def _objections(state: Board, label: str, weapon: Weapon, count: int, missile: str) -> Iterator[str]:
    unit = state.units[label]
    if state.are_friends(unit.side, state.units[missile].side):
        yield f"{missile} is on {label}'s own side."
    if unit.disabled:
        yield f"{label} is disabled."
    yield from silenced(state, label, weapon)
    if count > (left := _shots(state, label, weapon, missile)[1]):
        yield f"{label} has {f'only {left} left to shoot' if left else 'shot'} at {missile}."


def _is_live(unit: Piece) -> bool:
    return unit.kind == "missile" and not unit.exploding


def _interceptors(state: Board, chosen: Chosen) -> list[Candidate]:
    live = [unit.label for unit in state.in_play() if _is_live(unit)]
    missiles = [chosen["missile"]] if "missile" in chosen else live
    candidates = []
    for unit in state.in_play() if missiles else ():
        for weapon in state.weapons(unit.label).values():
            if (needs := _needs(state, unit.label, weapon)) and working_count(unit, weapon):
                word = f"{unit.label}.{weapon.part}" if unit.kind == "ogre" else unit.label
                legal = any(not any(_objections(state, unit.label, weapon, 1, each)) for each in missiles)
                left = min(_shots(state, unit.label, weapon, each)[1] for each in missiles)
                candidates.append(Candidate(word, f"needs {needs}", legal, left or 1))
    return legal_first(candidates)


def _missiles(state: Board, chosen: Chosen) -> list[Candidate]:
    def objections(missile: str) -> Iterator[str]:
        for ref in chosen.get("units", ()):
            if weapon := state.weapons(ref.label).get(ref.part) or usual_weapon(state, ref.label, "turn"):
                yield from _objections(state, ref.label, weapon, ref.count or 1, missile)

    return offer_units(state, _is_live, lambda missile: not any(objections(missile)))


def _flights(state: Board, chosen: Chosen) -> list[Candidate]:
    return [
        Candidate(str(int(hexes) * INCHES_PER_HEX // state.inches_per_step + 1), f"or more: dice {bonus:+}")
        for hexes, bonus in state.rules.interception.flown.items()
    ]


def _range(state: Board, shot: Shot) -> int:
    own = (found[1] for variant in state.variants if (found := variant.interception(state, shot.label)))
    return next(own, shot.weapon.range)


class Intercept(Action[Board], frozen=True, kw_only=True):
    """Shoot at a cruise missile in flight.

    Each shot rolls 2d6, and `help missiles` gives the number needed. The units shoot in the order named until
    one hits. One more die then says whether the missile explodes where it is. After `flown`, give the
    distance that the missile has come, since a long flight makes it easier to hit.

    A unit has one shot at each missile, but an Ogre has one for each weapon and infantry have one for each
    squad. These shots do not use up the units' normal fire.
    """

    verb = "intercept"
    is_attack = True
    topic = TOPIC
    example = "intercept tower1 at cm1 flown 12 roll 4 5 3"
    has_odds = True
    declared_by = "team"
    units: Annotated[tuple[Ref, ...], Parts(offer=_interceptors)]
    missile: Annotated[str, OneUnit(keyword="at", offer=_missiles)]
    flown: Annotated[int, Number(keyword="flown", title="distance", offer=_flights)] = 0

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        if in_flight(state, self.missile).exploding:
            raise Refusal(f"{self.missile} is already exploding. Give its blast.")
        shots = self._line_up(table)
        reveal(table, [self.missile])
        if (count := sum(shot.count for shot in shots)) > 1:
            all_miss = prod((1 - self._roll(state, shot)[0].chance(bool)) ** shot.count for shot in shots)
            table.hint(
                f"Up to {count} shots, with a chance of {percent(1 - Fraction(all_miss))} that one hits."
            )
        hint_reach(table, shots, lambda shot: _range(state, shot))
        for shot in shots:
            cause = Cause((attacker(state.units[shot.label], shot.weapon.attack),))
            if any(self._hits(table, shot, cause) for _ in range(shot.count)):
                table.settle("destroyed")
                self._bring_down(table, cause)
                return
        table.settle("none")

    def _line_up(self, table: Table[Board]) -> list[Shot]:
        """Check every shot before the first is rolled."""
        state, shots = table.state, list[Shot]()
        for ref in self.units:
            label, weapon = ref.label, weapon_named(state, ref, "turn")
            has, left = _shots(state, label, weapon, self.missile)
            count = ref.count or (1 if ref.part else left or has)
            if not _needs(state, label, weapon) or not has:
                raise Refusal(f"{ref} has nothing that can shoot at a cruise missile.")
            shots.append(Shot(label, weapon, count, str(Ref(label, ref.part))))
            # One weapon may be named both bare and as a part.
            total = sum(each.count for each in shots if (each.label, each.weapon) == (label, weapon))
            if total > has:
                raise Refusal(f"{label} has only {has} of those to shoot with, not {total}.")
            table.against_rules(*_objections(state, label, weapon, total, self.missile))
        return shots

    def _roll(self, state: Board, shot: Shot) -> tuple[Roll[bool], str]:
        """A shot's roll, and what it needs in words."""
        needs = _needs(state, shot.label, shot.weapon) or 0
        hexes = Fraction(self.flown * state.inches_per_step, INCHES_PER_HEX)
        bonuses = state.rules.interception.flown.items()
        bonus = max((bonus for beyond, bonus in bonuses if hexes > int(beyond)), default=0)
        working = f"needing {needs}" + (f", dice +{bonus}" if bonus else "")
        prompt = f"{shot.name} at {self.missile}, {working}"
        roll = roll_to_reach(
            needs - bonus, "intercept", prompt, "hit", "miss", unit=shot.label, dice=Dice(2, 6)
        )
        return roll, working

    def _hits(self, table: Table[Board], shot: Shot, cause: Cause) -> bool:
        label, weapon = shot.label, shot.weapon
        roll, needs = self._roll(table.state, shot)
        throw = table.roll(roll)
        table.emit(Acted(label, _deed(weapon, self.missile)))
        record_try(table, roll, throw.result, cause, self.missile, "destroyed")
        gist = Try("harm", f"{self.missile} is hit", (needs,), shot.name, throw.told, unit=self.missile)
        if not throw.result:
            gist = replace(gist, sign="miss", outcome=f"{shot.name} misses {self.missile}")
        table.say(roll.said(throw), gist=gist)
        discharge(table, label, weapon, 1)
        return throw.result

    def _bring_down(self, table: Table[Board], cause: Cause) -> None:
        needs, prompt = table.state.rules.interception.explodes_on, f"{self.missile} is hit"
        roll = roll_to_reach(
            needs, "missile-fate", prompt, "it explodes there", "shot down", unit=self.missile
        )
        throw = table.roll(roll)
        down = Gist("kill", f"{self.missile} shot down", die=throw.told)
        table.say(roll.said(throw), gist=UNSET if throw.result else down)
        if throw.result:
            table.emit(SetOff(self.missile))
            table.say(f"Give its effect: blast {self.missile} at UNITS range N.")
        else:
            destroy(table, self.missile, cause)
