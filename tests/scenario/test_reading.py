import json
import tomllib

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.play.new_game import new_record
from refconsole.scenario.loading import list_samples, list_scenarios, load_scenario
from refconsole.scenario.reassign_players import with_players
from refconsole.system.folders import scenarios_folder, shipped_scenarios
from support.game_driver import GameDriver
from support.programs import call
from support.scenario_faults import checked
from support.sweeps import examples

HEAD = """\
game = "ogre"
title = "Raid on Köln"
sides = [{ name = "red" }, { name = "blue", players = ["ann", "bob"], budget = 30 }]
"""
RAID = f"""{HEAD}\
briefing = '''
One line.
Another.'''
setup = ["give hvy2 to bob", "note ann starts"]
[options]
golden-bb = "off"
[victory.targets]
red = ["hvy1"]
[[forces]]
to = "ann"
type = "hvy"
count = 2
[[reminders]]
turn = 2
side = "bob"
text = "Lunch"
"""


@pytest.mark.parametrize("info", list_scenarios(), ids=lambda info: info.name)
def test_every_shipped_scenario_passes_its_check_without_a_warning(info):
    outcome = call("check", info.name)
    assert (outcome.status, outcome.err) == (0, "")
    assert "Warning" not in outcome.out


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac_roman"])
def test_a_scenario_reads_the_same_however_it_was_saved(load, encoding, ending):
    assert load(RAID.replace("\n", ending).encode(encoding)).scenario == load(RAID).scenario


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ('game = "ogre"', 'Game = "Ogre"'),
        ("[[forces]]", "[[Forces]]"),
        ('golden-bb = "off"', "Golden_BB = false"),
        ('golden-bb = "off"', 'golden-bb = "No"'),
        ('type = "hvy"', 'TYPE = "Heavy Tanks"'),
        ("count = 2", 'count = "2"'),
        ("count = 2", "count = 2.0"),
        ('red = ["hvy1"]', 'RED = "Hvy1"'),
    ],
)
def test_other_spellings_mean_the_same(load, usual, other):
    assert load(RAID.replace(usual, other)).scenario == load(RAID).scenario


def test_a_range_of_targets_is_spelt_out(load):
    assert load(RAID.replace('["hvy1"]', '["hvy1-2"]')).scenario.victory.targets == {"red": ("hvy1", "hvy2")}


def test_all_faults_come_at_once_with_line_field_and_nearest_word(faults):
    found = faults(f"""{HEAD}\
breifing = "Go"
[options]
golden-b = "on"
dice = "cup"
[[forces]]
to = "ann"
[[forces]]
to = "blu"
type = "hevy tank"
count = 0
[[forces]]
to = "red"
type = "mk3"
with = {{ treds = 3 }}
turn = 4
[[reminders]]
turn = 1
side = "rde"
text = "Go"
[victory]
targets = {{ bleu = ["ogre1"] }}
""")
    expected = [
        ("4: breifing:", "Did you mean briefing?"),
        ("6: options.golden-b:", "Did you mean golden-bb?"),
        ("7: options.dice:", "table or console"),
        ("8: forces[1]:", "It needs type."),
        ("11: forces[2].to:", "Did you mean blue?"),
        ("12: forces[2].type:", "Did you mean Heavy Tank (hvy)?"),
        ("13: forces[2].count:", "from 1 to 2000"),
        ("17: forces[3].with.treds:", "Did you mean treads?"),
        ("21: reminders[1].side:", "Did you mean red?"),
        ("24: victory.targets.bleu:", "Did you mean blue?"),
    ]
    assert len(found) == len(expected), found
    for fault, (place, advice) in zip(found, expected, strict=True):
        assert fault.startswith(place) and advice in fault, fault


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ('setup = [\n"add hvy",\n"destory hvy1",\n]', "6: setup[2]: There is no command 'destory'"),
        ('setup = ["undo"]', "4: setup[1]: undo cannot be part of a set-up."),
        ('victory.targets.red = ["cp1"]', "4: victory.targets.red[1]: There is no unit 'cp1'"),
        ('forces = [{ to = "red", type = "hvy", as = "ann" }]', "4: forces[1].as: ann has already named"),
        ('[forces]\nto = "red"', "4: forces: It is a list, so head each entry [[forces]]."),
        ('briefing = "\\u001b[2J"', "4: briefing: The text holds the control character U+001B."),
        ("briefing = “Go”", "4: It has a word processor's curly quotes"),
        ('title = "Again"', "4: 'title' is given twice."),
        ("breifing = 3\nbriefing = Go", "5: Text goes between straight double quotes."),
        ("briefing: 'Go'", "4: Write = in place of the colon."),
        ("options.hulks = True", "4: Write true or false in small letters"),
        ("briefing = 'Go' now", "4: This is not TOML at column 17"),
        ('briefing = """Go', "None: The file ends inside a text or a list."),
        ("x = " + "[" * 5_000, "None: It is nested more than 16 levels deep."),
        ("a." * 50_000 + "a = 1", "4: It is nested more than 16 levels deep."),
        ("x = " + "9" * 5_000, "None: It holds a number with thousands of digits."),
        ("setup = [" + '"next",' * 2_001 + "]", "4: setup: It has 2,001 entries; the limit is 2,000."),
    ],
    ids=lambda value: value[:30],
)
def test_one_mistake_gets_one_message(faults, tail, expected):
    (fault,) = faults(HEAD + tail)
    assert fault.startswith(expected)


@pytest.mark.parametrize("game", ["2", "true", "[]", '"chess"'])
def test_a_wrong_game_of_any_type_is_named(faults, game):
    (fault,) = faults(HEAD.replace('"ogre"', game))
    assert fault.startswith("1: game: ")


def test_a_bad_players_name_is_not_blamed_again_on_the_forces(faults):
    (fault,) = faults(RAID.replace('"ann"', '"007"'))
    assert fault.startswith("3: sides[2].players[1]: '007' cannot be a player.")


def test_a_file_past_the_size_limit_is_refused(load):
    with pytest.raises(Refusal, match="the limit is 1,000,000 bytes"):
        load(HEAD + "#" * 1_000_000)


def test_check_play_and_run_report_the_same_faults(write, tmp_path):
    path = write(HEAD + 'forces = [{ to = "red", type = "hvv", turn = 5, cont = 1 }]')
    *messages, count = call("check", path).err.splitlines()
    assert count == "2 faults found." and all(line.startswith(f"{path}:4: forces[1].") for line in messages)
    for outcome in (call("play", path), call("run", tmp_path / "new.json", "--new", path)):
        assert (outcome.status, outcome.err) == (2, "refconsole: " + "\n".join(messages) + "\n")
    assert not (tmp_path / "new.json").exists()


def test_check_reports_budgets_and_what_comes_too_late(write):
    forces = '[{ to = "ann", type = "hvy", count = 4 }, { to = "blue", type = "hwz", turn = 9 }]'
    outcome = call("check", write(f"{HEAD}forces = {forces}\nvictory.turns = 8"))
    assert outcome.status == 0
    assert "blue: 5 units, 36 of 30 points, 6 over" in outcome.out
    assert "line 4: forces[2].turn: It is due in turn 9, but the game ends with turn 8." in outcome.out


def test_check_passes_a_sound_session_and_salvages_a_cut_one(tmp_path):
    path, out = tmp_path / "game.json", tmp_path / "saved.json"
    call("run", path, "--new", "ogre-blank", stdin="add hvy\nadd gev\nadd msl\n")
    assert "with 3 steps" in call("check", path).out
    path.write_bytes(path.read_bytes().rpartition(b"msl1")[0])
    outcome = call("check", path)
    assert (outcome.status, "cut short" in outcome.err) == (2, True)
    assert call("check", path, "--salvage", out).status == 0
    assert list(json.loads(call("status", out, "--json").out)["units"]) == ["hvy1", "gev1"]


def test_the_users_scenarios_are_listed_and_found_by_name_even_beside_a_broken_one():
    scenarios_folder().mkdir()
    (scenarios_folder() / "Big Raid.toml").write_text(RAID, encoding="utf-8")
    (scenarios_folder() / "broken.toml").write_text("title = [", encoding="utf-8")
    assert load_scenario("big-raid", GAMES).scenario.title == "Raid on Köln"
    listing = call("scenarios").out
    assert str(scenarios_folder()) in listing and str(shipped_scenarios()) in listing
    assert "Raid on Köln (ogre)" in listing and "refconsole check broken" in listing


def test_the_users_scenario_hides_a_shipped_one_but_not_from_its_sample():
    scenarios_folder().mkdir()
    (scenarios_folder() / "ambush.toml").write_text(RAID, encoding="utf-8")
    assert load_scenario("ambush", GAMES).game.name == "ogre"
    sample = next(sample for sample in list_samples() if sample.name == "ambush")
    assert load_scenario(str(sample.scenario), GAMES).game.name == "skirmish"


def test_an_unknown_scenario_gets_the_nearest_name():
    with pytest.raises(Refusal, match="Did you mean ogre-blank"):
        load_scenario("oger-blank", GAMES)


def test_new_players_take_over_forces_reminders_and_set_up_lines(load):
    scenario = with_players(load(RAID).scenario, {"ann": "bob", "BOB": "Mary Ann"})
    assert scenario.sides[1].player_names == ("bob", "Mary Ann")
    assert (scenario.forces[0].to, scenario.reminders[0].side) == ("bob", "Mary Ann")
    assert scenario.setup == ("give hvy2 to mary-ann", "note ann starts")


def test_a_dropped_players_units_stay_with_the_side(load):
    loaded = load(RAID)
    scenario = with_players(loaded.scenario, {"ann": "", "bob": ""})
    assert (scenario.sides[1].players, scenario.forces[0].to) == ((), "blue")
    assert new_record(loaded.game, scenario, loaded.rules).scenario.setup[0] == "give hvy2 to blue"


def test_a_reinforcement_given_by_name_arrives(write):
    referee = GameDriver(write(HEAD + 'forces = [{ to = "bob", type = "Light Tank", turn = 1 }]'), "end")
    assert referee["lt1.player"] == "bob"


def test_a_set_up_line_finds_a_force_of_the_first_turn_whose_type_is_given_by_name(write):
    text = HEAD + 'setup = ["disable lt1"]\nforces = [{ to = "red", type = "Light Tank", turn = 1 }]'
    assert GameDriver(write(text))["lt1.status"] == "disabled"


WORDS = st.sampled_from(["red", "ann", "hvy", "like", "units", "name", "to", "type", "turn", "", "\x1b", "É"])
VALUES = st.recursive(
    st.one_of(WORDS, st.integers(-2, 3), st.integers(), st.booleans(), st.floats(), st.dates()),
    lambda inner: st.one_of(st.lists(inner, max_size=3), st.dictionaries(WORDS, inner, max_size=3)),
    max_leaves=6,
)


def assert_sets_up_or_is_refused(text):
    dry_run, faults = checked(text)
    if not faults:
        assert new_record(dry_run.state.game, dry_run.scenario, dry_run.state.rules).entries


@examples(40, 100)
@given(st.data())
def test_any_value_anywhere_is_refused_or_sets_up(data):
    table = scenario = tomllib.loads(RAID) | {"rules": {"units": {"hvy": {"attack": 5}}}}
    while True:
        key = data.draw(st.sampled_from(list(table) if isinstance(table, dict) else range(len(table))))
        if not isinstance(table[key], dict | list) or data.draw(st.booleans()):
            break
        table = table[key]
    table[key] = data.draw(VALUES)
    assert_sets_up_or_is_refused(tomlkit.dumps(scenario))


@given(st.integers(0, len(RAID)), st.integers(0, 12), st.text("[]{}\"'=.,#\n\\ a1\x00é", max_size=4))
def test_any_slip_of_the_keyboard_is_refused_or_sets_up(at, dropped, typed):
    assert_sets_up_or_is_refused(RAID[:at] + typed + RAID[at + dropped :])
