"""This module describes the board as `status --json` gives it."""

from collections.abc import Iterable
from typing import Any

from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Question
from refconsole.engine.parameters.facts import counts_of, listed_facts
from refconsole.engine.rules.schedule import last_turn
from refconsole.engine.rules.score import KILLS, breakdown, sides_of, total
from refconsole.engine.text.words import rounded


def describe_question(question: Question | None) -> dict[str, Any] | None:
    if question is None:
        return None
    return {
        "key": question.key,
        "prompt": question.prompt,
        "details": list(question.details),
        "choices": {each.word: each.effect for each in question.alternatives},
    }


def describe_state(
    state: State,
    step: int,
    question: Question | None = None,
    unfinished: int = 0,
    comments: Iterable[tuple[int, str]] = (),
) -> dict[str, Any]:
    return {
        "game": state.game.name,
        "title": state.scenario.title,
        "subtitle": state.subtitle or None,
        "step": step,
        "question": describe_question(question),
        "unfinished": unfinished,
        "comments": [{"step": number, "text": text} for number, text in comments],
        **state.game.views.describe(state),
        "score": {side: rounded(state.points[side]) for side in state.sides},
        "players": {
            player: {"side": side, "score": rounded(state.points[player])}
            | ({"name": state.shown_names[player]} if player in state.shown_names else {})
            | ({"left": True} if player in state.departed else {})
            for player, side in state.players.items()
        },
        "teams": {
            team: {"sides": sides_of(state, team), "score": rounded(total(state, team))}
            for team in state.teams.values()
        },
        "breakdown": {
            party: {reason: rounded(points) for reason, points in items.items()}
            for party, items in breakdown(state, KILLS).items()
            if items or party not in state.teams.values()
        },
        "last_turn": last_turn(state),
        "result": state.result,
        "winner": state.winner,
        "ruled": state.ruling is not None,
        "conceded": [side for side in state.sides if side in state.conceded],
        "options": dict(state.options),
        "units": {label: describe_unit(state, label) for label in (*state.units, *state.unknown)},
        "features": {label: describe_feature(state, label) for label in state.features},
    }


def describe_unit(state: State, label: str) -> dict[str, Any]:
    unit = state.unknown.get(label) or state.units[label]
    plain = {key: getattr(unit, key) for key in ("type", "name", "side", "player", "status")}
    if label in state.unknown:
        return plain | {"face_down": True}
    return {
        **plain,
        **({"face_down" if label in state.face_down else "hidden": True} if label in state.hidden else {}),
        **{name.replace("-", "_"): value for name, value in listed_facts(state, label).items()},
        **state.game.views.describe_unit(state, label),
        **({"counters": counts} if (counts := counts_of(state, label)) else {}),
        "effects": [
            {"id": effect.id, "die": effect.sign, "against": effect.against, "rounds": effect.rounds}
            | ({"name": effect.name} if effect.name else {})
            for effect in state.effects_on(label)
        ],
    }


def describe_feature(state: State, label: str) -> dict[str, Any]:
    feature = state.features[label]
    return {
        "type": feature.type,
        "name": feature.name,
        "side": feature.side,
        **({"player": feature.player} if feature.player else {}),
        "status": feature.status,
        **({"hidden": True} if label in state.hidden else {}),
    }
