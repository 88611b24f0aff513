"""After an SSH drop, one command brings the referee back, whatever became of the old console."""

import os
import signal
import subprocess
import tempfile
import time
from contextlib import suppress

import pytest

pytest.importorskip("termios")

from support.programs import PROGRAM, board, call, play
from support.sshd import required, sshd  # noqa: F401

PATIENCE = 60


@pytest.fixture
def path(tmp_path):
    play(tmp_path / "game.json", "add 2 hvy to red", "add mk3 to blue")
    return tmp_path / "game.json"


@pytest.fixture
def login(sshd):  # noqa: F811
    return sshd.login


def console(path):
    """The console, which leaves its process id beside the session."""
    return "sh", "-c", 'echo $$ > "$0"; exec "$@"', path.with_suffix(".pid"), *PROGRAM, "play", path


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def begin_an_attack(terminal, path):
    """Returns the console's process id, once the first of two dice is in."""
    terminal.wait_for("Roster", PATIENCE)
    terminal.send("fire hvy1-2 at ogre1.treads roll 5\r")
    until(lambda: terminal.idle(0.05) >= 0 and board(path)["question"])
    return int(path.with_suffix(".pid").read_text(encoding="ascii"))


def finish_the_attack(terminal, path):
    terminal.wait_for(lambda screen: "Roster" in screen and "take over" not in screen.lower(), PATIENCE)
    terminal.press("6\r", until="37/45", timeout=PATIENCE)
    assert board(path)["units"]["ogre1"]["treads"] == 45 - 4 - 4


def take_over(terminal):
    terminal.wait_for(lambda screen: "take over" in screen.lower(), PATIENCE)
    terminal.send("y")


def test_a_console_that_went_with_its_link_leaves_the_game_free(login, path):
    with login(*console(path)) as old:
        begin_an_attack(old, path)
    until(lambda: call("run", path).status == 0)
    with login(*PROGRAM, "play", path) as new:
        finish_the_attack(new, path)


@pytest.mark.sweep
def test_a_frozen_console_is_taken_over_and_says_so_when_it_wakes(login, path):
    with login(*console(path)) as old:
        frozen = begin_an_attack(old, path)
        os.kill(frozen, signal.SIGSTOP)
        try:
            with login(*PROGRAM, "play", path) as new:
                take_over(new)
                finish_the_attack(new, path)
                after = path.read_bytes()
                old.send("1\r")
                os.kill(frozen, signal.SIGCONT)
                old.wait_for(lambda screen: "taken over" in screen.lower(), PATIENCE)
                old.settle(0.3, PATIENCE)
                assert path.read_bytes() == after
        finally:
            with suppress(ProcessLookupError):
                os.kill(frozen, signal.SIGCONT)


@pytest.mark.sweep
def test_a_console_alive_in_tmux_is_taken_over_and_says_so(login, path):
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        tmux = required("tmux"), "-S", f"{folder}/tmux", "-f", os.devnull

        def tell(*words):
            return subprocess.run([*tmux, *words], capture_output=True, check=False).stdout.lower()

        try:
            with login(*tmux, "new-session", *console(path)) as old:
                begin_an_attack(old, path)
            with login(*PROGRAM, "play", path) as new:
                take_over(new)
                until(lambda: b"taken over" in tell("capture-pane", "-p"))
                tell("send-keys", "1", "Enter")
                finish_the_attack(new, path)
        finally:
            tell("kill-server")
