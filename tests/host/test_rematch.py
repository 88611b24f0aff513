"""`title` and `rematch`."""

import shutil
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import open_session
from refconsole.saves.follower import Follower
from refconsole.system.links import room_token
from refconsole.tui.referee.screen import RefereeScreen
from refconsole.tui.watch import WatchScreen
from support.console_driver import console_at
from support.phones import Phone, eventually, send
from support.programs import board, call, play

RAID = """
game = "ogre"
title = "Raid"
sides = [{ name = "red", players = ["north", "south"] }, { name = "blue" }]
forces = [{ to = "north", type = "hvy" }, { to = "south", type = "gev" }, { to = "blue", type = "msl" }]
reinforcements = [{ to = "blue", turn = 2, table = [{ type = "lt" }] }]
setup = ["add hwz to blue"]
"""


@pytest.fixture
def first(write, tmp_path):
    lines = "rename north Ann", "rename south Bob", "player Mary Lou on blue", "title Table 2"
    play(tmp_path / "first.json", *lines, "option dice console", "finish for red", new=write(RAID))
    return tmp_path / "first.json"


def owners(path):
    return {label: unit["player"] for label, unit in board(path)["units"].items()}


def sides(path):
    return {player: each["side"] for player, each in board(path)["players"].items()}


def test_the_title_is_shown_beside_the_scenarios(first, tmp_path):
    assert (board(first)["title"], board(first, "--public")["subtitle"]) == ("Raid", "Table 2")
    assert "Raid · Table 2" in call("status", first).out and "Raid · Table 2" in call("sessions").out
    for program, name in [("sheets", "s.html"), *(("report", f"r.{form}") for form in ("html", "md", "csv"))]:
        call(program, first, "-o", tmp_path / name)
        assert "Raid · Table 2" in (tmp_path / name).read_text("utf-8")


def test_a_rematch_is_a_new_game_beside_the_old_with_the_same_players(first, tmp_path):
    before = first.read_bytes()
    play(first, "rematch", "end", "end", "end")
    [second] = tmp_path.glob("raid-*.json")
    assert first.read_bytes() == before
    assert owners(second) == {"hvy1": "ann", "gev1": "bob"} | dict.fromkeys(
        ["msl1", "hwz1", "lt1"], "mary-lou"
    )
    now = board(second)
    assert (now["result"], now["subtitle"], now["options"]["dice"]) == (None, None, "console")
    assert now["players"]["mary-lou"]["name"] == "Mary Lou"


def test_two_swaps_bring_everybody_back(first, tmp_path):
    second, third = tmp_path / "second.json", tmp_path / "third.json"
    play(first, f"rematch swap {second}", f"rematch swap {third}")
    assert sides(second) == {"mary-lou": "red", "ann": "blue", "bob": "blue"}
    assert owners(second) == {"hvy1": "mary-lou", "gev1": "mary-lou", "msl1": None, "hwz1": None}
    assert owners(third) == {"hvy1": "ann", "gev1": "bob", "msl1": "mary-lou", "hwz1": "mary-lou"}


def test_a_latecomer_takes_the_seat_of_one_who_left_and_a_new_side_comes_too(first, tmp_path):
    second = tmp_path / "second.json"
    play(first, "remove ann", "player Cy on red", "side green", "player Di on green", f"rematch {second}")
    assert sides(second) == {"cy": "red", "bob": "red", "mary-lou": "blue", "di": "green"}
    assert owners(second)["hvy1"] == "cy"


def test_players_whom_the_set_up_seats_swap_too(write, tmp_path):
    scenario = write(RAID.replace('"add hwz to blue"', '"player Zed on blue", "add hwz to zed"'))
    play(tmp_path / "a.json", f"rematch swap {tmp_path / 'b.json'}", new=scenario)
    assert sides(tmp_path / "b.json") == {"zed": "red", "north": "blue", "south": "blue"}
    assert owners(tmp_path / "b.json")["hwz1"] == "north"


@pytest.mark.parametrize("words", ["first.json", "swap sides", "nowhere/b.json"])
def test_a_rematch_that_is_refused_leaves_the_game_as_it_was(first, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    replies = call("run", first, "--json", "--keep-going", stdin=f"rematch {words}\ntitle Still on").replies
    assert [each["ok"] for each in replies] == [False, True] and board(first)["subtitle"] == "Still on"
    assert list(tmp_path.glob("*.json")) == [first]


def test_phones_follow_on_the_same_links_which_outlive_a_restart(first, tmp_path):
    second, serve = tmp_path / "second.json", "serve address 127.0.0.1 port 0"
    with closing(open_session(first, GAMES)) as host:
        room, seat = (host.submit(line).link.url for line in (serve, "invite mary-lou"))
        assert host.submit(f"rematch swap {second}").ok
        eventually(lambda: Phone(seat).state()["players"]["mary-lou"]["side"] == "red")
        assert "Table 2" not in send(room).text
        Phone(seat).declare("fire hvy1 at msl1")
        assert host.submit("approve").ok and host.record.head == 1
    assert Follower(first, GAMES).poll() is False
    with closing(open_session(second, GAMES)) as host:
        links = (host.submit(line).link.url for line in (serve, "invite mary-lou"))
        assert [urlsplit(link).path for link in links] == [urlsplit(link).path for link in (room, seat)]


@pytest.mark.parametrize("verb", ["rematch", "save-as"])
def test_the_common_link_goes_with_the_game_to_each_new_file_but_not_to_another_table(first, tmp_path, verb):
    def token(path):
        return room_token(Follower(path, GAMES).record, path)

    before, copy = token(first), shutil.copy(first, tmp_path / "copy.json")
    play(first, f"{verb} {tmp_path / 'zoë 2.json'}", f"{verb} {tmp_path / 'third.json'}")
    assert token(tmp_path / "third.json") == before != token(copy)
    assert tmp_path.name not in repr(Follower(tmp_path / "third.json", GAMES).record.seats)


def test_a_save_as_that_is_refused_changes_nothing(first):
    before = first.read_bytes()
    assert "first.json" in call("run", first, stdin=f"save-as {first}").err
    assert first.read_bytes() == before


async def test_the_console_and_a_watcher_go_on_to_the_rematch(first, tmp_path):
    async with console_at(WatchScreen(Follower(first, GAMES))) as watcher:
        assert watcher.find("Table 2", "heading")
        play(first, f"rematch {tmp_path / 'second.json'}", "title Table 3")
        await watcher.until("Raid · Table 3")
    async with console_at(RefereeScreen(open_session(first, GAMES))) as console:
        await console.type(f"rematch swap {tmp_path / 'third.json'}\n")
        await console.press("escape")
        assert "red: Mary Lou. blue: Ann, Bob." in console.prose() and not console.find("GAME OVER")
        await console.type("title Table 4\n")
    assert board(tmp_path / "third.json")["subtitle"] == "Table 4"
    play(tmp_path / "third.json", "note It was closed")


def test_players_who_are_left_with_no_units_are_named(first):
    assert "Hand units to Ann and Bob with give" in call("run", first, stdin="rematch swap").out
    assert "Hand units" not in call("run", first, stdin="rematch").out
