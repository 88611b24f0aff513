"""This module itemises the score, sums a game up, and puts objectives and encounters into words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Reference
from refconsole.engine.model.winning import Objective
from refconsole.engine.rules.hiding import score_warning
from refconsole.engine.rules.objectives import owner_of
from refconsole.engine.rules.schedule import last_turn
from refconsole.engine.rules.score import breakdown, camps, sides_of, standings, total
from refconsole.engine.rules.victory import result_remark, verdict_of
from refconsole.engine.text.label_lists import as_ranges
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import (
    adding_up,
    bracketed,
    capital,
    counted,
    figure,
    joined,
    listed,
    signed,
)
from refconsole.engine.views.roster import side_colors

_FOR_EACH = {
    "exits": ("unit", "that leaves"),
    "destroyed": ("enemy unit", "destroyed"),
    "damaged": ("feature", "damaged and not destroyed"),
    "survives": ("unit", "that survives"),
    "held": ("feature", "held at the end"),
}


RANKING_POINTS = {"win": 3, "draw": 1, "loss": 0}


class PlayerOutcome(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    camp: str
    score: Fraction
    fate: Literal["win", "draw", "loss"]
    ranking: int
    """This and `fate` count only once the game has a result."""


class Outcome(Struct, frozen=True, forbid_unknown_fields=True):
    """All that the standings over many games need of one board."""

    subtitle: str
    turn: int
    turn_words: str
    result: str | None
    winner: str | None
    scores: dict[str, Fraction]
    colors: dict[str, str]
    players: tuple[PlayerOutcome, ...]

    @classmethod
    def of(cls, state: State) -> "Outcome":
        return cls(
            subtitle=state.subtitle,
            turn=state.turn,
            turn_words=turn_words(state),
            result=state.result,
            winner=state.winner,
            scores={camp: total(state, camp).limit_denominator() for camp in camps(state)},
            colors=side_colors(state),
            players=tuple(_player_outcomes(state)),
        )


def _player_outcomes(state: State) -> Iterator[PlayerOutcome]:
    worth = {as_word(result): points for result, points in state.scenario.victory.worth.items()}
    ranking = RANKING_POINTS | {"win": worth.get(as_word(state.result or ""), RANKING_POINTS["win"])}
    drawn = verdict_of(state) if state.result and not state.winner else None
    best = [state.winner] if state.winner else (drawn and drawn.level) or camps(state)
    for player, side in state.players.items():
        camp = state.camp_of(side)
        has_lost = side in state.conceded or camp not in best
        fate: Literal["win", "draw", "loss"] = "loss" if has_lost else "win" if state.winner else "draw"
        # Shares of shares can add up to a fraction that is longer than a file may hold.
        score = state.points[player].limit_denominator()
        yield PlayerOutcome(state.name_of(player), camp, score, fate, ranking[fate])


def turn_words(state: State) -> str:
    """Such as `Turn 3 of 8`."""
    turn, last = state.game.views.heading(state).turn, last_turn(state) or 0
    return f"{turn} of {last}" if last >= state.turn else turn


def score_page(state: State) -> Reference:
    """Each team, side and player, best first, with what its points were for."""
    items = breakdown(state)

    def rows(parties: list[str], depth: int) -> Iterator[tuple[str, ...]]:
        for party, points in standings(state, parties):
            reasons = (f"{reason} {signed(each)}" for reason, each in adding_up(items[party]).items())
            remark = "left" if party in state.departed else "conceded" if party in state.conceded else ""
            yield f"{'- ' * depth}{state.name_of(party)}{bracketed(remark)}", figure(points), joined(*reasons)
            players = [player for player, side in state.players.items() if side == party]
            yield from rows([side for side in sides_of(state, party) if side != party] or players, depth + 1)

    notes = (result_line(state), *encounter_lines(state), score_warning(state))
    return Reference(
        topic="score",
        title="Score",
        header=("", "Points", "For"),
        rows=tuple(rows(camps(state), 0)),
        notes=tuple(filter(None, notes)),
    )


def result_line(state: State) -> str:
    return joined(state.result and f"Result: {state.result}.", result_remark(state), by=" ")


def describe_objective(state: State, objective: Objective) -> str:
    """What it scores and when, such as `8 points for each tank that leaves via west.`"""
    word = state.game.turns.word
    if isinstance(objective.points, int):
        points = counted(objective.points, "point")
    else:
        steps = (
            f"{row.points} {f'until {word} {row.until}' if row.until else 'after that'}"
            for row in objective.points
        )
        points = f"points ({', '.join(steps)})"
    if objective.when == "awarded":
        return f"{capital(points)}, as the referee judges."
    anything, fate = _FOR_EACH[objective.when]
    if objective.every_turn:
        fate = f"held, every time your {word} ends"
    via = f" via {objective.via}" if objective.via else ""
    if len(objective.units) == 1 and (label := objective.units[0]) in state.things:
        verb = fate.removeprefix("that ") if fate.startswith("that ") else f"is {fate}"
        return f"{capital(points)} if {label} {verb}{via}."
    return f"{capital(points)} for each {_subjects(state, objective) or anything} {fate}{via}."


def objective_lines(state: State) -> Iterator[str]:
    """Every objective on this board, with its owner and the scenario's own words."""
    for each in state.scenario.objectives:
        owner = state.name_of(owner_of(state, each))
        holder = f"for {owner}" if owner else f"in the deck {each.deck}"
        yield f"{each.name}, {holder}{' (secret)' if each.secret else ''}: {objective_terms(state, each)}"


def objective_terms(state: State, objective: Objective) -> str:
    return " ".join([*objective.text.split(), describe_objective(state, objective)])


def _subjects(state: State, objective: Objective) -> str:
    names = {code: each.name for code, each in state.feature_types.items()}
    names |= {code: each.name for code, each in state.unit_types.items()}
    labels = [word for word in objective.units if word and (word in state.things or word not in names)]
    types = [names[word] for word in objective.units if word and word not in labels]
    if objective.units and not (labels or types):
        return "of certain things"
    if labels:
        return f"of {listed([*as_ranges(labels), *(f'any {name}' for name in types)])}"
    return listed(types, "or")


def turn_name(state: State, encounter: int, turn: int) -> str:
    """Such as `Turn 3` or, where `state` has had several encounters, `Encounter 2, turn 3`."""
    name = f"{state.game.turns.word} {turn}"
    return f"Encounter {encounter}, {name}" if state.earlier else capital(name)


def encounter_lines(state: State) -> list[str]:
    """A sentence on how each encounter went. There are none while the first is the only one."""
    word = state.game.turns.word
    return [
        f"Encounter {number}{bracketed(board.encounter_title)}, {counted(board.turn, word)}: "
        f"{board.result or ('no result yet' if board is state else 'no result')}."
        for number, board in enumerate((*state.earlier, state) if state.earlier else (), 1)
    ]
