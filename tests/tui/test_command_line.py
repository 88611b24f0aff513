"""The command line: preview, completion, history, refusals, questions and pastes."""

from seat import refereeing

BOARD = ("ogre-blank", "add 2 hvy to red", "add hwz to red", "add mk3 to blue", "add gev to blue")


def line(seat):
    return seat.text("prompt")[3:].strip()


async def test_the_chances_show_before_any_die_is_asked_for():
    async with refereeing(*BOARD) as seat:
        await seat.type("f hv1-2 o1.m")
        assert "2-1" in seat.prose("action")
        assert "4-6 destroyed 50%" in seat.prose("action")
        assert seat.game["step"] == 4


async def test_the_preview_tells_what_the_typed_die_would_do():
    async with refereeing(*BOARD) as seat:
        await seat.type("f hv1 o1.t 5")
        assert "41" in seat.prose("action")
        assert seat.game["ogre1.treads"] == 45
        await seat.type("\n")
        assert "41/45" in seat.text("board")
        assert line(seat) == ""


async def test_tab_completes_and_then_cycles():
    async with refereeing(*BOARD) as seat:
        await seat.type("fir\thw\tat o1.ma\t")
        assert line(seat) == "fire hwz1 at ogre1.main"
        await seat.press("escape")
        await seat.type("fire hv\t\t\t")
        assert line(seat) == "fire hvy2"


async def test_up_recalls_earlier_lines_that_begin_as_typed():
    async with refereeing(*BOARD) as seat:
        await seat.type("note one\nnote two\n")
        await seat.press("up", "up")
        assert line(seat) == "note one"
        await seat.press("escape")
        await seat.type("add h")
        await seat.press("up")
        assert line(seat) == "add hwz to red"
        await seat.press("down")
        assert line(seat) == "add h"


async def test_a_refusal_keeps_the_text_so_that_force_can_be_added():
    async with refereeing(*BOARD) as seat:
        await seat.type("f gev1 hvy1 6\n")
        assert "force" in seat.prose("action")
        assert line(seat) == "f gev1 hvy1 6"
        await seat.type(" force\n")
        assert seat.game["hvy1.status"] == "destroyed"


async def test_a_command_typed_ahead_of_a_refusal_does_not_join_it():
    async with refereeing(*BOARD) as seat:
        await seat.type("f hvy9 gev1 6\nf hvy1 o1.t 5\n")
        assert seat.game["ogre1.treads"] == 41
        assert "'f hvy9 gev1 6' was refused" in seat.prose("action")


async def test_a_refused_die_is_replaced_by_the_next_one_typed():
    async with refereeing(*BOARD) as seat:
        await seat.type("f hvy1 gev1\n")
        await seat.type("7\n")
        assert "not 7" in seat.prose("action")
        await seat.type("6\n")
        assert seat.game["gev1.status"] == "destroyed"


async def test_one_key_picks_a_criticals_choice():
    async with refereeing(
        "skirmish-blank", "add character as k", "add opponent as m with vitality 20"
    ) as seat:
        await seat.type("shoot k m 10\n")
        assert "1 max 7-12 damage" in seat.prose("action")
        await seat.type("1")
        await seat.type("3\n")
        assert seat.game["m.vitality"] == 11


async def test_every_line_of_a_paste_runs_until_one_is_refused():
    async with refereeing(*BOARD) as seat:
        await seat.paste("note one\r\nnote two\r\nnote unfinished")
        assert (seat.game["step"], line(seat)) == (6, "note unfinished")
        await seat.press("escape")
        await seat.paste("note three\nfire nobody\nnote four\n")
        assert (seat.game["step"], line(seat)) == (7, "fire nobody")
        assert "1 more line not run" in seat.prose("action")


async def test_shortcuts_act_without_touching_what_is_being_typed():
    async with refereeing(*BOARD, "f hvy1 o1.t 5") as seat:
        await seat.type("f hvy2")
        await seat.press("ctrl+z")
        assert seat.game["ogre1.treads"] == 45
        await seat.press("ctrl+y", "ctrl+n")
        assert (seat.game["ogre1.treads"], seat.game["phase"], line(seat)) == (41, "move2", "f hvy2")


async def test_undo_turn_shows_what_it_takes_back_before_enter():
    async with refereeing(*BOARD, "end", "end", "f hvy1 o1.t 5", "f hvy2 o1.t 5") as seat:
        await seat.type("undo turn")
        assert "Takes back 2 steps" in seat.prose("action")
        assert seat.find("7×", "log") and seat.find("8×", "log") and not seat.find("6×", "log")
        await seat.type("\n")
        assert seat.game["step"] == 6


async def test_names_that_look_like_markup_stay_text():
    name = "[/b] [@click=app.quit]虎[/]"
    async with refereeing(*BOARD, size=(160, 50)) as seat:
        await seat.paste(f'rename ogre1 "{name}"\nnote \x1b[31mred\n')
        assert name in seat.text("board")
        await seat.click("@click", "board")
        assert seat.app.is_running
        assert "\x1b" not in seat.text()


async def test_resizing_in_mid_action_loses_nothing():
    async with refereeing(*BOARD) as seat:
        await seat.type("bb hvy1-2 ogre1 6\n6")
        await seat.pilot.resize_terminal(40, 10)
        await seat.until("needs 60x18")
        await seat.pilot.resize_terminal(160, 50)
        await seat.type(" 6\n")
        assert seat.game["ogre1.status"] == "destroyed"
        await seat.until("Roster")


async def test_after_a_refusal_a_letter_mends_the_last_word_or_else_starts_another_line():
    async with refereeing(*BOARD) as seat:
        await seat.type("f hvy1 o1.\n")
        await seat.type("t 5\n")
        await seat.type("f hvy9 o1.t 5\n")
        await seat.type("end\n")
        assert (seat.game["ogre1.treads"], seat.game["side"]) == (41, "blue")


async def test_force_alone_insists_on_the_line_just_refused():
    async with refereeing(*BOARD) as seat:
        await seat.type("f gev1 hvy1 6\n")
        await seat.type("force\n")
        assert seat.game["hvy1.status"] == "destroyed"
