"""Seeded bursts of keys and clicks, in any order, never run into a fault. `seated` fails if one did."""

from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.session.files import sample_record
from refconsole.store.scenarios import list_samples
from refconsole.tui.replay.screen import ReplayScreen
from seat import refereeing, seated

KEYS = [
    *("enter", "down", " ") * 6,
    *("tab", "shift+tab", "up", "left", "right", "escape", "backspace", "pageup", "pagedown", "home", "end"),
    *("f1", "f2", "f2", "f3", "f4", "f5", "ctrl+o", "ctrl+z", "ctrl+y", "ctrl+n", "ctrl+w", "ctrl+c"),
    *"123456?*.=/,[]虎ho",
]
SIZES = [(80, 24), (160, 50), (60, 18), (20, 5)]


async def hammer(seat, rng, keys, bursts):
    for _ in range(bursts):
        screen = seat.app.screen
        for key in rng.choices(keys, k=rng.randint(1, 12)):
            with screen.surviving_faults():
                screen.take_key(key)
            screen.repaint()
        if rng.random() < 0.3:
            await seat.pilot.click(offset=tuple(rng.randrange(length) for length in seat.app.size))
        if rng.random() < 0.05:
            await seat.pilot.resize_terminal(*rng.choice(SIZES))
        await seat.settle()


@pytest.mark.parametrize("scenario", ["ogre-blank", "three-monsters", "ambush"])
async def test_the_console_takes_any_keys(scenario, seed=1, bursts=60):
    async with refereeing(scenario) as seat:
        await hammer(seat, Random(seed), KEYS, bursts)
        await seat.press(*["escape"] * 4)
        await seat.type("cancel\n")
        await seat.press("escape")
        await seat.type("note still here\n")
        assert seat.game.session.record.entries[-1].command == 'note "still here"'


async def test_a_replay_takes_any_keys_and_changes_nothing(seed=1, bursts=60):
    record, timeline = sample_record(
        next(each for each in list_samples() if each.name == "big-battle"), GAMES
    )
    before = list(record.entries), record.head
    async with seated(ReplayScreen(record, timeline)) as seat:
        seat.app.screen.leave = lambda result=None: None
        await hammer(seat, Random(seed), [*KEYS, *"lldrs+-"], bursts)
    assert (record.entries, record.head) == before
