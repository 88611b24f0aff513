"""The server's end of the pipes to the console that started it."""

import asyncio
import os
import sys
from collections.abc import Callable
from itertools import count
from queue import SimpleQueue
from threading import Thread

import msgspec

from refconsole.host.phones.messages import AskForSeat, FromSeat, Request, Response, Started, failure

_PATIENCE_SECONDS = 20


class ConsoleLink:
    """Threads do the reading and writing, since Windows cannot wait on such pipes in an event loop."""

    def __init__(self, file_changed: Callable[[], object]) -> None:
        self._loop = asyncio.get_running_loop()
        self._file_changed = file_changed
        self._numbers = count(1)
        self._awaited: dict[int, asyncio.Future[Response]] = {}
        self._outgoing: SimpleQueue[Started | Request] = SimpleQueue()
        for job in (self._read, self._write):
            Thread(target=job, daemon=True).start()

    def announce(self, started: Started) -> None:
        self._outgoing.put(started)

    async def ask(self, body: FromSeat | AskForSeat) -> Response:
        number = next(self._numbers)
        self._awaited[number] = self._loop.create_future()
        self._outgoing.put(Request(number, body))
        try:
            return await asyncio.wait_for(self._awaited[number], _PATIENCE_SECONDS)
        except TimeoutError:
            return failure(503, "The console has not answered yet. Send the same again: it will count once.")
        finally:
            del self._awaited[number]

    def _take(self, response: Response) -> None:
        if not response.number:
            self._file_changed()
        elif (awaited := self._awaited.get(response.number)) and not awaited.done():
            awaited.set_result(response)

    def _read(self) -> None:
        try:
            for line in sys.stdin.buffer:
                self._loop.call_soon_threadsafe(self._take, msgspec.json.decode(line, type=Response))
        finally:
            # The console has gone. The pages hold nothing to save, and the system closes their sockets.
            os._exit(0)

    def _write(self) -> None:
        while True:
            sys.stdout.buffer.write(msgspec.json.encode(self._outgoing.get()) + b"\n")
            sys.stdout.buffer.flush()
