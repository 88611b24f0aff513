import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from refconsole.engine.text.words import CONTROL, adding_up
from refconsole.web.templating import markdown_text
from support.programs import call
from web.reading import MARKDOWN, NASTY, Markup, by_name, one_sample_of_each_game

BATTLE = (
    "player ann on red",
    "player cat on red",
    "player bob on blue",
    "add 2 hvy to ann",
    "add 2 lt to cat",
    "add mk3 to bob",
    "add 2 hvy to bob as foe",
)


def test_luck_is_hits_less_the_chances_of_the_combat_table(new_game):
    game = new_game(
        "ogre-blank",
        *BATTLE,
        "fire hvy1 at ogre1.treads roll 6",  # 1-1 on treads: 1/3
        "fire hvy2 at ogre1.treads roll 5",
        "fire lt1-2 at ogre1.main roll 1",  # 4 against 4, and only an X counts: 1/3
    )
    columns = ("attacks", "hits", "expected_hits", "luck")
    assert by_name(game.rows("player"), *columns) == {
        "ann": ("2", "2", "0.67", "1.33"),
        "cat": ("1", "0", "0.33", "-0.33"),
        "bob": ("0", "0", "0", "0"),
    }
    assert by_name(game.rows("side"), *columns)["red"] == ("3", "2", "1", "1")
    assert re.search(r"\| ann \| 2 \| 2 \| 0.67 \| \+1.33 \| (very )?lucky \|", game.text("report", ".md"))


def test_a_kill_made_together_is_shared_by_strength(new_game):
    game = new_game("ogre-blank", *BATTLE, "fire hvy1 lt1 at foe1 roll 6")
    assert by_name(game.rows("player"), "kills", "losses", "attacks") == {
        "ann": ("0.67", "0", "1"),
        "cat": ("0.33", "0", "1"),
        "bob": ("0", "1", "0"),
    }
    assert by_name(game.rows("side"), "kills", "losses", "points") == {
        "red": ("1", "0", "6"),
        "blue": ("0", "1", "0"),
    }
    assert game.rows("loss")[0]["text"] == "Heavy Tank, lost to hvy1 (ann), lt1 (cat)"


def test_nobody_earns_a_friendly_kill(new_game):
    game = new_game("ogre-blank", *BATTLE, "fire hvy1 at lt1 roll 6 force")
    assert by_name(game.rows("player"), "kills", "losses")["ann"] == ("0", "0")
    assert by_name(game.rows("side"), "kills", "losses")["red"] == ("0", "1")


def test_a_unit_that_was_brought_back_is_no_loss_but_one_cleared_away_is(new_game):
    game = new_game("skirmish-blank", "add character as hero", "add 2 opponent as merc")
    game.do("hurt merc1 9", "heal merc1 1", "hurt merc2 9", "remove merc2")
    assert [row["name"] for row in game.rows("loss")] == ["merc2"]


def test_each_turn_has_its_own_log_score_and_wear(new_game):
    game = new_game("ogre-blank", *BATTLE, "fire hvy1 at ogre1.treads roll 6", "note First", "end", "end")
    game.do("note Second", "fire hvy1 at ogre1.main roll 6")
    assert [(row["turn"], row["points"]) for row in game.rows("score") if row["side"] == "red"] == [
        ("1", "4"),
        ("2", "12"),
    ]
    assert [row["turn"] for row in game.rows("log") if row["text"].startswith("Note")] == ["1", "2"]
    first, second = game.text("report", ".md").split("### Turn ")[1:]
    assert "treads 45 to 41" in first
    assert "main 1 to 0" in second
    assert "treads" not in second


def test_turning_points_tell_the_first_loss_and_a_change_of_lead(new_game):
    game = new_game("ogre-blank", *BATTLE, "award 2 to blue", "fire hvy1 at foe1 roll 6")
    points = by_name(game.rows("turning point"), "text")
    assert "foe1" in points["First loss"][0]
    assert points["The lead changes"] == ("red passed blue, 6 to 2.",)


def test_turning_points_stay_few_in_a_long_game(new_game):
    seesaw = [f"award {2 * number + 1} to {('party', 'foes')[number % 2]}" for number in range(30)]
    assert len(new_game("skirmish-blank", *seesaw).rows("turning point")) == 3 + 3


def test_those_who_are_level_share_a_place(new_game):
    game = new_game("ogre-blank", *BATTLE, "award 3 to cat", "award 3 to bob")
    assert by_name(game.rows("player"), "place") == {"cat": ("1",), "bob": ("1",), "ann": ("3",)}


def test_charts_name_each_line_and_dash_it_differently(new_game):
    game = new_game("ogre-blank", *BATTLE, "fire hvy1 at ogre1.treads roll 6", "award -9 to blue")
    page = Markup(game.text("report"))
    charts = [given["aria-label"] for tag, given in page.tags if tag == "svg" and "aria-label" in given]
    assert charts[0] == "Points by turn: red 4, blue -9"
    assert charts[-1].startswith("ogre1: treads 41/45")
    red, blue = [given for _, given in page.tags if given.get("class") == "line"][:2]
    assert red["stroke-dasharray"] != blue["stroke-dasharray"]
    start, red_end, blue_end = (
        int(re.findall(r"[ V](\d+)", d)[at]) for d, at in ((red["d"], 0), (red["d"], -1), (blue["d"], -1))
    )
    assert (start - red_end) / (blue_end - start) == pytest.approx(4 / 9, abs=0.02)


@pytest.mark.parametrize("sample", one_sample_of_each_game())
def test_a_recorded_game_has_a_self_contained_report_that_agrees_with_its_board(new_game, sample):
    game = new_game(sample.name, *sample.script.read_text(encoding="utf-8").splitlines())
    state, html = game.host.state, game.text("report", ".html", "--secrets")
    links = [given[name] for _, given in Markup(html).tags for name in ("src", "href") if name in given]
    assert all(re.fullmatch(r"#step-\d+|#report", link) for link in links)
    assert "url(" not in html
    assert state.result.lower() in Markup(html).text.lower()
    last_scores = {row["side"]: float(row["points"]) for row in game.rows("score", "--secrets")}
    assert last_scores == pytest.approx({side: float(state.points[side]) for side in state.sides}, abs=0.01)
    lost = {label for label, unit in state.units.items() if unit.lost}
    assert {
        row["name"] for row in game.rows("loss", "--secrets")
    } <= lost | state.former_names.keys() | state.lives.keys()


@pytest.mark.parametrize("scenario", ["ogre-blank", "skirmish-blank"])
@pytest.mark.parametrize("suffix", [".html", ".md", ".CSV"])
def test_a_game_with_nothing_in_it_has_a_report(new_game, scenario, suffix):
    assert "No result yet" in new_game(scenario).text("report", suffix)


@pytest.mark.parametrize(("program", "suffix"), [("report", ".html"), ("report", ".md"), ("sheets", ".html")])
def test_names_and_notes_stay_text(new_game, program, suffix):
    def page(name):
        game = new_game("skirmish-blank", "add 2 opponent as merc", f"rename merc1 {name}", f"note {name}")
        text = game.do("hurt merc1 9").text(program, suffix)
        return Markup(MARKDOWN.render(text) if suffix == ".md" else text)

    nasty, plain = page(NASTY), page("Harmless")
    assert nasty.shape == plain.shape
    assert nasty.text.count(NASTY) == plain.text.count("Harmless") >= 2


@given(
    st.lists(
        st.sampled_from(
            [*"\\`*_[]()<>|~#!&:-+=.1 a", "http://a.org", "www.a.org", "a@b.org", "&amp;", "12. ", "---"]
        )
        | st.characters()
    ).map("".join)
)
def test_any_text_reads_the_same_in_markdown(typed):
    text = " ".join(CONTROL.sub("", typed).split())
    rendered = Markup(MARKDOWN.render(f"> {markdown_text(text)}"))
    assert rendered.text.strip() == text
    assert {tag for tag, _ in rendered.tags} <= {"blockquote", "p"}


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-A1", "@SUM(A1)", "\uff1d1", "007", "1-2", "TRUE")),
        ("a;=1+1", "a;'=1+1"),
        ('Zoë, "the 2nd"', 'Zoë, "the 2nd"'),
    ],
)
def test_a_spreadsheet_reads_names_as_text_and_points_as_numbers(new_game, name, cell):
    game = new_game("skirmish-blank", "add opponent as merc", f"rename merc {name}", "hurt merc 9")
    assert game.rows("loss")[0]["text"] == cell
    assert game.do("award -3 to foes").rows("side")[1]["points"] == "-3"
    assert game.file("report", ".csv").read_bytes().startswith(b"\xef\xbb\xbfsection,")


@pytest.mark.parametrize("program", ["report", "sheets"])
def test_the_game_is_never_overwritten_under_any_name(new_game, tmp_path, program):
    game = new_game("skirmish-blank")
    before, alias = game.path.read_bytes(), tmp_path / "alias.html"
    alias.hardlink_to(game.path)
    for output in (game.path, alias):
        outcome = call(program, game.path, "-o", output)
        assert (outcome.status, "the game's own file" in outcome.err) == (2, True)
    assert game.path.read_bytes() == before


@pytest.mark.parametrize("program", ["report", "sheets"])
@pytest.mark.parametrize(
    ("output", "message"),
    [
        (".", "is a folder"),
        ("no/a.html", "no folder"),
        ("a.pdf", "must end in .html"),
        ("a" * 300 + ".html", "cannot be written"),
    ],
    ids=["folder", "no folder", "suffix", "too long"],
)
def test_a_bad_output_path_is_explained(new_game, tmp_path, program, output, message):
    outcome = call(program, new_game("skirmish-blank").path, "-o", tmp_path / output)
    assert outcome.status == 2
    assert message in outcome.err


def test_a_kill_that_was_set_right_is_no_turning_point(new_game):
    game = new_game("ogre-blank", *BATTLE, "award 2 to blue", "fire hvy1 at foe1 roll 6")
    game.do("set foe1.status active")
    assert [row["name"] for row in game.rows("turning point")] == ["An award"]
    assert "- foe1 is back in play" in game.text("report", ".md")
    points = by_name(game.do("fire hvy2 at foe2 roll 6").rows("turning point"), "text")
    assert points["First loss"][0].startswith("foe2")
    assert points["The lead changes"] == ("red passed blue, 6 to 2.",)


def test_a_game_that_ends_at_its_limit_has_only_the_turns_that_were_played(new_game):
    game = new_game("ogre-blank", *BATTLE, "last-turn 2", *["end"] * 4)
    assert game.rows("result")[0]["turn"] == "2"
    assert {row["turn"] for row in game.rows("score")} == {"1", "2"}


def test_awards_and_exits_are_told(new_game):
    game = new_game("ogre-blank", *BATTLE, "award 3 to cat", "end", "exit ogre1 foe1 via west", "hide foe1")
    assert by_name(game.rows("exit"), "turn", "player", "text") == {
        "ogre1": ("1", "bob", "Mark III, via west")
    }
    assert [row["name"] for row in game.rows("turning point")] == ["An award", "Off the table"]
    assert "- The referee awards 3 points to cat" in game.text("report", ".md")
    assert "Left the table" in game.text("report")
    assert "foe1" not in game.text("report")


def test_what_a_unit_fires_is_no_damage_but_what_is_shot_off_it_is(new_game):
    game = new_game("ogre-blank", *BATTLE, "add godzilla to blue", "add mk4 to blue", "end")
    game.do(*(f"fire {gun} at hvy1 roll 1 force" for gun in ("ogre1.missile", "godzilla", "ogre2.rack")))
    assert not re.search(r"(missile|energy|reloads) \d+ to", game.text("report", ".md"))
    game.do("end", "fire lt1-2 at ogre1.missile roll 6")
    assert "ogre1: missile 2 to 1." in game.text("report", ".md")


def test_a_blast_is_one_attack_and_spillover_is_none(new_game):
    game = new_game("ogre-blank", *BATTLE, "add mk3 to ann as bomb", "option self-destruct on")
    game.do("fire hvy1 at foe1 spill foe2 roll 1 1", "detonate bomb at ogre1 range 2 foe1-2 range 3 roll ??")
    assert by_name(game.rows("player"), "attacks")["ann"] == ("2",)
    assert "2 attacks" in game.text("report", ".md")


def test_a_chart_of_several_lines_has_a_key_to_their_dashes(new_game):
    html = new_game("ogre-blank", *BATTLE, "destroy ogre1.main").text("report")
    figure = html.partition("<figure")[2]
    drawn = re.findall(r'class="line" stroke-dasharray="([^"]+)"', figure)
    keyed = re.findall(r'stroke-dasharray="([^"]+)" d="[^"]+"/></svg>(\w+)', figure)
    assert keyed == list(zip(drawn, ["treads", "parts"], strict=True))


def test_a_spreadsheet_with_secrets_says_that_it_is_the_referees_copy(new_game):
    game = new_game("ogre-blank")
    assert "referee's copy" in game.rows("copy", "--secrets")[0]["text"]
    assert game.rows("copy") == []


def test_an_objective_is_not_told_again_as_a_costly_blow(new_game, tmp_path):
    scenario = tmp_path / "raid.toml"
    scenario.write_text(
        'game = "ogre"\ntitle = "Raid"\nsides = [{ name = "red" }, { name = "blue" }]\n'
        'forces = [{ to = "red", type = "hvy", count = 2 }, { to = "blue", type = "lt", count = 2 }]\n'
        'objectives = [{ name = "scout", for = "red", when = "destroyed", units = ["lt2"], points = 25 }]\n',
        encoding="utf-8",
    )
    game = new_game(str(scenario), "fire hvy1 at lt1 roll 6", "fire hvy2 at lt2 roll 6")
    assert [row["name"] for row in game.rows("turning point")] == ["First loss", "Scored"]


def test_shares_are_rounded_so_that_they_add_up(new_game):
    seats = [
        line for name in ("ann", "cat", "eve") for line in (f"player {name} on red", f"add lt to {name}")
    ]
    game = new_game("ogre-blank", *seats, "add hvy to blue", "fire lt1-3 at hvy1 roll 6")
    assert [row["kills"] for row in game.rows("player")] == ["0.34", "0.33", "0.33"]
    assert by_name(game.rows("side"), "kills")["red"] == ("1",)


@given(st.lists(st.fractions(-99, 99, max_denominator=60), max_size=6))
def test_rounded_parts_add_up_and_none_is_a_hundredth_out(parts):
    shown = list(adding_up(dict(enumerate(parts))).values())
    assert sum(shown) == round(sum(parts), 2)
    assert all(100 * abs(each - part) < 1 for each, part in zip(shown, parts, strict=True))


def damage(game, *flags):
    return [(row["name"], row["text"]) for row in game.rows("damage", *flags)]


def test_the_report_says_who_did_how_much_to_a_unit_that_survives(new_game):
    game = new_game("ogre-blank", *BATTLE, "add mothra to bob", "add 2 msl to cat")
    game.do("fire hvy1 lt1 at mothra roll 6", "fire hvy2 lt2 at ogre1.treads roll 6 1")
    game.do("fire msl1 at ogre1.sec roll 6", "fire msl2 at mothra roll 6", "set ogre1.treads -3")
    assert damage(game) == [
        ("mothra", "cat: body 5"),
        ("mothra", "ann: body 4"),
        ("ogre1", "ann: treads 4"),
        ("ogre1", "other causes: treads 3"),
        ("ogre1", "cat: sec 1"),
    ]
    assert "| mothra | cat | body 5 |" in game.text("report", ".md")
    assert "<td>cat</td><td>body 5</td>" in game.text("report")


def test_damage_in_which_a_hidden_unit_had_a_part_is_nobodys_in_the_players_copy(new_game):
    game = new_game("ogre-blank", *BATTLE, "add msl to cat as spy hidden")
    game.do("fire hvy1 spy at ogre1.treads roll 6 6")
    assert damage(game) == [("ogre1", "other causes: treads 7")]
    assert damage(game, "--secrets") == [("ogre1", "ann: treads 4"), ("ogre1", "cat: treads 3")]


def test_an_award_from_a_table_is_told_by_its_points_and_its_reason(new_game):
    game = new_game("shell-game", "end", "end 1")
    assert [row["text"] for row in game.rows("turning point")] == ["raiders -3 for a lost convoy."]
    assert "Not fired" not in game.text("report", ".md")


def test_an_award_keeps_a_reason_that_is_secret(new_game):
    row = "{ do = ['award 5 to red for the bribe'] }"
    head = 'game = "ogre"\ntitle = "Plot"\nsides = [{ name = "red" }, { name = "blue" }]\n'
    lines = "draw plot", "add hvy to blue as lurker hidden", "award 2 to blue for saving lurker"
    game = new_game(f"{head}tables = [{{ name = 'plot', secret = true, rows = [{row}] }}]", *lines)
    assert [each["text"] for each in game.rows("turning point")] == ["red +5.", "blue +2."]
