"""The referee's lists from the record: the steps that touched something, and the dice that do not stand."""

from collections import Counter
from collections.abc import Sequence

from refconsole.commands.draft import tokens
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Answer
from refconsole.engine.model.shown import Reference
from refconsole.engine.text.names import as_word
from refconsole.journal.record import Record

_SHORT_STEP = 6
"""A step with more entries than this, such as the set-up or a blast, shows only those about the subject."""


def history_page(subject: str, record: Record, line: Sequence[int], state: State) -> Reference:
    """For the referee only, since it leaves out nothing that is hidden."""
    labels = {label for label, each in state.things.items() if subject in (label, each.side, each.player)}
    name, rows = state.name_of(subject), []
    for entry in (record.entries[step] for step in line):
        about = [each for each in entry.log if labels.intersection(each.units) or name in dict(each.points)]
        if about or subject in (entry.actor, *map(as_word, tokens(entry.command)[1:])):
            told = about if about and len(entry.log) > _SHORT_STEP else entry.log
            rows.append((str(entry.step), " ".join(each.text for each in told)))
    return Reference(
        topic="history",
        title=f"History of {name}",
        header=("Step", "What happened"),
        rows=tuple(rows),
        notes=() if rows else (f"No step has touched {name}.",),
    )


def discarded_dice(record: Record, line: Sequence[int]) -> Reference:
    """Every answer that was given and is no part of this line of play, in the order of time."""
    waiting = record.waiting_steps
    # If a step has a discard of its own, that lists its spare dice, so the step is not listed too.
    current = {*line, *waiting, *(each.step for each in record.discarded)}
    first: list[int] = []
    for entry in record.entries:
        first.append(entry.step if entry.replaces is None else first[entry.replaces])
    # Of the versions that corrections have made of one step, one stands for all that have its dice.
    versions: dict[int, list[Counter[str]]] = {}
    dropped = []
    for entry in sorted(record.entries, key=lambda entry: (entry.step not in current, -entry.step)):
        dice, known = Counter(map(str, entry.answers)), versions.setdefault(first[entry.step], [])
        if entry.step not in current and not any(dice <= each for each in known):
            dropped.append(entry)
        known.append(dice)
    amended = {entry.replaces for entry in record.entries}
    rows = []
    for entry in reversed(dropped):
        if entry.answers:
            why = "amended" if entry.step in amended else "undone"
            rows.append((entry.time, f"step {entry.step}", why, entry.command, entry.answers))
    for each in record.discarded:
        when = f"after {each.after}" if each.step is None else f"step {each.step}"
        rows.append((each.time, when, each.reason, each.command, each.answers))
    return Reference(
        topic="discarded",
        title="Dice that were undone, cancelled, taken back or left spare",
        header=("Time", "When", "Why", "Command", "Dice"),
        rows=tuple(
            (time[11:16], when, reason, command, _by_whom(answers))
            for time, when, reason, command, answers in sorted(rows, key=lambda row: row[0])
        ),
        notes=() if rows else ("None: every die that was given stands.",),
    )


def _by_whom(answers: Sequence[Answer]) -> str:
    return " ".join(f"{answer} (console)" if answer.by == "console" else str(answer) for answer in answers)
