"""Making a new unit from its type and its starting facts."""

from msgspec.structs import replace

from refconsole.engine.game import Recruit
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.ogre.catalogue import UnitType
from refconsole.games.ogre.damage import is_finished, reckon
from refconsole.games.ogre.events import Mustered
from refconsole.games.ogre.facts import check_track
from refconsole.games.ogre.state import Board, Piece


def muster(table: Table[Board], recruit: Recruit) -> None:
    """What a unit starts without scores nothing."""
    state, label = table.state, recruit.label
    profile = state.rules.types[recruit.type]
    move, move2 = profile.moves()
    unit = Piece(
        label=label,
        type=recruit.type,
        name=recruit.name or profile.name,
        side=recruit.side,
        player=recruit.player,
        kind=profile.kind,
        defense=profile.defense if isinstance(profile, UnitType) else 0,
        points=profile.points,
        move=move,
        move2=move2,
    )
    tracks = profile.tracks()
    for track, full in tracks.items():
        usual = state.rules.combat.group if track == "squads" else unit.squads if track == "heavy" else full
        value = int(recruit.facts.get(track, usual))
        check_track(table, unit, track, value)
        unit = replace(unit, **{track: value})
    if is_finished(unit):
        raise Refusal(f"{label} would join the game already destroyed. Leave it something to lose.")
    for variant in state.variants:
        unit = variant.recruit(state, unit)
    table.emit(Mustered(replace(unit, full_sp=unit.sp)))
    if unit.is_giant:
        reckon(table, label, unit.bulk)
    for fact in state.game.facts:
        if fact.name in recruit.facts and fact.name not in tracks:
            fact.put(table, label, recruit.facts[fact.name])
