"""The stream of changes that keeps an open page up to date."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from time import monotonic

from aiohttp import web

from refconsole.engine import limits
from refconsole.journal.entries import Invitation
from refconsole.web.live.feed import Feed, Page

BEAT_SECONDS = 4
"""Seconds between heartbeats. A page that misses a few of them shows that it is out of date."""
_WRITE_SECONDS = 30


class Streams:
    def __init__(self, feed: Feed, most_viewers: int) -> None:
        self._feed = feed
        self._most_viewers = most_viewers
        self._open: defaultdict[str, list[asyncio.Transport]] = defaultdict(list)
        """The open streams of each player, oldest first. The common link's have the empty name."""

    async def serve(self, request: web.Request, page: Page) -> web.StreamResponse:
        if (transport := request.transport) is None:
            raise ConnectionResetError
        others = self._open[page.player if isinstance(page, Invitation) else ""]
        if isinstance(page, Invitation):
            # A phone that loses the wifi leaves its stream open for minutes, which must not shut it out.
            for oldest in others[: 1 - limits.PAGES_A_SEAT]:
                oldest.abort()
        elif len(others) >= self._most_viewers:
            full = web.HTTPServiceUnavailable(
                text=f"At most {self._most_viewers} pages can follow the game at this link."
            )
            full.force_close()
            raise full
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        others.append(transport)
        try:
            with suppress(ConnectionError, TimeoutError):
                await stream.prepare(request)
                await self._keep_up(stream, page, request.query.get("version", ""))
        finally:
            others.remove(transport)
            transport.abort()
        return stream

    async def _keep_up(self, stream: web.StreamResponse, page: Page, version: str) -> None:
        feed, condition, next_beat = self._feed, "", 0.0
        while snapshot := feed.newest(page):
            is_new, pages = version != snapshot.version, feed.pages
            # A secret step changes no page, and so sends nothing that would show when it was made.
            if is_new or condition != feed.condition or monotonic() >= next_beat:
                update = b"data: %s\n\n" % snapshot.update_for(version) if is_new else b""
                version, condition = snapshot.version, feed.condition
                next_beat = monotonic() + BEAT_SECONDS
                async with asyncio.timeout(_WRITE_SECONDS):
                    await stream.write(b"%sevent: beat\ndata: %s\n\n" % (update, condition.encode()))
            if feed.pages is pages:
                await feed.change(next_beat - monotonic())
        await stream.write(b"event: beat\ndata: withdrawn\n\n")
