"""The commands for the players' phones: serving the pages, giving out links, and working the queue."""

from collections.abc import Sequence
from typing import Annotated

from refconsole.engine.action import Chosen, Command
from refconsole.engine.model.state import State
from refconsole.engine.parameters.types import Candidate, Flag, Number, Text, Word
from refconsole.engine.parameters.units import Party, players, sides

ALL = "all"
_HIGHEST = 999_999_999


def _everyone(state: State, chosen: Chosen) -> list[Candidate]:
    # A side is read only so that it can be refused with the cure.
    barred = (Candidate(each.word, each.note, legal=False) for each in sides(state, chosen))
    everybody = [] if ALL in state.parties else [Candidate(ALL, "every player")]
    return [*players(state, chosen), *everybody, *barred]


class _Address(Word, frozen=True, kw_only=True):
    is_closed = False

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> str:
        return words[0]


class SeatCommand(Command, frozen=True):
    topic = "Phones"


class Serve(SeatCommand, frozen=True, kw_only=True):
    """Serve the pages for phones and a projector, for as long as this game is open.

    `lan` opens them to the room, and `off` stops them. Give `address` or `port` only if phones cannot
    reach the link.
    """

    verb = "serve"
    example = "serve lan"
    lan: Annotated[bool, Flag(keyword="lan")] = False
    off: Annotated[bool, Flag(keyword="off")] = False
    address: Annotated[str | None, _Address(keyword="address")] = None
    port: Annotated[int | None, Number(keyword="port", high=2**16 - 1)] = None


class Invite(SeatCommand, frozen=True, kw_only=True):
    """Show a player's own link and its QR code. With it they declare their units' actions on their phone.

    A `deputy` may also act for any unit, use `force`, and approve. `invite all` makes a link for every
    player, which `sheets links` prints.
    """

    verb = "invite"
    changes_game = True
    player: Annotated[str, Party(offer=_everyone)]
    deputy: Annotated[bool, Flag(keyword="deputy")] = False


class Uninvite(SeatCommand, frozen=True, kw_only=True):
    """Stop a player's link at once, and drop what they have waiting. `invite` then makes a new link."""

    verb = "uninvite"
    changes_game = True
    player: Annotated[str, Party(offer=_everyone)]


class ShowQueue(SeatCommand, frozen=True, kw_only=True):
    """List what players have declared on their phones, with what each would do."""

    verb = "queue"


class Approve(SeatCommand, frozen=True, kw_only=True):
    """Let the oldest declaration happen, or the one with this number, or `all`.

    It is checked again first. If its odds have changed or it is no longer legal, it goes back to its player.
    """

    verb = "approve"
    changes_game = True
    example = "approve all"
    number: Annotated[int | None, Number(low=1, high=_HIGHEST)] = None
    all: Annotated[bool, Flag(keyword=ALL)] = False


class Reject(SeatCommand, frozen=True, kw_only=True):
    """Send the oldest declaration back to its player, or the one with this number. They see your reason."""

    verb = "reject"
    changes_game = True
    example = "reject Out of range"
    number: Annotated[int | None, Number(low=1, high=_HIGHEST)] = None
    reason: Annotated[str, Text(longest=200)] = ""


SEAT_COMMANDS = (Serve, Invite, Uninvite, ShowQueue, Approve, Reject)
