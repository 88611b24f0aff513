"""Reinforcements, reminders and tables all come down to this: roll for some rows, and do what they say."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from refconsole.engine import limits
from refconsole.engine.board.scenario_events import RowSpent
from refconsole.engine.board.state import S, State
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll
from refconsole.engine.model.devices import DrawTable, TableRow
from refconsole.engine.model.log import QUIET, Mark
from refconsole.engine.model.scenario import ReinforcementRow, Reminder
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.performing import perform
from refconsole.engine.table import Table
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import capital, listed, quoted

AnyRow = TypeVar("AnyRow", ReinforcementRow, TableRow)
FOR = "{for}"


_SPAN = re.compile(r"\s*([0-9]{1,6})\s*(?:(?:[-\u2010-\u2015]|to)\s*([0-9]{1,6})|(\+))?\s*")


_ANY_HIGHER = 1_000_000


def totals_of(row: ReinforcementRow | TableRow) -> list[range]:
    """The rolls that bring a row, written like `3`, `1-2`, `5+` or `1, 4-5`. Raises `Refusal`."""
    if row.on is None:
        return [range(-_ANY_HIGHER, _ANY_HIGHER)]
    spans = []
    for part in str(row.on).split(","):
        found = _SPAN.fullmatch(part)
        span = found and range(int(found[1]), _ANY_HIGHER if found[3] else int(found[2] or found[1]) + 1)
        if not span:
            raise Refusal(f"{quoted(str(row.on))} is no range of totals. Write it like 3, 1-2, 5+ or 1, 4-5.")
        spans.append(span)
    return spans


def rows_that_come(
    table: Table[S],
    key: str,
    prompt: str,
    dice: str | None,
    rows: Sequence[AnyRow],
    show: Callable[[AnyRow], str],
) -> list[AnyRow]:
    """The rows that match a roll or, with no dice, all of them. `key` is what `state.drawn` calls them."""
    state, places = table.state, tuple(range(len(rows)))

    def unspent(places: Sequence[int]) -> list[int]:
        return [place for place in places if (key, place) not in state.drawn]

    if dice:
        spans, is_units = [totals_of(row) for row in rows], isinstance(rows[0], ReinforcementRow)
        roll = Roll[tuple[int, ...]](
            "reinforcements" if is_units else "table",
            prompt,
            Dice.parse(dice),
            read=lambda total: tuple(
                at for at, own in enumerate(spans) if any(total in each for each in own)
            ),
            show=lambda places: listed(show(rows[place]) for place in unspent(places)) or "nothing",
            title="" if is_units else key,
        )
        throw = table.roll(roll)
        places = throw.result
        # A table's text is left to its own note, which is withheld if it names a secret.
        table.say(roll.said(throw) if is_units or not unspent(places) else f"{prompt}, {throw}.", gist=QUIET)
        for on in dict.fromkeys(rows[place].on for place in places if (key, place) in state.drawn):
            if on is not None:
                table.say(f"The row for {on} has already come once, and does nothing now.")
    come = unspent(places)
    table.emit(*(RowSpent(key, place) for place in come if rows[place].once))
    return [rows[place] for place in come]


def tables_of(state: State) -> dict[str, DrawTable]:
    return {as_word(each.name): each for each in state.scenario.tables}


def cards_left(state: State, name: str) -> list[int]:
    return [place for place in range(len(tables_of(state)[name].rows)) if (name, place) not in state.drawn]


def draw(table: Table[S], name: str, party: str) -> None:
    state, source = table.state, tables_of(table.state)[name]
    prompt = f"{capital(source.name)} for {state.name_of(party)}"
    with table.out_of_sight(source.secret):
        if source.roll:
            rows = rows_that_come(
                table, name, prompt, source.roll, source.rows, partial(_outcome, state.name_of(party))
            )
        elif left := cards_left(state, name):
            place = int(table.pick(f"draw {name}", prompt, list(map(str, left))))
            table.emit(RowSpent(name, place))
            table.say(f"{prompt}: a card is drawn, which leaves {len(left) - 1 or 'none'}.", gist=QUIET)
            rows = [source.rows[place]]
        else:
            raise Refusal(f"Every card of {name} has been drawn.")
        for row in rows:
            carry_out(table, capital(source.name) + (" (secret)" if source.secret else ""), row, party)


def carry_out(table: Table[S], title: str, entry: TableRow | Reminder, party: str) -> None:
    """Show a row's or a reminder's text, and run its commands. One that is refused is left to the referee."""
    if text := " ".join(entry.text.replace(FOR, table.state.name_of(party)).split()):
        table.say(f"{title}: {text}", Mark.NOTE)
    for line in (each.replace(FOR, party) for each in entry.do):
        if table.commands_run > limits.COMMANDS:
            return
        if refusal := _run(table, title, line):
            table.say(f"Not done: {line.rstrip('.')}. {refusal.cause}", Mark.NOTE, secret=True)


def _run(table: Table[S], title: str, line: str) -> Refusal | None:
    table.commands_run += 1
    is_too_large = len(table.events) + len(table.log) > limits.STEP_SIZE
    if table.commands_run > limits.COMMANDS or len(table.within) > limits.DRAWS_WITHIN or is_too_large:
        table.commands_run = limits.COMMANDS + 1
        return Refusal("The scenario asks too much of one step, so its other commands are left out too.")
    try:
        action, forced = table.state.game.read_command(table.state, line)
    except Refusal as refusal:
        return refusal
    return table.try_within(title, partial(perform, table, action), forced=forced)


def _outcome(name: str, row: TableRow) -> str:
    return " ".join((row.text.rstrip(".") or "; ".join(row.do) or "nothing").replace(FOR, name).split())
