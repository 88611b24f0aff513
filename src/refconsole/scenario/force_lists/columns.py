"""Working out what each column of a force list means."""

import re
from collections.abc import Collection, Sequence

from attrs import define, field

from refconsole.engine.board.state import State
from refconsole.engine.parameters.facts import all_facts
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import nearest, quoted
from refconsole.scenario.force_lists.spreadsheet import Row
from refconsole.scenario.force_lists.unit_cell import HEX, read_unit_cell

_HEADINGS = {
    "type": "type unit unittype typeofunit code unitcode typecode model kind class piece troop vehicle item",
    "count": "count qty quantity number no num nr n # amount howmany copies unitcount numberofunits",
    "side": "side team army faction force",
    "player": "player playername owner commander controller to",
    "label": "label as tag",
    "name": "name unitname callsign nickname",
    "like": "like",
    "turn": "turn round arrives arrival arrivalturn entryturn enters onturn reinforcement reinforcementturn",
    "hidden": "hidden secret concealed",
    "where": "where hex location position",
    "unused": "point pts pt cost each total subtotal totalpoint totalcost pointseach costeach unitcost value "
    "note comment remark description id attack range defense defence move movement size",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
_HEADER_ROWS = 40
NUMBER = re.compile(r"[x×+]? ?([0-9]{1,9})(?:[.,]0{1,2})? ?[x×]?", re.IGNORECASE)
"""A whole number. Three zeros after a point or a comma could be thousands, so they do not count."""


@define
class Columns:
    header: Row | None = None
    fields: dict[str, int] = field(factory=dict)
    """The column of each of the type, count, side, player, label, name, like, turn, hidden and where."""
    facts: dict[str, int] = field(factory=dict)
    parties: dict[str, int] = field(factory=dict)
    """The column of each side or player, in a list that gives each of them a column of counts."""
    notes: list[str] = field(factory=list)
    implied: str = ""
    """In a bestiary, the type of every row. The column of types then holds their names."""


def meaning(heading: str) -> str | None:
    word = re.sub(r"\([^()]*\)|[^\w#]|_", "", heading[:80].lower())
    return _MEANINGS.get(word) or _MEANINGS.get(word.removesuffix("s")) or _MEANINGS.get(word.strip("#"))


def is_unit(cell: str, names: UnitNames) -> bool:
    return read_unit_cell(cell, names).code is not None


def bestiary_header(row: Row, names: UnitNames) -> Row | None:
    """The row with the usual headings, if it could head a bestiary."""
    cells = tuple(names.words.headings.get(as_word(cell), cell) for cell in row.cells)
    return Row(row.number, cells) if names.words.bestiary[0] in filter(None, map(as_word, cells)) else None


def find_columns(rows: Sequence[Row], names: UnitNames, state: State) -> Columns:
    """Work out what each column means. Raises `Refusal` rather than guess."""
    facts = {as_word(fact.name): fact.name for fact in all_facts(state)}

    header = _find_header([bestiary_header(row, names) or row for row in rows[:_HEADER_ROWS]], names, facts)
    if header is None:
        return _without_header(rows, names, state)
    body = [row for row in rows if row.number > header.number]
    columns, unknown = Columns(header), []
    _choose_type_column(columns, header, body, names)
    own = columns.fields["type"]
    columns.implied = _implied_type(header, own, body, names)
    for column in range(max(len(row.cells) for row in (header, *body))):
        heading = header[column]
        field, word = meaning(heading), as_word(heading)
        _refuse_second_list(header, column, own, body, names)
        if column in columns.fields.values() or not any(row[column] for row in body):
            continue
        if word in facts and field == "unused":
            # Such a column usually copies or totals the game's own figures, and is not meant to change them.
            columns.notes.append(
                f"The column {quoted(heading)} is not used. To override, head it Set {word}."
            )
        elif fact := facts.get(word.removeprefix("set-")):
            _claim(columns.facts, fact, column, header)
        elif field and field not in ("type", "name", "unused"):
            if not _is_row_numbering(heading, [row[column] for row in body], header):
                _claim(columns.fields, field, column, header)
        elif word in state.parties:
            columns.parties[word] = column
        elif not field:
            unknown.append(column)
        elif columns.implied or (field != "unused" and _other_units(body, column, own, names)):
            columns.notes.append(f"The column {quoted(heading)} is not used.")
    for column in unknown:
        called = f"The column {quoted(header[column])}" if header[column] else f"Column {column + 1}"
        if not (columns.facts or columns.parties or "count" in columns.fields) and _all_numbers(body, column):
            raise Refusal(
                f"row {header.number}: {called} holds numbers. "
                "If they say how many, head it Count; if not, add a Count column."
            )
        close = nearest(as_word(header[column]), [*facts, *list(_HEADINGS)[:-1]])
        hint = f" Did you mean {close}?" if close else ""
        columns.notes.append(f"{called} is not used.{hint}")
    return columns


def _find_header(top: Sequence[Row], names: UnitNames, facts: Collection[str]) -> Row | None:
    """Find the row with the most known headings. A tie goes to the first that has a unit below it."""
    has_unit = [any(is_unit(cell, names) for cell in row.cells) for row in top]
    merits = {
        row: (
            sum(bool(meaning(cell)) or as_word(cell) in facts for cell in row.cells),
            has_unit[at + 1 : at + 2],
        )
        for at, row in enumerate(top)
        if not has_unit[at] and any(meaning(cell) in ("type", "name") for cell in row.cells)
    }
    return max(merits, key=merits.__getitem__, default=None)


def _choose_type_column(columns: Columns, header: Row, body: Sequence[Row], names: UnitNames) -> None:
    """Choose the column of types by its cells, since Unit, Type, Code and Name can also head other things."""
    named = [column for column, cell in enumerate(header.cells) if meaning(cell) in ("type", "name")]
    places = {cell.lower(): column for column, cell in enumerate(header.cells)}
    if {"label", "name", "type"} <= places.keys():
        # `export` writes these three columns. Its names often match types too, so trust its codes.
        codes = [row[places.get("like")] or row[places["type"]] for row in body if row[places["label"]]]
        if 2 * sum(code.lower() in names.by_code for code in codes) > len(codes):
            columns.fields |= {"type": places["type"], "name": places["name"]}
            return
    known = {column: sum(is_unit(row[column], names) for row in body) for column in named}
    columns.fields["type"] = max(named, key=lambda column: (known[column], meaning(header[column]) == "type"))
    for column in named:
        is_spare = column != columns.fields["type"] and 2 * known[column] <= known[columns.fields["type"]]
        has_count = any(meaning(cell) == "count" for cell in header.cells)
        if is_spare and _all_numbers(body, column):
            if not has_count and header[column].lower().endswith("s"):
                columns.fields.setdefault("count", column)
        elif is_spare and (meaning(header[column]) == "name" or header[column].lower() == "unit"):
            columns.fields.setdefault("name", column)


def _implied_type(header: Row, own: int, body: Sequence[Row], names: UnitNames) -> str:
    """The type of every row, if the list is a bestiary: it has no types, and not all its names are types."""
    fact, code = names.words.bestiary
    filled = {column: cell for column, cell in enumerate(header.cells) if any(row[column] for row in body)}
    given = next((column for column, cell in filled.items() if fact and as_word(cell) == fact), None)
    has_strangers = any(
        row[own] and row[given][:1].isdigit() and not is_unit(row[own], names) for row in body
    )
    return code if has_strangers and "type" not in map(meaning, filled.values()) else ""


def _other_units(body: Sequence[Row], column: int, own: int, names: UnitNames) -> bool:
    """Whether a column names a unit that the column of types does not."""
    return any(
        read_unit_cell(row[column], names).code not in (None, read_unit_cell(row[own], names).code)
        for row in body
    )


def _refuse_second_list(header: Row, column: int, own: int, body: Sequence[Row], names: UnitNames) -> None:
    heading, usual = (re.sub(r"[\W\d_]", "", header[at].lower()) for at in (column, own))
    is_twin = heading == usual and any(row[column] not in ("", row[own], header[column]) for row in body)
    may_be_one = not heading or ("unit" in heading and meaning(heading) != "name")
    if column != own and (is_twin or (may_be_one and _other_units(body, column, own, names))):
        first, second = sorted((own + 1, column + 1))
        raise Refusal(
            f"row {header.number}: Columns {first} and {second} both list units. Put them all in one."
        )


def _claim(taken: dict[str, int], field: str, column: int, header: Row) -> None:
    if field in taken:
        both = f"{quoted(header[taken[field]])} and {quoted(header[column])}"
        raise Refusal(f"row {header.number}: The columns {both} both give the {field}. Rename or remove one.")
    taken[field] = column


def _is_row_numbering(heading: str, cells: Sequence[str], header: Row) -> bool:
    """Return whether a column headed `#` or `No.` only numbers the rows.

    It does if another column gives the count, or if it runs 1, 2, 3, 4 and so on.
    """
    filled = [cell.lstrip("0") for cell in cells if cell]
    if heading.lower().strip(".") not in ("#", "no", "nr", "n"):
        return False
    has_rival = sum(meaning(cell) == "count" for cell in header.cells) > 1
    return has_rival or (len(filled) > 3 and filled == [str(number + 1) for number in range(len(filled))])


def _all_numbers(rows: Sequence[Row], column: int) -> bool:
    cells = [row[column] for row in rows if row[column]]
    return bool(cells) and 10 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) > 7 * len(cells)


def _without_header(rows: Sequence[Row], names: UnitNames, state: State) -> Columns:
    """Work out the columns from their cells. A list of only units, counts and owners needs no headings."""
    units = [row for row in rows if any(is_unit(cell, names) for cell in row.cells)]
    if not units:
        raise Refusal("It has no row of headings and no unit. Head the columns Unit and Count, for example.")
    width = range(max(len(row.cells) for row in units))
    columns = Columns(
        fields={"type": max(width, key=lambda at: sum(is_unit(row[at], names) for row in units))}
    )
    for column in width:
        cells = [row[column] for row in units if row[column]]
        if column == columns.fields["type"] or not cells:
            continue
        field = "count" if _all_numbers(units, column) else None
        if all(map(HEX.fullmatch, cells)):
            field = "where"
        if all(as_word(cell) in state.parties for cell in cells):
            field = "side" if all(as_word(cell) in state.sides for cell in cells) else "player"
        if field is None or field in columns.fields:
            raise Refusal(
                f"row {units[0].number}: Nothing says what column {column + 1} ({quoted(cells[0])}) means. "
                "Add a row of headings, such as Side, Player, Unit and Count."
            )
        columns.fields[field] = column
    return columns
