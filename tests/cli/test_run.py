"""Line mode, from a script and on a terminal."""

import os
import signal
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.programs import PROGRAM, LineMode, board, call, play
from support.sweeps import examples

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pty or signals")
BOARD = "add 2 hvy to red\nadd mk3 to blue\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def run(path, script, *flags):
    return call("run", path, "--new", "ogre-blank", *flags, stdin=script)


def test_each_line_but_blanks_and_comments_gets_one_object(path):
    script = f"# set up\n\n{BOARD}  \n  # aim\nodds fire hvy1 at ogre1.main\nf hv1 o1.m\nstatus\n6"
    outcome = run(path, script, "--json")
    _, _, odds, asked, status, answered = outcome.replies
    assert (outcome.status, outcome.err) == (0, "")
    assert odds["odds"] == {"destroyed": "1/3", "none": "2/3"}
    assert (asked["log"], "1d6" in asked["question"]["prompt"]) == ([], True)
    assert status["state"]["question"] == status["question"] == asked["question"]
    assert (answered["ok"], answered["question"], answered["step"]) == (True, None, 3)
    assert "rolled 6" in " ".join(answered["log"])


def test_status_gives_the_object_that_the_status_program_prints(path):
    assert run(path, BOARD + "status", "--json").replies[-1]["state"] == board(path)


def test_a_reply_comes_only_once_its_line_is_in_the_file(path):
    with LineMode(path, "--new", "ogre-blank") as running:
        for step in (1, 2):
            assert running.say("end")["step"] == board(path)["step"] == step


@pytest.mark.parametrize(("flags", "replies", "step"), [((), 2, 1), (("--keep-going",), 3, 2)])
def test_a_refusal_stops_the_script_unless_told_to_keep_going(path, flags, replies, step):
    outcome = run(path, "note one\ndance\nnote two\n", "--json", *flags)
    assert (outcome.status, len(outcome.replies), board(path)["step"]) == (1, replies, step)
    assert (outcome.replies[1]["ok"], "no command 'dance'" in outcome.replies[1]["error"]) == (False, True)


def test_quit_ends_the_script(path):
    assert (run(path, "quit\nnote late").status, board(path)["step"]) == (0, 0)


def test_text_goes_to_standard_output_and_refusals_to_standard_error_with_their_line(path):
    outcome = run(path, "# hello\nnote one\ndance")
    assert ("Note: one" in outcome.out, "dance" in outcome.out) == (True, False)
    assert outcome.err.startswith("line 3: There is no command 'dance'")


def test_text_gives_the_question_with_its_chances_and_repeats_no_sentence(path):
    out = run(path, BOARD + "fire hvy1-2 at ogre1.treads\n5\n1\nstatus ogre1\nhelp undo").out
    assert "33.33%" in out
    assert "41 of 45" in out
    assert "undo turn" in out
    sentences = play(path, "amend 3 fire hvy1-2 at ogre1.treads")[0]["log"][:-1]
    assert [out.count(sentence + "\n") for sentence in sentences] == [1] * len(sentences)


def test_help_and_a_units_sheet_come_as_text_in_json(path):
    *_, helped, sheet = run(path, BOARD + "help redo\nstatus ogre1", "--json").replies
    assert helped["text"][0].startswith("redo")
    assert any("45 of 45" in line for line in sheet["text"])


def test_a_seed_repeats_the_consoles_dice(tmp_path):
    rolls = [run(tmp_path / name, "roll 20d20", "--seed", seed).out for name, seed in ("a1", "b1", "c2")]
    assert rolls[0] == rolls[1] != rolls[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_reads_the_same_however_it_was_saved(path, encoding, ending):
    script = ending.join(["# café", "note\tZoë’s turn", "", "note two", ""]).encode(encoding)
    assert [reply["log"] for reply in run(path, script, "--json").replies] == [
        ["Note: Zoë’s turn"],
        ["Note: two"],
    ]


def test_an_endless_line_is_refused_and_the_next_is_read(path):
    script = f"note {'a' * 300_000}\n{' ' * 300_000}note short{' ' * 300_000}\n"
    first, second = run(path, script, "--json", "--keep-going").replies
    assert ("limit is 10,000" in first["error"], second["log"]) == (True, ["Note: short"])


@examples(10, 40)
@given(st.binary(max_size=40), st.sampled_from([b"", b"note ", b"\xff\xfe", b"add hvy as "]))
def test_any_bytes_get_replies_and_leave_a_file_that_opens(path, noise, start):
    path.unlink(missing_ok=True)
    outcome = run(path, start + noise, "--json", "--keep-going")
    assert (outcome.status in (0, 1), outcome.err) == (True, "")
    assert "fault in refconsole" not in outcome.out
    assert board(path)["step"] == max([0, *(reply["step"] for reply in outcome.replies)])


def test_a_terminal_that_knows_only_ascii_gets_escapes(path):
    command = [*PROGRAM, "run", path, "--new", "ogre-blank"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        command, input="note Zoë".encode(), capture_output=True, env=environment, check=True
    )
    assert rb"Note: Zo\xeb" in done.stdout


def test_output_that_is_redirected_is_utf8(path):
    command = [*PROGRAM, "run", path, "--new", "ogre-blank"]
    done = subprocess.run(command, input="note Zoë 戦\n戦".encode(), capture_output=True, check=False)
    assert ("Note: Zoë 戦" in done.stdout.decode(), "'戦'" in done.stderr.decode()) == (True, True)


@pytest.mark.sweep
def test_the_null_device_is_no_terminal(path):
    def without_input(*arguments):
        how = {"stdin": subprocess.DEVNULL, "capture_output": True, "timeout": 60}
        return subprocess.run([*PROGRAM, *arguments], check=False, **how)

    assert b">" not in without_input("run", path, "--new", "ogre-blank").stdout
    assert b"needs a terminal" in without_input("play", path).stderr


def test_a_closed_pipe_ends_it_quietly(path):
    with LineMode(path, "--new", "ogre-blank") as running:
        running.stdout.close()
        running.send("note one\nnote two")
        assert (running.finish(), running.stderr.read()) == (141, "")
    assert board(path)["step"] == 1


@posix_only
def test_it_runs_with_its_streams_closed(path):
    subprocess.run(
        ["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *PROGRAM, "run", path, "--new", "ogre-blank"], check=True
    )
    assert board(path)["step"] == 0


@posix_only
def test_ctrl_c_ends_it_quietly_and_frees_the_file(path):
    with LineMode(path, "--new", "ogre-blank") as running:
        running.say("note one")
        running.send_signal(signal.SIGINT)
        assert (running.wait(timeout=30), running.stderr.read()) == (130, "")
    assert list(path.parent.iterdir()) == [path]


@posix_only
def test_on_a_terminal_it_briefs_prompts_and_carries_on_after_a_refusal(path, own_folders):
    from support.ptyprobe import PtyProbe

    play(path, *BOARD.splitlines(), "fire hvy1 at ogre1.main")
    with PtyProbe([*PROGRAM, "run", str(path)], rows=60, env={"REFCONSOLE_HOME": str(own_folders)}) as app:
        app.wait_for("answer>", timeout=30)
        assert all(text in app.text for text in ("Victory:", "hvy2", "Roll 1d6"))
        app.press("7\r", until="not 7")
        app.press("6\r", until="rolled 6")
        app.press(b"note caf\xe9\r", until="Note: caf")
        app.send("quit\r")
        assert app.process.wait(timeout=30) == 1
    assert board(path)["units"]["ogre1"]["main"] == 0


def test_a_script_in_a_code_page_keeps_its_names(path):
    assert run(path, "note Łukasz is late".encode("cp1250"), "--json").replies[0]["log"] == [
        "Note: Łukasz is late"
    ]


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no such name")
def test_a_file_name_cannot_steer_the_terminal(tmp_path):
    path = tmp_path / "a\x1b[2Jb.json"
    assert "a?[2Jb.json" in run(path, "save").out
    assert "a?[2Jb.json already exists" in run(path, "save").err
