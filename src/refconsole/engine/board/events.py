"""These are the events that every game shares."""

from collections.abc import Container
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from refconsole.engine.board.state import State
from refconsole.engine.model.log import Event
from refconsole.engine.refusal import Misfit


def require(name: str, known: Container[str]) -> None:
    """Make a damaged file fail as it is read, and not later when it is shown."""
    if name not in known:
        raise KeyError(name)


class SideJoined(Event, frozen=True, tag="side-joined"):
    side: str
    team: str | None = None
    after: str | None = None

    def apply(self, state: State) -> None:
        state.sides.insert(state.sides.index(self.after) + 1 if self.after else len(state.sides), self.side)
        state.points[self.side] = Fraction(0)
        if self.team:
            state.teams[self.side] = self.team
            state.points.setdefault(self.team, Fraction(0))


class PlayerSeated(Event, frozen=True, tag="player-seated"):
    player: str
    side: str
    name: str | None = None
    """The name as it was typed, if that differs from the player's one-word form."""
    budget: int | None = None

    def apply(self, state: State) -> None:
        require(self.side, state.sides)
        state.players[self.player] = self.side
        state.departed.discard(self.player)
        if self.budget is not None:
            state.budgets[self.player] = self.budget
        if self.name:
            state.shown_names[self.player] = self.name
        state.points.setdefault(self.player, Fraction(0))


class PlayerReplaced(Event, frozen=True, tag="player-replaced"):
    """Another person takes a player's place, with that player's units and score."""

    player: str
    by: str
    name: str | None = None

    def apply(self, state: State) -> None:
        if self.player not in state.players or (self.by != self.player and self.by in state.points):
            raise KeyError(self.player)
        state.replace_player(self.player, self.by)
        if self.name:
            state.shown_names[self.by] = self.name


class PlayerLeft(Event, frozen=True, tag="player-left"):
    player: str

    def apply(self, state: State) -> None:
        require(self.player, state.players)
        state.departed.add(self.player)


class OptionSet(Event, frozen=True, tag="option-set"):
    name: str
    value: str

    def apply(self, state: State) -> None:
        state.options[self.name] = self.value


class UnitGiven(Event, frozen=True, tag="unit-given"):
    unit: str
    side: str
    player: str | None

    def apply(self, state: State) -> None:
        require(self.side, state.sides)
        state.change(self.unit, side=self.side, player=self.player)


class UnitRenamed(Event, frozen=True, tag="unit-renamed"):
    unit: str
    name: str

    def apply(self, state: State) -> None:
        state.retire_name(self.unit)
        state.change(self.unit, name=self.name)


class UnitRemoved(Event, frozen=True, tag="unit-removed"):
    unit: str

    def apply(self, state: State) -> None:
        state.retire_name(self.unit)
        del (state.features if self.unit in state.features else state.units)[self.unit]


class UnitHidden(Event, frozen=True, tag="unit-hidden"):
    unit: str
    face_down: bool = False

    def apply(self, state: State) -> None:
        state.hidden.add(self.unit)
        (state.face_down.add if self.face_down else state.face_down.discard)(self.unit)


class UnitRevealed(Event, frozen=True, tag="unit-revealed"):
    unit: str

    def apply(self, state: State) -> None:
        state.hidden.discard(self.unit)
        state.face_down.discard(self.unit)
        state.exposed.discard(self.unit)


class Attacker(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    unit: str
    side: str
    player: str | None
    strength: Fraction


class Attacked(Event, frozen=True, tag="attacked"):
    """One roll's worth of attack, hit or miss. `chance` is the chance that it had of being a `hit`."""

    kind: str
    attackers: tuple[Attacker, ...]
    target: str
    chance: Fraction
    result: str
    hit: bool
    part: str | None = None

    def apply(self, state: State) -> None:
        _require_known(state, self.target, self.attackers)
        if not 0 <= self.chance.numerator <= self.chance.denominator:
            raise Misfit(f"{self.chance} is no chance")
        if state.hidden:
            state.exposed |= state.hidden.intersection(self.units)

    @property
    def units(self) -> tuple[str, ...]:
        return self.target, *(each.unit for each in self.attackers)

    @property
    def harmed(self) -> str | None:
        return self.target if self.hit else None


class UnitLost(Event, frozen=True, tag="felled"):
    """The record of a unit's loss, and of who caused it. The game's own event changes its status."""

    unit: str
    by: tuple[Attacker, ...] = ()

    def apply(self, state: State) -> None:
        _require_known(state, self.unit, self.by)
        state.exposed |= state.hidden.intersection(self.units)

    @property
    def units(self) -> tuple[str, ...]:
        return self.unit, *(each.unit for each in self.by)

    @property
    def harmed(self) -> str:
        return self.unit


def _require_known(state: State, label: str, attackers: tuple[Attacker, ...]) -> None:
    """Check a record's labels and owners, so that a wrongly edited file fails as it is read."""
    if label not in state.used_labels:
        raise KeyError(label)
    for each in attackers:
        if each.side not in state.sides or (each.player and each.player not in state.players):
            raise KeyError(each.player if each.side in state.sides else each.side)
        if each.unit not in state.used_labels or each.strength.numerator < 0:
            raise KeyError(each.unit)


class Scored(Event, frozen=True, tag="scored"):
    points: dict[str, Fraction]
    """By side, player and team; negative for a loss."""
    unit: str | None = None
    """The unit or feature that these points are for."""
    reason: str = ""
    """An objective's name, or why the referee gave them."""
    objective: int | None = None
    withdrawn: bool = False
    """True if this takes back all that the objective gave for this unit. The unit may then earn it again."""

    @property
    def harmed(self) -> str | None:
        return self.unit if self.objective is None else None

    def apply(self, state: State) -> None:
        if self.objective is not None and self.objective not in range(len(state.scenario.objectives)):
            raise KeyError(f"objective {self.objective}")
        source = state.source_of(self.unit or "", self.reason, self.objective)
        earned = state.earned[source] = dict(state.earned.get(source, ()))
        for party, points in self.points.items():
            state.points[party] = _sum(state.points[party], points)
            earned[party] = _sum(earned[party], points) if party in earned else points
        if self.withdrawn and any(state.earned.pop(source).values()):
            raise Misfit("points are withdrawn that were never given")


_whole = lru_cache(maxsize=4096)(Fraction)


def _sum(first: Fraction, second: Fraction) -> Fraction:
    # Nearly all points are whole, and adding them as fractions was a quarter of loading a long game.
    (one, under_one), (other, under_other) = first.as_integer_ratio(), second.as_integer_ratio()
    return _whole(one + other) if under_one == under_other == 1 else first + second


def credited_to(attackers: tuple[Attacker, ...], old: str, new: str) -> tuple[Attacker, ...]:
    """The same attackers, after one player has taken another's place."""
    return tuple(replace(each, player=new) if each.player == old else each for each in attackers)


def with_player(record: Attacked | UnitLost | Scored, old: str, new: str) -> Attacked | UnitLost | Scored:
    match record:
        case Attacked():
            return replace(record, attackers=credited_to(record.attackers, old, new))
        case UnitLost():
            return replace(record, by=credited_to(record.by, old, new))
    return replace(
        record, points={new if party == old else party: each for party, each in record.points.items()}
    )


class TimeCalled(Event, frozen=True, tag="time-called"):
    def apply(self, state: State) -> None:
        state.time_called = True


class Decided(Event, frozen=True, tag="decided"):
    """The game's result. If a later change opens the game again, another of these has None as its result."""

    result: str | None
    winner: str | None = None

    def apply(self, state: State) -> None:
        state.result, state.winner = self.result, self.winner
