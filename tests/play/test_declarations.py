"""A declaration from a phone, on its way to a step."""

import pytest

from refconsole.host.phones.messages import AskForSeat
from refconsole.play.seats.outcomes import recent_outcomes
from support.game_driver import GameDriver
from support.phones import DirectPhone

BATTLE = (
    "player ann on red",
    "player bob on red",
    "player cy on blue",
    "add 2 hvy to ann",
    "add 2 hvy to bob",
    "add mk3 to cy",
    "add 2 gev to cy",
)
FIGHT = (
    "player ann on party",
    "player gm on foes",
    "add character to ann as kay with agility 12 physique 14 shield true vitality 20",
    "add 2 opponent to gm as merc with vitality 20",
)


class Table:
    def __init__(self, scenario, *lines):
        self.game = GameDriver(scenario, *lines)
        self.host = self.game.host
        for player in self.host.state.players:
            setattr(self, player, DirectPhone(self.host, player))

    def do(self, *lines):
        for line in lines:
            reply = self.host.submit(line)
            assert reply.ok, f"{line}: {reply.error}"
        return reply

    @property
    def queue(self):
        return self.do("queue").queue

    def status(self, label):
        return self.host.state.units[label].status

    @property
    def discarded(self):
        return [
            (each.command, *(answer.value for answer in each.answers)) for each in self.host.record.discarded
        ]


@pytest.fixture
def battle():
    return Table("ogre-blank", *BATTLE)


@pytest.fixture
def fight():
    return Table("skirmish-blank", *FIGHT)


def test_an_attack_asks_for_its_die_then_waits_and_is_done_when_approved(battle):
    attack = battle.ann.declare("f hv1 gev1")
    assert (attack["status"], battle.queue) == ("asking", [])
    assert "2-1" in attack["question"]["prompt"]
    assert battle.ann.answer(attack, "4")["status"] == "waiting"
    (row,) = battle.queue
    assert (row["player"], row["command"], row["odds"]["destroyed"]) == (
        "ann",
        "fire hvy1 at gev1 roll 4",
        "1/2",
    )
    assert battle.status("gev1") == "active"
    battle.do("approve")
    done = battle.ann.look(attack)
    assert (done["status"], battle.status("gev1"), battle.queue) == ("done", "destroyed", [])
    assert "gev1 is destroyed" in " ".join(done["log"])


def test_a_bad_die_is_explained_and_the_question_stays(battle):
    attack = battle.ann.declare("fire hvy1 at gev1")
    reply = battle.ann.answer(attack, "9")
    assert (reply["status"], reply["error"]) == ("asking", "A d6 shows 1 to 6, not 9.")


def test_a_rejection_reaches_the_player_with_its_reason_and_its_dice_are_kept(battle):
    attack = battle.ann.declare("fire hvy1 at gev1 roll 6")
    battle.do("reject Out of range")
    assert battle.ann.look(attack)["error"] == "The referee sent it back: Out of range"
    assert battle.ann.declare("fire hvy1 at gev1 roll 6", attack["id"])["status"] == "refused"
    assert (battle.discarded, battle.queue) == ([("fire hvy1 at gev1", 6)], [])


def test_two_players_firing_at_one_ogre_both_land(battle):
    attacks = [
        (battle.ann, "fire hvy1 at ogre1.treads roll 6"),
        (battle.bob, "fire hvy3 at ogre1.treads roll 5"),
    ]
    sent = [(phone, phone.declare(line)) for phone, line in attacks]
    battle.do("approve all")
    assert [phone.look(each)["status"] for phone, each in sent] == ["done", "done"]
    assert battle.host.state.units["ogre1"].treads == 45 - 8


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        ("fire hvy3 at gev1 roll 6", "gev1 is destroyed"),
        ("set gev1.defense 4", "odds or dice have changed"),
        ("fire hvy1 at gev2 roll 1", "has fired"),
        ("give hvy1 to bob", "hvy1 is not yours"),
        ("undo", "gev1"),
    ],
)
def test_an_attack_goes_back_if_the_board_changes_under_it(battle, meanwhile, reason):
    attack = battle.ann.declare("fire hvy1 at gev1 roll 4")
    head = battle.do(meanwhile) and battle.host.record.head
    assert reason in battle.queue[0]["error"]
    battle.do("approve")
    reply = battle.ann.look(attack)
    assert (reply["status"], battle.host.record.head) == ("refused", head)
    assert reason in reply["error"]
    assert battle.discarded == [("fire hvy1 at gev1", 4)]


def test_odds_that_changed_between_the_form_and_the_die_send_it_back(battle):
    reply = battle.ann.post(id="a", command="fire hvy1 at gev1 roll 4", seen=("other",))
    assert (reply["status"], battle.discarded) == ("refused", [("fire hvy1 at gev1", 4)])


def test_an_undo_of_something_else_leaves_a_waiting_declaration_good(battle):
    battle.do("note Something else")
    attack = battle.ann.declare("fire hvy1 at gev1 roll 4")
    battle.do("undo", "approve")
    assert battle.ann.look(attack)["status"] == "done"


def test_a_declaration_that_was_undone_says_so_and_is_not_done_again(battle):
    attack = battle.ann.declare("fire hvy1 at gev1 roll 4")
    battle.do("approve", "undo")
    again = battle.ann.declare("fire hvy1 at gev1 roll 4", attack["id"])
    assert (again["error"], battle.queue) == ("The referee has taken it back.", [])


def test_an_id_cannot_be_used_for_another_command_and_each_seat_has_its_own_ids(battle):
    battle.ann.declare("fire hvy1 at gev1 roll 4", "same")
    assert "another command" in battle.ann.declare("fire hvy2 at gev2 roll 4", "same")["error"]
    assert "status" not in battle.bob.look({"id": "same"})
    assert battle.bob.declare("fire hvy3 at gev2 roll 4", "same")["status"] == "waiting"


def test_an_answer_that_is_sent_twice_with_its_turn_counts_once(battle):
    attack = battle.ann.declare("fire hvy1 hvy2 at ogre1.treads")
    for _ in range(2):
        assert battle.ann.answer(attack, "6", turn=attack["question"]["turn"])["status"] == "asking"
    battle.ann.answer(attack, "back")
    battle.ann.answer(attack, "1 2")
    assert battle.queue[0]["command"].endswith("roll 1 2")


def test_one_that_is_finished_late_joins_the_back_of_the_queue(battle):
    slow = battle.ann.declare("fire hvy1 at gev1")
    battle.bob.declare("fire hvy3 at gev2 roll 1")
    battle.ann.answer(slow, "1")
    assert [row["player"] for row in battle.queue] == ["bob", "ann"]


def test_a_player_can_cancel_what_waits(battle):
    attack = battle.ann.declare("fire hvy1 at gev1 roll 1")
    assert battle.ann.answer(attack, "cancel")["status"] == "refused"
    assert (battle.queue, battle.discarded) == ([], [("fire hvy1 at gev1", 1)])


def test_trusted_players_go_straight_in_unless_they_use_a_team_mates_unit(battle):
    battle.do("option phones trusted")
    assert battle.ann.declare("fire hvy1 at gev1 roll 1")["status"] == "done"
    assert battle.ann.declare("fire hvy2 hvy3 at gev2 roll 1")["status"] == "waiting"
    battle.do("option phones off")
    assert "Call it aloud" in battle.bob.declare("fire hvy4 at gev2 roll 1")["error"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fire hvy3 at gev1 roll 1", "hvy3 is not yours"),
        ("fire hvy1 gev2 at gev1 roll 1", "gev2 is not yours"),
        ("move hvy1 hvy3 into town", "hvy3 is not yours"),
        ("fire hvy1 at hvy3 roll 1 force", "Only the referee can force"),
        ("fire hvy1 at gev1 shift 2 roll 1", "shift is a ruling"),
        ("fire 8 at gev1 roll 1", "units of their own"),
        *(
            (line, "Only the referee can use")
            for line in (
                "next",
                "end turn",
                "undo",
                "set hvy1.attack 9",
                "respawn hvy1",
                "approve",
                "clock off",
                "sheets",
                "invite ann deputy",
                "quit",
                "note Hello",
            )
        ),
    ],
)
def test_what_a_seat_may_not_declare(battle, line, reason):
    before = battle.host.record.head
    reply = battle.ann.declare(line)
    assert (reply["status"], battle.host.record.head, battle.queue) == ("refused", before, [])
    assert reason in reply["error"]


def test_a_step_under_the_referees_question_keeps_it_unless_its_odds_change(battle):
    battle.do("option phones trusted", "fire hvy4 hvy3 at ogre1.treads roll 6")
    battle.ann.declare("fire hvy1 at gev1 roll 6")
    battle.do("5")
    assert battle.host.state.units["ogre1"].treads == 45 - 8
    battle.do("add hvy to red", "fire hvy5 at gev2")
    battle.ann.declare("fire hvy2 at gev2 roll 6")
    assert battle.host.question is None
    assert "(fire hvy5 at gev2) was cancelled" in battle.host.take_notices()[0]


def test_the_referee_can_approve_with_a_question_open(battle):
    battle.ann.declare("fire hvy1 at gev1 roll 6")
    battle.do("fire hvy3 at gev2", "approve", "6")
    assert (battle.status("gev1"), battle.status("gev2")) == ("destroyed", "destroyed")


def test_an_undo_does_not_take_a_step_that_has_just_come_from_a_phone(battle):
    battle.do("option phones trusted", "note A mistake")
    battle.ann.declare("fire hvy1 at gev1 roll 6")
    assert "has just come from a phone" in battle.host.submit("undo").error
    assert battle.status("gev1") == "destroyed"
    battle.do("undo")
    assert battle.status("gev1") == "active"


def test_every_declaration_waits_while_a_correction_is_unfinished(battle):
    battle.do(
        "option phones trusted", "fire hvy3 at gev2 roll 1", "fire hvy4 at gev2 roll 1", "amend 9 roll 6"
    )
    attack = battle.ann.declare("fire hvy1 at gev1 roll 6")
    assert attack["status"] == "waiting"
    assert "correction is unfinished" in battle.host.submit("approve").error
    battle.do("skip", "approve")
    assert battle.ann.look(attack)["status"] == "done"


def test_console_dice_are_rolled_only_after_approval_and_a_choice_needs_no_second(fight, monkeypatch):
    fight.do("option dice console")
    faces = iter([12, 3])
    monkeypatch.setattr(fight.host.play.rng, "randint", lambda low, high: next(faces))
    attack = fight.ann.declare("shoot kay at merc1")
    assert (attack["status"], "rolled" in str(fight.queue[0]["log"])) == ("waiting", False)
    fight.do("approve")
    assert set(fight.ann.look(attack)["question"]["choices"]) == {"max", "positive", "negative"}
    assert "cannot take it back" in fight.ann.answer(attack, "back")["error"]
    assert "Only the referee" in fight.ann.answer(attack, "cancel")["error"]
    assert fight.ann.answer(attack, "max")["status"] == "done"
    assert fight.host.state.units["merc1"].vitality == 20 - 6 - 3


def test_a_shield_is_asked_of_its_own_player_and_the_attacker_cannot_answer_for_them(fight):
    assert "ann answers for kay" in fight.gm.declare("shoot merc1 at kay roll 19 take 6")["error"]
    attack = fight.gm.declare("shoot merc1 at kay roll 19")
    assert (attack["status"], attack["waits_for"]) == ("waiting", "ann")
    assert fight.gm.answer(attack, "take")["status"] == "waiting"
    (asked,) = fight.ann.state()["asked"]
    assert fight.ann.answer(asked, "block")["question"]["key"] == "block"
    assert "not yours to answer" in fight.ann.answer(asked, "19 1")["error"]
    assert fight.gm.answer(attack, "4")["status"] == "waiting"
    fight.do("approve")
    assert (fight.host.state.units["kay"].vitality, fight.ann.state()["asked"]) == (16, [])


def test_the_referee_can_answer_in_a_players_place(fight):
    attack = fight.gm.declare("shoot merc1 at kay roll 19")
    fight.do("approve", "take")
    assert fight.gm.answer(attack, "5")["status"] == "done"
    assert fight.host.record.entries[-1].actor == "gm"
    cancelled = fight.gm.declare("shoot merc2 at kay roll 19")
    fight.do("approve", "cancel")
    assert fight.gm.look(cancelled)["error"] == "The referee cancelled it."


def test_the_answer_of_a_player_with_no_phone_can_be_passed_on_but_needs_approval(fight):
    fight.do("uninvite ann", "option phones trusted")
    assert fight.gm.declare("shoot merc1 at kay roll 19 take 6")["status"] == "waiting"


def test_a_hidden_attacker_is_not_named_in_the_question_that_it_raises(fight):
    fight.do("add opponent to gm as zulu hidden", "shoot zulu at kay roll 19")
    (asked,) = fight.ann.state()["asked"]
    assert set(asked["choices"]) == {"block", "take"}
    assert "zulu" not in str([asked, fight.ann.answer(asked, "nonsense"), fight.ann.answer(asked, "take")])
    assert fight.host.question.key == "damage"


def test_each_player_rolls_their_own_recovery_in_any_order(battle):
    battle.do(
        "move hvy1 hvy3 into swamp roll 6 6", "end", "move gev1 into forest roll 1", "give gev2 to blue"
    )
    battle.do("move gev2 into forest roll 1", "end", "end")
    assert battle.ann.state()["asked"] == []
    (asked,) = battle.cy.state()["asked"]
    assert "gev2" not in asked["prompt"]
    assert "not a die" in battle.cy.answer(asked, "gev2=1")["error"]
    assert battle.cy.answer(asked, "2")["status"] == "done"
    assert "gev2" in battle.host.question.prompt


def test_a_player_passes_only_their_own_turn_in_a_skirmish(fight):
    fight.do("option phones trusted")
    assert "kay is not yours" in fight.gm.declare("next")["error"]
    assert fight.ann.declare("next")["status"] == "done"


def test_a_deputy_acts_for_any_unit_forces_and_approves_but_keeps_no_books(battle):
    deputy = DirectPhone(battle.host, "bob", "deputy")
    assert deputy.declare("fire gev1 at hvy4 roll 1 force")["status"] == "done"
    attack = battle.ann.declare("fire hvy1 at gev1 roll 6")
    battle.ann.declare("fire hvy2 at gev2 roll 6")
    for _ in range(2):
        assert deputy.declare("approve", "once")["status"] == "done"
    assert (battle.ann.look(attack)["status"], len(battle.queue)) == ("done", 1)
    assert [deputy.declare(line)["status"] for line in ("undo", "end", "hide gev2")] == ["refused"] * 3


def test_a_deputy_is_told_nothing_of_a_hidden_enemys_declaration(battle):
    battle.do("add hvy to cy as zulu hidden", "end")
    deputy = DirectPhone(battle.host, "bob", "deputy")
    battle.cy.declare("fire zulu at hvy1 roll 6")
    assert (deputy.declare("queue")["log"], deputy.declare("approve")["error"]) == ([], "Nothing is waiting.")


@pytest.mark.parametrize("line", ["uninvite ann", "remove ann", "rename ann Dora"])
def test_a_link_ends_with_its_invitation_or_its_players_seat(battle, line):
    battle.do(line)
    assert "Nothing is here" in battle.ann.declare("fire hvy1 at gev1 roll 6")["error"]


def test_a_seat_can_have_only_so_many_declarations_open(battle):
    battle.do("add 41 lt to ann")
    replies = [battle.ann.declare(f"fire lt{each + 1} at gev1 roll 1") for each in range(41)]
    assert [each["status"] for each in replies] == ["waiting"] * 40 + ["refused"]


def test_a_waiting_pass_does_not_pass_the_next_combatants_turn_too(fight):
    fight.do("next")
    passing = fight.gm.declare("next")
    fight.do("next force")
    assert (fight.host.state.current, fight.gm.look(passing)["status"]) == ("merc2", "refused")


def test_a_difficulty_from_a_trusted_player_waits_for_the_referee(fight):
    fight.do("option phones trusted")
    assert fight.ann.declare("shoot kay at merc1 difficulty 1 roll 19")["status"] == "waiting"


def recent(table, player):
    seating = table.host.phones.seating
    return [(each.status, each.error) for each in recent_outcomes(seating, seating.seat(player), 5)]


def test_a_declaration_that_the_referee_is_answering_is_not_recorded_as_cancelled(fight):
    fight.gm.declare("shoot merc1 at kay roll 19")
    fight.do("approve")
    assert recent(fight, "gm") == [("waiting", "")]
    fight.do("take 5")
    assert (recent(fight, "gm"), fight.host.record.seats.closed) == ([("done", "")], ())


def test_a_step_that_cancels_the_referees_question_tells_its_player_the_true_reason(fight):
    attack = fight.gm.declare("shoot merc1 at kay roll 19")
    fight.do("approve")
    DirectPhone(fight.host, "ann").declare("flee kay")
    fight.do(f"approve {fight.queue[-1]['number']}")
    assert fight.host.question is None
    assert "odds or dice have changed" in fight.gm.look(attack)["error"]
    assert fight.discarded == [("shoot merc1 at kay", 19)]


def test_a_unit_that_goes_to_a_team_mate_in_mid_attack_makes_it_wait_for_the_referee(battle):
    battle.do("option phones trusted")
    attack = battle.ann.declare("fire hvy1 hvy2 at gev1")
    battle.do("give hvy2 to bob")
    assert battle.ann.answer(attack, "4")["status"] == "waiting"


def test_a_declaration_answered_by_its_questions_id_is_followed_to_its_end_by_that_id(battle):
    asked = battle.ann.declare("fire hvy1 at gev1")["question"]
    assert battle.ann.answer(asked, "4")["status"] == "waiting"
    battle.do("approve")
    assert battle.ann.look(asked)["status"] == "done"


def test_a_die_that_arrives_after_the_odds_have_changed_is_listed_as_discarded(battle):
    attack = battle.ann.declare("fire hvy1 at gev1")
    battle.do("set gev1.defense 4")
    assert battle.ann.answer(attack, "1")["status"] == "refused"
    assert battle.discarded == [("fire hvy1 at gev1", 1)]


def test_approve_all_during_a_correction_is_refused_before_it_gives_out_a_seat(battle):
    battle.do("uninvite cy", "fire hvy3 at gev2 roll 1", "fire hvy4 at gev2 roll 1", "amend 8 roll 6")
    request = AskForSeat("x" * 20, "cy")
    battle.host.phones.respond(request)
    battle.ann.declare("fire hvy1 at gev1 roll 6")
    assert "correction is unfinished" in battle.host.submit("approve all").error
    assert battle.host.phones.respond(request).body == {"status": "waiting"}


def test_a_unit_cannot_declare_again_while_it_waits_and_the_second_die_is_discarded(battle):
    first = battle.ann.declare("fire hvy1 at gev1 roll 1")
    for line in ("fire hvy1 at gev2 roll 6", "fire hvy2 hvy1 at gev2", "move hvy1 into town"):
        assert "hvy1 is already in a declaration" in battle.ann.declare(line)["error"]
    assert "hvy1 is already" in battle.bob.declare("fire hvy3 hvy1 at gev2")["error"]
    battle.ann.answer(first, "cancel")
    assert battle.ann.declare("fire hvy1 at gev2 roll 5")["status"] == "waiting"
    assert battle.discarded == [("fire hvy1 at gev2", 6), ("fire hvy1 at gev1", 1)]


def test_an_ogre_declares_each_of_its_guns_once(battle):
    battle.do("end")
    guns = ["main", "secondary*3", "main", "secondary*2", "secondary"]
    replies = [battle.cy.declare(f"fire ogre1.{gun} at hvy1 roll 1")["status"] for gun in guns[:1]]
    replies += [battle.cy.declare(f"fire ogre1.{gun} at hvy2")["status"] for gun in guns[1:]]
    assert replies == ["waiting", "asking", "refused", "refused", "asking"]


def test_a_combatant_declares_one_attack_or_its_burst_and_can_then_end_its_turn(fight):
    lines = ["shoot kay at merc1 shots 2 roll 20", "shoot kay at merc2", "shoot kay at merc2", "next", "next"]
    statuses = [fight.ann.declare(line.replace("20", "19"))["status"] for line in lines]
    assert statuses == ["waiting", "asking", "refused", "waiting", "refused"]


def test_one_that_no_longer_fits_gives_way_to_its_units_next(battle):
    first = battle.ann.declare("fire hvy1 at gev1 roll 1")
    battle.do("destroy gev1")
    assert battle.ann.declare("fire hvy1 at gev2 roll 2")["status"] == "waiting"
    assert (battle.ann.look(first)["status"], len(battle.queue)) == ("refused", 1)


@pytest.mark.parametrize("line", ["end", "finish", "next", "encounter", "encounter The Cellar"])
def test_the_game_moves_on_over_a_waiting_declaration_only_by_force(fight, line):
    attack = fight.ann.declare("shoot kay at merc1 roll 19")
    for refusal in (fight.host.preview(line).error, fight.host.submit(line).error):
        assert "1 (ann: shoot kay at merc1) still waits" in refusal
    assert "Sent back to ann" in fight.do(f"{line} force").notice
    assert (fight.ann.look(attack)["status"], fight.discarded) == ("refused", [("shoot kay at merc1", 19)])
    assert "force" not in fight.host.state.encounter_title


def test_only_the_next_that_ends_an_ogre_turn_is_refused(battle):
    battle.ann.declare("fire hvy1 at gev1 roll 1")
    battle.do("next", "next")
    assert "still waits" in battle.host.submit("next").error


def test_a_players_pass_waits_behind_their_attack(fight):
    fight.ann.declare("shoot kay at merc1 roll 19")
    fight.ann.declare("next")
    assert "waits behind" in fight.do("approve 2").notice
    fight.do("approve all")
    assert [entry.command for entry in fight.host.record.entries[-2:]] == ["shoot kay at merc1", "next"]


def test_only_the_party_that_fires_can_end_its_round_of_an_overrun(battle):
    battle.do("option phones trusted", "overrun hvy1 at gev1")
    assert "gev1 is not yours" in battle.ann.declare("next")["error"]
    assert battle.cy.declare("next")["status"] == "done"
    assert battle.host.state.overrun.round == 2


def test_an_amended_attack_is_done_with_its_new_result(battle):
    attack = battle.ann.declare("fire hvy1 at gev1 roll 1")
    battle.do("approve", "note Later", "amend 8 roll 6")
    assert "gev1 is destroyed" in " ".join(battle.ann.look(attack)["log"])
    battle.do("delete 10")
    assert recent(battle, "ann") == [("refused", "The referee has taken it back.")]


def test_an_attack_is_not_shown_as_taken_back_when_a_correction_before_it_is_undone(battle):
    battle.ann.declare("fire hvy1 at gev1 roll 1")
    battle.do("approve", "end", "end", "insert 7 note Earlier", "undo")
    assert recent(battle, "ann") == []


def test_being_done_outlasts_the_approval_of_a_shot_and_the_queue_says_who_is_not(battle):
    battle.ann.declare("fire hvy1 at gev1 roll 1")
    battle.ann.declare("done")
    battle.do("approve")
    assert battle.do("queue").pages[0].notes[-1] == "Not done: bob."
    battle.do("next")
    assert battle.do("queue").pages[0].notes[-1] == "Not done: ann and bob."


def test_a_deputy_passes_only_their_own_turn(fight, battle):
    assert "kay is not yours" in DirectPhone(fight.host, "gm", "deputy").declare("next")["error"]
    assert DirectPhone(battle.host, "ann", "deputy").declare("next")["status"] == "refused"


def test_a_number_that_no_declaration_has_is_part_of_the_reason(battle):
    attack = battle.ann.declare("fire hvy1 at gev1 roll 1")
    assert "6 is not waiting" in battle.host.submit("reject 6").error
    battle.do("reject 6 hexes is too far")
    assert battle.ann.look(attack)["error"].endswith(": 6 hexes is too far")


def test_a_newcomer_never_gets_the_seat_of_somebody_with_the_same_name(battle):
    def ask(given_id, name, side=None):
        return battle.host.phones.respond(AskForSeat(given_id * 16, name, side)).body

    battle.do("uninvite cy")
    assert "is taken" in ask("a", "Cy", "red")["error"]
    requests = [("b", "Dee", "red"), ("c", "dee", "blue"), ("d", "Cy")]
    assert [ask(*each)["status"] for each in requests] == ["waiting"] * 3
    battle.do("approve all")
    assert [ask(*each)["status"] for each in requests] == ["done", "refused", "done"]


def test_a_correction_that_stops_before_a_players_arrival_only_pauses_their_link(battle):
    battle.do("fire hvy1 at gev1 roll 1", "fire hvy2 at gev1 roll 1", "player dee on red")
    dee = DirectPhone(battle.host, "dee")
    battle.do("amend 8 roll 6")
    assert "correcting" in dee.declare("done")["error"]
    battle.do("skip")
    assert dee.declare("done")["status"] == "done"
