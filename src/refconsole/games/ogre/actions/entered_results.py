"""The actions that record results which the players rolled for themselves, or bring units back."""

from collections.abc import Sequence
from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.board.scenario_events import LifeBegan
from refconsole.engine.model.log import Fate
from refconsole.engine.parameter import Candidate, Chosen, Ref, legal_first
from refconsole.engine.parameters.units import Parts, Units, standing_features
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.effects import drop_effects
from refconsole.engine.rules.features import standing_feature
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import listed
from refconsole.games.ogre.model.events import Renewed, Stuck, TrackChanged
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Track
from refconsole.games.ogre.rules import damage
from refconsole.games.ogre.rules.damage import feature_outcome, hit_feature, recompute
from refconsole.games.ogre.rules.points import cost
from refconsole.games.ogre.rules.targets import target_parts
from refconsole.games.ogre.rules.weapons import usual_weapon, working_count
from refconsole.games.ogre.rules.who_may_act import act_in_overrun, in_play, offer_units, offering

_TAKE_A_D = ("armor", "post", "infantry")


class _Result(Action[Board], frozen=True):
    topic = "Results"
    is_play = False


def _losses(state: Board, chosen: Chosen) -> list[Candidate]:
    candidates = []
    for unit in state.in_play():
        candidates.append(Candidate(unit.label, unit.name, stock=unit.squads or 1))
        for part in filter(None, target_parts(unit)):
            left = unit.left(part)
            candidates.append(Candidate(f"{unit.label}.{part}", f"{left} left", stock=left))
    return candidates + standing_features(state)


def _attackers(state: Board, chosen: Chosen) -> list[Candidate]:
    victims = {getattr(each, "label", each) for each in chosen.get("units", ())}
    return offer_units(state, lambda unit: unit.label not in victims)


def _cause(state: Board, by: Sequence[Ref]) -> damage.Cause:
    """Credit the named attackers, each in proportion to its printed attack strength."""
    attackers = []
    for ref in by:
        unit = state.units[ref.label]
        weapons = state.weapons(ref.label)
        if weapon := weapons.get(ref.part or "") or usual_weapon(state, ref.label, "turn"):
            strength = weapon.attack * (ref.count or (1 if ref.part else working_count(unit, weapon)))
        else:
            strength = max((each.attack for each in weapons.values()), default=0)
        attackers.append(damage.attacker(unit, strength or 1))
    return damage.Cause(tuple(attackers))


def _enter(table: Table[Board], result: str, target: Ref, by: Sequence[Ref]) -> None:
    act_in_overrun(table, target.label)
    credit = f", by {listed(map(str, by))}" if by else ""
    table.say(f"The referee enters {result} on {target}{credit}.", about=[ref.label for ref in by])


def _track_named(state: Board, unit: Piece, ref: Ref) -> Track:
    track = ref.part or state.profile(unit.label).life
    if track is None or (ref.part and unit.kind != "ogre"):
        raise Refusal(
            f"{ref} is nothing that can be destroyed by itself. Name {ref.label} alone, or an Ogre's part."
        )
    if (ref.count or 1) > unit.left(track):
        raise Refusal(f"{ref.label} has {unit.left(track) or 'no'} {track} left.")
    return track


class Destroy(_Result, frozen=True, kw_only=True):
    """Record an X (destroyed) that the players have already rolled for themselves.

    Name whole units, an Ogre's parts (`ogre1.main`), some of a group's squads (`inf1*2`), or features such as
    a bridge. Name the attackers after `by` to give them the credit. That does not use up their fire.
    """

    verb = "destroy"
    is_attack = True
    example = "destroy gev1 ogre1.treads*4 by hvy2"
    units: Annotated[tuple[Ref, ...], Parts(offer=_losses, features=True)]
    by: Annotated[tuple[Ref, ...], Parts(keyword="by", title="attackers", offer=_attackers)] = ()

    def perform(self, table: Table[Board]) -> None:
        cause = _cause(table.state, self.by)
        for ref in self.units:
            if ref.label in table.state.features:
                standing_feature(table.state, ref.label)
                _enter(table, "an X", ref, self.by)
                hit_feature(table, ref.label, "X")
                continue
            unit = in_play(table.state, ref.label)
            _enter(table, "an X", ref, self.by)
            if ref.part or ref.count:
                damage.lose(table, ref.label, _track_named(table.state, unit, ref), ref.count or 1, cause)
            else:
                damage.destroy(table, ref.label, cause)


class Disable(_Result, frozen=True, kw_only=True):
    """Record a D (disabled) that the players have already rolled for themselves.

    An armor unit is disabled, or destroyed if it was disabled already. Infantry lose one squad. A town or a
    forest is damaged. Name the attackers after `by` to give them the credit.
    """

    verb = "disable"
    is_attack = True
    example = "disable hvy1 by gev2"
    units: Annotated[
        tuple[str, ...], Units(offer=offering(lambda state, unit: unit.kind in _TAKE_A_D), features=True)
    ]
    by: Annotated[tuple[Ref, ...], Parts(keyword="by", title="attackers", offer=_attackers)] = ()

    def perform(self, table: Table[Board]) -> None:
        cause = _cause(table.state, self.by)
        for label in self.units:
            if label in table.state.features:
                if feature_outcome(table.state, standing_feature(table.state, label).label, "D") == "none":
                    raise Refusal(f"A D does nothing to {label}.")
                _enter(table, "a D", Ref(label), self.by)
                hit_feature(table, label, "D")
                continue
            unit = in_play(table.state, label)
            if unit.kind not in _TAKE_A_D:
                raise Refusal(f"A D does nothing to {label}. Only armor, posts and infantry take one.")
            _enter(table, "a D", Ref(label), self.by)
            if unit.kind == "infantry":
                damage.lose(table, label, "squads", 1, cause)
            else:
                damage.disable(table, label, cause)


class Recover(_Result, frozen=True, kw_only=True):
    """Have disabled units recover at once, whatever disabled them.

    A unit that is stuck, and not also disabled, comes free.
    """

    verb = "recover"
    example = "recover gev1"
    units: Annotated[tuple[str, ...], Units(offer=offering(lambda state, unit: unit.disabled or unit.stuck))]

    def perform(self, table: Table[Board]) -> None:
        for label in self.units:
            unit = in_play(table.state, label)
            if unit.disabled:
                damage.recover(table, label)
            elif unit.stuck:
                table.emit(Stuck(label, False))
            else:
                raise Refusal(f"{label} is not disabled or stuck, so it has nothing to recover from.")
            outcome = "recovers" if unit.disabled else "comes free"
            table.say(f"{label} {outcome}, by the referee's word.", gist=Fate("gain", unit=label))


def _lost(state: Board, chosen: Chosen) -> list[Candidate]:
    return legal_first(
        Candidate(label, unit.name, legal=unit.lost)
        for label, unit in state.units.items()
        if unit.gone and unit.is_force
    )


class Respawn(Action[Board], frozen=True, kw_only=True):
    """Bring destroyed units back as they first joined the game, under the same labels.

    The points that were scored for destroying them stay, and destroying them again scores again.
    """

    verb = "respawn"
    declared_by = "referee"
    topic = "Referee"
    example = "respawn gev1"

    units: Annotated[tuple[str, ...], Units(offer=_lost, gone=True)]

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        for label in self.units:
            unit = state.units[label]
            if not unit.is_force:
                raise Refusal(f"{label} is a missile, and cannot return. Name its crawler.")
            if not unit.gone:
                raise Refusal(f"{label} is still in play. Only a lost unit can return.")
            if not unit.lost:
                table.against_rules(f"{label} left the map, and was not lost.")
            drop_effects(table, label)
            table.emit(LifeBegan(label), Renewed(label))
            if unit.kind == "infantry" and unit.points:
                # The group may have split or joined since it was added.
                table.emit(TrackChanged(label, "squads", max(1, cost(unit) // unit.points)))
                recompute(table, label, "squads")
            elif state.is_giant(label):
                recompute(table, label, state.profile(label).bulk)
        table.say_apart(self.units, lambda labels: f"Back in play, as new: {list_labels(labels)}.")
