"""What a real terminal is sent for a QR code, drawn as a picture and read by a real decoder."""

import os
import re
import subprocess

import pytest

pytest.importorskip("termios")

from support.programs import PROGRAM, play
from support.ptyprobe import PtyProbe
from support.sshd import required
from support.sweeps import first_row_of

WIDTH, HEIGHT, HAIRLINE = 8, 16, 1
INKED_ROWS = {
    "█": range(HAIRLINE, HEIGHT - HAIRLINE),
    "▀": range(HAIRLINE, HEIGHT // 2),
    "▄": range(HEIGHT // 2, HEIGHT - HAIRLINE),
}


def grey(colour, default):
    named = {"default": default, "black": 0, "white": 200, "brightwhite": 255}
    return int(colour[2:4], 16) if re.fullmatch("[0-9a-f]{6}", colour) else named.get(colour, 128)


def decoded(screen, tmp_path):
    """The terminal is light on dark, its block glyphs leave hairlines, and letters are blank."""
    pixels = bytearray()
    for row in (screen.buffer[y] for y in range(screen.lines)):
        for y in range(HEIGHT):
            for cell in (row[x] for x in range(screen.columns)):
                ink, paper = grey(cell.fg, 220), grey(cell.bg, 20)
                inked = y in INKED_ROWS.get(cell.data, ())
                pixels += bytes([ink] * (WIDTH - HAIRLINE) + [paper] * HAIRLINE if inked else [paper] * WIDTH)
    picture = tmp_path / "screen.pgm"
    picture.write_bytes(b"P5 %d %d 255\n" % (screen.columns * WIDTH, screen.lines * HEIGHT) + pixels)
    command = [required("zbarimg"), "--quiet", "--raw", "--nodbus", str(picture)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


@pytest.mark.parametrize(
    ("program", "size", "environment"),
    first_row_of(
        [
            ("play", (80, 24), {}),
            ("play", (80, 24), {"NO_COLOR": "1"}),
            ("play", (160, 50), {"TERM": "xterm"}),
            ("play", (80, 42), {"LC_ALL": "C", "LANG": "C"}),
            ("run", (80, 24), {"NO_COLOR": "1"}),
        ]
    ),
)
def test_a_players_qr_code_can_be_read(tmp_path, program, size, environment):
    play(tmp_path / "game.json", "player ann on red", "add hvy to ann")
    inherited = {name: os.environ[name] for name in ("REFCONSOLE_HOME", "PYTHONPATH") if name in os.environ}
    command = [*PROGRAM, program, str(tmp_path / "game.json")]
    with PtyProbe(command, cols=size[0], rows=size[1], env=inherited | environment) as terminal:
        terminal.wait_for("quit", timeout=60)
        terminal.press("serve address 127.0.0.1 port 0\rinvite ann\r", until="For ann alone", timeout=60)
        terminal.settle(0.5)
        link = re.findall(r"http://\S+/", terminal.text)[-1]
        assert decoded(terminal.screen, tmp_path) == link
