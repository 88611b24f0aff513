"""This module routes each request. The server reads only the session file, and its own scripts and styles."""

import asyncio
from hmac import compare_digest
from urllib.parse import quote

from aiohttp import web

from refconsole.host.phones.messages import BEING_CORRECTED, FAULT, NOTHING
from refconsole.play.seats.seat import Seat
from refconsole.system.crash_reports import report_fault
from refconsole.web.live.feed import PHONES, SCOREBOARD, Feed, Page
from refconsole.web.live.pages import Pages
from refconsole.web.server.console_link import ConsoleLink
from refconsole.web.server.from_phones import FromPhones, Refused, as_json, need_method, takes_gzip
from refconsole.web.server.streams import Streams
from refconsole.web.templating import asset

_OWN_NAMES = ("localhost", "127.0.0.1", "[::1]")
_SCOREBOARD_PATHS = {"scoreboard": "", "scoreboard-events": "events"}
_ASSETS = {
    "live.css": ("theme.css", "live.css", "seat.css"),
    "scoreboard.css": ("theme.css", "scoreboard.css"),
    "live.js": ("live.js",),
    "common.js": ("common.js",),
    "seat.js": ("seat.js",),
}


class Routes:
    def __init__(self, feed: Feed, token: str | None, console: ConsoleLink | None, most_viewers: int) -> None:
        self._feed, self._token = feed, token
        self._streams = Streams(feed, most_viewers)
        self._seats = FromPhones(feed, console) if console else None
        self._report: tuple[Pages, asyncio.Task[str | None]] | None = None

    async def handle(self, request: web.Request) -> web.StreamResponse:
        first, slash, rest = request.rel_url.raw_path.removeprefix("/").partition("/")
        try:
            self._feed.refresh()
            invitation = self._feed.invitation_at(first)
            seat = invitation and self._feed.pages.seating.seat(invitation.player)
            if invitation and not seat:
                raise Refused(503, BEING_CORRECTED)
            is_common = self._token is not None and first.isascii() and compare_digest(first, self._token)
            if (seat or is_common) and not slash:
                raise web.HTTPFound(f"/{first}/")
            if seat and self._seats:
                return await self._for_seat(request, self._seats, seat, rest)
            if is_common:
                return await self._for_anyone(request, rest)
            if self._token or slash:
                raise web.HTTPNotFound(text=NOTHING)
            if not _names_this_machine(request.headers.get("Host", "")):
                # Else any web site could read the pages, by pointing a name of its own at this machine.
                raise web.HTTPForbidden(text="Open these pages as localhost, or serve them with --lan.")
            return await self._for_anyone(request, first)
        except Refused as refused:
            return as_json({"error": refused.error}, refused.status)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            report_fault(error, "serve")
            return as_json(FAULT.body, FAULT.status)

    async def _for_anyone(self, request: web.Request, path: str) -> web.StreamResponse:
        if path == "ask" and self._seats:
            return await self._seats.ask_for_seat(request)
        if path in _SCOREBOARD_PATHS:
            return await self._show(request, SCOREBOARD, _SCOREBOARD_PATHS[path])
        return await self._show(request, PHONES, path)

    async def _for_seat(
        self, request: web.Request, seats: FromPhones, seat: Seat, path: str
    ) -> web.StreamResponse:
        is_page = path in ("", "events", *_ASSETS)
        # The page itself says that it is stalled, and goes on by itself afterwards.
        if self._feed.is_behind and not is_page:
            raise Refused(503, "The game is paused while the console cannot save. Try again in a moment.")
        if (response := await seats.answer(request, seat, path)) is not None:
            return response
        return await self._show(request, seat.invitation, path)

    async def _show(self, request: web.Request, page: Page, path: str) -> web.StreamResponse:
        if path == "events":
            need_method(request, "GET")
            return await self._streams.serve(request, page)
        if path == "report":
            need_method(request, "GET", "HEAD")
            return await self._download()
        if path and path not in _ASSETS:
            raise web.HTTPNotFound(text=NOTHING)
        need_method(request, "GET", "HEAD")
        if path:
            kind = "text/css" if path.endswith(".css") else "text/javascript"
            return web.Response(text="".join(map(asset, _ASSETS[path])), content_type=kind)
        if (snapshot := self._feed.newest(page)) is None:
            raise web.HTTPServiceUnavailable(text="This page cannot be shown just now. Tell the referee.")
        if not takes_gzip(request):
            return web.Response(text=snapshot.page(), content_type="text/html")
        headers = {"Content-Encoding": "gzip", "Content-Type": "text/html; charset=utf-8"}
        return web.Response(body=snapshot.zipped_page, headers=headers)

    async def _download(self) -> web.Response:
        """The report is written once for everybody, and in a thread, so that the pages go on meanwhile."""
        pages = self._feed.pages
        if self._report is None or self._report[0] is not pages:
            self._report = pages, asyncio.create_task(asyncio.to_thread(pages.report))
        if (report := await asyncio.shield(self._report[1])) is None:
            raise web.HTTPNotFound(text="The replay is ready once the game has a result.")
        name = quote(f"{pages.play.state.title}.html", safe="")
        saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        response = web.Response(text=report, content_type="text/html", headers=saved_as)
        response.enable_compression()
        return response


def _names_this_machine(host: str) -> bool:
    """Any port will do in a Host header, since an SSH tunnel may change it."""
    name, _, port = host.lower().rpartition(":")
    return (name if port.isdecimal() else host.lower()) in _OWN_NAMES
