"""This module reads a force list for a game under way. The game checks owners and labels as it adds them."""

from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from refconsole.engine import limits
from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import ListedForces
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import counted, listed, plain_text, quoted
from refconsole.scenario.force_lists.columns import is_unit, meaning
from refconsole.scenario.force_lists.list_reader import ListReader, rows_of
from refconsole.scenario.force_lists.spreadsheet import Row
from refconsole.scenario.force_lists.unit_cell import read_unit_cell

_FAULTS_SHOWN = 3
_NOTES_SHOWN = 5
_TYPES_TRIED = 20


def read_for_session(path: Path, state: State) -> ListedForces:
    """Raises a `Refusal` that is short enough for the console."""
    names = UnitNames(state)
    rows, notes = rows_of(path, names)
    try:
        _check_game(rows, state, names)
        reader = _SessionReader(rows, state, names, notes)
        reader.read_rows()
        if faults := reader.all_faults():
            more = len(faults) - _FAULTS_SHOWN
            cure = f"It has {counted(more, 'more fault')}: see refconsole check." if more > 0 else ""
            raise Refusal(" ".join(map(str, faults[:_FAULTS_SHOWN])), cure=cure)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal.cause}", cure=refusal.cure) from None
    return reader.listed()


def _check_game(rows: list[Row], state: State, names: UnitNames) -> None:
    """Refuse a list for another game: one in which no type is even close to a type of this game."""
    headed = ((row, at) for row in rows for at, cell in enumerate(row.cells) if meaning(cell) == "type")
    header, column = next(headed, (None, 0))
    if header is None or any(is_unit(cell, names) for row in rows for cell in row.cells):
        return
    cells = dict.fromkeys(row[column] for row in rows if row.number > header.number and row[column])
    units = [read_unit_cell(cell, names).unit for cell in islice(cells, _TYPES_TRIED)]
    if units and not any(map(names.nearest, units)):
        raise Refusal(
            f"This game of {state.game.title} has no {listed(map(quoted, units), 'or', 4)}. "
            "The list must be for another game, or for a scenario with types of its own."
        )


class _SessionReader(ListReader):
    """This reader accepts the list's sides and players as written, and leaves the game to check them."""

    def __init__(self, rows: list[Row], state: State, names: UnitNames, notes: list[str]) -> None:
        super().__init__(rows, state, names, notes)
        self._players: dict[str, tuple[str, str]] = {}
        """Each player's name and side, by the word that is typed for the player."""
        self._side = self._owner

    def listed(self) -> ListedForces:
        players = {word: (self._board.name_of(word), "") for word in self._board.players} | self._players
        forces = self._labelled()
        notes = self._notes[:_NOTES_SHOWN]
        if more := len(self._notes) - len(notes):
            notes.append(f"It has {counted(more, 'more note')}: see refconsole check.")
        return ListedForces(
            tuple(replace(each, to=players[each.to][0]) if each.to in players else each for each in forces),
            dict(players[each.to] for each in forces if each.to in players),
            tuple(notes),
        )

    def _take_owner(self, row: Row, code: str | None = None) -> None:
        side, player = (self._cell(row, field) for field in ("side", "player"))
        if side:
            self._side = self._owner = as_word(side) or side
        elif self._owner in self._board.sides:
            self._side = self._owner
        if player:
            with self._at(row, self._columns.fields["player"]):
                self._owner = as_word(plain_text(player, "the name", limits.NAME_LENGTH)) or player
                if self._owner != self._side and self._owner not in self._board.sides:
                    self._players.setdefault(self._owner, (player, self._side))
