"""Infantry as riders, and splitting and joining groups."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from refconsole.engine.action import Action
from refconsole.engine.board.events import UnitHidden
from refconsole.engine.board.labels import UNKNOWN, new_label, next_label
from refconsole.engine.board.scenario_events import CounterSet, Reinforced
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.facts import counts_of
from refconsole.engine.parameters.types import Number
from refconsole.engine.parameters.units import OneUnit, Units
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import make_room, remove_unit
from refconsole.engine.table import Table
from refconsole.engine.text.words import counted
from refconsole.games.ogre.model.events import Acted, Mounted, OverrunJoined, Placed, TrackChanged, UnitAdded
from refconsole.games.ogre.model.piece import Deed, Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import MOST_ON_A_TRACK
from refconsole.games.ogre.rules.who_may_act import (
    cannot_move,
    forbidden,
    in_play,
    offer_units,
    offering,
    out_of_turn,
    start_moving,
    variant_remarks,
)

_TOPIC = "Infantry"
_FIRED = "fired.squad"


def _group(state: Board, label: str) -> Piece:
    unit = in_play(state, label)
    if unit.kind != "infantry":
        raise Refusal(f"{label} is not infantry.")
    return unit


def _cannot_mount(state: Board, label: str) -> Iterator[str]:
    yield from cannot_move(state, label)
    yield from forbidden(state, label, "maneuver")
    if carrier := state.units[label].carrier:
        yield f"{label} already rides on {carrier}."
    if state.done(label, Deed.DISMOUNTED):
        yield f"{label} dismounted this turn, and cannot mount in the same one."


def _cannot_carry(state: Board, carrier: str, riders: tuple[str, ...]) -> Iterator[str]:
    for label in riders:
        if not state.are_friends(state.units[label].side, state.units[carrier].side):
            yield f"{carrier} is not on {label}'s side."
    if state.in_overrun(carrier):
        yield f"{carrier} is in the overrun."
    more = sum(state.units[label].squads for label in riders if state.units[label].carrier != carrier) or 1
    room = state.capacity(carrier) - sum(rider.squads for rider in state.riders(carrier))
    if more > room:
        yield f"{carrier} has room for {counted(max(0, room), 'squad')}, not {more}. Use split first."


def _cannot_dismount(state: Board, label: str) -> Iterator[str]:
    yield from out_of_turn(state, label)
    if state.units[label].disabled:
        yield f"{label} is disabled."
    yield from forbidden(state, label, "maneuver")
    if state.done(label, Deed.MOUNTED):
        yield f"{label} mounted this turn, and cannot dismount in the same one."


def _carriers(state: Board, chosen: Chosen) -> list[Candidate]:
    return offer_units(
        state,
        lambda unit: state.capacity(unit.label),
        lambda label: not any(_cannot_carry(state, label, chosen.get("infantry", ()))),
    )


class Mount(Action[Board], frozen=True, kw_only=True):
    """Put infantry on a vehicle that can carry them.

    An attack on the vehicle then falls on its riders too, and one die decides for all of them.
    """

    verb = "mount"
    topic = _TOPIC
    example = "mount inf1 on gevpc1"
    infantry: Annotated[
        tuple[str, ...], Units(offer=offering(lambda state, unit: unit.kind == "infantry", _cannot_mount))
    ]
    carrier: Annotated[str, OneUnit(keyword="on", offer=_carriers)]

    def perform(self, table: Table[Board]) -> None:
        state, carrier = table.state, in_play(table.state, self.carrier)
        groups = [_group(state, label).label for label in self.infantry]
        # Riders who start the game aboard have not moved, whoever's turn comes first.
        climbing = [] if table.in_setup else groups
        for label in climbing:
            table.against_rules(*_cannot_mount(state, label))
        if not state.capacity(self.carrier):
            raise Refusal(f"{self.carrier} carries no riders.")
        table.against_rules(*_cannot_carry(state, self.carrier, self.infantry))
        scope = start_moving(table, climbing)
        table.emit(*(Acted(label, Deed.MOUNTED, scope=scope) for label in climbing))
        for label in groups:
            table.emit(Mounted(label, self.carrier))
            if state.units[label].terrain != carrier.terrain:
                table.emit(Placed(label, carrier.terrain))
            table.say(f"{label} mounts {self.carrier}{carrier.whereabouts}.")


class Dismount(Action[Board], frozen=True, kw_only=True):
    """Set riding infantry down where their vehicle stands.

    Infantry cannot both mount and dismount in one turn.
    """

    verb = "dismount"
    topic = _TOPIC
    example = "dismount inf1"
    infantry: Annotated[
        tuple[str, ...], Units(offer=offering(lambda state, unit: unit.carrier, _cannot_dismount))
    ]

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        for label in self.infantry:
            if not _group(state, label).carrier:
                raise Refusal(f"{label} is already on foot.")
            table.against_rules(*_cannot_dismount(state, label))
        scope = start_moving(table, self.infantry)
        for label in self.infantry:
            unit = state.units[label]
            table.emit(Mounted(label), Acted(label, Deed.DISMOUNTED, scope=scope))
            table.say(f"{label} dismounts from {unit.carrier}{unit.whereabouts}.")


def _portions(state: Board, chosen: Chosen) -> list[Candidate]:
    squads = state.units[chosen["infantry"]].squads if "infantry" in chosen else 0
    return [Candidate(str(count), f"leaves {squads - count}") for count in range(1, squads)]


class Split(Action[Board], frozen=True, kw_only=True):
    """Split some squads off an infantry group, to make a new group with its own label.

    Give the number of squads that leave. Squads that have not fired in this turn leave first.
    """

    verb = "split"
    topic = _TOPIC
    example = "split inf1 1"
    is_play = False
    infantry: Annotated[str, OneUnit(offer=offering(lambda state, unit: unit.squads > 1))]
    squads: Annotated[int, Number(low=1, offer=_portions)]

    def perform(self, table: Table[Board]) -> None:
        state, old = table.state, _group(table.state, self.infantry)
        kept = old.squads - self.squads
        if kept < 1:
            raise Refusal(f"{old.label} has {counted(old.squads, 'squad')}, and must keep at least one.")
        make_room(state, 1)
        label = new_label(state, old.type, apart=old.label in state.hidden)
        if old.label in state.face_down:
            label = next_label(state, UNKNOWN)
        if old.label in state.hidden:
            table.emit(UnitHidden(label, old.label in state.face_down))
        heavy = min(old.heavy, self.squads)
        new = replace(old, label=label, squads=self.squads, heavy=heavy, damage=0, scored=0)
        table.emit(UnitAdded(new), TrackChanged(old.label, "squads", kept))
        table.emit(*(CounterSet(label, name, count) for name, count in counts_of(state, old.label).items()))
        if heavy:
            table.emit(TrackChanged(old.label, "heavy", old.heavy - heavy))
        for (scope, doer, deed), count in list(state.deeds.items()):
            share = min(count, old.squads) - kept if deed == _FIRED else count
            if doer == old.label and share > 0:
                table.emit(Acted(label, deed, share, scope))
                if deed == _FIRED:
                    table.emit(Acted(old.label, deed, -share, scope))
        if old.label in state.reinforcements:
            table.emit(Reinforced((label,)))
        if state.in_overrun(old.label):
            table.emit(OverrunJoined(label, old.label))
        table.say(f"{old.label} splits off {counted(self.squads, 'squad')} as {label}, and keeps {kept}.")


def _can_join(unit: Piece, other: Piece) -> bool:
    return unit is not other and (unit.type, unit.side) == (other.type, other.side)


def _cannot_join(state: Board, label: str, other: str) -> Iterator[str]:
    unit, joiner = state.units[label], state.units[other]
    if unit.squads + joiner.squads > state.rules.combat.group:
        yield f"A group has at most {state.rules.combat.group} squads."
    conditions = {
        (each.status, each.carrier, state.overrun_of(each.label), *variant_remarks(state, each))
        for each in (unit, joiner)
    }
    if len(conditions) > 1:
        yield f"{label} and {other} are not in the same state, as when only one is riding or disabled."


def _partners(state: Board, chosen: Chosen) -> list[Candidate]:
    if "infantry" not in chosen:
        return _joinable(state, chosen)
    first = state.units[chosen["infantry"]]
    return offer_units(
        state,
        lambda unit: unit.kind == "infantry" and _can_join(first, unit),
        lambda label: not any(_cannot_join(state, first.label, label)),
    )


def _joinable(state: Board, chosen: Chosen) -> list[Candidate]:
    short = [unit for unit in state.in_play() if 0 < unit.squads < state.rules.combat.group]

    def has_partner(label: str) -> bool:
        partners = (other.label for other in short if _can_join(state.units[label], other))
        return any(not any(_cannot_join(state, label, other)) for other in partners)

    return offer_units(state, lambda unit: unit.kind == "infantry", has_partner)


class Join(Action[Board], frozen=True, kw_only=True):
    """Merge the second infantry group that you name into the first.

    The second group's label leaves the roster.
    """

    verb = "join"
    topic = _TOPIC
    example = "join inf1 inf2"
    is_play = False
    infantry: Annotated[str, OneUnit(offer=_joinable)]
    other: Annotated[str, OneUnit(offer=_partners)]

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        unit, other = _group(state, self.infantry), _group(state, self.other)
        if not _can_join(unit, other):
            raise Refusal("Name two different groups of the same type and side.")
        table.against_rules(*_cannot_join(state, unit.label, other.label))
        squads = unit.squads + other.squads
        if squads > MOST_ON_A_TRACK:
            raise Refusal(f"A group can hold at most {MOST_ON_A_TRACK} squads.")
        if unit.terrain != other.terrain:
            table.hint(f"The group is taken to be in {unit.terrain}, where {unit.label} stands.")
        table.emit(TrackChanged(unit.label, "squads", squads))
        if other.heavy:
            table.emit(TrackChanged(unit.label, "heavy", unit.heavy + other.heavy))
        for (scope, doer, deed), count in list(state.deeds.items()):
            if doer == other.label:
                table.emit(Acted(unit.label, deed, min(count, other.squads), scope))
        table.say(f"{other.label} joins {unit.label}, which now has {squads} squads.")
        remove_unit(table, other.label)
