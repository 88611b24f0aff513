"""Points: what a loss is worth, and how sides and players share it."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from refconsole.engine.board.events import Attacker, Scored
from refconsole.engine.model.log import Shares
from refconsole.engine.rules.score import Credit, is_worth_points, named_shares, scores_for, shared_out
from refconsole.engine.table import Table
from refconsole.games.ogre.model.events import LossAssessed, Worn
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS, Track


def cost(unit: Piece) -> int:
    """What a unit was worth when it joined the game."""
    return unit.points * unit.squads + unit.damage if unit.kind == "infantry" else unit.points


def bought(state: Board) -> list[Piece]:
    """The units that count against a budget."""
    return [unit for label, unit in state.units.items() if label not in state.reinforcements]


def track_points(state: Board, unit: Piece, track: Track) -> int:
    """What one point of a track scores while the unit lives."""
    if track == "squads":
        return unit.points
    if track == "treads":
        return state.rules.combat.tread_points
    return state.rules.parts_of[unit.type][track].points if unit.kind == "ogre" and track in GUNS else 0


def earners(state: Board, by: Sequence[Attacker]) -> tuple[Attacker, ...]:
    for variant in state.variants:
        by = [variant.credit(state, each) if each.unit in state.units else each for each in by]
    return tuple(by)


def assess(table: Table[Board], label: str, damage: int = 0, by: Sequence[Attacker] = ()) -> Shares:
    """Bring the score into line with a unit's losses. Returns the change."""
    state = table.state
    if table.in_setup and damage:
        table.emit(Worn(label, max(0, state.units[label].worn + damage)))
    unit = state.units[label]
    damage = unit.damage if table.in_setup else max(0, unit.damage + damage)
    if unit.kind == "infantry":
        due = damage
    else:
        due = _worth(state, unit) if unit.lost else min(damage, max(0, unit.points - unit.worn))
    if (damage, due) != (unit.damage, unit.scored):
        table.emit(LossAssessed(label, damage, due))
    if due >= unit.scored:
        # Harm that the scenario does, with no attacker, scores for nobody.
        counts = is_worth_points(table, unit) and (by or not table.within)
        shares = _shares(state, unit, due - unit.scored, by) if counts else {}
    else:
        part = Fraction(due - unit.scored, unit.scored)
        shares = {
            party: points * part for party, points in state.earned.get(state.source_of(label), {}).items()
        }
    shares = {party: points for party, points in shares.items() if points}
    if shares:
        table.emit(Scored(shares, label))
    return named_shares(state, shares)


def _worth(state: Board, unit: Piece) -> int:
    vehicle = state.rules.units.get(unit.type)
    is_spent = vehicle and not (unit.missile or state.allows("fired-missiles-score"))
    return max(0, unit.points - unit.worn - (vehicle.missile_points if vehicle and is_spent else 0))


def kill_credit(state: Board, label: str, by: Sequence[Attacker]) -> Credit:
    """Those who wore a unit down share it. So do those who disabled it, evenly with those who destroy it."""
    unit, by = state.units[label], earners(state, by)
    if state.profile(label).scores_whole:
        return shared_out(Fraction(1), unit.credit)
    disablers = [each for each in unit.credit if not state.are_friends(each.side, unit.side)]
    if disablers and unit.lost:
        return shared_out(Fraction(1, 2), disablers) + shared_out(Fraction(1, 2), by)
    return shared_out(Fraction(1), by)


def _shares(state: Board, unit: Piece, points: int, by: Sequence[Attacker]) -> dict[str, Fraction]:
    shares: defaultdict[str, Fraction] = defaultdict(Fraction)
    scorers = [side for side in state.sides if scores_for(state, side, unit)]
    if len(state.sides) == 2:
        shares |= dict.fromkeys(scorers, Fraction(points))
    else:
        killers = unit.credit if state.profile(unit.label).scores_whole else earners(state, by)
        for killer, share in shared_out(Fraction(points), killers):
            if killer.side in scorers:
                shares[killer.side] += share
    for killer, share in kill_credit(state, unit.label, by):
        if killer.player and killer.side in scorers:
            shares[killer.player] += share * points
    if unit.player:
        shares[unit.player] -= points
    return shares
