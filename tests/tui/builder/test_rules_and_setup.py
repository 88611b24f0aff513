import tomllib

import pytest

from refconsole.cli.games import GAMES
from refconsole.scenario.loading import find_scenario, load_scenario
from refconsole.tui.builder.document import Document
from refconsole.tui.builder.rule_values import RuleValues, read_value, shown
from support.builder_driver import building


async def test_a_rule_is_found_by_its_words_changed_and_taken_back():
    async with building("ogre-blank") as user:
        original = user.document.text
        await user.go_to("Change a rule")
        await user.type("<enter>units.hvy heavy defense<enter>")
        assert "Published: 3" in user.view
        await user.type("100<enter>")
        assert "It must be from 0 to 99" in user.view
        await user.type("<ctrl+u>4<enter>")
        assert "4 (published: 3)" in user.view
        assert user.document.text == f"{original}\n[rules.units.hvy]\ndefense = 4\n"
        await user.type("<enter><ctrl+u><enter>")
        assert user.document.text == original
        await user.type("<ctrl+z>")
        await user.go_to("Rules/units.hvy.defense")
        await user.type("d")
        assert user.document.text == original


async def test_tab_completes_a_place_one_dot_at_a_time():
    async with building("ogre-blank") as user:
        await user.go_to("Change a rule")
        await user.type("<enter>comb<tab>col<tab>")
        assert "Rule: combat.columns." in user.view
        await user.type("1-2<enter><ctrl+u>NE, NE, NE, D, D, X<enter>")
        assert user.document.dry_run.state.rules.combat.columns["1-2"] == ("NE", "NE", "NE", "D", "D", "X")


async def test_a_list_of_tables_is_typed_as_rows():
    async with building("ogre-blank") as user:
        await user.go_to("Change a rule")
        await user.type("<enter>mothra.chart<enter>")
        assert "Write rows as body N, move N |" in user.view
        await user.type("<ctrl+u>body 30, move 4 | body 0, move 2<enter>")
        chart = tomllib.loads(user.document.text)["rules"]["monsters"]["mothra"]["chart"]
    assert chart == [{"body": 30, "move": 4}, {"body": 0, "move": 2}]


async def test_a_new_type_is_made_changed_fielded_and_removed():
    async with building("ogre-blank") as user:
        await user.go_to("Make a new type")
        await user.type("<enter>units.hvy<enter>lt<enter>")
        assert "lt is taken in units" in user.view
        await user.type("<ctrl+u>td<tab>Tank Destroyer<enter>")
        await user.go_to("Change a rule")
        await user.type("<enter>units.td.attack<enter>5<enter>")
        assert "5 (from hvy: 4)" in user.view
        await user.type("atank destr<enter><enter>s<ctrl+u>proto<enter>")
        loaded = load_scenario("proto", GAMES)
        assert loaded.scenario.rules == {
            "units": {"td": {"like": "hvy", "name": "Tank Destroyer", "attack": 5}}
        }
        assert loaded.scenario.forces[0].type == "td"
        await user.go_to("Rules/units.td")
        await user.type("<enter>msl<enter>")
        assert user.document.dry_run.state.rules.units["td"].range == 4
        await user.type("d")
        assert "rules" not in tomllib.loads(user.document.text)
        assert [fault.place for fault in user.document.dry_run.faults] == [("forces", 0, "type")]


async def test_a_new_entry_of_a_table_can_be_used_by_a_set_up_line():
    async with building("skirmish-blank") as user:
        await user.type("acharacter<enter><tab><tab><tab>scout<enter>")
        await user.go_to("Change a rule")
        await user.type("<enter>weapons.+<enter>sling<tab>1d4<enter>")
        await user.go_to("Add a set-up line")
        await user.type("<enter>arm sc<tab>sl<tab><enter>s<ctrl+u>slings<enter>")
    scenario = load_scenario("slings", GAMES).scenario
    assert (scenario.rules, scenario.setup) == ({"weapons": {"sling": "1d4"}}, ("arm scout sling",))


async def test_set_up_lines_are_checked_changed_moved_and_removed():
    async with building("mark-iii-attack") as user:
        await user.go_to("Add a set-up line")
        await user.type("<enter>set nobody.treads 40<enter>")
        assert "There is no unit 'nobody'" in user.view
        await user.type("<ctrl+u>note First<enter><down><enter>note [b]Second<enter>-")
        assert user.document.dry_run.written.setup == ("note [b]Second", "note First")
        await user.type("<enter>!<enter><down>d")
        assert user.document.dry_run.written.setup == ("note [b]Second!",)
        assert "[b]Second!" in user.view


@pytest.mark.parametrize("game", GAMES)
def test_every_value_of_a_games_data_reads_back_as_it_is_shown(game):
    values = RuleValues(Document.open(GAMES, find_scenario(f"{game}-blank")).dry_run)
    paths = [path for path in values.paths() if not values.is_table(path) and shown(values.now(path))]
    assert len(paths) > 50
    for path in paths:
        text = shown(values.now(path))
        assert shown(read_value(text, values.kind(path))) == text, path


async def test_one_type_gets_its_own_figure_for_a_shared_part():
    async with building("ogre-blank") as user:
        await user.go_to("Make a new type")
        await user.type("<enter>ogres.mk2<enter>old2<enter>")
        await user.go_to("Change a rule")
        await user.type("<enter>ogres.old2.parts.sec.defense<enter>")
        assert "From parts.sec: 3" in user.view
        await user.type("2<enter>")
        rules = tomllib.loads(user.document.text)["rules"]
    assert rules == {"ogres": {"old2": {"like": "mk2", "parts": {"sec": {"defense": 2}}}}}


async def test_a_type_of_foe_is_made_from_a_house_one_and_fielded():
    async with building("skirmish-blank") as user:
        await user.go_to("Make a new type")
        await user.type("<enter>types.thug<enter>goblin<enter>")
        await user.go_to("Change a rule")
        await user.type("<enter>types.goblin.vitality<enter>1d1+2<enter>")
        await user.go_to("Change a rule")
        await user.type("<enter>types.hound.hd<enter>")
        assert "House: 1" in user.view
        await user.type("<escape>agoblin<enter><enter>")
        goblin = user.document.dry_run.state.units["goblin1"]
        assert (goblin.vitality, goblin.damage) == (3, "1d4")


async def test_a_file_is_included_and_one_of_its_values_is_overridden():
    async with building("skirmish-blank") as user:
        await user.go_to("Rules/Include")
        await user.type("<enter>gone.toml<enter>")
        assert "There is no file 'gone.toml'" in user.view
        await user.type("<ctrl+u>included/bestiary.toml<enter>")
        await user.go_to("Change a rule")
        await user.type("<enter>types.mercenary-leader.armor<enter><ctrl+u>2<enter>")
        assert "2 (from an included file: 1)" in user.view
        written = tomllib.loads(user.document.text)
    assert written["include"] == ["included/bestiary.toml"]
    assert written["rules"] == {"types": {"mercenary-leader": {"armor": 2}}}
