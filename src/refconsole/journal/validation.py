"""A record that was read from a file is checked here: its steps must fit, and its board must be drawable."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.state import State
from refconsole.engine.refusal import Misfit, Refusal
from refconsole.engine.text.words import quoted
from refconsole.engine.views.briefing import arrival_lines
from refconsole.engine.views.roster import sheet_of
from refconsole.journal.entries import Entry
from refconsole.journal.record import Record
from refconsole.journal.timeline import BrokenStep, Timeline, plain_cause

_LARGEST_FIGURE = 10 * limits.NUMBER


def check_record(record: Record, timeline: Timeline, first: int = 0) -> None:
    """Raise `Refusal` for a record whose steps do not fit. Those before `first` are trusted."""
    for place in range(first, len(record.entries)):
        _check_entry(record.entries[place], place)
    _check_header(record)
    _check_counts(0, timeline.state_at(0))
    for step, state in timeline.walk(max(first, 1)):
        _check_counts(step, state)


def check_board(step: int, state: State, shown: State | None = None) -> None:
    """Raises `BrokenStep` unless `draw_views` can draw this step's board."""
    try:
        draw_views(state, shown)
    except Exception as error:
        raise BrokenStep(step, f"has a board that cannot be shown{plain_cause(error)}.") from error


def draw_views(state: State, shown: State | None = None) -> None:
    """Make the board's views, to raise any error now. What is the same as on the board `shown` is skipped."""
    game = state.game
    for option in game.options:
        if state.option(option.name) not in option.values:
            raise Misfit(f"{option.name} cannot be {state.option(option.name)}")
    game.views.heading(state)
    game.views.describe(state)
    for label, feature in state.features.items():
        if not shown or shown.features.get(label) != feature:
            sheet_of(state, label)
    if shown is None:
        game.views.groups(state)
        list(game.views.reminders(state))
        game.references(state)
        list(arrival_lines(state))
    changed = [unit for label, unit in state.units.items() if not shown or shown.units.get(label) != unit]
    # Of units that differ only in their labels, one stands for all.
    unlike = {repr(replace(unit, label="")): unit.label for unit in changed}
    for label in (*unlike.values(), *(() if shown else game.views.featured(state))):
        _draw_unit(state, label)


def _draw_unit(state: State, label: str) -> None:
    game, unit = state.game, state.units[label]
    if unit.player is not None and unit.player not in state.players:
        raise KeyError(unit.player)
    if max(len(label), len(unit.name)) > limits.TEXT_LENGTH:
        raise Misfit(f"a name has more than {limits.TEXT_LENGTH:,} characters")
    game.views.row(state, label)
    game.views.describe_unit(state, label)
    sheet = game.views.sheet(state, label)
    figures = [
        *(figure for track in sheet.tracks for figure in (track.value, track.full, track.held)),
        *(figure for boxes in sheet.boxes for figure in (boxes.ready, boxes.spent, boxes.lost)),
    ]
    if any(abs(figure) > _LARGEST_FIGURE for figure in figures):
        raise Misfit(f"{label} has a figure above {_LARGEST_FIGURE:,}")


def _check_entry(entry: Entry[Any], place: int) -> None:
    if entry.step != place:
        raise BrokenStep(place, f"is missing: step {entry.step} stands in its place.")
    if not (entry.parent is None if place == 0 else entry.parent in range(place)):
        wanted = "an earlier step" if place else "null"
        found = "no parent" if entry.parent is None else f"the parent {entry.parent}"
        raise BrokenStep(place, f"has {found}, which must be {wanted}.")
    if entry.replaces is not None and entry.replaces not in range(place):
        raise BrokenStep(place, f"replaces step {entry.replaces}, which must be an earlier step.")
    if not _is_time(entry.time):
        raise BrokenStep(place, f"has the time {quoted(entry.time)}, which is not ISO 8601 with an offset.")


def _check_header(record: Record) -> None:
    named = [("The head", record.head), ("The tip", record.tip)]
    named += [("A discarded roll's place", each.after) for each in record.discarded]
    named += [("A discarded roll's step", each.step) for each in record.discarded if each.step is not None]
    named += [("What a comment is on", each.step) for each in record.comments]
    if pending := record.pending:
        corrected = (pending.amends, pending.inserts_after, pending.redoes)
        named += [("What the open action amends", step) for step in corrected if step is not None]
    if unfinished := record.unfinished:
        steps = (*unfinished.steps, unfinished.way_back)
        named += [("Part of the unfinished correction", step) for step in steps]
    corrections = (*record.corrections.made, *record.corrections.undone)
    for each in corrections:
        steps = (each.before, each.after, each.tip, *each.waiting)
        named += [("Part of a correction", step) for step in steps]
    if 0 in record.waiting_steps or any(0 in each.waiting for each in corrections):
        raise Refusal("The set-up (step 0) cannot be waiting to be done again.")
    for what, step in named:
        if step not in range(len(record.entries)):
            raise Refusal(f"{what} is step {step}, but the steps run from 0 to {len(record.entries) - 1}.")
    if not record.leads_to(record.head, record.tip):
        raise Refusal(f"The tip (step {record.tip}) does not lie ahead of the head (step {record.head}).")
    times = [each.time for each in record.discarded]
    if slot := record.slot:
        times += [slot.starts, slot.ends, slot.paused or slot.ends]
    for time in times:
        if not _is_time(time):
            raise Refusal(f"The time {quoted(time)} is not ISO 8601 with an offset.")


def _check_counts(step: int, state: State) -> None:
    if not 1 <= len(state.sides) <= limits.SIDES:
        raise BrokenStep(step, f"has {len(state.sides):,} sides; a game has 1 to {limits.SIDES}.")
    if state.turn < 1:
        raise BrokenStep(step, f"is in {state.game.turns.word} {state.turn}; the first is 1.")
    if len(state.players) > limits.PLAYERS:
        raise BrokenStep(step, f"has {len(state.players):,} players; the limit is {limits.PLAYERS}.")
    if len(state.used_labels) > limits.UNITS:
        raise BrokenStep(step, f"has {len(state.used_labels):,} units; the limit is {limits.UNITS:,}.")


def _is_time(text: str) -> bool:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        return False
    # Times at the calendar's ends overflow when they are moved to another zone.
    return time.tzinfo is not None and 1 < time.year < 9999
