"""A session whose `seats` part was damaged or edited by hand opens and plays, or says what is wrong."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.host.phones.messages import FromSeat
from refconsole.host.sessions import open_session
from refconsole.web.live.pages import Pages
from support.phones import DirectPhone
from support.programs import call, play

ODD = (
    *(None, True, -1, 0, 7, 70_000, 10**18, 1.5, [], {}, ["x", 1], [[]], "", " ", "x" * 5_000, "\x1b[2J"),
    *(
        "nobody",
        "cy",
        "red",
        "undo",
        "quit",
        "approve",
        "note x",
        "fire hvy1 at gev1 force",
        "??",
        "a b",
        '"',
    ),
)
TRIES = 40


@pytest.fixture
def saved(tmp_path):
    """A session's JSON, with every field of its seats in use."""
    path = tmp_path / "game.json"
    play(path, "player ann on red", "player cy on blue", "add 4 hvy to ann", "add 2 gev to cy")
    host = open_session(path, GAMES)
    ann, _ = DirectPhone(host, "ann"), DirectPhone(host, "cy", "deputy")
    for number, line in enumerate(["at gev1 roll 1", "at gev1", "at gev1 roll 4", "at gev2 roll ?"], 1):
        ann.declare(f"fire hvy{number} {line}", str(number))
    assert host.submit("reject").ok
    assert ann.declare("done")["status"] == "done"
    host.close()
    document = json.loads(path.read_bytes())
    document["seats"]["served_at"] = ["127.0.0.1", 8642]
    return document


def places(value, place=()):
    yield place
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*place, key))


def use(host):
    """Returns all that the referee and the phones are told."""
    pages = Pages(host.record, host.play.timeline)
    told = []
    for player, invitation in pages.seating.invitations.items():
        seat = pages.seating.seat(player)
        told += [pages.of_seat(seat).version, pages.state_for(seat)]
        for number in "1234":
            told += [host.phones.respond(FromSeat(player, invitation.salt, number, answer="3"))]
        told += [host.phones.respond(FromSeat(player, invitation.salt, "5", "move hvy1 into town"))]
    numbers = [each.number for each in host.phones.approvals.waiting]
    assert len(set(numbers)) == len(numbers)
    assert all(0 < number < 10**9 for number in numbers)
    return told + [
        host.submit(line) for line in ("queue", "approve all", "reject", "invite ann", "uninvite ann")
    ]


@pytest.mark.parametrize("seed", range(3))
def test_any_damage_to_the_seats_is_named_or_does_no_harm(saved, tmp_path, seed):
    rng, everywhere, opened = Random(seed), list(places(saved["seats"], ("seats",))), 0
    more = [("seats", "declarations", 0, key) for key in ("asks", "sealed", "to_roll", "approved")]
    for number in range(TRIES):
        *inside, key = place = rng.choice(everywhere + more * 2)
        document, path = deepcopy(saved), tmp_path / f"{number}.json"
        reduce(getitem, inside, document)[key] = value = rng.choice(ODD)
        path.write_text(json.dumps(document))
        try:
            host = open_session(path, GAMES)
        except Refusal as refusal:
            assert "seats" in str(refusal) or "control character" in str(refusal), (place, value)
            continue
        try:
            assert "a fault" not in str(use(host)), (place, value)
        finally:
            host.close()
        open_session(path, GAMES).close()
        opened += 1
    assert 4 < opened < TRIES - 4


@pytest.mark.parametrize("seats", [7, {"served_at": ["127.0.0.1", -1]}, {"last_number": -5}])
def test_the_message_leads_to_a_copy_with_every_step(saved, tmp_path, seats):
    (path := tmp_path / "damaged.json").write_text(json.dumps(saved | {"seats": seats}))
    assert "--salvage" in call("status", path).err
    call("check", path, "--salvage", copy := tmp_path / "copy.json")
    assert json.loads(copy.read_bytes())["steps"] == saved["steps"]
