"""Carrying units from one session to another in a force list."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refconsole.engine.parameters.facts import facts_for
from refconsole.engine.views.viewer import PUBLIC
from refconsole.play.view import GameView
from refconsole.system.cells import guarded, unguarded
from support.game_driver import GameDriver
from support.phones import DirectPhone
from support.programs import board, call, play

WOUNDED = (
    "hurt kaylia 5",
    "hurt tove 99",
    "set brakk.level 4",
    "set brakk.initiative =-2",
    "arm kaylia flamer 1d8+1d6",
    "rename brakk Brakk, the “Bold”",
    "rename medic Zoë Ann",
    "rename tove Tove 👩\u200d🔬",
)
DAMAGED = (
    "set ogre1.treads 14",
    "set ogre1.main 0",
    "set ogre1.missile 1",
    "rename ogre1 Old Faithful",
    "add mk4 to red with rack 2 reloads 7",
    "add ghidrah to red with body 30",
    "add mothra to red with body 21 smart yes",
    "set ghidrah.mode ground",
    "set mothra.webbed 4",
    "add mar to red with squads 2",
    "add hvy to red hidden with defense 5 move 1 points 9",
    "add bldg to red with sp 7",
)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def side_of(game, side):
    """Every fact, and all that the JSON says apart from marks, which belong to the place."""
    state = game.host.state
    return {
        label: (
            {key: value for key, value in unit.items() if key != "marks"},
            {name: fact.get(state, label) for name, fact in facts_for(state, label).items()},
        )
        for label, unit in game.status["units"].items()
        if unit["side"] == side
    }


def rows(name):
    return list(csv.DictReader(io.StringIO(Path(name).read_text("utf-8-sig"))))


def test_a_wounded_party_arrives_with_every_fact_the_same():
    old = GameDriver("ambush", *WOUNDED, "export party to party.csv")
    new = GameDriver("skirmish-blank", "import party.csv")
    assert list(side_of(new, "party")) == ["kaylia", "brakk", "tove"]
    assert side_of(new, "party") == side_of(old, "party")
    assert (new["kaylia.vitality"], new["tove.status"], new["step"]) == (8, "down", 1)
    assert new.host.state.name_of("zoë-ann") == "Zoë Ann"
    new.do("set kaylia.level 7", "set brakk.level 7")
    assert (new["kaylia.initiative"], new["brakk.initiative"]) == (7, -2)


def test_a_damaged_ogre_and_monsters_arrive_with_every_fact_the_same():
    old = GameDriver("mark-iii-attack", *DAMAGED, "export red to red.csv")
    new = GameDriver("ogre-blank", "import red.csv")
    assert len(side_of(new, "red")) == 7 and side_of(new, "red") == side_of(old, "red")
    assert (new["ogre1.treads"], new["ogre1.name"], new["score.blue"]) == (14, "Old Faithful", 0)
    assert call("check", "red.csv").status == 0


@pytest.mark.parametrize("scenario", ["big-battle", "three-monsters", "siege", "godzilla-team-up"])
def test_every_side_of_a_large_scenario_reads_back(scenario):
    old = GameDriver(scenario)
    for side in old.host.state.sides:
        if units := side_of(old, side):
            old.do(f"export {side} to {side}.csv")
            new = GameDriver("ogre-blank", f"option scale {old.host.state.option('scale')}")
            new.do(f"import {side}.csv to red")
            for label, (unit, facts) in side_of(new, "red").items():
                own, own_facts = units.pop(label)
                assert facts == own_facts | {"terrain": "clear"}
                assert (unit["name"], unit["player"]) == (own["name"], own["player"])
            assert not units


def test_a_move_that_follows_from_damage_suits_the_next_games_scale():
    GameDriver("ogre-blank", "option scale hexes", "add mk3 with treads 20", "export red to red")
    new = GameDriver("ogre-blank", "option scale inches", "import red", "add mk3 with treads 20")
    assert new["ogre1.move"] == new["ogre2.move"] == 4


def test_export_takes_those_in_play_and_names_those_who_left():
    game = GameDriver("ambush", "destroy tove", "exit brakk")
    assert "brakk left the table" in game.do("export party to a.csv")
    game.do("export party survivors to b.csv", "export captain to c.csv")
    labels = [[row["Label"] for row in rows(name)] for name in ("a.csv", "b.csv", "c.csv")]
    assert labels == [["kaylia"], ["kaylia", "brakk"], ["kaylia"]]
    game.refuse("export medic to d.csv", "no unit in play for medic")
    assert game["step"] == 2


def test_export_spares_other_files_and_its_preview_writes_nothing(tmp_path):
    game = GameDriver("ambush")
    assert "Writes kaylia, brakk and tove to" in game.preview("export party to My Party").sentences[0]
    assert not list(tmp_path.iterdir())
    Path("My Party.csv").write_text("mine")
    game.refuse("export party to My Party", "already exists")
    game.refuse('export party to "My Party.csv"', "already exists")
    game.refuse("export party to missing/party.csv", "There is no folder")
    game.refuse("export party to party.xlsx", "Call it party.csv")
    game.refuse(f"export party to {'x' * 300}", "cannot be written")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("My Party.csv", "mine")]


@pytest.mark.parametrize(
    "name", ['=HYPERLINK("x")', '="x"', "+1", "@SUM(A1)", "-2+3", "a;=1+1", "'Tis", "'Doc'", "March 3", "007"]
)
@pytest.mark.parametrize("separator", [",", ";"])
def test_a_name_stays_text_in_a_spreadsheet_and_reads_back(name, separator):
    GameDriver("ambush", f"rename kaylia {name}", "set tove.initiative =-2", "export party to p.csv")
    text = Path("p.csv").read_text("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    with Path("saved.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            csv.reader(io.StringIO(text.replace(",no", ",FALSE")))
        )
    new = GameDriver("skirmish-blank", "import saved.csv")
    assert (new["kaylia.name"], new["tove.initiative"], new["tove.shield"]) == (name, -2, False)


def test_a_label_that_looks_like_a_date_is_kept_as_text():
    GameDriver("ogre-blank", "add mar", "export red to red.csv")
    assert rows("red.csv")[0]["Label"] == "'mar1"


@given(st.text("=+-@'\"; a1", min_size=1, max_size=8).map(str.strip))
def test_any_guarded_text_is_no_formula_and_reads_back(text):
    assert not guarded(text).startswith(tuple("=+-@"))
    assert unguarded(guarded(text)) == text


def test_an_import_never_needs_its_file_again(tmp_path):
    GameDriver("ambush", *WOUNDED, "export party to party.csv")
    path = tmp_path / "game.json"
    play(path, "add opponent", "import party.csv", "hurt kaylia 1", new="skirmish-blank")
    Path("party.csv").write_text("Unit\ncharacter\n")
    play(path, "undo 2", "redo 2", "amend 1 add 2 opponent")
    assert board(path)["units"]["kaylia"]["vitality"] == 7
    Path("party.csv").unlink()
    play(path, "amend 5 import party.csv to foes", "insert 0 note first")
    units = board(path)["units"]
    assert list(units) == ["opponent1", "opponent2", "kaylia", "brakk", "tove"]
    assert (units["kaylia"]["side"], units["kaylia"]["vitality"], board(path)["unfinished"]) == ("foes", 7, 0)


def test_a_taken_label_gets_the_next_number_and_keeps_it_through_a_correction():
    GameDriver("ogre-blank", "add 3 hvy", "set hvy1.defense 7", "export red to red.csv")
    game = GameDriver("ogre-blank", "add hvy to blue")
    assert "already used hvy1, so it joins as hvy4" in game.do("import red.csv")
    game.do("set hvy4.points 1", "delete 1")
    assert list(game["units"]) == ["hvy4", "hvy2", "hvy3"]
    assert (game["hvy4.defense"], game["unfinished"]) == (7, 0)


def test_owners():
    GameDriver("ambush", "export party to party.csv")
    game = GameDriver("skirmish-blank", "player medic on foes", "add opponent as muscle")
    said = game.do("import party.csv")
    assert "captain takes a seat on party" in said and "medic is on foes in this game" in said
    assert "muscle cannot be a player's name" in said
    assert [game[f"{label}.player"] for label in ("kaylia", "brakk", "tove")] == ["captain", None, None]
    game.do("import party.csv to medic")
    assert (game["kaylia2.side"], game["kaylia2.player"]) == ("foes", "medic")
    game.refuse("import party.csv to nobody", "nobody")


def test_a_list_made_by_hand(write):
    write("Qty;Unit;Player;Turn\n2;Heavy Tanks;Ann;\n4;infantry squads;;\n1;GEV;;3\n", "list.csv")
    game = GameDriver("ogre-blank", "import list.csv to blue")
    assert {label: unit["player"] for label, unit in game["units"].items()} == dict.fromkeys(
        ["hvy1", "hvy2", "inf1", "inf2"], "ann"
    )
    game.do(*["end"] * 5)
    assert game["gev1.side"] == "blue"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Side,Label,Type,Treads\nred,ogre1,mk3,20\n", "must be for another game"),
        ("Side,Type\nraiders,character\n", "raiders, which is no side of this game"),
        ("Type\ncharactr\n", "Did you mean Character"),
        ("Type,Level\ncharacter,1\ncharacter,high\n", "row 3, Level"),
        ("Label,Type,Vitality,Max-vitality\na,character,1,1\nb,character,9,5\n", "list's b cannot join"),
        ("Label,Type\nusing,character\n", "using is a keyword"),
        ("Type,Count\ncharacter,2000\ncharacter,1\n", "at most 2,000 units"),
        ("Type,Weapons\ncharacter,axe:lots\n", "is not dice"),
        ("Type,Count\n", "lists no units"),
        ("", "no row of headings"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_bad_list_is_refused_whole(write, content, reason):
    write(content, "list.csv")
    GameDriver("skirmish-blank").refuse("import list.csv", reason)


def test_what_is_no_file_is_refused():
    game = GameDriver("skirmish-blank")
    game.refuse("import nothing.csv", "There is no file nothing.csv")
    game.refuse("import .", "is a folder")
    game.refuse("odds import nothing.csv", "a step of its own")


@pytest.mark.parametrize(
    "line", ["export party to new.csv", "import p.csv", "amend 1 import p.csv", "insert 1 import p.csv"]
)
def test_only_the_referee_reaches_files(line):
    game = GameDriver("ambush", "option phones trusted", "export party to p.csv")
    answer = DirectPhone(game.host, "captain").declare(line)
    assert answer["status"] == "refused" and "referee" in str(answer), answer
    assert game["step"] == 1 and not Path("new.csv").exists()


def test_save_names_export(tmp_path):
    said = call("run", tmp_path / "game.json", "--new", "ambush", stdin="save party").out
    assert "export SIDE to FILE" in said


def test_foe_types_arrive_as_they_were_even_where_the_type_is_unknown(write):
    types = '[rules.types.goblin]\nlike = "opponent"\nvitality = "2d6"\ninitiative = 6\n'
    scenario = write(
        f'game = "skirmish"\ntitle = "G"\nsides = [{{ name = "party" }}, {{ name = "foes" }}]\n{types}'
    )
    lines = "add 2 goblin roll 3 4 5 6", "add hound", "add thug", "hurt goblin1 2", "flee thug1"
    old = GameDriver(scenario, *lines, "export foes to foes.csv")
    wanted = {label: each for label, each in side_of(old, "foes").items() if label != "thug1"}
    assert side_of(GameDriver(scenario, "import foes.csv"), "foes") == wanted
    plain = GameDriver("skirmish-blank")
    assert "no 'goblin', so it joins as opponent" in plain.do("import foes.csv")
    assert {label: facts for label, (_, facts) in side_of(plain, "foes").items()} == {
        label: facts for label, (_, facts) in wanted.items()
    }
    assert (plain["goblin1.vitality"], plain["goblin1.name"], plain["hound1.type"]) == (5, "Goblin", "hound")


def test_an_import_that_waits_for_dice_outlasts_its_file(write, tmp_path):
    file, path = write("Type,Vitality\nopponent,2d6\n", "list.csv"), tmp_path / "game.json"
    assert play(path, "import list.csv", new="skirmish-blank")[-1]["question"]
    file.unlink()
    play(path, "3 4")
    assert board(path)["units"]["opponent1"]["vitality"] == 7
    play(path, "amend 1 roll 1 2")
    assert board(path)["units"]["opponent1"]["vitality"] == 3


def test_the_list_keeps_its_order_and_its_labels(write):
    write("Label,Type\n,hvy\nhvy1,hvy\n", "list.csv")
    assert list(GameDriver("ogre-blank", "import list.csv")["units"]) == ["hvy2", "hvy1"]


def test_a_hidden_unit_is_imported_unseen():
    GameDriver("ambush", "export foes to foes.csv")
    play = GameDriver("skirmish-blank", "import foes.csv").host.play
    said = " ".join(each.text for each in GameView.of(play.record, play.timeline, PUBLIC).sentences(1))
    assert "merc1" in said and "sniper" not in said


def test_an_import_is_previewed_without_adding_anything(tmp_path):
    GameDriver("ogre-blank", "add 2 hvy to red", f"export red to {tmp_path / 'red.csv'}")
    game = GameDriver("ogre-blank")
    preview = game.preview(f"import {tmp_path / 'red.csv'} to red")
    assert (preview.error, game.host.state.units) == ("", {})
    assert "hvy1" in preview.sentences[0]
