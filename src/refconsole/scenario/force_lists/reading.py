"""Reading a spreadsheet's force list into a scenario."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.model.scenario import Force, Side
from refconsole.engine.model.state import FactValue, State
from refconsole.engine.model.unit_names import UnitNames
from refconsole.engine.parameters.facts import facts_of, find_fact
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import unused_label, unused_word
from refconsole.engine.text.names import as_word, folded
from refconsole.engine.text.words import listed, nearest, quoted
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import MOST_FAULTS, Fault, FileFaults
from refconsole.scenario.force_lists.amounts import Amount, sized
from refconsole.scenario.force_lists.columns import NUMBER, find_columns, is_unit, meaning
from refconsole.scenario.force_lists.force_list import ForceList
from refconsole.scenario.force_lists.spreadsheet import Row, read_rows
from refconsole.scenario.force_lists.unit_cell import UnitCell, read_unit_cell

_TOTAL = re.compile(r"(?:grand |sub[ -]?)?totals?\b.*|.* (?:sub)?totals?:?|sum:?", re.IGNORECASE)
_DASHES = frozenset(("-", "--", "–", "—"))
_NOTHING = _DASHES | {"", "n/a", "null"}
_YES = frozenset(("yes", "y", "true", "x", "1", "on", "hidden", "✓", "✔"))
_NO = _NOTHING | {"no", "n", "false", "0", "off"}
_FIELDS = {"to": "player", "as": "label"}


def read_force_list(path: Path, into: DryRun, owner: str | None = None) -> ForceList:
    """`owner` gets the units that the list gives to nobody. Raises `FileFaults`, or another `Refusal`."""
    rows = rows_of(path, into.names)
    try:
        reader = ListReader(rows, into.state, into.names, folded(owner or into.state.sides[0]))
    except Refusal as refusal:
        raise FileFaults(path, [Fault((), str(refusal))]) from None
    reader.read_rows()
    found = reader.added_to_scenario()
    reader.raise_faults(path)
    return found


def units_known(path: Path, into: DryRun) -> int:
    """Count the rows that name a unit of this game, to help tell which game a list is for."""
    rows = rows_of(path, into.names)
    return sum(any(is_unit(cell, into.names) for cell in row.cells) for row in rows[:200])


def rows_of(path: Path, names: UnitNames) -> list[Row]:
    return read_rows(path, lambda cell: bool(meaning(cell)) or is_unit(cell, names))


class ListReader:
    def __init__(self, rows: list[Row], state: State, names: UnitNames, owner: str) -> None:
        self.faults: list[tuple[int, Fault]] = []
        self._state, self._board, self._names = state, state.copy(), names
        self._columns = find_columns(rows, names, state)
        header = self._columns.header
        self._rows = [row for row in rows if header is None or row.number > header.number]
        self._notes = list(self._columns.notes)
        self._default = owner
        self._owner = ""
        self._needs_owner = False
        self._found: list[tuple[Row, Force]] = []
        self._uncounted: list[int] = []
        self._priced: list[int] = []
        self._typed_names: dict[str, str] = {}
        """Each new player's name as typed, by its word."""
        for row in rows:
            if header and row.number < header.number and self._names_party(row):
                self._owner = as_word("".join(row.cells))

    def read_rows(self) -> None:
        for row in self._rows:
            if len(self.faults) < MOST_FAULTS:
                self._take_row(row)
        for numbers, note in (
            (self._uncounted, "The count is blank, and is taken as 1."),
            (self._priced, "The number in brackets is taken as a price, and is not used."),
        ):
            if numbers:
                self._notes.append(f"Row{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}: {note}")

    def raise_faults(self, path: Path) -> None:
        if self.faults:
            raise FileFaults(path, [fault for _, fault in sorted(self.faults, key=lambda each: each[0])])
        if not self._found:
            raise FileFaults(path, [Fault((), "It lists no units.")])

    def added_to_scenario(self) -> ForceList:
        forces, sides, scenario = self._labelled(), self._sides(), self._state.scenario
        extended = replace(scenario, sides=sides, forces=scenario.forces + forces)
        dry_run = DryRun(self._board.game, extended, self._board.rules, is_whole=False)
        for fault in dry_run.faults:
            if fault.place[0] == "forces" and (at := int(fault.place[1]) - len(scenario.forces)) >= 0:
                key = str(fault.place[-1])
                self._refuse(
                    self._found[at][0], self._columns.fields.get(_FIELDS.get(key, key)), fault.reason
                )
        return ForceList(forces, sides, tuple(self._notes), dry_run, self._needs_owner)

    def _cell(self, row: Row, field: str) -> str:
        cell = row[self._columns.fields.get(field)]
        return "" if cell.lower() in _NOTHING else cell

    def _refuse(self, row: Row, column: int | None, reason: str) -> None:
        heading = self._columns.header[column] if self._columns.header else ""
        self.faults.append(
            (row.number, Fault((f"row {row.number}{f', {heading}' if heading else ''}",), reason))
        )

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
        if is_unit(unit, self._names):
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
            return is_lone and names.nearest(read_unit_cell(unit, names).unit) is None
        count = NUMBER.fullmatch(self._cell(row, "count"))
        is_named = len(filled) > 1 and any(self._cell(row, field) for field in ("name", "label"))
        return not is_named and not (count and int(count[1]))

    def _take_owner(self, row: Row) -> None:
        """A blank cell keeps the owner of the row above, because that is how merged cells are saved."""
        board = self._board
        side, player = (self._cell(row, field) for field in ("side", "player"))
        with self._at(row, self._columns.fields.get("side")):
            if side and as_word(side) not in board.parties:
                if len(board.sides) >= limits.SIDES:
                    raise Refusal(f"A game can have at most {limits.SIDES} sides.")
                board.sides.append(self._newcomer(row, side, "side", ""))
            self._owner = as_word(side) or self._owner
        own_side = board.players.get(self._owner or self._default, self._owner or self._default)
        with self._at(row, self._columns.fields.get("player")):
            if player and as_word(player) not in board.parties:
                if len(board.players) >= limits.PLAYERS:
                    raise Refusal(f"A game can have at most {limits.PLAYERS} players.")
                self._needs_owner |= not self._owner
                board.players[self._newcomer(row, player, "player", f" on {own_side}")] = own_side
                self._typed_names[as_word(player)] = player
            word = as_word(player)
            if side and player and (seat := board.players.get(word, word)) != own_side:
                raise Refusal(f"{word} is on {seat}, not on {own_side}.")
            self._owner = word or self._owner

    def _newcomer(self, row: Row, typed: str, what: str, where: str) -> str:
        word = unused_word(self._board, as_word(typed) or typed, what)
        close = nearest(word, self._state.parties)
        hint = f" Or did you mean {close}?" if close else ""
        self._notes.append(
            f"Row {row.number} brings a new {what}{where}: {typed if what == 'player' else word}.{hint}"
        )
        return word

    def _read_row(self, row: Row) -> None:
        fields, before = self._columns.fields, len(self.faults)
        self._take_owner(row)
        cell = read_unit_cell(self._cell(row, "type"), self._names)
        unit, code = cell.unit, cell.code or self._stand_in(row, cell.unit)
        if code is None:
            self._refuse(row, fields["type"], self._names.refusal(unit) if unit else "No unit is named.")
        members = self._members(row, cell)
        counts = self._counts(row, cell.count, has_members=members is not None)
        self._remark_on(row, cell)
        turn, hidden = None, self._cell(row, "hidden").lower()
        with self._at(row, fields.get("turn")):
            typed = re.sub(r"^(?:turn|round|t) ?", "", self._cell(row, "turn").lower())
            turn = (
                None
                if typed in ("", "start", "setup", "set-up")
                else _number(typed, "the turn", limits.NUMBER)
            )
        if hidden not in _YES | _NO:
            self._refuse(row, fields["hidden"], f"Write yes or no, not {quoted(hidden)}.")
        facts = self._facts(row, code) if code else {}
        if code and len(self.faults) == before:
            label, name = self._cell(row, "label"), self._cell(row, "name") or cell.name
            force = Force(
                to="",
                type=code,
                label=as_word(label) or label or None,
                name=name if name and (label or self._names.code(name) != code) else None,
                hidden=hidden in _YES,
                facts=facts,
                turn=turn or None,
            )
            for to, count in counts.items():
                if count:
                    self._add(row, replace(force, to=to), Amount(count, cell.counts_members, members))

    def _stand_in(self, row: Row, unit: str) -> str | None:
        """Return the type in the Like column, which stands in for a type that this game lacks."""
        code = self._names.code(self._cell(row, "like")) if unit else None
        if code and (note := f"This game has no {quoted(unit)}, so it joins as {code}.") not in self._notes:
            self._notes.append(note)
        return code

    def _add(self, row: Row, force: Force, amount: Amount) -> None:
        with self._at(row, self._columns.fields["type"]):
            force, note = sized(force, amount, self._names)
            self._found.append((row, force))
            self._notes += [f"Row {row.number}: {note}"] * bool(note)

    def _remark_on(self, row: Row, cell: UnitCell) -> None:
        if cell.code and cell.name:
            usual = self._names.plain_name(cell.code)
            self._notes.append(
                f"Row {row.number}: {quoted(cell.name)} is read as the name of a usual {usual}."
            )
        if cell.code and cell.bare_number:
            if cell.count or self._cell(row, "count") or self._columns.parties:
                self._priced.append(row.number)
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
                if prefix and cell:
                    raise Refusal(f"The count is given twice, as {prefix} and as {quoted(cell)}.")
                if not (cell or prefix or has_members) and column is not None and column == own:
                    self._uncounted.append(row.number)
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
                    label = unused_label(self._board, force.name)
            forces.append(replace(force, label=label))
        return tuple(forces)

    def _sides(self) -> tuple[Side, ...]:
        old = {folded(side.name): side for side in self._state.scenario.sides}
        sides = []
        for name in self._board.sides:
            side = old.get(name, Side(name))
            seated = [player for player, seat in self._board.players.items() if seat == name]
            new = tuple(self._typed_names[player] for player in seated if player in self._typed_names)
            sides.append(replace(side, seats=side.seats + new))
        return tuple(sides)


def _number(cell: str, what: str, most: int) -> int:
    found = NUMBER.fullmatch(cell)
    if not found or int(found[1]) > most:
        raise Refusal(f"Write {what} as a whole number up to {most}, not {quoted(cell)}.")
    return int(found[1])
