"""This module converts plain data to a type, forgives differences of spelling, and lists every fault."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import inspect

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import advice, counted, listed, nearest, quoted
from refconsole.scenario.declared import alternatives
from refconsole.scenario.faults import GIVEN_TWICE, Place, Spot, canonical, shown

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_KINDS: dict[type, tuple[type, str]] = {
    inspect.BoolType: (bool, "true or false"),
    inspect.IntType: (int, "a whole number"),
    inspect.StrType: (str, "text in quotes"),
    inspect.VarTupleType: (list, "a list in [brackets]"),
    inspect.StructType: (dict, "a table"),
    inspect.DictType: (dict, "a table"),
}
"""What each type is in the data, and what messages call it. Other types are left to msgspec."""
_PLAIN = (inspect.StrType, inspect.IntType, inspect.LiteralType)
"""A list of one of these needs no brackets."""


class Conversion:
    """One walk over some data. What does not fit is left out, so that the rest can be checked further."""

    def __init__(self) -> None:
        self._kept: dict[Place, list[int]] = {}

    def convert(self, data: Any, target: Any, at: Spot) -> Any:
        """An instance of `target`, or None if too little of the data fits."""
        # The walk is slow, and most files need none.
        with suppress(msgspec.ValidationError):
            return msgspec.convert(data, target, str_keys=True)
        try:
            return msgspec.convert(
                self._fit(data, inspect.type_info(target), at), target | None, str_keys=True
            )
        except msgspec.ValidationError as error:
            at.note(f"{error}.")
            return None

    def place_in_data(self, place: Place) -> Place:
        """Map a place in the result back to the original data, whose lists may have had more entries."""
        found: Place = ()
        for step in place:
            kept = self._kept.get(found, [])
            found += (kept[step] if isinstance(step, int) and step < len(kept) else step,)
        return found

    def _fit(self, value: Any, kind: inspect.Type, at: Spot) -> Any:
        """The value as its type wants it, or None if it does not fit."""
        if at.is_full:
            return None
        with at:
            kind, meant = _as_meant(value, alternatives(kind), at.place)
            match kind:
                case inspect.StructType():
                    return self._fit_struct(meant, kind, at)
                case inspect.DictType():
                    return self._fit_mapping(meant, kind, at)
                case inspect.VarTupleType():
                    return self._fit_list(meant, kind, at)
                case inspect.LiteralType(values=words):
                    return _word(meant, words)
                case inspect.IntType(ge=int(low), le=int(high)) if not low <= meant <= high:
                    raise Refusal(f"It must be from {low} to {high}, not {shown(value)}.")
                case inspect.StrType(max_length=int(most)) if len(meant) > most:
                    raise Refusal(f"It has {len(meant):,} characters; the limit is {most:,}.")
                case inspect.StrType(min_length=int(least)) if len(meant) < least:
                    raise Refusal(f"It cannot be {shown(value)}.")
            return meant
        return None

    def _fit_struct(self, table: dict[str, Any], kind: inspect.StructType, at: Spot) -> Any:
        kinds = {field.encode_name: field.type for field in kind.fields}
        names = {canonical(name): name for name in kinds}
        fitted, guessed = dict[str, Any](), dict[str, Any]()
        for key, value in table.items():
            if (name := names.get(canonical(key))) in fitted:
                at(key).note(GIVEN_TWICE)
            elif name:
                fitted[name] = self._fit(value, kinds[name], at(name))
            elif not at.is_full:
                at(key).note(f"There is no field {quoted(key)} here. {advice(key.lower(), kinds)}")
                # Read it as the field that was likely meant, so that it is not also missed.
                if meant := nearest(key.lower(), kinds):
                    guessed[meant] = Conversion()._fit(value, kinds[meant], Spot([]))
        fitted = guessed | fitted
        needed = [field.encode_name for field in kind.fields if field.required]
        if missing := [name for name in needed if name not in fitted]:
            raise Refusal(f"It needs {listed(missing, most=20)}.")
        fitted = {name: value for name, value in fitted.items() if value is not None}
        return fitted if fitted.keys() >= set(needed) else None

    def _fit_mapping(self, table: dict[str, Any], kind: inspect.DictType, at: Spot) -> Any:
        fitted = {}
        for key, value in table.items():
            name = self._fit(key, kind.key_type, at(key))
            before = len(at.faults)
            inner = self._fit(value, kind.value_type, at(key))
            # An entry that lacks fields is often a change to an existing entry, with its key misspelt.
            at_fault = [fault.place for fault in at.faults[before:]]
            is_lacking = isinstance(value, dict) and at_fault == [at(key).place]
            if is_lacking and (meant := nearest(key, (other for other in table if other != key))):
                at(key).note(f"{at.faults.pop().reason} Or did you mean {meant}?")
            if name is not None and inner is not None:
                fitted[name] = inner
        return fitted

    def _fit_list(self, entries: list[Any], kind: inspect.VarTupleType, at: Spot) -> Any:
        least, most = kind.min_length or 0, kind.max_length
        if len(entries) < least:
            raise Refusal(f"It needs at least {counted(least, 'entry', 'entries')}.")
        if most is not None and len(entries) > most:
            raise Refusal(f"It has {len(entries):,} entries; the limit is {most:,}.")
        items = [self._fit(entry, kind.item_type, own) for own, entry in at.each(entries)]
        kept = self._kept[at.place] = [number for number, item in enumerate(items) if item is not None]
        return [items[number] for number in kept] if len(kept) >= least else None


def _as_meant(value: Any, kinds: list[inspect.Type], place: Place) -> tuple[inspect.Type, Any]:
    """The first of the types that the value can be read as, and that reading."""
    if any(type(kind) not in _KINDS for kind in kinds):
        return kinds[0], value
    for reading in _readings(value):
        for kind in kinds:
            if type(reading) is _KINDS[type(kind)][0]:
                return kind, reading
    match kinds:
        case [inspect.VarTupleType(item_type=inspect.StructType())] if isinstance(value, dict):
            raise Refusal(f"It is a list, so head each entry [[{place[-1]}]].")
        case [inspect.VarTupleType(item_type=item)] if isinstance(item, _PLAIN) and type(value) in (str, int):
            return kinds[0], [value]
    raise Refusal(
        f"It must be {listed((_KINDS[type(kind)][1] for kind in kinds), 'or')}, not {shown(value)}."
    )


def _readings(value: Any) -> Iterator[Any]:
    yield value
    if type(value) is int:
        yield str(value)
    elif isinstance(value, float) and value.is_integer():
        yield int(value)
    elif isinstance(value, str):
        typed = value.strip().lower()
        yield int(typed) if re.fullmatch(r"[+-]?[0-9]{1,9}", typed) else _FLAGS.get(typed)


def _word(value: Any, known: Collection[Any]) -> Any:
    words = {canonical(str(word)): word for word in known}
    if (typed := canonical(str(value))) not in words:
        raise Refusal(f"It cannot be {shown(value)}. {advice(typed, list(map(str, known)))}")
    return words[typed]
