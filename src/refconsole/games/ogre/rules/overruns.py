"""The course of an overrun: how it begins, its rounds, and how it ends."""

from collections.abc import Iterator, Sequence

from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.ogre.model.events import (
    Acted,
    OverrunBegan,
    OverrunEnded,
    OverrunLeft,
    RoundBegan,
    open_overrun,
)
from refconsole.games.ogre.model.game_data import CLEAR, HOPELESS
from refconsole.games.ogre.model.piece import Deed
from refconsole.games.ogre.model.state import Board, Overrun
from refconsole.games.ogre.rules.movement import standing_ground
from refconsole.games.ogre.rules.ramming import can_ram
from refconsole.games.ogre.rules.shooting import fires_alone
from refconsole.games.ogre.rules.targets import Circumstances, cannot_attack, expose, target_parts
from refconsole.games.ogre.rules.weapons import gun_strength, reach, ready, silenced, suits, working_count

_MOST_NAMED = 4


def engaged(state: Board, *labels: str) -> Iterator[str]:
    """Why these units cannot be in a new overrun: they are in one, or their riders are."""
    for label in filter(state.in_overrun, state.with_riders(labels)):
        yield f"{label} is already in an overrun."


def make_way(table: Table[Board], labels: Sequence[str]) -> None:
    """Check that these units can start an overrun. With `force`, each leaves any that it is in."""
    state = table.state
    table.against_rules(*engaged(state, *labels))
    for label in filter(state.in_overrun, state.with_riders(labels)):
        table.emit(OverrunLeft(label))
        table.say(f"{label} leaves the overrun that it was in.")


def begin_overrun(
    table: Table[Board], attackers: Sequence[str], defenders: Sequence[str], *, late: bool = False
) -> None:
    """Open an overrun and its first round. Riders join the party of their carrier."""
    state = table.state
    parties = [
        tuple(label for label in state.with_riders(party) if label not in foes)
        for party, foes in ((attackers, set(defenders)), (defenders, set(attackers)))
    ]
    table.emit(OverrunBegan(parties[0], parties[1], late))
    table.emit(*(Acted(label, Deed.OVERRAN, scope="last-turn" if late else "turn") for label in parties[0]))
    charging, holding = (list_labels(party) for party in parties)
    verb = "overruns" if len(parties[0]) == 1 else "overrun"
    ground = standing_ground(state, defenders)
    where = "" if ground == CLEAR else f" in {ground}"
    table.say(f"{charging} {verb} {holding}{where}.", about=(*parties[0], *parties[1]))
    _begin_round(table, 1)


def next_round(table: Table[Board]) -> None:
    """Begin the next round of the overrun in which a unit last acted."""
    state, overrun = table.state, open_overrun(table.state)
    for label in overrun.waiting:
        if overrun.outlasted.count(label) >= state.rules.overrun.harmless_rounds and _is_harmless(
            state, label
        ):
            table.emit(OverrunLeft(label))
            table.say(f"{label} has no weapon that can harm the enemy, and drops out of the overrun.")
    if open_overrun(state).waiting:
        _begin_round(table, overrun.round + 1)


def close_overruns(table: Table[Board], reason: str) -> None:
    for overrun in table.state.overruns:
        _close(table, overrun, reason)


def close_if_settled(table: Table[Board]) -> None:
    state = table.state
    for overrun in state.overruns:
        if not overrun.attackers or not overrun.defenders:
            _close(table, overrun, f"no {'defender' if overrun.attackers else 'attacker'} is left in it")
        elif not (_can_harm(state, overrun.defenders, 1) or _can_harm(state, overrun.attackers, 2)):
            _close(table, overrun, "neither party can harm the other")


def _close(table: Table[Board], overrun: Overrun, reason: str) -> None:
    _tell(table, overrun, "The overrun", f" is over: {reason}.")
    table.emit(OverrunEnded(None if overrun is table.state.overrun else overrun.number))


def _begin_round(table: Table[Board], number: int) -> None:
    state, overrun = table.state, open_overrun(table.state)
    facing = overrun.attackers if number % 2 else overrun.defenders
    table.emit(RoundBegan(number, tuple(label for label in facing if _is_harmless(state, label))))
    party, overrun = "defenders" if number % 2 else "attackers", open_overrun(state)
    _tell(table, overrun, f"Overrun round {number}", f": the {party} ({overrun.side}) fire.")


def _tell(table: Table[Board], overrun: Overrun, subject: str, rest: str) -> None:
    """Log a sentence that says which overrun it means, without giving away one that players cannot see."""
    state = table.state
    is_secret = _is_secret(state, overrun)
    others = [each for each in state.overruns if each is not overrun]
    named = [label for label in overrun.fighters if is_secret or label not in state.hidden]
    needs_name = named and any(is_secret or not _is_secret(state, each) for each in others)
    which = f" ({list_labels(named, _MOST_NAMED)})" if needs_name else ""
    table.say(subject + which + rest, about=named if is_secret else ())


def _is_secret(state: Board, overrun: Overrun) -> bool:
    return any(party and state.hidden.issuperset(party) for party in (overrun.attackers, overrun.defenders))


def _is_harmless(state: Board, label: str) -> bool:
    foes = open_overrun(state, label).foes(label)
    return state.units[label].kind == "ogre" and not any(_firepower(state, [label], foe) for foe in foes)


def _firepower(state: Board, labels: Sequence[str], target: str) -> bool:
    """Whether these units together could hurt a target in some later round."""
    strengths = [
        gun_strength(state, label, weapon, "round") * count * share
        for label in labels
        if not any(cannot_attack(state, label, target, overrun=True))
        for weapon in state.weapons(label).values()
        if suits(weapon, "round") and not any(silenced(state, label, weapon, "round"))
        if (share := reach(state, weapon, target, "round")[0])
        if (
            count := ready(state, state.units[label], weapon)
            if weapon.ammunition == "reloads"
            else working_count(state.units[label], weapon)
        )
    ]
    exposures = (
        expose(state, target, part, [sum(strengths)], Circumstances(overrun=True))
        for part in target_parts(state.units[target])
    )
    return bool(strengths) and any(each.column != HOPELESS and each.loss for each in exposures)


def _can_harm(state: Board, party: Sequence[str], first_round: int) -> bool:
    overrun = open_overrun(state, party[0])
    foes = [kind[0] for kind in state.kinds(overrun.foes(party[0]))]
    loners = {label: None for label in party if any(fires_alone(state, label))}
    teams = [[label for label in party if label not in loners], *([label] for label in loners)]
    return any(_firepower(state, team, foe) for team in teams for foe in foes) or (
        overrun.round <= first_round and any(can_ram(state, label, foe) for label in party for foe in foes)
    )
