"""The builder's keys, and what each does to the entry under the cursor."""

from collections.abc import Callable, Sequence
from functools import partial

from refconsole.engine.refusal import Refusal
from refconsole.engine.text.width import padded
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.dialogs import importing, saving
from refconsole.tui.builder.dialogs.forecast import ForecastBox
from refconsole.tui.builder.dialogs.records import add
from refconsole.tui.builder.document import Document
from refconsole.tui.builder.outline.contents import FIRST_REINFORCEMENT, entries_of
from refconsole.tui.builder.outline.records import side_of
from refconsole.tui.builder.outline.view import OutlineView
from refconsole.tui.builder.panels import TotalsView
from refconsole.tui.widgets.dialogs import Dialog, Pager
from refconsole.tui.widgets.keybar import Hint, key_name
from refconsole.tui.widgets.lines import Line, Span, paragraph

_HELP = (
    ("up down", "Move. Tab goes to the next section."),
    ("enter", "Change the entry, or switch an option."),
    ("a", "Add units, to the side that the cursor is on."),
    ("+ -", "One more or one fewer. On a set-up line: run it later or earlier."),
    ("i", "Import a force list from a workbook or a CSV file."),
    ("r", "Add reinforcements."),
    ("delete d", "Remove the entry."),
    ("ctrl+z ctrl+y", "Undo and redo."),
    ("ctrl+s s", "Save."),
    ("n", "Save under a new name."),
    ("p", "Save, and play it now."),
    ("f", "Forecast the fight: who wins, how soon, and who goes down."),
    ("t", "Show the totals and every fault."),
    ("v", "View the file."),
    ("escape q", "Leave. It asks first if anything is unsaved."),
)


class BuilderKeys:
    """Handles the keys for one document. `leave` is called with the scenario to play, or with None."""

    def __init__(
        self,
        document: Document,
        open_dialog: Callable[[Dialog], object],
        leave: Callable[[str | None], object],
    ) -> None:
        self.document = document
        self.outline = OutlineView(document, lambda: entries_of(self.context))
        self.totals = TotalsView(document)
        self.message = Span("")
        self.context: Context = Context(document, open_dialog, self._say, self.outline.go_to)
        self._leave = leave

    def hints(self) -> list[Hint]:
        entry = self.outline.current
        middle = [("- +", entry.adjusts)] if entry.adjust else [("enter", "change" if entry.place else "add")]
        middle += [("d", "remove")] if entry.place and entry.remove else [("i", "import")]
        usual = [("ctrl+s", "save"), ("p", "play"), ("escape", "leave"), ("ctrl+z", "undo")]
        return [("f1", "help"), ("a", "add units"), *middle, *usual, ("tab", "section"), ("n", "save as")]

    def advice(self, width: int) -> Sequence[Line]:
        """What the last key did, or else what is wrong with the current entry, or else what it is for."""
        entry, message = self.outline.current, self.message
        if not message.text:
            faults = self.outline.faults_of(entry)
            message = Span(" ".join(faults), "bad") if faults else Span(entry.help, "dim")
        return paragraph(message.text, width - 1, message.role)

    def press(self, key: str) -> None:
        self.message = Span("")
        if self.outline.press(key):
            return
        context, entry = self.context, self.outline.current
        dry_run = self.document.dry_run
        side = side_of(dry_run, entry.owner)
        owner = entry.owner if entry.owner in dry_run.state.parties else side
        adjust = entry.adjust or (lambda by: None)
        actions: dict[str, Callable[[], object]] = {
            "enter": entry.change,
            "a": partial(add, context, ("forces",), to=owner),
            "r": partial(add, context, ("forces",), to=owner, turn=FIRST_REINFORCEMENT),
            "i": partial(importing.browse, context, side),
            "+ = right": partial(adjust, 1),
            "- left": partial(adjust, -1),
            "delete d": self._remove,
            "ctrl+z": self.document.undo,
            "ctrl+y": self.document.redo,
            "ctrl+s s": partial(saving.save, context),
            "n": partial(saving.save_as, context),
            "p": self._play,
            "f": lambda: context.open(ForecastBox(self.document)),
            "t": lambda: context.open(Pager("Totals", self.totals.content)),
            "v": lambda: context.open(Pager("File", partial(paragraph, self.document.text.expandtabs(4)))),
            "f1 ?": lambda: context.open(Pager("The builder", _help)),
            "escape q ctrl+c": partial(saving.when_safe, context, partial(self._leave, None)),
        }
        for keys, action in actions.items():
            if key.lower() in keys.split():
                action()

    def _say(self, text: str) -> None:
        self.message = Span(text, "good")

    def _remove(self) -> None:
        document, entry = self.document, self.outline.current
        text = entry.remove() if entry.remove else document.text
        if text == document.text:
            raise Refusal("There is nothing to remove here.")
        document.change(text)
        self._say(f"Removed: {entry.removed or entry.name}. {key_name('ctrl+z')} undoes that.")

    def _play(self) -> None:
        document = self.document
        document.refuse_faults("played")
        if document.name and not document.is_changed:
            self._leave(document.name)
        else:
            saving.save(self.context, lambda: self._leave(document.name))


def _help(width: int) -> Sequence[Line]:
    return [
        [Span(padded(" ".join(map(key_name, keys.split())), 12), "accent"), Span(does)]
        for keys, does in _HELP
    ]
