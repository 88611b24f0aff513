"""Where `undo`, `redo` and `goto` take a game. A whole correction counts as one step back."""

from collections.abc import Sequence

from attrs import define, evolve, field
from msgspec.structs import replace

from refconsole.commands.step_commands import Goto, Redo, Undo
from refconsole.engine.model.log import begins_turn
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import listed
from refconsole.journal.entries import Corrections, Unfinished
from refconsole.journal.record import Record
from refconsole.play.corrections.messages import WAYS_OUT, describe_giving_up, describe_waiting


@define(eq=False, repr=False)
class Move:
    """A way through the journal, which is tried before it is taken."""

    record: Record
    """A copy of the game's record, which it changes."""
    steps: list[int] = field(factory=list)
    """The single steps that it passes, oldest first."""
    corrections: int = 0
    warning: str = ""

    def __str__(self) -> str:
        passed = []
        if count := self.corrections:
            passed.append("the whole correction" if count == 1 else f"{count} whole corrections")
        if steps := self.steps:
            first, last = (self.record.entries[step].name for step in (steps[0], steps[-1]))
            passed.append(first if len(steps) == 1 else f"{len(steps)} steps, from {first} to {last}")
        return listed(passed)

    def back(self, most: int) -> None:
        record = self.record
        for _ in range(most):
            made, undone = record.corrections.made, record.corrections.undone
            if made and made[-1].after == record.head:
                last = replace(made[-1], waiting=record.waiting_steps, tip=record.tip)
                record.corrections, record.unfinished = Corrections(made[:-1], (*undone, last)), None
                record.go_to(last.before)
                self.corrections += 1
            elif record.head:
                self.steps.append(record.head)
                record.head = record.entries[record.head].parent or 0
            else:
                break
        self.steps.reverse()

    def forward(self, most: int) -> None:
        record, ahead = self.record, None
        for _ in range(most):
            made, undone = record.corrections.made, record.corrections.undone
            if undone and (last := undone[-1]).before == record.head:
                record.corrections = Corrections((*made, replace(last, waiting=(), tip=0)), undone[:-1])
                record.unfinished = Unfinished(last.waiting, last.before) if last.waiting else None
                record.tip, ahead = last.tip, None
                record.go_to(last.after)
                self.corrections += 1
                continue
            ahead = ahead or (step for step in record.line_to(record.tip) if step > record.head)
            if (step := next(ahead, None)) is None:
                return
            self.steps.append(step)
            record.head = step

    def jump(self, step: int) -> None:
        """Go straight to a step. Only the corrections that led to it can still be undone whole."""
        record, line = self.record, set(self.record.line_to(step))
        made = (each for each in record.corrections.made if each.after in line and each.before not in line)
        record.corrections = Corrections(tuple(made))
        if record.unfinished and record.unfinished.way_back != step:
            self.warning = describe_giving_up(record.unfinished)
        record.unfinished = None
        record.go_to(step)


def move_for(command: Undo | Redo | Goto, record: Record, line: Sequence[int]) -> Move:
    move = Move(evolve(record))
    match command:
        case Goto():
            record.check_step(command.step)
            move.jump(command.step)
            return move
        case Redo():
            move.forward(command.count)
        case Undo(step=None, turn=False):
            move.back(command.count)
        case Undo():
            move.steps = list(line[_last_kept(command, record, line) + 1 :])
            move.jump(line[-len(move.steps) - 1])
    if not (move.steps or move.corrections):
        raise Refusal(f"There is nothing to {command.verb}.")
    return move


def _last_kept(undo: Undo, record: Record, line: Sequence[int]) -> int:
    """The place on the line of the step that `undo to` or `undo turn` goes back to."""
    if undo.count != 1 or (undo.turn and undo.step is not None):
        raise Refusal("Use one of undo N, undo turn and undo to STEP.")
    if record.unfinished:
        raise Refusal(describe_waiting(record.unfinished), cure=f"Type {WAYS_OUT}.")
    if len(line) == 1:
        raise Refusal("There is nothing to undo.")
    if undo.step is not None:
        if undo.step not in line[:-1]:
            raise Refusal(
                f"Step {undo.step} is not an earlier step of this line of play. goto reaches any step."
            )
        return line.index(undo.step)
    # With nothing done yet this turn, it goes back to the start of the one before.
    kept = len(line) - 2
    while kept and not begins_turn(record.entries[line[kept]].log):
        kept -= 1
    return kept
