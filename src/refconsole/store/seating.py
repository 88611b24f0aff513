"""The same scenario again, with other players."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from refconsole.engine.labels import folded
from refconsole.engine.scenario import Scenario

_WORD = re.compile(r"[^\s,]+")


def as_word(name: str) -> str:
    """A person's or a side's name as one word that can be typed: `Mary Ann` is `mary-ann`."""
    words = re.findall(r"\w+", re.sub("['’]", "", folded(name)))
    return "".join(word if at == 0 or not word[0].isalpha() else f"-{word}" for at, word in enumerate(words))


def with_players(scenario: Scenario, renames: Mapping[str, str]) -> Scenario:
    """Forces, reminders and set-up lines follow each player's new name.

    An empty name drops the player, and leaves the units with the side. Two players of one side who get
    the same name become one. The new names are judged when the scenario is set up.
    """
    names = {folded(old): as_word(new) or new.strip() for old, new in renames.items()}
    owners = {
        folded(player): names[folded(player)] or side.name
        for side in scenario.sides
        for player in side.players
        if folded(player) in names
    }
    sides = []
    for side in scenario.sides:
        players = (names.get(folded(player), player) for player in side.players)
        sides.append(replace(side, players=tuple({folded(each): each for each in players if each}.values())))
    return replace(
        scenario,
        sides=tuple(sides),
        forces=tuple(replace(force, to=owners.get(folded(force.to), force.to)) for force in scenario.forces),
        reminders=tuple(
            replace(reminder, side=owners.get(folded(reminder.side or ""), reminder.side))
            for reminder in scenario.reminders
        ),
        setup=tuple(with_owners(line, owners) for line in scenario.setup),
    )


def with_owners(line: str, owners: Mapping[str, str]) -> str:
    """A command with new names for the sides and players in it. A note or a name is left as written."""
    words = list(_WORD.finditer(line))
    if not words or any(verb.startswith(words[0][0].lower()) for verb in ("note", "rename")):
        return line
    for word in reversed(words[1:]):
        if folded(word[0]) in owners:
            line = line[: word.start()] + owners[folded(word[0])] + line[word.end() :]
    return line
