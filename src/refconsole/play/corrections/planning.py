"""What a correction starts from, and which later steps it must do again."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from math import inf

from attrs import evolve

from refconsole.commands.draft import ROLL, tokens
from refconsole.commands.force_list_commands import Import
from refconsole.commands.parse import parse
from refconsole.commands.step_commands import Delete, Skip
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.dice.answers import AnswerQueue, looks_like_dice
from refconsole.engine.dice.questions import Answer
from refconsole.engine.refusal import Refusal
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.attempt import Attempt
from refconsole.play.corrections.redoing import OldLine, Plan

_NOTATION = re.compile(r"[0-9]*d[0-9]")


class Planner:
    """For one position of a game. Each method raises `Refusal` for a step that cannot be corrected."""

    def __init__(
        self, record: Record, timeline: Timeline, line: Sequence[int], vocabulary: Vocabulary
    ) -> None:
        self._record = record
        self._timeline = timeline
        self._line = line
        self._vocabulary = vocabulary
        self._waiting = record.waiting_steps
        self._last_plan: tuple[Hashable, Plan] | None = None

    def _first_waiting(self) -> int:
        if not self._waiting:
            raise Refusal(
                "No correction is unfinished, so no step is waiting.", cure="To move the game on, type next."
            )
        return self._waiting[0]

    def after(self, step: int) -> Plan:
        return self._plan(self.place_of(step) + 1)

    def without(self, step: int) -> Plan:
        if step == 0:
            raise Refusal("Step 0 is the scenario's set-up.", cure="Change it with add, remove and set.")
        return self._plan(len(self._line) if step in self._waiting else self.place_of(step), step)

    def dropping(self, command: Delete | Skip) -> tuple[Plan, int | None]:
        """With the step that is dropped. For `skip all` that is None, as it drops whichever do not fit."""
        step = command.step if isinstance(command, Delete) else self._first_waiting()
        if command == Skip(all=True):
            return self.after(self._record.head), None
        return self.without(step), step

    def plan_of(self, attempt: Attempt) -> Plan:
        """The plan that an attempt is part of."""
        step = attempt.replaces
        return self.after(attempt.inserts_after or 0) if step is None else self.without(step)

    def amending(self, step: int, line: str, most_work: float = inf) -> tuple[Attempt, Sequence[Answer]]:
        """The corrected step, and those of the old step's answers that it keeps.

        An action whose workload is above `most_work` keeps none, since finding them would be slow.
        """
        if step in self._waiting[1:]:
            self.place_of(step)  # Refuses it, since only the first waiting step can be amended.
        plan, old = self.without(step), self._record.entries[step]
        state = plan.old_line.prepared(plan.state, step)
        if dice := _dice_alone(line):
            parsed = evolve(plan.old_line.attempt(step, plan.state).parsed, answers=dice)
        else:
            parsed = parse(line, state, self._vocabulary, after=f"amend {step}")
            if isinstance(parsed.command, Import) and f'"{parsed.command.file}"' in old.command:
                parsed = evolve(parsed, force_list=old.force_list)
        state.naming = evolve(state.naming, is_binding=str(parsed) == old.command)
        attempt = Attempt(
            parsed, state, amends=step, picks=tuple(each for each in old.answers if each.is_pick)
        )
        given = tuple(each for each in old.answers if not each.is_pick)
        kept = () if parsed.answers or attempt.action.workload > most_work else given

        def is_too_many(length: int) -> bool:
            try:
                attempt.run(AnswerQueue(kept[:length], old=attempt.picks))
            except Refusal:
                return True
            return False

        if not kept or not is_too_many(len(kept)):
            return attempt, kept
        return attempt, kept[: bisect_left(range(1, len(kept)), True, key=is_too_many)]

    def inserting(self, step: int, line: str) -> Attempt:
        plan = self.after(step)
        state = plan.old_line.prepared(plan.state)
        parsed = parse(line, state, self._vocabulary, after=f"insert {step}")
        return Attempt(parsed, state, inserts_after=step)

    def continuing(self, *, forced: bool) -> Attempt:
        step = self._first_waiting()
        plan = self.without(step)
        return plan.old_line.attempt(step, plan.state, forced=forced)

    def place_of(self, step: int) -> int:
        if step in self._line:
            return self._line.index(step)
        self._record.check_step(step)
        if step in self._waiting:
            raise Refusal(f"Step {step} is still waiting.", cure=f"First settle step {self._waiting[0]}.")
        cure = "The log shows each step's number."
        if (now := self._record.successor(step, self._line)) is not None:
            cure = f"A correction has made it step {now}."
        raise Refusal(f"Step {step} is not on this line of play.", cure=cure)

    def _plan(self, kept: int, leaving_out: int | None = None) -> Plan:
        # A preview asks for the same plan at every key.
        if self._last_plan is None or self._last_plan[0] != (kept, leaving_out):
            record, affected = self._record, (*self._line[kept:], *self._waiting)
            way_back = record.unfinished.way_back if record.unfinished else record.head
            plan = Plan(
                kept=kept,
                state=self._timeline.state_at(self._line[kept - 1]),
                later=tuple(record.entries[step] for step in affected if step != leaving_out),
                old_line=OldLine(record, self._timeline, self._vocabulary, (*affected, way_back)),
                way_back=way_back,
            )
            self._last_plan = (kept, leaving_out), plan
        return self._last_plan[1]


def _dice_alone(line: str) -> tuple[str, ...]:
    """The dice of a line that has only dice, such as `roll 5 2`. `roll 2d6` is a command, and has none."""
    first, *rest = tokens(line.lower()) or [""]
    if looks_like_dice(first):
        return (first, *rest)
    return tuple(rest) if first == ROLL and rest and not _NOTATION.match(rest[0]) else ()
