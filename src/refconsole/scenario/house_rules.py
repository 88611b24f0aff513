"""This module merges a scenario's `[rules]` into a copy of its game's data."""

from itertools import islice
from typing import Any

from refconsole.engine.text.words import advice, quoted
from refconsole.scenario.faults import GIVEN_TWICE, Spot, canonical
from refconsole.scenario.toml.parsing import VALUES, values_in

LIKE = "like"


class Overlay:
    """Tables merge, key by key; any other value replaces. Neither input is changed."""

    def __init__(self, defaults: dict[str, Any], changes: dict[str, Any], at: Spot) -> None:
        self._room = VALUES
        self.merged, self.changes = self._merge(defaults, changes, at)
        """The result, and the scenario's part of it with its keys spelt as the game spells them."""

    def _merge(self, under: dict[str, Any], over: dict[str, Any], at: Spot) -> tuple[Any, Any]:
        spellings = {canonical(str(key)): key for key in under}
        is_lower = all(str(key) == str(key).lower() for key in under)
        given = {}
        for typed, value in over.items():
            key = spellings.setdefault(canonical(typed), typed.lower() if is_lower else typed)
            key = typed if typed in under else key
            if key in given:
                at(typed).note(GIVEN_TWICE)
            given[key] = value
        merged, changes = dict(under), dict(given)
        models = {key: _model(value, spellings, at(key)) for key, value in given.items()}
        for key in _models_first(models, at):
            value, model = given[key], models[key]
            if not isinstance(value, dict):
                merged[key] = value
                continue
            own = {name: inner for name, inner in value.items() if canonical(name) != LIKE}
            if len(own) < len(value) and not self._can_copy(merged.get(model), model, at(key, LIKE)):
                continue
            start = merged.get(model or key)
            merged[key], own = self._merge(start if isinstance(start, dict) else {}, own, at(key))
            changes[key] = {LIKE: model, **own} if model else own
        return merged, changes

    def _can_copy(self, table: Any, model: str, at: Spot) -> bool:
        if not isinstance(table, dict):
            if model and not any(fault.place[:1] == ("rules",) for fault in at.faults):
                at.note(f"{quoted(model)} is not a table that can be copied.")
            return False
        if self._room >= 0:
            self._room -= sum(1 for _ in islice(values_in(table), self._room + 1))
            if self._room < 0:
                at.note(f"The copies come to more than {VALUES:,} values.")
        return self._room >= 0


def _model(value: Any, siblings: dict[str, str], at: Spot) -> str:
    """Return the key of the neighbouring table that this one is `like`, or "" if there is none."""
    for name, model in value.items() if isinstance(value, dict) else ():
        if canonical(name) == LIKE:
            if canonical(str(model)) in siblings:
                return siblings[canonical(str(model))]
            if not at.is_full:
                others = [each for each in siblings.values() if each != at.place[-1]]
                at(LIKE).note(
                    f"There is no {quoted(str(model))} to copy. {advice(str(model).lower(), others)}"
                )
    return ""


def _models_first(models: dict[str, str], at: Spot) -> list[str]:
    """Order the keys so that each model comes before its copies, which then inherit its changes."""
    ordered: dict[str, None] = {}
    for key in models:
        chain: dict[str, None] = {}
        link = key
        while link in models and link not in ordered and link not in chain:
            chain[link], link = None, models[link]
        if link in chain and link != models[link]:
            at(link, LIKE).note("These tables copy each other in a circle.")
        ordered |= dict.fromkeys(reversed(chain))
    return list(ordered)
