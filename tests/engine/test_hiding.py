"""Hidden units in play: what reveals them, what the referee is told, and what players are not."""

import os
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.commands.plain_text import board_lines
from refconsole.engine.dice.questions import with_answers
from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import PUBLIC
from refconsole.play.view import GameView
from refconsole.web.report.formats import html, markdown
from refconsole.web.report.spreadsheet import spreadsheet
from refconsole.web.report.summary import Summary
from refconsole.web.sheets.pages import sheets
from support.console_driver import refereeing
from support.game_driver import GameDriver
from support.phones import common_page
from support.random_play import RandomPlay
from support.sweeps import first_of

AMBUSH = ("add hvy to red", "add mk3 to red", "add 2 hwz to blue hidden")
FIGHT = ("add character as ana with initiative 9", "add opponent as rat with vitality 30")


def public(host):
    return GameView.of(host.record, host.play.timeline, PUBLIC)


def public_log(game):
    view = public(game.host)
    return " ".join(sentence.text for step in view.line for sentence in view.sentences(step))


def outputs(host):
    view = public(host)
    summary = Summary(view)
    made = [common_page(host), html(summary), markdown(summary), spreadsheet(summary), *sheets(view)]
    return [*made, str(describe_state(view.state, view.step)), *board_lines(view.state, view.step, 80)]


@pytest.mark.parametrize(
    "lines", [("fire hvy1 at hwz1 roll 1",), ("end", "fire hwz1 at hvy1 roll 1"), ("destroy hwz1",)]
)
def test_a_hidden_unit_that_fights_is_revealed_or_the_referee_is_reminded(lines):
    revealing = GameDriver("ogre-blank", "option auto-reveal on", *AMBUSH, *lines)
    assert revealing.host.state.hidden == {"hwz2"}
    game = GameDriver("ogre-blank", *AMBUSH, *lines)
    assert (
        GameView.of(game.host.record, game.host.play.timeline)
        .reminders[0]
        .startswith("Still hidden after fighting: hwz1.")
    )
    assert "hwz" not in str(public(game.host).reminders)


def test_reveal_all_shows_everything_and_revealing_again_is_harmless():
    game = GameDriver("ogre-blank", *AMBUSH, "remove hwz2", "reveal all")
    assert not game.host.state.hidden
    assert "nothing changes" in game.do("reveal hwz1", "reveal all")


def test_a_unit_called_all_is_revealed_alone():
    game = GameDriver("ogre-blank", *AMBUSH, "add gev as all hidden", "reveal all")
    assert game.host.state.hidden == {"hwz1", "hwz2"}


async def test_the_heading_and_the_preview_of_finish_say_that_players_see_another_score():
    async with refereeing("ogre-blank", *AMBUSH, "fire hvy1 at hwz1 roll 6") as console:
        assert "red 12 : blue 0 players see 0:0" in console.text("heading")
        await console.type("finish")
        assert "Players see red 0, blue 0" in console.prose("action")


@pytest.mark.parametrize("note", ["A secret mine", "secert: it is mined", "keep this private"])
def test_the_preview_warns_of_a_note_that_may_have_been_meant_as_secret(note):
    game = GameDriver("ogre-blank")
    assert "Players will see this note" in game.preview(f"note {note}").hints[0]
    assert not game.preview("note The second bridge is down").hints


@pytest.mark.parametrize(
    ("scenario", "lines", "told"),
    [
        (
            "ogre-blank",
            ("end", "fire hwz1 at ogre1.treads roll 6"),
            "ogre1 loses 6 treads, 39 left (blue +6).",
        ),
        ("ogre-blank", ("end", "fire hwz1 at hvy1 roll 2"), "hvy1 is disabled until"),
        ("ogre-blank", ("disable hvy1 by hwz1",), "hvy1 is disabled until"),
        (
            "ogre-blank",
            ("add mothra as hwz3 hidden", "web hwz3 at ogre1"),
            "ogre1 is webbed: web holds 4 treads",
        ),
        ("ogre-blank", ("add mothra as hwz3 hidden", "spray hwz3 at hvy1 roll 6"), "hvy1 is hallucinating"),
        ("skirmish-blank", ("shoot hwz3 at ana roll 15 4",), "ana takes 4, with 7 of 11 Vitality left."),
        ("skirmish-blank", ("hurt ana 2 by hwz3",), "ana takes 2,"),
    ],
)
def test_harm_done_by_a_hidden_unit_is_told_without_it(scenario, lines, told):
    set_up = AMBUSH if scenario == "ogre-blank" else (*FIGHT, "add opponent as hwz3 hidden")
    log = public_log(GameDriver(scenario, *set_up, *lines))
    assert told in log
    assert "hwz" not in log


def test_a_hidden_crawlers_missile_is_hidden_with_it_until_it_is_shot_at_or_explodes():
    launched = ("add mcrl to red hidden", "add hvy to blue", "launch mcrl1")
    assert GameDriver("ogre-blank", *launched).host.state.hidden == {"mcrl1", "cm1"}
    for line, hidden in [
        ("intercept hvy1 at cm1 roll 1 1", {"mcrl1"}),
        ("blast cm1 at hvy1 range 0", {"mcrl1"}),
        ("reveal mcrl1", set()),
    ]:
        assert GameDriver("ogre-blank", *launched, line).host.state.hidden == hidden


@pytest.mark.parametrize("initiative", [20, 5, 0], ids=["first", "between", "last"])
def test_nothing_points_to_a_hidden_combatants_turn_or_its_effects(initiative):
    plain = GameDriver("skirmish-blank", *FIGHT, "end")
    hidden = (f"add opponent as zulu with initiative {initiative} hidden", "add character as yankee hidden")
    hiding = GameDriver("skirmish-blank", *FIGHT, *hidden, "hurt yankee 99", "end")
    hiding.do("shoot zulu at yankee roll 1 negative 6 force")
    for line in ("next", "next", "next", "shoot rat at ana roll 1 negative 3", "next", "next"):
        if hiding["current"] == "zulu":
            assert public(hiding.host).heading.actor == ("ana" if initiative == 20 else "rat")
            hiding.do("next")
        assert outputs(hiding.host) == outputs(plain.host), line
        plain.do(line)
        hiding.do(line)


SECRET_STEPS = {
    "ogre": [
        "add mk5 to blue as zulu hidden",
        "add mcrl to red as yankee hidden",
        "add inf to red as xray with terrain town hidden",
        "set zulu.treads -3",
        "destroy zulu.sec by yankee",
        "disable yankee by zulu",
        "rename zulu Old Tom",
        "note secret zulu waits",
        "note xray is near",
        "remove xray",
    ],
    "skirmish": [
        "add opponent to foes as zulu with status down hidden",
        "add character to party as yankee with status down hidden",
        "mark zulu prone",
        "arm yankee rifle",
        "set zulu.initiative 50",
        "rename zulu Old Tom",
        "note secret zulu waits",
    ],
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", "2"))))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("steps", first_of([25, 70]))
def test_games_that_differ_only_in_hidden_units_give_the_same_bytes_to_players(game, seed, steps, tmp_path):
    record, rng = RandomPlay(f"{game}-blank", seed).play(steps, tmp_path).host.record, Random(seed)
    # With somebody on each side who is never hurt, no hidden combatant decides the fight.
    bystanders = ("add character as tom1", "add opponent as tom2") * (game == "skirmish")
    plain, hiding = (GameDriver(f"{game}-blank", *bystanders) for _ in range(2))
    hiding.do(*(line for line in SECRET_STEPS[game] if line.startswith("add")))
    for entry in (record.entries[step] for step in record.line_to(record.head)[1:]):
        if entry.command.startswith(("roll", "finish", "concede", "option auto-reveal", "reveal")):
            continue
        for each in (plain, hiding):
            each.host.submit(with_answers(entry.command, entry.answers))
            each.host.submit("cancel")
        hiding.host.submit(rng.choice(SECRET_STEPS[game]))
        if rng.random() < 0.1:
            assert outputs(hiding.host) == outputs(plain.host), entry.command
    assert hiding.host.state.hidden > plain.host.state.hidden
    assert outputs(hiding.host) == outputs(plain.host)


def test_players_see_a_result_that_was_saved_in_other_words(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("refconsole.engine.rules.victory._ON_POINTS", "{} wins on points")
        game = GameDriver("ogre-blank", *AMBUSH, "award 1 to red", "finish")
    assert public(game.host).state.result == "red wins on points"
