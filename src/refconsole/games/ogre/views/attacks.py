"""Counting attacks as players would, where one attack rolls many dice or one die falls on many units."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from msgspec.structs import replace

from refconsole.engine.model.events import Attacked

_SIDE_EFFECTS = ("rider", "beside", "spillover")
_OVER_AN_AREA = ("blast", "fall", "spray", "web")


def attacks_in(rolls: Sequence[Attacked]) -> list[Attacked]:
    """An attack over an area counts once, and hits if it harms anything."""
    attacks = [roll for roll in rolls if roll.kind not in (*_SIDE_EFFECTS, *_OVER_AN_AREA)]
    for kind in _OVER_AN_AREA:
        if area := [roll for roll in rolls if roll.kind == kind]:
            telling = next((roll for roll in area if roll.hit), area[0])
            attacks.append(replace(telling, chance=Fraction(1 - prod(1 - roll.chance for roll in area))))
    return attacks
