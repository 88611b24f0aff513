"""The pages and the printed documents in real browsers."""

import re
from urllib.parse import urlsplit

import pytest

from support.sweeps import first_of
from web.browsing import PAPERS, assert_fits_the_paper, is_too_wide, open_tab, see, tap, text, titles

BATTLE = ("ogre-blank", "player ann on red", "player bob on blue", "add 2 hvy to ann", "add mk3 to bob")
MARKS = (
    "mk1",
    "mk2",
    "mk3",
    "mk3b",
    "mk4",
    "mk5",
    "mk6",
    "fencer",
    "fencerb",
    "dopp",
    "ninja",
    "vulcan",
    "goliath",
)
ARMOR = ("hvy", "msl", "lt", "shvy", "gev", "hwz", "inf", "mcrl", "laser")
SET_HIDDEN = """
Object.defineProperty(document, "hidden", { value: arguments[0], configurable: true });
document.dispatchEvent(new Event("visibilitychange"));
return document.body.dataset.condition;
"""


def test_a_phone_follows_an_attack_and_an_undo(new_game, serve, phone):
    game = new_game(*BATTLE)
    phone.get(link := serve(game, lan=True).link)
    see(phone, "treads 45 of 45")
    phone.execute_script("window.neverReloaded = true")
    game.do("fire hvy1 at ogre1.treads roll 6")
    see(phone, "treads 41 of 45")
    assert "red 4" in text(phone, "header")
    open_tab(phone, "scores")
    assert re.search(r"1 ann red 4 kills \+4 2 bob blue -4 losses -4", text(phone))
    open_tab(phone, "log")
    assert "rolled 6" in text(phone)
    game.do("undo")
    see(phone, "red 0", "header")
    assert "rolled 6" not in text(phone)
    open_tab(phone, "board")
    assert "treads 45 of 45" in text(phone)
    assert phone.execute_script("return window.neverReloaded")
    loaded = phone.execute_script("return performance.getEntriesByType('resource').map(each => each.name)")
    assert loaded
    assert all(each.startswith(link) for each in loaded)
    assert phone.get_log("browser") == []


def test_a_phone_says_when_it_is_stale_and_catches_up_by_itself(new_game, serve, phone):
    game = new_game(*BATTLE)
    server = serve(game, lan=True)
    phone.get(server.link)
    see(phone, "Live", "header")
    server.stop()
    see(phone, "Out of date", "header")
    assert "treads 45 of 45" in text(phone)
    game.do("set ogre1.treads 20")
    serve(game, lan=True, port=urlsplit(server.link).port)
    see(phone, "treads 20 of 45")
    see(phone, "Live", "header")
    assert "Out of date" not in text(phone)


def test_a_phone_remembers_whose_units_to_show_and_loses_those_that_are_hidden(new_game, serve, phone):
    game = new_game(*BATTLE)
    phone.get(serve(game).link)
    open_tab(phone, "mine")
    tap(phone, "[data-owner=ann]")
    phone.refresh()
    see(phone, "hvy2", "#mine")
    assert "ogre1" not in text(phone, "#mine")
    game.do("hide hvy2", "give ogre1 to ann force")
    see(phone, "ogre1", "#mine")
    assert "hvy2" not in phone.page_source


def test_long_and_odd_names_stay_text_and_fit_a_phone(new_game, serve, phone):
    game, name = new_game(*BATTLE), "<img src=x onerror=alert(1)>" + "W" * 30
    phone.get(serve(game).link)
    game.do(f"player {'w' * 24} on blue", f"add mk6 to {'w' * 24} as {'m' * 24}", f"note {'W' * 500}")
    game.do(f"rename ogre1 {name}", f"destroy hvy2 by {'m' * 24}", f"rename hvy1 {name}")
    see(phone, f"hvy1 {name}")
    for tab in ("mine", "log", "scores", "board"):
        open_tab(phone, tab)
        if tab == "mine":
            tap(phone, f"[data-owner={'w' * 24}]")
        assert not is_too_wide(phone, 360), tab
    assert not phone.find_elements("tag name", "img")
    phone.get(game.file("report").as_uri())
    assert not is_too_wide(phone, 360)


@PAPERS
def test_a_skirmishs_sheets_take_one_page_each(new_game, printed, browser, paper):
    pages = printed(new_game("ambush").file("sheets"), *paper)
    assert titles(pages) == ["Ambush", "captain", "muscle", "medic", "overlord", "Rules", "Base"]
    assert_fits_the_paper(browser)


@PAPERS
def test_a_big_battles_sheets_have_every_unit_and_its_rules_fit_one_page(new_game, printed, browser, paper):
    players = [f"p{letter}" for letter in "abcdefghi"]
    game = new_game(
        "ogre-blank", *(f"player {name} on {('red', 'blue')[at % 2]}" for at, name in enumerate(players))
    )
    game.do(*(f"add {mark} to {players[at % 9]}" for at, mark in enumerate(MARKS)))
    game.do(*(f"add 15 {code} to {name}" for code, name in zip(ARMOR, players, strict=True)))
    game.do(*(f"add {monster} to red" for monster in ("mothra", "ghidrah", "godzilla")))
    pages = printed(game.file("sheets"), *paper)
    rules = titles(pages).index("Rules")
    assert titles(pages)[rules + 1] == "Base"
    assert [title for title in dict.fromkeys(titles(pages)) if title in players] == players[::2] + players[
        1::2
    ]
    for part in (pages[1:rules], pages[rules + 1 :]):
        assert set(game.host.state.units) <= set("\n".join(part).split())
    assert_fits_the_paper(browser)


def test_the_scoreboard_follows_the_game_to_its_result_and_keeps_its_secrets(new_game, serve, phone):
    game = new_game(*BATTLE, "add mk5 to bob hidden", "clock 2h")
    phone.get(f"{serve(game, lan=True).link}scoreboard")
    see(phone, "45/45", "body")
    game.do("fire hvy1 at ogre1.treads roll 6")
    see(phone, "41/45", "body")
    assert re.search(r"(2h00|1h59) left RED 4 BLUE 0 1 ann 4 2 bob -4", text(phone, "body"))
    assert "ogre2" not in phone.page_source
    game.do("finish")
    see(phone, "Red wins on points", "body")


def test_each_tab_keeps_its_own_place(new_game, serve, phone):
    game = new_game("big-battle", *(f"note shot {number}" for number in range(40)))
    phone.get(serve(game).link)
    phone.execute_script("scrollTo(0, 900)")
    for tab, place in (("log", 0), ("board", 900), ("log", 300)):
        phone.find_element("css selector", f"nav [href='#{tab}']").click()
        assert phone.execute_script("const place = scrollY; scrollTo(0, 300); return place") == place


def test_reminders_past_the_fourth_are_counted_and_open_rules_stay_open(new_game, serve, phone):
    ailments = ("dazed", "burning", "blinded", "slowed", "deafened", "poisoned")
    game = new_game("ambush", *(f"effect kaylia {name} rounds 3" for name in ailments))
    phone.get(serve(game).link)
    assert text(phone, ".reminders summary") == "2 more"
    assert text(phone, ".reminders").count("kaylia has") == 4
    tap(phone, ".reminders summary")
    assert text(phone, ".reminders").count("kaylia has") == 6
    open_tab(phone, "mine")
    tap(phone, "[data-owner=captain]")
    tap(phone, "#mine [data-unit=kaylia] summary")
    game.do("rename kaylia Kay Lark")
    see(phone, "Kay Lark", "#mine")
    assert phone.find_element("css selector", "#mine [data-unit=kaylia] details").get_property("open")


@pytest.mark.parametrize("tabs", first_of([1, 7]))
def test_a_tab_out_of_sight_frees_its_connection_and_catches_up_when_woken(new_game, serve, phone, tabs):
    game, first, others = new_game(*BATTLE), phone.current_window_handle, set(phone.window_handles)
    phone.get(link := serve(game).link)
    see(phone, "Live", "header")
    try:
        for _ in range(tabs):
            # Under a driver every tab counts as in sight.
            phone.execute_script(SET_HIDDEN, True)
            assert phone.execute_script("return source.readyState === EventSource.CLOSED")
            phone.switch_to.new_window("tab")
            phone.get(link)
            see(phone, "Live", "header")
        game.do("set ogre1.treads 20")
        see(phone, "treads 20 of 45")
    finally:
        for tab in set(phone.window_handles) - others:
            phone.switch_to.window(tab)
            phone.close()
        phone.switch_to.window(first)
    assert "treads 45 of 45" in text(phone)
    assert phone.execute_script(SET_HIDDEN, False) == "checking"
    see(phone, "treads 20 of 45")
    see(phone, "Live", "header")


def test_a_phone_that_has_slept_does_not_call_an_old_board_live(new_game, serve, phone):
    game = new_game(*BATTLE)
    phone.get(serve(game).link)
    see(phone, "Live", "header")
    # As in sleep: the stream dies unsaid, no timer runs out, and the clock goes on.
    phone.execute_script("source.close(); clearTimeout(watchdog); lastHeard = new Date(Date.now() - 60000)")
    game.do("set ogre1.treads 20")
    see(phone, "treads 20 of 45")


def test_my_units_counts_those_yet_to_fire_and_shows_a_lost_squad(new_game, serve, phone):
    game = new_game(*BATTLE, "add inf to ann")
    phone.get(serve(game).link)
    open_tab(phone, "mine")
    tap(phone, "[data-owner=ann]")
    see(phone, "ann · 3 ready", "#mine")
    game.do("fire hvy1 at ogre1.treads roll 1")
    see(phone, "ann · 2 ready", "#mine")
    game.do("end", "fire ogre1.ap*3 at inf1 roll 3")
    see(phone, "2 of 3", "#mine [data-unit=inf1]")


def test_a_skirmishs_cards_are_in_turn_order(new_game, serve, phone):
    game = new_game("ambush")
    phone.get(serve(game).link)
    order = [unit.label for unit in game.host.state.order() if unit.label != "sniper"]
    assert order != [label for label in game.host.state.units if label != "sniper"]
    cards = phone.find_elements("css selector", "#board [data-unit]")
    assert [card.get_attribute("data-unit") for card in cards] == order


def test_players_see_no_prompt_for_the_referee_and_the_result_ends_the_phases(new_game, serve, phone):
    game = new_game(*BATTLE, "fire hvy1 at ogre1.treads roll 6", "fire hvy2 at ogre1.treads roll 6")
    phone.get(serve(game).link)
    assert "fire" in text(phone, "header")
    assert not re.search(r"\b[Tt]ype \w", text(phone))
    game.do("finish")
    see(phone, "Game over", "header")
    assert "fire" not in text(phone, "header")
    open_tab(phone, "scores")
    assert "Red wins on points" in text(phone, "#scores")


@pytest.mark.parametrize("count", first_of([12, 2]))
def test_the_scoreboard_fits_the_longest_names_and_level_players_share_a_place(new_game, serve, phone, count):
    names = [f"{chr(ord('a') + place)}{'W' * 59}" for place in range(count)]
    lines = [f"player {name} on {('red', 'blue')[place % 2]}" for place, name in enumerate(names)]
    game = new_game("ogre-blank", *lines, "add 3 mk3 to red", "add 2 hvy to blue", "clock 2h")
    players = list(game.host.state.players)
    game.do(*(f"award 125 to {player}" for player in players[:2]), "fire ogre1.main at hvy1 roll 6")
    metrics = {"width": 1024, "height": 576, "deviceScaleFactor": 1, "mobile": False}
    phone.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    phone.get(f"{serve(game).link}scoreboard")
    for line, shown in (("note Go", "45/45"), ("finish", "wins")):
        game.do(line)
        see(phone, shown)
        rows = phone.find_elements("css selector", ".players li")
        assert [row.text.split()[0] for row in rows] == ["1", "1", *["3"] * (count - 2)]
        assert all(row.rect["x"] + row.rect["width"] <= 1024 for row in rows)
        assert all(row.rect["y"] + row.rect["height"] <= 576 for row in rows)
