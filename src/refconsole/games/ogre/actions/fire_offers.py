"""What the form of `fire` offers for its target, and for the clauses after it."""

from collections.abc import Sequence
from fractions import Fraction

from refconsole.engine.parameter import Candidate, Chosen, Ref, legal_first
from refconsole.games.ogre.model.events import Placed
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Track
from refconsole.games.ogre.rules.combat import Ruling, odds_name
from refconsole.games.ogre.rules.damage import feature_data
from refconsole.games.ogre.rules.shooting import (
    alike_shots,
    cannot_combine,
    cannot_hit,
    cannot_repeat_ap_attack,
)
from refconsole.games.ogre.rules.targets import (
    Circumstances,
    cannot_defend_together,
    expose,
    is_immune_to_spillover,
    target_parts,
)
from refconsole.games.ogre.rules.volleys import chosen_volley
from refconsole.games.ogre.rules.weapons import strength
from refconsole.games.ogre.rules.who_may_act import offer_units


def offer_targets(state: Board, chosen: Chosen) -> list[Candidate]:
    volley = chosen_volley(state, chosen)
    scope, labels = volley.scope, {shot.label for shot in volley.shots}
    circumstances = Circumstances(
        overrun=scope == "round", weapons=volley.weapons, ruling=Ruling(chosen.get("shift", 0))
    )
    combines = not any(cannot_combine(state, list(labels)))
    # Each kind of shot is tried once on each kind of target, or two large forces would take seconds.
    alike = alike_shots(state, volley.shots)
    shots = [each[0] for each in alike]
    ap_shots = [shot for shot in volley.shots if shot.weapon.antipersonnel]

    def odds_on(label: str, parts: Sequence[Track | None]) -> list[str]:
        strengths = [strength(state, each[0], label, scope) * len(each) for each in alike]
        total = sum(strengths, start=Fraction(volley.bare))
        return [
            odds_name(expose(state, label, part, [total], circumstances).column) if total else ""
            for part in parts
        ]

    targets = [unit for unit in state.in_play() if unit.is_force and unit.label not in labels]
    judged: dict[str, list[str] | None] = {}
    for kind in state.kinds(unit.label for unit in targets):
        unit = state.units[kind[0]]
        is_barred = (
            any(cannot_hit(state, shots, unit.label, scope))
            if volley
            else state.are_friends(unit.side, state.side)
        )
        judged |= dict.fromkeys(kind, None if is_barred else odds_on(unit.label, target_parts(unit)))
    candidates = []
    for unit in targets:
        odds = judged[unit.label]
        if odds and any(cannot_repeat_ap_attack(state, ap_shots, unit.label, scope)):
            odds = None
        for place, part in enumerate(target_parts(unit)):
            note = ((odds and odds[place]) or unit.name) + unit.whereabouts
            candidates.append(
                Candidate(str(Ref(unit.label, part)), note, bool(odds) and (combines or part == "treads"))
            )
    for label, feature in state.features.items():
        if not feature.gone and feature_data(state, label).defense:
            legal = combines and scope != "round" and not any(cannot_hit(state, shots, label, scope))
            candidates.append(Candidate(label, odds_on(label, [None])[0] or feature.name, legal))
    return legal_first(candidates)


def offer_grounds(state: Board, chosen: Chosen) -> list[Candidate]:
    volley = chosen_volley(state, chosen)
    if not volley.shots or "target" not in chosen:
        return [Candidate(name) for name in state.rules.terrain]
    label, candidates = chosen["target"].label, []
    for name in state.rules.terrain if label in state.units else ():
        trial, is_there = state.copy(), name == state.units[label].terrain
        if not is_there:
            Placed(label, name).apply(trial)
        legal = not any(cannot_hit(trial, volley.shots, label, volley.scope))
        candidates.append(Candidate(name, "as now" if is_there else "", legal))
    return legal_first(candidates)


def offer_covers(state: Board, chosen: Chosen) -> list[Candidate]:
    return [Candidate(name, f"+{cover.bonus} defense (house)") for name, cover in state.rules.cover.items()]


def offer_bystanders(state: Board, chosen: Chosen) -> list[Candidate]:
    volley = chosen_volley(state, chosen)
    if volley.scope == "round" or (volley.shots and not any(weapon.spills for weapon in volley.weapons)):
        return []
    aimed_at = (chosen["target"].label if "target" in chosen else None, *chosen.get("beside", ()))
    return offer_units(
        state, lambda unit: unit.label not in aimed_at and not is_immune_to_spillover(state, unit)
    )


def offer_companions(state: Board, chosen: Chosen) -> list[Candidate]:
    volley = chosen_volley(state, chosen)
    target = chosen["target"].label if "target" in chosen else None
    if target not in state.units or state.units[target].kind != "infantry" or volley.scope == "round":
        return []
    shots = [each[0] for each in alike_shots(state, volley.shots)]
    ap_shots = [shot for shot in volley.shots if shot.weapon.antipersonnel]

    def is_legal(label: str) -> bool:
        return not (
            any(cannot_defend_together(state, target, {*chosen.get("beside", ()), label}))
            or any(cannot_hit(state, shots, label, volley.scope))
            or any(cannot_repeat_ap_attack(state, ap_shots, label, volley.scope))
        )

    return offer_units(state, lambda unit: unit.kind == "infantry" and unit.label != target, is_legal)
