"""The events that only monsters cause."""

from typing import Literal

from msgspec import field

from refconsole.engine.board.events import Attacker
from refconsole.engine.board.state import UnitChanged
from refconsole.engine.model.log import Event
from refconsole.games.ogre.model.events import change_overrun, open_overrun
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.variants.monsters.data import Mode, MonsterState


class ModeChosen(Event, frozen=True, tag="mode-chosen"):
    unit: str
    mode: Mode

    def apply(self, state: Board) -> None:
        state.change(self.unit, mode=self.mode, surfaced=False)


class Surfaced(UnitChanged, frozen=True, tag="surfaced"):
    surfaced: bool = True


class TemperSet(Event, frozen=True, tag="temper-set"):
    unit: str
    temper: Literal["noble", "smart"]
    value: bool

    def apply(self, state: Board) -> None:
        state.change(self.unit, **{self.temper: self.value})


class ClimbCarried(UnitChanged, frozen=True, tag="climb-carried"):
    """The inches of climbing that a monster still owes as its turn ends."""

    climb: int = field(name="owed")


class Rubbled(Event, frozen=True, tag="rubbled"):
    unit: str
    area: int

    def apply(self, state: Board) -> None:
        state.change(self.unit, rubble=MonsterState.of(state.units[self.unit]).rubble + self.area)


class Sprayed(UnitChanged, frozen=True, tag="sprayed"):
    """A unit hallucinates until its side ends the turn numbered `until`."""

    hallucinating_until: int = field(name="until")
    sprayed_by: Attacker | None = field(default=None, name="by")


class Sobered(Event, frozen=True, tag="sobered"):
    unit: str

    def apply(self, state: Board) -> None:
        state.change(self.unit, hallucinating_until=0, sprayed_by=None)


class Silenced(Event, frozen=True, tag="silenced"):
    """A unit was webbed in an overrun, and fires no more in that overrun."""

    unit: str

    def apply(self, state: Board) -> None:
        overrun = open_overrun(state, self.unit)
        change_overrun(state, overrun, silenced=(*overrun.silenced, self.unit))
