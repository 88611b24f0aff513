"""One unit on the table, and what it has done lately, for the rules that allow something only so often."""

from typing import Literal

from refconsole.engine.board.events import Attacker
from refconsole.engine.model.things import Unit
from refconsole.games.ogre.model.game_data import CLEAR
from refconsole.games.ogre.model.unit_types import Amount, Track


class Piece(Unit, frozen=True, kw_only=True):
    kind: str
    defense: int = 0
    """For infantry, `defense` and `points` are those of one squad."""
    points: int = 0
    move: int = 0
    """`move` and `move2` are in inches, before anything that holds the unit back in this turn."""
    move2: int = 0
    terrain: str = CLEAR
    stuck: bool = False
    carrier: str | None = None

    squads: Amount = 0
    heavy: Amount = 0
    sp: Amount = 0
    full_sp: Amount = 0
    treads: Amount = 0
    main: Amount = 0
    sec: Amount = 0
    ap: Amount = 0
    missile: Amount = 0
    rack: Amount = 0
    reloads: Amount = 0

    disabled_until: int = 0
    """The number of the turn at whose start its side has it recover from a D, or 0."""
    snags: tuple[str, ...] = ()
    """Each terrain or web that has disabled it. It must roll free of every one."""
    hulk: bool = False
    exploding: bool = False
    launched_by: str | None = None
    damage: int = 0
    """The points value of the parts or squads that it has lost. This may exceed the unit's own points."""
    scored: int = 0
    worn: int = 0
    """The points value of the parts that it lacked as play began, which nobody can score."""
    credit: tuple[Attacker, ...] = ()
    """The attackers who share the points when it is destroyed, for disabling it or wearing it down."""
    lapsed_credit: tuple[Attacker, ...] = ()
    """Who had disabled it when it last recovered. A late attack shares its kill with them."""

    @property
    def gone(self) -> bool:
        return self.status in ("destroyed", "exited")

    @property
    def lost(self) -> bool:
        return self.status == "destroyed"

    @property
    def is_force(self) -> bool:
        """Anything but a cruise missile in flight."""
        return self.kind != "missile"

    @property
    def disabled(self) -> bool:
        return self.status == "disabled"

    @property
    def whereabouts(self) -> str:
        return "" if self.terrain == CLEAR else f" in {self.terrain}"

    def left(self, track: Track) -> int:
        count: int = getattr(self, track)
        return count


Scope = Literal["turn", "last-turn", "round"]
"""When a deed counts: in this side's turn, in the one before, or in this round of an overrun."""


class Deed:
    """What a unit can have done in a turn, beside firing a weapon."""

    MOVED = "moved"
    HALTED = "halted"
    NO_SECOND_MOVE = "no-second-move"
    RAMMED = "rammed"
    OVERRAN = "overran"
    FOUGHT = "fought"
    """It fired in an overrun."""
    MOUNTED = "mounted"
    DISMOUNTED = "dismounted"
    LASED = "lased"
    """A laser fired in an enemy's turn."""
    RECOVERED = "recovered"
