"""A game that gives only its units and one action works in every part of the program."""

import pytest

from refconsole.cli import games
from refconsole.web.live.pages import Pages
from support.console_driver import refereeing
from support.game_driver import GameDriver, chances
from support.phones import DirectPhone, common_page
from support.programs import board, call, play

SCENARIO = """
game = "pillows"
title = "Lights Out"
sides = [{ name = "red", players = ["Ann"] }, { name = "blue" }]
forces = [{ to = "Ann", type = "kid" }, { to = "blue", type = "kid", count = 2 }]
"""


@pytest.fixture
def scenario(write, monkeypatch):
    monkeypatch.setitem(games._MODULES, "pillows", "support.pillow_fight")
    return write(SCENARIO)


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_it_is_played_in_the_console_by_command_and_by_form(scenario, size):
    async with refereeing(scenario, size=size) as console:
        await console.type("thump kid1 at kid2 6\nthump\n\n")
        await console.type("kid3\n")
        assert "5 6 asleep 33%" in console.prose("action")
        await console.type("5\n")
        for key in (
            "ctrl+n",
            "f1",
            "escape",
            "f3",
            "down",
            "enter",
            "escape",
            "f5",
            "escape",
            "ctrl+r",
            "left",
        ):
            await console.press(key)
        assert [console.game[f"kid{number}.status"] for number in (1, 2, 3)] == ["active", "asleep", "asleep"]


def test_it_has_odds_help_and_refusals(scenario):
    game = GameDriver(scenario)
    assert game.odds("thump kid1 at kid2") == chances(destroyed="1/3", none="2/3")
    assert game.host.submit("help").pages
    game.refuse("kid1 at kid2", "thump")


def test_it_is_played_from_a_phone(scenario):
    game = GameDriver(scenario)
    phone = DirectPhone(game.host, "ann")
    pages = Pages(game.host.record, game.host.play.timeline)
    assert "kid1" in pages.of_seat(pages.seating.seat("ann")).page()
    declared = phone.declare("thump kid1 at kid2 roll 6")
    game.do("approve")
    assert phone.look(declared)["log"] == ["kid1 thumps kid2, rolled 6: asleep."]
    assert "rolled 6: asleep" in common_page(game.host)
    assert "Lights Out" in pages.scoreboard("").page()


@pytest.mark.parametrize(
    ("program", "name"), [("sheets", "sheets.html"), ("report", "report.html"), ("report", "report.md")]
)
def test_it_is_saved_printed_and_reported(scenario, tmp_path, program, name):
    path = tmp_path / "game.json"
    play(path, "thump kid1 at kid2 roll 6", "award 2 to red", "finish", new=scenario)
    assert board(path)["result"] == "red wins on points"
    assert call(program, path, "-o", tmp_path / name).status == 0
    assert "Lights Out" in (tmp_path / name).read_text(encoding="utf-8")
