"""Driving the scenario builder by its keys and the mouse."""

import re
from contextlib import asynccontextmanager

from textual import events

from refconsole.cli.games import GAMES
from refconsole.system.folders import scenarios_folder
from refconsole.tui.builder.screen import BuilderScreen
from refconsole.tui.widgets.pane import Pane
from support.console_driver import console_at


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.results = []

    async def type(self, text):
        """Keys in one burst. A key's name stands in angle brackets."""
        for name, character in re.findall(r"<([a-z0-9+]+)>|(.)", text):
            self.pilot.app.post_message(events.Key(name or character, character or None))
        await self.pilot.pause()
        await self.pilot.pause()

    async def go_to(self, name, *, last=False):
        outline = self.pilot.app.screen.editing.outline
        rows = [f"{entry.section}/{entry.name}" for entry in outline.entries]
        places = [at for at, row in enumerate(rows) if name in row]
        await self.type("<home>" + "<down>" * places[-1 if last else 0])

    async def click(self, text):
        for pane in reversed(self._panes):
            for y, line in enumerate(pane.text.splitlines()):
                if text in line:
                    await self.pilot.click(pane, offset=(line.index(text), y))
                    await self.pilot.pause()
                    return
        raise AssertionError(f"{text} is not in view:\n{self.view}")

    @property
    def document(self):
        return self.pilot.app.screen.editing.document

    @property
    def _panes(self):
        return [pane for pane in self.pilot.app.screen.query(Pane) if pane.display]

    @property
    def view(self):
        return "\n".join(pane.text for pane in self._panes)


@asynccontextmanager
async def building(scenario=None, size=(80, 24), screen=None):
    screen = screen or BuilderScreen(GAMES, scenario)
    async with console_at(screen, size) as console:
        user = User(console.pilot)
        screen.then = user.results.append
        yield user
    assert console.app.fault is None


def saved(name):
    return (scenarios_folder() / f"{name}.toml").read_text(encoding="utf-8")
