"""Windows refuses a file that another program has open, as a virus scanner does after each save."""

import os
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Timer

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import open_session
from refconsole.saves.follower import Follower
from refconsole.system import atomic_writes
from support.programs import board, call, play

windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows holds a file that is open")


@pytest.fixture
def path(tmp_path):
    play(tmp_path / "game.json", "note first")
    return tmp_path / "game.json"


@pytest.fixture
def host(path):
    with closing(open_session(path, GAMES)) as host:
        yield host


@contextmanager
def held_for_a_second(path):
    with path.open("rb") as file:
        release = Timer(1, file.close)
        release.start()
        yield
        release.join()


@windows_only
def test_a_save_waits_for_a_scanner(path, host):
    with held_for_a_second(path):
        assert host.submit("note second").saved
    assert board(path)["step"] == 2


@windows_only
def test_a_file_that_stays_held_delays_one_step_and_loses_none(path, host, monkeypatch):
    with path.open("rb"):
        assert not host.submit("note second").saved
        assert "Another program has the file open" in host.save_problem
        with monkeypatch.context() as staged:
            pauses = []
            staged.setattr(atomic_writes.time, "sleep", pauses.append)
            host.submit("note third")
            host.saver.look_after()
        assert (pauses, board(host.saver.rescue_path)["step"]) == ([], 3)
    host.saver.look_after()
    assert (host.save_problem, host.saver.rescue_path, board(path)["step"]) == ("", None, 3)


@windows_only
def test_leaving_waits_for_a_held_file_once_more(path, host):
    with path.open("rb"):
        assert not host.submit("note second").saved
    with held_for_a_second(path):
        host.close()
    assert board(path)["step"] == 2


@windows_only
def test_a_report_that_is_open_in_a_spreadsheet_is_refused_with_that_cause(path):
    report = path.with_suffix(".csv")
    assert call("report", path, "-o", report).status == 0
    with report.open("rb"):
        assert "Another program has the file open" in call("report", path, "-o", report).err


@contextmanager
def refusing_to_open(refused):
    def staged_open(path, *more, real=Path.open, **named):
        if path.name == refused.name:
            raise PermissionError(13, "Permission denied")
        return real(path, *more, **named)

    with pytest.MonkeyPatch.context() as staged:
        staged.setattr(Path, "open", staged_open)
        yield


def test_a_follower_reads_again_after_a_refused_read(path, host):
    follower = Follower(path, GAMES)
    host.submit("note second")
    with refusing_to_open(path):
        assert not follower.poll()
        assert "Cannot open" in follower.problem
    assert (follower.poll(), follower.record.head, follower.problem) == (True, 2, "")
    assert not follower.poll()


def test_a_follower_finds_a_moved_game_after_a_refused_read(path, host):
    follower, moved = Follower(path, GAMES), path.with_name("moved.json")
    host.submit(f"save-as {moved}")
    with refusing_to_open(moved):
        assert not follower.poll()
    assert (follower.poll(), follower.path.name, follower.problem) == (True, "moved.json", "")
