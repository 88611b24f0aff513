"""Textual's app, with our driver and screen updates, and without its traceback screen."""

import sys
from typing import Any, cast

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from refconsole.tui.textual_patches.small_update import Shown, SmallUpdate


class PatchedScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    AUTO_FOCUS = ""
    DEFAULT_CSS = ""

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """The console has no tooltips and no toasts."""

    def _compositor_refresh(self) -> None:
        # Textual would draw the whole screen, and then throw that away.
        if not self.app._batch_count:
            super()._compositor_refresh()


class PatchedApp(App[None], inherit_bindings=False, inherit_css=False):
    # Textual's own styles are for widgets that the console lacks, and are slow to read.
    DEFAULT_CSS = ""
    fault: Exception | None = None
    """What ended the program, for its caller to report in one sentence."""

    def __init__(self, *, ansi_color: bool = False) -> None:
        super().__init__(ansi_color=ansi_color)
        self._shown: Shown = {}
        self._shows_cursor: bool | None = None

    def start_in_theme(self, name: str) -> None:
        """Assigning `theme` would have the whole stylesheet read and applied a second time."""
        self.set_reactive(App.theme, name)
        self._refresh_truecolor_filter(self.ansi_theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def typing_place(self) -> Offset | None:
        """Where to show the terminal's own cursor, which input methods and magnifiers follow."""
        return None

    @property
    def is_exiting(self) -> bool:
        return self._exit

    def get_default_screen(self) -> Screen[None]:
        return PatchedScreen()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            from refconsole.tui.textual_patches.windows_driver import WindowsConsoleDriver

            return WindowsConsoleDriver
        from refconsole.tui.textual_patches.driver import LinkDriver

        return LinkDriver

    def _handle_exception(self, error: Exception) -> None:
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.fault = error
            self.exit(return_code=2)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize | Driver.SignalResume):
            # The terminal may have done anything to what it showed.
            self._shown, self._shows_cursor = {}, None
        await super().on_event(event)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if not isinstance(renderable, ChopsUpdate | LayoutUpdate) or self.is_headless or self._batch_count:
            super()._display(screen, renderable)
            return
        place = self.typing_place()
        # Textual ends each update by moving to this place.
        self.cursor_position = place or Offset()
        super()._display(screen, cast(RenderableType, SmallUpdate(renderable, self._shown)))
        if self._shows_cursor != (place is not None) and self._driver and not self._exit:
            self._shows_cursor = place is not None
            self._driver.write("\x1b[?25h" if self._shows_cursor else "\x1b[?25l")
