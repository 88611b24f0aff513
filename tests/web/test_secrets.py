"""Nothing hidden reaches anything that players see."""

import json
import os
import re
from random import Random

import pytest
from attrs import evolve
from markupsafe import escape

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import labels_in
from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import PUBLIC
from refconsole.host.host import Host
from refconsole.host.sessions import sample_record
from refconsole.play.play import Play
from refconsole.play.seats.rights import read_line
from refconsole.play.seats.seat import Seating
from refconsole.play.view import GameView
from refconsole.web.report.formats import html
from refconsole.web.report.summary import Summary
from refconsole.web.sheets.pages import sheets
from support.phones import common_page
from support.programs import board, call, play
from support.random_play import RandomPlay
from support.sweeps import first_of
from web.reading import one_sample_of_each_game

SKIRMISH = (
    "player ann on party",
    "player bob on foes",
    "add character to ann as hero with agility 13 level 3",
    "add 2 opponent to bob as merc with hd 2",
)
BATTLE = ("player ann on red", "player bob on blue", "add 3 hvy to ann", "add mk3 to bob", "add gev to bob")
SCHEDULED = """
game = "skirmish"
title = "Night raid"
briefing = "Hold the gate. Old Tom waits in the loft. An opponent is near.\\n\\nDawn comes at six."
victory = { terms = "Find zulu. Or outlast them.", targets = { party = ["zulu", "yankee"] } }
sides = [{ name = "party" }, { name = "foes" }]
forces = [
    { to = "party", type = "character", as = "hero" },
    { to = "foes", type = "opponent", as = "zulu", name = "Old Tom", hidden = true },
    { to = "foes", type = "opponent", as = "yankee", name = "Latecomer", turn = 3 },
    { to = "foes", type = "opponent", as = "xray", name = "Night Witch", turn = 2, hidden = true },
]
reminders = [
    { turn = 1, text = "The well is poisoned.", secret = true },
    { turn = 1, text = "The Night Witch stirs." },
    { turn = 1, text = "The bell rings." },
    { turn = 3, text = "The roof falls." },
]
"""


def documents(game, *flags):
    made = {f"report{suffix}": game.text("report", suffix, *flags) for suffix in (".html", ".md", ".csv")}
    return made | {"sheets": game.text("sheets", ".html", *flags)}


def seen(game):
    """All that is made for players, but for the day and the steps' numbers, which count undone steps."""
    status = board(game.path, "--public") | {"step": None}
    made = documents(game) | {
        "status --json": json.dumps(status),
        "status": re.sub(r"[Ss]tep \d+", "", call("status", game.path, "--public").out),
        "page": common_page(game.host),
    }
    return {
        name: re.sub(r"\d{4}-\d\d-\d\d|step-\d+|data-step=\S+|(?<=\[)\d+(?=,[01],\[)", "", text)
        for name, text in made.items()
    }


def telling(game, *words):
    """Which outputs hold which of the words."""
    outputs = seen(game).items()
    return [(name, word) for name, text in outputs for word in words if word.lower() in text.lower()]


def log(game):
    return [row["text"] for row in game.rows("log")]


def skirmish_secrets(rng):
    yield "add opponent to bob as zulu with hd 9 initiative 0 hidden"
    yield "add character to ann as yankee with initiative 0 hidden"
    yield "rename zulu Old Tom"
    while True:
        yield from rng.choice(
            [
                ["note secret The well is poisoned"],
                ["note Old Tom coughs"],
                ["note Watch out for ZULU's knife"],
                ["shoot yankee at zulu roll 9 1", "heal zulu 9"],
                ["hurt zulu 99", "heal zulu 99"],
                ["mark zulu prone"],
                ["hurt hero 1", "undo"],
                ["reveal zulu", "undo"],
                ["shoot hero at merc2", "cancel"],
            ]
        )


def battle_secrets(rng):
    yield "add mk5 to bob as zulu hidden"
    yield "add 9 msl to ann as yankee hidden"
    yield "rename zulu Old Tom"
    while True:
        yield from rng.choice(
            [
                ["note secret The bridge is mined"],
                ["note old tom is near"],
                ["set zulu.treads -3"],
                ["move zulu into town force"],
                ["add hwz to bob as xray hidden", "undo"],
                ["destroy ogre1", "undo"],
                ["award 7 to ann", "undo"],
            ]
        )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("scenario", "set_up", "in_view", "secrets"),
    [
        (
            "skirmish-blank",
            SKIRMISH,
            ("shoot hero at merc1 roll 5 4", "note Smoke", "next", "hurt merc1 9", "next", "award 2 to bob"),
            skirmish_secrets,
        ),
        (
            "ogre-blank",
            BATTLE,
            ("fire hvy1 at ogre1.treads roll 6", "fire hvy2 at gev1 roll 6", "end", "note Smoke", "end"),
            battle_secrets,
        ),
    ],
    ids=["skirmish", "ogre"],
)
def test_a_game_with_secrets_looks_exactly_like_the_same_game_without(
    new_game, scenario, set_up, in_view, secrets, seed
):
    plain, secretive = new_game(scenario, *set_up, *in_view), new_game(scenario, *set_up)
    asides = secrets(Random(seed))
    for line in in_view:
        secretive.do(line)
        aside = []
        while len(aside) < 4 or not aside[-1].startswith(("note", "undo", "cancel", "heal", "set")):
            aside.append(next(asides))
        secretive.do(*aside)
    expected = seen(plain)
    for name, text in sorted(seen(secretive).items()):
        assert text.splitlines() == expected[name].splitlines(), name
    assert "zulu" in secretive.text("report", ".csv", "--secrets")


DEVICES = """
game = "{game}"
title = "Devices"
briefing = "One of site1 and site2 is real."
sides = [{{ name = "east", players = ["ann"] }}, {{ name = "west", players = ["bob"], budget = 500 }}]
forces = [
    {{ to = "ann", type = "{open}", as = "hero" }},
    {{ to = "bob", type = "{open}", as = "guard" }},
    {{ to = "bob", type = "{first}", as = "site", face_down = true, where = "{word}" }},
    {{ to = "bob", type = "{second}", as = "site", face_down = true, name = "Old {word}" }},
]
counters = [{{ name = "ammo", units = ["{first}"], start = {points} }}]
reinforcements = [{{ to = "bob", turn = 2, table = [{{ type = "{second}", face_down = true }}] }}]
objectives = [
    {{ name = "{word}1", deck = "orders", when = "survives", points = {points} }},
    {{ name = "{word}2", deck = "orders", when = "awarded", points = {points} }},
    {{ name = "{word}3", deck = "orders", when = "destroyed", units = ["{first}"], points = {points} }},
]
tables = [
    {{ name = "luck", roll = "1d6", rows = [{{ on = "1-6", text = "Rain.", do = ["draw plot"] }}] }},
    {{ name = "plot", secret = true, rows = [{{ text = "{word}", do = ["roll 1d{points}"] }}] }},
    {{ name = "omens", rows = [{{ text = "{word}" }}] }},
]
"""


@pytest.mark.parametrize(
    ("game", "in_view", "types", "attack"),
    [
        ("ogre", "hvy", [("inf", "cp"), ("mk5", "mothra")], "fire"),
        ("skirmish", "character", [("hound", "opponent"), ("warlord", "character")], "shoot"),
    ],
)
def test_games_that_differ_only_in_their_devices_secrets_look_exactly_alike(
    new_game, game, in_view, types, attack
):
    looks = []
    for (first, second), word, points in zip(types, ("zulu", "yankee"), (3, 40), strict=True):
        text = DEVICES.format(game=game, open=in_view, first=first, second=second, word=word, points=points)
        played = new_game(text, "draw luck 3", f"deal {word}2 to bob", f"award {word}2", "deal orders to bob")
        played.do(f"add {first} to bob face-down", "set unknown1.ammo 1", "effect site1 slow", "end ??")
        played.do(
            "note A Heavy Tank, Infantry or a Hound", f"note Old {word}", "end ??", "end ??", "invite ann"
        )
        seat = Seating(played.host.play).seat("ann")
        with pytest.raises(Refusal, match="site1 is face-down") as refused:
            read_line(seat, f"{attack} hero at site1", played.host.vocabulary)
        offers = seat.state.game.attacks.main.parameters()[1].type.candidates(seat.state, {}, ())
        own = [describe_state(seat.state, seat.view.step), seat.view.groups, offers, refused.value]
        # The private pages rightly tell bob his own cards.
        shared = played.file("sheets").read_text(encoding="utf-8")
        looks.append(seen(played) | {"phone": str(own), "sheets": shared})
    for name, text in sorted(looks[0].items()):
        assert text.splitlines() == looks[1][name].splitlines(), name
    for name in ("status", "status --json", "page"):
        assert all(word in looks[0][name] for word in ("site2", "unknown2", "Unknown")), name
    assert "One of site1 and site2 is real." in looks[0]["sheets"]


def test_what_is_hidden_now_was_always_hidden(new_game):
    game = new_game(
        "skirmish-blank",
        *SKIRMISH,
        "add opponent to bob as zulu with hd 3",
        "shoot hero at zulu roll 5 6",
        "finish",
    )
    assert "Sides: party 6, foes 0." in log(game)
    game.do("hide zulu")
    assert telling(game, "zulu", "party 6", "ann 6", "party wins") == []
    assert board(game.path, "--public")["score"] == {"party": 0, "foes": 0}
    assert [row["attacks"] for row in game.rows("player")] == ["0", "0"]


def test_a_revealed_unit_brings_its_history_and_points_back(new_game):
    game = new_game("skirmish-blank", *SKIRMISH, "add opponent as zulu hidden", "shoot hero at zulu roll 5 6")
    assert telling(game, "zulu") == []
    game.do("reveal zulu")
    assert "zulu is down." in log(game)
    best = game.rows("player")[0]
    assert (best["name"], best["points"], best["kills"]) == ("ann", "4", "1")


def test_a_unit_that_falls_to_a_hidden_one_is_seen_to_fall_but_not_to_whom(new_game):
    game = new_game("skirmish-blank", *SKIRMISH, "add character to ann as zulu hidden", "hurt merc1 7")
    game.do("shoot zulu at merc1 roll 5 6")
    assert telling(game, "zulu") == []
    assert [(row["name"], row["text"]) for row in game.rows("loss")] == [
        ("merc1", "Merc, lost to an unseen attacker")
    ]
    assert {(row["kills"], row["attacks"]) for row in game.rows("player")} == {("0", "0")}


def test_an_attack_on_a_hidden_unit_leaves_no_trace_in_the_log(new_game):
    game = new_game(
        "skirmish-blank", *SKIRMISH, "add character as zulu hidden", "shoot hero at merc1 roll 19"
    )
    before = log(game)
    game.do("shoot hero at zulu roll 19 force")
    assert log(game) == before


def test_a_result_that_rests_on_a_hidden_unit_is_withheld(new_game):
    game = new_game("skirmish-blank", "add character as hero", "add opponent as zulu hidden")
    game.do("add opponent as merc", "shoot hero at zulu roll 5 6", "finish")
    assert board(game.path)["winner"] == "party"
    assert board(game.path, "--public")["result"] is None
    assert telling(game, "wins on points") == []
    assert game.rows("result")[0]["text"] == "Time was called; the referee has the result"


def test_a_result_that_the_units_in_view_bear_out_is_shown(new_game):
    game = new_game("skirmish-blank", *SKIRMISH, "add opponent as zulu hidden", "award 5 to ann", "finish")
    assert board(game.path, "--public")["winner"] == "party"
    assert {"Result: party wins on points.", "Sides: party 5, foes 0."} <= set(log(game))


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("Old Tom", "Beware of OLD  TOM!"),
        ("Old Tom", "old-tom's boots"),
        ("Zoë", "ZOE\u0308 is near"),
        ("戦車", "森に戦車がいる"),
        ("C++ (mk. 2)", "Who is C++ (mk. 2)?"),
        ("\U0001f409", "A \U0001f409!"),
    ],
)
@pytest.mark.parametrize("later", [(), ("rename zulu Nobody",), ("remove zulu",)])
def test_a_note_that_uses_a_hidden_units_name_is_withheld(new_game, name, note, later):
    game = new_game("skirmish-blank", f"note {note}", "add opponent as zulu hidden", f"rename zulu {name}")
    game.do("note Old tomatoes", *later)
    assert [line for line in log(game) if line.startswith("Note")] == ["Note: Old tomatoes"]


def test_a_note_is_withheld_even_if_it_named_the_label_before_the_unit_came(new_game):
    assert (
        telling(new_game("skirmish-blank", "note zulu is coming", "add opponent as zulu hidden"), "is coming")
        == []
    )


def test_a_name_that_a_unit_in_view_shares_is_no_secret(new_game):
    game = new_game("ogre-blank", "add hvy to red", "add hvy to red hidden", "note A Heavy Tank is stuck")
    assert "Note: A Heavy Tank is stuck" in log(game)


def test_the_scenario_tells_nothing_before_its_time(new_game, tmp_path):
    game = new_game(SCHEDULED)
    secrets = ("zulu", "Old Tom", "yankee", "Latecomer", "xray", "Night Witch", "poisoned", "roof falls")
    assert telling(game, *secrets) == [("sheets", "yankee"), ("sheets", "Latecomer")]
    players = game.text("sheets")
    pages = players.split("<section")
    assert [re.search(r"<h2>(\w+)", page)[1] for page in pages if re.search("yankee|Latecomer", page)] == [
        "foes",
        "Reserves",
    ]
    for public in ("Hold the gate. An opponent is near.", "Dawn comes at six.", "Or outlast", "bell rings"):
        assert public in players
    assert call("sheets", game.path.with_suffix(".toml"), "-o", tmp_path / "a.html").status == 0
    assert "".join((tmp_path / name).read_text("utf-8") for name in ("a-private.html", "a.html")) == players
    referees = game.text("sheets", ".html", "--secrets")
    assert [word for word in secrets if word not in referees] == []


def test_a_hidden_reinforcement_arrives_unseen(new_game):
    game = new_game(SCHEDULED, "end")
    assert "xray" in board(game.path)["units"]
    assert telling(game, "xray", "Night Witch", "Latecomer") == [("sheets", "Latecomer")]


def test_an_open_question_is_not_shown(new_game):
    game = new_game("skirmish-blank", *SKIRMISH, "next")
    before = seen(game)
    game.do("shoot hero at merc1 roll 13")
    assert game.host.question
    assert seen(game) == before


def test_an_amended_step_is_gone_from_all_history(new_game):
    game = new_game(
        "skirmish-blank", "note The bridge is mined", *SKIRMISH, "amend 1 note secret The bridge is mined"
    )
    assert telling(game, "mined") == []


def test_the_referees_copies_hold_every_secret_and_say_so(new_game):
    game = new_game("ogre-blank", *BATTLE, "add mk1 to bob as zulu hidden", "note secret It is mined")
    for name, text in documents(game.do("destroy zulu by hvy1"), "--secrets").items():
        assert "zulu" in text, name
        assert "It is mined" in text, name
        assert name == "report.csv" or "eferee's copy" in text


def test_the_referee_is_told_that_units_were_left_out(new_game, tmp_path):
    game = new_game("skirmish-blank", "add 2 opponent hidden")
    assert "leaves out 2 hidden units" in call("report", game.path, "-o", tmp_path / "r.md").err


def assert_a_third_can_be_hidden(record, step, rng):
    host = Host(Play(evolve(record, entries=list(record.entries), head=step, tip=step), rng))
    in_view = sorted(host.state.units.keys() - host.state.hidden)
    for label in rng.sample(in_view, len(in_view) // 3):
        assert host.submit(f"hide {label}").ok
    view = GameView.of(host.record, host.play.timeline, PUBLIC)
    summary = Summary(view)
    assert summary.digests[-1].points == {side: view.state.points[side] for side in view.state.sides}
    words = " ".join([common_page(host), html(summary), *sheets(view)])
    words = re.sub(r"<style.*?</style>|<script>.*?</script>|<.*?>", " ", words, flags=re.DOTALL)
    # A monster's label is also its kind, which a title or a twin in view may name.
    hidden = host.state.hidden - host.state.face_down - {unit.type for unit in view.state.units.values()}
    assert labels_in(words.replace(escape(record.scenario.title), ""), hidden) == (), step


@pytest.mark.parametrize("sample", one_sample_of_each_game())
def test_whatever_is_hidden_at_any_point_of_a_recorded_game_is_never_named(sample):
    record, rng = sample_record(sample, GAMES)[0], Random(sample.name)
    for step in rng.sample(record.line_to(record.head), 3):
        assert_a_third_can_be_hidden(record, step, rng)


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", "1"))))
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("steps", first_of([40, 120]))
def test_whatever_is_hidden_in_a_random_game_is_never_named(game, seed, steps, tmp_path):
    record = RandomPlay(f"{game}-blank", seed, forcing=0.2).play(steps, tmp_path).host.record
    for step in record.line_to(record.head)[::-20]:
        assert_a_third_can_be_hidden(record, step, Random(step))


def test_what_a_hidden_monster_did_to_others_does_not_name_it(new_game):
    game = new_game("ogre-blank", "add mothra to red as zulu hidden", "add 2 mil to blue", "add mk3 to blue")
    game.do("spray zulu at mil1 mil2 roll 6 6", "web zulu at ogre1 force", "end")
    assert board(game.path, "--public")["units"]["mil1"]["hallucinating"]
    assert telling(game, "zulu", "mothra") == []


def test_a_briefing_gives_away_no_name_with_full_stops_and_no_label_to_come(tmp_path):
    (tmp_path / "raid.toml").write_text(
        """
        game = "ogre"
        title = "Raid"
        briefing = "Hold the line. Beware Mr. Q. Zulu. Later raider2 comes. So does gev1. Good luck."
        sides = [{ name = "red" }, { name = "blue" }]
        forces = [
            { to = "red", type = "hvy", name = "Mr. Q. Zulu", hidden = true },
            { to = "blue", type = "hvy", as = "raider", count = 2, turn = 3, hidden = true },
            { to = "blue", type = "gev", turn = 3, hidden = true },
        ]
        """,
        encoding="utf-8",
    )
    assert call("sheets", tmp_path / "raid.toml", "-o", tmp_path / "sheets.html").status == 0
    assert "Hold the line. Good luck." in (tmp_path / "sheets.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "note",
    [
        "secret: zulu",
        "Secret:zulu",
        "secret, zulu",
        "the snipers love zulu",
        "[secret] zulu",
        "(secret) zulu",
        "SECRET! zulu",
        "“secret” zulu",
        "“secret: zulu”",
        '"secret zulu"',
        "*secret* - zulu",
        "_secret_ zulu",
    ],
)
def test_a_secret_is_kept_however_it_is_punctuated_or_pluralised(tmp_path, note):
    play(tmp_path / "game.json", "add hvy as sniper hidden", f"note {note}")
    assert call("report", tmp_path / "game.json", "-o", tmp_path / "report.csv").status == 0
    assert "zulu" not in (tmp_path / "report.csv").read_text(encoding="utf-8")


def test_a_hidden_unit_can_be_revealed_after_it_was_removed(tmp_path):
    path = tmp_path / "game.json"
    play(path, "add hvy to red", "add hwz to blue hidden", "fire hvy1 at hwz1 roll 6", "remove hwz1")
    assert board(path, "--public")["score"]["red"] == 0
    play(path, "reveal hwz1")
    assert board(path, "--public")["score"]["red"] == 12
