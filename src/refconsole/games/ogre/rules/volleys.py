"""A volley is what one attack is made with: the shots of units, or a bare strength.

This module turns a volley into strikes, each of which is settled by one die.
"""

from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve, frozen

from refconsole.engine.parameter import Ref
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.ogre.model.piece import Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Track, Weapon
from refconsole.games.ogre.rules.combat import Strike
from refconsole.games.ogre.rules.shooting import named
from refconsole.games.ogre.rules.targets import Circumstances, expose, whereabouts
from refconsole.games.ogre.rules.weapons import Shot, cause_of, reach, strength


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
            yield Strike(
                kind="spillover",
                lead=f"Spillover on {label}",
                where=state.units[label].whereabouts,
                by="Spillover",
                cause=cause_of(state, volley.shots, label, self.scope),
                target=target,
                riders=tuple(riders),
            )

    def _roller(self, state: Board) -> str:
        if self.bare:
            return ""
        first = self.shots[0]
        return first.name if state.units[first.label].kind == "ogre" else first.label
