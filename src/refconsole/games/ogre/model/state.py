"""The board: its pieces, the phase, what each unit has done this turn, and the open overruns."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal

from attrs import define, field, frozen
from msgspec.structs import replace

from refconsole.engine.board.events import credited_to
from refconsole.engine.board.state import State
from refconsole.engine.model.things import Feature, Unit
from refconsole.engine.parameters.facts import counts_of
from refconsole.engine.text.words import counted
from refconsole.games.ogre.model.game_data import Rules, Terrain
from refconsole.games.ogre.model.hooks import Variant
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.unit_types import INCHES_PER_HEX, Profile, Weapon

Phase = Literal["move", "fire", "move2"]
PHASES: tuple[Phase, ...] = ("move", "fire", "move2")
PHASE_NAMES: dict[Phase, str] = {"move": "movement", "fire": "fire", "move2": "second movement"}


@frozen(kw_only=True)
class Overrun:
    number: int
    """Higher than that of every open overrun that began before it."""
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    attacking_side: str
    defending_side: str
    round: int = 1
    """Each party's fire is a round: the defenders have the odd ones."""
    late: bool = False
    """It was forced after its turn had ended, and counts in that turn."""
    silenced: tuple[str, ...] = ()
    outlasted: tuple[str, ...] = ()
    """The label of each Ogre that cannot harm its enemies, once for each enemy round it has faced."""

    def __contains__(self, label: str) -> bool:
        return label in self.attackers or label in self.defenders

    @property
    def fighters(self) -> tuple[str, ...]:
        return *self.attackers, *self.defenders

    @property
    def side(self) -> str:
        return self.defending_side if self.round % 2 else self.attacking_side

    @property
    def firing(self) -> tuple[str, ...]:
        return self.defenders if self.round % 2 else self.attackers

    @property
    def waiting(self) -> tuple[str, ...]:
        return self.attackers if self.round % 2 else self.defenders

    def foes(self, label: str) -> tuple[str, ...]:
        return self.defenders if label in self.attackers else self.attackers


@define(kw_only=True, slots=False, repr=False)
class Board(State):
    rules: Rules = field(repr=False)
    units: dict[str, Piece] = field(factory=dict)
    variants: tuple[Variant["Board"], ...] = field(default=(), eq=False)
    side: str = ""
    phase: Phase = "move"
    last_turn: tuple[int, str] | None = None
    """The number and side of the turn that ended last."""
    overruns: tuple[Overrun, ...] = ()
    """The open overruns, with the one in which a unit last acted at the end. No unit is in two."""
    deeds: dict[tuple[Scope, str, str], int] = field(factory=dict)
    """How often each unit has done each deed, keyed by scope, label and deed."""

    as_added: dict[str, Piece] = field(factory=dict)
    """Each unit as it joined the game, which is how `respawn` brings it back."""

    _riders: dict[str, tuple[str, ...]] | None = field(default=None, eq=False)
    """A cache of riders by carrier. It may still list a rider that has got off, but it misses none."""

    def enlist(self, thing: Unit | Feature) -> None:
        super().enlist(thing)
        if isinstance(thing, Piece) and thing.carrier:
            self._riders = None

    def change(self, label: str, **values: object) -> None:
        super().change(label, **values)
        if values.get("carrier"):
            self._riders = None

    def replace_player(self, old: str, new: str) -> None:
        super().replace_player(old, new)
        for label, unit in self.units.items():
            credit = {
                name: credited_to(getattr(unit, name), old, new) for name in ("credit", "lapsed_credit")
            }
            self.units[label] = replace(unit, **credit)
            for variant in self.variants:
                self.units[label] = variant.with_player(self.units[label], old, new)

    def done(self, label: str, deed: str, scope: Scope = "turn") -> int:
        return self.deeds.get((scope, label, deed), 0)

    def profile(self, label: str) -> Profile:
        return self.rules.types[self.units[label].type]

    def weapons(self, label: str) -> dict[str, Weapon]:
        return self.rules.weapons[self.units[label].type]

    def ground(self, label: str) -> Terrain:
        return self.rules.terrain[self.units[label].terrain]

    def in_play(self, side: str | None = None) -> list[Piece]:
        return [unit for unit in self.units.values() if not unit.gone and side in (None, unit.side)]

    def capacity(self, label: str) -> int:
        """How many squads can ride on a unit."""
        vehicle = self.rules.units.get(self.units[label].type) if label in self.units else None
        return vehicle.carries if vehicle else 0

    def riders(self, label: str) -> list[Piece]:
        if not self.capacity(label):
            return []
        if self._riders is None:
            found: dict[str, tuple[str, ...]] = {}
            for unit in self.units.values():
                if unit.carrier:
                    found[unit.carrier] = (*found.get(unit.carrier, ()), unit.label)
            self._riders = found
        listed = (self.units.get(rider) for rider in self._riders.get(label, ()))
        return [unit for unit in listed if unit and unit.carrier == label]

    def with_riders(self, labels: Sequence[str]) -> list[str]:
        """These units, and then any others that ride on them."""
        riders = (rider.label for label in labels for rider in self.riders(label))
        return list(dict.fromkeys((*labels, *riders)))

    def kinds(self, labels: Iterable[str]) -> list[list[str]]:
        """Group the units that are alike and have done the same, so that a rule need check one of each."""
        pasts: defaultdict[str, tuple[object, ...]] = defaultdict(tuple)
        for (scope, label, deed), count in self.deeds.items():
            pasts[label] += (scope, deed, count)
        for overrun in self.overruns:
            for label in overrun.fighters:
                pasts[label] += (overrun.number, label in overrun.attackers)
        groups: defaultdict[object, list[str]] = defaultdict(list)
        for label in labels:
            counts = tuple(counts_of(self, label).items()) if self.scenario.counters else ()
            groups[replace(self.units[label], label="", name=""), pasts[label], counts].append(label)
        return list(groups.values())

    @property
    def overrun(self) -> Overrun | None:
        """The current overrun, which is the one in which a unit last acted."""
        return self.overruns[-1] if self.overruns else None

    def overrun_of(self, label: str) -> Overrun | None:
        for overrun in self.overruns:
            if label in overrun:
                return overrun
        return None

    def in_overrun(self, label: str) -> bool:
        return self.overrun_of(label) is not None

    def is_giant(self, label: str) -> bool:
        return bool(self.profile(label).giant)

    def is_airborne(self, label: str) -> bool:
        return any(variant.is_airborne(self.units[label]) for variant in self.variants)

    def is_submerged(self, label: str) -> bool:
        """Riders go under with their carrier."""
        label = self.units[label].carrier or label
        if not (self.ground(label).water and self.profile(label).submerges):
            return False
        return not any(variant.is_afloat(self.units[label]) for variant in self.variants)

    def held(self, label: str) -> int:
        """How many of a giant's points are held by a variant's effect, and so do not help it move."""
        return sum(variant.held(self, self.units[label]) for variant in self.variants)

    def allows(self, option: str) -> bool:
        return self.option(option) == "on"

    @property
    def inches_per_step(self) -> int:
        """The inches in one unit of distance as this session shows it: 2 for hexes, and 1 for inches."""
        return INCHES_PER_HEX if self.option("scale") == "hexes" else 1

    def scaled(self, inches: int) -> Fraction:
        return Fraction(inches, self.inches_per_step)

    def distance(self, inches: int) -> str:
        """Such as `2 hexes` or `4"`."""
        return f'{inches}"' if self.inches_per_step == 1 else counted(self.scaled(inches), "hex", "hexes")

    def steps(self, first: int, second: int = 0) -> str:
        """A distance, or a double move, as bare figures: `3` or `4-3`."""
        step = self.inches_per_step
        return f"{first / step:g}-{second / step:g}" if second else f"{first / step:g}"
