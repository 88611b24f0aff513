"""Saving under a name, and never losing edits or another scenario on the way."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from refconsole.engine.refusal import Refusal
from refconsole.store.scenario_writing import WouldOverwrite, free_name, user_path
from refconsole.tui.builder.bench import Bench
from refconsole.tui.builder.form import Field, Form, Values
from refconsole.tui.kit.dialogs import Ask, Button

Then = Callable[[], object]


def save(bench: Bench, then: Then = lambda: None) -> None:
    if bench.document.path is None:
        save_as(bench, then)
    else:
        _write(bench, bench.document.path, then)


def save_as(bench: Bench, then: Then = lambda: None) -> None:
    def accept(values: Values) -> None:
        _write(bench, user_path(values["Name"]), then)

    def preview(values: Values) -> str:
        return f"It will start with: refconsole play {user_path(values['Name']).stem}"

    field = Field(
        "Name", free_name(bench.document.rehearsal.written.title), "Its name in your scenario folder."
    )
    field.is_suggestion = True
    bench.open(Form("Save as", [field], accept, preview))


def when_safe(bench: Bench, then: Then) -> None:
    """Go on once there is nothing to lose."""

    def discard() -> None:
        bench.document.drop_unsaved()
        then()

    if not bench.document.is_changed:
        then()
        return
    buttons = (
        Button("s", "save", partial(save, bench, then)),
        Button("d", "discard", discard),
        Button("k", "keep editing"),
    )
    bench.open(Ask("Unsaved changes", "This scenario has changes that are not saved.", *buttons))


def offer_unsaved(bench: Bench) -> None:
    document = bench.document
    if text := document.unsaved_text():
        restore = Button("r", "restore them", partial(document.change, text))
        discard = Button("d", "discard them", document.drop_unsaved)
        bench.open(
            Ask("Unsaved changes", "The builder was last closed with changes unsaved.", restore, discard)
        )


def _write(bench: Bench, path: Path, then: Then, *, overwrite: bool = False) -> None:
    rename = Button("n", "use another name", partial(save_as, bench, then))
    try:
        bench.document.save(path, overwrite=overwrite)
    except WouldOverwrite as refusal:
        replace = Button("o", "overwrite it", partial(_write, bench, path, then, overwrite=True))
        bench.open(Ask("Not saved yet", str(refusal), rename, replace))
    except Refusal as refusal:
        bench.open(
            Ask(
                "Not saved",
                str(refusal),
                Button("t", "try again", partial(_write, bench, path, then)),
                rename,
            )
        )
    else:
        bench.say(f"Saved {path}")
        then()
