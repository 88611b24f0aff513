"""What the referee is told about a correction, before and after it."""

from refconsole.engine.text.words import counted, listed
from refconsole.journal.entries import Unfinished
from refconsole.play.attempt import Attempt
from refconsole.play.corrections.redoing import Conflict, Redoing

_MOST_NAMED = 3
WAYS_OUT = "continue or skip to go on with them, or undo to take the correction back"


def describe_change(attempt: Attempt, number: int) -> str:
    """`number` is the number of the step that the correction makes."""
    if attempt.redoes:
        return ""
    if attempt.amends is not None:
        return f"Amended step {attempt.amends} as step {number}: {attempt.parsed}."
    return f"Inserted step {number} after step {attempt.inserts_after}."


def describe_outcome(lead: str, redoing: Redoing) -> str:
    dropped = [] if redoing.stopped_at else [conflict.entry.name for conflict in redoing.conflicts]
    said = [lead, f"Dropped {listed(dropped, most=_MOST_NAMED + 1)}." if dropped else ""]
    if lead and redoing.done and not redoing.is_paused:
        said.append(f"Did {counted(len(redoing.done), 'later step')} again.")
    if not redoing.left:
        said.append("Nothing is left to do again; undo takes the whole correction back.")
    return " ".join(filter(None, said))


def describe_stop(conflict: Conflict, unfinished: Unfinished) -> str:
    ways = listed((command for command, _ in ways_on(conflict, unfinished.way_back)), "or")
    return f"{conflict} That leaves {counted(len(unfinished.steps), 'step')} waiting. Type {ways}."


def ways_on(conflict: Conflict | None, way_back: int) -> list[tuple[str, str]]:
    """What can be done about the first waiting step: each command, and the same in a few words."""
    back = (f"goto {way_back}", "cancel the correction")
    if conflict is None:
        return [("continue", "go on"), back]
    first = [("continue", "answer it")] if conflict.lacks_answers else []
    forced = [("continue force", "force it")] if conflict.can_force else []
    edit = (f"amend {conflict.entry.step} COMMAND", "edit it")
    return [
        *first,
        ("skip", f"drop step {conflict.entry.step}"),
        *forced,
        edit,
        ("skip all", "drop all such steps"),
        back,
    ]


def describe_forecast(redoing: Redoing) -> list[str]:
    """Which later steps will not fit, as far as they have been tried."""
    tried, misfits = len(redoing.done) + len(redoing.conflicts), redoing.conflicts
    later = counted(tried + len(redoing.left), "later step")
    still = f" so far; {len(redoing.left):,} are still being checked" if redoing.left else ""
    if not misfits:
        return [f"Does {later} again, and none conflicts{still}."] if tried or redoing.left else []
    numbers = listed((str(conflict.entry.step) for conflict in misfits), most=8)
    summary = f"Of {later}, {'step' if len(misfits) == 1 else 'steps'} {numbers} will not fit{still}."
    return [summary, *(f"{each.entry.step}: {each.reason}" for each in misfits[:_MOST_NAMED])]


def describe_waiting(unfinished: Unfinished) -> str:
    return f"The correction still has {counted(len(unfinished.steps), 'step')} waiting."


def describe_giving_up(unfinished: Unfinished) -> str:
    waiting = counted(len(unfinished.steps), "waiting step")
    return f"This drops the correction's {waiting}; goto {unfinished.way_back} returns to the game before it."
