"""All that the action pane shows at one moment."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from refconsole.commands.draft import Draft
from refconsole.commands.parse import read_so_far
from refconsole.engine.questions import Question
from refconsole.engine.words import capital
from refconsole.session.console import Session
from refconsole.session.preview import Preview
from refconsole.session.scene import Scene
from refconsole.store.settings import Settings
from refconsole.tui.kit.keybar import key_name
from refconsole.tui.kit.lines import Span
from refconsole.tui.referee.desk import Desk
from refconsole.tui.referee.form import Form

_STEPS_WITH_A_TIP = 4


@frozen(kw_only=True)
class Showing:
    draft: Draft | None = None
    values: Mapping[str, Any] = Factory(dict)
    """Those of the draft's parameters that can be read."""
    form: Form | None = None
    preview: Preview = Factory(Preview)
    waiting: str = ""
    """The command whose question is open."""
    question: Question | None = None
    messages: Sequence[Span] = ()
    refused: bool = False

    def in_full(self) -> tuple[str, ...]:
        """Every sentence, for when the pane is too small for them."""
        preview, question = self.preview, self.preview.question
        asked = (question.prompt, *question.details) if question else ()
        answers = (f"{each.word}: {each.effect}" for each in question.alternatives) if question else ()
        told = (preview.error, *preview.sentences, *asked, *answers, *preview.hints)
        return tuple(filter(None, (*(message.text for message in self.messages), *told)))


def showing(
    session: Session, desk: Desk, scene: Scene, settings: Settings, *, form_has_keys: bool, unseen: str
) -> Showing:
    draft, waiting = desk.draft, session.play.waiting
    messages = list(desk.messages)
    if session.save_problem and not desk.refused:
        messages.insert(0, Span(session.save_problem, "bad"))
    if not draft and not waiting:
        messages += [Span(f"{unseen} …")] if unseen and not messages else []
        messages += _due(scene, settings)
    return Showing(
        draft=draft,
        values=read_so_far(draft, session.state) if draft else {},
        form=desk.form if form_has_keys else None,
        preview=desk.preview(),
        waiting=str(waiting.attempt.order) if waiting else "",
        question=session.question,
        messages=messages,
        refused=desk.refused,
    )


def _due(scene: Scene, settings: Settings) -> list[Span]:
    result = scene.state.result
    due = [Span(f"{capital(result)}.", "strong")] if result else []
    due += [Span(reminder, "warn") for reminder in scene.reminders]
    if not due or len(scene.record.entries) <= _STEPS_WITH_A_TIP:
        key = key_name(settings.key("actions"))
        due.append(Span(f"Type a command, click units in the roster, or press {key} for the forms.", "dim"))
    return due
