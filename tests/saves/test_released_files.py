"""Files saved by released versions open whole. Never write those in tests/saved again: add a folder."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.phones.messages import FromSeat
from refconsole.host.sessions import open_session
from refconsole.saves.format import FORMAT
from refconsole.saves.reader import read_record
from refconsole.scenario.loading import list_samples
from support.game_driver import GameDriver, chances
from support.programs import board, call, play
from support.sweeps import first_of

SAVED = Path(__file__).parents[1] / "saved"
SESSIONS = pytest.mark.parametrize("path", sorted(SAVED.glob("*/*.json")), ids=lambda path: path.stem)
ONE_OF_EACH_FORMAT = pytest.mark.parametrize(
    "path",
    [
        each
        for folder in sorted(SAVED.glob("*/"))
        if folder.is_dir()
        for each in first_of(sorted(folder.glob("*.json"), reverse=True))
    ],
    ids=lambda path: path.stem,
)


def as_released(now, then):
    """`now` without the keys that later releases have added, and with its sentences as they were worded."""
    if not isinstance(now, dict) or not isinstance(then, dict):
        return now
    return {
        key: then[key] if key in ("prompt", "details", "caveat") else as_released(now[key], then[key])
        for key in then
    }


def assert_is_as_it_was_played(path):
    live, loaded = json.loads(path.with_suffix(".status").read_text(encoding="utf-8")), board(path)
    assert list(loaded["units"]) == list(live["units"])
    assert as_released(loaded, live) == live


def test_every_recorded_game_of_a_release_has_a_saved_session():
    released = {sample.name for sample in list_samples()}
    assert released <= {path.stem for path in SAVED.glob("*/*.json")}


@SESSIONS
def test_a_saved_session_shows_the_board_that_was_played(path):
    assert_is_as_it_was_played(path)


@ONE_OF_EACH_FORMAT
def test_reading_a_saved_session_never_changes_it_and_a_step_writes_the_current_format(path, tmp_path):
    copy = Path(shutil.copy(path, tmp_path / "game.json"))
    play(copy, "status", "help")
    assert call("check", copy).status == 0
    assert copy.read_bytes() == path.read_bytes()
    play(copy, "cancel" if board(copy)["question"] else "undo")
    assert json.loads(copy.read_bytes())["format"] == FORMAT
    before, after = (read_record(each, GAMES)[0] for each in (path, copy))
    assert (after.id, after.entries) == (before.id, before.entries)


@ONE_OF_EACH_FORMAT
def test_and_still_does_after_the_games_data_has_changed(path, monkeypatch):
    ogre, skirmish = (GAMES[name].default_rules for name in ("ogre", "skirmish"))
    monkeypatch.setitem(ogre["units"], "hvy", ogre["units"]["hvy"] | {"defense": 4, "move": 1, "points": 9})
    monkeypatch.setitem(ogre["ogres"], "mk3", ogre["ogres"]["mk3"] | {"treads": 90})
    monkeypatch.setitem(ogre["combat"]["columns"], "1-1", ["X"] * 6)
    monkeypatch.setitem(skirmish, "opponent_attribute", 3)
    new_game = GameDriver("ogre-blank", "add hvy to red", "add hvy to blue")
    assert (new_game["hvy1.move"], new_game.odds("fire hvy1 at hvy2")) == (1, chances(destroyed=1))
    assert_is_as_it_was_played(path)


@ONE_OF_EACH_FORMAT
def test_a_saved_session_can_be_walked_reported_and_played_on(path, tmp_path):
    copy = shutil.copy(path, tmp_path / "game.json")
    assert call("report", copy, "-o", tmp_path / "report.html").status == 0
    play(copy, "undo", "undo 999", "redo 999", "note once more")
    assert board(copy)["units"] == board(path)["units"]


def test_a_question_saved_in_mid_roll_is_still_open(tmp_path):
    copy = shutil.copy(SAVED / "format-1" / "in-mid-action.json", tmp_path / "game.json")
    play(copy, "6 6")
    assert board(copy)["units"]["ogre1"]["status"] == "destroyed"


@pytest.mark.parametrize("path", sorted(SAVED.glob("*/*.toml")), ids=lambda path: path.stem)
def test_a_saved_scenario_starts(path):
    assert GameDriver(path)["units"]


@pytest.mark.parametrize("path", sorted(SAVED.glob("*/*.csv")), ids=lambda path: path.stem)
def test_an_exported_list_brings_its_units_as_they_stood(path):
    then = json.loads(path.with_suffix(".status").read_bytes())
    game = GameDriver(f"{then['game']}-blank")
    game.do(f'import "{path}" to {next(iter(game["score"]))}')
    heading, *rows = path.read_text(encoding="utf-8-sig").splitlines()
    columns = set(heading.lower().replace("-", "_").split(",")) - {"side"}
    assert len(game["units"]) == len(rows)
    for label, unit in game["units"].items():
        carried = {key: value for key, value in then["units"][label].items() if key in columns}
        assert "name" in carried and as_released(unit, carried) == carried


def released(name, tmp_path):
    return Path(shutil.copy(next(SAVED.glob(f"*/{name}.json")), tmp_path / "game.json"))


def test_an_open_choice_is_answered(tmp_path):
    play(copy := released("open-question", tmp_path), "max", "3")
    after = board(copy)
    assert (after["step"], after["question"]) == (3, None)
    assert after["units"]["brute"]["vitality"] < 20


def test_a_stopped_correction_is_finished(tmp_path):
    play(copy := released("stopped-correction", tmp_path), "skip", "skip")
    after = board(copy)
    assert (after["unfinished"], after["side"], after["units"]["gev1"]["status"]) == (0, "blue", "destroyed")
    assert "lt1" in after["units"]


def test_a_stopped_correction_is_undone_whole(tmp_path):
    way_back = json.loads((copy := released("stopped-correction", tmp_path)).read_bytes())["unfinished"][
        "way_back"
    ]
    play(copy, "undo")
    assert (board(copy)["step"], board(copy)["unfinished"]) == (way_back, 0)


# The big battle has steps that later rules forbid.
@pytest.mark.parametrize(
    "name", first_of(sorted({path.stem for path in SAVED.glob("*/*.json")} - {"big-battle"}))
)
def test_every_step_of_a_saved_session_can_be_done_again(name, tmp_path):
    before = board(copy := released(name, tmp_path))
    play(copy, *(["cancel"] if before["question"] else []), "insert 0 note first")
    assert (board(copy)["unfinished"], board(copy)["units"]) == (before["unfinished"], before["units"])


def test_a_waiting_declaration_is_approved(tmp_path):
    play(copy := released("waiting-declarations", tmp_path), "approve 3")
    assert board(copy)["units"]["gev1"]["status"] == "destroyed"
    last = json.loads(copy.read_bytes())["steps"][-1]
    assert (last["actor"], last["command"]) == ("ann", "fire hvy2 at gev1")


def test_an_older_games_links_work_and_its_declarations_keep_their_units_and_their_turn(tmp_path):
    with closing(open_session(released("waiting-declarations", tmp_path), GAMES)) as host:
        again = FromSeat("ann", "8dcff345a2657290", "new", "fire hvy2 at gev2 roll 6")
        assert "hvy2 is already in a declaration" in host.phones.respond(again).body["error"]
        assert "3 (Ann: fire hvy2 at gev1) still waits" in host.submit("end").error


@ONE_OF_EACH_FORMAT
def test_an_older_game_has_one_id_however_it_is_copied(path, tmp_path):
    copy, mended = tmp_path / "game.json", tmp_path / "mended.json"
    copy.write_text(json.dumps(json.loads(path.read_bytes()), indent=1, sort_keys=True), encoding="utf-16")
    assert call("check", copy, "--salvage", mended).status == 0
    assert len({read_record(each, GAMES)[0].id for each in (path, copy, mended)}) == 1


def test_a_rematch_keeps_its_declaration_and_its_withdrawn_seat(tmp_path):
    play(copy := released("rematch", tmp_path), "approve")
    assert board(copy)["units"]["gev2"]["status"] == "destroyed"
    assert [each["player"] for each in json.loads(copy.read_bytes())["seats"]["invitations"]] == ["bob"]


def test_the_standings_count_a_conceded_game():
    found = json.loads(call("standings", SAVED / "format-3" / "conceded.json", "--json").out)
    assert [(each["name"], each["wins"]) for each in found["players"]] == [("José", 1), ("Zoë", 0)]


def test_older_games_have_different_ids():
    paths = list(SAVED.glob("format-1/*.json"))
    assert len({read_record(path, GAMES)[0].id for path in paths}) == len(paths)


def test_format_1_is_listed_with_the_players_of_its_scenario(tmp_path):
    play(released("goliath-raid", tmp_path), "status")
    assert "sortie" in call("sessions").out


def test_the_turn_that_format_1_began_after_the_last_is_not_reported(tmp_path):
    path = tmp_path / "game.json"
    play(path, "add hvy to red", *["end"] * 4)
    document = json.loads(path.read_bytes())
    document["scenario"]["victory"] = {"turns": 2}
    del document["id"], document["origin"]
    path.write_text(json.dumps(document | {"format": 1}), encoding="ascii")
    assert board(path)["turn"] == 3
    call("report", path, "-o", report := tmp_path / "report.md")
    assert re.findall(r"^#+ Turn (\d)", report.read_text("utf-8"), re.M) == ["1", "2"]
