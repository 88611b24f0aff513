"""This module adds the features to the roster and the sheets that a game makes for its units."""

from collections.abc import Iterator

from attrs import evolve

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import FACE_DOWN
from refconsole.engine.model.shown import Boxes, Group, Row, Sheet, Tone
from refconsole.engine.parameters.facts import counters_of, counts_of
from refconsole.engine.rules.features import type_of
from refconsole.engine.text.words import listed, possessive

_TONES: dict[str, Tone] = {"intact": "plain", "damaged": "warning", "destroyed": "gone"}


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
        return evolve(row, status=", ".join(filter(None, [row.status, *remarks]))) if remarks else row
    feature = state.features[label]
    harm = "" if feature.status == "intact" else feature.status
    status = ", ".join(filter(None, [harm, _holder(state, label)]))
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
        brief=", ".join(filter(None, [feature.status, holder])),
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
