"""One action on its way to becoming a step."""

from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import frozen

from refconsole.commands.parse import Order
from refconsole.engine.action import Action
from refconsole.engine.dialogue import Dialogue
from refconsole.engine.questions import Answer
from refconsole.engine.refusal import Refusal
from refconsole.engine.run import Run, run_action
from refconsole.engine.state import State


@frozen
class Attempt:
    order: Order
    state: State
    """The board that it starts from."""
    amends: int | None = None

    @property
    def action(self) -> Action[Any]:
        if not isinstance(self.order.command, Action):
            raise Refusal(f"{self.order.command.verb} is not an action: it makes no step and rolls no dice.")
        return self.order.command

    def dialogue(self, recorded: Sequence[Answer], typed: Sequence[str], rng: Random | None) -> Dialogue:
        return Dialogue(recorded, typed, rng, console_rolls=self.state.option("dice") == "console")

    def run(self, dialogue: Dialogue) -> Run[Any]:
        return run_action(self.state, self.action, dialogue, forced=self.order.forced)


@frozen
class Waiting:
    """An attempt that has stopped at a question."""

    attempt: Attempt
    run: Run[Any]
