"""What can happen in a skirmish."""

from typing import Generic, Literal, TypeVar

from msgspec import field

from refconsole.engine.board.state import UnitChanged
from refconsole.engine.model.log import Event
from refconsole.games.skirmish.model.game_data import USUAL
from refconsole.games.skirmish.model.state import Aim, Attribute, Combatant, Fight

C = TypeVar("C", bound=Combatant)
Figure = Literal["rank", "armor", "max_vitality", "fixed_initiative"]


class CombatantJoined(Event, Generic[C], frozen=True, tag="combatant-joined"):
    combatant: C

    def apply(self, state: Fight) -> None:
        state.enlist(self.combatant)


class VitalityChanged(UnitChanged, frozen=True, tag="vitality-changed"):
    vitality: int


class StatusChanged(Event, frozen=True, tag="status-changed"):
    unit: str
    status: Literal["active", "down", "dead", "exited", "fled"]

    def apply(self, state: Fight) -> None:
        state.change(self.unit, status=self.status)
        if self.status == "active":
            state.carried_in.discard(self.unit)


class FigureChanged(Event, frozen=True, tag="figure-changed"):
    unit: str
    figure: Figure
    value: int

    def apply(self, state: Fight) -> None:
        state.change(self.unit, **{self.figure: self.value})


class AttributeChanged(Event, frozen=True, tag="attribute-changed"):
    unit: str
    attribute: Attribute
    value: int

    def apply(self, state: Fight) -> None:
        state.change(self.unit, attributes=state.units[self.unit].attributes | {self.attribute: self.value})


class DamageChanged(UnitChanged, frozen=True, tag="damage-changed"):
    damage: str


class WeaponsChanged(UnitChanged, frozen=True, tag="weapons-changed"):
    weapons: dict[str, str]


class ShieldChanged(UnitChanged, frozen=True, tag="shield-changed"):
    shield: bool = field(name="carried")


class MarksChanged(Event, frozen=True, tag="marks-changed"):
    unit: str
    marks: tuple[str, ...]

    def apply(self, state: Fight) -> None:
        if unknown := set(self.marks) - state.rules.marks.keys():
            raise KeyError(min(unknown))
        state.change(self.unit, marks=self.marks)


class ShieldRaised(Event, frozen=True, tag="shield-raised"):
    unit: str
    blocked: bool

    def apply(self, state: Fight) -> None:
        state.shields_used.add(self.unit)


class ShotsDeclared(Event, frozen=True, tag="shots-declared"):
    unit: str
    shots: int

    def apply(self, state: Fight) -> None:
        state.declared_shots[self.unit] = self.shots


class AttackSpent(Event, frozen=True, tag="attack-spent"):
    unit: str
    verb: Literal["shoot", "strike"] | None = None
    weapon: str = USUAL

    def apply(self, state: Fight) -> None:
        if self.verb:
            state.last_attacks[self.unit] = self.verb, self.weapon
        state.attacked.add(self.unit)
        state.attacks_made[self.unit] = state.attacks_made.get(self.unit, 0) + 1


class AimChanged(Event, frozen=True, tag="aim-changed"):
    unit: str
    aim: Aim

    def apply(self, state: Fight) -> None:
        state.change(self.unit, aim=self.aim)
        if self.aim == "taken":
            state.took_aim.add(self.unit)


class AttributeTested(Event, frozen=True, tag="attribute-tested"):
    unit: str
    attribute: Attribute
    difficulty: int
    result: str


class EncounterBegan(Event, frozen=True, tag="encounter-began"):
    title: str = ""

    def apply(self, state: Fight) -> None:
        state.begin_encounter(self.title)
        state.started, state.acting, state.attacks_made, state.engaged = False, None, {}, set()
        state.carried_in = {label for label, unit in state.units.items() if not unit.standing}


class RoundBegan(Event, frozen=True, tag="round-began"):
    opens_turn = True
    round: int

    def apply(self, state: Fight) -> None:
        state.turn = self.round
        state.waiting = set(state.units)
        state.had_turn, state.shields_used, state.declared_shots = set(), set(), {}
        state.attacked, state.took_aim = set(), set()

    def ends(self, state: Fight) -> tuple[str, ...]:
        return (state.this_turn,) if self.round > 1 else ()


class PlaceTaken(Event, frozen=True, tag="place-taken"):
    """A newcomer will act in the round that it joined."""

    unit: str

    def apply(self, state: Fight) -> None:
        state.waiting.add(self.unit)


class TurnBegan(Event, frozen=True, tag="turn-began"):
    unit: str

    def apply(self, state: Fight) -> None:
        state.started, state.acting, state.attacks_made = True, state.units[self.unit].label, {}
        state.waiting.discard(self.unit)
        state.had_turn.add(self.unit)
        state.start_effects([self.unit])
        if state.units[self.unit].aiming and self.unit not in state.took_aim:
            state.change(self.unit, aim="due")


class TurnEnded(Event, frozen=True, tag="turn-ended"):
    unit: str

    def apply(self, state: Fight) -> None:
        state.acting = None

    def ends(self, state: Fight) -> tuple[str, ...]:
        return (f"{self.unit}'s turn in {state.this_turn}",)


class TurnsLost(Event, frozen=True, tag="turns-lost"):
    units: tuple[str, ...]

    def apply(self, state: Fight) -> None:
        state.waiting.difference_update(self.units)


class SideEngaged(Event, frozen=True, tag="side-engaged"):
    side: str

    def apply(self, state: Fight) -> None:
        state.engaged.add(self.side)
