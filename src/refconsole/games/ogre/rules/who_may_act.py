"""Whose turn and which phase an action belongs to, and which units are fit to act and to be offered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from refconsole.engine.model.log import ASIDE, Mark
from refconsole.engine.parameter import Candidate, Offer, legal_first
from refconsole.engine.parameters.facts import fact_remarks
from refconsole.engine.refusal import Objection, Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import possessive
from refconsole.games.ogre.model.events import Acted, OverrunResumed, PhaseBegan
from refconsole.games.ogre.model.hooks import Act, Doing
from refconsole.games.ogre.model.house_marks import caveat, mark
from refconsole.games.ogre.model.piece import Deed, Piece, Scope
from refconsole.games.ogre.model.state import PHASE_NAMES, PHASES, Board, Phase
from refconsole.games.ogre.model.unit_types import GUNS

_COMBAT_FIGURES = ("attack", "range", "guns", "heavy_attack", "heavy_range", "weapons", *GUNS)


def in_play(state: Board, label: str) -> Piece:
    unit = state.units[label]
    if unit.gone:
        fate = "is destroyed" if unit.lost else "has left the map"
        mend = "" if is_finished(state, unit) else f", or set {label}.status active"
        raise Refusal(f"{label} {fate}.", cure=f"If that is wrong, undo{mend}.")
    return unit


def variant_remarks(state: Board, unit: Piece) -> list[str]:
    """A word or two for each condition that a variant has put a unit in."""
    drawn = [remark for variant in state.variants for remark in variant.remarks(state, unit)]
    return drawn + fact_remarks(state, unit.label)


def out_of_turn(state: Board, label: str) -> Iterator[str]:
    side = state.units[label].side
    if side == state.side:
        return
    reason = f"It is {possessive(state.side)} turn, not {possessive(side)}."
    if side in state.conceded:
        yield f"{side} conceded."
    elif state.last_turn and state.last_turn[1] == side:
        yield Objection(reason, "If that turn ended too soon, undo. Add force to count this in it.")
    else:
        yield Objection(reason, "Type end to pass the turn. Add force to do it anyway.")


def forbidden(state: Board, label: str, act: Act, scope: Scope = "turn") -> Iterator[str]:
    for variant in state.variants:
        yield from variant.forbids(state, label, act, scope)


def spared(state: Board, label: str, target: str) -> Iterator[str]:
    for variant in state.variants:
        yield from variant.spares(state, label, target)


def out_of_round(state: Board, label: str) -> Iterator[str]:
    if (overrun := state.overrun_of(label)) and label not in overrun.firing:
        command = next_command(state, label)
        yield f"This round of the overrun is not {label}'s. Type {command} when the other party has fired."


def next_command(state: Board, label: str) -> str:
    """The command that begins the next round of this unit's overrun, even if several are open."""
    return f"next {label}" if len(state.overruns) > 1 else "next"


def act_in_overrun(table: Table[Board], label: str) -> None:
    """If a unit is in an overrun, make that the current one, which a plain `next` advances."""
    if (overrun := table.state.overrun_of(label)) and overrun is not table.state.overrun:
        table.emit(OverrunResumed(label))


def scope_of(table: Table[Board], labels: Sequence[str]) -> Scope:
    """Which turn an action counts in. A forced action by the side that just finished counts in its turn."""
    state = table.state
    if not table.forced or state.last_turn is None:
        return "turn"
    turn, side = state.last_turn
    if side == state.side or any(state.units[label].side != side for label in labels):
        return "turn"
    table.say(f"This counts in turn {turn}, {side}.", gist=ASIDE, about=labels)
    return "last-turn"


def turn_scope(state: Board, scope: Scope, label: str | None = None) -> Scope:
    """Turn the scope `round` into the turn of the overrun, for limits that are counted by the turn.

    The overrun is that of `label`, or else the current one.
    """
    if scope != "round":
        return scope
    overrun = (state.overrun_of(label) if label else None) or state.overrun
    return "last-turn" if overrun and overrun.late else "turn"


def moment(state: Board, scope: Scope) -> tuple[int, str]:
    """The turn and side that something counts in. The set-up counts as the first side's."""
    if turn_scope(state, scope) == "last-turn" and state.last_turn:
        return state.last_turn
    return state.turn, state.side or state.sides[0]


def next_turn_of(state: Board, side: str, scope: Scope = "turn") -> int:
    """The number of the next turn that a side will start."""
    turn, playing = moment(state, scope)
    return turn if state.sides.index(side) > state.sides.index(playing) else turn + 1


def begin_phase(table: Table[Board], phase: Phase) -> None:
    table.emit(PhaseBegan(phase))
    table.say(f"{PHASE_NAMES[phase].capitalize()} phase.", Mark.PHASE)


def belongs_to(table: Table[Board], phase: Phase, labels: Sequence[str], scope: Scope) -> None:
    """Advance the turn to an action's phase or, if that phase is over, note so in the log."""
    state = table.state
    if scope != "turn" or phase == state.phase:
        return
    if PHASES.index(phase) > PHASES.index(state.phase):
        begin_phase(table, phase)
    else:
        table.say(f"Note: this belongs to the earlier {PHASE_NAMES[phase]} phase.", gist=ASIDE, about=labels)


def allowance(state: Board, unit: Piece) -> tuple[int, int]:
    """The inches that a unit may move now, in each movement phase."""
    if unit.status != "active" or unit.stuck or state.done(unit.label, Deed.HALTED):
        return 0, 0
    moves = unit.move, 0 if state.done(unit.label, Deed.NO_SECOND_MOVE) else unit.move2
    for variant in state.variants:
        moves = variant.allowance(state, unit, moves)
    return moves


def is_second_move(state: Board, label: str) -> bool:
    return state.phase == "move2" and state.units[label].move2 > 0


def immobile(state: Board, label: str) -> Iterator[str]:
    """Why a unit cannot move, whoever's turn it is."""
    unit = state.units[label]
    if unit.disabled:
        yield f"{label} is disabled."
    elif unit.stuck:
        yield f"{label} is stuck."
    elif state.done(label, Deed.HALTED):
        yield f"{label} has given up its movement this turn."
    elif not unit.move and state.profile(label).mobility != "rail":
        yield f"{label} has no movement."
    elif is_second_move(state, label) and state.done(label, Deed.NO_SECOND_MOVE):
        yield f"{label} entered terrain that leaves it no second move."


def cannot_move(state: Board, label: str) -> Iterator[str]:
    yield from out_of_turn(state, label)
    yield from immobile(state, label)
    if state.in_overrun(label):
        yield f"{label} is in the overrun."


def start_moving(table: Table[Board], labels: Sequence[str]) -> Scope:
    """Record that units move, and return the turn that it counts in. The caller checks the rules first."""
    state, scope = table.state, scope_of(table, labels)
    if not all(is_second_move(state, label) for label in labels):
        belongs_to(table, "move", labels, scope)
    table.emit(*(Acted(label, Deed.MOVED, scope=scope) for label in labels))
    for label in labels:
        hint_about(table, label, "move")
    return scope


def is_finished(state: Board, unit: Piece) -> bool:
    if unit.kind == "ogre":
        return not (unit.treads or is_armed(unit))
    life = state.rules.types[unit.type].life
    return life is not None and not unit.left(life)


def is_armed(ogre: Piece) -> bool:
    return bool(ogre.main or ogre.sec or ogre.ap or ogre.missile or (ogre.rack and ogre.reloads))


def hint_about(table: Table[Board], label: str, doing: Doing) -> None:
    state, code = table.state, table.state.units[label].type
    if doing == "attack" and mark(state, code, *_COMBAT_FIGURES):
        table.hint(f"{state.profile(label).name}: {caveat(state, code)}.")
    for variant in state.variants:
        for hint in variant.hints(state, label, doing):
            table.hint(hint)


Objections = Callable[[Board, str], Iterable[str]]


def offer_units(
    state: Board, possible: Callable[[Piece], object], is_legal: Callable[[str], object] = lambda label: True
) -> list[Candidate]:
    """The units in play for which `possible` is true, with the legal ones first."""
    return legal_first(
        Candidate(unit.label, unit.name + unit.whereabouts, bool(is_legal(unit.label)))
        for unit in filter(possible, state.in_play())
    )


def offering(possible: Callable[[Board, Piece], object], objections: Objections | None = None) -> Offer:
    """`offer_units` as a parameter's `offer`, where the other parameters make no difference."""
    return lambda state, chosen: offer_units(
        state, partial(possible, state), lambda label: not (objections and any(objections(state, label)))
    )
