"""A rule can ask for a roll or a choice. These are the types of those questions, and of their answers."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import groupby, product
from typing import Any, Generic, Literal, TypeVar

from attrs import evolve, frozen
from msgspec import Struct

from refconsole.engine import limits
from refconsole.engine.dice.expression import D6, Dice
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import bracketed, listed, percent

R = TypeVar("R", bound=Hashable)
Giver = Literal["table", "console"]
_MOST_BANDS = 8


class Answer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One die, total or choice, as the journal keeps it."""

    key: str
    value: int | str
    by: Giver
    unit: str | None = None
    total: bool = False

    @property
    def is_pick(self) -> bool:
        """The console drew it by lot, so nobody could type it."""
        return self.by == "console" and isinstance(self.value, str)

    def __str__(self) -> str:
        return f"={self.value}" if self.total else str(self.value)


@frozen
class Throw(Generic[R]):
    """A roll as it fell. Rules branch on `result` alone, and quote the rest."""

    result: R
    total: int
    faces: tuple[int, ...] = ()
    """A subtracted die is negative."""
    bonus: int = 0
    givers: tuple[Giver, ...] = ()
    """Who rolled each face."""
    read_apart: bool = False
    is_flat: bool = False
    """There were no dice, only a number."""

    def __str__(self) -> str:
        """Such as `rolled 5+5+6 = 16`, `console rolled 4`, or `rolled 5+2 = 7 (the console rolled the 2)`."""
        return " ".join(filter(None, self.told))

    @property
    def told(self) -> tuple[str, str]:
        """How it was rolled, and what it showed."""
        if self.is_flat:
            return "no roll", ""
        givers = zip(self.faces, self.givers, strict=False)
        consoles = [str(abs(face)) for face, by in givers if by == "console"]
        if len(consoles) == len(self.faces) > 0:
            return "console rolled", self._working()
        remark = f"the console rolled the {listed(consoles)}" if consoles else ""
        return "rolled", self._working() + bracketed(remark)

    def _working(self) -> str:
        if self.read_apart:
            return " and ".join(map(str, self.faces))
        working = "".join(f"{term:+}" for term in (*self.faces, self.bonus) if term).removeprefix("+")
        return f"{working} = {self.total}" if self.faces and working != str(self.total) else str(self.total)


@frozen
class Band:
    """Neighbouring faces or totals that have the same result."""

    first: int
    last: int
    effect: str
    chance: Fraction

    def __str__(self) -> str:
        return f"{self.first}-{self.last}" if self.last > self.first else str(self.first)

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)


@frozen
class Chart:
    """What an open roll would do, for a screen to draw. With too many results it has no bands."""

    dice: Dice
    bands: tuple[Band, ...]
    of_totals: bool = False
    """True if the numbers in its bands are totals, and False if they are the faces of one die."""
    owners: str = ""
    """Whose rolls read like this, if several rolls are open."""
    takes_number: bool = True
    """False for a chart of totals once some of its faces have been given."""

    def __str__(self) -> str:
        """What each face or total would do, such as `1-4 miss 66.67%, 5-6 hit 33.33%`."""
        alike: dict[str, list[Band]] = {}
        for band in self.bands:
            alike.setdefault(band.effect, []).append(band)
        return ", ".join(
            f"{' or '.join(map(str, bands))} {effect} {percent(sum((b.chance for b in bands), Fraction(0)))}"
            for effect, bands in alike.items()
        )

    def word(self, number: int) -> str:
        """What to type to give one of the chart's numbers: a face as it is, or a total after `=`."""
        return f"={number}" if self.of_totals else str(number)


def _as_rolled(total: int) -> Any:
    return total


@frozen(eq=False, repr=False)
class Roll(Generic[R]):
    """A call for dice, with the table that turns them into a result."""

    key: str
    """Names the kind of roll. It is saved with each answer, so it must never change its meaning."""
    prompt: str
    dice: Dice = D6
    read: Callable[[int], R] = _as_rolled
    show: Callable[[R], str] = str
    keep: Callable[[Sequence[R]], R] | None = None
    """If set, each die is read by itself, and this picks the result that counts."""
    unit: str | None = None
    """Whose roll it is, so that `LABEL=6` can answer it. May name a part: `LABEL.PART`."""
    by_console: bool = False
    asks: str | None = None
    """The unit whose player rolls it, if that is not the one who acts."""
    title: str = ""
    """What to call it once it is rolled, if not by its unit or its key."""

    def from_faces(self, faces: Sequence[int], givers: Sequence[Giver] = ()) -> Throw[R]:
        terms = self.dice.signed(tuple(faces))
        total = sum(terms) + self.dice.bonus
        result = self.keep([self.read(face) for face in faces]) if self.keep else self.read(total)
        return Throw(result, total, terms, self.dice.bonus, tuple(givers), self.keep is not None, not faces)

    def said(self, throw: Throw[R]) -> str:
        """The sentence for a throw of this roll."""
        return f"{self.prompt}, {throw}: {self.show(throw.result)}."

    def from_total(self, total: int) -> Throw[R]:
        return Throw(self.read(total), total)

    def branches(self) -> list[tuple[Throw[R], Fraction]]:
        """For each different result, one throw that gives it, and its chance."""
        if self.dice.face_count > limits.ODDS_BRANCHES:
            raise Refusal(f"{self.dice} can fall in too many ways to work out exact odds.")
        throws: dict[R, Throw[R]] = {}
        ways: dict[R, int] = {}
        for throw, weight in self._weighted_throws():
            throws.setdefault(throw.result, throw)
            ways[throw.result] = ways.get(throw.result, 0) + weight
        whole = self.dice.all_ways
        return [(throws[result], Fraction(count, whole)) for result, count in ways.items()]

    def chance(self, wanted: Callable[[R], bool]) -> Fraction:
        return sum((chance for throw, chance in self.branches() if wanted(throw.result)), Fraction(0))

    def chart(self, faces: Sequence[int] = ()) -> Chart:
        """Where dice are read one by one, it shows what the next comes to together with these `faces`."""
        if faces and (keep := self.keep):
            so_far = [self.read(face) for face in faces]
            rest = Dice(self.dice.count - len(faces), self.dice.sides)
            together = evolve(self, dice=rest, read=lambda face: keep([*so_far, self.read(face)]))
            return Chart(self.dice, together._bands())
        # Only one added die can be charted by its faces. A subtracted one counts downwards.
        is_sum = len(self.dice.each) > 1 or self.dice.count < 0
        return Chart(self.dice, self._bands(), of_totals=is_sum and not self.keep)

    def _bands(self) -> tuple[Band, ...]:
        dice = self.dice
        if self.read is _as_rolled or dice.face_count > limits.ODDS_BRANCHES:
            return ()
        numbers = range(1, dice.sides + 1) if self.keep else range(dice.lowest, dice.highest + 1)
        runs = [(effect, list(run)) for effect, run in groupby(numbers, lambda n: self.show(self.read(n)))]
        if len({effect for effect, _ in runs}) > _MOST_BANDS:
            return ()
        if self.keep:
            # Results that count alike share their chance by the number of faces that give them.
            chances = {effect: Fraction(0) for effect, _ in runs}
            for throw, chance in self.branches():
                chances[self.show(throw.result)] += chance
            faces = Counter(effect for effect, run in runs for _ in run)
            shares = [chances[effect] * len(run) / faces[effect] for effect, run in runs]
        else:
            ways = dice.ways()
            shares = [Fraction(sum(ways[total] for total in run), sum(ways.values())) for _, run in runs]
        # One die is typed as its face, so its bands leave the bonus out.
        shift = dice.bonus if dice.each == (dice.sides,) else 0
        return tuple(
            Band(run[0] - shift, run[-1] - shift, effect, share)
            for (effect, run), share in zip(runs, shares, strict=True)
        )

    def _weighted_throws(self) -> list[tuple[Throw[R], int]]:
        if not self.keep:
            return [(self.from_total(total), ways) for total, ways in self.dice.ways().items()]
        # Faces that read alike are one case, which keeps several d20 quick.
        alike: dict[R, list[int]] = {}
        for face in range(1, self.dice.sides + 1):
            alike.setdefault(self.read(face), []).append(face)
        cases: dict[tuple[int, ...], int] = {(): 1}
        for _ in range(self.dice.count):
            grown: dict[tuple[int, ...], int] = {}
            for (faces, ways), group in product(cases.items(), alike.values()):
                case = tuple(sorted((*faces, group[0])))
                grown[case] = grown.get(case, 0) + ways * len(group)
            cases = grown
        return [(self.from_faces(faces), ways) for faces, ways in cases.items()]


def roll_to_reach(
    needs: int, key: str, prompt: str, reached: str, missed: str, *, unit: str | None = None, dice: Dice = D6
) -> Roll[bool]:
    return Roll(
        key, prompt, dice, lambda total: total >= needs, lambda hit: reached if hit else missed, unit=unit
    )


@frozen
class Alternative:
    """One answer to a choice, and what it would do."""

    word: str
    effect: str = ""


@frozen
class Question:
    """What an action is waiting for, ready to show."""

    key: str
    prompt: str
    alternatives: tuple[Alternative, ...] = ()
    dice: Dice | None = None
    """The dice of the roll that the next bare number goes to."""
    charts: tuple[Chart, ...] = ()
    """What each roll still open would do. The first is the one that the next bare number goes to."""
    sides: int = 0
    """How many sides the next die of that roll has."""
    asks: str | None = None
    """The unit whose player answers, if that is not the one who acts."""
    lead: str = ""
    """The prompt without its list of answers, or without how to type them, where it has either."""
    apart: tuple["Question", ...] = ()
    """Each open roll as a question of its own, where several are open and they ask other players."""

    @property
    def details(self) -> tuple[str, ...]:
        """The `charts` in words, a line each."""
        if any(chart.owners for chart in self.charts):
            return tuple(f"{chart.owners}: {str(chart) or chart.dice}" for chart in self.charts)
        return tuple(str(chart) for chart in self.charts if chart.bands)

    def effect_of(self, number: int, *, is_total: bool = False) -> str:
        """What the next roll does with this face or total, if its chart says."""
        bands = (band for chart in self.charts[:1] if chart.of_totals == is_total for band in chart.bands)
        return next((band.effect for band in bands if number in band.numbers), "")


class Asked(Exception):
    """Stops a rule at the first question that has no answer yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


SPARE = "spare"
"""The key of a die that was given for an attack that needed none."""


def with_answers(command: str, answers: Sequence[Answer]) -> str:
    given = [str(each) for each in answers if not each.is_pick]
    return f"{command} roll {' '.join(given)}" if given else command
