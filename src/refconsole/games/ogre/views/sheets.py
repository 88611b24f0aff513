"""Record sheets."""

from collections.abc import Callable, Iterator
from functools import cache

from refconsole.engine.model.shown import Boxes, Sheet, Track
from refconsole.engine.text.words import capital
from refconsole.games.ogre.model.house_marks import MARK, caveat, mark
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import GUNS, OgreType, UnitType, Weapon
from refconsole.games.ogre.rules.damage import slowed
from refconsole.games.ogre.rules.points import cost
from refconsole.games.ogre.rules.targets import group_defense
from refconsole.games.ogre.rules.weapons import barrels, ready, working_count
from refconsole.games.ogre.rules.who_may_act import allowance
from refconsole.games.ogre.views.roster import conditions, figures, readiness, shown_name

_INITIALS = {"main": "m", "sec": "s", "ap": "ap", "missile": "ms", "rack": "r"}


def featured(state: Board) -> list[str]:
    types = state.rules.types
    return [label for label, unit in state.units.items() if types[unit.type].giant]


def sheet(state: Board, label: str) -> Sheet:
    unit, profile = state.units[label], state.profile(label)
    remarks = [readiness(state, unit)[0]] if unit.disabled else []
    remarks += () if unit.gone else conditions(state, unit)
    words = caveat(state, unit.type)
    notes = [capital(", ".join(remarks)), words and f"{MARK} {capital(words)}"]
    tracks = [Track(name="SP", value=unit.sp, full=unit.full_sp)] if unit.kind == "structure" else []
    boxes = [_boxes(state, unit, weapon) for weapon in state.weapons(label).values() if weapon.attack]
    if isinstance(profile, OgreType):
        tracks.append(_treads(state, unit, profile))
        if full := profile.reloads:
            boxes.append(Boxes(name="reloads", ready=unit.reloads, lost=full - unit.reloads, is_store=True))
    made = Sheet(
        label=label,
        name=shown_name(state, unit),
        headline=_headline(state, unit),
        brief=_brief(state, unit),
        tracks=tuple(tracks),
        boxes=tuple(boxes),
        figures=tuple(_figures(state, unit)),
        notes=tuple(f"{note}." for note in notes if note),
        rules=tuple(_rules(state, unit)),
    )
    for variant in state.variants:
        made = variant.sheet(state, unit, made)
    return made


def thresholds(full: int, value_at: Callable[[int], object]) -> tuple[int, ...]:
    """The points left, from high to low and above 0, at which `value_at` differs from one point more."""
    return tuple(points for points in range(full - 1, 0, -1) if value_at(points) != value_at(points + 1))


def slowing(free: int, steps: tuple[int, ...], end: str = "stops") -> str:
    below = [points for points in steps if points < free]
    return f"slows at {below[0]}" if below else f"{end} at 0" if free else ""


def move_now(state: Board, unit: Piece, full: tuple[int, int]) -> str:
    now = allowance(state, unit)
    return f"move {state.steps(*now)}" + (f" of {state.steps(*full)}" if now < full else "")


def _headline(state: Board, unit: Piece) -> str:
    full = state.profile(unit.label).moves()
    can_move = (full[0] or unit.move) and not unit.gone
    return move_now(state, unit, full) if can_move else readiness(state, unit)[0]


def _brief(state: Board, unit: Piece) -> str:
    profile = state.profile(unit.label)
    if unit.gone or not isinstance(profile, OgreType):
        return f"{figures(state, unit)} {readiness(state, unit)[0]}".strip()
    guns = (f"{_INITIALS[gun]}{unit.left(gun)}" for gun in GUNS if getattr(profile, gun))
    words = (f"T{unit.treads}/{profile.treads}", f"M{state.steps(allowance(state, unit)[0])}", *guns)
    return " ".join(words) + mark(state, unit.type, "treads", "move", *GUNS)


def _boxes(state: Board, unit: Piece, weapon: Weapon) -> Boxes:
    scope: Scope = "round" if state.in_overrun(unit.label) else "turn"
    has = (working_count if weapon.ammunition in ("missile", "heavy") else barrels)(unit, weapon)
    left = ready(state, unit, weapon, scope)
    where = "in an overrun" if weapon.use == "overrun" else f"range {state.steps(weapon.range)}"
    note = f"attack {weapon.attack}, {where}"
    if unit.kind == "ogre":
        note += f", defense {state.rules.parts_of[unit.type][weapon.part].defense}"
    lost = weapon.count - has
    if unit.kind == "infantry":
        # A group keeps the points that it cost, which tell how many squads it has had.
        squads = cost(unit) // unit.points if unit.points and weapon.part == "squad" else has
        lost = max(0, squads - has)
    return Boxes(
        name=weapon.part,
        ready=left,
        spent=has - left,
        lost=lost,
        note=note + mark(state, unit.type, weapon.part),
        is_store=weapon.ammunition == "missile",
    )


def _figures(state: Board, unit: Piece) -> Iterator[tuple[str, str]]:
    profile, code = state.profile(unit.label), unit.type
    if isinstance(profile, UnitType):
        if unit.kind not in ("structure", "missile"):
            yield "defense", f"{group_defense(state, unit)}{mark(state, code, 'defense')}"
        if profile.carries:
            yield "carries", f"{profile.carries}{mark(state, code, 'carries')}"
    if profile.size:
        yield "size", f"{profile.size}{mark(state, code, 'size')}"
    each = " a squad" if unit.kind == "infantry" else ""
    yield "points", f"{unit.points}{mark(state, code, 'points')}{each}"


def _rules(state: Board, unit: Piece) -> Iterator[str]:
    profile = state.profile(unit.label)
    if profile.stealth:
        yield f"Attacks on it take {profile.stealth} from the die."
    if "solitary" in profile.traits:
        yield "Its guns do not combine with other units'."
    if "bomb" in profile.traits:
        yield "A bomb: it can detonate while it has a tread."
    if "laser" in profile.traits:
        yield f"It cannot fire at {state.rules.combat.laser_sp} SP or fewer."
        yield "If it fires in the enemy's turn, it attacks no unit in its own."


@cache
def _slowings(treads: int, moves: tuple[int, int]) -> dict[int, tuple[int, ...]]:
    """An Ogre's moves at each number of treads at which it slows. Kept, since every hit draws a sheet."""
    steps = thresholds(treads, lambda left: slowed(moves[0], left, treads))
    return {left: tuple(slowed(full, left, treads) for full in moves) for left in (*steps, 0)}


def _treads(state: Board, unit: Piece, profile: OgreType) -> Track:
    slowings, held = _slowings(profile.treads, profile.moves()), state.held(unit.label)
    steps = tuple(filter(None, slowings))
    return Track(
        name="treads",
        value=unit.treads,
        full=profile.treads,
        held=held,
        thresholds=steps,
        effects=tuple((left, f"move {state.steps(*moves)}") for left, moves in slowings.items()),
        note=slowing(unit.treads - held, steps) + mark(state, unit.type, "treads"),
    )
