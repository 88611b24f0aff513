"""The points at which a variant takes part in the base rules. Each hook does nothing until overridden."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, TypeVar

from refconsole.engine.board.events import Attacker
from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Reference, Sheet
from refconsole.engine.table import Table
from refconsole.games.ogre.model.game_data import Rules
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.unit_types import Track, Weapon

Act = Literal["fire", "ram", "overrun", "combine", "called-shot", "maneuver"]
"""To `combine` is to join other units in one attack. A `called-shot` is one aimed at a weak spot.
A `maneuver` is a move that takes a will of its own, such as mounting."""
Doing = Literal["attack", "move"]


B = TypeVar("B", bound=State)
"""The board. It holds its variants, so this module cannot import it."""


class Variant(Generic[B]):
    tracks: ClassVar[Mapping[Track, str]] = {}
    """The tracks that it adds to units, each with what one point of it is called, if it has a name."""
    figure_names: ClassVar[Mapping[str, str]] = {}
    """How to write those of its keys in the game's data that are not plain words."""

    def rule_faults(self, rules: Rules) -> Iterable[tuple[str, str]]:
        """What is wrong with its part of the game's data, each as a dotted place and a sentence."""
        return ()

    def idle_fields(self, state: B) -> Iterable[tuple[str, str]]:
        """What the scenario sets in its data to no effect, each as a dotted place and the reason."""
        return ()

    # What is allowed

    def forbids(self, state: B, label: str, act: Act, scope: Scope) -> Iterable[str]:
        """Why this unit may not act so at all."""
        return ()

    def spares(self, state: B, label: str, target: str) -> Iterable[str]:
        """Why this unit may not attack that unit or feature."""
        return ()

    def bars(self, state: B, label: str, terrain: str, quarry: Collection[str]) -> Iterable[str]:
        """Why this unit may not enter that terrain while it chases the units in `quarry`."""
        return ()

    def turns_on_friends(self, unit: Piece) -> bool:
        return False

    def allowance(self, state: B, unit: Piece, moves: tuple[int, int]) -> tuple[int, int]:
        return moves

    def why_held(self, state: B, label: str, leaving: Collection[str]) -> list[str] | None:
        """Why a unit may not leave its overrun now with those others, or None if it never could."""
        return None

    # Where and how a unit stands

    def is_airborne(self, unit: Piece) -> bool:
        return False

    def is_afloat(self, unit: Piece) -> bool:
        """Whether it stays above water that would submerge it."""
        return False

    def held(self, state: B, unit: Piece) -> int:
        return 0

    # Combat

    def odds_on(self, state: B, label: str, strength: Fraction, in_town: bool) -> tuple[str, str] | None:
        """For a unit of the variant's own: the column of an attack on it, and that in words.

        `in_town` is false where the attack is one that a town does not hinder.
        """
        return None

    def fears_ap(self, state: B, label: str) -> bool:
        return False

    def interception(self, state: B, label: str) -> tuple[int, int] | None:
        """The 2d6 that a unit of the variant's own needs against a cruise missile, and its range."""
        return None

    def credit(self, state: B, attacker: Attacker) -> Attacker:
        """Who earns what this attacker does."""
        return attacker

    # Consequences

    def new_unit(self, state: B, unit: Piece) -> Piece:
        """A new unit, before its starting facts."""
        return unit

    def with_player(self, unit: Piece, old: str, new: str) -> Piece:
        """Return the unit with the player `old` replaced by `new` in the variant's own fields."""
        return unit

    def struck(self, table: Table[B], label: str, weapons: Sequence[Weapon]) -> None:
        """An attack with these weapons hit this unit."""

    def recompute(self, table: Table[B], label: str) -> Mapping[str, str]:
        """Emit what follows from a change to a unit's tracks, and return a clause for each."""
        return {}

    def turn_ending(self, table: Table[B]) -> None:
        """The side's second movement phase is over."""

    # Showing

    def remarks(self, state: B, unit: Piece) -> Iterable[str]:
        """A word or two for each condition of a unit."""
        return ()

    def hints(self, state: B, label: str, doing: Doing) -> Iterable[str]:
        """What the referee must judge when this unit acts."""
        return ()

    def sheet(self, state: B, unit: Piece, sheet: Sheet) -> Sheet:
        return sheet

    def in_view(self, view: B, unit: Piece) -> Piece:
        """Return the unit without any mention of units that are hidden from the viewer."""
        return unit

    def budgets(self, state: B) -> Mapping[str, tuple[int, int]]:
        """For each side that it sets a limit: the points that the side has used, and those that it may."""
        return {}

    def reminders(self, state: B) -> Iterable[str]:
        return ()

    def references(self, state: B, in_play_only: bool) -> Iterable[Reference]:
        return ()

    def describe_unit(self, state: B, unit: Piece) -> dict[str, Any]:
        return {}
