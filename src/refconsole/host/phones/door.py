"""The way in for other terminals: a Unix socket or a Windows named pipe, and a hidden file with its key.

Each terminal has threads of its own, so one that is slow or frozen holds up nothing else.
"""

import os
import re
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Client, Listener
from pathlib import Path
from threading import Event, Lock, Thread
from time import sleep
from typing import TYPE_CHECKING, Any

from msgspec import DecodeError, json
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.host.phones.messages import TOO_MANY, FromSeat, FrontEnd, Joining, Request, Response, failure
from refconsole.journal.entries import ASSISTANT
from refconsole.saves.lock import side_file
from refconsole.saves.reader import BadSession, read_file
from refconsole.system.atomic_writes import discard
from refconsole.system.folders import real_path
from refconsole.system.network import RateLimit

if TYPE_CHECKING:
    from refconsole.host.phones.phones import Phones

HEARTBEAT_SECONDS = 1
_GREETING_SECONDS = 10
_PAUSE_SECONDS = 0.05
_SIGN = re.compile(rb"([0-9a-f]{16}) ([0-9a-f]{32})")


def read_sign(session: Path) -> tuple[str, str] | None:
    """The address and the key of the console that holds a session, or that last held it."""
    with suppress(BadSession, OSError):
        if found := _SIGN.fullmatch(read_file(sign := _sign_of(session), 100)):
            return _address(found[1].decode()), _key(found[2].decode(), sign)
    return None


class Door:
    def __init__(self, phones: Callable[[], "Phones"], front_end: FrontEnd) -> None:
        """Raises `OSError`."""
        self._phones, self._front_end = phones, front_end
        self._token, self._secret = secrets.token_hex(8), secrets.token_hex(16)
        self._address = _address(self._token)
        self._listener = Listener(self._address, backlog=limits.TERMINALS)
        self._session, self._access, self._key = Path(), (0, 0, 0), ""
        self._guests: dict[Event, str] = {}
        """Each terminal's seat, once it has one, by the event that tells it of news."""
        self._requests = RateLimit(*limits.SEAT_REQUESTS)
        self._is_closed = False
        Thread(target=self._accept, daemon=True).start()

    @property
    def names(self) -> list[str]:
        return [seat.removeprefix(ASSISTANT) for seat in self._guests.copy().values() if seat]

    def signpost(self, session: Path) -> None:
        """Keep the key beside the session, where only those who may write that can read it."""
        found, old = session.stat(), read_sign(session)
        access = found.st_mode, found.st_uid, found.st_gid
        if (session, access, old) == (self._session, self._access, (self._address, self._key)):
            return
        self._take_down()
        if old:
            _clear_away(old[0])
        discard(sign := _sign_of(session))
        with open(sign, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            self._session, self._access, self._key = session, access, _key(self._secret, sign)
            file.write(f"{self._token} {self._secret}".encode())
        # Windows lets only the same account write to a pipe.
        if sys.platform != "win32":
            writers = found.st_mode & 0o222
            for path in (sign, Path(self._address)):
                os.chown(path, -1 if os.geteuid() else found.st_uid, found.st_gid, follow_symlinks=False)
                path.chmod(0o600 | writers | writers << 1)

    def nudge(self) -> None:
        for news in self._guests.copy():
            news.set()

    def close(self) -> None:
        self._is_closed = True
        self._take_down()
        self.nudge()
        with suppress(OSError):
            # Nothing else wakes the thread that waits for the next terminal.
            Client(self._address).close()
            self._listener.close()

    def _take_down(self) -> None:
        if self._key and read_sign(self._session) == (self._address, self._key):
            discard(_sign_of(self._session))

    def _accept(self) -> None:
        while not self._is_closed:
            try:
                connection = self._listener.accept()
            except OSError:
                sleep(_PAUSE_SECONDS)
                continue
            self._guests[news := Event()] = ""
            Thread(target=self._serve, args=(connection, news), daemon=True).start()
            while len(self._guests) > limits.TERMINALS and not self._is_closed:
                sleep(_PAUSE_SECONDS)

    def _serve(self, connection: Any, news: Event) -> None:
        sending = Lock()

        def send(response: Response) -> None:
            with sending, suppress(OSError):
                connection.send_bytes(json.encode(response))

        try:
            if connection.poll(_GREETING_SECONDS):
                joining = json.decode(connection.recv_bytes(limits.REQUEST_BYTES), type=Joining)
                if (verdict := self._admit(joining)).status == Response().status:
                    self._guests[news] = joining.seat
                    self.nudge()
                    Thread(target=self._tell, args=(send, news), daemon=True).start()
                    while True:
                        request = json.decode(connection.recv_bytes(limits.REQUEST_BYTES), type=Request)
                        send(replace(self._respond(joining.seat, request), number=request.number))
                send(verdict)
        except (DecodeError, UnicodeError, RecursionError, OSError, EOFError):
            send(failure(400, f"Send the JSON that is wanted, in at most {limits.REQUEST_BYTES:,} bytes."))
        finally:
            del self._guests[news]
            news.set()
            self.nudge()
            with sending:
                connection.close()

    def _admit(self, joining: Joining) -> Response:
        if not (self._key and secrets.compare_digest(joining.key.encode(), self._key.encode())):
            return failure(403, "No console holds this file.")
        if len(self._guests) > limits.TERMINALS:
            return failure(403, f"At most {limits.TERMINALS} terminals can join a game.")
        while not self._requests.allows(None):
            sleep(_PAUSE_SECONDS)
        return self._front_end.in_turn(lambda: self._phones().admit(joining)) or _CLOSED

    def _respond(self, seat: str, request: Request) -> Response:
        if not isinstance(request.body, FromSeat):
            response = failure(400, "Send a command or an answer.")
        elif self._requests.allows(seat):
            response = self._phones().take(replace(request.body, player=seat), is_known=True)
        else:
            response = failure(429, TOO_MANY)
        if response.status != Response().status:
            # A flood must not keep the console's own thread from the processor.
            sleep(_PAUSE_SECONDS)
        return response

    def _tell(self, send: Callable[[Response], None], news: Event) -> None:
        while news in self._guests and not self._is_closed:
            news.clear()
            send(Response(body={"company": self.names}))
            news.wait(HEARTBEAT_SECONDS)
        send(_CLOSED)


_CLOSED = failure(410, "")


def _sign_of(session: Path) -> Path:
    return side_file(real_path(session), "door")


def _address(token: str) -> str:
    # A socket's path must be short, and a Mac's own temporary folder is closed to other logins.
    return rf"\\.\pipe\refconsole-{token}" if sys.platform == "win32" else f"/tmp/refconsole-{token}"


def _key(secret: str, sign: Path) -> str:
    """With the file's own number, so that a copy of a game's folder does not lead to the original."""
    return f"{secret} {sign.stat().st_ino}"


def _clear_away(address: str) -> None:
    """Remove the socket of a console that was killed."""
    with suppress(OSError):
        try:
            Client(address).close()
        except ConnectionRefusedError:
            discard(Path(address))
