"""The real server on a thread of the test's own process, which saves the second that a new one takes."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Thread

from refconsole.cli.games import GAMES
from refconsole.host.phones.messages import Started
from refconsole.saves.follower import Follower
from refconsole.system.links import link_to, room_token
from refconsole.system.network import LOOPBACK, listen
from refconsole.web.live.feed import Feed
from refconsole.web.server.listening import serving


class ThreadServer:
    """It can stand in for a host's `PageServer`. It listens on loopback, whatever its flags."""

    failure = ""

    def __init__(self, path, flags, preferred_port=0, respond=None, changed=None):
        self._respond, self._console = respond, ThreadPoolExecutor(1)
        follower, started = Follower(path, GAMES), Future()
        is_for_room = any(flag.startswith("--address") for flag in flags)
        token = room_token(follower.record, path) if is_for_room else None
        serve = self._serve(follower, listen(LOOPBACK, 0, preferred_port), token, started)
        self._thread = Thread(target=asyncio.run, args=[serve], daemon=True)
        self._thread.start()
        self.started = started.result(60)
        self.link = self.started.link

    async def _serve(self, follower, listener, token, started):
        self._loop, self._task = asyncio.get_running_loop(), asyncio.current_task()
        self._feed = Feed(follower, print, has_console=bool(self._respond))
        with listener, suppress(asyncio.CancelledError):
            async with serving(self._feed, listener, token, self if self._respond else None):
                port = listener.getsockname()[1]
                started.set_result(Started(link_to(LOOPBACK, port, token), LOOPBACK, port, []))
                await self._feed.follow()

    async def ask(self, body):
        return await self._loop.run_in_executor(self._console, self._respond, body)

    def wait(self):
        return self.started

    def nudge(self):
        self._loop.call_soon_threadsafe(self._feed.nudge)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join(60)
        self._console.shutdown(wait=False)
