"""The reference pages that list units, weapons and features, and the choice of pages that a game needs."""

from collections.abc import Collection, Iterator

from refconsole.engine.model.shown import Reference
from refconsole.engine.model.things import MARKER, FeatureType
from refconsole.engine.text.words import joined, listed
from refconsole.games.ogre.model.game_data import FeatureData, Rules
from refconsole.games.ogre.model.house_marks import LEGEND, MARK, changes, mark
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS, INCHES_PER_HEX, Part, UnitType
from refconsole.games.ogre.rules.victory import strength_left
from refconsole.games.ogre.views import rule_references

_SLOWING = "An Ogre's move is in proportion to the treads that it has left, rounded up to whole hexes."


def references(state: Board, in_play_only: bool) -> Iterator[Reference]:
    rules = state.rules
    codes = {unit.type for unit in state.units.values()} if in_play_only else set(rules.types)
    has_ogres = not codes.isdisjoint(rules.ogres)
    has_bomb = any(
        "bomb" in rules.types[code].traits or getattr(rules.types[code], "launches", "") for code in codes
    )
    yield rule_references.combat(state)
    if not codes.isdisjoint(rules.units):
        yield _units(state, codes)
    if has_ogres:
        yield _parts(state, codes)
    if any(rules.types[code].kind == "structure" for code in codes):
        yield rule_references.structures(state)
    if not in_play_only:
        yield _ogres(state)
    if not in_play_only or (has_ogres and state.allows("ramming")):
        yield rule_references.ramming(state)
    if not in_play_only or state.allows("overruns"):
        yield rule_references.overruns(state)
    yield rule_references.terrain(state)
    if has_bomb:
        yield rule_references.blast(state)
    if rules.victory.levels and not in_play_only:
        yield _levels(state)
    for variant in state.variants:
        yield from variant.references(state, in_play_only)
    features = {each.type for each in state.features.values()} if in_play_only else set(rules.features)
    if not features.isdisjoint(rules.features):
        yield _features(rules, features)


def _attack(unit: UnitType) -> str:
    guns = f"{unit.guns}x{unit.attack}" if unit.guns > 1 else str(unit.attack)
    extras = [
        f"{unit.ap} AP" if unit.ap else "",
        f"once {unit.heavy_attack}" if unit.heavy_attack else "",
        f"{unit.overrun_attack} in overrun" if unit.overrun_attack else "",
    ]
    return "missile" if unit.launches and not unit.attack else joined(guns, *extras)


def _units(state: Board, codes: Collection[str]) -> Reference:
    def cells(code: str, unit: UnitType) -> tuple[str, ...]:
        ranges = ", ".join(
            state.steps(each * INCHES_PER_HEX) for each in (unit.range, unit.heavy_range) if each
        )
        return (
            code,
            unit.name,
            _attack(unit) + mark(state, code, "attack", "guns", "ap", "heavy_attack", "overrun_attack"),
            ranges and ranges + mark(state, code, "range", "heavy_range"),
            (f"{unit.sp} SP" if unit.kind == "structure" else str(unit.defense))
            + mark(state, code, "defense", "sp"),
            state.steps(*unit.moves()) + mark(state, code, "move", "move2"),
            f"{unit.size}{mark(state, code, 'size')}" if unit.size else "",
            f"{unit.points}{mark(state, code, 'points')}",
        )

    return Reference(
        topic="units",
        title=f"Units (distances in {state.option('scale')})",
        header=("Code", "Unit", "Attack", "Range", "Defense", "Move", "Size", "Points"),
        rows=tuple(
            cells(code, unit)
            for code, unit in state.rules.units.items()
            if code in codes and unit.kind != "missile"
        ),
        notes=(f"Infantry figures are for one squad. {LEGEND}",),
    )


def _parts(state: Board, codes: Collection[str]) -> Reference:
    def cells(title: str, part: Part, changed: Collection[str]) -> tuple[str, ...]:
        figures = {
            "attack": part.attack,
            "range": state.steps(part.range * INCHES_PER_HEX),
            "defense": part.defense,
            "points": part.points,
        }
        return title, *(f"{value}{MARK if name in changed else ''}" for name, value in figures.items())

    rules = state.rules
    usual = (cells(gun, part, changes(state, "parts", gun)) for gun, part in rules.parts.items())
    own = (
        cells(f"{gun} of {code}", rules.parts_of[code][gun], (*changes(state, "parts", gun), *part.changes))
        for code, gun, part in rule_references.own_parts(state)
        if code in codes
    )
    return Reference(
        topic="weapons",
        title=f"Ogre weapons (distances in {state.option('scale')})",
        header=("Part", "Attack", "Range", "Defense", "Points"),
        rows=(*usual, *own),
        notes=(
            f"Each tread destroyed scores {state.rules.combat.tread_points}."
            " AP guns harm infantry and units of defense 0.",
            _SLOWING,
            *rule_references.changed_note(state, "parts"),
        ),
    )


def _ogres(state: Board) -> Reference:
    columns = (*GUNS, "reloads", "treads", "move", "size", "points")

    def cell(code: str, column: str) -> str:
        ogre = state.rules.ogres[code]
        value = state.steps(*ogre.moves()) if column == "move" else str(getattr(ogre, column))
        return value + mark(state, code, column)

    return Reference(
        topic="ogres",
        title="Ogres",
        header=("Code", "Ogre", *columns),
        rows=tuple(
            (code, ogre.name, *(cell(code, each) for each in columns))
            for code, ogre in state.rules.ogres.items()
        ),
        notes=(_SLOWING, LEGEND),
    )


def _levels(state: Board) -> Reference:
    needed = state.rules.victory.strength
    return Reference(
        topic="victory",
        title="Victory levels",
        header=("If", "Result"),
        rows=(
            ("Every defender is destroyed", "complete Ogre victory"),
            ("The post falls and the Ogre leaves", "Ogre victory"),
            ("Post and Ogre both fall", "marginal Ogre victory"),
            ("The post stands and the Ogre leaves", "marginal defense victory"),
            ("The post stands and the Ogre falls", "defense victory"),
            (f"The same, with attack strength {needed} left", "complete defense victory"),
        ),
        notes=(f"The defense now has attack strength {strength_left(state)}.",),
    )


def feature_types(rules: Rules) -> dict[str, FeatureType]:
    return MARKER | {
        code: FeatureType(
            each.name,
            each.label,
            f"D{each.defense}" if each.defense else "",
            tuple(_rules_of(rules, each)),
            each.takes_damage,
        )
        for code, each in rules.features.items()
    }


def _features(rules: Rules, codes: Collection[str]) -> Reference:
    rows = tuple(
        (code, " ".join(_rules_of(rules, each))) for code, each in rules.features.items() if code in codes
    )
    notes = (
        "Anyone may fire at a feature. It has no terrain bonus, and AP guns do not harm it (house).",
        "Only enemies of the side that laid a mine can set it off, and that side earns the points. A mine "
        "that does not go off is revealed, and stays. A unit in the air never sets one off (house).",
    )
    return Reference(topic="features", title="Towns, bridges and mines", rows=rows, notes=notes)


def _rules_of(rules: Rules, feature: FeatureData) -> Iterator[str]:
    if feature.defense:
        on_d = (
            "A D damages it, and a second D or an X destroys it"
            if feature.takes_damage
            else "Only an X destroys it"
        )
        yield f"Defense {feature.defense}. {on_d}. {feature.aftermath}".strip()
    if feature.goes_off_on:
        when = "always goes off" if feature.goes_off_on == 1 else f"goes off on {feature.goes_off_on} or more"
        if (giants := feature.under_giants) not in (None, feature.goes_off_on):
            warned = [rules.types[code].name for code in rules.mines.warned if code in rules.types]
            but = listed([*warned, f"size {rules.mines.warned_size} and up"])
            heavy = listed(f"{each}s" for each in rules.giants)
            when += f", or on {giants} or more under {heavy} (but not {but})"
        yield f"It {when}."
        yield f"It destroys armor, kills one squad, or takes {rules.mines.dice}d6 treads or the like (house)."
