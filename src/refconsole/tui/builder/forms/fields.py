"""Two kinds of field that only the builder has: one that completes words, and one for paragraphs."""

from collections.abc import Callable, Sequence

from refconsole.commands.complete import last_word
from refconsole.engine.text.names import folded
from refconsole.scenario.reading import PROSE_LENGTH
from refconsole.tui.builder.text_box import TextBox
from refconsole.tui.widgets.dialogs import Dialog
from refconsole.tui.widgets.editor import is_character
from refconsole.tui.widgets.form import Field

Offer = Callable[[str], Sequence[str]]
"""The words that could follow some text."""


def one_line(text: str) -> str:
    return " ".join(text[:400].split())


class CompletingField(Field):
    """A field that offers words. At the end of the text, the Right key completes the first of them."""

    def __init__(self, name: str, value: str, help: str, offer: Offer) -> None:
        super().__init__(name, value, help)
        self._offer = offer

    @property
    def offered(self) -> list[str]:
        head, typed = last_word(self.editor.text)
        found = [word for word in self._offer(head) if folded(word).startswith(folded(typed))]
        return sorted(found, key=lambda word: word != typed)

    def press(self, key: str) -> bool:
        if key == "right" and self.editor.cursor == len(self.editor.text) and (offered := self.offered):
            self.editor.set(f"{last_word(self.editor.text)[0]}{offered[0]} ")
            return True
        return super().press(key)


class ProseField(Field):
    """A field that shows the start of a long text. Typing in it opens a box with the whole text."""

    def __init__(self, name: str, value: str, help: str, open_dialog: Callable[[Dialog], object]) -> None:
        super().__init__(name, one_line(value), help)
        self.prose = value
        self._open_dialog = open_dialog

    def press(self, key: str) -> bool:
        if not is_character(key) and key not in ("left", "right", "backspace", "delete", "ctrl+u"):
            return False
        box = TextBox(self.name, self.prose, self.help, self._keep, PROSE_LENGTH)
        self._open_dialog(box)
        if is_character(key):
            box.press(key)
        return True

    def _keep(self, prose: str) -> None:
        self.prose = prose
        self.editor.set(one_line(prose))
