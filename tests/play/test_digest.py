"""A step at a glance: outcomes, working and points."""

from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from refconsole.cli.games import GAMES
from refconsole.engine.board.events import Scored
from refconsole.engine.model.log import Mark
from refconsole.engine.views.viewer import PUBLIC, REFEREE
from refconsole.host.sessions import sample_record
from refconsole.journal.entries import packed
from refconsole.play.view import GameView
from refconsole.saves.follower import Follower
from refconsole.scenario.loading import list_samples
from refconsole.web.report.summary import Summary
from support.game_driver import GameDriver
from support.sweeps import first_of

SAVED = sorted((Path(__file__).parents[1] / "saved" / "format-1").glob("*.json"))
BOARD = ("ogre-blank", "player ann on red", "add 4 hvy to ann", "add mk3 to blue", "add 6 gev to blue")


def last(game, viewer=REFEREE):
    view = GameView.of(game.host.record, game.host.play.timeline, viewer)
    return [(each.sign, each.outcome, each.working, dict(each.points)) for each in view.digest(view.line[-1])]


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("f hvy1 gev1 6", ("kill", "gev1 destroyed", ("hvy1 · 4 v 2 · 2-1 · rolled 6",), {"red": 6})),
        ("f hvy1 gev1 2", ("disabled", "gev1 disabled until turn 2", ("hvy1 · 4 v 2 · 2-1 · rolled 2",), {})),
        ("f hvy1 gev1 1", ("miss", "No effect on gev1", ("hvy1 · 4 v 2 · 2-1 · rolled 1",), {})),
        (
            "f hvy1-4 ogre1.t 5 1 6 2",
            ("harm", "ogre1 loses 8 treads, 37 left", ("hvy1-4 · 1-1 each · rolled 5, 1, 6, 2",), {"red": 8}),
        ),
        ("note gev1 is destroyed (red +6).", ("note", "Note: gev1 is destroyed (red +6).", (), {})),
    ],
)
def test_the_outcome_leads_and_the_working_follows(line, entry):
    assert last(GameDriver(*BOARD, line)) == [entry]


def test_a_blast_says_first_what_to_take_off_the_table():
    game = GameDriver(
        *BOARD, "add mcrl to red", "launch mcrl1", "blast cm1 at gev1-3 range 0 gev4-6 range 5 roll 1 1 1"
    )
    ((sign, outcome, working, points),) = last(game)
    assert (sign, outcome, points) == ("kill", "Missile cm1 explodes: remove gev1-3", {"red": 18})
    assert working[0].endswith("3 rolls with no effect")


def test_a_forced_step_says_so():
    assert [entry[0] for entry in last(GameDriver(*BOARD, "f hvy1 gev1 1", "f hvy1 gev1 6 force"))] == [
        "kill",
        "forced",
    ]


def test_players_see_the_loss_but_nothing_of_a_hidden_attacker():
    game = GameDriver(*BOARD, "f hvy1 gev1 6", "hide hvy1")
    view = GameView.of(game.host.record, game.host.play.timeline, PUBLIC)
    (entry,) = view.digest(view.line[-2])
    assert (entry.outcome, entry.working) == ("gev1 destroyed", ("by an unseen attacker",))
    assert view.digest(view.line[-1]) == ()


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_an_old_session_shows_its_sentences_whole_with_every_kill_and_point(path):
    follower = Follower(path, GAMES)
    view = GameView.of(follower.record, follower.timeline)
    for step in view.line:
        entries, scored, shown = view.digest(step), Counter(), Counter()
        for record in view.records(step):
            scored.update(record.points if isinstance(record, Scored) else {})
        for entry in entries:
            shown.update(dict(entry.points))
        assert [shown[side] for side in view.state.sides] == [scored[side] for side in view.state.sides]
        if any(sentence.mark == Mark.KILL for sentence in view.sentences(step)):
            assert "kill" in [entry.sign for entry in entries]
        saved = [sentence.text.removesuffix(".") for sentence in view.sentences(step)]
        assert [entry.outcome.removesuffix(".") for entry in entries] == saved


@pytest.mark.parametrize("name", ["ambush", *first_of(["three-monsters", "big-battle"])])
def test_rewording_the_log_changes_only_the_words(name):
    record, timeline = sample_record(next(each for each in list_samples() if each.name == name), GAMES)

    def shown(viewer):
        view = GameView.of(record, timeline, viewer)
        layout = [
            (entry.sign, len(entry.working), entry.points)
            for step in view.line
            for entry in view.digest(step)
        ]
        return layout, [(point.moment.turn, point.title) for point in Summary(view).turning_points]

    def garbled(entry):
        return entry if entry.mark == Mark.NOTE else entry.reworded(lambda words: words[::-1])

    before = shown(REFEREE), shown(PUBLIC)
    record.entries[:] = [replace(step, packed_log=packed(map(garbled, step.log))) for step in record.entries]
    assert (shown(REFEREE), shown(PUBLIC)) == before
