"""Giving players their links, and taking them away."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from refconsole.commands.seat_commands import ALL
from refconsole.engine.board.events import PlayerLeft, PlayerReplaced
from refconsole.engine.board.state import State
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import match_word
from refconsole.journal.entries import Invitation, Seats
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.seat import fits
from refconsole.system.atomic_writes import add_line, lines_in
from refconsole.system.folders import stopped_links_file
from refconsole.system.links import link_to, seat_token


def players_meant(state: State, typed: str, assistants: Sequence[str] = ()) -> list[str]:
    word = match_word(typed, list(dict.fromkeys([*state.parties, *assistants, ALL])), "player")
    if word in assistants:
        return [word]
    if word in state.sides:
        raise Refusal(
            f"{word} is a side, and a link is for a player.",
            cure=f"Type player NAME on {word}, and give {word} to NAME.",
        )
    if word in state.departed:
        raise Refusal(f"{state.name_of(word)} has left the game.")
    if not state.seated:
        raise Refusal("This game has no players.", cure="Seat one with player NAME on SIDE.")
    return list(state.seated) if word == ALL and word not in state.players else [word]


def invite(
    declarations: Declarations, player: str, *, deputy: bool | None = None, sideless: bool = False
) -> Invitation:
    """A player who has a link keeps it. If `deputy` is None, they also stay a deputy or not, as before."""
    record = declarations.play.record
    known = {each.player: each for each in record.seats.invitations}
    old = known.get(player)
    if old is None or old.sideless != sideless:
        old = Invitation(player, secrets.token_hex(8), since=len(record.entries), sideless=sideless)
    known[player] = replace(old, deputy=old.deputy if deputy is None else deputy)
    withdrawn = tuple(each for each in record.seats.withdrawn if each != player)
    declarations.change(invitations=tuple(known.values()), withdrawn=withdrawn)
    return known[player]


def uninvite(declarations: Declarations, invitation: Invitation) -> None:
    record = declarations.play.record
    for declaration in record.seats.declared_by(invitation.player):
        declarations.send_back(declaration, "The referee withdrew the link.")
    add_line(stopped_links_file(), invitation.salt)
    declarations.change(invitations=tuple(each for each in record.seats.invitations if each != invitation))
    if not invitation.sideless:
        declarations.change(withdrawn=(*record.seats.withdrawn, invitation.player))


def stop_lapsed_links(declarations: Declarations, first_new_step: int) -> None:
    """A link stops for good once its player is out of their seat, whoever has that name later."""
    play, record = declarations.play, declarations.play.record
    if not (invitations := record.seats.invitations):
        return
    # A correction that stops short of a player's arrival has not unseated them.
    seated = {each.player for each in invitations if record.unfinished or fits(each, play.state)}
    for entry in record.entries[first_new_step:]:
        for event in entry.events if entry.replaces is None else ():
            if isinstance(event, PlayerLeft) or (
                isinstance(event, PlayerReplaced) and event.by != event.player
            ):
                seated.discard(event.player)
    stopped = lines_in(stopped_links_file())
    for each in invitations:
        if each.salt in stopped or each.player not in seated:
            uninvite(declarations, each)
            closed = tuple(old for old in record.seats.closed if old.player != each.player)
            declarations.change(closed=closed)
            name = play.state.name_of(each.player)
            play.notices.append(f"The link of {name} no longer works.")


def link_of(seats: Seats, invitation: Invitation) -> str:
    return link_to(*(seats.served_at or likely_address()), seat_token(invitation))


def likely_address() -> tuple[str, int]:
    """Where `serve lan` would listen."""
    # Listing the adapters is slow to import, and most sessions never need it.
    from refconsole.system.network import DEFAULT_PORT, LOOPBACK, room_addresses

    try:
        return room_addresses()[0], DEFAULT_PORT
    except Refusal:
        return LOOPBACK, DEFAULT_PORT
