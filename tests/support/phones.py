"""Playing as a phone does: over real HTTP on loopback, or straight to the host."""

import json
import socket
import time
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import count
from urllib.parse import quote, urlsplit

from refconsole.host.phones.messages import FromSeat
from refconsole.web.live.pages import Pages

_ids = count()


@dataclass
class Heard:
    code: int
    text: str

    @property
    def json(self):
        return json.loads(self.text)


def send(link, path="", body=None, method=None, **headers):
    """A `body` that is not bytes is sent as JSON. In a header's name, _ stands for -."""
    parts, headers = urlsplit(link), {name.replace("_", "-"): value for name, value in headers.items()}
    if body is not None:
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"} | headers
    with closing(HTTPConnection(parts.hostname, parts.port, timeout=30)) as connection:
        connection.request(method or ("GET" if body is None else "POST"), parts.path + path, body, headers)
        response = connection.getresponse()
        return Heard(response.status, response.read().decode())


def connect(link, text=""):
    """A bare connection, on which `text` has been sent."""
    parts = urlsplit(link)
    connection = socket.create_connection((parts.hostname, parts.port), timeout=30)
    connection.sendall(text.encode())
    return connection


def is_refused(link):
    try:
        connect(link).close()
    except ConnectionError:
        return True
    return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


class Stream:
    """What keeps an open page up to date."""

    def __init__(self, link):
        parts = urlsplit(link)
        self._connection = connect(link, f"GET {parts.path}events HTTP/1.0\r\nHost: {parts.netloc}\r\n\r\n")
        self._unread = b""

    def code(self):
        return int(self.read_until("\r\n").split()[1])

    def read_until(self, text):
        deadline = time.monotonic() + 60
        while text.encode() not in self._unread:
            more = self._connection.recv(2**16)
            assert more and time.monotonic() < deadline, f"{text!r} never came."
            self._unread += more
        read, _, self._unread = self._unread.partition(text.encode())
        return read.decode()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._connection.close()


class _Phone:
    def declare(self, command, given_id=None):
        """The reply, with its `id` added."""
        given_id = given_id or f"id{next(_ids)}"
        return self.post(id=given_id, command=command) | {"id": given_id}

    def answer(self, asked, answer, **more):
        return self.post(id=asked["id"], answer=answer, **more) | {"id": asked["id"]}


class Phone(_Phone):
    def __init__(self, link):
        self.link = link

    def post(self, **body):
        return send(self.link, "declare", body).json

    def look(self, declared):
        return send(self.link, f"declarations/{quote(declared['id'], safe='')}").json

    def state(self):
        return send(self.link, "state").json


class DirectPhone(_Phone):
    """Invites its player. It gives the host what the server would pass on."""

    def __init__(self, host, player, rank=""):
        self.host, self.player = host, player
        assert host.submit(f"invite {player} {rank}").ok
        self._salt = host.phones.seating.invitations[player].salt

    def post(self, **body):
        return self.host.phones.respond(FromSeat(self.player, self._salt, **body)).body

    def look(self, declared):
        return self.post(id=declared["id"])

    def state(self):
        pages = Pages(self.host.record, self.host.play.timeline)
        return pages.state_for(pages.seating.seat(self.player))


def common_page(host):
    return Pages(host.record, host.play.timeline).common(has_console=True).page()
