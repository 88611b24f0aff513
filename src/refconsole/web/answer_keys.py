"""A phone shows a question as buttons, with one for each face, total or answer."""

from fractions import Fraction

from attrs import frozen

from refconsole.engine.dice.questions import Question
from refconsole.engine.text.width import cut

_MOST_BUTTONS = 30
_LONGEST_EFFECT = 60


@frozen
class Key:
    word: str
    face: str
    effect: str = ""


def keys_of(question: Question) -> list[Key]:
    """Return the buttons for a question. A die with too many faces has none, and is typed instead."""
    if question.dice is None:
        return [Key(each.word, each.word, each.effect) for each in question.alternatives]
    is_total, keys = _takes_total(question), []
    faces = range(1, question.sides + 1) if question.sides <= _MOST_BUTTONS else ()
    for number in question.dice.totals() if is_total else faces:
        effect = cut(question.effect_of(number, is_total=is_total), _LONGEST_EFFECT)
        keys.append(Key(f"={number}" if is_total else str(number), str(number), effect))
    return keys


def prompt_of(question: Question) -> str:
    """The prompt without how to type its answers, since each has a button."""
    if _takes_total(question):
        return f"{question.prompt} Tap the total."
    return question.lead or question.prompt


def chances_of(question: Question) -> dict[str, Fraction]:
    """Return the chance of each result of the next roll."""
    chances: dict[str, Fraction] = {}
    for band in question.charts[0].bands if question.charts else ():
        chances[band.effect] = chances.get(band.effect, Fraction(0)) + band.chance
    return chances


def _takes_total(question: Question) -> bool:
    """Return whether the player taps the total of the dice, and not each die.

    A roll with a bonus never does, since it would be unclear whether to add the bonus.
    """
    dice, chart = question.dice, question.charts[0] if question.charts else None
    if not (dice and chart and chart.of_totals and chart.takes_number):
        return False
    return not dice.bonus and dice.lowest > 0 and len(dice.totals(())) <= _MOST_BUTTONS
