"""The builder's keys, and what each does to the entry under the cursor."""

from collections.abc import Callable, Sequence
from functools import partial

from refconsole.engine.refusal import Refusal
from refconsole.engine.words import counted
from refconsole.store.toml_editing import without
from refconsole.tui.builder import edits, entry_dialogs, force_dialogs, save_dialogs
from refconsole.tui.builder.bench import Bench
from refconsole.tui.builder.document import Document
from refconsole.tui.builder.import_dialogs import import_force_list
from refconsole.tui.builder.outline import OutlineView
from refconsole.tui.builder.panels import TotalsView
from refconsole.tui.kit.dialogs import Dialog, Pager
from refconsole.tui.kit.keybar import Hint, key_name
from refconsole.tui.kit.lines import Line, Span, padded, paragraph

_FIRST_REINFORCEMENT = 2
_HELP = (
    ("up down", "Move. Tab goes to the next section."),
    ("enter", "Change the entry, or switch an option."),
    ("a", "Add units, to the side that the cursor is on."),
    ("+ -", "One more or one fewer of these units."),
    ("i", "Import a force list from a spreadsheet's CSV."),
    ("r", "Add reinforcements."),
    ("delete d", "Remove the entry."),
    ("ctrl+z ctrl+y", "Undo and redo."),
    ("ctrl+s s", "Save."),
    ("n", "Save under a new name."),
    ("p", "Save, and play it now."),
    ("t", "Show the totals and every fault."),
    ("v", "View the file."),
    ("escape q", "Leave. It asks first if anything is unsaved."),
)


class Editing:
    """One document in the builder. `leave` gets the scenario to play, or None."""

    def __init__(
        self,
        document: Document,
        open_dialog: Callable[[Dialog], object],
        leave: Callable[[str | None], object],
    ) -> None:
        self.document = document
        self.outline = OutlineView(document, self._activate)
        self.totals = TotalsView(document)
        self.message = Span("")
        self.bench = Bench(document, open_dialog, self._say, self.outline.go_to)
        self._leave = leave

    def hints(self) -> list[Hint]:
        is_force = self.outline.current.kind == "force"
        middle = [("- +", "count"), ("d", "remove")] if is_force else [("enter", "change"), ("i", "import")]
        usual = [
            ("ctrl+s", "save"),
            ("p", "play"),
            ("escape", "leave"),
            ("ctrl+z", "undo"),
            ("tab", "section"),
        ]
        return [("f1", "help"), ("a", "add units"), *middle, *usual, ("n", "save as")]

    def press(self, key: str) -> None:
        self.message = Span("")
        if self.outline.press(key):
            return
        bench, entry = self.bench, self.outline.current
        near = self.document.rehearsal.written.forces[entry.at].to if entry.kind == "force" else ""
        actions: dict[str, Callable[[], object]] = {
            "enter": self._activate,
            "a": partial(force_dialogs.add_force, bench, entry.side, near=near),
            "r": partial(force_dialogs.add_force, bench, entry.side, _FIRST_REINFORCEMENT, near),
            "i": partial(import_force_list, bench, entry.side),
            "+ = right": partial(self._adjust, 1),
            "- left": partial(self._adjust, -1),
            "delete d": self._remove,
            "ctrl+z": self.document.undo,
            "ctrl+y": self.document.redo,
            "ctrl+s s": partial(save_dialogs.save, bench),
            "n": partial(save_dialogs.save_as, bench),
            "p": self._play,
            "t": lambda: bench.open(Pager("Totals", self.totals.content)),
            "v": lambda: bench.open(Pager("File", partial(paragraph, self.document.text.expandtabs(4)))),
            "f1 ?": lambda: bench.open(Pager("The builder", _help)),
            "escape q ctrl+c": partial(save_dialogs.when_safe, bench, partial(self._leave, None)),
        }
        for keys, action in actions.items():
            if key.lower() in keys.split():
                action()

    def _say(self, text: str) -> None:
        self.message = Span(text, "good")

    def _activate(self) -> None:
        bench, entry = self.bench, self.outline.current
        match entry.kind:
            case "title":
                entry_dialogs.edit_title(bench)
            case "briefing":
                entry_dialogs.edit_briefing(bench)
            case "side" | "new-side":
                entry_dialogs.edit_side(bench, entry.at)
            case "force":
                force_dialogs.edit_force(bench, entry.at)
            case "new-force":
                force_dialogs.add_force(bench, entry.side)
            case "reinforcement":
                force_dialogs.add_force(bench, entry.side, _FIRST_REINFORCEMENT)
            case "reminder" | "new-reminder":
                entry_dialogs.edit_reminder(bench, entry.at)
            case "option":
                entry_dialogs.switch_option(bench, entry.at)
            case "terms":
                entry_dialogs.edit_terms(bench)
            case "limits":
                entry_dialogs.edit_limits(bench)
            case "targets":
                entry_dialogs.edit_targets(bench, entry.at)

    def _adjust(self, by: int) -> None:
        entry = self.outline.current
        if entry.kind == "force":
            force_dialogs.change_count(self.bench, entry.at, by)
        elif entry.kind == "option":
            entry_dialogs.switch_option(self.bench, entry.at, by)

    def _remove(self) -> None:
        document, entry = self.document, self.outline.current
        what, text = entry.name, document.text
        if entry.kind == "side":
            what, text = f"{entry.name} and its forces", edits.without_side(document, entry.at)
        elif entry.kind == "new-force":
            what, text = f"all the {entry.section.lower()}", edits.without_forces(document, entry.side)
        elif entry.kind == "limits":
            text = edits.with_victory(document, points=None, turns=None)
        elif entry.place and entry.kind != "title":
            text = without(text, entry.place)
        if text == document.text:
            raise Refusal("There is nothing to remove here.")
        document.change(text)
        self._say(f"Removed: {what}. {key_name('ctrl+z')} undoes that.")

    def _play(self) -> None:
        document = self.document
        if document.faults:
            raise Refusal(
                f"It cannot be played with {counted(len(document.faults), 'fault')}: {document.faults[0]}"
            )
        if document.name and not document.is_changed:
            self._leave(document.name)
        else:
            save_dialogs.save(self.bench, lambda: self._leave(document.name))


def _help(width: int) -> Sequence[Line]:
    return [
        [Span(padded(" ".join(map(key_name, keys.split())), 12), "accent"), Span(does)]
        for keys, does in _HELP
    ]
