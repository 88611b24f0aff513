"""`refconsole standings`, and the hall's board."""

import csv
import json
import shutil
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.results import Results
from refconsole.host.sessions import branch_session
from refconsole.saves.reader import read_record
from refconsole.system.folders import sessions_folder
from refconsole.tui.hall import HallScreen
from support.console_driver import console_at
from support.programs import board, call, play

SAVED = Path(__file__).parent.parent / "saved"
PAIR = ("player Ann on red", "player Bob on blue")
LEAGUE = """
game = "ogre"
title = "League"
sides = [
    { name = "east", team = "allies", players = ["Eve"] },
    { name = "raider", players = ["Ray"] },
    { name = "west", team = "allies", players = ["Wes"] },
    { name = "pirate", players = ["Pia"] },
]
victory.worth = { "Narrow victory" = 2 }
"""


def standings(*arguments):
    outcome = call("standings", "--json", *arguments)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def ranking(*arguments):
    return {each["name"]: each["ranking"] for each in standings(*arguments)["players"]}


def files(folder):
    return sorted(Path(each["file"]).name for each in standings(folder)["games"])


def reformat(path):
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True))


def test_the_json_has_players_scenarios_games_and_what_was_skipped(tmp_path):
    play(tmp_path / "a.json", *PAIR, "title Saturday, table 2", "award 5 to ann", "finish")
    play(tmp_path / "b.json", "player ANN on blue", "player Cy on red", "finish draw")
    play(tmp_path / "c.json", *PAIR, "end", "end")
    (tmp_path / "d.json").write_text("{")
    (tmp_path / "notes.txt").write_text("Lunch at one.")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    found, title = standings(tmp_path), board(tmp_path / "a.json")["title"]
    keys = ("name", "place", "games", "wins", "draws", "losses", "ranking", "score")
    rows = [("Ann", 1, 2, 1, 1, 0, 4, 5), ("Cy", 2, 1, 0, 1, 0, 1, 0), ("Bob", 3, 1, 0, 0, 1, 0, 0)]
    assert found["players"] == [dict(zip(keys, row, strict=True)) for row in rows]
    assert found["scenarios"] == {title: {"games": 2, "wins": {"red": 1}, "draws": 1}}
    assert [(each["subtitle"], each["turn"], each["result"], each["winner"]) for each in found["games"]] == [
        ("Saturday, table 2", 1, "red wins on points", "red"),
        (None, 1, "draw", None),
        (None, 2, None, None),
    ]
    assert [each["file"] for each in found["skipped"]] == [str(tmp_path / "d.json")]
    assert "Not read: d.json. It is cut short." in call("standings", tmp_path).out
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_with_no_path_it_reads_the_sessions_folder_and_a_named_file_must_be_read(own_folders, tmp_path):
    assert standings()["games"] == []
    (own_folders / "sessions").mkdir()
    play(own_folders / "sessions" / "a.json", *PAIR, "concede ann")
    assert ranking() == {"Bob": 3, "Ann": 0}
    (tmp_path / "bad.json").write_text("{")
    for wrong in ([tmp_path / "bad.json"], [tmp_path / "gone"], ["--best", "0"], ["-o", tmp_path / "a.pdf"]):
        assert call("standings", *wrong).status == 2


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        (["finish for east"], [3, 0, 3, 0]),
        (["finish for allies as narrow victory."], [2, 0, 2, 0]),
        (["concede west", "finish for allies"], [3, 0, 0, 0]),
        (["concede raider", "finish draw"], [1, 0, 1, 1]),
        (["award 2 to east", "award 2 to pirate", "finish"], [1, 0, 1, 1]),
    ],
)
def test_what_a_result_is_worth_to_each_player(write, tmp_path, lines, points):
    play(tmp_path / "a.json", *lines, new=write(LEAGUE))
    assert ranking(tmp_path) == dict(zip(("Eve", "Ray", "Wes", "Pia"), points, strict=True))


@pytest.mark.parametrize("is_edited", [False, True])
def test_only_what_is_public_is_shown(tmp_path, is_edited):
    play(path := tmp_path / "a.json", *PAIR, "add hvy to bob hidden as ghost", "title Find ghost")
    play(path, "destroy ghost", "award 1 to bob", "finish")
    play(ruled := tmp_path / "b.json", *PAIR, "add hvy to bob hidden as ghost", "destroy ghost")
    play(ruled, "finish for red as ghost fell")
    for each in (path, ruled) if is_edited else ():
        reformat(each)
    assert board(path)["result"] and board(ruled)["players"]["bob"]["score"] < 0
    found = standings(tmp_path)
    assert [each["result"] for each in found["games"]] == [None, "red wins"]
    assert [each["score"] for each in found["players"]] == [0, 0] and "ghost" not in str(found["games"])


def test_a_file_is_played_through_only_if_it_was_edited(tmp_path):
    play(path := tmp_path / "a.json", *PAIR, "finish for red")
    with patch("refconsole.host.results.read_session", side_effect=AssertionError):
        assert ranking(path) == {"Ann": 3, "Bob": 0}
    saved = path.read_bytes()
    for old, new, expected in [
        (b'"ranking":3', b'"ranking":9', {"Ann": 3, "Bob": 0}),
        (b'"head":3', b'"head":2', {}),
        (
            b'"decided","result":"red wins","winner":"red"',
            b'"decided","result":"x","winner":"blue"',
            {"Ann": 0, "Bob": 3},
        ),
    ]:
        assert old in saved
        path.write_bytes(saved.replace(old, new))
        assert ranking(path) == expected


def test_older_formats_count_as_their_public_boards_have_them(tmp_path):
    found = standings(SAVED / "format-1", SAVED / "format-2")
    assert len(found["games"]) == len(list(SAVED.glob("format-[12]/*.json")))
    for game in found["games"]:
        public = board(game["file"], "--public")
        assert (game["result"], game["winner"]) == (public["result"], public["winner"])
    for name in ("old.json", "resumed.json"):
        shutil.copy(SAVED / "format-2" / "free-for-all.json", tmp_path / name)
    play(tmp_path / "resumed.json", "note Played on")
    assert files(tmp_path) == ["resumed.json"]


def test_backups_and_what_ifs_do_not_count(tmp_path):
    play(path := tmp_path / "a.json", *PAIR, "end", "end", "finish for red")
    record, _ = read_record(path, GAMES)
    branch_session(record, record.head, tmp_path / "b.json").close()
    assert files(tmp_path) == ["a.json"]
    assert any((tmp_path / "a.json.backups").iterdir()) and files(tmp_path / "a.json.backups") == []


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_is_left_out_just_when_another_begins_with_all_its_steps(tmp_path, seed):
    rng, steps = Random(seed), {}
    for number in range(12):
        path = tmp_path / f"{number:02}.json"
        if number < 2:
            play(path, "note prepared")
            steps[path.name] = (number,)
        else:
            shutil.copy(tmp_path / (source := rng.choice(list(steps))), path)
            steps[path.name] = steps[source]
        if rng.random() < 0.6:
            # An undone step is still one of the file's steps.
            play(path, f"note {number}", *["undo"] * rng.randrange(2))
            steps[path.name] += (number,)
        if rng.random() < 0.3:
            reformat(path)
    lines = set(steps.values())
    longest = [own for own in lines if not any(other[: len(own)] == own for other in lines - {own})]
    assert sorted(steps[name] for name in files(tmp_path)) == sorted(longest)


@pytest.mark.parametrize("seed", range(4))
def test_the_ranking_is_the_one_worked_out_on_paper(tmp_path, seed):
    rng, paper = Random(seed), {}
    for number in range(8):
        winner, lines = rng.choice(["red", "blue", None]), []
        for name, side in zip(rng.sample("abcdefg", 3), ("red", "blue", "red"), strict=True):
            score = rng.choice([0, 0, 1])
            lines += [
                f"player {rng.choice([name, name.upper()])}x on {side}",
                *[f"award 1 to {name}x"] * score,
            ]
            paper.setdefault(f"{name}x", []).append((1 if not winner else 3 * (side == winner), score))
        play(tmp_path / f"{number}.json", *lines, f"finish for {winner}" if winner else "finish draw")
    for best in (1, 2, 99):
        kept = {name: sorted(games)[-best:] for name, games in paper.items()}
        sums = {name: tuple(map(sum, zip(*games, strict=True))) for name, games in kept.items()}
        places = {name: 1 + sum(other > own for other in sums.values()) for name, own in sums.items()}
        assert [
            (each["place"], each["name"].lower(), each["games"], each["ranking"], each["score"])
            for each in standings(tmp_path, "--best", best)["players"]
        ] == sorted((places[name], name, len(kept[name]), *sums[name]) for name in paper)


def test_names_stay_text_in_every_format_and_no_file_is_replaced_unasked(tmp_path):
    play(game := tmp_path / "a.json", 'player "=Zoë <b>|*x*" on red', "title <i>_one_", "finish for red")
    for suffix in ("html", "md", "csv"):
        for _ in range(2):
            assert call("standings", game, "-o", tmp_path / f"s.{suffix}").status == 0
    page, markdown = ((tmp_path / name).read_text("utf-8") for name in ("s.html", "s.md"))
    assert "=Zoë &lt;b&gt;|*x*" in page and "&lt;i&gt;_one_" in page
    assert "| 1 | =Zoë &lt;b&gt;\\|\\*x\\* | 1 | 1 | 0 | 0 | 3 | 0 |\n" in markdown
    [row] = csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines())
    assert (row["name"], row["ranking"]) == ("'=Zoë <b>|*x*", "3")
    (mine := tmp_path / "s.md").write_text("My own notes")
    assert call("standings", game, "-o", mine).status == 2 and mine.read_text() == "My own notes"
    assert call("standings", game, "-o", mine, "--force").status == 0


async def test_the_hall_follows_a_folder_and_pages_through_what_does_not_fit(tmp_path, monkeypatch):
    monkeypatch.setattr("refconsole.tui.hall._POLL_SECONDS", 0.05)
    monkeypatch.setattr("refconsole.tui.hall._POLLS_A_PAGE", 10_000)
    play(path := tmp_path / "a.json", *PAIR, "title Table 1", "award 7 to ann", "clock 2h")
    results = Results([tmp_path], GAMES)
    results.poll()
    async with console_at(HallScreen(results, None), (60, 18)) as console:
        assert console.find("Table 1 .*Turn 1, [12]h.* left") and console.find(
            r"red \(Ann\) 7 +blue \(Bob\) 0"
        )
        assert not console.find("next page")
        play(path, *(f"player Guest {letter} on blue" for letter in "abcdefghijklmnopqrst"), "finish")
        await console.until("1 Ann +3 +1-0-0 +7")
        assert console.find("No table is playing") and not console.find("Guest t")
        assert console.find("Space next page")
        await console.type(" ")
        assert console.find("Guest t")
        path.write_bytes(path.read_bytes()[:900])
        await console.until("1 game finished. Not read: a.json")


async def test_a_game_that_was_left_for_a_rematch_is_not_under_way_unless_it_is_played_on(tmp_path):
    play(first := tmp_path / "a.json", *PAIR)
    play(Path(shutil.copy(first, tmp_path / "b.json")), "title Table 2")
    play(first, "title Table 1", f"rematch {tmp_path / 'c.json'}", "title Round 2")
    told = " ".join(call("standings", tmp_path).out.split())
    assert "(a.json): left for a rematch, turn 1" in told and told.count("none yet") == 2
    results = Results([tmp_path], GAMES)
    results.poll()
    async with console_at(HallScreen(results, None)) as console:
        assert console.find("Round 2") and console.find("Table 2") and not console.find("Table 1")
    play(first, "end")
    assert "rematch" not in call("standings", tmp_path).out


def test_the_games_of_one_day_are_listed_as_they_were_numbered(tmp_path):
    names = ["raid-12-30.json", "raid-12-30-2.json", "raid-12-30-10.json", "raid-12-31.json"]
    for name in names:
        play(tmp_path / name, *PAIR, "finish")
    assert sorted(names, key=call("standings", tmp_path).out.index) == names


async def test_watch_alone_shows_the_sessions_folder_from_before_the_first_game():
    with patch("refconsole.cli.screens._show", return_value=0) as show:
        assert call("watch").status == 0
    async with console_at(show.call_args.args[0](None)) as console:
        assert console.find("No table is playing")
        sessions_folder().mkdir()
        play(sessions_folder() / "a.json", *PAIR, "award 5 to ann", "finish")
        await console.until("1 Ann +3 +1-0-0 +5")
