"""An action's form: the needed fields in rows with their notes, and the rare ones behind More."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve

from refconsole.commands.complete import field_text
from refconsole.commands.draft import FORCE_SWITCH, Draft
from refconsole.commands.parse import read_so_far
from refconsole.engine.parameter import Candidate, Parameter
from refconsole.engine.text.width import cells, padded
from refconsole.host.host import Host
from refconsole.tui.referee.choices import ChoicesView
from refconsole.tui.referee.parameter_field import ParameterField
from refconsole.tui.widgets.form import Field, Form
from refconsole.tui.widgets.keybar import Hint
from refconsole.tui.widgets.lines import Line, Span, clickable, fit, flowed

_MORE = "More…"
_RARE_BOX = 12
_GAP = "  "


class ActionForm(Form[ParameterField]):
    """The fields are a draft's parameters, required ones first, then `force`, then the dice."""

    def __init__(
        self,
        draft: Draft,
        host: Host,
        submit: Callable[[], object],
        clicked: Callable[[Parameter | None], object],
    ) -> None:
        takes_force = draft.makes_step and not draft.command.takes_any_words()
        self.draft, self._host, self._submit, self._clicked = draft, host, submit, clicked
        fields = [
            field
            for each in (*draft.command.parameters(), *([FORCE_SWITCH] if takes_force else []))
            if (field := ParameterField(each, draft, host)).is_given
            or host.vocabulary.allows(draft.command, each, "")
        ]
        fields.sort(key=lambda field: (field.is_rare, not field.is_asked))
        super().__init__([*fields, ParameterField(None, draft, host)])
        self._column = max(cells(_MORE), *(cells(field.name) for field in self.fields))
        self._is_unfolded = False
        self._go_on(0)

    def outlook(self) -> Draft:
        """Return the draft as it would be after Enter, so that the preview follows the highlighted choice."""
        field = self.field
        if field.parameter and (candidate := field.offered_word(by_enter=True)):
            chosen = {field.parameter.name: field.words_with(candidate)}
            return evolve(self.draft, fields=self.draft.fields | chosen)
        return self.draft

    @property
    def is_filled(self) -> bool:
        return bool(self.draft.fields or self.draft.answers)

    @property
    def chosen_die(self) -> str:
        """The face that is highlighted in the list."""
        return face.word if not self.field.parameter and (face := self.field.highlighted) else ""

    def choices(self) -> ChoicesView | None:
        """None at the dice field of an action that needs no dice, where the log is of more use."""
        if not (self.field.parameter or self.field.candidates()):
            return None
        can_force = any(each.parameter is FORCE_SWITCH and not each.is_given for each in self.fields)
        return ChoicesView(self.field, self.click, can_force=can_force)

    def keys(self) -> list[Hint]:
        field, moving = self.field, [("shift+tab", "back"), ("escape", "command line")]
        if field.parameter is None:
            return [("enter", "do it"), *([("up down", "pick a die")] if field.candidates() else []), *moving]
        own = [("up down", "choose"), *([(" ", "tick")] if field.is_list else [])]
        own = [(" ", "switch")] if field.is_switch else own
        return [*own, ("enter", "go on"), ("tab", "next field"), *moving]

    def open(self, place: int) -> None:
        super().open(place)
        self._is_unfolded |= self.field.is_rare

    def open_parameter(self, parameter: Parameter | None) -> None:
        self.open([each.parameter for each in self.fields].index(parameter))

    def give_die(self, word: str) -> None:
        """Take a die that was clicked in the preview, after accepting the highlighted choice."""
        if self.field.parameter:
            self.field.accept(by_enter=True)
        self.open_parameter(None)
        self.click(Candidate(word))

    def move(self, by: int) -> None:
        self.field.accept(by_enter=False)
        super().move(by)

    def press(self, key: str) -> None:
        editor = self.field.editor
        if key == "enter":
            self._enter()
        elif (key, editor.cursor) in (("left", 0), ("right", len(editor.text))):
            self.move(1 if key == "right" else -1)
        else:
            super().press(key)

    def click(self, candidate: Candidate) -> None:
        self.field.pick(candidate)
        if self.field.parameter is None:
            if not self._host.preview(self.draft.line()).question or candidate.word == "?":
                self._submit()
        elif not self.field.takes_many:
            self._go_on(self.place + 1)

    def _enter(self) -> None:
        field = self.field
        if field.parameter:
            field.accept(by_enter=True)
            if field.words or not field.is_required:
                self._go_on(self.place + 1)
        elif field.has_moved and (candidate := field.highlighted):
            self.click(candidate)
        else:
            self._submit()

    def _go_on(self, start: int) -> None:
        """Open the next field that still needs filling, or the dice."""
        empty = [
            place
            for place, field in enumerate(self.fields)
            if not field.words and (field.is_required or (place >= start and field.is_asked))
        ]
        self.open(min(empty, key=lambda place: place < start, default=-1))

    def lines(self, width: int, *, asks_dice: bool) -> list[Line]:
        *fields, dice = self.fields
        box = min(32, width * 3 // 10)
        rare = [each for each in fields if each.is_rare and (self._is_unfolded or not each.is_given)]
        rows = [
            self._field(each, width - self._column - 3)
            if each.is_raw
            else [*self._field(each, box), Span(f"{_GAP}{each.note()}", "dim")]
            for each in fields
            if each not in rare
        ]
        more = self._grid(rare, box, width) if self._is_unfolded else self._folded(rare, width)
        return [*rows, *more, self._last_row(dice, box, asks_dice=asks_dice)]

    def _last_row(self, dice: ParameterField, box: int, *, asks_dice: bool) -> Line:
        is_open = dice is self.field
        if dice.words or asks_dice:
            note = "type or click a face; ? rolls it" if is_open and asks_dice else ""
            return [*self._field(dice, box), Span(f"{_GAP}{note}", "dim")]
        button = Span("[ Enter: do it ]", "selected" if is_open else "dim", partial(self._clicked, None))
        return [Span(" " * (self._column + 1)), Span("", "cursor" if is_open else "plain"), button]

    def _folded(self, rare: Sequence[ParameterField], width: int) -> list[Line]:
        words = [f"{each.name.lower()}{'' if each is rare[-1] else ','}" for each in rare]
        clicks = (partial(self._clicked, each.parameter) for each in rare)
        names = [[Span(word, "dim", click)] for word, click in zip(words, clicks, strict=True)]
        unfold = partial(setattr, self, "_is_unfolded", True)
        return [
            [Span(padded("" if index else _MORE, self._column + 2), "accent", unfold), *row]
            for index, row in enumerate(flowed(names, width - self._column - 2, " "))
        ]

    def _grid(self, rare: Sequence[ParameterField], box: int, width: int) -> Sequence[Line]:
        box = max(_RARE_BOX, min(box, (width - 2 * len(_GAP)) // 3 - self._column - 3))
        return flowed((fit(self._field(each, box), self._column + box + 3) for each in rare), width, _GAP)

    def _field(self, field: ParameterField, room: int) -> Line:
        is_open = field is self.field
        if field.is_switch:
            name = Span(padded(field.name, self._column + 1), "accent" if is_open else "dim")
            mark = Span("x" if field.is_given else " ", "cursor" if is_open else "plain")
            line: Line = [name, Span("[", "dim"), mark, Span("]", "dim")]
        elif is_open:
            line = field.line(room, is_open=True, column=self._column)
        else:
            values = read_so_far(self.draft, self._host.state) if field.words else {}
            shown = Field(field.name, field_text(field.parameter, field.words, values))
            line = shown.line(room, is_open=False, column=self._column)
            # Only the open field is filled, so that the eye finds it and labels can have their colours.
            line = [span._replace(role="plain") if span.role == "field" else span for span in line]
        return clickable(line, partial(self._clicked, field.parameter))
