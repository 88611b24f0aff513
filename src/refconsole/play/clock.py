"""The clock for a game that must end on time. The time that is booked for the game is its "slot"."""

import re
from bisect import bisect_left
from datetime import datetime, timedelta

from msgspec.structs import replace

from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.schedule import last_turn
from refconsole.engine.text.words import capital, counted, joined, quoted
from refconsole.journal.entries import Slot
from refconsole.journal.record import time_stamp
from refconsole.play.play import Play

_LONGEST = timedelta(hours=24)
_LENGTH_OR_TIME = re.compile(r"(0?[1-9]|1[0-2]):([0-5][0-9])")
_SIGNS = {"+": 1, "-": -1, "\u2212": -1, "\u2013": -1}
_LENGTH = re.compile(
    r"(?:([0-9]{1,2}(?:\.[0-9]{1,2})?)h(?:ours?|rs?)?)?(?:([0-9]{1,4})(m(?:ins?|inutes?)?)?)?"
)
_HOURS_AND_MINUTES = re.compile(r"(0?[0-9]):([0-5][0-9])")
"""A length where it cannot be a time of day: under an hour, or after a sign."""
_TIME_OF_DAY = re.compile(r"(?:until)?([0-9]{1,2})(?::([0-5][0-9]))?(am|pm)?")


def slot_from(text: str, now: datetime, slot: Slot | None) -> Slot | None:
    """The slot after `clock TEXT`. Raises `Refusal`."""
    words = "".join(text.lower().split())
    if words == "off":
        return None
    if words == "pause":
        return _paused(_required(slot), now)
    if words == "resume":
        return _resumed(_required(slot), now)
    if words[:1] in _SIGNS and (change := length_in(words[1:])):
        return _moved(_required(slot), now, _SIGNS[words[0]] * change)
    if unclear := _LENGTH_OR_TIME.fullmatch(words):
        raise Refusal(
            f"{words} could be a length, or a time of day.",
            cure=f"Write: clock {int(unclear[1])}h{unclear[2]} or clock until {words}",
        )
    length = length_in(words)
    ends = next_time(words, now) if length is None else now + length
    if ends is None or not now < ends <= now + _LONGEST:
        raise Refusal(
            f"{quoted(text)} is no time within a day. "
            "Write it like 4h, 3h30, 90m, until 17:30 or +15m; or pause, resume or off."
        )
    if slot is None or time_left(slot, now) <= timedelta(0):
        return Slot(time_stamp(now), time_stamp(ends))
    # A slot that is changed keeps its start, and so its pace.
    return replace(_resumed(slot, now) if slot.paused else slot, ends=time_stamp(ends))


def _required(slot: Slot | None) -> Slot:
    if slot is None:
        raise Refusal("The clock is not set. Set it first, as in clock 4h.")
    return slot


def time_left(slot: Slot, now: datetime) -> timedelta:
    return moment(slot.ends) - _shown(slot, now)


def _shown(slot: Slot, now: datetime) -> datetime:
    return moment(slot.paused) if slot.paused else now


def _paused(slot: Slot, now: datetime) -> Slot:
    if slot.paused:
        raise Refusal("The clock is already paused. Type clock resume to go on.")
    return replace(slot, paused=time_stamp(now))


def _resumed(slot: Slot, now: datetime) -> Slot:
    if not slot.paused:
        raise Refusal("The clock is not paused.")
    pause = now.replace(microsecond=0) - moment(slot.paused)
    idle = slot.idle_seconds + int(pause.total_seconds())
    return Slot(slot.starts, time_stamp(moment(slot.ends) + pause), idle_seconds=idle)


def _moved(slot: Slot, now: datetime, change: timedelta) -> Slot:
    left = time_left(slot, now)
    if change < timedelta(0) and left + change <= timedelta(0):
        raise Refusal(f"That is more than the {duration(max(left, timedelta(0)))} left.")
    if left + change > _LONGEST:
        raise Refusal("That would leave more than a day on the clock.")
    return replace(slot, ends=time_stamp(moment(slot.ends) + change))


def clock_text(play: Play, now: datetime) -> str:
    """Such as `1h52 left, 14m a turn, 8 turns fit`; empty if the clock is off."""
    slot = play.record.slot
    if slot is None:
        return ""
    left = time_left(slot, now)
    if left > timedelta(0):
        parts = [countdown(left), *_outlook(play, slot, now)]
    else:
        parts = ["time is up", f"{duration(-left)} ago" if left < timedelta(minutes=-1) else ""]
    return joined("paused" if slot.paused else "", *parts)


def clock_sentence(play: Play, now: datetime) -> str:
    """The reply to `clock`. It names the end, so that a misread time shows at once."""
    slot = play.record.slot
    if slot is None:
        return "The clock is off."
    text = capital(clock_text(play, now))
    if slot.paused:
        return f"{text}. Type clock resume to go on."
    return f"{text}. The slot {'ends' if moment(slot.ends) > now else 'ended'} at {moment(slot.ends):%H:%M}."


def _outlook(play: Play, slot: Slot, now: datetime) -> list[str]:
    state, left = play.state, time_left(slot, now)
    word, last = state.game.turns.word, last_turn(state)
    # The turn in play is one of those left.
    to_play = max(0, last - state.turn + 1) if last and not state.result else 0
    played = state.turn - _first_turn(play, slot)
    if played < 1:
        return [f"{duration(left / to_play)} a {word} to finish {word} {last}"] if to_play else []
    spent = _shown(slot, now) - moment(slot.starts) - timedelta(seconds=slot.idle_seconds)
    pace = max(spent / played, timedelta(minutes=1))
    fit = left // pace
    if not to_play:
        verdict = counted(fit, f"{word} fits", f"{word}s fit")
    elif to_play == 1:
        verdict = f"the last {word} {'fits' if fit else 'does not fit'}"
    elif fit >= to_play:
        verdict = f"the last {to_play} {word}s fit"
    else:
        verdict = f"time for {fit} of the last {to_play} {word}s"
    return [f"{duration(pace)} a {word}", verdict]


def _first_turn(play: Play, slot: Slot) -> int:
    """The turn that was in play when the slot began."""
    entries = play.record.entries
    earlier = bisect_left(play.line, moment(slot.starts), key=lambda step: moment(entries[step].time))
    return play.timeline.state_at(play.line[max(0, earlier - 1)]).turn


def length_in(words: str) -> timedelta | None:
    """Read a length such as `4h`, `3h30`, `0:45` or `90m`, given in lower case without spaces."""
    if found := _HOURS_AND_MINUTES.fullmatch(words):
        return timedelta(hours=int(found[1]), minutes=int(found[2]))
    found = _LENGTH.fullmatch(words)
    if found and (found[1] or found[3]):
        return timedelta(hours=float(found[1] or 0), minutes=int(found[2] or 0))
    return None


def next_time(words: str, now: datetime) -> datetime | None:
    """When it will next be `17:30`, `5pm` or `until3:30`."""
    found = _TIME_OF_DAY.fullmatch(words)
    if not found or words.isdecimal() or int(found[1]) >= (13 if found[3] else 24):
        return None
    hour = int(found[1])
    if found[3]:
        hours = [hour % 12 + 12 * (found[3] == "pm")]
    else:
        is_24_hour = hour > 12 or found[1].startswith("0")
        hours = [hour] if is_24_hour else [hour % 12, hour % 12 + 12]
    today = (now.replace(hour=each, minute=int(found[2] or 0), second=0, microsecond=0) for each in hours)
    return min(each + timedelta(days=each <= now) for each in today)


def local_now() -> datetime:
    return datetime.now().astimezone()


def moment(saved: str) -> datetime:
    return datetime.fromisoformat(saved).astimezone()


def countdown(left: timedelta) -> str:
    """Such as `1h52 left`. It rounds up, so that the last minute does not read as none."""
    return f"{duration(left + timedelta(seconds=59))} left"


def duration(span: timedelta) -> str:
    hours, minutes = divmod(int(span.total_seconds()) // 60, 60)
    return f"{hours}h{minutes:02}" if hours else f"{minutes}m"


def time_to_go(slot: Slot | None, now: datetime) -> str:
    """Such as `1h52 left`; empty if the clock is off."""
    if slot is None:
        return ""
    left = time_left(slot, now)
    if left <= timedelta(0):
        return "time is up"
    return countdown(left) + (", paused" if slot.paused else "")
