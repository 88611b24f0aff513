"""This module adds to what a game shows of its units: features, face-down blanks and each side's colour."""

from collections.abc import Iterator

from attrs import evolve

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import FACE_DOWN
from refconsole.engine.model.shown import Boxes, Group, Row, Sheet, Tone
from refconsole.engine.parameters.facts import counters_of, counts_of
from refconsole.engine.rules.features import type_of
from refconsole.engine.text.names import folded
from refconsole.engine.text.words import joined, listed, possessive

_TONES: dict[str, Tone] = {"intact": "plain", "damaged": "warning", "destroyed": "gone"}
NEUTRAL = "grey"
COLORS = ("blue", "red", "green", "gold", "purple", "orange", "teal", "grey")
_COLOR_WORDS = {color: color for color in COLORS} | {"yellow": "gold", "gray": "grey", "black": "grey"}


def groups_of(state: State) -> list[Group]:
    features = Group(
        title="Features", labels=tuple(state.features), notes=(str(len(state.features)),), folded=True
    )
    groups = list(state.game.views.groups(state))
    return [*groups, features] if state.features else groups


def row_of(state: State, label: str) -> Row:
    if blank := state.unknown.get(label):
        status = blank.status if blank.gone else FACE_DOWN
        return Row(
            label=label, name=blank.name, figures="", status=status, tone="gone" if blank.gone else "plain"
        )
    if label in state.units:
        row, counts = state.game.views.row(state, label), counts_of(state, label)
        remarks = [f"{name} {count}" for name, count in counts.items() if not state.units[label].gone]
        remarks += [FACE_DOWN] if label in state.face_down else []
        return evolve(row, status=joined(row.status, *remarks)) if remarks else row
    feature = state.features[label]
    harm = "" if feature.status == "intact" else feature.status
    status = joined(harm, _holder(state, label))
    figures = "" if feature.gone else type_of(state, label).figures
    return Row(label=label, name=feature.name, figures=figures, status=status, tone=_TONES[feature.status])


def sheet_of(state: State, label: str) -> Sheet:
    if blank := state.unknown.get(label):
        owner = state.name_of(blank.player or blank.side)
        return Sheet(label=label, name=blank.name, headline=row_of(state, label).status, owner=owner)
    if label in state.units:
        unit = state.units[label]
        owner = f"{unit.side}: {state.name_of(unit.player)}" if unit.player else unit.side
        sheet = state.game.views.sheet(state, label)
        return evolve(sheet, owner=owner, boxes=(*sheet.boxes, *_counter_boxes(state, label)))
    feature, kind, holder = state.features[label], type_of(state, label), _holder(state, label)
    return Sheet(
        label=label,
        name=feature.name,
        headline=feature.status,
        brief=joined(feature.status, holder),
        notes=(f"It is {holder}.",) if holder else (),
        rules=kind.rules,
    )


def _holder(state: State, label: str) -> str:
    feature = state.features[label]
    return possessive(state.name_of(feature.player or feature.side)) if feature.side else ""


def _counter_boxes(state: State, label: str) -> Iterator[Boxes]:
    for name, count in counts_of(state, label).items():
        counter = counters_of(state, label)[name]
        note = f"one for each {listed(counter.spent_by, 'or')}" if counter.spent_by else ""
        yield Boxes(name=name, ready=count, lost=max(0, counter.start - count), note=note, is_store=True)


def side_colors(state: State) -> dict[str, str]:
    """A side has the scenario's colour, or the one it is named after. A team has its first side's."""
    chosen = {folded(side.name): side.color for side in state.scenario.sides if side.color}
    words = {side: chosen.get(side, side) for side in state.sides}
    named = {side: _COLOR_WORDS[word] for side, word in words.items() if word in _COLOR_WORDS}
    free = [color for color in COLORS if color not in named.values()] or COLORS
    others = [side for side in state.sides if side not in named]
    sides = named | {side: free[place % len(free)] for place, side in enumerate(others)}
    return {team: sides[side] for side, team in reversed(state.teams.items())} | sides
