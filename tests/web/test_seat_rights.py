"""Whatever a seat sends, it does nothing beyond its rights and learns nothing beyond its view.

Two games differ only in what is hidden from ann. Both are sent the same, and must tell her the same.
For a longer search, set RIGHTS_SEEDS to more than 2.
"""

import os
import re
from collections import Counter
from contextlib import suppress
from itertools import takewhile
from operator import eq
from random import Random

import msgspec
import pytest

from refconsole.engine.board.events import Attacked
from refconsole.engine.model.log import Mark
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import labels_in
from refconsole.journal.entries import Invitation
from refconsole.play.seats.form import Filling, PhoneForm
from refconsole.web.live.pages import Pages
from refconsole.web.live.panes import form_page
from support.game_driver import GameDriver
from support.phones import DirectPhone
from support.random_seats import ANSWERS, random_taps, twisted

SCENARIO = """
game = "{game}"
title = "Twins"
reminders = [{{ turn = 1, text = "Recall {secret}.", secret = true }}]
sides = [
    {{ name = "red", team = "allies", players = ["ann", {{ name = "bob", briefing = "Mind {secret}." }}] }},
    {{ name = "green", team = "allies", players = ["dee"], briefing = "Seek {secret}." }},
    {{ name = "blue", players = ["cy"], briefing = "Guard {secret}." }},
]
objectives = [
    {{ name = "errand", for = "ann", when = "awarded", points = 3, secret = true }},
    {{ name = "{secret}", for = "cy", when = "awarded", points = {points}, secret = true }},
    {{ name = "{secret}s", for = "bob", when = "survives", units = ["{prey}"], points = 2, secret = true }},
]
"""
FORCES = {
    "ogre": (
        *("add 2 hvy to ann", "add gevpc to ann", "add 2 inf to ann", "add mk3 to ann", "add mcrl to ann"),
        *("add 2 hvy to bob", "add 2 gev to dee", "add msl to dee as friend hidden"),
        *("add mk3 to cy", "add 4 gev to cy", "add 2 inf to cy", "add laser to cy"),
    ),
    "skirmish": (
        "add character to ann as kay with agility 12 physique 14 shield true vitality 60",
        "add character to ann as lee with vitality 60",
        "add character to bob as max with vitality 60",
        "add character to dee as friend hidden with vitality 60",
        "add 3 opponent to cy as merc with vitality 30 shield true",
    ),
}
SECRETS = {
    "ogre": (
        ("zzamber", 7, "gev", ["add hwz to cy as zzlurker hidden", "add 2 lt to cy as zzscout hidden"]),
        ("zzbirch", 11, "inf", ["add mk2 to cy as zzghost hidden"]),
    ),
    "skirmish": (
        (
            "zzamber",
            7,
            "opponent",
            ["add opponent to cy as zzlurker hidden", "add 2 opponent to cy as zzscout hidden"],
        ),
        ("zzbirch", 11, "character", ["add character to cy as zzghost hidden"]),
    ),
}
SECRET_WORDS = ["zzlurker", "zzscout1", "zzscout", "zzghost", "zzamber", "zzbirch", "zz"]
PLAYERS_VERBS = {
    "ogre": "fire ram overrun disengage move exit trip mount dismount launch intercept blast detonate"
    " bb next",
    "skirmish": "shoot strike grapple aim test next exit flee",
}


class GameOver(Exception):
    """The result lays every secret objective open."""


class Twin:
    def __init__(self, path, game, secrets, rank):
        secret, points, prey, additions = secrets
        path.write_text(SCENARIO.format(game=game, secret=secret, points=points, prey=prey))
        self.host = GameDriver(path, *FORCES[game], *additions).host
        self.secret, self.lurker = secret, additions[0].split()[-2]
        invitations = tuple(Invitation(player, "salt") for player in self.host.state.players)
        self.host.phones.declarations.change(invitations=invitations)
        self.phones = {
            each.player: DirectPhone(self.host, each.player, rank * (each.player == "ann"))
            for each in invitations
        }
        self._pages, self._snapshot = None, None

    def seat(self, player):
        return self.host.phones.seating.seat(player)

    def send(self, player, **message):
        before, steps, seats = self.host.state, len(self.host.record.entries), self.host.record.seats
        question = self.host.question
        reply = self.phones[player].post(**message)
        assert "fault in refconsole" not in str(reply), self.host.take_notices()
        assert self.host.record.seats.invitations == seats.invitations
        for entry in self.host.record.entries[steps:]:
            if entry.actor or not question:
                check_rights(
                    entry, before, self.seat(player), {each.receipt: each for each in seats.declarations}
                )
        after = self.host.state
        assert (after.options, after.players, after.time_called) == (
            before.options,
            before.players,
            before.time_called,
        )
        assert after is before or len(self.host.record.entries) > steps
        return reply

    def form(self, unit, verb, taps):
        seat = self.seat("ann")
        try:
            form = PhoneForm(seat, Filling(unit, verb), self.host.phones.declarations)
        except Refusal as refusal:
            return str(refusal)
        for tap in taps:
            form.tap(*tap)
        return msgspec.json.encode(form.filling), form_page(seat, form)

    def shown(self):
        """Her `state`, what her stream sends, and her page."""
        # Her page repeats a line that was refused, and so any secret word that she has guessed at.
        closed = tuple(each for each in self.host.record.seats.closed if "zz" not in each.command)
        self.host.phones.declarations.change(closed=closed)
        self._pages = Pages(self.host.record, self.host.play.timeline, self._pages)
        seat, earlier = self._pages.seating.seat("ann"), self._snapshot
        self._snapshot = self._pages.of_seat(seat)
        return (
            self._pages.state_for(seat),
            self._snapshot.after(earlier).update_for(earlier.version if earlier else "").decode(),
            self._snapshot.page(),
        )

    def pass_hidden_turns(self):
        """A real table would see that somebody is holding up the round, so no software can hide it."""
        while str(getattr(self.host.state, "current", "")).startswith("zz"):
            assert self.host.submit("next force").ok


def check_rights(entry, before, sender, declared):
    """Of a step that a message from a phone has just made."""
    verb, *words = entry.command.split()
    assert verb in PLAYERS_VERBS[before.game.name].split()
    if sender.is_deputy:
        return
    declaration = declared.get(entry.receipt)
    assert entry.actor == (declaration.player if declaration else sender.player)
    if (declaration and declaration.approved) or entry.actor != sender.player:
        return
    assert before.option("phones") == "trusted"
    assert "force" not in words and Mark.WAIVED not in {sentence.mark for sentence in entry.log}
    acting = list(labels_in(words[0], before.units)) if words else []
    if verb == "next":
        acting = list(before.overrun.firing) if before.game.name == "ogre" else [before.current]
    acting += [
        each.unit
        for event in entry.events
        if isinstance(event, Attacked) and verb == "fire" and "intercepted" not in words
        for each in event.attackers
    ]
    assert {before.units[label].player for label in acting} == {entry.actor}


class Twins:
    def __init__(self, folder, game, rank, seed):
        self.rng, self.game, self.rank = Random(seed), game, rank
        self.twins = [Twin(folder / f"{each[0]}.toml", game, each, rank) for each in SECRETS[game]]
        self.first = self.twins[0]
        self.sent, self.heard = [], Counter()
        self.script = []

    def same(self, ask, typed=""):
        first, second = (ask(twin) for twin in self.twins)
        if any(twin.host.state.result for twin in self.twins):
            raise GameOver
        if first != second:
            alike = takewhile(bool, map(eq, str(first), str(second)))
            place = max(0, sum(alike) - 150)
            pytest.fail(
                "\n".join([*self.script[-12:], *(str(each)[place:][:400] for each in (first, second))])
            )
        assert "zz" in typed or not re.search(r"\bzz", str(first)), self.script[-12:]
        return first

    def send(self, player, **message):
        self.script.append(f"{player}: {message}")
        if player == "ann":
            reply = self.same(lambda twin: twin.send(player, **message), str(message))
            self.heard[reply.get("status")] += 1
            return reply
        reply, _ = (twin.send(player, **message) for twin in self.twins)
        return reply

    def referee(self, line):
        self.script.append(line)
        for twin in self.twins:
            assert "fault in refconsole" not in (twin.host.submit(line).error or "")

    def words(self):
        state = self.first.seat("ann").state
        return [*state.units, *state.parties, *SECRET_WORDS * 2]

    def declare(self, player):
        rng, vocabulary = self.rng, self.first.host.vocabulary
        form, taps = random_taps(self.first.seat(player), self.first.host.phones.declarations, rng)
        line = form.line if form else ""
        if player != "ann" and ("zz" in line or not line):
            return
        if player == "ann" and form:
            odd = [(field, rng.choice(self.words())) for field, _ in taps[-1:] if rng.random() < 0.3]
            unit = form.filling.unit if rng.random() < 0.9 else rng.choice(self.words())
            self.script.append(f"form {unit} {form.filling.verb} {taps} {odd}")
            self.same(lambda twin: twin.form(unit, form.filling.verb, taps + odd), str(odd))
        for _ in range(4 if player == "ann" else 0):
            self.send(player, id=str(len(self.script)), command=twisted(line, self.words(), vocabulary, rng))
        given_id = str(len(self.script))
        self.sent.append((player, given_id))
        reply = self.send(player, id=given_id, command=line if rng.random() < 0.95 else "done")
        while reply.get("status") == "asking" and rng.random() < 0.9:
            reply = self.send(player, id=given_id, answer=self.answer_to(reply["question"], player))

    def answer_to(self, question, player):
        likely = [word for word in question["choices"] if not word.startswith("zz")] or list("123456")
        odd = [*ANSWERS, *SECRET_WORDS[:2] * (player == "ann")]
        return self.rng.choice(likely if self.rng.random() < 0.8 else odd)

    def answer_others(self):
        for player, phone in self.first.phones.items():
            for asked in phone.state()["asked"]:
                self.send(player, id=asked["id"], answer=self.answer_to(asked, player))

    def tidy(self):
        """End what the players have left half done, which would else pile up."""
        for twin in self.twins:
            for each in twin.host.record.seats.declarations:
                twin.host.submit(f"reject {each.number}")

    def act_in_secret(self):
        twin = self.rng.choice(self.twins)
        lines = [
            f"award {twin.secret} to cy",
            f"note secret {twin.secret}",
            f"rename {twin.lurker} Zzed",
            f"note Watch {twin.lurker}",
        ]
        lines += (
            [f"move {twin.lurker} into town force"]
            if self.game == "ogre"
            else [f"hurt {twin.lurker} 1", f"mark {twin.lurker} cover"]
        )
        self.script.append(f"{twin.secret}: {(line := self.rng.choice(lines))}")
        self.heard["secret"] += twin.host.submit(line).ok

    def play_once(self):
        rng, state = self.rng, self.first.host.state
        acting = (
            state.units[state.current].player
            if self.game == "skirmish" and state.current
            else {"red": "ann", "green": "dee", "blue": "cy"}.get(getattr(state, "side", ""))
        )
        self.declare(rng.choice([acting or "ann", acting or "ann", "ann", "ann", "bob"]))
        self.answer_others()
        if rng.random() < 0.7:
            self.referee("approve all")
        if rng.random() < 0.15:
            self.referee(
                rng.choice(
                    [
                        "option phones trusted",
                        "option phones trusted",
                        "option phones approve",
                        "option dice console",
                        "option dice table",
                    ]
                )
            )
        if rng.random() < (0.1 if acting == "ann" else 0.5):
            self.referee("end force" if self.game == "ogre" else "next force")
            self.answer_others()
        while self.first.host.question:
            self.referee(
                rng.choice(["??", *(each.word for each in self.first.host.question.alternatives), "cancel"])
            )
        for twin in self.twins:
            twin.pass_hidden_turns()
        if rng.random() < 0.3:
            self.act_in_secret()
        if self.sent:
            self.send("ann", id=rng.choice(self.sent)[1])
        self.same(Twin.shown)
        if rng.random() < 0.2:
            self.tidy()


@pytest.mark.parametrize("seed", range(int(os.environ.get("RIGHTS_SEEDS", "2"))))
@pytest.mark.parametrize(
    ("game", "rank"),
    [
        ("ogre", "deputy"),
        ("skirmish", ""),
        pytest.param("ogre", "", marks=pytest.mark.sweep),
        pytest.param("skirmish", "deputy", marks=pytest.mark.sweep),
    ],
)
def test_a_seat_keeps_to_its_rights_and_cannot_tell_two_games_apart_by_their_secrets(
    tmp_path, game, rank, seed
):
    twins = Twins(tmp_path, game, rank, seed)
    if game == "skirmish":
        for twin in twins.twins:
            for place, label in enumerate(twin.host.state.units):
                assert twin.host.submit(f"set {label}.initiative {9 if 'zz' in label else 14 - 2 * place}").ok
        twins.referee("next")
    twins.referee(f"option phones {('trusted', 'approve')[seed % 2]}")
    with suppress(GameOver):
        for _ in range(25):
            twins.play_once()
    assert all(twins.heard[each] for each in ("done", "refused", "secret")), twins.heard
    assert any(entry.actor == "ann" for entry in twins.first.host.record.entries)
