"""Several people at one game, each in a real terminal."""

import getpass
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from threading import Timer

import pytest

pytest.importorskip("termios")

from refconsole.cli.games import GAMES
from refconsole.host.joining.joined import JoinedHost
from refconsole.host.sessions import open_session
from refconsole.system.folders import config_file
from support.programs import PROGRAM, LineMode, play
from support.ptyprobe import PtyProbe
from support.sshd import sshd  # noqa: F401

PATIENCE = 60
SETUP = (
    "player ann on red",
    "player bob on blue",
    "add 12 hvy to ann",
    "add mk5 to bob",
    "option phones trusted",
)
HOLD = "\x06"


@pytest.fixture
def path(tmp_path):
    play(tmp_path / "game.json", *SETUP)
    return tmp_path / "game.json"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def terminal(stack):
    def terminal(path, *flags):
        environment = {"REFCONSOLE_HOME": os.environ["REFCONSOLE_HOME"]}
        command = [*PROGRAM, "play", path, *flags]
        return stack.enter_context(PtyProbe(command, cols=100, rows=30, env=environment))

    return terminal


def see(probe, condition):
    probe.wait_for(condition, PATIENCE)


def until(condition, *probes):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "\n".join(each.text for each in probes)
        for each in probes:
            each.idle(0.02)


def steps(path):
    saved = json.loads(path.read_bytes())["steps"][len(SETUP) + 1 :]
    return [(each["command"].replace('"', ""), each.get("actor")) for each in saved]


def hold(probe, path):
    until(path.with_name(f".{path.name}.door").exists, probe)
    return probe


def attack_at_once(path, referee, sam, ann):
    """Each fires three tanks in one burst, while the others have a fourth attack half typed."""
    people = {None: referee, "Sam": sam, "ann": ann}
    see(sam, "as Sam")
    see(ann, "as ann")
    see(referee, lambda screen: all(name in screen.partition("\n")[0] for name in ("Sam", "ann")))
    wanted = []
    for place, (actor, probe) in enumerate(people.items()):
        attacks = [f"fire hvy{4 * place + tank} at ogre1.treads" for tank in (1, 2, 3, 4)]
        wanted += [(each, actor) for each in attacks]
        probe.send(f"{attacks[0]} 5\r{attacks[1]}\r5\r{attacks[2]} 5\r{attacks[3][:-3]}")
    for place, probe in enumerate(people.values(), 1):
        see(probe, "24/60")
        see(probe, f"> fire hvy{4 * place} at ogre1.tre")
    for probe in people.values():
        probe.send("ads 5\r")
    for probe in people.values():
        see(probe, "12/60")
    assert sorted(steps(path), key=str) == sorted(wanted, key=str)


@pytest.mark.sweep
def test_three_people_enter_attacks_at_once(terminal, path):
    referee = hold(terminal(path), path)
    sam, ann = terminal(path, "--join", "--name", "Sam"), terminal(path, "--join", "--as", "ann")
    attack_at_once(path, referee, sam, ann)
    os.kill(sam.process.pid, signal.SIGSTOP)
    referee.send("".join(f"note number {each}\r" for each in range(20)))
    see(ann, "number 19")
    referee.send("rematch\r")
    see(ann, "Briefing")
    ann.send("\x03")
    os.kill(sam.process.pid, signal.SIGCONT)
    see(sam, "Briefing")
    sam.send("note in the rematch\r")
    see(ann, "Note: in the rematch")


@pytest.mark.sweep
def test_so_they_do_over_ssh_where_a_key_confines_a_player_to_one_seat(sshd, stack, path):  # noqa: F811
    referee = hold(stack.enter_context(sshd.login(*PROGRAM, "play", path)), path)
    sam = stack.enter_context(sshd.login(*PROGRAM, "play", path, "--join", "--name", "Sam"))
    see(sam, "as Sam")
    manual = (Path(__file__).parents[2] / "docs/ssh.md").read_text("utf-8")
    (options,) = re.findall(r"^(restrict.*) ssh-ed25519 ", manual, re.M)
    program = shlex.join(
        ["env", "LANG=C.UTF-8", f"REFCONSOLE_HOME={os.environ['REFCONSOLE_HOME']}", *PROGRAM]
    )
    options = re.sub(r"/\S+/refconsole play \S+", f"{program} play {path}", options)
    keys = sshd.folder / "user.pub"
    keys.write_text(f"{options} {keys.read_text('ascii')}", "ascii")
    ann = stack.enter_context(sshd.login("touch", path.with_name("escaped")))
    attack_at_once(path, referee, sam, ann)
    ann.send("quit\r")
    until(lambda: ann.process.poll() is not None, ann)
    assert not path.with_name("escaped").exists()


@pytest.mark.sweep
def test_the_holder_is_killed_at_random_moments_and_nothing_acknowledged_is_lost(terminal, path):
    rng, acknowledged, sent = Random(1), [], 0
    ann = None
    for _ in range(3):
        with LineMode(path) as holder:
            holder.say("status")
            ann = ann or terminal(path, "--join", "--as", "ann")
            see(ann, "as ann")
            with closing(JoinedHost(path, GAMES, "Sam")) as typist:
                Timer(rng.uniform(0.02, 0.2), holder.kill).start()
                while typist.submit(f"note line {(sent := sent + 1)}").ok:
                    acknowledged.append(f"note line {sent}")
            see(ann, "NO REFEREE")
    assert [command for command, _ in steps(path)] == acknowledged

    with LineMode(path) as holder:
        holder.say("status")
        sam = terminal(path, "--join", "--name", "Sam")
        see(sam, "as Sam")
        sam.send("fire hvy1 at ogre1.tr")
    see(sam, "^F to take over")
    sam.send(HOLD)
    see(sam, "with ann")
    sam.send("eads 5\r")
    see(ann, "56/60")
    ann.send("fire hvy2 at ogre1.treads 5\r")
    see(sam, "52/60")


def test_a_game_in_use_can_be_watched_joined_or_taken_from_a_console_that_then_assists(terminal, path):
    old = hold(terminal(path), path)
    new = terminal(path)
    see(new, "take over")
    new.send("w")
    see(new, "live")
    new.send("q")
    see(new, "Resume")
    new.send("\r")
    see(new, "take over")
    old.send("note half")
    new.send("y")
    see(old, lambda screen: "assistant now" in screen and "NO REFEREE" not in screen)
    old.send(" typed\r")
    see(new, "half typed")
    third = terminal(path)
    see(third, "take over")
    third.send("j")
    see(third, "half typed")
    assert steps(path) == [("note half typed", getpass.getuser())]


def test_a_players_terminal_gets_the_same_bytes_with_and_without_secrets(terminal, stack, tmp_path):
    secrets = ["add gev to bob hidden", "note secret An ambush", "set gev1.status disabled"]
    # One key or one paste at a time, since keys that arrive together are painted together.
    paste, clear = "\x1b[200~{}\x1b[201~".format, ("\x15", lambda screen: "\n >\n" in screen)
    keys = [
        ("\x03", lambda screen: "Briefing" not in screen),
        (paste("fire hvy1 at gev1 5\r"), "gev1'"),
        clear,
        (paste("history bob\r"), "can use history"),
        clear,
        ("\x12", "can use replay"),
        (paste("sheets secrets\r"), "can use sheets"),
        clear,
        (paste("fire hvy1 at ogre1.treads\r"), "Question"),
        (paste("5\r"), "56/60"),
        ("\x1bOS", "Esc command line"),
        ("\r", "Log"),
        ("\t", "F1 help"),
        ("\x1b[A", "> 5"),
        ("\x10", "Palette"),
    ]
    holders, players = [], []
    for name, more in (("plain", []), ("secret", secrets)):
        (tmp_path / name).mkdir()
        play(path := tmp_path / name / "game.json", *SETUP, *more)
        holders.append(stack.enter_context(closing(open_session(path, GAMES))))
        holders[-1].keep_in_touch()
        players.append(terminal(path, "--join", "--as", "ann"))
    plain, secret = players
    for each in players:
        see(each, "as ann")
    for key, shown in keys:
        assert holders[1].submit("note secret Still waiting").ok
        for each in players:
            each.send(key)
            see(each, shown)
        until(lambda: not (plain.idle(0.05) + secret.idle(0.01)) and plain.text == secret.text, *players)
    # How often Textual lays a new screen out depends on timing, and each time sends an update with no cells.
    first_frames, later = zip(*(bytes(each.raw).split(b"hvy1 at gev1", 1) for each in players), strict=True)
    assert len({each.replace(b"\x1b[m\x1b[1;1H", b"") for each in first_frames}) == 1
    assert later[0] == later[1]
    secret.send(f"\x03\x15\x14{HOLD}quit\r")
    until(lambda: secret.process.poll() == 0, secret)
    assert [each.name for each in (tmp_path / "secret").glob("[!.]*")] == ["game.json"]
    assert not config_file().exists()


def test_the_first_frame_needs_no_phones_joining_forms_or_menus(path):
    script = (
        "import sys, pathlib; from refconsole.cli.screens import GAMES;"
        "from refconsole.host.sessions import open_session;"
        "from refconsole.tui.referee.screen import RefereeScreen;"
        "RefereeScreen(open_session(pathlib.Path(sys.argv[1]), GAMES)); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, check=True)
    assert not re.findall(
        r"host\.joining|phones\.(?:phones|door)|seats\.declarations|multiprocessing|widgets\.(?:form|picker)",
        loaded.stdout,
    )


@pytest.mark.sweep
def test_a_players_console_follows_a_rematch(path, terminal):
    with closing(open_session(path, GAMES)) as holder:
        holder.keep_in_touch()
        ann = terminal(path, "--join", "--as", "ann")
        see(ann, "as ann")
        assert holder.submit("rematch swap").ok
        see(ann, "has begun a rematch")
