"""The games on offer, each loaded only when a scenario or session names it."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from refconsole.engine.game import Game

_MODULES = {"ogre": "refconsole.games.ogre.game", "skirmish": "refconsole.games.skirmish.game"}


class _Games(Mapping[str, Game[Any]]):
    def __getitem__(self, name: str) -> Game[Any]:
        game: Game[Any] = import_module(_MODULES[name]).GAME
        return game

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


GAMES: Mapping[str, Game[Any]] = _Games()
