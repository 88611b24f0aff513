"""This module reads as much of a scenario's text as it can, and collects every fault."""

from pathlib import Path
from typing import Any

import msgspec
from attrs import evolve
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.bundle import Option
from refconsole.engine.game import Game, Games
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import advice, listed, nearest, plain_text, quoted
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import GIVEN_TWICE, MOST_FAULTS, Fault, FileFaults, Spot, canonical
from refconsole.scenario.house_rules import Overlay
from refconsole.scenario.includes import LISTS, Includes, is_only_for_including
from refconsole.scenario.toml.parsing import NotToml, parse_toml, values_in
from refconsole.scenario.toml.positions import lines_of, with_line
from refconsole.scenario.validation import Conversion

TITLE_LENGTH = 120
PROSE_LENGTH = 20_000
ENTRIES = 2_000
_PROSE = {"briefing": PROSE_LENGTH, "terms": PROSE_LENGTH, "text": limits.TEXT_LENGTH}
"""The fields that may run over several lines."""
_ON_THE_TABLE = ("sides", "forces", "features", "reinforcements")
_SWITCHES = (("on", "true", "yes"), ("off", "false", "no"))


def read_scenario(text: str, games: Games, path: Path = Path("scenario")) -> DryRun:
    """Raises `FileFaults` unless every field can be read.

    Faults of meaning, such as an unknown unit, are left in the dry run. Its includes are beside `path`.
    """
    try:
        data = parse_toml(text)
    except NotToml as error:
        raise FileFaults(path, [with_line(error.fault, lines_of(text))]) from None
    if not data:
        raise FileFaults(path, [Fault((), "It is empty. A scenario needs at least game, title and sides.")])
    if is_only_for_including(data):
        raise FileFaults(path, [Fault((), "It has no title or sides. Check a scenario that includes it.")])
    includes = Includes(text, data, path.parent)
    faults = includes.faults
    dry_run = None if faults else _dry_run(includes.merged(), games, Spot(faults))
    if dry_run is None:
        raise FileFaults(path, includes.placed(faults))
    dry_run.faults, dry_run.warnings = includes.placed(dry_run.faults), includes.placed(dry_run.warnings)
    if dry_run.written.include:
        _set_apart(dry_run, includes)
    return dry_run


def _set_apart(dry_run: DryRun, includes: Includes) -> None:
    """Leave as `written` only what the scenario's own text holds, since that is what an editor changes."""
    whole, at = dry_run.written, Spot([])
    merged = Overlay(dry_run.state.game.default_rules, whole.rules, at).merged
    lists = {key: getattr(whole, key)[: len(includes.own(key))] for key in LISTS}
    dry_run.written = replace(whole, rules=Overlay(merged, includes.own("rules") or {}, at).changes, **lists)
    dry_run.included_rules = Overlay(merged, includes.rules(), at).changes
    dry_run.scenario = replace(dry_run.scenario, include=())


def _dry_run(data: dict[str, Any], games: Games, at: Spot) -> DryRun | None:
    """None if some field cannot be read. The faults of meaning are then noted too, as far as they can be."""
    _check_texts(data, at)
    keys = {canonical(key): key for key in data}
    given = {name: data[key] for name, key in keys.items()}
    game = _find_game(given.get("game"), games, at("game"))
    if game and isinstance(given.get("options"), dict):
        data[keys["options"]] = _read_options(given["options"], game, at("options"))
    conversion = Conversion()
    scenario = conversion.convert(data, Scenario, at)
    if scenario is None and "title" not in keys:
        scenario = conversion.convert(data | {"title": "untitled"}, Scenario, Spot([]))
    if game is None:
        return None
    rules, changes = _read_rules(given.get("rules"), game, at("rules"))
    if scenario is None or not _is_within_limits(scenario, at):
        return None
    if not scenario.title.strip():
        at("title").note("The title is empty.")
    scenario = replace(scenario, game=game.name, briefing=scenario.briefing.expandtabs(4), rules=changes)
    if not at.faults:
        return DryRun(game, scenario, rules)
    unread = {fault.place for fault in at.faults}
    is_whole = not any(place[0] in _ON_THE_TABLE for place in unread if place)
    found = (
        DryRun(game, scenario, rules, is_whole=is_whole).faults if rules else _by_own_rules(game, scenario)
    )
    placed = (evolve(fault, place=conversion.place_in_data(fault.place)) for fault in found)
    at.faults.extend(fault for fault in placed if fault.place not in unread)
    return None


def _by_own_rules(game: Game[Any], scenario: Scenario) -> list[Fault]:
    """Check a scenario whose `[rules]` have faults. Forces of a type that those define are not judged."""
    rules = msgspec.convert(game.default_rules, game.rules_type, str_keys=True)
    defined = {place[-1] for place, _ in values_in(scenario.rules) if place}
    return [
        fault
        for fault in DryRun(game, replace(scenario, rules={}), rules, is_whole=False).faults
        if fault.place[0] != "forces" or scenario.forces[int(fault.place[1])].type.lower() not in defined
    ]


def _check_texts(data: dict[str, Any], at: Spot) -> None:
    for place, value in values_in(data):
        key = place[-1] if place and isinstance(place[-1], str) else ""
        with at(*place):
            key = plain_text(key, "its name", TITLE_LENGTH).lower()
            if isinstance(value, str) and key in _PROSE:
                plain_text(value.replace("\n", " ").replace("\t", " "), "the text", _PROSE[key])
            elif isinstance(value, str):
                is_short = key in ("where", "result") or (len(place) == 1 and key == "title")
                plain_text(value, "the text", TITLE_LENGTH if is_short else limits.LINE_LENGTH)
            elif isinstance(value, int | float) and not abs(value) < 10**9:
                raise Refusal("The number is too big.")


def _is_within_limits(scenario: Scenario, at: Spot) -> bool:
    counts = {key: len(getattr(scenario, key)) for key in ("forces", "features", "reminders", "setup")}
    for key, count in counts.items():
        if count > ENTRIES:
            at(key).note(f"It has {count:,} entries; the limit is {ENTRIES:,}.")
    return max(counts.values()) <= ENTRIES


def _find_game(typed: Any, games: Games, at: Spot) -> Game[Any] | None:
    if type(typed) not in (str, int):
        return None
    name = str(typed).strip().lower()
    if name not in games:
        at.note(f"There is no game {quoted(name)}. {advice(name, games)}")
        name = nearest(name, games) or ""
    return games[name] if name else None


def _read_options(given: dict[str, Any], game: Game[Any], at: Spot) -> dict[str, str]:
    known, options = {canonical(option.name): option for option in game.options}, dict[str, str]()
    for key, value in list(given.items())[:MOST_FAULTS]:
        with at(key):
            if not (option := known.get(canonical(key))):
                raise Refusal(f"There is no option {quoted(key)}. {advice(canonical(key), known)}")
            if option.name in options:
                raise Refusal(GIVEN_TWICE)
            options[option.name] = _option_value(option, str(value).lower())
    return options


def _option_value(option: Option, typed: str) -> str:
    alike = next((words for words in _SWITCHES if canonical(typed) in words), (canonical(typed),))
    if not (value := next((value for value in option.values if canonical(value) in alike), None)):
        raise Refusal(f"It cannot be {quoted(typed)}. Use {listed(option.values, 'or')}.")
    return value


def _read_rules(changes: Any, game: Game[Any], at: Spot) -> tuple[Any, dict[str, Any]]:
    """The rules, or None if they have faults, and the changes as the game spells them."""
    before = len(at.faults)
    overlay = Overlay(game.default_rules, changes if isinstance(changes, dict) else {}, at)
    rules = Conversion().convert(overlay.merged, game.rules_type, at)
    if rules and overlay.changes and len(at.faults) == before:
        for place, reason in (*game.data.faults(rules), *game.data.scenario_faults(rules)):
            at(*place.removeprefix("rules.").split(".")).note(reason)
    return rules if len(at.faults) == before else None, overlay.changes
