"""This is a force list as it was read from its file, before it is fitted to the sides of a game."""

from msgspec import Struct

from refconsole.engine.model.scenario import Force


class ListedForces(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The step that imports a list keeps this, so that a correction never needs the file."""

    forces: tuple[Force, ...]
    """The `to` of each is a side's word, a player's name, or empty."""
    players: dict[str, str] = {}
    """By name, the side that the list gives each player, if any."""
    notes: tuple[str, ...] = ()
    """What was skipped or assumed in reading it."""
