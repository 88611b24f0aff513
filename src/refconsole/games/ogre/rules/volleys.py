"""A volley is what one attack is made with: the shots of units, or a bare strength.

Lasers may thin its missiles. It then becomes strikes, each of which is settled by one die.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from attrs import evolve, frozen

from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import roll_to_reach
from refconsole.engine.model.log import Gist
from refconsole.engine.parameter import Candidate, Chosen, Ref
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.ogre.model.piece import Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Track, Weapon
from refconsole.games.ogre.rules.combat import Strike, record_try
from refconsole.games.ogre.rules.damage import Cause, attacker
from refconsole.games.ogre.rules.targets import Circumstances, expose, whereabouts
from refconsole.games.ogre.rules.weapons import (
    Shot,
    aim,
    cause_of,
    discharge,
    named,
    reach,
    silenced,
    strength,
)
from refconsole.games.ogre.rules.who_may_act import in_play, offer_units


@frozen(eq=False, repr=False)
class Volley:
    """The shots, or the bare strength, of one attack. An empty volley is false."""

    shots: tuple[Shot, ...] = ()
    scope: Scope = "turn"
    bare: int = 0
    """A strength that the referee gives in place of shots. No player earns points from it."""

    def __bool__(self) -> bool:
        return bool(self.shots or self.bare)

    @property
    def name(self) -> str:
        return f"Strength {self.bare}" if self.bare else named(self.shots)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return tuple(shot.weapon for shot in self.shots)

    def strengths(self, state: Board, target: str) -> list[Fraction | int]:
        return (
            [self.bare] if self.bare else [strength(state, shot, target, self.scope) for shot in self.shots]
        )

    def apart(self, state: Board) -> list["Volley"]:
        """The separate attacks on treads: one for each unit, but one for each gun of an Ogre."""
        parts: dict[object, list[Shot]] = {}
        for shot in self.shots:
            if state.units[shot.label].kind == "ogre":
                gun = evolve(shot, count=1, name=f"{shot.label}.{shot.weapon.part}")
                parts |= {(gun.name, number): [gun] for number in range(shot.count)}
            else:
                parts.setdefault(shot.label, []).append(shot)
        return [self] if self.bare else [Volley(tuple(shots), self.scope) for shots in parts.values()]

    def spilling(self, state: Board, label: str) -> "Volley":
        """The part of this volley that spills over onto a unit."""
        if self.scope == "round":
            return Volley()
        shots = (s for s in self.shots if s.weapon.spills and reach(state, s.weapon, label, self.scope)[0])
        return evolve(self, shots=tuple(shots))

    def strike(self, state: Board, label: str, part: Track | None, circumstances: Circumstances) -> Strike:
        beside = f" beside {list_labels(circumstances.beside)}" if circumstances.beside else ""
        return Strike(
            kind="overrun" if self.scope == "round" else "fire",
            lead=f"{self.name} at {Ref(label, part)}",
            where=beside + whereabouts(state, label, circumstances),
            by=self.name,
            cause=cause_of(state, self.shots, label, self.scope),
            target=expose(state, label, part, self.strengths(state, label), circumstances),
            riders=tuple(
                expose(state, rider.label, None, self.strengths(state, rider.label), circumstances)
                for rider in state.riders(label)
            ),
            weapons=self.weapons,
            roller=self._roller(state) if part == "treads" else "",
        )

    def spillover(self, state: Board, label: str, aimed_at: tuple[str, ...]) -> Iterator[Strike]:
        """The spillover attack on a unit. The main attack's cover and ruling do not apply (house)."""
        if volley := self.spilling(state, label):
            half = [Fraction(sum(volley.strengths(state, label)), state.rules.combat.spillover_divisor)]
            target, *riders = (
                expose(state, unit.label, None, half, Circumstances(spillover=True))
                for unit in (state.units[label], *state.riders(label))
                if unit.label not in aimed_at
            )
            cause, where = cause_of(state, volley.shots, label, self.scope), state.units[label].whereabouts
            yield Strike(
                "spillover", f"Spillover on {label}", cause, target, tuple(riders), where, by="Spillover"
            )

    def _roller(self, state: Board) -> str:
        if self.bare:
            return ""
        first = self.shots[0]
        return first.name if state.units[first.label].kind == "ogre" else first.label


def chosen_volley(state: Board, chosen: Chosen) -> Volley:
    """The attackers of a form so far, leaving out any that cannot be read."""
    refs: Sequence[Ref] | int = chosen.get("attackers", ())
    if isinstance(refs, int):
        return Volley(bare=refs)
    scope: Scope = "round" if any(state.in_overrun(ref.label) for ref in refs) else "turn"
    shots = []
    for ref in refs:
        with suppress(Refusal):
            shots.append(aim(state, ref, scope))
    return Volley(tuple(shots), scope)


def offer_lasers(state: Board, chosen: Chosen) -> list[Candidate]:
    missiles = [shot for shot in chosen_volley(state, chosen).shots if shot.weapon.missile]
    return offer_units(
        state,
        lambda unit: missiles and _is_laser(state, unit.label),
        lambda label: not any(_cannot_lase(state, label, missiles)),
    )


def shoot_down_missiles(table: Table[Board], lasers: Sequence[str], volley: Volley) -> Volley:
    """Each laser shoots once at each missile that still flies. Returns what gets through."""
    if not lasers:
        return volley
    state, scope = table.state, volley.scope
    missiles = [shot for shot in volley.shots if shot.weapon.missile]
    if not missiles:
        raise Refusal("This attack has no Ogre missile to intercept. Leave out intercepted.")
    for label in lasers:
        if not _is_laser(state, in_play(state, label).label):
            raise Refusal(f"{label} is no laser, and only a laser can stop an Ogre missile.")
        table.against_rules(*_cannot_lase(state, label, missiles))
    through = []
    for shot in volley.shots:
        tries = shot.count if shot.weapon.missile else 0
        left = shot.count - sum(
            any(_stops(table, laser, shot, scope) for laser in lasers) for _ in range(tries)
        )
        if left == shot.count:
            through.append(shot)
        elif left:
            name = str(Ref(shot.label, shot.weapon.part, left if left > 1 else None))
            through.append(evolve(shot, count=left, name=name))
    return Volley(tuple(through), scope)


def _is_laser(state: Board, label: str) -> bool:
    is_giant = state.is_giant(label)
    return not is_giant and "laser" in state.profile(label).traits and bool(state.weapons(label))


def _beam(state: Board, label: str) -> Weapon:
    return next(iter(state.weapons(label).values()))


def _cannot_lase(state: Board, label: str, missiles: Sequence[Shot]) -> Iterator[str]:
    unit = state.units[label]
    if any(state.are_friends(state.units[shot.label].side, unit.side) for shot in missiles):
        yield f"{label} would shoot at its own side's missile."
    if unit.disabled:
        yield f"{label} is disabled."
    yield from silenced(state, label, _beam(state, label))


def _stops(table: Table[Board], laser: str, shot: Shot, scope: Scope) -> bool:
    state = table.state
    needs = state.rules.interception.ogre_missile
    words = f"{laser} at a missile from {shot.label}, needing {needs}"
    roll = roll_to_reach(needs, "stop-missile", words, "stopped", "missed", unit=laser, dice=Dice(2, 6))
    throw = table.roll(roll)
    discharge(table, laser, _beam(state, laser), 1, scope)
    cause = Cause((attacker(state.units[laser]),))
    record_try(table, roll, throw.result, cause, shot.label, "stopped")
    outcome = f"{laser} {'stops' if throw.result else 'misses'} a missile from {shot.label}"
    gist = Gist("harm" if throw.result else "miss", outcome, (f"needing {needs}",), die=throw.told)
    table.say(roll.said(throw), gist=gist)
    return throw.result
