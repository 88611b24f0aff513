"""The log, as the console, the replay and the watcher draw it."""

import pytest

from refconsole.play.view import GameView
from refconsole.tui.panes.log_entries import _LOOKS
from refconsole.tui.replay.screen import ReplayScreen
from refconsole.tui.widgets.terminal import _in_ascii
from support.console_driver import console_at, refereeing
from support.game_driver import GameDriver

BOARD = ("ogre-blank", "player ann on red", "add 4 hvy to ann", "add 6 gev to blue")
BLAST = ("add mcrl to red", "launch mcrl1", "blast cm1 at gev1-3 range 0 gev4-6 range 5 roll 1 1 1")


async def test_an_entry_has_a_sign_points_in_the_margin_and_working_beneath():
    async with refereeing(*BOARD, "f hvy1 gev1 6", "end") as console:
        x, y = console.find(r"4 ✖ (gev1) destroyed +red \+6$", "log")
        assert console.find("hvy1 · 4 v 2 · 2-1 · rolled 6", "log") == (x + 1, y + 1)
        assert console.find("── Turn 1, blue ─+$", "log")
        style_at = console.app.screen.get_style_at
        assert style_at(x, y).color == style_at(*console.find("Turn 1, (blue)", "log")).color
        assert style_at(x, y).color != style_at(x + 1, y + 1).color
        await console.type("/gev1 destroyed")
        assert console.find("1 found", "log")


def test_each_sign_has_an_ascii_character_of_its_own():
    signs = {character for character, _, _ in _LOOKS.values()}
    assert len({_in_ascii(sign) for sign in signs} - {"?"}) == len(signs)


async def test_enter_shows_all_of_a_summary_and_then_opens_its_menu():
    async with refereeing(*BOARD, *BLAST) as console:
        assert "Missile cm1 explodes: remove" in console.prose("log") and "shows all" in console.prose("log")
        await console.press("f4", "enter")
        assert "cm1 explodes" in console.prose("log") and "gev6" not in console.prose("log")
        await console.press(*["down"] * 20)
        assert "Blast on gev6" in console.prose("log")
        await console.press("enter")
        assert console.find("amend", "dialog")
        await console.press("escape", "escape")
        assert "Missile cm1 explodes: remove" in console.prose("log")


@pytest.mark.parametrize("size", [(80, 24), (64, 18)])
async def test_every_outcome_of_a_long_step_is_in_sight_and_none_twice(size):
    forces = ("add 13 mk3 to blue", "add 4 inf to blue", "set inf4.squads 2", "add hwz to red")
    async with refereeing(*BOARD, *forces, size=size) as console:
        await console.type("f hwz1 gev1 spill gev2 inf1-4 roll 6 5 5 5 5 5\n")
        assert console.find("✖ Remove gev1", "log")
        seen = f"{console.prose('log')} {console.prose('action')}"
        outcomes = ("gev2 disabled", "inf1-3 each lose", "inf4 loses")
        assert [seen.count(each) for each in outcomes] == [1, 1, 1]


async def test_an_entry_is_copied_from_its_menu():
    async with refereeing(*BOARD, "f hvy1 gev1 6") as console:
        await console.press("f4", "enter")
        await console.type("copy\n")
        assert console.app.clipboard == "gev1 destroyed (red +6)\n  hvy1 · 4 v 2 · 2-1 · rolled 6"


async def test_any_step_is_shown_in_full_from_its_menu():
    async with refereeing(*BOARD, "f hvy1 gev1 6") as console:
        await console.press("f4", "enter")
        await console.type("in full\n")
        assert "ann +6" in console.prose("log")


async def test_a_long_log_digests_only_what_is_in_view_and_says_where_it_is(monkeypatch):
    digested, digest = set(), GameView.digest
    monkeypatch.setattr(GameView, "digest", lambda view, step: digested.add(step) or digest(view, step))
    async with refereeing(*BOARD, *(f"note number {number}" for number in range(197))) as console:
        await console.press("pageup")
        assert console.find(r"step 1\d\d of 200 ↓ newer", "log")
        assert 0 < len(digested) < 40


async def test_a_replay_says_what_changed_in_plain_words():
    host = GameDriver(*BOARD, "f hvy1 gev1 6").host
    async with console_at(ReplayScreen(host.record, host.play.timeline, host.record.head)) as console:
        assert "Changed: gev1 now destroyed; red score from 0 to 6" in console.prose("action")
