"""All that the action pane shows at one moment."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen

from refconsole.commands.draft import Draft
from refconsole.commands.parse import read_so_far
from refconsole.engine.dice.questions import Question
from refconsole.engine.text.words import capital, whole_percentages
from refconsole.host.host import Host
from refconsole.play.preview import Preview
from refconsole.play.view import GameView
from refconsole.system.settings import Settings
from refconsole.tui.referee.action_form import ActionForm
from refconsole.tui.referee.command_input import CommandInput
from refconsole.tui.referee.correction_walk import Way, standing, ways_to_go_on
from refconsole.tui.widgets.keybar import key_name
from refconsole.tui.widgets.lines import Span

_STEPS_WITH_A_TIP = 4


@frozen(kw_only=True, eq=False, repr=False)
class ActionPaneState:
    draft: Draft | None = None
    values: Mapping[str, Any] = field(factory=dict)
    """The values of the draft's parameters, as far as they can be read."""
    form: ActionForm | None = None
    preview: Preview = field(factory=Preview)
    waiting: str = ""
    """The command whose question is open."""
    question: Question | None = None
    messages: Sequence[Span] = ()
    unseen: str = ""
    """The start of the last result, where the log has no room for it."""
    due: Sequence[Span] = ()
    """Reminders and advice on what the referee should do next."""
    is_writing: bool = False
    step: int = 0
    refused: bool = False
    ways: Sequence[Way] = ()
    """What can be done about an unfinished correction."""

    @property
    def takes_dice(self) -> bool:
        """Whether a die could be given now, which it cannot to a line that only asks for odds."""
        return bool(self.waiting or (self.draft and self.draft.makes_step))

    @property
    def chosen_die(self) -> str:
        """The face that is highlighted in the form's list."""
        field = self.form.field if self.form else None
        return field.highlighted.word if field and not field.parameter and field.highlighted else ""

    def in_full(self) -> tuple[str, ...]:
        """Every sentence, for when the pane is too small for them."""
        preview, question = self.preview, self.preview.question
        asked = (question.prompt, *map(whole_percentages, question.details)) if question else ()
        answers = (f"{each.word}: {each.effect}" for each in question.alternatives) if question else ()
        told = (preview.error, *preview.warnings, *preview.sentences, *asked, *answers, *preview.hints)
        news = (*(message.text for message in self.messages), self.unseen, *(each.text for each in self.due))
        return tuple(filter(None, (*news, *told)))


def pane_state(
    host: Host,
    command_input: CommandInput,
    game_view: GameView,
    settings: Settings,
    *,
    form_has_keys: bool,
    unseen: str,
    to_move: str,
) -> ActionPaneState:
    draft, waiting = command_input.draft, host.play.waiting
    messages = list(command_input.messages)
    if host.save_problem and not command_input.refused:
        messages.insert(0, Span(host.save_problem, "bad"))
    if game_view.viewer.is_referee and not host.has_holder:
        messages.insert(1, Span(f"Press {key_name(settings.key('hold'))} to take over.", "strong"))
    is_idle = not draft and not host.question
    awaited = [Span(each, "accent") for each in host.awaited]
    return ActionPaneState(
        draft=draft,
        values=read_so_far(draft, host.state) if draft else {},
        form=command_input.form if form_has_keys else None,
        preview=command_input.preview(),
        waiting=str(waiting.attempt.parsed) if waiting else "",
        question=host.question,
        messages=messages,
        unseen=f"{unseen} …"
        if unseen and is_idle and not (messages or host.record.unfinished or host.state.result)
        else "",
        due=(standing(host) or [*awaited, *_due(game_view, settings, to_move)]) if is_idle else (),
        is_writing=bool(command_input.prompt.text or waiting),
        step=game_view.step,
        refused=command_input.refused,
        ways=() if command_input.prompt.text else ways_to_go_on(host),
    )


def _due(game_view: GameView, settings: Settings, to_move: str) -> list[Span]:
    result = game_view.state.result
    due = [Span(to_move, "bad")] if to_move else []
    if result:
        due += [
            Span(f"{capital(result)}.", "strong"),
            Span("Type score to read it out, or report to write it up.", "dim"),
        ]
    due += [Span(reminder, "warn") for reminder in game_view.reminders]
    if game_view.heading.advice and game_view.viewer.is_referee and not game_view.reminders:
        due.append(Span(game_view.heading.advice, "dim" if result else "warn"))
    if not due or game_view.step < _STEPS_WITH_A_TIP:
        key = key_name(settings.key("actions"))
        due.append(Span(f"Type a command, click units in the roster, or press {key} for the forms.", "dim"))
    return due
