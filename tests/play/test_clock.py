"""The slot's clock, in the console and in line mode."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refconsole.engine.refusal import Refusal
from refconsole.play.clock import slot_from, time_left
from support.console_driver import refereeing
from support.game_driver import GameDriver
from support.programs import call, play

TEN_TURNS = 'game = "ogre"\ntitle = "Ten"\nsides = [{ name = "red" }, { name = "blue" }]\nvictory.turns = 10'
SETTING = r"pause|resume|[+-]?(until )?[0-9]{1,2}(:[0-9]{2}|h|m|pm)?"
MORNING = datetime(2020, 6, 6, 11, 24).astimezone()


@pytest.fixture
def wait(monkeypatch):
    """Time stands at 11:24 on a day gone by, and moves only when this is called."""
    times = [MORNING]
    monkeypatch.setattr("refconsole.host.host.local_now", lambda: times[-1])
    return lambda minutes: times.append(times[-1] + timedelta(minutes=minutes))


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("4h", "15:24"),
        ("3h30", "14:54"),
        ("0:45", "12:09"),
        ("9h59", "21:23"),
        ("90 min", "12:54"),
        ("1.5 hours", "12:54"),
        ("until 12:00", "12:00"),
        ("17:30", "17:30"),
        ("5pm", "17:00"),
        ("3:30 pm", "15:30"),
        ("until 3:30", "15:30"),
        ("until 3", "15:00"),
        ("until 11:30", "11:30"),
        ("until 11:00", "23:00"),
        ("until 03:30", "03:30"),
        ("until 3:30am", "03:30"),
    ],
)
def test_a_slot_is_read_as_people_write_it(wait, typed, ends):
    assert GameDriver("ogre-blank").do(f"clock {typed}").endswith(f"The slot ends at {ends}.")


@pytest.mark.parametrize("typed", ["4", "soon", "25:00", "0m", "0:00", "99h", "13pm", "until", "+15", "+"])
def test_a_slot_that_is_unclear_is_refused(typed):
    GameDriver("ogre-blank", "clock 1h").refuse(f"clock {typed}", "like 4h")


def test_the_end_moves_either_way_within_reason(wait):
    game = GameDriver("ogre-blank")
    game.refuse("clock +15m", "not set")
    game.refuse("clock pause", "not set")
    assert "1h15 left" in game.do("clock 1h", "clock +15m")
    assert game.do("clock -0:30") == "45m left. The slot ends at 12:09."
    game.refuse("clock -1h", "more than the 45m left")
    game.refuse("clock +24h", "more than a day")
    game.refuse("clock resume", "not paused")
    wait(55)
    assert game.do("clock") == "Time is up, 10m ago. The slot ended at 12:09."


def test_a_pause_survives_a_restart_and_is_no_part_of_the_pace(wait, tmp_path):
    path = tmp_path / "game.json"
    play(path, "clock 4h", *["end"] * 6)
    wait(90)
    play(path, "clock pause")
    wait(60)
    assert "already paused" in call("run", path, stdin="clock pause").err
    assert call("run", path, stdin="clock").out.startswith("Paused, 2h30 left, 30m a turn, 5 turns fit.")
    (resumed,) = play(path, "clock resume")
    assert resumed["log"] == ["2h30 left, 30m a turn, 5 turns fit. The slot ends at 16:24."]


def test_a_new_time_ends_a_pause_and_keeps_the_pace(wait):
    game = GameDriver("ogre-blank", "clock 4h", "end", "end")
    wait(20)
    game.do("clock pause")
    wait(300)
    assert game.do("clock 1h").startswith("1h00 left, 20m a turn, 3 turns fit.")


def test_the_clock_says_whether_the_turns_left_fit(wait, write):
    game = GameDriver(write(TEN_TURNS))
    assert "24m a turn to finish turn 10" in game.do("clock 4h")
    game.do(*["end"] * 6)
    wait(60)
    assert "20m a turn, the last 7 turns fit" in game.do("clock")
    wait(30)
    assert "30m a turn, time for 5 of the last 7 turns" in game.do("clock")
    assert "the last turn fits" in game.do("last-turn", "clock")


def test_the_clock_can_be_paused_while_a_die_is_awaited():
    game = GameDriver("ogre-blank", "add hvy to red", "add hvy to blue", "clock 1h")
    question = game.ask("fire hvy1 at hvy2")
    assert game.ask("clock pause") == question and game.host.record.slot.paused


def test_a_file_with_an_unreadable_pause_is_refused(tmp_path):
    play(path := tmp_path / "game.json", "clock 1h", "clock pause")
    path.write_text(path.read_text().replace('"paused":"', '"paused":"x'))
    assert "not ISO 8601" in call("check", path).err


@given(
    st.lists(st.from_regex(r"pause|resume|[+-]?(until )?\d{1,2}(:\d\d|h|m|pm)?", fullmatch=True), max_size=6)
)
def test_any_settings_are_refused_or_leave_at_most_a_day(lines):
    slot = None
    for minutes, line in enumerate(lines):
        now = MORNING + timedelta(minutes=minutes)
        try:
            slot = slot_from(line, now, slot)
        except Refusal:
            continue
        assert time_left(slot, now) <= timedelta(days=1)


async def test_the_console_shows_the_time_left_and_a_pause():
    async with refereeing("ogre-blank") as console:
        for line, shown in (("3h30", " 3h30 left"), ("pause", "paused, 3h30 left")):
            await console.type(f"clock {line}\n")
            assert shown in console.text("action").splitlines()[0]
        await console.type("clock off\n")
        assert "left" not in console.text("action").splitlines()[0]
