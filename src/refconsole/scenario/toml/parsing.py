"""Parsing TOML within limits, and saying in plain words what is wrong with its syntax."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from refconsole.engine.text.words import CONTROL, quoted
from refconsole.scenario.faults import Fault, Place

FILE_BYTES = 1_000_000
NESTING = 16
VALUES = 50_000
_MOST_REPAIRS = 30

# The parser takes quadratic time over a key of many parts, so such a key is refused unread.
_KEY_PART = r"""(?:(?<![\w-])[\w-]++|(?<!\\)"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = rf"(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{100}}"
_POSITION = re.compile(
    r"(?P<reason>.*) \(at (?:line (?P<line>\d+), column (?P<column>\d+)|end of .*)\)", re.S
)
_SIMPLE_LINE = r"""\s*+(?P<key>[\w.-]++)\s*+[=:]\s*+(?![\[{]|\"\"\"|''')(?P<value>[^#]*+).*"""
_QUOTES = "\"'‘’“”„"
_TOO_DEEP = f"It is nested more than {NESTING} levels deep."


def parse_toml(text: str, *, has_lists: bool = True) -> tuple[dict[str, Any] | None, list[Fault]]:
    """Return the data and its faults.

    A wrong `key = value` line is read as it was probably meant, so that later faults are found too.
    """
    lines, faults = text.rstrip("\x1a").split("\n"), list[Fault]()
    for number, line in enumerate(lines, 1):
        if line.count(".") >= 100 and re.search(_LONG_KEY, line):
            return None, [Fault((), _TOO_DEEP, number)]
    for _ in range(max(1, min(_MOST_REPAIRS, FILE_BYTES // (len(text) + 1)))):
        try:
            data = tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            fault, repair = _explain(str(error), lines, has_lists)
            if any(earlier.line == fault.line for earlier in faults):
                break
            faults.append(fault)
            if repair is None or fault.line is None:
                break
            lines[fault.line - 1] = repair
        except RecursionError:
            return None, [Fault((), _TOO_DEEP)]
        except ValueError:
            return None, [Fault((), "It holds a number with thousands of digits.")]
        else:
            excess = _excess(data)
            return (None, [excess]) if excess else (data, faults)
    return None, faults


def values_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Every table, list and value, each before what it holds."""
    yield place, value
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values_in(inner, (*place, step))


def _excess(data: dict[str, Any]) -> Fault | None:
    for count, (place, _) in enumerate(values_in(data)):
        if len(place) > NESTING:
            return Fault(place[:2], _TOO_DEEP)
        if count > VALUES:
            return Fault((), f"It holds more than {VALUES:,} values.")
    return None


def _explain(message: str, lines: list[str], has_lists: bool) -> tuple[Fault, str | None]:
    """The fault, and what to put in place of its line so that the rest can be read."""
    found = _POSITION.fullmatch(message)
    reason = found["reason"][:120] if found else message
    if found is None or (
        not found["line"] and reason.startswith(("Unterminated", "Unclosed", "Expected \"'"))
    ):
        return Fault((), "The file ends inside a text or a list. Close its quotes or brackets."), None
    number = int(found["line"] or len(lines))
    line = lines[number - 1]
    simple = re.fullmatch(_SIMPLE_LINE, line)
    if reason.startswith("Cannot overwrite") and simple:
        advice = "Take one out, or start a new entry with its [[heading]]." if has_lists else "Take one out."
        return Fault((simple["key"],), f"This is given twice. {advice}", number), ""
    if reason.startswith(("Cannot declare", "Cannot mutate", "Cannot redefine")):
        advice = "Each entry of a list, such as [[forces]], takes double brackets."
        advice = advice if has_lists else "Take one out."
        return Fault((), f"{quoted(line.strip())} is given twice. {advice}", number), None
    cause = _cause(line, reason)
    if simple and not line.rstrip().endswith(","):
        meant = _as_meant(simple["value"].strip().strip(_QUOTES))
        repair = f"{simple['key']} = {meant}"
        if not simple["value"].strip():
            return Fault(
                (simple["key"],), "It has no value. Give it one, or take the line out.", number
            ), repair
        example = f"Write {repair}" if len(repair) < 70 else "Text goes between straight double quotes."
        return Fault((simple["key"],), f"{cause or 'This is not a TOML value.'} {example}", number), repair
    where = f" at column {found['column']}" if found["column"] else ""
    return Fault((), f"{cause or f'This is not TOML{where}: {reason}.'}", number), None


def _cause(line: str, reason: str) -> str | None:
    if control := CONTROL.search(line.replace("\t", " ")):
        return f"It holds the control character U+{ord(control[0]):04X}. Is this a text file?"
    if line.lstrip().startswith("```"):
        return "This line of backticks is no part of the file. Take it out."
    if re.search("[=:\\[,] *[‘’“”„]", line):
        return "It has a word processor's curly quotes, where TOML needs straight ones."
    if re.match(r"[^\"']*[\xa0\u2000-\u200b\u3000\ufeff]", line):
        return "It has a no-break or invisible space, where TOML needs a plain one."
    return "A backslash in text must be doubled." if reason.startswith("Unescaped") else None


def _as_meant(value: str) -> str:
    if re.fullmatch("[+-]?[0-9]{1,9}", value):
        return str(int(value))
    if value.lower() in ("true", "false"):
        return value.lower()
    return json.dumps(CONTROL.sub("", value), ensure_ascii=False)
