"""Each game subclasses `Game`, which is all that the engine and the screens know of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from types import MappingProxyType
from typing import Any, ClassVar, Generic

from msgspec import Struct

from refconsole.engine.action import Action
from refconsole.engine.bundle import (
    Bundle,
    check_events_are_listed,
    merged_data,
    read_data,
    with_added_fields,
)
from refconsole.engine.model.events import Attacked, UnitGiven, UnitRemoved
from refconsole.engine.model.features import MARKER, FeatureType
from refconsole.engine.model.labels import next_label
from refconsole.engine.model.options import DICE_OPTION, Option
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.model.state import FactValue, NewUnit, S, Unit
from refconsole.engine.model.unit_words import UnitWords
from refconsole.engine.parameters.facts import FactHolder
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.victory import Verdict, scenario_verdict
from refconsole.engine.table import Table
from refconsole.engine.tactics import Tactics
from refconsole.engine.text.reserved import ReservedWords
from refconsole.engine.text.synonyms import Synonyms
from refconsole.engine.views.data import Group, Heading, Reference, Row, Sheet


class Game(ABC, Generic[S]):
    name: ClassVar[str]
    """The game's name in scenario and session files."""
    title: ClassVar[str]
    outcomes: ClassVar[tuple[str, ...]]
    """All that `table.settle` can be told, in the order to show them."""
    key_words: ClassVar[Mapping[str, str]] = MappingProxyType({})
    """Plain words for those of a unit's JSON keys that need them.

    A flag's words must read well after `now`.
    """
    synonyms: ClassVar[Synonyms] = Synonyms()
    turn_word: ClassVar[str] = "turn"
    figures_key: ClassVar[str] = ""
    """How to read a row's figures, for a printed roster."""
    house_data: ClassVar[tuple[str, ...]] = ()
    """The top-level keys of the game's data under which no value is a published one."""
    bare_odds: ClassVar[type[Action[Any]] | None] = None
    """What `odds` works out when numbers follow it in place of a command. It never makes a step."""

    def __init__(self, bundles: Sequence[Bundle], unit_class: type[Unit], rules_type: type[Struct]) -> None:
        """`unit_class` and `rules_type` are the base rules' types, to which the bundles add their fields."""
        check_events_are_listed(bundles, type(self).__module__.rpartition(".")[0] + ".")
        self.bundles = bundles
        self.unit_class: Any = with_added_fields(unit_class, bundles)
        self.rules_type: Any = with_added_fields(rules_type, bundles, **self.retyped_rules())
        """The Struct that holds the game's data. A session embeds one, as resolved at its start."""
        self.actions = tuple(action for bundle in bundles for action in bundle.actions)
        """Every action. The first is the most used one, which picking a unit in the roster starts."""
        self.events = tuple(event for bundle in bundles for event in bundle.events)
        self.facts = tuple(fact for bundle in bundles for fact in (*bundle.drawn_facts, *bundle.facts))
        self.listed_facts = tuple(fact for bundle in bundles for fact in bundle.facts)
        self.feature_facts = tuple(fact for bundle in bundles for fact in bundle.feature_facts)
        self.options = (DICE_OPTION, *(option for bundle in bundles for option in bundle.options))
        self.reserved = reduce(ReservedWords.__or__, (bundle.reserved for bundle in bundles))
        self.phrases = tuple(phrase for bundle in bundles for phrase in bundle.phrases)
        self.highlights = {mark: name for bundle in bundles for mark, name in bundle.highlights.items()}

    def retyped_rules(self) -> Mapping[str, Any]:
        """The types of those tables in the game's data whose entries bundles can add fields to."""
        return {}

    def option_named(self, name: str) -> Option:
        return next(option for option in self.options if option.name == name)

    def idle_bundles(self, state: S) -> list[Bundle]:
        """Those with nothing to work on in this game, whose verbs and facts are not worth offering."""
        return [bundle for bundle in self.bundles if not bundle.in_use(state)]

    def actions_in_use(self, state: S) -> list[type[Action[Any]]]:
        idle = {action for bundle in self.idle_bundles(state) for action in bundle.actions}
        return [action for action in self.actions if action not in idle]

    def options_in_use(self, state: S) -> list[Option]:
        idle = {option for bundle in self.idle_bundles(state) for option in bundle.options}
        return [option for option in self.options if option not in idle and option.in_use(state)]

    # Setting up

    @cached_property
    def default_rules(self) -> dict[str, Any]:
        """The game's data as plain tables, for a scenario's `[rules]` to be laid over. Read only."""
        return reduce(merged_data, (read_data(path) for bundle in self.bundles for path in bundle.data), {})

    def rule_faults(self, rules: Any) -> Sequence[tuple[str, str]]:
        """What is wrong with well-typed rules, each as a dotted place and a sentence."""
        return ()

    def new_rule_faults(self, rules: Any) -> Sequence[tuple[str, str]]:
        """Further faults for which a scenario is refused. A saved game that has them still opens."""
        return ()

    def idle_fields(self, state: S) -> Iterable[tuple[str, str]]:
        """The valid settings in the scenario that have no effect, each as a dotted place and the reason."""
        return ()

    @abstractmethod
    def blank(self, scenario: Scenario, rules: Any) -> S:
        """The state before any event."""

    @abstractmethod
    def begin(self, table: Table[S]) -> None:
        """Start the first turn, once the scenario's forces are placed."""

    @abstractmethod
    def unit_types(self, state: S) -> Mapping[str, str]:
        """The name of each type that `add` takes, by code."""

    def plain_type(self, state: S, unit_type: str) -> str:
        """The type that every scenario has, and that makes the same unit when given all its facts."""
        return unit_type

    def kind_of(self, state: S, unit_type: str) -> str:
        """Units of one kind can take each other's place in a scenario."""
        return self.plain_type(state, unit_type)

    def unit_words(self, state: S) -> UnitWords:
        return UnitWords()

    def feature_types(self, state: S) -> Mapping[str, FeatureType]:
        """The types of feature, by code. Where a type of unit has the same code, the code means the unit."""
        return MARKER

    def groups_of(self, state: S, unit_type: str, total: int) -> list[dict[str, FactValue]]:
        """Divide `total` members into groups, and give the starting facts of each group. Raises `Refusal`."""
        raise Refusal("This game has no groups. Give a count of units instead.")

    def default_side(self, state: S, unit_type: str) -> str:
        return state.sides[0]

    def new_label(self, state: S, unit_type: str) -> str:
        return next_label(state, unit_type)

    @abstractmethod
    def add_unit(self, table: Table[S], new_unit: NewUnit) -> None:
        """Emit the event that adds the unit. The caller logs its arrival."""

    def cost(self, state: S, label: str) -> Fraction | None:
        """What a unit counts against a side's budget, in a game that has points."""
        return None

    # Playing

    def has_begun(self, state: S, turn: int, side: str) -> bool:
        """Whether a side has begun its part of a turn."""
        return turn <= state.turn

    def attacks_in(self, rolls: Sequence[Attacked]) -> Sequence[Attacked]:
        """Combine the rolls of one step into the attacks that a report counts."""
        return rolls

    def unsettled(self, state: S) -> Iterable[str]:
        """What the referee should know before calling time, each in a sentence."""
        return ()

    def parts(self, state: S, label: str) -> Sequence[str]:
        return ()

    def fact_holders(self, state: S) -> Mapping[str, FactHolder]:
        """By id, what `set` can change besides units and features."""
        return {}

    def usual_attack(self, state: S, target: str) -> str:
        """The command that is meant by a line of just this unit and dice, if there is one."""
        return ""

    def remove(self, table: Table[S], label: str) -> None:
        """Take a unit off the roster, and out of whatever refers to it."""
        table.emit(UnitRemoved(label))

    def give(self, table: Table[S], label: str, side: str, player: str | None) -> None:
        table.emit(UnitGiven(label, side, player))

    def hidden_with(self, state: S) -> Iterable[tuple[str, str]]:
        """Pairs of a unit, and another that is hidden and revealed together with it."""
        return ()

    def tidy(self, table: Table[S]) -> None:
        """Apply the consequences that any action can have. It runs after every action."""

    def verdict(self, state: S) -> Verdict | None:
        """The result as things stand. Asked after each action; never None once time is called."""
        return scenario_verdict(state)

    def tactics(self) -> Tactics[S]:
        """How the game plays itself in a forecast. Raises `Refusal`, with the reason, if it cannot."""
        raise Refusal(f"There is no forecast for {self.title}.")

    # Showing. A viewer's board lacks the units that are hidden from them.

    @abstractmethod
    def fill_view(self, view: S, state: S) -> None:
        """Copy what anybody may know of the game's own state into a viewer's board, which has its units.

        Leave out every mention of a unit that the view lacks.
        """

    def ids_in_view(self, state: S, hidden: Collection[str]) -> Mapping[str, str]:
        """Renumber ids, such as those of timed effects, so that no gap tells a viewer of a hidden unit's."""
        return {}

    @abstractmethod
    def heading(self, state: S) -> Heading: ...

    @abstractmethod
    def groups(self, state: S) -> Sequence[Group]: ...

    @abstractmethod
    def row(self, state: S, label: str) -> Row: ...

    @abstractmethod
    def featured(self, state: S) -> Sequence[str]:
        """The units that have a place on the status board, and a printed sheet."""

    def in_action(self, state: S) -> Sequence[str]:
        """The units that play is about just now, which the roster keeps in sight."""
        return ()

    @abstractmethod
    def sheet(self, state: S, label: str) -> Sheet:
        """Any unit's sheet, featured or not."""

    @abstractmethod
    def reminders(self, state: S) -> Sequence[str]:
        """What is due now, most urgent first, each in one short sentence."""

    @abstractmethod
    def references(self, state: S, *, in_play_only: bool = False) -> Sequence[Reference]:
        """The tables and rules, the most used first. With `in_play_only`, what fills one printed page."""

    @abstractmethod
    def describe(self, state: S) -> dict[str, Any]:
        """The game's own top-level keys of `status --json`."""

    @abstractmethod
    def describe_unit(self, state: S, label: str) -> dict[str, Any]:
        """A unit's keys of `status --json`, beyond type, name, side, player and status."""


Games = Mapping[str, Game[Any]]
"""The games on offer, by name."""
