"""Writing keys, values and tables as TOML."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit

from refconsole.scenario.faults import Place

WIDTH = 100


def dotted(keys: Sequence[str | int]) -> str:
    return ".".join(tomlkit.key(str(key)).as_string() for key in keys)


def pair(keys: Place, value: Any) -> str:
    return f"{dotted(keys)} = {spell(value)}"


def pair_line(keys: Place, value: Any) -> str:
    return f"{dotted(keys)} = {spell_for_line(value)}\n"


def block_of(heading: str, table: Mapping[Any, Any]) -> str:
    return f"{heading}\n" + "".join(pair_line((key,), value) for key, value in table.items())


def spell_for_line(value: Any) -> str:
    """Spell a value that has a line to itself. A long list, or one of tables, gets a line for each entry."""
    spelt = spell(value)
    if not isinstance(value, list | tuple) or not value:
        return spelt
    is_tall = len(spelt) > WIDTH or all(isinstance(each, Mapping) for each in value)
    return tall_list(list(map(spell, value))) if is_tall else spelt


def tall_list(items: Sequence[str]) -> str:
    return "[\n" + "".join(f"    {item},\n" for item in items) + "]"


def spell(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(pair((key,), inner) for key, inner in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, str) and "\n" in value:
        lines = (tomlkit.string(line).as_string()[1:-1] for line in value.split("\n"))
        return '"""\n' + "\n".join(lines) + '"""'
    return str(tomlkit.item(value).as_string())
