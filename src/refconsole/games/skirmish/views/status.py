"""The skirmish's own keys of `status --json`."""

from typing import Any

from refconsole.games.skirmish.model.state import ATTRIBUTES, Fight


def describe(state: Fight) -> dict[str, Any]:
    return {
        "round": state.turn,
        "current": state.current,
        "order": [unit.label for unit in state.order()],
        "encounter": state.encounter,
        "encounters": [
            {
                "title": each.encounter_title or None,
                "rounds": each.turn,
                "result": each.result,
                "winner": each.winner,
            }
            for each in (*state.earlier, state)
        ],
    }


def describe_unit(state: Fight, label: str) -> dict[str, Any]:
    unit = state.units[label]
    return {
        "vitality": unit.vitality,
        "max_vitality": unit.max_vitality,
        "initiative": unit.initiative,
        "armor": unit.armor,
        unit.rank_name.lower(): unit.rank,
        **{name: state.attribute(unit, name) for name in ATTRIBUTES},
        "damage": unit.damage,
        "weapons": dict(unit.weapons),
        "shield": unit.shield,
        "marks": list(unit.marks),
        "aiming": unit.aiming,
        "effects": [
            {"id": effect.id, "die": effect.sign, "against": effect.against, "rounds": effect.rounds}
            | ({"name": effect.name} if effect.name else {})
            for effect in state.effects_on(label)
        ],
    }
