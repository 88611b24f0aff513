"""A session keeps these records for the players' phones. None of them is a step, so no undo changes them."""

from typing import Annotated

from msgspec import Meta, Struct

from refconsole.engine.dice.questions import Answer

ASSISTANT = "@"
"""Before a name, it makes the seat of an assistant referee at a terminal. No player's name has it."""
_Count = Annotated[int, Meta(ge=0, le=10**8)]
_Port = Annotated[int, Meta(ge=1, lt=2**16)]


class Invitation(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A player's right to a link. The link cannot be worked out without a key that is kept elsewhere."""

    player: str
    salt: str
    deputy: bool = False
    since: _Count = 0
    """How many steps there were when it was made. Earlier ones may be from somebody of the same name."""
    sideless: bool = False
    """It is for a deputy who is no player, and who sees the public board."""


class Declaration(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An action that a player has sent from a phone, and that is no step yet."""

    number: Annotated[int, Meta(ge=1, le=10**8)]
    receipt: str
    player: str
    command: str
    answers: tuple[Answer, ...] = ()
    sealed: _Count = 0
    """How many answers its player cannot take back, because the console or another player gave the last."""
    to_roll: str = ""
    """A request that the console roll, such as `?`, which is held until approval."""
    terms: tuple[str, ...] = ()
    """A hash of who acts, and then one for each roll and choice. Approval checks that they still hold."""
    asks: str | None = None
    """The player whose answer it lacks. None once it is complete."""
    needs_referee: bool = False
    """It waits for approval even where players are trusted."""
    approved: bool = False
    actors: tuple[str, ...] = ()
    """The units that act in it, and that can declare nothing else meanwhile."""
    turn: str = ""
    """A hash of the turn that it was declared in. It is done in that one or not at all."""

    @property
    def is_assistants(self) -> bool:
        """Like the referee's own open question, it holds no unit and no turn."""
        return self.player.startswith(ASSISTANT)


class Closed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A declaration that ended without a step, and what its player is told."""

    receipt: str
    player: str
    command: str
    text: str
    after: int
    """The newest step at the time."""
    done: bool = False


class Seats(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    invitations: tuple[Invitation, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    closed: tuple[Closed, ...] = ()
    last_number: _Count = 0
    done: dict[str, str] = {}
    """The phase that each player has said that they are done with."""
    served_at: tuple[str, _Port] | None = None
    """The address and port of the links, which `serve` tries to keep."""
    room: str = ""
    """What the common link is made from, so that it stays the same in whatever file play goes on."""
    withdrawn: tuple[str, ...] = ()
    """The players whose link has stopped. No terminal can join as one until they are invited again."""
