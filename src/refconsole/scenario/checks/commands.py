"""This module finds the faults in a scenario's tables, and in the commands that they and reminders run."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate

from refconsole.commands.draft import clean_line, split
from refconsole.commands.parse import read_so_far
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine import limits
from refconsole.engine.actions.lots import Draw
from refconsole.engine.board.state import State
from refconsole.engine.model.devices import DrawTable
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.performing import perform
from refconsole.engine.rules.tables import FOR, tables_of, totals_of
from refconsole.engine.text.names import as_word, new_word
from refconsole.scenario.checks.forces import after, check_roll
from refconsole.scenario.faults import Spot

_MOST_LINES = 2_000
_MOST_WORK = 100_000
"""Commands times units, since one command can name every unit."""
_NAMING = ("side", "player", "add", "effect")
"""The verbs that make something for another command to name."""


class TablesCheck:
    """Checks that every draw ends, and soon. It runs nothing, so it can come before the set-up."""

    def __init__(self, state: State) -> None:
        self._state, self._vocabulary = state, Vocabulary(state.game)
        self._spots: dict[str, Spot] = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        """For each table, the most rows and commands that one draw comes to, and how deep it goes."""

    def check(self, at: Spot) -> None:
        scenario, before = self._state.scenario, len(at.faults)
        for own, table in at("tables").each(scenario.tables):
            with own("name"):
                word = new_word(as_word(table.name) or table.name, "a table")
                if word in ("for", *self._state.game.synonyms.reserved, *self._spots):
                    raise Refusal(f"{word} is a keyword, or names another table. Pick another name.")
                self._spots[word] = own
            check_roll(table.roll, table.rows, own, "rows")
        if (lines := list(_lines(scenario, at)))[_MOST_LINES:]:
            first_over, _ = lines[_MOST_LINES]
            first_over.note(f"There are {len(lines):,} commands under do; the limit is {_MOST_LINES:,}.")
        if len(at.faults) > before or at.is_full:
            return
        for name in self._spots:
            self._size_of(name, ())
        for own, reminder in at("reminders").each(scenario.reminders):
            _limited(len(reminder.do) + self._draws(reminder.do, own("do"), ())[0], own)
        if scenario.tables:
            _limited(self._draws(scenario.setup, at("setup"), ())[0], at("setup"))

    def _size_of(self, name: str, within: tuple[str, ...]) -> tuple[int, int]:
        if name not in self._sizes:
            at, source = self._spots[name], tables_of(self._state)[name]
            rows = enumerate(source.rows)
            inner = [self._draws(row.do, at("rows", number, "do"), (*within, name)) for number, row in rows]
            sizes = [1 + len(row.do) + size for row, (size, _) in zip(source.rows, inner, strict=True)]
            depth = 1 + max(depth for _, depth in inner)
            if depth > limits.DRAWS_WITHIN:
                at.note(f"Its draws go {depth} tables deep; the limit is {limits.DRAWS_WITHIN}.")
                depth = 0
            self._sizes[name] = _limited(_most_at_once(source, sizes), at), depth
        return self._sizes[name]

    def _draws(self, lines: Iterable[str], at: Spot, within: tuple[str, ...]) -> tuple[int, int]:
        """The size and the depth of the draws among some commands."""
        size = depth = 0
        for own, line in at.each(lines):
            if (name := self._table_in(line)) in within:
                circle = ", which draws ".join((*within[within.index(name) :], name))
                own.note(f"The tables draw in a circle: {circle}.")
            elif name:
                more, deep = self._size_of(name, within)
                size, depth = size + more, max(depth, deep)
        return size, depth

    def _table_in(self, line: str) -> str:
        with suppress(Refusal):
            draft = split(clean_line(line), self._vocabulary, self._state)
            if draft.command is Draw and "name" in draft.fields:
                return str(read_so_far(draft, self._state).get("name", ""))
        return ""


def _limited(size: int, at: Spot) -> int:
    """Returns the size, or 0 if it is a fault, so that what draws on it is not blamed too."""
    if size <= limits.COMMANDS:
        return size
    at.note(f"It could come to {size:,} rows and commands at once; the limit is {limits.COMMANDS}.")
    return 0


def _most_at_once(source: DrawTable, sizes: list[int]) -> int:
    """The greatest sum of the sizes of rows that come together."""
    if not source.roll:
        return max(sizes)
    changes = sorted(
        change
        for row, size in zip(source.rows, sizes, strict=True)
        for span in totals_of(row)
        for change in ((span.start, size), (span.stop, -size))
    )
    return max(accumulate(change for _, change in changes))


def _lines(scenario: Scenario, at: Spot) -> Iterator[tuple[Spot, str]]:
    for own, table in at("tables").each(scenario.tables):
        for number, row in enumerate(table.rows):
            yield from own("rows", number, "do").each(row.do)
    for own, reminder in at("reminders").each(scenario.reminders):
        yield from own("do").each(reminder.do)


def read_commands(board: State, at: Spot) -> State:
    """Read every `do` line. Returns the board with whatever they add.

    Only their words are judged, since whether a rule allows one depends on the game at the time.
    """
    lines = [(own, line.replace(FOR, board.sides[0])) for own, line in _lines(board.scenario, at)]
    unread = []
    for own, line in lines:
        if len(lines) * len(board.things) > _MOST_WORK:
            sizes = f"{len(lines):,} commands under do, times {len(board.things):,} units"
            own.note(f"There are {sizes}; the limit is {_MOST_WORK:,}.")
            return board
        try:
            action, _ = board.game.read_command(board, line)
        except Refusal:
            unread.append((own, line))
            continue
        if action.verb in _NAMING:
            with suppress(Refusal):
                board = after(board, partial(perform, action=action), forced=True)
    for own, line in unread:
        with own:
            if not own.is_full:
                board.game.read_command(board, line)
    return board
