"""Each change reaches the disk whole, and a disk that fails costs no game."""

import errno
import importlib.util
import os
import stat
import sys
from pathlib import Path
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import open_session
from support.disks import pull_out
from support.programs import LineMode, board, call, play
from support.sweeps import first_of

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_a_new_session_never_overwrites_a_file(saved):
    before = saved.read_bytes()
    outcome = call("run", saved, "--new", "ogre-blank", "--take-over")
    assert (outcome.status, saved.read_bytes()) == (2, before)
    assert "already exists" in outcome.err


def test_a_new_session_in_a_missing_folder_is_refused(tmp_path):
    outcome = call("run", tmp_path / "none" / "game.json", "--new", "ogre-blank")
    assert (outcome.status, list(tmp_path.iterdir())) == (2, [])
    assert "There is no folder" in outcome.err


def test_a_disk_without_links_takes_a_new_session(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    play(tmp_path / "game.json", "note hello")
    assert board(tmp_path / "game.json")["step"] == 1


@pytest.mark.parametrize("name", ["game", "[a] b*.json", "é" * 120 + ".json"], ids=["bare", "odd", "long"])
@posix_only
def test_a_closed_session_leaves_only_its_file(tmp_path, name):
    play(tmp_path / name, "note hello")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_lines_that_change_nothing_leave_the_file_alone(saved):
    before = saved.stat()
    call("run", saved, "--keep-going", stdin="status\nhelp\n9\nnote hello")
    assert (saved.stat().st_ino, saved.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@posix_only
def test_a_save_keeps_the_mode_and_follows_a_link(saved):
    saved.chmod(0o640)
    link = saved.with_name("link.json")
    link.symlink_to(saved)
    play(link, "6")
    assert link.is_symlink()
    assert (board(saved)["step"], stat.S_IMODE(saved.stat().st_mode)) == (7, 0o640)


def test_a_save_is_synced_before_it_replaces_the_file(saved, monkeypatch):
    host, old, seen = open_session(saved, GAMES), saved.read_bytes(), []
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((os.fstat(file).st_size, saved.read_bytes())))
    host.submit("6")
    assert seen[0] == (saved.stat().st_size, old)


def test_a_sync_that_fails_while_other_work_is_done_leaves_the_old_file(saved, monkeypatch):
    def fail(file):
        raise OSError(errno.EIO, "Input/output error")

    host, old, seen = open_session(saved, GAMES), saved.read_bytes(), []
    host.saver.meanwhile = lambda: seen.append(host.view.step)
    monkeypatch.setattr(os, "fsync", fail)
    assert not host.submit("6").saved
    assert (seen, saved.read_bytes()) == ([7], old)
    assert "Input/output error" in host.save_problem


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
class TestAFullDisk:
    @staticmethod
    def limit(run, size):
        import resource

        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def test_keeps_the_old_file_and_claims_nothing_as_saved(self, saved):
        before = saved.read_bytes()
        with LineMode(saved) as run:
            run.say("status")
            self.limit(run, len(before) // 2)
            reply = run.say("6")
            assert (reply["ok"], reply["saved"]) == (False, False)
            assert "Not saved: File too large" in reply["error"]
            assert "save-as" in reply["error"]
            later = run.say("status")
            assert (later["saved"], later["state"]["step"]) == (False, 7)
            assert (run.finish(), "last changes are not saved" in run.stderr.read()) == (2, True)
        assert saved.read_bytes() == before
        assert list(saved.parent.iterdir()) == [saved]

    def test_is_caught_up_with_once_there_is_room(self, saved):
        with LineMode(saved) as run:
            run.say("status")
            self.limit(run, 0)
            assert "Not saved: File too large" in run.say("6")["error"]
            self.limit(run, 2**30)
            assert run.say("status")["saved"]
            assert board(saved)["step"] == 7
            assert run.finish() == 1


def test_play_goes_on_without_its_folder_and_save_as_rescues_it(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (stick := tmp_path / "stick").mkdir()
    play(stick / "game.json", "add hvy to red", "add mk3 to blue")
    host = open_session(stick / "game.json", GAMES)
    pull_out(stick)
    assert not host.submit("note one").saved
    assert not host.submit("fire hvy1 at ogre1.main").saved
    assert "Not saved" in host.save_problem
    assert (host.taken_over, stick.is_dir()) == (False, False)
    assert host.submit("save-as ~/rescued.json").ok
    assert host.submit("6").ok
    assert host.save_problem == ""
    assert board(tmp_path / "rescued.json")["units"]["ogre1"]["main"] == 0
    assert board(tmp_path / "stick.pulled" / "game.json")["step"] == 2


@posix_only
def test_a_session_opens_where_nothing_can_be_written(saved, monkeypatch):
    def read_only(path, flags, *more, real=os.open, **named):
        if flags & os.O_CREAT:
            raise OSError(30, "Read-only file system")
        return real(path, flags, *more, **named)

    # Permissions do not bind root, so the refusal is staged.
    with monkeypatch.context() as staged:
        staged.setattr(os, "open", read_only)
        host = open_session(saved, GAMES)
        assert not host.submit("6").saved
        assert "Read-only file system" in host.save_problem
    assert host.submit("note writable again").ok
    assert board(saved)["step"] == 8


def test_save_as_moves_the_game_and_frees_the_old_file(saved):
    host, other = open_session(saved, GAMES), saved.with_name("other game.json")
    assert "question is open" in host.submit(f"save-as {other}").error
    host.submit("6")
    assert "already exists" in host.submit(f"save-as {saved}").error
    assert host.submit(f'save-as "{other}"').ok
    host.submit("note moved")
    assert (host.path, board(other)["step"], board(saved)["step"]) == (other, 8, 7)
    play(saved, "note free")


@pytest.mark.parametrize("times", first_of([1, 4]))
def test_kills_at_random_instants_lose_nothing_that_was_shown(tmp_path, times):
    spec = importlib.util.spec_from_file_location("kills", Path(__file__).parents[2] / "benchmarks/kills.py")
    kills = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(kills)
    assert kills.kill_repeatedly(tmp_path, times, Random(1)).total() == times
