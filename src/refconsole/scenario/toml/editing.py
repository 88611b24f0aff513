"""Changing one value of a TOML text, and leaving every other character where it is.

tomlkit spells the values. Its own document is not edited, since it files a comment under the entry
above, and drops it when that entry goes.
"""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import tomlkit

from refconsole.scenario.faults import Place
from refconsole.scenario.toml.positions import Part, canonical_place, comments_in, parts_of

WIDTH = 100


def with_changes(text: str, old: Any, new: Any, place: Place = ()) -> str:
    """Edit a text that holds the data `old` so that it holds `new`. None means that a value is absent."""
    if old == new:
        return text
    if new is None:
        return _without(text, place)
    if isinstance(new, dict) and (old is None or isinstance(old, dict)):
        old = old or {}
        for key in (*new, *(key for key in old if key not in new)):
            text = with_changes(text, old.get(key), new.get(key), (*place, key))
        return text
    members = _members(text, place) if isinstance(old, list | tuple) else []
    is_headed = bool(members) and members[0].kind == "heading"
    is_list = members and new and isinstance(new, list | tuple)
    if is_list and (not is_headed or _are_tables(new)):
        return _with_members(text, old, new, place)
    # Only tables can stand under headings.
    return _with_value(_without(text, place) if is_headed else text, place, new)


def _members(text: str, place: Place) -> list[Part]:
    """Return the entries of a list. A single value that is written without brackets gives none."""
    wanted = canonical_place(place)
    return [part for part in parts_of(text) if part.place[:-1] == wanted and isinstance(part.place[-1], int)]


def _with_members(text: str, old: Sequence[Any], new: Sequence[Any], place: Place) -> str:
    """Change a list's entries, from the last to the first so that the earlier positions stay valid."""
    runs = [(0, len(old), 0, len(new))]
    if len(old) != len(new):
        matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
        runs = [run[1:] for run in reversed(matcher.get_opcodes())]
    for start, end, new_start, new_end in runs:
        kept = min(end - start, new_end - new_start)
        for at in range(kept):
            text = with_changes(text, old[start + at], new[new_start + at], (*place, start + at))
        if added := new[new_start + kept : new_end]:
            text = _with_inserted(text, place, start + kept, added)
        if start + kept < end:
            text = _without(text, *((*place, at) for at in range(start + kept, end)))
    return text


def _with_inserted(text: str, place: Place, at: int, values: Sequence[Any]) -> str:
    """Put entries into a list that has some, in the style of the others."""
    parts, members, wanted = parts_of(text), _members(text, place), canonical_place(place)
    if members[0].kind == "heading":
        block = _entry_blocks(place, values)
        if at:
            return _with_block(text, parts, max(part.end for part in _under(parts, (*wanted, at - 1))), block)
        above = _above_comments(text, members[0].start)
        return f"{text[:above]}{block}\n{text[above:]}"
    holder, spelt = next(part for part in parts if part.place == wanted), list(map(_spell, values))
    if "\n" not in text[holder.value : holder.end]:
        items = [text[member.start : member.end] for member in members]
        items[at:at] = spelt
        width = holder.end - _line_start(text, holder.end) + len(", ".join(spelt))
        whole = f"[{', '.join(items)}]" if width < WIDTH or holder.kind != "line" else _tall_list(items)
        return _splice(text, holder.value, holder.end, whole)
    if at == len(members):
        return _appended(text, holder, members[-1], spelt)
    start = members[at].start
    margin = text[_line_start(text, start) : start]
    if margin.strip():
        return _splice(text, start, start, f"{', '.join(spelt)}, ")
    above = _above_comments(text, start)
    return text[:above] + "".join(f"{margin}{each},\n" for each in spelt) + text[above:]


def _with_value(text: str, place: Place, value: Any) -> str:
    """Set a key. A missing table is written inline if its parent has pairs, and otherwise gets a heading."""
    parts, wanted = parts_of(text), canonical_place(place)
    if found := next((part for part in parts if part.place == wanted and part.kind != "heading"), None):
        spelt = _spell_for_line(value) if found.kind == "line" else _spell(value)
        return _splice(text, found.value, found.end, spelt)
    parent = wanted[:-1]
    if not parent and _are_tables(value):
        # A new list of tables goes below the last one that has headings.
        lists = {part.place[0] for part in parts if part.kind == "heading" and part.place[1:] == (0,)}
        end = max((part.end for part in parts if part.place[0] in lists), default=len(text))
        return _with_block(text, parts, end, _entry_blocks(place, value))
    siblings = _pairs_of(parts, parent)
    holder = next((part for part in parts if part.place == parent), None)
    if holder and holder.kind != "heading":
        inside = [part for part in siblings if part is not holder]
        at, new = inside[-1].end if inside else holder.end - 1, _pair(place[-1:], value)
        return _splice(text, at, at, f", {new}" if inside else f" {new} ")
    if siblings and siblings[-1].kind == "inline":
        last = siblings[-1]
        return _splice(text, last.end, last.end, f", {_pair(place[len(last.holder) :], value)}")
    if above := siblings[-1] if siblings else holder:
        table = above.holder if siblings else parent
        return _after_line(text, above.end, _pair_line(place[len(table) :], value))
    if not parent:
        return _pair_line(place, value) + text
    outer = next((parent[:end] for end in range(len(parent), 0, -1) if _under(parts, parent[:end])), ())
    if outer and (_pairs_of(parts, outer) or any(part.place == outer for part in parts)):
        return _with_value(text, place[:-1], {place[-1]: value})
    last_of_kind = max((part.end for part in _under(parts, parent[:1])), default=len(text))
    return _with_block(text, parts, last_of_kind, _block_of(f"[{_dotted(place[:-1])}]", {place[-1]: value}))


def _pairs_of(parts: Sequence[Part], table: Place) -> list[Part]:
    """Return the parts within a table, except those under a heading of their own."""
    return [
        part for part in _under(parts, table) if part.kind != "heading" and len(part.holder) <= len(table)
    ]


def _without(text: str, *places: Place) -> str:
    """Take out keys, tables or entries of a list. Their comments stay."""
    doomed = set(map(canonical_place, places))
    lengths = {len(place) for place in doomed}
    parts = [part for part in parts_of(text) if any(part.place[:length] in doomed for length in lengths)]
    inner = {part.place for part in parts if part.kind != "heading"}
    for part in reversed(parts):
        if part.kind != "inline" or part.holder not in inner:
            text = _without_inline(text, part) if part.kind == "inline" else _cut(text, part.start, part.end)
    return text


def _under(parts: Sequence[Part], place: Place) -> list[Part]:
    return [part for part in parts if part.place[: len(place)] == place]


def _splice(text: str, start: int, end: int, new: str) -> str:
    """Replace a stretch of text. Any comments within it move to the lines above."""
    line = _line_start(text, start)
    kept = "".join(f"{comment}\n" for comment in comments_in(text[start:end]))
    return text[:line] + kept + text[line:start] + new + text[end:]


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _above_comments(text: str, at: int) -> int:
    """Where a line starts, together with the comments that lead up to it."""
    start = _line_start(text, at)
    in_values = max((part.end for part in parts_of(text) if part.end <= start), default=0)
    while start > in_values and (above := _line_start(text, start - 1)) >= in_values:
        if not text[above:start].lstrip().startswith("#"):
            break
        start = above
    return start


def _line_end(text: str, at: int) -> int:
    return text.find("\n", at) + 1 or len(text)


def _after_line(text: str, at: int, new: str) -> str:
    end = _line_end(text, at)
    return text[:end].removesuffix("\n") + "\n" + new + text[end:]


def _with_block(text: str, parts: Sequence[Part], at: int, block: str) -> str:
    if not any(part.start >= at for part in parts):
        return f"{text.rstrip()}\n\n{block}"
    return _after_line(text, at, f"\n{block}")


def _appended(text: str, holder: Part, last: Part, entries: Sequence[str]) -> str:
    """Add entries before a list's closing bracket, each on a line."""
    close, margin = holder.end - 1, text[_line_start(text, last.start) : last.start]
    lines = "".join(f"{'    ' if margin.strip() else margin}{entry},\n" for entry in entries)
    head = text[:close].rstrip(" \t").removesuffix("\n")
    if _comma_after(text, last.end) is None:
        head = f"{head[: last.end]},{head[last.end :]}"
    return f"{head}\n{lines}{text[close:]}"


def _comma_after(text: str, at: int) -> int | None:
    while text[at] in " \t\n#":
        at = _line_end(text, at) if text[at] == "#" else at + 1
    return at if text[at] == "," else None


def _without_inline(text: str, part: Part) -> str:
    start, comma = part.start, _comma_after(text, part.end)
    if comma is not None:
        return _cut(text[:comma] + text[comma + 1 :], start, part.end)
    before = text[:start].rstrip(" \t")
    # An inline table may not end in a comma, and a list on one line should not.
    if before.endswith(",") and (isinstance(part.place[-1], str) or text[part.end] == "]"):
        return _splice(text, len(before) - 1, part.end, "")
    return _cut(text, start, part.end)


def _cut(text: str, start: int, end: int) -> str:
    """Remove a stretch of text and the spaces after it, leaving no empty line and no double blank line."""
    line, rest = _line_start(text, start), text[end : _line_end(text, end)]
    if text[line:start].strip() or rest.strip():
        return _splice(text, start, end + len(rest) - len(rest.lstrip(" \t")), "")
    end += len(rest)
    if text[max(0, line - 2) : line] == "\n\n" and text[end : end + 1] in ("\n", ""):
        line -= 1
        return text[:line] + "".join(f"{each}\n" for each in comments_in(text[start:end])) + text[end:]
    return _splice(text, line, end, "")


def _dotted(keys: Sequence[str | int]) -> str:
    return ".".join(tomlkit.key(str(key)).as_string() for key in keys)


def _pair(keys: Place, value: Any) -> str:
    return f"{_dotted(keys)} = {_spell(value)}"


def _pair_line(keys: Place, value: Any) -> str:
    return f"{_dotted(keys)} = {_spell_for_line(value)}\n"


def _entry_blocks(place: Place, entries: Sequence[Any]) -> str:
    heading = f"[[{_dotted([step for step in place if isinstance(step, str)])}]]"
    return "\n".join(_block_of(heading, entry) for entry in entries)


def _block_of(heading: str, table: Mapping[Any, Any]) -> str:
    return f"{heading}\n" + "".join(_pair_line((key,), value) for key, value in table.items())


def _are_tables(value: Any) -> bool:
    return isinstance(value, list | tuple) and set(map(type, value)) == {dict}


def _spell_for_line(value: Any) -> str:
    """Spell a value that has a line to itself. A long list, or one of tables, gets a line for each entry."""
    spelt = _spell(value)
    is_tall = _are_tables(value) or (isinstance(value, list | tuple) and len(spelt) > WIDTH)
    return _tall_list(list(map(_spell, value))) if is_tall else spelt


def _tall_list(items: Sequence[str]) -> str:
    return "[\n" + "".join(f"    {item},\n" for item in items) + "]"


def _spell(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pair((key,), inner) for key, inner in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_spell, value))}]"
    if isinstance(value, str) and "\n" in value:
        lines = (tomlkit.string(line).as_string()[1:-1] for line in value.split("\n"))
        return '"""\n' + "\n".join(lines) + '"""'
    return str(tomlkit.item(value).as_string())
