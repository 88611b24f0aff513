"""The reference pages for the rules' tables, built from the session's own data."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import TypeVar

from refconsole.engine.model.shown import Reference
from refconsole.engine.text.words import counted, joined, listed
from refconsole.games.ogre.model.house_marks import MARK, changes
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS, INCHES_PER_HEX, Gun, OwnPart

T = TypeVar("T")


def bands(table: Mapping[str, T]) -> Iterator[tuple[str, T]]:
    """The rows of a table keyed by least value, each with its span in words."""
    keys = sorted(table, key=int)
    for key, after in zip_longest(keys, keys[1:]):
        last = int(after) - 1 if after else None
        yield f"{key} or more" if last is None else key if int(key) == last else f"{key}-{last}", table[key]


def changed_note(state: Board, *sections: str) -> list[str]:
    changed = [key.replace("_", " ") for section in sections for key in changes(state, section)]
    return [f"Changed by this scenario: {listed(changed)}."] if changed else []


def own_parts(state: Board) -> Iterator[tuple[str, Gun, OwnPart]]:
    """Each part that a type of Ogre carries and changes, with that type's code."""
    for code, ogre in state.rules.ogres.items():
        yield from ((code, gun, part) for gun, part in ogre.parts.items() if getattr(ogre, gun))


def combat(state: Board) -> Reference:
    table = state.rules.combat
    names = [name for _, _, name in state.rules.ladder]
    return Reference(
        topic="combat",
        title="Combat results (1d6)",
        header=("Die", *names),
        rows=tuple((str(die + 1), *(table.columns[name][die] for name in names)) for die in range(6)),
        notes=(
            "NE is no effect, and X destroys the target. Round the odds in the defender's favor."
            f" Odds under {names[0]} are always NE. Odds of {table.automatic}-1, or defense 0, are always X.",
            "D disables armor, destroys it if already disabled, and costs infantry a squad. Ogres ignore it.",
            f"Against treads, each attacker rolls alone at {table.tread_odds}."
            " An X destroys as many treads as its strength.",
            f"Spillover hits units stacked with the target, at 1/{table.spillover_divisor} strength."
            " Its X counts as a D, and its D as NE.",
            *changed_note(state, "combat"),
        ),
    )


def structures(state: Board) -> Reference:
    usual = state.rules.terrain["clear"].structure_damage
    others = listed(
        f"x{ground.structure_damage} in {name}"
        for name, ground in state.rules.terrain.items()
        if ground.structure_damage != usual
    )
    return Reference(
        topic="structures",
        title="Structures",
        notes=(
            f"Roll no die. An attack takes x{usual} its strength in structure points (SP)"
            f"{others and f', but {others}'}. AP guns do nothing. At 0 SP the structure is destroyed.",
        ),
    )


def ramming(state: Board) -> Reference:
    rules, units = state.rules.ramming, state.rules.units
    armor = {code: unit for code, unit in units.items() if unit.kind == "armor"}

    def exceptions(figures: Iterable[tuple[str, object]], usual: object) -> str:
        return "".join(f"; {code} {value}" for code, value in figures if value and value != usual)

    def dice(table: Mapping[str, int]) -> str:
        return ", ".join(f"{span}: {count}d6" for span, count in bands(table))

    duelists = listed((code for code, unit in armor.items() if unit.ram_dice), "or") or "none"
    costs = exceptions(((code, unit.ram_cost) for code, unit in armor.items()), 1)
    harm = exceptions(
        ((code, f"{unit.ram_dice}d6" if unit.ram_dice else unit.ram_damage) for code, unit in armor.items()),
        1,
    )
    small = exceptions(
        ((code, unit.ram_structure and f"{unit.ram_structure}d6") for code, unit in armor.items()), 0
    )
    trains = exceptions(((code, unit.ram_train) for code, unit in armor.items()), "1-2")
    return Reference(
        topic="ramming",
        title="Ramming",
        header=("Ram", "Target", "Rammer"),
        rows=(
            (
                "Ogre on armor",
                f"destroyed on {rules.destroys_on}-6 or if immobile, else disabled",
                f"1 tread{costs}",
            ),
            (f"Ogre on {duelists}", f"attacked at {rules.duel_odds}", "as above"),
            ("Ogre on a post", "destroyed", "its defense in treads"),
            ("Ogre on infantry", "one squad dies", "needs an AP gun"),
            (
                "Ogre on Ogre",
                f"treads by rammer's size, {dice(rules.ogre_dice)}",
                f"{rules.cost_other} treads; {rules.cost_larger} if the target is larger",
            ),
            ("Armor on Ogre", f"1 tread{harm}", f"destroyed; {duelists} attacked at {rules.duel_odds}"),
            ("GEV on armor", f"attacked at {rules.hover_factor} x its strength", "destroyed"),
            (
                "On a structure",
                f"SP by size, {dice(rules.structure_dice)}{small}",
                f"Ogre {rules.structure_cost} tread{MARK}; small armor destroyed{MARK}",
            ),
            (
                "On a train",
                f"destroyed by size {rules.train_size} up; else 1-2{trains}",
                f"small armor destroyed{MARK}",
            ),
        ),
        notes=(
            f"An Ogre may ram {counted(rules.limit, 'time')} a turn,"
            f" or once if the target is an {listed(state.rules.giants, 'or')}."
            f" {MARK} marks a house value.",
            *changed_note(state, "ramming"),
        ),
    )


def overruns(state: Board) -> Reference:
    rules = state.rules.overrun
    return Reference(
        topic="overruns",
        title="Overruns",
        notes=(
            "Defenders fire first, and only they gain from terrain."
            f" A D counts as an X, except on {listed(f'{giant}s' for giant in state.rules.giants)}.",
            f"Infantry, Ogre weapons, AP guns and lasers fire at x{rules.factor} strength, and disabled"
            f" units at 1/{rules.disabled_divisor}. A shot at infantry attacks one squad.",
            "A unit may ram only at the end of its first round.",
            "An Ogre with no weapon that can harm the enemy drops out"
            f" after {rules.harmless_rounds} enemy rounds.",
            *changed_note(state, "overrun"),
        ),
    )


def terrain(state: Board) -> Reference:
    rows = []
    for name, ground in state.rules.terrain.items():
        marines = f", marines x{ground.marines}" if ground.marines else ""
        hazards = [
            f"{listed(movers)} {hazard}"
            for hazard in ("disabled", "stuck")
            if (movers := [mobility for mobility, each in ground.hazards.items() if each == hazard])
        ]
        effects = [
            f"on 1-{ground.hazard_on} {', '.join(hazards)}" if hazards else "",
            f"treads hit on {ground.tread_hit}" if ground.tread_hit else "",
            "no second move" if ground.stops_hover else "",
            "Ogres submerge" if ground.water else "",
        ]
        rows.append((name, f"x{ground.infantry}{marines}", f"x{ground.others}", joined(*effects, by="; ")))
    at_risk = {mobility for ground in state.rules.terrain.values() for mobility in ground.hazards}
    classes: dict[str, dict[str, None]] = {}
    for code, profile in state.rules.types.items():
        if profile.mobility in at_risk and (profile.kind == "ogre" or not profile.giant):
            classes.setdefault(profile.mobility, {})["Ogres" if profile.kind == "ogre" else code] = None
    covers = listed(f"{name} +{cover.bonus}" for name, cover in state.rules.cover.items())
    return Reference(
        topic="terrain",
        title="Terrain",
        header=("Terrain", "Infantry", "Others", "Effects"),
        rows=tuple(rows),
        notes=(
            " ".join(f"{mobility.capitalize()}: {', '.join(codes)}." for mobility, codes in classes.items()),
            f"A unit disabled by terrain rolls as its turn starts,"
            f" and recovers on {state.option('recovery')}.",
            "Terrain multiplies defense, and a town does so for Ogre weapons too (house)."
            f" Cover is then added (house): {covers}.",
            *changed_note(state, "terrain", "cover"),
        ),
    )


def blast(state: Board) -> Reference:
    table, shots = state.rules.blast, state.rules.interception
    rows = [
        ("GEV types", table.hover),
        *((f"Defense {span}", row) for span, row in bands(table.defense)),
        ("Train", table.train),
        ("Each squad", table.squad),
        (f"Each Ogre weapon; {table.batch} {listed(state.rules.giants.values(), 'or')}{MARK}", table.ogre),
        *((f"Each {table.batch} of {span} SP", row) for span, row in bands(table.sp)),
    ]
    width = max(len(row) for _, row in rows)
    shelter = listed(
        f"{name} +{(ground.blast or ground.infantry_blast) * INCHES_PER_HEX // state.inches_per_step}"
        + (" for infantry" if not ground.blast else "")
        for name, ground in state.rules.terrain.items()
        if ground.blast or ground.infantry_blast
    )
    needs = [
        *(f"{need} for armor of attack {span}" for span, need in bands(shots.armor)),
        f"{shots.squad} for a squad",
        *(
            f"{state.rules.parts[gun].intercept} for {gun}"
            for gun in GUNS
            if state.rules.parts[gun].intercept
        ),
        *(
            f"{part.intercept or 'no try'}{MARK} for {gun} of {code}"
            for code, gun, part in own_parts(state)
            if part.intercept is not None
        ),
        f"{shots.laser} for a laser",
    ]
    flown = listed(
        f"+{bonus} beyond {state.distance(int(hexes) * INCHES_PER_HEX)}"
        for hexes, bonus in shots.flown.items()
    )
    return Reference(
        topic="missiles",
        title="Cruise missiles: blast odds by distance",
        header=("Target", *(state.distance(hexes * INCHES_PER_HEX) for hexes in range(1, width + 1))),
        rows=tuple((name, *row, *[""] * (width - len(row))) for name, row in rows),
        notes=(
            "At distance 0 everything is destroyed."
            f" At any other, a target in terrain counts as further away: {shelter}.",
            f"To intercept a missile, 2d6 must reach {'; '.join(needs)}."
            f" The distance that it has flown adds to the dice: {flown}.",
            f"After a hit, roll 1d6: on {shots.explodes_on} the missile explodes where it is."
            f" {MARK} marks a house value.",
            *changed_note(state, "blast", "interception"),
        ),
    )
