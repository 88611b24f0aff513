"""The faults of objectives, features, reinforcements and victory terms."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.programs import call
from support.scenario_faults import checked

HEAD = """game = "ogre"
title = "Test"
sides = [{ name = "red", players = ["ann"] }, { name = "blue" }]
forces = [{ to = "red", type = "gev", count = 2 }, { to = "blue", type = "cp", as = "post" }]
"""
BRIDGE = 'features = [{ type = "bridge" }]\n'


def objective(fields, when="exits", owner="red", name="x"):
    points = "" if "points" in fields else "points = 1, "
    return f'{BRIDGE}objectives = [{{ name = "{name}", for = "{owner}", when = "{when}", {points}{fields} }}]'


def arrivals(fields, row='type = "lt"'):
    return f"{BRIDGE}reinforcements = [{{ {fields}, table = [{{ {row} }}] }}]"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            objective('text = ""', owner="rde"),
            "objectives[1].for: There is no side, team or player 'rde'. Did you mean red?",
        ),
        (objective('text = ""', when="exit"), "objectives[1].when: It cannot be 'exit'. Did you mean exits?"),
        (
            objective('text = ""', name="kills"),
            "objectives[1].name: The score already has a line called kills",
        ),
        (objective('via = "west"', "held"), "objectives[1].via: It has an effect only with"),
        (objective("every_turn = true"), "objectives[1].every_turn: It has an effect only with"),
        (objective('units = ["post"]', "awarded"), "objectives[1].units: It has an effect only with"),
        (
            objective('units = ["psot"]', "destroyed"),
            "units[1]: There is no label or type 'psot'. Did you mean post?",
        ),
        (objective('units = ["post"]'), "units[1]: post is not red's"),
        (objective('units = ["bridge1"]'), "units[1]: bridge1 is a feature, and never leaves"),
        (objective('units = ["gev"]', "held"), "units[1]: gev is no feature"),
        (objective('units = ["bridge"]', "damaged"), "units[1]: bridge is never only damaged"),
        (
            objective("points = [{ points = 1 }, { until = 2, points = 3 }]"),
            "points[2]: The row before it covers",
        ),
        (
            arrivals('to = "bleu"'),
            "reinforcements[1].to: There is no side or player 'bleu'. Did you mean blue?",
        ),
        (arrivals('to = "ann", until = 3'), "reinforcements[1].until: It comes only once"),
        (arrivals('to = "ann", turn = 4, every = 1, until = 3'), "until: It is before the first turn"),
        (arrivals('to = "ann", roll = "six"'), "reinforcements[1].roll: 'six' is not dice"),
        (arrivals('to = "ann", roll = "d6"'), "reinforcements[1].roll: No row has on"),
        (arrivals('to = "ann"', 'on = 1, type = "lt"'), "table[1].on: Nothing is rolled"),
        (arrivals('to = "ann", roll = "d6"', 'on = "7-8", type = "lt"'), "table[1].on: 1d6 gives 1 to 6"),
        (arrivals('to = "ann", roll = "d6"', 'on = "4-2", type = "lt"'), "table[1].on: '4-2' is no range"),
        (arrivals('to = "ann"', 'type = "hevy tank"'), "table[1].type: There is no type of unit 'hevy tank'"),
        (arrivals('to = "ann"', 'type = "lt", squads = 3'), "table[1].squads: Only infantry come in squads"),
        (
            arrivals('to = "ann"', 'type = "inf", squads = 3, count = 2'),
            "squads: This is the total, so count",
        ),
        (
            '\nfeatures = [{ type = "twon" }]',
            "features[1].type: There is no type of feature 'twon'. Did you mean town?",
        ),
        (
            '\nfeatures = [{ type = "mine", side = "bleu" }]',
            "features[1].side: There is no side or player 'bleu'",
        ),
        ('\nvictory.ends_without = ["ann"]', "victory.ends_without[1]: There is no side or team 'ann'"),
        (
            '\nvictory.margins = [{ result = "a", winner = "rde" }]',
            "margins[1].winner: There is no side or team 'rde'",
        ),
        (
            '\nvictory.margins = [{ lead = 1, result = "a" }, { lead = 5, result = "b" }]',
            "margins[2]: The row before",
        ),
    ],
    ids=lambda value: value[:40] if ":" in value else "",
)
def test_a_fault_is_named_with_its_line_and_field(faults, text, fault):
    (found,) = faults(HEAD + text)
    assert found.startswith("6: ")
    assert fault in found


@pytest.mark.parametrize(
    ("side", "fault"),
    [
        ('name = "blue", kills = ["gve"]', "sides[2].kills[1]: There is no type of unit 'gve'"),
        ('name = "blue", team = "red"', "sides[2].team: red has already named a side"),
        ('name = "blue", color = "bleu"', "sides[2].color: It cannot be 'bleu'. Did you mean blue?"),
        (
            'name = "blue", players = [{ name = "ANN" }]',
            "sides[2].players[1]: ann has already named a player",
        ),
    ],
)
def test_a_fault_of_a_side_is_named(faults, side, fault):
    (found,) = faults(HEAD.replace('name = "blue"', side))
    assert found.startswith(f"3: {fault}")


def test_an_objective_may_name_a_label_that_a_reinforcement_brings(load):
    text = arrivals('to = "blue", turn = 2', 'type = "truck", as = "convoy", count = 2')
    text += "\n" + objective('units = ["convoy1-2", "Light Tanks"]', "destroyed").removeprefix(BRIDGE)
    assert load(HEAD + text).scenario.objectives[0].units == ("convoy1", "convoy2", "lt")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(on=st.text("0123456789-+, to–", max_size=8))
def test_any_range_of_totals_is_read_or_refused_at_its_place(on):
    _, faults = checked(HEAD + arrivals('to = "ann", roll = "2d6"', f'on = "{on}", type = "lt"'))
    assert {fault.place for fault in faults} <= {("reinforcements", 0, "table", 0, "on")}
    assert faults or any(character.isdigit() for character in on)


@pytest.mark.parametrize(
    ("terms", "result", "advice"),
    [
        ('victory.margins = [{ result = "A rout", winner = "red" }]', "a rout", None),
        ('victory.margins = [{ result = "A rout", winner = "red" }]', "a ruot", "Did you mean A rout?"),
        ('victory.margins = [{ result = "stalemate" }]', "stalemate", "only if you rule it"),
        ("rules.victory.levels = true", "Marginal Ogre victory", None),
        ("rules.victory.levels = true", "marginal Orge victory", "Did you mean marginal Ogre victory?"),
        ("", "blue wins on points", None),
    ],
)
def test_a_worth_for_no_win_gets_a_warning(write, terms, result, advice):
    outcome = call("check", write(f'{HEAD}{terms}\nvictory.worth = {{ "{result}" = 2 }}'))
    said = " ".join((outcome.out + outcome.err).split())
    assert outcome.status == 0 and ("No win is called" in said) == bool(advice)
    assert not advice or advice in said
