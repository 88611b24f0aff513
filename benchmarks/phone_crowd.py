"""The phones and viewers of `phones.py`. They are one process of their own, on loopback."""

import asyncio
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any
from uuid import uuid4

import aiohttp

TARGETS = ("ogre3.treads", "ogre4.treads", "ogre5.treads")
PATIENCE_SECONDS = 60


@dataclass
class Stream:
    """An open page. What it is sent is only read afterwards, so that the reading delays nothing."""

    chunks: list[tuple[float, bytes]] = field(default_factory=list)

    async def follow(self, client: aiohttp.ClientSession, link: str) -> None:
        async with client.get(f"{link}events") as response:
            response.raise_for_status()
            async for chunk in response.content.iter_any():
                self.chunks.append((perf_counter(), chunk))

    def updates(self) -> list[tuple[float, bytes]]:
        """Each whole one, with when its last byte came."""
        found, rest = [], b""
        for time, chunk in self.chunks:
            *events, rest = (rest + chunk).split(b"\n\n")
            found += [(time, event[6:]) for event in events if event.startswith(b"data: {")]
        return found


def _new_log(update: bytes, known: dict[bytes, str]) -> str:
    if update not in known:
        read = json.loads(update)
        known[update] = " ".join(read["blocks"].get(key, "") for key in read["panes"].get("log", ()))
    return known[update]


async def _shown_at(streams: Sequence[Stream], units: Sequence[str]) -> list[float]:
    """When the last page's log came to tell of each unit."""
    deadline, known = perf_counter() + PATIENCE_SECONDS, dict[bytes, str]()
    while perf_counter() < deadline:
        await asyncio.sleep(0.5)
        logs = [[(time, _new_log(update, known)) for time, update in each.updates()] for each in streams]
        times = [
            [next((time for time, text in log if re.search(rf"\b{unit} at ", text)), 0) for log in logs]
            for unit in units
        ]
        if all(map(all, times)):
            return list(map(max, times))
    raise TimeoutError("Some page never showed an attack.")


async def _attack(
    client: aiohttp.ClientSession, link: str, unit: str, place: int, together: asyncio.Barrier
) -> tuple[float, float, float]:
    """Three taps, each at the same instant on every phone. Returns two waits, and when the die was tapped."""

    async def tap(**sent: object) -> tuple[Any, float]:
        await together.wait()
        began = perf_counter()
        async with client.get(f"{link}form", params={"tap": json.dumps(sent)}) as response:
            response.raise_for_status()
            return await response.json(), perf_counter() - began

    target = TARGETS[place % len(TARGETS)]
    form, for_targets = await tap(filling={"unit": unit})
    form, for_odds = await tap(filling=form["filling"], field="target", word=target)
    await together.wait()
    tapped = perf_counter()
    if 'data-answer="6"' not in form["html"]:
        raise RuntimeError(f"No odds were shown: {form['html']}")
    command = f"fire {unit} at {target} roll {(5, 2, 3)[place // 4 % 3]}"
    async with client.post(f"{link}declare", json={"id": uuid4().hex, "command": command}) as response:
        if (reply := await response.json()).get("status") != "done":
            raise RuntimeError(f"{command}: {reply}")
    return for_targets, for_odds, tapped


async def _serve(watched: Sequence[str], pipe: Connection) -> None:
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout()
    async with aiohttp.ClientSession(connector=connector, timeout=timeout) as client:
        streams = [Stream() for _ in watched]
        tasks = [
            asyncio.create_task(each.follow(client, link))
            for each, link in zip(streams, watched, strict=True)
        ]
        while not all(each.updates() for each in streams):
            for failed in (task for task in tasks if task.done()):
                failed.result()
            await asyncio.sleep(0.1)
        pipe.send(None)
        while attacks := await asyncio.to_thread(pipe.recv):
            for each in streams:
                each.chunks.clear()
            together = asyncio.Barrier(len(attacks))
            timed = await asyncio.gather(
                *(_attack(client, link, unit, place, together) for place, (link, unit) in enumerate(attacks))
            )
            shown = await _shown_at(streams, [unit for _, unit in attacks])
            pipe.send([(*waits, at - tapped) for (*waits, tapped), at in zip(timed, shown, strict=True)])
        for task in tasks:
            task.cancel()


def crowd(watched: Sequence[str], pipe: Connection) -> None:
    """Follows each link. Sent links with a unit for each, it attacks from all, and sends the times."""
    asyncio.run(_serve(watched, pipe))
