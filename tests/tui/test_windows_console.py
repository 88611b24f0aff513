"""The console on Windows Python, under Wine in a pty. `.ci/windows` sets that up and runs this."""

import os
import shlex
from contextlib import contextmanager

import pytest

pytest.importorskip("termios")

from support.programs import board, play
from support.ptyprobe import PtyProbe

pytestmark = pytest.mark.skipif("WINDOWS_PYTHON" not in os.environ, reason="run by .ci/windows")


@pytest.fixture
def game(tmp_path):
    play(tmp_path / "game.json", "add 2 hvy to red", "add mk3 to blue")
    return tmp_path / "game.json"


@contextmanager
def console(game, patch="", until="Roster"):
    script = f"{patch}\nfrom refconsole.cli.main import main\nraise SystemExit(main())"
    command = shlex.join(["wine", os.environ["WINDOWS_PYTHON"], "-c", script, "play", game.name])
    inherited = {name: value for name, value in os.environ.items() if name.startswith(("WINE", "REFCONSOLE"))}
    # Wine's own console cannot draw escape sequences, so they go round it, through cat.
    shell = ["bash", "-c", f"set -o pipefail; {command} 2>&1 | cat"]
    with PtyProbe(shell, env=inherited, cwd=game.parent) as terminal:
        terminal.wait_for(until, timeout=60)
        yield terminal


def test_an_attack_is_shown_and_saved(game):
    with console(game) as terminal:
        terminal.press("rename hvy1 Zoë\rf hvy1 o1.t 5\r", until="41/45")
        assert "─" in terminal.text
        terminal.send("quit\r")
        assert terminal.process.wait(timeout=30) == 0
        assert b"\x1b[>1u" not in terminal.raw
    units = board(game)["units"]
    assert (units["ogre1"]["treads"], units["hvy1"]["name"]) == (41, "Zoë")


# Wine turns a terminal's bytes into keys in its own way, so these go straight into the console's queue.
QUEUE_KEYS = """
import ctypes
from textual.drivers import win32

units = {text!a}.encode("utf-16-le")
records = (win32.INPUT_RECORD * (len(units) // 2))()
for place, record in enumerate(records):
    record.EventType, record.Event.KeyEvent.bKeyDown = 1, True
    record.Event.KeyEvent.uChar.UnicodeChar = chr(int.from_bytes(units[2 * place :][:2], "little"))
queue = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
assert win32.KERNEL32.WriteConsoleInputW(queue, records, len(records), ctypes.byref(ctypes.c_ulong()))
"""


def test_escape_and_odd_sequences_cost_no_key_after_them(game):
    text = "wrong\x1bnote \x1b[1103::122;5uone\0 🐉\r"
    with console(game, QUEUE_KEYS.format(text=text)) as terminal:
        terminal.wait_for("one 🐉")
    assert '"note \\"one 🐉\\""' in game.read_text(encoding="utf-8")


QUEUE_A_SIZE = """
import ctypes
from textual.drivers import win32

record = win32.INPUT_RECORD(EventType=4)
record.Event.WindowBufferSizeEvent.dwSize = win32.COORD(50, 10)
queue = win32.GetStdHandle(win32.STD_INPUT_HANDLE)
assert win32.KERNEL32.WriteConsoleInputW(queue, ctypes.byref(record), 1, ctypes.byref(ctypes.c_ulong()))
"""


def test_a_new_size_is_heeded(game):
    with console(game, QUEUE_A_SIZE, until="60x18") as terminal:
        assert max(map(len, terminal.text.splitlines())) <= 50


def test_a_fault_in_reading_keys_is_reported(game):
    patch = "from refconsole.tui.textual_patches.input_reader import InputReader\nInputReader.feed = None"
    with console(game, patch) as terminal:
        terminal.press("x", until="a fault in refconsole")
        assert terminal.process.wait(timeout=30) == 2
