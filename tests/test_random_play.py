"""Short runs of random play. benchmarks/random_play.py makes long ones."""

from collections import Counter
from itertools import cycle

import pytest

from refconsole.cli.games import GAMES
from refconsole.scenario.loading import list_scenarios
from support.random_play import Fault, RandomPlay, with_devices
from support.sweeps import first_of

MOST_GAMES = 20
CASTS = {
    "ogre": [
        ("mothra", "ghidrah", "godzilla", "hvy", "town"),
        ("mk3", "gevpc", "inf", "mcrl", "laser", "mine"),
    ],
    "skirmish": [("character", "opponent", "marker"), ("character", "hound", "warlord")],
}


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_legal_play_from_the_forms_reaches_every_action(game, tmp_path_factory):
    verbs, accepted = {action.verb for action in GAMES[game].whole.actions}, Counter()
    for seed, cast in zip(range(MOST_GAMES), cycle(CASTS[game])):
        play = RandomPlay(with_devices(game) if seed % 3 == 2 else f"{game}-blank", seed, cast=cast)
        accepted += play.play(300, tmp_path_factory.mktemp("game")).accepted
        if accepted.keys() == verbs:
            break
    assert verbs - accepted.keys() == set()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("steps", first_of([120, 300]))
def test_forcing_breaks_nothing(game, steps, tmp_path):
    play = RandomPlay(f"{game}-blank", 1, forcing=0.5).play(steps, tmp_path)
    assert any(sentence.mark == "waived" for entry in play.host.record.entries for sentence in entry.log)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("steps", first_of([40, 150]))
def test_odd_rules_break_nothing(game, steps, tmp_path):
    play = RandomPlay(f"{game}-blank", 1, odd_rules=30)
    assert play.host.state.rules != RandomPlay(f"{game}-blank", 1).host.state.rules
    assert play.script[1].startswith("# rules.")
    play.play(steps, tmp_path)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("steps", first_of([60, 200]))
def test_odd_values_break_nothing(game, steps, tmp_path):
    play = RandomPlay(f"{game}-blank", 1, odd_values=0.5).play(steps, tmp_path)
    assert "999" in " ".join(play.script)


@pytest.mark.parametrize("scenario", first_of(each.name for each in list_scenarios() if each.shipped))
def test_every_shipped_scenario_can_be_played_to_a_result(scenario, tmp_path):
    assert RandomPlay(scenario, 1).play(25, tmp_path).host.state.result


def test_a_fault_in_a_rule_fails_the_run_with_the_script_that_met_it(tmp_path, monkeypatch):
    play = RandomPlay("skirmish-blank", 1)
    monkeypatch.setattr(play.host.vocabulary.find("next"), "perform", lambda action, table: 1 / 0)
    with pytest.raises(Fault, match=r"\nnext\n# Fault: That ran into a fault"):
        play.play(300, tmp_path)
