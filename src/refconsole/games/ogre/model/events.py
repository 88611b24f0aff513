"""The game's events. Each carries its own outcome, so that replaying them looks nothing up in a table."""

from typing import Any, Generic, Literal, TypeVar

from attrs import evolve
from msgspec import field
from msgspec.structs import replace

from refconsole.engine.board.events import Attacker, require
from refconsole.engine.board.state import UnitChanged
from refconsole.engine.model.log import Event
from refconsole.engine.refusal import Misfit
from refconsole.engine.text.words import possessive
from refconsole.games.ogre.model.game_data import CLEAR
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.state import PHASE_NAMES, Board, Overrun, Phase
from refconsole.games.ogre.model.unit_types import TRACKS, Amount, Track

P = TypeVar("P", bound=Piece)


class UnitAdded(Event, Generic[P], frozen=True, tag="mustered"):
    unit: P

    def apply(self, state: Board) -> None:
        require(self.unit.kind, [state.rules.types[self.unit.type].kind])
        require(self.unit.terrain, state.rules.terrain)
        state.enlist(self.unit)
        state.as_added[self.unit.label] = self.unit


class TurnBegan(Event, frozen=True, tag="turn-began"):
    opens_turn = True
    turn: int
    side: str

    def apply(self, state: Board) -> None:
        require(self.side, state.sides)
        state.last_turn = (state.turn, state.side) if state.side else None
        state.turn, state.side, state.phase = self.turn, self.side, "move"
        if state.effects:
            state.start_effects({unit.label for unit in state.in_play(self.side)})
        state.deeds = {
            ("last-turn", label, deed): count
            for (scope, label, deed), count in state.deeds.items()
            if scope == "turn"
        }

    def ends(self, state: Board) -> tuple[str, ...]:
        own = f"{possessive(state.side)} {state.this_turn}"
        return (own, state.this_turn) if self.turn > state.turn else (own,)


class PhaseBegan(Event, frozen=True, tag="phase-began"):
    phase: Phase

    def apply(self, state: Board) -> None:
        state.phase = self.phase

    def ends(self, state: Board) -> tuple[str, ...]:
        return (f"the {PHASE_NAMES[state.phase]} phase of {possessive(state.side)} {state.this_turn}",)


class Acted(Event, frozen=True, tag="acted"):
    """A unit did something that it may do only so often. A negative count takes that back."""

    unit: str
    deed: str
    count: int = 1
    scope: Scope = "turn"

    def apply(self, state: Board) -> None:
        key = (self.scope, self.unit, self.deed)
        state.deeds[key] = state.deeds.get(key, 0) + self.count


class TrackChanged(Event, frozen=True, tag="track-changed"):
    unit: str
    track: Track
    left: Amount

    def apply(self, state: Board) -> None:
        if self.track not in TRACKS:
            require(self.track, [track for variant in state.variants for track in variant.tracks])
        state.change(self.unit, **{self.track: self.left})
        if self.track == "sp" and self.left > state.units[self.unit].full_sp:
            state.change(self.unit, full_sp=self.left)


class MoveChanged(UnitChanged, frozen=True, tag="move-changed"):
    move: int
    move2: int = 0


class Rated(Event, frozen=True, tag="rated"):
    """The referee gave a unit another defense or worth."""

    unit: str
    figure: Literal["defense", "points"]
    value: int

    def apply(self, state: Board) -> None:
        state.change(self.unit, **{self.figure: self.value})


class Disabled(Event, frozen=True, tag="disabled"):
    """A unit is disabled: by fire until the turn `until`, or by a `snag` until it rolls free."""

    unit: str
    until: int = 0
    snag: str = ""

    def apply(self, state: Board) -> None:
        unit = state.units[self.unit]
        snags = tuple(dict.fromkeys(filter(None, (*unit.snags, self.snag))))
        until = max(unit.disabled_until, self.until)
        state.change(self.unit, status="disabled", disabled_until=until, snags=snags)

    @property
    def harmed(self) -> str:
        return self.unit


class Recovered(Event, frozen=True, tag="recovered"):
    """A unit recovers from one snag or, if none is named, from fire."""

    unit: str
    snag: str = ""

    def apply(self, state: Board) -> None:
        unit = state.units[self.unit]
        snags = tuple(snag for snag in unit.snags if snag != self.snag)
        until = unit.disabled_until if self.snag else 0
        state.change(self.unit, disabled_until=until, snags=snags)
        if not (until or snags):
            state.change(self.unit, status="active", credit=(), lapsed_credit=unit.credit)


class Credited(Event, frozen=True, tag="credited"):
    """These attackers will share the points whenever the unit is destroyed."""

    unit: str
    by: tuple[Attacker, ...]

    def apply(self, state: Board) -> None:
        state.change(self.unit, credit=(*state.units[self.unit].credit, *self.by))


class LossAssessed(UnitChanged, frozen=True, tag="loss-assessed"):
    damage: int
    scored: int


class Worn(UnitChanged, frozen=True, tag="worn"):
    worn: int = field(name="points")


class Destroyed(Event, frozen=True, tag="destroyed"):
    unit: str
    hulk: bool = False

    def apply(self, state: Board) -> None:
        state.change(self.unit, status="destroyed", hulk=self.hulk, carrier=None, exploding=False)


class Exited(Event, frozen=True, tag="exited"):
    unit: str

    def apply(self, state: Board) -> None:
        state.change(self.unit, status="exited", carrier=None)


class Restored(Event, frozen=True, tag="restored"):
    unit: str

    def apply(self, state: Board) -> None:
        state.change(self.unit, status="active", hulk=False, disabled_until=0, snags=())
        if not state.profile(self.unit).scores_whole:
            state.change(self.unit, credit=())


class Renewed(Event, frozen=True, tag="renewed"):
    """A unit is reset to how it joined the game. It keeps its name, owner, defense and points."""

    unit: str

    def apply(self, state: Board) -> None:
        now = state.units[self.unit]
        kept = {name: getattr(now, name) for name in ("name", "side", "player", "defense", "points")}
        fresh = {
            "status": "active",
            "terrain": CLEAR,
            "carrier": None,
            "stuck": False,
            "snags": (),
            "credit": (),
        }
        state.units[self.unit] = replace(state.as_added[self.unit], disabled_until=0, **kept, **fresh)
        state.deeds = {key: count for key, count in state.deeds.items() if key[1] != self.unit}


class Placed(Event, frozen=True, tag="placed"):
    unit: str
    terrain: str

    def apply(self, state: Board) -> None:
        require(self.terrain, state.rules.terrain)
        state.change(self.unit, terrain=self.terrain, surfaced=False)


class Stuck(UnitChanged, frozen=True, tag="stuck"):
    stuck: bool = True


class Mounted(Event, frozen=True, tag="mounted"):
    """Infantry get on a carrier or, if `carrier` is None, are on foot again."""

    unit: str
    carrier: str | None = None

    def apply(self, state: Board) -> None:
        require(self.carrier or self.unit, state.units)
        state.change(self.unit, carrier=self.carrier)


class Launched(UnitChanged, frozen=True, tag="launched"):
    launched_by: str = field(name="by")


class SetOff(Event, frozen=True, tag="set-off"):
    """An interception made a cruise missile explode where it is."""

    unit: str

    def apply(self, state: Board) -> None:
        state.change(self.unit, exploding=True)


class OverrunBegan(Event, frozen=True, tag="overrun-began"):
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    late: bool = False

    def apply(self, state: Board) -> None:
        for label in (*self.attackers, *self.defenders):
            require(label, state.units)
        overrun = Overrun(
            number=1 + max((each.number for each in state.overruns), default=0),
            attackers=self.attackers,
            defenders=self.defenders,
            attacking_side=state.units[self.attackers[0]].side,
            defending_side=state.units[self.defenders[0]].side,
            late=self.late,
        )
        state.overruns = (*state.overruns, overrun)


class OverrunResumed(Event, frozen=True, tag="overrun-resumed"):
    """This unit's overrun becomes the current one."""

    unit: str

    def apply(self, state: Board) -> None:
        overrun = open_overrun(state, self.unit)
        state.overruns = (*(each for each in state.overruns if each is not overrun), overrun)


class RoundBegan(Event, frozen=True, tag="round-began"):
    """A round begins in the current overrun."""

    round: int
    harmless: tuple[str, ...] = ()
    """The Ogres that face this round with no weapon to answer it."""

    def apply(self, state: Board) -> None:
        overrun = open_overrun(state)
        change_overrun(state, overrun, round=self.round, outlasted=(*overrun.outlasted, *self.harmless))
        elsewhere = {label for other in state.overruns[:-1] for label in other.fighters}
        state.deeds = {
            key: count for key, count in state.deeds.items() if key[0] != "round" or key[1] in elsewhere
        }

    def ends(self, state: Board) -> tuple[str, ...]:
        return _round_of(open_overrun(state)) if self.round > 1 else ()


class OverrunJoined(Event, frozen=True, tag="overrun-joined"):
    unit: str
    beside: str

    def apply(self, state: Board) -> None:
        overrun = open_overrun(state, self.beside)
        lists = {name: getattr(overrun, name) for name in ("attackers", "defenders", "silenced")}
        joined = {name: (*labels, self.unit) for name, labels in lists.items() if self.beside in labels}
        change_overrun(state, overrun, **joined)


class OverrunLeft(Event, frozen=True, tag="overrun-left"):
    unit: str

    def apply(self, state: Board) -> None:
        overrun = open_overrun(state, self.unit)
        change_overrun(
            state,
            overrun,
            attackers=tuple(label for label in overrun.attackers if label != self.unit),
            defenders=tuple(label for label in overrun.defenders if label != self.unit),
        )

    def ends(self, state: Board) -> tuple[str, ...]:
        return _round_of(open_overrun(state, self.unit))


class OverrunEnded(Event, frozen=True, tag="overrun-ended"):
    number: int | None = None
    """The number of the overrun, or None for the current one."""

    def apply(self, state: Board) -> None:
        if self.number is None:
            state.overruns = state.overruns[:-1]
        else:
            state.overruns = tuple(each for each in state.overruns if each.number != self.number)


def _round_of(overrun: Overrun) -> tuple[str, ...]:
    """A correction may change who fights, so an overrun goes by the name of each unit in it."""
    return tuple(f"round {overrun.round} of {label}'s overrun" for label in overrun.fighters)


def open_overrun(state: Board, label: str | None = None) -> Overrun:
    """The overrun that a unit is in or, with no label, the current overrun."""
    overrun = state.overrun_of(label) if label else state.overrun
    if overrun is None:
        raise Misfit("no overrun is open")
    return overrun


def change_overrun(state: Board, overrun: Overrun, **changes: Any) -> None:
    state.overruns = tuple(evolve(each, **changes) if each is overrun else each for each in state.overruns)
