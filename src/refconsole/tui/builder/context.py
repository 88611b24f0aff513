"""Every dialog of the builder is given a context: the document, and ways to talk to the user."""

from collections.abc import Callable, Sequence

from attrs import frozen

from refconsole.engine.model.scenario import Scenario
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Place
from refconsole.tui.builder.document import Document
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values
from refconsole.tui.widgets.lines import Span
from refconsole.tui.widgets.picker import Item, Menu

Edit = tuple[str, Place]
"""The file's new text, and the place of the entry that was changed."""


@frozen
class Context:
    document: Document
    open: Callable[[Dialog], object]
    say: Callable[[str], object]
    go_to: Callable[[Place], object]

    @property
    def dry_run(self) -> DryRun:
        return self.document.dry_run

    @property
    def written(self) -> Scenario:
        return self.document.written

    def put(self, place: Place, value: object) -> Edit:
        return self.document.with_value(place, value), place

    def pick(self, heading: str, items: Sequence[Item]) -> None:
        """Open a narrow menu."""
        menu = Menu(heading, items)
        menu.widest = 64
        self.open(menu)

    def apply(self, text: str, place: Place) -> None:
        """Change one entry, and move to it. Raises `Refusal` if it would have faults."""
        self.document.change(text, place)
        self.go_to(place)

    def ask(
        self,
        heading: str,
        fields: Sequence[ValueField],
        edit: Callable[[Values], Edit],
        outcome: Callable[[DryRun, Place], str | Span] = lambda trial, place: "",
        then: Callable[[Values], object] | None = None,
    ) -> None:
        """Open a form that refuses whatever would be a fault in its entry.

        `outcome` says what the scenario would come to. Enter makes the edit, unless `then` takes the values.
        """

        def preview(values: Values) -> str | Span:
            text, place = edit(values)
            return outcome(self.document.try_out(text, place), place)

        def accept(values: Values) -> None:
            if then:
                preview(values)
                then(values)
            else:
                self.apply(*edit(values))

        self.open(FormDialog(heading, fields, accept, preview))
