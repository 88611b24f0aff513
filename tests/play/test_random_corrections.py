"""Random corrections in random games. The checks read only boards and steps, so they cover a new action."""

import json
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.commands.parse import parse
from refconsole.engine.dice.questions import with_answers
from refconsole.engine.parameter import labels_of
from refconsole.engine.refusal import Refusal
from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import PUBLIC, Viewer
from refconsole.play.view import GameView
from support.game_driver import GameDriver
from support.random_play import CAUGHT_FAULT, RandomPlay, with_devices
from support.sweeps import first_of

SEEDS = range(int(os.environ.get("FUZZ_EXAMPLES", "2")))
FILLER = "note nothing happened"
SCENARIOS = pytest.mark.parametrize(
    "scenario",
    first_of([*(f"{game}-blank" for game in GAMES), *map(with_devices, GAMES)]),
    ids=lambda name: Path(name).stem,
)
PASSING = ("next", "end")


def steps_of(host):
    return [host.record.entries[step] for step in host.play.line[1:]]


def submit(host, line):
    reply = host.submit(line)
    assert CAUGHT_FAULT not in str(reply.error), f"{line}: {reply.error}"
    return reply


def correction_of(host, rng):
    """A correction, and by how many it changes the number of steps."""
    steps = steps_of(host)
    old, other = rng.choice(steps), rng.choice(steps)
    text = with_answers(other.command, other.answers)
    rolled = rng.choice([each for each in steps if each.answers] or steps)
    return rng.choice(
        [
            (f"delete {old.step}", -1),
            (f"amend {old.step} {text}", 0),
            (f"amend {rolled.step} roll {rng.randint(1, 6)}", 0),
            (f"insert {old.step} {text}", 1),
            (f"insert {old.step} add {rng.choice(list(host.state.unit_types))} hidden", 1),
        ]
    )


def correct(host, line):
    """Whether it was accepted. The console rolls any dice that it lacks."""
    corrections = host.record.corrections
    if submit(host, line).ok and host.question:
        submit(host, "??")
    if host.question:
        submit(host, "cancel")
    return host.record.corrections != corrections


@lru_cache(maxsize=2_000)
def board_at(host, step):
    entry = host.record.entries[step]
    if entry.parent is None:
        return host.play.timeline.state_at(step)
    board = board_at(host, entry.parent).copy()
    for event in entry.events:
        event.apply(board)
    return board


def deeds(host, entry):
    """What a step did: whom it named, the units that it made, and the moments before and after it."""
    before, after = (board_at(host, step) for step in (entry.parent, entry.step))
    named = []
    with suppress(Refusal):
        command = parse(entry.command, before, host.vocabulary).command
        parameters = (each for each in command.parameters() if each.type.names_units)
        named = [label for each in parameters for label in labels_of(getattr(command, each.name))]
    made = {label: thing for label, thing in after.things.items() if label not in before.used_labels}
    return named, made, before, after


def moment(state, *keys):
    told = describe_state(state, 0)
    return state.encounter, *(told.get(key) for key in ("turn", "round", "side", *keys))


def assert_does_the_same(host, old, new):
    named, made, then, then_after = deeds(host, old)
    named_now, made_now, now, now_after = deeds(host, new)
    verb = old.command.split()[0]
    assert named == named_now or verb == "next"
    assert made.keys() <= made_now.keys() or made_now.keys() <= made.keys()
    if not named:
        owners = [
            {label: (each[label].type, each[label].player) for label in made.keys() & made_now.keys()}
            for each in (made, made_now)
        ]
        assert owners[0] == owners[1]
    if moment(then) != moment(then_after) and moment(now) != moment(now_after) and verb != "encounter":
        assert moment(then) == moment(now)
    if verb in PASSING and moment(then) != moment(then_after):
        assert moment(now) != moment(now_after) or now_after.played_out
    if verb == "next" and getattr(then, "overruns", ()):
        fights = [
            board.overrun_of(names[0]) if names else board.overrun
            for board, names in ((then, named), (now, named_now))
        ]
        assert fights[0].round == fights[1].round
        assert set(fights[0].fighters) & set(fights[1].fighters)
    elif verb == "next":
        assert moment(then, "phase", "current") == moment(now, "phase", "current")
        assert not getattr(now, "overruns", ())
    if verb in ("draw", "deal"):
        lots = [[each for each in entry.answers if each.is_pick] for entry in (old, new)]
        assert all(lot in lots[0] for lot in lots[1])
    if verb == "reveal":
        assert now.hidden - now_after.hidden <= {
            *named,
            *(each for _, each in now.game.units.hidden_with(now)),
        }


def seen_by_each(host, viewers):
    """The units that each viewer sees on the board, and the words that they read."""
    seen = {}
    for viewer in viewers:
        view = GameView.of(host.record, host.play.timeline, viewer)
        log = (sentence for step in view.line for sentence in view.sentences(step))
        seen[viewer] = {*view.state.things, *(label for sentence in log for label in sentence.units)}
    return seen


def standing(host):
    return host.state, host.play.line, host.record.unfinished


@pytest.mark.parametrize("seed", SEEDS)
@SCENARIOS
def test_a_correction_keeps_meanings_and_secrets_and_is_undone_whole(scenario, seed, tmp_path):
    host, rng = RandomPlay(scenario, seed, forcing=0.1).play(120, tmp_path).host, Random(seed)
    submit(host, "undo")
    for label in rng.sample(list(host.state.things), len(host.state.things) // 3):
        submit(host, f"hide {label}")
    viewers, corrected = [PUBLIC, *map(Viewer, host.state.sides)], 0
    for _ in range(10):
        line, _ = correction_of(host, rng)
        old, first_new, seen_before = standing(host), len(host.record.entries), seen_by_each(host, viewers)
        if not correct(host, line):
            assert standing(host) == old, line
            continue
        corrected += 1
        while host.record.unfinished:
            for viewer, seen in seen_by_each(host, viewers).items():
                assert not seen & (old[0].hidden - seen_before[viewer]), line
            stopped = standing(host)
            assert submit(host, "undo").ok and standing(host) == old, line
            assert submit(host, "redo").ok and standing(host) == stopped, line
            assert submit(host, rng.choice(["skip", "skip all"])).ok
        for entry in host.record.entries[first_new + (not line.startswith("delete")) :]:
            assert_does_the_same(host, host.record.entries[entry.replaces], entry)
        new = standing(host)
        assert submit(host, "undo").ok and standing(host) == old, line
        if len(new[1]) > len(old[1]) - 5:
            # Later corrections pile on this one, unless it left too little of the game.
            assert submit(host, "redo").ok and standing(host) == new, line
    assert corrected


@pytest.mark.parametrize("seed", SEEDS)
@SCENARIOS
def test_a_correction_that_changes_nothing_fits_every_step_and_gives_the_same_events(
    scenario, seed, tmp_path
):
    host = RandomPlay(scenario, seed, forcing=0.2).play(120, tmp_path).host
    events = [entry.events for entry in steps_of(host)]
    assert submit(host, f"insert 0 {FILLER}").ok
    assert [entry.events for entry in steps_of(host)[1:]] == events, host.previewer.conflict()


def renamed(text, names):
    """A monster's label can also be its type, which stays."""
    return re.sub(r'(?:^add (?:\d+ )?|"type": ")?\w+', lambda word: names.get(word[0], word[0]), text)


def played_afresh(game, entries):
    """Type the steps into a new game. Returns it, and its name for each label and id of the corrected one."""
    fresh, names = GameDriver(f"{game.name}-blank"), {}
    corrected = fresh.host.play.timeline.state_at(0)
    for entry in entries:
        line = with_answers(entry.command, entry.answers if not entry.command.startswith("roll") else ())
        fresh.do(renamed(line, names))
        known = {*corrected.used_labels, *corrected.used_ids}
        for event in entry.events:
            event.apply(corrected)
        theirs, ours = ([*state.things, *state.used_ids] for state in (corrected, fresh.host.state))
        names |= {old: new for old, new in zip(theirs, ours, strict=True) if old not in known}
    return fresh, names


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", first_of(["skirmish", "ogre"]))
def test_a_corrected_game_is_the_corrected_commands_played_from_the_start(game, seed, tmp_path):
    host, rng = RandomPlay(f"{game}-blank", seed).play(80, tmp_path).host, Random(seed)
    head, corrected = host.record.head, 0
    for _ in range(12):
        (line, change), before = correction_of(host, rng), len(steps_of(host))
        foreseen = host.preview(line)
        if host.submit(line).ok and not host.question:
            corrected += 1
            if host.record.unfinished:
                assert host.submit("skip all").ok
            made = steps_of(host)
            dropped = set(foreseen.struck_out)
            if len(made) + len(dropped) - line.startswith("delete") != before + change:
                pytest.fail(f"{line}: the preview said {foreseen.warnings}")
            fresh, names = played_afresh(host.record.game, made)
            assert renumbered(host, names) == renumbered(fresh.host, {}), line
        host.submit("cancel")
        assert host.submit(f"goto {head}").ok
    assert corrected


def renumbered(host, names):
    text = json.dumps(describe_state(host.state, 0))
    return json.loads(renamed(text, names))
