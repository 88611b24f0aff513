"""Handing out weapons and shields, and taking them away."""

from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.dice.expression import Dice
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.types import ANY_DICE, Name, Word
from refconsole.engine.parameters.units import DICE_WORD, OneUnit, UnitsBeforeWord
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.skirmish.model.events import DamageChanged, ShieldChanged, WeaponsChanged
from refconsole.games.skirmish.model.game_data import CLAUSE_WORDS, SHIELD, USUAL
from refconsole.games.skirmish.model.state import Combatant, Fight
from refconsole.games.skirmish.rules.facts import MOST_WEAPONS

_TOPIC = "Combatants"
_SHIELD_NOTE = "one block a round"


def _carried(unit: Combatant) -> dict[str, str]:
    return unit.weapons | ({SHIELD: _SHIELD_NOTE} if unit.shield else {})


def _armory(state: Fight, chosen: Chosen) -> list[Candidate]:
    return [Candidate(*each) for each in (state.rules.weapons | {SHIELD: _SHIELD_NOTE}).items()]


def _armed(state: Fight, chosen: Chosen) -> list[Candidate]:
    return [
        Candidate(label, ", ".join(_carried(unit))) for label, unit in state.units.items() if _carried(unit)
    ]


def _belongings(state: Fight, chosen: Chosen) -> list[Candidate]:
    carried = _carried(state.units[chosen["unit"]]) if "unit" in chosen else {}
    return [Candidate(*each) for each in carried.items()]


class Arm(Action[Fight], frozen=True, kw_only=True):
    """Give combatants an extra weapon or a shield.

    Write the weapon's name and then its damage dice, or just the word `shield`. You can leave out the dice of
    a weapon that `help weapons` lists.

    To attack with the weapon, add `using` and its name to `shoot` or `strike`. An attack without `using`
    rolls the combatant's own `damage`.
    """

    verb = "arm"
    topic = _TOPIC
    example = "arm kaylia blaster 2d6-1"
    is_play = False
    units: Annotated[tuple[str, ...], UnitsBeforeWord(title="combatants", then_dice=True)]
    weapon: Annotated[str, Name(offer=_armory)]
    dice: Annotated[Dice | None, ANY_DICE] = None

    def perform(self, table: Table[Fight]) -> None:
        if self.weapon in (*CLAUSE_WORDS, *table.state.units) or DICE_WORD.fullmatch(self.weapon):
            raise Refusal(f"{self.weapon} cannot name a weapon. Give a name, then any dice: {self.example}")
        if self.weapon == SHIELD and self.dice:
            raise Refusal("A shield has no damage dice. Leave them out.")
        for label in self.units:
            if self.weapon == SHIELD:
                table.emit(ShieldChanged(label, shield=True))
                table.say(f"{label} carries a shield.")
            else:
                self._hand_weapon(table, table.state.units[label])

    def _hand_weapon(self, table: Table[Fight], unit: Combatant) -> None:
        rules = table.state.rules
        known = self.dice or (rules.weapons | table.state.arsenal(unit)).get(self.weapon)
        damage = str(known or rules.defaults.damage)
        if self.weapon == USUAL:
            table.emit(DamageChanged(unit.label, damage))
        elif len(weapons := unit.weapons | {self.weapon: damage}) > MOST_WEAPONS:
            raise Refusal(f"A combatant can carry at most {MOST_WEAPONS} weapons. Use disarm first.")
        else:
            table.emit(WeaponsChanged(unit.label, weapons))
        table.say(f"{unit.label} is armed: {self.weapon} {damage}{'' if known else ' (the house default)'}.")


class Disarm(Action[Fight], frozen=True, kw_only=True):
    """Take an extra weapon or a shield away from a combatant."""

    verb = "disarm"
    topic = _TOPIC
    example = "disarm kaylia shield"
    is_play = False
    unit: Annotated[str, OneUnit(title="combatant", offer=_armed)]
    weapon: Annotated[str, Word(offer=_belongings)]

    def perform(self, table: Table[Fight]) -> None:
        if self.weapon == SHIELD:
            table.emit(ShieldChanged(self.unit, shield=False))
        else:
            weapons = table.state.units[self.unit].weapons
            table.emit(
                WeaponsChanged(self.unit, {name: weapons[name] for name in weapons if name != self.weapon})
            )
        table.say(f"{self.unit} loses the {self.weapon}.")
