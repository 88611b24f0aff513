"""What the console shows when a rule has a bug, the disk fails, or another console takes the game."""

import asyncio
import re
from urllib.request import ProxyHandler, build_opener

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import open_session
from refconsole.saves.follower import Follower
from refconsole.system.folders import crash_folder
from refconsole.tui.referee.screen import RefereeScreen
from refconsole.tui.start import StartScreen
from refconsole.tui.watch import WatchScreen
from support.console_driver import console_at, refereeing
from support.disks import pull_out
from support.programs import board, call, play

BOARD = ("add hvy to red", "add mk3 to blue")


def broken(*arguments):
    raise ZeroDivisionError("planted")


def the_one_fault():
    (file,) = crash_folder().iterdir()
    text = file.read_text(encoding="utf-8")
    file.unlink()
    return file.name, text


async def test_a_bug_in_a_rule_costs_only_that_action(monkeypatch):
    monkeypatch.setattr("refconsole.games.ogre.actions.fire.Fire.perform", broken)
    async with refereeing("ogre-blank", *BOARD, size=(240, 50)) as console:
        await console.type("f hvy1 o1.t 5\n")
        name, text = the_one_fault()
        assert name in console.text("action") and "planted" in text
        await console.press("escape")
        await console.type("end\n")
        assert (console.game["step"], console.game["ogre1.treads"]) == (3, 45)


async def test_a_bug_in_what_a_form_offers_closes_only_that_form(monkeypatch):
    monkeypatch.setattr("refconsole.games.ogre.actions.fire_offers.target_parts", broken)
    async with refereeing("ogre-blank", *BOARD, size=(240, 50)) as console:
        await console.type("fire\n\n")
        assert the_one_fault()[0] in console.text("action")
        await console.type("end\n")
        assert console.game["side"] == "blue"


async def test_a_lost_disk_is_a_warning_that_stays_until_the_game_is_saved_elsewhere(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", *BOARD)
    async with console_at(RefereeScreen(open_session(tmp_path / "stick" / "game.json", GAMES))) as console:
        pull_out(tmp_path / "stick")
        await console.type("f hvy1 o1.t 5\nend\n")
        assert "NOT SAVED" in console.text("heading") and "save-as" in console.prose("action")
        await console.press("ctrl+q")
        assert "If you leave now" in console.prose("dialog")
        await console.type(f"nsave-as {tmp_path / 'safe.json'}\n")
        assert "NOT SAVED" not in console.text("heading")
    assert board(tmp_path / "safe.json")["step"] == 4


async def test_quitting_from_a_replay_still_asks_about_an_unsaved_game(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", *BOARD)
    async with console_at(RefereeScreen(open_session(tmp_path / "stick" / "game.json", GAMES))) as console:
        pull_out(tmp_path / "stick")
        await console.type("end\nreplay\n")
        await console.press("ctrl+q")
        assert "If you leave now" in console.prose("dialog")


def test_a_console_that_has_no_terminal_does_not_take_the_game_over(tmp_path):
    play(tmp_path / "game.json", *BOARD)
    running = open_session(tmp_path / "game.json", GAMES)
    assert "needs a terminal" in call("play", tmp_path / "game.json", "--take-over").err
    assert running.submit("end").ok
    running.close()


async def test_the_pages_follow_the_game_to_its_new_file(tmp_path):
    play(tmp_path / "game.json", *BOARD)
    async with console_at(RefereeScreen(open_session(tmp_path / "game.json", GAMES))) as console:
        await console.type("serve port 0\n")
        await console.until("http://")
        link = re.search(r"http://\S+", console.text("dialog"))[0]
        await console.type(f"save-as {tmp_path / 'new.json'}\nnote moved house\n")
        for _ in range(100):
            with build_opener(ProxyHandler({})).open(link) as page:
                if b"moved house" in page.read():
                    return
            await asyncio.sleep(0.1)
        pytest.fail("the page never showed the note")


async def test_the_watcher_follows_the_game_to_its_new_file_or_says_that_it_moved(tmp_path):
    play(tmp_path / "game.json", *BOARD)
    async with console_at(WatchScreen(Follower(tmp_path / "game.json", GAMES))) as console:
        play(tmp_path / "game.json", f"save-as {tmp_path / 'new.json'}", "note moved house")
        await console.until("moved house")
        play(tmp_path / "new.json", f"save-as {tmp_path / 'gone.json'}")
        (tmp_path / "gone.json").unlink()
        await console.until("GAME MOVED")


async def test_an_idle_console_says_what_another_program_did_to_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr("refconsole.tui.referee.screen._OWNER_CHECK_SECONDS", 0.05)
    play(tmp_path / "game.json", *BOARD)
    async with console_at(RefereeScreen(open_session(tmp_path / "game.json", GAMES))) as console:
        (tmp_path / "game.json").write_bytes(b"theirs")
        await console.until("game-other-version.json")
    assert board(tmp_path / "game.json")["step"] == 2


async def test_the_start_screen_names_a_rescue_copy(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", *BOARD)
    host = open_session(tmp_path / "stick" / "game.json", GAMES)
    pull_out(tmp_path / "stick")
    host.submit("note unsaved")
    host.close()
    async with console_at(StartScreen(GAMES)) as console:
        assert "last steps of game.json could not be saved" in console.prose("dialog")
        await console.type("\n\n")
        assert console.find("Note: unsaved")


async def test_ctrl_c_says_how_to_leave_without_calling_an_unsaved_game_saved(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", *BOARD)
    async with console_at(RefereeScreen(open_session(tmp_path / "stick" / "game.json", GAMES))) as console:
        pull_out(tmp_path / "stick")
        await console.type("end\n")
        await console.press("ctrl+c")
        assert "type quit" in console.prose("action") and "is saved" not in console.prose("action")
