"""Trying a declared action on the board that its player sees. This changes nothing and reveals no secret."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from attrs import frozen

from refconsole.commands.parse import ParsedCommand, parse
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.dice.questions import SPARE, Answer, Question
from refconsole.engine.model.log import Mark
from refconsole.engine.refusal import AgainstRules, Refusal
from refconsole.engine.run import Run
from refconsole.journal.record import digest_of
from refconsole.play.attempt import Attempt, watch_terms
from refconsole.play.seats.seat import Seat

_DIE = re.compile(r"(?:[^=]+=)?(?P<total>=)?(?P<number>[0-9]{1,6})")


@frozen
class Trial:
    attempt: Attempt
    run: Run[Any]
    terms: tuple[str, ...]
    typed_for: frozenset[str]
    """The units, other than the actors, whose questions the typed words answered."""
    console_rolls: bool
    """The action has stopped at dice that the console will roll once it is approved."""
    to_roll: str
    """The `?` or `??` with which the player asked the console to roll, if they did."""

    @property
    def question(self) -> Question | None:
        """The question that a player must still answer, if there is one."""
        return None if self.console_rolls else self.run.question

    @property
    def said(self) -> tuple[str, ...]:
        """The log so far, without results, standings or phases, which only the referee's board has right."""
        left_out = Mark.RESULT, Mark.STANDINGS, Mark.PHASE
        return tuple(each.text for each in self.run.log if each.mark not in left_out)


def try_out(
    seat: Seat,
    parsed: ParsedCommand,
    recorded: Sequence[Answer] = (),
    typed: Sequence[str] = (),
    rng: Random | None = None,
) -> Trial:
    """Run an action with these answers. The console rolls only if given `rng`. Raises `Refusal`."""
    attempt = Attempt(parsed, seat.state, seat.player)
    terms = watch_terms(queue := attempt.queue(recorded, typed, rng))
    try:
        run = attempt.run(queue)
    except Refusal as refusal:
        if seat.is_assistant:
            raise
        # A rule's advice is to use `force`, `undo` or `set`, and a player can use none of those.
        may_force = seat.is_deputy and isinstance(refusal, AgainstRules)
        raise Refusal(refusal.cause, cure="Add force to do it anyway." if may_force else "") from refusal
    asked_for = [word for word in typed if word.endswith("?")] if queue.waits_for_console else []
    if queue.waits_for_console and not all(word.endswith("?") for word in queue.unread):
        raise Refusal(
            "The console rolls only after approval, so give what follows its dice when you are asked."
        )
    # Who acts is among the terms, since a command that passes the turn does not name them.
    terms.insert(0, digest_of(*attempt.action.actors(seat.state)))
    to_roll = "??" if asked_for[1:] else "".join(asked_for)
    typed_for = frozenset(filter(None, queue.typed_for))
    return Trial(attempt, run, tuple(terms), typed_for, queue.waits_for_console, to_roll)


def try_again(seat: Seat, command: str, answers: Sequence[Answer], vocabulary: Vocabulary) -> Trial:
    """Like `try_out`, for a saved command. Raises `Refusal` if its words now name something else."""
    parsed = parse(command, seat.state, vocabulary)
    if str(parsed) != command:
        raise Refusal("Something that it names is no longer in the game.")
    return try_out(seat, parsed, answers)


def dice_among(words: Iterable[str]) -> list[Answer]:
    """The dice among typed words that no rule will read, so that they can be listed as discarded."""
    dice = filter(None, map(_DIE.fullmatch, words))
    return [Answer(SPARE, int(die["number"]), "table", total=bool(die["total"])) for die in dice]
