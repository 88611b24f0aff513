"""Conceding, ruling a result, and who is credited with points."""

import csv

import pytest

from refconsole.web.live.pages import Pages
from support.game_driver import GameDriver
from support.phones import common_page
from support.programs import board, call, play

THREE = ("side green", "add hvy to red", "add hvy to blue", "add hvy to green")
RAID = """
game = "ogre"
title = "Raid"
sides = [{ name = "red", players = ["ann", "bob"] }, { name = "blue", players = ["cat"] }]
forces = [
    { to = "ann", type = "hvy" }, { to = "bob", type = "lt" }, { to = "cat", type = "mk3" },
    { to = "cat", type = "gev", count = 2 },
]
setup = ["set ogre1.treads 40", "destroy gev2", "award 2 to blue"]
objectives = [
    { name = "hunt", for = "red", when = "destroyed", units = ["gev"], points = 30 },
    { name = "alive", for = "blue", when = "survives", units = ["gev1"], points = 7 },
    { name = "spy", for = "ann", when = "awarded", points = 1, secret = true },
    { name = "spy", for = "cat", when = "awarded", points = 1, secret = true },
]
"""


def outcome(game):
    return game["result"], game["winner"], game["ruled"]


@pytest.mark.parametrize("scenario", ["mark-iii-attack", "ambush"])
def test_the_last_camp_left_wins_and_undo_takes_that_back(scenario):
    game = GameDriver(scenario)
    first, second = game["score"]
    game.do(f"award 9 to {first}", f"concede {first}")
    assert outcome(game) == (f"{first} concedes", second, True)
    game.refuse("end", "The game is over")
    game.refuse(f"concede {second}", "no enemy left")
    game.do("undo")
    assert outcome(game) == (None, None, False)


def test_a_side_that_concedes_takes_no_turn_scores_for_nobody_and_cannot_win():
    game = GameDriver("ogre-blank", *THREE, "award 50 to red", "remind 2 Night falls", "concede red")
    assert (game["side"], game["result"], game["conceded"]) == ("blue", None, ["red"])
    game.do("fire hvy2 at hvy1 roll 6", "end", "award 1 to green")
    assert "Night falls" in game.do("end")
    assert (game["turn"], game["side"], game["score.blue"]) == (2, "blue", 0)
    game.refuse("finish for red", "red conceded")
    game.do("finish")
    assert outcome(game) == ("green wins on points", "green", False)


def test_its_combatants_lose_their_turns():
    game = GameDriver("skirmish-blank", "side wolves", "add character as kay with initiative 9")
    game.do(
        "add opponent as merc with initiative 5", "add opponent to wolves as wolf", "next", "concede foes"
    )
    assert game["current"] == "wolf"
    game.do("next", "next", "hurt merc 1 by kay")
    assert (game["current"], game["score.party"]) == ("wolf", 0)
    game.do("hurt wolf 99")
    assert game["winner"] == "party"


def test_a_player_stands_only_for_a_side_of_their_own(write):
    game = GameDriver(write(RAID))
    game.refuse("concede ann", "without bob")
    game.do("concede cat")
    assert (outcome(game), game["breakdown.blue"]) == (("blue concedes", "red", True), {"awards": 2})


@pytest.mark.parametrize(
    ("line", "result", "winner", "remark"),
    [
        ("finish for blue", "blue wins", "blue", "Ruled by the referee."),
        ("finish for red as Bogged down.", "Bogged down", "red", "Ruled by the referee: red wins."),
        ("finish draw", "draw", None, "Ruled by the referee."),
        ("finish draw as honours even", "honours even", None, "Ruled by the referee: draw."),
        ("concede red", "red concedes", "blue", "Conceded, so blue wins."),
    ],
)
def test_a_ruled_result_scores_the_last_objectives_and_is_reported_as_such(
    write, tmp_path, line, result, winner, remark
):
    path = tmp_path / "game.json"
    play(path, line, new=write(RAID))
    seen = board(path, "--public")
    assert (seen["result"], seen["winner"], seen["ruled"]) == (result, winner, True)
    assert seen["breakdown"]["blue"]["alive"] == seen["breakdown"]["cat"]["alive"] == 7
    call("report", path, "-o", tmp_path / "report.md")
    assert remark in (tmp_path / "report.md").read_text(encoding="utf-8")
    assert remark in call("status", path).out


def test_a_result_can_be_overruled_but_not_half_given():
    game = GameDriver("ogre-blank", *THREE, "finish")
    game.refuse("finish for red draw", "A draw has no winner")
    game.refuse("finish as well played", "Say who has won")
    game.do("finish for green")
    assert outcome(game) == ("green wins", "green", True)


def test_a_ruling_that_names_a_hidden_unit_is_told_plainly(tmp_path):
    path = tmp_path / "game.json"
    play(path, "add gev to red as zzlurker hidden", "finish for red as zzlurker got through")
    assert board(path, "--public")["result"] == "red wins"
    call("report", path, "-o", tmp_path / "report.html")
    assert "zzlurker" not in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_set_up_scores_only_awards_and_a_worn_unit_is_worth_what_it_has_left(write):
    game = GameDriver(write(RAID), "note nothing yet")
    assert (game["score"], game["players.cat.score"]) == ({"red": 0, "blue": 2}, 0)
    game.do("set ogre1.treads 30", "set ogre1.treads 35")
    assert game["score.red"] == 5
    game.do("destroy ogre1")
    assert game["score.red"] == 100 - 5


@pytest.mark.parametrize(
    ("lines", "shares"),
    [
        (["fire hvy1 lt1 at gev1 roll 6"], (20, 10)),
        (["fire lt1 at gev1 roll 3", "fire hvy1 at gev1 roll 6"], (15, 15)),
    ],
)
def test_an_objective_is_shared_as_its_kill_is_and_the_side_gets_it_once(write, lines, shares):
    game = GameDriver(write(RAID), *lines)
    assert (game["breakdown.ann.hunt"], game["breakdown.bob.hunt"]) == shares
    assert game["breakdown.red.hunt"] == 30


def test_the_preview_of_finish_names_each_objective_that_is_not_awarded(write):
    game = GameDriver(write(RAID), "award spy to ann")
    assert "Not awarded: spy (cat)." in game.preview("finish").warnings


def test_a_skirmish_calls_its_points_damage_but_keeps_the_key(tmp_path):
    path = tmp_path / "game.json"
    *_, reply = play(
        path,
        "add character as kay",
        "add opponent as rat",
        "hurt rat 2 by kay",
        "score",
        new="skirmish-blank",
    )
    assert "damage +2" in str(reply["text"])
    assert board(path)["breakdown"]["party"] == {"kills": 2}
    call("report", path, "-o", tmp_path / "report.csv")
    rows = csv.DictReader((tmp_path / "report.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["text"] for row in rows if row["section"] == "side points"] == ["kills"]


def test_players_are_told_of_an_unseen_attacker(tmp_path):
    path = tmp_path / "game.json"
    play(path, "add hwz to red as zzsniper hidden", "add lt to blue", "fire zzsniper at lt1 roll 6")
    call("report", path, "-o", tmp_path / "report.csv")
    report = (tmp_path / "report.csv").read_text(encoding="utf-8")
    assert "lost to an unseen attacker" in report
    assert "lt1 is hit by an unseen attacker." in report
    assert "zzsniper" not in report


def test_every_screen_of_a_game_with_levels_gives_the_level_as_things_stand():
    game = GameDriver("mark-iii-attack", "destroy cp1")
    pages = Pages(game.host.record, game.host.play.timeline)
    assert "marginal Ogre victory" in common_page(game.host)
    assert "As things stand: marginal Ogre victory." in pages.scoreboard("").page()
    assert "As things stand: marginal Ogre victory." in str(game.host.submit("score").pages)


def test_a_team_that_conceded_does_not_win_by_its_targets(write):
    sides = "{ name = 'red', team = 'axis' }, { name = 'blue' }, { name = 'green' }"
    text = f"game = 'ogre'\ntitle = 'T'\nsides = [{sides}]\nforces = [{{ to = 'blue', type = 'hvy' }}]\n"
    game = GameDriver(write(text + "victory.targets.axis = ['hvy1']"), "concede axis", "destroy hvy1")
    assert game["result"] is None
