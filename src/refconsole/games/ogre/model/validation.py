"""Finding the faults in a scenario's rules that their types do not catch, and values that no rule reads."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from refconsole.engine import limits
from refconsole.engine.text.names import is_word
from refconsole.engine.text.words import CONTROL, advice, listed, quoted
from refconsole.games.ogre.model.game_data import CERTAIN, CLEAR, HOPELESS, Rules, band
from refconsole.games.ogre.model.house_marks import changes
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS, OgreType, Profile, UnitType

Fault = tuple[str, str]
_RATIO = re.compile(r"[1-9][0-9]?-[1-9][0-9]?")
_LEAST = re.compile(r"0|[1-9][0-9]{0,3}")
_KEYWORDS = ("at", "in", "into", "with", "on", "by", "to", "as", "roll", "force", "range", "spill", "hidden")
_LONGEST_CODE = limits.LABEL_LENGTH - len(f"_{limits.UNITS}")


def rule_faults(rules: Rules) -> Iterator[Fault]:
    yield from _codes(rules)
    yield from _columns(rules)
    for place, table in _banded(rules).items():
        yield from band_faults(place, table)
    for code, unit in rules.units.items():
        yield from _unit(rules, code, unit)
    if CLEAR not in rules.terrain:
        yield "terrain", f"There must be a terrain called {CLEAR}."
    if missing := [gun for gun in GUNS if gun not in rules.parts]:
        yield "parts", f"These parts are missing: {listed(missing)}."
    texts = [(f"parts.{gun}.name", part.name) for gun, part in rules.parts.items()]
    for code, ogre in rules.ogres.items():
        texts += [(f"ogres.{code}.parts.{gun}.name", part.name or "") for gun, part in ogre.parts.items()]
    for section, types in rules.sections.items():
        for code, each in types.items():
            kinds = ("reminders", "attack_reminders", "move_reminders")
            lines = (each.name, *each.house, *(line for kind in kinds for line in getattr(each, kind, ())))
            texts += [(f"{section}.{code}", line) for line in lines]
    yield from ((place, "Its text must be one plain line.") for place, text in texts if CONTROL.search(text))


def feature_faults(rules: Rules) -> Iterator[Fault]:
    for code, feature in rules.features.items():
        yield from word_faults(f"features.{code}.label", feature.label)
        yield from column_faults(rules, f"features.{code}.blast", feature.blast, CERTAIN, HOPELESS)


def band_faults(place: str, keys: Iterable[str]) -> Iterator[Fault]:
    for key in keys:
        if not _LEAST.fullmatch(key):
            yield f"{place}.{key}", "Each key here is a whole number: the least value of its row."


def column_faults(rules: Rules, place: str, names: Iterable[str], *also: str) -> Iterator[Fault]:
    known = [*rules.combat.columns, *also]
    for name in names:
        if name not in known:
            yield place, f"There is no column {quoted(name)}. {advice(name, known)}"


def word_faults(place: str, word: str) -> Iterator[Fault]:
    if not is_word(word) or word != word.lower() or len(word) > _LONGEST_CODE:
        yield place, f"Use one lower-case word of up to {_LONGEST_CODE} characters, starting with a letter."
    elif word in _KEYWORDS:
        yield place, f"{word} is a keyword of the command line. Pick another word."


def _codes(rules: Rules) -> Iterator[Fault]:
    seen: dict[str, str] = {}
    for section, types in rules.sections.items():
        for code in types:
            yield from word_faults(f"{section}.{code}", code)
            if seen.setdefault(code, section) != section:
                yield f"{section}.{code}", f"{code} is already a code in {seen[code]}. Pick another."
    for code, ogre in rules.ogres.items():
        yield from word_faults(f"ogres.{code}.label", ogre.label)
    for section, names in (("terrain", rules.terrain), ("cover", rules.cover)):
        for name in names:
            yield from word_faults(f"{section}.{name}", name)


def _columns(rules: Rules) -> Iterator[Fault]:
    known = rules.combat.columns
    for name in known:
        if not _RATIO.fullmatch(name):
            yield f"combat.columns.{name}", "Name a column by its odds, such as 3-2."
    if not known:
        yield "combat.columns", "The table needs at least one column."

    check = partial(column_faults, rules)

    yield from check("combat.tread_odds", [rules.combat.tread_odds])
    yield from check("ramming.duel_odds", [rules.ramming.duel_odds])
    for code, unit in rules.units.items():
        yield from check(f"units.{code}.ram_train", [unit.ram_train])
    rows = {name: getattr(rules.blast, name) for name in ("hover", "train", "squad", "ogre")}
    rows |= {
        f"{name}.{key}": row for name in ("defense", "sp") for key, row in getattr(rules.blast, name).items()
    }
    for name, row in rows.items():
        yield from check(f"blast.{name}", row, CERTAIN, HOPELESS)


def _banded(rules: Rules) -> dict[str, Iterable[str]]:
    return {
        "ramming.ogre_dice": rules.ramming.ogre_dice,
        "ramming.structure_dice": rules.ramming.structure_dice,
        "interception.armor": rules.interception.armor,
        "interception.flown": rules.interception.flown,
        "blast.defense": rules.blast.defense,
        "blast.sp": rules.blast.sp,
    }


def _unit(rules: Rules, code: str, unit: UnitType) -> Iterator[Fault]:
    if unit.kind == "structure" and not unit.sp:
        yield f"units.{code}.sp", "A structure needs at least 1 SP."
    if unit.kind == "infantry" and unit.carries:
        yield f"units.{code}.carries", "Infantry carry no riders."
    if unit.launches:
        missiles = [name for name, each in rules.units.items() if each.kind == "missile"]
        if unit.launches not in missiles:
            yield f"units.{code}.launches", f"That is no cruise missile. {advice(unit.launches, missiles)}"
        if unit.kind in ("infantry", "structure", "missile"):
            yield f"units.{code}.launches", "Only armor, a post or a train can carry a cruise missile."


def idle_fields(state: Board) -> Iterator[Fault]:
    rules = state.rules
    for section, types in rules.sections.items():
        for code in changes(state, section):
            yield from set_among(state, (section, code), types[code], _of_type(rules, types[code]))
    for code in changes(state, "ogres"):
        for gun in rules.ogres[code].parts:
            if gun in changes(state, "ogres", code, "parts") and not getattr(rules.ogres[code], gun):
                yield f"ogres.{code}.parts.{gun}", f"This type has no {gun}. Give it some, as in {gun} = 1."
    for name in changes(state, "terrain"):
        if set(rules.terrain[name].hazards.values()) <= {"none"}:
            idle = [("hazard_on", "This terrain has no hazards.")]
            yield from set_among(state, ("terrain", name), rules.terrain[name], idle)
    if "strength" in changes(state, "victory") and not rules.victory.levels:
        yield "victory.strength", "It counts only with levels = true."
    yield from _idle_features(state)
    yield from _idle_columns(state)
    for variant in state.variants:
        yield from variant.idle_fields(state)


def set_among(
    state: Board, path: tuple[str, ...], table: object, idle: Iterable[tuple[str, str]]
) -> Iterator[Fault]:
    """The `idle` fields that the scenario itself sets. One that it sets to zero is not reported."""
    given = changes(state, *path)
    for name, reason in idle:
        if name in given and getattr(table, name):
            yield ".".join((*path, name)), reason


def _of_type(rules: Rules, profile: Profile) -> Iterator[Fault]:
    """The fields of a type that would not be read, each with why."""
    for trait in profile.traits:
        if not _takes_trait(profile, trait):
            yield "traits", f"The trait {trait} does nothing for this kind of unit."
    if isinstance(profile, UnitType):
        yield from _protection(profile)
        yield from _guns(profile)
        yield from _ramming(rules, profile)
    elif isinstance(profile, OgreType) and not profile.rack:
        yield "reloads", "Only a rack fires reloads, and this type has none."


def _takes_trait(profile: Profile, trait: str) -> bool:
    if not isinstance(profile, UnitType):
        return trait in ("solitary", "bomb") or (trait == "submerges" and profile.submerges)
    if trait == "rams-armor":
        return profile.kind == "armor" and bool(profile.ram_damage)
    return trait not in ("howitzer", "laser") or bool(profile.attack or profile.overrun_attack)


def _protection(unit: UnitType) -> Iterator[Fault]:
    if unit.kind == "structure":
        yield "defense", 'A structure has no defense: attacks take its sp. Set sp, or kind = "post".'
    else:
        yield "sp", 'Only a unit of kind = "structure" has structure points.'
    if unit.kind == "missile":
        yield "defense", "A cruise missile is hit by the table in rules.interception."


def _guns(unit: UnitType) -> Iterator[Fault]:
    if unit.attack:
        yield "overrun_attack", "It is only for a unit that has no other attack."
    else:
        yield "range", "This type has no attack."
    if unit.kind == "infantry":
        yield "guns", "Infantry fire once for each squad."
    elif not (unit.attack or unit.overrun_attack):
        yield "guns", "This type has no attack."
    if unit.kind != "infantry":
        yield from ((name, "Only infantry carry a heavy weapon.") for name in ("heavy_attack", "heavy_range"))
    elif not unit.heavy_attack:
        yield "heavy_range", "This type has no heavy_attack."


def _ramming(rules: Rules, unit: UnitType) -> Iterator[Fault]:
    if unit.kind != "armor":
        names = ("ram_cost", "ram_damage", "ram_dice", "ram_structure", "ram_train")
        yield from ((name, 'Only a unit of kind = "armor" has ramming figures.') for name in names)
    elif not unit.ram_damage:
        yield from ((name, "With ram_damage = 0 it never rams.") for name in ("ram_structure", "ram_train"))
    else:
        if unit.ram_dice:
            yield "ram_damage", "It rams for its ram_dice instead."
        if band(rules.ramming.structure_dice, unit.size):
            yield "ram_structure", "At its size the dice are in rules.ramming.structure_dice."
        if unit.size >= rules.ramming.train_size:
            yield "ram_train", "At its size it destroys a train without a roll."


def _idle_features(state: Board) -> Iterator[Fault]:
    rules = state.rules
    for code in changes(state, "features"):
        feature, idle = rules.features[code], []
        if not feature.goes_off_on:
            idle.append(("under_giants", "Only a mine has it. Set goes_off_on too."))
        if not (feature.defense or feature.blast):
            idle.append(("takes_damage", "With no defense and no blast, nothing attacks it."))
        yield from set_among(state, ("features", code), feature, idle)
    unknown = [code for code in rules.mines.warned if code not in rules.types]
    idle = [("warned", f"There is no type of unit {quoted(code)}.") for code in unknown]
    yield from set_among(state, ("mines",), rules.mines, idle)


def _idle_columns(state: Board) -> Iterator[Fault]:
    """A column at or past the automatic odds is rolled on only by a rule that names it."""
    automatic, written = state.rules.combat.automatic, repr(state.scenario.rules)
    for attack, defense, name in state.rules.ladder:
        is_named = written.count(repr(name)) > 1 or name in state.game.default_rules["combat"]["columns"]
        if attack >= defense * automatic and not is_named:
            yield f"combat.columns.{name}", f"Odds of {automatic}-1 need no roll. Raise combat.automatic."
