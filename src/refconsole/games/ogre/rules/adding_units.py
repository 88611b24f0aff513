"""Making a new unit from its type and its starting facts."""

from msgspec.structs import replace

from refconsole.engine.model.state import NewUnit
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.ogre.model.events import UnitAdded
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import UnitType
from refconsole.games.ogre.rules.damage import is_finished, recompute
from refconsole.games.ogre.rules.facts import check_track


def add_unit(table: Table[Board], new_unit: NewUnit) -> None:
    """Add a unit. Nobody scores for the treads, weapons or squads that it starts without."""
    state, label = table.state, new_unit.label
    profile = state.rules.types[new_unit.type]
    move, move2 = profile.moves()
    unit: Piece = state.game.unit_class(
        label=label,
        type=new_unit.type,
        name=new_unit.name or profile.name,
        side=new_unit.side,
        player=new_unit.player,
        kind=profile.kind,
        defense=profile.defense if isinstance(profile, UnitType) else 0,
        points=profile.points,
        move=move,
        move2=move2,
    )
    tracks = profile.tracks()
    for track, full in tracks.items():
        usual = state.rules.combat.group if track == "squads" else unit.squads if track == "heavy" else full
        value = int(new_unit.facts.get(track, usual))
        check_track(table, unit, track, value)
        unit = replace(unit, **{track: value})
    if is_finished(state, unit):
        raise Refusal(f"{label} would join the game already destroyed. Leave it something to lose.")
    for variant in state.variants:
        unit = variant.new_unit(state, unit)
    table.emit(UnitAdded(replace(unit, full_sp=unit.sp)))
    if state.is_giant(unit.label):
        recompute(table, label, state.profile(unit.label).bulk)
    for fact in state.game.facts:
        if fact.name in new_unit.facts and fact.name not in tracks:
            fact.put(table, label, new_unit.facts[fact.name])
