"""A rule does everything through its `Table`: it asks for rolls and choices, emits events and logs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, Protocol, Self, TypeVar

from attrs import evolve
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from refconsole.engine.dice.expression import Amount
from refconsole.engine.dice.questions import Alternative, Question, R, Roll, Throw
from refconsole.engine.model.log import Event, Gist, LogEntry, Mark, Shares
from refconsole.engine.refusal import AgainstRules, Objection, Refusal
from refconsole.engine.text.label_lists import labels_in
from refconsole.engine.text.words import listed


class AnyBoard(Protocol):
    """All that a table needs of a board. The board names its game, so nothing here can name the board."""

    units: dict[str, Any]
    used_labels: set[str]
    hidden: set[str]

    def copy(self) -> Self: ...


B = TypeVar("B", bound=AnyBoard)
T = TypeVar("T")


class Answers(Protocol):
    """Whoever answers a rule: the referee, a record, or the search for odds."""

    def throws(self, rolls: Sequence[Roll[R]]) -> Iterator[Throw[R]]: ...

    def choice(self, choice: Question) -> str: ...

    def pick(self, key: str, prompt: str, words: Sequence[str]) -> str:
        raise Refusal(f"That depends on a lot: {prompt}")

    def has_more(self) -> bool:
        return False

    def may_repeat(self, key: str) -> None:
        return


class Table(Generic[B]):
    """One run of one rule, on its own copy of the state."""

    def __init__(self, state: B, answers: Answers, *, forced: bool = False) -> None:
        self.state = state.copy()
        self.forced = forced
        self.events: list[Event] = []
        self.log: list[LogEntry] = []
        self.hints: dict[str, None] = {}
        self.warnings: list[str] = []
        self.broken_rules: dict[str, None] = {}
        self.spare_sides = 0
        self.in_setup = False
        """The rule runs as one of a scenario's `setup` lines, before play."""
        self.within: tuple[str, ...] = ()
        """The titles of the tables and reminders whose commands are under way, the innermost last."""
        self.commands_run = 0
        self.is_out_of_sight = False
        """A secret table or reminder is under way."""
        self._answers = answers
        self._is_asking = False

    def emit(self, *events: Event) -> None:
        """Record outcomes. `state` shows them at once."""
        for event in events:
            event.apply(self.state)
            self.events.append(event)

    def say(
        self,
        words: str,
        mark: str = "",
        *,
        gist: Gist | UnsetType = UNSET,
        points: Shares = (),
        about: Iterable[str] = (),
        secret: bool = False,
        without: tuple[str, str] | None = None,
        objective: int | UnsetType = UNSET,
    ) -> None:
        """Make an entry in the log. It is about each label in its words, and any more in `about`.

        `without` is one of those labels, and what to tell a viewer who may not know of that unit.
        `objective` is the place of the scenario's objective that it tells of.
        """
        units = tuple(dict.fromkeys((*labels_in(words, self.state.used_labels), *about)))
        instead: LogEntry | UnsetType = UNSET
        if without:
            unseen, told = without
            named = (*labels_in(told, self.state.used_labels), *(each for each in units if each != unseen))
            bare = gist and replace(gist, working=(), by="", die=UNSET)
            instead = LogEntry(told, tuple(dict.fromkeys(named)), mark=mark, gist=bare)
        self.log.append(LogEntry(words, units, secret, mark, instead, objective, gist, points))

    def say_apart(
        self, labels: Sequence[str], words: Callable[[list[str]], str], gist: Gist | UnsetType = UNSET
    ) -> None:
        """Make one entry for the units in view, which players may read, and another for the hidden."""
        for hidden in (False, True):
            if group := [label for label in labels if (label in self.state.hidden) == hidden]:
                self.say(words(group), gist=gist, about=group)

    def hint(self, text: str) -> None:
        """Tell the referee something in the preview only, such as a range to check."""
        self.hints.setdefault(text)

    def warn(self, text: str) -> None:
        """Like `hint`, for something that matters more than what the action does. The reply repeats it."""
        self.warnings.append(text)

    def against_rules(self, *reasons: str) -> None:
        """Note each rule that the action breaks, in a whole sentence. The caller carries on as if forced.

        Without `force`, the action is refused with all its objections before any question is asked.
        """
        self.broken_rules |= dict.fromkeys(reasons)

    def enforce_rules(self) -> None:
        if self.broken_rules and not self.forced:
            cures = (reason.cure for reason in self.broken_rules if isinstance(reason, Objection))
            raise AgainstRules(" ".join(self.broken_rules), cure=next(cures, "Add force to do it anyway."))

    def roll(self, roll: Roll[R]) -> Throw[R]:
        return next(self.roll_each([roll]))

    def roll_each(self, rolls: Sequence[Roll[R]]) -> Iterator[Throw[R]]:
        """Ask for several rolls as one question, answered in any order.

        Take the throws one at a time, so that odds need not branch on those after `settle`.
        """
        if rolls:
            self.enforce_rules()
        if self.within:
            rolls = [evolve(roll, prompt=self._titled(roll.prompt)) for roll in rolls]
        return self._ask(lambda: self._answers.throws(rolls))

    def number(
        self, amount: Amount, key: str, prompt: str, low: int, high: int, unit: str | None = None
    ) -> tuple[int, str]:
        """Roll an amount if it is dice, and keep it within the limits.

        Returns the number and, for dice, their working, such as `2d6, rolled 3+4 = 7`.
        """
        if isinstance(amount, int):
            return amount, ""
        throw = self.roll(Roll[int](key, prompt, amount, unit=unit))
        return max(low, min(high, throw.total)), f"{amount}, {throw}"

    def choose(
        self, key: str, prompt: str, alternatives: Iterable[Alternative], asks: str | None = None
    ) -> str:
        """Ask for a choice. `asks` is the unit whose player chooses, if that is not the one who acts."""
        self.enforce_rules()
        lead, offered = self._titled(prompt), tuple(alternatives)
        words = listed((each.word for each in offered), "or")
        choice = Question(key, f"{lead} ({words})", offered, asks=asks, lead=lead)
        return self._ask(lambda: self._answers.choice(choice))

    def pick(self, key: str, prompt: str, words: Sequence[str]) -> str:
        """Have the console draw one of the words by lot. A correction draws the same one again."""
        self.enforce_rules()
        return self._ask(lambda: self._answers.pick(key, self._titled(prompt), words))

    def _titled(self, prompt: str) -> str:
        """The referee did not type the command that asks, so its question says where it comes from."""
        return f"{self.within[-1]}: {prompt}" if self.within else prompt

    def _ask(self, ask: Callable[[], T]) -> T:
        # Left set if an answer is refused, which `try_within` must not take for the rule's own refusal.
        self._is_asking = True
        answer = ask()
        self._is_asking = False
        return answer

    def try_within(self, title: str, rule: Callable[[], None], *, forced: bool) -> Refusal | None:
        """Run another rule as part of this one. If it is refused it leaves no trace, and this returns why."""
        self.enforce_rules()
        before, events, entries = self.state.copy(), len(self.events), len(self.log)
        was_out_of_sight = self.is_out_of_sight
        outer = self.forced, self.broken_rules, self.spare_sides, self.within
        self.forced, self.broken_rules, self.within = forced, {}, (*self.within, title)
        try:
            rule()
            self.enforce_rules()
        except Refusal as refusal:
            if self._is_asking:
                raise
            self.state.__dict__, self.is_out_of_sight = before.__dict__, was_out_of_sight
            del self.events[events:], self.log[entries:]
            return refusal
        finally:
            self.forced, self.broken_rules, self.spare_sides, self.within = outer
        return None

    @contextmanager
    def out_of_sight(self, is_secret: bool) -> Iterator[None]:
        """Keep what is logged meanwhile from the players, but for a loss, which they see on the table."""
        first, outer = len(self.log), self.is_out_of_sight
        self.is_out_of_sight |= is_secret
        # Left set if the rule stops at a question, which is then for the referee alone.
        yield
        self.is_out_of_sight = outer
        for place, entry in enumerate(self.log[first:] if is_secret else (), first):
            if entry.mark != Mark.KILL:
                self.log[place] = replace(entry, secret=True, instead=UNSET)

    def has_more_answers(self) -> bool:
        """Whether answers are already waiting, for a rule that may go on but need not."""
        return not self.within and self._answers.has_more()

    def may_repeat(self, key: str) -> None:
        """Say that the rule may go round again from the roll with this key, with new answers each time."""
        self._answers.may_repeat(key)

    def needs_no_die(self, sides: int = 6) -> None:
        """This single attack has no roll, so one die typed for it is noted instead of refused."""
        self.spare_sides = sides

    def settle_over(
        self,
        rolls: Iterable[Roll[R]],
        tally: int,
        step: Callable[[int, R], int],
        outcome: Callable[[int], str],
    ) -> None:
        """`settle` for many rolls still to be made, where each only moves one number, such as points left.

        Odds follow that number, and need not run the rule down every branch.
        """

    def settle(self, outcome: str) -> None:
        """Say what becomes of the named target, as early as it is known. Odds stop here; play goes on."""
