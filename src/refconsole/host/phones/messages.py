"""The messages between the console and its page server or a joined terminal. Each is one JSON object."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

FROM_CONSOLE = "REFCONSOLE_FROM_CONSOLE"
"""This variable tells `serve` that a console started it. Its value is the port to prefer, or 0."""


class FrontEnd:
    """How requests that come on other threads reach the console or line mode, which sets these."""

    def __init__(self) -> None:
        self.in_turn: Callable[[Callable[[], Any]], Any] = lambda job: job()
        """Runs a job when the front end can take it, and returns its result."""
        self.on_server: Callable[[], object] | None = None
        """Told when the server comes up or fails. With this set, `serve` does not wait for either."""
        self.on_stopped: Callable[[str], object] = lambda message: None
        """For a front end with no `on_server`: told if the pages stop by themselves."""
        self.is_typing: Callable[[], bool] = lambda: False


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
    """With neither a command nor an answer, the request only asks for the declaration's status."""
    seen: tuple[str, ...] = ()
    turn: str | None = None


class AskForSeat(Struct, tag=True):
    id: str
    name: str
    side: str | None = None


class Joining(Struct, tag=True):
    """A terminal's first message. Each one after it is a `Request` for that seat."""

    key: str
    seat: str
    is_back: bool = False
    """It has only lost its console, so a seat that was withdrawn is not given again."""


class Request(Struct, tag=True):
    number: int
    body: FromSeat | AskForSeat


class Response(Struct):
    """The reply to the `Request` with this number. Number 0 only says that the file changed."""

    number: int = 0
    status: int = 200
    body: dict[str, Any] = {}


def failure(status: int, error: str) -> Response:
    return Response(status=status, body={"error": error})


TOO_MANY = "Too many requests. Wait a second, and send the same again."
BEING_CORRECTED = "The referee is correcting the game. Try again in a moment."
WITHDRAWN = "The referee has withdrawn your seat."
NOTHING = "Nothing is here. Ask the referee for the link."
FAULT = failure(500, "That ran into a fault in refconsole. Tell the referee.")
