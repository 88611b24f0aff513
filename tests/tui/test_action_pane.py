"""The action pane: a form's layout, the die strip, its height, and forms that are left."""

import pytest
from attrs import evolve

from refconsole.engine.text.words import whole_percentages
from refconsole.tui.widgets.cursor import thumb
from support.console_driver import refereeing

BOARD = ("ogre-blank", "add 3 hvy to red", "add mk3 to blue", "add 2 gev to blue")
DUEL = ("skirmish-blank", "add character as k", "add opponent as m with vitality 20")


def rows(console):
    return len(console.text("action").splitlines()) - 1


def last_answers(console):
    return [str(answer) for answer in console.game.host.record.entries[-1].answers]


async def test_needed_fields_stand_in_a_column_with_notes_and_the_rest_unfold():
    async with refereeing(*BOARD) as console:
        await console.type("fire\nhvy1\ngev1\n")
        assert console.find(r"Attackers (\[)hvy1 +\]  attack 4")[0] == console.find(r"Target +(\[)gev1")[0]
        assert console.find("More… +terrain, shift") and not console.find(r"Terrain +\[")
        await console.click("More…")
        assert console.find(r"Terrain +\[") and console.find(r"Force +\[")


async def test_a_rare_field_that_is_filled_is_not_folded_away():
    async with refereeing(*BOARD) as console:
        await console.type("f hvy1 gev1 in town")
        await console.press("ctrl+o")
        assert console.find(r"Terrain +\[town") and console.find("More… +shift")


@pytest.mark.parametrize("typed", ["f hvy1 gev1", "f hvy1 gev1\n", "fire\nhvy1\ngev1\n", "fire\nhvy1\ngev"])
async def test_a_click_on_a_face_gives_that_die(typed):
    async with refereeing(*BOARD) as console:
        await console.type(typed)
        await console.click(r"┃ 4 (5) 6 destroyed 50%", "action")
        assert console.game["gev1.status"] == "destroyed" and last_answers(console) == ["5"]


async def test_a_click_on_a_range_spreads_it_and_invents_no_roll():
    async with refereeing(*DUEL) as console:
        await console.type("shoot k m\n")
        await console.click(r"(11-19) miss", "action")
        assert console.game.host.question
        await console.click(r" (17) ", "action")
        assert last_answers(console) == ["17"]


async def test_a_line_that_asks_for_odds_takes_no_die():
    async with refereeing(*BOARD) as console:
        await console.type("odds f hvy1 gev1")
        await console.click(r"┃ 4 (5) 6", "action")
        assert console.text("prompt").split()[-1] == "gev1" and console.game["step"] == 3


@pytest.mark.parametrize(
    ("exact", "shown"),
    [("33.33%", "33%"), ("12.5%", "13%"), ("0.46%", "0.46%"), ("99.54%", "99.54%"), ("<0.01%", "<0.01%")],
)
def test_percentages_are_whole_except_near_the_ends(exact, shown):
    assert whole_percentages(f'at 1.5" {exact}') == f'at 1.5" {shown}'


async def test_the_pane_is_small_when_idle_and_stays_still_through_a_run_of_attacks():
    async with refereeing(*BOARD) as console:
        assert rows(console) <= 2
        heights = set()
        for key in "f hvy1 gev1 1\nf hvy2 gev2 1\n":
            await console.type(key)
            heights.add(rows(console))
        assert heights == {4}


async def test_six_lines_of_warnings_and_how_a_line_was_read_are_all_in_sight(monkeypatch):
    warnings = tuple(f"Matter {number} is unsettled, {'and long ' * 5}too." for number in range(6))
    async with refereeing("siege") as console:
        host = console.game.host
        found = evolve(host.preview("finish"), warnings=warnings, read_as="finish")
        monkeypatch.setattr(host, "preview", lambda line: found)
        await console.type("finish")
        assert all(each in console.prose("action") for each in (*warnings, "Read as: finish"))
        await console.press("ctrl+o")
        assert all(each in console.prose("action") for each in warnings)


async def test_a_long_result_leaves_what_is_due_in_sight():
    async with refereeing("ogre-blank", "add 13 hvy to red", "add 13 mk3 to blue") as console:
        await console.type("f hvy1-12 ogre1.t" + " 1" * 12 + "\n")
        assert "Yet to fire: hvy13" in console.prose("action")


@pytest.mark.parametrize("keys", [("ctrl+c",), ("escape", "escape"), ("f2", *"ram", "enter")])
async def test_a_filled_form_that_is_left_is_named_and_can_be_brought_back(keys):
    async with refereeing(*BOARD) as console:
        await console.type("fire\nhvy1\ngev1\n")
        await console.press(*keys)
        assert "brings back: fire hvy1 at gev1" in console.prose("action")
        await console.press("ctrl+c", "up")
        assert "fire hvy1 at gev1" in console.text("prompt")


async def test_a_pager_says_where_in_it_you_are():
    async with refereeing(*BOARD) as console:
        await console.press("f1")
        assert console.find(r" 1-18 of \d+")
        await console.press("end")
        assert console.find(r"-(\d+) of \1 ")


def test_a_scroll_bar_touches_an_end_only_when_the_window_does():
    bars = [thumb(range(top, top + 10), 200, 10) for top in (0, 1, 189, 190)]
    assert [(0 in bar, 9 in bar) for bar in bars] == [
        (True, False),
        (False, False),
        (False, False),
        (False, True),
    ]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_a_tables_outcomes_are_whole_on_the_die_strip(size):
    async with refereeing("shell-game", size=size) as console:
        await console.type("draw fortune")
        assert "5 A drop reaches the missile tanks: one more shot each 17%" in console.prose("action")


async def test_outcomes_too_long_for_the_die_strip_are_cut_so_that_every_face_is_in_sight(write):
    rows = "".join(
        f'{{ on = "{face}", text = "Row {face} for {{for}}{" goes on" * 20}" }},' for face in range(1, 9)
    )
    scenario = f'game = "ogre"\ntitle = "T"\ntables = [{{ name = "luck", roll = "1d8", rows = [{rows}] }}]\n'
    async with refereeing(
        str(write(scenario + '[[sides]]\nname = "red"\n[[sides]]\nname = "blue"'))
    ) as console:
        await console.type("draw luck")
        assert all(
            console.find(rf"┃ {face} Row {face} for red[^┃]*… 1\d% ┃", "action") for face in range(1, 9)
        )
