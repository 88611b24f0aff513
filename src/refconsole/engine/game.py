"""A game is a record of a few parts, which is all that the engine and the screens know of it.

Each part is written for the game's own board, `B`. A viewer's board lacks the units hidden from them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from random import Random
from types import GenericAlias
from typing import Any, Generic

from attrs import field, frozen
from msgspec import Struct

from refconsole.engine.action import Action
from refconsole.engine.bundle import (
    DICE_OPTION,
    Bundle,
    Option,
    check_events_are_listed,
    merged_data,
    read_data,
    with_added_fields,
)
from refconsole.engine.dice.questions import Question
from refconsole.engine.fact import Fact, FactHolder
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.model.shown import Group, Heading, Reference, Row, Sheet
from refconsole.engine.model.things import (
    MARKER,
    FactValue,
    FeatureType,
    NewUnit,
    TypeOfUnit,
    Unit,
    UnitWords,
)
from refconsole.engine.refusal import Refusal
from refconsole.engine.synonyms import Synonyms
from refconsole.engine.table import B, Table

RuleFaults = Iterable[tuple[str, str]]
"""Places in the game's data, with dots between their keys, each with a sentence about it."""


def _nothing(*_: object) -> Any:
    return ()


@frozen
class Verdict:
    result: str
    """A phrase with no full stop."""
    winner: str | None = None
    is_by_score: bool = False
    level: tuple[str, ...] = ()
    """In a draw on points, the camps that share it. The others have lost."""


class _NoData(Struct, frozen=True):
    pass


@frozen(kw_only=True, eq=False, repr=False)
class GameData(Generic[B]):
    """The numbers that the rules use. The bundles' TOML files give them, and a scenario may change them."""

    shape: type[Struct] = _NoData
    open_tables: Mapping[str, type[Struct]] = field(factory=dict)
    """The tables of `shape` whose entries a bundle can add fields to, each with the type of an entry."""
    faults: Callable[[Any], RuleFaults] = _nothing
    """What is wrong with data that has the right shape."""
    scenario_faults: Callable[[Any], RuleFaults] = _nothing
    """What a scenario may not have, though a saved game can go on with it."""
    idle_fields: Callable[[B], RuleFaults] = _nothing
    """What the scenario sets to no effect."""
    house: tuple[str, ...] = ()
    """The top-level keys under which no value is a published one."""


def _no_groups(state: object, code: str, total: int) -> list[dict[str, FactValue]]:
    raise Refusal("This game has no groups. Give a count of units instead.")


@frozen(kw_only=True, eq=False, repr=False)
class Forces(Generic[B]):
    """What can be put on the table."""

    types: Callable[[B], Mapping[str, TypeOfUnit]]
    """By code."""
    add: Callable[[Table[B], NewUnit], None]
    """Emits the event that adds a unit. The caller logs its arrival."""
    shape: type[Unit] = Unit
    detach: Callable[[Table[B], str], None] = _nothing
    """Takes a unit that is about to be removed out of whatever refers to it."""
    feature_types: Callable[[B], Mapping[str, FeatureType]] = lambda state: MARKER
    """By code. Where a type of unit has the same code, the code means the unit."""
    words: Callable[[B], UnitWords] = lambda state: UnitWords()
    groups_of: Callable[[B, str, int], list[dict[str, FactValue]]] = _no_groups
    """Divides so many members of a type into groups, and gives the starting facts of each."""
    default_side: Callable[[Any, str], str] = lambda state, code: state.sides[0]
    has_points: bool = False
    cost: Callable[[B, str], int] = lambda state, label: 0
    """What a unit counts against a budget, in a game that has points."""
    kill_credit: Callable[[B, str, Any], list[tuple[Any, Fraction]]] | None = None
    """Each attacker's share of a kill, given those who made it, in a game where others share it too."""
    parts: Callable[[B, str], Sequence[str]] = _nothing
    fact_holders: Callable[[B], Mapping[str, FactHolder]] = lambda state: {}
    """By id, what `set` can change besides units and features."""
    hidden_with: Callable[[B], Iterable[tuple[str, str]]] = _nothing
    """Pairs of a unit, and another that is hidden and revealed together with it."""


@frozen(kw_only=True, eq=False, repr=False)
class Turns(Generic[B]):
    """The order of play, and its end."""

    word: str = "turn"
    passing: type[Action[B]] | None = None
    """The action that moves the game on, which has a key and a button of its own."""
    begin: Callable[[Table[B]], None] = _nothing
    """Starts the first turn, once the scenario's forces are placed."""
    has_begun: Callable[[Any, int, str], bool] = lambda state, turn, side: turn <= state.turn
    """Whether a side has begun its part of a turn."""
    part: Callable[[B, Sequence[str]], object] = _nothing
    """Which part of the turn these units would act in. Its text changes once their chance has passed."""
    tidy: Callable[[Table[B]], None] = _nothing
    """Applies the consequences that any action can have. It runs after each."""
    unsettled: Callable[[B], Iterable[str]] = _nothing
    """What the referee should know before calling time."""
    verdict: Callable[[B, Verdict | None], Verdict | None] = lambda state, by_terms: by_terms
    """The result as things stand, given the one that the scenario's own terms come to."""
    level: Callable[[B], str] = lambda state: ""
    """For a game that is not judged on points, the result if time were called now."""
    wins: Callable[[B], Iterable[str]] = lambda state: ()
    """Each result with a winner that `verdict` can give in the game's own words."""


@frozen(kw_only=True, eq=False, repr=False)
class Tactics(Generic[B]):
    """The decisions that players would make. What comes of each is left to the action's own rule."""

    description: str
    """The decisions in plain sentences, to show with the figures."""
    act: Callable[[B, Random], Action[B]]
    """The next action in a game that has no result yet."""
    choose: Callable[[Question], str]


@frozen(kw_only=True, eq=False, repr=False)
class Attacks(Generic[B]):
    main: type[Action[B]] | None = None
    """The attack that picking a unit in the roster starts."""
    usual: Callable[[B, str], str] = lambda state, target: ""
    """The command that is meant by a line of just this unit and dice, if there is one."""
    has_more: Callable[[B, str], bool] = lambda state, label: False
    """Whether a unit that has just attacked has another shot to take."""
    outcomes: tuple[str, ...] = ("destroyed", "disabled", "damaged", "none")
    """All that `table.settle` can be told, in the order to show them."""
    bare_odds: type[Action[B]] | None = None
    """What `odds` works out when numbers follow it in place of a command. It never makes a step."""
    side_effects: tuple[str, ...] = ()
    """The kinds of roll that a report does not count as attacks."""
    over_an_area: tuple[str, ...] = ()
    """The kinds whose rolls in one step count as one attack."""
    tactics: Tactics[B] | str = "There is no forecast for this game."
    """How a forecast plays the game, or why it cannot."""


def _by_side(state: Any) -> list[Group]:
    return [
        Group(
            title=side,
            side=side,
            labels=tuple(label for label, unit in (state.units | state.unknown).items() if unit.side == side),
        )
        for side in state.sides
    ]


def _plain_row(state: Any, label: str) -> Row:
    unit = state.units[label]
    return Row(
        label=label, name=unit.name, figures="", status=unit.status, tone="gone" if unit.gone else "plain"
    )


@frozen(kw_only=True, eq=False, repr=False)
class Views(Generic[B]):
    """What is shown, as plain data."""

    heading: Callable[[Any], Heading] = lambda state: Heading(turn=f"Turn {state.turn}")
    groups: Callable[[B], Sequence[Group]] = _by_side
    row: Callable[[B, str], Row] = _plain_row
    in_words: Callable[[B, Row], Row] = lambda state, row: row
    """A unit's row without its shorthand, for a player."""
    sheet: Callable[[Any, str], Sheet] = lambda state, label: Sheet(label=label, name=state.units[label].name)
    featured: Callable[[B], Sequence[str]] = _nothing
    """The units that have a place on the status board, and a printed sheet."""
    in_action: Callable[[B], Sequence[str]] = _nothing
    """The units that play is about just now, which the roster keeps in sight."""
    prizes: Callable[[B], Iterable[str]] = _nothing
    """The units whose loss is always a turning point, besides the scenario's targets."""
    reminders: Callable[[B], Iterable[str]] = _nothing
    """What is due now, most urgent first, each in one short sentence."""
    references: Callable[[B, bool], Iterable[Reference]] = _nothing
    """The tables and rules, the most used first. Given True, only what fills one printed page."""
    describe: Callable[[Any], dict[str, Any]] = lambda state: {"turn": state.turn}
    """The game's own top-level keys of `status --json`."""
    describe_unit: Callable[[B, str], dict[str, Any]] = lambda state, label: {}
    """A unit's keys of `status --json`, beyond type, name, side, player and status."""
    key_words: Mapping[str, str] = field(factory=dict)
    """Plain words for those of a unit's keys that need them. A flag's must read well after `now`."""
    kills_word: str = "kills"
    """What the score calls the points for harming the enemy."""
    figures_key: str = ""
    """How to read a row's figures, for a printed roster."""
    fill_view: Callable[[B, B], None] = _nothing
    """Copies what anybody may know into a viewer's board from the referee's, naming no unit that it lacks."""


def _no_reader(state: object, line: str) -> tuple[Action[Any], bool]:
    raise Refusal("This game cannot read a scenario's commands.")


@frozen(kw_only=True, eq=False, repr=False)
class Game(Generic[B]):
    name: str
    """The game's name in scenario and session files."""
    title: str
    board: Callable[..., B]
    bundles: tuple[Bundle, ...] = field(validator=lambda game, _, bundles: check_events_are_listed(bundles))
    units: Forces[B]
    data: GameData[B] = GameData()
    turns: Turns[B] = Turns()
    attacks: Attacks[B] = Attacks()
    views: Views[B] = Views()
    synonyms: Synonyms = field(factory=Synonyms.with_shared)
    read_command: Callable[[Any, str], tuple[Action[Any], bool]] = _no_reader
    """Reads one of a scenario's `do` lines, as its action and whether it is forced. `cli` supplies it."""

    def blank(self, scenario: Scenario, rules: Any) -> B:
        """The board before any event."""
        return self.board(game=self, scenario=scenario, rules=rules)

    @cached_property
    def whole(self) -> Bundle:
        """All that its bundles add, as one."""
        return reduce(Bundle.__add__, self.bundles)

    @cached_property
    def unit_class(self) -> Any:
        return with_added_fields(self.units.shape, self.whole)

    @cached_property
    def rules_type(self) -> Any:
        """The type of the game's data. A session keeps a copy, as its scenario had it."""
        tables = {
            name: GenericAlias(dict, (str, with_added_fields(entry, self.whole)))
            for name, entry in self.data.open_tables.items()
        }
        return with_added_fields(self.data.shape, self.whole, **tables)

    @cached_property
    def default_rules(self) -> dict[str, Any]:
        """The game's data as plain tables, for a scenario's `[rules]` to be laid over. Read only."""
        return reduce(merged_data, map(read_data, self.whole.data), {})

    @cached_property
    def facts(self) -> tuple[Fact[Any], ...]:
        return tuple(fact for bundle in self.bundles for fact in (*bundle.drawn_facts, *bundle.facts))

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return (DICE_OPTION, *self.whole.options)

    def option_named(self, name: str) -> Option:
        return next(option for option in self.options if option.name == name)

    def in_use(self, state: B) -> Bundle:
        """All that is added by the bundles that have something to work on, and so are worth offering."""
        return reduce(Bundle.__add__, (bundle for bundle in self.bundles if bundle.in_use(state)))

    def options_in_use(self, state: B) -> list[Option]:
        return [option for option in (DICE_OPTION, *self.in_use(state).options) if option.in_use(state)]

    def references(self, state: B, *, in_play_only: bool = False) -> list[Reference]:
        return list(self.views.references(state, in_play_only))

    def tactics(self) -> Tactics[B]:
        """Raises `Refusal` for a game that has none."""
        if isinstance(self.attacks.tactics, str):
            raise Refusal(self.attacks.tactics)
        return self.attacks.tactics


Games = Mapping[str, Game[Any]]
"""The games on offer, by name."""
