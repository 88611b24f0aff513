"""Where monsters take part in the base rules, and the bundle of all that they add."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from refconsole.engine.board.events import Attacker, credited_to
from refconsole.engine.bundle import Bundle, events_in
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import advice, listed, quoted, rounded
from refconsole.engine.views.reminders import LastChance
from refconsole.games.ogre.model.events import TrackChanged
from refconsole.games.ogre.model.hooks import Act, Doing, Variant
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Weapon
from refconsole.games.ogre.rules.damage import gain
from refconsole.games.ogre.rules.who_may_act import next_command
from refconsole.games.ogre.variants.monsters import body, events, spray, travel, views
from refconsole.games.ogre.variants.monsters.body import has_ability, monster_type
from refconsole.games.ogre.variants.monsters.data import (
    MonsterData,
    MonsterState,
    acts_nobly,
    idle_monster_fields,
    monster_faults,
    monster_rules,
)
from refconsole.games.ogre.variants.monsters.falls import Fall
from refconsole.games.ogre.variants.monsters.spray import HALLUCINATING, Spray, Wander
from refconsole.games.ogre.variants.monsters.travel import ChooseMode, Climb, Rubble, Submerge, Surface
from refconsole.games.ogre.variants.monsters.webbing import WEBBED, Struggle, Web
from refconsole.games.ogre.views.reminders import due


class Monsters(Variant[Board]):
    tracks = MappingProxyType({"body": "body point", "heads": "head", "energy": "", "webbed": ""})
    rule_faults = staticmethod(monster_faults)
    idle_fields = staticmethod(idle_monster_fields)
    odds_on = staticmethod(body.odds_on)
    sheet = staticmethod(views.on_sheet)
    budgets = staticmethod(views.budgets)
    references = staticmethod(views.references)
    remarks = staticmethod(views.remarks)

    def forbids(self, state: Board, label: str, act: Act, scope: Scope) -> Iterator[str]:
        yield from spray.forbids(state, label, act, scope)
        if act == "overrun":
            yield from travel.out_of_move(state, label)

    def spares(self, state: Board, label: str, target: str) -> Iterator[str]:
        own = MonsterState.of(state.units[label])
        if target in state.features:
            ground = state.rules.terrain.get(state.features[target].type)
            if acts_nobly(state.units[label]) and ground and ground.town:
                yield f"{label} is noble, and spares {target}."
        elif own.hallucinating_until and has_ability(state, target, "spray"):
            yield f"{label} is hallucinating, and will not attack {target}."
        elif acts_nobly(state.units[label]) and not _has_attack_value(state, target):
            yield f"{label} is noble, and spares {target}, which has no attack value."

    def bars(self, state: Board, label: str, terrain: str, quarry: Collection[str]) -> Iterator[str]:
        is_loath = acts_nobly(state.units[label]) and state.rules.terrain[terrain].town
        if is_loath and not any(each != label and state.is_giant(each) for each in quarry):
            yield f"{label} is noble, and enters {terrain} only when chasing an Ogre or a monster."
        yield from travel.cannot_wade_in(state, label, terrain)

    def turns_on_friends(self, unit: Piece) -> bool:
        return MonsterState.of(unit).hallucinating_until > 0

    def allowance(self, state: Board, unit: Piece, moves: tuple[int, int]) -> tuple[int, int]:
        return travel.after_climbing(state, unit, moves)[:2] if unit.kind == "monster" else moves

    def why_held(self, state: Board, label: str, leaving: Collection[str]) -> list[str] | None:
        """A unit may have the ability to disengage, or be in the air with a flying enemy that has it."""
        if not (overrun := state.overrun_of(label)):
            return None
        fliers = list(filter(state.is_airborne, overrun.foes(label))) if state.is_airborne(label) else []
        if not any(has_ability(state, each, "disengages") for each in (label, *fliers)):
            return None
        if not state.is_airborne(label):
            return [f"{label} is on the ground, and can disengage only in the air."]
        if overrun.round % 2:
            command = next_command(state, label)
            return [f"{label} may leave only once both parties have fired. Type {command} for their round."]
        if staying := [foe for foe in fliers if foe not in leaving]:
            both = " ".join(dict.fromkeys([*leaving, *staying]))
            return [f"{listed(staying)} can follow {label} in the air. If both agree, type disengage {both}."]
        return []

    def is_airborne(self, unit: Piece) -> bool:
        return MonsterState.of(unit).mode == "air"

    def is_afloat(self, unit: Piece) -> bool:
        return self.is_airborne(unit) or MonsterState.of(unit).surfaced

    def held(self, state: Board, unit: Piece) -> int:
        return min(MonsterState.of(unit).webbed, unit.left(state.profile(unit.label).bulk))

    def fears_ap(self, state: Board, label: str) -> bool:
        return has_ability(state, label, "soft")

    def interception(self, state: Board, label: str) -> tuple[int, int] | None:
        rules = monster_rules(state)
        return (rules.intercept, rules.intercept_range) if has_ability(state, label, "intercepts") else None

    def credit(self, state: Board, attacker: Attacker) -> Attacker:
        sprayer = MonsterState.of(state.units[attacker.unit]).sprayed_by
        return replace(sprayer, strength=attacker.strength) if sprayer else attacker

    def new_unit(self, state: Board, unit: Piece) -> Piece:
        monster = MonsterData.of(state.rules).monsters.get(unit.type)
        if monster is None:
            return unit
        allies = MonsterData.of(state.rules).team_up.side.lower()
        if allies and allies not in state.sides:
            raise Refusal(
                f"rules.team_up.side is {quoted(allies)}, which is no side. {advice(allies, state.sides)}"
            )
        is_ally, mode = unit.side == allies, "air" if "flies" in monster.abilities else "ground"
        return replace(unit, mode=mode, noble=is_ally, smart=is_ally)

    def with_player(self, unit: Piece, old: str, new: str) -> Piece:
        sprayer = MonsterState.of(unit).sprayed_by
        return replace(unit, sprayed_by=credited_to((sprayer,), old, new)[0]) if sprayer else unit

    def struck(self, table: Table[Board], label: str, weapons: Sequence[Weapon]) -> None:
        unit, monster = table.state.units[label], monster_type(table.state, label)
        if monster and not unit.gone and any(weapon.energy for weapon in weapons):
            absorbed = min(monster.absorbs, monster.energy - MonsterState.of(unit).energy)
            if absorbed > 0:
                gain(table, label, "energy", absorbed)

    def recompute(self, table: Table[Board], label: str) -> Mapping[str, str]:
        unit, monster = table.state.units[label], monster_type(table.state, label)
        if (held := self.held(table.state, unit)) < MonsterState.of(unit).webbed:
            table.emit(TrackChanged(label, "webbed", held))
        return body.recompute(table, label, monster) if monster else {}

    def turn_ending(self, table: Table[Board]) -> None:
        spray.note_missed_wanders(table)
        spray.note_missed_attacks(table)
        travel.carry_climbs(table)
        body.regenerate(table)
        spray.end_hallucinations(table)

    def hints(self, state: Board, label: str, doing: Doing) -> Iterator[str]:
        if monster := monster_type(state, label):
            yield from monster.attack_reminders if doing == "attack" else monster.move_reminders
            yield from monster.reminders
        if spray.must_attack(state, state.units[label]):
            yield f"{label} must attack {spray.duty(state.units[label])}."

    def in_view(self, view: Board, unit: Piece) -> Piece:
        sprayer = MonsterState.of(unit).sprayed_by
        return replace(unit, sprayed_by=None) if sprayer and sprayer.unit not in view.units else unit

    def reminders(self, state: Board) -> Iterator[str]:
        fighters = (label for overrun in state.overruns for label in overrun.fighters)
        free = (label for label in fighters if self.why_held(state, label, [label]) == [])
        for prompt in due("May disengage in place of next", free, "May disengage"):
            yield LastChance(prompt, prompt.fact)
        yield from views.reminders(state)

    def describe_unit(self, state: Board, unit: Piece) -> dict[str, Any]:
        keys: dict[str, Any] = {"webbed": MonsterState.of(unit).webbed} if state.is_giant(unit.label) else {}
        if unit.kind != "missile":
            keys["hallucinating"] = MonsterState.of(unit).hallucinating_until > 0
        if unit.kind == "monster":
            keys |= {"mode": MonsterState.of(unit).mode, "rubble": MonsterState.of(unit).rubble}
            keys["climb"] = rounded(state.scaled(MonsterState.of(unit).climb))
        return keys


def _has_attack_value(state: Board, label: str) -> bool:
    has_guns = any(weapon.use != "overrun" for weapon in state.weapons(label).values())
    return has_guns or state.is_giant(label) or state.units[label].missile > 0


MONSTERS = Bundle(
    actions=(Web, Spray, Struggle, Wander, Climb, ChooseMode, Surface, Submerge, Fall, Rubble),
    events=events_in(events),
    facts=body.TEMPERS,
    drawn_facts=(*body.FACTS, WEBBED, *travel.FACTS, HALLUCINATING),
    fields=(MonsterState, MonsterData),
    data=(Path(__file__).with_name("monsters.toml"),),
    in_use=lambda state: any(unit.kind == "monster" for unit in state.units.values()),
    hooks=(Monsters(),),
)
