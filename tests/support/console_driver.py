"""Drives the console under Pilot: keys and clicks go in, and only the screen is read."""

import asyncio
import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from refconsole.cli.games import write_document
from refconsole.commands.complete import field_name
from refconsole.commands.draft import split
from refconsole.system.folders import crash_folder
from refconsole.tui.app import RefConsole
from refconsole.tui.referee.screen import RefereeScreen
from support.game_driver import GameDriver


class ConsoleDriver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    async def settle(self):
        for _ in range(2):
            await self.pilot.pause()
            painted = asyncio.Event()
            self.app.screen.call_after_refresh(painted.set)
            await asyncio.wait_for(painted.wait(), 10)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def type(self, text):
        """As one burst. A line feed is Enter, and a tab Tab."""
        for character in text:
            key = {"\n": "enter", "\t": "tab"}.get(character)
            self.app.post_message(events.Key(key, None) if key else events.Key(character, character))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    def text(self, pane=None):
        """What the screen shows, or one pane of it."""
        region = self._region(pane)
        strips = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        return "\n".join(strip.crop(region.x, region.right).text for strip in strips)

    def prose(self, pane=None):
        """The same, with lines joined and frames left out."""
        return " ".join(self.text(pane).replace("│", " ").split())

    def find(self, pattern, pane=None):
        """Where the pattern's last group is on the screen, or None."""
        region = self._region(pane)
        for y, line in enumerate(self.text(pane).splitlines()):
            if found := re.search(pattern, line):
                return region.x + cell_len(line[: found.start(found.lastindex or 0)]), region.y + y
        return None

    async def until(self, pattern):
        """For what a timer brings, not a key."""
        for _ in range(1000):
            if self.find(pattern):
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"never saw {pattern!r}:\n{self.text()}")

    async def click(self, pattern, pane=None):
        place = self.find(pattern, pane)
        assert place, f"{pattern!r} is not in:\n{self.text()}"
        await self.pilot.click(offset=place)
        await self.settle()

    def _region(self, pane):
        return self.app.screen.query_one(f"#{pane}").region if pane else Region(0, 0, *self.app.size)


@asynccontextmanager
async def console_at(screen, size=(80, 24), settings=None):
    # Pilot sleeps this long, twice, after every key.
    with patch("textual._wait.SLEEP_GRANULARITY", 0.001):
        async with RefConsole(screen, settings, write_document=write_document).run_test(size=size) as pilot:
            console = ConsoleDriver(pilot)
            await console.settle()
            yield console
    # The console survives its own faults, and a test must not.
    for fault in crash_folder().glob("*"):
        raise AssertionError(fault.read_text(encoding="utf-8"))


@asynccontextmanager
async def refereeing(scenario, *lines, size=(80, 24), settings=None):
    """The console on a game in memory. `console.game` is a `GameDriver` on the same host."""
    game = GameDriver(scenario, *lines)
    async with console_at(RefereeScreen(game.host), size, settings) as console:
        console.game = game
        await console.press("escape")
        yield console


def field_named(name):
    """A pattern for a form's field, whether it is in sight or folded behind More."""
    return rf"(?: (?={name.capitalize()} +\[)|^ More….* (?={name.lower()}\b))(\w)"


async def fill_in_form(console, entry):
    """Make a recorded step by its form, picking everything that the form offers and typing only the rest."""
    draft = split(entry.command, console.game.host.vocabulary, console.game.host.state)
    await console.press("f2")
    await console.type(f"{draft.command.verb}\n")
    if draft.forced:
        await console.click(field_named("force"), "action")
    for parameter in draft.command.parameters():
        if parameter.name in draft.fields:
            await _fill_in_field(console, parameter, draft.fields[parameter.name])
    if console.find("Action: ", "action"):
        while not console.find("Enter do it", "keys"):
            await console.press("tab")
        await console.press("enter")
    for answer in entry.answers if console.game.host.question else ():
        if answer.total:
            await console.type(f"{answer}\n")
        elif isinstance(answer.value, str):
            await console.click(rf" \d  ({answer.value})\b", "action")
        else:
            await console.click(rf" ({answer.value}) ", "keys")


async def _fill_in_field(console, parameter, words):
    kind = parameter.type
    await console.click(field_named(field_name(parameter)), "action")
    if not kind.is_closed:
        await console.type(" ".join(words))
        return
    for word in words:
        await _pick(console, word)


async def _pick(console, word):
    name, _, count = word.partition("*")
    label = name.partition(".")[0]
    # A unit with one kind of weapon is offered by its label alone.
    offered = rf"^..(?:\[.\]|▸)? +({re.escape(name)}|{label})(?:\*\d+)?(?: |$)"
    for _ in range(200):
        if console.find(offered, "log"):
            break
        await console.press("down")
    wanted = {word, f"{label}*{count or 1}"}
    if not console.find(f"{offered}.* each", "log"):
        wanted.add(label)
    for _ in range(20):
        await console.click(offered, "log")
        if wanted & set(console.text("prompt").split()):
            return
