"""How monsters get about: climbing, flying, swimming, and making rubble."""

from collections.abc import Iterator
from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.fact import Fact
from refconsole.engine.parameter import Candidate, Chosen, Offer
from refconsole.engine.parameters.types import Number, Word
from refconsole.engine.parameters.units import OneUnit
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import counted
from refconsole.games.ogre.model.events import Acted, Stuck
from refconsole.games.ogre.model.piece import Deed, Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.damage import recompute
from refconsole.games.ogre.rules.facts import of_kind
from refconsole.games.ogre.rules.movement import hazard
from refconsole.games.ogre.rules.weapons import has_fired
from refconsole.games.ogre.rules.who_may_act import (
    Objections,
    allowance,
    belongs_to,
    cannot_move,
    hint_about,
    in_play,
    is_second_move,
    offering,
    scope_of,
    start_moving,
)
from refconsole.games.ogre.variants.monsters.body import (
    TOPIC,
    cannot_maneuver,
    has_ability,
    monsters_that,
    require_ability,
)
from refconsole.games.ogre.variants.monsters.data import (
    Mode,
    MonsterData,
    MonsterState,
    acts_nobly,
    monster_rules,
)
from refconsole.games.ogre.variants.monsters.events import ClimbCarried, ModeChosen, Rubbled, Surfaced

_CLIMBED = ("climbed.move", "climbed.move2")
_FLOWN = ("flown.move", "flown.move2")
_CHOSE_MODE, _RUBBLED = "chose-mode", "rubbled"


def after_climbing(state: Board, unit: Piece, moves: tuple[int, int]) -> tuple[int, int, int]:
    """What climbing leaves of each move, and the inches that are carried into the next turn."""
    used = [
        sum(state.done(unit.label, deed) for deed in deeds) for deeds in zip(_CLIMBED, _FLOWN, strict=True)
    ]
    first = moves[0] - MonsterState.of(unit).climb - used[0]
    second = moves[1] + min(0, first) - used[1]
    return max(0, first), max(0, second), max(0, -second)


def out_of_move(state: Board, label: str) -> Iterator[str]:
    unit = state.units[label]
    if unit.move and not after_climbing(state, unit, (unit.move, unit.move2))[is_second_move(state, label)]:
        yield f"{label} has none of this move left after climbing."


def carry_climbs(table: Table[Board]) -> None:
    state = table.state
    for unit in (unit for unit in state.in_play(state.side) if unit.kind == "monster"):
        is_held = unit.stuck or state.done(unit.label, Deed.HALTED)
        owed = after_climbing(state, unit, (0, 0) if is_held else (unit.move, unit.move2))[2]
        if owed != MonsterState.of(unit).climb:
            table.emit(ClimbCarried(unit.label, owed))


class Climb(Action[Board], frozen=True, kw_only=True):
    """Pay for the levels that a flying monster climbs, out of its movement.

    Give the distance that it has already flown in this move with `after`. If the move is too short to pay
    for the climb, the rest comes off the monster's next move.
    """

    verb = "climb"
    topic = TOPIC
    example = "climb mothra 3"
    monster: Annotated[str, OneUnit(offer=monsters_that("climbs", cannot_move))]
    levels: Annotated[int, Number(low=1, high=99)]
    flown: Annotated[int, Number(keyword="after", title="distance flown", high=99)] = 0

    def perform(self, table: Table[Board]) -> None:
        state, label = table.state, self.monster
        unit = require_ability(state, label, "climbs", "pay for a climb")
        table.against_rules(*cannot_move(state, label))
        scope, is_second = start_moving(table, [label]), is_second_move(state, label)
        further = self.flown * state.inches_per_step - state.done(label, _FLOWN[is_second], scope)
        if further > (left := allowance(state, unit)[is_second]):
            table.against_rules(f"{label} had only {state.distance(left)} of this move left to fly.")
        if further > 0:
            table.emit(Acted(label, _FLOWN[is_second], min(further, left), scope))
        cost, before = self.levels * monster_rules(state).climb_cost, allowance(state, unit)[is_second]
        table.emit(Acted(label, _CLIMBED[is_second], cost, scope))
        if cost <= before:
            rest = f"{state.distance(before - cost)} of this move left"
        else:
            rest = f"it waits, and {state.distance(cost - before)} comes off its next movement"
        flies = f"flies {state.distance(self.flown * state.inches_per_step)} and " if self.flown else ""
        table.say(
            f"{label} {flies}climbs {counted(self.levels, 'level')} for {state.distance(cost)}: {rest}."
        )


def has_modes(state: Board, code: str) -> bool:
    monster = MonsterData.of(state.rules).monsters.get(code)
    return monster is not None and monster.air_move > 0 and "flies" not in monster.abilities


def change_mode(table: Table[Board], label: str, mode: Mode) -> None:
    before = MonsterState.of(table.state.units[label])
    table.emit(ModeChosen(label, mode))
    # Choosing the mode that it already has is no dive.
    if before.surfaced and before.mode == mode:
        table.emit(Surfaced(label))
    if mode == "air" and table.state.units[label].stuck:
        table.emit(Stuck(label, False))
    recompute(table, label, "body")


def _cannot_flee(state: Board, label: str, way: str, scope: Scope = "turn") -> Iterator[str]:
    """A monster that has fired in this turn may not take off or submerge, out of reach of return fire."""
    if has_fired(state, state.units[label], scope) or state.done(label, Deed.FOUGHT, scope):
        yield f"{label} has fired this turn, and cannot {way} in it."


def cannot_wade_in(state: Board, label: str, terrain: str) -> Iterator[str]:
    """A swimmer that enters water submerges, which it may not do after firing. An overrun does not count."""
    is_entering = state.rules.terrain[terrain].water and not state.ground(label).water
    dives = is_entering and has_ability(state, label, "swims") and not state.is_airborne(label)
    if dives and has_fired(state, state.units[label]):
        yield from _cannot_flee(state, label, "submerge")


def _cannot_switch(state: Board, label: str, mode: Mode, scope: Scope = "turn") -> Iterator[str]:
    unit = state.units[label]
    if MonsterState.of(unit).mode == mode:
        return
    # One that is stuck may fly out at any time, unless it has tried on foot.
    if (state.done(label, Deed.MOVED, scope) and not unit.stuck) or state.done(
        label, "struggled.swamp", scope
    ):
        yield f"{label} has already moved this turn, and moves one way in a turn."
    if mode == "air":
        yield from _cannot_flee(state, label, "take to the air", scope)
    elif state.ground(label).water and has_ability(state, label, "swims"):
        yield from _cannot_flee(state, label, "submerge", scope)


def _cannot_choose(state: Board, label: str) -> Iterator[str]:
    yield from cannot_maneuver(state, label)
    if state.done(label, _CHOSE_MODE):
        yield f"{label} has chosen how to move this turn."


class ChooseMode(Action[Board], frozen=True, kw_only=True):
    """Choose whether a monster moves in the air or on the ground.

    The monster chooses once in its turn, and the choice holds until it chooses again. In the air it cannot be
    rammed, and it flies free of swamp. It cannot take off in a turn in which it has fired.
    """

    verb = "mode"
    topic = TOPIC
    example = "mode ghidrah air"
    monster: Annotated[
        str, OneUnit(offer=offering(lambda state, unit: has_modes(state, unit.type), _cannot_choose))
    ]
    mode: Annotated[Mode, Word(words=("air", "ground"))]

    def perform(self, table: Table[Board]) -> None:
        state, label = table.state, self.monster
        if not has_modes(state, in_play(state, label).type):
            raise Refusal(f"{label} has only one way to move.")
        table.against_rules(*_cannot_choose(state, label))
        unit = state.units[label]
        scope = scope_of(table, [label])
        table.against_rules(*_cannot_switch(state, label, self.mode, scope))
        belongs_to(table, "move", [label], scope)
        table.emit(Acted(label, _CHOSE_MODE, scope=scope))
        change_mode(table, label, self.mode)
        hint_about(table, label, "move")
        if MonsterState.of(unit).mode == "air" and hazard(state, label, unit.terrain):
            table.hint(
                f"{label} is taken to land in {unit.terrain}. To roll: move {label} into {unit.terrain}."
            )
        if self.mode == "air":
            where = "in the air"
        else:
            where = "under water" if state.is_submerged(label) else "on the ground"
        table.say(f"{label} moves {where}, at {state.distance(state.units[label].move)}.")


def _depth(state: Board, unit: Piece) -> str:
    """Whether a monster that swims is surfaced or submerged. Out of the water it is neither."""
    label = unit.label
    if state.is_airborne(label) or not (has_ability(state, label, "swims") and state.ground(label).water):
        return ""
    return "surfaced" if MonsterState.of(unit).surfaced else "submerged"


def _cannot_submerge(state: Board, label: str) -> Iterator[str]:
    yield from cannot_maneuver(state, label)
    yield from _cannot_flee(state, label, "submerge")


def _at_depth(depth: str, objections: Objections) -> Offer:
    return offering(lambda state, unit: _depth(state, unit) == depth, objections)


def _change_depth(table: Table[Board], label: str, *, surfaced: bool) -> None:
    state = table.state
    unit = require_ability(state, label, "swims", "swim")
    if not _depth(state, unit):
        raise Refusal(f"{label} is not in the water. Use: move {label} into water.")
    if MonsterState.of(unit).surfaced == surfaced:
        raise Refusal(f"{label} is already {_depth(state, unit)}.")
    table.against_rules(*(cannot_maneuver if surfaced else _cannot_submerge)(state, label))
    table.emit(Surfaced(label, surfaced))
    table.say(f"{label} {'surfaces' if surfaced else 'submerges'}.")


class Surface(Action[Board], frozen=True, kw_only=True):
    """Bring a submerged monster to the surface, where it attacks and is attacked as on land."""

    verb = "surface"
    topic = TOPIC
    example = "surface ghidrah"
    monster: Annotated[str, OneUnit(offer=_at_depth("submerged", cannot_maneuver))]

    def perform(self, table: Table[Board]) -> None:
        _change_depth(table, self.monster, surfaced=True)


class Submerge(Action[Board], frozen=True, kw_only=True):
    """Take a monster that has surfaced back under the water.

    Under water it cannot use its breath, and few attackers can reach it. It cannot submerge in a turn in
    which it has fired.
    """

    verb = "submerge"
    topic = TOPIC
    example = "submerge ghidrah"
    monster: Annotated[str, OneUnit(offer=_at_depth("surfaced", _cannot_submerge))]

    def perform(self, table: Table[Board]) -> None:
        _change_depth(table, self.monster, surfaced=False)


def _rubble_left(state: Board, label: str) -> int:
    """One square inch for each inch that it can move, up to the rule's limit."""
    most = min(monster_rules(state).rubble, allowance(state, state.units[label])[0])
    return max(0, most - state.done(label, _RUBBLED))


def _cannot_rubble(state: Board, label: str, area: int = 1) -> Iterator[str]:
    yield from cannot_move(state, label)
    if acts_nobly(state.units[label]) and state.ground(label).town:
        yield f"{label} is noble, and flattens no town. If it has left the town: move {label} into TERRAIN."
    if area > (left := _rubble_left(state, label)):
        yield f"{label} can rubble {left} more square inches this turn, not {area}."


def _areas(state: Board, chosen: Chosen) -> list[Candidate]:
    most = monster_rules(state).rubble
    left = _rubble_left(state, chosen["monster"]) if "monster" in chosen else most
    return [Candidate(str(area), "square inches", area <= left) for area in range(1, most + 1)]


class Rubble(Action[Board], frozen=True, kw_only=True):
    """Have a monster turn some town or forest into rubble.

    Give the area in square inches. The monster can flatten one square inch for each inch that it moves.
    """

    verb = "rubble"
    topic = TOPIC
    example = "rubble godzilla 4"
    monster: Annotated[str, OneUnit(offer=monsters_that("rubbles", _cannot_rubble))]
    area: Annotated[int, Number(low=1, high=999, title="square inches", offer=_areas)]

    def perform(self, table: Table[Board]) -> None:
        state, label = table.state, self.monster
        if acts_nobly(require_ability(state, label, "rubbles", "make rubble")):
            table.hint(f"{label} is noble: this should be forest, never town.")
        table.against_rules(*_cannot_rubble(state, label, self.area))
        scope = start_moving(table, [label])
        table.emit(Acted(label, _RUBBLED, self.area, scope), Rubbled(label, self.area))
        area = counted(self.area, "square inch", "square inches")
        table.say(f"{label} turns {area} into rubble, {MonsterState.of(state.units[label]).rubble} in all.")


FACTS: tuple[Fact[Board], ...] = (
    Fact(
        name="mode",
        carried="if set",
        help="Whether a monster that can both walk and fly is on the ground or in the air.",
        values=("ground", "air"),
        applies=has_modes,
        put=change_mode,
    ),
    Fact(
        name="surfaced",
        carried="never",
        help="Whether a monster in water is at the surface.",
        values="flag",
        applies=lambda state, code: of_kind("monster")(state, code) and state.rules.types[code].submerges,
        put=lambda table, label, surfaced: table.emit(Surfaced(label, surfaced)),
    ),
)
