"""Saying in plain words what the decoder found wrong with a value in a session file."""

import re

from refconsole.engine.text.words import listed, quoted

_KINDS = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a group of fields in {braces}",
    "null": "null",
}
_BOUNDS = {">=": "at least ", "<=": "at most ", ">": "more than ", "<": "less than ", "": ""}
_PLACE = re.compile(r"(?P<fault>.*) - at (?:`key` in )?`\$\.?(?P<place>.*)`", re.DOTALL)


def wrong_value(error: Exception) -> str:
    """Such as `a wrong value at head: it must be a whole number, not text`."""
    if isinstance(error, RecursionError):
        return "a value that is nested too deeply"
    found = _PLACE.fullmatch(str(error))
    fault, place = found.groups() if found else (str(error), "")
    # The decoder does not say which entry of a table it was reading.
    where = f" at {place.replace('[...]', '.*')[:200]}" if place else ""
    if field := re.fullmatch(r"Object missing required field `(.*)`", fault):
        return f"no field {field[1]}{where}, where one is needed"
    if field := re.fullmatch(r"Object contains unknown field `(.*)`", fault, re.DOTALL):
        return f"an unknown field {field[1][:40]}{where}"
    rule = _rule_broken(fault)
    return f"a wrong value{where}: {rule}" if rule else f"a wrong value{where}"


def _rule_broken(fault: str) -> str:
    if found := re.fullmatch(r"Expected `(.+)`, got `(.+)`", fault):
        wanted = ("a number" if each == "float" else _kind(each) for each in found[1].split(" | "))
        return f"it must be {listed(wanted, 'or')}, not {_kind(found[2])}"
    if found := re.fullmatch(r"Expected `(?:int|float)` ([<>]=?) (\S+)", fault):
        return f"it must be {_BOUNDS[found[1]]}{found[2]}"
    if found := re.fullmatch(r"Expected `(\w+)` of (at (?:least|most) )?length ([<>]=|) ?(\d+).*", fault):
        length = int(found[4])
        one, many = ("character", "characters") if found[1] == "str" else ("entry", "entries")
        return f"it must have {found[2] or _BOUNDS[found[3]]}{length:,} {one if length == 1 else many}"
    if found := re.fullmatch(r"Invalid (?:enum )?value (['\"]?)(.*)\1", fault, re.DOTALL):
        return f"it cannot be {quoted(found[2])}"
    if found := re.fullmatch(r"Expected (a fraction .*)", fault):
        return f"it must be {found[1]}"
    return "the number is too large" if "out of range" in fault else ""


def _kind(name: str) -> str:
    return _KINDS.get(name, "another kind of value")
