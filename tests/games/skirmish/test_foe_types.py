"""Types of combatant: a scenario's own, and those that come with the console."""

import pytest

from support.game_driver import GameDriver
from support.programs import call

HEAD = 'game = "skirmish"\ntitle = "Cave"\nsides = [{ name = "party" }, { name = "foes" }]\n'
GOBLIN = '[rules.types.goblin]\nlike = "opponent"\n'
HOUSE_FOES = ("thug", "hound", "drone", "trooper", "brute", "warlord")


@pytest.fixture
def scenario(tmp_path):
    def write(text, head=HEAD):
        (tmp_path / "cave.toml").write_text(head + text, encoding="utf-8")
        return tmp_path / "cave.toml"

    return write


def facts(game, label, keys):
    return [game[f"{label}.{key}"] for key in keys.split()]


def test_a_type_gives_its_facts_and_its_labels(scenario):
    game = GameDriver(scenario(GOBLIN + 'hd = 2\ndamage = "1d4"\nshield = true'), "add 2 Goblins")
    keys = "type name side hd vitality damage shield agility"
    assert facts(game, "goblin2", keys) == ["goblin", "Goblin", "foes", 2, 8, "1d4", True, 12]


@pytest.mark.parametrize(
    ("written", "given", "expected"),
    [
        ("vitality = 3", "armor 1", [3, 3]),
        ("vitality = 3", "vitality 9", [9, 9]),
        ("vitality = 3", "max-vitality 9", [9, 9]),
        ("max-vitality = 5", "vitality 2", [2, 5]),
        ("max_vitality = 5", "vitality 9", [9, 9]),
        ('vitality = "2d6"', "armor 1 roll 3 4", [7, 7]),
    ],
)
def test_a_units_own_vitality_wins_over_its_types(scenario, written, given, expected):
    game = GameDriver(scenario(GOBLIN + written), f"add goblin with {given}")
    assert facts(game, "goblin1", "vitality max_vitality") == expected


def test_a_copy_has_its_models_facts_but_not_its_name(scenario):
    path = scenario(GOBLIN + 'name = "Cave goblin"\narmor = 1\n[rules.types.goblin-chief]\nlike = "goblin"')
    game = GameDriver(path, "add cave goblin", "add goblin chief")
    assert facts(game, "goblin-chief1", "name armor") == ["Goblin chief", 1]
    assert game["goblin1.name"] == "Cave goblin"


def test_a_type_like_a_character_joins_the_party_and_rolls_under(scenario):
    game = GameDriver(scenario('[rules.types.scout]\nlike = "character"\nagility = 14'), "add scout")
    game.do("add thug", "shoot scout1 at thug1 roll 14 max 1", "encounter")
    assert facts(game, "scout1", "side level agility") == ["party", 1, 14]


def test_forces_and_force_lists_take_a_type(scenario, tmp_path):
    forces = 'forces = [{ to = "foes", type = "goblin", as = "snag" }, { to = "foes", type = "Thugs" }]\n'
    path = scenario(forces + GOBLIN + 'vitality = "1d2+4"')
    game = GameDriver(path)
    assert (game["snag.vitality"] in (5, 6), game["thug1.vitality"]) == (True, 4)
    (tmp_path / "foes.csv").write_text("Side,Unit,Count,Vitality\nfoes,Goblins,2,\nfoes,Hound,1,2d6\n")
    outcome = call("check", tmp_path / "foes.csv", "--scenario", path)
    assert (outcome.status, "foes: 5 units" in outcome.out) == (0, True), outcome


def test_a_scenario_that_names_opponents_means_every_type_of_them(scenario):
    head = HEAD.replace('"party" }', '"party", kills = ["opponent"] }')
    aim = 'objectives = [{ name = "x", for = "party", when = "destroyed", units = ["opponent"], points = 7 }]'
    game = GameDriver(scenario(aim, head), "add character as ana", "add thug", "hurt thug1 9 by ana")
    assert game["breakdown.party"] == {"kills": 4, "x": 7}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (GOBLIN + "vitallity = 3", "vitality"),
        (GOBLIN + 'vitality = "lots"', "Vitality must be a whole number"),
        (GOBLIN + "hd = 0", "from 1 to 99"),
        (GOBLIN + 'damage = "big"', "is not dice"),
        (GOBLIN + "agility = 12", "attributes follow from its hd"),
        (GOBLIN + "level = 2", "Give its hd instead"),
        (GOBLIN + "vitality = 9\nmax-vitality = 3", "over the max-vitality of 3"),
        ('[rules.types.goblin]\nlike = "oponent"', "Did you mean opponent?"),
        ('[rules.types.hidden]\nlike = "opponent"', "hidden is a keyword"),
        ('[rules.types."big rat"]\nlike = "opponent"', "Use one word"),
        ('[rules.types.character]\nlike = "opponent"', "cannot be of the other kind"),
    ],
)
def test_check_names_what_is_wrong_with_a_type(scenario, text, fault):
    outcome = call("check", scenario(text))
    assert outcome.status != 0
    assert fault in outcome.out + outcome.err


@pytest.mark.parametrize("code", HOUSE_FOES)
def test_the_foes_that_come_with_the_console_say_that_they_are_house_values(fight, code):
    game = fight()
    assert f"({code.capitalize()}, house values) joins foes" in game.do(f"add {code}")
    assert game[f"{code}1.name"] == code.capitalize()
