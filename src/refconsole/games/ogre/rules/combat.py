"""Resolving attacks on the combat table. One die is read for the target and for each of its riders."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from attrs import frozen
from msgspec.structs import replace

from refconsole.engine.board.events import Attacked
from refconsole.engine.dice.expression import D6, Dice
from refconsole.engine.dice.questions import Roll, Throw
from refconsole.engine.model.log import Try, no_effect
from refconsole.engine.parameter import Ref
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.games.ogre.model.game_data import CERTAIN, HOPELESS, Result, Rules
from refconsole.games.ogre.model.piece import Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Track, Weapon
from refconsole.games.ogre.rules.damage import (
    Cause,
    amount,
    destroy,
    disable,
    feature_data,
    feature_outcome,
    hit_feature,
    is_down,
    lose,
)
from refconsole.games.ogre.rules.who_may_act import is_finished

Outcome = Literal["destroyed", "disabled", "damaged", "none"]
_FACES = range(1, D6.sides + 1)
_STEP_DOWN: dict[Result, Result] = {"X": "D", "D": "NE", "NE": "NE"}


@frozen(eq=False, repr=False)
class Ruling:
    """The referee's ruling on one attack. Positive numbers favor the attacker."""

    shift: int = 0
    die: int = 0

    def __bool__(self) -> bool:
        return bool(self.shift or self.die)

    def __str__(self) -> str:
        return " and ".join(f"{name} {by:+}" for name, by in (("shift", self.shift), ("die", self.die)) if by)

    def applied(self, rules: Rules, column: str) -> tuple[str, str]:
        """The column after the shift, and the words that the log adds to the working to explain it."""
        # The odds beyond each end of the table count as one column (house).
        columns = [HOPELESS, *(name for _, _, name in rules.ladder), CERTAIN]
        column = columns[max(0, min(columns.index(column) + self.shift, len(columns) - 1))]
        shifted = f": {odds_name(column)}" if self.shift else ""
        return column, f", ruling {self}{shifted}" if self else ""


@frozen(eq=False, repr=False)
class Exposure:
    """What one attack can do to one unit: its column of the table, and how results are read."""

    label: str
    column: str = CERTAIN
    sums: str = ""
    """What leads up to the odds in a sentence, such as `4+4 = 8 against 4: `."""
    versus: str = ""
    """The same in short, such as `8 v 4`."""
    reading: str = ""
    """The odds in words, if the column's name is not all that there is to say."""
    track: Track | None = None
    """If set, an X takes `loss` from this track, and not the whole unit."""
    loss: int = 1
    deadly: bool = False
    """A D counts as an X."""
    glancing: bool = False
    """An X counts as a D, and a D as nothing."""
    lowest_hit: int = 0
    modifier: int = 0
    """What the referee adds to the die."""
    beside: tuple[str, ...] = ()
    """The infantry groups that defend together with it."""

    @property
    def needs_die(self) -> bool:
        return self.column not in (CERTAIN, HOPELESS)

    @property
    def odds(self) -> str:
        return self.reading or odds_name(self.column)

    def die(self, state: Board, face: int) -> int:
        return face + self.modifier - self.stealth(state)

    def result(self, state: Board, face: int) -> Result:
        die = self.die(state, face)
        is_short = self.needs_die and die < self.lowest_hit
        result: Result = "NE" if is_short else read_table(state.rules, self.column, die)
        if self.glancing:
            result = _STEP_DOWN[result]
        if result == "D" and self.deadly:
            return "X"
        return "NE" if result == "D" and self.shrugs_off_d(state) else result

    def stealth(self, state: Board) -> int:
        return state.profile(self.label).stealth

    def shrugs_off_d(self, state: Board) -> bool:
        return self.track is not None or state.units[self.label].kind == "train"

    def toll(self, state: Board, result: Result) -> tuple[Track, int] | None:
        """The track and the points that a result takes. None if the result applies to the whole unit."""
        if self.track:
            return self.track, self.loss if result == "X" else 0
        return ("squads", 1) if result == "D" and state.units[self.label].kind == "infantry" else None

    def outcome(self, state: Board, result: Result, scope: Scope = "turn") -> Outcome:
        unit = state.units[self.label]
        if result == "NE" or unit.gone:
            return "none"
        toll = self.toll(state, result)
        if toll is None:
            return "destroyed" if result == "X" or is_down(state, self.label, scope) else "disabled"
        if self.beside:
            return "damaged"
        track, loss = toll[0], min(toll[1], unit.left(toll[0]))
        if not loss:
            return "none"
        is_weapon, after = track in state.rules.parts, replace(unit, **{track: unit.left(track) - loss})
        return "destroyed" if is_weapon or is_finished(state, after) else "damaged"

    def effect(self, state: Board, result: Result, scope: Scope) -> str:
        outcome = self.outcome(state, result, scope)
        if outcome == "damaged" and (toll := self.toll(state, result)):
            unit = state.units[self.label]
            return f"{amount(state, toll[0], min(toll[1], unit.left(toll[0])), unit)} lost"
        return "no effect" if outcome == "none" else outcome


class FeatureExposure(Exposure):
    """What one attack can do to a town, a forest or a bridge."""

    def stealth(self, state: Board) -> int:
        return 0

    def shrugs_off_d(self, state: Board) -> bool:
        return not feature_data(state, self.label).takes_damage

    def toll(self, state: Board, result: Result) -> tuple[Track, int] | None:
        return None

    def outcome(self, state: Board, result: Result, scope: Scope = "turn") -> Outcome:
        return feature_outcome(state, self.label, result)


@frozen(eq=False, repr=False)
class Strike:
    """The part of an attack that one die settles: one target, with any riders."""

    kind: str
    lead: str
    """Who attacks what, such as `hvy1 at gev1`."""
    cause: Cause
    target: Exposure
    riders: tuple[Exposure, ...] = ()
    where: str = ""
    """Such as ` in town`."""
    by: str = ""
    title: str = ""
    """The attacker, or else the kind of attack, as the log's digest gives it."""
    weapons: tuple[Weapon, ...] = ()
    roller: str = ""
    """The name by which the referee can give its die, as in `hvy1=6`, if that is not the target's."""

    @property
    def exposures(self) -> tuple[Exposure, ...]:
        return (self.target, *self.riders)

    @property
    def needs_die(self) -> bool:
        return any(exposure.needs_die for exposure in self.exposures)

    def results(self, state: Board, face: int) -> tuple[Result, ...]:
        return tuple(exposure.result(state, face) for exposure in self.exposures)

    def odds(self, state: Board) -> str:
        stealth = self.target.stealth(state)
        return self.target.odds + (f", die -{stealth}" if stealth and self.target.needs_die else "")

    def working(self, state: Board) -> str:
        return f"{self.lead}{self.where}, {self.target.sums}{self.odds(state)}"

    def roll(self, state: Board) -> Roll[tuple[Result, ...]]:
        def show(results: tuple[Result, ...]) -> str:
            target, *riders = (
                exposure.effect(state, result, self.cause.scope)
                for exposure, result in zip(self.exposures, results, strict=True)
            )
            return target + "".join(
                f" ({rider.label} {effect})" for rider, effect in zip(self.riders, riders, strict=True)
            )

        riders = "".join(f"; rider {rider.label}, {rider.sums}{rider.odds}" for rider in self.riders)
        return Roll(
            self.kind,
            self.working(state) + riders,
            read=lambda face: self.results(state, face),
            show=show,
            unit=self.roller or self.target.label,
        )


def odds_name(column: str) -> str:
    return {CERTAIN: "automatic", HOPELESS: "hopeless odds"}.get(column, column)


def read_table(rules: Rules, column: str, die: int) -> Result:
    """A modified die under 1 does nothing, and one over 6 is a 6 (house)."""
    if column in (CERTAIN, HOPELESS):
        return "X" if column == CERTAIN else "NE"
    return rules.combat.columns[column][min(die, D6.sides) - 1] if die > 0 else "NE"


def resolve(table: Table[Board], strikes: Sequence[Strike], *, settles: bool = True) -> None:
    """Ask for all the dice as one question, and then carry out each strike.

    If `settles` is true, the first strike is at the named target, and gives the action's outcome.
    """
    state = table.state
    throws = table.roll_each([strike.roll(state) for strike in strikes if strike.needs_die])
    for place, strike in enumerate(strikes):
        throw = next(throws) if strike.needs_die else None
        face = throw.total if throw else 0
        outcome = strike.target.outcome(state, strike.target.result(state, face), strike.cause.scope)
        _carry_out(table, strike, throw or Throw((), 0, is_flat=True))
        if settles and not place:
            table.settle(outcome)


def inflict(table: Table[Board], exposure: Exposure, result: Result, cause: Cause, face: int = 0) -> None:
    state, label = table.state, exposure.label
    if label in state.features:
        hit_feature(table, label, result)
        return
    if result == "NE" or state.units[label].gone:
        return
    if toll := exposure.toll(state, result):
        lose(table, _pick_squad(table, (label, *exposure.beside)) if exposure.beside else label, *toll, cause)
    elif result == "D":
        disable(table, label, cause)
    else:
        column = state.rules.combat.columns.get(exposure.column, ())
        hulk = bool(column) and "X" not in column[: max(0, min(exposure.die(state, face), D6.sides) - 1)]
        for each in (label, *exposure.beside):
            destroy(table, each, cause, hulk=hulk)


def record(table: Table[Board], kind: str, cause: Cause, label: str, outcome: str, chance: Fraction) -> None:
    """Journal an attack that does not use the combat table. Any outcome but `none` is a hit."""
    table.emit(Attacked(kind, cause.by, label, chance, outcome, outcome != "none"))


def record_try(
    table: Table[Board], roll: Roll[bool], hit: bool, cause: Cause, label: str, success: str
) -> None:
    """`record` for a roll that either hits or misses."""
    record(table, roll.key, cause, label, success if hit else "none", roll.chance(bool))


def hit_surely(
    table: Table[Board], kind: str, cause: Cause, hit: Exposure, chance: Fraction = Fraction(1)
) -> None:
    """Carry out an X that needs no roll on the combat table."""
    outcome = hit.outcome(table.state, "X")
    record(table, kind, cause, hit.label, outcome, chance)
    table.settle(outcome)
    inflict(table, hit, "X", cause)


def _carry_out(table: Table[Board], strike: Strike, throw: Throw[tuple[Result, ...]]) -> None:
    state, cause, face = table.state, strike.cause, throw.total
    results = strike.results(state, face)
    for exposure, result in zip(strike.exposures, results, strict=True):
        outcome = exposure.outcome(state, result, cause.scope)
        chance = Fraction(sum(exposure.result(state, each) != "NE" for each in _FACES), D6.sides)
        part = exposure.track if exposure.track and state.units[exposure.label].kind == "ogre" else None
        kind = strike.kind if exposure is strike.target else "rider"
        table.emit(Attacked(kind, cause.by, exposure.label, chance, outcome, result != "NE", part))
        # These name no attackers, or the report would count the one roll several times in their luck.
        table.emit(
            *(Attacked("beside", (), label, chance, outcome, result != "NE") for label in exposure.beside)
        )
        verdict = "no effect" if outcome == "none" else "hit" if exposure.track else result
        aim = str(Ref(exposure.label, None if strike.title else part))
        gist = Try("harm", f"{aim} is hit", unit=exposure.label)
        if exposure is strike.target:
            working = f"{strike.working(state)}, {throw}"
            pieces = (strike.where, exposure.versus, strike.odds(state))
            gist = replace(gist, working=pieces, by=strike.by, die=throw.told, title=strike.title)
        else:
            rides = f"rides on {strike.target.label}"
            working = f"{exposure.label} {rides}, {exposure.sums}{exposure.odds}"
            gist = replace(gist, working=(rides, exposure.versus, exposure.odds))
        table.say(
            f"{working}: {verdict}.",
            gist=no_effect(gist, aim) if outcome == "none" else gist,
            about=[each.unit for each in cause.by],
        )
    # Riders first, so that only those who outlive their carrier are set down.
    for exposure, result in reversed(list(zip(strike.exposures, results, strict=True))):
        inflict(table, exposure, result, cause, face)
    if results[0] != "NE" and strike.target.label in state.units:
        for variant in state.variants:
            variant.struck(table, strike.target.label, strike.weapons)


def _pick_squad(table: Table[Board], labels: Sequence[str]) -> str:
    """The group that loses a squad. Each squad has an equal share of the die, in the order named (house)."""
    squads = [label for label in labels for _ in range(table.state.units[label].squads)]
    sides = D6.sides if D6.sides % len(squads) == 0 else len(squads)
    roll = Roll(
        "which-squad",
        f"The D takes one squad of {list_labels(labels)}",
        Dice(1, sides),
        read=lambda face: squads[(face - 1) * len(squads) // sides],
    )
    throw = table.roll(roll)
    table.say(roll.said(throw))
    return throw.result
