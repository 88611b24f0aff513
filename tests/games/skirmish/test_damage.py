import pytest


@pytest.mark.parametrize(
    ("damage", "dice", "lost"),
    [
        ("1d6+1", "4", 5),
        ("1d6+1", "=4", 4),
        ("1d6+1", "7", 7),
        ("D6", "3", 3),
        ("2d6 - 1", "3 4", 6),
        ("1d3-2", "1", 0),
    ],
)
def test_damage_is_any_dice_and_never_heals(fight, damage, dice, lost):
    referee = fight(
        f"add character as a with damage {damage}", "add opponent as b with vitality 15 max-vitality 20"
    )
    referee.do(f"shoot a at b roll 5 {dice}")
    assert referee["b.vitality"] == 15 - lost


def test_armor_comes_off_a_hit_once_and_not_off_hurt(duel):
    duel.do("set merc1.armor 3", "shoot kaylia at merc1 roll 5 2")
    assert duel["merc1.vitality"] == 30
    duel.do("shoot kaylia at merc1 roll 10 max 2")
    assert duel["merc1.vitality"] == 25
    duel.do("hurt merc1 2")
    assert duel["merc1.vitality"] == 23


@pytest.mark.parametrize(
    ("arming", "weapon", "dice"),
    [
        ("pistol", "pistol", "1d6"),
        ("rifle", "rif", "1d6+1"),
        ("axe", "axe", "1d6+1"),
        ("shield", "unarmed", "1d3"),
        ("Blaster 2d6 - 1", "blaster", "2d6-1"),
        ("knife d4", "knife", "1d4"),
        ("club", "club", "1d6"),
    ],
)
def test_a_further_weapon_is_used_only_when_named(duel, arming, weapon, dice):
    duel.do("set kaylia.damage 1d8", f"arm kaylia {arming}")
    assert str(duel.preview(f"strike kaylia at merc1 using {weapon} roll 5").question.dice) == dice
    assert str(duel.preview("strike kaylia at merc1 roll 5").question.dice) == "1d8"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("arm kaylia d6", "d6 cannot name a weapon"),
        ("arm kaylia with", "with cannot name a weapon"),
        ("arm merc1 merc2", "merc2 cannot name a weapon"),
        ("arm kaylia shield 1d6", "shield has no damage dice"),
    ],
)
def test_a_weapon_needs_a_name_that_can_be_used(duel, line, reason):
    duel.refuse(line, reason)


def test_disarm_takes_a_weapon_or_the_shield(duel):
    duel.do("arm merc1-2 rifle", "arm merc1 shield", "disarm merc1 rifle", "disarm merc1 shield")
    assert (duel["merc1.weapons"], duel["merc1.shield"], duel["merc2.weapons"]) == (
        {},
        False,
        {"rifle": "1d6+1"},
    )


def test_a_shield_is_asked_about_before_anything_else(duel):
    duel.do("arm kaylia shield", "shoot merc1 at kaylia roll 5")
    assert [each.word for each in duel.ask("shoot merc1 at kaylia roll 20").alternatives] == ["block", "take"]
    duel.do("block 4")
    assert duel["kaylia.vitality"] == 30


@pytest.mark.parametrize(("face", "blocked"), [(3, False), (4, True), (12, True), (13, False), (20, False)])
def test_a_block_is_a_physique_test_against_the_gap(fight, face, blocked):
    referee = fight("add character as a with physique 12 shield yes", "add opponent as b with hd 4")
    referee.do(f"strike b at a roll 15 block {face} {'' if blocked else 2}")
    assert referee["a.vitality"] == (13 if blocked else 11)


@pytest.mark.parametrize("first_try", ["block 5", "block 19 1"])
def test_a_shield_has_one_try_a_round(duel, first_try):
    hit = "shoot merc1 at kaylia roll 15"
    duel.do("arm kaylia shield", f"{hit} take 1", f"{hit} {first_try}")
    assert duel.preview(hit).question.key == "damage"
    duel.do("end")
    assert duel.preview(hit).question.key == "shield"


def test_healing_brings_back_the_fallen_and_stops_at_the_maximum(duel):
    duel.do("hurt merc1-2 99")
    assert (duel["merc1.status"], duel["merc1.vitality"]) == ("down", 0)
    duel.do("heal merc1-2 2", "heal merc2 99")
    assert (duel["merc1.status"], duel["merc1.vitality"], duel["merc2.vitality"]) == ("active", 2, 30)


def test_only_force_heals_the_dead(duel):
    duel.do("set merc1.status dead")
    duel.refuse("heal merc1 3", "merc1 is dead")
    duel.do("heal merc1 3 force")
    assert duel["merc1.status"] == "active"


def test_side_and_player_score_the_vitality_taken_from_enemies(duel):
    duel.do("player ann on party", "give kaylia to ann", "set merc2.vitality 2", "set merc1.armor 1")
    duel.do("shoot kaylia at merc1 roll 5 4", "shoot kaylia at merc2 roll 5 6", "award 10 to ann")
    duel.do("hurt merc1 1", "hurt merc1 2 by kaylia", "shoot merc1 at merc2 roll 15 1 force")
    assert duel["score"] == {"party": 17, "foes": 0}
    assert duel["players.ann.score"] == 17


def test_the_last_side_standing_wins_until_another_gets_up(duel):
    duel.do("hurt merc1 99")
    assert duel["result"] is None
    duel.do("hurt merc2 99")
    assert duel["winner"] == "party"
    duel.do("heal merc2 1")
    assert duel["result"] is None
    duel.do("hurt kaylia merc2 99")
    assert "draw" in duel["result"]


def test_a_side_loses_by_leaving_the_fight_but_not_the_set_up(duel):
    duel.do("remove merc1-2")
    assert duel["result"] is None
    duel.do("undo", "next", "remove merc1-2")
    assert duel["winner"] == "party"


def test_calling_time_settles_it_on_points(duel):
    duel.do("shoot merc1 at kaylia roll 15 1", "finish")
    assert duel["result"] == "foes wins on points"


@pytest.mark.parametrize("dice", ["5 1", "10 max 6", "20 wound ana 6"])
def test_a_weapon_that_cannot_hurt_still_hits(fight, dice):
    referee = fight("add character as ana with damage 1d6-6", "add opponent as rat")
    assert "takes 0" in referee.do(f"shoot ana at rat roll {dice}", "hurt rat 1 by ana")
