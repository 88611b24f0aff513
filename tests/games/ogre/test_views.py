"""The roster, sheets, reminders and offers."""

from refconsole.commands.complete import next_words
from refconsole.engine.views.filter import ViewFilter
from refconsole.engine.views.viewer import PUBLIC


def shown(referee, view, *arguments):
    state = referee.host.state
    return getattr(state.game.views, view)(state, *arguments)


def offered(referee, head):
    return {each.word: each for each in next_words(head, referee.host.state, referee.host.vocabulary)}


def test_a_row_says_who_is_ready_and_why_a_unit_is_out(board):
    referee = board(
        "2 hvy, inf, gev", "hvy", "move gev1 into forest roll 1", "fire hvy1 inf1*1 at hvy3 in town roll 5"
    )
    statuses = [shown(referee, "row", label).status for label in referee["units"]]
    assert statuses == ["fired", "ready", "2 ready", "disabled by forest", "disabled until 2, town"]
    assert shown(referee, "row", "hvy2").figures == "4/2 D3 M3"


def test_groups_go_by_side_then_player_and_count_who_is_to_fire(board):
    referee = board("truck", "shvy", "player ann on red", "add 3 hvy to ann", "fire hvy1 at shvy1 roll 1")
    assert [(group.title, group.note) for group in shown(referee, "groups")] == [
        *(("red", ""), ("red: ann", "2 of 3 to fire"), ("blue", ""))
    ]


def test_an_ogres_sheet_shows_its_thresholds_and_guns(board):
    referee = board("mk3 with treads 29 sec 3", "shvy", "fire ogre1.sec ogre1.missile at shvy1 roll 1")
    sheet = shown(referee, "sheet", "ogre1")
    assert (sheet.headline, sheet.tracks[0].thresholds, sheet.tracks[0].note) == (
        "move 2 of 3",
        (30, 15),
        "slows at 15",
    )
    boxes = {each.name: (each.ready, each.spent, each.lost) for each in sheet.boxes}
    assert boxes == {"main": (1, 0, 0), "sec": (2, 1, 1), "ap": (8, 0, 0), "missile": (1, 0, 1)}


def test_every_ogre_and_monster_fits_one_short_line(board):
    rules = board().host.state.rules
    referee = board(",".join([*rules.ogres, *rules.monsters]))
    assert max(len(shown(referee, "sheet", label).brief) for label in shown(referee, "featured")) <= 30


def test_a_monsters_track_marks_where_it_slows_and_loses_heads(board):
    referee = board("ghidrah with mode air")
    assert shown(referee, "sheet", "ghidrah").tracks[0].thresholds == (45, 40, 30, 20, 15)


def test_reminders_follow_the_phase(board):
    referee = board("gev, mothra with body 50, mk3 with webbed 2", "hvy")
    assert list(shown(referee, "reminders")) == ["May struggle free: ogre1."]
    referee.do("web mothra at hvy1")
    assert list(shown(referee, "reminders")) == ["Yet to fire: gev1 and ogre1."]
    referee.do("next")
    assert list(shown(referee, "reminders")) == [
        "To regenerate as the turn ends: mothra.",
        "Second move: gev1 and mothra.",
        "To roll for recovery next: hvy1.",
    ]


def test_offers_list_what_is_legal_with_its_stock_and_odds(board):
    referee = board("mk3, hvy", "gev, mk1", "fire hvy1 ogre1.sec at ogre2.main roll 1")
    attackers = offered(referee, "fire ")
    assert {word: each.stock for word, each in attackers.items()} == {
        "ogre1.main": 1,
        "ogre1.sec": 3,
        "ogre1.missile": 2,
    }
    targets = offered(referee, "fire ogre1.main at ")
    assert {word: each.note for word, each in targets.items()} == {
        "gev1": "2-1",
        "ogre2.treads": "1-1",
        "ogre2.main": "1-1",
        "ogre2.ap": "4-1",
    }


def test_a_blasts_offers_alternate_units_and_ranges(board):
    referee = board("mcrl", "hvy", "launch mcrl1")
    assert "hvy1" in offered(referee, "blast cm1 at ")
    assert "range" in offered(referee, "blast cm1 at hvy1 ")
    assert "2" in offered(referee, "blast cm1 at hvy1 range ")


def test_no_public_view_tells_of_a_hidden_unit(board):
    referee = board("gevpc as ghost, inf, mothra as phantom, gev", "2 hvy", "mount inf1 on ghost")
    referee.do("spray phantom at hvy2 gev1 roll 6 6", "overrun ghost at hvy1", "hide ghost phantom")
    state = ViewFilter(referee.host.state, PUBLIC).board(referee.host.state)
    game = state.game
    views = [
        game.views.groups(state),
        list(game.views.reminders(state)),
        game.views.describe(state),
        game.references(state, in_play_only=True),
    ]
    views += [
        view(state, label)
        for label in state.units
        for view in (game.views.row, game.views.sheet, game.views.describe_unit)
    ]
    assert "ghost" not in repr(views)
    assert "phantom" not in repr(views)
    assert "monsters" not in [each.topic for each in views[3]]


def test_offers_leave_out_a_weapon_that_those_already_chosen_use_up(board):
    referee = board("hwt, ghidrah", "hvy")
    assert offered(referee, "fire hwt1*2 ")["hwt1.heavy"].stock == 1
    assert "hwt1.heavy" not in offered(referee, "fire hwt1 ")
    referee.do("overrun ghidrah at hvy1", "next")
    assert "ghidrah.stomp" in offered(referee, "fire ")
    assert "ghidrah.stomp" not in offered(referee, "fire ghidrah.head ")


def test_a_long_list_of_units_ends_in_a_count_of_units_or_goes_by_player(board):
    referee = board("30 hvy", "gev", "remove hvy2 hvy4 hvy6 hvy8 hvy10 hvy12 hvy14 hvy16", "next")
    game = referee.host.state.game
    assert next(game.views.reminders(referee.host.state)).endswith("hvy13 and 15 more.")
    referee.do("player ann on red", "give hvy20-30 to ann")
    assert list(game.views.reminders(referee.host.state)) == ["Yet to fire: red 11, ann 11."]


def test_units_that_look_alike_are_told_apart_by_their_shots_and_counters(custom):
    ammunition = '[[counters]]\nname = "ammo"\nstart = 1\nspent_by = ["fire"]\n'
    referee = custom(ammunition, "add 4 hvy to red", "add mk5 to blue", "fire hvy1 at ogre1.treads 1")
    referee.do("set hvy1.ammo 1", "set hvy3.ammo 0")
    assert "Not fired: hvy2 and hvy4." in referee.do("end")
