"""Which attack is meant when the referee types only a target and dice."""

from refconsole.games.skirmish.model.game_data import USUAL
from refconsole.games.skirmish.model.state import Fight


def usual_attack(state: Fight, label: str) -> str:
    """The command with which the acting combatant repeats its last kind of attack on a standing enemy.

    If it has not attacked yet, the attack is a shot, unless its Physique is higher than its Agility.
    """
    attacker, target = state.units.get(state.current or ""), state.units.get(label)
    if not (attacker and target and target.standing) or state.are_friends(attacker.side, target.side):
        return ""
    is_stronger = state.attribute(attacker, "physique") > state.attribute(attacker, "agility")
    verb, weapon = state.last_attacks.get(attacker.label, ("strike" if is_stronger else "shoot", USUAL))
    using = f" using {weapon}" if weapon != USUAL and weapon in state.arsenal(attacker) else ""
    return f"{verb} {attacker.label} at {label}{using}"
