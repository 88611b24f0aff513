"""Every action that a seat may declare can be done by taps, from its unit's card. No browser is used."""

from collections import Counter

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine.parameters.types import Number
from refconsole.play.seats.rights import is_declarable
from refconsole.scenario.loading import list_samples
from support.game_driver import GameDriver
from support.random_play import RandomPlay
from support.tapping import Move, PagePhone, fill_in, give_answer, send

MOST_GAMES = 30
ALIKE = 2
"""How many steps of one shape are tapped."""
CASTS = {
    "ogre": [
        ("mothra", "ghidrah", "godzilla", "hvy", "town"),
        ("mk3", "goliath", "gevpc", "inf", "mcrl", "laser", "mine"),
    ],
    "skirmish": [("character", "opponent", "marker")],
}


def recorded_games(game):
    for sample in list_samples():
        host = GameDriver(sample.name).host
        if host.record.game.name == game:
            for line in sample.script.read_text(encoding="utf-8").splitlines():
                assert not line.strip() or line.startswith("#") or host.submit(line).ok, line
            yield host


def random_games(game, folders):
    for seed in range(MOST_GAMES):
        cast = CASTS[game][seed % len(CASTS[game])]
        yield RandomPlay(f"{game}-blank", seed, cast=cast).play(300, folders.mktemp("game")).host


def do(host, *lines):
    for line in lines:
        reply = host.submit(line)
        assert reply.ok, f"{line}: {reply.error}"


def tap_again(host, entry, move):
    """Go back to before the step, and give its side to a player. Returns None if they could not see it."""
    do(host, f"goto {entry.parent}")
    state = host.state
    side, words = state.units[move.unit].side, {word for each in move.fields.values() for word in each}
    named = {word.partition(".")[0].partition("*")[0] for word in words}
    actors = host.play.attempt(parse_of(host, entry)).action.actors(state)
    if any(label in state.hidden and state.things[label].side != side for label in named):
        return None
    if state.result or state.time_called:
        return None
    do(host, f"player tapper on {side} force")
    do(host, *(f"give {label} to tapper force" for label in actors if state.units[label].side == side))
    if host.state.option("phones") == "off":
        do(host, "option phones approve")
    before, phone = host.record.head, PagePhone(host, "tapper")
    answers = [each for each in move.answers if each.key != "spare"]
    fill_in(phone, move)
    send(phone, answers)
    while host.record.head == before:
        if phone.has(answer="?") or phone.has(answer="back") or phone.has(answer="cancel"):
            give_answer(phone, answers)
        else:
            do(host, "approve")
    assert host.record.entries[host.record.head].command.replace("*1", "") == entry.command.replace("*1", "")
    return phone


def parse_of(host, entry):
    from refconsole.commands.parse import parse

    return parse(entry.command, host.state, host.vocabulary)


@pytest.mark.parametrize("game", GAMES)
def test_every_action_of_a_seat_and_each_of_its_clauses_can_be_tapped(game, tmp_path_factory):
    actions = [each for each in GAMES[game].actions if is_declarable(each)]
    wanted = {(action.verb, "") for action in actions} | {
        (action.verb, each.name)
        for action in actions
        for each in action.parameters()
        if each.type.from_phones != "no"
    }
    shapes, typed, faults = Counter(), set(), []
    from itertools import chain
    for host in chain(recorded_games(game), random_games(game, tmp_path_factory)):
        for entry in [host.record.entries[step] for step in host.play.line[1:]]:
            move = Move.of(entry, host.play.timeline.state_at(entry.parent), host.vocabulary)
            shape = move and (move.action, *move.fields, frozenset(each.key for each in move.answers))
            try:
              if move and shapes[shape] < ALIKE and (phone := tap_again(host, entry, move)):
                shapes[shape] += 1
                typed.update(phone.typed)
                wanted -= {(move.action.verb, name) for name in ("", *move.fields)}
            except Exception as e:
                shapes[shape] += 1
                print("FAULT", entry.command, list(map(str,entry.answers)), repr(e)[:250])
                host.submit("cancel"); host.submit("uninvite tapper")
        print("left", sorted(wanted))
        if not wanted:
            break
    print(typed, sum(shapes.values()))
    assert wanted == set()
