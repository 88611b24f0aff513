"""Recorded games, fought again from phones in Chromium. The referee taps nothing."""

import pytest

from refconsole.scenario.loading import list_samples
from support.game_driver import GameDriver
from web.browsing import see

SEATING = {
    "mark-iii-attack": ("player ann on red", "player bob on blue", "give red to ann", "give blue to bob"),
    "ambush": (),
}
REFEREES_VERBS = {"end", "mark", "unmark", "reveal", "heal", "note", "set", "award"}


@pytest.mark.parametrize("name", SEATING)
def test_players_fight_a_recorded_game_to_its_result_by_taps(name, new_game, open_room, chromium):
    recorded = GameDriver(name, *SEATING[name]).host
    first = recorded.record.head + 1
    script = next(each.script for each in list_samples() if each.name == name).read_text(encoding="utf-8")
    for line in script.splitlines():
        assert not line or line.startswith("#") or recorded.submit(line).ok

    room = open_room(new_game(name, *SEATING[name]), chromium)
    phones = [room.seat(player) for player in room.host.state.players]
    typed = [entry.command for entry in recorded.record.entries[first:] if not room.play(entry)]

    assert {command.split()[0] for command in typed} <= REFEREES_VERBS
    assert recorded.state.result
    assert room.host.state == recorded.state
    for phone in phones:
        assert phone.taps
        see(phone.browser, recorded.state.result[1:], "#mine")
        see(phone.browser, "Game over", "header")
    assert chromium.get_log("browser") == []
