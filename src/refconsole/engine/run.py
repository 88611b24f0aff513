"""This module runs an action until it ends, or until it asks a question that has no answer yet."""

from collections.abc import Callable

from refconsole.engine.action import Action
from refconsole.engine.board.state import S
from refconsole.engine.dice.answers import AnswerQueue, SignedDie
from refconsole.engine.dice.questions import Answer, Asked, Question
from refconsole.engine.model.log import ASIDE, LogEntry, Mark
from refconsole.engine.refusal import AgainstRules, Objection, Refusal
from refconsole.engine.rules.hiding import reveal_those_that_fought
from refconsole.engine.rules.performing import perform
from refconsole.engine.rules.victory import judge
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import labels_in


class Run(Table[S]):
    """A table after its rule. If that stopped at a `question`, it holds only what happened before."""

    question: Question | None = None
    answers: tuple[Answer, ...] = ()


def run_action(state: S, action: Action[S], queue: AnswerQueue, *, forced: bool = False) -> Run[S]:
    """Run an action on a copy of `state`. Raises `Refusal`."""

    def rule(table: Table[S]) -> None:
        if state.time_called and action.is_play:
            ending = "concession" if state.ruling and state.ruling.is_conceded else "finish"
            cure = f"To play on, undo the {ending}. Add force for one last action."
            table.against_rules(
                Objection("The game is over." if state.ruling else "Time has been called.", cure)
            )
        perform(table, action)

    typed = queue.unread
    try:
        return run_rule(state, rule, queue, forced=forced)
    except SignedDie as refusal:
        refusal.cure = action.modifier_advice or refusal.cure
        raise
    except AgainstRules as objection:
        # `force` is offered only where it would be enough.
        try:
            run_action(state, action, AnswerQueue(typed=typed), forced=True)
        except Refusal as refusal:
            raise Refusal(f"{objection.cause} {refusal.cause}", cure=refusal.cure) from None
        raise


def run_in_place(table: Table[S], action: Action[S]) -> None:
    """Run a whole action without copying the board. This is for a forecast, which never undoes or waits."""
    perform(table, action)
    table.enforce_rules()
    table.state.game.turns.tidy(table)
    reveal_those_that_fought(table)
    judge(table, table.state)
    table.events.clear()
    table.commands_run = 0


def run_rule(
    state: S,
    rule: Callable[[Table[S]], None],
    queue: AnswerQueue,
    *,
    forced: bool = False,
    judged: bool = True,
) -> Run[S]:
    """Run any rule on a copy of `state`.

    Pass `judged=False` while the board is only half set up, so that it is neither tidied nor given a result.
    """
    table = Run(state, queue, forced=forced)
    try:
        rule(table)
        table.enforce_rules()
        if table.spare_sides and (spare := queue.take_spare(table.spare_sides)):
            about = table.log[-1].units if table.log else ()
            table.say(f"The die ({spare}) was not needed.", gist=ASIDE, about=about)
        if judged:
            state.game.turns.tidy(table)
        queue.close()
        if judged:
            reveal_those_that_fought(table)
            judge(table, state)
    except Asked as asked:
        table.question = asked.question
    if table.broken_rules:
        text = f"Forced: {' '.join(table.broken_rules)}"
        table.log.append(LogEntry(text, labels_in(text, table.state.used_labels), mark=Mark.WAIVED))
    table.answers = tuple(queue.given)
    return table
