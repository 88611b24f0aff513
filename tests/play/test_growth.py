"""Work grows no faster than the job. It is counted in calls, since times belong in the benchmarks."""

import sys
from fractions import Fraction
from unittest.mock import Mock

import pytest

from refconsole.cli.games import GAMES
from refconsole.cli.transcript import work_through
from refconsole.commands.complete import next_words
from refconsole.engine.views.roster import row_of
from refconsole.engine.views.viewer import PUBLIC
from refconsole.host.host import Host
from refconsole.play.seats.form import Filling, PhoneForm
from refconsole.play.view import GameView
from refconsole.saves.reader import read_record
from refconsole.saves.session_file import SessionFile
from support.game_driver import GameDriver


def calls_of(work):
    count, earlier = 0, sys.getprofile()

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(earlier)
    return count


def assert_linear(job):
    """`job` sets up for a size, and returns the work. Four times the size would be 16 times, if squared."""
    _, small, large = (calls_of(job(size)) for size in (5, 40, 160))
    assert large < 5 * small


def armies(size):
    forces = (
        f"add {size} hvy to red",
        f"add {size} gev to blue",
        "add mk5 to blue",
        "add mk3 to red as bomb",
    )
    return GameDriver("ogre-blank", *forces, "add town", "option self-destruct on")


def written(line, size):
    return line.format(
        n=size, **{stem: " ".join(f"{stem}{n}" for n in range(1, size + 1)) for stem in ("hv", "zz")}
    )


@pytest.mark.parametrize(
    "line",
    [
        "overrun hvy1-{n} at gev1-{n}",
        "overrun gev1-{n} at ogre1",
        "fire hvy1-{n} at ogre1.treads",
        "fire {hv} at gev1",
        "fire {zz} at gev1",
        "detonate bomb at gev1-{n} range 3",
        "move hvy1-{n} into swamp",
        "exit hvy1-{n}",
        "hide gev1-{n}",
        "remove gev1-{n}",
        "add {n} hvy",
    ],
)
def test_a_preview_grows_with_the_units_named(line):
    def job(size):
        game = armies(size)
        return lambda: game.preview(written(line, size))

    assert_linear(job)


@pytest.mark.parametrize("head", ["fire hvy1-{n} ", "fire hvy1-{n} at ", "overrun hvy1-{n} at "])
def test_what_is_offered_grows_with_the_board(head):
    def job(size):
        host = armies(size).host
        return lambda: next_words(written(head, size), host.state, host.vocabulary)

    assert_linear(job)


@pytest.mark.parametrize(
    "line",
    ["destroy gev1-30 by hvy1-30", "fire hvy1-30 at gev1 spill gev2-30 ", "detonate bomb at big1-20 range 2"],
)
def test_a_line_too_large_to_preview_says_so_and_still_works(line):
    game = armies(30)
    game.do("add 20 mk5 to blue as big")
    assert "too large to preview" in game.preview(line).sentences[0]
    assert "too large to preview" in game.preview(f"insert {game['step']} {line}").sentences[0]
    assert game.host.submit(line).ok


def test_a_thousand_attackers_on_treads_have_exact_odds():
    game = GameDriver("ogre-blank", "add 1000 hvy to red", "add mk1 to blue with main 0 ap 0 treads 8")
    none, one = Fraction(2, 3) ** 1000, 1000 * Fraction(1, 3) * Fraction(2, 3) ** 999
    assert game.odds("fire hvy1-1000 at ogre1.treads") == {
        "destroyed": 1 - none - one,
        "damaged": one,
        "none": none,
    }


def test_the_public_view_grows_with_its_secrets_and_its_briefing(tmp_path):
    def job(size):
        forces = (
            f'{{ to = "a", type = "gev", name = "Ghost {n}", hidden = true, turn = 2 }}' for n in range(size)
        )
        (path := tmp_path / f"{size}.toml").write_text(
            f'game = "ogre"\ntitle = "T"\nbriefing = "{"Hold the ridge. " * size}"\n'
            f'sides = [{{ name = "a" }}, {{ name = "b" }}]\nforces = [{", ".join(forces)}]'
        )
        host = GameDriver(path).host
        return lambda: GameView(host.record, host.state, host.play.line, PUBLIC)

    assert_linear(job)


def test_seats_share_the_work_of_a_form_only_if_they_see_the_same_board():
    game = armies(40)
    game.do("player ann on red", "player cy on red", "player bob on blue", "invite all")
    game.do("give hvy1 to ann", "give hvy2 to cy", "give gev1 to bob", "hide hvy1 gev1")
    declarations = game.host.phones.declarations

    def form(player, unit):
        return PhoneForm(declarations.seating.seat(player), Filling(unit), declarations)

    assert calls_of(lambda: form("ann", "hvy1")) > 3 * calls_of(lambda: form("cy", "hvy2"))
    assert form("cy", "hvy2").line == "fire hvy2" and not form("bob", "gev1").action
    game.do("end")
    assert not form("ann", "hvy1").action and form("bob", "gev1").line == "fire gev1"


def test_a_skirmishs_roster_grows_with_its_combatants():
    def job(size):
        state = GameDriver("skirmish-blank", f"add {size} opponent").host.state
        return lambda: [row_of(state, label) for label in state.units]

    assert_linear(job)


def test_line_mode_tells_how_a_long_correction_goes_and_can_stop_it(monkeypatch, capsys):
    game = GameDriver("ogre-blank", *["note x"] * 250)
    game.host.play.work_through = work_through
    with monkeypatch.context() as patch:
        patch.setattr("refconsole.cli.transcript.warn", Mock(side_effect=KeyboardInterrupt))
        game.refuse("delete 1", "the game is as it was")
    game.do("delete 1")
    assert "49 to go. Ctrl+C stops." in capsys.readouterr().err
    assert (game["unfinished"], len(game.host.play.line)) == (0, 250)


@pytest.mark.sweep
def test_a_long_correction_grows_with_its_steps_however_often_the_game_was_corrected():
    def job(size):
        game = GameDriver("ogre-blank", "note x", "add hvy", *["reveal all", "next"] * size)
        return lambda: [game.do(f"amend {game.host.play.line[1]} note {times}") for times in range(3)]

    assert_linear(job)


def test_a_correction_that_pauses_is_saved_once_when_it_ends(tmp_path):
    game, path = GameDriver("ogre-blank", *["note x"] * 9).host, tmp_path / "game.json"
    host = Host(game.play, SessionFile.create(path, game.record, game.state))
    host.play.steps_at_once, as_it_was = 2, path.read_bytes()
    reply = host.submit("delete 1")
    while reply.goes_on:
        assert path.read_bytes() == as_it_was
        reply = host.submit(reply.goes_on)
    assert len(read_record(path, GAMES)[0].entries) == 18
    host.close()
