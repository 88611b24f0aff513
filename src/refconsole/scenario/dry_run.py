"""A dry run sets a scenario up on a spare board, to find its faults and add up its points."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from attrs import frozen
from msgspec.structs import replace

from refconsole.commands.setup_lines import run_setup_line, run_setup_rule
from refconsole.engine import limits
from refconsole.engine.board.state import State
from refconsole.engine.board.unit_names import UnitNames
from refconsole.engine.fact import spell_value
from refconsole.engine.game import Game
from refconsole.engine.model.scenario import FeatureEntry, Force, Scenario, Side, concealment
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import add_features, add_force, feature_code, unused_label
from refconsole.engine.rules.seats import add_sides, player_word, side_and_player, team_word, unused_word
from refconsole.engine.table import Table
from refconsole.engine.text.names import as_word, folded
from refconsole.engine.text.words import counted, figure
from refconsole.scenario.checks.commands import TablesCheck
from refconsole.scenario.checks.forces import force_faults, gap_warnings
from refconsole.scenario.checks.terms import TermsCheck
from refconsole.scenario.faults import MOST_FAULTS, Fault, Place, noting_refusal
from refconsole.scenario.house_rules import idle_rules


@frozen
class Tally:
    """The number and cost of one side's or player's units, counting those that arrive in later turns."""

    side: str
    units: int
    points: Fraction | None
    budget: int | None

    @property
    def excess(self) -> Fraction:
        spent = self.points or Fraction(0)
        return Fraction(0) if self.budget is None else max(Fraction(0), spent - self.budget)

    def __str__(self) -> str:
        return ", ".join(filter(None, [f"{self.side}: {counted(self.units, 'unit')}", self.spending()]))

    def spending(self) -> str:
        """Such as `120 of 114 points, 6 over`; empty in a game without points."""
        if self.points is None and self.budget is None:
            return ""
        spent = self.points or Fraction(0)
        if self.budget is None:
            return f"{figure(spent)} points"
        balance = f"{figure(self.excess)} over" if self.excess else f"{figure(self.budget - spent)} left"
        return f"{figure(spent)} of {self.budget} points, {balance}"


class DryRun:
    """A dry run goes on past a fault, but skips the checks that could fail only because of that fault."""

    def __init__(self, game: Game[Any], scenario: Scenario, rules: Any, *, is_whole: bool = True) -> None:
        """Pass `is_whole=False` if parts of the scenario could not be read, and so are missing."""
        self.faults: list[Fault] = []
        self.labels: dict[int, list[str]] = {}
        """The labels of each force that could be placed, by the force's position in the file."""
        self._rng = Random(0)
        self.written = scenario
        self.included_rules: dict[str, Any] = {}
        sides = self._check_sides(game.blank(scenario, rules))
        names = UnitNames(game.blank(scenario, rules))
        # Forces and set-up lines may use a counter before its labels can be checked.
        counters = tuple(
            replace(
                each,
                name=folded(each.name),
                units=tuple(names.code(word) or folded(word) for word in each.units),
            )
            for each in scenario.counters
        )
        self.state: State = game.blank(replace(scenario, sides=sides, counters=counters), rules)
        """The board with every force on it."""
        self.state = self._run(self.state, add_sides)
        self.names = UnitNames(self.state)
        self._check_schedule()
        self.warnings += idle_rules(self.state)
        tables = TablesCheck(self.state)
        self.faults += tables.faults
        features = self._place_features()
        self._place_forces(lambda force: force.turn is None)
        opening = self.state
        self._place_forces(lambda force: force.turn is not None)
        is_whole = (
            is_whole
            and len(self.labels) == len(scenario.forces)
            and sides == scenario.sides
            and not tables.faults
            and len(features) == len(scenario.features)
        )
        if is_whole and (scenario.setup or any(each.do for each in scenario.reminders)):
            opening = self._run_setup(opening)
        board = self.state.copy()
        board.units, board.features = board.units | opening.units, board.features | opening.features
        terms = TermsCheck(scenario, board, self.names, opening if is_whole else None)
        self.scenario = replace(
            terms.resolved(),
            forces=tuple(self._with_code(force) for force in scenario.forces),
            features=features,
        )
        """The scenario with its unit names, targets and ranges resolved."""
        self.faults += terms.faults
        self.warnings += [*terms.warnings, *gap_warnings(self.state, self.scenario)]

    def cost(self, labels: list[str]) -> Fraction | None:
        costs = [
            cost for label in labels if (cost := self.state.game.units.cost(self.state, label)) is not None
        ]
        return sum(costs, Fraction(0)) if costs else None

    def price(self, code: str) -> Fraction | None:
        """What one more unit of a type would cost."""
        try:
            state = self._run(self.state, partial(add_force, force=Force(to=self.state.sides[0], type=code)))
        except Refusal:
            return None
        return state.game.units.cost(state, next(reversed(state.units)))

    def particulars(self, force: Force) -> str:
        """Describe a force in words, leaving out its count, type and owner."""
        facts = [f"{fact} {spell_value(value)}" for fact, value in force.facts.items()]
        due = f"{self.state.game.turns.word} {force.turn}" if force.turn else ""
        return ", ".join(filter(None, [force.name, due, force.where, concealment(force), *facts]))

    def tallies(self) -> list[Tally]:
        tallies = []
        for side in self.state.scenario.sides:
            labels = [label for label, unit in self.state.units.items() if unit.side == folded(side.name)]
            tallies.append(Tally(folded(side.name), len(labels), self.cost(labels), side.budget))
        return tallies

    def player_tallies(self) -> list[Tally]:
        """Return a tally for each player who has a budget of their own."""
        tallies = []
        for player in (
            each for side in self.state.scenario.sides for each in side.players if each.budget is not None
        ):
            labels = [
                label for label, unit in self.state.units.items() if unit.player == as_word(player.name)
            ]
            tallies.append(Tally(player.name, len(labels), self.cost(labels), player.budget))
        return tallies

    def _at(self, *place: str | int) -> AbstractContextManager[None]:
        return noting_refusal(self.faults, place)

    def _run(self, state: State, rule: Callable[[Table[Any]], Any]) -> State:
        after: State = run_setup_rule(state, rule, self._rng).state
        return after

    def _check_sides(self, board: State) -> tuple[Side, ...]:
        """Return the sides without any refused player or team. A refused side gets a stand-in name."""
        sides = []
        for number, side in enumerate(self.written.sides):
            name = f"side_{number + 1}"
            with self._at("sides", number, "name"):
                board.sides.append(unused_word(board, side.name, "side"))
                name = side.name
            team = None
            with self._at("sides", number, "team"):
                if side.team is not None:
                    board.teams[name] = team = team_word(board, side.team, folded(name))
            players = []
            for seat, player in enumerate(side.player_names[: limits.PLAYERS + 1]):
                with self._at("sides", number, "players", seat):
                    if len(board.players) >= limits.PLAYERS:
                        raise Refusal(f"A game can have at most {limits.PLAYERS} players.")
                    board.players[player_word(board, player)] = name
                    players.append(side.seats[seat])
            sides.append(replace(side, name=name, seats=tuple(players), team=team and side.team))
        return tuple(sides)

    def _check_party(self, name: str, place: Place) -> bool:
        """Return whether the name is a side or a player.

        A name that was refused earlier gets no second fault.
        """
        declared = (each for side in self.written.sides for each in (side.name, *side.player_names))
        word = self.state.party_named(name)
        if word not in self.state.parties and name not in declared:
            with self._at(*place):
                side_and_player(self.state, word)
        return word in self.state.parties

    def _check_schedule(self) -> None:
        scenario, last = self.written, self.written.victory.turns
        for number, reminder in enumerate(scenario.reminders):
            if reminder.side is not None and len(self.faults) < MOST_FAULTS:
                self._check_party(reminder.side, ("reminders", number, "side"))
        word = self.state.game.turns.word
        turns: dict[str, list[int | None]] = {
            "forces": [force.turn for force in scenario.forces],
            "reinforcements": [entry.turn for entry in scenario.reinforcements],
            "reminders": [reminder.turn for reminder in scenario.reminders],
        }
        self.warnings = [
            Fault((key, number, "turn"), f"It is due in {word} {turn}, but the game ends with {word} {last}.")
            for key, due in turns.items()
            for number, turn in enumerate(due)
            if turn and last and turn > last
        ]

    def _with_code(self, force: Force) -> Force:
        return replace(force, type=self.names.code(force.type) or force.type)

    def _place_forces(self, is_wanted: Callable[[Force], bool]) -> None:
        def arrival(entry: tuple[int, Force]) -> tuple[int, int]:
            party = self.state.party_named(entry[1].to)
            side = self.state.players.get(party, party)
            is_queued = entry[1].turn and side in self.state.sides
            return entry[1].turn or 0, self.state.sides.index(side) if is_queued else 0

        for number, force in sorted(enumerate(self.written.forces), key=arrival):
            if is_wanted(force) and len(self.faults) < MOST_FAULTS:
                self._place_force(number, self._with_code(force))

    def _place_force(self, number: int, force: Force) -> None:
        state = self.state
        has_owner = self._check_party(force.to, ("forces", number, "to"))
        faults = force_faults(state, self.names, force, ("forces", number))
        self.faults += faults
        if has_owner and not faults:
            with self._at("forces", number):
                self.state = self._run(state, partial(add_force, force=force))
                self.labels[number] = list(self.state.units)[len(state.units) :]

    def _place_features(self) -> tuple[FeatureEntry, ...]:
        """Place the features, and return those that had no faults, with their types as codes."""
        placed = []
        for number, entry in enumerate(self.written.features):
            before = len(self.faults)
            if before >= MOST_FAULTS:
                break
            with self._at("features", number, "type"):
                code = feature_code(self.state, entry.type)
            if entry.label is not None and entry.count == 1:
                with self._at("features", number, "as"):
                    unused_label(self.state, entry.label)
            has_owner = entry.side is None or self._check_party(entry.side, ("features", number, "side"))
            if has_owner and len(self.faults) == before:
                with self._at("features", number):
                    self.state = self._run(self.state, partial(add_features, entry=entry))
                    placed.append(replace(entry, type=code))
        return tuple(placed)

    def _run_setup(self, state: State) -> State:
        with self._at("reminders"):
            state = self._run(state, state.game.turns.begin)
        for number, line in enumerate(self.written.setup):
            with self._at("setup", number):
                run = run_setup_line(state, line, self._rng)
                state = run.state
                self.warnings += (Fault(("setup", number), warning) for warning in run.warnings)
        return state
