"""What the server and the console say to each other: one JSON object to a line, over the server's pipes."""

from typing import Any

from msgspec import Struct

TETHERED = "REFCONSOLE_TETHERED"
"""In the environment of a `serve` that a console started. It holds the port to prefer, or 0."""


class Started(Struct, tag=True):
    link: str
    address: str
    port: int
    other_addresses: list[str]


class FromSeat(Struct, tag=True):
    player: str
    salt: str
    id: str
    command: str | None = None
    answer: str | None = None
    """With neither, it only asks how the declaration stands."""
    seen: tuple[str, ...] = ()
    turn: str | None = None


class AskForSeat(Struct, tag=True):
    id: str
    name: str
    side: str | None = None


class Request(Struct, tag=True):
    number: int
    body: FromSeat | AskForSeat


class Response(Struct):
    """Number 0 answers nothing. It says that the file has changed."""

    number: int = 0
    status: int = 200
    body: dict[str, Any] = {}


def failure(status: int, error: str) -> Response:
    return Response(status=status, body={"error": error})


TOO_MANY = "Too many requests. Wait a second, and send the same again."
NO_SEAT = failure(404, "Nothing is here. Ask the referee for the link.")
