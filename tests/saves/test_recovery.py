"""Salvage, backups, branches, and following or finding a session."""

import json
import os
from contextlib import closing

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.host.sessions import branch_session, open_session, start_session
from refconsole.saves.follower import Follower
from refconsole.saves.listing import list_backups, list_sessions
from refconsole.saves.reader import BadSession, read_record
from refconsole.saves.salvage import salvage
from refconsole.scenario.loading import load_scenario
from refconsole.system.folders import sessions_folder
from support.game_driver import GameDriver
from support.programs import board, call, play


def steps_in(path):
    return json.loads(path.read_bytes())["steps"]


def test_salvage_recovers_every_whole_step_wherever_the_cut_falls(saved):
    whole, steps, at = saved.read_bytes(), steps_in(saved), saved.read_bytes().index(b'"steps":[\n') + 10
    for count, line in enumerate(whole[at:].splitlines(keepends=True)[:-1], 1):
        end, at = at + len(line.rstrip(b",\n")), at + len(line)
        for length, kept in ((end - 1, count - 1), (end, count), (at, count)):
            saved.write_bytes(whole[:length])
            out = saved.with_name(f"{count}-{length}.json")
            if kept:
                assert f"set-up and {kept - 1} step" in salvage(saved, out, GAMES)
                assert steps_in(out) == steps[:kept]
                assert board(out)["step"] == kept - 1
            else:
                with pytest.raises(BadSession, match="Nothing can be salvaged"):
                    salvage(saved, out, GAMES)
            assert saved.read_bytes() == whole[:length]


def test_salvage_keeps_the_open_question_and_discards_if_their_steps_survive(saved):
    whole, before, out = saved.read_bytes(), board(saved), saved.with_name("out.json")
    saved.write_bytes(whole[:-3] + b"\0" * 500)
    salvage(saved, out, GAMES)
    assert (board(out), out.read_bytes()) == (before, whole)


@pytest.mark.parametrize("sort_keys", [False, True])
def test_salvage_reads_a_file_that_was_saved_again_before_it_was_cut(saved, sort_keys):
    steps, text = steps_in(saved), json.dumps(json.loads(saved.read_bytes()), indent=2, sort_keys=sort_keys)
    saved.write_bytes(text[: text.rindex('"command"')].encode("utf-16")[:-1])
    salvage(saved, out := saved.with_name("out.json"), GAMES)
    assert steps_in(out) == steps[:6]


def test_salvage_stops_before_a_step_that_was_edited_wrong(saved):
    saved.write_bytes(
        saved.read_bytes().replace(b'"player":"zoe","side":"red"', b'"player":"zoe","side":"x"')
    )
    assert "set-up and 2 steps" in salvage(saved, saved.with_name("out.json"), GAMES)


def test_salvage_never_overwrites_a_file(saved):
    with pytest.raises(Refusal, match="already exists"):
        salvage(saved, saved, GAMES)


def test_the_five_newest_turn_starts_are_kept_as_backups(tmp_path):
    play(path := tmp_path / "game.json", *["note hello", "end"] * 7, "note late")
    assert [backup.step for backup in list_backups(path)] == [14, 12, 10, 8, 6]
    assert str(list_backups(path)[0].path) in call("sessions", "--backups").out
    assert ".backups" not in call("sessions").out


def test_a_backup_opens_as_a_new_session_and_stays_as_it_is(tmp_path):
    play(path := tmp_path / "game.json", "add hvy to red", "end", "remove hvy1")
    (backup,) = list_backups(path)
    before = backup.path.read_bytes()
    with closing(open_session(backup.path, GAMES)) as host:
        assert host.submit("note again").ok
    assert str(host.path) in host.opening_notice
    assert (host.path.parent, backup.path.read_bytes()) == (sessions_folder(), before)
    assert list(board(host.path)["units"]) == ["hvy1"]


def test_a_backup_that_fails_does_not_fail_the_step(tmp_path):
    (tmp_path / "game.json.backups").write_bytes(b"in the way")
    play(tmp_path / "game.json", "end")
    assert board(tmp_path / "game.json")["side"] == "blue"


@pytest.mark.parametrize("step", [5, 6])
def test_playing_on_from_a_step_leaves_the_original_alone(saved, step):
    before, (record, _) = saved.read_bytes(), read_record(saved, GAMES)
    with closing(branch_session(record, step, None)) as host:
        assert board(host.path)["units"] == board(saved, "--at", step)["units"]
        assert host.submit("note on").ok
    assert (board(host.path)["step"], len(record.entries), saved.read_bytes()) == (6, 7, before)


def test_a_follower_sees_new_steps_undos_and_forks(saved):
    follower = Follower(saved, GAMES)
    assert not follower.poll()
    for lines in (["6"], ["undo 3"], ["award 5 to red", "end"], ["goto 5"]):
        play(saved, *lines)
        record, timeline = read_record(saved, GAMES)
        assert follower.poll()
        assert (follower.record.head, follower.record.entries) == (record.head, record.entries)
        assert follower.timeline.state_at(record.head) == timeline.state_at(record.head)


def test_a_follower_keeps_the_last_good_game_until_the_file_is_one_again(saved):
    follower = Follower(saved, GAMES)
    saved.write_bytes(b"{")
    assert not follower.poll()
    assert (follower.record.head, "cut short" in follower.problem) == (6, True)
    saved.unlink()
    assert not follower.poll()
    play(saved, new="skirmish-blank")
    assert follower.poll()
    assert (follower.record.game.name, follower.problem) == ("skirmish", "")


def test_new_sessions_get_readable_names_of_their_own():
    loaded = load_scenario("ogre-blank", GAMES)
    first, second = (start_session(loaded, None).path for _ in range(2))
    assert (first.parent, second.name) == (sessions_folder(), f"{first.stem}-2.json")
    assert first.name.startswith(loaded.scenario.title.split()[0].lower().strip(":,"))


def test_sessions_are_listed_newest_first_wherever_they_were_saved(saved):
    sessions_folder().mkdir(parents=True, exist_ok=True)
    play(inside := sessions_folder() / "inside.json", "award 1 to red", "finish")
    (broken := sessions_folder() / "broken.json").write_bytes(b'{"format":1,')
    play(gone := saved.with_name("gone.json"))
    gone.unlink()
    for age, path in enumerate((saved, broken, inside)):
        os.utime(path, (0, 1e9 - age))
    listed = list_sessions()
    assert [info.path for info in listed] == [path.resolve() for path in (saved, broken, inside)]
    assert (listed[0].game, listed[0].turn, listed[0].step) == ("ogre", "Turn 1", 6)
    assert (listed[1].problem, listed[2].result) == ("It is cut short.", board(inside)["result"])
    printed = call("sessions").out
    assert all(str(path) in printed for path in (sessions_folder(), saved.resolve(), "unreadable"))


def test_a_long_session_is_listed_from_its_header(tmp_path):
    record = GameDriver("ogre-blank", *["note " + "word " * 390] * 80).host.record
    branch_session(record, 80, path := tmp_path / "game.json").close()
    path.write_bytes(path.read_bytes()[:-100])
    assert [(info.step, info.problem) for info in list_sessions()] == [(80, "")]


def test_copies_of_a_game_keep_its_id_and_a_branch_or_a_new_game_has_its_own(tmp_path):
    first, moved, branch, other = (tmp_path / f"{name}.json" for name in ("a", "b", "c", "d"))
    play(first, "end", f"save-as {moved}")
    play(other, "end")
    record, _ = read_record(first, GAMES)
    branch_session(record, 1, branch).close()
    ids = [read_record(path, GAMES)[0].id for path in (moved, list_backups(first)[0].path, branch, other)]
    assert [each == record.id for each in ids] == [True, True, False, False]
