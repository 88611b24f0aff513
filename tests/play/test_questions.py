"""An open question: what may be typed meanwhile, and how it outlives its console."""

import json

import pytest

from support.game_driver import GameDriver
from support.programs import board, call, play

BOARD = ("add 3 hvy to red", "add mk3 to blue")
ATTACK = "fire hvy1-3 at ogre1.treads"


@pytest.fixture
def referee():
    referee = GameDriver("ogre-blank", *BOARD)
    referee.ask(f"{ATTACK} roll 5")
    return referee


def test_status_shows_the_board_from_before_the_action(referee):
    referee.ask("status")
    assert (referee["step"], referee["phase"], referee["ogre1.treads"]) == (2, "move", 45)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("note hello", "A question is open"),
        ("redo", "A question is open"),
        ("goto 1", "A question is open"),
        ("end", "A question is open"),
        ("7", "1 to 6, not 7"),
        ("5 5 5", "leaves '5' over"),
        ("back back", "No answer is left to take back"),
        ("x", "'x' is not a die"),
    ],
)
def test_other_commands_and_wrong_answers_leave_it_open(referee, line, reason):
    referee.refuse(line, reason)
    referee.do("roll 1 1")
    assert referee["ogre1.treads"] == 41


def test_undo_only_cancels_it(referee):
    referee.do("undo")
    assert (referee["step"], referee["question"]) == (2, None)


def test_an_empty_line_rolls_nothing(referee):
    assert referee.host.question == referee.ask("")


def test_a_comment_is_previewed_as_the_nothing_that_it_does(referee):
    preview = referee.host.preview("# back in a minute")
    assert (preview.error, preview.question) == ("", referee.ask("# back in a minute"))


def test_it_is_answered_across_three_sittings(tmp_path):
    asked = play(path := tmp_path / "game.json", *BOARD, ATTACK, "hvy3=6")[-1]["question"]
    assert board(path)["question"] == asked
    play(path, "5")
    play(path, "1")
    assert (board(path)["step"], board(path)["units"]["ogre1"]["treads"]) == (3, 37)


def test_an_amend_that_waits_outlives_its_console(tmp_path):
    play(path := tmp_path / "game.json", *BOARD, "note oops", "award 9 to blue", f"amend 3 {ATTACK} roll 5")
    play(path, "5 5")
    assert (board(path)["units"]["ogre1"]["treads"], board(path)["score"]["blue"]) == (33, 9)


@pytest.mark.parametrize("change", [{"key": "another"}, {"command": "vanish hvy1"}, {"command": "undo"}])
def test_one_that_the_rules_no_longer_ask_is_cancelled_with_a_message(tmp_path, change):
    play(path := tmp_path / "game.json", *BOARD, f"{ATTACK} roll 5")
    document = json.loads(path.read_bytes())
    path.write_text(json.dumps(document | {"pending": document["pending"] | change}), encoding="ascii")
    assert board(path)["question"] is None
    assert "was cancelled" in call("run", path).err
    assert (call("run", path).err, len(json.loads(path.read_bytes())["discarded"])) == ("", 1)


def test_a_whole_command_is_never_taken_for_a_label_that_it_begins():
    referee = GameDriver("skirmish-blank", "add character as helper", "add opponent as merc")
    asked = referee.ask("shoot helper at merc roll 20 wound")
    assert referee.ask("help") == asked
    assert referee.ask("helpe") != asked
