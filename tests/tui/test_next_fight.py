"""Taking a side to its next fight: from the start screen, and by the forms of export and import."""

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.saves.listing import list_sessions
from refconsole.scenario.loading import load_scenario
from refconsole.scenario.survivors import next_fight
from refconsole.tui.start import StartScreen
from support.console_driver import console_at, refereeing
from support.game_driver import GameDriver
from support.programs import board, play

RAID = """
game = "ogre"
title = "Raid"
setup = ["mount inf2 on gevpc1", "set o1.ap 1"]
sides = [{ name = "raiders", players = ["lead", "wing"] }, { name = "guard" }]
forces = [
    { to = "lead", type = "mk5" },
    { to = "wing", type = "hvy" },
    { to = "lead", type = "inf" },
    { to = "guard", type = "inf", squads = 4 },
    { to = "guard", type = "gevpc" },
]
objectives = [{ name = "slay", for = "guard", when = "destroyed", units = ["inf1"], points = 3 }]
victory = { targets = { guard = ["ogre1"] } }
"""


async def go_on(old, scenario, then="\n"):
    """Returns what the last box said, and the new session's units."""
    async with console_at(StartScreen(GAMES)) as console:
        await console.type(f"\tnext\n\n{scenario}\n\n")
        said = console.prose("dialog")
        await console.type(then)
    (new,) = (info.path for info in list_sessions() if info.path != old)
    return said, board(new)["units"]


async def test_the_survivors_take_the_place_of_the_scenarios_characters(tmp_path):
    old = tmp_path / "old.json"
    play(old, "hurt kaylia 5", "disarm kaylia rifle", "destroy tove", "exit brakk", new="ambush")
    play(old, "rename captain Mary Ann")
    said, units = await go_on(old, "ambush")
    assert "Left out to make way: the scenario's own kaylia, brakk and tove" in said
    assert "Taking seats: Mary Ann" in said and "no longer needed: captain and medic" in said
    assert list(units) == ["kaylia", "brakk", "boss", "merc1", "merc2", "merc3", "sniper"]
    assert [units["kaylia"][key] for key in ("vitality", "weapons", "player")] == [8, {}, "mary-ann"]
    assert (units["brakk"]["status"], units["boss"]["weapons"]) == ("active", {"axe": "1d6+1"})


@pytest.mark.parametrize(("keys", "ogres"), [("\n", ["mk3"]), ("k\n", ["mk3", "mk5"])])
async def test_a_damaged_ogre_goes_on_to_the_next_battle(tmp_path, keys, ogres):
    old = tmp_path / "old.json"
    play(old, "set ogre1.treads 20", "set ogre1.main 0", "exit ogre1", new="mark-iii-attack")
    _, units = await go_on(old, "mark v", keys)
    red = [unit for unit in units.values() if unit["side"] == "red"]
    assert [unit["type"] for unit in red] == ogres
    assert (red[0]["treads"], red[0]["main"], red[0]["move"]) == (20, 0, 2)


def test_the_rest_of_the_scenario_keeps_its_labels_and_its_terms(write):
    old = GameDriver("ogre-blank", "add mk3 as fury with treads 9", "add 2 mar", "add gev", "destroy gev1")
    found = next_fight(old.host.state, "red", load_scenario(str(write(RAID)), GAMES), "raiders")
    scenario = found.loaded.scenario
    assert found.replaced == ("ogre1", "inf1")
    assert scenario.victory.targets == {"guard": ("fury",)}
    assert scenario.objectives[0].units == ("mar1", "mar2")
    assert scenario.setup == ("mount inf2 on gevpc1",)
    infantry = [(each.label, each.facts) for each in scenario.forces if each.type == "inf"]
    assert infantry == [("inf2", {"squads": 3}), ("inf3", {"squads": 1})]
    assert "Staying on raiders: the scenario's own hvy1." in found.remarks


def test_a_type_that_the_scenario_lacks_is_refused(write):
    own = write(RAID + '[rules.ogres.old2]\nlike = "mk2"\n')
    old = GameDriver(own, "add old2 to guard")
    with pytest.raises(Refusal, match=r"old2, a type that .* lacks"):
        next_fight(old.host.state, "guard", load_scenario("ogre-blank", GAMES), "red")


async def test_export_and_import_by_their_forms(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with refereeing("ambush", "hurt kaylia 5") as console:
        await console.type("export\n\n\n\n")
        assert "Wrote kaylia, brakk and tove" in console.prose("action")
    (tmp_path / "party.csv").rename("My Party.csv")
    async with refereeing("skirmish-blank") as console:
        await console.type("import my\t")
        assert "captain, muscle and medic take seats" in console.prose("action")
        await console.press("escape")
        await console.type("import\n\n\n\n")
        assert (console.game["kaylia.vitality"], console.game["kaylia.side"]) == (8, "party")
