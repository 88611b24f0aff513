"""Forms, the palette, and picking units in the roster."""

import pytest

from refconsole.cli.games import GAMES
from refconsole.commands.complete import field_name
from support.console_driver import field_named, refereeing

BOARD = ("ogre-blank", "add 2 hvy to red", "add mk3 to red", "add mk5 to blue", "add gev to blue")


async def test_a_form_is_filled_by_keys_and_spells_out_its_command():
    async with refereeing(*BOARD) as console:
        await console.type("fire\n  \nogre2.ma\n")
        assert "fire hvy1 hvy2 at ogre2.main" in console.text("prompt")
        assert "4 5 6 destroyed 50%" in console.prose("action")
        await console.type("5\n")
        assert console.game["ogre2.main"] == 1
        assert "Action ──" in console.text("action")


async def test_the_preview_follows_the_highlighted_target():
    async with refereeing(*BOARD) as console:
        await console.type("fire\n\ngev")
        assert "4 against 2" in console.prose("action")


async def test_a_field_offers_what_is_legal_until_force_offers_the_rest():
    async with refereeing(*BOARD, "f hvy1 gev1 1") as console:
        await console.type("fire\n")
        assert console.find("hvy2", "log") and not console.find("hvy1", "log")
        await console.click(field_named("force"), "action")
        await console.click("Attackers", "action")
        await console.type("hv")
        assert console.find(r"hvy1 +\(forced\)", "log")


async def test_ticking_a_part_again_takes_one_more_and_then_none():
    async with refereeing(*BOARD) as console:
        await console.type("fire\n")
        spelled = []
        for _ in range(3):
            await console.click("ogre1.missile", "log")
            spelled.append(console.text("prompt").split()[2:])
        assert spelled == [["ogre1.missile"], ["ogre1.missile*2"], []]


async def test_a_typed_line_opens_as_a_form_and_goes_back_unchanged():
    async with refereeing(*BOARD) as console:
        await console.type("f hv1-2 o2.m")
        await console.press("ctrl+o")
        assert console.find(r"Attackers \[hvy1 hvy2 +\]") and console.find(r"Target    \[ogre2.main +\]")
        await console.press("escape")
        await console.type(" 5\n")
        assert console.game["ogre2.main"] == 1


async def test_clicking_units_in_the_roster_writes_the_attack():
    async with refereeing(*BOARD) as console:
        for label in ("hvy1", "hvy2", "ogre2"):
            await console.click(label, "roster")
        await console.click(r"ogre2\.main", "log")
        await console.click(r" (5) ", "log")
        assert console.game.host.record.entries[-1].command == "fire hvy1 hvy2 at ogre2.main"
        assert console.game["ogre2.main"] == 1


async def test_the_roster_is_filtered_and_picked_from_by_keys():
    async with refereeing(*BOARD) as console:
        await console.press("f3")
        await console.type("hvy2")
        assert not console.find("gev1", "roster")
        await console.type("\ngev\n\t6\n")
        assert console.game["gev1.status"] == "destroyed"


async def test_text_and_switches_work_in_a_form():
    async with refereeing(*BOARD) as console:
        await console.type("note\nuse the force")
        await console.click(field_named("secret"), "action")
        await console.type("\n\n")
        (sentence,) = console.game.host.record.entries[-1].log
        assert sentence.secret and sentence.text.endswith("use the force")


async def test_the_palette_puts_what_applies_now_first_and_runs_it():
    async with refereeing(*BOARD, size=(160, 130)) as console:
        await console.press("ctrl+p")
        assert console.find(" fire ")[1] < console.find("Not now")[1] < console.find(" reveal ")[1]
        await console.type("end\n")
        assert console.game["side"] == "blue"


@pytest.mark.sweep
@pytest.mark.parametrize("scenario", ["three-monsters", "ambush"])
async def test_every_action_has_a_form_with_each_of_its_fields(scenario):
    async with refereeing(scenario) as console:
        for action in GAMES[console.game["game"]].whole.actions:
            if action.parameters():
                await console.type(f"form {action.verb}\n")
                for parameter in action.parameters():
                    assert console.find(field_named(field_name(parameter)), "action")
                await console.type("\t" * (len(action.parameters()) + 2))
                await console.press("ctrl+c")
        assert console.game["step"] == 0


@pytest.mark.parametrize("typed", ["fire\n  ", "f hvy1 hvy2"])
async def test_a_second_attacker_is_not_taken_for_a_friendly_target(typed):
    async with refereeing(*BOARD) as console:
        await console.type(typed)
        assert "target" in console.prose("action") and "own side" not in console.prose("action")


async def test_space_ticks_the_choice_that_typing_has_narrowed_the_list_to():
    async with refereeing(*BOARD) as console:
        await console.type("fire\nogre1.ma hv2 ")
        assert "fire ogre1.main hvy2" in console.text("prompt")


async def test_a_form_never_takes_unit_ten_for_a_unit_one_that_is_not_on_offer():
    async with refereeing("ogre-blank", "add 10 hvy to red", "add 2 gev to blue", "f hvy1 gev1 1") as console:
        await console.type("fire\nhvy1\ngev2\n")
        assert "fire hvy1 at gev2" in console.text("prompt") and "has fired" in console.prose("action")


async def test_a_paste_goes_into_the_open_field_and_stops_at_quit():
    async with refereeing(*BOARD) as console:
        await console.type("note\n")
        console.app.screen.paste("bridge is down\nquit\nnext\n")
    assert console.game.host.record.entries[-1].command == 'note "bridge is down"'


async def test_asking_for_a_form_never_does_the_action():
    async with refereeing(*BOARD) as console:
        await console.type("form finish\n")
        assert console.find("Action: finish") and console.game["result"] is None


async def test_the_list_of_actions_shows_the_highlighted_ones_help_whole():
    async with refereeing("ogre-blank", size=(80, 24)) as console:
        await console.press("f2")
        await console.type("overrun")
        summary = console.game.host.vocabulary.find("overrun").summary()
        assert summary in console.prose()


async def test_a_form_lists_players_by_their_names_as_typed():
    async with refereeing(*BOARD, "player Zoë O'Neil on red") as console:
        await console.type("give hvy1 to")
        await console.press("ctrl+o")
        await console.click("Zoë O'Neil +on red", "log")
        assert "give hvy1 to zoë-oneil" in console.text("prompt")


async def test_a_rematch_from_the_palette_asks_whether_to_swap():
    async with refereeing(*BOARD) as console:
        await console.press("ctrl+p")
        await console.type("rematch\n ")
        assert "> rematch swap" in console.text("prompt")
