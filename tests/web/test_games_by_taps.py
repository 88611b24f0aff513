"""Recorded games, fought again from phones in Chromium. The referee taps nothing."""

import pytest

from refconsole.scenario.loading import list_samples
from support.game_driver import GameDriver
from web.browsing import see

pytestmark = pytest.mark.sweep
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


MONSTERS = [
    line
    for player, side in {"mo": "island", "gil": "space", "gus": "sea", "ann": "army"}.items()
    for line in (f"player {player} on {side}", f"give {side} to {player}")
]
TWO_TURNS = """
climb mot 2; web mot at hvy1 msl1; end
overrun ghi at hvy2; fire hvy2 at ghi 5; next; fire ghi.stomp at hvy2 6; fire ghi*1 at msl2 5; end 3
surface god; fire god at docks; end 3 5
fire hvy3 hwz1 ogre1.main ogre1.sec*2 at ghi 4; move gev1 into forest 1; end
spray mot at mil1 mil2 inf1 inf2 4 6 1 1; end
mode ghi air; fire ghi*1 at hwz1 1; end 3
move god into clear; end 4
fire hvy4 at god 1; end
"""


def play_by_taps(open_room, game, recorded, browser):
    """The lines that the referee had to type."""
    room = open_room(game, browser)
    for player in room.host.state.players:
        room.seat(player)
    typed = [
        entry.command
        for entry in recorded.record.entries[game.host.record.head + 1 :]
        if not room.play(entry)
    ]
    assert room.host.state == recorded.state
    return room, typed


def test_monsters_web_overrun_and_stomp_from_phones_while_the_referee_only_ends_turns(
    new_game, open_room, chromium
):
    recorded = GameDriver("three-monsters", *MONSTERS, *TWO_TURNS.strip().replace("\n", ";").split(";")).host
    room, typed = play_by_taps(open_room, new_game("three-monsters", *MONSTERS), recorded, chromium)
    assert (set(typed), room.typed_dice) == ({"end"}, [])
    see(room.phones["mo"].browser, "Your turn. 1 unit is ready.", "#cue")
    see(room.phones["gus"].browser, "island's turn. Nothing to do yet.", "#cue")
