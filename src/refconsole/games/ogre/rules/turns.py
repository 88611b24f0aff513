"""The change of turn, and recovery."""

from collections.abc import Sequence

from refconsole.engine.dice.questions import Roll
from refconsole.engine.model.log import QUIET, Fate, Mark, Sign, Try
from refconsole.engine.rules.effects import wear_effects
from refconsole.engine.rules.objectives import score_turn
from refconsole.engine.rules.schedule import run_schedule
from refconsole.engine.rules.victory import is_over, is_played_out, object_if_over, stops_here
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.ogre.model.events import Acted, Recovered, TurnBegan
from refconsole.games.ogre.model.piece import Deed
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.damage import destroy
from refconsole.games.ogre.rules.overruns import close_if_settled, close_overruns
from refconsole.games.ogre.rules.weapons import harms_any, has_fired, ready_weapons
from refconsole.games.ogre.rules.who_may_act import is_finished

MOST_NAMED = 8


def yet_to_fire(state: Board) -> list[str]:
    own = [unit.label for unit in state.in_play(state.side)]
    idle = {label for kind in state.kinds(own) if _has_yet_to_fire(state, kind[0]) for label in kind}
    return [label for label in own if label in idle]


def _has_yet_to_fire(state: Board, label: str) -> bool:
    """AP guns count only if they have a target, and not once the unit has fired its other guns."""
    unit = state.units[label]
    weapons = ready_weapons(state, unit, "turn")
    if not weapons or any(not weapon.antipersonnel for weapon in weapons):
        return bool(weapons)
    foes = [each.label for each in state.in_play() if not state.are_friends(each.side, state.side)]
    return not has_fired(state, unit) and any(harms_any(state, weapon, foes, "turn") for weapon in weapons)


def has_begun(state: Board, turn: int, side: str) -> bool:
    return bool(state.side) and (turn, state.sides.index(side)) <= (state.turn, state.sides.index(state.side))


def part_of_turn(state: Board, labels: Sequence[str]) -> object:
    overruns = filter(None, map(state.overrun_of, labels))
    return state.side, sorted({(each.number, each.round) for each in overruns})


def has_more_shots(state: Board, label: str) -> bool:
    return bool(ready_weapons(state, state.units[label], "round" if state.in_overrun(label) else "turn"))


def tidy(table: Table[Board]) -> None:
    # An Ogre with no treads can fire away its last weapon.
    for unit in table.state.in_play():
        if unit.kind == "ogre" and is_finished(table.state, unit):
            destroy(table, unit.label)
    close_if_settled(table)
    if table.state.side in table.state.conceded and not is_over(table.state):
        close_overruns(table, "the turn ends")
        end_turn(table)


def begin_turn(table: Table[Board], turn: int, side: str) -> None:
    table.emit(TurnBegan(turn, side))
    table.say(f"Turn {turn}, {side}", Mark.TURN)
    _recover(table)
    run_schedule(table, side)


def end_turn(table: Table[Board]) -> None:
    state = table.state
    object_if_over(table)
    if not is_played_out(state):
        _close_turn(table)
    if later := yet_to_play(state):
        begin_turn(table, state.turn, later[0])
    elif not stops_here(table):
        begin_turn(table, state.turn + 1, state.playing[0])


def yet_to_play(state: Board) -> list[str]:
    """The sides whose part of this turn is still to come."""
    return [side for side in state.sides[state.sides.index(state.side) + 1 :] if side in state.playing]


def _close_turn(table: Table[Board]) -> None:
    state = table.state
    idle: list[str] = []
    partly: list[str] = []
    for label in yet_to_fire(state):
        (partly if has_fired(state, state.units[label]) else idle).append(label)
    table.say_apart(idle, lambda labels: f"Not fired: {list_labels(labels, MOST_NAMED)}.", QUIET)
    table.say_apart(partly, lambda labels: f"Fired only in part: {list_labels(labels, MOST_NAMED)}.", QUIET)
    for variant in state.variants:
        variant.turn_ending(table)
    wear_effects(table, {unit.label for unit in state.in_play(state.side)})
    score_turn(table, state.side)


def _recover(table: Table[Board]) -> None:
    state = table.state
    down = [unit for unit in state.in_play(state.side) if unit.disabled]
    for unit in down:
        if 0 < unit.disabled_until <= state.turn:
            table.emit(Recovered(unit.label))
            gist = Fate("gain", unit=unit.label, many="" if unit.snags else "{units} recover")
            table.say(f"{unit.label} recovers{' from fire' if unit.snags else ''}.", gist=gist)
    snags = [(unit.label, snag) for unit in down for snag in unit.snags]
    throws = table.roll_each([_recovery_roll(state, label, snag) for label, snag in snags])
    for (label, snag), throw in zip(snags, throws, strict=True):
        if throw.result:
            table.emit(Recovered(label, snag))
        still = ", but still disabled" if state.units[label].disabled else ""
        outcome = f"free{still}" if throw.result else "still disabled"
        working = (f"in {snag}", f"needs {state.option('recovery')}")
        is_free = not state.units[label].disabled
        many = "{units} come free" if is_free else "{units} still disabled"
        sign: Sign = "gain" if is_free else "disabled"
        gist = Try(sign, f"{label} {outcome}", working, die=throw.told, unit=label, many=many)
        table.say(f"{label} {' '.join(working)}, {throw}: {outcome}.", gist=gist)
    table.emit(*(Acted(unit.label, Deed.RECOVERED) for unit in down if not state.units[unit.label].disabled))


def _recovery_roll(state: Board, label: str, snag: str) -> Roll[bool]:
    low, high = map(int, state.option("recovery").split("-"))
    return Roll(
        "recovery",
        f"Recovery of {label} from {snag}",
        read=lambda die: low <= die <= high,
        show=lambda free: "free" if free else "still disabled",
        unit=label,
        asks=label,
    )
