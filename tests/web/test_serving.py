"""The server, on loopback."""

import json
import re
import socket
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import ifaddr
import pytest

from refconsole.cli.games import GAMES
from refconsole.engine.refusal import Refusal
from refconsole.host.phones.page_server import PageServer
from refconsole.saves.follower import Follower
from refconsole.system import network
from refconsole.system.folders import config_file
from refconsole.system.links import token_for
from refconsole.web.live.feed import PHONES, Feed
from refconsole.web.live.panes import LOG_SENTENCES
from support.phones import common_page
from support.programs import LineMode, Served, call

FIGHT = ("skirmish-blank", "add character as hero", "add 2 opponent as merc")


@contextmanager
def request(link, path="", method="GET", **headers):
    """A `path` with a leading slash replaces the link's own."""
    parts = urlsplit(link)
    with closing(HTTPConnection(parts.hostname, parts.port, timeout=30)) as connection:
        connection.request(method, path if path.startswith("/") else parts.path + path, headers=headers)
        with connection.getresponse() as response:
            yield response


def status(link, path="", method="GET", **headers):
    with request(link, path, method, **headers) as response:
        return response.status


def next_update(stream):
    return next(json.loads(line[6:]) for line in stream if line.startswith(b"data: {"))


def shown(update):
    return " ".join(update["blocks"].values())


def test_a_viewer_gets_the_whole_page_once_and_then_only_what_changed(new_game, serve):
    game = new_game(*FIGHT)
    with request(serve(game).link, "events") as stream:
        first = next_update(stream)
        assert 'data-unit="merc2"' in shown(first)
        game.do("hurt merc1 1")
        change = next_update(stream)
        assert "merc1 takes 1" in shown(change)
        assert 'data-unit="merc2"' not in shown(change)
        game.do("undo")
        assert next_update(stream)["version"] == first["version"]


def test_viewers_are_told_while_the_file_cannot_be_read_but_not_why(new_game, serve):
    game = new_game(*FIGHT)
    link, saved = serve(game).link, game.path.read_bytes()
    with request(link, "events") as stream:
        next_update(stream)
        game.path.write_text("{broken")
        assert any(line == b"data: stalled\n" for line in stream)
        with request(link) as page:
            assert b"merc1" in page.read()
        game.path.write_bytes(saved)
        assert any(line == b"data: live\n" for line in stream)


async def test_a_page_is_drawn_once_however_many_ask_for_it(new_game):
    feed = Feed(Follower(new_game(*FIGHT).path, GAMES), print)
    assert feed.newest(PHONES).page() is feed.newest(PHONES).page()


async def test_a_fault_in_showing_one_step_pauses_the_pages_only_until_the_next(new_game, monkeypatch):
    game, told = new_game(*FIGHT), []
    feed = Feed(Follower(game.path, GAMES), told.append)
    game.do("note One")
    with monkeypatch.context() as patch:
        patch.setattr(f"{Feed.__module__}.Pages", lambda *_: 1 / 0)
        feed.refresh()
        assert b"merc1" in feed.newest(PHONES).page().encode()
    assert "fault in refconsole" in feed.problem in told[0]
    game.do("note Two")
    feed.refresh()
    assert (feed.problem, b"Note: Two" in feed.newest(PHONES).page().encode()) == ("", True)


async def test_a_secret_step_makes_no_new_edition_so_nothing_is_sent(new_game):
    game = new_game(*FIGHT)
    feed = Feed(Follower(game.path, GAMES), print)
    edition = feed.newest(PHONES)
    for line in ("note secret Mined", "add opponent as zulu hidden", "hurt zulu 1"):
        game.do(line)
        feed.refresh()
        assert (feed.pages.play.record.head, feed.newest(PHONES)) == (game.host.record.head, edition)


def test_a_viewer_who_reads_nothing_holds_nobody_up(new_game, serve):
    game = new_game("skirmish-blank", "add 300 opponent as merc")
    link = serve(game).link
    with socket.socket() as asleep, request(link, "events") as stream:
        asleep.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        asleep.connect(("127.0.0.1", urlsplit(link).port))
        asleep.sendall(b"GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        next_update(stream)
        # Each of these changes every card: in all, more than a socket's buffers hold.
        for line, status in [("hide merc1-300", "No units"), ("undo", "merc300")] * 8:
            game.do(line)
            assert status in shown(next_update(stream))


def test_it_serves_nothing_else_and_takes_nothing_in(new_game, serve):
    game = new_game(*FIGHT)
    link = serve(game).link
    assert [status(link, path) for path in ("", "live.js", "live.css")] == [200] * 3
    for path in (game.path.name, f"/..{game.path}", "%2e%2e/live.js", "static/live.js", "report.css"):
        assert status(link, path) == 404
    assert [status(link, "", method) for method in ("POST", "PUT", "DELETE")] == [405] * 3


def test_on_loopback_it_answers_only_to_this_machines_names(new_game, serve):
    link = serve(new_game(*FIGHT)).link
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", link)
    assert [status(link, Host=host) for host in ("localhost:9", "LOCALHOST", "[::1]:80")] == [200] * 3
    for host in ("other.invalid", "localhost.other.invalid:80", ""):
        assert status(link, Host=host) == status(link, "events", Host=host) == 403


def test_on_the_lan_everything_needs_the_link(new_game):
    server = Served(new_game(*FIGHT).path, "--port=0", "--address=127.0.0.1")
    try:
        link = server.link
        token = re.fullmatch(r"http://127\.0\.0\.1:\d+/([\w-]{20})/", link)[1]
        assert (status(link), status(link, "events"), status(link, f"/{token}")) == (200, 200, 302)
        for path in ("/", "/events", "/live.js", f"/{token[:-1]}/", f"/{token}x/events", "/%C3%A9/", "/x"):
            assert status(link, path) == 404
    finally:
        server.stop()


def test_a_link_depends_on_the_game_and_on_a_key_that_only_this_user_has():
    key = config_file().with_name("pages.key")
    first = token_for("one game")
    assert token_for("one game") == first != token_for("another")
    assert sys.platform == "win32" or key.stat().st_mode & 0o077 == 0
    key.unlink()
    assert token_for("one game") != first


def test_a_busy_default_port_gives_way_to_a_free_one(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(network, "DEFAULT_PORT", port)
        with network.listen("127.0.0.1", None, preferred=port) as listener:
            assert listener.getsockname()[1] != port


def test_the_referee_is_told_why_the_pages_did_not_start(new_game, monkeypatch):
    monkeypatch.setattr("refconsole.host.phones.phones.PageServer", PageServer)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert new_game(*FIGHT).host.submit(f"serve port {port}").error.startswith(f"Port {port} is in use")


def test_the_pages_end_when_the_console_is_killed(tmp_path):
    with (
        LineMode(tmp_path / "game.json", "--new", "ambush") as console,
        request(console.say("serve port 0")["link"], "events") as stream,
    ):
        next_update(stream)
        console.kill()
        # A server that lived on would beat for ever.
        assert len(stream.readlines(200)) < 10


def test_the_address_is_the_rooms_before_a_tunnels_or_a_containers():
    def adapter(name, *addresses):
        return ifaddr.Adapter(name, name, [ifaddr.IP(each, 24, name) for each in addresses])

    loopback = adapter("lo", "127.0.0.1", ("::1", 0, 0))
    others = [
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.4"),
        adapter("wlan0", "192.168.1.20"),
    ]
    assert network.room_addresses([loopback, *others]) == ["192.168.1.20", "169.254.3.4", "172.17.0.1"]
    with pytest.raises(Refusal, match="on no network"):
        network.room_addresses([loopback])


@pytest.mark.parametrize("typed", ["", "laptop", "127.0.0.1:80", "127.0.0.256"])
def test_an_address_that_is_none_is_refused(new_game, typed):
    outcome = call("serve", new_game(*FIGHT).path, "--lan", f"--address={typed}")
    assert (outcome.status, "is no address" in outcome.err) == (2, True)


def test_the_log_is_bounded_and_newest_first(new_game):
    host = new_game("skirmish-blank", *(f"note n{number}." for number in range(LOG_SENTENCES + 5))).host
    page = common_page(host)
    assert list(map(int, re.findall(r"Note: n(\d+)", page))) == list(range(LOG_SENTENCES + 4, 4, -1))
