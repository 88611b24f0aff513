"""An amount is a number that may also be given as dice, such as the count in `add 1d6 marker`."""

import re

from refconsole.engine.dice.expression import Dice
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import capital, whole_number

Amount = int | Dice
_HAS_DICE = re.compile(r"(?<![^\W\d])d[0-9]", re.IGNORECASE)


def has_dice(text: str) -> bool:
    return bool(_HAS_DICE.search(text))


def read_amount(text: str, what: str, low: int, high: int) -> Amount:
    """Dice are refused only if no roll of them could be within the limits."""
    if not has_dice(text):
        return whole_number(text, what, low, high)
    dice = Dice.parse(text)
    if dice.highest < low or dice.lowest > high:
        raise Refusal(
            f"{capital(what)} must be from {low} to {high}, but {dice} gives {dice.lowest} to {dice.highest}."
        )
    return dice
