"""This module holds what the referee is writing, typed or in a form, and the reply to the last line."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import evolve

from refconsole.commands.complete import last_word, narrowed
from refconsole.commands.draft import FORCE, ROLL, Draft, split, tokens
from refconsole.commands.session_commands import Quit
from refconsole.engine.action import Command
from refconsole.engine.odds import describe_odds
from refconsole.engine.parameter import Parameter
from refconsole.engine.refusal import Incomplete, Refusal
from refconsole.engine.text.words import counted, quoted, whole_percentages
from refconsole.host.host import Host
from refconsole.play.corrections.messages import ways_on
from refconsole.play.preview import Preview
from refconsole.play.reply import Reply
from refconsole.tui.referee.prompt_line import PromptLine
from refconsole.tui.referee.unit_picking import place_unit, with_list_going_on
from refconsole.tui.widgets.editor import is_character
from refconsole.tui.widgets.lines import Span

if TYPE_CHECKING:
    from refconsole.tui.referee.action_form import ActionForm

HOTKEYS = "123456789"
"""The keys that pick the first nine answers to a choice."""
TO_EDIT = "COMMAND"
"""Ends a way on from a correction that is put on the command line, and not carried out."""


class CommandInput:
    def __init__(
        self, host: Host, take_focus: Callable[[], object], replied: Callable[[Reply], object]
    ) -> None:
        self.prompt = PromptLine(host, take_focus)
        self.form: ActionForm | None = None
        self.messages: list[Span] = []
        self.refused = False
        """The text on the line is what was just refused."""
        self._last_refused = ""
        self._left_form = ""
        """The line of the filled form that Escape last left."""
        self._set_aside: Span | None = None
        self._of_last_step: Span | None = None
        """The message about the last change made here, which somebody else's step outdates."""
        self._quitting = False
        self._rest_of_paste: str | None = None
        """The pasted lines that wait for a long correction to finish. None unless one is running."""
        self._host, self._take_focus, self._replied = host, take_focus, replied
        self._typed: tuple[object, Draft | None] = (None, None)
        self._seen = True
        """Whether the messages have been painted. Until then, keys were typed without sight of them."""

    @property
    def draft(self) -> Draft | None:
        if self.form:
            return self.form.draft
        host, stamp = self._host, (self.prompt.text, self._host.state)
        if host.question:
            return None
        if self._typed[0] != stamp:
            self._typed = stamp, None
            with suppress(Refusal):
                typed = split(self.prompt.text, host.vocabulary, host.state)
                if typed.command not in host.vocabulary.barred:
                    self._typed = stamp, with_list_going_on(typed, host.state)
        draft = self._typed[1]
        return draft and evolve(draft, fields={name: list(words) for name, words in draft.fields.items()})

    @property
    def ways(self) -> list[tuple[str, str]]:
        """What can be done about an unfinished correction: each line, and the same in a few words."""
        host, unfinished = self._host, self._host.record.unfinished
        if unfinished is None or host.question or host.joined_as:
            return []
        return ways_on(host.previewer.conflict(), unfinished.way_back)

    def preview(self) -> Preview:
        """What Enter would do with the line as it stands."""
        if self.refused:
            return Preview()
        if self.form:
            return self._host.preview(self.form.outlook().line())
        found = self._host.preview(self._meant(self.prompt.text))
        if found.forceable and (draft := self.draft):
            # Its last word may be one more attacker, and no friendly target.
            found = self._host.preview(draft.line())
        head, word = last_word(self.prompt.text)
        if not found.refusal or found.forceable or not word:
            return found
        # A word that could still become a right one is no mistake yet.
        words = [each.word for each in self.prompt.completions()[0]]
        if words == [ROLL] and not self._host.question:
            return self._host.preview(head)
        if not words or word.lower() in words:
            return found
        return Preview(refusal=Incomplete(f"Tab completes {quoted(word)}."))

    def painted(self) -> None:
        self._seen = True

    def say(self, text: str, role: str = "accent") -> None:
        self._drop_old_news()
        self.messages.append(Span(text, role))
        self._seen = False

    def drop_outdated(self) -> None:
        """Somebody else has made a step."""
        if self._seen:
            self.messages = [each for each in self.messages if each is not self._of_last_step]

    def _drop_old_news(self) -> None:
        if self._seen:
            self.messages = []

    def press(self, key: str) -> None:
        self._leave_refusal(key)
        question = self._host.question
        if key in ("escape", "ctrl+c"):
            self._back_out(at_once=key == "ctrl+c")
        elif self.form:
            self.form.press(key)
            self.show_form()
        elif key == "enter":
            self._enter()
        elif question and not self.prompt.text and key in tuple(HOTKEYS[: len(question.alternatives)]):
            self.run(question.alternatives[HOTKEYS.index(key)].word)
        elif not self.prompt.text and key in tuple(HOTKEYS[: len(self.ways)]):
            self.take_way(self.ways[HOTKEYS.index(key)][0])
        else:
            self.prompt.press(key)

    def give_die(self, word: str) -> None:
        """A face or an answer was clicked."""
        if self.form:
            self.form.give_die(word)
            return
        if draft := self.draft:
            self.prompt.set(evolve(draft, answers=[*draft.answers, word]).line())
        else:
            self.prompt.set(word if self.refused else f"{self.prompt.text} {word}".strip())
        self.submit()

    def write(self, line: str) -> None:
        """Replace what is written. A filled form is saved in the history, and the referee is told so."""
        self._take_focus()
        self.show_form()
        old = self.prompt.text
        if old and old != line and (self.form.is_filled if self.form else old == self._left_form):
            self.prompt.remember(old)
            self.say(f"Form set aside. Up at the prompt brings back: {old}", "warn")
            self._set_aside = self.messages[-1]
        self.form, self._left_form = None, ""
        self.prompt.set(line)

    def take_way(self, line: str) -> None:
        if line.endswith(TO_EDIT):
            record, self.messages = self._host.record, []
            self.prompt.set(line.removesuffix(TO_EDIT) + record.entries[record.waiting_steps[0]].command)
        else:
            self.run(line)

    def paste(self, text: str) -> None:
        """Each whole line is a command; a refusal stops the rest. An unended last line stays to edit."""
        *lines, last = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self._leave_refusal(text[:1])
        for number, line in enumerate(lines, 1):
            self._insert(line)
            self.submit()
            if self._rest_of_paste is not None:
                self._rest_of_paste = "\n".join([*lines[number:], last])
                return
            if self.refused or self._quitting:
                if left := sum(bool(each.strip()) for each in (*lines[number:], last)):
                    self.say(
                        f"Stopped at line {number} of the paste; {counted(left, 'more line')} not run.", "bad"
                    )
                return
        self._insert(last)

    def go_on_pasting(self) -> None:
        """A long correction has finished, so the lines that were pasted after it can run."""
        rest, self._rest_of_paste = self._rest_of_paste, None
        if rest:
            self.paste(rest)

    def _insert(self, text: str) -> None:
        if self.form:
            for character in text:
                self.form.field.type(character)
            self.show_form()
        else:
            self.prompt.editor.insert(text)

    def submit(self) -> None:
        """Carry out what is written. A refusal keeps the text."""
        self.show_form()
        line, form = self._meant(self.prompt.text), self.form
        self.prompt.remember(line)
        self.prompt.set("")
        self.form = None
        if not self.run(line):
            self.prompt.set(line)
            self.form, self.refused, self._last_refused = form, True, line

    def run(self, line: str) -> bool:
        """Carry out a line, leaving what is written as it is. Returns whether it was accepted."""
        self._drop_old_news()
        self.refused, self._last_refused = False, ""
        before, reply = self._host.state, self._host.submit(line)
        self._rest_of_paste = "" if reply.goes_on else None
        self._quitting = isinstance(reply.request, Quit)
        if reply.refusal:
            # An open question stays in view beneath the refusal.
            self.say(reply.refusal.text(question=not self._host.question), "bad")
        elif reply.odds is not None:
            self.say(f"{line.strip()}: {whole_percentages(describe_odds(reply.odds))}")
        elif reply.notice and not reply.goes_on:
            self.say(reply.notice)
            if self._host.state is not before:
                self._of_last_step = self.messages[-1]
        if self._host.question and self.form:
            self.write("")
        self._replied(reply)
        return reply.error is None

    def open_form(self, command: type[Command] | None = None) -> "ActionForm | None":
        """The form of a command, or of the line as typed so far."""
        draft = self.draft
        if command and not (draft and draft.command is command):
            draft = Draft(command)
            self.write(command.verb if not self._host.question else self.prompt.text)
        if draft and not self._host.question:
            self._take_focus()
            self._drop_old_news()
            self.form, self.refused = self.form or self._form(draft), False
            self.show_form()
        return self.form

    def open_field(self, field: Parameter | None) -> None:
        """A field was clicked."""
        was_open = self.form is not None and self.form.field.parameter is field
        if form := self.open_form():
            form.open_parameter(field)
            if field and form.field.is_switch:
                form.draft.toggle(field)
            elif field is None and (was_open or not form.field.candidates()):
                self.submit()

    def pick_unit(self, label: str) -> None:
        """Put a unit into the action being written, or start the game's main action with it."""
        host = self._host
        attack = host.record.game.attacks.main
        draft = self.draft or (Draft(attack) if attack else None)
        if draft is None or host.question or (self.prompt.text.strip() and self.draft is None):
            self.prompt.editor.insert(f"{label}{'=' if host.question and host.question.dice else ' '}")
            return
        self.refused, self.messages = False, []
        needs_part = place_unit(draft, label, host.state, self.form.field.parameter if self.form else None)
        if needs_part or self.form:
            self.form = self._form(draft)
        if self.form and needs_part:
            self.form.open_parameter(needs_part)
            self.form.field.open(f"{label}.")
        self.prompt.set(draft.line() + (" " if self.form is None else ""))

    def show_form(self) -> None:
        """Show the form's command on the command line, so that the referee learns how to type it."""
        if self.form:
            self.prompt.set(self.form.draft.line())

    def _meant(self, line: str) -> str:
        """The line to run: `force` on its own adds that word to the line that was just refused."""
        insists = self._last_refused and line.strip().lower() == FORCE
        return f"{self._last_refused} {FORCE}" if insists else line

    def _form(self, draft: Draft) -> "ActionForm":
        # The first frame needs no form.
        from refconsole.tui.referee.action_form import ActionForm

        return ActionForm(draft, self._host, self.submit, self.open_field)

    def _enter(self) -> None:
        draft = self.draft
        bare_verb = draft is not None and len(tokens(self.prompt.text)) == 1
        if draft and bare_verb and any(each.required for each in draft.command.parameters()):
            self.open_form()
        else:
            self.submit()

    def _back_out(self, *, at_once: bool) -> None:
        if self.form and not at_once:
            self.show_form()
            self._left_form = self.prompt.text if self.form.is_filled else ""
            self.form = None
        elif at_once and not self.prompt.text and not self.form:
            self.say("To leave, type quit.")
        else:
            self.write("")

    def _starts_anew(self, key: str) -> bool:
        """Whether a key begins another line, instead of mending the refused one."""
        if not is_character(key) or key == " ":
            return False
        if not self._seen or self._host.question:
            return True
        word = last_word(self.prompt.text)[1]
        mends = not word or narrowed(self.prompt.completions()[0], word + key)
        return key.isalpha() and not mends and not self.form

    def _leave_refusal(self, key: str) -> None:
        """Clear a refused line if this key starts a new one, as the referee may have missed the refusal."""
        if self.refused and self._starts_anew(key):
            if not self._seen:
                self.messages[-1] = Span(
                    f"{quoted(self.prompt.text)} was refused: {self.messages[-1].text}", "bad"
                )
            self.form = None
            self.prompt.set("")
        elif self._seen and (self.refused or key == "escape"):
            self.messages = []
        elif self._seen:
            self.messages = [each for each in self.messages if each is not self._set_aside]
        self.refused = False
