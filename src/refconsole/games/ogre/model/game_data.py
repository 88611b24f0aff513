"""All the game's data as one record, and the columns of its combat table."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import asdict

from refconsole.engine import limits
from refconsole.games.ogre.model.unit_types import (
    Amount,
    Count,
    Data,
    Gun,
    Mobility,
    OgreType,
    Part,
    Positive,
    Profile,
    Track,
    UnitType,
    Weapon,
)

T = TypeVar("T")
Result = Literal["NE", "D", "X"]
TABLES_FILE = Path(__file__).with_name("data") / "tables.toml"
DATA_FILES = (TABLES_FILE, *map(TABLES_FILE.with_stem, ("units", "ogres", "features")))
CLEAR = "clear"
CERTAIN = "X"
"""In place of a column: odds so high that no die is rolled."""
HOPELESS = "NE"
"""In place of a column: odds too low for the table."""


def band(table: Mapping[str, T], value: int | Fraction) -> T | None:
    """Look a value up in a table whose keys are the least value of each row."""
    reached = [key for key in table if int(key) <= value]
    return table[max(reached, key=int)] if reached else None


class Combat(Data, frozen=True, kw_only=True):
    columns: dict[str, Annotated[tuple[Result, ...], Meta(min_length=6, max_length=6)]]
    automatic: Positive
    tread_odds: str
    tread_points: Count
    group: Positive
    spillover_divisor: Positive
    spillover_defense: Count
    submerged_divisor: Positive
    laser_sp: Amount


class Terrain(Data, frozen=True, kw_only=True):
    infantry: Positive = 1
    marines: Positive | None = None
    """The factor for marines, if it is not that of other infantry."""
    others: Positive = 1
    least_defense: Count = 0
    tread_hit: Count = 0
    """The lowest die that can hit treads here."""
    structure_damage: Count = 2
    """The structure points lost for each point of attack."""
    hazards: dict[Mobility, Literal["disabled", "stuck", "none"]] = field(default_factory=dict)
    hazard_on: Count = 2
    stops_hover: bool = False
    blast: Count = 0
    infantry_blast: Count = 0
    town: bool = False
    water: bool = False


class Cover(Data, frozen=True, kw_only=True):
    bonus: Count
    solid: bool = False


class Ramming(Data, frozen=True, kw_only=True):
    limit: Positive
    destroys_on: Positive
    duel_odds: str
    cost_larger: Count
    cost_other: Count
    hover_factor: Positive
    structure_cost: Count
    train_size: Count
    ogre_dice: dict[str, Positive]
    structure_dice: dict[str, Positive]


class OverrunRules(Data, frozen=True, kw_only=True):
    factor: Positive
    disabled_divisor: Positive
    harmless_rounds: Positive


class Interception(Data, frozen=True, kw_only=True):
    armor: dict[str, Positive]
    squad: Positive
    laser: Positive
    ogre_missile: Positive
    flown: dict[str, Count]
    explodes_on: Positive


class BlastTable(Data, frozen=True, kw_only=True):
    batch: Positive
    hover: tuple[str, ...]
    train: tuple[str, ...]
    squad: tuple[str, ...]
    ogre: tuple[str, ...]
    defense: dict[str, tuple[str, ...]]
    sp: dict[str, tuple[str, ...]]


class FeatureData(Data, frozen=True, kw_only=True):
    name: str
    label: str
    defense: Positive | None = None
    takes_damage: bool = False
    blast: tuple[str, ...] = ()
    aftermath: str = ""
    """What the referee must see to when it is destroyed."""
    goes_off_on: Positive | None = None
    """For a mine: the lowest die that sets it off."""
    under_giants: Positive | None = None


class MineRules(Data, frozen=True, kw_only=True):
    dice: Annotated[int, Meta(ge=1, le=limits.DICE)]
    warned: tuple[str, ...]
    warned_size: Count


class VictoryLevels(Data, frozen=True, kw_only=True):
    levels: bool
    strength: Amount


class Rules(Data, frozen=True, kw_only=True, dict=True):
    units: dict[str, UnitType]
    parts: dict[Gun, Part]
    ogres: dict[str, OgreType]
    combat: Combat
    terrain: dict[str, Terrain]
    cover: dict[str, Cover]
    ramming: Ramming
    overrun: OverrunRules
    interception: Interception
    blast: BlastTable
    victory: VictoryLevels
    features: dict[str, FeatureData]
    mines: MineRules

    @cached_property
    def sections(self) -> dict[str, dict[str, Profile]]:
        """The tables that hold types of unit, those that variants add included."""
        tables = {name: table for name, table in asdict(self).items() if isinstance(table, dict)}
        return {
            name: each
            for name, each in tables.items()
            if isinstance(next(iter(each.values()), None), Profile)
        }

    @cached_property
    def types(self) -> dict[str, Profile]:
        return {code: profile for section in self.sections.values() for code, profile in section.items()}

    @cached_property
    def giants(self) -> dict[str, Track]:
        """What each kind of giant is called, with the track that its move follows."""
        return {profile.giant: profile.bulk for profile in self.types.values() if profile.giant}

    @cached_property
    def parts_of(self) -> dict[str, Mapping[Track, Part]]:
        """The parts of each type of unit, with that type's own changes applied."""
        return {code: profile.fitted(dict(self.parts.items())) for code, profile in self.types.items()}

    @cached_property
    def weapons(self) -> dict[str, dict[str, Weapon]]:
        """The weapons of each type of unit, by the name of the part."""
        return {
            code: {weapon.part: weapon for weapon in profile.armament(self.parts_of[code])}
            for code, profile in self.types.items()
        }

    @cached_property
    def ladder(self) -> list[tuple[int, int, str]]:
        """The combat table's columns from worst to best, each as attack, defense and name."""
        ratios = [(*name.partition("-")[::2], name) for name in self.combat.columns]
        rungs = [(int(attack), int(defense), name) for attack, defense, name in ratios]
        return sorted(rungs, key=lambda rung: Fraction(rung[0], rung[1]))

    def column(self, attack: int | Fraction, defense: int) -> str:
        """The column for these strengths, rounded toward the defender."""
        over, under = attack.numerator, attack.denominator * defense
        if over and over >= under * self.combat.automatic:
            return CERTAIN
        reached = (name for top, bottom, name in reversed(self.ladder) if over * bottom >= under * top)
        return next(reached, HOPELESS) if over else HOPELESS
