"""`refconsole forecast`: its figures, its refusals and its processes."""

import json
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from refconsole.cli.games import GAMES
from refconsole.forecast.figures import as_json
from refconsole.forecast.job import Job
from refconsole.forecast.running import Running
from refconsole.saves.reader import read_record
from refconsole.scenario.loading import load_scenario
from support.programs import PROGRAM, call, play
from support.sweeps import first_of

TWO = """
game = "skirmish"
title = "Two"
{more}
sides = [{{ name = "party" }}, {{ name = "foes" }}]
forces = [
    {{ to = "party", type = "character", as = "kay", with = {{ {kay} }} }},
    {{ to = "foes", type = "opponent", as = "orc", with = {{ {orc} }} }},
]
"""


def two(write, kay="", orc="", more=""):
    return write(TWO.format(kay=kay, orc=orc, more=more))


def job_of(target, fights, seed):
    if str(target).endswith(".json"):
        return Job.of_session(*read_record(target, GAMES), fights, seed)
    loaded = load_scenario(str(target), GAMES)
    return Job.of_scenario(loaded.game, loaded.scenario, loaded.rules, fights, seed)


def forecast(target, fights=40, seed=1):
    """The figures, worked out in this process."""
    job = job_of(target, fights, seed)
    return as_json(job, job.play(range(fights)))


def by_the_program(target, fights=40):
    outcome = call("forecast", target, "--fights", fights, "--seed", 1, "--json")
    assert (outcome.status, outcome.err) == (0, "")
    return json.loads(outcome.out)


@pytest.mark.parametrize("cores", first_of([2, 3, 1]))
def test_a_seed_gives_the_same_figures_on_any_number_of_cores(cores):
    # Enough batches that every core is given a worker.
    fights = 40 * (cores - 1) + 10
    job = job_of("ambush", fights, 7)
    with Running(job, GAMES, cores) as running:
        assert running.wait(120)
        shared = as_json(job, running.tally())
    assert json.dumps(shared) == json.dumps(forecast("ambush", fights, 7))
    assert shared["fights"] == fights and sum(shared["wins"].values()) == pytest.approx(1)
    assert forecast("ambush", 5, 7)["down"] != forecast("ambush", 5, 8)["down"]


def test_the_text_has_margins_and_says_how_everyone_fights():
    said = call("forecast", "ambush", "--fights", 1, "--seed", 1).out
    # One fight says next to nothing, even though its shares are all 0 or 100.
    assert re.search(r"party wins +(0|100)\.0% ±79\.3", said) and re.search(r"sniper +\d+\.0% ±79\.3", said)
    assert "standing enemy picked at random" in " ".join(said.split())


def test_a_session_goes_on_from_where_it_stands_and_is_not_changed(tmp_path):
    path = tmp_path / "game.json"
    play(path, "destroy boss merc1-3", "hurt sniper 7", "hurt tove 99", "end", new="ambush")
    before = path.read_bytes()
    found = by_the_program(path)
    assert found["wins"] == {"party": 1, "foes": 0} and found["rounds"] < 2.5
    assert found["down"]["tove"] == found["down"]["boss"] == 1
    assert path.read_bytes() == before


def test_a_fight_that_is_over_says_so(tmp_path):
    play(tmp_path / "game.json", "destroy boss merc1-3 sniper", new="ambush")
    assert "already over: party wins" in call("forecast", tmp_path / "game.json", "--fights", 2).out


def test_a_fight_that_cannot_end_is_undecided(write):
    found = forecast(two(write, "armor = 99", "armor = 99"), 3)
    assert (found["undecided"], found["rounds"], found["wins"]) == (1, 100, {"party": 0, "foes": 0})


def test_the_scenarios_last_round_can_give_a_draw(write):
    found = forecast(two(write, "armor = 99", "armor = 99", "victory = { turns = 3 }"), 3)
    assert (found["draws"], found["undecided"], found["rounds"]) == (1, 0, 3)


@pytest.mark.parametrize("scores", ["physique = 19, agility = 1", "physique = 1, agility = 19"])
def test_everyone_attacks_in_the_likelier_way(write, scores):
    assert forecast(two(write, f"{scores}, armor = 99", "vitality = 1"))["rounds"] < 1.5


def test_reinforcements_fight_and_a_team_shares_its_wins(write):
    path = write("""
        game = "skirmish"
        title = "Relief"
        sides = [{ name = "party", team = "good" }, { name = "watch", team = "good" }, { name = "foes" }]
        forces = [
            { to = "party", type = "character", as = "kay", with = { damage = "0", armor = 99 } },
            { to = "foes", type = "opponent", as = "orc" },
            { to = "watch", type = "character", as = "guard", turn = 4, with = { armor = 99 } },
        ]
    """)
    found = forecast(path, 10)
    assert found["wins"] == {"party": 1, "watch": 1, "foes": 0} and found["rounds"] >= 4
    assert found["down"] == {"kay": 0, "orc": 1, "guard": 0}


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["mark-iii-attack"], "no positions"),
        (["skirmish-blank"], "two sides that are enemies"),
        (["nowhere"], "There is no scenario"),
        (["nowhere.json"], "nowhere.json"),
        (["ambush", "--fights", "0"], "1 to 1000000"),
        (["ambush", "--fights", "1000001"], "1 to 1000000"),
        (["ambush", "--fights", "lots"], "whole number"),
    ],
)
def test_refusals(arguments, reason):
    outcome = call("forecast", *arguments)
    assert (outcome.status, outcome.out) == (2, "") and reason in outcome.err


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc to find the workers")
@pytest.mark.parametrize("ending", first_of(["ctrl+c", "a worker dies"]))
def test_a_terminal_shows_progress_and_an_early_end_leaves_no_worker(ending):
    ours, theirs = os.openpty()
    command = [*PROGRAM, "forecast", "ambush", "--fights", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, start_new_session=True) as process:
        try:
            shown = b""
            while not re.search(rb"\] [1-9]\d* of 1,000,000 fights", shown):
                assert select.select([ours], [], [], 60)[0]
                shown += os.read(ours, 4096)
            tasks = Path(f"/proc/{process.pid}/task").iterdir()
            workers = [int(pid) for task in tasks for pid in (task / "children").read_text().split()]
            assert len(workers) == len(os.sched_getaffinity(0))
            if ending == "ctrl+c":
                os.killpg(process.pid, signal.SIGINT)
            else:
                os.kill(workers[0], signal.SIGKILL)
            assert process.wait(60) == (130 if ending == "ctrl+c" else 2)
            assert process.stdout.read() == b""
        finally:
            process.kill()
    while select.select([ours], [], [], 0.2)[0]:
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"Traceback" not in shown and (b"ended early" in shown) == (ending != "ctrl+c")
    assert not [pid for pid in workers if Path(f"/proc/{pid}").exists()]


def test_auto_next_changes_no_figure(write):
    by_hand = forecast(two(write))
    assert forecast(two(write, more='options = { auto-next = "on" }')) == by_hand


def test_one_who_has_attacked_this_turn_does_not_attack_again(write, tmp_path):
    scenario = two(write, "agility = 19, level = 9, armor = 99", "vitality = 1")
    play(tmp_path / "game.json", "shoot kay at orc roll 20 negative 1", new=scenario)
    assert forecast(tmp_path / "game.json")["rounds"] >= 2


def test_a_later_encounter_with_foe_types_and_one_who_fled(tmp_path):
    lines = "destroy boss merc1-3 sniper", "encounter", "add 2 thug", "add warlord", "flee warlord1"
    play(tmp_path / "game.json", *lines, new="ambush")
    found = forecast(tmp_path / "game.json")
    assert list(found["down"]) == ["kaylia", "brakk", "tove", "thug1", "thug2", "warlord1"]
    assert found["wins"]["party"] > 0.9 and found["down"]["warlord1"] == 0


def test_a_scenarios_own_dice_are_rolled_for_each_fight(write):
    # Kay can harm only an orc that rolled no armor, and cannot be harmed.
    kay, orc = 'damage = "1", agility = 19, armor = 99', 'vitality = 1, armor = "1d1000-500"'
    scenario = two(write, kay, orc, "victory = { turns = 5 }")
    found = by_the_program(scenario, 24)
    assert 0.2 < found["wins"]["party"] < 0.8 and 0.2 < found["draws"] < 0.8
