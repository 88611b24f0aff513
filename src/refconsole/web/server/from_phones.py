"""This module checks the shape, size and origin of what a phone sends. The console checks its meaning."""

import asyncio
import gzip
from collections.abc import Hashable
from functools import partial
from itertools import chain
from typing import Annotated, TypeVar, cast
from urllib.parse import unquote

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from refconsole.engine import limits
from refconsole.engine.refusal import Refusal
from refconsole.host.phones.messages import TOO_MANY, AskForSeat, FromSeat
from refconsole.play.seats.form import Filling, PhoneForm
from refconsole.play.seats.rights import check_words
from refconsole.play.seats.seat import Seat
from refconsole.system.network import RateLimit
from refconsole.web.live.feed import Feed
from refconsole.web.live.panes import form_page
from refconsole.web.server.console_link import ConsoleLink

Body = TypeVar("Body")
Id = Annotated[str, Meta(min_length=1, max_length=limits.ID_LENGTH)]


class _Declaring(Struct):
    id: Id
    command: str | None = None
    answer: str | int | None = None
    seen: tuple[str, ...] = ()
    turn: str | None = None


class _Asking(Struct):
    id: Id
    name: str
    side: str | None = None


class _Tap(Struct):
    filling: Filling
    field: str | None = None
    word: str | None = None


class Refused(Exception):
    """Ends a request with this status, and with its reason as JSON."""

    def __init__(self, status: int, error: str) -> None:
        self.status, self.error = status, error


def as_json(body: object, status: int = 200) -> web.Response:
    headers = {"Retry-After": "1"} if status in (429, 503) else None
    return web.Response(
        status=status, body=msgspec.json.encode(body), content_type="application/json", headers=headers
    )


def need_method(request: web.Request, *allowed: str) -> None:
    if request.method not in allowed:
        raise web.HTTPMethodNotAllowed(request.method, allowed)


def takes_gzip(request: web.Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


class FromPhones:
    def __init__(self, feed: Feed, console: ConsoleLink) -> None:
        self._feed, self._console = feed, console
        self._writes, self._reads = RateLimit(*limits.SEAT_REQUESTS), RateLimit(*limits.READS)
        self._work = RateLimit(*limits.SEAT_SECONDS)

    async def answer(self, request: web.Request, seat: Seat, path: str) -> web.Response | None:
        """None for a path that the common link has too. That still counts as one of the seat's reads."""
        sent = partial(FromSeat, seat.player, seat.invitation.salt)
        if path == "declare":
            need_method(request, "POST")
            _count(self._writes, seat.player)
            body = await _body_of(request, _Declaring)
            if (body.command is None) == (body.answer is None):
                raise Refused(400, 'Send "id" with either "command" or "answer".')
            answer = None if body.answer is None else str(body.answer)
            return await self._pass_on(sent(body.id, body.command, answer, body.seen, body.turn))
        _count(self._reads, seat.player)
        if not (path in ("state", "form") or path.startswith("declarations/")):
            return None
        need_method(request, "GET")
        if path == "state":
            return as_json(self._feed.pages.state_for(seat))
        if path == "form":
            return self._form(request, seat)
        return await self._pass_on(sent(unquote(path.partition("/")[2])))

    async def ask_for_seat(self, request: web.Request) -> web.Response:
        need_method(request, "POST")
        _count(self._writes, (request.remote,))
        body = await _body_of(request, _Asking)
        return await self._pass_on(AskForSeat(body.id, body.name, body.side))

    def _form(self, request: web.Request, seat: Seat) -> web.Response:
        tap = _decoded(request.query.get("tap", "").encode(errors="replace"), _Tap)
        if self._work.left(seat.player) <= 0:
            raise Refused(429, TOO_MANY)
        try:
            with self._work.timing(seat.player):
                check_words(" ".join(chain([tap.word or ""], *(tap.filling.fields or {}).values())))
                form = PhoneForm(seat, tap.filling, self._feed.pages.declarations)
                if tap.field:
                    form.tap(tap.field, tap.word)
                response = as_json({"filling": form.filling, "html": form_page(seat, form)})
        except Refusal as refusal:
            raise Refused(409, str(refusal)) from None
        # aiohttp would zip it on a thread, and so send it only after every other waiting form was drawn.
        if takes_gzip(request):
            response.body = gzip.compress(cast(bytes, response.body), compresslevel=3)
            response.headers["Content-Encoding"] = "gzip"
        return response

    async def _pass_on(self, message: FromSeat | AskForSeat) -> web.Response:
        response = await self._console.ask(message)
        return as_json(response.body, response.status)


def _count(limit: RateLimit, sender: Hashable) -> None:
    if not limit.allows(sender):
        raise Refused(429, TOO_MANY)


async def _body_of(request: web.Request, shape: type[Body]) -> Body:
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "same-origin")
    own_origins = None, f"http://{request.host}", f"https://{request.host}"
    if site not in ("same-origin", "none") or origin not in own_origins:
        raise Refused(403, "This came from another site's page.")
    if request.content_type != "application/json" or "Content-Encoding" in request.headers:
        raise Refused(415, "Send the body as plain application/json.")
    too_big = Refused(413, f"A body can have at most {limits.REQUEST_BYTES:,} bytes.")
    if (request.content_length or 0) > limits.REQUEST_BYTES:
        raise too_big
    try:
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            return _decoded(await request.read(), shape)
    except web.HTTPRequestEntityTooLarge:
        raise too_big from None
    except TimeoutError:
        raise Refused(408, "The body did not arrive in time. Send it again.") from None
    except web.RequestPayloadError:
        raise Refused(400, "The body was cut short.") from None


def _decoded(data: bytes, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=shape)
    except msgspec.DecodeError as error:
        raise Refused(400, f"That is not the JSON that is wanted: {error}.") from None
    except (UnicodeError, RecursionError):
        raise Refused(400, "That is not JSON in UTF-8, or it is nested too deeply.") from None
