"""The forecast of the fight being built."""

import json
import re

from refconsole.cli.games import GAMES
from refconsole.forecast.job import USUAL_FIGHTS
from refconsole.tui.builder.screen import BuilderScreen
from support.console_driver import console_at
from support.programs import call

DUEL = """
game = "skirmish"
title = "Duel"
sides = [{ name = "party" }, { name = "foes" }]
forces = [{ to = "party", type = "character", with = { vitality = 2 } }, { to = "foes", type = "opponent" }]
"""


async def test_the_builder_gives_the_programs_figures_for_what_is_not_yet_saved(write, monkeypatch):
    monkeypatch.setattr("refconsole.tui.builder.dialogs.forecast.USUAL_FIGHTS", 200)
    longer = write(DUEL.replace('"opponent"', '"opponent", count = 2'), "longer.toml")
    wins = json.loads(call("forecast", longer, "--seed", 1, "--fights", 200, "--json").out)["wins"]
    async with console_at(BuilderScreen(GAMES, str(write(DUEL)))) as console:
        assert console.find("f forecasts the fight")
        await console.click("1 Opponent")
        if console.app.screen.dialog:
            await console.press("escape")
        await console.type("+f")
        await console.until("From 200 fights")
        assert re.search(rf"party wins +{100 * wins['party']:.1f}% ±", console.text())
        assert console.find("opponent2")


async def test_escape_stops_a_forecast_under_way():
    async with console_at(BuilderScreen(GAMES, "ambush")) as console:
        await console.type("f")
        box = console.app.screen.dialog
        assert box.is_running and console.find(f"of {USUAL_FIGHTS:,} fights")
        await console.press("escape")
        assert not box.is_running and not console.find("Forecast")


async def test_ogre_has_no_forecast_and_says_why():
    async with console_at(BuilderScreen(GAMES, "mark-iii-attack")) as console:
        assert not console.find("forecasts")
        await console.type("f")
        assert "no positions" in console.prose()
