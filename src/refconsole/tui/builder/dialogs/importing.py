"""Importing a force list: finding the file, naming its owner, and looking it over."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import counted
from refconsole.scenario.faults import FileFaults
from refconsole.scenario.force_lists.reading import ForceList, read_force_list
from refconsole.system.file_names import path_in_console
from refconsole.tui.builder import edits
from refconsole.tui.builder.context import Context
from refconsole.tui.widgets.dialogs import Pager
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values
from refconsole.tui.widgets.lines import Line, Span, paragraph
from refconsole.tui.widgets.picker import Item, Menu

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
_MOST_LISTED = 500


def import_force_list(context: Context, side: int) -> None:
    _Import(context, side).browse(Path())


class _Review(Pager):
    """Shows what a force list holds. Enter adds it to the scenario."""

    def __init__(self, path: Path, found: ForceList, take: Callable[[], object]) -> None:
        super().__init__(f"Import {path.name}", partial(self._lay_out, found))
        self._take = take

    def corner(self) -> Line:
        return [
            Span(" Enter ", "chip", partial(self.press, "enter")),
            Span(" adds these, "),
            *super().corner(),
        ]

    def press(self, key: str) -> None:
        super().press(key)
        if key == "enter":
            self._take()

    @staticmethod
    def _lay_out(found: ForceList, width: int) -> Sequence[Line]:
        totals = [(str(tally), "bad" if tally.excess else "good") for tally in found.dry_run.tallies()]
        texts = [*totals, *((note, "warn") for note in found.notes), ("", "plain")]
        texts += [(line, "plain") for line in found.contents()]
        return [line for text, role in texts for line in paragraph(text, width, role)]


class _Import:
    def __init__(self, context: Context, side: int) -> None:
        self._context = context
        self._dry_run = context.document.dry_run
        self._side = self._dry_run.state.sides[side]

    def browse(self, folder: Path) -> None:
        files, folders = [], []
        try:
            folder = folder.resolve()
            for entry in sorted(os.scandir(folder), key=lambda entry: entry.name.lower()):
                path = Path(entry.path)
                if entry.is_dir() and not entry.name.startswith("."):
                    folders.append(
                        Item(f"{entry.name}/", choose=partial(self.browse, path), section="Folders")
                    )
                elif path.suffix.lower() in _SUFFIXES and entry.is_file():
                    files.append(Item(entry.name, choose=partial(self._read, path), section="Lists"))
        except OSError as error:
            self._context.say(f"{folder} cannot be listed: {error.strerror}.")
        up = Item("../", "the folder above", partial(self.browse, folder.parent), "Folders")
        typed = Item("Type a path", "or paste one", partial(self._ask_for_path, folder))
        items = [typed, *files[:_MOST_LISTED], up, *folders[:_MOST_LISTED]]
        self._context.open(Menu(f"Force list in {folder.name or folder}", items))

    def _ask_for_path(self, folder: Path) -> None:
        def accept(values: Values) -> None:
            path = path_in_console(values["File"].strip(), folder)
            if os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a name too long)
                self.browse(path)
            elif os.path.isfile(path):  # noqa: PTH113
                self._read(path)
            else:
                raise Refusal(f"There is no file {path}.")

        field = ValueField("File", "", "A workbook or a CSV file, with columns such as Unit and Count.")
        self._context.open(FormDialog("Force list", [field], accept))

    def _read(self, path: Path, owner: str | None = None) -> None:
        try:
            found = read_force_list(path, self._dry_run, owner or self._side)
        except Refusal as refusal:
            lines = list(map(str, refusal.faults)) if isinstance(refusal, FileFaults) else [str(refusal)]
            heading = f"{counted(len(lines), 'fault')} in {path.name}; nothing was added"
            self._context.open(Pager(heading, partial(paragraph, "\n".join(lines))))
            return
        if found.needs_owner and owner is None:
            self._ask_for_owner(path)
        else:
            self._context.open(_Review(path, found, partial(self._take, path, found)))

    def _ask_for_owner(self, path: Path) -> None:
        state, items = self._dry_run.state, []
        for side in sorted(state.sides, key=lambda side: side != self._side):
            players = [player for player, seat in state.players.items() if seat == side]
            items.append(Item(side, "side", partial(self._read, path, side)))
            items += [Item(player, f"on {side}", partial(self._read, path, player)) for player in players]
        menu = Menu("Whose units are these?", items)
        menu.widest = 64
        self._context.open(menu)

    def _take(self, path: Path, found: ForceList) -> None:
        document = self._context.document
        document.change(edits.with_force_list(document, found))
        self._context.go_to(("forces", len(self._dry_run.written.forces)))
        self._context.say(
            f"Added {counted(sum(force.count for force in found.forces), 'unit')} from {path.name}."
        )
