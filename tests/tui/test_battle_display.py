"""What a referee must see at a glance: sides, the units in action, and the result."""

import re

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine.text.names import as_word
from refconsole.saves.follower import Follower
from refconsole.tui.watch import WatchScreen
from support.console_driver import console_at, refereeing
from support.programs import play

CROWD = ("player ann on red", "add 30 hvy to ann", "add 30 gev to blue", "add mk3 to ann", "add mk3 to blue")


def colour_of(console, word, pane):
    """The colour of a word's first letter on the screen."""
    screen = console.pilot.app.screen
    region = screen.query_one(f"#{pane}").region
    y, line = next((y, line) for y, line in enumerate(console.text(pane).splitlines()) if word in line)
    return screen.get_style_at(region.x + line.index(word), region.y + y).color


async def test_two_like_units_differ_in_colour_and_name_their_owners():
    async with refereeing(
        "ogre-blank", "player ann on red", "add mk3 to ann", "add mk3 to blue", size=(160, 50)
    ) as console:
        red, blue = (colour_of(console, side, "heading") for side in ("red", "blue"))
        assert red != blue
        for pane in ("roster", "board"):
            assert (colour_of(console, "ogre1", pane), colour_of(console, "ogre2", pane)) == (red, blue)
        assert console.find(r"ogre1 +Mark III +red: ann", "board")
        assert console.find(r"ogre2 +Mark III +blue", "board")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_figures_stay_in_their_column_whatever_the_status(size):
    lines = ("add 3 hvy to red", "disable hvy2", "hide hvy2", "set hvy2.terrain swamp", "set hvy2.stuck true")
    async with refereeing("ogre-blank", *lines, size=size) as console:
        rows = [line for line in console.text("roster").splitlines() if "4/2" in line]
        assert [line.index("4/2") for line in rows] == [rows[0].index("4/2")] * 3
        assert "hidden, disabled until 2, stuck, swamp" in console.prose("roster")


async def test_the_roster_keeps_the_units_named_and_both_parties_of_an_overrun_in_sight():
    async with refereeing("ogre-blank", *CROWD) as console:
        assert not console.find("hvy29|gev28", "roster")
        await console.type("overrun hvy29 at gev28")
        assert console.find("▸hvy29", "roster")
        await console.type("\n")
        assert console.find(r"hvy29.*overrun", "roster")
        assert console.find(r"gev28.*overrun", "roster")


async def test_marks_are_in_sight_with_ten_combatants():
    lines = ("add 4 character as pc", "add 6 opponent as orc", "mark orc6 prone", "mark pc2 cover")
    async with refereeing("skirmish-blank", *lines) as console:
        assert console.find(r"orc6.*prone", "roster")
        assert console.find(r"pc2.*cover", "roster")


async def test_a_monsters_sheet_has_its_whole_slowing_chart():
    async with refereeing("ogre-blank", "add godzilla to red") as console:
        assert "body:move 60:3 40:2 20:1" in console.prose("board")


async def test_the_result_opens_itemised_and_nobody_is_to_fire_any_more():
    async with refereeing(
        "ogre-blank", *CROWD, "fire hvy1 at gev1 roll 6", "award 2 to blue for pluck"
    ) as console:
        assert console.find("to fire", "roster")
        await console.type("finish\n")
        assert "Red wins on points" in console.prose("dialog")
        assert console.find(r"2\. BLUE +2 +pluck \+2", "dialog")
        assert console.find(r"1\. ann \(red\) +6 +kills \+6", "dialog")
        await console.press("escape")
        assert "GAME OVER" in console.text("heading")
        assert not console.find("to fire|ready", "roster")
        await console.type("undo\n")
        assert console.find("to fire", "roster")


async def test_the_scoreboard_follows_the_game_and_keeps_its_secrets(tmp_path):
    game = tmp_path / "game.json"
    play(game, "add hvy to red", "add mk3 to blue", "add mk5 to blue hidden", "clock 2h", new="ogre-blank")
    async with console_at(WatchScreen(Follower(game, GAMES), for_a_room=True)) as console:
        before = console.text()
        assert console.find(r"TURN 1 +RED.*(2h00|1h59) left")
        play(game, "fire hvy1 at ogre1.treads roll 6")
        await console.until("41/45")
        assert console.text().count("█") < before.count("█")
        assert not console.find("ogre2")
        play(game, "finish")
        await console.until("Red wins on points")


async def test_the_scoreboard_has_room_for_twelve_long_names_and_level_players_share_a_place(tmp_path):
    game, names = tmp_path / "game.json", [f"{letter}{'w' * 59}" for letter in "abcdefghijkl"]
    play(game, *(f"player {name} on red" for name in names), "award 5 to red", new="ogre-blank")
    play(game, *(f"award 10 to {as_word(name)}" for name in names[:2]))
    async with console_at(WatchScreen(Follower(game, GAMES), for_a_room=True)) as console:
        for line, shown in (("add mk3 to blue", "45/45"), ("finish", "wins")):
            play(game, line)
            await console.until(shown)
            places = {letter: place for place, letter in re.findall(r"(\d+) ([a-l])www", console.text())}
            assert places == dict.fromkeys("cdefghijkl", "3") | dict.fromkeys("ab", "1")


async def test_the_standings_can_be_copied():
    async with refereeing("ogre-blank", "award 2 to blue for pluck") as console:
        await console.type("copy\n")
        assert console.pilot.app.clipboard.splitlines() == [" 1. BLUE  2  pluck +2", " 2. RED   0"]


async def test_the_items_of_a_shared_score_add_up_to_it(tmp_path):
    scenario = tmp_path / "raid.toml"
    scenario.write_text(
        'game = "ogre"\ntitle = "Raid"\nsides = [{ name = "red" }, { name = "blue" }]\n'
        'objectives = [{ name = "scout", for = "red", when = "destroyed", points = 2 }]\n',
        encoding="utf-8",
    )
    seats = [
        line for name in ("ann", "cat", "eve") for line in (f"player {name} on red", f"add lt to {name}")
    ]
    async with refereeing(
        scenario, *seats, "add inf to blue with squads 1", "fire lt1-3 at inf1 roll 6"
    ) as console:
        await console.type("copy\n")
        assert "ann (red)  1.33  kills +0.67  scout +0.66" in console.pilot.app.clipboard


async def test_the_referee_is_told_what_to_take_off_and_after_a_correction_what_to_put_back():
    async with refereeing("ogre-blank", "add 2 hvy to red", "add 2 gev to blue") as console:
        await console.type("fire hvy1 at gev1 roll 6\n")
        assert "Take off the table: gev1." in console.prose("action")
        await console.type("amend 3 fire hvy1 at gev2\n")
        assert "Take off the table: gev2. Put back: gev1." in console.prose("action")
        await console.type("overrun hvy2 at gev1 force\n")
        assert "Take off" not in console.prose("action")
        assert "OVERRUN: BLUE FIRES" in console.text("heading")


async def test_a_narrow_heading_keeps_the_tables_title_with_the_turn_and_the_score():
    async with refereeing("mark-iii-attack", "title Table 2") as console:
        assert re.search(r"Table 2 .*Turn 1 .* 0 : .* 0", console.text("heading"))
