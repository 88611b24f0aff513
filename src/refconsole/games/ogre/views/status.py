"""The game's own keys of `status --json`, and its own part of a viewer's board."""

from operator import attrgetter
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine.text.words import rounded
from refconsole.games.ogre.model.house_marks import caveat
from refconsole.games.ogre.model.state import Board, Overrun
from refconsole.games.ogre.rules.targets import group_defense
from refconsole.games.ogre.rules.who_may_act import allowance
from refconsole.games.ogre.views.roster import budgets


def _describe_overrun(overrun: Overrun) -> dict[str, Any]:
    return {
        "round": overrun.round,
        "side": overrun.side,
        "attackers": list(overrun.attackers),
        "defenders": list(overrun.defenders),
    }


def describe(state: Board) -> dict[str, Any]:
    return {
        "turn": state.turn,
        "side": state.side,
        "phase": state.phase,
        "overrun": state.overrun and _describe_overrun(state.overrun),
        "overruns": [_describe_overrun(each) for each in sorted(state.overruns, key=attrgetter("number"))],
        "budgets": {party: {"used": used, "allowed": most} for party, (used, most) in budgets(state).items()},
    }


def describe_unit(state: Board, label: str) -> dict[str, Any]:
    unit, profile = state.units[label], state.profile(label)
    move, move2 = (rounded(state.scaled(inches)) for inches in allowance(state, unit))
    keys: dict[str, Any] = {"move": move, "move2": move2, "terrain": unit.terrain, "stuck": unit.stuck}
    keys |= {track: unit.left(track) for track in profile.tracks()}
    if unit.kind in ("armor", "infantry", "post", "train"):
        keys["defense"] = group_defense(state, unit)
    if unit.kind == "infantry":
        keys["carrier"] = unit.carrier
    if profile.submerges:
        keys["submerged"] = state.is_submerged(label)
    if unit.lost and unit.kind == "armor":
        keys["hulk"] = unit.hulk
    if unit.exploding:
        keys["exploding"] = True
    if words := caveat(state, unit.type):
        keys["caveat"] = words
    for variant in state.variants:
        keys |= variant.describe_unit(state, unit)
    return keys


def fill_view(view: Board, state: Board) -> None:
    view.side, view.phase, view.last_turn = state.side, state.phase, state.last_turn
    view.deeds = {key: count for key, count in state.deeds.items() if key[1] in view.units}
    for label, unit in view.units.items() if view.used_labels != state.used_labels else ():
        seen = replace(unit, carrier=None) if unit.carrier and unit.carrier not in view.units else unit
        if unit.launched_by and unit.launched_by not in view.units:
            seen = replace(seen, launched_by=None)
        for variant in view.variants:
            seen = variant.in_view(view, seen)
        view.units[label] = seen
    for overrun in state.overruns:
        attackers, defenders = (
            tuple(label for label in party if label in view.units)
            for party in (overrun.attackers, overrun.defenders)
        )
        if attackers and defenders:
            view.overruns += (evolve(overrun, attackers=attackers, defenders=defenders),)
