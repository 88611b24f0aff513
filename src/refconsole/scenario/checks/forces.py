"""This module puts a scenario's sides and forces on a spare board, and finds the faults of each field."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from refconsole.commands.setup_lines import run_setup_rule
from refconsole.engine import limits
from refconsole.engine.board.labels import stem_for
from refconsole.engine.board.state import State
from refconsole.engine.dice.expression import Dice
from refconsole.engine.fact import spell_value
from refconsole.engine.model.devices import TableRow
from refconsole.engine.model.scenario import FeatureEntry, Force, ReinforcementRow, Scenario, Side
from refconsole.engine.parameters.facts import find_fact
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import add_force, unused_label
from refconsole.engine.rules.seats import newcomer, team_word, unused_word
from refconsole.engine.rules.tables import totals_of
from refconsole.engine.table import Table
from refconsole.engine.text.names import folded
from refconsole.engine.text.words import plain_text
from refconsole.scenario.faults import Fault, Place, Spot

_TOTAL = Force.__struct_encode_fields__[Force.__struct_fields__.index("total")]


def after(board: State, rule: Callable[[Table[Any]], Any], *, forced: bool = False) -> State:
    """A copy of the board, with a rule run on it."""
    changed: State = run_setup_rule(board, rule, Random(0), forced=forced).state
    return changed


def checked_side(board: State, side: Side, at: Spot) -> Side:
    """Return a side without any refused player or team, and seat it. A refused name gets a stand-in."""
    name, team, seats = f"side_{int(at.place[-1]) + 1}", None, []
    with at("name"):
        board.sides.append(unused_word(board, side.name, "side"))
        name = side.name
    with at("team"):
        if side.team is not None:
            board.teams[name], team = team_word(board, side.team, folded(name)), side.team
    for number, player in enumerate(side.player_names[: limits.PLAYERS + 1]):
        with at("players", number):
            board.players[newcomer(board, player, "player")] = name
            seats.append(side.seats[number])
    return replace(side, name=name, seats=tuple(seats), team=team)


def with_force(board: State, names: UnitNames, force: Force, at: Spot, *, numbered: bool = False) -> State:
    """The board with a force on it, unless that has faults. The caller checks its owner."""
    before = len(at.faults)
    if force.type not in board.unit_types:
        at("type").note(names.refusal(force.type))
    else:
        for word, value in force.facts.items():
            with at("with", word):
                find_fact(board, force.type, word, force.type).read(spell_value(value))
        if force.total:
            with at(_TOTAL):
                group = board.game.units.groups_of(board, force.type, force.total)[0]
                if force.count > 1 or not group.keys().isdisjoint(map(str.lower, force.facts)):
                    other = "count" if force.count > 1 else f"with.{_TOTAL}"
                    raise Refusal(f"This is the total, so {other} would have no effect. Take one out.")
    if force.label is not None and force.count == 1:
        with at("as"):
            unused_label(board, force.label)
    with at("name"):
        plain_text(force.name or "", "the name", limits.NAME_LENGTH)
    if len(at.faults) == before and board.party_named(force.to) in board.parties:
        with at:
            return after(board, partial(add_force, force=force, numbered=numbered))
    return board


def check_roll(roll: str | None, rows: Sequence[ReinforcementRow | TableRow], at: Spot, key: str) -> None:
    """`key` is what the file calls the rows."""
    dice = None
    with at("roll"):
        dice = None if roll is None else Dice.parse(roll)
        if dice and all(row.on is None for row in rows):
            raise Refusal("No row has on, so the roll would have no effect. Say which totals bring each.")
    for own, row in at(key).each(rows):
        with own("on"):
            spans = totals_of(row)
            if row.on is not None and roll is None:
                raise Refusal(
                    'Nothing is rolled, so on would have no effect. Add roll = "1d6", or take it out.'
                )
            if dice and any(span.start > dice.highest or span.stop <= dice.lowest for span in spans):
                raise Refusal(
                    f"{dice} gives {dice.lowest} to {dice.highest}, so {row.on} would never come up."
                )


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
