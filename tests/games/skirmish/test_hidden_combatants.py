"""Rulings, groups and encounters tell players nothing of a hidden combatant."""

import pytest

from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import PUBLIC
from refconsole.play.view import GameView
from refconsole.web.report.formats import markdown
from refconsole.web.report.summary import Summary

TABLE = ("add character as ana with initiative 9", "add 2 opponent as rat")
LURKER = "add opponent as zulu with initiative 5 vitality 1d6+9 hidden roll 3"


def seen(game):
    view = GameView.of(game.host.record, game.host.play.timeline, PUBLIC)
    log = [sentence.text for step in view.line for sentence in view.sentences(step)]
    return log, describe_state(view.state, view.step), markdown(Summary(view))


@pytest.mark.parametrize(
    ("secret", "plain"),
    [
        (["effect zulu stunned rounds 1d6 roll 3", "set e1.rounds 1"], []),
        (["effect ana positive against zulu", "set e1.rounds 1"], []),
        (["aim zulu", "flee zulu"], []),
        (["add 1d4 thug hidden roll 2"], []),
        (["effect zulu rat1 slow rounds 1d6 roll 2"], ["effect rat1 slow rounds 1d6 roll 2"]),
        (["hurt foes 1d4 roll 2", "heal foes 1d4 roll 1"], ["hurt foes 1d4 roll 2", "heal foes 1d4 roll 1"]),
        (["set foes.armor 1d4 roll 1 2 3"], ["set foes.armor 1d4 roll 1 2"]),
        (["test foes agility roll 1 2 3"], ["test foes agility roll 1 2"]),
        (["shoot foes at ana roll 2 3 4"], ["shoot foes at ana roll 2 3"]),
        (["flee rat1 zulu", "encounter Cellar"], ["flee rat1", "encounter Cellar"]),
        (["flee foes", "reveal zulu", "undo", "encounter"], ["flee foes", "encounter"]),
    ],
)
def test_players_see_the_same_game_with_or_without_a_hidden_combatant(fight, secret, plain):
    assert seen(fight(*TABLE, LURKER, *secret)) == seen(fight(*TABLE, *plain))


def test_an_earlier_result_stays_in_view_when_a_later_foe_is_hidden(fight):
    lines = (*TABLE, "hurt foes 9", "encounter")
    assert seen(fight(*lines, LURKER)) == seen(fight(*lines))


def test_a_title_that_names_a_hidden_combatant_is_withheld(fight):
    assert "zulu" not in str(seen(fight(*TABLE, "encounter The lair of Zulu", LURKER))).lower()


def test_an_attack_on_a_hidden_combatant_that_ends_the_round_shows_only_the_new_round(fight):
    lines = (*TABLE, "option auto-next on", "mark rat2 immobilized", "next", "next")
    hiding = fight(*lines, "add character as zulu with initiative 9 hidden", "shoot zulu 2")
    assert seen(hiding) == seen(fight(*lines, "next"))
