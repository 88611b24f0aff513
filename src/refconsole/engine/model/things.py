"""The things on the table: units, which are in somebody's force, and features, which are not."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, get_args

from attrs import field, frozen
from msgspec import Struct

from refconsole.engine.text.words import counted

FactValue = int | bool | str


class Unit(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One piece on the table. Saved files leave defaults out, so a default never changes."""

    label: str
    type: str
    name: str
    side: str
    player: str | None = None
    status: str = "active"

    @property
    def gone(self) -> bool:
        """Out of the game for good, though still on the roster."""
        return self.status != "active"

    @property
    def lost(self) -> bool:
        """Whether it was beaten, which is what a scenario's target must be.

        Leaving the table does not count.
        """
        return self.gone

    @property
    def exited(self) -> bool:
        """Off the table in a way that an objective can score."""
        return self.gone and not self.lost

    @property
    def type_words(self) -> tuple[str, ...]:
        """The types by which a scenario can mean it."""
        return (self.type,)

    @property
    def is_force(self) -> bool:
        """False for something that a unit has only fired or thrown."""
        return True


@frozen(kw_only=True, eq=False, repr=False)
class NewUnit:
    """A unit about to join, as `add` or a scenario describes it."""

    label: str
    type: str
    side: str
    player: str | None = None
    name: str | None = None
    """The scenario's name for it, if it has one."""
    named: bool = False
    """Its label was chosen with `as`."""
    facts: Mapping[str, FactValue] = MappingProxyType({})


@frozen(kw_only=True, eq=False, repr=False)
class TypeOfUnit:
    """A type that `add` takes."""

    name: str
    remark: str = ""
    """Such as which of its figures are house values."""
    stem: str
    """What its labels begin with."""
    is_one_of_a_kind: bool = False
    """The first of them has a label with no number."""
    plain: str
    """The type that every scenario has, and that makes the same unit when given all its facts."""
    kind: str
    """Units of one kind can take each other's place in a scenario."""

    def __str__(self) -> str:
        return f"{self.name}, {self.remark}" if self.remark else self.name


@frozen(kw_only=True, eq=False, repr=False)
class UnitWords:
    other_names: Mapping[str, list[str]] = field(factory=dict)
    """The other names of each type, by its code."""
    short_forms: Mapping[str, str] = field(factory=dict)
    """Abbreviations that may appear within a name, each with the word that it stands for."""
    members: list[str] = field(factory=list)
    """What one member of a group is called, the usual word first. Each takes an s in the plural."""
    members_fact: str = ""
    """The fact that holds the number of members in a group."""
    group_sizes: Mapping[str, int] = field(factory=dict)
    """For each type that comes in groups, the members in a full one. The usual type is first."""
    bestiary: tuple[str, str] = ("", "")
    """A list that gives names and this fact, but no types, is of this type."""
    headings: Mapping[str, str] = field(factory=dict)
    """What a bestiary may call its columns, each with the usual heading."""

    def amount(self, count: int, total: int | None) -> str:
        """What goes before a type's name: a count of units, or a total of members."""
        return f"{counted(total, self.members[0])} of" if total and self.members else str(count)


FeatureStatus = Literal["intact", "damaged", "destroyed"]


FEATURE_STATUSES: tuple[FeatureStatus, ...] = get_args(FeatureStatus)


@frozen(eq=False, repr=False)
class FeatureType:
    name: str
    stem: str
    """What its labels begin with."""
    figures: str = ""
    """For the roster, such as `D4`."""
    rules: tuple[str, ...] = ()
    can_be_damaged: bool = False


MARKER = {"marker": FeatureType("Marker", "marker", rules=("It marks a place that can be claimed.",))}


class Feature(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that is on the table but in nobody's force, such as a town or a marker."""

    label: str
    type: str
    name: str
    side: str | None = None
    """Who laid it, or holds it."""
    player: str | None = None
    status: FeatureStatus = "intact"

    @property
    def gone(self) -> bool:
        return self.status == "destroyed"

    @property
    def lost(self) -> bool:
        return self.gone


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A lasting named condition or, in a game that has them, a lasting Positive or Negative Die."""

    id: str
    unit: str
    sign: Literal["positive", "negative"] | None
    rounds: int | None
    """How many more of its unit's turns it lasts. If None, it lasts until it is taken off."""
    against: str | None = None
    running: bool = False
    """A turn of its unit has begun since it was placed."""

    name: str | None = None
    """The name of a condition. A condition has no sign."""

    def __str__(self) -> str:
        if not self.sign:
            return f"condition {self.name}" + (f" against {self.against}" if self.against else "")
        scope = f"against {self.against}" if self.against else "on everything"
        return f"{self.sign.capitalize()} Die {scope}"

    @property
    def in_short(self) -> str:
        """Such as `stunned(2)`, or `e1+(2)` for a Positive Die with two rounds left."""
        name = self.name or f"{self.id}{'+' if self.sign == 'positive' else '-'}"
        return f"{name}({self.rounds})" if self.rounds else name

    @property
    def with_article(self) -> str:
        return f"{'a' if self.sign else 'the'} {self}"

    def holds_against(self, other: Unit | None) -> bool:
        return self.against is None or (other is not None and self.against == other.label)
