"""Playing one of the recorded games in memory, for its replay."""

from random import Random

from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.host.host import Host
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.new_game import new_record
from refconsole.play.play import Play
from refconsole.scenario.loading import Sample, load_scenario


def sample_record(sample: Sample, games: Games) -> tuple[Record, Timeline]:
    """Play a recorded game's script in memory."""
    loaded, rng = load_scenario(str(sample.scenario), games), Random(0)
    host = Host(Play(new_record(loaded.game, loaded.scenario, loaded.rules, rng), rng))
    for number, line in enumerate(sample.script.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and (error := host.submit(line).error):
            raise Refusal(f"The sample {sample.name} stops at line {number} of {sample.script}: {error}")
    return host.record, host.play.timeline
