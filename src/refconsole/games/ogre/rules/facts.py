"""The facts that `set` and `add ... with` take, each with its consequences."""

import re
from collections.abc import Callable
from typing import Any, Literal

from refconsole.engine.bundle import read_data
from refconsole.engine.fact import Fact
from refconsole.engine.model.log import Fate
from refconsole.engine.model.things import FactValue
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import match_word
from refconsole.games.ogre.model.events import Acted, MoveChanged, Rated, Restored, Stuck
from refconsole.games.ogre.model.game_data import TABLES_FILE
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import INCHES_PER_HEX, MOST_ON_A_TRACK, Track
from refconsole.games.ogre.rules import damage
from refconsole.games.ogre.rules.movement import leave, place
from refconsole.games.ogre.rules.points import assess
from refconsole.games.ogre.rules.weapons import ready, working_count
from refconsole.games.ogre.rules.who_may_act import is_finished

_WITH_SCALE = re.compile(r"([0-9]+) ?(?:(in)(?:ch|ches)?|(hex)(?:es)?)")
Applies = Callable[[Board, str], bool]


def of_kind(*kinds: str) -> Applies:
    return lambda state, code: state.rules.types[code].kind in kinds


def most_on_track(state: Board, unit: Piece, track: Track) -> int:
    """What the record sheet has room for."""
    special = {"squads": state.rules.combat.group, "heavy": unit.squads, "sp": MOST_ON_A_TRACK}
    return special.get(track, state.rules.types[unit.type].tracks()[track])


def check_track(table: Table[Board], unit: Piece, track: Track, value: int) -> None:
    if value <= (most := most_on_track(table.state, unit, track)):
        return
    if track != "squads":
        amount = damage.amount(table.state, track, most, unit)
        raise Refusal(f"{unit.label} can have at most {amount}, not {value}.")
    table.against_rules(f"A group has at most {most} squads.")


def track_fact(track: Track, words: str) -> Fact[Board]:
    def put(table: Table[Board], label: str, value: int) -> None:
        unit = table.state.units[label]
        check_track(table, unit, track, value)
        if value > unit.left(track):
            damage.gain(table, label, track, value - unit.left(track))
        elif unit.gone and value < unit.left(track):
            raise Refusal(f"{label} is out of play. First set {label}.status active.")
        else:
            damage.lose(table, label, track, unit.left(track) - value)

    return Fact(
        name=track,
        help=words,
        high=MOST_ON_A_TRACK,
        most=lambda state, label: most_on_track(state, state.units[label], track),
        applies=lambda state, code: track in state.rules.types[code].tracks(),
        put=put,
    )


def _put_status(table: Table[Board], label: str, status: str) -> None:
    unit = table.state.units[label]
    if status == unit.status:
        return
    if status == "disabled" and unit.kind not in ("armor", "post"):
        raise Refusal(f"{label} cannot be disabled by fire. Only armor and posts can.")
    if is_finished(table.state, unit):
        raise Refusal(
            f"{label} has nothing left. Set {label}.{table.state.profile(label).life or 'treads'} instead."
        )
    if unit.gone:
        table.emit(Restored(label))
        table.say(f"{label} is back in play.", gist=Fate("gain", unit=label), points=assess(table, label))
    if status == "active" and unit.disabled:
        damage.recover(table, label)
    elif status == "exited":
        leave(table, label)
    elif status != "active":
        (damage.disable if status == "disabled" else damage.destroy)(table, label)


def _put_fired(table: Table[Board], label: str, fired: bool) -> None:
    state = table.state
    for weapon in state.weapons(label).values():
        change = ready(state, state.units[label], weapon) if fired else -state.done(label, weapon.slot)
        if change:
            table.emit(Acted(label, weapon.slot, change))


def _has_fired(state: Board, label: str) -> bool:
    unit = state.units[label]
    return any(ready(state, unit, each) < working_count(unit, each) for each in state.weapons(label).values())


def _rating(figure: Literal["defense", "points"], words: str, applies: Applies) -> Fact[Board]:
    def put(table: Table[Board], label: str, value: int) -> None:
        table.emit(Rated(label, figure, value))
        if change := assess(table, label):
            table.say(f"The loss of {label} is scored again.", points=change)

    return Fact(name=figure, carried="if set", help=words, applies=applies, put=put)


class _MoveFact(Fact[Board]):
    """A number in the session's own scale, or one that gives its scale, as `8in` and `4hex` do."""

    def read(self, text: str, current: FactValue | None = None) -> FactValue:
        found = _WITH_SCALE.fullmatch(text.lower())
        return f"{super().read(found[1])}{found[2] or found[3]}" if found else super().read(text, current)

    def exported(self, state: Board, label: str) -> FactValue:
        inches = getattr(state.units[label], self.name)
        is_in_inches = inches % INCHES_PER_HEX or state.inches_per_step == 1
        return f"{inches}in" if is_in_inches else f"{inches // INCHES_PER_HEX}hex"


def _inches(state: Board, move: FactValue) -> int:
    if found := _WITH_SCALE.fullmatch(str(move)):
        return int(found[1]) * (1 if found[2] else INCHES_PER_HEX)
    return int(move) * state.inches_per_step


def _move(name: Literal["move", "move2"], words: str) -> Fact[Board]:
    def put(table: Table[Board], label: str, value: FactValue) -> None:
        unit = table.state.units[label]
        moves = {"move": unit.move, "move2": unit.move2, name: _inches(table.state, value)}
        table.emit(MoveChanged(label, moves["move"], moves["move2"]))

    return _MoveFact(
        name=name,
        carried="if set",
        help=words,
        high=999,
        applies=_can_move,
        get=lambda state, label: getattr(state.units[label], name) // state.inches_per_step,
        put=put,
    )


class _TerrainFact(Fact[Board]):
    """Takes any word, since a scenario can add terrain; `put` checks it against the session's own."""

    def read(self, text: str, current: object = None) -> str:
        found = [name for name in self.values if name.startswith(text.lower())]
        return found[0] if len(found) == 1 else text.lower()


def _can_move(state: Board, code: str) -> bool:
    return state.rules.types[code].kind not in ("structure", "missile")


FACTS: tuple[Fact[Any], ...] = (
    track_fact("treads", "The treads that an Ogre has left."),
    track_fact("main", "An Ogre's main guns."),
    track_fact("sec", "An Ogre's secondary guns."),
    track_fact("ap", "An Ogre's antipersonnel guns."),
    track_fact("missile", "An Ogre's external missiles, or a crawler's cruise missile."),
    track_fact("rack", "An Ogre's missile racks."),
    track_fact("reloads", "The missiles that an Ogre has left for its racks."),
    track_fact("squads", "The squads in an infantry group."),
    track_fact("heavy", "The heavy weapons that a team has not fired."),
    track_fact("sp", "The structure points (SP) that a building or other structure has left."),
    Fact(
        name="status",
        carried="never",
        help="Whether it is in play. Bringing a destroyed unit back takes back the points scored for it.",
        values=("active", "disabled", "destroyed", "exited"),
        put=_put_status,
    ),
    _TerrainFact(
        name="terrain",
        carried="never",
        help="The terrain that it stands in. Unlike the command move, setting this makes no terrain roll.",
        values=tuple(read_data(TABLES_FILE)["terrain"]),
        put=lambda table, label, word: place(
            table, label, match_word(word, table.state.rules.terrain, "terrain")
        ),
    ),
    Fact(
        name="stuck",
        carried="never",
        help="Whether it is stuck in terrain, and so cannot move.",
        values="flag",
        applies=_can_move,
        put=lambda table, label, stuck: table.emit(Stuck(label, stuck)),
    ),
    Fact(
        name="fired",
        carried="never",
        help="Whether it has used its fire this turn.",
        values="flag",
        applies=lambda state, code: bool(state.rules.weapons[code]),
        get=_has_fired,
        put=_put_fired,
    ),
    _rating(
        "defense",
        "Its defense strength. For infantry, give that of one squad.",
        of_kind("armor", "infantry", "post", "train"),
    ),
    _rating(
        "points",
        "The points for destroying it. For infantry, give those of one squad.",
        lambda state, code: True,
    ),
    _move(
        "move",
        "Its move, in the session's hexes or inches. An Ogre's is worked out again when it loses treads.",
    ),
    _move("move2", "Its second move, in the session's hexes or inches."),
)
