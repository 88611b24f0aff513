"""A joined console offers only what it can do, and its names never cost the heading its score."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.joining.joined import JoinedHost
from refconsole.host.sessions import open_session
from refconsole.tui.referee.screen import RefereeScreen
from support.console_driver import console_at
from support.programs import board, play

SETUP = ("player ann on red", "player bob on blue", "add 2 hvy to ann", "add 2 gev to bob")


@pytest.fixture
def holder(tmp_path):
    play(tmp_path / "game.json", *SETUP)
    with closing(open_session(tmp_path / "game.json", GAMES)) as host:
        host.keep_in_touch()
        yield host


@asynccontextmanager
async def joined(holder, **who):
    async with console_at(RefereeScreen(JoinedHost(holder.path, GAMES, **who)), (160, 50)) as console:
        await console.press("escape")
        yield console


async def test_a_player_is_offered_next_only_for_a_round_of_their_own(holder):
    async with joined(holder, player="bob") as console:
        assert console.find("F2 actions", "keys") and not console.find("next|undo|replay", "keys")
        await console.press("f2")
        assert console.find(" fire ", "dialog") and not console.find(r"│ [▸ ] (next|end) ", "dialog")
        await console.press("escape", "f1")
        assert console.find(r"\^P +palette", "dialog") and not console.find(r"\^[NZYGXRF] ", "dialog")
        await console.press("escape")
        assert holder.submit("overrun hvy1 at gev1").ok
        await console.until(r"\^N next")


async def test_a_players_forms_and_completions_lack_rulings_force_and_the_enemys_units(holder):
    async with joined(holder, player="bob") as console:
        await console.type("end")
        assert not console.find("Action: end")
        await console.press("ctrl+c")
        await console.type("form end\n")
        assert "cannot use end" in console.prose("action")
        await console.type("fire\n")
        assert console.find("More… +terrain") and not console.find("shift|force", "action")
        assert "Nothing is legal" in console.prose("log") and not console.find("hvy1|force", "log")
        assert holder.submit("end").ok
        await console.until(r"\[ \] gev1")
        await console.press("ctrl+c")
        await console.type("fire gev1 at hvy1 ")
        assert console.find("roll", "keys") and not console.find("shift|force", "keys")


async def test_an_assistant_keeps_next_and_force_but_its_replay_has_no_comment_or_what_if(holder):
    async with joined(holder, name="Sam") as console:
        assert console.find(r"\^N next", "keys") and not console.find("redo", "keys")
        await console.type("fire\n")
        assert console.find("More… .*shift.*force")
        await console.press("ctrl+c", "ctrl+r")
        assert console.find("l lines", "keys") and not console.find("comment|what if", "keys")
        await console.press("f1")
        assert console.find("lines of play", "dialog") and not console.find("what-if|Comment on", "dialog")


async def test_an_assistant_is_offered_a_game_that_has_lost_its_holder(holder):
    async with joined(holder, name="Sam") as console:
        await console.type("note half")
        holder.close()
        await console.until(r"\^F to take over")
        await console.press("ctrl+f")
        await console.until("saved")
        await console.type(" typed\n")
    assert board(holder.path)["step"] == len(SETUP) + 1


@pytest.mark.parametrize("scenario", ["shell-game", "mark-iii-attack"])
async def test_joined_names_give_way_to_the_turn_and_the_score(tmp_path, scenario):
    play(path := tmp_path / "game.json", "note begun", new=scenario)
    holder = open_session(path, GAMES)
    holder.keep_in_touch()
    async with console_at(RefereeScreen(holder)) as console:
        with (
            closing(await asyncio.to_thread(JoinedHost, path, GAMES, "Samantha")),
            closing(await asyncio.to_thread(JoinedHost, path, GAMES, "Bartholomew")),
        ):
            await console.press("escape")
            assert console.find(r"Turn 1.*\[MOVE\].* \d+ : (\w+ )?\d+ .* 2 joined $", "heading"), (
                console.text()
            )
            await console.pilot.resize_terminal(160, 50)
            await console.until("with Samantha, Bartholomew")


def test_a_players_help_explains_only_what_they_can_use(holder):
    with closing(JoinedHost(holder.path, GAMES, player="bob")) as bob:
        for subject, verb in [("amend", "amend"), ("facts", "set"), ("options", "option")]:
            assert f"cannot use {verb}" in bob.submit(f"help {subject}").error
            assert holder.submit(f"help {subject}").pages
        topics = dict(bob.submit("help").pages[0].rows)
        assert "dice" in topics and not {"facts", "options"} & topics.keys()
        assert bob.submit("help fire").pages


async def test_what_undo_would_do_is_not_said_after_somebody_elses_step(holder):
    assert holder.submit("fire hvy1 at gev1 roll 1").ok and holder.submit("note later").ok
    async with console_at(RefereeScreen(holder)) as console:
        with closing(await asyncio.to_thread(JoinedHost, holder.path, GAMES, "Sam")) as sam:
            await console.type("amend 5 roll 6\n")
            assert "Amended step 5" in console.prose("action")
            assert (await asyncio.to_thread(sam.submit, "note from afar")).ok
            await console.until("from afar")
            assert "Amended" not in console.prose("action")
            await console.type("odds fire hvy2 at gev2\n")
            assert (await asyncio.to_thread(sam.submit, "note once more")).ok
            await console.until("once more")
            assert "odds fire hvy2" in console.prose("action")
