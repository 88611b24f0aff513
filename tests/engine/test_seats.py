"""Players who hand over, leave, or take somebody's chair."""

import pytest

from support.game_driver import GameDriver


@pytest.fixture
def referee():
    seats = (
        "player erin on red",
        "player gus on red",
        "add 2 hvy to erin",
        "add hvy to gus",
        "add 2 gev to blue",
    )
    return GameDriver("ogre-blank", *seats)


def test_a_new_player_in_the_chair_has_its_share_of_a_later_kill(referee):
    referee.do(
        "fire hvy1 at gev1 roll 2",
        'rename erin "Erica Lee"',
        "player erin on blue",
        "fire hvy3 at gev1 roll 6",
    )
    assert referee["players"] == {
        "erica-lee": {"side": "red", "score": 3, "name": "Erica Lee"},
        "gus": {"side": "red", "score": 3},
        "erin": {"side": "blue", "score": 0},
    }


def test_two_seats_never_share_a_word(referee):
    referee.refuse("rename erin GUS", "gus has already named a player")
    referee.refuse("rename red Reds", "red is a side")
    referee.do("rename erin Erin")
    assert referee["players.erin.name"] == "Erin"


def test_one_who_left_keeps_the_score_gets_no_units_and_can_come_back(referee):
    referee.do("fire hvy1 at gev1 roll 6", "remove erin")
    assert (referee["hvy1.player"], referee["players.erin"]) == (
        None,
        {"side": "red", "score": 6, "left": True},
    )
    referee.refuse("add hvy to erin", "erin has left the game")
    referee.refuse("remove erin", "already left")
    referee.do("player erin on red", "give red to erin")
    assert [referee[f"hvy{number}.player"] for number in (1, 2, 3)] == ["erin", "erin", "gus"]
    assert referee["players.erin"] == {"side": "red", "score": 6}


def test_handing_over_everything_needs_something_to_hand_over_and_the_same_side(referee):
    referee.refuse("give red to gus", "No units without a player belong to red")
    referee.refuse("give erin to blue", "hvy1-2 would change sides")


def test_status_lists_a_players_or_a_sides_units(referee):
    def listed(party):
        return [row[0] for row in referee.host.submit(f"status {party}").pages[0].rows]

    assert (listed("erin"), listed("red")) == (["hvy1", "hvy2"], ["hvy1", "hvy2", "hvy3"])


@pytest.mark.parametrize("word", ["via", "for", "claim", "mine", "score", "nobody", "trip"])
def test_a_name_wins_over_a_newer_word(word):
    unit = GameDriver("ogre-blank", f"add gev to red as {word}", f"exit {word}")
    assert unit["units"][word]["status"] == "exited"
    player = GameDriver(
        "ogre-blank", f"player {word} on red", f"award 3 to {word}", f"award 1 {word}", "add marker"
    )
    player.do(f"claim marker1 {'for ' * (word != 'for')}{word}")
    assert (player["players"][word]["score"], player["features.marker1.player"]) == (4, word)
