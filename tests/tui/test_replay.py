"""Replay, the watcher, and the start screen that leads to them."""

import pytest

from programs import board, play
from refconsole.cli.games import GAMES
from refconsole.session.files import Follower, list_sessions, open_session, read_record
from refconsole.store.settings import Settings
from refconsole.tui.referee.screen import RefereeScreen
from refconsole.tui.replay.screen import ReplayScreen
from refconsole.tui.start import StartScreen
from refconsole.tui.watch import WatchScreen
from seat import seated


@pytest.fixture
def game(tmp_path):
    """Steps 3 and 4 were undone; the game went on with 5 to 9."""
    path = tmp_path / "game.json"
    play(path, "add 2 hvy to red", "add mk3 to blue", "f hvy1 o1.m 6", "f hvy2 o1.s 6", "undo 2")
    play(path, "f hvy1 o1.t 5", "end", "f o1.m o1.s*4 hvy2", "end", "note done")
    return path


async def test_a_game_is_replayed_and_an_abandoned_line_walked_and_played_on_from(game):
    saved = game.read_bytes()
    async with seated(StartScreen(GAMES)) as seat:
        await seat.type("\treplay\n")
        await seat.press("right", "right")
        assert seat.find("step 3, abandoned, 2 steps", "log")
        await seat.press("right")
        assert "ogre1 treads 45 > 41" in seat.prose("action") and seat.find("41/45", "board")
        await seat.type("l\n")
        await seat.press("right")
        assert seat.find("ABANDONED LINE") and seat.find("Step 4 of 4") and seat.find("45/45", "board")
        await seat.type("py")
        await seat.type("note a second life\n")
        assert seat.find("saved", "heading")
    (branch,) = (each.path for each in list_sessions() if each.path != game)
    assert (board(branch)["step"], board(branch)["units"]["ogre1"]["main"]) == (5, 0)
    assert game.read_bytes() == saved


@pytest.mark.parametrize(
    ("keys", "step"),
    [
        (["end"], 9),
        (["end", "home"], 0),
        (["pagedown", "pagedown"], 8),
        (["end", "pageup", "pageup"], 6),
        (["down"], 5),
        (["right_square_bracket"], 7),
        (["7", "enter", "left"], 6),
        (["9", "9", "enter"], 0),
        (["slash", "h", "v", "y", "2", "enter"], 7),
    ],
)
async def test_a_replay_moves_by_step_phase_turn_kill_number_and_search(game, keys, step):
    async with seated(ReplayScreen(*read_record(game, GAMES))) as seat:
        await seat.press(*keys)
        assert seat.find(f"Step {step} of 9"), seat.text()


async def test_autoplay_runs_to_the_end_and_stops(game):
    async with seated(ReplayScreen(*read_record(game, GAMES))) as seat:
        await seat.type("++++ ")
        await seat.until("Step 9 of 9")
        assert not seat.find("PLAYING")


async def test_a_replay_from_inside_a_game_comes_back_to_it(game):
    async with seated(RefereeScreen(open_session(game, GAMES))) as seat:
        await seat.type("replay\n")
        assert seat.find("Step 9 of 9")
        await seat.type("2\nqnote back\n")
    assert board(game)["step"] == 10


async def test_the_watcher_follows_the_game_and_keeps_its_secrets(game):
    async with seated(WatchScreen(Follower(game, GAMES)), size=(160, 50)) as seat:
        play(game, "add gev to blue hidden", "note secret mined", "f hvy1 o1.t 6", "f hvy1 gev1 force")
        await seat.until("37/45")
        assert not seat.find("gev1|GEV|mined")
        play(game, "cancel", "undo")
        await seat.until("41/45")


async def test_the_start_screen_starts_a_scenario_with_its_briefing_and_the_users_dice():
    async with seated(StartScreen(GAMES), settings=Settings(dice="console")) as seat:
        await seat.type("mark iii\n")
        assert "Victory" in seat.prose("dialog")
    (started,) = list_sessions()
    assert (started.title, board(started.path)["options"]["dice"]) == ("Mark III Attack", "console")


async def test_a_session_is_started_again_with_new_players(tmp_path):
    play(tmp_path / "first.json", "end", new="ambush")
    async with seated(StartScreen(GAMES)) as seat:
        await seat.type("\tagain\nAnn\nBo\n-\n\n")
    again = board(list_sessions()[0].path)
    assert (again["step"], list(again["players"])) == (0, ["ann", "bo", "overlord"])


async def test_a_damaged_session_is_explained_and_the_start_screen_stays(game):
    game.write_bytes(game.read_bytes()[:-300])
    async with seated(StartScreen(GAMES)) as seat:
        await seat.type("\n")
        assert "--salvage" in seat.prose("dialog")


async def test_playing_on_from_a_replay_that_was_opened_by_itself_enters_the_new_game(game):
    async with seated(ReplayScreen(*read_record(game, GAMES))) as seat:
        await seat.type("5\npy")
        assert "Playing on in a new file" in seat.prose("action")
        await seat.type("f hvy2 o1.t 6\n")
        assert seat.find("37/45", "board")


async def test_pasted_text_presses_no_keys_in_a_replay(game):
    async with seated(ReplayScreen(*read_record(game, GAMES))) as seat:
        await seat.paste("play qq")
        assert seat.app.is_running and seat.find("REPLAY") and len(list_sessions()) == 1
