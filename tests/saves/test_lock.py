"""One writer at a time, whether the one before is gone, frozen or alive."""

import errno
import os
import shutil
import signal
import sys

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import open_session
from refconsole.saves.lock import SessionInUse
from refconsole.saves.reader import read_record
from support.programs import LineMode, board, call, play
from support.sweeps import first_of

FREEZES_AT = """
import os, signal, sys
from refconsole.cli.main import main

def freeze(event, arguments):
    if event == {event!r} and str(arguments[{place}]).endswith({ending!r}) and not frozen:
        frozen.append(True)
        os.kill(os.getpid(), signal.SIGSTOP)

frozen = []
sys.addaudithook(freeze)
sys.exit(main())
"""
needs_signals = pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")


@pytest.fixture
def path(tmp_path):
    play(tmp_path / "game.json", "note first")
    return tmp_path / "game.json"


def notes(path):
    record, _ = read_record(path, GAMES)
    return [entry.log[0].text.removeprefix("Note: ") for entry in record.entries[1:]]


def assert_in_use(path):
    outcome = call("run", path)
    assert (outcome.status, "open in another console" in outcome.err) == (2, True)


def test_a_second_writer_is_refused_and_told_how_to_take_over(path):
    first = open_session(path, GAMES)
    outcome = call("run", path, stdin="note second")
    assert outcome.status == 2
    assert "open in another console since" in outcome.err
    assert "--take-over" in outcome.err
    assert board(path)["step"] == 1
    assert first.submit("note mine").ok


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_to_the_file_shares_its_lock(path):
    first = open_session(path, GAMES)
    path.with_name("link.json").symlink_to(path)
    with pytest.raises(SessionInUse, match="open in another console"):
        open_session(path.with_name("link.json"), GAMES)
    assert first.saver.check_owner()


def test_a_dead_owners_session_opens_with_no_flag_and_is_tidied(path):
    with LineMode(path) as old:
        old.say("note old")
    play(path, "note new")
    assert notes(path) == ["first", "old", "new"]
    assert list(path.parent.iterdir()) == [path]


def test_a_session_that_was_taken_over_never_writes_again(path):
    old = open_session(path, GAMES)
    open_session(path, GAMES, take_over=True).close()
    before = path.read_bytes()
    assert not old.saver.check_owner()
    for line in ("note old", "undo", "goto 0", "amend 1 note old"):
        assert "taken over" in old.submit(line).error
    assert "taken over" in old.submit("clock 4h").error
    assert old.submit("status").ok
    old.close()
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_the_old_session_closing_leaves_the_new_one_its_lock(path):
    old = open_session(path, GAMES)
    new = open_session(path, GAMES, take_over=True)
    old.close()
    assert_in_use(path)
    assert new.submit("note new").ok


def test_a_session_that_was_taken_over_can_be_saved_elsewhere(saved):
    old = open_session(saved, GAMES)
    call("run", saved, "--take-over", stdin="cancel")
    assert "taken over" in old.submit("6").error
    assert old.submit(f"save-as {saved.with_name('mine.json')}").ok
    assert old.submit("6").ok
    assert (board(saved)["step"], board(old.path)["step"], old.taken_over) == (6, 7, False)


def test_a_damaged_file_does_not_cost_the_running_console_its_game(path):
    running = open_session(path, GAMES)
    path.write_bytes(b"{")
    outcome = call("run", path, "--take-over")
    assert (outcome.status, "cut short" in outcome.err) == (2, True)
    assert running.submit("note mends it").ok
    assert notes(path) == ["first", "mends it"]


def test_deleting_the_side_files_does_not_let_two_write(path):
    first = open_session(path, GAMES)
    path.with_name(".game.json.owner").unlink()
    assert first.submit("note still mine").ok
    path.with_name(".game.json.owner").unlink()
    play(path, "note second")
    assert "taken over" in first.submit("note lost").error
    assert notes(path) == ["first", "still mine", "second"]


@needs_signals
@pytest.mark.parametrize(
    "instant",
    first_of(
        [
            {"event": "os.rename", "place": 1, "ending": "game.json"},
            {"event": "os.remove", "place": 0, "ending": ".tmp"},
            {"event": "os.chmod", "place": 0, "ending": ".tmp"},
        ]
    ),
    ids=["between check and replace", "before its draft", "while writing"],
)
def test_a_console_that_froze_in_mid_save_cannot_overwrite_its_successor(path, instant):
    with LineMode(path, program=(sys.executable, "-c", FREEZES_AT.format(**instant))) as old:
        old.send("note old")
        os.waitpid(old.pid, os.WUNTRACED)
        assert_in_use(path)
        assert call("run", path, "--take-over", stdin="note new").status == 0
        old.send_signal(signal.SIGCONT)
        reply = old.reply()
        assert (reply["ok"], reply["saved"]) == (False, False)
        assert "taken over" in reply["error"]
        assert (old.finish(), "taken over" in old.stderr.read()) == (2, True)
    assert notes(path) == ["first", "new"]


@needs_signals
def test_a_console_that_froze_while_opening_holds_up_nobody(path, monkeypatch):
    monkeypatch.setattr("refconsole.saves.lock._CLAIM_SECONDS", 0.05)
    script = FREEZES_AT.format(event="os.rename", place=1, ending=".owner")
    with LineMode(path, program=(sys.executable, "-c", script)) as old:
        os.waitpid(old.pid, os.WUNTRACED)
        new = open_session(path, GAMES)
        old.send_signal(signal.SIGCONT)
        reply = old.say("note old")
        assert (reply["ok"], "taken over" in reply["error"]) == (False, True)
        assert new.submit("note new").ok
    assert notes(path) == ["first", "new"]


@pytest.mark.skipif(os.name != "posix", reason="needs flock")
@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.ENOLCK])
def test_a_folder_without_locks_is_written_and_still_has_one_writer(tmp_path, monkeypatch, code):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", flock)
    play(path := tmp_path / "game.json", "note first")
    old = open_session(path, GAMES)
    assert old.submit("note old").saved
    assert_in_use(path)
    new = open_session(path, GAMES, take_over=True)
    assert "taken over" in old.submit("note lost").error
    old.close()
    assert_in_use(path)
    assert new.submit("note new").saved
    new.close()
    assert (notes(path), list(tmp_path.iterdir())) == (["first", "old", "new"], [path])


def sync(source, target):
    """As a synced folder does: the files arrive, but not their locks."""
    target.mkdir()
    for file in source.iterdir():
        (target / file.name).write_bytes(b"" if file.suffix == ".alive" else file.read_bytes())


def test_a_second_laptop_asks_before_it_takes_over(tmp_path, monkeypatch):
    (here := tmp_path / "here").mkdir()
    play(here / "game.json", "note first")
    with monkeypatch.context() as staged:
        staged.setattr("socket.gethostname", lambda: "Anns-Laptop")
        first = open_session(here / "game.json", GAMES)
    sync(here, there := tmp_path / "there")
    assert "open in another console on Anns-Laptop since" in call("run", there / "game.json").err
    second = open_session(there / "game.json", GAMES, take_over=True)
    shutil.copy(there / ".game.json.owner", here)
    assert "taken over" in first.submit("note lost").error
    first.close()
    assert (here / ".game.json.owner").read_bytes() == (there / ".game.json.owner").read_bytes()
    assert second.submit("note second").saved


def test_what_another_laptop_left_behind_does_not_hold_a_deleted_games_name(tmp_path):
    (tmp_path / ".game.json.owner").write_text("0123456789abcdef\nAnns-Laptop\n")
    play(tmp_path / "game.json", "note first")
    assert [each.name for each in tmp_path.iterdir()] == ["game.json"]
