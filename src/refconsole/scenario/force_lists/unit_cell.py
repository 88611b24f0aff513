"""This module reads the cells that describe a unit.

The one that names it may also hold a bullet, a count, a price or a name, and a figure may have a remark.
"""

import re
from collections.abc import Iterator
from math import ceil

from attrs import evolve, frozen
from msgspec.structs import replace

from refconsole.engine.model.scenario import Force
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import counted

_LONGEST = 200
_BULLET = re.compile(r"(?:[*•·▪◦‣]\s*|[-–—+]\s+|[0-9]{1,3}[.)]\s+)(?P<rest>.+)")
HEX = re.compile(r"0[0-9]{1,5}|[0-9]{4}")
"""A hex of the map, unless it stands under a heading that says otherwise."""
_PLACED = re.compile(rf"(?P<hex>{HEX.pattern})(?: ?[-–—:] ?| )(?![x×*] )(?P<rest>.+)")
_POINTS = r"(?:points?|pts?|vps?)\.?"
_PRICED = re.compile(
    rf"(?P<rest>.+?) ?(?:[(\[](?P<bare>[0-9]{{1,9}})[)\]]"
    rf"|[(\[][0-9]{{1,9}} ?{_POINTS}(?: each)?[)\]]|[-–—=:@] ?[0-9]{{1,9}} ?{_POINTS}(?: each)?)",
    re.IGNORECASE,
)
_COUNTED = re.compile(
    r"(?P<before>[0-9]{1,9})(?: ?[x×*] | ?[×*] ?| )(?P<first>.+)"
    r"|(?P<last>.+?)(?: x| ?[×*]) ?(?P<after>[0-9]{1,9})",
    re.IGNORECASE,
)
_CALL_SIGNS = "alpha beta gamma delta epsilon omega bravo charlie echo foxtrot able baker"
_NAMED = re.compile(
    rf"(?P<rest>.+?) (?:{_CALL_SIGNS.replace(' ', '|')}|[\"“](?P<name>.+)[\"”])", re.IGNORECASE
)
"""Only a call sign or quoted text is a name. Any other word could be part of a type that the game lacks."""
_REMARKED = re.compile(r"(?P<figure>[0-9]+)(?: ?[-+] ?[0-9]+|d[-+0-9]+)?[ *]*(?:\(.*\))?")
_DICE = re.compile(r"\b(?P<figure>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]*d?[0-9]+)*)\b")
_RANGE = re.compile(r"([1-9][0-9]?) ?[-–] ?([0-9]{1,3})(?![0-9d])")


@frozen
class UnitCell:
    unit: str
    """The words that should name its type."""
    code: str | None = None
    count: str = ""
    counts_members: bool = False
    """The count, here or in a column, is of members and not of groups."""
    members: str = ""
    """The number of members, if it is given in brackets after the type."""
    name: str = ""
    bare_number: str = ""
    """A number in brackets at the end, which could be either a count or a price."""
    where: str = ""


def read_unit_cell(cell: str, names: UnitNames) -> UnitCell:
    """Read a cell such as `* 4 x Tank (24)`, removing as little as possible to leave a type's name."""
    found = UnitCell(cell)
    if not cell or len(cell) > _LONGEST:
        return found
    for found in _peeled(cell, names):
        if code := names.code(found.unit):
            return evolve(found, code=code)
    return found


def _peeled(cell: str, names: UnitNames) -> Iterator[UnitCell]:
    """Yield the cell, and then what is left as its bullet, hex, price, count and name come off."""
    found = UnitCell(cell)
    yield found
    if bullet := _BULLET.fullmatch(found.unit):
        yield (found := UnitCell(bullet["rest"]))
    if placed := _PLACED.fullmatch(found.unit):
        yield (found := UnitCell(placed["rest"], where=placed["hex"]))
    if priced := _PRICED.fullmatch(found.unit):
        yield (found := evolve(found, unit=priced["rest"], bare_number=priced["bare"] or ""))
    if parts := _COUNTED.fullmatch(found.unit):
        unit, count = parts["first"] or parts["last"], parts["before"] or parts["after"]
        yield (found := evolve(found, unit=unit, count=count))
    if named := _NAMED.fullmatch(found.unit):
        yield (found := evolve(found, unit=named["rest"], name=named["name"] or named[0]))
    if names.words.members:
        yield from _without_members(found, names)


def _without_members(found: UnitCell, names: UnitNames) -> Iterator[UnitCell]:
    word = f"(?:{'|'.join(map(re.escape, names.words.members))})s?"
    forms = (
        rf"(?P<rest>.+?) ?[(:] ?(?P<members>[0-9]{{1,9}}) {word}\)?",
        rf"{word}(?: of)? (?P<rest>.+)",
        rf"(?P<rest>.+?) \(?{word}\)?",
        # With no count, the word alone is a column's heading.
        *([word] if found.count else []),
    )
    for form in forms:
        if match := re.fullmatch(form, found.unit, re.IGNORECASE):
            parts = match.groupdict()
            unit = parts.get("rest") or next(iter(names.words.group_sizes), found.unit)
            members = parts.get("members", "")
            yield evolve(found, unit=unit, members=members, counts_members=not members)
            return


def sized(force: Force, cell: UnitCell, members: int | None, names: UnitNames) -> Force:
    """Work out whether a force's count is of groups or of their members. `members` is given beside it."""
    words, count = names.words, force.count
    full, name = words.group_sizes.get(force.type), names.plain_name(force.type)
    if full is None:
        if cell.counts_members or members is not None:
            raise Refusal(f"{name} does not come in {words.members[0]}s. Give only its count.")
        return force
    member = words.members[0]
    if members is None:
        is_open = names.may_count_members(cell.unit)
        if cell.counts_members or (is_open and cell.count):
            return replace(force, count=1, total=count)
        if is_open and count > 1 and full > 1:
            cure = f"Write {name} {member}s, or {name} groups."
            raise Refusal(f"{count} could count {member}s or groups of {full}.", cure=cure)
        return force
    if cell.counts_members and count not in (1, members):
        raise Refusal(f"The {member}s are given twice, as {count} and as {members}.")
    if members <= full and not cell.counts_members:
        return replace(force, facts={words.members_fact: members, **force.facts})
    # The count may repeat the total, or say how many groups it makes.
    if count not in (1, members, ceil(members / full)):
        raise Refusal(
            f"A group has at most {counted(full, member)}, so {members} is a total, which does not make "
            f"{count} groups. Leave the count blank."
        )
    return replace(force, count=1, total=members)


def figure_in(cell: str, *, is_dice: bool) -> tuple[str, str]:
    """A figure as a bestiary prints it, such as the HD `3+1` or the damage `1d4 claw`, and the rest.

    A cell in which there is none is returned whole.
    """
    if is_dice and (span := _RANGE.match(cell)):
        # Older books give 2d4 as 2-8. As a sum, that would be less than nothing.
        low, high = map(int, span.groups())
        sides, bonus = (high // low, 0) if high % low == 0 else (high - low + 1, low - 1)
        cell = f"{low - bonus}d{sides}+{bonus}{cell[span.end() :]}"
    if not (found := _DICE.search(cell[:_LONGEST]) if is_dice else _REMARKED.fullmatch(cell[:_LONGEST])):
        return cell, ""
    start, end = found.span("figure")
    return found["figure"], " ".join(f"{cell[:start]} {cell[end:]}".split())
