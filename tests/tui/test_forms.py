"""Forms, the palette, and picking units in the roster."""

import pytest

from refconsole.cli.games import GAMES
from seat import refereeing

BOARD = ("ogre-blank", "add 2 hvy to red", "add mk3 to red", "add mk5 to blue", "add gev to blue")


async def test_a_form_is_filled_by_keys_and_spells_out_its_command():
    async with refereeing(*BOARD) as seat:
        await seat.type("fire\n  \nogre2.ma\n")
        assert "fire hvy1 hvy2 at ogre2.main" in seat.text("prompt")
        assert "4-6 destroyed 50%" in seat.prose("action")
        await seat.type("5\n")
        assert seat.game["ogre2.main"] == 1
        assert "Action ──" in seat.text("action")


async def test_the_preview_follows_the_highlighted_target():
    async with refereeing(*BOARD) as seat:
        await seat.type("fire\n\ngev")
        assert "4 against 2" in seat.prose("action")


async def test_a_field_offers_what_is_legal_until_force_offers_the_rest():
    async with refereeing(*BOARD, "f hvy1 gev1 1") as seat:
        await seat.type("fire\n")
        assert seat.find("hvy2", "log") and not seat.find("hvy1", "log")
        await seat.click(r"\] (force)", "action")
        await seat.click("Attackers", "action")
        await seat.type("hv")
        assert seat.find(r"hvy1 +\(forced\)", "log")


async def test_ticking_a_part_again_takes_one_more_and_then_none():
    async with refereeing(*BOARD) as seat:
        await seat.type("fire\n")
        spelled = []
        for _ in range(3):
            await seat.click("ogre1.missile", "log")
            spelled.append(seat.text("prompt").split()[2:])
        assert spelled == [["ogre1.missile"], ["ogre1.missile*2"], []]


async def test_a_typed_line_opens_as_a_form_and_goes_back_unchanged():
    async with refereeing(*BOARD) as seat:
        await seat.type("f hv1-2 o2.m")
        await seat.press("ctrl+o")
        assert "Attackers [hvy1 hvy2] at [ogre2.main]" in seat.prose("action")
        await seat.press("escape")
        await seat.type(" 5\n")
        assert seat.game["ogre2.main"] == 1


async def test_clicking_units_in_the_roster_writes_the_attack():
    async with refereeing(*BOARD) as seat:
        for label in ("hvy1", "hvy2", "ogre2"):
            await seat.click(label, "roster")
        await seat.click(r"ogre2\.main", "log")
        await seat.click(r" (5) ", "log")
        assert seat.game.session.record.entries[-1].command == "fire hvy1 hvy2 at ogre2.main"
        assert seat.game["ogre2.main"] == 1


async def test_the_roster_is_filtered_and_picked_from_by_keys():
    async with refereeing(*BOARD) as seat:
        await seat.press("f3")
        await seat.type("hvy2")
        assert not seat.find("gev1", "roster")
        await seat.type("\ngev\n\t6\n")
        assert seat.game["gev1.status"] == "destroyed"


async def test_text_and_switches_work_in_a_form():
    async with refereeing(*BOARD) as seat:
        await seat.type("note\nuse the force")
        await seat.click(r"\] (secret)", "action")
        await seat.type("\n\n")
        (sentence,) = seat.game.session.record.entries[-1].log
        assert sentence.secret and sentence.text.endswith("use the force")


async def test_the_palette_puts_what_applies_now_first_and_runs_it():
    async with refereeing(*BOARD, size=(160, 90)) as seat:
        await seat.press("ctrl+p")
        assert seat.find(" fire ")[1] < seat.find("Not now")[1] < seat.find(" reveal ")[1]
        await seat.type("end\n")
        assert seat.game["side"] == "blue"


@pytest.mark.parametrize("scenario", ["three-monsters", "ambush"])
async def test_every_action_has_a_form_with_each_of_its_fields(scenario):
    async with refereeing(scenario) as seat:
        for action in GAMES[seat.game["game"]].actions:
            if action.parameters():
                await seat.type(f"form {action.verb}\n")
                for parameter in action.parameters():
                    assert (parameter.kind.keyword or parameter.title) in seat.prose("action").lower()
                await seat.type("\t" * (len(action.parameters()) + 2))
                await seat.press("ctrl+c")
        assert seat.game["step"] == 0


@pytest.mark.parametrize("typed", ["fire\n  ", "f hvy1 hvy2"])
async def test_a_second_attacker_is_not_taken_for_a_friendly_target(typed):
    async with refereeing(*BOARD) as seat:
        await seat.type(typed)
        assert "target" in seat.prose("action") and "own side" not in seat.prose("action")


async def test_space_ticks_the_choice_that_typing_has_narrowed_the_list_to():
    async with refereeing(*BOARD) as seat:
        await seat.type("fire\nogre1.ma hv2 ")
        assert "fire ogre1.main hvy2" in seat.text("prompt")


async def test_a_form_never_takes_unit_ten_for_a_unit_one_that_is_not_on_offer():
    async with refereeing("ogre-blank", "add 10 hvy to red", "add 2 gev to blue", "f hvy1 gev1 1") as seat:
        await seat.type("fire\nhvy1\ngev2\n")
        assert "fire hvy1 at gev2" in seat.text("prompt") and "has fired" in seat.prose("action")


async def test_a_paste_goes_into_the_open_field_and_stops_at_quit():
    async with refereeing(*BOARD) as seat:
        await seat.type("note\n")
        seat.app.screen.paste("bridge is down\nquit\nnext\n")
    assert seat.game.session.record.entries[-1].command == 'note "bridge is down"'


async def test_asking_for_a_form_never_does_the_action():
    async with refereeing(*BOARD) as seat:
        await seat.type("form finish\n")
        assert seat.find("Action: finish") and seat.game["result"] is None
