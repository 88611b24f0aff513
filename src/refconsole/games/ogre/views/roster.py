"""The heading and the roster."""

from collections.abc import Iterator

from attrs import evolve

from refconsole.engine.model.shown import Group, Heading, Row, Tone
from refconsole.engine.text.words import joined
from refconsole.games.ogre.model.game_data import CLEAR
from refconsole.games.ogre.model.house_marks import mark
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import PHASE_NAMES, PHASES, Board
from refconsole.games.ogre.rules.points import bought, cost
from refconsole.games.ogre.rules.targets import group_defense
from refconsole.games.ogre.rules.turns import yet_to_fire
from refconsole.games.ogre.rules.weapons import has_fired, ready, ready_weapons, usual_weapon, working_count
from refconsole.games.ogre.rules.who_may_act import allowance, variant_remarks


def heading(state: Board) -> Heading:
    fight = ""
    if overrun := state.overrun:
        has_shots = any(ready_weapons(state, state.units[label], "round") for label in overrun.firing)
        fight = f"overrun: {overrun.side} {'fires' if has_shots else 'has fired'}"
    return Heading(
        turn=f"Turn {state.turn}",
        actor=state.side,
        phases=PHASES,
        phase=state.phase,
        phases_in_full=tuple(PHASE_NAMES.items()),
        interruption=fight,
    )


def budgets(state: Board) -> dict[str, tuple[int, int]]:
    """For each side and player that has a limit: the points that it has spent, and that limit."""
    found = {}
    for party in state.parties:
        if (limit := state.budget_of(party)) is not None and party not in state.departed:
            used = sum(cost(unit) for unit in bought(state) if party in (unit.side, unit.player))
            found[party] = used, limit
    for variant in state.variants:
        found |= variant.budgets(state)
    return {party: found[party] for party in state.parties if party in found}


def groups(state: Board) -> list[Group]:
    members: dict[tuple[str, str | None], list[str]] = {}
    for side in state.sides:
        members[side, None] = []
        members |= {(side, player): [] for player, own in state.seated.items() if own == side}
    for unit in (*state.units.values(), *state.unknown.values()):
        members.setdefault((unit.side, unit.player), []).append(unit.label)
    idle, spent = set(yet_to_fire(state)), budgets(state)
    found: list[Group] = []
    for (side, player), labels in members.items():
        if not labels and player is None and side in state.seated.values():
            continue
        is_acting = side == state.side and not state.result
        left = len(idle.intersection(labels))
        armed = is_acting and sum(label in idle or _is_armed(state, label) for label in labels)
        notes = [f"{left} of {armed} to fire"] if armed else []
        if player and (points := spent.get(player)):
            notes.append(f"{points[0]}/{points[1]} pts")
        if all(group.side != side for group in found) and (points := spent.get(side)):
            notes.append(f"{'side ' if player else ''}{points[0]}/{points[1]} pts")
        found.append(
            Group(
                title=f"{side}: {state.name_of(player)}" if player else side,
                labels=tuple(labels),
                notes=tuple(notes),
                side=side,
                short_note=f"{left} to fire" if armed else "",
                acting=is_acting,
            )
        )
    return found


def shown_name(state: Board, unit: Piece) -> str:
    return f"{unit.name} (stand-in)" if state.profile(unit.label).stand_in else unit.name


def row(state: Board, label: str) -> Row:
    unit = state.units[label]
    status, tone = readiness(state, unit)
    if not unit.gone:
        stand_in = "stand-in" if state.profile(label).stand_in else ""
        status = joined(status, *conditions(state, unit), stand_in)
    return Row(
        label=label, name=shown_name(state, unit), figures=figures(state, unit), status=status, tone=tone
    )


def figures(state: Board, unit: Piece) -> str:
    """Such as `4/2 D3 M3`: attack and range, then defense (or treads, body or SP left), then move."""
    if unit.gone or unit.kind == "missile":
        return ""
    return " ".join(short for short, _ in _figures(state, unit)) + mark(state, unit.type)


def in_words(state: Board, row: Row) -> Row:
    unit = state.units[row.label]
    words = ", ".join(plain for _, plain in _figures(state, unit)) + mark(state, unit.type)
    return evolve(row, figures=row.figures and words)


def _figures(state: Board, unit: Piece) -> Iterator[tuple[str, str]]:
    """Each in short, and in words."""
    weapon = usual_weapon(state, unit.label, "turn")
    if weapon and weapon.use != "overrun":
        attack, reach = weapon.attack * working_count(unit, weapon), state.steps(weapon.range)
        yield f"{attack}/{reach}", f"attack {attack}, range {reach}"
    if bulk := state.profile(unit.label).bulk:
        yield f"{bulk[0].upper()}{unit.left(bulk)}", f"{bulk} {unit.left(bulk)}"
    elif unit.kind == "structure":
        yield f"{unit.sp}SP", f"{unit.sp} structure points"
    else:
        defense = group_defense(state, unit)
        yield f"D{defense}", f"defense {defense}"
    if (unit.move and not unit.disabled) or state.is_giant(unit.label):
        move = state.steps(*allowance(state, unit))
        yield f"M{move}", f"move {move}"


def readiness(state: Board, unit: Piece) -> tuple[str, Tone]:
    if unit.gone:
        return ("hulk" if unit.hulk else unit.status), "gone"
    if unit.kind == "missile":
        return ("exploding" if unit.exploding else "in flight"), "warning"
    if state.in_overrun(unit.label):
        if ready_weapons(state, unit, "round"):
            return "overrun: fires", "ready"
        return "overrun", "warning"
    if unit.disabled:
        if unit.snags:
            return f"disabled by {' and '.join(unit.snags)}", "warning"
        return f"disabled until {unit.disabled_until}", "warning"
    if state.result or unit.side != state.side:
        return "", "plain"
    weapons, fired = ready_weapons(state, unit, "turn"), has_fired(state, unit)
    if weapons and fired:
        return f"{sum(ready(state, unit, each) for each in weapons if not each.crewed_by)} ready", "ready"
    if weapons:
        return "ready", "ready"
    return ("fired" if fired else "no fire", "spent") if _is_armed(state, unit.label) else ("", "plain")


def conditions(state: Board, unit: Piece) -> Iterator[str]:
    if unit.stuck:
        yield "stuck"
    if unit.carrier:
        yield f"on {unit.carrier}"
    if state.is_submerged(unit.label):
        yield "submerged"
    elif unit.terrain != CLEAR and unit.terrain not in unit.snags:
        yield unit.terrain
    if unit.kind == "armor" and unit.missile:
        yield "loaded"
    yield from variant_remarks(state, unit)
    yield from (effect.in_short for effect in state.effects_on(unit.label))


def _is_armed(state: Board, label: str) -> bool:
    if (unit := state.units.get(label)) is None or unit.gone:
        return False
    return any(each.use != "overrun" and working_count(unit, each) for each in state.weapons(label).values())
