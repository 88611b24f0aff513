"""A dry run sets a scenario up on a spare board, to find its faults and add up its points."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random
from typing import Any

from attrs import frozen
from msgspec.structs import replace

from refconsole.commands.setup_lines import run_setup_line
from refconsole.engine.board.state import State
from refconsole.engine.game import Game
from refconsole.engine.model.devices import UnitCounter
from refconsole.engine.model.scenario import FeatureEntry, Force, Scenario
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import add_features, add_force, feature_code, unused_label
from refconsole.engine.rules.seats import add_sides, side_and_player
from refconsole.engine.text.names import folded
from refconsole.engine.text.words import counted, joined
from refconsole.scenario.checks.commands import TablesCheck, read_commands
from refconsole.scenario.checks.forces import after, check_roll, checked_side, gap_warnings, with_force
from refconsole.scenario.checks.terms import TermsCheck
from refconsole.scenario.faults import Fault, Spot


@frozen
class Tally:
    """The number and cost of one side's or player's units, counting those that arrive in later turns."""

    name: str
    units: int
    points: int
    budget: int | None
    is_priced: bool
    """It has units, in a game that has points."""

    @property
    def excess(self) -> int:
        return 0 if self.budget is None else max(0, self.points - self.budget)

    def __str__(self) -> str:
        return joined(f"{self.name}: {counted(self.units, 'unit')}", self.spending())

    def spending(self) -> str:
        """Such as `120 of 114 points, 6 over`."""
        if self.budget is None:
            return f"{self.points} points" if self.is_priced else ""
        balance = f"{self.excess} over" if self.excess else f"{self.budget - self.points} left"
        return f"{self.points} of {self.budget} points, {balance}"


class DryRun:
    """A dry run goes on past a fault, but skips the checks that could fail only because of that fault."""

    def __init__(self, game: Game[Any], scenario: Scenario, rules: Any, *, is_whole: bool = True) -> None:
        """Pass `is_whole=False` if parts of the scenario could not be read, and so are missing."""
        self.faults: list[Fault] = []
        self.labels: dict[int, list[str]] = {}
        """The labels of each force that could be placed, by the force's position in the file."""
        self.written = scenario
        self.included_rules: dict[str, Any] = {}
        at, blank = Spot(self.faults), game.blank(scenario, rules)
        self.names = UnitNames(blank)
        sides = tuple(checked_side(blank, side, own) for own, side in at("sides").each(scenario.sides))
        coded = _with_codes(scenario, self.names)
        self.state = after(game.blank(replace(coded, sides=sides), rules), add_sides)
        """The board with every force on it."""
        self.warnings = list(_idle_parts(self.state))
        TablesCheck(self.state).check(at)
        features = self._place_features(at("features"))
        self._place_forces(at("forces"), later=False)
        opening = self.state
        self._place_forces(at("forces"), later=True)
        is_whole = is_whole and not self.faults
        self._check_schedule(at)
        if is_whole and (scenario.setup or any(each.do for each in scenario.reminders)):
            opening = self._after_setup(opening, at)
        board = self.state.copy()
        board.units, board.features = board.units | opening.units, board.features | opening.features
        before = len(self.faults)
        board = self._with_reinforcements(board, at("reinforcements"))
        if knows_labels := is_whole and len(self.faults) == before:
            _add_units_of_commands(board, opening.copy(), at)
        terms = TermsCheck(board, self.names, self.warnings, knows_labels=knows_labels)
        self.scenario = terms.resolved(replace(coded, counters=scenario.counters, features=features), at)
        """The scenario with its unit names, targets and ranges resolved."""
        self.warnings += gap_warnings(self.state, self.scenario)

    def cost(self, labels: Iterable[str]) -> int:
        return sum(self.state.game.units.cost(self.state, label) for label in labels)

    def price(self, code: str) -> int:
        """What one more unit of a type would cost."""
        try:
            state = after(self.state, partial(add_force, force=Force(to=self.state.sides[0], type=code)))
        except Refusal:
            return 0
        return state.game.units.cost(state, next(reversed(state.units)))

    def tally(self, party: str) -> Tally:
        state, labels = self.state, [unit.label for unit in self.state.held_by(party)]
        is_priced = bool(labels) and state.game.units.has_points
        return Tally(state.name_of(party), len(labels), self.cost(labels), state.budget_of(party), is_priced)

    def tallies(self) -> list[Tally]:
        return list(map(self.tally, self.state.sides))

    def _check_party(self, name: str, at: Spot) -> bool:
        """Whether the name is a side or a player. One that was refused earlier gets no second fault."""
        declared = (each for side in self.written.sides for each in (side.name, *side.player_names))
        word = self.state.party_named(name)
        if word not in self.state.parties and name not in declared:
            with at:
                side_and_player(self.state, word)
        return word in self.state.parties

    def _check_schedule(self, at: Spot) -> None:
        for own, reminder in at("reminders").each(self.written.reminders):
            if reminder.side is not None:
                self._check_party(reminder.side, own("side"))
            if not (reminder.text.strip() or reminder.do):
                own.note("It needs text.")
        for key in ("reinforcements", "reminders"):
            for own, entry in at(key).each(getattr(self.written, key)):
                with own("until"):
                    if entry.until and not entry.every:
                        cure = "Add every = 1, or take it out."
                        raise Refusal("It comes only once, so until would have no effect.", cure=cure)
                    if entry.until and entry.until < entry.turn:
                        raise Refusal(
                            f"It is before the first {self.state.game.turns.word}, which is {entry.turn}."
                        )

    def _place_forces(self, at: Spot, *, later: bool) -> None:
        """Place either those of the set-up or those that come later, in the order of their arrival."""
        sides = self.state.sides

        def arrival(entry: tuple[int, Force]) -> tuple[int, int]:
            side = self.state.side_of(self.state.party_named(entry[1].to))
            return entry[1].turn or 0, sides.index(side) if later and side in sides else 0

        for number, force in sorted(enumerate(self.state.scenario.forces), key=arrival):
            if bool(force.turn) == later and not at.is_full:
                self._check_party(force.to, at(number, "to"))
                before = len(self.state.units)
                self.state = with_force(self.state, self.names, force, at(number))
                if labels := list(self.state.units)[before:]:
                    self.labels[number] = labels

    def _place_features(self, at: Spot) -> tuple[FeatureEntry, ...]:
        """Place the features, and return those that had no faults, with their types as codes."""
        placed = []
        for own, entry in at.each(self.written.features):
            before = len(self.faults)
            with own("type"):
                code = feature_code(self.state, entry.type)
            if entry.label is not None and entry.count == 1:
                with own("as"):
                    unused_label(self.state, entry.label)
            has_owner = entry.side is None or self._check_party(entry.side, own("side"))
            if has_owner and len(self.faults) == before:
                with own:
                    self.state = after(self.state, partial(add_features, entry=entry))
                    placed.append(replace(entry, type=code))
        return tuple(placed)

    def _after_setup(self, state: State, at: Spot) -> State:
        rng = Random(0)
        with at("reminders"):
            state = after(state, state.game.turns.begin)
        for own, line in at("setup").each(self.written.setup):
            with own:
                run = run_setup_line(state, line, rng)
                state = run.state
                self.warnings += (Fault(own.place, warning) for warning in run.warnings)
        return state

    def _with_reinforcements(self, board: State, at: Spot) -> State:
        """Add every row of every table, since objectives may name the labels that they bring."""
        for own, entry in at.each(board.scenario.reinforcements):
            self._check_party(entry.to, own("to"))
            check_roll(entry.roll, entry.table, own, "table")
            for row_at, row in own("table").each(entry.table):
                board = with_force(board, self.names, entry.force(row), row_at, numbered=entry.repeats(row))
        return board


def _with_codes(scenario: Scenario, names: UnitNames) -> Scenario:
    """Turn the names of types into codes. Forces may use a counter before its labels can be checked."""

    def coded(entries: Iterable[Any]) -> tuple[Any, ...]:
        return tuple(replace(each, type=names.code(each.type) or each.type) for each in entries)

    def counter(written: UnitCounter) -> UnitCounter:
        units = tuple(names.code(word) or folded(word) for word in written.units)
        return replace(written, name=folded(written.name), units=units)

    return replace(
        scenario,
        forces=coded(scenario.forces),
        reinforcements=tuple(replace(each, table=coded(each.table)) for each in scenario.reinforcements),
        counters=tuple(map(counter, scenario.counters)),
    )


def _idle_parts(state: State) -> Iterator[Fault]:
    """What has no effect. These are only warnings, since the scenario still plays."""
    word, last = state.game.turns.word, state.scenario.victory.turns
    for key in ("forces", "reinforcements", "reminders"):
        for number, entry in enumerate(getattr(state.scenario, key)):
            if entry.turn and last and entry.turn > last:
                reason = f"It is due in {word} {entry.turn}, but the game ends with {word} {last}."
                yield Fault((key, number, "turn"), reason)
    for place, reason in state.game.data.idle_fields(state):
        yield Fault(("rules", *place.split(".")), f"This has no effect. {reason}")


def _add_units_of_commands(board: State, opening: State, at: Spot) -> None:
    """Read the `do` lines as the game opens, but with every unit there. Objectives may name what they add."""
    opening.units, opening.features = dict(board.units), dict(board.features)
    opening.used_labels |= board.used_labels
    opening.used_stems |= board.used_stems
    found = read_commands(opening, at)
    board.units, board.features = found.units, found.features
