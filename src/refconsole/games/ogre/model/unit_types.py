"""Types of unit as data, and the weapons that each type carries."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, get_args

from attrs import evolve, frozen
from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

INCHES_PER_HEX = 2
MOST_ON_A_TRACK = 999

Count = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Amount = Annotated[int, Meta(ge=0, le=MOST_ON_A_TRACK)]
Total = Annotated[int, Meta(ge=1, le=MOST_ON_A_TRACK)]
Points = Annotated[int, Meta(ge=0, le=9_999)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]

Mobility = Literal["foot", "hover", "light", "tracked", "heavy", "wheeled", "rail", "fixed"]
Trait = Literal["submerges", "howitzer", "marine", "laser", "rams-armor", "solitary", "bomb"]
Use = Literal["fire", "overrun", "both"]
Gun = Literal["main", "sec", "ap", "missile", "rack"]
Track = str
"""The field of a unit that counts something it can lose: one of `TRACKS`, or a variant's own."""
GUNS: tuple[Gun, ...] = get_args(Gun)
"""An Ogre's weapons, in record-sheet order."""

TRACKS = frozenset((*GUNS, "reloads", "treads", "squads", "heavy", "sp"))


class Data(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table of the rules, which a scenario can change."""


class Part(Data, frozen=True, kw_only=True):
    name: Name
    attack: Positive
    range: Count
    defense: Count
    points: Points
    intercept: Count = 0
    """The 2d6 that it needs against a cruise missile; 0 if it cannot try."""


class OwnPart(Data, frozen=True, kw_only=True, omit_defaults=True):
    """What one type of Ogre changes in a part."""

    name: Name | None = None
    attack: Positive | None = None
    range: Count | None = None
    defense: Count | None = None
    points: Points | None = None
    intercept: Count | None = None

    @property
    def changes(self) -> dict[str, int | str]:
        return {key: value for key, value in asdict(self).items() if value is not None}


@frozen(kw_only=True)
class Weapon:
    """One kind of gun on one type of unit, as the combat rules need it."""

    part: str
    attack: int
    range: int = 0
    """The range in inches."""
    count: int = 1
    track: Track | None = None
    """Where the unit keeps how many it has left, if that can change."""
    ammunition: Track | None = None
    cost: int = 1
    crewed_by: str = ""
    """The other weapon whose shot this one uses up."""
    use: Use = "both"
    doubled: bool = False
    """Whether its strength is multiplied in an overrun."""
    antipersonnel: bool = False
    missile: bool = False
    energy: bool = False
    spills: bool = True
    exclusive: bool = False
    """Its unit uses no other weapon in the same phase or round."""
    from_height: bool = False
    sees_past: tuple[str, ...] = ()
    """The kinds of cover that do not count against it, in addition to those that `from_height` ignores."""
    ignores_shelter: bool = False
    """If true, terrain does not shift the odds against a target whose odds a variant sets."""
    fires_in_water: bool = False
    against_submerged: Literal["nothing", "half", "diving", "full"] = "nothing"

    @property
    def slot(self) -> str:
        """The name under which `Board.deeds` counts this weapon's shots."""
        return f"fired.{self.crewed_by or self.part}"


class Profile(Data, frozen=True, kw_only=True):
    """What every type of unit has."""

    giant: ClassVar[str] = ""
    """A giant is a unit that is worn down point by point. For one, this is what its kind is called."""
    bulk: ClassVar[Track] = ""
    """For a giant, the track that rams take points from, and that its move depends on."""
    scores_whole: ClassVar[bool] = False
    """It scores only when it dies, and all who wore it down share the points."""
    has_defense: ClassVar[bool] = True
    swims: ClassVar[bool] = False
    """Marines reach it under water even outside an overrun."""
    is_one_of_a_kind: ClassVar[bool] = False
    """The first of its type has a label with no number."""

    name: Name
    move: Count = 0
    move2: Count = 0
    size: Count = 0
    points: Points = 0
    mobility: Mobility = "tracked"
    traits: tuple[Trait, ...] = ()
    stealth: Count = 0
    """Taken from the combat die of each attack on it."""
    house: tuple[Name, ...] = ()
    if TYPE_CHECKING:
        # A field in one subclass, and fixed in the others.
        @property
        def kind(self) -> str: ...

    def tracks(self) -> dict[Track, int]:
        """What it can lose or use up, with the full amount of each."""
        raise NotImplementedError

    def armament(self, parts: Mapping[Track, Part]) -> list[Weapon]:
        raise NotImplementedError

    def fitted(self, parts: Mapping[Track, Part]) -> Mapping[Track, Part]:
        """The game's parts, as this type carries them."""
        return parts

    @property
    def life(self) -> Track | None:
        """The track whose last point destroys the unit when it is lost, if there is one."""
        return None

    @property
    def stand_in(self) -> bool:
        """Whether its figures are made up, because no published sheet was found."""
        return False

    def moves(self) -> tuple[int, int]:
        """Its full first and second move, in inches."""
        return self.move * INCHES_PER_HEX, self.move2 * INCHES_PER_HEX

    @property
    def submerges(self) -> bool:
        return "submerges" in self.traits


class UnitType(Profile, frozen=True, kw_only=True):
    kind: Literal["armor", "infantry", "post", "structure", "train", "missile"] = "armor"
    attack: Count = 0
    range: Count = 0
    guns: Positive = 1
    ap: Count = 0
    heavy_attack: Count = 0
    heavy_range: Count = 0
    overrun_attack: Count = 0
    """The strength in an overrun of a unit that has no other attack."""
    defense: Count = 0
    sp: Amount = 0
    carries: Count = 0
    crew: Literal["sealed", "open", "none"] = "sealed"
    launches: str = ""
    """The type of its one cruise missile."""
    missile_points: Points = 0
    """How much of `points` is that missile."""
    ram_cost: Count = 1
    """The treads that an Ogre pays to ram it."""
    ram_damage: Count = 1
    """The treads that it takes from an Ogre by ramming; 0 if it never rams."""
    ram_dice: Count = 0
    """If set, its ram takes this many dice of treads, and any ram with an Ogre is only an attack on it."""
    ram_structure: Count = 0
    """The dice of structure points that its ram takes. The ram destroys it."""
    ram_train: str = "1-2"

    @property
    def life(self) -> Track | None:
        return {"infantry": "squads", "structure": "sp"}.get(self.kind)

    def tracks(self) -> dict[Track, int]:
        if self.kind == "structure":
            return {"sp": self.sp}
        if self.kind == "infantry":
            return {"squads": 1, "heavy": 1} if self.heavy_attack else {"squads": 1}
        return {"missile": 1} if self.launches else {}

    def armament(self, parts: Mapping[Track, Part]) -> list[Weapon]:
        laser, marine = "laser" in self.traits, "marine" in self.traits
        gun = Weapon(
            part="gun",
            attack=self.attack or self.overrun_attack,
            range=self.range * INCHES_PER_HEX,
            count=self.guns,
            use="both" if self.attack else "overrun",
            doubled=laser,
            energy=laser,
            spills=not laser,
            fires_in_water=marine,
            against_submerged="half" if "howitzer" in self.traits else "diving" if marine else "nothing",
        )
        weapons = [gun]
        if self.kind == "infantry":
            squad = evolve(gun, part="squad", track="squads", doubled=True)
            heavy = evolve(
                squad,
                part="heavy",
                attack=self.heavy_attack,
                range=self.heavy_range * INCHES_PER_HEX,
                ammunition="heavy",
                crewed_by="squad",
                doubled=False,
            )
            weapons = [squad, heavy]
        if self.ap:
            weapons.append(evolve(_ogre_weapon("ap", parts["ap"], self.ap), track=None))
        return [weapon for weapon in weapons if weapon.attack]


class OgreType(Profile, frozen=True, kw_only=True):
    kind = "ogre"
    giant = "Ogre"
    submerges = True
    bulk = "treads"

    treads: Total
    main: Count = 0
    sec: Count = 0
    ap: Count = 0
    missile: Count = 0
    rack: Count = 0
    reloads: Amount = 0
    mobility: Mobility = "heavy"
    label: str = "ogre"
    parts: dict[Gun, OwnPart] = field(default_factory=dict)

    def tracks(self) -> dict[Track, int]:
        return {"treads": self.treads, **{gun: getattr(self, gun) for gun in GUNS}, "reloads": self.reloads}

    def fitted(self, parts: Mapping[Track, Part]) -> Mapping[Track, Part]:
        return {**parts, **{gun: replace(parts[gun], **own.changes) for gun, own in self.parts.items()}}

    def armament(self, parts: Mapping[Track, Part]) -> list[Weapon]:
        return [_ogre_weapon(gun, parts[gun], count) for gun in GUNS if (count := getattr(self, gun))]


def _ogre_weapon(gun: Gun, part: Part, count: int) -> Weapon:
    weapon = Weapon(
        part=gun,
        attack=part.attack,
        range=part.range * INCHES_PER_HEX,
        count=count,
        track=gun,
        doubled=True,
        antipersonnel=gun == "ap",
    )
    if gun == "missile":
        return evolve(weapon, track=None, ammunition="missile", missile=True, against_submerged="half")
    if gun == "rack":
        return evolve(weapon, ammunition="reloads", missile=True, against_submerged="half")
    return weapon
