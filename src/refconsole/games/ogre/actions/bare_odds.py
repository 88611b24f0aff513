"""`odds 7 3`: the combat table for two strengths, with no units."""

from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.dice.questions import Roll
from refconsole.engine.parameters.types import Number
from refconsole.engine.table import Table
from refconsole.games.ogre.actions.attackers_parameter import MOST_STRENGTH
from refconsole.games.ogre.model.game_data import CERTAIN, HOPELESS, Result
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.combat import apply_ruling, odds_name, read_table
from refconsole.games.ogre.rules.rulings import DIE, SHIFT, Ruling

_OUTCOMES: dict[Result, str] = {"X": "destroyed", "D": "disabled", "NE": "none"}


class BareOdds(Action[Board], frozen=True, kw_only=True):
    """Show the chances of an attack strength against a vehicle with a given defense."""

    verb = "odds"
    has_odds = True
    is_play = False
    attack: Annotated[int, Number(low=1, high=MOST_STRENGTH)]
    defense: Annotated[int, Number(high=MOST_STRENGTH)]
    shift: Annotated[int, SHIFT] = 0
    die: Annotated[int, DIE] = 0

    def perform(self, table: Table[Board]) -> None:
        rules = table.state.rules
        plain = rules.column(self.attack, self.defense)
        column, ruled = apply_ruling(rules, plain, Ruling(self.shift, self.die))
        roll = Roll(
            "fire",
            f"{self.attack} against {self.defense}: {odds_name(plain)}{ruled}",
            read=lambda face: _OUTCOMES[read_table(rules, column, face + self.die)],
            show=lambda outcome: "no effect" if outcome == "none" else outcome,
        )
        if column in (CERTAIN, HOPELESS):
            table.say(f"{roll.prompt}, no roll: {roll.show(roll.read(1))}.")
            table.settle(roll.read(1))
        else:
            table.settle(table.roll(roll).result)
