"""What `fire` shares with other aimed attacks: choosing attackers, checking them, and naming them."""

from collections.abc import Callable, Iterator, Sequence

from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.refusal import Objection, Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import figure
from refconsole.games.ogre.model.piece import Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Weapon
from refconsole.games.ogre.rules.targets import cannot_attack
from refconsole.games.ogre.rules.volleys import chosen_volley
from refconsole.games.ogre.rules.weapons import (
    SHOT_IS_SPENT,
    Shot,
    cannot_fire,
    gun_strength,
    named,
    reach,
    ready,
    usual_weapon,
    working_count,
)
from refconsole.games.ogre.rules.who_may_act import (
    act_in_overrun,
    belongs_to,
    forbidden,
    hint_about,
    in_play,
    scope_of,
)


def open_fire(table: Table[Board], labels: Sequence[str], targets: Sequence[str] = ()) -> Scope:
    """Return the turn or overrun round that an attack counts in, and advance to the fire phase if need be."""
    state = table.state
    for label in labels:
        in_play(state, label)
        if label in targets:
            raise Refusal(f"{label} cannot attack itself. Name another target.")
    if any(map(state.in_overrun, labels)) and any(map(state.in_overrun, targets)):
        act_in_overrun(table, next(filter(state.in_overrun, labels)))
        return "round"
    scope = scope_of(table, labels)
    belongs_to(table, "fire", labels, scope)
    return scope


def cannot_hit(state: Board, shots: Sequence[Shot], target: str, scope: Scope) -> Iterator[str]:
    for shot in shots:
        yield from cannot_attack(state, shot.label, target, overrun=scope == "round")
        if reason := reach(state, shot.weapon, target, scope)[1]:
            yield reason


def cannot_repeat_ap_attack(state: Board, shots: Sequence[Shot], target: str, scope: Scope) -> Iterator[str]:
    for shot in shots:
        if shot.weapon.antipersonnel and state.done(shot.label, ap_deed(target), scope):
            yield Objection(f"{shot.label} has made its one AP attack on {target} this phase.", SHOT_IS_SPENT)


def ap_deed(target: str) -> str:
    return f"ap-at.{target}"


def cannot_combine(state: Board, labels: Sequence[str]) -> Iterator[str]:
    if len(set(labels)) > 1:
        for label in labels:
            yield from fires_alone(state, label)


def fires_alone(state: Board, label: str) -> Iterator[str]:
    """The reasons, if any, why a unit may not combine with others in an attack."""
    if "solitary" in state.profile(label).traits:
        yield f"{label}'s guns do not combine with other units'."
    yield from forbidden(state, label, "combine")


def alike_shots(state: Board, shots: Sequence[Shot]) -> list[list[Shot]]:
    """Group the shots that can hit the same targets, and have the same strength against each."""
    kind_of = {label: kind[0] for kind in state.kinds(shot.label for shot in shots) for label in kind}
    groups: dict[tuple[str, str, int], list[Shot]] = {}
    for shot in shots:
        groups.setdefault((kind_of[shot.label], shot.weapon.part, shot.count), []).append(shot)
    return list(groups.values())


def hint_reach(table: Table[Board], shots: Sequence[Shot], reach_of: Callable[[Shot], int]) -> None:
    by_range: dict[int, list[Shot]] = {}
    for shot in shots:
        by_range.setdefault(reach_of(shot), []).append(shot)
    ranges = (f"{named(alike)} {table.state.distance(inches)}" for inches, alike in by_range.items())
    table.hint(f"Range: {'; '.join(ranges)}.")


def hint_ranges(table: Table[Board], shots: Sequence[Shot], scope: Scope) -> None:
    if scope != "round":
        hint_reach(table, shots, lambda shot: shot.weapon.range)
    for shot in shots:
        hint_about(table, shot.label, "attack")


def offer_weapons(state: Board, chosen: Chosen, *, at_giants_only: bool = False) -> list[Candidate]:
    """Every working weapon, legal if it is ready and has something to shoot at."""
    volley = chosen_volley(state, chosen)
    shots_of: dict[str, list[Shot]] = {}
    for shot in volley.shots:
        shots_of.setdefault(shot.label, []).append(shot)
    fights = [
        each for each in (None, *state.overruns) if any(state.overrun_of(label) is each for label in shots_of)
    ]
    # Two chosen units, with any that must fire alone first, are enough to tell whether another may join.
    others = sorted(shots_of, key=lambda label: not any(fires_alone(state, label)))[:2]
    target = chosen.get("target")
    # Two of each kind, since the first may be the attacker itself.
    kinds = () if target else state.kinds(unit.label for unit in state.in_play())
    targets = (
        [str(getattr(target, "label", target))] if target else [each for kind in kinds for each in kind[:2]]
    )
    candidates = []
    for unit in state.in_play():
        label = unit.label
        scope: Scope = "round" if state.in_overrun(label) and not at_giants_only else "turn"
        usual = usual_weapon(state, label, scope)
        for weapon in state.weapons(label).values():
            has = working_count(unit, weapon)
            if not (has and weapon.attack) or (at_giants_only and weapon.antipersonnel):
                continue
            free = ready(state, unit, weapon, scope) - _taken(shots_of.get(label, ()), weapon)
            legal = (
                free > 0
                and (scope == volley.scope or not volley.shots)
                and all(fight is state.overrun_of(label) for fight in fights)
                and not any(cannot_fire(state, label, weapon, 1, scope))
                and not any(cannot_combine(state, [*others, label]))
                and _has_target(state, label, weapon, targets, scope)
            )
            word = label if weapon is usual else f"{label}.{weapon.part}"
            stock = free if legal else has
            note = f"attack {figure(gun_strength(state, label, weapon, scope))}{' each' if stock > 1 else ''}"
            candidates.append(Candidate(word, note, legal, stock, weapon.part))
    return legal_first(candidates)


def _taken(shots: Sequence[Shot], weapon: Weapon) -> int:
    """How many of a weapon's shots the same unit's other chosen weapons would use up."""
    others = [shot for shot in shots if shot.weapon is not weapon]
    if weapon.exclusive and others:
        return weapon.count
    return sum(shot.count for shot in others if shot.weapon.slot == weapon.slot)


def _has_target(state: Board, label: str, weapon: Weapon, targets: Sequence[str], scope: Scope) -> bool:
    if len(targets) > 1 and not weapon.antipersonnel and scope != "round":
        return True
    shot = [Shot(label, weapon, 1, label)]
    return any(target != label and not any(cannot_hit(state, shot, target, scope)) for target in targets)
