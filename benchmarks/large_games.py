"""Games that are each large in one way, and lines that are hard to preview in them.

Each game is written at a `scale` of 1, which is a big convention game, or of 10, which is near the limits.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

from big_game import write_big_game

from refconsole.cli.games import GAMES
from refconsole.host.host import Host
from refconsole.host.sessions import branch_session
from refconsole.play.new_game import new_record
from refconsole.play.play import Play
from refconsole.scenario.loading import load_scenario

_SIDES = '[[sides]]\nname = "red"\nplayers = ["ann"]\n[[sides]]\nname = "blue"\nplayers = ["bob"]\n'


def _write(path: Path, scenario: str, lines: Iterable[str], game: str = "ogre") -> None:
    file = path.with_suffix(".toml")
    file.write_text(f'game = "{game}"\ntitle = "Large"\n{scenario}\n{_SIDES}', encoding="utf-8")
    loaded = load_scenario(str(file), GAMES)
    host = Host(Play(new_record(loaded.game, loaded.scenario, loaded.rules), Random(1)))
    for line in lines:
        if (reply := host.submit(line)).error or host.question:
            raise RuntimeError(f"{line}: {reply.error or host.question}")
    branch_session(host.record, host.record.head, path).close()


def _briefing(scale: int) -> str:
    sentences = (f"Patrol {number} holds the ridge until dusk." for number in range(20 * scale))
    return f'briefing = "{" ".join(sentences)}"\n'


def _list(name: str, rows: Iterable[str]) -> str:
    return f"{name} = [{', '.join(f'{{ {row} }}' for row in rows)}]\n"


def units(path: Path, scale: int) -> None:
    """198 units and features a scale, with red to move."""
    forces = (("red", "hvy", 75), ("blue", "gev", 75), ("red", "inf", 15), ("blue", "inf", 15))
    lines = [f"add {count * scale} {code} to {side}" for side, code, count in forces]
    lines += [f"add {2 * scale} mk5 to bob", f"add {10 * scale} town", f"add {4 * scale} mcrl to ann"]
    _write(path, "", [*lines, "add mk3 to ann as bomb", "option self-destruct on"])


def steps(path: Path, scale: int) -> None:
    write_big_game(path, 500 * scale)


def hidden(path: Path, scale: int) -> None:
    """190 hidden units a scale, each with a name, and notes and a briefing that might give them away."""
    rows = (f'to = "bob", type = "gev", name = "Ghost {each}", hidden = true' for each in range(190 * scale))
    notes = (f"note Patrol {each} has seen nothing" for each in range(20 * scale))
    _write(path, _briefing(scale) + _list("forces", rows), ["add 5 hvy to ann", *notes])


def reserves(path: Path, scale: int) -> None:
    """199 hidden units a scale that have yet to come, and 10 tables of reinforcements."""
    row = 'to = "bob", type = "gev", name = "Ghost {}", hidden = true, turn = {}'
    table = 'to = "ann", turn = 9, roll = "1d6", table = [{ on = 6, type = "lt" }]'
    scenario = _list("forces", (row.format(each, 2 + each % 9) for each in range(189 * scale)))
    _write(
        path, _briefing(scale) + scenario + _list("reinforcements", [table] * 10 * scale), ["add hvy to ann"]
    )


def objectives(path: Path, scale: int) -> None:
    """20 objectives a scale, a quarter of them secret, over 100 units and 20 towns."""
    kinds = (
        '"destroyed", units = ["gev"]',
        '"held", units = ["town"]',
        '"survives"',
        '"exits", secret = true',
    )
    rows = (f'name = "aim{n}", for = "red", points = 1, when = {kinds[n % 4]}' for n in range(20 * scale))
    lines = ["add 50 hvy to ann", "add 50 gev to bob", "add 20 town", "claim town1-20 for red"]
    lines += [f"fire hvy{each} at gev{each} roll 6" for each in range(1, 41)]
    _write(path, _list("objectives", rows), lines)


def skirmish(path: Path, scale: int) -> None:
    """150 combatants a scale."""
    lines = (
        f"add {75 * scale} opponent to {side} as {stem}" for side, stem in (("red", "cop"), ("blue", "thug"))
    )
    _write(path, "", lines, "skirmish")


GAMES_BY_NAME: dict[str, Callable[[Path, int], None]] = {
    game.__name__: game for game in (units, steps, hidden, reserves, objectives, skirmish)
}

# n is 75 a scale, and too many to preview at ten times. m is 25. After a tab comes a key to press.
TYPED_LINES = (
    ("units", "overrun hvy1-{m} at gev1-{m}"),
    ("units", "fire hvy1-{m} at ogre1.treads"),
    ("units", "fire hvy1-2 at gev1 spill gev2-{m}"),
    ("units", "detonate bomb at gev1-{m} range 3 hvy1-{m} range 2"),
    ("units", "destroy gev1-{m} by hvy1-2"),
    ("units", "move hvy1-{m} into swamp"),
    ("units", "f"),
    ("units", "fire hvy1 at gev1"),
    ("units", "fire hvy1-{n} at ogre1.treads"),
    ("units", "fire hvy1-{n} at ogre1.treads roll {sixes}"),
    ("units", "fire hvy1-{n} at gev1 spill gev2-{n}"),
    ("units", "fire hvy1-999999999 at g"),
    ("units", "fire hvy1-{n} h\t"),
    ("units", "fire {hvy} at gev1"),
    ("units", "fire {hv} at gev1"),
    ("units", "fire {zz} at gev1"),
    ("units", "fire gev1-{n} at hvy1 force"),
    ("units", "fire hvy1-{n} at \tf2"),
    ("units", "overrun hvy1-{n} at gev1-{n}"),
    ("units", "overrun hvy1-{n} at g"),
    ("units", "overrun hvy1-{n} at gev1-{n} in t"),
    ("units", "overrun hvy1-{n} at hvy{n}"),
    ("units", "detonate bomb at gev1-{n} range 3 hvy1-{n} range 2"),
    ("units", "detonate bomb at gev1-{n} range 0"),
    ("units", "destroy gev1-{n} by hvy1-{n}"),
    ("units", "move hvy1-{n} into swamp"),
    ("units", "remove gev1-{n}"),
    ("units", "hide gev1-{n}"),
    ("units", "exit hvy1-{n}"),
    ("units", "note {words}"),
    ("units", "{words}"),
    ("units", "roll 100d1000"),
    ("steps", "amend 2 add 2 mk5 to r1 hidden"),
    ("steps", "delete 2"),
    ("steps", "undo to 1"),
    ("hidden", "note {words}"),
    ("hidden", "reveal all"),
    ("reserves", "add {n} hvy to ann"),
    ("reserves", "end"),
    ("objectives", "exit hvy1-50"),
    ("objectives", "finish"),
    ("skirmish", "shoot cop1 at thug1"),
    ("skirmish", "hurt thug1-{n} 100d1000"),
    ("skirmish", "hurt thug1-{n} 99"),
    ("skirmish", "mark thug1-{n} stunned"),
    ("skirmish", "next"),
)
