"""What follows from a monster's body points: its odds, its move, its heads, and regeneration."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from operator import attrgetter
from typing import Literal

from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll
from refconsole.engine.fact import Fact
from refconsole.engine.model.log import Try
from refconsole.engine.parameter import Offer
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import counted
from refconsole.games.ogre.model.events import TrackChanged
from refconsole.games.ogre.model.game_data import HOPELESS, band
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.combat import odds_name
from refconsole.games.ogre.rules.damage import change_move, gain, slowed
from refconsole.games.ogre.rules.facts import of_kind, track_fact
from refconsole.games.ogre.rules.who_may_act import (
    Objections,
    forbidden,
    in_play,
    offering,
    out_of_turn,
)
from refconsole.games.ogre.variants.monsters.data import (
    Ability,
    Mode,
    MonsterData,
    MonsterState,
    MonsterType,
    monster_rules,
)
from refconsole.games.ogre.variants.monsters.events import TemperSet

TOPIC = "Monsters"


def monster_type(state: Board, label: str) -> MonsterType | None:
    return MonsterData.of(state.rules).monsters.get(state.units[label].type)


def has_ability(state: Board, label: str, ability: Ability) -> bool:
    monster = monster_type(state, label)
    return monster is not None and ability in monster.abilities


def require_ability(state: Board, label: str, ability: Ability, deed: str) -> Piece:
    """Refuses a unit that lacks an ability."""
    unit = in_play(state, label)
    if not has_ability(state, label, ability):
        raise Refusal(f"{label} cannot {deed}. That takes a monster with the ability '{ability}'.")
    return unit


def monsters_that(ability: Ability, objections: Objections) -> Offer:
    return offering(lambda state, unit: has_ability(state, unit.label, ability), objections)


def moves_at(monster: MonsterType, points: int, mode: Mode) -> tuple[int, int]:
    """The moves, in inches, with so many body points free of web."""
    in_air = mode == "air" and monster.air_move > 0
    if monster.chart:
        row = max((row for row in monster.chart if row.body <= points), key=attrgetter("body"), default=None)
        return ((row.air_move or row.move) if in_air else row.move, row.move2) if row and points else (0, 0)
    first = monster.air_move if in_air else monster.move
    return slowed(first, points, monster.body), slowed(monster.move2, points, monster.body)


def heads_at(monster: MonsterType, body: int) -> int:
    heads = monster.heads
    return min(heads.count, ceil(body / heads.body_each)) if heads else 0


def recompute(table: Table[Board], label: str, monster: MonsterType) -> dict[str, str]:
    own, clauses = MonsterState.of(table.state.units[label]), {}
    heads = heads_at(monster, own.body)
    if heads != own.heads:
        table.emit(TrackChanged(label, "heads", heads))
        clauses["heads"] = f"{'down' if heads < own.heads else 'back'} to {counted(heads, 'head')}"
    return clauses | change_move(table, label, *moves_at(monster, own.body - own.webbed, own.mode))


def odds_on(state: Board, label: str, strength: Fraction, in_town: bool) -> tuple[str, str] | None:
    if not monster_type(state, label):
        return None
    rules = monster_rules(state)
    column, shifted = band(rules.odds, strength) or HOPELESS, ""
    is_sheltered = in_town and not (state.is_airborne(label) or has_ability(state, label, "no-shelter"))
    if is_sheltered and rules.town_shift and column != HOPELESS:
        ladder = [name for _, _, name in state.rules.ladder]
        rung = ladder.index(column) - rules.town_shift
        column, shifted = ladder[rung] if rung >= 0 else HOPELESS, f" ({column} but for the town, house)"
    return column, f"at {odds_name(column)}{shifted}"


def healing(state: Board) -> dict[str, MonsterType]:
    """The monsters that will regenerate as this turn ends."""
    types = MonsterData.of(state.rules).monsters
    return {
        unit.label: each
        for unit in state.in_play(state.side)
        if (each := types.get(unit.type)) and each.regenerates and MonsterState.of(unit).body < each.body
    }


def regenerate(table: Table[Board]) -> None:
    state = table.state
    hurt = healing(state)
    rolls = [_regeneration(state.units[label], monster) for label, monster in hurt.items()]
    for label, roll, throw in zip(hurt, rolls, table.roll_each(rolls), strict=True):
        how = f"regenerates {roll.dice}"
        gist = Try("plain", f"{label} regenerates nothing", (how,), die=throw.told, unit=label)
        table.say(f"{label} {how}, {throw}{'' if throw.result else ': nothing'}.", gist=gist)
        if throw.result:
            gain(table, label, "body", throw.result)


def _regeneration(unit: Piece, monster: MonsterType) -> Roll[int]:
    return Roll(
        "regeneration",
        f"{unit.label} regenerates, from {MonsterState.of(unit).body} of {monster.body}",
        Dice.parse(monster.regenerates),
        read=lambda total: max(0, min(total, monster.body - MonsterState.of(unit).body)),
        show=lambda points: f"heals {points}",
        unit=unit.label,
        asks=unit.label,
    )


def cannot_maneuver(state: Board, label: str) -> Iterator[str]:
    yield from out_of_turn(state, label)
    yield from forbidden(state, label, "maneuver")


def _temper(name: Literal["noble", "smart"], words: str) -> Fact[Board]:
    return Fact(
        name=name,
        help=words,
        values="flag",
        applies=of_kind("monster"),
        put=lambda table, label, value: table.emit(TemperSet(label, name, value)),
    )


FACTS = (
    track_fact("body", "A monster's body points."),
    track_fact("energy", "The energy that a monster has in store."),
)
TEMPERS = (
    _temper("noble", "A noble monster keeps out of towns and does not attack unarmed units."),
    _temper("smart", "A smart monster is commanded by a player."),
)
