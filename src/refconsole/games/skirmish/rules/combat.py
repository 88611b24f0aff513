"""One attack from start to end: the objections, the d20, the shield and the damage."""

from collections.abc import Sequence

from attrs import evolve, frozen

from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Alternative
from refconsole.engine.model.events import Attacked
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import percent
from refconsole.games.skirmish.model.events import AttackSpent, ShieldRaised
from refconsole.games.skirmish.model.game_data import USUAL, RollKind
from refconsole.games.skirmish.model.state import EXITED, Combatant, Fight
from refconsole.games.skirmish.rules.criticals import resolve_critical, resolve_fumble
from refconsole.games.skirmish.rules.d20 import (
    CRITICAL,
    FUMBLE,
    HIT,
    RollUnder,
    d20_roll,
    gap,
    succeeds,
    to_hit,
)
from refconsole.games.skirmish.rules.extra_dice import extra_dice
from refconsole.games.skirmish.rules.turns import start_fight
from refconsole.games.skirmish.rules.vitality import damage_range, roll_damage

HIGHLIGHTS = {CRITICAL: "Critical", FUMBLE: "Fumble"}


def refuse_if_dead(unit: Combatant) -> None:
    if unit.status == EXITED:
        raise Refusal(
            f"{unit.label} has left the fight.",
            cure=f"If that is wrong, type set {unit.label}.status active.",
        )
    if unit.gone:
        raise Refusal(f"{unit.label} is dead.", cure=f"If that is wrong, type set {unit.label}.status down.")


@frozen
class Attack:
    kind: RollKind
    attacker: str
    target: str
    weapon: str
    situations: Sequence[str]

    def declare(self, table: Table[Fight]) -> None:
        """Raise every objection, before any die is rolled."""
        state = table.state
        attacker, target = state.units[self.attacker], state.units[self.target]
        if self.attacker == self.target:
            raise Refusal(f"{self.attacker} cannot attack itself. Name another target, or use hurt.")
        for unit in (attacker, target):
            refuse_if_dead(unit)
            if not unit.standing:
                table.against_rules(f"{unit.label} is down.")
        if state.are_friends(attacker.side, target.side):
            camp = target.side if attacker.side == target.side else state.camp_of(target.side)
            table.against_rules(f"{self.attacker} and {self.target} are both on {camp}.")
        if self.weapon not in state.arsenal(attacker):
            table.against_rules(f"{self.attacker} has no {self.weapon}; arm gives one.")
        start_fight(table)

    def resolve(self, table: Table[Fight]) -> None:
        state = table.state
        attacker, target = state.units[self.attacker], state.units[self.target]
        damage = Dice.parse((state.rules.weapons | state.arsenal(attacker))[self.weapon])
        outcome = self._roll(table, attacker, target, damage)
        if succeeds(outcome) and _blocks(table, target, attacker, damage, outcome):
            return
        if outcome == CRITICAL:
            resolve_critical(table, attacker, target, damage)
        elif outcome == HIT:
            roll_damage(table, attacker, self.target, damage)
        elif outcome == FUMBLE:
            resolve_fumble(table, attacker, target, damage)

    def _roll(self, table: Table[Fight], attacker: Combatant, target: Combatant, damage: Dice) -> str:
        state = table.state
        table.emit(AttackSpent(self.attacker))
        made = state.attacks_made[self.attacker]
        allowed = state.declared_shots.get(self.attacker, 1) if self.kind == "shot" else 1
        if state.current != self.attacker:
            holder = f"the turn stays with {state.current}" if state.current else "nobody has the turn"
            table.say(f"{self.attacker} attacks out of turn; {holder}.")
        elif made > allowed:
            table.say(f"{self.attacker} has already attacked this turn.")
        extra = extra_dice(state, self.kind, attacker, target, self.situations)
        for sentence in extra.idle:
            table.say(sentence, about=[self.attacker, self.target])
        deed = f"{'shoots at' if self.kind == 'shot' else 'strikes'} {self.target}"
        deed += f" using {self.weapon}" if self.weapon != USUAL else ""
        deed += f" in a burst of {allowed}" if allowed > 1 else ""
        roll = d20_roll("attack", self.attacker, deed, to_hit(state, self.kind, attacker, target), extra)
        throw = table.roll(roll)
        outcome = throw.result
        table.settle(outcome)
        attackers = (attacker.as_attacker(damage),)
        table.emit(
            Attacked(self.kind, attackers, self.target, roll.chance(succeeds), outcome, succeeds(outcome))
        )
        table.say(f"{roll.prompt}; {throw}: {outcome}.", outcome if outcome in HIGHLIGHTS else "")
        return outcome


def _blocks(table: Table[Fight], bearer: Combatant, attacker: Combatant, damage: Dice, outcome: str) -> bool:
    """Offer a bearer its one try of the round."""
    state, label = table.state, bearer.label
    if not (bearer.shield and bearer.standing):
        return False
    if label in state.shields_used:
        table.say(f"{label} has already used the shield this round.")
        return False
    need = RollUnder("physique", state.attribute(bearer, "physique"), gap(bearer, attacker))
    extra = extra_dice(state, "test", bearer, attacker)
    roll = d20_roll("block", label, f"tries to block {attacker.label}", need, extra)
    harm = "the critical" if outcome == CRITICAL else damage_range(damage, bearer)
    alternatives = [
        Alternative("block", f"{percent(roll.chance(succeeds))} to stop it: {need}; one try a round"),
        Alternative("take", f"take {harm}, and keep the shield for a later attack"),
    ]
    prompt = f"A {outcome} by {attacker.label} on {label}, who has a shield."
    if table.choose("shield", prompt, alternatives, asks=label) == "take":
        table.say(f"{label} does not try to block.")
        return False
    throw = table.roll(evolve(roll, show=_block_result, asks=label))
    table.emit(ShieldRaised(label, succeeds(throw.result)))
    table.say(f"{roll.prompt}; {throw}: {_block_result(throw.result)}.")
    return succeeds(throw.result)


def _block_result(outcome: str) -> str:
    return "blocked" if succeeds(outcome) else "not blocked"
