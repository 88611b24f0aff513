"""What is remembered from step to step must be what would be worked out afresh."""

import pytest

from refconsole.engine.views.roster import row_of, sheet_of
from refconsole.engine.views.viewer import PUBLIC, REFEREE
from refconsole.play.view import GameView
from refconsole.web.cards import cards
from support.game_driver import GameDriver
from support.random_play import RandomPlay


def drawn(state):
    rows = [(state.of_unit(row_of, label), state.of_unit(sheet_of, label)) for label in state.things]
    return cards(state), rows, state.game.groups(state), state.game.reminders(state)


@pytest.mark.parametrize("scenario", ["siege", "three-monsters", "ambush"])
def test_what_is_remembered_is_never_stale(scenario, tmp_path):
    game, seen = RandomPlay(scenario, 1, forcing=0.2), set()
    host = game.host

    def compare(actor):
        for viewer in (REFEREE, PUBLIC):
            state = GameView(host.record, host.state, host.play.line, viewer).state
            assert state.memory
            assert drawn(state) == drawn(state.copy())
            seen.update(cards(state).values())

    host.subscribe(compare)
    game.play(20, tmp_path)
    assert len(seen) > len(host.state.units) + 3


def test_a_carriers_sheet_follows_its_riders():
    game = GameDriver("ogre-blank", "add gevpc to red", "add 2 inf to red with squads 1")
    for line in ("mount inf1 on gevpc1", "mount inf2 on gevpc1", "undo", "dismount inf1 force"):
        game.host.state.riders("gevpc1")
        drawn(game.host.state)
        assert game.host.submit(line).ok
        assert drawn(game.host.state) == drawn(game.host.state.copy())
