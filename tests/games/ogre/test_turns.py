"""Phases, recovery, and the drift between the ends of a big table."""

import pytest

from support.game_driver import GameDriver


def where(referee):
    return referee["turn"], referee["side"], referee["phase"]


def test_next_walks_the_phases_and_the_turn_rises_when_all_have_played(board):
    referee = board("", "", "side green")
    seen = [(referee.do("next"), where(referee))[1] for _ in range(9)]
    assert seen[:3] == [(1, "red", "fire"), (1, "red", "move2"), (1, "blue", "move")]
    assert (seen[5], seen[8]) == ((1, "green", "move"), (2, "red", "move"))


def test_fire_advances_the_phase_and_a_ram_does_not(board):
    referee = board("mk3", "2 hvy", "ram ogre1 at hvy1 roll 1")
    assert referee["phase"] == "move"
    referee.do("fire ogre1.main at hvy2 roll 1")
    assert referee["phase"] == "fire"


def test_an_action_from_an_earlier_phase_is_accepted_with_a_note(board):
    referee = board("mk3", "2 hvy", "next", "next")
    assert "earlier movement phase" in referee.do("ram ogre1 at hvy1 roll 1")
    assert "earlier fire phase" in referee.do("fire ogre1.main at hvy2 roll 1")
    assert referee["phase"] == "move2"


def test_end_names_what_has_not_fired(board):
    referee = board("3 hvy, truck", "shvy", "fire hvy1 at shvy1 roll 1")
    assert "Not fired: hvy2-3." in referee.do("end")


def test_end_does_not_say_that_an_ogre_with_guns_left_has_not_fired(board):
    said = board("mk3, hvy", "shvy", "fire ogre1.main at shvy1 roll 1").do("end")
    assert "Not fired: hvy1." in said
    assert "Fired only in part: ogre1." in said


@pytest.mark.parametrize("waiting", [[], ["end"]])
def test_a_unit_disabled_in_an_enemy_turn_misses_one_of_its_own(board, waiting):
    referee = board("hvy", "hvy", *waiting)
    attacker, victim = ("hvy2", "hvy1") if waiting else ("hvy1", "hvy2")
    referee.do(f"fire {attacker} at {victim} roll 3", "end")
    assert (referee[f"{victim}.status"], referee[f"{victim}.move"]) == ("disabled", 0)
    referee.refuse(f"move {victim} into forest", f"{victim} is disabled")
    referee.do("end")
    assert referee[f"{victim}.status"] == "disabled"
    referee.do("end")
    assert referee[f"{victim}.status"] == "active"


def test_recovery_rolls_are_one_question_answered_in_any_order(board):
    referee = board("3 gev", "", "move gev1-3 into forest roll 1 1 1", "end")
    assert "Then gev2 and gev3" in referee.ask("end").prompt
    referee.do("gev3=3 gev1=2 6")
    assert [referee[f"gev{number}.status"] for number in (1, 2, 3)] == ["disabled", "active", "active"]


def test_the_recovery_faces_are_an_option(board):
    referee = board(
        "2 gev", "", "option recovery 1-4", "move gev1-2 into forest roll 1 1", "end", "end roll 1 5"
    )
    assert (referee["gev1.status"], referee["gev2.status"]) == ("active", "disabled")


def test_a_forced_late_attack_counts_in_the_turn_that_just_ended(board):
    referee = board("2 hvy", "2 hvy", "fire hvy2 at hvy4 roll 1", "end")
    assert "has fired" not in referee.do("fire hvy1 at hvy3 roll 3 force")
    assert "hvy2 has fired" in referee.do("fire hvy2 at hvy4 roll 1 force")
    assert where(referee) == (1, "blue", "move")
    referee.do("end", "fire hvy1 at hvy4 roll 1", "end")
    assert referee["hvy3.status"] == "active"


def test_a_late_d_destroys_a_unit_that_was_still_disabled_in_that_turn(board):
    referee = board("hvy", "hvy", "fire hvy1 at hvy2 roll 3", "end", "end", "end")
    assert referee["hvy2.status"] == "active"
    referee.do("fire hvy1 at hvy2 roll 3 force")
    assert referee["hvy2.status"] == "destroyed"


def test_the_schedule_is_kept_from_the_first_turn(custom):
    referee = custom(
        'forces = [{ to = "red", type = "hvy", turn = 1 }, { to = "blue", type = "gev", turn = 2 }]',
        "end",
        "end",
    )
    assert list(referee["units"]) == ["hvy1"]
    referee.do("end")
    assert referee["gev1.side"] == "blue"


@pytest.mark.parametrize(
    ("scenario", "ogre", "squads", "armor_units"),
    [("mark-iii-attack", "mk3", 20, 12), ("mark-v-attack", "mk5", 30, 20)],
)
def test_the_classic_scenarios_have_their_printed_forces(scenario, ogre, squads, armor_units):
    referee = GameDriver(scenario)
    units = referee["units"].values()
    assert (referee["side"], referee["ogre1.side"], referee["ogre1.type"]) == ("red", "red", ogre)
    assert sum(unit.get("squads", 0) for unit in units) == squads
    assert [unit["type"] for unit in units].count("cp") == 1
    assert referee["budgets.blue"] == dict.fromkeys(("used", "allowed"), 2 * squads + 6 * armor_units)
