"""Initiative and rounds, until the last side standing wins or the scenario's own terms settle the fight.

Each round keeps the set of those still waiting, not a position in a list, so that
joining, falling, leaving or a new initiative cannot skip or repeat anybody's turn.
"""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import UNSET

from refconsole.engine.bundle import Option
from refconsole.engine.game import Verdict
from refconsole.engine.model.log import QUIET, Echo, Mark
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.effects import wear_effects
from refconsole.engine.rules.objectives import score_turn
from refconsole.engine.rules.schedule import run_schedule, sides_to_come
from refconsole.engine.rules.victory import (
    has_run_out,
    is_over,
    is_played_out,
    object_if_over,
    stops_here,
    verdict_of,
)
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.views.score import turn_name
from refconsole.games.skirmish.model.events import (
    PlaceTaken,
    RoundBegan,
    SideEngaged,
    TurnBegan,
    TurnEnded,
    TurnsLost,
)
from refconsole.games.skirmish.model.state import Fight
from refconsole.games.skirmish.rules.vitality import drop_aim

AUTO_NEXT = Option(
    "auto-next",
    ("off", "on"),
    "Whether the turn passes by itself once the combatant who has it makes a single attack.",
)

LAST_STANDING = "{} wins as the last side standing"


def begin_round(table: Table[Fight], number: int) -> None:
    table.emit(RoundBegan(number))
    state = table.state
    table.say(turn_name(state, state.encounter, 1) if number == 1 else f"Round {number}", Mark.TURN)
    run_schedule(table)


def start_fight(table: Table[Fight]) -> None:
    """Begin the first turn, if it has not begun. After this, a higher initiative no longer takes the turn."""
    if not table.state.started:
        _begin_turn(table)


def yet_to_finish(state: Fight, labels: Sequence[str]) -> list[str]:
    """Those of these combatants whose turn in this round is not over."""
    return [label for label in labels if label == state.current or label not in state.had_turn]


def has_shots_left(state: Fight, label: str) -> bool:
    return state.attacks_made.get(label, 0) < state.declared_shots.get(label, 0)


def pass_turn(table: Table[Fight], until: str | None = None) -> None:
    """Pass one turn or, with `until`, every turn up to that combatant's."""
    state = table.state
    _close_current_turn(table)
    _move_on(table, until)
    while until and state.acting not in (until, None):
        _end_turn(table)
        _move_on(table, until)


def pass_turn_after_attack(table: Table[Fight], label: str) -> None:
    """Pass the turn if `auto-next` is on, unless the attacker has shots left or the fight is over."""
    state = table.state
    if state.option(AUTO_NEXT.name) != "on" or label != state.current:
        return
    # Without this, a win by the very first attack would go unnoticed, and another round would begin.
    engage_sides(table)
    goes_on = has_shots_left(state, label) and state.units[label].standing
    if not goes_on and standing_sides(state) and not verdict_of(state):
        pass_turn(table)


def pass_round(table: Table[Fight]) -> None:
    state, current = table.state, table.state.current
    _close_current_turn(table)
    passed = state.still_to_act()
    # During a hidden combatant's turn, players were told that the next visible one had the turn.
    visible = [label for label in passed if label not in state.hidden]
    stand_in = visible[:1] if current in state.hidden else []
    if current and stand_in:
        table.say(f"The round ends, passing over {stand_in[0]}.", Mark.PHASE, about=[current])
    others = [label for label in passed if label not in stand_in]
    table.say_apart(others, lambda labels: f"The round ends, passing over {list_labels(labels)}.")
    if visible:
        table.warn("end passes every turn left in the round. To pass only one turn, undo this and use next.")
    for label in passed:
        table.emit(TurnBegan(label))
        _end_turn(table)
    _move_on(table)


def tidy(table: Table[Fight]) -> None:
    _fill_vacant_turn(table)
    engage_sides(table)


def _fill_vacant_turn(table: Table[Fight]) -> None:
    """Pass the turn on if its holder has left or conceded, or if there was nobody to hold it until now."""
    state = table.state
    if state.acting and state.acting not in state.units:
        table.emit(TurnEnded(state.acting))
    elif state.acting and state.units[state.acting].side in state.conceded and not is_over(state):
        _end_turn(table)
    is_waiting = state.started and not state.acting and not (is_played_out(state) and has_run_out(state))
    if is_waiting and any(map(state.takes_turns, state.units.values())):
        _move_on(table)


def take_place(table: Table[Fight], label: str) -> None:
    """Let a combatant that has had no turn act in this round, unless its place in the order has passed."""
    state = table.state
    if label in state.waiting or label in state.had_turn:
        return
    if state.acting in state.units:
        # The sort is stable, so this compares the two as the whole order does.
        pair = (unit for unit in state.units.values() if unit.label in (label, state.acting))
        if max(pair, key=lambda unit: unit.initiative).label == label:
            return
    table.emit(PlaceTaken(label))


def _close_current_turn(table: Table[Fight]) -> None:
    if not standing_sides(table.state):
        raise Refusal("Nobody is standing to take a turn. Add a combatant, or heal one.")
    object_if_over(table)
    start_fight(table)
    _end_turn(table)


def _end_turn(table: Table[Fight]) -> None:
    if label := table.state.acting:
        wear_effects(table, [label])
        if table.state.units[label].aim == "due":
            drop_aim(table, label)
            table.say(f"{label} is no longer aiming.", gist=QUIET)
        table.emit(TurnEnded(label))


def _move_on(table: Table[Fight], until: str | None = None) -> None:
    state = table.state
    if not any(state.takes_turns(unit) and label in state.waiting for label, unit in state.units.items()):
        if not is_played_out(state):
            score_turn(table)
        if stops_here(table):
            return
        begin_round(table, state.turn + 1)
    _begin_turn(table, until)


def _begin_turn(table: Table[Fight], until: str | None = None) -> None:
    queue = [unit for unit in table.state.order() if unit.label in table.state.waiting]
    fallen = tuple(unit.label for unit in takewhile(lambda unit: not table.state.takes_turns(unit), queue))
    if len(fallen) == len(queue):
        return
    if fallen:
        table.emit(TurnsLost(fallen))
    label = queue[len(fallen)].label
    before = [unit.label for unit in table.state.order() if unit.label in table.state.had_turn][-1:]
    table.emit(TurnBegan(label))
    _announce_turn(table, label, [each for each in before if each in table.state.hidden], until)


def _announce_turn(table: Table[Fight], label: str, hidden_before: list[str], until: str | None) -> None:
    """While a hidden combatant acts, players are told that the next one in view has the turn."""
    state = table.state
    in_view = [each for each in state.still_to_act() if each not in state.hidden]
    stands_in = label in state.hidden and in_view and not hidden_before
    without = (label, f"{in_view[0]}'s turn.") if stands_in else None
    gist = UNSET if until in (None, label) else Echo()
    table.say(f"{label}'s turn.", Mark.PHASE, gist=gist, about=hidden_before, without=without)


def standing_sides(state: Fight) -> set[str]:
    """The sides with a combatant on its feet, or with one still to come."""
    standing = {unit.side for unit in state.units.values() if unit.standing}
    return (sides_to_come(state) | standing) - state.conceded


def engage_sides(table: Table[Fight]) -> None:
    """Record which sides have fought. A side that then leaves loses, but one removed in set-up does not."""
    state = table.state
    fighters = (unit for label, unit in state.units.items() if label not in state.carried_in)
    present = {unit.side for unit in fighters if state.started or not unit.standing}
    table.emit(*(SideEngaged(side) for side in state.sides if side in present - state.engaged))


def verdict(state: Fight, by_terms: Verdict | None) -> Verdict | None:
    if by_terms and (by_terms.result == state.result or (state.scenario.victory.margins and is_over(state))):
        return by_terms
    standing = set(map(state.camp_of, standing_sides(state)))
    if len(standing) > 1 or len(standing.union(map(state.camp_of, state.engaged))) < 2:
        return by_terms
    if not standing:
        return Verdict("a draw, with nobody left standing")
    (winner,) = standing
    return Verdict(LAST_STANDING.format(winner), winner)
