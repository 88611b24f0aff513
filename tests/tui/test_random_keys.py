"""Seeded bursts of keys and clicks, in any order, never run into a fault. `seated` fails if one did."""

from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import sample_record
from refconsole.scenario.loading import list_samples
from refconsole.tui.referee.screen import RefereeScreen
from refconsole.tui.replay.screen import ReplayScreen
from support.console_driver import console_at, refereeing
from support.sweeps import first_of

KEYS = [
    *("enter", "down", " ") * 6,
    *("tab", "shift+tab", "up", "left", "right", "escape", "backspace", "pageup", "pagedown", "home", "end"),
    *("f1", "f2", "f2", "f3", "f4", "f5", "ctrl+o", "ctrl+z", "ctrl+y", "ctrl+n", "ctrl+w", "ctrl+c"),
    *"123456?*.=/,[]虎ho",
]
BURSTS = first_of([20, 60])
SIZES = [(80, 24), (160, 50), (60, 18), (20, 5)]


async def hammer(console, rng, keys, bursts):
    for _ in range(bursts):
        screen = console.app.screen
        for key in rng.choices(keys, k=rng.randint(1, 12)):
            with screen.surviving_faults():
                screen.take_key(key)
            screen.repaint()
        if rng.random() < 0.3:
            await console.pilot.click(offset=tuple(rng.randrange(length) for length in console.app.size))
        if rng.random() < 0.05:
            await console.pilot.resize_terminal(*rng.choice(SIZES))
        await console.settle()


@pytest.mark.parametrize("scenario", first_of(["three-monsters", "ogre-blank", "ambush"]))
@pytest.mark.parametrize("bursts", BURSTS)
async def test_the_console_takes_any_keys(scenario, bursts, seed=1):
    async with refereeing(scenario) as console:
        await hammer(console, Random(seed), KEYS, bursts)
        await console.press(*["escape"] * 4)
        await console.type("cancel\n")
        await console.press("escape")
        await console.type("note still here\n")
        assert console.game.host.record.entries[-1].command == 'note "still here"'


@pytest.mark.parametrize("bursts", BURSTS)
async def test_a_replay_takes_any_keys_and_changes_nothing(bursts, seed=1):
    record, timeline = sample_record(
        next(each for each in list_samples() if each.name == "big-battle"), GAMES
    )
    before = list(record.entries), record.head
    async with console_at(ReplayScreen(record, timeline, console=RefereeScreen)) as console:
        console.app.screen.leave = lambda result=None: None
        await hammer(console, Random(seed), [*KEYS, *"lldrs+-"], bursts)
    assert (record.entries, record.head) == before
