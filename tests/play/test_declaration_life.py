"""Whatever happens around them, declarations keep their promises.

For a longer search, set LIFE_SEEDS to more than 3.
"""

import os
import shutil
from collections import Counter
from itertools import count
from random import Random

import pytest

from refconsole.cli.games import GAMES
from refconsole.host.phones.messages import FromSeat
from refconsole.host.sessions import open_session, start_session
from refconsole.play.seats.asked import asked_of
from refconsole.play.seats.holds import turn_of
from refconsole.play.seats.outcomes import receipt_for, recent_outcomes
from refconsole.scenario.loading import load_scenario
from support.sweeps import first_of

SEATS = ("player ann on {0}", "player bob on {0}", "player cy on {1}")
FORCES = {
    "ogre": (
        *(line.format("red", "blue") for line in SEATS),
        *("add 3 hvy to ann", "add mk3 to bob", "add 2 gev to bob", "add 4 hvy to cy", "add mk5 to cy"),
    ),
    "skirmish": (
        *(line.format("party", "foes") for line in SEATS),
        "add character to ann as kay with agility 12 shield true vitality 90",
        "add character to bob as lee with agility 12 vitality 90",
        "add 2 opponent to cy as merc with vitality 90",
    ),
}


def moment(state):
    return state.encounter, state.turn, getattr(state, "side", "")


class Hall:
    """A referee, and phones whose messages may come late, or again."""

    def __init__(self, folder, game, seed):
        self.rng, self.game, self.ids = Random(seed), game, count()
        self.path, self.copy = folder / "game.json", folder / "copy.json"
        self.host = start_session(load_scenario(f"{game}-blank", GAMES), self.path, Random(seed))
        self.script, self.seen = [], Counter()
        self.on_the_way, self.delivered, self.counted = [], [], set()
        self.declared = {}
        """By receipt: the message, and the turn in which it was tapped."""
        self.dice = Counter()
        self.links, self.stopped = {}, set()
        for line in (*FORCES[game], "invite all", "invite bob deputy" if seed % 3 == 0 else "status"):
            assert self.type(line).ok
        self.first_step = self.host.record.head + 1

    def type(self, line):
        self.script.append(line)
        reply = self.host.submit(line)
        assert "a fault" not in (reply.error or ""), reply.error
        self.seen[line.split()[0], reply.ok] += 1
        state = self.host.state
        self.links |= {each.salt: each.player for each in self.host.record.seats.invitations}
        is_same_person = line.lower() == "rename erica erica"
        if reply.ok and line.split()[0] in ("uninvite", "rename", "remove") and not is_same_person:
            self.stopped |= {salt for salt, player in self.links.items() if player == line.split()[1]}
        if not self.host.record.unfinished:
            self.stopped |= {salt for salt, player in self.links.items() if player not in state.seated}
        return reply

    def any_seat(self):
        seating = self.host.phones.seating
        return seating.seat(self.rng.choice([*seating.invitations, None][: len(seating.invitations) or 1]))

    def tap(self):
        if not (seat := self.any_seat()):
            return
        rng, state, side = self.rng, seat.state, seat.state.players[seat.player]
        own = [label for label, unit in state.units.items() if unit.player == seat.player]
        foes = [label for label, unit in state.units.items() if unit.side != side]
        if not (own and foes):
            return
        unit, foe, actors = rng.choice(own), rng.choice(foes), None
        if self.game == "ogre":
            gun = f"{unit}.{rng.choice(['main', 'secondary'])}" if "ogre" in unit else unit
            lines = [f"fire {gun} at {foe}{'.treads' * ('ogre' in foe)}"] * 4 + [f"move {unit} into swamp"]
        else:
            lines = [f"shoot {unit} at {foe}"] * 4
            if rng.random() < 0.2 and state.current:
                lines, actors = ["next"], [state.current]
        line, dice = rng.choice(lines), []
        if not actors and rng.random() < 0.7:
            dice = [rng.randint(1, 6 if self.game == "ogre" else 20)]
            line += f" roll {dice[0]}"
        given_id, turn = str(next(self.ids)), turn_of(state, actors or [unit])
        message = FromSeat(seat.player, seat.invitation.salt, given_id, line, turn=turn)
        self.send(message, dice, (receipt_for(seat, given_id, line), moment(state)))

    def answer(self):
        seating = self.host.phones.seating
        for seat in map(seating.seat, list(seating.invitations)):
            for asked in asked_of(seating, seat)[:1]:
                words = [each.word for each in asked.question.alternatives]
                dice = [] if words else [self.rng.randint(1, asked.question.sides or 6)]
                word = self.rng.choice(words) if words else str(dice[0])
                self.send(
                    FromSeat(seat.player, seat.invitation.salt, asked.id, None, word, (), asked.turn), dice
                )
                return

    def cancel(self):
        if self.declared:
            message, _ = self.rng.choice(list(self.declared.values())[-4:])
            self.send(FromSeat(message.player, message.salt, message.id, answer="cancel"), [])

    def send(self, *sent):
        self.on_the_way.append(sent)
        if self.rng.random() < 0.8:
            self.deliver(*self.on_the_way.pop())

    def deliver_late(self):
        if self.on_the_way:
            self.deliver(*self.on_the_way.pop(0))

    def repeat(self):
        if self.delivered:
            self.deliver(*self.rng.choice(self.delivered[-12:]))

    def deliver(self, message, dice, declared=None):
        self.script.append(repr(message))
        self.delivered.append((message, dice, declared))
        response = self.host.phones.respond(message)
        assert response.status != 500, self.host.take_notices()
        if message.salt in self.stopped or response.status == 503:
            return
        if repr(message) not in self.counted:
            self.counted.add(repr(message))
            self.dice.update(dice)
        if declared:
            self.declared[declared[0]] = message, declared[1]

    def rule(self):
        numbers = [each.number for each in self.host.record.seats.declarations] or [1]
        number = self.rng.choice(numbers)
        self.type(self.rng.choice(["approve", "approve all", "approve all", f"approve {number}", "reject"]))

    def move_on(self):
        lines = ["end", "end force", "next", "next"] + ["encounter", "encounter force"] * (
            self.game != "ogre"
        )
        self.type(self.rng.choice(lines))

    def settle_question(self):
        if question := self.host.question:
            self.type(self.rng.choice([*(each.word for each in question.alternatives), "?", "cancel"]))
        elif self.host.record.unfinished:
            self.type("skip all")

    def correct(self):
        steps = [step for step in self.host.play.line if step >= self.first_step][-6:]
        if steps and not self.host.question:
            step = self.rng.choice(steps)
            lines = [f"amend {step} roll ?", f"amend {step} roll ?", f"delete {step}", "undo", "redo"]
            self.type(self.rng.choice(lines))

    def reseat(self):
        player = self.rng.choice(list(self.host.state.seated))
        self.keep_a_copy()
        lines = self.rng.choice(
            [
                [f"rename {player} Erica", f"rename erica {player}"],
                [f"uninvite {player}"],
                [f"remove {player}", "undo"],
            ]
        )
        for line in (*lines, "invite all"):
            self.type(line)
        self.open_the_copy()

    def change_options(self):
        self.type(
            self.rng.choice(["option phones trusted", "option phones approve", "option phones approve"])
        )

    def restart(self):
        self.script.append("(restart)")
        self.host.close()
        self.host = open_session(self.path, GAMES, rng=Random(len(self.script)))
        # An answer that is repeated after a restart may be listed as a spare die.
        self.counted = {each for each in self.counted if "command=None" not in each}

    def keep_a_copy(self):
        self.copy = self.path.with_name(f"copy{next(self.ids)}.json")
        shutil.copy(self.path, self.copy)

    def open_the_copy(self):
        host = open_session(self.copy, GAMES)
        self.check_links(host)
        host.close()

    def check_links(self, host):
        for salt, player in self.links.items():
            if salt in self.stopped or host is self.host:
                status = host.phones.respond(FromSeat(player, salt, "unknown")).body
                assert ("Nothing is here" in status["error"]) == (salt in self.stopped)

    def check_steps(self):
        record = self.host.record
        firsts = [entry for entry in record.entries if entry.receipt and entry.replaces is None]
        assert len({entry.receipt for entry in firsts}) == len(firsts)
        for entry in firsts:
            assert moment(self.host.play.timeline.state_at(entry.parent)) == self.declared[entry.receipt][1]

    def check_statuses(self):
        record, standing = self.host.record, Counter()
        for step in (*self.host.play.line, *record.waiting_steps):
            entry = record.entries[step]
            while entry.replaces is not None:
                entry = record.entries[entry.replaces]
            standing[entry.receipt] += 1
        still_open = [each.receipt for each in (*record.seats.declarations, record.pending) if each]
        for receipt, (message, _) in list(self.declared.items())[-15:]:
            assert standing[receipt] + still_open.count(receipt) <= 1
            seat = self.host.phones.seating.seat(message.player)
            if message.salt in self.stopped or not seat:
                assert message.salt not in self.stopped or receipt not in still_open or record.pending
                continue
            status = self.host.phones.respond(FromSeat(message.player, message.salt, message.id)).body[
                "status"
            ]
            true = (
                ["done"]
                if standing[receipt]
                else ["asking", "waiting"]
                if receipt in still_open
                else ["refused"]
            )
            assert status in true, message
            shown = [
                each
                for each in recent_outcomes(self.host.phones.seating, seat, 40)
                if each.receipt == receipt
            ]
            assert [each.status for each in shown] in ([], [status])
            self.seen[status] += 1

    def check_dice(self):
        record = self.host.record
        places = [entry for entry in record.entries if entry.replaces is None]
        places += [each for each in record.discarded if each.step is None]
        places += [each for each in (*record.seats.declarations, record.pending) if each]
        answers = (answer for each in places for answer in each.answers if answer.by == "table")
        assert Counter(each.value for each in answers if isinstance(each.value, int)) == self.dice

    def check_guns(self):
        rows = [self.host.phones.approvals.row(each) for each in self.host.phones.approvals.waiting]
        guns = [row.command.split()[1] for row in rows if not row.error and row.command != "next"]
        guns = [gun for gun in guns if ".sec" not in gun and gun != "ogre2.main"]
        assert len(set(guns)) == len(guns)

    def play_once(self):
        weights = {
            self.tap: 12,
            self.answer: 8,
            self.cancel: 1,
            self.deliver_late: 2,
            self.repeat: 3,
            self.rule: 5,
            self.move_on: 3,
            self.settle_question: 3,
            self.correct: 2,
            self.reseat: 0.4,
            self.change_options: 0.5,
            self.restart: 0.5,
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()
        self.check_statuses()
        self.check_dice()
        self.check_guns()
        self.check_links(self.host)


@pytest.mark.parametrize("seed", range(int(os.environ.get("LIFE_SEEDS", "3"))))
@pytest.mark.parametrize("game", first_of(FORCES))
def test_nothing_is_done_twice_or_late_and_no_die_status_or_stopped_link_goes_astray(tmp_path, game, seed):
    hall = Hall(tmp_path, game, seed)
    try:
        for _ in range(200):
            hall.play_once()
        hall.check_steps()
    except AssertionError as error:
        error.add_note("\n".join(hall.script[-15:]))
        raise
    finally:
        hall.host.close()
    assert all(hall.seen[status] for status in ("waiting", "done", "refused")), hall.seen
