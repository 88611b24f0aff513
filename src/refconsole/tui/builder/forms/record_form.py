"""The form that edits one record of a scenario, as its slots describe it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from refconsole.engine.text.width import cells, cut
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Place
from refconsole.tui.builder import edits
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.forms.fields import CompletingField, ProseField
from refconsole.tui.builder.forms.slots import Slot
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.form import Field
from refconsole.tui.widgets.form_dialog import FormDialog
from refconsole.tui.widgets.lines import Line, Span, clickable

R = TypeVar("R", bound=Struct)
_NARROW_FIELD = 20
_ARROWS = 4
"""The cells that an open choice needs beside its text."""


class RecordForm(FormDialog, Generic[R]):
    """A field that is left as it was keeps its value, as the file spells it."""

    def __init__(
        self,
        heading: str,
        record: R,
        slots: Sequence[Slot],
        open_dialog: Callable[[Dialog], object],
        accept: Callable[[R], object],
        preview: Callable[[R], str | Span],
    ) -> None:
        self._record = record
        self._slots = [(slot, _field_for(slot, _value_of(record, slot.field), open_dialog)) for slot in slots]
        self._at_first = {field.name: _typed(field) for _, field in self._slots}
        super().__init__(
            heading,
            self._in_sight(),
            lambda values: accept(self._read()),
            lambda values: preview(self._read()),
        )

    def wanted_height(self, width: int) -> int:
        """Room for every field, so that the box stays still as they come and go."""
        return super().wanted_height(width) + len(self._slots) - len(self._form.fields)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        lines = list(super().lines(width, height))
        gap = min(len(self._form.fields), len(lines) - 1)
        lines[gap:gap] = [()] * (height - len(lines))
        if isinstance(field := self._form.field, CompletingField) and (offered := field.offered):
            # It takes the blank line between the fields and the advice.
            lines[-5] = [
                Span("→ completes: ", "accent"),
                Span(cut(" ".join(offered[:60]), width - 13), "dim"),
            ]
        return lines

    def press(self, key: str) -> None:
        is_alone = len(self._slots) == 1 and isinstance(self._form.field, CompletingField)
        super().press("right" if key == "tab" and is_alone else key)
        self._refresh()

    def _click(self, index: int) -> None:
        super()._click(index)
        self._refresh()

    def _field(self, index: int, column: int, width: int) -> Line:
        """Draw a field with the start of its help beside it, unless its text needs that room."""
        field, room = self._form.fields[index], width - column - 3
        is_narrow = len(self._slots) > 1 and cells(field.editor.text) <= _NARROW_FIELD - _ARROWS
        line = field.line(
            _NARROW_FIELD if is_narrow else room, is_open=index == self._form.place, column=column
        )
        gist = [Span(f" {field.help.partition('. ')[0].rstrip('.')}", "dim")] if is_narrow else []
        return clickable([*line, *gist], partial(self._click, index))

    def _refresh(self) -> None:
        form, field = self._form, self._form.field
        form.fields = self._in_sight()
        form.place = form.fields.index(field) if field in form.fields else 0
        self._cursor.move_to(form.place)

    def _in_sight(self) -> list[Field]:
        values = {field.name: _typed(field) for _, field in self._slots}
        return [field for slot, field in self._slots if slot.applies(values)]

    def _read(self) -> R:
        record = self._record
        for slot, field in self._slots:
            typed = _typed(field) if field in self._form.fields else ""
            value = slot.read(typed)
            if typed != self._at_first[field.name]:
                record = _with_field(record, slot.field, value)
        return record


def edit_record(
    context: Context,
    heading: str,
    record: R,
    slots: Sequence[Slot],
    place: Place,
    *,
    write: Callable[[R], str] | None = None,
    describe: Callable[[DryRun], str | Span] = lambda trial: "",
) -> None:
    """Open a form that refuses whatever would be a fault at `place`.

    `write` gives the file's new text, if that is more than putting the record in its place. `describe`
    says what the scenario would then come to.
    """
    text_with = write or partial(edits.with_value, context.document, place)

    def accept(changed: R) -> None:
        context.apply(text_with(changed), place)

    def preview(changed: R) -> str | Span:
        return describe(context.document.try_out(text_with(changed), place))

    context.open(RecordForm(heading, record, slots, context.open, accept, preview))


def _field_for(slot: Slot, value: Any, open_dialog: Callable[[Dialog], object]) -> Field:
    shown = slot.show(value)
    if slot.is_prose:
        return ProseField(slot.caption, shown, slot.help, open_dialog)
    if slot.offer:
        return CompletingField(slot.caption, shown, slot.help, slot.offer)
    return Field(slot.caption, shown, slot.help, slot.choices)


def _typed(field: Field) -> str:
    return field.prose if isinstance(field, ProseField) else field.editor.text.strip()


def _value_of(record: Struct, field: str) -> Any:
    name, _, key = field.partition(".")
    return getattr(record, name).get(key) if key else getattr(record, name)


def _with_field(record: R, field: str, value: Any) -> R:
    name, _, key = field.partition(".")
    if key:
        value = {
            each: inner for each, inner in (getattr(record, name) | {key: value}).items() if inner is not None
        }
    return replace(record, **{name: value})
