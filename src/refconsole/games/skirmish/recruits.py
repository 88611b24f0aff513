"""Making a combatant from its starting facts and the defaults."""

from refconsole.engine.game import Recruit
from refconsole.engine.labels import stem_and_number
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.words import capital
from refconsole.games.skirmish.events import CombatantJoined
from refconsole.games.skirmish.rules import Defaults
from refconsole.games.skirmish.state import ACTIVE, ATTRIBUTES, CHARACTER, DOWN, Combatant, Fight
from refconsole.games.skirmish.turns import take_place


def muster(table: Table[Fight], recruit: Recruit) -> None:
    table.emit(CombatantJoined(_combatant(recruit, table.state.rules.defaults)))
    take_place(table, recruit.label)


def _combatant(recruit: Recruit, defaults: Defaults) -> Combatant:
    numbers = {name: value for name, value in recruit.facts.items() if isinstance(value, int)}
    if recruit.type == CHARACTER:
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
    status = str(recruit.facts.get("status", ACTIVE if vitality else DOWN))
    return Combatant(
        label=recruit.label,
        type=recruit.type,
        name=recruit.name or capital(stem_and_number(recruit.label)[0].rstrip("_")),
        side=recruit.side,
        player=recruit.player,
        status=status,
        rank=rank,
        vitality=max(1, vitality) if status == ACTIVE else 0,
        max_vitality=maximum,
        damage=str(recruit.facts.get("damage", defaults.damage)),
        attributes=attributes,
        armor=numbers.get("armor", defaults.armor),
        fixed_initiative=numbers.get("initiative"),
        shield=bool(recruit.facts.get("shield")),
    )
