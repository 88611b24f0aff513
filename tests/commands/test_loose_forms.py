"""Lines as people type them without looking anything up."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refconsole.commands.complete import next_words
from refconsole.commands.parse import parse
from refconsole.engine.refusal import Refusal
from refconsole.engine.views.reminders import reminders
from support.game_driver import GameDriver, chances
from support.sweeps import first_of

quick = settings(max_examples=80, derandomize=True, deadline=None)


def new_battle():
    red = ("add 6 hvy to red", "add gev to red", "add mk3 to red", "player erin on red", "add 2 train to red")
    return GameDriver("ogre-blank", *red, "add mk3 to blue", "add 2 inf to blue")


def new_fight():
    return GameDriver("skirmish-blank", "add character as kay", "add 3 opponent as merc")


@pytest.fixture(scope="module")
def boards():
    """For tests that change nothing."""
    return {"ogre": new_battle(), "skirmish": new_fight()}


def offered(referee, head):
    return [each.word for each in next_words(head, referee.host.state, referee.host.vocabulary)]


@pytest.mark.parametrize(
    ("game", "line", "meant"),
    [
        ("ogre", "attack hvy1 and hvy2 on ogre2 main 4", "fire hvy1 hvy2 at ogre2.main roll 4"),
        ("ogre", "shoot hvy1+hvy2 vs ogre2.secondary", "fire hvy1 hvy2 at ogre2.sec"),
        ("ogre", "fire hvy1,2,3 ogre2 treads 5,5,5", "fire hvy1 hvy2 hvy3 at ogre2.treads roll 5 5 5"),
        ("ogre", "fire hvy1\u20132 at inf1 in woods", "fire hvy1 hvy2 at inf1 in forest"),
        ("ogre", "fire ogre1 sec*2 at inf1", "fire ogre1.sec*2 at inf1"),
        ("ogre", "move gev1 to city", "move gev1 into town"),
        ("ogre", "kill hvy1 + hvy2", "destroy hvy1 hvy2"),
        ("ogre", "end turn", "end"),
        ("ogre", "add 4 Heavy tanks to blue", "add 4 hvy to blue"),
        ("ogre", "add Ogre Mk. V", "add mk5"),
        ("ogre", "add howitzer", "add hwz"),
        ("ogre", "add 15 squads", "add 15 squads of inf"),
        ("ogre", "add 4 marine squads", "add 4 squads of mar"),
        ("ogre", "set ogre2 treads 30", "set ogre2.treads 30"),
        ("ogre", "odds attack hvy1 on inf1", "odds fire hvy1 at inf1"),
        ("ogre", "insert 7 kill hvy1", "insert 7 destroy hvy1"),
        ("skirmish", "fire kay vs merc1 with aimed and cover", "shoot kay at merc1 with aimed cover"),
        ("skirmish", "damage merc1 and merc2 3", "hurt merc1 merc2 3"),
        ("skirmish", "arm merc1,2 club d8+d6", "arm merc1 merc2 club 1d8+1d6"),
    ],
)
def test_the_preview_shows_how_a_loose_line_is_read(boards, game, line, meant):
    loose, whole = boards[game].preview(line), boards[game].preview(meant)
    assert (loose.error, loose.read_as, whole.read_as) == ("", meant, "")
    assert loose.sentences == whole.sentences


def test_a_short_form_is_not_spelled_out_but_a_refused_loose_line_is(boards):
    assert boards["ogre"].preview("f hv1 o2.m 5").read_as == ""
    refused = boards["ogre"].preview("attack inf1 on hvy1")
    assert (refused.forceable, refused.read_as) == (True, "fire inf1 at hvy1")


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        ("ogre", "5", "No question is open"),
        ("ogre", "done", "Type next for the next phase"),
        ("ogre", "fier hvy1", "Did you mean fire?"),
        ("ogre", "hvy1 fire", "Give the target"),
        ("ogre", "hvy1 hvy2", "For hvy1, begin with fire"),
        ("ogre", "fire hvy1 and hvy2", "Give the target"),
        ("ogre", "fire ogre1 at ogre2", "ogre1: ogre1.main, ogre1.sec or ogre1.missile."),
        ("ogre", "fire erin at inf1", "erin is a player"),
        ("ogre", "fire eric at inf1", "'eric'. Use hvy1"),
        ("ogre", "fire hvy9 at inf1", "Did you mean hvy1-6?"),
        ("ogre", "fire hvy1 at hvx2", "'hvx2'. Use "),
        ("ogre", "fire hvy1 at inf1 woods", "Write: fire hvy1 at inf1 in forest"),
        ("ogre", "fire hvy1 at ogre2.main +1", "shift N"),
        ("ogre", "kill hvy1,2,3", "Write: destroy hvy1 hvy2 hvy3"),
        ("ogre", "add tank", "could be hvy, msl or lt"),
        ("ogre", "add howitzr", "Did you mean Howitzer"),
        ("ogre", "add hvy 3", "Write: add 3 hvy"),
        ("ogre", "add hvy red", "Write: add hvy to red"),
        ("ogre", "add 3 squads of hvy", "Only infantry come in squads"),
        ("ogre", "add 3 squads of mine", "has no squads"),
        ("ogre", "add 4 squads with squads 2", "already gives the squads"),
        ("ogre", "set ogre2.treads to 30", "Write: set ogre2.treads 30"),
        ("skirmish", "hurt merc1 for 3", "Write: hurt merc1 3"),
        ("skirmish", "hurt 3 merc1", "Give the combatants first"),
        ("skirmish", "add 3 squads", "no type of unit 'squads'"),
    ],
)
def test_a_refusal_names_the_cause_or_the_cure(boards, game, line, reason):
    boards[game].refuse(line, reason)


def test_numbers_at_the_end_stay_dice_or_amounts(boards, spelled):
    assert spelled(boards["ogre"], "move hvy1 into swamp,3") == "move hvy1 into swamp roll 3"
    assert spelled(boards["ogre"], "fire hvy1 inf1,2 force") == "fire hvy1 at inf1 force roll 2"
    assert spelled(boards["skirmish"], "hurt merc1,7") == "hurt merc1 7"
    assert spelled(boards["skirmish"], "shoot merc1,2") == "shoot kay at merc1 roll 2"


@pytest.mark.parametrize("label", ["and", "vs", "treads", "kill", "phase"])
def test_a_label_wins_over_a_new_word(label, spelled):
    referee = new_battle()
    referee.do(f"add hvy to red as {label}")
    assert spelled(referee, f"fire hvy1 {label} hvy2 at inf1") == f"fire hvy1 {label} hvy2 at inf1"
    assert spelled(referee, f"fire ogre1 {label} inf1") == f"fire ogre1 {label} at inf1"
    assert spelled(referee, f"next {label}") == f"next {label}"


def test_free_text_is_left_as_typed():
    referee = new_battle()
    assert "hvy1+hvy2 vs woods" in referee.do("note hvy1+hvy2 vs woods")
    assert "Ann and Bo" in referee.do("player Ann and Bo on blue")


def test_squads_come_in_groups_now_or_in_a_later_turn():
    referee = GameDriver("ogre-blank", "add hvy to blue", "add 8 squads", "add 4 squads of militia turn 2")
    assert [referee[f"inf{number}.squads"] for number in (1, 2, 3)] == [3, 3, 2]
    assert "mil1" not in referee["units"]
    referee.do("end", "end")
    assert (referee["mil1.squads"], referee["mil2.squads"]) == (3, 1)


def test_undo_is_the_cure_for_a_shot_or_a_turn_that_is_spent():
    referee = new_battle()
    referee.do("fire hvy1 at inf1 1")
    referee.refuse("fire hvy1 at inf2", "undo or amend it")
    referee.do("end")
    referee.refuse("fire hvy2 at inf2", "ended too soon, undo")


def test_a_weapon_does_any_sum_of_dice():
    referee = new_fight()
    referee.do("set merc1.max-vitality 40", "set merc1.vitality 40", "arm kay axe 1d4+1d8", "arm kay pin 1")
    assert "next the d8" in referee.ask("strike kay merc1 using axe 5 4").prompt
    referee.refuse("9", "A d8 shows 1 to 8")
    referee.do("8")
    assert "no roll" in referee.do("strike kay merc1 using pin 5")
    assert referee["merc1.vitality"] == 40 - 12 - 1


def test_set_takes_a_negative_value():
    referee = new_fight()
    referee.do("set kay.initiative 5", "set kay.initiative =-2")
    assert referee["kay.initiative"] == -2
    referee.refuse("set kay.armor =-2", "from 0")


def test_odds_take_loose_lines(boards):
    found = boards["ogre"].odds("attack hvy1 and hvy2 on ogre2 main")
    assert found == chances(destroyed="1/2", none="1/2")


def test_completion_offers_combatants_after_arm(boards):
    assert "kay" in offered(boards["skirmish"], "arm ")
    assert "shield" in offered(boards["skirmish"], "arm kay ")


def test_monster_verbs_are_offered_only_with_a_monster():
    referee = new_battle()
    assert "spray" not in offered(referee, "")
    referee.refuse("sprey", "Type help")
    referee.do("add mothra to blue")
    assert "spray" in offered(referee, "")
    referee.refuse("sprey", "Did you mean spray?")


def test_an_overrun_lists_no_gun_that_cannot_harm():
    referee = GameDriver("ogre-blank", "add ghidrah to red", "add mk3 to blue", "overrun ghidrah at ogre1")
    state = referee.host.state
    assert "ogre1.sec" in reminders(state)[0]
    assert "ogre1.ap" not in reminders(state)[0]


def test_the_chance_to_disengage_comes_first():
    referee = GameDriver("ogre-blank", "add mothra to red", "add mk3 to blue", "overrun mothra at ogre1")
    referee.refuse("disengage mothra", "only once both parties have fired")
    referee.refuse("disengage ogre1", "fights on until one party is gone")
    referee.do("next")
    state = referee.host.state
    assert reminders(state)[0] == "May disengage in place of next: mothra."


@quick
@given(st.permutations(range(1, 7)), st.lists(st.sampled_from(range(7)), max_size=5))
def test_any_way_of_joining_a_list_names_the_same_units(boards, numbers, joins):
    ways = (" hvy", ",hvy", " and hvy", "+hvy", " + hvy", ",", ", ")
    later = (f"{ways[way]}{number}" for way, number in zip(joins, numbers[1:], strict=False))
    typed = f"hvy{numbers[0]}{''.join(later)}"
    host = boards["ogre"].host
    parsed = parse(f"fire {typed} at inf1 4", host.state, host.vocabulary)
    assert [ref.label for ref in parsed.command.attackers] == [f"hvy{n}" for n in numbers[: len(joins) + 1]]
    assert parsed.answers == ("4",)


WORDS = """hvy1 hvy1,2 ogre2 kay merc1,2 and + hvy1+ +hvy2 on vs to at with treads main*2 * woods 2 ,3
    \u2013 =-2 squads of heavy tanks mk turn a "" " roll force 1d8+1d6 ? ."""


@pytest.mark.parametrize("examples", first_of([80, 400]))
def test_any_loose_line_is_refused_or_spells_back_to_itself(boards, examples):
    @settings(quick, max_examples=examples)
    @given(
        st.sampled_from(["ogre", "skirmish"]),
        st.sampled_from(["attack", "kill", "add", "set", "move", "end", "arm", "damage", "roll"]),
        st.lists(st.sampled_from(WORDS.split()), max_size=5),
    )
    def check(game, verb, words):
        host, line = boards[game].host, " ".join([verb, *words])
        assert "fault in refconsole" not in host.preview(line).error
        parsed = None
        with suppress(Refusal):
            parsed = parse(line, host.state, host.vocabulary)
        if parsed:
            assert parse(str(parsed), host.state, host.vocabulary).command == parsed.command

    check()


@quick
@given(st.data(), st.sampled_from([str.upper, str.lower, str]))
def test_add_takes_the_name_of_every_type(boards, data, case):
    host = boards["ogre"].host
    code, unit_type = data.draw(st.sampled_from(list(host.state.rules.types.items())))
    assert parse(f"add 2 {case(unit_type.name)}", host.state, host.vocabulary).command.type.code == code
