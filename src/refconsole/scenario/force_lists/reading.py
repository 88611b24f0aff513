"""This module reads a force list into a scenario, which gains any new sides and players that it names."""

from pathlib import Path
from typing import Literal

from attrs import frozen
from msgspec.structs import replace

from refconsole.engine.model.scenario import Force, Side
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.seats import newcomer
from refconsole.engine.text.names import as_word, folded
from refconsole.engine.text.words import joined, nearest
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Fault, FileFaults
from refconsole.scenario.force_lists.columns import bestiary_header, is_unit
from refconsole.scenario.force_lists.list_reader import ListReader, rows_of
from refconsole.scenario.force_lists.spreadsheet import Row
from refconsole.scenario.wording import amount, particulars, placed

_FIELDS = {"to": "player", "as": "label"}
"""The columns whose names differ from a force's keys in a scenario."""


@frozen
class ForceList:
    forces: tuple[Force, ...]
    sides: tuple[Side, ...]
    """The scenario's sides, with any sides and players that the list brings."""
    notes: tuple[str, ...]
    """What was skipped or assumed."""
    dry_run: DryRun
    """A dry run of the scenario, with the list added after its own forces."""
    needs_owner: bool
    """The list has units without an owner, or new players without a side."""

    def contents(self) -> list[str]:
        """A line for each force, as it was understood."""
        dry_run, lines = self.dry_run, []
        for number, force in enumerate(self.forces, len(dry_run.scenario.forces) - len(self.forces)):
            labels, cost = placed(dry_run, number)
            due = f"{dry_run.state.game.turns.word} {force.turn}" if force.turn else ""
            details = joined(labels, due, particulars(force), cost)
            lines.append(f"{amount(dry_run, force)} to {dry_run.state.name_of(force.to)} ({details})")
        return lines


def read_force_list(path: Path, into: DryRun, owner: str | None = None) -> ForceList:
    """`owner` gets the units that the list gives to nobody, if not their usual side. Raises `Refusal`."""
    rows, notes = rows_of(path, into.names)
    try:
        reader = _ScenarioReader(rows, into, notes, folded(owner or ""))
    except Refusal as refusal:
        raise FileFaults(path, [Fault((), str(refusal))]) from None
    reader.read_rows()
    found = reader.added_to_scenario()
    if faults := reader.all_faults():
        raise FileFaults(path, faults)
    return found


def units_known(path: Path, into: DryRun) -> int:
    """Count the rows that name a unit of this game, to help tell which game a list is for."""
    rows = rows_of(path, into.names)[0][:200]
    if any(bestiary_header(row, into.names) for row in rows):
        return len(rows)
    return sum(any(is_unit(cell, into.names) for cell in row.cells) for row in rows)


class _ScenarioReader(ListReader):
    def __init__(self, rows: list[Row], into: DryRun, notes: list[str], owner: str) -> None:
        super().__init__(rows, into.state, into.names, notes)
        self._given = owner
        self._sides = dict(zip(into.state.sides, into.written.sides, strict=True))
        """Each side as it is written, by its word."""

    def added_to_scenario(self) -> ForceList:
        forces, sides, scenario = self._labelled(), tuple(self._sides.values()), self._state.scenario
        extended = replace(scenario, sides=sides, forces=scenario.forces + forces)
        dry_run = DryRun(self._board.game, extended, self._board.rules, is_whole=False)
        for fault in dry_run.faults:
            if fault.place[0] == "forces" and (at := int(fault.place[1]) - len(scenario.forces)) >= 0:
                key = str(fault.place[-1])
                column = self._columns.fields.get(_FIELDS.get(key, key))
                self._refuse(self._found[at][0], column, fault.reason)
        return ForceList(forces, sides, tuple(self._notes), dry_run, self._needs_owner)

    def _take_owner(self, row: Row, code: str | None = None) -> None:
        """A blank cell keeps the owner of the row above, because that is how merged cells are saved."""
        board = self._board
        self._default = self._given or (
            board.game.units.default_side(board, code) if code else board.sides[0]
        )
        side, player = (self._cell(row, field) for field in ("side", "player"))
        with self._at(row, self._columns.fields.get("side")):
            if side and as_word(side) not in board.parties:
                board.sides.append(word := self._newcomer(row, side, "side", ""))
                self._sides[word] = Side(word)
            self._owner = as_word(side) or self._owner
        own_side = board.side_of(self._owner or self._default)
        with self._at(row, self._columns.fields.get("player")):
            if player and as_word(player) not in board.parties:
                self._needs_owner |= not self._owner
                board.players[self._newcomer(row, player, "player", f" on {own_side}")] = own_side
                self._sides[own_side] = replace(old := self._sides[own_side], seats=(*old.seats, player))
            word = as_word(player)
            if side and player and (seat := board.side_of(word)) != own_side:
                raise Refusal(f"{word} is on {seat}, not on {own_side}.")
            self._owner = word or self._owner

    def _newcomer(self, row: Row, typed: str, what: Literal["side", "player"], where: str) -> str:
        word = newcomer(self._board, as_word(typed) or typed, what)
        close = nearest(word, self._state.parties)
        hint = f" Or did you mean {close}?" if close else ""
        self._notes.append(
            f"Row {row.number} brings a new {what}{where}: {typed if what == 'player' else word}.{hint}"
        )
        return word
