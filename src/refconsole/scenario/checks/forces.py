"""This module finds the faults in one entry of `forces`, and in a scenario's reinforcements."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from refconsole.commands.setup_lines import run_setup_rule
from refconsole.engine import limits
from refconsole.engine.board.labels import stem_for
from refconsole.engine.board.state import State
from refconsole.engine.board.unit_names import UnitNames
from refconsole.engine.dice.expression import Dice
from refconsole.engine.fact import spell_value
from refconsole.engine.model.devices import TableRow
from refconsole.engine.model.scenario import (
    FeatureEntry,
    Force,
    Reinforcement,
    ReinforcementRow,
    Reminder,
    Scenario,
)
from refconsole.engine.parameters.facts import find_fact
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import add_force, unused_label
from refconsole.engine.rules.seats import side_and_player
from refconsole.engine.rules.tables import totals_of
from refconsole.engine.text.words import plain_text
from refconsole.scenario.faults import MOST_FAULTS, Fault, Place, noting_refusal

_TOTAL = Force.__struct_encode_fields__[Force.__struct_fields__.index("total")]


def force_faults(state: State, names: UnitNames, force: Force, place: Place) -> list[Fault]:
    """Check everything but the force's owner. The caller has already turned a known type into its code."""
    faults: list[Fault] = []
    if names.code(force.type) is None:
        faults.append(Fault((*place, "type"), names.refusal(force.type)))
    else:
        for word, value in force.facts.items():
            with noting_refusal(faults, (*place, "with", word)):
                find_fact(state, force.type, word, force.type).read(spell_value(value))
        if force.total:
            with noting_refusal(faults, (*place, _TOTAL)):
                group = state.game.units.groups_of(state, force.type, force.total)[0]
                if force.count > 1 or not group.keys().isdisjoint(map(str.lower, force.facts)):
                    other = "count" if force.count > 1 else f"with.{_TOTAL}"
                    raise Refusal(f"This is the total, so {other} would have no effect. Take one out.")
    if force.label is not None and force.count == 1:
        with noting_refusal(faults, (*place, "as")):
            unused_label(state, force.label)
    with noting_refusal(faults, (*place, "name")):
        plain_text(force.name or "", "the name", limits.NAME_LENGTH)
    return faults


class ReinforcementCheck:
    """Adds every row of every reinforcement table to a spare board.

    Afterwards `board` has the labels that reinforcements can bring, which objectives may name.
    """

    def __init__(self, board: State, names: UnitNames) -> None:
        self.board = board
        self.faults: list[Fault] = []
        self._names = names

    def resolved(self, entry: Reinforcement, place: Place) -> Reinforcement:
        entry = replace(
            entry,
            table=tuple(replace(row, type=self._names.code(row.type) or row.type) for row in entry.table),
        )
        has_owner = False
        with noting_refusal(self.faults, (*place, "to")):
            has_owner = bool(side_and_player(self.board, self.board.party_named(entry.to)))
        self.faults += roll_faults(entry.roll, entry.table, place, "table") + repeat_faults(
            self.board, entry, place
        )
        for number, row in enumerate(entry.table):
            if len(self.faults) < MOST_FAULTS:
                self._try(entry.force(row), (*place, "table", number), has_owner, repeats=entry.repeats(row))
        return entry

    def _try(self, force: Force, place: Place, has_owner: bool, *, repeats: bool) -> None:
        faults = force_faults(self.board, self._names, force, place)
        self.faults += faults
        if has_owner and not faults:
            with noting_refusal(self.faults, place):
                self.board = run_setup_rule(
                    self.board, partial(add_force, force=force, numbered=repeats), Random(0)
                ).state


def repeat_faults(state: State, entry: Reinforcement | Reminder, place: Place) -> list[Fault]:
    faults: list[Fault] = []
    with noting_refusal(faults, (*place, "until")):
        if entry.until and not entry.every:
            raise Refusal("It comes only once, so until would have no effect. Add every = 1, or take it out.")
        if entry.until and entry.until < entry.turn:
            raise Refusal(f"It is before the first {state.game.turns.word}, which is {entry.turn}.")
    return faults


def roll_faults(
    roll: str | None, rows: Sequence[ReinforcementRow | TableRow], place: Place, key: str
) -> list[Fault]:
    """`key` is what the file calls the rows."""
    faults, dice = list[Fault](), None
    with noting_refusal(faults, (*place, "roll")):
        dice = None if roll is None else Dice.parse(roll)
        if dice and all(row.on is None for row in rows):
            raise Refusal("No row has on, so the roll would have no effect. Say which totals bring each.")
    for number, row in enumerate(rows):
        with noting_refusal(faults, (*place, key, number, "on")):
            spans = totals_of(row)
            if row.on is not None and roll is None:
                raise Refusal(
                    'Nothing is rolled, so on would have no effect. Add roll = "1d6", or take it out.'
                )
            if dice and any(span.start > dice.highest or span.stop <= dice.lowest for span in spans):
                raise Refusal(
                    f"{dice} gives {dice.lowest} to {dice.highest}, so {row.on} would never come up."
                )
    return faults


def gap_warnings(state: State, scenario: Scenario) -> Iterator[Fault]:
    """The hidden entries that are numbered before one in view, which leaves a gap in the labels."""
    comings: list[tuple[Place, Force | FeatureEntry, int, int]] = [
        *((("features", at), each, 0, 0) for at, each in enumerate(scenario.features)),
        *((("forces", at), each, each.turn or 0, each.turn or 0) for at, each in enumerate(scenario.forces)),
    ]
    for at, entry in enumerate(scenario.reinforcements):
        last = (entry.until or limits.NUMBER) if entry.every else entry.turn
        for number, row in enumerate(entry.table):
            comings.append((("reinforcements", at, "table", number), entry.force(row), entry.turn, last))
    hidden, last_in_view = [], dict[str, tuple[int, int, int]]()
    for order, (place, each, first, last) in enumerate(comings):
        side = state.side_of(state.party_named(each.to)) if first and isinstance(each, Force) else ""
        rank, stem = state.sides.index(side) if side in state.sides else 0, stem_for(state, each)
        is_one = each.count == 1 and first == last and not (isinstance(each, Force) and each.total)
        if not stem or (each.label and is_one):
            continue
        if each.hidden:
            hidden.append((place, stem, (first, rank, order)))
        else:
            last_in_view[stem] = max((last, rank, order), last_in_view.get(stem, (0, 0, 0)))
    for place, stem, when in hidden:
        if when < last_in_view.get(stem, when):
            reason = f"Players will see a gap in the {stem} labels, where this is hidden."
            yield Fault((*place, "hidden"), f'{reason} Give it a label of its own: as = "NAME".')
