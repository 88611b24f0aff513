from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import percent

small_dice = st.builds(Dice, st.integers(1, 4), st.integers(1, 7), st.integers(-9, 9))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("d6", Dice(1, 6)),
        ("D20", Dice(1, 20)),
        ("1d6+1", Dice(1, 6, 1)),
        (" 2d6 - 1 ", Dice(2, 6, -1)),
        ("2d6\u22121", Dice(2, 6, -1)),
        ("3d6+0", Dice(3, 6)),
        ("9+2d6", Dice(2, 6, 9)),
        ("1d20+-5", Dice(1, 20, -5)),
        ("1d8 + d6 - 2d4", Dice(1, 8, 0, ((1, 6), (-2, 4)))),
        ("1", Dice(0, 1, 1)),
    ],
)
def test_dice_are_read_as_people_write_them(text, dice):
    assert Dice.parse(text) == dice


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "is not dice"),
        ("d", "is not dice"),
        ("0d6", "1 to 100, not '0'"),
        ("d0", "1 to 1000, not '0'"),
        ("-1d6", "is not dice"),
        ("d6+", "is not dice"),
        ("d6++1", "is not dice"),
        ("60d6+60d4", "not '120'"),
        ("1.5d6", "is not dice"),
        ("101d6", "1 to 100, not '101'"),
        ("d1001", "1 to 1000, not '1001'"),
        ("d٦", "is not dice"),
        ("9" * 5000 + "d6", "1 to 100, not '999"),
    ],
)
def test_what_is_not_dice_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        Dice.parse(text)


@given(st.text() | st.from_regex(r"[0-9]{0,4}[dD][0-9]{0,5} ?[-+]? ?[0-9]{0,6}", fullmatch=True))
def test_any_text_is_dice_that_spell_back_or_is_refused(text):
    try:
        dice = Dice.parse(text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert Dice.parse(str(dice)) == dice


@given(small_dice)
def test_the_ways_to_each_total_are_those_found_by_counting(dice):
    throws = product(range(1, dice.sides + 1), repeat=dice.count)
    assert dice.ways() == Counter(sum(faces) + dice.bonus for faces in throws)


@given(small_dice, st.sampled_from([None, min, max]))
def test_a_rolls_branches_are_those_found_by_counting(dice, keep):
    roll = Roll("key", "Prompt", dice, read=lambda number: number % 3, keep=keep)
    throws = list(product(range(1, dice.sides + 1), repeat=dice.count))
    counted = Counter(roll.from_faces(faces).result for faces in throws)
    branches = {throw.result: chance for throw, chance in roll.branches()}
    assert branches == {result: Fraction(ways, len(throws)) for result, ways in counted.items()}


def test_the_bands_of_one_die_are_in_faces_and_of_several_in_totals():
    def read(total):
        return "high" if total >= 6 else "low"

    assert str(Roll("key", "Prompt", Dice(1, 6, 1), read).chart()) == "1-4 low 66.67%, 5-6 high 33.33%"
    assert str(Roll("key", "Prompt", Dice(2, 4, 1), read).chart()) == "3-5 low 37.5%, 6-9 high 62.5%"


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/1000000", "<0.01%"),
        ("279/400", "69.75%"),
        ("999999/1000000", ">99.99%"),
        ("1", "100%"),
    ],
)
def test_a_percentage_is_0_or_100_only_when_that_is_exact(chance, shown):
    assert percent(Fraction(chance)) == shown


@pytest.mark.parametrize("dice", ["1d6", "1d6+2", "2d6-1", "1d6+1d4", "1d6-1d4+3", "7-1d6", "13-2d6"])
def test_each_number_on_a_chart_is_a_whole_answer_with_the_effect_shown(dice):
    roll = Roll("key", "Prompt", Dice.parse(dice), lambda total: "high" if total > 4 else "low")
    chart = roll.chart()
    assert len(chart.bands) == 2
    for band in chart.bands:
        for number in band.numbers:
            assert next(AnswerQueue(typed=[chart.word(number)]).throws([roll])).result == band.effect


def test_a_chart_of_several_dice_has_totals_with_their_chances():
    chart = Roll("key", "Prompt", Dice(2, 6), lambda total: "seven" if total == 7 else "other").chart()
    assert [(str(band), band.chance * 36) for band in chart.bands] == [("2-6", 15), ("7", 6), ("8-12", 15)]
    assert chart.word(7) == "=7"
    assert str(chart) == "2-6 or 8-12 other 83.33%, 7 seven 16.67%"


@settings(max_examples=60, derandomize=True)
@given(st.integers(0, 9), st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(1, 6)), max_size=3))
def test_a_sum_of_any_terms_spells_back_and_has_the_totals_found_by_counting(flat, terms):
    dice = Dice.parse(str(flat) + "".join(f"{sign:+}d{sides}" for sign, sides in terms))
    throws = product(*([sign * face for face in range(1, sides + 1)] for sign, sides in terms))
    assert dice.ways() == Counter(flat + sum(faces) for faces in throws)
    assert Dice.parse(str(dice)) == dice
