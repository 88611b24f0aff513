"""Finding the values that a scenario sets for monsters, but that no rule would ever read."""

from collections.abc import Iterator

from refconsole.games.ogre.model.house_marks import changes
from refconsole.games.ogre.model.idle_fields import set_among
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.validation import Fault
from refconsole.games.ogre.variants.monsters.data import MonsterData


def idle_monster_fields(state: Board) -> Iterator[Fault]:
    data = MonsterData.of(state.rules)
    if not data.team_up.side:
        idle = [("allowance", "It counts only in a team-up. Name its side too.")]
        yield from set_among(state, ("team_up",), data.team_up, idle)
    for code in changes(state, "monsters"):
        monster, path = data.monsters[code], ("monsters", code)
        if not monster.energy:
            yield from set_among(state, path, monster, [("absorbs", "This monster has no energy to gain.")])
        for part, weapon in monster.weapons.items():
            if weapon.use == "overrun":
                idle = [("range", "An overrun has no ranges.")]
                yield from set_among(state, (*path, "weapons", part), weapon, idle)
