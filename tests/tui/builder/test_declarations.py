"""A field or a list that is only declared can be edited in the builder."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import refconsole

FIELD = """
    snooze: Annotated[
        Turn | None, Asked("Snooze", "In ${turn}s.", only_if=lambda typed: typed["secret"] == "no")
    ] = None
"""
RECORDS = """
class Row(ScenarioRecord, frozen=True, kw_only=True):
    text: Annotated[str, Asked("Text", "What happens.")]
    to: Annotated[str | None, Asked("To", "Whom it befalls.", "side")] = None
    do: Annotated[tuple[str, ...], Asked("Do", "What it runs.", "command", one="a command")] = ()


class Deck(ScenarioRecord, frozen=True, kw_only=True):
    name: Annotated[str, Asked("Name", "What you type.", "word")]
    secret: Annotated[bool, Asked("Secret", "Drawn out of sight.")] = False
    cards: Annotated[tuple[Row, ...], Meta(min_length=1), Asked("Cards", "One is drawn.", one="a card")]


class Scenario(ScenarioRecord, frozen=True, kw_only=True):
    authors: Annotated[tuple[str, ...], Asked("Authors", "Who wrote it.")] = ()
    decks: Annotated[tuple[Deck, ...], Asked("Decks", "Cards to draw.", one="a deck")] = ()
"""
USE = """
import asyncio, sys
from support.builder_driver import building

async def use():
    async with building(sys.argv[1]) as user:
        await user.go_to("Scenario/Authors")
        await user.type("<enter>ann, bo<enter>")
        await user.go_to("Add a reminder")
        await user.type("<enter>Dusk<tab><tab><tab>y")
        assert "Snooze" not in user.view, user.view
        await user.type("n<tab>0<enter>")
        assert "In turns." in user.view and "Snooze must be a whole number from 1" in user.view, user.view
        await user.type("<ctrl+u>3<enter>")
        await user.go_to("Decks/+ Add a deck")
        await user.type("<enter>Luck<tab>y<enter>Rain<tab>r<enter><down><enter>award 2 to red<enter>")
        assert "secret yes" in user.view, user.view
        await user.go_to("Add a card")
        await user.type("<enter>Fog<tab>b<enter>")
        await user.go_to("Sides/blue")
        await user.type("d")
        await user.go_to("Sides/red")
        await user.type("<enter><ctrl+u>gold<enter>s")

asyncio.run(use())
"""


@pytest.mark.sweep
def test_new_fields_and_lists_need_only_their_declaration(tmp_path, write):
    package = shutil.copytree(Path(refconsole.__file__).parent, tmp_path / "copy" / "refconsole")
    declarations = package / "engine" / "model" / "scenario.py"
    secret = 'Asked("Secret", "For the referee alone.")] = False\n'
    source = declarations.read_text(encoding="utf-8").replace(secret, secret + FIELD)
    source = source.replace("class Scenario(ScenarioRecord, frozen=True, kw_only=True):\n", RECORDS)
    declarations.write_text(source, encoding="utf-8")
    path = write('game = "ogre"\ntitle = "T"  # kept\nsides = [{name = "red"}, {name = "blue"}]\n')

    folders = os.pathsep.join(map(str, [package.parent, Path(__file__).parents[2]]))
    subprocess.run([sys.executable, "-c", USE, path], env=os.environ | {"PYTHONPATH": folders}, check=True)

    text = path.read_text(encoding="utf-8")
    data = tomllib.loads(text)
    assert "# kept" in text
    assert data["authors"] == ["ann", "bo"]
    assert data["reminders"] == [{"turn": 1, "text": "Dusk", "snooze": 3}]
    cards = [{"text": "Rain", "to": "gold", "do": ["award 2 to gold"]}]
    assert data["decks"] == [{"name": "luck", "secret": True, "cards": cards}]
