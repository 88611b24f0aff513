import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refconsole.engine.model.scenario import Force
from refconsole.engine.refusal import Refusal
from refconsole.system.folders import shipped_scenarios
from refconsole.system.text_files import decode_text
from support.programs import call
from support.sweeps import examples

TANKS = [("red", "hvy", 4), ("red", "gev", 2)]


def units(found):
    return [(force.to, force.type, force.count) for force in found.forces]


def test_the_sample_list_is_sound_and_priced_from_the_catalogue():
    outcome = call("check", shipped_scenarios() / "sample-force-list.csv")
    # A howitzer at 12, ten armor units at 6 and twenty squads at 2.
    assert outcome.status == 0 and "blue: 20 units, 112 points" in outcome.out


@pytest.mark.parametrize(
    "text",
    [
        "Unit,Count\nHeavy Tank,4\nGEV,2\n",
        "sep=;\nUNIT;QTY\nHEAVY TANKS;4,0\ngevs;2\n",
        "My army, 2nd draft\n\n,,\nQuantity,Type,Points\n4,hvy,24\n,,\n2,gev,12\n6,Total,36\n",
        "Unit\tNo.\tCost\r\n heavy-tank \t4x\t24\r\nG.E.V.\t2\t12\r\n\t6\t36\r\n",
        "| Unit | # |\n| --- | --- |\n| Heavy Tank (hvy) | 4 |\n| GEV | 2 |\n",
        "#,Code,Name,Count\n1,hvy,Heavy Tank,4\n2,gev,GEV,2\n3,msl,Missile Tank,0\n",
        "Type,Unit,Count\nArmor,Heavy Tank,4\nType,Unit,Count\nHover,GEV,2\n",
        'Unit,Count,Notes\nhvy,="4","two\nlines; a comma, too"\ngev,\'2,\n',
        "Unit         Count\nHeavy Tank   4\nGEV          2\n",
        "```csv\nＵｎｉｔ,Count\nhvy,4.00E+00\nＧＥＶ,２\n```\n",
        "Name,Second wave\nUnit\n4 Heavy Tanks\n2 GEVs\n",
        "4,Heavy Tank\n2,GEV\n",
        "4 x Heavy Tank\nGEV x2\n",
    ],
)
def test_lists_as_people_lay_them_out_read_alike(read_list, text):
    assert units(read_list(text)) == TANKS


@pytest.mark.parametrize("name", ["Mark III", "Ogre Mk. 3", "MkIII", "mark-3", "MK3"])
def test_a_mark_is_known_by_any_spelling(read_list, name):
    assert units(read_list(f"Unit\n{name}")) == [("red", "mk3", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Side,Unit,Count\nRed,hvy,4\n,gev,2\nBlue,msl,1\n",
        "Red\nUnit,Count\nhvy,4\ngev,2\nSubtotal,6\nBlue\nmsl,1\n",
        "Unit,Red,Blue\nhvy,4,\ngev,2,-\nmsl,,1\n",
    ],
)
def test_owners_come_from_merged_cells_section_rows_or_a_column_each(read_list, text):
    found = read_list(text)
    assert units(found) == [*TANKS, ("blue", "msl", 1)]
    assert not found.needs_owner


def test_new_sides_and_players_are_brought_in_and_named(read_list):
    found = read_list("Team,Commander,Unit\nblue,Mary Ann,hvy\nBleu,Bob,gev\n")
    assert [(side.name, side.player_names) for side in found.sides[1:]] == [
        ("blue", ("Mary Ann",)),
        ("bleu", ("Bob",)),
    ]
    assert "Row 3 brings a new side: bleu. Or did you mean blue?" in found.notes


def test_a_skirmish_list_gives_names_labels_and_facts(read_list):
    text = "Name;Type;Side;Qty;HD;Agility;Damage;Shield;Round;Hidden\n"
    text += "Kaylia;Character;party;1;;13;1d6 + 1;x;;\nHired gun;Opponents;foes;3;2;-;;no;Round 2;Yes\n"
    kaylia = {"agility": 13, "damage": "1d6+1", "shield": True}
    gun = {"hd": 2, "shield": False}
    assert read_list(text, "skirmish").forces == (
        Force(to="party", type="character", label="kaylia", name="Kaylia", facts=kaylia),
        Force(to="foes", type="opponent", count=3, name="Hired gun", facts=gun, turn=2, hidden=True),
    )


def test_every_bad_row_is_reported_with_its_number_and_the_nearest_name(write):
    path = write(
        "Army\n\nUnit,Count,Squads\nHevy Tank,2\nGEV,two\ninf,2,9\nhvy,1.000\n,3,\nlt,1\n", "army.csv"
    )
    outcome = call("check", path)
    expected = [
        "row 4, Unit: There is no type of unit 'Hevy Tank'. Did you mean Heavy Tank (hvy)?",
        "row 5, Count: Write the count as a whole number",
        "row 6, Unit: A group has at most 3 squads",
        "row 7, Count: Write the count as a whole number",
        "row 8, Unit: No unit is named.",
    ]
    *lines, count = outcome.err.splitlines()
    assert (outcome.status, count) == (2, "5 faults found.")
    for line, start in zip(lines, expected, strict=True):
        assert line.startswith(f"{path}: {start}")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Unit,Anzahl\nhvy,4\n", "The column 'Anzahl' holds numbers"),
        ("Unit\nhvy,4\n", "Column 2 holds numbers"),
        ("hvy,4,24\ngev,2,12\n", "Nothing says what column 3"),
        ("Unit,Count,Qty\nhvy,4,2\n", "both give the count"),
        ('Unit,Count,Notes\nhvy,4,"oops\ngev,2,\n', "row 2: A quote is opened and never closed"),
        (
            'Unit,Count,Notes\nhvy,1,"6 range\ngev,2,ok\nmk3,1,3" gun\n',
            "row 2: A quote is opened, and runs on",
        ),
        ("Unit,Count,Notes\nhvy,1,\nHevy Tank,2,two in total\n", "Hevy Tank"),
        ("Unit,Count\nhvy,n/a\n", "Write the count as a whole number"),
        ("Unit,Count\n", "It lists no units"),
        ("", "no row of headings and no unit"),
        (b"PK\x03\x04\x14\x00", "Save it as CSV"),
        ("Unit\n" + "hvy\n" * 5_001, "the limit is 5,000"),
        ("Unit,Count\nhvy,2000\ngev,1\n", "row 3: A game can have at most 2,000 units"),
        ("Unit,Name\nhvy,\x1b[2J\n", "row 2, Name: The name holds the control character"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_would_take_a_guess_is_refused_with_its_cause(read_list, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_list(content)


def test_columns_that_copy_the_catalogue_change_nothing_unless_headed_set(read_list):
    found = read_list("Unit,Count,Move,Points,Set points\ngev,2,4-3,12,\ncp,1,0,0,25\n")
    assert [force.facts for force in found.forces] == [{}, {"points": 25}]


def test_what_is_skipped_or_assumed_is_told(read_list):
    found = read_list("Unit,Count,Sqauds\nArmour wing,,\nhvy,,x\ngev,2,\n")
    assert found.notes == (
        "The column 'Sqauds' is not used. Did you mean squads?",
        "Row 2 names no unit, and is skipped: 'Armour wing'.",
        "Row 3: The count is blank, and is taken as 1.",
    )


def test_check_tells_the_game_and_can_weigh_a_list_against_a_scenario(write):
    assert "for d20 skirmish" in call("check", write("Type,HD\nopponent,2\n", "foes.txt")).out
    scenario = write('game = "ogre"\ntitle = "T"\nsides = [{ name = "red", budget = 20 }]')
    outcome = call("check", write("Unit,Count\nhvy,4\n", "army.csv"), "--scenario", scenario)
    assert "red: 4 units, 24 of 20 points, 4 over" in outcome.out


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zoë,Müller,José’s “tanks” – 2", "cp1252"),
        ("Zoë,Müller,José,François", "mac_roman"),
        ("Zoë,Müller,José,François", "cp850"),
        ("Unit,Player\nhvy,Иван Петров", "cp1251"),
        ("Unit,Player\nhvy,Łukasz Wałęsa", "cp1250"),
        ("Unit,Player\nhvy,Łukasz", "cp1250"),
        ("Ann’s “tanks” – 4\xa0× hvy, £5, ½ move", "cp1252"),
        *(("The red side holds the bridge until night. " * 9 + "Zoë", page) for page in ("cp1252", "cp850")),
        *(("Unit,名前\nhvy,戦車", wide) for wide in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
    ],
)
def test_an_encoding_without_a_mark_is_recognised(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.fixture(scope="module")
def catalogue(blanks):
    names = blanks["ogre"].names
    return names.by_code | {code: f"{names.by_code[code]} groups" for code in names.words.group_sizes}


@examples(40, 100)
@given(st.data())
def test_any_list_survives_any_way_of_saving_it(read_list, catalogue, data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    forces = st.tuples(st.sampled_from(["red", "blue"]), st.sampled_from(list(catalogue)), st.integers(1, 3))
    expected = data.draw(st.lists(forces, min_size=1, max_size=5))
    case, order = one_of(str, str.upper, str.lower), data.draw(st.permutations(range(4)))
    rows = [("Side", "Unit", "Count", "Notes")]
    rows += [
        (side, one_of(code, catalogue[code]), count, one_of("", 'a, "b"; c'))
        for side, code, count in expected
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=one_of(*",;\t|"), quoting=one_of(csv.QUOTE_MINIMAL, csv.QUOTE_ALL))
    writer.writerows(
        [["Zoë's list"], []] * one_of(0, 1) + [[case(str(row[at])) for at in order] for row in rows]
    )
    encoding = one_of("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")
    assert units(read_list(text.getvalue().encode(encoding))) == expected


HEADINGS = ("Unit", "Count", "Side", "Player", "Name", "Label", "Turn", "Squads")
CELLS = st.sampled_from([*HEADINGS, "red", "hvy", "inf", "2", "0", "-1", "Total", "", '"'])


@given(st.one_of(st.binary(max_size=60), st.lists(st.lists(CELLS, max_size=4).map(",".join)).map("\n".join)))
def test_anything_is_refused_or_gives_forces_that_can_be_placed(read_list, content):
    try:
        found = read_list(content)
    except Refusal as refusal:
        assert "list.csv" in str(refusal)
    else:
        assert len(found.dry_run.state.units) == sum(force.count for force in found.forces) > 0
