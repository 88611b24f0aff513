"""This module converts plain data to a type, forgives differences of spelling, and lists every fault.

It is slow, so it is used only after msgspec's own conversion has failed.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from msgspec import NODEFAULT, inspect

from refconsole.engine.text.words import advice, counted, listed, nearest, quoted
from refconsole.scenario.faults import MOST_FAULTS, Fault, Place, canonical, shown

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_UNFIT: Any = object()
_LISTS = (inspect.CollectionType, inspect.TupleType)
_TABLES = (inspect.StructType, inspect.DictType)
_KINDS: tuple[tuple[Any, str, tuple[type, ...]], ...] = (
    (inspect.BoolType, "true or false", (bool,)),
    (inspect.IntType, "a whole number", (int,)),
    (inspect.FloatType, "a number", (int, float)),
    ((inspect.StrType, inspect.LiteralType, inspect.EnumType), "text in quotes", (str,)),
    (_LISTS, "a list in [brackets]", (list, tuple)),
    (_TABLES, "a table", (dict,)),
)


class Conversion:
    """One walk over some data. What does not fit is left out, so that the rest can be checked further."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self._kept: dict[Place, list[int]] = {}

    def convert(self, data: Any, target: Any, place: Place = ()) -> Any:
        """An instance of `target`, or None if too little of the data fits."""
        fitted = self._fit(data, inspect.type_info(target), place)
        try:
            return None if fitted is _UNFIT else msgspec.convert(fitted, target, str_keys=True)
        except msgspec.ValidationError as error:
            self._refuse(place, f"{error}.")
            return None

    def place_in_data(self, place: Place) -> Place:
        """Map a place in the result back to the original data, whose lists may have had more entries."""
        found: Place = ()
        for step in place:
            kept = self._kept.get(found, [])
            found += (kept[step] if isinstance(step, int) and step < len(kept) else step,)
        return found

    def _refuse(self, place: Place, reason: str) -> Any:
        self.faults.append(Fault(place, reason))
        return _UNFIT

    def _fit(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        if len(self.faults) >= MOST_FAULTS:
            return _UNFIT
        if isinstance(kind, inspect.Metadata):
            return self._fit(value, kind.type, place)
        if isinstance(kind, inspect.UnionType):
            return self._fit_any(value, kind.types, place)
        if isinstance(kind, inspect.StructType) and isinstance(value, dict):
            return self._fit_struct(value, kind, place)
        if isinstance(kind, inspect.DictType) and isinstance(value, dict):
            return self._fit_mapping(value, kind, place)
        if isinstance(kind, _LISTS):
            return self._fit_list(value, kind, place)
        if isinstance(kind, inspect.LiteralType):
            return self._fit_word(value, kind.values, place)
        if isinstance(kind, inspect.EnumType):
            return self._fit_word(value, [member.value for member in kind.cls], place)
        return self._fit_scalar(value, kind, place)

    def _fit_any(self, value: Any, kinds: Iterable[inspect.Type], place: Place) -> Any:
        choices = [kind for kind in kinds if not isinstance(kind, inspect.NoneType)]
        alike = [kind for kind in choices if type(value) in _describe(kind)[1]]
        if value is None:
            return None
        if len(alike or choices) == 1:
            return self._fit(value, (alike or choices)[0], place)
        for kind in alike or choices:
            trial = Conversion()
            fitted = trial._fit(value, kind, place)
            if fitted is not _UNFIT and not trial.faults:
                return fitted
        expected = listed(dict.fromkeys(_describe(kind)[0] for kind in choices), "or")
        return self._refuse(place, f"It must be {expected}, not {shown(value)}.")

    def _fit_struct(self, table: dict[str, Any], kind: inspect.StructType, place: Place) -> Any:
        fields = {canonical(field.encode_name): field for field in kind.fields}
        fitted: dict[str, Any] = {}
        excused = set()
        for key, value in table.items():
            field = fields.get(canonical(key))
            if key == kind.tag_field:
                fitted[key] = value
            elif field is None and len(self.faults) < MOST_FAULTS:
                names = [each.encode_name for each in kind.fields]
                hint = advice(key.lower(), names)
                self._refuse((*place, key), f"There is no field {quoted(key)} here. {hint}")
                # Read it as the field that was likely meant, so that it is not also missed.
                meant = nearest(key.lower(), names)
                if meant and meant not in table:
                    excused.add(meant)
                    fitted.setdefault(meant, Conversion()._fit(value, fields[canonical(meant)].type, place))
            elif field and field.encode_name in fitted and field.encode_name not in excused:
                self._refuse((*place, key), "This is given twice. Take one out.")
            elif field:
                fitted[field.encode_name] = self._fit(value, field.type, (*place, field.encode_name))
        needed = [field.encode_name for field in kind.fields if field.required and field.default is NODEFAULT]
        if missing := [name for name in needed if name not in fitted]:
            self._refuse(place, f"It needs {listed(missing, most=20)}.")
        if any(fitted.get(name, _UNFIT) is _UNFIT for name in needed):
            return _UNFIT
        return {name: value for name, value in fitted.items() if value is not _UNFIT}

    def _fit_mapping(self, table: dict[str, Any], kind: inspect.DictType, place: Place) -> Any:
        fitted = {}
        for key, value in table.items():
            name = self._fit(key, kind.key_type, (*place, key))
            before = len(self.faults)
            inner = self._fit(value, kind.value_type, (*place, key))
            # An entry that lacks fields is often a change to an existing entry, with its key misspelt.
            at_fault = [fault.place for fault in self.faults[before:]]
            is_lacking = isinstance(value, dict) and at_fault == [(*place, key)]
            if is_lacking and (meant := nearest(key, (other for other in table if other != key))):
                self._refuse((*place, key), f"{self.faults.pop().reason} Or did you mean {meant}?")
            if name is not _UNFIT and inner is not _UNFIT:
                fitted[name] = inner
        return fitted

    def _fit_list(self, value: Any, kind: inspect.CollectionType | inspect.TupleType, place: Place) -> Any:
        if isinstance(kind, inspect.TupleType):
            if not isinstance(value, list | tuple) or len(value) != len(kind.item_types):
                return self._refuse(place, f"It must be a list of {len(kind.item_types)} in [brackets].")
            pairs = enumerate(zip(value, kind.item_types, strict=True))
            items = [self._fit(item, inner, (*place, at)) for at, (item, inner) in pairs]
            return _UNFIT if any(item is _UNFIT for item in items) else items
        if not isinstance(value, list | tuple):
            if isinstance(value, dict) and isinstance(kind.item_type, _TABLES):
                return self._refuse(place, f"It is a list, so head each entry [[{place[-1]}]].")
            if type(value) not in _describe(kind.item_type)[1]:
                return self._refuse(place, f"It must be a list in [brackets], not {shown(value)}.")
            value = [value]
        least, most = kind.min_length or 0, kind.max_length
        if len(value) < least:
            return self._refuse(place, f"It needs at least {counted(least, 'entry', 'entries')}.")
        if most is not None and len(value) > most:
            return self._refuse(place, f"It has {len(value):,} entries; the limit is {most:,}.")
        items = [self._fit(item, kind.item_type, (*place, at)) for at, item in enumerate(value)]
        kept = self._kept[place] = [at for at, item in enumerate(items) if item is not _UNFIT]
        return [items[at] for at in kept] if len(kept) >= least else _UNFIT

    def _fit_word(self, value: Any, known: Collection[Any], place: Place) -> Any:
        words = {canonical(str(word)): word for word in known}
        if (typed := canonical(str(value))) in words:
            return words[typed]
        hint = advice(typed, [str(word) for word in known])
        return self._refuse(place, f"It cannot be {shown(value)}. {hint}")

    def _fit_scalar(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        expected, types = _describe(kind)
        meant = _as_meant(value, types)
        if types and type(meant) not in types:
            return self._refuse(place, f"It must be {expected}, not {shown(value)}.")
        if isinstance(kind, inspect.IntType | inspect.FloatType):
            low, high = kind.ge, kind.le
            if (low is not None and not meant >= low) or (high is not None and not meant <= high):
                span = f"from {low} to {high}" if None not in (low, high) else f"at least {low}"
                return self._refuse(
                    place, f"It must be {f'at most {high}' if low is None else span}, not {shown(value)}."
                )
        if isinstance(kind, inspect.StrType):
            if kind.max_length is not None and len(meant) > kind.max_length:
                return self._refuse(
                    place, f"It has {len(meant):,} characters; the limit is {kind.max_length:,}."
                )
            if len(meant) < (kind.min_length or 0) or not re.search(kind.pattern or "", meant):
                return self._refuse(place, f"It cannot be {shown(value)}.")
        return meant


def _describe(kind: inspect.Type) -> tuple[str, tuple[type, ...]]:
    """Return what messages call a type, and the Python types that fit it. Other types are left to msgspec."""
    return next(
        ((name, types) for family, name, types in _KINDS if isinstance(kind, family)), ("a value", ())
    )


def _as_meant(value: Any, types: tuple[type, ...]) -> Any:
    if int in types and isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,9}", value.strip()):
        return int(value)
    if types == (int,) and isinstance(value, float) and value.is_integer():
        return int(value)
    if bool in types and isinstance(value, str):
        return _FLAGS.get(value.strip().lower(), value)
    return str(value) if str in types and type(value) is int else value
