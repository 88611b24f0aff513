"""Edits to sides, teams and players, which carry through to every entry that names them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from refconsole.engine.model.scenario import Player, Scenario, Side
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import listed
from refconsole.scenario.faults import Place, spell_place
from refconsole.scenario.reassign_players import with_owners
from refconsole.tui.builder.document import Document


def teams_of(sides: Iterable[Side]) -> dict[str, list[str]]:
    """The sides of each team, all as words."""
    teams: dict[str, list[str]] = {}
    for side in sides:
        if side.team:
            teams.setdefault(as_word(side.team), []).append(as_word(side.name))
    return teams


def with_side(document: Document, at: int, side: Side) -> str:
    """Add or change a side.

    What belonged to a removed player or team passes to the one that replaces it, or else to the side.
    """
    sides = document.written.sides
    changed = (*sides[:at], side, *sides[at + 1 :])
    old = sides[at] if at < len(sides) else side
    before, after = (list(map(as_word, each.player_names)) for each in (old, side))
    gone, new = [each for each in before if each not in after], [each for each in after if each not in before]
    heirs = dict(zip_longest(gone, new[: len(gone)], fillvalue=side.name))
    if as_word(old.name) != as_word(side.name):
        heirs[as_word(old.name)] = side.name
    if old.team and as_word(old.team) not in teams_of(changed):
        heirs[as_word(old.team)] = side.team or side.name
    return _with_sides(document, changed, heirs)


def with_player(document: Document, seat: tuple[int, int] | None, side: int, player: Player) -> str:
    """Seat a player on a side. `seat` is the side and the position that they had, unless they are new."""
    sides = document.written.sides
    seats = [list(each.seats) for each in sides]
    old = seats[seat[0]].pop(seat[1]) if seat else ""
    is_bare = player == Player(player.name) and (isinstance(old, str) or old != Player(old.name))
    at = seat[1] if seat and seat[0] == side else len(seats[side])
    seats[side].insert(at, player.name if is_bare else player)
    changed = [replace(each, seats=tuple(own)) for each, own in zip(sides, seats, strict=True)]
    was = as_word(old if isinstance(old, str) else old.name)
    is_renamed = was and was != as_word(player.name)
    return _with_sides(document, changed, {was: as_word(player.name)} if is_renamed else {})


def without_player(document: Document, at: int, seat: int) -> str:
    side = document.written.sides[at]
    return with_side(document, at, replace(side, seats=(*side.seats[:seat], *side.seats[seat + 1 :])))


def with_team(document: Document, old: str, name: str, members: Collection[str]) -> str:
    """Rename the team `old` to `name`, and give it exactly these sides. For a new team, `old` is empty."""

    def team_of(side: Side) -> str | None:
        team = as_word(side.team or "")
        if as_word(side.name) in members:
            return side.team if team == as_word(name) else name
        return None if team == old else side.team

    sides = document.written.sides
    changed = [replace(side, team=team_of(side)) for side in sides]
    gone = teams_of(sides).keys() - teams_of(changed).keys()
    return _with_sides(document, changed, dict.fromkeys(gone, name))


def without_team(document: Document, team: str) -> str:
    if places := list(map(spell_place, _naming(document.written, {team}))):
        cure = "Change or remove what names it first."
        raise Refusal(f"The team {team} is named by {listed(places, most=4)}.", cure=cure)
    return with_team(document, team, team, ())


def without_forces(document: Document, at: int) -> str:
    """Return the text without the forces of the side at this position."""
    places = _naming(document.written, _parties(document.written.sides[at]))
    return document.without(*(place for place in places if place[0] == "forces"))


def without_side(document: Document, at: int) -> str:
    """Remove a side, and every entry that names it, its players or a team that it alone was in.

    Its features stay, but lose their side.
    """
    scenario = document.written
    if len(scenario.sides) == 1:
        raise Refusal("A scenario needs at least one side.")
    others = (*scenario.sides[:at], *scenario.sides[at + 1 :])
    parties = _parties(scenario.sides[at]) | (teams_of(scenario.sides).keys() - teams_of(others).keys())
    return document.without(("sides", at), *_naming(scenario, parties))


def _parties(side: Side) -> set[str]:
    return {as_word(name) for name in (side.name, *side.player_names)}


def _naming(scenario: Scenario, parties: Collection[str]) -> list[Place]:
    """The places to remove so that nothing names these parties. A feature loses only its side."""
    renamed = with_owners(scenario, dict.fromkeys(parties, "?"))
    places = []
    for place in _differences(to_builtins(scenario), to_builtins(renamed)):
        entries = [place[: at + 1] for at, step in enumerate(place) if isinstance(step, int)]
        places.append(entries[-1] if entries and place[0] != "features" else place)
    return list(dict.fromkeys(places))


def _differences(old: Any, new: Any, place: Place = ()) -> Iterator[Place]:
    if isinstance(old, dict):
        for key, value in old.items():
            yield from _differences(value, new.get(key), (*place, key))
    elif isinstance(old, tuple | list) and new:
        for at, value in enumerate(old):
            yield from _differences(value, new[at], (*place, at))
    elif old != new:
        yield place


def _with_sides(document: Document, sides: Sequence[Side], heirs: Mapping[str, str]) -> str:
    """Replace the sides. `heirs` maps each name that is gone to the one that takes its place."""
    # The scenario's own check would blame the later of two namesakes, which may not be the one being edited.
    old = _uses(document.written.sides)
    for word, count in _uses(sides).items():
        if word and count > max(1, old[word]):
            raise Refusal(f"{word} already names a side, a team or a player. Pick another name.")
    return document.with_scenario(replace(with_owners(document.written, heirs), sides=tuple(sides)))


def _uses(sides: Sequence[Side]) -> Counter[str]:
    names = (name for side in sides for name in (side.name, *side.player_names))
    return Counter([*map(as_word, names), *teams_of(sides)])
