"""A session of 300 units and any number of steps, for the benchmarks."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

from refconsole.cli.games import GAMES
from refconsole.session.console import Session
from refconsole.session.files import branch_session
from refconsole.session.opening import new_record
from refconsole.session.play import Play
from refconsole.store.scenarios import load_scenario

PLAYERS = {"red": ("r1", "r2", "r3"), "blue": ("b1", "b2", "b3")}
FORCE = {"mk5": 2, "hvy": 20, "msl": 8, "gev": 10, "inf": 10}
"""Each of the six players' 50 units."""


def write_big_game(path: Path, steps: int) -> None:
    """Red is to fire, with hvy1 to hvy60 ready. Its enemies include ogre7 to ogre12."""
    loaded = load_scenario("ogre-blank", GAMES)
    session = Session(Play(new_record(loaded.game, loaded.scenario, loaded.rules), Random(1)))
    script = _script(Random(1))
    while session.record.head < steps - 2:
        _do(session, next(script))
    _do(session, "end")
    _do(session, "end" if session.state.game.heading(session.state).actor == "blue" else "note Red to play")
    branch_session(session.record, session.record.head, path).close()


def _do(session: Session, line: str) -> None:
    reply = session.submit(line)
    if reply.error or session.question:
        raise RuntimeError(f"{line}: {reply.error or session.question}")


def _script(rng: Random) -> Iterator[str]:
    """Every tank fires at treads each turn. The referee mends them, so that the game can go on for ever."""
    for side, players in PLAYERS.items():
        for player in players:
            yield f"player {player} on {side}"
            yield from (f"add {number} {code} to {player}" for code, number in FORCE.items())
    for turn in count():
        tanks, ogres = (range(1, 61), range(7, 13)) if turn % 2 == 0 else (range(61, 121), range(1, 7))
        for tank in tanks:
            yield f"fire hvy{tank} at ogre{ogres[tank % 6]}.treads roll {rng.randint(1, 6)}"
        yield from (f"set ogre{ogre}.treads 60" for ogre in ogres)
        yield "end"
