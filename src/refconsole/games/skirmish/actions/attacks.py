"""Shots, melee, grappling, aiming and attribute tests."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import Annotated

from attrs import evolve

from refconsole.engine.action import Action
from refconsole.engine.dice.expression import Amount
from refconsole.engine.model.log import ASIDE, Gist, Sign, Try
from refconsole.engine.parameters.types import Number, NumberOrDice, Word
from refconsole.engine.parameters.units import OneUnit, UnitGroup
from refconsole.engine.table import Table
from refconsole.games.skirmish.actions.attack_offers import (
    Situations,
    UnitsBeforeAttribute,
    offer_actors,
    offer_attributes,
    offer_bursts,
    offer_situations,
    offer_targets,
    offer_tested_against,
    offer_weapons,
)
from refconsole.games.skirmish.model.events import AimChanged, AttributeTested, ShotsDeclared
from refconsole.games.skirmish.model.game_data import HIGHEST_SCORE, USUAL
from refconsole.games.skirmish.model.state import Attribute, Combatant, Fight
from refconsole.games.skirmish.rules.combat import Attack, note_out_of_turn, refuse_if_gone, require_standing
from refconsole.games.skirmish.rules.d20 import (
    CRITICAL,
    FUMBLE,
    HIT,
    MISS,
    RollUnder,
    d20_roll,
    d20_working,
    extra_dice,
    succeeds,
)
from refconsole.games.skirmish.rules.turns import pass_turn_after_attack, start_fight

_TOPIC = "Fighting"
_MOST_SHOTS = 20
_TEST_RESULTS = {CRITICAL: "critical success", HIT: "success", MISS: "failure", FUMBLE: "fumble"}


_DIFFICULTY = NumberOrDice(
    keyword="difficulty", low=-HIGHEST_SCORE, high=HIGHEST_SCORE, from_phones="with approval"
)
_WEAPON = Word(keyword="using", offer=offer_weapons)
_IN_MELEE = Situations(keyword="with", offer=partial(offer_situations, "melee"))


def _difficulty(table: Table[Fight], amount: Amount, low: int, about: Sequence[str]) -> int:
    number, working = table.number(amount, "difficulty", "The difficulty", low, HIGHEST_SCORE)
    if working:
        table.say(f"The difficulty is {number} ({working}).", gist=ASIDE, about=about)
    return number


class _AttackAction(Action[Fight], frozen=True, kw_only=True):
    topic = _TOPIC
    has_odds = True
    attackers: Annotated[
        tuple[str, ...],
        UnitGroup(
            offer=partial(offer_actors, "attackers"), standing=True, unless_given=attrgetter("current")
        ),
    ]
    target: Annotated[str, OneUnit(keyword="at", offer=partial(offer_targets, "melee"))]

    @classmethod
    def applies(cls, state: Fight) -> bool:
        return len({state.camp_of(unit.side) for unit in state.units.values() if unit.standing}) > 1

    def _make(
        self, table: Table[Fight], attack: Attack, difficulty: Amount, shots: int | None = None
    ) -> None:
        """Have each attacker make this attack in turn, while it and the target still stand."""
        state, is_group = table.state, len(self.attackers) > 1
        for label in self.attackers:
            evolve(attack, attacker=label).declare(table)
        named = (*self.attackers, self.target)
        attack = evolve(
            attack, difficulty=_difficulty(table, difficulty, -HIGHEST_SCORE, named), in_group=is_group
        )
        if is_group:
            note_out_of_turn(table, self.attackers)
        if is_group or (shots or 1) > 1:
            table.may_repeat("attack")
        stood, made = [label for label in named if state.units[label].standing], 0

        def fallen(attacker: str) -> list[str]:
            return [each for each in (self.target, attacker) if each in stood and state.units[each].lost]

        for label in self.attackers:
            if down := fallen(label):
                table.say(
                    f"{label} does not attack, since {down[0]} is down.", gist=ASIDE, about=[self.target]
                )
                continue
            if shots:
                table.emit(ShotsDeclared(label, shots))
            for _ in range(shots or 1):
                evolve(attack, attacker=label).resolve(table)
                made += 1
                # A lone shooter may finish a burst later. A group fires whole bursts, to keep dice in order.
                goes_on = not fallen(label) if is_group else table.has_more_answers()
                if not (goes_on and state.units[label].standing):
                    break
        if made == 1 and not is_group:
            pass_turn_after_attack(table, self.attackers[0])


class Shoot(_AttackAction, frozen=True, kw_only=True):
    """Make a ranged attack.

    If you name only a target, the combatant who has the turn attacks it. A character hits on a d20 that is
    over the Difficulty and no higher than its Agility. An opponent hits by beating the target's Agility.
    `help rolls` has the details.

    `with` names situations that give a Positive or Negative Die. Marks and effects count without being named.
    `using` picks another weapon. `difficulty N` adds N to a character's Difficulty, or takes N from an
    opponent's die. If you name several attackers, they roll one after another.

    `shots N` declares rapid fire, which makes each of the shooter's shots in this round harder. The console
    asks for the dice of only one shot. For the other shots, give their dice on the same line, or type `shoot`
    again at any target.
    """

    verb = "shoot"
    example = "shoot kaylia at merc1 with aimed roll 8 3 max 4"
    target: Annotated[str, OneUnit(keyword="at", offer=partial(offer_targets, "shot"))]
    weapon: Annotated[str, _WEAPON] = USUAL
    situations: Annotated[
        tuple[str, ...], Situations(keyword="with", offer=partial(offer_situations, "shot"))
    ] = ()
    shots: Annotated[int | None, Number(keyword="shots", low=1, high=_MOST_SHOTS, offer=offer_bursts)] = None
    difficulty: Annotated[Amount, _DIFFICULTY] = 0

    def perform(self, table: Table[Fight]) -> None:
        attack = Attack("shot", self.attackers[0], self.target, self.weapon, self.situations)
        self._make(table, attack, self.difficulty, self.shots)


class Strike(_AttackAction, frozen=True, kw_only=True):
    """Make a melee attack.

    If you name only a target, the combatant who has the turn attacks it. A character hits on a d20 that is
    over the Difficulty and no higher than its Physique. An opponent hits by beating the target's Agility.
    `help rolls` has the details.

    `with` names situations that give a Positive or Negative Die. Marks and effects count without being named.
    `using` picks another weapon. `difficulty N` adds N to a character's Difficulty, or takes N from an
    opponent's die. If you name several attackers, they roll one after another.
    """

    verb = "strike"
    example = "strike kaylia at merc1 using axe roll 7 5"
    weapon: Annotated[str, _WEAPON] = USUAL
    situations: Annotated[tuple[str, ...], _IN_MELEE] = ()
    difficulty: Annotated[Amount, _DIFFICULTY] = 0

    def perform(self, table: Table[Fight]) -> None:
        attack = Attack("melee", self.attackers[0], self.target, self.weapon, self.situations)
        self._make(table, attack, self.difficulty)


class Grapple(_AttackAction, frozen=True, kw_only=True):
    """Try to hold a combatant instead of wounding it.

    Roll as for `strike`. A hit marks the target `immobilized` (house). To let go, take that mark off with
    `unmark`.

    A grapple does no damage and cannot be blocked. Its critical has no `max`, and its fumble no choice.
    """

    verb = "grapple"
    example = "grapple kaylia at merc1 with grapple-smaller roll 7 15"
    situations: Annotated[tuple[str, ...], _IN_MELEE] = ()
    difficulty: Annotated[Amount, _DIFFICULTY] = 0

    def perform(self, table: Table[Fight]) -> None:
        attack = Attack("melee", self.attackers[0], self.target, USUAL, self.situations, is_grapple=True)
        self._make(table, attack, self.difficulty)


class TakeAim(Action[Fight], frozen=True, kw_only=True):
    """Take aim, so that the combatant's next shot has a Positive Die.

    The shot must come by the end of the combatant's next turn. A combatant who goes down loses its aim
    (house).
    """

    verb = "aim"
    topic = _TOPIC
    example = "aim kaylia"
    units: Annotated[
        tuple[str, ...], UnitGroup(title="combatants", offer=partial(offer_actors, "units"), standing=True)
    ]

    def perform(self, table: Table[Fight]) -> None:
        if table.state.current in self.units:
            # Begin this turn first, or it would count as the next turn, in which the aim runs out.
            start_fight(table)
        for label in self.units:
            require_standing(table, label)
            if label in table.state.attacked:
                table.against_rules(f"{label} has attacked in this round, and aiming takes a whole one.")
            table.emit(AimChanged(label, "taken"))
            deed = f"{label} takes aim"
            table.say(f"{deed}, for one shot in the next round.", gist=Gist("gain", deed))


class TestAttribute(Action[Fight], frozen=True, kw_only=True):
    """Test a combatant's Physique, Agility, Intellect or Willpower on a d20.

    The test succeeds if the roll is over the Difficulty and no higher than the attribute. The Difficulty is 0
    unless you add `difficulty N`. A test does not pass the turn, and a critical or a fumble brings no choice.

    If you name several combatants, they roll one after another. If an effect applies only against one
    combatant, name that one after `at` to make it count.
    """

    verb = "test"
    topic = _TOPIC
    example = "test kaylia willpower difficulty 2 roll 9"
    has_odds = True
    units: Annotated[
        tuple[str, ...], UnitsBeforeAttribute(title="combatants", offer=partial(offer_actors, "units"))
    ]
    attribute: Annotated[Attribute, Word(offer=offer_attributes)]
    target: Annotated[str | None, OneUnit(keyword="at", offer=offer_tested_against)] = None
    difficulty: Annotated[Amount, evolve(_DIFFICULTY, low=0, from_phones="yes")] = 0
    situations: Annotated[
        tuple[str, ...], Situations(keyword="with", offer=partial(offer_situations, "test"))
    ] = ()

    def perform(self, table: Table[Fight]) -> None:
        for label in self.units:
            refuse_if_gone(table.state.units[label])
        difficulty = _difficulty(table, self.difficulty, 0, self.units)
        for label in self.units:
            self._test(table, table.state.units[label], difficulty)

    def _test(self, table: Table[Fight], unit: Combatant, difficulty: int) -> None:
        state = table.state
        extra = extra_dice(state, "test", unit, state.units.get(self.target or ""), self.situations)
        for sentence in extra.idle:
            table.say(sentence, about=[unit.label])
        need = RollUnder(self.attribute, state.attribute(unit, self.attribute), difficulty)
        test = f"test against {self.target}" if self.target else "test"
        roll = d20_roll("test", unit.label, f"makes a {test}", need, extra)
        throw = table.roll(evolve(roll, show=_TEST_RESULTS.__getitem__))
        table.settle(throw.result)
        table.emit(AttributeTested(unit.label, self.attribute, difficulty, throw.result))
        result, working = _TEST_RESULTS[throw.result], (d20_working(need, extra),)
        sign: Sign = "gain" if succeeds(throw.result) else "miss"
        gist = Try(sign, f"{unit.label}'s {test}: {result}", working, die=throw.told, unit=unit.label)
        table.say(f"{roll.prompt}; {throw}: {result}.", gist=gist)
