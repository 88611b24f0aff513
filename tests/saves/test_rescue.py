"""A save that fails is tried again, and meanwhile the game is in a rescue copy that every start names."""

import os
import signal
import sys
from contextlib import closing

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import open_session
from refconsole.system.folders import sessions_folder
from support.disks import pull_out, put_back
from support.programs import LineMode, board, call, play
from support.sweeps import first_of

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows keeps a folder with open files")


def looking_every(seconds):
    """The program, with another pause between its looks at the file."""
    script = (
        f"from refconsole.cli import main, run; run._LOOK_SECONDS = {seconds}; raise SystemExit(main.main())"
    )
    return sys.executable, "-c", script


@pytest.fixture
def path(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", "note first")
    return tmp_path / "stick" / "game.json"


@pytest.fixture
def rescue():
    return sessions_folder() / "game-rescued.json"


def fail_a_save(run, path):
    run.say("status")
    pull_out(path.parent)
    assert "Not saved: Its folder is gone" in run.say("note unsaved")["error"]


def test_line_mode_tries_again_while_it_waits_and_then_drops_the_rescue_copy(path, rescue):
    with LineMode(path, program=looking_every(0.1)) as run:
        fail_a_save(run, path)
        assert board(rescue)["step"] == 2
        put_back(path.parent)
        assert any("Saving works again" in line for line in run.stderr)
        assert board(path)["step"] == 2
        assert run.finish() == 1
    assert [each.name for each in sessions_folder().iterdir()] == [".elsewhere"]


@pytest.mark.parametrize("ending", first_of(["SIGHUP", "SIGTERM", "SIGINT", None]))
@pytest.mark.parametrize("is_back", [True, False])
def test_every_way_out_of_line_mode_saves_or_names_the_rescue_copy(path, rescue, ending, is_back):
    if ending and signal.getsignal(getattr(signal, ending)) == signal.SIG_IGN:
        pytest.skip("a child would ignore it too")
    with LineMode(path, program=looking_every(600)) as run:
        fail_a_save(run, path)
        if is_back:
            put_back(path.parent)
        if ending:
            run.send_signal(getattr(signal, ending))
            assert run.wait(30) == 128 + getattr(signal, ending)
        else:
            assert run.finish() == (1 if is_back else 2)
        assert (str(rescue) in run.stderr.read(), rescue.exists()) == (not is_back, not is_back)
    assert board(path if is_back else rescue)["step"] == 2


def test_after_a_kill_every_start_names_the_copy_until_it_is_opened(path, rescue):
    with LineMode(path) as run:
        fail_a_save(run, path)
        run.say("note unsaved too")
    put_back(path.parent)
    assert "last steps of game.json could not be saved" in call("sessions").out
    assert str(rescue) in call("run", path).err
    assert str(rescue) in call("run", path.with_name("new.json"), "--new", "ogre-blank").err
    assert (call("run", rescue).err, board(rescue)["step"]) == ("", 3)
    assert call("run", path).err == ""


def test_a_take_over_warns_both_consoles_of_the_steps_that_it_lacks(path, rescue):
    with closing(open_session(path, GAMES)) as old:
        pull_out(path.parent)
        old.submit("note unsaved")
        put_back(path.parent)
        assert str(rescue) in call("run", path, "--take-over").err
        assert "without the last steps made here" in old.submit("note more").error
    assert str(rescue) in old.saver.last_words()[-1]
    assert (board(path)["step"], board(rescue)["step"]) == (1, 2)


def test_a_rescue_copy_that_was_played_on_is_not_dropped(path, rescue):
    with closing(open_session(path, GAMES)) as old:
        pull_out(path.parent)
        old.submit("note unsaved")
        assert call("run", rescue, "--take-over", stdin="note on").status == 0
        put_back(path.parent)
    assert (board(path)["step"], board(rescue)["step"]) == (2, 3)


def test_with_no_room_for_a_rescue_copy_the_steps_are_said_to_be_lost(path):
    with closing(open_session(path, GAMES)) as host:
        pull_out(path.parent)
        pull_out(sessions_folder())
        host.submit("note unsaved")
        assert host.is_only_in_memory and "in memory" in host.save_problem
    assert "they are lost" in host.saver.last_words()[-1]


@pytest.mark.parametrize("line", ["save", "save party", "SAVE as party.json"])
def test_save_changes_nothing_and_names_save_as(path, line, monkeypatch):
    monkeypatch.chdir(path.parent)
    (said,) = play(path, line)[0]["log"]
    assert "Every step is already saved" in said and "save-as FILE" in said
    assert (list(path.parent.iterdir()), board(path)["step"]) == ([path], 1)


@pytest.mark.parametrize("verb", ["sa", "sav"])
def test_a_shorter_word_does_not_move_the_game(path, verb, monkeypatch):
    monkeypatch.chdir(path.parent)
    assert "could be save or save-as" in call("run", path, stdin=f"{verb} party").err
    assert list(path.parent.iterdir()) == [path]


def test_save_says_when_saving_is_failing(path):
    with closing(open_session(path, GAMES)) as host:
        pull_out(path.parent)
        assert "Not saved: Its folder is gone" in host.submit("save").error
