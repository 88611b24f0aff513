"""Several fights in one session."""

import csv

import pytest

from support.game_driver import GameDriver
from support.programs import board, call, play

TERMS = """
game = "skirmish"
title = "Gate"
sides = [{ name = "party" }, { name = "foes" }]
forces = [
    { to = "party", type = "character", as = "ana" },
    { to = "party", type = "character", as = "bo" },
    { to = "foes", type = "opponent", as = "chief" },
    { to = "foes", type = "thug", turn = 2 },
]
reminders = [{ turn = 1, text = "Rain" }]
objectives = [
    { name = "out", for = "party", when = "exits", points = 5 },
    { name = "alive", for = "party", when = "survives", points = 2, secret = true },
]
victory = { turns = 2, points = 9 }
"""


@pytest.fixture
def gate(tmp_path):
    (tmp_path / "gate.toml").write_text(TERMS, encoding="utf-8")
    return GameDriver(tmp_path / "gate.toml")


def test_the_beaten_leave_and_the_party_keeps_its_wounds(duel):
    duel.do("add 3 character as pc", "add 3 opponent as merc", "hurt kaylia 4 by merc1", "end")
    duel.do("mark kaylia cover", "effect kaylia merc5 stunned", "aim kaylia")
    duel.do("hurt pc1 merc1 99", "destroy pc2 merc2", "flee pc3 merc3", "exit merc4", "encounter The Cellar")
    assert {label: unit["status"] for label, unit in duel["units"].items()} == {
        "kaylia": "active",
        "pc1": "down",
        "pc2": "dead",
        "pc3": "active",
        "merc5": "active",
    }
    kaylia = duel["kaylia"]
    assert (kaylia["vitality"], kaylia["marks"], kaylia["effects"], kaylia["aiming"]) == (26, [], [], False)
    assert (duel["round"], duel["result"], duel["score.foes"], duel["merc5.effects"]) == (1, None, 4, [])


def test_the_order_is_open_again_and_the_new_fight_has_its_own_result(duel):
    duel.do("next", "hurt foes 99", "encounter", "add hound with initiative 20")
    assert (duel["current"], duel["result"], duel["encounter"]) == ("hound1", None, 2)
    duel.do("hurt kaylia 99")
    assert [each["winner"] for each in duel["encounters"]] == ["party", "foes"]


def test_a_beaten_party_has_not_lost_the_next_fight_before_it_begins(duel):
    duel.do("hurt kaylia 99", "encounter", "note waking up")
    assert duel["result"] is None
    duel.do("heal kaylia 1", "hurt kaylia 1")
    assert duel["winner"] == "foes"


@pytest.mark.parametrize("ending", [("finish",), ("last-turn", "end")])
def test_an_encounter_follows_a_fight_that_time_ended(duel, ending):
    duel.do(*ending, "encounter", "shoot merc1 15", "end", "end")
    assert (duel["round"], duel["result"], duel["last_turn"]) == (3, None, None)


def test_the_scenarios_terms_and_schedule_end_with_the_first_fight(gate):
    gate.do("exit bo", "end", "end")
    assert (gate["score.party"], gate["winner"]) == (9, "party")
    log = gate.do("encounter", "end", "end", "exit ana", "hurt bo 99")
    assert (gate["score.party"], gate["winner"], gate["round"]) == (9, "foes", 3)
    assert "Rain" not in log
    assert "thug2" not in gate["units"]


def test_the_preview_says_what_an_encounter_would_leave_open(gate):
    assert [each.split()[-1] for each in gate.preview("encounter").warnings] == ["encounter.", "come."]
    gate.do("end", "finish")
    assert gate.preview("encounter").warnings == ()


def test_an_encounter_is_undone_and_corrected_like_any_step(duel):
    duel.do("hurt merc1 99", "flee merc2")
    before = duel.status
    duel.do("encounter Cellar", "undo")
    assert duel.status == before
    duel.do("redo", "add thug", "shoot thug1 5 1", "delete 4")
    assert (list(duel["units"]), duel["thug1.vitality"]) == (["kaylia", "merc2", "thug1"], 3)


def test_the_file_and_the_reports_keep_the_fights_apart(tmp_path):
    path = tmp_path / "game.json"
    first = ("add character as ana", "add thug", "shoot thug1 5 4")
    play(path, *first, "encounter <Cellar>", "add hound", "end", "hurt hound1 9", new="skirmish-blank")
    assert [(each["title"], each["rounds"]) for each in board(path)["encounters"]] == [
        (None, 1),
        ("<Cellar>", 2),
    ]
    made = {}
    for kind in ("md", "html", "csv"):
        assert call("report", path, "-o", tmp_path / f"report.{kind}").status == 0
        made[kind] = (tmp_path / f"report.{kind}").read_text(encoding="utf-8-sig")
    assert [line[4:] for line in made["md"].splitlines() if line.startswith("### Enc")] == [
        "Encounter 1, round 1",
        "Encounter 2, round 1",
        "Encounter 2, round 2",
    ]
    assert "Encounter 2 (&lt;Cellar&gt;), 2 rounds: party wins" in made["html"]
    losses = [row for row in csv.DictReader(made["csv"].splitlines()) if row["section"] == "loss"]
    assert [(row["name"], row["encounter"], row["turn"]) for row in losses] == [
        ("thug1", "1", "1"),
        ("hound1", "2", "2"),
    ]
    assert "Encounter 1, 1 round: party wins" in call("run", path, stdin="score").out
