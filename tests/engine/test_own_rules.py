"""A scenario's own devices: tables, cards, face-down units and counters, in both games."""

import pytest

from refconsole.commands.plain_text import party_page
from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import PUBLIC, Viewer
from refconsole.play.changes import changes
from refconsole.play.replay import Replay
from refconsole.play.seats.asked import asked_of
from refconsole.play.view import GameView
from refconsole.web.report.history import by_turn, history_of
from support.game_driver import GameDriver
from support.scenario_faults import checked

OGRE = """\
game = "ogre"
title = "Own"
sides = [{ name = "red", players = ["ann"] }, { name = "blue", players = ["bob"], allowed = ["hvy"] }]
forces = [{ to = "ann", type = "mk3" }, { to = "bob", type = "hvy", count = 2 }]
"""
SKIRMISH = """\
game = "skirmish"
title = "Own"
sides = [{ name = "party", players = ["ann"] }, { name = "foes" }]
forces = [{ to = "ann", type = "character", as = "kay" }, { to = "foes", type = "opponent", as = "orc" }]
"""
DECK = "[[tables]]\nname = 'deck'\n" + "".join(
    f"[[tables.rows]]\ndo = ['award {n}00 to red', 'set ogre1.treads -1d6']\n" for n in range(1, 10)
)
CARDS = "".join(
    f"[[objectives]]\nname = 'card{n}'\ndeck = 'orders'\nwhen = 'awarded'\npoints = {n}\n"
    for n in range(1, 10)
)
AMMO = 'counters = [{ name = "ammo", units = ["%s"], start = 1, spent_by = ["%s"] }]'


def table(*commands, name="luck", more=""):
    do = ", ".join(f'"{command}"' for command in commands)
    return f'[[tables]]\nname = "{name}"\nroll = "1d6"\n{more}\nrows = [{{ on = "1-5", do = [{do}] }}]\n'


@pytest.fixture
def start(tmp_path):
    def start(text, *lines, base=OGRE, seed=1):
        (tmp_path / "own.toml").write_text(base + text, encoding="utf-8")
        return GameDriver(tmp_path / "own.toml", *lines, seed=seed)

    return start


def view(game, viewer=PUBLIC, step=None):
    return GameView.of(game.host.record, game.host.play.timeline, viewer, step)


def read(game, viewer=PUBLIC):
    seen = view(game, viewer)
    return " ".join(entry.text for step in seen.line for entry in seen.sentences(step))


def test_a_draw_asks_for_its_commands_dice_and_makes_one_step(start):
    game = start(table("set ogre1.treads -2d6", "award 1d6 to {for}"))
    game.ask("draw luck for bob")
    game.ask("2")
    game.refuse("9 9", "not 9")
    game.do("3 4 5")
    assert (game["ogre1.treads"], game["score.blue"], game["step"]) == (38, 5, 1)


def test_a_command_that_no_longer_fits_leaves_no_trace_and_the_rest_go_on(start):
    game = start(table("destroy hvy1 hvy2", "award 1 to {for}"), "remove hvy2")
    assert "Not done: destroy hvy1 hvy2" in game.do("draw luck 1")
    game.do("undo 2", "destroy hvy2", "draw luck 1")
    assert (game["hvy1.status"], game["score.red"]) == ("active", 7)
    assert "Not done" not in read(game)


def test_harm_from_a_table_scores_only_for_an_attacker_that_it_names(start):
    game = start(table("destroy hvy1", "destroy hvy2 by ogre1"), "draw luck 1")
    assert game["score.red"] == 6


def test_a_reminder_can_draw_again_and_again_in_a_skirmish(start):
    reminder = "reminders = [{ turn = 2, every = 2, do = ['draw luck'] }]\n"
    game = start(reminder + table("hurt kay 1", "effect kay dazed", "hurt kay 1d6"), base=SKIRMISH)
    game.do("end 1 2", "end", "end 6", "end", "end 1 1")
    assert game["kay.vitality"] == 6
    assert len(game["kay.effects"]) == 2


def test_a_side_whose_waves_have_all_come_is_not_waited_for(start):
    wave = (
        "reinforcements = [{ to = 'blue', every = 1, table = [{ type = 'gev', as = 'scout', once = true }] }]"
    )
    game = start(wave + "\nvictory = { ends_without = ['blue'] }", "end", "destroy scout hvy1-2")
    assert game["winner"] == "red"


@pytest.mark.parametrize("correction", ["amend 2 roll 5", "amend 2 draw deck for blue", "delete 1"])
@pytest.mark.parametrize("seed", range(3))
def test_a_correction_draws_the_same_card(start, correction, seed):
    game = start(DECK, "draw deck 1", seed=seed)
    first = game["score.red"]
    game.do("draw deck 1")
    second = game["score.red"] - first
    game.do(correction)
    assert game["score.red"] == second + first * (correction != "delete 1")


def test_a_deal_that_is_done_again_gives_the_same_cards_or_waits(start):
    game = start(CARDS, "note first", "deal orders to ann ann bob")
    cards = game.host.state.scenario.objectives
    game.do("delete 1")
    assert game.host.state.scenario.objectives == cards
    game.host.submit(f"insert 0 deal {next(card.name for card in cards if card.owner == 'ann')} to bob")
    assert game["unfinished"] == 1


def test_a_card_is_known_to_its_holder_alone_and_an_undealt_one_to_nobody(start):
    game = start(CARDS, "deal card3 to ann", "award card3", "rename ann Cy")
    game.refuse("award card4", "has not been dealt")
    assert [each.name for each in view(game, Viewer("red", "cy")).state.scenario.objectives] == ["card3"]
    assert "card" not in read(game, Viewer("blue", "bob"))
    game.do("finish")
    assert [each.name for each in view(game).state.scenario.objectives] == ["card3"]


def test_face_down_forces_that_share_a_label_are_shuffled(start):
    forces = [
        f'{{ to = "red", type = "{code}", as = "site", face_down = true }}' for code in ("cp", "hwz", "lt")
    ]
    base = OGRE.replace("forces = [", f"forces = [{', '.join(forces)}, ")
    games = [start("", base=base, seed=seed) for seed in range(12)]
    assert {game["site1.type"] for game in games} == {"cp", "hwz", "lt"}
    assert all(list(game["units"])[:3] == ["site1", "site2", "site3"] for game in games)


@pytest.mark.parametrize(
    "line",
    [
        "fire ogre1.main at unknown1 1",
        "fire unknown1 at ogre1.treads 1 force",
        "overrun ogre1 at unknown1",
        "disable unknown1",
        "destroy ogre1.main by unknown1",
        "reveal all",
    ],
)
def test_a_face_down_unit_turns_up_when_it_fights(start, line):
    game = start("", "add hvy to blue face-down")
    assert describe_state(view(game).state, 0)["units"]["unknown1"]["type"] == "unknown"
    game.do(line)
    assert describe_state(view(game).state, 0)["units"]["unknown1"]["type"] == "hvy"


def test_a_unit_that_is_face_down_now_always_was_but_its_own_side_knows_it(start):
    game = start("", "add hvy to blue as x", "add hvy to blue as y face-down", "hide x face-down", "hide y")
    assert [list(view(game, step=step).state.unknown) for step in (2, 4)] == [["x"], ["x"]]
    assert view(game, Viewer("blue")).state.units["x"].type == "hvy"


def test_a_counter_is_spent_in_a_skirmish_and_stops_only_its_own_actions(start):
    game = start(AMMO % ("character", "shoot"), "shoot kay at orc 19", "end", base=SKIRMISH)
    game.refuse("shoot kay at orc 19", "kay has no ammo left")
    game.do("strike kay at orc 19")
    before = game.host.state
    game.do("set kay.ammo +1d6 4")
    assert changes(before, game.host.state) == ["kay ammo from 0 to 4"]
    assert game["kay.counters"] == {"ammo": 4}
    game.refuse("set orc.ammo 1", "orc has no ammo")


def test_a_counter_is_carried_by_export(start, tmp_path):
    game = start(AMMO % ("hvy1", "fire"), "set blue.ammo 7", f'export blue to "{tmp_path / "blue.csv"}"')
    game = start(AMMO % ("hvy", "fire"), f'import "{tmp_path / "blue.csv"}"')
    assert [game[f"hvy{number}.counters.ammo"] for number in (1, 3, 4)] == [1, 7, 1]


def test_a_condition_can_be_lengthened_and_taken_off(start):
    game = start("", "effect hvy1-2 jammed turns 1", "set e2.turns 2", "end", "end")
    assert (game["hvy1.effects"], game["hvy2.effects"][0]["rounds"]) == ([], 1)
    game.do("unmark blue jammed")
    assert game["hvy2.effects"] == []


def test_a_roll_never_overfills_a_track(start):
    game = start("", "set ogre1.treads 44", "set ogre1.treads +1d6 6", "add mk1 to red with treads 1d100 99")
    assert (game["ogre1.treads"], game["ogre2.treads"]) == (45, 18)


def test_a_player_who_walks_up_has_a_budget_and_only_the_allowed_types(start):
    game = start("", "player Cy Young on blue budget 10", "add hvy to cy-young")
    game.refuse("add gev to cy-young", "blue may add only hvy")
    assert "2 over the budget" in game.host.submit("add hvy to cy-young").notice
    game.do("player cy-young on blue budget 12", "rename cy-young Di")
    assert game["budgets.di"] == {"used": 12, "allowed": 12}


CHAIN = "".join(table(f"draw t{n + 1}", name=f"t{n}") for n in range(5)) + table(name="t5")
FAN = table(*["draw t1"] * 15, name="t0") + table(*["note x"] * 15, name="t1")


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (table("export red to x.csv"), 9, "export is no action of the game"),
        (table("import x.csv"), 9, "import is no action of the game"),
        (table("serve"), 9, "serve is no action of the game"),
        (table("option phones trusted"), 9, "only the referee decides what phones may do"),
        (table("undo"), 9, "undo is no action of the game"),
        (table("end"), 9, "only the referee moves the game on"),
        (table("set ogre1.treads -1d6 roll 4"), 9, "Leave out 4"),
        (table("destroy hvy9"), 9, "no unit 'hvy9'"),
        (table("dr fate for {for}") + table("draw luck", name="fate"), 14, "luck, which draws fate, which"),
        (CHAIN, 5, "6 tables deep; the limit is 5"),
        (FAN, 5, "256 rows and commands at once; the limit is 200"),
        ("setup = [%s]\n" % ('"draw luck", ' * 101) + table("note x"), 5, "the limit is 200"),
        (table("add 1000 lt", *["note x"] * 100), 9, "times 1,003 units; the limit is 100,000"),
        (table() + table(), 11, "names another table"),
        ("tables = [{ name = 'a', rows = [{ on = 1 }] }]", 5, "Nothing is rolled"),
        ("reminders = [{ turn = 2, do = ['draw luck'] }]", 5, "no table 'luck'"),
        ("objectives = [{ name = 'a', when = 'awarded', points = 1 }]", 5, "It needs for"),
        (CARDS.replace("deck =", "for = 'red'\ndeck =", 1), 8, "either for or deck"),
        (CARDS.replace("card2'\ndeck = 'orders", "card1'\ndeck = 'other"), 12, "Another deck has a card"),
        (AMMO % ("hvy", "frie"), 5, "Did you mean fire"),
        (AMMO.replace("ammo", "treads") % ("hvy", "fire"), 5, "already uses the word treads"),
    ],
)
def test_check_names_the_line_of_a_faulty_device(text, line, reason):
    (fault,) = checked(OGRE + text)[1]
    assert fault.line == line
    assert reason in fault.reason


def test_a_command_may_name_what_another_adds():
    text = "objectives = [{ name = 'a', for = 'red', when = 'destroyed', units = ['spy'], points = 1 }]\n"
    text += table("set spy.defense 1") + table("add lt to blue as spy", name="other")
    assert checked(OGRE + text)[1] == []


def test_reminders_that_fall_due_together_stop_at_the_limit(start):
    reminder = "{ turn = 2, do = [%s] }" % ("'award 1 to red', " * 150)
    game = start(f"reminders = [{reminder}, {reminder}]", "end")
    assert "asks too much of one step" in game.do("end")
    assert (game["score.red"], game["turn"]) == (200, 2)


@pytest.mark.parametrize("secret", ["true", "false"])
def test_whoever_ends_a_round_is_not_asked_for_the_scenarios_dice(start, secret):
    reminder = f"reminders = [{{ turn = 2, secret = {secret}, do = ['draw luck'] }}]\n"
    base = SKIRMISH.replace('{ name = "foes" }', '{ name = "foes", players = ["bob"] }')
    game = start(reminder + table("hurt kay 1d6"), "give orc to bob", "invite all", "next", base=base)
    seating = game.host.phones.seating
    for line in ("next", "3"):
        game.host.submit(line)
        assert game.host.question
        assert not any(asked_of(seating, seating.seat(player)) for player in ("ann", "bob"))


def test_a_secret_table_keeps_the_reason_for_its_points(start):
    game = start(table("award 5 to red for the bribe", more="secret = true"), "draw luck 3")
    seen = view(game).state
    assert seen.points["red"] == 5 and "bribe" not in str(seen.earned)
    assert "bribe" in game.host.record.entries[-1].log[-1].text


def test_a_sides_status_lists_its_face_down_units(start):
    game = start("", "add hvy to bob face-down")
    assert "unknown1" in [row[0] for row in party_page(view(game).state, "bob").rows]


def test_a_players_replay_ends_on_the_board_that_a_secret_table_left(start):
    game = start(table("set ogre1.treads -2", more="secret = true"), "note all is quiet", "draw luck 3")
    replay = Replay(game.host.record, game.host.play.timeline, game.host.record.head, PUBLIC)
    assert replay.game_view.state.units["ogre1"].treads == view(game).state.units["ogre1"].treads == 43


def test_the_log_warns_the_referee_of_a_draw_or_a_card_that_is_secret():
    game = GameDriver("shell-game")
    assert "Signals (secret): Tell one raider" in game.do("draw signals roll 1")
    assert "Fortune: A convoy" in game.do("draw fortune roll 1")
    assert "Secretly dealt to north: lookout" in game.do("deal lookout to north")


def test_a_question_names_the_table_or_reminder_that_asks_it(start):
    text = "reminders = [{ turn = 2, do = ['draw luck'] }]\n" + table("draw fate")
    game = start(text + table("add 1d6 lt", name="fate"), "end")
    assert game.ask("end").prompt == "Reminder: Luck for red. Roll 1d6."
    assert game.preview("1").readings == ("luck rolled 1: draw fate",)
    assert game.ask("1").prompt == "Luck: Fate for red. Roll 1d6."
    assert game.ask("1").prompt == "Fate: How many lt come. Roll 1d6."


def test_the_report_books_what_a_table_does_as_a_turn_begins_to_that_turn(start):
    text = "reminders = [{ turn = 2, do = ['draw luck'] }]\n"
    text += table("award 5 to red", "destroy hvy1 by ogre1", "set ogre1.treads -1")
    _, first, second = by_turn(history_of(view(start(text, "award 1 to red", "end", "end 1"))))
    assert [turn[-1].points["red"] for turn in (first, second)] == [1, 12]
    (opening,) = second
    assert [(loss.unit.label, loss.turn.number) for loss in opening.losses] == [("hvy1", 2)]
    assert "ogre1" in opening.gauges


def test_an_objective_met_by_the_shot_that_ends_a_round_is_booked_to_that_round(start):
    text = "objectives = [{ name = 'a', for = 'party', when = 'destroyed', units = ['rat'], points = 50 }]"
    base = SKIRMISH.replace('"orc" }', '"orc" }, { to = "foes", type = "opponent", as = "rat" }')
    lines = ("option auto-next on", "set rat.vitality 1", "set kay.initiative 0", "next", "next")
    game = start(text, *lines, "shoot kay at rat roll 5 4", base=base)
    _, first, second = by_turn(history_of(view(game)))
    assert first[-1].points["party"] == second[-1].points["party"] > 50
