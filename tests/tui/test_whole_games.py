"""Recorded games, played again through the forms with keys and clicks alone."""

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.sessions import sample_record
from refconsole.scenario.loading import list_samples
from support.console_driver import fill_in_form, refereeing


def recorded(name):
    record, timeline = sample_record(next(each for each in list_samples() if each.name == name), GAMES)
    return [record.entries[step] for step in record.line_to(record.head)[1:]], timeline


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["boarders", "mark-iii-attack", "ambush", "three-monsters"])
async def test_a_game_is_played_to_its_result_by_forms_alone(name):
    entries, timeline = recorded(name)
    async with refereeing(name) as console:
        for entry in entries:
            await fill_in_form(console, entry)
            host = console.game.host
            assert host.state == timeline.state_at(entry.step), f"{entry.command}\n{console.text()}"
        assert host.state.result
        assert host.state.result.lower() in console.prose("action").lower()


async def test_a_games_first_steps_are_made_by_forms_alone():
    entries, timeline = recorded("boarders")
    async with refereeing("boarders") as console:
        for entry in entries[:3]:
            await fill_in_form(console, entry)
            assert console.game.host.state == timeline.state_at(entry.step), console.text()


def test_the_ambush_has_a_critical_and_a_fumble():
    entries, _ = recorded("ambush")
    assert {"critical", "fumble"} <= {sentence.mark for entry in entries for sentence in entry.log}
