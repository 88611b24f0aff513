"""Writing units as a force list, which a spreadsheet can open and save again."""

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import ListedForces, concealment
from refconsole.engine.model.things import FactValue
from refconsole.engine.parameters.facts import all_facts
from refconsole.engine.parameters.unit_types import UnitNames
from refconsole.engine.text.words import capital
from refconsole.scenario.force_lists.columns import is_unit, meaning
from refconsole.system.cells import csv_text, guarded

_FIELDS = ("Side", "Player", "Label", "Name", "Type", "Like", "Hidden")


def force_list_text(found: ListedForces, state: State) -> str:
    """Return CSV with a row for each unit."""
    names = UnitNames(state)
    headings = {fact.name: _heading(fact.name, names) for fact in all_facts(state)}
    rows = []
    for force in found.forces:
        plain_type = state.unit_types[force.type].plain
        fields = (
            found.players.get(force.to, force.to),
            force.to if force.to in found.players else "",
            force.label or "",
            force.name or "",
            force.type,
            "" if plain_type == force.type else plain_type,
            "yes" if concealment(force) else "",
        )
        row = dict(zip(_FIELDS, map(guarded, fields), strict=True))
        rows.append(row | {headings[name]: _cell(value) for name, value in force.facts.items()})
    columns = [each for each in (*_FIELDS, *headings.values()) if any(row.get(each) for row in rows)]
    return csv_text(columns, rows)


def _heading(fact: str, names: UnitNames) -> str:
    """Return a fact's column heading.

    It starts with `Set` if the bare name would be read as something else.
    """
    shown = fact.upper() if len(fact) <= 2 else capital(fact)
    return f"Set {fact}" if meaning(fact) or is_unit(fact, names) else shown


def _cell(value: FactValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if str(value).isdecimal() else guarded(str(value))
