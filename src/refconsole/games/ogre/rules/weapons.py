"""Which weapons a unit has ready, what they can harm, and spending them."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from attrs import frozen

from refconsole.engine.parameter import Ref
from refconsole.engine.parameters.facts import lacks_for
from refconsole.engine.refusal import Objection, Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import counted, listed
from refconsole.games.ogre.model.events import Acted, TrackChanged
from refconsole.games.ogre.model.piece import Deed, Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Weapon
from refconsole.games.ogre.rules.damage import Cause, attacker
from refconsole.games.ogre.rules.points import assess
from refconsole.games.ogre.rules.who_may_act import (
    forbidden,
    in_play,
    moment,
    out_of_round,
    out_of_turn,
    turn_scope,
)

SHOT_IS_SPENT = "To change that attack, undo or amend it. Add force only for an extra one."


@frozen
class Shot:
    """Some of one unit's weapons of one kind, fired together."""

    label: str
    weapon: Weapon
    count: int
    name: str
    """As the log gives it, such as `ogre1.sec*2`."""


def named(shots: Sequence[Shot]) -> str:
    return list_labels(shot.name for shot in shots)


def barrels(unit: Piece, weapon: Weapon) -> int:
    """How many of a weapon a unit has, whether or not it has ammunition for them."""
    return unit.left(weapon.track) if weapon.track else weapon.count


def working_count(unit: Piece, weapon: Weapon, fired: int = 0) -> int:
    """How many of a weapon a unit has that could fire, in a turn in which so many have `fired`."""
    count = max(0, barrels(unit, weapon) - fired)
    return min(count, unit.left(weapon.ammunition) // weapon.cost) if weapon.ammunition else count


def ready(state: Board, unit: Piece, weapon: Weapon, scope: Scope = "turn") -> int:
    fired = state.done(unit.label, weapon.slot, _counted_in(state, unit.label, weapon, scope))
    return working_count(unit, weapon, fired)


def suits(weapon: Weapon, scope: Scope) -> bool:
    return weapon.use in ("both", "overrun" if scope == "round" else "fire")


def usual_weapon(state: Board, label: str, scope: Scope) -> Weapon | None:
    """The weapon that a unit fires when only its label is named. An Ogre has none.

    It is the first weapon that suits the scope and is able to fire.
    """
    unit = state.units[label]
    if unit.kind == "ogre":
        return None
    weapons = [weapon for weapon in state.weapons(label).values() if weapon.attack]
    fitting = [weapon for weapon in weapons if suits(weapon, scope)]
    for weapon in fitting if len(fitting) > 1 else ():
        if working_count(unit, weapon) and (weapon.fires_in_water or not state.is_submerged(label)):
            return weapon
    return next(iter(fitting or weapons), None)


def weapon_named(state: Board, ref: Ref, scope: Scope, targets: Sequence[str] = ()) -> Weapon:
    """The weapon that `ref` means. If there is none, the refusal lists those that could harm `targets`."""
    unit, weapons = in_play(state, ref.label), state.weapons(ref.label)
    weapon = weapons.get(ref.part) if ref.part else usual_weapon(state, ref.label, scope)
    if weapon:
        return weapon
    if working := [each for each in weapons.values() if working_count(unit, each)]:
        useful = [each for each in working if harms_any(state, each, targets, scope)] or working
        names = (f"{ref.label}.{each.part}" for each in useful)
        raise Refusal(f"Name a weapon of {ref.label}: {listed(names, 'or')}.")
    instead = " Use launch for its missile." if unit.missile else ""
    raise Refusal(f"{ref.label} has no weapon to fire.{instead}")


def aim(state: Board, ref: Ref, scope: Scope) -> Shot:
    """The shot that a typed attacker means. Refuses weapons that the unit does not have."""
    unit, weapon = state.units[ref.label], weapon_named(state, ref, scope)
    has = working_count(unit, weapon)
    count = ref.count or (1 if ref.part else ready(state, unit, weapon, scope) or has)
    if not has:
        lacking = weapon.ammunition if weapon.ammunition and not unit.left(weapon.ammunition) else weapon.part
        raise Refusal(f"{ref.label} has no {lacking} left.")
    if count > has:
        raise Refusal(f"{ref.label} can fire only {has} of {ref.label}.{weapon.part}, not {count}.")
    is_whole = count == (1 if ref.part else has)
    return Shot(ref.label, weapon, count, str(Ref(ref.label, ref.part, None if is_whole else count)))


def silenced(state: Board, label: str, weapon: Weapon, scope: Scope = "turn") -> Iterator[str]:
    """Why a weapon cannot fire in its unit's present terrain or condition, whoever's turn it is."""
    unit = state.units[label]
    if not weapon.fires_in_water and state.ground(label).water:
        way_out = f" If it has left the water: move {unit.carrier or label} into TERRAIN."
        if state.in_overrun(label):
            way_out = ""
        if unit.kind == "infantry" and (not unit.carrier or state.is_submerged(label)):
            yield f"{label} is in water, and cannot fire.{way_out}"
        elif state.is_submerged(label):
            yield f"{label} is submerged, and cannot fire.{way_out}"
    if weapon.crewed_by and unit.carrier:
        yield f"{label} rides on {unit.carrier}, and cannot fire its heavy weapon."
    elif weapon.crewed_by and state.done(label, Deed.DISMOUNTED, turn_scope(state, scope, label)):
        yield f"{label} dismounted this turn, and cannot fire its heavy weapon."
    if 0 < unit.sp <= state.rules.combat.laser_sp and "laser" in state.profile(label).traits:
        yield f"{label} has only {unit.sp} SP, too few to fire."
    if (overrun := state.overrun_of(label)) and label in overrun.silenced:
        yield f"{label} fires no more in this overrun."


def cannot_fire(state: Board, label: str, weapon: Weapon, count: int, scope: Scope) -> Iterator[str]:
    yield from _unfit_to_fire(state, label, scope)
    yield from _cannot_use(state, label, weapon, scope)
    if count > (left := ready(state, state.units[label], weapon, scope)):
        name = label if len(state.weapons(label)) == 1 else f"{label}.{weapon.part}"
        spent = f"has only {left} left to fire" if left else "has fired"
        period = "round" if _counted_in(state, label, weapon, scope) == "round" else "turn"
        yield Objection(f"{name} {spent} this {period}.", SHOT_IS_SPENT)


def _unfit_to_fire(state: Board, label: str, scope: Scope) -> Iterator[str]:
    yield from lacks_for(state, label, "fire")
    if scope == "round":
        if not state.in_overrun(label):
            yield f"{label} is not in the overrun."
        yield from out_of_round(state, label)
        if state.done(label, Deed.RAMMED, scope):
            yield f"{label} has rammed, which ended its round."
    else:
        yield from out_of_turn(state, label)
        if state.units[label].disabled:
            yield f"{label} is disabled."
        if state.in_overrun(label):
            yield f"{label} is in the overrun, and fires only within it."
        if scope == "turn" and state.done(label, Deed.LASED, "last-turn"):
            yield f"{label} fired during the last enemy turn."
    yield from forbidden(state, label, "fire", scope)


def _cannot_use(state: Board, label: str, weapon: Weapon, scope: Scope) -> Iterator[str]:
    if not suits(weapon, scope):
        yield f"{label}.{weapon.part} is {'not' if scope == 'round' else 'only'} for overruns."
    yield from silenced(state, label, weapon, scope)
    for other in state.weapons(label).values() if weapon.exclusive else ():
        if other is not weapon and state.done(label, other.slot, scope):
            period = "round" if scope == "round" else "turn"
            reason = f"{label} has used its {other.part} this {period}, and makes one kind of attack."
            yield Objection(reason, SHOT_IS_SPENT)


def has_fired(state: Board, unit: Piece, scope: Scope = "turn") -> bool:
    return any(state.done(unit.label, weapon.slot, scope) for weapon in state.weapons(unit.label).values())


def ready_weapons(state: Board, unit: Piece, scope: Scope) -> list[Weapon]:
    loaded = [weapon for weapon in state.weapons(unit.label).values() if ready(state, unit, weapon, scope)]
    if not loaded or any(_unfit_to_fire(state, unit.label, scope)):
        return []
    return [weapon for weapon in loaded if not any(_cannot_use(state, unit.label, weapon, scope))]


def reach(state: Board, weapon: Weapon, target: str, scope: Scope) -> tuple[Fraction | int, str]:
    """The fraction of a weapon's strength that counts against a target, with the reason if that is 0."""
    if target in state.features:
        return (0, f"AP guns do not harm {target} (house).") if weapon.antipersonnel else (1, "")
    unit = state.units[target]
    if weapon.antipersonnel:
        is_soft = unit.kind == "infantry" or (unit.kind in ("armor", "post", "train") and not unit.defense)
        if not is_soft and not any(variant.fears_ap(state, target) for variant in state.variants):
            return 0, f"AP guns do not harm {target}."
    if weapon.against_submerged == "full" or not state.is_submerged(target):
        return 1, ""
    if weapon.against_submerged == "half":
        return Fraction(1, state.rules.combat.submerged_divisor), ""
    if weapon.against_submerged == "diving" and (scope == "round" or state.profile(target).swims):
        return 1, ""
    giants = (f"{each.giant}s" for each in state.rules.types.values() if each.swims)
    divers = listed(["howitzers", "Ogre missiles", "marines in an overrun", *dict.fromkeys(giants)])
    return 0, f"{target} is submerged: only {divers} reach it."


def harms_any(state: Board, weapon: Weapon, targets: Iterable[str], scope: Scope) -> bool:
    return any(reach(state, weapon, target, scope)[0] for target in targets)


def gun_strength(state: Board, label: str, weapon: Weapon, scope: Scope) -> Fraction | int:
    if scope != "round":
        return weapon.attack
    overrun = state.rules.overrun
    strength = weapon.attack * (overrun.factor if weapon.doubled else 1)
    return Fraction(strength, overrun.disabled_divisor) if state.units[label].disabled else strength


def strength(state: Board, shot: Shot, target: str, scope: Scope) -> Fraction | int:
    """A shot's strength against a target. If forced at a target that it cannot harm, it counts in full."""
    share = reach(state, shot.weapon, target, scope)[0] or 1
    return gun_strength(state, shot.label, shot.weapon, scope) * shot.count * share


def cause_of(state: Board, shots: Iterable[Shot], target: str, scope: Scope) -> Cause:
    given: dict[str, Fraction | int] = {}
    for shot in shots:
        given[shot.label] = given.get(shot.label, 0) + strength(state, shot, target, scope)
    return Cause(tuple(attacker(state.units[label], total) for label, total in given.items()), scope)


def take_shots(table: Table[Board], refs: Sequence[Ref], scope: Scope) -> list[Shot]:
    """Check and spend the named weapons, in the order named."""
    shots = {}
    # A bare label is whatever the unit's named parts leave ready.
    for ref in sorted(refs, key=lambda ref: not ref.part):
        shot = shots[ref] = aim(table.state, ref, scope)
        table.against_rules(*cannot_fire(table.state, shot.label, shot.weapon, shot.count, scope))
        spend(table, shot, scope)
    return [shots[ref] for ref in refs]


def spend(table: Table[Board], shot: Shot, scope: Scope) -> None:
    period = _counted_in(table.state, shot.label, shot.weapon, scope)
    table.emit(Acted(shot.label, shot.weapon.slot, shot.count, period))
    if scope == "round":
        table.emit(Acted(shot.label, Deed.FOUGHT, scope=turn_scope(table.state, scope)))
    discharge(table, shot.label, shot.weapon, shot.count, scope)


def discharge(table: Table[Board], label: str, weapon: Weapon, count: int, scope: Scope = "turn") -> None:
    """Use up a shot's ammunition and apply its other costs, but not the weapon's one shot of the turn."""
    state = table.state
    if "laser" in state.profile(label).traits and state.units[label].side != moment(state, scope)[1]:
        table.emit(Acted(label, Deed.LASED, scope=turn_scope(state, scope)))
    if weapon.ammunition:
        left = state.units[label].left(weapon.ammunition) - count * weapon.cost
        table.emit(TrackChanged(label, weapon.ammunition, left))
    if weapon.missile and state.allows("fired-missiles-score"):
        missile = state.rules.parts_of[state.units[label].type]["missile"]
        points = assess(table, label, count * missile.points)
        table.say(f"{label} uses up {counted(count, 'missile')}.", points=points)


def _counted_in(state: Board, label: str, weapon: Weapon, scope: Scope) -> Scope:
    """The scope in which a weapon's shots are limited. A rack fires once a turn, even in an overrun."""
    return turn_scope(state, scope, label) if weapon.ammunition == "reloads" else scope
