"""Following a session file, and rendering each change once for every viewer."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hmac import compare_digest

from refconsole.journal.entries import Invitation
from refconsole.play.clock import local_now, time_to_go
from refconsole.play.seats.seat import Seat
from refconsole.saves.follower import Follower
from refconsole.system.crash_reports import report_fault
from refconsole.system.links import seat_token
from refconsole.web.live.pages import Pages
from refconsole.web.live.snapshot import Snapshot

POLL_SECONDS = 0.1
PHONES, SCOREBOARD = "phones", "scoreboard"


Page = str | Invitation
"""One of those two, or a seat's own."""


class Feed:
    """The newest snapshot of each page. Nothing is queued, so a slow viewer only skips to the newest."""

    def __init__(
        self, follower: Follower, tell_referee: Callable[[str], None], *, has_console: bool = False
    ) -> None:
        self._follower = follower
        self._tell_referee = tell_referee
        self._has_console = has_console
        self._changed, self._nudged = asyncio.Event(), asyncio.Event()
        self._fault = ""
        self._clock = self._read_clock()
        self._newest: dict[Page, Snapshot] = {}
        self._up_to_date: set[Page] = set()
        self._token_of = cache(seat_token)
        self.pages = Pages(follower.record, follower.timeline)
        self.problem = ""
        """Why the pages are behind the game, or empty if they are not. Only the referee is told this."""
        for page in (PHONES, SCOREBOARD):
            self._newest[page] = self._snapshot(page)

    @property
    def condition(self) -> str:
        """The feed's condition, as one of the keys of `CONDITIONS` in live.js."""
        if not self.problem:
            return "live"
        return "moved" if self._follower.has_lost_game else "stalled"

    @property
    def is_behind(self) -> bool:
        """Whether the session file may be out of date, and so may not show that a link was withdrawn."""
        return bool(self._follower.problem)

    @property
    def _invitations(self) -> Sequence[Invitation]:
        return self.pages.play.record.seats.invitations

    def invitation_at(self, token: str) -> Invitation | None:
        """Whose link this is. Without a console to act for them, players have none."""
        if not (self._has_console and token.isascii()):
            return None
        return next((each for each in self._invitations if compare_digest(token, self._token_of(each))), None)

    def _seat_of(self, page: Invitation) -> Seat | None:
        seat = self.pages.seating.seat(page.player)
        return seat if seat and seat.invitation.salt == page.salt else None

    def newest(self, page: Page) -> Snapshot | None:
        """A page's newest snapshot, or None if its link has stopped.

        After a fault, or while a correction has yet to seat its player again, it is the last good one.
        """
        if isinstance(page, Invitation) and not self._seat_of(page):
            if all(each.salt != page.salt for each in self._invitations):
                self._newest.pop(page, None)
        elif page not in self._up_to_date and not self._fault:
            try:
                snapshot, current = self._snapshot(page), self._newest.get(page)
            except Exception as error:
                self._note_fault(error)
            else:
                self._up_to_date.add(page)
                if current is None or snapshot.version != current.version:
                    self._newest[page] = snapshot.after(current)
        return self._newest.get(page)

    async def follow(self) -> None:
        while True:
            await _set_within(self._nudged, POLL_SECONDS)
            self._nudged.clear()
            self.refresh()

    def nudge(self) -> None:
        self._nudged.set()

    def refresh(self) -> None:
        """Look at the file now. It costs little unless that has changed."""
        follower, path = self._follower, self._follower.path
        if changed := follower.poll():
            self._fault = ""
            self._up_to_date.clear()
            try:
                self.pages = Pages(follower.record, follower.timeline, self.pages)
            except Exception as error:
                self._note_fault(error)
        if follower.path != path:
            self._tell_referee(f"The game has moved to {follower.path}, and the pages follow it.")
        clock, self._clock = self._clock, self._read_clock()
        if clock != self._clock:
            self._up_to_date.discard(SCOREBOARD)
        if self._set_problem() or changed or clock != self._clock:
            self._wake()

    async def change(self, seconds: float) -> None:
        """Wait for the next change, but no longer than this."""
        await _set_within(self._changed, seconds)

    def _snapshot(self, page: Page) -> Snapshot:
        if isinstance(page, Invitation) and (seat := self._seat_of(page)):
            return self.pages.of_seat(seat)
        if page == SCOREBOARD:
            return self.pages.scoreboard(self._clock)
        return self.pages.common(has_console=self._has_console)

    def _read_clock(self) -> str:
        return time_to_go(self._follower.record.slot, local_now())

    def _note_fault(self, error: Exception) -> None:
        # The server keeps running, since the next step may render well and the phones are connected.
        self._fault = f"They ran into a fault in refconsole. {report_fault(error, 'serve')}"
        self._set_problem()
        self._wake()

    def _set_problem(self) -> bool:
        """Update `problem`, tell the referee of a new one, and return whether it has changed."""
        before, self.problem = self.problem, self._follower.problem or self._fault
        if self.problem and self.problem != before:
            self._tell_referee(f"The pages stay as they are. {self.problem}")
        return self.problem != before

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


async def _set_within(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
