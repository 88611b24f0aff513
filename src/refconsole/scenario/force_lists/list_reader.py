"""`ListReader` turns the rows of a force list into forces, with notes and faults."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import Force
from refconsole.engine.model.things import FactValue
from refconsole.engine.parameters.facts import facts_of, find_fact
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import unused_label
from refconsole.engine.text.names import as_word, folded
from refconsole.engine.text.words import bracketed, joined, listed, plain_text, quoted
from refconsole.scenario.faults import MOST_FAULTS, Fault
from refconsole.scenario.force_lists.columns import NUMBER, bestiary_header, find_columns, is_unit, meaning
from refconsole.scenario.force_lists.spreadsheet import Row, read_rows
from refconsole.scenario.force_lists.unit_cell import HEX, UnitCell, figure_in, read_unit_cell, sized
from refconsole.scenario.reading import TITLE_LENGTH

_TOTAL = re.compile(r"(?:grand |sub[ -]?)?totals?\b.*|.* (?:sub)?totals?:?|sum:?", re.IGNORECASE)
_DASHES = frozenset(("-", "--", "–", "—"))
_UNKNOWN = frozenset(("n/a", "null"))
_NOTHING = _DASHES | _UNKNOWN | {""}
_YES = frozenset(("yes", "y", "true", "x", "1", "on", "hidden", "✓", "✔"))
_NO = _NOTHING | {"no", "n", "false", "0", "off"}


def rows_of(path: Path, names: UnitNames) -> tuple[list[Row], list[str]]:
    def is_known(cell: str) -> bool:
        heading = names.words.headings.get(as_word(cell), cell)
        return bool(meaning(heading) or bestiary_header(Row(0, (cell,)), names)) or is_unit(cell, names)

    return read_rows(path, is_known)


class ListReader(ABC):
    """Subclasses decide what becomes of the sides and players that the list names."""

    def __init__(self, rows: list[Row], state: State, names: UnitNames, notes: list[str]) -> None:
        self._faults: list[tuple[int, Fault]] = []
        self._state, self._board, self._names = state, state.copy(), names
        self._columns = find_columns(rows, names, state)
        header = self._columns.header
        self._rows = [row for row in rows if header is None or row.number > header.number]
        self._notes = [*notes, *self._columns.notes]
        self._default = ""
        self._owner = ""
        self._needs_owner = False
        self._found: list[tuple[Row, Force]] = []
        self._remarks: defaultdict[str, list[str]] = defaultdict(list)
        """The rows that each remark is about."""
        for row in rows:
            if header and row.number < header.number and self._names_party(row):
                self._owner = as_word("".join(row.cells))

    def read_rows(self) -> None:
        for row in self._rows:
            if len(self._faults) < MOST_FAULTS:
                self._take_row(row)
        for note, rows in self._remarks.items():
            self._notes.append(f"Row{'s' if rows[1:] else ''} {listed(rows)}: {note}")

    def _remark(self, row: Row, note: str, cell: str = "") -> None:
        self._remarks[note].append(f"{row.number}{bracketed(cell and quoted(cell))}")

    def all_faults(self) -> list[Fault]:
        """In the order of their rows."""
        faults = [fault for _, fault in sorted(self._faults, key=lambda each: each[0])]
        return faults if faults or self._found else [Fault((), "It lists no units.")]

    def _cell(self, row: Row, field: str) -> str:
        cell = row[self._columns.fields.get(field)]
        return "" if cell.lower() in _NOTHING else cell

    def _refuse(self, row: Row, column: int | None, reason: str) -> None:
        heading = self._columns.header[column] if self._columns.header else ""
        self._faults.append((row.number, Fault((joined(f"row {row.number}", heading),), reason)))

    @contextmanager
    def _at(self, row: Row, column: int | None) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._refuse(row, column, str(refusal))

    def _take_row(self, row: Row) -> None:
        filled, unit = [cell for cell in row.cells if cell], self._cell(row, "type")
        if filled[0].startswith(("# ", "//")):
            return
        header, columns = self._columns.header, self._columns
        for column in (*columns.fields.values(), *columns.facts.values()):
            if header and row[column].lower() in _UNKNOWN:
                self._remark(row, f"{quoted(row[column])} under {header[column]} is taken as a blank.")
        has_figures = any(re.search("[0-9]", row[column]) for column in columns.facts.values())
        is_creature = unit and has_figures and not _TOTAL.fullmatch(unit[:80])
        if is_creature if columns.implied else is_unit(unit, self._names):
            self._read_row(row)
        elif meaning(unit) in ("type", "name") or self._is_total(row, filled):
            return
        elif self._names_party(row):
            self._owner = as_word(filled[0])
        elif len(filled) == sum(bool(self._cell(row, field)) for field in ("side", "player")):
            self._take_owner(row)
        elif self._is_remark(row, filled):
            self._notes.append(f"Row {row.number} names no unit, and is skipped: {quoted(filled[0])}.")
        else:
            self._read_row(row)

    def _names_party(self, row: Row) -> bool:
        """Return whether a row holds only a side or a player, who then owns the rows below."""
        filled = [cell for cell in row.cells if cell]
        return len(filled) == 1 and as_word(filled[0]) in self._board.parties

    def _is_total(self, row: Row, filled: list[str]) -> bool:
        is_bare_sum = row is self._rows[-1] and all(NUMBER.fullmatch(cell) for cell in filled)
        # Beside a unit's name, a cell that speaks of a total is only a remark.
        telling = [unit] if (unit := self._cell(row, "type")) and not NUMBER.fullmatch(unit) else filled[:3]
        return is_bare_sum or any(_TOTAL.fullmatch(cell[:80]) for cell in (*filled[:1], *telling))

    def _is_remark(self, row: Row, filled: list[str]) -> bool:
        """Return whether a row is a heading or a footnote, and not a unit that is misspelt or missing."""
        header, names, unit = self._columns.header, self._names, self._cell(row, "type")
        if unit:
            is_lone = len(filled) == 1 and (len(header.cells) > 1 if header else not self._found)
            is_near = not self._columns.implied and names.nearest(read_unit_cell(unit, names).unit)
            return is_lone and not is_near
        count = NUMBER.fullmatch(self._cell(row, "count"))
        is_named = len(filled) > 1 and any(self._cell(row, field) for field in ("name", "label"))
        return not is_named and not (count and int(count[1]))

    @abstractmethod
    def _take_owner(self, row: Row, code: str | None = None) -> None:
        """Set `_owner` from the row's side and player. `code` is the type of its unit, if it has one."""

    def _read_row(self, row: Row) -> None:
        fields, before = self._columns.fields, len(self._faults)
        cell = read_unit_cell(self._cell(row, "type"), self._names)
        if self._columns.implied and cell.unit:
            cell = evolve(cell, code=self._columns.implied, unit=cell.name or cell.unit, name="")
        unit, code = cell.unit, cell.code or self._stand_in(row, cell.unit)
        self._take_owner(row, code)
        where = self._cell(row, "where") or cell.where
        if self._columns.header is None and HEX.fullmatch(row[column := fields.get("count")]):
            where = row[column]
            row = Row(row.number, tuple("" if at == column else each for at, each in enumerate(row.cells)))
        with self._at(row, fields.get("where")):
            plain_text(where, "the place", TITLE_LENGTH)
        if code is None:
            self._refuse(row, fields["type"], self._names.refusal(unit) if unit else "No unit is named.")
        members = self._members(row, cell)
        counts = self._counts(row, cell.count, has_members=members is not None)
        self._remark_on(row, cell)
        turn, hidden = None, self._cell(row, "hidden").lower()
        with self._at(row, fields.get("turn")):
            typed = re.sub(r"^(?:turn|round|t) ?", "", self._cell(row, "turn").lower())
            if typed not in ("", "start", "setup", "set-up"):
                turn = _number(typed, "the turn", limits.NUMBER)
        if hidden not in _YES | _NO:
            self._refuse(row, fields["hidden"], f"Write yes or no, not {quoted(hidden)}.")
        facts = self._facts(row, code) if code else {}
        if code and len(self._faults) == before:
            label, name = self._cell(row, "label"), self._cell(row, "name") or cell.name
            name = unit if self._columns.implied else name
            force = Force(
                to="",
                type=code,
                label=as_word(label) or label or None,
                name=name if name and (label or self._names.code(name) != code) else None,
                hidden=hidden in _YES,
                facts=facts,
                turn=turn or None,
                where=where,
            )
            for to, count in counts.items():
                if count:
                    with self._at(row, fields["type"]):
                        whole = sized(replace(force, to=to, count=count), cell, members, self._names)
                        self._found.append((row, whole))

    def _stand_in(self, row: Row, unit: str) -> str | None:
        """Return the type in the Like column, which stands in for a type that this game lacks."""
        code = self._names.code(self._cell(row, "like")) if unit else None
        if code and (note := f"This game has no {quoted(unit)}, so it joins as {code}.") not in self._notes:
            self._notes.append(note)
        return code

    def _remark_on(self, row: Row, cell: UnitCell) -> None:
        if cell.code and cell.name:
            usual = self._names.plain_name(cell.code)
            self._remark(row, f"{quoted(cell.name)} is read as the name of a usual {usual}.")
        if cell.code and cell.bare_number:
            if cell.count or self._cell(row, "count") or self._columns.parties:
                self._remark(row, "The number in brackets is taken as a price, and is not used.")
            else:
                number = cell.bare_number
                reason = f"({number}) may be a count or a price. Write {number} x or 1 x before the unit."
                self._refuse(row, self._columns.fields["type"], reason)

    def _members(self, row: Row, cell: UnitCell) -> int | None:
        """The number of members beside the count, for a type that comes in groups."""
        words = self._names.words
        column = self._columns.facts.get(words.members_fact) if cell.code in words.group_sizes else None
        typed = "" if row[column].lower() in _NOTHING else row[column]
        with self._at(row, column):
            if typed and cell.members:
                raise Refusal(f"The {words.members_fact} are given twice.")
            if typed or cell.members:
                return _number(typed or cell.members, f"the {words.members_fact}", limits.UNITS)
        return None

    def _counts(self, row: Row, prefix: str, *, has_members: bool) -> dict[str, int]:
        """How many each owner gets."""
        own = self._columns.fields.get("count")
        columns: Mapping[str, int | None] = self._columns.parties
        if own is not None or not columns:
            self._needs_owner |= not self._owner
            columns = {self._owner or self._default: own}
        counts = {}
        for party, column in columns.items():
            with self._at(row, column):
                cell = row[column]
                if re.fullmatch("0[0-9]{2,}", cell):
                    raise Refusal(f"{cell} is a hex, not a count. Put it in a column headed Hex.")
                if prefix and cell:
                    raise Refusal(f"The count is given twice, as {prefix} and as {quoted(cell)}.")
                if not (cell or prefix or has_members) and column is not None and column == own:
                    self._remark(row, "The count is blank, and is taken as 1.")
                cell = cell or prefix or ("1" if column == own else "0")
                counts[party] = 0 if cell in _DASHES else _number(cell, "the count", limits.UNITS)
        return counts

    def _facts(self, row: Row, code: str) -> dict[str, FactValue]:
        facts: dict[str, FactValue] = {}
        words = self._names.words
        for name, column in self._columns.facts.items():
            cell = "" if name == words.members_fact and code in words.group_sizes else row[column].lower()
            if cell in _NOTHING or (cell in _NO and name not in facts_of(self._board, code)):
                continue
            with self._at(row, column):
                fact = find_fact(self._board, code, name, code)
                if fact.values == "dice" or (self._columns.implied and name == words.bestiary[0]):
                    cell, rest = figure_in(cell, is_dice=fact.values == "dice")
                    if rest:
                        self._remark(row, f"That part of the {name} is not used.", rest)
                if fact.values == "flag" and cell in _YES | _NO:
                    facts[name] = cell in _YES
                else:
                    number = NUMBER.fullmatch(cell) if fact.values == "number" else None
                    facts[name] = fact.read(number[1] if number else cell)
        return facts

    def _labelled(self) -> tuple[Force, ...]:
        """Return the forces. Without a Label column, a one-word name also becomes the label if it is free."""
        uses = Counter(folded(force.name or "") for _, force in self._found)
        forces = []
        for _, force in self._found:
            label = force.label
            if force.name and "label" not in self._columns.fields and uses[folded(force.name)] == 1:
                with suppress(Refusal):
                    label = unused_label(
                        self._board, as_word(force.name) if self._columns.implied else force.name
                    )
            forces.append(replace(force, label=label))
        return tuple(forces)


def _number(cell: str, what: str, most: int) -> int:
    found = NUMBER.fullmatch(cell)
    if not found or int(found[1]) > most:
        raise Refusal(f"Write {what} as a whole number up to {most}, not {quoted(cell)}.")
    return int(found[1])
