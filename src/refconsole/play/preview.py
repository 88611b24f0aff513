"""What a line would do, without doing it or rolling a die."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from fractions import Fraction

from attrs import evolve, field, frozen

from refconsole.commands import session_commands
from refconsole.commands.draft import clean_line
from refconsole.commands.force_list_commands import Export, Import
from refconsole.commands.parse import ParsedCommand, parse, parse_for_odds
from refconsole.commands.step_commands import (
    Amend,
    Bookmark,
    Continue,
    Delete,
    Goto,
    Insert,
    Skip,
    Uncomment,
    Undo,
)
from refconsole.engine.action import Action
from refconsole.engine.dice.answers import TooManyRolls
from refconsole.engine.dice.questions import Answer, Question
from refconsole.engine.odds import odds
from refconsole.engine.refusal import AgainstRules, Incomplete, Refusal
from refconsole.play.answer_lines import interruption, read_answers
from refconsole.play.attempt import Attempt
from refconsole.play.comments import commenting
from refconsole.play.corrections.messages import describe_forecast
from refconsole.play.corrections.redoing import Conflict, Plan, Redoing
from refconsole.play.corrections.undo import move_for
from refconsole.play.dispatch import ForceFiles, attempt_for
from refconsole.play.play import Play
from refconsole.play.seats.holds import refuse_to_pass_over

# A preview runs on every key, so it gives up on odds long before `odds` does.
_BRANCHES = 16
_STEPS_A_KEY = 100
_MOST_WORK = 500
"""An action with more units or rolls than this is not previewed."""
_TOO_LARGE = "This is too large to preview. Enter checks it, and carries it out."


@frozen(kw_only=True, eq=False, repr=False)
class Preview:
    refusal: Refusal | None = None
    read_as: str = ""
    """The line in its whole words, if it had a synonym or a loose form."""
    sentences: tuple[str, ...] = ()
    """What happens, as far as the answers go."""
    readings: tuple[str, ...] = ()
    question: Question | None = None
    console_rolls: bool = False
    """The console will answer the question."""
    odds: dict[str, Fraction] = field(factory=dict)
    hints: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """What it would do to other steps, or leave unsettled. These are the most important to show."""
    struck_out: Sequence[int] = ()
    """The steps that it would take back, or that would no longer fit."""
    is_partial: bool = False
    """Later steps are still to be checked. Each further preview of the line checks some more."""

    @property
    def error(self) -> str:
        return str(self.refusal or "")

    @property
    def incomplete(self) -> bool:
        """It is refused only because more must be typed."""
        return isinstance(self.refusal, Incomplete)

    @property
    def forceable(self) -> bool:
        """It is refused only because it is against the rules."""
        return isinstance(self.refusal, AgainstRules)


def _with_reading(parsed: ParsedCommand, opening: str, preview: Callable[[], Preview]) -> Preview:
    """Add the line's full wording to its preview, even if the rules refuse it."""
    try:
        found = preview()
    except Refusal as refusal:
        found = Preview(refusal=refusal)
    return evolve(found, read_as=opening + parsed.with_answers()) if parsed.is_reworded else found


class Previewer:
    """Previews lines for one game. It remembers how far it has checked the last correction."""

    def __init__(self, play: Play, files: ForceFiles) -> None:
        self._play, self._files = play, files
        self._forecast: tuple[Hashable, Redoing] | None = None
        self._conflict: tuple[Hashable, Conflict | None] = (None, None)

    def preview(self, line: str, *, rescuing: bool = False) -> Preview:
        """`rescuing` allows `save-as` while a question is open."""
        try:
            return self._of_line(clean_line(line), rescuing)
        except Refusal as refusal:
            return Preview(refusal=refusal)
        except Exception:
            # Submitting the line meets the same fault, and records it.
            return Preview(
                refusal=Refusal("This action runs into a fault in refconsole. Enter records the details.")
            )

    def conflict(self) -> Conflict | None:
        """Why the first waiting step of a correction does not fit the board as it now stands."""
        record = self._play.record
        if self._conflict[0] != (record.head, record.unfinished):
            redoing = Redoing(self._play.planner.after(record.head), skips=False)
            redoing.advance(0)
            self._conflict = (record.head, record.unfinished), redoing.stopped_at
        return self._conflict[1]

    def _of_line(self, line: str, rescuing: bool) -> Preview:
        play = self._play
        if line.startswith("#") or not (line or play.waiting):
            return Preview(question=play.question)
        if play.waiting and play.question:
            interrupting = interruption(line, play.question, play.vocabulary, rescuing=rescuing)
            if interrupting is Undo:
                return Preview(sentences=(f"Drops the action: {play.waiting.attempt.parsed}",))
            if interrupting is None:
                return self._of_attempt(play.waiting.attempt, *read_answers(line, play.waiting.answers))
        parsed = parse(line, play.state, play.vocabulary)
        return _with_reading(parsed, "", lambda: self._of_command(parsed))

    def _of_command(self, parsed: ParsedCommand) -> Preview:
        play = self._play
        match command := parsed.command:
            case Action() | Import() | Continue():
                refuse_to_pass_over(play, parsed)
                return self._of_attempt(*attempt_for(play, parsed, self._files))
            case Export():
                said = self._files.export(command, play.state, only_say=True)
                return Preview(sentences=(said[0],), warnings=tuple(said[1:]))
            case Bookmark() | Uncomment():
                change = commenting(play, command)
                return Preview(sentences=(change.will_do,), hints=(change.hint,) if change.hint else ())
            case session_commands.Odds():
                inner = parse_for_odds(command.command, play.state, play.vocabulary)
                return _with_reading(inner, "odds ", lambda: self._of_attempt(play.attempt(inner), (), ()))
            case Amend() | Insert():
                attempt, kept = attempt_for(play, parsed, self._files, _MOST_WORK)
                opening = f"{command.verb} {command.step} "
                return _with_reading(attempt.parsed, opening, lambda: self._of_attempt(attempt, kept))
            case Skip() | Delete():
                plan, step = play.planner.dropping(command)
                if step is None:
                    return self._with_forecast(Preview(), plan, None)
                drops = f"Drops {play.record.entries[step].name}."
                return self._with_forecast(Preview(sentences=(drops,), struck_out=(step,)), plan, step)
            case Undo():
                move = move_for(command, play.record, play.line)
                staying = set(play.record.line_to(move.record.head))
                struck_out = [step for step in play.line if step not in staying]
                return Preview(sentences=(f"Takes back {move}.",), struck_out=struck_out)
            case Goto():
                warning = move_for(command, play.record, play.line).warning
                return Preview(sentences=(command.summary(),), warnings=(warning,) if warning else ())
        return Preview(sentences=(command.summary(),))

    def _of_attempt(
        self, attempt: Attempt, recorded: Sequence[Answer] = (), typed: Sequence[str] | None = None
    ) -> Preview:
        queue = attempt.queue(recorded, attempt.parsed.answers if typed is None else typed)
        queue.most_rolls, run = _MOST_WORK, None
        with suppress(TooManyRolls):
            run = attempt.run(queue) if attempt.action.workload <= _MOST_WORK else None
        if run is None:
            return Preview(sentences=(_TOO_LARGE,), question=self._play.question)
        chances: dict[str, Fraction] = {}
        if run.question and not run.answers and attempt.action.has_odds:
            with suppress(Refusal):
                chances = odds(attempt.state, attempt.action, forced=attempt.parsed.forced, budget=_BRANCHES)
        found = Preview(
            sentences=tuple(sentence.text for sentence in run.log),
            readings=tuple(queue.readings),
            question=run.question,
            console_rolls=queue.waits_for_console,
            odds=chances,
            hints=tuple(run.hints),
            warnings=tuple(run.warnings),
        )
        if not attempt.is_correction:
            loss = self._play.warning_of_loss(attempt, run)
            return evolve(found, warnings=(loss,)) if loss else found
        plan = self._play.planner.plan_of(attempt)
        if attempt.amends is not None:
            old = self._play.record.entries[attempt.amends].name
            found = evolve(found, hints=(f"It replaces {old}.",))
        if run.question:
            warnings = ("Give its dice to see which later steps still fit.",) if plan.later else ()
            return evolve(found, warnings=warnings)
        change = attempt.replaces, attempt.inserts_after, str(attempt.parsed), run.answers
        return self._with_forecast(found, evolve(plan, state=run.state), change)

    def _with_forecast(self, found: Preview, plan: Plan, change: Hashable) -> Preview:
        record = self._play.record
        stamp = record.head, record.unfinished, change
        if self._forecast is None or self._forecast[0] != stamp:
            self._forecast = stamp, Redoing(plan, skips=True)
        redoing = self._forecast[1]
        redoing.advance(_STEPS_A_KEY)
        return evolve(
            found,
            warnings=tuple(describe_forecast(redoing)),
            struck_out=(*found.struck_out, *(conflict.entry.step for conflict in redoing.conflicts)),
            is_partial=redoing.is_paused,
        )
