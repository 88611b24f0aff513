"""These dialogs save a scenario, and ask before edits are dropped or another file is overwritten."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from refconsole.engine.refusal import Refusal
from refconsole.scenario.saving import WouldOverwrite, free_name, user_path
from refconsole.tui.builder.context import Context
from refconsole.tui.widgets.dialogs import Ask, Button
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values

Then = Callable[[], object]


def save(context: Context, then: Then = lambda: None) -> None:
    if context.document.path is None:
        save_as(context, then)
    else:
        _write(context, context.document.path, then)


def save_as(context: Context, then: Then = lambda: None) -> None:
    def accept(values: Values) -> None:
        _write(context, user_path(values["Name"]), then)

    def preview(values: Values) -> str:
        return f"It will start with: refconsole play {user_path(values['Name']).stem}"

    field = ValueField("Name", free_name(context.written.title), "Its name in your scenario folder.")
    field.is_suggestion = True
    context.open(FormDialog("Save as", [field], accept, preview))


def when_safe(context: Context, then: Then) -> None:
    """Call `then`, but first ask whether to save or discard any unsaved changes."""

    def discard() -> None:
        context.document.spare.drop()
        then()

    if not context.document.is_changed:
        then()
        return
    buttons = (
        Button("s", "save", partial(save, context, then)),
        Button("d", "discard", discard),
        Button("k", "keep editing"),
    )
    context.open(Ask("Unsaved changes", "This scenario has changes that are not saved.", *buttons))


def offer_unsaved(context: Context) -> None:
    document = context.document
    if (text := document.spare.read()) and text != document.text:
        restore = Button("r", "restore them", partial(document.change, text))
        discard = Button("d", "discard them", document.spare.drop)
        message = "The builder was last closed with changes unsaved."
        context.open(Ask("Unsaved changes", message, restore, discard))


def _write(context: Context, path: Path, then: Then, *, overwrite: bool = False) -> None:
    rename = Button("n", "use another name", partial(save_as, context, then))
    again = partial(_write, context, path, then)
    try:
        context.document.save(path, overwrite=overwrite)
    except WouldOverwrite as refusal:
        replace = Button("o", "overwrite it", partial(again, overwrite=True))
        context.open(Ask("Not saved yet", str(refusal), rename, replace))
    except Refusal as refusal:
        context.open(Ask("Not saved", str(refusal), Button("t", "try again", again), rename))
    else:
        context.say(f"Saved {path}")
        then()
