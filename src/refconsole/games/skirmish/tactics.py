"""What combatants do untold: in a forecast, and when the referee types only a target and dice."""

from fractions import Fraction
from random import Random

from refconsole.engine.action import Action
from refconsole.engine.game import Tactics
from refconsole.engine.parameters.facts import lacks_for
from refconsole.games.skirmish.actions.attacks import Shoot, Strike
from refconsole.games.skirmish.actions.rounds import Next
from refconsole.games.skirmish.model.game_data import USUAL, RollKind
from refconsole.games.skirmish.model.state import Combatant, Fight
from refconsole.games.skirmish.rules.d20 import chance_to_succeed, extra_dice, to_hit

_CHOICES = {"critical": "max", "fumble": "negative", "shield": "block"}


def _act(state: Fight, rng: Random) -> Action[Fight]:
    unit = state.units.get(state.current or "")
    if unit is None or not unit.standing or state.attacks_made.get(unit.label):
        return Next()
    enemies = [
        each for each in state.units.values() if each.standing and not state.are_friends(each.side, unit.side)
    ]
    if not enemies:
        return Next()
    target = rng.choice(enemies)
    strikes = _chance(state, "melee", unit, target) > _chance(state, "shot", unit, target)
    for attack in (Strike, Shoot) if strikes else (Shoot, Strike):
        if not any(lacks_for(state, unit.label, attack.verb)):
            return attack(attackers=(unit.label,), target=target.label)
    return Next()


def _chance(state: Fight, kind: RollKind, attacker: Combatant, target: Combatant) -> Fraction:
    extra = extra_dice(state, kind, attacker, target)
    return chance_to_succeed(to_hit(state, kind, attacker, target), extra.net)


TACTICS = Tactics(
    description=(
        "Everyone uses their usual weapon on a standing enemy picked at random, by whichever of shoot and "
        "strike is likelier to hit. They take max on a critical and negative on a fumble, and block when "
        "they can. Nobody heals, moves or flees."
    ),
    act=_act,
    choose=lambda choice: _CHOICES[choice.key],
)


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
