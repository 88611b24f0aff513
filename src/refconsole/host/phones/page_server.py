"""Serving the players' pages from a child process, so that no phone can slow the console."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, cast

import msgspec
from msgspec.structs import replace

from refconsole.engine.refusal import Refusal
from refconsole.host.phones.messages import FROM_CONSOLE, AskForSeat, FromSeat, Request, Response, Started
from refconsole.system.links import SPARE_KEY, spare_key

_START_SECONDS = 60
_STOP_SECONDS = 3
_NICENESS = 4
_NOT_STARTED = "The pages did not start. Try again."


class PageServer:
    """A `refconsole serve` that ends when this process does. Its callbacks come on a thread of its own."""

    def __init__(
        self,
        path: Path,
        flags: list[str],
        preferred_port: int,
        respond: Callable[[FromSeat | AskForSeat], Response],
        changed: Callable[[], object],
    ) -> None:
        """Returns at once. `changed` is called when the pages come up, and if they fail. Raises `Refusal`."""
        self.started: Started | None = None
        self.failure = ""
        self._respond, self._changed = respond, changed
        self._settled, self._is_stopped = Event(), False
        self._outgoing: SimpleQueue[Response | None] = SimpleQueue()
        command = [sys.executable, "-P", "-m", "refconsole", "serve", str(path.absolute()), *flags]
        try:
            # Its errors go to a file, since a pipe that nobody reads would fill up and block it.
            self._messages = tempfile.TemporaryFile()  # noqa: SIM115  The reading thread closes it.
            self._process = _spawn(command, preferred_port, self._messages)
        except OSError as error:
            raise Refusal(f"The pages could not be started: {error.strerror or error}.") from None
        for job in (self._read, self._write):
            Thread(target=job, daemon=True).start()

    def wait(self) -> Started:
        """Wait until the pages are up, which takes about a second. Raises `Refusal`."""
        self._settled.wait(_START_SECONDS)
        if self.failure or self.started is None:
            self.stop()
            raise Refusal(self.failure or _NOT_STARTED)
        return self.started

    def nudge(self) -> None:
        """Say that the file has changed, which is quicker than waiting for the server to look."""
        self._outgoing.put(Response())

    def stop(self) -> None:
        self._is_stopped = True
        self._outgoing.put(None)
        try:
            self._process.wait(_STOP_SECONDS if self.started else 0)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _read(self) -> None:
        decode = msgspec.json.Decoder(Started | Request).decode
        with self._messages, cast(IO[bytes], self._process.stdout) as lines:
            for message in map(decode, lines):
                if isinstance(message, Request):
                    self._outgoing.put(replace(self._respond(message.body), number=message.number))
                else:
                    self.started = message
                    self._settled.set()
                    self._changed()
            self._process.wait()
            self._messages.seek(0)
            said = self._messages.read().decode("utf-8", "replace").strip().splitlines()
        cause = said[-1].removeprefix("refconsole: ") if said else _NOT_STARTED
        self.failure = "The pages have stopped. Type serve to start them again." if self.started else cause
        self._settled.set()
        if not self._is_stopped:
            self._outgoing.put(None)
            self._changed()

    def _write(self) -> None:
        """This has its own thread, so that a server that hangs cannot hold the console up."""
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while response := self._outgoing.get():
                pipe.write(msgspec.json.encode(response) + b"\n")
                pipe.flush()


def _spawn(command: list[str], preferred_port: int, messages: IO[bytes]) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=messages,
        env=os.environ
        | {FROM_CONSOLE: str(preferred_port), SPARE_KEY: spare_key().hex(), "PYTHONIOENCODING": "utf-8"},
        # In a group of its own, so that Ctrl+C reaches the console alone.
        process_group=None if sys.platform == "win32" else 0,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process
