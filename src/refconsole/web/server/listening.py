"""Running the server on a socket, with its safeguards for every connection."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from logging import Logger
from typing import Any

from aiohttp import web

from refconsole.engine import limits
from refconsole.system.network import allow_many_connections
from refconsole.web.live.feed import Feed
from refconsole.web.server.connections import Connections
from refconsole.web.server.console_link import ConsoleLink
from refconsole.web.server.routes import Routes

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    # By this a page tells the server's own replies from a login page of the venue's wifi.
    "Refconsole": "1",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_AFTER_FAILURE_SECONDS = 0.01
_SPARE_CONNECTIONS = 60
"""Connections that the common link's viewers cannot take, so that seats and requests always have some."""


@asynccontextmanager
async def serving(
    feed: Feed, listener: socket.socket, token: str | None, console: ConsoleLink | None = None
) -> AsyncIterator[None]:
    """Serve under `/token/` or, with no token, only to requests that name this machine."""
    room = allow_many_connections()
    routes = Routes(feed, token, console, min(limits.VIEWERS, room - _SPARE_CONNECTIONS))
    connections = Connections(room)
    application = web.Application(middlewares=[connections.watch], client_max_size=limits.REQUEST_BYTES)
    application.on_response_prepare.append(_add_headers)
    application.router.add_route("*", "/{path:(?s:.*)}", routes.handle, expect_handler=_let_body_come)
    # A malformed request is the sender's business, and must not scroll the referee's QR code away.
    silent = Logger(__name__)
    silent.disabled = True
    runner = web.AppRunner(
        application,
        access_log=None,
        logger=silent,
        handler_cancellation=True,
        shutdown_timeout=0.1,
        auto_decompress=False,
    )
    await runner.setup()
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_unless_network)
    listener.listen(room)
    accepting = asyncio.create_task(_accept(listener, partial(connections.accept, runner)))
    try:
        yield
    finally:
        accepting.cancel()
        await runner.cleanup()


async def _accept(listener: socket.socket, protocol: Callable[[], asyncio.BaseProtocol]) -> None:
    """On Windows, asyncio's own server stops listening if one client resets its connection as it arrives."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
            await loop.connect_accepted_socket(protocol, connection)
        except OSError:
            await asyncio.sleep(_AFTER_FAILURE_SECONDS)


def _unless_network(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A network error passes by itself, and its traceback would scroll the link away."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


async def _let_body_come(request: web.Request) -> None:
    """Answer an `Expect` header. aiohttp's own handler echoes an unknown one, and fails if it is not text."""
    if request.headers["Expect"].lower() != "100-continue":
        raise web.HTTPExpectationFailed(text="Only 100-continue can be expected.")
    if request.transport and request.version >= (1, 1):
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
