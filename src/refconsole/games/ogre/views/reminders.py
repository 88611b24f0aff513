"""The reminders of what is due now in a game of Ogre."""

from collections import Counter
from collections.abc import Iterable, Iterator

from refconsole.engine.rules.victory import is_over, is_played_out
from refconsole.engine.text.label_lists import as_ranges, list_labels
from refconsole.engine.text.words import figure, listed
from refconsole.engine.views.reminders import Prompt
from refconsole.games.ogre.model.state import Board, Overrun
from refconsole.games.ogre.rules.ramming import can_ram
from refconsole.games.ogre.rules.turns import MOST_NAMED, yet_to_fire, yet_to_play
from refconsole.games.ogre.rules.weapons import gun_strength, harms_any, ready, ready_weapons, usual_weapon
from refconsole.games.ogre.rules.who_may_act import allowance, next_command
from refconsole.games.ogre.views.roster import budgets


def due(words: str, labels: Iterable[str], for_players: str = "") -> Iterator[Prompt]:
    """A reminder that names units, if there are any."""
    if names := list_labels(labels, MOST_NAMED):
        yield Prompt(f"{words}: {names}.", f"{for_players or words}: {names}.")


def reminders(state: Board) -> Iterator[str]:
    if is_played_out(state) and not is_over(state):
        yield Prompt(f"Turn {state.turn} is over. Type end to begin the next.", f"Turn {state.turn} is over.")
        return
    if state.result and not state.overrun:
        return
    yield from _overruns(state)
    units = state.in_play()
    yield from due(
        "Exploding, so give the blast", (unit.label for unit in units if unit.exploding), "Exploding"
    )
    flying = (unit.label for unit in units if unit.kind == "missile" and not unit.exploding)
    yield from due("In flight, to intercept or blast", flying)
    for variant in state.variants:
        yield from variant.reminders(state)
    own = [unit for unit in units if unit.side == state.side]
    if state.phase == "move":
        yield from due("Disabled this turn", (unit.label for unit in own if unit.disabled))
    elif state.phase == "fire":
        yield from _still_to_fire(state)
    else:
        yield from due(
            "Second move", (unit.label for unit in own if unit.move2 and allowance(state, unit)[1])
        )
    if state.phase == "move2":
        coming = (yet_to_play(state) or state.playing)[0]
        yield from due(
            "To roll for recovery next", (unit.label for unit in units if unit.side == coming and unit.snags)
        )
    if state.turn == 1 and not state.overrun:
        yield from _budgets(state)


def _still_to_fire(state: Board) -> Iterator[str]:
    idle = yet_to_fire(state)
    by_player = Counter(state.name_of(state.units[label].player or state.side) for label in idle)
    if len(by_player) > 1 and len(as_ranges(idle)) > MOST_NAMED:
        yield f"Yet to fire: {', '.join(f'{player} {count}' for player, count in by_player.items())}."
    elif idle:
        yield from due("Yet to fire", idle)
    else:
        yield Prompt("All have fired: next, or end.", "All have fired.")


def _budgets(state: Board) -> Iterator[str]:
    spending = {state.name_of(party): points for party, points in budgets(state).items()}
    for side, (used, limit) in spending.items():
        if used > limit:
            yield f"{used} points for {side}, {used - limit} over the limit of {limit}."
    if spending and (state.side, state.phase) == (state.sides[0], "move"):
        spent = (f"{side} {used} of {limit}" for side, (used, limit) in spending.items())
        yield f"Points used: {', '.join(spent)}."


def _overruns(state: Board) -> Iterator[str]:
    """The reminders of the open overruns, starting with the one in which a unit last acted."""
    for overrun in reversed(state.overruns):
        targets = list_labels(overrun.waiting, MOST_NAMED)
        lead = f"Overrun round {overrun.round}: {overrun.side}"
        if guns := _guns_left(state, overrun):
            yield f"{lead} fires at {targets} now, with {listed(guns, most=MOST_NAMED)}."
        else:
            command = next_command(state, overrun.waiting[0])
            yield Prompt(f"{lead} has fired. Type {command} to let {targets} fire.", f"{lead} has fired.")
    rammers = (
        label
        for overrun in reversed(state.overruns)
        for label in overrun.firing
        if any(can_ram(state, label, foe) for foe in overrun.waiting)
    )
    yield from due("May ram as this round ends", rammers)


def _guns_left(state: Board, overrun: Overrun) -> list[str]:
    guns = []
    for label in overrun.firing:
        unit, usual = state.units[label], usual_weapon(state, label, "round")
        for weapon in ready_weapons(state, unit, "round"):
            if not harms_any(state, weapon, overrun.foes(label), "round"):
                continue
            name = label if weapon is usual else f"{label}.{weapon.part}"
            count = ready(state, unit, weapon, "round")
            each = figure(gun_strength(state, label, weapon, "round"))
            if count > 1:
                guns.append(f"{name} ({count} of strength {each})")
            else:
                guns.append(f"{name} ({each})" if weapon.attack else name)
    return guns


def unsettled(state: Board) -> Iterator[str]:
    if behind := yet_to_play(state):
        yield f"{listed(behind)} will have had one turn fewer. last-turn plays this one out."
    yield from due("Still in an overrun", (label for overrun in state.overruns for label in overrun.fighters))
    yield from due("Stuck, and perhaps captured", (unit.label for unit in state.in_play() if unit.stuck))
    yield from due("Still in flight", (unit.label for unit in state.in_play() if unit.kind == "missile"))
