"""One attack from start to end: the objections, the d20, the shield, the damage, criticals and fumbles."""

from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen
from msgspec.structs import replace

from refconsole.engine.board.events import Attacked
from refconsole.engine.board.labels import next_id
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Alternative, Roll
from refconsole.engine.model.log import ASIDE, Fate, Sign, Try
from refconsole.engine.model.things import Effect
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.effects import add_effect
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import capital, percent
from refconsole.games.skirmish.model import game_data
from refconsole.games.skirmish.model.events import AttackSpent, MarksChanged, ShieldRaised
from refconsole.games.skirmish.model.game_data import IMMOBILIZED, USUAL, RollKind
from refconsole.games.skirmish.model.state import Combatant, Fight
from refconsole.games.skirmish.rules.d20 import (
    CRITICAL,
    FUMBLE,
    HIT,
    RollUnder,
    chance_to_succeed,
    d20_roll,
    d20_working,
    extra_dice,
    gap,
    succeeds,
    to_hit,
)
from refconsole.games.skirmish.rules.turns import start_fight
from refconsole.games.skirmish.rules.vitality import damage_range, drop_aim, roll_damage

HIGHLIGHTS = {CRITICAL: "Critical", FUMBLE: "Fumble"}


def refuse_if_gone(unit: Combatant) -> None:
    if unit.has_left:
        raise Refusal(
            f"{unit.label} has left the fight.",
            cure=f"If that is wrong, type set {unit.label}.status active.",
        )
    if unit.gone:
        raise Refusal(f"{unit.label} is dead.", cure=f"If that is wrong, type set {unit.label}.status down.")


def require_standing(table: Table[Fight], label: str) -> None:
    refuse_if_gone(table.state.units[label])
    if not table.state.units[label].standing:
        table.against_rules(f"{label} is down.")


def note_out_of_turn(table: Table[Fight], attackers: Sequence[str]) -> None:
    current = table.state.current
    holder = f"the turn stays with {current}" if current else "nobody has the turn"
    table.say_apart(
        [label for label in attackers if label != current],
        lambda labels: (
            f"{list_labels(labels)} {'attack' if labels[1:] else 'attacks'} out of turn; {holder}."
        ),
        ASIDE,
    )


@frozen
class Attack:
    kind: RollKind
    attacker: str
    target: str
    weapon: str
    situations: Sequence[str]
    difficulty: int = 0
    is_grapple: bool = False
    in_group: bool = False
    """True for one of several attackers. The log has already said which of them are out of turn."""

    def declare(self, table: Table[Fight]) -> None:
        """Raise every objection, before any die is rolled."""
        state = table.state
        attacker, target = state.units[self.attacker], state.units[self.target]
        if self.attacker == self.target:
            raise Refusal(f"{self.attacker} cannot attack itself. Name another target, or use hurt.")
        require_standing(table, self.attacker)
        require_standing(table, self.target)
        if attacker.side in state.conceded:
            table.against_rules(f"{attacker.side} conceded.")
        if state.is_taking_aim(attacker):
            table.against_rules(f"{self.attacker} is spending this round aiming.")
        if state.are_friends(attacker.side, target.side):
            camp = target.side if attacker.side == target.side else state.camp_of(target.side)
            table.against_rules(f"{self.attacker} and {self.target} are both on {camp}.")
        if self.weapon not in state.rules.weapons | state.arsenal(attacker):
            raise Refusal(f"{self.attacker} has no {self.weapon}.", cure="Leave it out, or use arm first.")
        if self.weapon not in state.arsenal(attacker):
            table.against_rules(f"{self.attacker} has no {self.weapon}; arm gives one.")
        start_fight(table)

    def resolve(self, table: Table[Fight]) -> None:
        state = table.state
        attacker, target = state.units[self.attacker], state.units[self.target]
        damage = Dice.parse((state.rules.weapons | state.arsenal(attacker))[self.weapon])
        outcome = self._roll(table, attacker, target, damage)
        if self.is_grapple:
            if succeeds(outcome):
                _hold(table, target)
            if outcome == CRITICAL:
                _resolve_critical(table, attacker, target, None)
            return
        if succeeds(outcome) and _blocks(table, target, attacker, damage, outcome):
            return
        if outcome == CRITICAL:
            _resolve_critical(table, attacker, target, damage)
        elif outcome == HIT:
            roll_damage(table, attacker, self.target, damage)
        elif outcome == FUMBLE:
            _resolve_fumble(table, attacker, target, damage)

    def _roll(self, table: Table[Fight], attacker: Combatant, target: Combatant, damage: Dice) -> str:
        state = table.state
        verb: Literal["shoot", "strike"] = "shoot" if self.kind == "shot" else "strike"
        table.emit(AttackSpent(self.attacker, None if self.is_grapple else verb, self.weapon))
        made = state.attacks_made[self.attacker]
        allowed = state.declared_shots.get(self.attacker, 1) if self.kind == "shot" else 1
        if state.current != self.attacker:
            if not self.in_group:
                note_out_of_turn(table, [self.attacker])
        elif made > allowed:
            table.say(f"{self.attacker} has already attacked this turn.", gist=ASIDE)
        if IMMOBILIZED in state.marks_on(attacker, target):
            table.say(f"{self.attacker} attacks while immobilized.", gist=ASIDE)
        extra = extra_dice(state, self.kind, attacker, target, self.situations)
        for sentence in extra.idle:
            table.say(sentence, about=[self.attacker, self.target])
        if self.kind == "shot":
            drop_aim(table, self.attacker)
        how = f" using {self.weapon}" if self.weapon != USUAL else ""
        how += f" in a burst of {allowed}" if allowed > 1 else ""
        how += f" with difficulty {self.difficulty:+}" if self.difficulty else ""
        does = "grapples" if self.is_grapple else f"{verb}s"
        deed = f"{does}{' at' if self.kind == 'shot' else ''} {self.target}{how}"
        need = to_hit(state, self.kind, attacker, target, self.difficulty)
        roll = d20_roll("attack", self.attacker, deed, need, extra)
        throw = table.roll(roll)
        outcome = throw.result
        table.settle(outcome)
        attackers = (attacker.as_attacker(damage),)
        chance = chance_to_succeed(need, extra.net)
        table.emit(Attacked(self.kind, attackers, self.target, chance, outcome, succeeds(outcome)))
        working = (f"{self.attacker} {does}{how}", d20_working(need, extra))
        gist = replace(self._gist(outcome), working=working, die=throw.told)
        table.say(f"{roll.prompt}; {throw}: {outcome}.", outcome if outcome in HIGHLIGHTS else "", gist=gist)
        return outcome

    def _gist(self, outcome: str) -> Try:
        sign: Sign
        if self.is_grapple:
            sign, verb = ("disabled", "holds") if succeeds(outcome) else ("miss", "fails to hold")
        else:
            sign, verb = ("harm", "hits") if succeeds(outcome) else ("miss", "misses")
        title = capital(outcome) if outcome in HIGHLIGHTS else ""
        return Try(sign, f"{self.attacker} {verb} {self.target}", unit=self.target, title=title)


def _hold(table: Table[Fight], target: Combatant) -> None:
    if IMMOBILIZED not in target.marks:
        table.emit(MarksChanged(target.label, (*target.marks, IMMOBILIZED)))
    gist = Fate("disabled", f"{target.label} is {IMMOBILIZED}", unit=target.label)
    table.say(f"{target.label} is held, and marked {IMMOBILIZED}.", gist=gist)


def _blocks(table: Table[Fight], bearer: Combatant, attacker: Combatant, damage: Dice, outcome: str) -> bool:
    """Offer a combatant with a shield its one try of the round. Returns whether it blocked the hit."""
    state, label = table.state, bearer.label
    if not (bearer.shield and bearer.standing):
        return False
    if label in state.shields_used:
        table.say(f"{label} has already used the shield this round.", gist=ASIDE)
        return False
    need = RollUnder("physique", state.attribute(bearer, "physique"), gap(bearer, attacker))
    extra = extra_dice(state, "test", bearer, attacker)
    roll = d20_roll("block", label, f"tries to block {attacker.label}", need, extra)
    harm = "the critical" if outcome == CRITICAL else damage_range(damage, bearer)
    chance = percent(chance_to_succeed(need, extra.net))
    alternatives = [
        Alternative("block", f"{chance} to stop it: {need}; one try a round"),
        Alternative("take", f"take {harm}, and keep the shield for a later attack"),
    ]
    prompt = f"A {outcome} by {attacker.label} on {label}, who has a shield."
    if table.choose("shield", prompt, alternatives, asks=label) == "take":
        table.say(f"{label} does not try to block.", gist=ASIDE)
        return False
    throw = table.roll(evolve(roll, show=_block_result, asks=label))
    table.emit(ShieldRaised(label, succeeds(throw.result)))
    working = d20_working(need, extra)
    if succeeds(throw.result):
        gist = Fate(
            "miss", f"{label} blocks {attacker.label}", ("shield", working), die=throw.told, unit=label
        )
    else:
        gist = Try("plain", f"{label} fails to block", ("not blocked", working), die=throw.told, unit=label)
    table.say(f"{roll.prompt}; {throw}: {_block_result(throw.result)}.", gist=gist)
    return succeeds(throw.result)


def _block_result(outcome: str) -> str:
    return "blocked" if succeeds(outcome) else "not blocked"


def _resolve_critical(
    table: Table[Fight], attacker: Combatant, target: Combatant, damage: Dice | None
) -> None:
    """A grapple has no `damage`, and so only two of the choices (house)."""
    maximum, rounds = max(0, damage.highest) if damage else 0, f"for {table.state.rules.effect_rounds} rounds"
    normal = damage_range(damage, target) if damage else "the hold"
    alternatives = [
        Alternative("positive", f"{normal}, and a Positive Die against {target.label} {rounds}"),
        Alternative("negative", f"{normal}, and {target.label} has a Negative Die {rounds}"),
    ]
    if damage:
        alternatives.insert(
            0, Alternative("max", f"{damage_range(damage, target, maximum)}: {maximum} + {damage}")
        )
    prompt = f"A critical by {attacker.label} on {target.label}, who has {target.vitality} Vitality."
    choice = table.choose("critical", prompt, alternatives)
    if damage:
        roll_damage(table, attacker, target.label, damage, maximum if choice == "max" else 0)
    if choice == "positive":
        _place_effect(table, attacker.label, "positive", against=target.label)
    elif choice == "negative":
        _place_effect(table, target.label, "negative")


def _resolve_fumble(table: Table[Fight], fumbler: Combatant, target: Combatant, damage: Dice) -> None:
    label, rounds = fumbler.label, f"for {table.state.rules.effect_rounds} rounds"
    others = [unit for unit in table.state.units.values() if unit.standing and unit.label != label]
    choice = table.choose(
        "fumble",
        f"A fumble by {label}.",
        [
            Alternative("wound", f"{damage_range(damage, fumbler)} to {label}, or {damage} to an ally"),
            Alternative("negative", f"{label} has a Negative Die {rounds}"),
            Alternative("positive", f"one enemy has a Positive Die against {label} {rounds}"),
        ],
    )
    if choice == "wound":
        allies = [fumbler, *(unit for unit in others if table.state.are_friends(unit.side, fumbler.side))]
        victims = (
            Alternative(unit.label, f"{damage_range(damage, unit)}, of {unit.vitality} Vitality")
            for unit in allies
        )
        victim = table.choose("wounded", f"Whom does {label} wound?", victims)
        table.say(f"{label} wounds {'itself' if victim == label else victim} instead.", gist=ASIDE)
        roll_damage(table, fumbler, victim, damage)
    elif choice == "negative":
        _place_effect(table, label, "negative")
    else:
        # Only a forced attack can leave no enemy standing; whoever it was aimed at will do.
        enemies = [unit for unit in others if not table.state.are_friends(unit.side, fumbler.side)]
        gainers = (Alternative(unit.label, unit.name) for unit in enemies or [target])
        gainer = table.choose("favoured", f"Who gains the Positive Die against {label}?", gainers)
        _place_effect(table, gainer, "positive", against=label)


def _place_effect(table: Table[Fight], label: str, sign: game_data.Sign, against: str | None = None) -> None:
    """Ask how long it lasts, and give `label` the extra die."""
    state = table.state
    prompt = f"Rounds of {label}'s {sign.capitalize()} Die"
    throw = table.roll(Roll[int]("rounds", prompt, Dice.parse(state.rules.effect_rounds)))
    add_effect(table, Effect(next_id(state, "e", label), label, sign, throw.result, against), str(throw))
