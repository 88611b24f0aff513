import tomllib
from random import Random

import pytest
from textual import events

from refconsole.cli.games import GAMES
from refconsole.scenario.loading import find_scenario, load_scenario
from refconsole.system.folders import scenarios_folder, shipped_scenarios
from refconsole.tui.builder.screen import BuilderScreen
from refconsole.tui.start import StartScreen
from support.builder_driver import building, saved
from support.programs import board, call, play
from support.sweeps import first_of


async def test_from_an_empty_builder_to_the_report_no_file_is_edited_by_hand(tmp_path, monkeypatch):
    monkeypatch.chdir(shipped_scenarios())
    async with building(screen=StartScreen(GAMES)) as user:
        await user.type("New scenario<enter>")
        await user.type("ogre<enter><enter>Bridge Raid<enter><down><enter>Hold the bridge.<escape>")
        await user.go_to("Sides/blue")
        await user.type("<enter><tab>North, South<tab>120<enter>isample<enter>")
        assert "blue: 20 units, 112 of 120 points, 8 left" in user.view
        await user.type("<enter>")
        await user.go_to("Targets of red")
        await user.type("<enter>cp1<enter>p<enter>")
        assert type(user.pilot.app.screen).__name__ == "RefereeScreen"
        sheets = tmp_path / "sheets.html"
        assert call("sheets", "bridge-raid", "-o", sheets).status == 0
        await user.type("<escape>fire ogre1.main at cp1<enter>")
        session = user.pilot.app.screen.host.path
    assert all(word in sheets.read_text(encoding="utf-8") for word in ("Bridge Raid", "hvy3", "ogre1"))
    result = board(session)["result"]
    assert result.startswith("red wins")
    assert call("report", session, "-o", tmp_path / "report.md").status == 0
    report = (tmp_path / "report.md").read_text(encoding="utf-8").lower()
    assert result in report and "raider" in report


async def test_the_start_screen_says_why_a_scenario_cannot_be_opened():
    scenarios_folder().mkdir(parents=True, exist_ok=True)
    (scenarios_folder() / "torn.toml").write_text('game = "ogre"\ntitle = "Torn"\n', encoding="utf-8")
    async with building(screen=StartScreen(GAMES)) as user:
        await user.type("Torn<enter>")
        assert "Cannot open it" in user.view and "sides" in user.view


async def test_points_run_against_the_budget_while_units_are_typed_in():
    async with building("ogre-blank") as user:
        await user.go_to("Sides/blue")
        await user.type("<enter><tab><tab>20<enter>aheavy t<enter>3")
        assert "hvy1-3, 18 points. blue: 3 units, 18 of 20 points, 2 left." in user.view
        await user.type("<enter>+")
        assert "24 of 20 points, 4 over" in user.view
        await user.type("<ctrl+z>-")
        assert "12 of 20 points, 8 left" in user.view


async def test_every_part_of_a_scenario_can_be_set_and_takes_effect(tmp_path):
    async with building() as user:
        await user.type("skirmish<enter>")
        await user.go_to("Add a side")
        await user.type("<enter>Town Guard<tab>Mary Ann, Bo<enter>")
        await user.type("acharacter<enter><tab>ma<tab><tab>kay<tab>[b]Kay[/b]<tab>y<tab><tab><tab>7<enter>")
        await user.go_to("Forces of foes")
        await user.type("aopponent<enter><enter>ropponent<enter>2<tab><tab><tab>merc<enter>")
        await user.go_to("Add a reminder")
        await user.type("<enter>The alarm rings<tab>2<enter>")
        await user.go_to("Options/dice")
        await user.type("<enter>")
        await user.go_to("Ends")
        await user.type("<enter>30<tab>6<enter><up><enter>Hold out.<enter>Or run.<ctrl+s>")
        await user.type("<ctrl+s>guard<enter><escape>")
        assert user.results == [None]
    data = tomllib.loads(saved("guard"))
    assert data["victory"] == {"points": 30, "turns": 6, "terms": "Hold out.\n\nOr run.\n"}
    assert data["options"] == {"dice": "console"}
    (reply,) = play(tmp_path / "game.json", "end", new="guard")
    assert "Reminder: The alarm rings" in reply["log"]
    units = board(tmp_path / "game.json")["units"]
    assert [units["kay"][key] for key in ("name", "side", "vitality")] == ["[b]Kay[/b]", "town-guard", 7]
    assert units["merc2"]["side"] == "foes"
    assert "kay" not in board(tmp_path / "game.json", "--public")["units"]


async def test_a_shipped_scenario_is_copied_whole_and_can_be_edited_again():
    original = find_scenario("mark-iii-attack").read_text(encoding="utf-8")
    async with building("mark-iii-attack", (160, 50)) as user:
        await user.type("<enter> Again<enter>s<enter>")
    async with building("mark-iii-attack-again") as user:
        await user.type("<enter><ctrl+w>Twice<enter>p")
        assert user.results == ["mark-iii-attack-again"]
    assert saved("mark-iii-attack-again") == original.replace('"Mark III Attack"', '"Mark III Attack Twice"')


@pytest.mark.parametrize("key", ["<escape>", "<ctrl+q>", "<ctrl+c>"])
async def test_leaving_with_unsaved_edits_asks_first(key):
    async with building("skirmish-blank") as user:
        await user.type(f"<enter>!<enter>{key}")
        assert "not saved" in user.view and user.pilot.app.is_running
        await user.type(f"k{key}s<ctrl+u>kept<enter>")
    assert load_scenario("kept", GAMES).scenario.title.endswith("!")


async def test_a_builder_that_was_cut_off_offers_its_edits_again():
    async with building("ambush") as user:
        await user.type("<enter><ctrl+u>Half done<enter>")
    async with building("ambush") as user:
        await user.type("r")
        assert "Half done" in user.view


async def test_a_taken_name_is_overwritten_only_on_request():
    async with building("ambush") as user:
        await user.type("s<ctrl+u>mine<enter>")
    async with building("skirmish-blank") as user:
        await user.type("s<ctrl+u>mine<enter>")
        assert "There is already a scenario mine." in user.view and "Ambush" in saved("mine")
        await user.type("o")
    assert "Ambush" not in saved("mine")


async def test_a_faulty_list_adds_nothing_and_a_plain_one_asks_for_its_owner(write):
    async with building("ogre-blank") as user:
        await user.type(f"i<enter>{write('Unit,Count' + chr(10) + 'Hevy Tank,2', 'bad.csv')}<enter>")
        assert "row 2, Unit: There is no type of unit 'Hevy Tank'" in user.view
        await user.type(f"<escape>i<enter>{write('2 Heavy Tanks', 'good.csv')}<enter>blue<enter><enter>")
        forces = user.document.dry_run.scenario.forces
        assert [(force.to, force.type, force.count) for force in forces] == [("blue", "hvy", 2)]


async def test_imported_players_are_shown_by_their_names_as_typed(write):
    army = write("Side,Player,Unit,Turn\nblue,José,hvy,\nblue,Mary Ann,gev,2", "army.csv")
    async with building("ogre-blank") as user:
        await user.type(f"i<enter>{army}<enter><enter>")
        await user.go_to("1 GEV")
        assert "hvy1, José" in user.view and "turn 2, Mary Ann, gev1" in user.view
        await user.type(f"i<enter>{write('2 Heavy Tanks', 'plain.csv')}<enter>")
        assert "Whose units are these?" in user.view and "mary-ann" not in user.view
        await user.type("Mary A<enter><enter>")
        assert user.document.dry_run.state.units["hvy3"].player == "mary-ann"


async def test_a_list_is_added_beside_a_faulty_side_and_leaves_that_as_it_is_written(write):
    text = 'game = "ogre"\ntitle = "T"\nsides = [{name = "red"}, {name = "2nd", players = ["007"]}]\n'
    army = write("Side,Unit,Squads\nred,inf,7", "army.csv")
    async with building(str(write(text))) as user:
        await user.type(f"i<enter>{army}<enter><enter>")
        assert user.document.text == f'{text}\n[[forces]]\nto = "red"\ntype = "inf"\nsquads = 7\n'
        assert "Added 3 units" in user.view


async def test_an_unknown_unit_is_marked_blocks_play_and_can_be_mended(write):
    path = write(
        'game = "ogre"\ntitle = "T"\nsides = [{name = "red"}]\nforces = [{to = "red", type = "hvv"}]'
    )
    async with building(str(path)) as user:
        await user.type("p")
        assert "It cannot be played with 1 fault" in user.view and not user.results
        await user.go_to("hvv")
        await user.type("<enter>hvy<enter><enter>p")
        assert user.results == [str(path)]
    assert load_scenario(str(path), GAMES).scenario.forces[0].type == "hvy"


async def test_the_mouse_picks_an_entry_opens_it_and_confirms():
    async with building("ambush", (80, 40)) as user:
        for text in ("merc1-3, overlord", "merc1-3, overlord", "Hidden", "Hidden", "done"):
            await user.click(text)
        assert user.document.dry_run.scenario.forces[4].hidden


async def test_deleting_the_last_word_of_a_paragraph_leaves_the_next_paragraph():
    async with building("ambush") as user:
        await user.go_to("Sides/party")
        await user.type("<up><enter> One<enter>Two<up><end><ctrl+left><ctrl+delete><escape>")
        assert user.document.written.briefing.endswith("value.\n\nTwo\n")


async def test_pasted_text_is_text_in_a_box_and_never_keys_outside_one():
    async with building("ambush") as user:
        await user.go_to("Sides/party")
        user.pilot.app.post_message(events.Paste("dddd"))
        await user.type("<up><enter>")
        user.pilot.app.post_message(events.Paste(" One\r\ntwo.\r\n\r\nThree."))
        await user.type("<escape>")
        scenario = user.document.dry_run.scenario
        assert len(scenario.sides) == 2
        assert " ".join(scenario.briefing.split()).endswith("value.One two. Three.")


async def test_editing_prose_keeps_its_paragraphs_and_its_list(write):
    terms = "First line\\nwraps.\\n\\nThen:\\n- one\\n- two"
    path = write(f'game = "ogre"\ntitle = "T"\nsides = [{{name = "red"}}]\nvictory.terms = "{terms}"')
    async with building(str(path)) as user:
        await user.go_to("Terms")
        await user.type("<enter><enter>- three<escape>s")
    expected = "First line wraps.\n\nThen:\n- one\n- two\n- three\n"
    assert load_scenario(str(path), GAMES).scenario.victory.terms == expected


@pytest.mark.parametrize("scenario", first_of(["ambush", "mark-iii-attack"]))
async def test_random_keys_always_leave_a_scenario_that_can_be_opened_again(scenario, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ("enter", "enter", "down", "down", "up", "tab", "right", "left", "backspace", "ctrl+z")
    keys = [*(f"<{name}>" for name in names), *'ard+-2é" ']
    rng = Random(7)
    async with building(scenario) as user:
        for _ in range(6):
            await user.type("".join(rng.choices(keys, k=50)))
            if user.pilot.app.screen.dialog:
                await user.type("<escape>")
        await user.type("n<ctrl+u>shaken<enter>")
        text = user.document.text
    assert text != find_scenario(scenario).read_text(encoding="utf-8")
    assert BuilderScreen(GAMES, "shaken").editing.document.text == text
