"""The action pane: the form, what it would do, the open question, or what is due."""

from collections.abc import Callable, Sequence
from functools import partial

from refconsole.engine.dice.questions import Question
from refconsole.engine.odds import describe_odds
from refconsole.engine.text.words import whole_percentages
from refconsole.play.preview import Preview
from refconsole.tui.referee.action_pane_state import ActionPaneState
from refconsole.tui.referee.blocks import Block, PaneHeight, Rank, fitted, most_rows
from refconsole.tui.referee.command_input import HOTKEYS, CommandInput
from refconsole.tui.referee.correction_walk import Way
from refconsole.tui.referee.die_strip import DieStrips
from refconsole.tui.referee.form_lines import FormLines, Opener, typed_fields
from refconsole.tui.widgets.lines import FILLED_ROLES, Line, Span, clickable, flowed, paragraph
from refconsole.tui.widgets.pane import PaneContent

_MARGINS = 2
_UNDER_A_FORM = 3
_KEEP_THEIR_ROLE = {*FILLED_ROLES, "bad", "warn", "dim"}


class ActionPane(PaneContent):
    def __init__(self, command_input: CommandInput, open_field: Opener) -> None:
        self.pane_state = ActionPaneState()
        self.clock = ""
        self.rows = 1
        """The rows that it asks for, below its title."""
        self._command_input = command_input
        self._open_field = open_field
        self._strips = DieStrips()
        self._height = PaneHeight()
        self._most = 1
        self._blocks: Sequence[Block] = ()
        self._paint: Callable[[Line], Line] = list

    def show(
        self, pane_state: ActionPaneState, paint: Callable[[Line], Line], width: int, screen_height: int
    ) -> None:
        """Lay out a new state, which settles `rows`. `paint` gives labels their colours."""
        self.pane_state, self._paint, self._most = pane_state, paint, most_rows(screen_height)
        self._blocks = self._lay_out(max(10, width - _MARGINS))
        needed = sum(block.wanted for block in self._blocks)
        if pane_state.form:
            # Room for the working, the die and a reminder from the start, so that the fields stay put.
            needed = max(needed, self._blocks[0].wanted + _UNDER_A_FORM)
        self.rows = self._height.rows(
            needed, self._most, is_writing=pane_state.is_writing, stage=(pane_state.step, pane_state.form)
        )

    def title(self) -> str:
        pane_state = self.pane_state
        if pane_state.waiting:
            return f"Question: {pane_state.waiting}"
        if pane_state.ways:
            return "Correction: press a number"
        if not pane_state.draft:
            return "Question" if pane_state.question else "Action"
        question, is_typed = pane_state.preview.question, pane_state.takes_dice and not pane_state.form
        wants_die = is_typed and question and question.dice and not pane_state.preview.console_rolls
        return f"Action: {pane_state.draft.command.verb}" + (
            ". Type the die after it, or press Enter" if wants_die else ""
        )

    def corner(self) -> Line:
        return [Span(self.clock, "warn")]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return [
            [
                part
                for span in line
                for part in ([span] if span.role in _KEEP_THEIR_ROLE else self._paint([span]))
            ]
            for line in fitted(self._blocks, width - 1, height)
        ]

    def _lay_out(self, width: int) -> list[Block]:
        pane_state = self.pane_state
        fields = self._fields(width)
        messages, due = _paragraphs(pane_state.messages, width), _paragraphs(pane_state.due, width)
        if pane_state.refused:
            again = self._question(Preview(), pane_state.question, width) if pane_state.question else []
            return [fields, Block(messages, Rank.WANTED), *again]
        if pane_state.ways:
            ways = flowed(map(self._way, HOTKEYS, pane_state.ways), width)
            return [Block(messages, Rank.ASIDE), Block(due, Rank.OUTCOME), Block(ways, Rank.WANTED)]
        told = self._preview(width)
        # Old news gives way to a preview. A fault or a warning does not.
        is_news = not any(block.lines for block in told) or any(
            each.role != "accent" for each in pane_state.messages
        )
        unseen = paragraph(pane_state.unseen, width) if pane_state.unseen else []
        return [
            fields,
            Block(messages, Rank.OUTCOME) if is_news else Block(messages, Rank.ASIDE, asks=0),
            Block(unseen, Rank.ASIDE, asks=2),
            Block(due, Rank.WANTED, asks=0 if pane_state.is_writing else 4),
            *told,
        ]

    def _way(self, key: str, way: Way) -> Line:
        line = [Span(f" {key} ", "chip"), Span(f" {way.caption}")]
        return clickable(line, partial(self._command_input.take_way, way))

    def _fields(self, width: int) -> Block:
        pane_state = self.pane_state
        if form := pane_state.form:
            layout = FormLines(form, pane_state.values, self._open_field, width)
            lines = layout.lines(asks_dice=pane_state.preview.question is not None)
            has_cursor = (index for index, line in enumerate(lines) if any(s.role == "cursor" for s in line))
            return Block(lines, Rank.FIELDS, anchor=next(has_cursor, 0))
        draft = pane_state.draft
        lines = typed_fields(draft, pane_state.values, self._open_field, width) if draft else []
        return Block(lines, Rank.FIELDS, asks=2)

    def _preview(self, width: int) -> list[Block]:
        pane_state, preview = self.pane_state, self.pane_state.preview
        if preview.refusal and preview.incomplete and pane_state.draft:
            # A form shows its own fields, so it needs no line of usage.
            wanted = preview.refusal.text(usage=not pane_state.form)
            return [
                Block(paragraph(pane_state.draft.command.summary(), width), Rank.ASIDE, asks=1),
                Block(paragraph(wanted, width, "dim"), Rank.OUTCOME, asks=2),
            ]
        if preview.refusal:
            question = pane_state.question
            error = paragraph(preview.refusal.text(question=not question), width, "warn")
            return [
                Block(error, Rank.WANTED),
                *(self._question(preview, question, width) if question else []),
            ]
        read_as = Block(
            _joined([preview.read_as and f"Read as: {preview.read_as}"], width, "dim"), Rank.OUTCOME
        )
        said = _joined([*map(_with_stop, preview.sentences)], width)
        read = _joined(["; ".join(preview.readings)], width, "dim")
        hints = Block(_joined([*map(whole_percentages, preview.hints)], width, "dim"), Rank.ASIDE, asks=3)
        warned = Block(self._warnings(width), Rank.WANTED)
        if not preview.question:
            readings = Block(read if len(preview.readings) > 1 else [], Rank.ASIDE, asks=1)
            return [read_as, Block(said, Rank.OUTCOME, asks=4), warned, hints, readings]
        amid_dice = read and preview.question.details and preview.question.dice
        earlier = said if pane_state.waiting and said and not amid_dice else read
        return [
            read_as,
            Block(earlier, Rank.OUTCOME, asks=2, anchor=max(0, len(earlier) - 1)),
            *self._question(preview, preview.question, width),
            warned,
            hints,
            Block([] if pane_state.waiting else said, Rank.ASIDE, asks=0),
        ]

    def _warnings(self, width: int) -> list[Line]:
        """Lay out the warnings one to a line, or as one paragraph if they would not fit otherwise."""
        warnings = self.pane_state.preview.warnings
        apart = _paragraphs([Span(each, "warn") for each in warnings], width)
        return apart if len(apart) < self._most else _joined(warnings, width, "warn")

    def _question(self, preview: Preview, question: Question, width: int) -> list[Block]:
        if question.alternatives:
            return self._choice(question, width)
        prompt = paragraph(
            question.prompt + (" The console rolls." if preview.console_rolls else ""), width, "strong"
        )
        charts, strips = question.charts, []
        if any(chart.bands for chart in charts):
            give = self._command_input.give_die if self.pane_state.takes_dice else None
            strips = self._strips.lines(charts, width, give, self.pane_state.chosen_die)
        # One roll's bands are its odds already.
        in_all = preview.odds and not (len(charts) == 1 and strips and not charts[0].owners)
        odds = whole_percentages(f"In all: {describe_odds(preview.odds)}") if in_all else ""
        return [
            Block(prompt, Rank.WANTED, asks=3),
            Block(strips, Rank.WANTED, asks=5),
            Block(_joined([odds], width, "good"), Rank.OUTCOME),
        ]

    def _choice(self, question: Question, width: int) -> list[Block]:
        one_each = len(question.alternatives) + 2 <= self._most
        column = max(len(each.word) for each in question.alternatives) * one_each
        is_open = question == self.pane_state.question
        pieces = []
        for index, each in enumerate(question.alternatives):
            key = [Span(f" {HOTKEYS[index]} ", "chip"), Span(" ")] if is_open and index < len(HOTKEYS) else []
            effect = Span(f"  {whole_percentages(each.effect)}" if one_each else "")
            line = [*key, Span(each.word.ljust(column), "accent"), effect]
            give = partial(self._command_input.give_die, each.word)
            pieces.append(clickable(line, give) if self.pane_state.takes_dice else line)
        return [
            Block(paragraph(question.prompt, width, "strong"), Rank.FIELDS),
            Block(pieces if one_each else flowed(pieces, width), Rank.WANTED),
        ]


def _paragraphs(texts: Sequence[Span], width: int) -> list[Line]:
    return [line for each in texts for line in paragraph(each.text, width, each.role)]


def _joined(sentences: Sequence[str], width: int, role: str = "plain") -> list[Line]:
    return paragraph(" ".join(sentences), width, role) if any(sentences) else []


def _with_stop(sentence: str) -> str:
    """A turn's heading has no full stop of its own."""
    return f"{sentence}." if sentence[-1:].isalnum() else sentence
