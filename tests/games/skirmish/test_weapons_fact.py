"""The further weapons as a fact."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from refconsole.engine.refusal import Refusal
from refconsole.games.skirmish.rules.facts import WEAPONS
from support.game_driver import GameDriver


def test_weapons_are_given_and_replaced_as_a_fact():
    game = GameDriver("skirmish-blank", "add character as kay with weapons rifle/knife:1d4 level 2")
    assert game["kay.weapons"] == {"rifle": "1d6+1", "knife": "1d4"}
    game.do("set kay.weapons knife/net")
    assert game["kay.weapons"] == {"knife": "1d4", "net": "1d6"}
    game.do("set kay.weapons none")
    assert game["kay.weapons"] == {}
    game.refuse("set kay.weapons shield", "Give it as the fact shield")


def test_weapons_are_read_as_people_list_them():
    assert WEAPONS.read("Long Sword (1d8 + 1), knife d4 and rifle") == "long-sword:1d8+1/knife:1d4/rifle"


@given(
    st.lists(st.sampled_from(["axe", "none", "no", "1d6", "d", "+", "1", *":/,( )-"]), max_size=8).map(
        "".join
    )
)
def test_any_weapons_are_refused_or_read_back_the_same(text):
    spelled = None
    with suppress(Refusal):
        spelled = WEAPONS.read(text)
    assert spelled is None or WEAPONS.read(spelled) == spelled
