"""What can be attacked, and at what odds: defense, terrain, cover, treads and groups that stand together."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from attrs import evolve, frozen

from refconsole.engine.parameter import Ref
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.features import standing_feature
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import figure, listed
from refconsole.games.ogre.model.game_data import CLEAR, Terrain
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS, Track, Weapon
from refconsole.games.ogre.rules.combat import Exposure, FeatureExposure, Ruling
from refconsole.games.ogre.rules.damage import amount, feature_data
from refconsole.games.ogre.rules.who_may_act import in_play, spared

OGRE_TARGETS: tuple[Track, ...] = ("treads", *GUNS)


@frozen(kw_only=True, eq=False, repr=False)
class Circumstances:
    """Everything that affects an attack's odds, other than its strength."""

    overrun: bool = False
    spillover: bool = False
    cover: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    ruling: Ruling | None = None
    beside: tuple[str, ...] = ()
    """The infantry groups that defend together with the target."""


def parts_of(state: Board, label: str) -> list[str]:
    """What may follow a unit's label and a dot."""
    if state.units[label].kind == "ogre":
        tracks = state.profile(label).tracks()
        return [part for part in OGRE_TARGETS if tracks[part]]
    return [part for part, weapon in state.weapons(label).items() if weapon.attack]


def target_parts(unit: Piece) -> Sequence[Track | None]:
    """What an attack on a unit may name: None is the unit itself."""
    return [part for part in OGRE_TARGETS if unit.left(part)] if unit.kind == "ogre" else [None]


def target_part(state: Board, ref: Ref) -> Track | None:
    """The part that an attack names, or None for a whole unit. Refuses what cannot be a target."""
    if ref.label in state.features:
        if not feature_data(state, standing_feature(state, ref.label).label).defense:
            raise Refusal(
                f"{ref.label} has no defense to fire at.", cure=f"If it is gone: destroy {ref.label}."
            )
        return None
    unit = in_play(state, ref.label)
    if unit.kind == "missile":
        raise Refusal(f"{ref.label} is in flight. Use intercept to shoot at it.")
    if ref.count:
        raise Refusal(f"An attack has one target. Name it without *{ref.count}.")
    parts = target_parts(unit)
    for part in parts:
        if part == ref.part:
            return part
    if unit.kind != "ogre":
        raise Refusal(f"{ref.label} is attacked as a whole. Name it without .{ref.part}.")
    problem = f"{ref.label} has no {ref.part} left" if ref.part else "An Ogre is attacked part by part"
    raise Refusal(f"{problem}. Name {listed((f'{ref.label}.{part}' for part in parts), 'or')}.")


def cannot_attack(state: Board, label: str, target: str, *, overrun: bool = False) -> Iterator[str]:
    """Why one unit may not fire at, ram or overrun another."""
    unit = state.units[label]
    yield from spared(state, label, target)
    if target in state.features:
        return
    if overrun and (fight := state.overrun_of(label)):
        if target not in fight.foes(label):
            yield f"{target} is not among {label}'s enemies in the overrun."
    elif state.are_friends(unit.side, side := state.units[target].side) and not any(
        v.turns_on_friends(unit) for v in state.variants
    ):
        yield f"{target} is on {label}'s own {'side' if side == unit.side else 'team'}."


def is_immune_to_spillover(state: Board, unit: Piece) -> bool:
    return state.is_giant(unit.label) or unit.kind in ("structure", "missile")


def whereabouts(state: Board, label: str, circumstances: Circumstances) -> str:
    """Such as ` in town`, for the log. It is empty if the target gains nothing from its terrain."""
    is_moot = label in state.features or (
        _is_charging(state, label, circumstances) and not state.is_submerged(label)
    )
    return "" if is_moot else state.units[label].whereabouts


def expose(
    state: Board,
    label: str,
    part: Track | None,
    strengths: Sequence[Fraction | int],
    circumstances: Circumstances,
) -> Exposure:
    exposure, ruling = _by_the_rules(state, label, part, strengths, circumstances), circumstances.ruling
    if not ruling:
        return exposure
    if label in state.units and state.units[label].kind == "structure":
        return evolve(exposure, reading=f"{exposure.odds}, ruling {ruling} has no effect on a structure")
    column, working = ruling.applied(state.rules, exposure.column)
    return evolve(exposure, column=column, reading=exposure.odds + working, modifier=ruling.die)


def _by_the_rules(
    state: Board,
    label: str,
    part: Track | None,
    strengths: Sequence[Fraction | int],
    circumstances: Circumstances,
) -> Exposure:
    strength = sum(strengths)
    total, added = figure(strength), f"{_added(strengths)} = " if len(strengths) > 1 else ""
    if label in state.features:
        defense = feature_data(state, label).defense or 0
        sums, versus = f"{added}{total} against {defense}: ", f"{total} v {defense}"
        return FeatureExposure(label, state.rules.column(strength, defense), sums, versus)
    unit = state.units[label]
    ground = state.rules.terrain[CLEAR if _is_charging(state, label, circumstances) else unit.terrain]
    weapons = circumstances.weapons
    in_town = ground.town and not (weapons and all(weapon.ignores_shelter for weapon in weapons))
    for variant in state.variants:
        if own := variant.odds_on(state, label, Fraction(strength), in_town):
            track, working = state.profile(label).life, f"{total} {own[1]}"
            return Exposure(label, own[0], sums=added, reading=working, track=track, loss=int(strength))
    if unit.kind == "structure":
        loss = int(strength * ground.structure_damage)
        working = f"{total}, x{ground.structure_damage}: {amount(state, 'sp', loss)}"
        return Exposure(label, sums=added, reading=working, track="sp", loss=loss)
    if part == "treads":
        column = state.rules.combat.tread_odds
        return Exposure(
            label,
            column,
            sums=f"{added}{total} at ",
            reading=f"{column}, needing {ground.tread_hit}" if ground.tread_hit else column,
            track=part,
            loss=int(strength),
            lowest_hit=ground.tread_hit,
        )
    defense, shown = _defense(state, unit, part, ground, circumstances)
    column = state.rules.column(strength, defense)
    one_squad = circumstances.overrun and unit.kind == "infantry"
    return Exposure(
        label,
        column,
        sums=f"{added}{total} against {shown}: ",
        versus=f"{total} v {shown}",
        track="squads" if one_squad else part,
        deadly=circumstances.overrun and not state.is_giant(unit.label),
        glancing=circumstances.spillover,
        beside=circumstances.beside,
    )


def group_defense(state: Board, unit: Piece) -> int:
    return (
        unit.defense * min(unit.squads, state.rules.combat.group) if unit.kind == "infantry" else unit.defense
    )


def _defense(
    state: Board, unit: Piece, part: Track | None, ground: Terrain, circumstances: Circumstances
) -> tuple[int, str]:
    """A target's defense, and how it is shown with its working."""
    base = unit.defense if circumstances.overrun else group_defense(state, unit)
    base = state.rules.parts_of[unit.type][part].defense if part in GUNS else base
    factor = _terrain_factor(state, unit, ground)
    sheltered, working = base * factor, str(base)
    steps = [f"x{factor}{' house' if part else ''}"] if base and factor > 1 else []
    if circumstances.beside:
        sheltered, working = _joint_defense(state, (unit.label, *circumstances.beside), ground)
        base, steps = sheltered, []
    least = max(ground.least_defense, state.rules.combat.spillover_defense * circumstances.spillover)
    defense = sheltered or least
    if not base and least:
        steps.append(f"raised to {least}{'' if ground.least_defense else ', house'}")
    if not _is_charging(state, unit.label, circumstances):
        for name in circumstances.cover:
            defense += state.rules.cover[name].bonus
            steps.append(f"+{state.rules.cover[name].bonus} {name}, house")
    shown = " ".join([working, *steps])
    return defense, shown if shown == str(defense) else f"{defense} ({shown})"


def _terrain_factor(state: Board, unit: Piece, ground: Terrain) -> int:
    if unit.kind != "infantry" or unit.carrier:
        return ground.others
    is_marine = "marine" in state.profile(unit.label).traits
    return (ground.marines if is_marine else None) or ground.infantry


def _joint_defense(state: Board, labels: Sequence[str], ground: Terrain) -> tuple[int, str]:
    """Each squad has its own terrain bonus. Of more squads than a group may have, the first named count."""
    room, total, terms = state.rules.combat.group, 0, []
    for unit in (state.units[label] for label in labels):
        squads, factor = min(unit.squads, room), _terrain_factor(state, unit, ground)
        room, total = room - squads, total + squads * unit.defense * factor
        terms += [f"{squads * unit.defense}" + (f" x{factor}" if factor > 1 else "")] if squads else []
    return total, " + ".join(terms)


def _is_charging(state: Board, label: str, circumstances: Circumstances) -> bool:
    """An overrun's attackers gain nothing from their terrain or cover."""
    return circumstances.overrun and any(label in overrun.attackers for overrun in state.overruns)


def _added(strengths: Sequence[Fraction | int]) -> str:
    if len(strengths) > 4 and len(set(strengths)) == 1:
        return f"{len(strengths)}x{figure(strengths[0])}"
    return "+".join(map(figure, strengths))


def require_groups(state: Board, target: str, beside: Sequence[str], scope: Scope) -> None:
    """Refuses what cannot defend together even with `force`."""
    if target in beside:
        raise Refusal(f"{target} is the target. After beside, name only the other groups.")
    for label in (target, *beside):
        if label in state.features or in_play(state, label).kind != "infantry":
            raise Refusal(
                f"{label} is not infantry, and only infantry defend together.",
                cure="Name other units in the same place after spill.",
            )
    if scope == "round":
        raise Refusal("In an overrun a shot is at one squad. Leave out beside.")


def cannot_defend_together(state: Board, target: str, beside: Collection[str]) -> Iterator[str]:
    first, most = state.units[target], state.rules.combat.group
    for label in beside:
        if not state.are_friends(state.units[label].side, first.side):
            yield f"{label} is not on {target}'s side."
        if state.units[label].carrier != first.carrier:
            yield f"{label} and {target} are neither both on foot nor on one carrier."
    squads = sum(state.units[label].squads for label in (target, *beside))
    if squads > most:
        yield f"At most {most} squads defend together, and {list_labels([target, *beside])} have {squads}."
