"""What a step leaves behind: events, which change the board, and the entries of its log."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from refconsole.engine.text.words import counted, listed, signed


class Mark:
    """What an entry can be marked as. A game may add marks of its own: see `Bundle.highlights`."""

    TURN = "turn"
    PHASE = "phase"
    KILL = "kill"
    NOTE = "note"
    COMMENT = "comment"
    """A view adds it to a step's entries. It is never saved among them."""
    WAIVED = "waived"
    OBJECTIVE = "objective"
    RESULT = "result"
    UNSEEN = "unseen"
    """It stands in a viewer's log for an attack by a hidden unit."""
    STANDINGS = "standings"
    """It gives totals of points, so it is withheld while they include a hidden unit's."""


Sign = Literal[
    "result", "kill", "turn", "disabled", "harm", "objective", "forced", "gain", "arrival", "note",
    "comment", "miss", "plain", "quiet",
]  # fmt: skip
"""The kinds of entry in the log, the most important first."""

Shares = tuple[tuple[str, int | float], ...]
"""What was scored, under the name that each party had at the time."""

_SIGNS_OF_MARKS: Mapping[str, Sign] = {
    Mark.TURN: "turn",
    Mark.PHASE: "quiet",
    Mark.KILL: "kill",
    Mark.NOTE: "note",
    Mark.COMMENT: "comment",
    Mark.WAIVED: "forced",
    Mark.OBJECTIVE: "objective",
    Mark.RESULT: "result",
}


class Loss(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Points off one of a unit's tracks. The losses of one step are added up."""

    count: int
    nouns: tuple[str, str]
    """What one is called, and what several are."""
    left: int
    results: tuple[tuple[str, str], ...] = ()
    """What follows from it, each as a topic and a clause. Only the latest on a topic is still true."""


def describe_losses(losses: Sequence[Loss]) -> str:
    """Such as `8 points, 37 left; move drops to 2`."""
    counts = Counter[tuple[str, str]]()
    for loss in losses:
        counts[loss.nouns] += loss.count
    lost = listed(counted(count, *nouns) for nouns, count in counts.items())
    left = f", {losses[-1].left or 'none'} left" if len(counts) == 1 else ""
    results = dict(result for loss in losses for result in loss.results)
    return "; ".join([lost + left, *results.values()])


class Gist(
    Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False, tag_field="is", tag="news"
):
    """An entry at a glance. This kind stands alone, in its place among the others."""

    sign: Sign = "plain"
    outcome: str = ""
    """A few words, where the entry's own would be too many."""
    working: tuple[str, ...] = ()
    by: str = ""
    """Who tried."""
    die: tuple[str, str] | UnsetType = UNSET
    """A throw's `told`."""
    cause: str = ""
    """What heads the step, if its many rolls are summed up."""


class Aside(Gist, frozen=True, tag="aside"):
    """Working for the whole step."""


class Echo(Gist, frozen=True, tag="echo"):
    """It adds nothing to the rest of its step, or to the points in the margin. A digest leaves it out."""


class Fate(Gist, frozen=True, kw_only=True, tag="fate"):
    """What befell one unit. Fates lead their step, the worst first."""

    unit: str
    many: str = ""
    """The outcome for several `{units}` at once, such as what to take off the table."""
    title: str = ""
    """A word to put before the unit's outcome."""
    loss: Loss | UnsetType = UNSET


class Try(Fate, frozen=True, kw_only=True, tag="try"):
    """A roll at one unit. It is the working of that unit's fate. Its outcome shows if no fate follows."""


ASIDE, QUIET, ARRIVAL = Aside(), Gist("quiet"), Gist("arrival")


def no_effect(attempt: Try, on: str = "") -> Try:
    """The same try, as one that failed. `on` is the part that it was aimed at."""
    return replace(
        attempt, sign="miss", outcome=f"no effect on {on or attempt.unit}", many="no effect on {units}"
    )


def destroyed(unit: str) -> Fate:
    return Fate("kill", f"{unit} destroyed", unit=unit, many="remove {units}")


class LogEntry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One thing that happened. Its words are only for people: programs go by its other fields."""

    words: str = field(name="text")
    units: tuple[str, ...] = ()
    secret: bool = False
    mark: str = ""
    instead: "LogEntry | UnsetType" = UNSET
    """What a viewer reads in its place, if it names a unit that is hidden from them."""
    objective: int | UnsetType = UNSET
    """The index of the scenario's objective that it is about, which may be a secret one."""
    gist: Gist | Aside | Echo | Fate | Try | UnsetType = UNSET
    points: Shares = ()

    @property
    def text(self) -> str:
        """The entry as a whole sentence, such as `a1 is destroyed (red +6).`"""
        shares = ", ".join(f"{name} {signed(points)}" for name, points in self.points)
        return f"{self.words.removesuffix('.')} ({shares})." if shares else self.words

    @property
    def glance(self) -> Gist:
        """Its gist, with anything that the rule left out filled in."""
        gist = self.gist or Gist(_SIGNS_OF_MARKS.get(self.mark, "plain"))
        whole = self.words if self.mark in (Mark.NOTE, Mark.COMMENT) else self.words.removesuffix(".")
        return gist if gist.outcome else replace(gist, outcome=whole)

    def reworded(self, change: Callable[[str], str]) -> "LogEntry":
        gist = self.gist and replace(
            self.gist, outcome=change(self.gist.outcome), working=tuple(map(change, self.gist.working))
        )
        return replace(self, words=change(self.words), gist=gist)


def begins_turn(log: Iterable[LogEntry]) -> bool:
    return any(sentence.mark == Mark.TURN for sentence in log)


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False, tag_field="event"):
    """An outcome, so `apply` runs no rule and rolls no dice. Its tag is saved, and never changes meaning."""

    opens_turn: ClassVar[bool] = False
    """What follows it in its step belongs to a new turn."""

    def apply(self, state: Any) -> None:
        """Change the state as this event says. An event that is only a record changes nothing."""

    def ends(self, state: Any) -> tuple[str, ...]:
        """The turn, phase or round that this event ends on the board before it, by each name that it has.

        A step that a correction does again must end the same one.
        """
        return ()

    @property
    def harmed(self) -> str | None:
        """The unit that this event harms, if any. Players see the harm even if they may not see its cause."""
        return None
