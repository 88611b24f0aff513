"""Seats over real HTTP, on loopback, with a host in this process or line mode in its own."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from refconsole.cli.games import GAMES
from refconsole.engine import limits
from refconsole.engine.limits import REQUEST_BYTES
from refconsole.host.sessions import open_session
from refconsole.saves.follower import Follower
from refconsole.system.links import link_to
from refconsole.system.network import LOOPBACK, allow_many_connections, listen
from refconsole.web.live.feed import Feed
from refconsole.web.server.listening import serving
from support.disks import pull_out, put_back
from support.phones import Phone, Stream, connect, eventually, is_refused, send
from support.programs import PROGRAM, LineMode, Served, board, play

BATTLE = (
    "player ann on red",
    "player bob on red",
    "player cy on blue",
    "add 2 hvy to ann",
    "add 2 hvy to bob",
    "add mk3 to cy",
    "add 2 gev to cy",
    "add hwz to cy as lurker hidden",
)
ATTACK = "fire hvy1 at ogre1.treads roll 6"
MOVE = "move hvy1 into town"
"""It may be repeated, so no rule would hide that it was done twice."""
SERVE = "serve address 127.0.0.1 port 0"


class Table:
    def __init__(self, path, stack):
        self.path, self._stack = path, stack
        play(path, *BATTLE)
        self.start()
        self.ann, self.bob, self.cy = (
            Phone(self.do(f"invite {name}")["link"]) for name in ("ann", "bob", "cy")
        )

    def start(self):
        self.console, self.host = None, open_session(self.path, GAMES)
        self._stack.callback(self.host.close)
        self.common = self.do(SERVE)["link"]

    def go_on_in_line_mode(self, program=PROGRAM):
        """The console and its server are then real processes."""
        self.kill()
        self.console = self._stack.enter_context(LineMode(self.path, program=program))
        self.common = self.do(SERVE)["link"]

    def kill(self):
        if self.console:
            self.console.kill()
            self.console.wait()
        else:
            self.host.close()
        eventually(lambda: is_refused(self.common))

    def do(self, line):
        if self.console:
            reply = self.console.say(line)
            assert reply["ok"], reply
            return reply
        reply = self.host.submit(line)
        assert reply.ok, reply.error
        return {
            "log": [each.text for each in reply.log],
            "link": reply.link and reply.link.url,
            "queue": reply.queue,
        }

    def steps(self, command):
        return [each["command"] for each in json.loads(self.path.read_bytes())["steps"]].count(command)


@pytest.fixture
def table(tmp_path):
    (folder := tmp_path / "games").mkdir()
    with ExitStack() as stack:
        yield Table(folder / "game.json", stack)


def test_state_is_the_players_status_with_what_is_asked_of_them(table):
    for name in ("ann", "cy"):
        assert getattr(table, name).state() == board(table.path, "--as", name) | {"asked": []}
    assert ("lurker" in table.cy.state()["units"], "lurker" in table.ann.state()["units"]) == (True, False)
    table.do("fire hvy1 at gev1")
    (asked,) = table.ann.state()["asked"]
    assert table.ann.state() == board(table.path, "--as", "ann") | {"asked": [asked]}
    assert (table.bob.state()["asked"], table.bob.post(id=asked["id"], answer="1").get("status")) == (
        [],
        None,
    )
    assert table.ann.answer(asked, 6)["status"] == "done"
    assert table.cy.state()["units"]["gev1"]["status"] == "destroyed"


def test_a_declaration_asks_waits_and_is_done_under_an_id_of_any_text(table):
    odd = [
        "a/b?c#d",
        "..",
        "%2F%",
        " ",
        "\x00\r\n\x1b[2J",
        "q-1",
        "é" * limits.ID_LENGTH,
        "🎲" * limits.ID_LENGTH,
    ]
    for given_id in odd:
        declared = table.ann.declare("move hvy1 into swamp", given_id)
        assert table.ann.look(declared)["question"] == declared["question"]
        assert table.ann.answer(declared, "5")["status"] == table.ann.look(declared)["status"] == "waiting"
        assert [(row["player"], row["command"]) for row in table.do("queue")["queue"]] == [
            ("ann", "move hvy1 into swamp roll 5")
        ]
        log = table.do("approve")["log"]
        assert (table.ann.look(declared)["status"], table.ann.look(declared)["log"]) == ("done", log)
    assert table.steps("move hvy1 into swamp") == len(odd)


def test_a_kill_loses_no_declaration_or_link_and_nothing_is_done_twice(table):
    table.go_on_in_line_mode()
    sent = {"done": MOVE, "refused": MOVE, "waiting": MOVE, "asking": "fire hvy2 at gev1"}
    for (status, command), line in zip(sent.items(), ("approve", "reject Too far", "", ""), strict=True):
        table.ann.declare(command, status)
        table.do(line or "queue")
    table.kill()
    table.start()
    assert [table.ann.declare(command, status)["status"] for status, command in sent.items()] == list(sent)
    assert (table.steps(MOVE), len(table.do("queue")["queue"])) == (1, 1)
    assert table.ann.answer({"id": "asking"}, "3")["status"] == "waiting"


def test_a_link_outlives_save_as_is_not_in_the_file_and_ends_at_uninvite(table):
    first, table.path = table.path, table.path.with_name("second.json")
    table.do(f"save-as {table.path}")
    table.do("option phones trusted")
    assert table.ann.declare(ATTACK)["status"] == "done"
    assert table.cy.state() == board(table.path, "--as", "cy") | {"asked": []}
    token = urlsplit(table.ann.link).path.strip("/")
    assert not [
        file for file in first.parent.iterdir() if file.stat().st_size and token.encode() in file.read_bytes()
    ]
    table.kill()
    table.start()
    with Stream(table.ann.link) as stream:
        stream.read_until("live")
        table.do("uninvite ann")
        paths = ("", "state", "events", "declarations/x", "form")
        assert {send(table.ann.link, path).code for path in paths} == {404}
        assert send(table.ann.link, "declare", {"id": "x", "command": MOVE}).code == 404
        stream.read_until("withdrawn")
    assert table.do("invite ann")["link"] != table.ann.link
    assert send(table.ann.link, "state").code == 404


def test_the_common_link_and_a_server_by_itself_are_read_only(table):
    before, body = table.path.read_bytes(), {"id": "a" * 20, "command": ATTACK, "name": "ann"}
    assert [send(table.common, path, body).code for path in ("declare", "state", "")] == [404, 404, 405]
    alone = Served(table.path, "--port=0")
    try:
        seat = alone.link.rstrip("/") + urlsplit(table.ann.link).path
        assert send(alone.link).code == 200
        assert [send(seat, "state").code, send(seat, "declare", body).code] == [404, 404]
        assert [send(alone.link, path, body).code for path in ("ask", "declare")] == [404, 404]
    finally:
        alone.stop()
    assert table.path.read_bytes() == before


def test_asking_for_a_seat_waits_for_the_referee_even_where_players_are_trusted(table):
    def ask(name, side=None):
        return send(table.common, "ask", {"id": name * 16, "name": name, "side": side}).json

    table.do("option phones trusted")
    assert "pick a side" in ask("Dee")["error"]
    assert [ask("Dee", "blue"), ask("Ann"), ask("Bob")] == [{"status": "waiting"}] * 3
    assert "2J" not in ask("Eve", "red\x1b[2J force")["error"]
    table.do("approve all")
    assert "lurker" in Phone(ask("Dee", "blue")["link"]).state()["units"]
    assert "already has a link" in table.do("queue")["queue"][0]["note"]
    table.do("reject Who are you?")
    assert ask("Ann") == {"status": "refused", "error": "The referee sent it back: Who are you?"}
    table.do("remove bob")
    table.do("approve")
    assert ask("Bob")["status"] == "refused"


def test_a_bad_request_gets_its_status_and_changes_nothing(table):
    before, link, good = table.path.read_bytes(), table.ann.link, {"id": "x", "command": ATTACK}
    unknown = f"{link[:-4]}abc/"
    heard = {
        404: [
            send(unknown, "state"),
            send(unknown, "declare", good),
            send(link, "declarations/x"),
            send(link, "x"),
            send(link, "declare", {"id": "x", "answer": "5"}),
        ],
        405: [send(link, "declare"), send(link, "state", good), send(link, "declare", good, "PUT")],
        403: [
            send(link, "declare", good, Origin=origin)
            for origin in ("null", "http://example.invalid", "http://127.0.0.1:1")
        ]
        + [send(link, "declare", good, Sec_Fetch_Site="cross-site")],
        417: [send(link, "declare", good, Expect="\xc0")],
        415: [
            send(link, "declare", good, Content_Type="text/plain"),
            send(link, "declare", good, Content_Encoding="gzip"),
        ],
        413: [send(link, "declare", good | {"command": "x" * size}) for size in (REQUEST_BYTES, 2**21)]
        + [send(link, "declare", None, "POST", Content_Type="application/json", Content_Length=str(10**12))],
        400: [
            send(link, "declare", body)
            for body in (
                b"",
                b"{",
                b"\xff",
                b'{"x":' + b"[" * 9_000,
                [],
                {"id": "x"},
                good | {"answer": "5"},
                good | {"id": ""},
                good | {"id": "\ud800"},
                good | {"command": 5},
            )
        ],
    }
    for code, replies in heard.items():
        assert [(each.code, bool(each.text)) for each in replies] == [(code, True)] * len(replies)
    assert table.path.read_bytes() == before
    assert send(link, "declare", good, Origin=f"http://{urlsplit(link).netloc}").json["status"] == "waiting"
    assert send(link, "declare", good | {"command": MOVE}).code == 409


def test_a_burst_of_thirty_is_taken_and_a_flood_is_not_and_holds_up_no_other_seat(table):
    def declare(number):
        return send(
            table.ann.link, "declare", {"id": str(number), "command": f"move lt{number + 1} into town"}
        )

    table.do("add 50 lt to ann")
    with ThreadPoolExecutor(30) as pool:
        assert {each.json["status"] for each in pool.map(declare, range(30))} == {"waiting"}
        assert 429 in {each.code for each in pool.map(declare, range(30, 50))}
    assert len(table.do("queue")["queue"]) == limits.OPEN_DECLARATIONS
    for path, body in (("declare", b"{"), ("state", None)):
        assert any(send(table.ann.link, path, body).code == 429 for _ in range(5_000))
    assert table.bob.declare("move hvy3 into town")["status"] == "waiting"


def test_a_seat_can_make_only_so_much_work(table, monkeypatch):
    assert "limit from a phone" in table.ann.declare(f"fire {'zq1 ' * 400}")["error"]
    tap = {"filling": {"unit": "hvy1", "verb": "fire", "fields": {"attackers": ["zq1 " * 400]}}}
    assert "limit from a phone" in send(table.ann.link, f"form?tap={quote(json.dumps(tap))}").json["error"]
    monkeypatch.setattr(limits, "SEAT_SECONDS", (1e-9, 0))
    table.kill()
    table.start()
    form = f"form?tap={quote(json.dumps({'filling': {'unit': 'hvy1'}}))}"
    for path, body in ((form, None), ("declare", {"id": "x", "command": MOVE})):
        # Too few to reach the limit on requests, but enough work for the coarse clock of Windows.
        codes = [send(table.ann.link, path, body and body | {"id": str(each)}).code for each in range(30)]
        assert (codes[0], codes[-1]) == (200, 429)
    assert table.bob.declare("move hvy3 into town")["status"] == "waiting"


def test_slow_and_half_sent_requests_are_ended_and_hold_nothing_up(table, monkeypatch):
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.7)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 2)
    body = json.dumps({"id": "x", "command": ATTACK})
    path = f"{urlsplit(table.ann.link).path}declare"
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    half = f"{head}Content-Length: {len(body) + 1}\r\n\r\n{body}"
    connect(table.common, half).close()
    with (
        connect(table.common, half) as slow,
        connect(table.common, head) as headless,
        connect(table.common) as silent,
    ):
        assert table.bob.declare("move hvy3 into town")["status"] == "waiting"
        assert b" 408 " in slow.recv(100)
        for connection in (headless, silent):
            with suppress(ConnectionError):
                assert connection.recv(100) == b""
    assert [row["player"] for row in table.do("queue")["queue"]] == ["bob"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot rename a folder that is in use")
def test_nothing_is_acknowledged_while_saving_fails_and_a_retry_counts_once(table):
    table.do("option phones trusted")
    body = {"id": "x", "command": MOVE}
    pull_out(table.path.parent)
    assert [send(table.ann.link, "declare", body).code for _ in range(3)] == [503] * 3
    assert send(table.ann.link).code == 200
    put_back(table.path.parent)
    eventually(lambda: send(table.ann.link, "declare", body).json.get("status") == "done")
    assert table.steps(MOVE) == 1


@pytest.mark.sweep
def test_after_a_take_over_the_links_lead_to_the_new_console(table):
    table.go_on_in_line_mode()
    waiting, old = table.ann.declare(MOVE), table.console
    with LineMode(table.path, "--take-over") as table.console:
        table.do("status")
        eventually(lambda: is_refused(table.common))
        assert "taken over" in old.say(SERVE)["error"]
        assert table.do(SERVE)["link"] == table.common
        table.do("approve")
        assert table.ann.look(waiting)["status"] == "done"


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the server through /proc")
def test_a_server_that_dies_is_told_of_and_serve_brings_the_same_links_back(table):
    table.go_on_in_line_mode()
    waiting, console = table.ann.declare(MOVE), table.console.pid
    (server,) = Path(f"/proc/{console}/task/{console}/children").read_text().split()
    os.kill(int(server), signal.SIGKILL)
    assert "The pages have stopped" in table.console.stderr.readline()
    table.do("approve")
    assert table.do("serve")["link"] == table.common
    assert table.ann.look(waiting)["status"] == "done"


@pytest.mark.sweep
def test_quitting_with_requests_on_their_way_keeps_all_that_were_acknowledged(table):
    table.go_on_in_line_mode()
    table.do("option phones trusted")
    done = []

    def keep_declaring(sender):
        with suppress(OSError, HTTPException):
            for number in range(10_000):
                given_id = f"{sender} {number}"
                if table.ann.declare(MOVE, given_id).get("status") == "done":
                    done.append(given_id)

    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(keep_declaring, sender) for sender in range(6)]
        eventually(lambda: len(done) >= 10)
        table.do("quit")
        assert (table.console.wait(30), table.console.stderr.read()) == (0, "")
    assert [job.result() for job in jobs] == [None] * 6
    table.start()
    assert {table.ann.look({"id": each})["status"] for each in done[-12:]} == {"done"}
    assert len(done) <= table.steps(MOVE) <= len(done) + 6


def test_line_mode_tells_what_comes_from_phones_as_plain_text(table):
    table.kill()
    pipe, command = subprocess.PIPE, [*PROGRAM, "run", str(table.path), "--keep-going"]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", bufsize=1, env=environment
    ) as console:
        console.stdin.write(f"{SERVE}\n")
        eventually(lambda: not is_refused(table.common))
        withdrawn = table.ann.declare(MOVE)
        table.ann.answer(withdrawn, "cancel")
        attack = table.ann.declare(ATTACK)
        assert table.bob.declare("move hvy3 into town\x1b[2J")["status"] == "refused"
        for name in ("[b]Dee[/b]", "Eve\x1b]0;x\x07", "Flo\nWaiting: 9", "Gus\u202e"):
            send(table.common, "ask", {"id": name * 16, "name": name, "side": "red"})
        console.stdin.write("approve 2\noption phones trusted\n")
        eventually(lambda: table.ann.state()["options"]["phones"] == "trusted")
        assert (
            table.ann.look(attack)["status"]
            == table.bob.declare("fire hvy3 at gev1 roll 6")["status"]
            == "done"
        )
        said, warned = console.communicate(timeout=30)
    said = said[said.index("Waiting: 1") :]
    assert warned == ""
    assert all(map(str.isprintable, said.split("\n")))
    assert "Number 1 no longer waits.\nWaiting: 2 ann: fire hvy1 at ogre1.treads roll 6." in said
    assert (said.count("asks for a seat"), said.count("no longer waits")) == (1, 1)
    assert "gev1 is destroyed" in said.partition("From bob's phone:\n")[2]


def test_a_phone_that_keeps_losing_the_wifi_is_not_shut_out_by_its_old_streams(table):
    with ExitStack() as stack:
        for _ in range(3 * limits.PAGES_A_SEAT):
            (stream := stack.enter_context(Stream(table.ann.link))).read_until("live")
        table.do("note Still here")
        stream.read_until("Still here")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(
    ("hard", "following"), [(256, range(100, 256)), pytest.param(2_048, [300], marks=pytest.mark.sweep)]
)
def test_with_256_open_files_a_crowd_neither_stalls_the_pages_nor_shuts_out_a_seat(table, hard, following):
    start = f"import resource, runpy; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}));"
    table.go_on_in_line_mode(
        program=(sys.executable, "-c", f"{start} runpy.run_module('refconsole', run_name='__main__')")
    )
    allow_many_connections()
    with ExitStack() as stack:
        streams = [stack.enter_context(Stream(table.common)) for _ in range(300)]
        codes = [stream.code() for stream in streams]
        assert set(codes) <= {200, 503}
        assert codes.count(200) in following
        for _ in range(300):
            stack.enter_context(connect(table.common, "GET /"))
        table.do("option phones trusted")
        assert table.ann.declare("fire hvy1 at gev1 roll 6")["status"] == "done"
        for stream, code in zip(streams, codes, strict=True):
            if code == 200:
                stream.read_until("rolled 6")
    assert (table.console.finish(), table.console.stderr.read()) == (0, "")


@pytest.mark.sweep
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_with_256_open_files_a_server_by_itself_prints_no_traceback(table):
    import resource

    allow_many_connections()
    alone = Served(
        table.path, "--port=0", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    )
    with ExitStack() as stack:
        stack.callback(alone.stop)
        streams = [stack.enter_context(Stream(alone.link)) for _ in range(300)]
        assert {stream.code() for stream in streams} == {200, 503}
        table.do("note Still here")
        streams[0].read_until("Still here")
        assert send(alone.link).code == 200
        assert alone.stop().endswith("Ctrl+C stops the pages.\n")


def test_the_port_is_remembered_even_where_nobody_has_a_link(tmp_path):
    play(path := tmp_path / "game.json", *BATTLE)
    links = []
    for line in (SERVE, "serve address 127.0.0.1"):
        with closing(open_session(path, GAMES)) as host:
            links.append(host.submit(line).link.url)
        eventually(lambda: is_refused(links[0]))
    assert links[0] == links[1]


async def test_the_server_goes_on_listening_after_a_connection_fails_as_it_is_accepted(tmp_path):
    class Listener(socket.socket):
        failures = 2

        def accept(self):
            if self.failures:
                self.failures -= 1
                raise ConnectionResetError
            return super().accept()

    play(path := tmp_path / "game.json", *BATTLE)
    with Listener(fileno=listen(LOOPBACK, 0).detach()) as listener:
        async with serving(Feed(Follower(path, GAMES), print), listener, None):
            link = link_to(*listener.getsockname(), None)
            assert (await asyncio.to_thread(send, link)).code == 200
