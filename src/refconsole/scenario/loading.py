"""Finding and loading scenarios: the shipped ones, the user's own, and any file."""

import os
import re
from pathlib import Path
from typing import Any

from attrs import evolve, frozen
from msgspec.structs import replace

from refconsole.engine.game import Game, Games
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import CONTROL, advice, quoted
from refconsole.journal.entries import Origin
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import FileFaults
from refconsole.scenario.includes import is_only_for_including
from refconsole.scenario.reading import TITLE_LENGTH, read_scenario
from refconsole.scenario.toml.parsing import FILE_BYTES, parse_toml
from refconsole.system.folders import scenarios_folder, shipped_scenarios, typed_path
from refconsole.system.settings import Settings
from refconsole.system.text_files import read_text

SUFFIX = ".toml"
_SUMMARY_LENGTH = 200


@frozen
class LoadedScenario:
    game: Game[Any]
    scenario: Scenario
    rules: Any
    path: Path
    origin: Origin


@frozen
class ScenarioInfo:
    name: str
    title: str
    game: str
    """Empty if the file cannot be read."""
    summary: str
    path: Path
    shipped: bool
    briefing: str


@frozen
class Sample:
    """A recorded game of a shipped scenario."""

    name: str
    title: str
    script: Path
    scenario: Path
    """The shipped file, which a user's scenario of the same name would hide."""


def load_scenario(name_or_path: str, games: Games) -> LoadedScenario:
    """Load a scenario and check that it sets up.

    Raises `FileFaults` with every fault, or another `Refusal`.
    """
    path = find_scenario(name_or_path)
    dry_run = dry_run_file(path, games)
    origin = Origin(_source(path), dry_run.scenario)
    return LoadedScenario(dry_run.state.game, dry_run.scenario, dry_run.state.rules, path, origin)


def _source(path: Path) -> str:
    """Return a name or a path that finds the scenario again from any folder.

    A name is preferred, because it also finds a copy that the user later saves under that name.
    """
    source = path.stem if scenario_files().get(path.stem) == path else str(path.absolute())
    return source if source.isprintable() else ""


def with_settings(loaded: LoadedScenario, settings: Settings) -> LoadedScenario:
    """A scenario with the user's default dice, unless it names its own."""
    if settings.dice is None:
        return loaded
    options = {"dice": settings.dice} | loaded.scenario.options
    return evolve(loaded, scenario=replace(loaded.scenario, options=options))


def dry_run_file(path: Path, games: Games) -> DryRun:
    dry_run = read_scenario(scenario_text(path), games, path)
    if dry_run.faults:
        raise FileFaults(path, dry_run.faults)
    return dry_run


def scenario_text(path: Path) -> str:
    return read_text(path, "a scenario", FILE_BYTES)


def find_scenario(name_or_path: str) -> Path:
    """Find a scenario's file. A bare word is tried as a name first, and anything else as a path first."""
    typed = str(typed_path(name_or_path)) if name_or_path.startswith("~") else name_or_path
    is_bare = not re.search(r"[/\\.]", typed)
    if not is_bare and os.path.exists(typed):  # noqa: PTH110 (pathlib raises on a name too long)
        return Path(typed)
    named = scenario_files()
    by_name = {file_name(name): path for name, path in named.items()}
    if typed in named:
        return named[typed]
    if not re.search(r"[/\\]", typed) and (
        path := by_name.get(file_name(typed.lower().removesuffix(SUFFIX)))
    ):
        return path
    for candidate in (typed + SUFFIX, typed):
        if os.path.exists(candidate):  # noqa: PTH110
            return Path(candidate)
    if (not is_bare and not typed.lower().endswith(SUFFIX)) or re.search(r"[/\\]", typed):
        raise Refusal(f"There is no file {CONTROL.sub('?', typed[:300])}.")
    raise Refusal(f"There is no scenario {quoted(name_or_path)}. {advice(typed.lower(), named)}")


def file_name(title: str) -> str:
    """Turn a title into a file name that is safe on any disk and in any shell."""
    return "-".join(re.findall(r"[^\W_]+", title.lower().replace("'", "")))[:60].strip("-")


def scenario_files() -> dict[str, Path]:
    """Return every scenario's file by name. The user's own hides a shipped one of the same name."""
    found: dict[str, Path] = {}
    for folder in (scenarios_folder(), shipped_scenarios()):
        try:
            paths = sorted(folder.iterdir())
        except OSError:
            continue
        for path in paths:
            if path.suffix.lower() == SUFFIX and path.name[0] != "." and not CONTROL.search(path.name):
                found.setdefault(path.stem, path)
    return found


def blank_scenario(game: str) -> Path:
    """Return the game's blank scenario, which has its usual sides and no units."""
    return shipped_scenarios() / f"{game}-blank{SUFFIX}"


def is_shipped(path: Path) -> bool:
    return path.resolve().parent == shipped_scenarios().resolve()


def list_scenarios() -> list[ScenarioInfo]:
    """List the scenarios without loading any game. A broken file is listed as broken, and raises nothing."""
    parsed = ((path, _parsed(path)) for path in scenario_files().values())
    return [_describe(path, data) for path, data in parsed if not is_only_for_including(data)]


def list_samples() -> list[Sample]:
    return [
        Sample(script.stem, _describe(path, _parsed(path)).title, script, path)
        for script in sorted((shipped_scenarios() / "recorded").glob("[!.]*.txt"))
        if (path := shipped_scenarios() / f"{script.stem}{SUFFIX}").exists()
    ]


def _parsed(path: Path) -> dict[str, Any]:
    try:
        return parse_toml(scenario_text(path))
    except Refusal:
        return {}


def _describe(path: Path, data: dict[str, Any]) -> ScenarioInfo:
    fields = {key.lower(): value for key, value in data.items() if isinstance(value, str)}
    title, game, briefing = (
        CONTROL.sub("?", " ".join(fields.get(key, "").split())) for key in ("title", "game", "briefing")
    )
    summary = re.split(r"(?<=[.!?]) ", briefing, maxsplit=1)[0]
    if len(summary) > _SUMMARY_LENGTH:
        summary = summary[:_SUMMARY_LENGTH].rpartition(" ")[0] + "..."
    if not (title and game):
        game, summary = "", f"It has faults. See them with: refconsole check {path.stem}"
        briefing = summary
    title = title[:TITLE_LENGTH] or path.stem
    return ScenarioInfo(
        path.stem, title, game.lower()[:TITLE_LENGTH], summary, path, is_shipped(path), briefing
    )
