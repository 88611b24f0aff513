"""Finding and loading scenarios, shipped and the user's own."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from attrs import frozen

from refconsole.engine.game import Game
from refconsole.engine.refusal import Refusal
from refconsole.engine.scenario import Scenario
from refconsole.engine.words import advice, quoted
from refconsole.store.decoding import read_text
from refconsole.store.folders import scenarios_folder, shipped_scenarios


@frozen
class LoadedScenario:
    game: Game[Any]
    scenario: Scenario
    rules: Any
    name: str
    path: Path


@frozen
class ScenarioInfo:
    name: str
    title: str
    game: str
    summary: str
    path: Path
    shipped: bool


@frozen
class Sample:
    name: str
    title: str
    script: Path


def load_scenario(name_or_path: str, games: Mapping[str, Game[Any]]) -> LoadedScenario:
    named = _named()
    path = named.get(name_or_path, Path(name_or_path))
    if not path.exists():
        raise Refusal(f"There is no scenario {quoted(name_or_path)}. {advice(name_or_path, named)}")
    try:
        scenario = msgspec.convert(tomllib.loads(read_text(path, "a scenario", 1_000_000)), Scenario)
        game = games[scenario.game]
        rules = msgspec.convert(_overlaid(game.default_rules(), scenario.rules), game.rules_type)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise Refusal(f"{path}: {error}") from None
    if faults := game.rule_faults(rules):
        raise Refusal("\n".join(f"{path}: rules.{place}: {reason}" for place, reason in faults))
    return LoadedScenario(game, scenario, rules, path.stem, path)


def list_scenarios() -> list[ScenarioInfo]:
    found = []
    for name, path in _named().items():
        data = tomllib.loads(read_text(path, "a scenario", 1_000_000))
        summary = " ".join(data.get("briefing", "").split()).partition(". ")[0]
        shipped = path.parent == shipped_scenarios()
        found.append(ScenarioInfo(name, data["title"], data["game"], summary, path, shipped))
    return found


def list_samples() -> list[Sample]:
    titles = {info.name: info.title for info in list_scenarios()}
    scripts = sorted((shipped_scenarios() / "recorded").glob("*.txt"))
    return [Sample(script.stem, titles[script.stem], script) for script in scripts if script.stem in titles]


def _named() -> dict[str, Path]:
    folders = (scenarios_folder(), shipped_scenarios())
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        if isinstance(value, dict):
            start = merged.get(value["like"] if "like" in value else key)
            changes = {name: each for name, each in value.items() if name != "like"}
            merged[key] = _overlaid(start if isinstance(start, dict) else {}, changes)
        else:
            merged[key] = value
    return merged
