"""The yardstick: a stock Textual app with one input field, and one line that is updated on each key."""

from textual.app import App, ComposeResult
from textual.widgets import Input, Static


class BareApp(App[None]):
    def compose(self) -> ComposeResult:
        yield Static("Ready", markup=False)
        yield Input()

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False

    def on_input_changed(self, event: Input.Changed) -> None:
        self.query_one(Static).update(f"Typed: {event.value}")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.input.clear()


if __name__ == "__main__":
    BareApp().run()
