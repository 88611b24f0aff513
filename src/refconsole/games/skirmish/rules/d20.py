"""Reading a d20: characters roll under an attribute, opponents roll over one, and extra dice cancel."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial

from attrs import frozen

from refconsole.engine.bundle import Option
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll
from refconsole.engine.text.words import listed
from refconsole.games.skirmish.model.game_data import AIMED, SIGNS, RollKind, Sign
from refconsole.games.skirmish.model.state import Attribute, Combatant, Fight

STACKING = Option(
    "stacking",
    ("off", "on"),
    "Whether each Positive or Negative Die adds a d20, instead of one d20 for all of them.",
)
_WHERE: dict[RollKind, str] = {"shot": "on a shot", "melee": "in melee", "test": "on a test"}


@frozen
class ExtraDice:
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    most: int
    idle: tuple[str, ...] = ()
    """A sentence for each situation that was named or marked, but does not count."""

    @property
    def net(self) -> int:
        """How many d20 are added: above 0 to keep the best, below it to keep the worst."""
        return max(-self.most, min(self.most, len(self.positive) - len(self.negative)))

    def __str__(self) -> str:
        """Such as `aimed cancels cover, leaving a Positive Die for e1`."""
        ahead, behind = sorted((self.positive, self.negative), key=len, reverse=True)
        paired, left = ahead[: len(behind)], ahead[len(behind) :]
        cancelled = f"{listed(paired)} {'cancels' if len(paired) == 1 else 'cancel'} {listed(behind)}"
        if not left:
            return cancelled if behind else ""
        sign, count = "Positive" if self.net > 0 else "Negative", abs(self.net)
        dice = f"a {sign} Die" if count == 1 else f"{count} {sign} Dice"
        return f"{cancelled}, leaving {dice} for {listed(left)}" if behind else f"{dice} for {listed(left)}"


def extra_dice(
    state: Fight, kind: RollKind, roller: Combatant, other: Combatant | None, named: Sequence[str] = ()
) -> ExtraDice:
    """Gather the situations named, those that marks or an aim bring, and the roller's effects."""
    reasons: dict[Sign, list[str]] = {sign: [word for word in named if word == sign] for sign in SIGNS}
    situations = [word for word in named if word not in SIGNS]
    idle = []
    if other and kind != "test":
        if kind == "shot" and roller.aiming and not state.is_taking_aim(roller):
            situations.append(AIMED)
        brought, void = _marked(state, kind, roller, other)
        situations += brought
        idle = [
            f"{roller.label} and {other.label} both have {mark}, so it gives nothing."
            for mark in void
            if state.rules.marks[mark].attacking not in situations
        ]
    for word in dict.fromkeys(situations):
        if sign := state.rules.situations[word].sign(kind):
            reasons[sign].append(word)
        else:
            idle.append(f"The situation {word} does not count {_WHERE[kind]}.")
    for effect in state.effects_on(roller.label):
        if effect.sign and effect.holds_against(other):
            reasons[effect.sign].append(effect.id)
    most = state.rules.most_extra_dice if state.option(STACKING.name) == "on" else 1
    return ExtraDice(tuple(reasons["positive"]), tuple(reasons["negative"]), most, tuple(idle))


def _marked(state: Fight, kind: RollKind, roller: Combatant, other: Combatant) -> tuple[list[str], list[str]]:
    """The situations that the marks of the two bring, and the marks that are void because both have them."""
    marks, own, met = state.rules.marks, state.marks_on(roller, other), state.marks_on(other, roller)
    void = [mark for mark in own if mark in met and marks[mark].void_if_shared]
    brought = [marks[mark].attacking for mark in own if mark not in void]
    brought += [marks[mark].shot_at if kind == "shot" else marks[mark].struck for mark in met]
    return list(filter(None, brought)), void


CRITICAL, HIT, MISS, FUMBLE = OUTCOMES = ("critical", "hit", "miss", "fumble")
"""Best first, for whoever rolls."""
_SIDES = 20


def succeeds(outcome: str) -> bool:
    return outcome in (CRITICAL, HIT)


def gap(one: Combatant, other: Combatant) -> int:
    """The opponent's HD above the character's Level, whichever of them rolls."""
    if one.is_character == other.is_character:
        return 0
    character, opponent = (one, other) if one.is_character else (other, one)
    return max(0, opponent.rank - character.rank)


@frozen
class RollUnder:
    attribute: Attribute
    score: int
    difficulty: int

    def read(self, face: int) -> str:
        if face == _SIDES:
            return FUMBLE
        if not self.difficulty < face <= self.score:
            return MISS
        return CRITICAL if face == self.score else HIT

    def __str__(self) -> str:
        return f"{self.attribute.capitalize()} {self.score}, Difficulty {self.difficulty}"


@frozen
class RollOver:
    agility: int
    modifier: int

    def read(self, face: int) -> str:
        if face in (1, _SIDES):
            return FUMBLE if face == 1 else CRITICAL
        return HIT if face + self.modifier > self.agility else MISS

    def __str__(self) -> str:
        return f"d20{f'{self.modifier:+}' if self.modifier else ''} over Agility {self.agility}"


def to_hit(
    state: Fight, kind: RollKind, attacker: Combatant, target: Combatant, difficulty: int = 0
) -> RollUnder | RollOver:
    extra_shots = state.declared_shots.get(attacker.label, 1) - 1 if kind == "shot" else 0
    harder = extra_shots * state.rules.rapid_fire_penalty + difficulty
    if not attacker.is_character:
        return RollOver(state.attribute(target, "agility"), gap(attacker, target) - harder)
    attribute: Attribute = "agility" if kind == "shot" else "physique"
    return RollUnder(attribute, state.attribute(attacker, attribute), max(0, gap(attacker, target) + harder))


def d20_working(need: RollUnder | RollOver, extra: ExtraDice) -> str:
    return f"{need}; {extra}" if str(extra) else str(need)


def d20_roll(key: str, label: str, deed: str, need: RollUnder | RollOver, extra: ExtraDice) -> Roll[str]:
    """A d20 roll whose prompt shows the working. Of several dice, the outcome decides which is kept."""
    prompt, dice = f"{label} {deed}: {d20_working(need, extra)}", Dice(1 + abs(extra.net), _SIDES)
    keep = partial(min if extra.net > 0 else max, key=OUTCOMES.index) if extra.net else None
    return Roll(key, prompt, dice, need.read, keep=keep, unit=label)


@lru_cache(maxsize=1024)
def chance_to_succeed(need: RollUnder | RollOver, net: int) -> Fraction:
    """The chance with `net` Positive Dice or, if `net` is below 0, with that many Negative Dice."""
    extra = ExtraDice(("",) * net, ("",) * -net, abs(net))
    return d20_roll("", "", "", need, extra).chance(succeeds)
