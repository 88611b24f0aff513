"""The heading, the reminders of what is due, the roster in turn order, and a combatant's record sheet."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from operator import attrgetter

from attrs import evolve

from refconsole.engine.model.shown import Boxes, Group, Heading, Row, Sheet, Tone, Track
from refconsole.engine.model.things import Effect
from refconsole.engine.parameters.facts import fact_remarks
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import counted
from refconsole.engine.views.reminders import Prompt
from refconsole.engine.views.score import turn_name
from refconsole.games.skirmish.model.game_data import IMMOBILIZED
from refconsole.games.skirmish.model.state import ATTRIBUTES, Combatant, Fight
from refconsole.games.skirmish.rules.turns import AUTO_NEXT, standing_sides
from refconsole.games.skirmish.views.references import mark_summary


def heading(state: Fight) -> Heading:
    return Heading(
        turn=turn_name(state, state.encounter, state.turn), actor=state.current or "", advice=_advice(state)
    )


def _advice(state: Fight) -> str:
    if state.result:
        return "Type encounter to begin the next fight."
    passes = "An attack, or next," if state.option(AUTO_NEXT.name) == "on" else "Then next"
    return f"Ask {state.current} to act. {passes} passes the turn." if state.current else ""


def groups(state: Fight) -> list[Group]:
    if not (state.units or state.unknown):
        return []
    left = len(state.still_to_act())
    # Its place in the order would tell a face-down combatant's initiative.
    labels = (*(unit.label for unit in state.order()), *state.unknown)
    return [
        Group(
            title=state.encounter_title or "Turn order",
            labels=labels,
            notes=(f"{left} to come",) if left and not state.result else (),
            acting=True,
        )
    ]


def row(state: Fight, label: str) -> Row:
    unit = state.units[label]
    status, tone = _turn_status(state, unit)
    if not unit.gone and (held := conditions(state, label)):
        # To make room, leave out `waiting` and `done`, which the order of the roster already shows.
        status = " ".join([status, *held] if tone in ("ready", "warning") else held)
    return Row(
        label=label, name=unit.name, figures=f"{unit.side} {vitality_left(unit)}", status=status, tone=tone
    )


def in_words(state: Fight, row: Row) -> Row:
    unit = state.units[row.label]
    held = conditions(state, row.label, effect_summary)
    figures = "; ".join([f"vitality {unit.vitality} of {unit.max_vitality}", *held])
    status, _ = _turn_status(state, unit)
    # On a phone, it is a declaration that waits.
    return evolve(row, figures=figures, status="to come" if status == "waiting" else status)


def vitality_left(unit: Combatant) -> str:
    return f"{unit.vitality}/{unit.max_vitality}"


def conditions(state: Fight, label: str, told: Callable[[Effect], str] = attrgetter("in_short")) -> list[str]:
    """Its effects and marks."""
    unit, effects = state.units[label], map(told, state.effects_on(label))
    return [*effects, *(["aiming"] if unit.aiming else []), *unit.marks, *fact_remarks(state, label)]


def effect_summary(effect: Effect) -> str:
    return f"{effect}, {counted(effect.rounds, 'round')} left" if effect.rounds else str(effect)


def _turn_status(state: Fight, unit: Combatant) -> tuple[str, Tone]:
    if not unit.standing:
        return unit.status, "gone" if unit.gone else "warning"
    if state.result:
        return "", "plain"
    if unit.side in state.conceded:
        return "conceded", "gone"
    if unit.label == state.current:
        return "acting", "ready"
    if unit.label in state.waiting:
        return ("has attacked", "spent") if unit.label in state.attacked else ("waiting", "plain")
    return "done" if unit.label in state.had_turn else "next round", "spent"


def sheet(state: Fight, label: str) -> Sheet:
    unit, effects = state.units[label], state.effects_on(label)
    fallen = [] if unit.standing else [unit.status]
    armor = [f"armor {unit.armor}"] if unit.armor else []
    marks = [*unit.marks, *fact_remarks(state, label)]
    spent = int(label in state.shields_used)
    return Sheet(
        label=label,
        name=unit.name,
        headline=", ".join([f"{unit.rank_name} {unit.rank}", *(fallen or armor)]),
        conditions=" ".join(conditions(state, label)),
        brief=" ".join([vitality_left(unit), *fallen, *conditions(state, label)]),
        tracks=(Track(name="vitality", value=unit.vitality, full=unit.max_vitality),),
        boxes=(Boxes(name="shield", ready=1 - spent, spent=spent),) if unit.shield else (),
        figures=(
            *((name.capitalize(), str(state.attribute(unit, name))) for name in ATTRIBUTES),
            ("Damage", unit.damage),
            *((name.capitalize(), damage) for name, damage in unit.weapons.items()),
            ("Armor", str(unit.armor)),
            ("Initiative", str(unit.initiative)),
        ),
        notes=(
            *([f"Marks: {', '.join(marks)}"] if marks else []),
            *(f"{each.id} {effect_summary(each)}" for each in effects),
            *(["Aiming: the next shot has a Positive Die"] if unit.aiming else []),
        ),
        rules=tuple(f"{mark}: {mark_summary(state.rules, mark)}" for mark in state.marks_on(unit)),
    )


def reminders(state: Fight) -> list[str]:
    if state.result:
        return []
    if not state.units:
        return [Prompt("Nobody is here yet: add character, or add opponent.")]
    if state.earlier and not state.started and len(set(map(state.camp_of, standing_sides(state)))) < 2:
        return [Prompt("There is nobody to fight yet: add the foes of this encounter.")]
    unit = state.units.get(state.current or "")
    if unit is None:
        return []
    if not unit.standing:
        fate = f"{unit.label} {'has' if unit.has_left else 'is'} {unit.status}"
        return [Prompt(f"{fate}: next passes the turn.", f"{fate}.")]
    due = [_effect_reminder(effect) for effect in state.effects_on(unit.label)]
    if unit.aim == "due":
        due.append(f"{unit.label} has aimed: a shot in this turn has a Positive Die.")
    if IMMOBILIZED in unit.marks:
        due.append(f"{unit.label} is immobilized.")
    waiting = state.still_to_act()
    if done := list(takewhile(state.attacked.__contains__, waiting)):
        fact = f"{list_labels(done)} {'have' if done[1:] else 'has'} attacked this round"
        way = f"next {waiting[len(done)]}" if waiting[len(done) :] else "end"
        due.append(Prompt(f"{fact}: {way} passes over them.", f"{fact}."))
    made = state.attacks_made.get(unit.label, 0)
    if (shots := state.declared_shots.get(unit.label, 0) - made) > 0:
        due.insert(0, f"{unit.label} has {counted(shots, 'shot')} of the burst left.")
    return due


def _effect_reminder(effect: Effect) -> str:
    last = ", until this turn ends" if effect.running and effect.rounds == 1 else ""
    return f"{effect.unit} has {effect.with_article}{last}."


def unsettled(state: Fight) -> Iterator[str]:
    if state.started and (waiting := state.still_to_act()):
        yield f"{list_labels(waiting)} will have had one turn fewer. last-turn plays this round out."
