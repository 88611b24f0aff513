"""The builder's screen: a choice of what to work on, and then that scenario."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import cast

from textual.app import ComposeResult
from textual.containers import Container
from textual.timer import Timer

from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.scenario.loading import find_scenario, list_scenarios
from refconsole.system.settings import DEFAULT_KEYS
from refconsole.tui.app import RefConsole
from refconsole.tui.builder.dialogs import saving
from refconsole.tui.builder.dialogs.forecast import ForecastBox
from refconsole.tui.builder.document import Document
from refconsole.tui.builder.keys import BuilderKeys
from refconsole.tui.builder.panels import FileView, heading
from refconsole.tui.builder.text_box import TextBox
from refconsole.tui.widgets.dialogs import Pager
from refconsole.tui.widgets.keybar import Hint, key_bar
from refconsole.tui.widgets.lines import Click, Span, paragraph
from refconsole.tui.widgets.pane import Drawn, Pane, PaneContent
from refconsole.tui.widgets.picker import Item, Picker
from refconsole.tui.widgets.screen import KeyScreen

_ROOM_FOR_FILE = 130
_PROGRESS_SECONDS = 0.25


class BuilderScreen(KeyScreen):
    """The screen leaves with the saved scenario's name if that is to be played now, or else with None."""

    def __init__(self, games: Games, scenario: str | None = None) -> None:
        """Raises `Refusal` if the scenario is missing, or too broken to be shown."""
        super().__init__()
        self.editing: BuilderKeys | None = None
        self._repainting: Timer | None = None
        self._heading = Pane(PaneContent(), id="heading")
        self._main = Pane(PaneContent(), "top")
        self._totals, self._file = Pane(PaneContent(), "tee"), Pane(PaneContent(), "tee")
        self._advice = Pane(PaneContent(), "top")
        self._starts = Picker("Build a scenario", [] if scenario else list(self._ways_to_start(games)))
        self._starts.focused = True
        self._main.view = self._starts
        if scenario:
            self._edit(Document.open(games, find_scenario(scenario)))

    def layout_panes(self) -> ComposeResult:
        yield self._heading
        yield Container(self._main, self._totals, self._file, classes="row")
        yield self._advice
        yield key_bar(self._hints, self.take_key)

    def prepare(self) -> None:
        width, is_editing = self.app.size.width, self.editing is not None
        for pane in (self._heading, self._totals, self._advice):
            pane.display = is_editing
        self._file.display = is_editing and width >= _ROOM_FOR_FILE
        self._totals.styles.width = min(36, width * 3 // 8)
        self._main.styles.width = "5fr"
        self._file.styles.width = "4fr"
        self._advice.styles.height = 3
        if isinstance(self.dialog, ForecastBox) and self.dialog.is_running and not self._repainting:
            self._repainting = self.set_timer(_PROGRESS_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        self._repainting = None
        self.repaint()

    def on_unmount(self) -> None:
        self.close_dialogs()

    def close_dialogs(self) -> None:
        if isinstance(self.dialog, ForecastBox):
            self.dialog.close()
        super().close_dialogs()

    def press(self, key: str) -> None:
        if self.editing:
            shortcut = cast(RefConsole, self.app).settings.shortcut(key)
            self.editing.press(DEFAULT_KEYS[shortcut] if shortcut else key)
        elif key in ("escape", "ctrl+c"):
            self.leave()
        else:
            self._starts.press(key)

    def clicked(self, pane: Pane, click: Click | None) -> None:
        if self.editing:
            self.editing.message = Span("")
        super().clicked(pane, click)

    def paste(self, text: str) -> None:
        if isinstance(self.dialog, TextBox):
            self.dialog.paste(text)
        else:
            super().paste(text)

    def request_quit(self) -> None:
        if isinstance(self.dialog, TextBox | ForecastBox):
            self.dialog.close()
        if self.editing:
            saving.when_safe(self.editing.context, self.app.exit)
        else:
            self.app.exit()

    def refused(self, refusal: Refusal) -> None:
        if self.editing:
            self.editing.message = Span(str(refusal), "bad")
        else:
            self.open(Pager("Mend it in a text editor first", partial(paragraph, str(refusal))))

    def _hints(self) -> list[Hint]:
        if self.dialog:
            return []
        return self.editing.hints() if self.editing else [("enter", "choose"), ("escape", "leave")]

    def _ways_to_start(self, games: Games) -> Iterator[Item]:
        def start(make: Callable[..., Document], source: str | Path) -> None:
            self._edit(make(games, source))

        for name, game in games.items():
            yield Item(name, f"{game.title}, from an empty table", partial(start, Document.new, name), "New")
        for info in list_scenarios():
            section = "Start from a copy of" if info.shipped else "Change one of yours"
            yield Item(info.name, info.title, partial(start, Document.open, info.path), section)

    def _edit(self, document: Document) -> None:
        editing = self.editing = BuilderKeys(document, self.open, self.leave)
        self._heading.view = Drawn(partial(heading, document))
        self._main.view, self._totals.view = editing.outline, editing.totals
        self._file.view = FileView(document, lambda: editing.outline.current.place)
        self._advice.view = Drawn(editing.advice)
        saving.offer_unsaved(editing.context)
