"""Cards that are kept from step to step must be those that would be drawn afresh."""

import pytest

from refconsole.engine.views.viewer import PUBLIC, REFEREE
from refconsole.play.view import GameView
from refconsole.web.cards import KeptCards, cards
from support.random_play import RandomPlay


@pytest.mark.parametrize("scenario", ["siege", "three-monsters", "ambush"])
def test_kept_cards_are_never_stale(scenario, tmp_path):
    game, kept, seen = RandomPlay(scenario, 1, forcing=0.2), KeptCards(), set()
    host = game.host

    def compare(actor):
        for viewer in (REFEREE, PUBLIC):
            state = GameView(host.record, host.state, host.play.line, viewer).state
            fresh = cards(state)
            assert kept.of(state) == fresh
            seen.update(fresh.values())

    host.subscribe(compare)
    game.play(50, tmp_path)
    assert len(seen) > len(host.state.units) + 10
