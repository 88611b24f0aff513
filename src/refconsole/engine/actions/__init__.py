"""The actions that every game has. `next` and `end` are each game's own."""

from typing import Any

from refconsole.engine.action import Action
from refconsole.engine.actions.players import AddSide, Award, Finish, Give, Seat
from refconsole.engine.actions.referee import Note, RollDice, SetOption
from refconsole.engine.actions.roster import Add, Hide, Remove, Rename, Reveal, Set

SHARED_ACTIONS: tuple[type[Action[Any]], ...] = (
    Add,
    Set,
    Remove,
    Rename,
    Hide,
    Reveal,
    Note,
    RollDice,
    SetOption,
    Seat,
    AddSide,
    Give,
    Award,
    Finish,
)
