import json
import os
import shutil
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.journal.timeline import Timeline
from refconsole.play.new_game import new_record
from refconsole.scenario.loading import find_scenario, list_scenarios, load_scenario
from refconsole.scenario.saving import user_path
from refconsole.scenario.survivors import next_fight
from refconsole.system.folders import scenarios_folder
from refconsole.tui.builder.document import Document
from refconsole.tui.builder.rule_values import RuleValues
from support.programs import call

FOES = """[rules.types.goblin]
like = "opponent"
hd = 2
Max-Vitality = 5

[rules.types.chief]
like = "goblin"
armor = 1
"""
CAVE = """game = "skirmish"
title = "Cave"
include = {include}
sides = [{{ name = "party" }}, {{ name = "foes" }}]
forces = [{{ to = "foes", type = "chief" }}, {{ to = "party", type = "character" }}]
"""


@pytest.fixture
def cave(tmp_path):
    def make(foes=FOES, own="", include='["foes.toml"]'):
        (tmp_path / "foes.toml").write_text(foes, encoding="utf-8")
        (tmp_path / "cave.toml").write_text(CAVE.format(include=include) + own, encoding="utf-8")
        return tmp_path / "cave.toml"

    return make


def chief(path):
    return load_scenario(str(path), GAMES).rules.types["chief"].facts


def refusal(path):
    with pytest.raises(Refusal) as caught:
        load_scenario(str(path), GAMES)
    return str(caught.value).replace(f"{path.parent}{os.sep}", "")


def test_the_scenario_wins_over_a_later_file_and_that_over_an_earlier_one(cave, tmp_path):
    (tmp_path / "more.toml").write_text("rules.types.goblin = { hd = 3, max_vitality = 6 }")
    path = cave(own="rules.types.Goblin.hd = 4", include='["foes.toml", "more.toml"]')
    assert chief(path) == {"hd": 4, "max-vitality": 6, "armor": 1}


def test_a_session_keeps_its_own_copy(cave, tmp_path):
    game = tmp_path / "game.json"
    assert call("run", game, "--new", cave(), stdin="").status == 0
    (tmp_path / "foes.toml").unlink()
    assert call("run", game, stdin="add goblin").status == 0
    assert json.loads(call("status", game, "--json").out)["units"]["goblin1"]["vitality"] == 5
    assert "foes.toml" not in game.read_text(encoding="utf-8")


def test_a_fault_or_a_warning_names_its_own_file_and_line(cave):
    said = refusal(cave(FOES.replace("armor = 1", "armour = 1"), "rules.types.goblin.shield = 7"))
    assert "foes.toml:8: rules.types.chief.armour: " in said
    assert "cave.toml:6: rules.types.goblin.shield: " in said
    assert "foes.toml:3: Write = in place" in refusal(cave(FOES.replace("hd =", "hd:")))
    idle = cave("rules.most_extra_dice = 3\nrules.types.chief.like = 'thug'")
    assert "foes.toml:1: rules.most_extra_dice: This has no effect" in call("check", idle).out


@pytest.mark.parametrize("text", ["private = 1\nprivate = 2", "private = 'private'", "[private]\n[rules]"])
def test_a_file_that_is_no_scenario_is_never_quoted(cave, text):
    said = refusal(cave(text))
    assert said.startswith("foes.toml:") and "no part of a scenario" in said and "private" not in said


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"include": '"gone.toml"'}, "cave.toml:3: include[1]: There is no file 'gone.toml'"),
        ({"include": '["."]'}, "not an ordinary .toml file"),
        ({"include": '["/foes.toml"]'}, "from the scenario's own folder"),
        ({"include": '["cave.toml"]'}, "cave.toml:3: An included file includes no other"),
        ({"include": str(["foes.toml"] * 21)}, "at most 20 files"),
        ({"foes": f"game = 'ogre'\n{FOES}"}, "foes.toml:1: It is for another game"),
        ({"foes": "title = 'Foes'"}, "It has no rules, tables or counters"),
        ({"foes": FOES + "#" * 600_000, "own": "#" * 600_000}, "over the limit of 1,000,000 bytes"),
        ({"foes": f"rules.x = {[0] * 30_000}", "own": f"rules.y = {[0] * 30_000}"}, "of 50,000 values"),
    ],
)
def test_what_cannot_be_included_is_refused(cave, given, said):
    assert said in refusal(cave(**given))


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_only_an_ordinary_toml_file_is_opened(cave, tmp_path):
    os.mkfifo(tmp_path / "pipe.toml")
    (tmp_path / "notes.txt").write_text(FOES)
    (tmp_path / "link.toml").symlink_to("notes.txt")
    for name in ("pipe.toml", "link.toml", "notes.txt"):
        assert "not an ordinary .toml file" in refusal(cave(include=f'"{name}"'))


def test_a_file_for_including_is_not_listed_as_a_scenario(cave):
    scenarios_folder().mkdir(parents=True, exist_ok=True)
    for path in (cave(), cave().with_name("foes.toml")):
        shutil.copy(path, scenarios_folder())
    assert {"cave", "foes", "bestiary"} & {each.name for each in list_scenarios()} == {"cave"}


def test_the_builder_writes_only_the_scenarios_own_values(cave):
    document = Document.open(GAMES, path := cave())
    values = RuleValues(document.dry_run)
    assert list(values.changes()) == []
    assert values.unchanged(("types", "goblin", "hd")) == ("an included file", 2)
    document.change(document.with_value(("rules", "types", "goblin", "hd"), 3))
    document.save(path)
    assert (chief(path)["hd"], "armor" in path.read_text()) == (3, False)


def test_saved_in_another_folder_a_scenario_takes_in_what_it_included(cave, tmp_path):
    document = Document.open(GAMES, cave(own="rules.types.goblin.hd = 4\n"))
    before = document.dry_run.scenario
    document.save(user_path("copy"))
    (tmp_path / "foes.toml").unlink()
    assert load_scenario("copy", GAMES).scenario == before
    document.change(document.with_fields(title="Deeper"))


def test_a_copy_of_a_shipped_scenario_still_includes_the_shipped_bestiary():
    document = Document.open(GAMES, find_scenario("boarders"))
    document.save(user_path("copy"))
    assert "included/bestiary.toml" in user_path("copy").read_text(encoding="utf-8")
    assert load_scenario("copy", GAMES).scenario == load_scenario("boarders", GAMES).scenario


COUNTERS = """[[counters]]
name = "ammo"
start = 3

[[counters]]
name = "luck"
start = 1
"""


def test_counters_are_included_unless_the_scenario_has_one_of_that_name(cave):
    path = cave(FOES + COUNTERS, 'counters = { name = "Ammo", start = 9 }')
    counters = load_scenario(str(path), GAMES).scenario.counters
    assert [(each.name, each.start) for each in counters] == [("ammo", 9), ("luck", 1)]
    document = Document.open(GAMES, path)
    assert [each.start for each in document.dry_run.written.counters] == [9]


@pytest.mark.parametrize("wrong", ['units = ["dragon"]', "begin = 2"])
def test_a_fault_of_an_included_counter_has_its_place_in_that_file(cave, wrong):
    path = cave(FOES + COUNTERS + wrong, 'counters = [{ name = "ammo" }, { name = "fuel" }]')
    assert refusal(path).startswith("foes.toml:16: counters[2].")


def test_included_counters_go_with_a_copy_into_another_folder(cave):
    document = Document.open(GAMES, cave(FOES + COUNTERS, '[[counters]]\nname = "fuel"\n'))
    document.save(user_path("copy"))
    assert [each.name for each in load_scenario("copy", GAMES).scenario.counters] == ["fuel", "ammo", "luck"]


def test_survivors_keep_a_type_that_the_next_scenario_includes(cave):
    loaded = load_scenario(str(cave()), GAMES)
    old = Timeline(new_record(loaded.game, loaded.scenario, loaded.rules, Random(0))).state_at(0)
    fight = next_fight(old, "foes", loaded, "party", replacing=False)
    assert sorted(force.type for force in fight.loaded.scenario.forces) == ["character", "chief", "chief"]


TABLES = """[[tables]]
name = "luck"
roll = "1d6"
rows = [{ on = "1-6", text = "More come.", do = ["add goblin"] }]
"""


def test_an_included_table_is_drawn_and_goes_with_a_copy(cave, tmp_path):
    Document.open(GAMES, cave(FOES + TABLES)).save(user_path("copy"))
    for number, scenario in enumerate((tmp_path / "cave.toml", "copy")):
        game = tmp_path / f"game{number}.json"
        assert call("run", game, "--new", scenario, stdin="draw luck roll 2").status == 0
        assert "goblin1" in json.loads(call("status", game, "--json").out)["units"]


def test_a_fault_of_an_included_table_has_its_place_in_that_file(cave):
    own = 'tables = [{ name = "omens", rows = [{ text = "Rain." }] }]'
    said = refusal(cave(FOES + TABLES.replace("add goblin", "export foes to out.csv"), own))
    assert said.startswith("foes.toml:12: tables[1].rows[1].do[1]: ")
