"""Monsters as data: their sheets, abilities and shared numbers, their fields on a unit, and any faults."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from refconsole.engine.board.events import Attacker
from refconsole.engine.bundle import AddedFields
from refconsole.engine.dice.expression import Dice
from refconsole.engine.refusal import fault_if_refused
from refconsole.engine.text.words import advice, quoted
from refconsole.games.ogre.model.game_data import Rules
from refconsole.games.ogre.model.house_marks import changes
from refconsole.games.ogre.model.piece import Piece
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import (
    Amount,
    Count,
    Data,
    Mobility,
    Modifier,
    Part,
    Points,
    Positive,
    Profile,
    Total,
    Track,
    Use,
    Weapon,
)
from refconsole.games.ogre.model.validation import Fault, band_faults, column_faults, set_among, word_faults

Ability = Literal[
    "flies",
    "climbs",
    "swims",
    "falls",
    "web",
    "spray",
    "disengages",
    "intercepts",
    "rubbles",
    "high-shots",
    "no-shelter",
    "soft",
]
ABILITIES: dict[Ability, str] = {
    "flies": "Always in the air: never rammed, never submerged, no terrain rolls.",
    "climbs": "Pays movement for each level ascended, over several moves if need be.",
    "swims": "Enters water submerged, and can surface.",
    "falls": "Can step off a cliff, and onto other units.",
    "web": "Can web in place of any other attack.",
    "spray": "Can spray a hallucinogen in place of any other attack.",
    "disengages": "Can leave an overrun after each second round.",
    "intercepts": "Shoots at cruise missiles as a laser does.",
    "rubbles": "Turns town or forest into rubble.",
    "high-shots": "Ignores hull-down and out-of-sight bonuses.",
    "no-shelter": "Gains nothing from a town.",
    "soft": "Is hurt by AP guns.",
}
AREA_ATTACKS: tuple[Ability, ...] = ("web", "spray")
# What a weapon of these names does unless its data says otherwise.
_SEES_PAST = {"head": ("out-of-sight",)}
_IGNORES_SHELTER = ("acid",)


class MonsterWeapon(Data, frozen=True, kw_only=True):
    attack: Positive
    range: Amount = 0
    count: Positive = 1
    body_each: Amount = 0
    """If set, these are heads: one works for each so many body points, or part of them."""
    use: Use = "both"
    energy: bool = False
    costs: Count = 0
    """The energy that each shot takes."""
    spills: bool = False
    underwater: bool = False
    sees_past: tuple[str, ...] | None = None
    """The kinds of cover that do not count against it. If not given: out-of-sight, for a `head`."""
    ignores_shelter: bool | None = None
    """A town does not shelter a monster from it. If not given: true, for `acid`."""


class ChartRow(Data, frozen=True, kw_only=True):
    """The moves of a monster with at least `body` points free of web."""

    body: Amount
    move: Count
    move2: Count = 0
    air_move: Count = 0


_Reminders = tuple[Annotated[str, Meta(max_length=200)], ...]


class MonsterType(Profile, frozen=True, kw_only=True):
    kind = "monster"
    giant = "monster"
    bulk = "body"
    life = "body"
    scores_whole = True
    has_defense = False
    swims = True
    is_one_of_a_kind = True

    body: Total
    size: Count = 9
    mobility: Mobility = "heavy"
    air_move: Count = 0
    """If set, it chooses each turn between the ground and the air."""
    chart: tuple[ChartRow, ...] = ()
    energy: Count = 0
    absorbs: Count = 1
    """The energy that it gains from an energy attack."""
    regenerates: str = ""
    golden_bb: Modifier = -1
    stand_in: bool = False
    abilities: tuple[Ability, ...] = ()
    weapons: dict[str, MonsterWeapon] = field(default_factory=dict)
    reminders: _Reminders = ()
    attack_reminders: _Reminders = ()
    move_reminders: _Reminders = ()

    @property
    def submerges(self) -> bool:
        return "swims" in self.abilities

    @property
    def heads(self) -> MonsterWeapon | None:
        return next((weapon for weapon in self.weapons.values() if weapon.body_each), None)

    def moves(self) -> tuple[int, int]:
        return self.move, self.move2

    def tracks(self) -> dict[Track, int]:
        tracks: dict[Track, int] = {"body": self.body}
        if self.heads:
            tracks["heads"] = self.heads.count
        if self.energy:
            tracks["energy"] = self.energy
        return tracks

    def armament(self, parts: Mapping[Track, Part]) -> list[Weapon]:
        weapons = [
            Weapon(
                part=part,
                attack=weapon.attack,
                range=weapon.range,
                count=weapon.count,
                track="heads" if weapon.body_each else None,
                ammunition="energy" if weapon.costs else None,
                cost=weapon.costs,
                use=weapon.use,
                energy=weapon.energy,
                spills=weapon.spills,
                exclusive=True,
                from_height="high-shots" in self.abilities,
                sees_past=_SEES_PAST.get(part, ()) if weapon.sees_past is None else weapon.sees_past,
                ignores_shelter=(
                    part in _IGNORES_SHELTER if weapon.ignores_shelter is None else weapon.ignores_shelter
                ),
                fires_in_water=weapon.underwater,
                against_submerged="full",
            )
            for part, weapon in self.weapons.items()
        ]
        return weapons + [
            Weapon(part=part, attack=0, use="both" if part == "web" else "fire", exclusive=True)
            for part in AREA_ATTACKS
            if part in self.abilities
        ]


class SprayNeeds(Data, frozen=True, kw_only=True):
    sealed: Positive
    open: Positive
    monster: Positive


class MonsterRules(Data, frozen=True, kw_only=True):
    odds: dict[str, str]
    town_shift: Count
    intercept: Positive
    intercept_range: Amount
    web_range: Amount
    web_holds: Total
    web_frees: str
    spray_range: Amount
    spray_needs: SprayNeeds
    climb_cost: Count
    swamp_escape: Count
    fall_free_levels: Count
    fall_odds: str
    fall_treads: str
    rubble: Amount


class TeamUp(Data, frozen=True, kw_only=True):
    allowance: Points
    side: str = ""


class MonsterData(AddedFields, frozen=True, kw_only=True):
    extends = Rules

    monsters: dict[str, MonsterType]
    monster_rules: MonsterRules
    team_up: TeamUp


def monster_rules(state: Board) -> MonsterRules:
    return MonsterData.of(state.rules).monster_rules


Mode = Literal["ground", "air"]


class MonsterState(AddedFields, frozen=True, kw_only=True):
    """What is added to every unit: a monster's own tracks, and the effects of web and spray."""

    extends = Piece

    body: Amount = 0
    heads: Amount = 0
    energy: Amount = 0
    webbed: Amount = 0
    """The treads or body points that web holds."""
    mode: Mode = "ground"
    surfaced: bool = False
    noble: bool = False
    smart: bool = False
    climb: int = 0
    """Inches of climbing still owed from earlier turns."""
    rubble: int = 0
    hallucinating_until: int = 0
    sprayed_by: Attacker | None = None


def acts_nobly(unit: Piece) -> bool:
    """A noble monster forgets itself while it hallucinates."""
    own = MonsterState.of(unit)
    return own.noble and not own.hallucinating_until


def monster_faults(rules: Rules) -> Iterator[Fault]:
    data = MonsterData.of(rules)
    shared = data.monster_rules
    yield from column_faults(rules, "monster_rules.fall_odds", [shared.fall_odds])
    yield from column_faults(rules, "monster_rules.odds", shared.odds.values())
    yield from band_faults("monster_rules.odds", shared.odds)
    for code, monster in data.monsters.items():
        yield from _monster(rules, code, monster)
    yield from fault_if_refused("monster_rules.web_frees", Dice.parse, shared.web_frees)
    yield from fault_if_refused("monster_rules.fall_treads", Dice.parse, shared.fall_treads)


def _monster(rules: Rules, code: str, monster: MonsterType) -> Iterator[Fault]:
    if monster.regenerates:
        yield from fault_if_refused(f"monsters.{code}.regenerates", Dice.parse, monster.regenerates)
    for part, weapon in monster.weapons.items():
        yield from word_faults(f"monsters.{code}.weapons.{part}", part)
        if part in AREA_ATTACKS:
            yield f"monsters.{code}.weapons.{part}", f"{part} is an ability. Give the weapon another name."
        for cover in weapon.sees_past or ():
            if cover not in rules.cover:
                problem = f"There is no cover {quoted(cover)}. {advice(cover, rules.cover)}"
                yield f"monsters.{code}.weapons.{part}.sees_past", problem
    if sum(bool(weapon.body_each) for weapon in monster.weapons.values()) > 1:
        yield f"monsters.{code}.weapons", "Only one weapon can have body_each."
    if not monster.energy and any(weapon.costs for weapon in monster.weapons.values()):
        yield f"monsters.{code}.energy", "A weapon costs energy, so the monster needs some."


def idle_monster_fields(state: Board) -> Iterator[Fault]:
    data = MonsterData.of(state.rules)
    if not data.team_up.side:
        idle = [("allowance", "It counts only in a team-up. Name its side too.")]
        yield from set_among(state, ("team_up",), data.team_up, idle)
    for code in changes(state, "monsters"):
        monster, path = data.monsters[code], ("monsters", code)
        if not monster.energy:
            yield from set_among(state, path, monster, [("absorbs", "This monster has no energy to gain.")])
        for part, weapon in monster.weapons.items():
            if weapon.use == "overrun":
                idle = [("range", "An overrun has no ranges.")]
                yield from set_among(state, (*path, "weapons", part), weapon, idle)
