"""Keeping idle and slow connections from using up the files that the server may open."""

import asyncio
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

from refconsole.web.server import limits

AT_ONCE = 4
"""How many are accepted before any can be closed to make room for them."""


class Connections:
    """One that has yet to send a whole request is closed in time, or sooner if its place is needed."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._open: set[web.RequestHandler] = set()
        self._idle: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        """The longest idle first."""

    def accept(self, runner: web.AppRunner) -> asyncio.BaseProtocol:
        if len(self._open) >= self._most:
            self._make_room()
        protocol = cast(web.Server, runner.server)()
        self._open.add(protocol)
        self._wait_for_request(protocol)
        return protocol

    @web.middleware
    async def watch(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # A body may be slow too, so its sender keeps the place among those that give way first.
        if request.content.is_eof():
            self._forget_deadline(request.protocol)
        else:
            self._wait_for_request(request.protocol)
        try:
            return await handler(request)
        finally:
            self._wait_for_request(request.protocol)

    def _wait_for_request(self, protocol: web.RequestHandler) -> None:
        self._forget_deadline(protocol)
        self._idle[protocol] = asyncio.get_running_loop().call_later(
            limits.IDLE_SECONDS, self._close, protocol
        )

    def _forget_deadline(self, protocol: web.RequestHandler) -> None:
        if deadline := self._idle.pop(protocol, None):
            deadline.cancel()

    def _make_room(self) -> None:
        # The newest have no transport yet, which is how those that have gone look too.
        for gone in [each for each in list(self._idle)[: -2 * AT_ONCE] if each.transport is None]:
            self._close(gone)
        while len(self._open) >= self._most and (oldest := next(iter(self._idle), None)) and oldest.transport:
            self._close(oldest)

    def _close(self, protocol: web.RequestHandler) -> None:
        self._forget_deadline(protocol)
        self._open.discard(protocol)
        if protocol.transport:
            protocol.transport.abort()
