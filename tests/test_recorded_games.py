"""The shipped scenarios and their recorded games, through the programs that a referee would call."""

import re
import tomllib

import pytest

from refconsole.engine.rules.victory import possible_wins
from refconsole.scenario.loading import list_samples
from refconsole.system.folders import shipped_scenarios
from support.game_driver import GameDriver
from support.programs import board, call, play
from support.sweeps import first_of

SCENARIOS = sorted(path.stem for path in shipped_scenarios().glob("*.toml"))
SAMPLES = {sample.name: sample.script.read_text(encoding="utf-8") for sample in list_samples()}
RESULTS = {
    "ambush": "party wins as the last side standing",
    "big-battle": "red wins on points",
    "boarders": "party wins as the last side standing",
    "breakthrough": "the runners break through",
    "free-for-all": "green wins on points",
    "shell-game": "raiders wins on points",
    "siege": "the besiegers gain a foothold",
    "goliath-raid": "blue wins by destroying its targets",
    "mark-iii-attack": "marginal Ogre victory",
    "three-monsters": "army wins by reaching 50 points",
}
SCREEN_ROWS = 24


def replayed(name, folder, seed):
    """The session file of a recorded game."""
    path = folder / f"{name}-{seed}.json"
    outcome = call("run", path, "--new", name, "--seed", seed, stdin=SAMPLES[name])
    assert outcome.status == 0, outcome.err
    return path


def test_every_recorded_game_is_offered_as_a_sample():
    assert (
        {path.stem for path in (shipped_scenarios() / "recorded").glob("*.txt")}
        == set(SAMPLES)
        == set(RESULTS)
    )


@pytest.mark.parametrize("name", RESULTS)
def test_a_recorded_game_reaches_its_result(name):
    game = GameDriver(name)
    for line in SAMPLES[name].splitlines():
        if line.strip() and not line.startswith("#"):
            assert not game.host.submit(line).error, line
    assert (game["result"], game["question"]) == (RESULTS[name], None)
    assert RESULTS[name] in possible_wins(game.host.state)


@pytest.mark.parametrize("name", first_of(RESULTS))
def test_a_recorded_game_ends_the_same_whatever_the_console_would_roll(name, tmp_path):
    first, second = (board(replayed(name, tmp_path, seed)) for seed in (1, 2))
    assert first["result"] == RESULTS[name]
    for each in (first, second):
        # Face-down units that share a label are shuffled.
        sites = [label for label in each["units"] if label.startswith("site")]
        each["sites"] = sorted(str(each["units"].pop(label)) for label in sites)
    assert first == second


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_shipped_scenario_passes_check_without_a_warning(name):
    outcome = call("check", name)
    assert (outcome.status, outcome.err) == (0, "")
    assert "warning" not in outcome.out.lower()


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_shipped_scenario_has_a_briefing_that_fits_one_screen(name, tmp_path):
    written = tomllib.loads((shipped_scenarios() / f"{name}.toml").read_text(encoding="utf-8"))
    shown = call("run", tmp_path / "game.json", "--new", name, stdin="help briefing").out
    assert written["briefing"].split()
    assert " ".join(written["briefing"].split()) in " ".join(shown.split())
    assert len(shown.splitlines()) < SCREEN_ROWS


@pytest.mark.parametrize(
    ("name", "points"),
    [("goliath-raid", 224), ("mothra-attack", 150), ("ghidrah-attack", 150), ("big-battle", 960)],
)
def test_both_sides_have_the_same_points(name, points):
    assert re.findall(r"units?, (\d+) of", call("check", name).out) == [str(points)] * 2


def test_the_team_up_shows_each_side_against_the_allowance(tmp_path):
    shown = call("run", tmp_path / "game.json", "--new", "godzilla-team-up", stdin="status").out
    assert re.findall(r"(\d+)/(\d+) pts", shown) == [("250", "250"), ("75", "75")]


@pytest.mark.parametrize(
    ("name", "lines", "winner"),
    [
        ("goliath-raid", ["destroy goliath2", "detonate goliath1 at reactor range 0"], "red"),
        ("goliath-raid", ["destroy goliath1-2"], "blue"),
        ("mothra-attack", ["destroy radar hwz1 hvy1-2 lt1-4 inf1"], "island"),
        ("mothra-attack", ["destroy mothra"], "army"),
        ("mothra-attack", ["destroy hwz1", *["end ??"] * 16], "army"),
        ("ghidrah-attack", ["destroy ogre1"], "space"),
        ("ghidrah-attack", ["destroy ghidrah"], "earth"),
        ("ghidrah-attack", ["destroy ogre1.main", *["end ??"] * 20], "earth"),
        ("godzilla-team-up", ["destroy harbor"], "empire"),
        ("godzilla-team-up", ["destroy ogre1"], "alliance"),
        ("three-monsters", ["destroy ogre1 by mothra"], "island"),
        ("big-battle", ["destroy hq depot foundry reactor"], "red"),
        ("big-battle", ["destroy hvy1", *["end ??"] * 16], "blue"),
    ],
)
def test_the_console_settles_the_victory_terms(name, lines, winner):
    game = GameDriver(name, *lines[:-1])
    assert game["result"] is None
    game.do(lines[-1])
    assert game["result"].startswith(f"{winner} wins")


def test_what_settles_a_scenario_is_on_its_sheets_and_its_winner_heads_the_report(tmp_path):
    assert call("sheets", "three-monsters", "-o", tmp_path / "sheets.html").status == 0
    assert "to score 50 points wins" in (tmp_path / "sheets.html").read_text(encoding="utf-8")
    game = tmp_path / "game.json"
    play(game, "destroy cp1", "award 5 to blue", "exit ogre1", new="mark-iii-attack")
    assert call("report", game, "-o", tmp_path / "report.md").status == 0
    assert "| 1 | red | 0 |" in (tmp_path / "report.md").read_text(encoding="utf-8")


def test_a_misfire_in_the_shell_game_costs_the_howitzer_a_shot():
    game = GameDriver(
        "shell-game", "draw fortune roll 2", "end", "fire hwz1 at gev1 roll 6", "end 3", "end 3"
    )
    game.refuse("fire hwz1 at gev2 roll 6", "ammo")
