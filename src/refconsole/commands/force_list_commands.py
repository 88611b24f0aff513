"""These commands carry units from one session to another, in a force list."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count, islice
from typing import Annotated

from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.parameter import Candidate, Chosen, ParameterType, legal_first
from refconsole.engine.parameters.types import Flag
from refconsole.engine.parameters.units import NEW_OWNER, Party
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.force_lists import survivors_of
from refconsole.engine.text.names import QUOTES
from refconsole.engine.text.words import counted, plain_text

SUFFIX = ".csv"
_MOST_FILES_LOOKED_AT = 2_000


class FileName(ParameterType):
    """A path, with or without quotes round it."""

    is_closed = False

    def span(self, words: Sequence[str]) -> int:
        return len(words)

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> str:
        name = " ".join(words).strip(QUOTES).strip()
        # A file dropped on a terminal comes in single quotes.
        name = name[1:-1] if name.startswith("'") and name.endswith("'") else name
        if not name or any(mark in name for mark in QUOTES):
            raise Refusal(f"Give the {title}'s name, with no quotation mark inside it.")
        return plain_text(name, f"the {title}'s name")

    def spell(self, value: str) -> str:
        return f'"{value}"'

    def candidates(self, state: State, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        return [] if before else super().candidates(state, chosen, before)


def _holders(state: State, chosen: Chosen) -> list[Candidate]:
    counts = {party: sum(not unit.gone for unit in survivors_of(state, party)) for party in state.parties}
    return legal_first(
        Candidate(party, f"{counted(units, 'unit')} in play", units > 0) for party, units in counts.items()
    )


def _unused_name(state: State, chosen: Chosen) -> list[Candidate]:
    stem = chosen.get("owner", "forces")
    names = chain([f"{stem}{SUFFIX}"], (f"{stem}-{number}{SUFFIX}" for number in count(2)))
    return [Candidate(next(name for name in names if not os.path.lexists(name)), "a new file")]


def _lists_here(state: State, chosen: Chosen) -> list[Candidate]:
    """The force lists in the current folder, the newest first."""
    found = []
    with suppress(OSError), os.scandir() as entries:
        for entry in islice(entries, _MOST_FILES_LOOKED_AT):
            if entry.name.lower().endswith(SUFFIX) and entry.name.isprintable() and entry.is_file():
                found.append((-entry.stat().st_mtime, entry.name))
    return [Candidate(f'"{name}"' if "," in name else name) for _, name in sorted(found)]


class Export(Command, frozen=True, kw_only=True):
    """Write a side's or a player's units to a file, so that another game can `import` them.

    The file is a force list, which opens in a spreadsheet. It has the units that are still in play, with
    their labels, names, players, damage and weapons. Add `survivors` to include the units that have left the
    table unbeaten. It replaces only an unchanged export of the same side or player, unless you add `force`.
    """

    verb = "export"
    example = "export red to red-force.csv"
    owner: Annotated[str, Party(title="side or player", offer=_holders)]
    survivors: Annotated[bool, Flag(keyword="survivors")] = False
    file: Annotated[str, FileName(keyword="to", offer=_unused_name)]
    force: Annotated[bool, Flag(keyword="force")] = False


class Import(Command, frozen=True, kw_only=True):
    """Add the units from a force list, such as a file that `export` wrote.

    The units join the sides and players that the list names, and any new players are seated. With `to`, they
    all join the side or the player that you name. A unit whose label is taken gets the next free number.

    The import is one step. That step keeps what it read, so the file is never needed again.
    """

    verb = "import"
    changes_game = True
    example = "import red-force.csv to red"
    file: Annotated[str, FileName(offer=_lists_here)]
    owner: Annotated[str | None, NEW_OWNER] = None
