"""An action that is being carried out, and is not yet a step."""

from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import frozen

from refconsole.commands.force_list_commands import Import
from refconsole.commands.parse import ParsedCommand
from refconsole.engine.action import Action
from refconsole.engine.actions.importing import AddListed
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import AnswerQueue
from refconsole.engine.dice.questions import Answer, Question, Roll
from refconsole.engine.refusal import Refusal
from refconsole.engine.run import Run, run_action
from refconsole.journal.entries import Entry, Pending, packed
from refconsole.journal.record import digest_of
from refconsole.play.meaning import Meaning


@frozen(eq=False, repr=False)
class Attempt:
    parsed: ParsedCommand
    state: State
    """The board that it starts from."""
    actor: str | None = None
    """The player who gave the command. None is the referee."""
    amends: int | None = None
    inserts_after: int | None = None
    redoes: Entry[Any] | None = None
    """The old step that it does again, with that step's dice as far as they go."""
    receipt: str | None = None
    """The receipt of the declaration that it comes from, if it came from a phone."""
    meaning: Meaning | None = None
    """What it must mean, as it does an old step again."""

    picks: tuple[Answer, ...] = ()
    """The lots of the step that it amends, which fall the same way again."""

    @property
    def action(self) -> Action[Any]:
        if isinstance(self.parsed.command, Import):
            if self.parsed.force_list is None:
                raise Refusal("import works only as a step of its own.")
            return AddListed(found=self.parsed.force_list, owner=self.parsed.command.owner)
        if not isinstance(self.parsed.command, Action):
            raise Refusal(f"{self.parsed.command.verb} is not an action: it makes no step and rolls no dice.")
        return self.parsed.command

    @property
    def replaces(self) -> int | None:
        return self.redoes.step if self.redoes else self.amends

    @property
    def is_correction(self) -> bool:
        return self.replaces is not None or self.inserts_after is not None

    def queue(
        self, recorded: Sequence[Answer] = (), typed: Sequence[str] = (), rng: Random | None = None
    ) -> AnswerQueue:
        old = self.redoes.answers if self.redoes else self.picks
        return AnswerQueue(
            recorded, typed, rng, console_rolls=self.state.option("dice") == "console", old=old
        )

    def run(self, queue: AnswerQueue) -> Run[Any]:
        run = run_action(self.state, self.action, queue, forced=self.parsed.forced)
        if self.meaning:
            self.meaning.check(self.action, self.state, run)
        return run

    def as_entry(self, run: Run[Any], time: str) -> Entry[Any]:
        """Its step, not yet numbered. One that is done again keeps its old time."""
        time, receipt = (self.redoes.time, self.redoes.receipt) if self.redoes else (time, self.receipt)
        return Entry(
            0,
            None,
            time,
            str(self.parsed),
            run.answers,
            tuple(run.events),
            packed(run.log),
            self.replaces,
            self.actor,
            receipt,
            self.parsed.force_list,
        )

    def as_pending(self, answers: tuple[Answer, ...], question: Question) -> Pending:
        return Pending(
            command=str(self.parsed),
            answers=answers,
            key=question.key,
            prompt=question.prompt,
            amends=self.amends,
            actor=self.actor,
            inserts_after=self.inserts_after,
            redoes=self.redoes.step if self.redoes else None,
            receipt=self.receipt,
            force_list=self.parsed.force_list,
        )


@frozen(eq=False, repr=False)
class Waiting:
    """An attempt that has stopped at a question."""

    attempt: Attempt
    run: Run[Any]
    answers: tuple[Answer, ...]
    """The answers given so far, not counting dice that are reused from an old step."""


def watch_terms(queue: AnswerQueue) -> list[str]:
    """A list that gains a digest of each roll and choice, as a rule asks this queue for it.

    These "terms" show whether an action has the same odds and dice on another board.
    """
    terms: list[str] = []
    queue.on_asked = lambda asked: terms.extend(map(_term, asked))
    return terms


def _term(asked: Roll[Any] | Question) -> str:
    """The digest leaves out the prompt, which mentions things that change no odds, such as damage taken."""
    if isinstance(asked, Question):
        return digest_of(asked.key, *(alternative.word for alternative in asked.alternatives))
    return digest_of(asked.key, asked.unit, asked.dice, asked.chart())
