"""Importing a force list: finding the file, naming its owner, and looking it over."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import counted
from refconsole.scenario.faults import FileFaults
from refconsole.scenario.force_lists.reading import ForceList, read_force_list
from refconsole.system.file_names import path_in_console
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.dialogs.fields import known_words
from refconsole.tui.widgets.dialogs import Pager
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values
from refconsole.tui.widgets.lines import Line, Span, paragraph
from refconsole.tui.widgets.picker import Item, Menu

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_MOST_LISTED = 500


class _Review(Pager):
    """Shows what a force list holds. Enter adds it to the scenario."""

    def __init__(self, context: Context, path: Path, found: ForceList) -> None:
        super().__init__(f"Import {path.name}", self._lay_out)
        self._context, self._path, self._found = context, path, found

    def corner(self) -> Line:
        enter = Span(" Enter ", "chip", partial(self.press, "enter"))
        return [enter, Span(" adds these, "), *super().corner()]

    def press(self, key: str) -> None:
        super().press(key)
        if key == "enter":
            context, found, own = self._context, self._found, self._context.written.forces
            before = len(context.dry_run.state.units)
            context.document.change(
                context.document.with_fields(sides=found.sides, forces=own + found.forces)
            )
            context.go_to(("forces", len(own)))
            units = len(found.dry_run.state.units) - before
            context.say(f"Added {counted(units, 'unit')} from {self._path.name}.")

    def _lay_out(self, width: int) -> Sequence[Line]:
        found = self._found
        totals = [(str(tally), "bad" if tally.excess else "good") for tally in found.dry_run.tallies()]
        texts = [*totals, *((note, "warn") for note in found.notes), ("", "plain")]
        texts += [(line, "plain") for line in found.contents()]
        return [line for text, role in texts for line in paragraph(text, width, role)]


def browse(context: Context, side: str, folder: Path = Path()) -> None:
    """`side` is offered first as the owner of a list that names none."""
    files, folders, enter = [], [], partial(browse, context, side)
    try:
        folder = folder.resolve()
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name.lower()):
            path = Path(entry.path)
            if entry.is_dir() and not entry.name.startswith("."):
                folders.append(Item(f"{entry.name}/", "", partial(enter, path), "Folders"))
            elif path.suffix.lower() in _SUFFIXES and entry.is_file():
                files.append(Item(entry.name, "", partial(_read, context, side, path), "Lists"))
    except OSError as error:
        context.say(f"{folder} cannot be listed: {error.strerror}.")
    up = Item("../", "the folder above", partial(enter, folder.parent), "Folders")
    typed = Item("Type a path", "or paste one", partial(_ask_for_path, context, side, folder))
    items = [typed, *files[:_MOST_LISTED], up, *folders[:_MOST_LISTED]]
    context.open(Menu(f"Force list in {folder.name or folder}", items))


def _ask_for_path(context: Context, side: str, folder: Path) -> None:
    def accept(values: Values) -> None:
        path = path_in_console(values["File"], folder)
        if os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a name too long)
            browse(context, side, path)
        elif os.path.isfile(path):  # noqa: PTH113
            _read(context, side, path)
        else:
            raise Refusal(f"There is no file {path}.")

    field = ValueField("File", "", "A workbook or a CSV file, with columns such as Unit and Count.")
    context.open(FormDialog("Force list", [field], accept))


def _read(context: Context, owner: str, path: Path, *, is_chosen: bool = False) -> None:
    try:
        found = read_force_list(path, context.dry_run, owner)
    except Refusal as refusal:
        lines = list(map(str, refusal.faults)) if isinstance(refusal, FileFaults) else [str(refusal)]
        heading = f"{counted(len(lines), 'fault')} in {path.name}; nothing was added"
        context.open(Pager(heading, partial(paragraph, "\n".join(lines))))
        return
    if is_chosen or not found.needs_owner:
        context.open(_Review(context, path, found))
        return
    state, items = context.dry_run.state, []
    parties = known_words(context.dry_run, "side or player")
    for party in sorted(parties, key=lambda party: state.side_of(party) != owner):
        note = "side" if party in state.sides else f"on {state.side_of(party)}"
        items.append(Item(state.name_of(party), note, partial(_read, context, party, path, is_chosen=True)))
    context.pick("Whose units are these?", items)
