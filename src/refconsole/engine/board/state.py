"""The state, or board, holds the sides, players, points and units.

Each game extends it with its own fields.
"""

from collections import ChainMap
from collections.abc import Collection, Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self, TypeVar, cast

from attrs import define, field, frozen
from msgspec import Struct
from msgspec.structs import asdict, replace

from refconsole.engine.action import Action
from refconsole.engine.game import Game
from refconsole.engine.model.log import Event
from refconsole.engine.model.scenario import Force, Reminder, Scenario, Side
from refconsole.engine.model.things import Effect, Feature, FeatureType, TypeOfUnit, Unit, UnitWords
from refconsole.engine.model.winning import Victory
from refconsole.engine.refusal import Misfit
from refconsole.engine.text.names import as_word, folded
from refconsole.engine.text.words import titled


@frozen
class Source:
    """What some points were scored for. With a unit and no reason, they are for its losses."""

    reason: str = ""
    unit: str = ""
    life: int = 0
    """How often that unit had returned before."""
    objective: int | None = None
    """The objective's index among the scenario's objectives."""


@frozen
class Naming:
    """Keeps labels and ids as they were while a correction does old steps again."""

    promised: Mapping[str, Hashable] = field(factory=dict)
    """Those that the old step gave out, in order, each with what it was for. These are used first."""
    reserved: frozenset[str] = frozenset()
    """Those that any step gave out before the correction. Nothing new takes one of these."""
    is_binding: bool = False
    """The step's command is unchanged, so each promise goes only to what it was for."""


class RuledResult(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A result that people decided, in place of the scenario's terms."""

    result: str
    winner: str | None = None
    is_conceded: bool = False


@define(kw_only=True, slots=False, repr=False)
class State:
    """A board, changed only by events.

    `copy` copies each dict, set and list one level deep, so what they hold must be replaced, never changed.
    """

    game: Game[Any] = field(eq=False)
    scenario: Scenario
    rules: Any
    units: dict[str, Any] = field(factory=dict)
    """By label, in the order added. A game narrows the type to its own unit."""
    features: dict[str, Feature] = field(factory=dict)
    turn: int = 1
    called_last_turn: int | None = None
    """The last turn as the referee called it, in place of the scenario's."""
    played_out: int = 0
    """The last turn, once every side has played it. Until then it is 0."""
    scheduled: list[Force | Reminder] = field(factory=list)
    """What the referee has scheduled in play."""
    sides: list[str] = field(factory=list)
    teams: dict[str, str] = field(factory=dict)
    """The team of each side that has one."""
    players: dict[str, str] = field(factory=dict)
    """Each player's side."""
    departed: set[str] = field(factory=set)
    """The players who have left. Their scores stand."""
    chairs: dict[str, str] = field(factory=dict)
    """Who now sits in the place of a player that the scenario names."""
    shown_names: dict[str, str] = field(factory=dict)
    """Each player's name as it was typed, where that differs from its one-word form."""
    budgets: dict[str, int] = field(factory=dict)
    """The players' budgets that were given in play."""
    points: dict[str, Fraction] = field(factory=dict)
    """The points of each side, player and team, whose names never clash.

    A team's do not include its sides'.
    """
    earned: dict[Source, dict[str, Fraction]] = field(factory=dict)
    """`points` item by item, so that they can be listed, taken back, or left out of a view."""
    reinforcements: set[str] = field(factory=set)
    """The units that came from a table of reinforcements, which no budget pays for."""
    lives: dict[str, int] = field(factory=dict)
    """How often each lost unit has returned."""
    edges: dict[str, str] = field(factory=dict)
    """The edge of the table by which each unit left."""
    options: dict[str, str] = field(factory=dict)
    used_labels: set[str] = field(factory=set)
    used_stems: set[str] = field(factory=set)
    used_up_to: dict[str, int] = field(factory=dict, eq=False)
    """For a series of labels, a number up to which they are known to be used. It saves `next_label` time."""
    used_ids: list[str] = field(factory=list)
    """The ids of things that are not units, such as timed effects, in the order given out."""
    naming: Naming = field(default=Naming(), eq=False)
    """Which labels the next action must reuse or avoid. No event changes it."""
    effects: dict[str, Effect] = field(factory=dict)
    effect_units: dict[str, tuple[str, ...]] = field(factory=dict)
    """For each effect ever placed, the unit that had it and any that it was against."""
    counts: dict[tuple[str, str], int] = field(factory=dict)
    """By label and name, the counters that have changed since their start."""
    hidden: set[str] = field(factory=set)
    face_down: set[str] = field(factory=set)
    """Those of the hidden units that everybody knows are there."""
    unknown: dict[str, Unit] = field(factory=dict)
    """On a viewer's board, a blank for each face-down unit of the enemy's. No rule sees these."""
    drawn: set[tuple[str, int]] = field(factory=set)
    """The table and the place of each row that has come, and cannot come again."""
    exposed: set[str] = field(factory=set)
    """The hidden units that have attacked, been attacked or been lost, and so are probably to be revealed."""
    former_names: dict[str, frozenset[str]] = field(factory=dict)
    """What renamed and removed units were called, so that notes about a hidden one can be withheld."""
    time_called: bool = False
    conceded: set[str] = field(factory=set)
    """The sides that have given up."""
    ruling: RuledResult | None = None
    result: str | None = None
    winner: str | None = None
    earlier: list[Any] = field(factory=list)
    """The board as each earlier encounter of this session left it."""
    encounter_title: str = ""
    subtitle: str = ""
    """What the referee calls this run of the scenario."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if isinstance(value, dict | set | list) else value
            for name, value in self.__dict__.items()
        }
        return twin

    # These depend only on the rules, so every copy of the board shares them.

    @cached_property
    def unit_types(self) -> Mapping[str, TypeOfUnit]:
        return MappingProxyType(self.game.units.types(self))

    @cached_property
    def feature_types(self) -> Mapping[str, FeatureType]:
        return MappingProxyType(self.game.units.feature_types(self))

    @cached_property
    def unit_words(self) -> UnitWords:
        return self.game.units.words(self)

    @property
    def title(self) -> str:
        return titled(self.scenario.title, self.subtitle)

    @property
    def encounter(self) -> int:
        return len(self.earlier) + 1

    @property
    def playing(self) -> list[str]:
        """The sides that take turns, in their order."""
        return [side for side in self.sides if side not in self.conceded]

    @property
    def this_turn(self) -> str:
        """Such as `turn 3`, or `round 3 of encounter 2`."""
        name = f"{self.game.turns.word} {self.turn}"
        return f"{name} of encounter {self.encounter}" if self.earlier else name

    @property
    def parties(self) -> list[str]:
        return [*self.sides, *self.players]

    def name_of(self, party: str) -> str:
        """A side or a player as people read it."""
        return self.shown_names.get(party, party)

    @property
    def seated(self) -> dict[str, str]:
        """The side of each player who has not left."""
        return {player: side for player, side in self.players.items() if player not in self.departed}

    @property
    def things(self) -> Mapping[str, Unit | Feature]:
        """The units and then the features, by label."""
        return ChainMap(cast(Any, self.features), self.units) if self.features else self.units

    @property
    def on_roster(self) -> Mapping[str, Unit | Feature]:
        """The things, and the blanks that a viewer sees for face-down units."""
        return (
            ChainMap(cast(Any, self.features), self.units, cast(Any, self.unknown))
            if self.unknown
            else self.things
        )

    def party_named(self, written: str) -> str:
        """The side, team or player that the scenario means by a name."""
        word = as_word(written) or written
        return self.chairs.get(word, word)

    def side_of(self, party: str) -> str:
        """A player's side. Any other word, such as a side's own, is returned as it is."""
        return self.players.get(party, party)

    def camp_of(self, party: str) -> str:
        """Those who win together with a side or a player: the team, or else the side."""
        side = self.side_of(party)
        return self.teams.get(side, side)

    def are_friends(self, side: str, other: str) -> bool:
        return self.teams.get(side, side) == self.teams.get(other, other)

    def held_by(self, party: str) -> list[Unit]:
        """A player's units, or all of a side's, whoever holds them."""
        return [unit for unit in self.units.values() if party in (unit.side, unit.player)]

    def source_of(self, label: str, reason: str = "", objective: int | None = None) -> Source:
        return Source(reason, label, self.lives.get(label, 0), objective)

    def is_named(self, word: str) -> bool:
        """Whether this word names a unit, a side, a player or a type of unit."""
        return word in self.used_labels or word in self.points or word in self.unit_types

    def effects_on(self, label: str) -> list[Effect]:
        return [effect for effect in self.effects.values() if effect.unit == label]

    def start_effects(self, labels: Collection[str]) -> None:
        """For events: a turn of these units begins, and counts against the effects that they have."""
        for effect in [each for each in self.effects.values() if each.unit in labels]:
            self.effects[effect.id] = replace(effect, running=effect.rounds is not None)

    def written_side(self, side: str) -> Side:
        """A side as the scenario has it. One that joined in play has only its name."""
        return next((each for each in self.scenario.sides if folded(each.name) == side), None) or Side(side)

    def budget_of(self, party: str) -> int | None:
        """The most points that a side or a player may spend, if there is a limit."""
        written = (each for side in self.scenario.sides for each in side.with_its_players)
        limit = next((each.budget for each in written if self.party_named(each.name) == party), None)
        return self.budgets.get(party, limit)

    def option(self, name: str) -> str:
        return self.options.get(name) or self.game.option_named(name).default

    def enlist(self, thing: Unit | Feature) -> None:
        """Add a unit or a feature. Only an event may call this."""
        has_side = thing.side in self.sides or (isinstance(thing, Feature) and thing.side is None)
        if not has_side or thing.label in self.used_labels:
            raise Misfit(f"{thing.label} is already in the game, or its side is not")
        holder: dict[str, Any] = self.features if isinstance(thing, Feature) else self.units
        holder[thing.label] = thing
        self.used_labels.add(thing.label)
        self.used_stems.add(thing.label.rstrip("0123456789"))

    def begin_encounter(self, title: str) -> None:
        """Start a new encounter, dropping the scenario's victory terms and schedule.

        Only an event may call this.
        """
        ended = self.copy()
        ended.earlier = []
        self.earlier.append(ended)
        self.encounter_title = title
        self.scenario = replace(self.scenario, victory=Victory(), forces=(), reinforcements=(), reminders=())
        self.scheduled, self.called_last_turn, self.played_out = [], None, 0
        self.time_called, self.result, self.winner = False, None, None
        self.conceded, self.ruling = set(), None

    def deal(self, place: int, owner: str) -> None:
        """For events: make a card somebody's secret objective."""
        objectives = list(self.scenario.objectives)
        objectives[place] = replace(objectives[place], owner=owner, secret=True)
        self.scenario = replace(self.scenario, objectives=tuple(objectives))

    def retire_name(self, label: str) -> None:
        """For events: remember what a unit or a feature was called, before that is replaced."""
        self.former_names[label] = self.former_names.get(label, frozenset()) | {self.things[label].name}

    def change(self, label: str, **values: object) -> None:
        """For events: replace some fields of a unit or a feature."""
        holder: dict[str, Any] = self.features if label in self.features else self.units
        holder[label] = replace(holder[label], **values)

    def replace_player(self, old: str, new: str) -> None:
        """For events: put one player's word in place of another's. A game extends it for its own state."""

        def renamed(by_party: dict[str, Any]) -> dict[str, Any]:
            return {new if party == old else party: value for party, value in by_party.items()}

        self.players, self.points = renamed(self.players), renamed(self.points)
        self.budgets = renamed(self.budgets)
        for place, objective in enumerate(self.scenario.objectives):
            if objective.deck and objective.owner == old:
                self.deal(place, new)
        self.earned = {source: renamed(points) for source, points in self.earned.items()}
        self.chairs = {old: new} | {first: new if now == old else now for first, now in self.chairs.items()}
        self.shown_names.pop(old, None)
        self.departed.discard(old)
        self.scheduled = [
            replace(each, to=new) if isinstance(each, Force) and each.to == old else each
            for each in self.scheduled
        ]
        for label in [label for label, thing in self.things.items() if thing.player == old]:
            self.change(label, player=new)


S = TypeVar("S", bound=State)


class Bookkeeping(Action[State], frozen=True):
    """An action of the referee's that every game has."""

    is_play = False


class UnitChanged(Event, frozen=True):
    """An event whose other fields are the new values of the unit's fields of the same names."""

    unit: str

    def apply(self, state: State) -> None:
        values = asdict(self)
        state.change(values.pop("unit"), **values)
