"""Teams, objectives, features and private orders, on the live page, the sheets and the report."""

import re
from html import unescape
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from support.programs import call
from web.browsing import PAPERS, assert_fits_the_paper, is_too_wide, open_tab, see, tap, text, titles
from web.reading import MARKDOWN, NASTY, Markup, by_name

FORD = Path(__file__).with_name("ford.toml").read_text(encoding="utf-8")
PLAY = (
    "fire gev1 at hvy1 roll 6",
    "fire ogre1.main at town1 roll 6",
    "award zzprisoner",
    "exit gev2 via west",
    "trip gev3 at trap force",
    "claim hill for relief",
    "award 2 to relief for good manners",
)
SUFFIXES = (".html", ".md", ".csv")


def words(html):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<.*?>", " ", html, flags=re.DOTALL)).split())


def pages(game, *flags):
    """The words of each printed page, by the first of them. A page of reserves is part of its owner's."""
    sections = re.findall(
        r'<section class="page.*?</section>', game.text("sheets", ".html", *flags), re.DOTALL
    )
    found = {}
    for page in map(words, sections):
        title = page.removeprefix("Reserves of ").split()[0]
        found[title] = f"{found.get(title, '')} {page}".strip()
    return found


def secrets_in(page):
    return set(re.findall(r"zz[a-z]+", page.lower()))


@pytest.fixture
def live(serve):
    def page(game):
        with build_opener(ProxyHandler({})).open(serve(game).link, timeout=30) as reply:
            return reply.read().decode()

    return page


def test_no_secret_is_on_the_live_page_or_in_a_report(new_game, live):
    game, plain = new_game(FORD, *PLAY), new_game(FORD, *(line for line in PLAY if "zzprisoner" not in line))
    page = live(game)
    assert secrets_in(page) == set()
    assert page == live(plain)
    for suffix in SUFFIXES:
        report = game.text("report", suffix)
        assert secrets_in(report) == set()
        assert report == plain.text("report", suffix)


def test_a_hidden_reinforcement_arrives_on_no_public_output(new_game, live):
    game = new_game(FORD.replace("turn = 3\nevery", "turn = 1\nevery"), "end", "end roll 6")
    assert "zzreserve" in secrets_in(
        game.text("report", ".md", "--secrets") + game.text("report", ".csv", "--secrets")
    )
    for output in (live(game), pages(game)["The"], *(game.text("report", suffix) for suffix in SUFFIXES)):
        assert secrets_in(output) == set()


def test_a_result_makes_secret_objectives_public_but_never_a_briefing(new_game, live):
    game = new_game(FORD, *PLAY, "finish")
    for output in (live(game), *(game.text("report", suffix) for suffix in SUFFIXES)):
        assert secrets_in(output) == {"zzprisoner", "zzcolonel"}
    assert secrets_in(pages(game)["The"]) == set()
    referees = secrets_in(game.text("report", ".html", "--secrets"))
    assert referees.isdisjoint({"zzraiders", "zzmary", "zzgarrison"})


def test_each_secret_is_on_its_owners_sheet_alone(new_game):
    game = new_game(FORD, "award zzprisoner")
    own = {
        "north": {"zzraiders", "zzprisoner", "zzcolonel"},
        "Mary": {"zzraiders", "zzmary"},
        "garrison": {"zzgarrison"},
    }
    hidden = {"The": {"zzlatecomer", "zzreserve"}, "garrison": {"zzgarrison", "zzmine", "zzlatecomer"}}
    for flags, expected in (
        ((), own),
        (("--secrets",), own | hidden | {"relief": {"zzreserve"}, "Base": {"zzmine"}}),
    ):
        made = pages(game, *flags)
        assert {title: found for title, page in made.items() if (found := secrets_in(page))} == expected
        assert "zzprisoner for north secret" in made["north"]
        assert [title for title, page in made.items() if "37" in page and title != "Mary"] == [
            *["The"] * bool(flags),
            "north",
        ]


def test_a_sheet_has_its_owners_orders_and_nobody_elses(new_game, tmp_path):
    game = new_game(FORD)
    made = pages(game)
    for phrase, readers in {
        "Budget: 136 points.": ["Mary"],
        "Budget for all of raiders: 200 points.": ["north", "Mary"],
        "behind the ridge": ["north"],
        "in the town": ["garrison"],
        "Turn 3: 1 Missile Tank, by the south track": ["Mary"],
        "every turn from turn 3 to 5, by the north road, roll 1d6 On 1-2: 2 Light Tank": ["relief"],
        "The referee has the rest of this table.": ["relief"],
        "Only these kills score: GEV and Missile Tank.": ["relief"],
        "Leave by the west edge.": ["The", "north", "Mary"],
        "Keep the hill.": ["The", "garrison", "relief"],
        "20 or more, decisive raider victory": ["The", "north", "Mary", "garrison", "relief"],
    }.items():
        assert {title for title, page in made.items() if phrase in page} == set(readers), phrase
    said = call("sheets", game.path, "-o", tmp_path / "a.html").err
    assert "shows all. The private pages are in a-private.html: give each only to its owner." in said


def test_what_has_come_or_can_no_longer_come_is_off_the_sheets(new_game):
    made = pages(new_game(FORD, "last-turn 2"))
    assert "south track" not in made["Mary"]
    assert "Reinforcements" not in made["relief"]


def test_orders_follow_a_chair_and_a_player_who_left_has_no_page(new_game):
    made = pages(new_game(FORD, "rename north Zoe", "remove mary-ann"))
    assert list(made) == ["Zoe", "raiders", "garrison", "relief", "The", "Rules", "Base"]
    assert "zzprisoner for Zoe" in made["Zoe"]
    assert "south track" in made["raiders"]
    assert "zzmary" not in " ".join(made.values())


def test_features_have_their_defense_and_ticked_boxes_and_a_tag(new_game):
    game = new_game(FORD, "set town1.status damaged", "destroy town2")
    listed = re.search(r'<ul class="features">.*?</ul>', game.text("sheets"), re.DOTALL)[0].split("<li>")[1:]
    assert [(re.findall(r"<b>(\w+)", each), re.findall(r'<i class="(\w+)', each)) for each in listed] == [
        (["town1", "D4"], ["lost", "clear"]),
        (["town2"], ["lost", "lost"]),
        (["town3", "D4"], ["clear", "clear"]),
        (["bridge1", "D6"], ["clear"]),
        (["hill"], ["clear"]),
    ]
    tags = set(pages(game)["Base"].split())
    assert {"town1", "town3", "bridge1", "hill"} <= tags
    assert tags.isdisjoint({"town2", "trap"})


@PAPERS
@pytest.mark.parametrize("flags", [(), ("--secrets",)], ids=["players", "referee"])
def test_the_sheets_take_one_page_each(new_game, printed, browser, paper, flags):
    file = new_game(FORD).file("sheets", ".html", *flags)
    owners = ["north", "Mary", "Reserves", "garrison", *["Reserves"] * bool(flags), "relief", "Reserves"]
    if not flags:
        assert titles(printed(file.with_stem(f"{file.stem}-private"), *paper)) == owners
        assert_fits_the_paper(browser)
    assert titles(printed(file, *paper)) == ["The", *owners * bool(flags), "Rules", "Base"]
    assert_fits_the_paper(browser)


def test_a_phone_shows_teams_reasons_objectives_features_and_the_last_turn(new_game, serve, phone):
    game = new_game(FORD, *PLAY)
    phone.get(serve(game).link)
    see(phone, "5 turns in all", "header")
    assert phone.find_element("css selector", ".totals .purple").text == "raiders 18"
    assert "town1" not in text(phone, "#board")
    tap(phone, "#features summary")
    see(phone, "town3 Town D4", "#features")
    game.do("set town3.status damaged", "last-turn 1")
    see(phone, "Last turn", "header")
    assert "town3 Town D4 damaged" in text(phone, "#features")
    open_tab(phone, "scores")
    scores = text(phone, "#scores")
    assert "1 raiders 18 kills +6 razed +4 breakout +8 2 league garrison, relief" in scores
    assert "good manners +2" in scores
    assert "Leave by the west edge." in scores
    assert not is_too_wide(phone, 360)
    assert phone.get_log("browser") == []


def test_a_player_who_left_keeps_a_standing_but_has_no_units_to_choose(new_game, live):
    page = live(new_game(FORD, *PLAY, "remove north"))
    assert re.findall(r'data-owner="(.*?)"', page) == ["raiders", "mary-ann", "garrison", "relief"]
    assert "north raiders, left the game" in words(page)


@pytest.mark.parametrize("flags", [(), ("--secrets",)], ids=["players", "referee"])
@pytest.mark.parametrize("ending", [(), ("finish",)], ids=["open", "finished"])
def test_every_score_is_itemised_and_adds_up(new_game, ending, flags):
    game = new_game(FORD, *PLAY, *ending)
    for section in ("team", "side", "player"):
        items, standings = game.rows(f"{section} points", *flags), game.rows(section, *flags)
        assert items
        for row in standings:
            own = [float(item["points"]) for item in items if item["name"] == row["name"]]
            assert sum(own) == float(row["points"]), row
    assert game.rows("team score", *flags)[-1]["points"] == game.rows("team", *flags)[0]["points"]


def test_a_team_wins_and_its_sides_come_first(new_game):
    game = new_game(FORD, *PLAY, "finish")
    assert game.rows("result")[0]["side"] == "league"
    assert by_name(game.rows("team"), "place", "losses") == {"league": ("1", "1")}
    assert [row["name"] for row in game.rows("side")][-1] == "raiders"
    assert by_name(game.rows("objective"), "side", "points") == {
        "breakout": ("raiders", "8"),
        "razed": ("raiders", "4"),
        "heights": ("league", "100"),
        "zzprisoner": ("raiders", "37"),
    }
    markdown = game.text("report", ".md")
    for report in (words(game.text("report")), markdown):
        assert "Winner: league (garrison, relief)." in report
        assert "heights +100" in report
    assert "Objective breakout: gev2 off the table" in markdown.partition("## Turn by turn")[2]
    points = [row["text"] for row in game.rows("turning point")]
    assert any(each.startswith("Objective heights: hill held") for each in points)
    assert any(each.startswith("league passed raiders") for each in points)


def test_a_feature_is_no_loss_and_a_mines_kill_is_its_sides(new_game):
    game = new_game(FORD, *PLAY)
    assert by_name(game.rows("loss"), "text") == {
        "hvy1": ("Heavy Tank, lost to gev1 (north)",),
        "gev3": ("GEV, lost to trap (garrison)",),
    }
    assert by_name(game.rows("side"), "kills", "losses")["garrison"] == ("1", "1")


def test_nobody_earns_a_kill_within_a_team(new_game):
    game = new_game(FORD, "end", "fire hvy1 at lt1 roll 6 force")
    assert by_name(game.rows("team"), "kills", "losses") == {"league": ("0", "1")}


def test_a_unit_that_returns_counts_each_time_it_is_lost(new_game):
    game = new_game(FORD, "fire gev1 at hvy1 roll 6", "respawn hvy1")
    assert [row["name"] for row in game.rows("loss")] == ["hvy1"]
    game.do("destroy hvy1", "set hvy1.status active", "fire gev2 at hvy1 roll 6")
    assert [row["name"] for row in game.rows("loss")] == ["hvy1", "hvy1"]
    assert by_name(game.rows("player"), "kills")["north"] == ("2",)


def test_whoever_takes_a_chair_takes_its_kills_and_losses(new_game):
    game = new_game(FORD, "fire gev1 at hvy1 roll 6", "destroy gev2", "rename north Zoe")
    game.do("player north on relief")
    tallies = by_name(game.rows("player"), "kills", "losses")
    assert (tallies["Zoe"], tallies["north"]) == (("1", "1"), ("0", "0"))


@pytest.mark.parametrize("output", ["live", "sheets", ".html", ".md"])
def test_what_a_scenario_or_a_referee_writes_stays_text(new_game, live, output):
    def page(typed):
        written = FORD
        for plain in (
            "Keep the hill.",
            "Trust nobody",
            "behind the ridge",
            "by the north road",
            "Old Bridge",
        ):
            written = written.replace(plain, typed.replace('"', '\\"'))
        game = new_game(written, f"award 2 to relief for {typed}")
        if output in ("live", "sheets"):
            return Markup(live(game) if output == "live" else game.text("sheets"))
        report = game.text("report", output)
        return Markup(MARKDOWN.render(report) if output == ".md" else report)

    nasty, plain = page(NASTY), page("Harmless")
    assert nasty.shape == plain.shape
    assert nasty.text.count(NASTY) == plain.text.count("Harmless") >= 2


def test_a_skirmish_has_teams_and_markers_too(new_game, live):
    game = new_game(
        """
        game = "skirmish"
        title = "Relic"
        sides = [{ name = "monks", team = "faith" }, { name = "knights", team = "faith" }, { name = "orcs" }]
        features = [{ type = "marker", as = "altar" }]
        forces = [{ to = "monks", type = "character", as = "abbot" }, { to = "orcs", type = "opponent" }]
        objectives = [{ name = "vigil", for = "faith", when = "held", points = 3 }]
        """,
        "claim altar for knights",
        "finish",
    )
    assert "1 faith monks, knights 3 vigil +3" in words(live(game))
    assert "altar Marker held by knights" in pages(game)["Relic"]
    assert "Winner: faith (monks, knights)." in game.text("report", ".md")


def test_a_spreadsheet_reads_reasons_and_objectives_as_text(new_game):
    game = new_game(FORD.replace("Keep the hill.", "@SUM(A1)"), "award -2 to relief for =1+1")
    assert by_name(game.rows("side points"), "text", "points") == {"relief": ("'=1+1", "-2")}
    assert game.rows("objective")[2]["text"].startswith("'@SUM(A1)")
