"""The installed console in a real pty: bursts, hang-ups, bad bytes and poor terminals."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import contextmanager
from statistics import median

import pytest

pytest.importorskip("termios")

from refconsole.system.folders import crash_folder, sessions_folder, shipped_scenarios
from support.disks import pull_out, put_back
from support.programs import PROGRAM, board, play
from support.ptyprobe import PtyProbe
from support.sshd import required, sshd  # noqa: F401 - a fixture
from support.sweeps import first_of, first_row_of

F2, F3, ESCAPE, DOWN = "\x1bOQ", "\x1bOR", "\x1b", "\x1b[B"
# Commands, a form, a menu, the roster, help and a question, all in one packet.
BURST = (
    f"f hvy1 o1.t 5\rf hvy2 o1.tx\x7f 6\rfire\rhvy3\rogre1.se\r6\r{F2}note\rby form\r\r"
    f"help\r{ESCAPE}{F3}hvy4\r{ESCAPE}o1.t\r5\rnote mistake\r\x1anote last\r"
)
BURST_STEPS = [
    *("fire hvy1 at ogre1.treads", "fire hvy2 at ogre1.treads", "fire hvy3 at ogre1.sec", 'note "by form"'),
    *("fire hvy4 at ogre1.treads", 'note "mistake"', 'note "last"'),
]
OFTEN_IDLE = "from refconsole.tui.referee import screen as s; s._OWNER_CHECK_SECONDS = s._CLOCK_SECONDS = 0.1"
ATTACKS = ["f hvy1 o1.t 5", "f hvy2-3 o1.m 6", "fire\rhvy4\rogre1.se\r6"]


@pytest.fixture
def game(tmp_path):
    play(tmp_path / "game.json", "add 4 hvy to red", "add mk3 to blue", 'rename ogre1 "Jörg 虎"')
    return tmp_path / "game.json"


@contextmanager
def console(*arguments, shell="", patch="", size=(80, 24), **environment):
    script = f"{patch}\nfrom refconsole.cli.main import main\nraise SystemExit(main())"
    command = [*((sys.executable, "-c", script) if patch else PROGRAM), "play", *map(str, arguments)]
    command = ["sh", "-c", f"{shell}; exec {shlex.join(command)}"] if shell else command
    inherited = {name: os.environ[name] for name in ("REFCONSOLE_HOME", "PYTHONPATH") if name in os.environ}
    with PtyProbe(command, cols=size[0], rows=size[1], env=inherited | environment) as terminal:
        terminal.wait_for("Roster", timeout=60)
        yield terminal


def commands(path):
    return [
        found.replace('\\"', '"')
        for found in re.findall(r'"command":"(.*?)","answers"', path.read_text("utf-8"))
    ]


@pytest.mark.parametrize("shell", first_of(["", "trap '' HUP"]))
def test_two_commands_in_one_packet_both_count_and_a_hang_up_loses_nothing(game, shell):
    with console(game, shell=shell) as terminal:
        terminal.press("f hvy1 o1.t 5\rf hvy2 o1.t 6\rbb hvy3-4 ogre1 6\r", until="6 so far")
        terminal.hang_up()
        terminal.process.wait(timeout=30)
    assert board(game)["units"]["ogre1"]["treads"] == 37
    play(game, "5 5")
    assert board(game)["units"]["ogre1"]["status"] == "destroyed"


def test_a_burst_through_forms_and_dialogs_is_acted_on_once_and_in_order(game):
    with console(game) as terminal:
        terminal.press(BURST, until="Note: last")
    assert commands(game)[4:] == BURST_STEPS


@pytest.mark.sweep
def test_the_same_burst_arrives_whole_through_ssh_inside_tmux(game, sshd, tmp_path):  # noqa: F811
    socket = tmp_path / "tmux"
    tmux = [required("tmux"), "-u", "-f", "/dev/null", "-S", socket]
    try:
        with sshd.login(*tmux, "new-session", shlex.join([*PROGRAM, "play", str(game)])) as terminal:
            terminal.wait_for("Roster", timeout=60)
            terminal.press(BURST, until="Note: last", timeout=30)
    finally:
        subprocess.run([*tmux, "kill-server"], check=False)
    assert commands(game)[4:] == BURST_STEPS


@pytest.mark.sweep
def test_bytes_that_are_not_utf8_are_passed_over(game):
    with console(game) as terminal:
        terminal.press(b"note caf\xe9\xff ok\r", until="Note: caf ok")
        terminal.send("quit\r")
        terminal.settle(1)
        assert terminal.process.wait(timeout=30) == 0


def test_an_idle_console_sends_nothing_and_a_resized_terminal_is_drawn_afresh(game):
    with console(game, patch=OFTEN_IDLE) as terminal:
        terminal.settle(0.5)
        assert terminal.idle(0.3) == 0
        terminal.screen.reset()
        terminal.resize(80, 30)
        terminal.wait_for(lambda text: "Roster" in text and "F1 help" in text)


def sent_for(terminal, key):
    terminal.send(key)
    while not (sent := terminal.settle(0.1).nbytes):
        assert terminal.process.poll() is None
    return sent


@pytest.mark.parametrize("lines", first_of([ATTACKS[:1], ATTACKS]), ids=len)
def test_a_key_sends_a_median_of_400_bytes_or_fewer_and_an_attack_at_most_4000(game, lines):
    with console(game, size=(120, 40)) as terminal:
        terminal.wait_for("F1 help")
        terminal.settle(0.3)
        keys, attacks = [], []
        for line in lines:
            keys += [sent_for(terminal, key) for key in line]
            attacks.append(sent_for(terminal, "\r"))
    assert len(commands(game)) == 4 + len(lines)
    assert median(keys) <= 400 and max(attacks) <= 4_000
    # The whole screen is over 10,000, so no key resent it when the action pane changed its size.
    assert max(keys) <= 4_000


def test_the_real_cursor_stands_where_the_typing_goes(game):
    def before_cursor():
        cursor = terminal.screen.cursor
        return "hidden" if cursor.hidden else terminal.screen.display[cursor.y][: cursor.x]

    with console(game) as terminal:
        terminal.press("fire", until=lambda _: before_cursor() == " > fire")
        terminal.press("\rhv", until=lambda _: before_cursor() == " Attackers [hv")
        terminal.press(f"\x03{F2}no", until=lambda _: before_cursor().endswith(": no"))
        terminal.press("\x03help\r", until=lambda text: "Help" in text and before_cursor() == "hidden")


def test_a_shells_keys_move_and_delete_by_words(game):
    with console(game) as terminal:
        terminal.press("note one two three\x1b[1;3D\x1b[1;3D", until="> note one two three")
        terminal.press("\x1bd", until="> note one  three")
        terminal.press("\x04\x1b[1;3C!\r", until="Note: one three!")
    assert commands(game)[-1] == 'note "one three!"'


def test_an_ascii_terminal_gets_only_ascii(game):
    with console(game, LANG="C", LC_ALL="C") as terminal:
        terminal.press("f hvy1 o1.t 5\rhelp\r", until="Or type")
        terminal.press(ESCAPE, until="41/45")
        assert terminal.raw.isascii()
        assert "Jorg ??" in terminal.text


@pytest.mark.parametrize(
    ("environment", "is_ascii"),
    first_row_of(
        [
            ({"LANG": "", "LC_CTYPE": "UTF-8"}, False),
            ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, False),
            ({"TERM": "vte-256color"}, False),
            ({"LANG": ""}, True),
            ({"LANG": "C.UTF-8", "LC_CTYPE": "C"}, True),
            ({"LC_ALL": "C", "LC_CTYPE": "UTF-8"}, True),
            ({"TERM": "vt220"}, True),
        ]
    ),
    ids=str,
)
def test_the_locale_and_the_terminals_name_decide_on_ascii(game, environment, is_ascii):
    with console(game, **environment) as terminal:
        assert terminal.raw.isascii() == is_ascii


@pytest.mark.parametrize(
    ("environment", "unwanted"),
    first_row_of(
        [
            ({"NO_COLOR": "1"}, rb"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])[;m]"),
            ({"TERM": "xterm"}, rb"[34]8;[25];"),
        ]
    ),
)
def test_no_more_colours_are_sent_than_the_terminal_has(game, environment, unwanted):
    with console(game, **environment) as terminal:
        terminal.press("fire\r", until="Attackers")
        assert not re.search(unwanted, terminal.raw)


@pytest.mark.sweep
def test_the_recorded_games_attacks_take_a_median_of_twenty_keys_or_fewer(tmp_path):
    script = (shipped_scenarios() / "recorded" / "mark-iii-attack.txt").read_text("utf-8")
    lines = [line for line in script.splitlines() if line and not line.startswith("#")]
    attacks = [len(line) + 1 for line in lines if line.split()[0] in ("f", "fire", "bb", "ram")]
    with console("mark-iii-attack", "--save", tmp_path / "game.json") as terminal:
        terminal.press("\r".join([*lines, "note all typed\r"]), until="Note: all typed", timeout=60)
    assert board(tmp_path / "game.json")["result"]
    assert len(attacks) >= 40 and median(attacks) <= 20


def test_a_console_that_is_told_to_end_gives_the_terminal_back(game):
    with console(game) as terminal:
        terminal.process.terminate()
        terminal.settle(2)
        assert b"\x1b[?1049l" in terminal.raw


NEVER_IDLE = "from refconsole.tui.referee import screen; screen._OWNER_CHECK_SECONDS = 600"


@pytest.fixture
def on_a_stick(tmp_path):
    (tmp_path / "stick").mkdir()
    play(tmp_path / "stick" / "game.json", "note first")
    return tmp_path / "stick" / "game.json"


def exit_status(terminal):
    with pytest.raises(EOFError):
        terminal.wait_for(lambda text: False, timeout=30)
    return terminal.process.wait(timeout=30)


@pytest.mark.sweep
def test_a_failed_save_is_tried_again_in_silence_until_it_works(on_a_stick):
    with console(on_a_stick) as terminal:
        pull_out(on_a_stick.parent)
        terminal.press("note unsaved\r", until=lambda text: "Note: unsaved" in text and "NOT SAVED" in text)
        terminal.settle(0.5)
        assert terminal.idle(2.5) == 0
        put_back(on_a_stick.parent)
        terminal.wait_for("Saving works again")
    assert board(on_a_stick)["step"] == 2


@pytest.mark.parametrize(
    ("ending", "shell"), first_row_of([("hang-up", ""), ("hang-up", "trap '' HUP"), ("SIGTERM", "")])
)
def test_a_failed_save_is_tried_again_as_the_console_is_ended(on_a_stick, ending, shell):
    with console(on_a_stick, shell=shell, patch=NEVER_IDLE) as terminal:
        pull_out(on_a_stick.parent)
        terminal.press("note unsaved\r", until="NOT SAVED")
        put_back(on_a_stick.parent)
        terminal.hang_up() if ending == "hang-up" else terminal.process.terminate()
        assert exit_status(terminal) == (129 if ending == "hang-up" else 0)
    assert (board(on_a_stick)["step"], list(sessions_folder().glob("*.json"))) == (2, [])


@pytest.mark.parametrize("keys", first_of(["quit\ry", None]))
def test_leaving_with_steps_unsaved_names_the_rescue_copy_and_is_no_success(on_a_stick, keys):
    with console(on_a_stick) as terminal:
        pull_out(on_a_stick.parent)
        terminal.press("note unsaved\r", until="Note: unsaved")
        terminal.send(keys) if keys else terminal.process.terminate()
        assert exit_status(terminal) == 2
        assert b"game-rescued.json" in terminal.raw.rpartition(b"\x1b[?1049l")[2]
    assert board(sessions_folder() / "game-rescued.json")["step"] == 2


def test_kittys_keys_are_not_asked_for_and_odd_sequences_are_passed_over(game):
    odd = b"\x1b[1103::122;5u\x1b[48;0;0;0;0t\x1b[<0;9999;9999M\x1b[<0;9999;9999m\x1b[M \xa0%\x1b[M#\xa0%"
    with console(game, TERM="xterm-kitty") as terminal:
        terminal.press(b"note a" + odd + b"b\r", until="Note: ab")
        assert not re.search(rb"\x1b\[[>=][\d;]*u", terminal.raw)


def test_a_fault_in_reading_input_is_reported_and_is_no_success(game):
    patch = "from refconsole.tui.textual_patches.input_reader import InputReader; InputReader.feed = None"
    with console(game, patch=patch) as terminal:
        terminal.send("x")
        assert exit_status(terminal) == 2
        assert b"fault in refconsole" in terminal.raw and b"Traceback" not in terminal.raw
    assert len(list(crash_folder().iterdir())) == 1
