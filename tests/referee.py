"""A referee for rule tests: a session in memory, driven by typed lines."""

from fractions import Fraction
from random import Random

from refconsole.cli.games import GAMES
from refconsole.engine.status import describe_state
from refconsole.session.console import Session
from refconsole.session.opening import new_record
from refconsole.session.play import Play
from refconsole.session.preview import preview
from refconsole.store.scenarios import load_scenario


class Referee:
    def __init__(self, scenario, *lines, seed=1):
        """`scenario` is a shipped scenario's name, or a path."""
        loaded = load_scenario(str(scenario), GAMES)
        rng = Random(seed)
        self.session = Session(Play(new_record(loaded.game, loaded.scenario, loaded.rules, rng), rng))
        self.do(*lines)

    def do(self, *lines):
        """Each line must be accepted and leave no question open. Returns what they logged."""
        log = []
        for line in lines:
            reply = self.session.submit(line)
            assert reply.ok, f"{line}: {reply.error}"
            assert not self.session.question, f"{line}: {self.session.question.prompt}"
            log += [sentence.text for sentence in reply.log]
        return "\n".join(log)

    def ask(self, line):
        """The line must be accepted and leave a question open. Returns that question."""
        reply = self.session.submit(line)
        assert reply.ok, f"{line}: {reply.error}"
        assert self.session.question, f"{line}: asked nothing"
        return self.session.question

    def refuse(self, line):
        """The line must be refused and change nothing. Returns the reason."""
        before = self.status
        reply = self.session.submit(line)
        assert reply.error, f"{line}: was accepted"
        assert "fault in refconsole" not in reply.error, reply.error
        assert self.status == before
        return reply.error

    def odds(self, line):
        reply = self.session.submit(f"odds {line}")
        assert reply.ok, f"{line}: {reply.error}"
        return reply.odds

    def preview(self, line):
        return preview(self.session, line)

    @property
    def status(self):
        return describe_state(self.session.state, self.session.record.head, self.session.question)

    def __getitem__(self, path):
        """A value from `status --json`: `referee["hvy1.status"]`, `referee["score.red"]`."""
        keys, value = path.split("."), self.status
        if keys[0] in value["units"]:
            value = value["units"]
        for key in keys:
            value = value[key]
        return value


def chances(**outcomes):
    """`chances(destroyed="1/3", none="2/3")`, to compare with `Referee.odds`."""
    return {outcome: Fraction(chance) for outcome, chance in outcomes.items()}
