"""Monsters on the status board, in the reminders and in the references."""

from collections.abc import Iterator

from attrs import evolve

from refconsole.engine.model.shown import Reference, Sheet, Track
from refconsole.engine.text.words import counted, listed
from refconsole.games.ogre.model.house_marks import LEGEND, MARK, mark
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.points import bought, cost
from refconsole.games.ogre.rules.who_may_act import allowance
from refconsole.games.ogre.variants.monsters.body import heads_at, healing, monster_type, moves_at
from refconsole.games.ogre.variants.monsters.data import (
    ABILITIES,
    Mode,
    MonsterData,
    MonsterState,
    MonsterType,
    monster_rules,
)
from refconsole.games.ogre.variants.monsters.spray import cannot_wander, duty, must_attack
from refconsole.games.ogre.variants.monsters.travel import has_modes
from refconsole.games.ogre.variants.monsters.webbing import open_bonds
from refconsole.games.ogre.views.reminders import due
from refconsole.games.ogre.views.rule_references import bands, changed_note
from refconsole.games.ogre.views.sheets import move_now, slowing, thresholds

_MODES: tuple[Mode, ...] = ("ground", "air")


def remarks(state: Board, unit: Piece) -> Iterator[str]:
    own = MonsterState.of(unit)
    if own.hallucinating_until:
        yield "hallucinating"
    if own.webbed:
        yield f"web {own.webbed}"
    if own.mode == "air" and has_modes(state, unit.type):
        yield "flying"
    if own.surfaced and state.ground(unit.label).water:
        yield "surfaced"
    if own.climb:
        yield f"owes {state.distance(own.climb)} of climb"


def on_sheet(state: Board, unit: Piece, sheet: Sheet) -> Sheet:
    own, monster = MonsterState.of(unit), monster_type(state, unit.label)
    if monster is None:
        is_held = own.webbed and not unit.gone
        return evolve(sheet, brief=f"{sheet.brief} web{own.webbed}") if is_held else sheet
    body = _body_track(state, unit, monster)
    energy = Track(name="energy", value=own.energy, full=monster.energy, is_store=True)
    move = move_now(state, unit, moves_at(monster, monster.body, own.mode))
    figures = list(sheet.figures)
    if monster.regenerates:
        figures.append(("regenerates", monster.regenerates + mark(state, unit.type, "regenerates")))
    if "rubbles" in monster.abilities:
        figures.append(("rubble made", f"{own.rubble} sq in"))
    return evolve(
        sheet,
        headline=sheet.headline if unit.gone else move,
        brief=" ".join(_brief(state, unit, monster)),
        tracks=(body, energy) if monster.energy else (body,),
        figures=tuple(figures),
        rules=(
            *monster.attack_reminders,
            *monster.move_reminders,
            *monster.reminders,
            *_energy_rules(monster),
            *_abilities(state, unit, monster),
        ),
    )


def _body_track(state: Board, unit: Piece, monster: MonsterType) -> Track:
    own = MonsterState.of(unit)
    slows = thresholds(monster.body, lambda points: moves_at(monster, points, own.mode))
    beheads = thresholds(monster.body, lambda points: heads_at(monster, points))
    next_slowing = slowing(own.body - own.webbed, slows, "dies")
    notes = [next_slowing if monster.chart else next_slowing + MARK]
    notes += [f"loses a head at {points}" for points in beheads if points < own.body][:1]
    rows = (f"{left}:{state.steps(*moves_at(monster, left, own.mode))}" for left in (monster.body, *slows))
    return Track(
        name="body",
        value=own.body,
        full=monster.body,
        held=own.webbed,
        thresholds=tuple(sorted({*slows, *beheads}, reverse=True)),
        note=", ".join(notes) if own.body else "",
        chart=f"body:move {' '.join(rows)}",
        effects=tuple(_effects(state, monster, beheads)),
    )


def _brief(state: Board, unit: Piece, monster: MonsterType) -> Iterator[str]:
    own = MonsterState.of(unit)
    if unit.gone:
        yield unit.status
    else:
        yield f"B{own.body}/{monster.body} M{state.steps(*allowance(state, unit))}"
        if monster.heads:
            yield counted(own.heads, "head")
        if monster.energy:
            yield f"E{own.energy}"
    if own.webbed:
        yield f"web{own.webbed}"
    if monster.stand_in:
        yield "stand-in"


def _effects(state: Board, monster: MonsterType, beheads: tuple[int, ...]) -> Iterator[tuple[int, str]]:
    def moves(points: int) -> str:
        ground, air = (state.steps(*moves_at(monster, points, mode)) for mode in _MODES)
        return f"move {ground}" + (f", {air} in the air" if monster.air_move else "")

    slows = thresholds(monster.body, moves)
    for points in sorted({*slows, *beheads}, reverse=True):
        heads = [f"{counted(heads_at(monster, points), 'head')} left"] if points in beheads else []
        yield points, ", ".join([*heads, moves(points)] if points in slows else heads)


def _energy_rules(monster: MonsterType) -> Iterator[str]:
    for part, weapon in monster.weapons.items():
        if weapon.costs:
            yield f"Each {part} attack uses {weapon.costs} energy."
    if monster.energy and monster.absorbs:
        yield f"Gains {monster.absorbs} energy when hit by a laser or by a monster's energy weapon."


def _abilities(state: Board, unit: Piece, monster: MonsterType) -> Iterator[str]:
    rules = monster_rules(state)
    ranges = {"web": rules.web_range, "spray": rules.spray_range, "intercepts": rules.intercept_range}
    for ability in monster.abilities:
        yield ABILITIES[ability] + (f" Range {state.distance(ranges[ability])}." if ability in ranges else "")
    if MonsterState.of(unit).noble:
        yield "Noble: enters no town unless chasing an Ogre or monster, and attacks nothing unarmed."
    if MonsterState.of(unit).smart:
        yield "Smart (house): a player commands it."


def reminders(state: Board) -> Iterator[str]:
    own = state.in_play(state.side)
    victims = [unit for unit in own if MonsterState.of(unit).hallucinating_until]
    if state.phase != "fire":
        movers = (unit.label for unit in victims if state.phase == "move" or unit.move2)
        yield from due(
            "Hallucinating, so wander", (each for each in movers if not any(cannot_wander(state, each)))
        )
    for unit in victims if state.phase != "move2" else ():
        if must_attack(state, unit):
            yield f"{unit.label} must attack {duty(unit)}."
    if state.phase == "move":
        yield from due("May struggle free", (unit.label for unit in own if open_bonds(state, unit.label)))
    team_up = MonsterData.of(state.rules).team_up
    if team_up.side and (state.turn, state.phase) == (1, "move"):
        yield f"Team-up: the monster counts as {team_up.allowance} points for its side."
    if state.phase == "move2":
        yield from due("To regenerate as the turn ends", healing(state))


def budgets(state: Board) -> dict[str, tuple[int, int]]:
    """In a team-up, the enemies may spend `allowance` more points than the monster's allies."""
    team_up = MonsterData.of(state.rules).team_up
    allies = team_up.side.lower()
    if allies not in state.sides:
        return {}
    beside = sum(cost(unit) for unit in bought(state) if unit.side == allies and unit.kind != "monster")
    against = sum(cost(unit) for unit in bought(state) if unit.side != allies)
    enemies = dict.fromkeys(state.sides, (against, beside + team_up.allowance))
    return enemies | {allies: (beside, max(0, against - team_up.allowance))}


def references(state: Board, in_play_only: bool) -> Iterator[Reference]:
    yield from _monsters(state, in_play_only)
    if spending := budgets(state):
        yield Reference(
            topic="team-up",
            title="Team-up",
            header=("Side", "Points", "Allowed"),
            rows=tuple((side, str(used), str(allowed)) for side, (used, allowed) in spending.items()),
            notes=(
                f"The monster's enemies may have {MonsterData.of(state.rules).team_up.allowance} more points"
                " than the forces on its side. The monster itself is not counted.",
            ),
        )


def _monsters(state: Board, in_play_only: bool) -> Iterator[Reference]:
    present = {unit.type for unit in state.units.values()}
    monsters = {
        code: each
        for code, each in MonsterData.of(state.rules).monsters.items()
        if code in present or not in_play_only
    }
    if not monsters:
        return
    rules, needs = monster_rules(state), monster_rules(state).spray_needs
    odds = listed(f"{column} at strength {span}" for span, column in bands(rules.odds))
    abilities = {ability for monster in monsters.values() for ability in monster.abilities}
    web = f"A web holds {rules.web_holds} treads or body points, and a struggle frees {rules.web_frees}."
    spray = (
        f"Spray needs a roll of {needs.sealed} against crews, {needs.open} against militia"
        f" and {needs.monster} against monsters."
    )
    notes = [
        f"Attackers add their strengths together, and the odds on a monster are {odds}.",
        f"An X{MARK} takes as many body points as that strength."
        f" A town shifts the odds in the monster's favor{MARK}.",
        web if "web" in abilities else "",
        spray if "spray" in abilities else "",
        *(
            f"{each.name}. {' '.join(ABILITIES[ability] for ability in each.abilities)}"
            for each in monsters.values()
            if each.abilities
        ),
        "A monster's move is in proportion to its body points that are free of web,"
        f' rounded up to a multiple of 2"{MARK}. {LEGEND}',
        *changed_note(state, "monster_rules"),
    ]
    yield Reference(
        topic="monsters",
        is_idle=present.isdisjoint(monsters),
        title=f"Monsters (distances in {state.option('scale')})",
        header=("Monster", "Body", "Move", "Weapons", "Heals", "Points"),
        rows=tuple(_row(state, code, monster) for code, monster in monsters.items()),
        notes=tuple(filter(None, notes)),
    )


def _row(state: Board, code: str, monster: MonsterType) -> tuple[str, ...]:
    weapons = ", ".join(
        f"{part} {f'{each.count}x' if each.count > 1 else ''}{each.attack}"
        + (" in overrun" if each.use == "overrun" else f"/{state.steps(each.range)}")
        for part, each in monster.weapons.items()
    )
    move = state.steps(*monster.moves()) + (
        f", air {state.steps(monster.air_move)}" if monster.air_move else ""
    )
    return (
        monster.name + (" (stand-in)" if monster.stand_in else ""),
        f"{monster.body}{mark(state, code, 'body')}",
        move + mark(state, code, "move", "move2", "air_move"),
        weapons + mark(state, code, "weapons"),
        monster.regenerates + mark(state, code, "regenerates"),
        f"{monster.points}{mark(state, code, 'points')}",
    )
