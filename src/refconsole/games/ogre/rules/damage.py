"""Losses and what follows from them: slowing, disabling and destruction, and undoing each of these."""

from fractions import Fraction
from typing import Literal

from attrs import frozen
from msgspec.structs import replace

from refconsole.engine.board.events import Attacker, UnitLost
from refconsole.engine.model.log import ASIDE, Fate, Loss, Mark, describe_losses, destroyed
from refconsole.engine.rules.features import change_feature
from refconsole.engine.table import Table
from refconsole.engine.text.words import counted, possessive
from refconsole.games.ogre.model.events import (
    Acted,
    Credited,
    Destroyed,
    Disabled,
    Mounted,
    MoveChanged,
    OverrunLeft,
    Recovered,
    Restored,
    TrackChanged,
)
from refconsole.games.ogre.model.game_data import FeatureData, Result
from refconsole.games.ogre.model.piece import Deed, Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import INCHES_PER_HEX, OgreType, Track
from refconsole.games.ogre.rules.points import assess, earners, track_points
from refconsole.games.ogre.rules.who_may_act import is_finished, moment, next_turn_of, turn_scope

_NOUNS = {"treads": "tread", "squads": "squad", "heavy": "heavy weapon", "reloads": "reload"}


@frozen
class Cause:
    """The attackers who are credited with a loss, and the turn that it counts in."""

    by: tuple[Attacker, ...] = ()
    scope: Scope = "turn"


NOBODY = Cause()


def attacker(unit: Piece, strength: int | Fraction = 1) -> Attacker:
    return Attacker(unit.label, unit.side, unit.player, Fraction(strength))


def nouns(state: Board, track: Track, of: Piece | None = None) -> tuple[str, str]:
    """What one point of a track is called, and several. For a weapon, give the unit that it is `of`."""
    if of and (part := state.rules.parts_of[of.type].get(track)):
        return part.name, f"{part.name[:-1]}ies" if part.name.endswith("ry") else f"{part.name}s"
    noun = next((each.tracks[track] for each in state.variants if track in each.tracks), _NOUNS.get(track))
    return (noun, f"{noun}s") if noun else (track.replace("sp", "SP"),) * 2


def amount(state: Board, track: Track, count: int, of: Piece | None = None) -> str:
    """Such as `3 treads` or `1 main gun`."""
    return counted(count, *nouns(state, track, of))


def slowed(full: int, left: int, whole: int) -> int:
    """A move in inches, cut in proportion to the points left, in whole hexes rounded up."""
    return min(full, INCHES_PER_HEX * -(-left * full // (INCHES_PER_HEX * whole)))


def is_down(state: Board, label: str, scope: Scope) -> bool:
    """Whether a unit was disabled in the turn that an attack counts in."""
    return state.units[label].disabled or (scope == "last-turn" and state.done(label, Deed.RECOVERED) > 0)


def lose(table: Table[Board], label: str, track: Track, count: int, cause: Cause = NOBODY) -> None:
    """Take points off a track, with all that follows."""
    state = table.state
    unit = state.units[label]
    count = min(count, unit.left(track))
    if unit.gone or not count:
        return
    left = unit.left(track) - count
    table.emit(TrackChanged(label, track, left))
    results = {}
    if track == "rack" and unit.reloads:
        table.emit(TrackChanged(label, "reloads", max(0, unit.reloads - count)))
        results["reloads"] = f"reloads drop to {state.units[label].reloads}"
    profile = state.profile(label)
    if profile.scores_whole and track == profile.life and (whole := sum(each.strength for each in cause.by)):
        shares = (replace(each, strength=count * each.strength / whole) for each in cause.by)
        table.emit(Credited(label, earners(state, tuple(shares))))
    results |= recompute(table, label, track)
    damage = count * track_points(state, unit, track)
    if is_finished(state, state.units[label]):
        _fell(
            table, label, cause, f"{label} loses {amount(state, track, count, unit)} and is destroyed", damage
        )
    else:
        loss = Loss(count, nouns(state, track, unit), left, tuple(results.items()))
        table.say(
            f"{label} loses {describe_losses([loss])}.",
            gist=Fate("harm", unit=label, loss=loss),
            points=assess(table, label, damage, cause.by),
        )


def gain(table: Table[Board], label: str, track: Track, count: int) -> None:
    """Put points back on a track, and take back what they scored."""
    state = table.state
    unit = state.units[label]
    table.emit(TrackChanged(label, track, unit.left(track) + count))
    clauses = [f"{label} gains {amount(state, track, count, unit)}, now {unit.left(track) + count}"]
    if unit.lost and is_finished(state, unit) and not is_finished(state, state.units[label]):
        table.emit(Restored(label))
        clauses.append("it is back in play")
    clauses += recompute(table, label, track).values()
    points = assess(table, label, -count * track_points(state, unit, track))
    table.say(f"{'; '.join(clauses)}.", gist=Fate("gain", unit=label), points=points)


def recompute(table: Table[Board], label: str, track: Track) -> dict[str, str]:
    """Emit what follows from a change to one track. Returns a clause for each topic worth telling."""
    state = table.state
    unit, profile = state.units[label], state.profile(label)
    if unit.heavy > unit.squads:
        table.emit(TrackChanged(label, "heavy", unit.squads))
    if track != profile.bulk:
        return {}
    clauses: dict[str, str] = {}
    if isinstance(profile, OgreType):
        free = unit.treads - state.held(label)
        move, move2 = (slowed(full, free, profile.treads) for full in profile.moves())
        clauses |= change_move(table, label, move, move2)
    for variant in state.variants:
        clauses |= variant.recompute(table, label)
    return clauses


def change_move(table: Table[Board], label: str, move: int, move2: int) -> dict[str, str]:
    unit = table.state.units[label]
    if (move, move2) == (unit.move, unit.move2):
        return {}
    table.emit(MoveChanged(label, move, move2))
    verb = "drops" if (move, move2) < (unit.move, unit.move2) else "rises"
    inch_mark = '"' if table.state.option("scale") == "inches" else ""
    return {"move": f"move {verb} to {table.state.steps(move, move2)}{inch_mark}"}


def destroy(table: Table[Board], label: str, cause: Cause = NOBODY, *, hulk: bool = False) -> None:
    unit = table.state.units[label]
    if unit.gone:
        return
    if life := table.state.profile(label).life:
        lose(table, label, life, unit.left(life), cause)
    else:
        if unit.lapsed_credit and not unit.disabled and is_down(table.state, label, cause.scope):
            table.emit(Credited(label, unit.lapsed_credit))
        hulk = hulk and unit.kind == "armor" and table.state.allows("hulks")
        _fell(table, label, cause, f"{label} is destroyed{', leaving a hulk' if hulk else ''}", hulk=hulk)


def disable(table: Table[Board], label: str, cause: Cause = NOBODY) -> None:
    """A D on a vehicle or a post: the second one destroys it."""
    state = table.state
    unit = state.units[label]
    if is_down(state, label, cause.scope):
        table.say(f"{label} was already disabled, so a D destroys it.", gist=ASIDE)
        destroy(table, label, cause, hulk=True)
        return
    in_enemy_turn = moment(state, cause.scope)[1] != unit.side
    until = next_turn_of(state, unit.side, cause.scope) + in_enemy_turn
    table.emit(Disabled(label, until))
    if cause.by:
        table.emit(Credited(label, earners(state, cause.by)))
    gist = Fate("disabled", f"{label} disabled until turn {until}", unit=label, many="{units} disabled")
    table.say(f"{label} is disabled until {possessive(unit.side)} turn {until}.", gist=gist)


def recover(table: Table[Board], label: str) -> None:
    """Have a unit recover from everything that disables it: fire, terrain and variants' effects."""
    table.emit(*(Recovered(label, snag) for snag in ("", *table.state.units[label].snags)))


def detach(table: Table[Board], label: str) -> None:
    """Take a unit that leaves play out of the overrun, and set its riders down."""
    if table.state.in_overrun(label):
        table.emit(OverrunLeft(label))
    for rider in table.state.riders(label):
        table.emit(Mounted(rider.label))
        table.say(f"{rider.label} is now on foot.")


def _fell(
    table: Table[Board], label: str, cause: Cause, words: str, damage: int = 0, *, hulk: bool = False
) -> None:
    table.emit(Destroyed(label, hulk))
    is_a_loss = table.state.units[label].is_force
    if is_a_loss:
        table.emit(UnitLost(label, cause.by))
    gist = destroyed(label)
    if hulk:
        gist = replace(gist, outcome=f"{gist.outcome}, leaving a hulk", many="leave {units} as hulks")
    was_scored = table.state.units[label].scored
    points = assess(table, label, damage, cause.by)
    table.say(f"{words}.", Mark.KILL if is_a_loss else "", gist=gist, points=points)
    if was_scored and was_scored == table.state.units[label].scored and not table.in_setup:
        table.say(f"{label} scores no more: all its points were scored part by part.", gist=ASIDE)
    scope = turn_scope(table.state, cause.scope)
    table.emit(*(Acted(rider.label, Deed.DISMOUNTED, scope=scope) for rider in table.state.riders(label)))
    detach(table, label)


def feature_data(state: Board, label: str) -> FeatureData:
    """A feature's figures. A plain marker has none in the rules, and so gets empty ones."""
    feature = state.features[label]
    return state.rules.features.get(feature.type) or FeatureData(name=feature.name, label=feature.type)


def feature_outcome(state: Board, label: str, result: Result) -> Literal["destroyed", "damaged", "none"]:
    status = state.features[label].status
    harms = ("D", "X") if feature_data(state, label).takes_damage else ("X",)
    if status == "destroyed" or result not in harms:
        return "none"
    return "damaged" if (result, status) == ("D", "intact") else "destroyed"


def hit_feature(table: Table[Board], label: str, result: Result) -> None:
    outcome = feature_outcome(table.state, label, result)
    if outcome != "none":
        change_feature(table, label, outcome)
    if outcome == "destroyed" and (aftermath := feature_data(table.state, label).aftermath):
        table.say(f"{label}: {aftermath}", Mark.NOTE)
