"""The action pane: the form, what it would do, the open question, or what is due."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from refconsole.commands.complete import field_name, field_text
from refconsole.commands.draft import FORCE_SWITCH, Draft
from refconsole.commands.parse import read_so_far
from refconsole.engine.dice.questions import Question
from refconsole.engine.odds import describe_odds
from refconsole.engine.parameters.types import Flag
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import whole_percentages
from refconsole.host.host import Host
from refconsole.play.preview import Preview
from refconsole.play.view import GameView
from refconsole.system.settings import Settings
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.referee.blocks import Block, PaneHeight, Rank, fitted
from refconsole.tui.referee.command_input import HOTKEYS, CommandInput
from refconsole.tui.referee.die_strip import STRIP_ROWS, DieStrips
from refconsole.tui.referee.key_hints import what_is_due
from refconsole.tui.widgets.keybar import key_name
from refconsole.tui.widgets.lines import FILLED_ROLES, Line, Span, clickable, flowed, key_button, paragraph
from refconsole.tui.widgets.pane import PaneContent

if TYPE_CHECKING:
    from refconsole.tui.referee.action_form import ActionForm

_MARGINS = 2
_UNDER_A_FORM = 3
_KEEP_THEIR_ROLE = {*FILLED_ROLES, "bad", "warn", "dim"}


class ActionPane(PaneContent):
    def __init__(self, host: Host, command_input: CommandInput) -> None:
        self.clock = ""
        self.to_move = ""
        """What is to be taken off the real table, or put back."""
        self.rows = 1
        """The rows that it asks for, below its title."""
        self.preview = Preview()
        self._host, self._input = host, command_input
        self._draft: Draft | None = None
        self._messages: list[Span] = []
        self._due: list[Span] = []
        """Reminders and advice on what the referee should do next."""
        self._strips = DieStrips()
        self._height = PaneHeight()
        self._most = 1
        self._blocks: Sequence[Block] = ()
        self._paint: Callable[[Line], Line] = list

    @property
    def is_writing(self) -> bool:
        return bool(self._input.prompt.text or self._host.play.waiting)

    @property
    def _form(self) -> "ActionForm | None":
        """While another pane has the keys, a form is shown as its typed line."""
        return self._input.form if self.focused else None

    @property
    def _takes_dice(self) -> bool:
        """Whether a die could be given now, which it cannot to a line that only asks for odds."""
        return bool(self._host.play.waiting or (self._draft and self._draft.makes_step))

    def read(self, game_view: GameView, settings: Settings) -> None:
        """Work out what there is to say, now that the keys have run out."""
        host, written = self._host, self._input
        self._draft, self.preview, self._messages = written.draft, written.preview(), list(written.messages)
        if host.save_problem and not written.refused:
            self._messages.insert(0, Span(host.save_problem, "bad"))
        if game_view.viewer.is_referee and not host.has_holder:
            self._messages.insert(1, Span(f"Press {key_name(settings.key('hold'))} to take over.", "strong"))
        self._due = (
            [] if self._draft or host.question else what_is_due(host, game_view, settings, self.to_move)
        )
        self._paint = colors_of(game_view).painted

    def arrange(self, width: int, screen_height: int, unseen: str = "") -> None:
        """Lay that out, which settles `rows`. `unseen` is what the log has no room for of the last result."""
        self._most = min(16, max(5, screen_height * 5 // 12))
        self._blocks = self._lay_out(max(10, width - _MARGINS), self._if_idle(unseen))
        needed = sum(block.wanted for block in self._blocks)
        if self._form:
            # Room for the working, the die and a reminder from the start, so that the fields stay put.
            needed = max(needed, self._blocks[0].wanted + _UNDER_A_FORM)
        stage = self._host.view.step, self._form
        self.rows = self._height.rows(needed, self._most, is_writing=self.is_writing, stage=stage)

    def in_full(self, unseen: str) -> tuple[str, ...]:
        """Every sentence, for when the pane is too small for them."""
        preview, question = self.preview, self.preview.question
        asked = (question.prompt, *map(whole_percentages, question.details)) if question else ()
        answers = (f"{each.word}: {each.effect}" for each in question.alternatives) if question else ()
        told = (preview.error, *preview.warnings, *preview.sentences, *asked, *answers, *preview.hints)
        news = (each.text for each in (*self._messages, Span(self._if_idle(unseen)), *self._due))
        return tuple(filter(None, (*news, *told)))

    def _if_idle(self, unseen: str) -> str:
        host = self._host
        is_busy = (
            self._draft or host.question or self._messages or host.record.unfinished or host.state.result
        )
        return f"{unseen} …" if unseen and not is_busy else ""

    def title(self) -> str:
        if waiting := self._host.play.waiting:
            return f"Question: {waiting.attempt.parsed}"
        if self._input.ways and not self.is_writing:
            return "Correction: press a number"
        if not self._draft:
            return "Question" if self._host.question else "Action"
        question, is_typed = self.preview.question, self._takes_dice and not self._form
        wants_die = is_typed and question and question.dice and not self.preview.console_rolls
        advice = ". Type the die after it, or press Enter" if wants_die else ""
        return f"Action: {self._draft.command.verb}{advice}"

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

    def _lay_out(self, width: int, unseen: str) -> list[Block]:
        fields, question = self._fields(width), self._host.question
        messages, due = _paragraphs(self._messages, width), _paragraphs(self._due, width)
        if self._input.refused:
            return [fields, Block(messages, Rank.WANTED), *self._question(question, width)]
        if self._input.ways and not self.is_writing:
            ways = flowed(map(self._way, HOTKEYS, self._input.ways), width)
            return [Block(messages, Rank.ASIDE), Block(due, Rank.OUTCOME), Block(ways, Rank.WANTED)]
        told = self._refusal(self.preview.refusal, width) if self.preview.refusal else self._outcome(width)
        # Old news gives way to a preview. A fault or a warning does not.
        is_news = not any(block.lines for block in told) or any(
            each.role != "accent" for each in self._messages
        )
        return [
            fields,
            Block(messages, Rank.OUTCOME) if is_news else Block(messages, Rank.ASIDE, asks=0),
            Block(_joined([unseen], width), Rank.ASIDE, asks=2),
            Block(due, Rank.WANTED, asks=0 if self.is_writing else 4),
            *told,
        ]

    def _way(self, key: str, way: tuple[str, str]) -> Line:
        line, caption = way
        return key_button(key, caption, partial(self._input.take_way, line))

    def _fields(self, width: int) -> Block:
        if self._form:
            lines = self._form.lines(width, asks_dice=self.preview.question is not None)
            has_cursor = (index for index, line in enumerate(lines) if any(s.role == "cursor" for s in line))
            return Block(lines, Rank.FIELDS, anchor=next(has_cursor, 0))
        return Block(
            flowed(self._typed_fields(self._draft), width, "   ") if self._draft else [], Rank.FIELDS, asks=2
        )

    def _typed_fields(self, draft: Draft) -> Iterator[Line]:
        """Show how a typed line was read. Unused fields are left out, to make room for the preview."""
        values = read_so_far(draft, self._host.state)
        used = [each for each in draft.command.parameters() if each.required or each.name in draft.fields]
        for each in (*used, *([FORCE_SWITCH] if draft.forced else [])):
            text = (
                "yes"
                if isinstance(each.type, Flag)
                else field_text(each, draft.fields.get(each.name, []), values)
            )
            line = [Span(f"{field_name(each)} ", "dim"), Span(text or "…")]
            yield clickable(line, partial(self._input.open_field, each))

    def _refusal(self, refusal: Refusal, width: int) -> list[Block]:
        if self.preview.incomplete and self._draft:
            # A form shows its own fields, so it needs no line of usage.
            return [
                Block(paragraph(self._draft.command.summary(), width), Rank.ASIDE, asks=1),
                Block(paragraph(refusal.text(usage=not self._form), width, "dim"), Rank.OUTCOME, asks=2),
            ]
        question = self._host.question
        error = paragraph(refusal.text(question=not question), width, "warn")
        return [Block(error, Rank.WANTED), *self._question(question, width)]

    def _outcome(self, width: int) -> list[Block]:
        preview, is_waiting = self.preview, self._host.play.waiting
        reading = _joined([preview.read_as and f"Read as: {preview.read_as}"], width, "dim")
        read_as = Block(reading, Rank.OUTCOME)
        said = _joined([*map(_with_stop, preview.sentences)], width)
        read = _joined(["; ".join(preview.readings)], width, "dim")
        hints = Block(_joined([*map(whole_percentages, preview.hints)], width, "dim"), Rank.ASIDE, asks=3)
        warned = Block(self._warnings(width), Rank.WANTED)
        if not preview.question:
            readings = Block(read if len(preview.readings) > 1 else [], Rank.ASIDE, asks=1)
            return [read_as, Block(said, Rank.OUTCOME, asks=4), warned, hints, readings]
        amid_dice = read and preview.question.details and preview.question.dice
        earlier = said if is_waiting and said and not amid_dice else read
        return [
            read_as,
            Block(earlier, Rank.OUTCOME, asks=2, anchor=max(0, len(earlier) - 1)),
            *self._question(preview.question, width),
            warned,
            hints,
            Block([] if is_waiting else said, Rank.ASIDE, asks=0),
        ]

    def _warnings(self, width: int) -> list[Line]:
        """Lay out the warnings one to a line, or as one paragraph if they would not fit otherwise."""
        warnings = self.preview.warnings
        apart = _paragraphs([Span(each, "warn") for each in warnings], width)
        return apart if len(apart) < self._most else _joined(warnings, width, "warn")

    def _question(self, question: Question | None, width: int) -> list[Block]:
        if question is None:
            return []
        if question.alternatives:
            return self._choice(question, width)
        preview = self.preview
        prompt = question.prompt + (" The console rolls." if preview.console_rolls else "")
        charts, strips = question.charts, []
        if any(chart.bands for chart in charts):
            give = self._input.give_die if self._takes_dice else None
            strips = self._strips.lines(charts, width, give, self._form.chosen_die if self._form else "")
        # One roll's bands are its odds already.
        in_all = preview.odds and not (len(charts) == 1 and strips and not charts[0].owners)
        odds = whole_percentages(f"In all: {describe_odds(preview.odds)}") if in_all else ""
        return [
            Block(paragraph(prompt, width, "strong"), Rank.WANTED, asks=3),
            Block(strips, Rank.WANTED, asks=STRIP_ROWS),
            Block(_joined([odds], width, "good"), Rank.OUTCOME),
        ]

    def _choice(self, question: Question, width: int) -> list[Block]:
        one_each = len(question.alternatives) + 2 <= self._most
        column = max(len(each.word) for each in question.alternatives) * one_each
        is_open = question == self._host.question
        pieces = []
        for index, each in enumerate(question.alternatives):
            key = [Span(f" {HOTKEYS[index]} ", "chip"), Span(" ")] if is_open and index < len(HOTKEYS) else []
            effect = Span(f"  {whole_percentages(each.effect)}" if one_each else "")
            line = [*key, Span(each.word.ljust(column), "accent"), effect]
            give = partial(self._input.give_die, each.word)
            pieces.append(clickable(line, give) if self._takes_dice else line)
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
