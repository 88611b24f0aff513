"""What the lower layers are handed, since they may not import it: the games, and the writer of documents.

Each is loaded only when it is first needed.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from attrs import evolve

from refconsole.engine.game import Game

if TYPE_CHECKING:
    from refconsole.commands.session_commands import WriteDocument
    from refconsole.host.host import Host

_MODULES = {"ogre": "refconsole.games.ogre.game", "skirmish": "refconsole.games.skirmish.game"}


@cache
def _with_reader(game: Game[Any]) -> Game[Any]:
    """The engine runs a scenario's commands, but lies below the language that they are written in."""
    from refconsole.commands.setup_lines import read_command

    return evolve(game, read_command=read_command)


class _Games(Mapping[str, Game[Any]]):
    def __getitem__(self, name: str) -> Game[Any]:
        return _with_reader(import_module(_MODULES[name]).GAME)

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


GAMES: Mapping[str, Game[Any]] = _Games()


def write_document(host: "Host", command: "WriteDocument") -> str:
    from refconsole.web import documents

    return documents.write_document(host, command)
