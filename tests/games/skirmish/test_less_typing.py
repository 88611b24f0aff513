"""The acting combatant by default, turns that pass by themselves, and groups and dice in any place."""

from pathlib import Path
from random import Random
from statistics import median

import pytest

from refconsole.commands.parse import parse
from refconsole.engine.refusal import Refusal
from refconsole.system.folders import shipped_scenarios
from support.console_driver import refereeing
from support.game_driver import GameDriver
from support.sweeps import first_of


def lines_of(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]


def last_command(game):
    return game.host.record.entries[game.host.record.head].command


async def test_the_ambush_typed_the_short_way_takes_a_median_of_twelve_keys_a_turn():
    in_full = GameDriver("ambush", *lines_of(shipped_scenarios() / "recorded" / "ambush.txt"))
    keys = {}
    async with refereeing("ambush") as console:
        game = console.game
        for line in lines_of(Path(__file__).with_name("ambush-short.txt")):
            turn, step = (game["round"], game["current"]), game["step"]
            await console.type(f"{line}\n")
            assert game["step"] == step + 1, f"{line}\n{console.text()}"
            keys[turn] = keys.get(turn, 0) + len(line) + 1
    for part in ("result", "round", "units", "score", "players"):
        assert game[part] == in_full[part]
    assert len(keys) == 21
    assert median(keys.values()) <= 12


@pytest.mark.parametrize("verb", ["shoot", "strike", "grapple"])
@pytest.mark.parametrize("target", ["at merc2", "merc2", "m2", "vs merc2"])
def test_whoever_has_the_turn_attacks(duel, verb, target):
    duel.do(f"{verb} {target} 15")
    assert last_command(duel) == f"{verb} kaylia at merc2"
    duel.do("next", f"{verb} kaylia 2")
    assert last_command(duel) == f"{verb} merc1 at kaylia"


def test_the_acting_combatant_alone_is_still_a_line_to_finish(duel):
    assert duel.preview("shoot kaylia").incomplete


def test_a_target_and_dice_repeat_the_last_attack(duel):
    duel.do("arm kaylia axe", "m1 15")
    assert last_command(duel) == "shoot kaylia at merc1"
    duel.do("strike m1 using axe 15", "grapple m1 15", "merc2 5 3")
    assert (last_command(duel), duel["merc2.vitality"]) == ("strike kaylia at merc2 using axe", 26)
    duel.do("disarm kaylia axe", "m1 15")
    assert last_command(duel) == "strike kaylia at merc1"


def test_a_first_attack_by_target_alone_uses_the_better_attribute(duel):
    duel.do("set kaylia.physique 11", "m1 15")
    assert last_command(duel) == "strike kaylia at merc1"


def test_a_target_alone_never_attacks_a_friend_or_hides_a_command(duel):
    duel.do("add character as pal", "add opponent as undone", "note one")
    duel.refuse("pal 5 3", "This line has no command")
    duel.refuse("merc1 3 damage", "Write: hurt merc1 3")
    duel.refuse("shoot merc1 3 damage", "'damage' is not a die")
    duel.do("und 1")
    assert last_command(duel) == "add opponent as undone"


@pytest.mark.parametrize(
    ("lines", "current"),
    [
        (["shoot merc1 15"], "merc1"),
        (["grapple merc1 5"], "merc1"),
        (["set kaylia.vitality 1", "shoot merc1 20 wound kaylia 3"], "merc1"),
        (["shoot merc2 at kaylia 2"], "kaylia"),
        (["test kaylia agility 5", "aim kaylia"], "kaylia"),
        (["shoot merc1 shots 2 roll 15"], "kaylia"),
        (["shoot merc1 shots 2 roll 15 15"], "kaylia"),
        (["shoot merc1 shots 3 roll 15", "shoot merc2 15"], "kaylia"),
        (["shoot merc1 shots 2 roll 15", "shoot merc2 15"], "merc1"),
        (["next", "shoot merc1-2 at kaylia roll 2 2"], "merc1"),
    ],
)
def test_only_a_single_attack_in_turn_passes_it(duel, lines, current):
    duel.do("add character as pal with initiative 0", "option auto-next on", *lines)
    assert duel["current"] == current


def test_the_turn_passes_in_the_same_step(duel):
    duel.do("option auto-next on", "next", "next")
    before = duel.status
    duel.do("shoot kaylia 15 3")
    assert (duel["round"], duel["current"], duel["step"]) == (2, "kaylia", before["step"] + 1)
    duel.do("undo")
    assert duel.status == before


def test_the_winning_attack_begins_no_further_round(duel):
    duel.do("option auto-next on", "flee merc2", "set merc1.vitality 1", "shoot merc1 5 3")
    assert (duel["winner"], duel["round"]) == ("party", 1)


def test_a_corrected_game_keeps_the_attacker_that_was_understood(duel):
    duel.do("shoot merc1 5 3", "insert 2 set merc2.initiative 20")
    assert (last_command(duel), duel["merc1.vitality"]) == ("shoot kaylia at merc1", 27)


def test_a_group_attacks_in_turn_until_the_target_falls(duel):
    duel.do("add 2 opponent as merc", "hurt merc2 99", "set kaylia.vitality 7")
    log = duel.do("shoot foes at kaylia roll 15 4 15 4")
    assert last_command(duel) == "shoot merc1 merc3 merc4 at kaylia"
    assert "merc4 does not attack, since kaylia is down" in log
    assert duel["score.foes"] == 7


def test_each_of_a_group_keeps_its_own_dice_in_a_correction(duel):
    duel.do("shoot merc1-2 at kaylia roll 12 4 18 2", "insert 2 set kaylia.agility 13")
    assert (duel["kaylia.vitality"], duel["unfinished"]) == (28, 0)


def test_a_weapon_that_one_of_a_group_lacks_is_refused(duel):
    duel.do("arm merc1 whip 1d4")
    duel.refuse("strike merc1-2 at kaylia using whip force", "merc2 has no whip")


def test_a_group_makes_a_test_each(duel):
    log = duel.do("test merc1-2 will at kaylia roll 3 15")
    assert [line.split()[0] + line.rpartition(":")[2] for line in log.splitlines()] == [
        "merc1 success.",
        "merc2 failure.",
    ]


def test_a_side_or_a_player_stands_for_its_units(duel):
    duel.do("player ann on foes", "give merc2 to ann", "hurt foes 2d6 roll 3 4", "heal ann d6 roll 2")
    assert (duel["merc1.vitality"], duel["merc2.vitality"], duel["kaylia.vitality"]) == (23, 25, 30)
    duel.do("add character to foes as spy", "set foes.hd 2", "set foes armor +1", "mark foes cover")
    assert (duel["merc2.hd"], duel["spy.level"], duel["spy.armor"], duel["spy.marks"]) == (2, 1, 1, ["cover"])
    duel.refuse("set party.hd 2", "kaylia has no hd")
    duel.do("remove kaylia")
    duel.refuse("heal party 1", "no unit in play for party")


@pytest.mark.parametrize("line", ["hurt foes 3", "set foes.vitality -3", "set merc1-9.vitality -3"])
def test_a_group_means_the_same_units_after_a_correction(duel, line):
    duel.do(line, "insert 2 add opponent as merc9 with vitality 30")
    assert [duel[f"merc{number}.vitality"] for number in (1, 2, 9)] == [27, 27, 30]


def test_facts_are_rolled_for_each_unit(duel):
    duel.do("add 1d4 opponent as rat with vitality 2d6 armor 1d2-1 roll 2  1 2 1  3 4 2")
    assert [duel[f"rat{n}.{key}"] for n in (1, 2) for key in ("max_vitality", "armor")] == [3, 0, 7, 1]
    duel.do("set rat1-2.initiative 1d20 roll 5 17", "set merc1.vitality -1d6+1 roll 4")
    assert (duel["order"][0], duel["rat1.initiative"], duel["merc1.vitality"]) == ("rat2", 5, 25)


def test_a_roll_is_kept_within_the_limits_and_never_refused_for_them(duel):
    duel.do("add opponent as rat with vitality 1d6-3 roll 1", "heal kaylia 1d6-3 roll 1")
    duel.do("add opponent as ox with vitality 1d6 max-vitality 2 6")
    assert (duel["rat.vitality"], duel["ox.vitality"], duel["kaylia.vitality"]) == (1, 2, 30)
    duel.refuse("set kaylia.agility 1d6+200", "from 1 to 99")


def test_the_dice_of_a_scheduled_force_are_asked_for_as_it_arrives(duel):
    duel.do("add opponent as rat with vitality 1d6 turn 2")
    duel.refuse("end 9", "A d6 shows 1 to 6")
    duel.do("end 5")
    assert duel["rat.vitality"] == 5


@pytest.mark.parametrize("lines", first_of([400, 2500]))
def test_any_line_of_these_words_is_refused_or_spelled_so_that_it_means_the_same(duel, lines):
    duel.do("effect merc1 stunned", "add opponent as d6")
    verbs = "shoot grapple test effect set hurt heal add aim flee m1 merc2"
    words = (
        "kaylia merc1 merc1-2 foes at against for rounds round 1 2 1d6 d6 d8 +1d4 will stunned neg "
        "e1.rounds foes.armor merc1-2.hd difficulty roll damage thug is and"
    )
    rng, host, read = Random(1), duel.host, 0
    for _ in range(lines):
        line = " ".join([rng.choice(verbs.split()), *rng.choices(words.split(), k=rng.randint(1, 4))])
        try:
            parsed = parse(line, host.state, host.vocabulary)
        except Refusal:
            continue
        read += 1
        assert parse(str(parsed), host.state, host.vocabulary).command == parsed.command, line
    assert read > lines // 50


@pytest.mark.parametrize("label", ["boss", "drone", "titan", "remy"])
def test_a_target_and_a_die_are_an_attack_though_a_verb_begins_alike(label):
    game = GameDriver("skirmish-blank", "add character as kay with initiative 9", f"add opponent as {label}")
    game.do(f"{label[:2]} 19")
    assert last_command(game) == f"shoot kay at {label}"
