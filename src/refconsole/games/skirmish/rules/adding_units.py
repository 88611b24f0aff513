"""Making a combatant from its starting facts and the defaults."""

from refconsole.engine.model.state import NewUnit
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.names import stem_and_number
from refconsole.engine.text.words import capital
from refconsole.games.skirmish.model.events import CombatantJoined
from refconsole.games.skirmish.model.state import ACTIVE, ATTRIBUTES, CHARACTER, DOWN, Combatant, Fight
from refconsole.games.skirmish.rules.turns import take_place
from refconsole.games.skirmish.rules.weapons import WEAPONS


def add_unit(table: Table[Fight], new_unit: NewUnit) -> None:
    table.emit(CombatantJoined(_combatant(table.state, new_unit)))
    for fact in (WEAPONS, *table.state.game.listed_facts):
        if fact.name in new_unit.facts:
            fact.put(table, new_unit.label, new_unit.facts[fact.name])
    take_place(table, new_unit.label)


def _combatant(state: Fight, new_unit: NewUnit) -> Combatant:
    defaults = state.rules.defaults
    numbers = {name: value for name, value in new_unit.facts.items() if isinstance(value, int)}
    if new_unit.type == CHARACTER:
        attributes = {name: numbers.get(name, defaults.attribute) for name in ATTRIBUTES}
        rank = numbers.get("level", defaults.level)
        usual_vitality = attributes["physique"] + rank
    else:
        attributes, rank = {}, numbers.get("hd", defaults.hd)
        usual_vitality = defaults.vitality_per_hd * rank
    maximum = numbers.get("max-vitality") or numbers.get("vitality") or usual_vitality
    vitality = numbers.get("vitality", maximum)
    if vitality > maximum:
        raise Refusal(
            f"A vitality of {vitality} is over the max-vitality of {maximum}. Raise that, or leave it out."
        )
    status = str(new_unit.facts.get("status", ACTIVE if vitality else DOWN))
    combatant: Combatant = state.game.unit_class(
        label=new_unit.label,
        type=new_unit.type,
        name=new_unit.name or capital(stem_and_number(new_unit.label)[0].rstrip("_")),
        side=new_unit.side,
        player=new_unit.player,
        status=status,
        rank=rank,
        vitality=max(1, vitality) if status == ACTIVE else 0,
        max_vitality=maximum,
        damage=str(new_unit.facts.get("damage", defaults.damage)),
        attributes=attributes,
        armor=numbers.get("armor", defaults.armor),
        fixed_initiative=numbers.get("initiative"),
        shield=bool(new_unit.facts.get("shield")),
    )
    return combatant
