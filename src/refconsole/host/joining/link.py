"""A joined terminal's connection to whichever console holds its game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from itertools import count
from multiprocessing.connection import Client
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any

from msgspec import DecodeError, json

from refconsole.host.phones.door import HEARTBEAT_SECONDS, read_sign
from refconsole.host.phones.messages import FromSeat, Joining, Request, Response

GONE = "No console holds this game now."
SILENT = "The console that holds this game is not answering."
_SILENCE_SECONDS = 5 * HEARTBEAT_SECONDS
_PATIENCE_SECONDS = 20
_LOOK_SECONDS = 0.1


class Link:
    def __init__(self, session: Callable[[], Path], seat: str) -> None:
        """Returns at once, and keeps connecting until it is closed."""
        self.problem = GONE
        """Why no line can be sent."""
        self.company: Sequence[str] = ()
        self.news = Event()
        """Set when the file or any of this may have changed."""
        self.closed, self._is_back = Event(), False
        self._session, self._seat = session, seat
        self._connection: Any = None
        self._sending = Lock()
        self._numbers = count(1)
        self._replies: SimpleQueue[Response] = SimpleQueue()
        self._thread = Thread(target=self._keep_connected, daemon=True)
        self._thread.start()

    def ask(self, body: FromSeat) -> Response | None:
        """None if no reply came. Past the limit on rate it waits, and sends the same again."""
        deadline = monotonic() + _PATIENCE_SECONDS
        while not self.problem and monotonic() < deadline:
            response = self._exchange(Request(next(self._numbers), body), deadline)
            if not response or response.status != HTTPStatus.TOO_MANY_REQUESTS or "status" in response.body:
                return response
        return None

    def close(self) -> None:
        self.closed.set()
        self.news.set()
        self._thread.join(HEARTBEAT_SECONDS)

    def _exchange(self, request: Request, deadline: float) -> Response | None:
        with self._sending, suppress(OSError):
            if connection := self._connection:
                connection.send_bytes(json.encode(request))
        while monotonic() < deadline:
            try:
                if (response := self._replies.get(timeout=_LOOK_SECONDS)).number == request.number:
                    return response
            except Empty:
                if self.problem or self._connection is not connection:
                    break
        return None

    def _keep_connected(self) -> None:
        while not self.closed.is_set():
            refusal = ""
            with suppress(OSError, EOFError, DecodeError):
                if sign := read_sign(self._session()):
                    with Client(sign[0]) as connection:
                        try:
                            connection.send_bytes(json.encode(Joining(sign[1], self._seat, self._is_back)))
                            refusal = self._listen(connection, sign)
                        finally:
                            with self._sending:
                                self._connection = None
            self.problem, self.company = refusal or GONE, ()
            self.news.set()
            self.closed.wait(HEARTBEAT_SECONDS if refusal else _LOOK_SECONDS)

    def _listen(self, connection: Any, sign: tuple[str, str]) -> str:
        """Returns the console's reason, if it gives one for turning this terminal away."""
        heard = monotonic()
        while not self.closed.is_set():
            if connection.poll(_LOOK_SECONDS):
                response, heard = json.decode(connection.recv_bytes(), type=Response), monotonic()
                if response.number:
                    self._replies.put(response)
                elif response.status != HTTPStatus.OK:
                    return str(response.body["error"])
                else:
                    self._connection, self._is_back = connection, True
                    self.company, self.problem = response.body["company"], ""
                    self.news.set()
            elif monotonic() > heard + _SILENCE_SECONDS:
                self.problem = SILENT
                self.news.set()
                if read_sign(self._session()) not in (sign, None):
                    break
        return ""
