"""Which values are house ones, or were changed by the scenario, so that each is marked where shown."""

from collections.abc import Mapping
from typing import Any

from refconsole.engine.text.words import listed
from refconsole.games.ogre.model.state import Board

MARK = "*"
LEGEND = f"{MARK} marks a house value, or one that this scenario sets."
_ALL = "all"
_NO_FIGURES = ("name", "house", "parts")


def changes(state: Board, *path: str) -> list[str]:
    """The keys that the scenario sets in one table of the rules."""
    table: Any = state.scenario.rules
    for key in path:
        table = table.get(key, {}) if isinstance(table, Mapping) else {}
    return list(table) if isinstance(table, Mapping) else []


def changed_figures(state: Board, code: str) -> list[str]:
    """The figures that the scenario sets for a type of unit, or `all` for a type that it invents."""
    if not state.scenario.rules:
        return []
    sections = state.rules.sections
    if not any(code in state.game.default_rules[section] for section in sections):
        return [_ALL]
    own = [key for section in sections for key in changes(state, section, code) if key not in _NO_FIGURES]
    refitted = {*changes(state, "parts"), *changes(state, "ogres", code, "parts")}
    parts = [part for part in state.rules.weapons[code] if part in refitted and part not in own]
    return [_ALL] if "like" in own else own + parts


def mark(state: Board, code: str, *figures: str) -> str:
    """An asterisk if any of these figures is not the published one. With none named, all are checked."""
    marked = {*state.rules.types[code].house, *changed_figures(state, code)}
    return MARK if marked and (not figures or not marked.isdisjoint((_ALL, *figures))) else ""


def caveat(state: Board, code: str) -> str:
    """Such as `house SP and points`; empty for a type that is all as published."""
    profile, changed = state.rules.types[code], changed_figures(state, code)
    kept = [] if _ALL in changed else [key for key in profile.house if key not in changed]
    house = "stand-in sheet" if profile.stand_in else _phrase(state, "house", kept)
    return "; ".join(filter(None, [house, _phrase(state, "scenario's", changed)]))


def _phrase(state: Board, source: str, figures: list[str]) -> str:
    if not figures:
        return ""
    written = dict(state.game.views.key_words)
    for variant in state.variants:
        written |= variant.figure_names
    names = ["values"] if _ALL in figures else [written.get(key, key) for key in figures]
    return f"{source} {listed(names).replace('_', ' ')}"
