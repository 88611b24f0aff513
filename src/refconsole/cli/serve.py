"""`refconsole serve`: live pages for players' phones.

The console's `serve` command runs this as a child process, which passes the phones' requests to it.
"""

import argparse
import asyncio
import os
import socket
from contextlib import suppress

from refconsole.cli.games import GAMES
from refconsole.cli.printing import say_link
from refconsole.engine.text.words import listed
from refconsole.host.phones.messages import FROM_CONSOLE, Started
from refconsole.saves.follower import Follower
from refconsole.system.links import link_to, room_token
from refconsole.system.network import LOOPBACK, checked_address, listen, room_addresses
from refconsole.system.streams import warn
from refconsole.web.live.feed import Feed
from refconsole.web.server.console_link import ConsoleLink
from refconsole.web.server.listening import serving


def serve(arguments: argparse.Namespace) -> int:
    follower = Follower(arguments.file, GAMES)
    addresses, token = [LOOPBACK], None
    if arguments.lan or arguments.address is not None:
        given = arguments.address
        addresses = room_addresses() if given is None else [checked_address(given)]
        token = room_token(follower.record, follower.path)
    console_port = os.environ.get(FROM_CONSOLE)
    with (
        listen(addresses[0], arguments.port, int(console_port or 0)) as listener,
        suppress(KeyboardInterrupt),
    ):
        asyncio.run(_serve(follower, listener, token, addresses[1:], has_console=console_port is not None))
    return 0


async def _serve(
    follower: Follower, listener: socket.socket, token: str | None, others: list[str], *, has_console: bool
) -> None:
    feed = Feed(follower, warn, has_console=has_console)
    console = ConsoleLink(feed.nudge) if has_console else None
    async with serving(feed, listener, token, console):
        address, port = listener.getsockname()[:2]
        link = link_to(address, port, token)
        if console:
            console.announce(Started(link, address, port, others))
        else:
            _introduce(link, others, in_room=token is not None)
        await feed.follow()


def _introduce(link: str, others: list[str], *, in_room: bool) -> None:
    say_link(link, with_code=in_room)
    warn("Anyone in the room with this link can watch." if in_room else "Add --lan to let phones in.")
    if others:
        warn(f"If phones cannot reach it, try --address {listed(others, 'or')}.")
    warn(f"For a projector, open {link}scoreboard")
    warn("Ctrl+C stops the pages.")
