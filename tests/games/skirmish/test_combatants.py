import pytest

from refconsole.engine.refusal import Refusal
from refconsole.engine.views.filter import ViewFilter
from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import PUBLIC
from refconsole.system.folders import shipped_scenarios
from support.game_driver import GameDriver

SIDES = '[[sides]]\nname = "crew"\n[[sides]]\nname = "raiders"\n'


@pytest.fixture
def scenario(tmp_path):
    def write(body, *lines):
        path = tmp_path / "own.toml"
        path.write_text(f'game = "skirmish"\ntitle = "Own"\n{SIDES}{body}', encoding="utf-8")
        return GameDriver(path, *lines)

    return write


def test_a_newcomer_has_the_house_defaults(fight):
    referee = fight("add character", "add character as b with physique 14 level 3", "add opponent with hd 3")
    wanted = {"side": "party", "level": 1, "agility": 10, "vitality": 11, "armor": 0, "damage": "1d6"}
    assert referee["character1"].items() >= wanted.items()
    assert (referee["b.vitality"], referee["b.initiative"]) == (17, 3)
    assert referee["opponent1"].items() >= {"side": "foes", "hd": 3, "vitality": 12, "willpower": 13}.items()
    assert "level" not in referee["opponent1"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("add character with hd 2", "character has no hd"),
        ("add opponent with agility 12", "opponent has no agility"),
        ("add opponent with damage lots", "'lots' is not dice"),
        ("add opponent with vitality 9 max-vitality 5", "over the max-vitality of 5"),
        ("set merc1.level 2", "merc1 has no level"),
        ("set kaylia.agility 0", "1 to 99, not '0'"),
        ("hurt merc1 -3", "1 to 99999, not '-3'"),
        ("heal merc1 -3", "1 to 99999, not '-3'"),
    ],
)
def test_a_fact_that_cannot_be_is_refused(duel, line, reason):
    duel.refuse(line, reason)


@pytest.mark.parametrize(
    ("lines", "status", "vitality", "maximum"),
    [
        (["vitality 0"], "down", 0, 30),
        (["vitality -99", "vitality +2"], "active", 2, 30),
        (["vitality 40"], "active", 40, 40),
        (["max-vitality 5"], "active", 5, 5),
        (["status dead"], "dead", 0, 30),
        (["status dead", "status down"], "down", 0, 30),
        (["status down", "status active"], "active", 1, 30),
    ],
)
def test_set_keeps_vitality_and_status_in_step(duel, lines, status, vitality, maximum):
    duel.do(*(f"set merc1.{line}" for line in lines))
    assert [duel[f"merc1.{key}"] for key in ("status", "vitality", "max_vitality")] == [
        status,
        vitality,
        maximum,
    ]


def test_initiative_follows_hd_until_it_is_set(duel):
    duel.do("set merc1.hd 4", "set merc2.initiative 2", "set merc2.hd 7")
    assert (duel["merc1.initiative"], duel["merc2.initiative"], duel["merc2.agility"]) == (4, 2, 17)


def test_the_sheet_shows_vitality_marks_and_effects(duel):
    duel.do("mark merc1 prone", "strike kaylia at merc1 roll 10 15 negative 4 3")
    state = duel.host.state
    sheet = state.game.views.sheet(state, "merc1")
    assert (sheet.tracks[0].value, sheet.tracks[0].full) == (26, 30)
    assert sheet.notes == ("Marks: prone", "e1 Negative Die on everything, 3 rounds left")
    assert sheet.brief == "26/30 e1-(3) prone"


def test_players_see_nothing_of_a_hidden_combatant(duel):
    duel.do(
        "add opponent as lurker with initiative 20 hidden", "shoot lurker at kaylia roll 1 positive kaylia 3"
    )
    secrets = ViewFilter(duel.host.state, PUBLIC)
    public = secrets.board(duel.host.state)
    game = public.game
    shown = [
        describe_state(public, 0),
        game.views.heading(public),
        game.views.groups(public),
        list(game.views.reminders(public)),
        [(game.views.row(public, label), game.views.sheet(public, label)) for label in public.units],
        [secrets.log(entry.log, entry.events) for entry in duel.host.record.entries],
    ]
    assert "lurker" not in str(shown)


def test_a_scenario_can_change_the_rules_and_name_its_own_sides(scenario):
    referee = scenario(
        '[options]\nstacking = "on"\n[rules.defaults]\nvitality_per_hd = 6\n'
        '[rules.situations.smoke]\nshot = "negative"\n[rules.marks.smoky]\nshot_at = "smoke"\n',
        "add character as a",
        "add opponent as b",
        "mark b smoky",
    )
    assert (referee["a.side"], referee["b.side"], referee["b.vitality"]) == ("crew", "raiders", 6)
    assert str(referee.preview("shoot a at b with cover").question.dice) == "3d20"


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        ('effect_rounds = "1d6-1"', "effect_rounds"),
        ('weapons.laser = "hot"', "weapons.laser"),
        ('weapons.shield = "1d4"', "weapons.shield"),
        ('situations.positive.shot = "negative"', "situations.positive"),
        ('marks.smoky.struck = "smoke"', "marks.smoky.struck"),
    ],
)
def test_rules_that_could_not_be_played_are_refused_with_their_place(scenario, rules, place):
    with pytest.raises(Refusal, match=place):
        scenario(f"[rules]\n{rules}\n")


def test_a_side_with_reinforcements_due_is_not_beaten_and_they_act_on_arrival(scenario):
    referee = scenario(
        '[[forces]]\nto = "raiders"\ntype = "opponent"\nas = "late"\nturn = 2\nwith = { hd = 5 }\n',
        "add character as a",
        "add opponent as b",
        "hurt b 99",
    )
    assert referee["result"] is None
    referee.do("next")
    assert (referee["round"], referee["current"]) == (2, "late")


def test_the_recorded_ambush_is_played_through_criticals_and_fumbles_to_its_result():
    script = (shipped_scenarios() / "recorded" / "ambush.txt").read_text(encoding="utf-8")
    referee = GameDriver("ambush", *script.splitlines())
    log = [sentence for entry in referee.host.record.entries for sentence in entry.log]
    assert {"critical", "fumble", "kill"} <= {sentence.mark for sentence in log}
    assert not [sentence for sentence in log if "out of turn" in sentence.text or sentence.mark == "waived"]
    assert referee["result"] == "party wins as the last side standing"
    assert (referee["round"], referee["score"]) == (4, {"party": 33, "foes": 25})
