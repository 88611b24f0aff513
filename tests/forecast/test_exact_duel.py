"""A duel's forecast against its exact answer, worked out here from the rules, without refconsole."""

import json
from collections import defaultdict
from functools import cache
from itertools import product
from math import sqrt

import pytest

from support.programs import call
from support.sweeps import first_of

DUEL = """
game = "skirmish"
title = "Duel"
sides = [{ name = "party" }, { name = "foes" }]

[[forces]]
to = "party"
type = "character"
as = "kay"
with = { level = 1, physique = 8, agility = 12, vitality = 5, damage = "1d4", shield = true }

[[forces]]
to = "foes"
type = "opponent"
as = "orc"
with = { hd = 2, vitality = 5, damage = "1d4", armor = 1 }
"""
FUMBLE, MISS, HIT, CRITICAL = range(4)


def under(score):
    """Kay is one Level below the orc's HD, so her 1 misses."""
    return (MISS, *[HIT] * (score - 2), CRITICAL, *[MISS] * (19 - score), FUMBLE)


KAY_SHOOTS, KAY_BLOCKS = under(12), under(8)
ORC_ATTACKS = (FUMBLE, *(HIT if face + 1 > 12 else MISS for face in range(2, 20)), CRITICAL)


@cache
def chances(faces, is_hindered):
    """A Negative Die keeps the worse of two."""
    results = [min(pair) for pair in product(faces, faces)] if is_hindered else faces
    return {result: results.count(result) / len(results) for result in range(4)}


@cache
def turn(faces, hindered, armor, blocked):
    """The chance of each damage dealt, with the turns of Negative Die that the attacker then has left."""
    ends, left = defaultdict(float), max(0, hindered - 1)
    for result, chance in chances(faces, hindered > 0).items():
        if result == FUMBLE:
            for rounds in range(1, 7):
                ends[0, max(left, rounds)] += chance / 6
        elif result == MISS:
            ends[0, left] += chance
        else:
            ends[0, left] += chance * blocked
            for die in range(1, 5):
                ends[die + 4 * (result == CRITICAL) - armor, left] += chance * (1 - blocked) / 4
    return ends


def exact():
    """Kay's chance of winning, and the chance of ending in each round. The orc acts first."""
    boards, wins, lengths = {(5, 5, 0, 0): 1.0}, 0.0, defaultdict(float)
    for number in range(1, 61):
        middle, after = defaultdict(float), defaultdict(float)
        for (kay, orc, kays, orcs), chance in boards.items():
            block = chances(KAY_BLOCKS, kays > 0)
            for (damage, left), share in turn(ORC_ATTACKS, orcs, 0, block[HIT] + block[CRITICAL]).items():
                if damage >= kay:
                    lengths[number] += chance * share
                else:
                    middle[kay - damage, orc, kays, left] += chance * share
        for (kay, orc, kays, orcs), chance in middle.items():
            for (damage, left), share in turn(KAY_SHOOTS, kays, 1, 0).items():
                if damage >= orc:
                    lengths[number] += chance * share
                    wins += chance * share
                else:
                    after[kay, orc - damage, left, orcs] += chance * share
        boards = after
    assert sum(boards.values()) < 1e-6
    return wins, lengths


@pytest.mark.parametrize("fights", first_of([400, 3000]))
def test_a_duel_comes_out_as_the_exact_answer_says(write, fights):
    wins, lengths = exact()
    mean = sum(rounds * chance for rounds, chance in lengths.items())
    spread = sqrt(sum((rounds - mean) ** 2 * chance for rounds, chance in lengths.items()))

    found = json.loads(call("forecast", write(DUEL), "--fights", fights, "--seed", 1, "--json").out)

    assert abs(found["wins"]["party"] - wins) < 3 * sqrt(wins * (1 - wins) / fights)
    assert abs(found["rounds"] - mean) < 3 * spread / sqrt(fights)
    assert found["down"] == {"kay": found["wins"]["foes"], "orc": found["wins"]["party"]}
    assert (found["fights"], found["undecided"], found["draws"]) == (fights, 0, 0)
