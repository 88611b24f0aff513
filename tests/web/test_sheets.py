import re
from html import unescape

import pytest

from refconsole.scenario.loading import list_scenarios
from refconsole.web.documents import write_document
from support.programs import call


def boxes(html):
    """Each numbered box, as its state and number."""
    return [(state, int(number)) for state, number in re.findall(r'<i class="(\w+)">(\d+)</i>', html)]


def owners(html):
    return re.findall(r'class="page force[^>]*>\s*<header[^>]*><div[^>]*>\s*<h2>(\w+)', html)


def test_damage_so_far_is_ticked_and_thresholds_are_marked(new_game):
    html = new_game("ogre-blank", "add mk3 to red", "set ogre1.treads 38", "set ogre1.sec 3").text("sheets")
    assert boxes(html) == [("lost" if left > 38 else "clear", left) for left in range(45, 0, -1)]
    assert re.findall(r'threshold"><i class="clear">(\d+)', html) == ["30", "15"]
    secondaries = re.search(r"<b>sec</b>.*?</div>", html, re.DOTALL)[0]
    assert re.findall(r'<i class="(\w+)">', secondaries) == ["lost", "clear", "clear", "clear"]


def test_a_very_long_track_has_a_box_for_several_points(new_game):
    html = new_game("skirmish-blank", "add opponent as big with vitality 900", "hurt big 25").text("sheets")
    assert "Each box is 10." in html
    assert boxes(html)[:4] == [("lost", 900), ("lost", 890), ("clear", 880), ("clear", 870)]


def test_each_player_has_a_page_and_so_has_a_side_with_units_of_its_own_or_no_players(new_game):
    game = new_game("ogre-blank", "player ann on red", "player cat on red", "add hvy to ann")
    assert owners(game.text("sheets")) == ["ann", "cat", "blue"]
    assert owners(game.do("add hvy to red").text("sheets")) == ["ann", "cat", "red", "blue"]


def test_every_unit_in_play_has_a_tag(new_game):
    html = new_game("ogre-blank", "add 3 hvy to red", "add mk1 to blue", "destroy hvy2").text("sheets")
    assert re.findall(r"<b>(\w+)</b>", html.partition('id="tags"')[2]) == ["hvy1", "hvy3", "ogre1"]


@pytest.mark.parametrize("name", [each.name for each in list_scenarios() if each.shipped])
def test_sheets_print_from_a_scenarios_name(name, tmp_path):
    outcome = call("sheets", name, "-o", tmp_path / "sheets.html")
    assert outcome.status == 0, outcome.err
    assert "Rules in play" in (tmp_path / "sheets.html").read_text(encoding="utf-8")


def test_a_scenario_is_never_overwritten(tmp_path):
    scenario = tmp_path / "raid.html"
    scenario.write_text(
        text := 'game = "skirmish"\ntitle = "Raid"\nsides = [{ name = "a" }, { name = "b" }]\n'
    )
    assert "the game's own file" in call("sheets", scenario, "-o", scenario).err
    assert scenario.read_text() == text


def test_an_unknown_scenario_gets_the_nearest_name(tmp_path):
    outcome = call("sheets", "ambsh", "-o", tmp_path / "sheets.html")
    assert (outcome.status, "ambush" in outcome.err) == (2, True)


def reserve_tags(html):
    pages = re.findall(r'<section class="page reserves.*?</section>', html, re.DOTALL)
    return [
        label for page in pages for label in re.findall(r"<b>(\w+)</b>", page.partition('class="tags"')[2])
    ]


def test_reserves_are_printed_with_the_labels_that_they_get_when_they_come(new_game):
    game = new_game("big-battle")
    before, printed = set(game.host.state.units), reserve_tags(game.text("sheets"))
    game.do(*["end"] * 7)
    assert len(printed) == 10
    assert set(printed) == set(game.host.state.units) - before
    assert reserve_tags(game.text("sheets")) == []


def test_there_are_tags_for_all_that_a_roll_could_bring(new_game):
    game = new_game("breakthrough")
    before, printed = set(game.host.state.units), reserve_tags(game.text("sheets"))
    game.do("end", "end", "end roll 5", "end", "end roll 5", "end", "end roll 5")
    came = set(game.host.state.units) - before
    assert len(came) == 6
    assert came < set(printed)


def test_a_reserve_has_its_sheet_and_its_rules_on_its_owners_page_alone(new_game):
    game = new_game("ogre-blank", "add hvy to red", "add mk3 to red turn 2", "add mk5 to blue hidden turn 2")
    own, _, shared = game.text("sheets").partition('id="reference"')
    assert boxes(own) == [("clear", left) for left in range(45, 0, -1)]
    assert ("Ramming" in own, "Ramming" in shared, "Mark V" in own + shared) == (True, False, False)
    referees = game.text("sheets", ".html", "--secrets")
    assert reserve_tags(referees) == ["ogre1", "ogre101"]
    assert "Ramming" in referees.partition('id="reference"')[2]


def test_a_sheet_says_what_its_figures_and_thresholds_mean(new_game):
    html = new_game("ogre-blank", "add inf", "add mk3", "add ghidrah", "add godzilla").text("sheets")
    said = " ".join(unescape(re.sub("<.*?>", "", html)).split())
    for words in (
        "squad attack 1, range 1",
        "main attack 4, range 3, defense 4",
        "at 30: move 2 · at 15: move 1 · at 0: move 0",
        "at 40: 2 heads left",
        "at 20: 1 head left",
        "Each breath attack uses 1 energy.",
        "4/2 D3 M3 is attack 4",
    ):
        assert words in said


def test_each_invited_players_link_is_on_their_own_page_and_only_when_asked_for(new_game, tmp_path):
    game = new_game("ambush")
    assert "invite all" in call("sheets", game.path, "--links", "-o", tmp_path / "none.html").err
    links = {player: game.host.submit(f"invite {player}").link.url for player in ("captain", "overlord")}
    assert "http:" not in game.text("sheets")
    game.host.write_document = write_document
    game.do(f"sheets links {tmp_path / 'typed.html'}")
    for text in (
        game.text("sheets", ".html", "--links"),
        (tmp_path / "typed-private.html").read_text("utf-8"),
    ):
        pages = [page for page in text.split('class="page') if "http:" in page]
        assert [[player for player, link in links.items() if link in page] for page in pages] == [
            ["captain"],
            ["overlord"],
        ]
        assert all(
            player in page[:400] and "<mark>Private</mark>" in page
            for player, page in zip(links, pages, strict=True)
        )


@pytest.mark.parametrize("name", [each.name for each in list_scenarios() if each.shipped])
def test_the_default_file_has_no_private_page_and_the_two_files_have_every_page(name, tmp_path):
    said = call("sheets", name, "-o", tmp_path / "a.html").err
    call("sheets", name, "-o", tmp_path / "all.html", "--secrets")
    shared, private, whole = (
        file.read_text("utf-8") if file.exists() else ""
        for file in (tmp_path / f"{stem}.html" for stem in ("a", "a-private", "all"))
    )
    assert "<mark>Private" not in shared and "Briefing for" not in shared
    assert private.count("<mark>Private") == private.count('<section class="page')
    assert sorted(owners(shared + private)) == sorted(owners(whole))
    assert ("a-private.html" in said, (tmp_path / "all-private.html").exists()) == (bool(private), False)


def words_of(html):
    return " ".join(unescape(re.sub("<style.*?</style>|<.*?>", " ", html, flags=re.DOTALL)).split())


def test_the_rules_say_how_to_fire_at_a_structure_only_if_there_is_one(new_game):
    game = new_game("ogre-blank", "add hvy")
    assert "Roll no die" not in game.text("sheets")
    assert "x2 its strength in structure points (SP), but x1 in town" in game.do("add bldg").text("sheets")


def test_paper_has_plain_words_in_place_of_the_datas_keys(new_game):
    rules = "[rules]\nmonsters.ghidrah = { move2 = 2, air_move = 6 }\nmonster_rules.web_holds = 5"
    scenario = f'game = "ogre"\ntitle = "Raid"\nsides = [{{ name = "a" }}, {{ name = "b" }}]\n{rules}'
    said = words_of(new_game(scenario, "add mothra", "add ghidrah", "next", "next").text("sheets"))
    assert re.findall(r"move2|high-shots|no-shelter|\w+_\w+", said) == []
    assert "Turn 1, a, second movement." in said


def test_only_the_private_page_counts_secret_points(new_game):
    scenario = """game = "ogre"
    title = "Raid"
    sides = [{ name = "red", players = [{ name = "ann" }] }, { name = "blue" }]
    objectives = [{ name = "raze", for = "ann", when = "destroyed", points = 11, secret = true }]"""
    game = new_game(scenario, "add hvy to ann", "add gev to blue", "fire hvy1 at gev1 roll 6")
    assert "ann red, 17 points" in words_of(game.text("sheets"))
    assert "17" not in words_of(game.file("sheets").read_text(encoding="utf-8"))


def test_long_names_and_big_numbers_stay_in_their_places(new_game, chromium):
    names = [letter + "w" * 59 for letter in "ab"]
    game = new_game("ogre-blank", f"player {names[0]} on red", f"player {names[1]} on blue")
    game.do(f"add hvy to {names[0]}", f"add mothra to {names[1]}", "add bldg with sp 999")
    game.do("fire hvy1 at mothra roll 6")
    overflowing = """return [...document.querySelectorAll("section, td, th, h2, i.clear")]
        .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.outerHTML.slice(0, 80))"""
    for program in ("sheets", "report"):
        chromium.get(game.file(program).as_uri())
        assert chromium.execute_script(overflowing) == []


def test_the_players_sheets_tell_nobody_what_to_type(new_game):
    html = new_game("ogre-blank", "add hvy to red", "add hvy to blue", "fire hvy1 at hvy2 roll 1").text(
        "sheets"
    )
    assert "All have fired." in html and "next, or end" not in html
