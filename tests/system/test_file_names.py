"""Paths that are dragged into the console, and names that Windows cannot hold."""

import os
import re
import shlex
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refconsole.system.file_names import check_name, path_in_console
from support.programs import board, call, play

posix_only = pytest.mark.skipif(os.name != "posix", reason="on Windows a backslash parts folders")
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs drives")


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "MY STICK").mkdir()
    (tmp_path / "Al's (2)").mkdir()
    play(tmp_path / "game.json", "note first")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        pytest.param(r"MY\ STICK/x.json", "MY STICK/x.json", marks=posix_only),
        pytest.param(r"./MY\ STICK /x.json", "MY STICK/x.json", marks=posix_only),
        pytest.param(r"Al\'s\ \(2\)/x.json", "Al's (2)/x.json", marks=posix_only),
        pytest.param(r"MY\ STICK", "MY STICK/game.json", marks=posix_only),
        pytest.param(r"a\b.json", r"a\b.json", marks=posix_only),
        pytest.param(r'"MY STICK"\x.json', "MY STICK/x.json", marks=windows_only),
        ("'MY STICK/x.json' ", "MY STICK/x.json"),
        ("'MY STICK' /x.json", "MY STICK/x.json"),
        ('"MY STICK"/x.json', "MY STICK/x.json"),
        ("MY STICK/x.json", "MY STICK/x.json"),
        ("'MY STICK'", "MY STICK/game.json"),
        (r"'Al'\''s (2)/x.json'", "Al's (2)/x.json"),
        ("& 'Al''s (2)/x.json'", "Al's (2)/x.json"),
        ("Al's (2)/Bo's.json", "Al's (2)/Bo's.json"),
    ],
)
def test_save_as_takes_a_path_as_a_terminal_writes_it(game, typed, meant):
    play(game, f"save-as {typed}", "note second")
    assert board(game.parent / meant)["step"] == 2


def test_documents_take_such_paths_too(game):
    address = (game.parent / "MY STICK" / "r.md").as_uri()
    play(game, "sheets 'MY STICK/s.html'", "sheets secrets 'MY STICK'", f"report {address}")
    written = {path.name for path in Path("MY STICK").iterdir()}
    assert written == {"s.html", "game-sheets-referee.html", "r.md"}


def test_force_lists_take_such_paths_too(game):
    play(game, "add 2 hvy to red", "export red to 'MY STICK/red.csv'", "import 'MY STICK/red.csv' to blue")
    assert len(board(game)["units"]) == 4


@posix_only
def test_a_folder_that_really_has_a_backslash_or_a_last_space_is_used(game):
    for name in (r"a\ b", "c "):
        Path(name).mkdir()
        play(game, f"save-as {name}/x.json")
        assert Path(name, "x.json").exists()


@posix_only
@given(st.text("ab '\"\\()&$é", min_size=1, max_size=8).filter(lambda name: name == name.strip()))
def test_any_name_survives_either_way_of_quoting(name):
    path = f"/no such folder/{name}"
    for typed in (shlex.quote(path), re.sub(r"([^\w/])", r"\\\1", path)):
        assert path_in_console(typed) == Path(path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("game 12:30.json", "cannot have :"),
        ("who?.json", r"cannot have \?"),
        ("game.", "end in a dot"),
        ("Con.json", "name Con for a device"),
        ("lpt1", "name lpt1 for a device"),
        ("D:/", "no file's name"),
    ],
)
def test_a_name_that_windows_cannot_hold_is_refused_with_its_cause(name, cause):
    with pytest.raises(OSError, match=cause):
        check_name(PureWindowsPath(name))


@windows_only
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("save-as Q:", "There is no folder Q:\\"),
        ("save-as Q:\\", "There is no folder Q:\\"),
        ("save-as \\\\", "Cannot write"),
        ("save-as con.json", "for a device"),
        ("save-as game 12:30.json", "cannot have :"),
        ("sheets Q:", "There is no folder Q:\\"),
        ("report turn 3:30", "cannot have :"),
    ],
)
def test_a_missing_drive_or_an_impossible_name_is_refused(game, line, cause):
    outcome = call("run", game, stdin=line)
    assert (outcome.status, cause in outcome.err) == (1, True), outcome.err


@windows_only
def test_the_programs_refuse_them_too(game):
    assert "no file's name" in call("run", "Q:", "--new", "ogre-blank").err
    assert "no file's name" in call("check", game, "--salvage", "Q:").err
    assert "cannot have :" in call("report", game, "-o", "at 12:30.html").err
    assert path_in_console("C:") == Path("C:\\")
