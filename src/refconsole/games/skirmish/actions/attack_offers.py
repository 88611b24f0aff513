"""The parameters of attacks and tests: how they are read, and what their forms offer."""

from collections.abc import Sequence

from attrs import evolve

from refconsole.engine.board.state import State
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Words
from refconsole.engine.parameters.units import UnitGroup
from refconsole.engine.text.names import folded
from refconsole.engine.text.words import percent, whole_percentages
from refconsole.games.skirmish.model.game_data import SIGNS, RollKind
from refconsole.games.skirmish.model.state import ATTRIBUTES, Combatant, Fight
from refconsole.games.skirmish.rules.d20 import (
    chance_to_succeed,
    extra_dice,
    to_hit,
)
from refconsole.games.skirmish.views.roster import vitality_left


class UnitsBeforeAttribute(UnitGroup):
    """The labels that come before the name of an attribute. Another label may follow that name."""

    def span(self, words: Sequence[str]) -> int:
        later = list(enumerate(map(folded, words[: UnitGroup.span(self, words)])))[1:]
        whole = (place for place, word in later if word in ATTRIBUTES)
        begun = (place for place, word in later if any(name.startswith(word) for name in ATTRIBUTES))
        return next(whole, 0) or next(begun, 0) or len(later) or UnitGroup.span(self, words)


class Situations(Words):
    """A situation counts once however often it is named, but `positive` and `negative` count each time."""

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> tuple[str, ...]:
        found: list[str] = []
        for typed in words:
            (word,) = Words.read(self, [typed], state, chosen, "situation")
            if word in SIGNS or word not in found:
                found.append(word)
        return tuple(found)


def offer_actors(field: str, state: Fight, chosen: Chosen) -> list[Candidate]:
    """The combatants who could act. Once one is chosen, only its friends are legal choices to join it."""
    current, first, candidates = state.current, chosen.get(field, ())[:1], []
    for unit in sorted(state.order(), key=lambda unit: unit.label != current):
        is_friend = all(state.are_friends(unit.side, state.units[label].side) for label in first)
        candidates += _offered(unit, "has the turn" if unit.label == current else "out of turn", is_friend)
    return legal_first(candidates)


def _others(state: Fight, actors: Sequence[str], *, allies: bool) -> list[Candidate]:
    candidates = []
    for unit in (unit for unit in state.units.values() if unit.label not in actors):
        is_ally = bool(actors) and state.are_friends(unit.side, state.units[actors[0]].side)
        note = ", ".join([f"{unit.side} {vitality_left(unit)}", *state.marks_on(unit)])
        candidates += _offered(unit, note, allies or not is_ally)
    return legal_first(candidates)


def _offered(unit: Combatant, note: str, legal: bool) -> list[Candidate]:
    """One who is down needs force, and one who is gone is not offered."""
    if unit.standing:
        return [Candidate(unit.label, note, legal)]
    return [] if unit.gone else [Candidate(unit.label, unit.status, legal=False)]


def offer_targets(kind: RollKind, state: Fight, chosen: Chosen) -> list[Candidate]:
    """The possible targets. With a single attacker, each target's note gives the chance to hit it."""
    attackers = chosen.get("attackers", ())

    def with_chance(offered: Candidate) -> Candidate:
        attacker, target = state.units[attackers[0]], state.units[offered.word]
        added = chosen.get("difficulty", 0)
        need = to_hit(state, kind, attacker, target, added if isinstance(added, int) else 0)
        extra = extra_dice(state, kind, attacker, target, chosen.get("situations", ()))
        chance = whole_percentages(percent(chance_to_succeed(need, extra.net)))
        return evolve(offered, note=f"{chance} to hit, {offered.note}")

    has_chance = len(attackers) == 1 and not chosen.get("shots")
    others = _others(state, attackers, allies=False)
    return [with_chance(each) if has_chance and each.legal else each for each in others]


def offer_tested_against(state: Fight, chosen: Chosen) -> list[Candidate]:
    return _others(state, chosen.get("units", ()), allies=True)


def offer_weapons(state: Fight, chosen: Chosen) -> list[Candidate]:
    arsenals = [state.arsenal(state.units[label]) for label in chosen.get("attackers", ())]
    carried = {name: damage for arsenal in arsenals for name, damage in arsenal.items()}
    others = {name: damage for name, damage in state.rules.weapons.items() if name not in carried}
    return [
        Candidate(name, damage, legal=name in carried and all(name in arsenal for arsenal in arsenals))
        for name, damage in (carried | others).items()
    ]


def offer_situations(kind: RollKind, state: Fight, chosen: Chosen) -> list[Candidate]:
    named = [
        Candidate(word, f"{sign.capitalize()}: {situation.meaning}")
        if (sign := situation.sign(kind))
        else Candidate(word, "does not count here", legal=False)
        for word, situation in state.rules.situations.items()
    ]
    return legal_first([*named, *(Candidate(sign, f"any other {sign.capitalize()} Die") for sign in SIGNS)])


def offer_bursts(state: Fight, chosen: Chosen) -> list[Candidate]:
    step = state.rules.rapid_fire_penalty
    return [Candidate(str(shots), f"each {step * (shots - 1)} harder") for shots in (2, 3, 4)]


def offer_attributes(state: Fight, chosen: Chosen) -> list[Candidate]:
    units = [state.units[label] for label in chosen.get("units", ())]
    return [
        Candidate(name, ", ".join(str(state.attribute(unit, name)) for unit in units)) for name in ATTRIBUTES
    ]
