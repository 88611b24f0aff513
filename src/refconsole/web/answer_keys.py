"""A question as a phone shows it: one button for each face, total or answer."""

from attrs import frozen

from refconsole.engine.dice.questions import Question

_MOST_BUTTONS = 30


@frozen
class Key:
    word: str
    face: str
    effect: str = ""


def keys_of(question: Question) -> list[Key]:
    """Empty for a die with so many faces that it must be typed."""
    if question.dice is None:
        return [Key(each.word, each.word, each.effect) for each in question.alternatives]
    chart = question.charts[0] if question.charts else None
    effects = {number: band.effect for band in (chart.bands if chart else ()) for number in band.numbers}
    if takes_total(question):
        return [Key(f"={total}", str(total), effects.get(total, "")) for total in question.dice.totals(())]
    if chart and chart.of_totals:
        effects = {}
    faces = range(1, question.sides + 1) if question.sides <= _MOST_BUTTONS else ()
    return [Key(str(face), str(face), effects.get(face, "")) for face in faces]


def takes_total(question: Question) -> bool:
    """One tap then does for all the dice. With a bonus it would be unclear whether to add that."""
    dice, chart = question.dice, question.charts[0] if question.charts else None
    if not (dice and chart and chart.of_totals and chart.takes_number):
        return False
    return not dice.bonus and dice.lowest > 0 and len(dice.totals(())) <= _MOST_BUTTONS
