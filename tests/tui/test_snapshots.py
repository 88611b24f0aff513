"""Pictures of the main screens, each taken once the screen is known to say the right thing."""

import pytest

from refconsole.cli.games import GAMES
from refconsole.tui.app import RefConsole
from refconsole.tui.referee.screen import RefereeScreen
from refconsole.tui.replay.screen import ReplayScreen
from refconsole.tui.start import StartScreen
from support.console_driver import ConsoleDriver
from support.game_driver import GameDriver

OGRE = ("mark-iii-attack", "f o1.mi hwz1", "f o1.m gev1 3", "end", "f hvy3-4 msl1 o1.t 5 1 6")
SIZES = pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=["80x24", "160x50"])


@pytest.fixture
def looks_right(snap_compare, monkeypatch):
    monkeypatch.setattr("refconsole.play.play.time_stamp", lambda: "2027-03-14T10:30:00+00:00")

    def compare(screen, size, typed, expected):
        async def arrange(pilot):
            console = ConsoleDriver(pilot)
            await console.type(typed)
            assert expected in console.prose()

        return snap_compare(RefConsole(screen()), terminal_size=size, run_before=arrange)

    return compare


@SIZES
def test_the_start_screen(looks_right, size):
    assert looks_right(lambda: StartScreen(GAMES), size, "", "Mark III Attack")


@SIZES
def test_an_attack_in_its_form(looks_right, size):
    assert looks_right(lambda: RefereeScreen(GameDriver(*OGRE).host), size, "fire\n  \nogre1.ma\n", "4+4 = 8")


@SIZES
def test_a_critical_in_the_skirmish(looks_right, size):
    assert looks_right(
        lambda: RefereeScreen(GameDriver("ambush").host), size, "sh kaylia boss 13\n", "critical"
    )


@SIZES
def test_a_replay(looks_right, size):
    def screen():
        play = GameDriver(*OGRE).host.play
        return ReplayScreen(play.record, play.timeline)

    assert looks_right(screen, size, "4\n", "treads from 45 to 38")
