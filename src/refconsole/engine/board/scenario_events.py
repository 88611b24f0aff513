"""These events record how a scenario unfolds: its features, schedule, counters, tables, cards and end."""

from msgspec.structs import replace

from refconsole.engine.board.events import require
from refconsole.engine.board.state import RuledResult, State
from refconsole.engine.model.asked import Turn
from refconsole.engine.model.log import Event
from refconsole.engine.model.scenario import Force, Reminder
from refconsole.engine.model.things import Effect, Feature, FeatureStatus


class FeatureAdded(Event, frozen=True, tag="feature-added"):
    feature: Feature

    def apply(self, state: State) -> None:
        require(self.feature.type, state.feature_types)
        state.enlist(self.feature)


class FeatureChanged(Event, frozen=True, tag="feature-changed"):
    feature: str
    status: FeatureStatus

    def apply(self, state: State) -> None:
        state.change(state.features[self.feature].label, status=self.status)

    @property
    def harmed(self) -> str:
        return self.feature


class FeatureClaimed(Event, frozen=True, tag="feature-claimed"):
    feature: str
    side: str | None = None
    player: str | None = None

    def apply(self, state: State) -> None:
        if (self.side and self.side not in state.sides) or (self.player and self.player not in state.players):
            raise KeyError(self.player or self.side)
        state.change(state.features[self.feature].label, side=self.side, player=self.player)


class EdgeTaken(Event, frozen=True, tag="edge-taken"):
    """Where a unit left the table. The game's own event changes its status."""

    unit: str
    edge: str

    def apply(self, state: State) -> None:
        state.edges[self.unit] = self.edge


class LifeBegan(Event, frozen=True, tag="life-began"):
    """A lost unit returns, and can be scored for again. The game's own event restores the unit itself."""

    unit: str

    def apply(self, state: State) -> None:
        state.lives[self.unit] = state.lives.get(self.unit, 0) + 1
        state.edges.pop(self.unit, None)
        state.counts = {key: count for key, count in state.counts.items() if key[0] != self.unit}


class ForceScheduled(Event, frozen=True, tag="force-scheduled"):
    force: Force

    def apply(self, state: State) -> None:
        require(self.force.to, state.parties)
        state.scheduled.append(self.force)


class ReminderScheduled(Event, frozen=True, tag="reminder-scheduled"):
    reminder: Reminder

    def apply(self, state: State) -> None:
        state.scheduled.append(self.reminder)


class LastTurnCalled(Event, frozen=True, tag="last-turn-called"):
    turn: Turn

    def apply(self, state: State) -> None:
        state.called_last_turn = self.turn


class PlayedOut(Event, frozen=True, tag="played-out"):
    """Every side has played the last turn."""

    def apply(self, state: State) -> None:
        state.played_out = state.turn

    def ends(self, state: State) -> tuple[str, ...]:
        return (state.this_turn,)


class Reinforced(Event, frozen=True, tag="reinforced"):
    units: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.reinforcements.update(self.units)


class Conceded(Event, frozen=True, tag="conceded"):
    side: str

    def apply(self, state: State) -> None:
        if self.side not in state.sides or state.playing == [self.side]:
            raise KeyError(self.side)
        state.conceded.add(self.side)


class Ruled(Event, frozen=True, tag="ruled"):
    ruling: RuledResult

    def apply(self, state: State) -> None:
        state.ruling = self.ruling


class Titled(Event, frozen=True, tag="titled"):
    subtitle: str

    def apply(self, state: State) -> None:
        state.subtitle = self.subtitle


class CounterSet(Event, frozen=True, tag="counter-set"):
    unit: str
    counter: str
    count: int

    def apply(self, state: State) -> None:
        state.counts[state.units[self.unit].label, self.counter] = self.count


class EffectPlaced(Event, frozen=True, tag="effect-placed"):
    effect: Effect

    def apply(self, state: State) -> None:
        state.effects[self.effect.id] = self.effect
        state.used_ids.append(self.effect.id)
        state.effect_units[self.effect.id] = tuple(filter(None, (self.effect.unit, self.effect.against)))


class EffectShortened(Event, frozen=True, tag="effect-shortened"):
    """An effect has a new number of rounds left. Despite the name, the referee may also raise it."""

    effect: str
    rounds: int

    def apply(self, state: State) -> None:
        state.effects[self.effect] = replace(state.effects[self.effect], rounds=self.rounds)


class EffectEnded(Event, frozen=True, tag="effect-ended"):
    effect: str

    def apply(self, state: State) -> None:
        del state.effects[self.effect]


class RowSpent(Event, frozen=True, tag="row-spent"):
    table: str
    row: int

    def apply(self, state: State) -> None:
        state.drawn.add((self.table, self.row))


class CardDealt(Event, frozen=True, tag="card-dealt"):
    objective: int
    owner: str

    def apply(self, state: State) -> None:
        require(self.owner, state.points)
        state.deal(self.objective, self.owner)
