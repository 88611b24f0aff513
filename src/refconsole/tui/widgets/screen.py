"""A screen whose keys take effect at once, in the order typed, and that paints when they run out.

Textual's own bindings and inputs pass each key between several queues, which reorders a burst.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

from rich.segment import Segment
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.strip import Strip

from refconsole.engine.refusal import Refusal
from refconsole.system.crash_reports import report_fault
from refconsole.tui.textual_patches.app import PatchedScreen
from refconsole.tui.widgets.dialogs import Ask, Dialog
from refconsole.tui.widgets.lines import Click, Line, paragraph, width_of
from refconsole.tui.widgets.pane import Drawn, Pane, PaneContent
from refconsole.tui.widgets.themes import style_of

SMALLEST = (60, 18)
_TOO_SMALL = (
    f"refconsole needs {SMALLEST[0]}x{SMALLEST[1]}, and is best from 80x24. "
    "Enlarge the window, or use refconsole run. Nothing is lost."
)


class KeyScreen(PatchedScreen):
    """Subclasses yield their panes from `layout_panes`, and take keys in `press`."""

    def __init__(self) -> None:
        super().__init__()
        self.then: Callable[[Any], object] = lambda result: None
        self._dialogs: list[Dialog] = []
        self._dialog_pane = Pane(PaneContent(), "box", id="dialog")
        self._too_small = Pane(Drawn(partial(paragraph, _TOO_SMALL, role="warn")), id="too-small")
        self._panes: list[Pane] = []

    def layout_panes(self) -> ComposeResult:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """One key: the character that it types, or a name such as `enter` or `ctrl+z`."""
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Type pasted text as one line, if something here takes text. A paste never acts as a shortcut."""
        dialog = self.dialog
        if dialog.takes_text if dialog else self.takes_text:
            for character in " ".join(text.splitlines()):
                self.take_key(character)

    @property
    def takes_text(self) -> bool:
        return False

    def prepare(self) -> None:
        """Called before each paint: point panes at their views, and size them."""

    def request_quit(self) -> None:
        """The quit key was pressed. A screen with unsaved work asks first."""
        self.app.exit()

    def open(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)

    def show(self, screen: "KeyScreen", then: Callable[[Any], object] | None = None) -> None:
        """Put another screen over this one. `then` gets what it leaves with."""
        screen.then = then or screen.then
        self.app.push_screen(screen)

    def leave(self, result: object = None) -> None:
        """Go back to the screen beneath, or end the program if this is the first."""
        if self.is_first:
            self.app.exit()
        else:
            self.app.pop_screen()
        self.then(result)

    @property
    def is_first(self) -> bool:
        return not any(isinstance(screen, KeyScreen) for screen in self.app.screen_stack[:-1])

    @property
    def dialog(self) -> Dialog | None:
        self._dialogs = [dialog for dialog in self._dialogs if dialog.is_open]
        return self._dialogs[-1] if self._dialogs else None

    @property
    def typing_place(self) -> Offset | None:
        """Where the terminal's own cursor belongs."""
        if self._too_small.display:
            return None
        for pane in [self._dialog_pane] if self.dialog else self._panes:
            if pane.display and (cursor := pane.cursor) is not None and pane.region:
                return pane.region.offset + cursor
        return None

    def take_key(self, key: str) -> None:
        with self.refusals_shown():
            if (dialog := self.dialog) is None:
                self.press(key)
            elif key in ("escape", "ctrl+c"):
                dialog.close()
            else:
                self.press_in_dialog(dialog, key)

    def press_in_dialog(self, dialog: Dialog, key: str) -> None:
        dialog.press(key)

    def clicked(self, pane: Pane, click: Click | None) -> None:
        if (dialog := self.dialog) and pane is not self._dialog_pane:
            dialog.close()
        elif click:
            with self.surviving_faults(), self.refusals_shown():
                click()
        self.repaint()

    def compose(self) -> ComposeResult:
        yield from self.layout_panes()
        yield self._dialog_pane
        yield self._too_small

    def on_mount(self) -> None:
        self._panes = list(self.query(Pane))
        self.repaint()

    def on_resize(self) -> None:
        self.repaint()

    def on_screen_resume(self) -> None:
        self.repaint()

    @contextmanager
    def surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.recover(f"That ran into a fault in refconsole. {report_fault(error, type(self).__name__)}")

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.refused(refusal)

    def refused(self, refusal: Refusal) -> None:
        """A key or a click was refused. On a screen that does not expect that, it is a fault."""
        raise refusal

    def recover(self, message: str) -> None:
        """A key or a paint ran into a bug. Drop whatever would run into it again, and say so."""
        self.close_dialogs()
        self.open(Ask("Sorry", message))

    def close_dialogs(self) -> None:
        self._dialogs = []

    def repaint(self) -> None:
        if not self._panes:
            return
        with self.surviving_faults():
            self._paint()
            return
        self._paint()

    def _paint(self) -> None:
        width, height = self.app.size
        self._too_small.display = width < SMALLEST[0] or height < SMALLEST[1]
        self.prepare()
        self._place_dialog(width, height)
        for pane in self._panes:
            pane.redraw()

    def strip(self, line: Line) -> Strip:
        # Neighbours of one role are joined, since each segment costs bytes on the link.
        runs, theme = groupby([span for span in line if span.text], attrgetter("role")), self.app.theme
        segments = [
            Segment("".join([span.text for span in run]), style_of(role, theme)) for role, run in runs
        ]
        strip = Strip(segments, width_of(line))
        # A QR code is a picture, and cannot be read without its black and white.
        for line_filter in () if any(span.role == "paper" for span in line) else self.app.get_line_filters():
            strip = strip.apply_filter(line_filter, self.styles.background)
        return strip

    def _place_dialog(self, width: int, height: int) -> None:
        pane, dialog = self._dialog_pane, self.dialog
        pane.display = dialog is not None
        if dialog:
            pane.view = dialog
            # A sliver of the screen beside the box would only be noise.
            box_width = dialog.widest if width >= dialog.widest + 12 else width
            box_height = min(height - 4, dialog.wanted_height(box_width - 4) + 2)
            pane.styles.width, pane.styles.height = box_width, box_height
            pane.styles.offset = ((width - box_width) // 2, max(2, (height - 2 - box_height) // 3))
