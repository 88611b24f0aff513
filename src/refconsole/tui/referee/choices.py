"""The list of what the open field offers. It takes the log's place while a form is open."""

from collections.abc import Callable, Sequence
from functools import partial

from refconsole.commands.draft import FORCE_SWITCH
from refconsole.engine.parameter import Candidate
from refconsole.engine.text.width import cells, padded
from refconsole.engine.text.words import capital
from refconsole.tui.referee.parameter_field import ParameterField
from refconsole.tui.widgets.cursor import place_mark
from refconsole.tui.widgets.lines import Line, Span, list_row, paragraph
from refconsole.tui.widgets.pane import PaneContent


class ChoicesView(PaneContent):
    def __init__(
        self, field: ParameterField, pick: Callable[[Candidate], object], *, can_force: bool
    ) -> None:
        self._field, self._pick, self._can_force = field, pick, can_force
        takes = field.parameter.title if field.parameter else "dice"
        is_named = not field.parameter or takes.startswith(field.name.lower())
        self.heading = capital(takes) if is_named else f"{field.name}: {takes}"

    def corner(self) -> Line:
        return place_mark(*self.in_sight)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        field, candidates = self._field, self._field.candidates()
        window = self.window(field.cursor, len(candidates), height)
        if not candidates:
            return paragraph(self._why_empty(), width, "dim")
        shown = [(candidates[index], field.holds(candidates[index])) for index in window]
        column = min(width // 2, max(cells(field.shown(each)) for each, _ in shown))
        lines: list[Line] = []
        for index, (candidate, held) in zip(window, shown, strict=True):
            is_current = index == field.cursor.index
            box = ("[x] " if held else "[ ] ") if field.is_checklist else ("▸ " if is_current else "  ")
            note = candidate.note if candidate.legal else f"(forced) {candidate.note}"
            word = Span(padded(field.shown(candidate), column), "accent" if held else "plain")
            line = [Span(box, "dim"), word, Span(f"  {note}", "dim" if candidate.legal else "warn")]
            lines.append(list_row(line, width, partial(self._pick, candidate), selected=is_current))
        return lines

    def _why_empty(self) -> str:
        field = self._field
        if field.parameter is FORCE_SWITCH:
            return "Space switches force on or off. With it the fields offer what is against the rules too."
        if field.is_switch:
            return "Space switches it on or off."
        if field.parameter and not field.is_closed:
            return f"Type the {field.parameter.title}."
        if field.editor.text.strip():
            return "Nothing on offer begins like that."
        return "Nothing is legal here now." + (" Switch on force for the rest." if self._can_force else "")
