"""What is due now."""

from refconsole.engine.text.words import counted
from refconsole.engine.views.reminders import Prompt
from refconsole.games.skirmish.model.state import Effect, Fight


def reminders(state: Fight) -> list[str]:
    if state.result:
        return []
    if not state.units:
        return [Prompt("Nobody is here yet: add character, or add opponent.")]
    unit = state.units.get(state.current or "")
    if unit is None:
        return []
    if not unit.standing:
        return [
            Prompt(f"{unit.label} is {unit.status}: next passes the turn.", f"{unit.label} is {unit.status}.")
        ]
    due = [_effect_reminder(effect) for effect in state.effects_on(unit.label)]
    made = state.attacks_made.get(unit.label, 0)
    if (shots := state.declared_shots.get(unit.label, 0) - made) > 0:
        due.insert(0, f"{unit.label} has {counted(shots, 'shot')} of the burst left.")
    return due


def _effect_reminder(effect: Effect) -> str:
    last = ", until this turn ends" if effect.running and effect.rounds == 1 else ""
    return f"{effect.unit} has a {effect}{last}."
