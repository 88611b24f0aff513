"""The last part of `phones.py`: declarations through dropped replies, retries and kills of the console."""

import json
import socket
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

from refconsole.cli.games import GAMES
from refconsole.saves.reader import read_record
from support.phones import send
from support.programs import LineMode

DROPPED, REPEATED, ASKED = 0.1, 0.1, 0.3
"""How often a reply is dropped, a request is sent again though answered, and a die is sent apart."""
PATIENCE_SECONDS = 300


class Sender:
    """A phone that moves one tank through swamp. That can be repeated, so no rule hides a double."""

    def __init__(self, link: str, unit: str, seed: int) -> None:
        self.link, self.unit, self.rng = link, unit, Random(seed)
        self.dice: list[int] = []
        """Of each declaration that it has heard is done."""
        self.counts: Counter[str] = Counter()

    def declare(self, count: int) -> None:
        for number in range(count):
            given_id, die, command = f"move {number}", self.rng.randint(3, 6), f"move {self.unit} into swamp"
            is_asked = self.rng.random() < ASKED
            message = {"id": given_id, "command": command if is_asked else f"{command} roll {die}"}
            deadline = time.monotonic() + PATIENCE_SECONDS
            while (reply := self._post(message))["status"] != "done":
                if reply["status"] == "refused" or time.monotonic() > deadline:
                    raise RuntimeError(f"{message}: {reply}")
                if reply["status"] == "asking":
                    self._post({"id": given_id, "answer": str(die), "turn": reply["question"]["turn"]})
                else:
                    time.sleep(0.1)
            self.dice.append(die)

    def _post(self, message: Mapping[str, str]) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError, HTTPException):
                if self.rng.random() < DROPPED:
                    self._send_and_hang_up(json.dumps(message).encode())
                    continue
                heard = send(self.link, "declare", message)
                if heard.code == 200 and self.rng.random() < REPEATED:
                    self.counts["sent again"] += 1
                    continue
                if heard.code == 200:
                    return heard.json
                if heard.code not in (429, 503):
                    raise RuntimeError(f"{message}: {heard}")
            self.counts["failed"] += 1
            time.sleep(0.1)
        raise TimeoutError(f"{message} was never answered.")

    def _send_and_hang_up(self, body: bytes) -> None:
        link = urlsplit(self.link)
        head = f"POST {link.path}declare HTTP/1.1\r\nHost: {link.netloc}\r\nContent-Type: application/json"
        with socket.create_connection((link.hostname, link.port)) as connection:
            connection.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
            time.sleep(self.rng.random() * 0.02)
        self.counts["replies dropped"] += 1


def declare_through_kills(path: Path, units: Mapping[str, str], declarations: int, kills: int) -> int:
    """`units` has a tank for each player. Returns how many declarations were lost or done twice."""
    rng, each = Random(1), -(-declarations // len(units))
    with LineMode(path) as console:
        console.say("serve port 0")
        links = {player: console.say(f"invite {player}")["link"] for player in units}
    senders = [Sender(links[player], unit, seed) for seed, (player, unit) in enumerate(units.items())]
    moments = sorted(rng.sample(range(1, declarations - len(units)), kills))
    with ThreadPoolExecutor(len(senders)) as pool:
        jobs = [pool.submit(sender.declare, each) for sender in senders]
        for life, moment in enumerate([*moments, None]):
            with LineMode(path) as console:
                console.say(f"option phones {'approve' if life % 2 else 'trusted'}")
                _serve_again(console, senders[0].link)
                while not all(job.done() for job in jobs):
                    console.send("approve all")
                    time.sleep(rng.random() * 0.05)
                    if moment is not None and sum(len(sender.dice) for sender in senders) >= moment:
                        break
                    console.reply()
        for job in jobs:
            job.result()
    record, _ = read_record(path, GAMES)
    made: dict[str | None, list[int | str]] = {player: [] for player in units}
    for entry in (record.entries[step] for step in record.line_to(record.head)):
        if entry.actor:
            made[entry.actor] += [answer.value for answer in entry.answers]
    wrong = sum(
        max(abs(len(made[player]) - len(sender.dice)), made[player] != sender.dice)
        for player, sender in zip(units, senders, strict=True)
    )
    counts = sum((sender.counts for sender in senders), Counter[str]())
    print(f"{each * len(units):,} declarations, {kills} kills; requests:", end=" ")
    print(*(f"{count:,} {what}" for what, count in sorted(counts.items())), sep=", ")
    return wrong


def _serve_again(console: LineMode, link: str) -> None:
    if urlsplit(served := console.say("serve port 0")["link"]).port != urlsplit(link).port:
        raise RuntimeError(f"The pages came back at {served}, where the players' links do not lead.")
