"""The queue as the referee or a deputy reads it and rules on it: each declaration, and what it would do."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from attrs import field, frozen

from refconsole.commands.seat_commands import Approve, Reject
from refconsole.engine.board.events import Scored
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import with_answers
from refconsole.engine.model.log import Mark
from refconsole.engine.odds import describe_odds, odds
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import labels_in
from refconsole.engine.text.words import listed
from refconsole.engine.views.digest import DigestEntry, digest
from refconsole.journal.entries import Declaration
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.seat import Seat
from refconsole.play.seats.trial import try_again

_BRANCHES = 64


@frozen(kw_only=True)
class QueueRow:
    number: int
    player: str
    command: str
    """The command, followed by its dice."""
    log: tuple[str, ...] = ()
    digest: tuple[DigestEntry, ...] = ()
    odds: dict[str, Fraction] = field(factory=dict)
    note: str = ""
    """What it still lacks, or what approving it means."""
    error: str = ""
    """Why approving it would send it back."""

    def as_json(self) -> dict[str, Any]:
        always = {
            "number": self.number,
            "player": self.player,
            "command": self.command,
            "log": list(self.log),
        }
        odds = {outcome: str(chance) for outcome, chance in self.odds.items()}
        if_any = {"odds": odds, "note": self.note, "error": self.error}
        return always | {key: value for key, value in if_any.items() if value}


def row_of(declarations: Declarations, declaration: Declaration, *, with_odds: bool = False) -> QueueRow:
    """The row may name hidden units. Odds are slow, so once dice are given they need `with_odds`."""
    state, number, player = declarations.play.state, declaration.number, declaration.player
    command = with_answers(declaration.command, declaration.answers)
    try:
        _, trial = declarations.check(declaration)
        attempt, run = declarations.on_whole_board(declaration, trial)
    except Refusal as refusal:
        return QueueRow(number=number, player=player, command=command, error=refusal.cause)
    chances: dict[str, Fraction] = {}
    if attempt.action.has_odds and (with_odds or not run.answers):
        with suppress(Refusal):
            chances = odds(state, attempt.action, forced=attempt.parsed.forced, budget=_BRANCHES)
    note = ""
    if declaration.asks:
        note = f"Waits for {state.name_of(declaration.asks)}. Approve it to answer for them."
    elif run.question:
        note = "The console rolls when you approve." if trial.console_rolls else "It has a question for you."
    scores = [event for event in run.events if isinstance(event, Scored)]
    told = [sentence for sentence in run.log if sentence.mark != Mark.PHASE] or list(run.log)
    return QueueRow(
        number=number,
        player=player,
        command=command,
        log=tuple(sentence.text for sentence in run.log),
        digest=digest(told, scores, state),
        odds=chances,
        note=note,
    )


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


N = TypeVar("N", bound=Numbered)


def chosen(queue: Sequence[N], command: Approve | Reject) -> Sequence[N]:
    """The items of the queue that an `approve` or `reject` names. Raises `Refusal` if there are none."""
    if not queue:
        raise Refusal("Nothing is waiting.")
    if command.number is None:
        return queue if isinstance(command, Approve) and command.all else queue[:1]
    if found := [each for each in queue if each.number == command.number]:
        return found
    raise Refusal(
        f"Number {command.number} is not waiting. The queue has {listed(str(each.number) for each in queue)}."
    )


def with_number_as_reason(queue: Sequence[Numbered], command: Reject) -> Reject:
    """In `reject 6 inches is too far`, the 6 is part of the reason unless a declaration has that number."""
    if command.reason and command.number not in (None, *(each.number for each in queue)):
        return Reject(reason=f"{command.number} {command.reason}")
    return command


def rejection(who: str, command: Reject) -> str:
    return f"{who} sent it back{': ' + command.reason if command.reason else '.'}"


def describe_row(state: State, row: QueueRow) -> str:
    odds = f"Odds: {describe_odds(row.odds)}." if row.odds else ""
    would = [f"It would go back: {row.error}"] if row.error else [*row.log, odds, row.note]
    return " ".join(filter(None, [f"{row.number} {state.name_of(row.player)}: {row.command}.", *would]))


def queue_of(declarations: Declarations, deputy: Seat) -> Iterator[QueueRow]:
    """As a deputy may read it, without any declaration that names a unit hidden from them."""
    for each in _in_view(declarations, deputy):
        said: tuple[str, ...] = ("It no longer fits the board.",)
        with suppress(Refusal):
            said = try_again(deputy, each.command, each.answers, declarations.play.vocabulary).said
        command = with_answers(each.command, each.answers)
        yield QueueRow(number=each.number, player=each.player, command=command, log=said)


def rule_on(declarations: Declarations, deputy: Seat, command: Approve | Reject) -> str:
    """Returns what to tell the deputy. It omits why one went back, which may reveal a hidden unit."""
    told, queue = [], _in_view(declarations, deputy)
    if isinstance(command, Reject) and not deputy.is_assistant:
        command = with_number_as_reason(queue, command)
    for each in chosen(queue, command):
        if isinstance(command, Reject):
            declarations.send_back(
                each, rejection("An assistant" if deputy.is_assistant else "A deputy", command)
            )
        elif not each.asks:
            declarations.approve(each, by_referee=False)
        seats = declarations.play.record.seats
        if any(
            other.receipt == each.receipt and (each.asks or not other.asks) for other in seats.declarations
        ):
            fate = "Left for the referee"
        else:
            went_back = any(closed.receipt == each.receipt for closed in seats.closed[-1:])
            fate = "Sent back" if went_back else "Approved"
        told.append(f"{fate}: {deputy.state.name_of(each.player)}, {each.command}.")
    return " ".join(told)


def _in_view(declarations: Declarations, deputy: Seat) -> list[Declaration]:
    if deputy.is_assistant:
        return declarations.waiting
    hidden = declarations.play.state.used_labels - deputy.state.used_labels
    return [
        each
        for each in declarations.waiting
        if not (each.asks or each.approved or each.is_assistants)
        and not labels_in(with_answers(each.command, each.answers), hidden)
    ]
