"""Every action that a seat may declare can be done by taps, from its unit's card. No browser is used."""

import pytest

from refconsole.cli.games import GAMES
from refconsole.commands.parse import parse
from refconsole.play.seats.rights import is_declarable
from refconsole.scenario.loading import list_samples
from refconsole.web.live.panes import Board, tray_panes
from support.game_driver import GameDriver
from support.phones import DirectPhone
from support.random_play import RandomPlay
from support.tapping import Move, PagePhone, fill_in, give_answer, send

MOST_RANDOM_GAMES = 10
RARE = {
    "ogre": [
        "add 2 hvy to red; add inf to blue with squads 1; add inf to blue with squads 1;"
        " fire hvy1 at inf1 beside inf2 in town with hard-cover roll 1",
        "add hvy to red; add gev to blue; add mine to blue; trip hvy1 at mine1 roll 1",
        "add 2 hvy to red; add 2 gev to blue; overrun hvy1 at gev1; overrun hvy2 at gev2 also",
        "add godzilla to red with noble true; add mk3 to blue; move godzilla into town chasing ogre1",
        "add godzilla to red with terrain water surfaced true; add hvy to blue; submerge godzilla",
        "add mothra to red; climb mothra 1 after 2",
        "add ghidrah to red; set ghidrah.stuck true; set ghidrah.webbed 9; struggle ghidrah web 2",
        "add ghidrah to red; add hvy to blue; overrun ghidrah at hvy1; next;"
        " fire ghidrah.stomp at hvy1 roll 1",
        "add ghidrah to red; add hvy to red; add 2 gev to blue; overrun hvy1 at gev1;"
        " fall ghidrah 1 on gev2 also",
    ],
    "skirmish": [
        "add character to party as kay; add opponent to foes as merc; test kay willpower at merc difficulty 9"
        " with positive roll 1 2; strike kay at merc with negative difficulty 1 roll 19 19;"
        " grapple kay at merc with positive difficulty 1 roll 19 19; exit kay via north",
    ],
}
"""What no recorded game has. Random play would find these too, but slowly."""


def scripted_games(game):
    for sample in list_samples():
        if (host := GameDriver(sample.name).host).record.game is GAMES[game]:
            lines = sample.script.read_text(encoding="utf-8").splitlines()
            do(host, *(line for line in lines if line.strip() and not line.startswith("#")))
            yield host
    yield from rare_games(game)


def rare_games(game):
    return (GameDriver(f"{game}-blank", *lines.split(";")).host for lines in RARE[game])


def moves_in(host):
    for entry in [host.record.entries[step] for step in host.play.line[1:]]:
        move = Move.of(entry, host.play.timeline.state_at(entry.parent), host.vocabulary)
        if move and not move.action.moves_on:
            yield entry, move


def random_games(game, folders):
    for seed in range(MOST_RANDOM_GAMES):
        yield RandomPlay(f"{game}-blank", seed).play(300, folders.mktemp("game")).host


def do(host, *lines):
    for line in lines:
        reply = host.submit(line)
        assert reply.ok, f"{line}: {reply.error}"


def tap_again(host, entry, move):
    """Go back to before the step, give its units to a new player, and have them tap it in."""
    do(
        host,
        f"goto {entry.parent}",
        f"player tapper on {host.play.timeline.state_at(entry.parent).units[move.unit].side} force",
    )
    do(host, f"give {' '.join(move.actors)} to tapper force")
    before, phone, answers = host.record.head, PagePhone(host, "tapper"), list(move.answers)
    fill_in(phone, move)
    send(phone, answers)
    while host.record.head == before:
        if phone.first_key():
            give_answer(phone, answers)
        else:
            do(host, "approve")
    made = host.record.entries[host.record.head]
    assert (made.actor, made.command.replace("*1", "")) == ("tapper", entry.command.replace("*1", ""))
    return phone.typed


def test_ogres_rarer_actions_can_be_tapped():
    verbs = set()
    for host in rare_games("ogre"):
        for entry, move in moves_in(host):
            tap_again(host, entry, move)
            verbs.add(move.action.verb)
    assert verbs >= {"fire", "overrun", "move", "climb", "struggle"}


@pytest.mark.parametrize(
    "game", [each if each != "ogre" else pytest.param(each, marks=pytest.mark.sweep) for each in GAMES]
)
def test_every_action_of_a_seat_and_each_of_its_clauses_can_be_tapped(game, tmp_path_factory):
    actions = [each for each in GAMES[game].whole.actions if is_declarable(each) and not each.moves_on]
    wanted = {(action.verb, "") for action in actions} | {
        (action.verb, each.name)
        for action in actions
        for each in action.parameters()
        if each.type.from_phones != "no"
    }
    shapes, typed = set(), set()

    def tap_all(host):
        for entry, move in moves_in(host):
            if move.shape not in shapes:
                shapes.add(move.shape)
                typed.update(tap_again(host, entry, move))
                wanted.difference_update((move.action.verb, name) for name in ("", *move.fields))

    for host in scripted_games(game):
        tap_all(host)
    hosts = random_games(game, tmp_path_factory)
    while wanted and (host := next(hosts, None)):
        tap_all(host)
    assert wanted == set()
    # The form offers each band of a missile's flight, and a player makes up the name of an edge.
    assert {field for _, field, _ in typed} <= {"flown", "edge"}


def test_a_unit_with_a_gun_to_spare_waits_on_its_tile_while_the_referee_has_its_question():
    host = GameDriver("ogre-blank", "player ann on red", "add mk3 to ann", "add 3 hvy to blue").host
    ann = DirectPhone(host, "ann")

    def tile():
        seat = host.phones.seating.seat("ann")
        return "".join(tray_panes(host.phones.declarations, seat, Board.of(seat.view), "")["hand"].values())

    ann.declare("fire ogre1.main at hvy2 roll 6")
    assert "disabled" not in tile()
    handed_over = parse("fire ogre1.sec at hvy1", host.state, host.vocabulary)
    host.play.act(host.play.attempt(handed_over, "ann", "receipt"))
    assert (
        "disabled" in tile() and "already in a declaration" in ann.declare("fire ogre1.sec at hvy3")["error"]
    )
