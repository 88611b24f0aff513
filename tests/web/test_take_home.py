"""The HTML report as a replay: its boards, its secrets, its controls and its download."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selenium.webdriver import ActionChains, Keys

from refconsole.cli.games import GAMES
from refconsole.engine.views.viewer import PUBLIC, REFEREE
from refconsole.play.view import GameView
from refconsole.saves.reader import read_record
from refconsole.scenario.loading import list_samples
from refconsole.web.live.panes import Board
from refconsole.web.report.formats import html
from refconsole.web.report.summary import Summary
from support.game_driver import GameDriver
from support.phones import common_page, send
from support.programs import board
from support.random_play import RandomPlay
from support.sweeps import examples, first_of
from web.browsing import is_too_wide, see, tap, text

SAVED = sorted((Path(__file__).parent.parent / "saved").glob("format-?/*.json"))
LONG = ("big-battle", "three-monsters", "goliath-raid", "mark-iii-attack", "free-for-all")
SAMPLES = {sample.name: sample for sample in list_samples()}
HOSTILE = "</script><b><!--"


def boards_in(page):
    """Each frame's number and panes, put together as the page's script does."""
    data, panes = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1]), {}
    for number, _, _, changed in data["frames"]:
        for name, blocks in changed.items():
            panes[name] = ["\n".join(data["lines"][line] for line in data["blocks"][each]) for each in blocks]
        yield number, dict(panes)


def assert_boards_are_the_live_pages(record, timeline, viewer=PUBLIC, every=1):
    now = GameView.of(record, timeline, viewer)
    ends = [*(record.entries[step].parent for step in now.steps[1:]), record.head]
    frames = list(zip(ends, boards_in(html(Summary(now))), strict=True))
    for step, (number, panes) in frames[::-every]:
        then = GameView.of(record, timeline, viewer, step)
        live = {name: list(blocks.values()) for name, blocks in Board.of(then).panes.items()}
        roster = [re.sub(r"(?<=small\">)[^<]*(?=</span></header>)", "", each) for each in live["roster"]]
        assert (number, panes["heading"], panes["features"]) == (then.step, live["heading"], live["features"])
        assert panes["roster"] == roster, step
        assert panes["featured"][: len(live["featured"])] == live["featured"], step


@pytest.mark.parametrize(
    "path",
    [pytest.param(each, marks=[pytest.mark.sweep] * (each.stem in LONG)) for each in SAVED],
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_a_session_of_an_older_format_has_every_board_and_its_result(path):
    record, timeline = read_record(path, GAMES)
    assert_boards_are_the_live_pages(record, timeline, every=7)
    summary = Summary(GameView.of(record, timeline, PUBLIC))
    assert ("The result" in [each.title for each in summary.turning_points]) == bool(summary.state.result)


@pytest.mark.parametrize(
    ("game", "cast"),
    [
        ("ogre", ("inf", "hvy", "truck", "mk3", "mcrl")),
        pytest.param("ogre", ("mothra", "ghidrah", "mil"), marks=pytest.mark.sweep),
        ("skirmish", ()),
    ],
)
@pytest.mark.parametrize("steps", first_of([40, 120]))
def test_drawing_only_what_changed_gives_the_same_boards_in_a_random_game(game, cast, steps, tmp_path):
    host = RandomPlay(f"{game}-blank", 2, forcing=0.2, cast=cast).play(steps, tmp_path).host
    for viewer in (PUBLIC, REFEREE):
        assert_boards_are_the_live_pages(host.record, host.play.timeline, viewer)


def test_a_rider_is_drawn_again_when_its_carrier_dives():
    game = GameDriver(
        "ogre-blank", "add shvy to red", "add inf to red", "set inf1.squads 1", "add mk3 to red"
    )
    game.do("mount inf1 on shvy1", "move shvy1 into water force", "note Under", "move shvy1 into clear force")
    assert_boards_are_the_live_pages(game.host.record, game.host.play.timeline)


def test_a_face_down_unit_is_unknown_until_the_step_that_turns_it_up():
    host = GameDriver("ogre-blank", "add hvy to red as blip face-down", "note Waiting", "reveal blip").host
    assert_boards_are_the_live_pages(host.record, host.play.timeline)
    page = html(Summary(GameView.of(host.record, host.play.timeline, PUBLIC)))
    assert ["Unknown" in "".join(panes["roster"]) for _, panes in boards_in(page)] == [
        False,
        True,
        True,
        False,
    ]


IN_VIEW = (
    "add 3 hvy to red",
    "add mk3 to blue",
    "add cp to blue",
    "fire hvy1 at ogre1.treads roll 6",
    "comment Well shot",
    "fire hvy2 at cp1 roll 6",
    "end",
    "fire ogre1.main at hvy3 roll 6",
    "bookmark",
    "finish",
)
SECRETS = (
    ["note secret The bridge is mined"],
    ["comment secret A feint"],
    ["comment 0 It was a feint, secret"],
    ["bookmark secret"],
    ["add mk5 to blue as zulu{n}x hidden", "move zulu{n}x into town force", "comment zulu{n}x waits"],
    [
        "note Old Tom is near",
        "comment Old Tom again",
        "add gev to red as tom{n}x hidden",
        "rename tom{n}x Old Tom",
    ],
)


def public_report(lines):
    host = GameDriver("ogre-blank", *lines).host
    view = GameView.of(host.record, host.play.timeline, PUBLIC)
    return html(Summary(view)).replace(view.date, "").encode()


@examples(6, 24)
@given(
    st.lists(st.tuples(st.integers(0, len(IN_VIEW) - 1), st.sampled_from(SECRETS)), min_size=1, max_size=6)
)
def test_the_public_report_is_the_same_byte_for_byte_with_and_without_secrets(secrets):
    lines = []
    for place, line in enumerate(IN_VIEW):
        lines += [each.format(n=n) for n, (at, aside) in enumerate(secrets) if at == place for each in aside]
        lines.append(line)
    assert public_report(lines) == public_report(IN_VIEW)


def test_the_turning_points_have_every_post_every_comment_and_the_result(new_game):
    game = new_game("ogre-blank", "add hvy to red", "add 5 cp to blue", "add gev to blue", "comment 0 Dawn")
    for post in range(1, 6):
        game.do(f"destroy cp{post}", f"comment Post {post}")
    told = [(row["name"], row["text"]) for row in game.do("finish draw").rows("turning point")]
    assert [text for name, text in told if name == "Comment"] == ["Dawn", *(f"Post {n}" for n in range(1, 6))]
    assert [text[:3] for name, text in told if name == "A target falls"] == [f"cp{n}" for n in range(1, 6)]
    assert told[-1] == ("The result", "Draw.")


def test_both_kinds_of_link_offer_the_report_once_there_is_a_result(new_game):
    game = new_game("ogre-blank", "player ann on red", "add hvy to ann", "add gev to ann as zulu hidden")
    links = [game.host.submit(line).link.url for line in ("serve port 0", "invite ann")]
    assert [send(link, "report").code for link in links] == [404, 404]
    assert 'href="report"' not in common_page(game.host)
    game.do("finish draw")
    for link in links:
        assert 'href="report"' in send(link).text
        download = send(link, "report")
        assert download.text == game.text("report") and "zulu" not in download.text
    game.do("title Round 2")
    with closing(HTTPConnection((parts := urlsplit(links[0])).netloc, timeout=30)) as connection:
        connection.request("GET", f"{parts.path}report")
        assert connection.getresponse().headers["Content-Disposition"].endswith("Round%202.html")


def test_from_the_disk_its_figures_are_those_of_the_public_board(new_game, phone):
    game = new_game("siege", *SAMPLES["siege"].script.read_text(encoding="utf-8").splitlines())
    game.do(f"rename ogre1 {HOSTILE}", f"comment 3 {HOSTILE}")
    page = game.file("report").as_uri()
    for step in (3, 25, 12, game.host.record.head):
        then = board(game.path, "--public", "--at", step)
        phone.get(f"{page}#step-{then['step']}")
        see(phone, f"STEP {then['step']} OF", "#stage")
        assert f"treads {then['units']['ogre1']['treads']} of 45" in text(phone, "[data-unit=ogre1]")
        assert f"besiegers {then['score']['besiegers']:g} " in text(phone, "#replay .totals")
        rows = phone.execute_script(
            "return [...document.querySelectorAll('[data-pane=roster] tr')].map(row => row.dataset.row)"
        )
        assert set(rows) == {
            label for label, unit in then["units"].items() if unit["status"] in ("active", "disabled")
        }
        assert not is_too_wide(phone, 360)
    assert HOSTILE in text(phone, "[data-unit=ogre1]") and HOSTILE in text(phone, "#story")
    assert phone.get_log("browser") == []


def test_keys_buttons_and_the_reports_links_all_move_it(new_game, browser):
    game = new_game("ogre-blank", *IN_VIEW)
    browser.get(game.file("report").as_uri())
    tap(browser, "#cover [data-do=tour]")
    see(browser, "STEP 4 OF", "#stage")
    for key, step in ((Keys.HOME + Keys.RIGHT, 1), ("]", 4), (Keys.DOWN, 6), (Keys.LEFT, 5), (Keys.END, 8)):
        ActionChains(browser).send_keys(key).perform()
        assert f"STEP {step} OF 8" in text(browser, "#stage")
    tap(browser, "[data-do=lastTurn]")
    tap(browser, "[data-do=play]")
    see(browser, "STEP 7 OF", "#stage")
    for link, step in ((".timeline a", 4), ("article li a", 4)):
        tap(browser, "[href='#report']")
        see(browser, "Standings")
        tap(browser, link)
        see(browser, f"STEP {step} OF 8 · 1/4 Next turning point › Comment Well shot", "#stage")


def test_a_swipe_moves_it_and_without_scripts_it_is_the_report(new_game, phone):
    page = new_game("ogre-blank", *IN_VIEW).file("report").as_uri()
    phone.get(f"{page}#step-3")
    for kind, points in (
        ("touchStart", [{"x": 300, "y": 300}]),
        ("touchMove", [{"x": 100, "y": 300}]),
        ("touchEnd", []),
    ):
        phone.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    see(phone, "STEP 4 OF", "#stage")
    phone.get("about:blank")
    phone.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        phone.get(page)
    finally:
        phone.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert "Standings" in text(phone) and "Replay" not in text(phone) and "Watch" not in text(phone)


def test_the_button_for_the_next_turning_point_stays_under_the_thumb(new_game, phone):
    lines = [f"award {points} to red" for points in range(1, 13)]
    phone.get(new_game("ogre-blank", *lines, "comment 1 Dawn").file("report").as_uri())
    tap(phone, "#cover [data-do=tour]")
    see(phone, "STEP 1 OF 12", "#stage")
    first = phone.find_element("css selector", "#stage button").location
    tap(phone, "#stage button")
    see(phone, "STEP 10 OF 12", "#stage")
    assert phone.find_element("css selector", "#stage button").location == first


def test_the_card_stays_put_however_long_the_heading_of_a_step(new_game, phone):
    sides = [f"side {name * 9}" for name in "wxy"]
    awards = [f"award 12345 to {name}" for name in ("red", "blue", "wwwwwwwww")]
    game = new_game("ogre-blank", *sides, "last-turn 2", "end", "end", *awards, *["end"] * 4, "finish")
    phone.get(game.file("report").as_uri())
    tops, headings = zip(
        *phone.execute_script(
            """return frames.slice(1).map((_, at) => {
                 show(at + 1);
                 return [find("#stage").offsetTop, find("[data-pane=heading] > div").offsetHeight];
               })"""
        ),
        strict=True,
    )
    assert len(set(headings)) > 1 == len(set(tops))
