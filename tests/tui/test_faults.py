"""What the console shows when a rule has a bug, the disk fails, or another console takes the game."""

import asyncio
import re
import shutil
from urllib.request import ProxyHandler, build_opener

import pytest

from programs import board, call, play
from refconsole.cli.games import GAMES
from refconsole.session.files import open_session
from refconsole.store.folders import crash_folder
from refconsole.tui.referee.screen import RefereeScreen
from seat import refereeing, seated

BOARD = ("add hvy to red", "add mk3 to blue")


def broken(*arguments):
    raise ZeroDivisionError("planted")


def the_one_fault():
    (file,) = crash_folder().iterdir()
    text = file.read_text(encoding="utf-8")
    file.unlink()
    return file.name, text


async def test_a_bug_in_a_rule_costs_only_that_action(monkeypatch):
    monkeypatch.setattr("refconsole.games.ogre.fire.Fire.perform", broken)
    async with refereeing("ogre-blank", *BOARD, size=(240, 50)) as seat:
        await seat.type("f hvy1 o1.t 5\n")
        name, text = the_one_fault()
        assert name in seat.text("action") and "planted" in text
        await seat.press("escape")
        await seat.type("end\n")
        assert (seat.game["step"], seat.game["ogre1.treads"]) == (3, 45)


async def test_a_bug_in_what_a_form_offers_closes_only_that_form(monkeypatch):
    monkeypatch.setattr("refconsole.games.ogre.fire.target_parts", broken)
    async with refereeing("ogre-blank", *BOARD, size=(240, 50)) as seat:
        await seat.type("fire\n\n")
        assert the_one_fault()[0] in seat.text("action")
        await seat.type("end\n")
        assert seat.game["side"] == "blue"


async def test_a_lost_disk_is_a_warning_that_stays_until_the_game_is_saved_elsewhere(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", *BOARD)
    async with seated(RefereeScreen(open_session(tmp_path / "stick" / "game.json", GAMES))) as seat:
        shutil.rmtree(tmp_path / "stick")
        await seat.type("f hvy1 o1.t 5\nend\n")
        assert "NOT SAVED" in seat.text("heading") and "save-as" in seat.prose("action")
        await seat.press("ctrl+q")
        assert "are lost" in seat.prose("dialog")
        await seat.type(f"nsave-as {tmp_path / 'safe.json'}\n")
        assert "NOT SAVED" not in seat.text("heading")
    assert board(tmp_path / "safe.json")["step"] == 4


async def test_quitting_from_a_replay_still_asks_about_an_unsaved_game(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", *BOARD)
    async with seated(RefereeScreen(open_session(tmp_path / "stick" / "game.json", GAMES))) as seat:
        shutil.rmtree(tmp_path / "stick")
        await seat.type("end\nreplay\n")
        await seat.press("ctrl+q")
        assert "are lost" in seat.prose("dialog")


def test_a_console_that_has_no_terminal_does_not_take_the_game_over(tmp_path):
    play(tmp_path / "game.json", *BOARD)
    running = open_session(tmp_path / "game.json", GAMES)
    assert "needs a terminal" in call("play", tmp_path / "game.json", "--take-over").err
    assert running.submit("end").ok
    running.close()


async def test_the_pages_follow_the_game_to_its_new_file(tmp_path):
    play(tmp_path / "game.json", *BOARD)
    async with seated(RefereeScreen(open_session(tmp_path / "game.json", GAMES))) as seat:
        await seat.type(f"serve\nsave-as {tmp_path / 'new.json'}\n")
        link = re.search(r"http://\S+", seat.text("dialog"))[0]
        await seat.type("note moved house\n")
        for _ in range(100):
            with build_opener(ProxyHandler({})).open(link) as page:
                if b"moved house" in page.read():
                    return
            await asyncio.sleep(0.1)
        pytest.fail("the page never showed the note")


async def test_ctrl_c_says_how_to_leave_without_calling_an_unsaved_game_saved(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", *BOARD)
    async with seated(RefereeScreen(open_session(tmp_path / "stick" / "game.json", GAMES))) as seat:
        shutil.rmtree(tmp_path / "stick")
        await seat.type("end\n")
        await seat.press("ctrl+c")
        assert "type quit" in seat.prose("action") and "is saved" not in seat.prose("action")
