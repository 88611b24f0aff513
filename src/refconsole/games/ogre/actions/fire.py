"""The `fire` action: combined attacks, treads, riders and spillover. Also the odds of two bare strengths."""

from collections.abc import Sequence
from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.dice.questions import Roll
from refconsole.engine.model.log import ASIDE
from refconsole.engine.parameter import Ref
from refconsole.engine.parameters.types import Number, Word, Words
from refconsole.engine.parameters.units import OnePart, Units
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.ogre.actions.fire_offers import (
    offer_bystanders,
    offer_companions,
    offer_covers,
    offer_grounds,
    offer_targets,
)
from refconsole.games.ogre.actions.parameter_types import DIE, MOST_STRENGTH, SHIFT, Attackers
from refconsole.games.ogre.model.events import Acted
from refconsole.games.ogre.model.game_data import CERTAIN, HOPELESS, Result
from refconsole.games.ogre.model.piece import Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Weapon
from refconsole.games.ogre.rules.combat import Ruling, Strike, odds_name, read_table, resolve
from refconsole.games.ogre.rules.movement import place
from refconsole.games.ogre.rules.shooting import (
    ap_deed,
    cannot_combine,
    cannot_hit,
    cannot_repeat_ap_attack,
    hint_ranges,
    offer_weapons,
    open_fire,
)
from refconsole.games.ogre.rules.targets import (
    Circumstances,
    cannot_defend_together,
    is_immune_to_spillover,
    require_groups,
    target_part,
)
from refconsole.games.ogre.rules.volleys import Volley, offer_lasers, shoot_down_missiles
from refconsole.games.ogre.rules.weapons import take_shots, weapon_named
from refconsole.games.ogre.rules.who_may_act import in_play, is_armed

_OUTCOMES: dict[Result, str] = {"X": "destroyed", "D": "disabled", "NE": "none"}


class Fire(Action[Board], frozen=True, kw_only=True):
    """Attack one target with one or more units, which add their strengths together.

    Name the attackers, then `at` and the target. An Ogre fires and is attacked part by part, so name a
    weapon, such as `ogre1.main`, or attack `ogre1.treads`. Against treads, each attacker rolls its own die,
    in the order named.

    `in` names the terrain that the target stands in, and the console remembers it. `with` gives the target
    cover for this attack only. `spill` names the units stacked with the target, which take spillover fire;
    give their dice after the target's. `beside` names other infantry groups that defend together with it.

    To make a ruling of your own, add `shift N` to move the odds by N columns, or `die +N` to add N to the
    die. N may be negative. A number in place of the attackers, as in `fire 8 at hvy7`, is an attack of that
    strength for which no player earns points. `intercepted` names lasers, each of which first shoots once at
    each Ogre missile in the attack.
    """

    verb = "fire"
    is_attack = True
    topic = "Combat"
    example = "fire hvy1 hvy2 at ogre1.main roll 5"
    has_odds = True
    declared_by = "team"
    modifier_advice = "For a ruling, add shift N to move the odds, or die +N to change the die."
    attackers: Annotated[tuple[Ref, ...] | int, Attackers(offer=offer_weapons)]
    target: Annotated[Ref, OnePart(keyword="at", offer=offer_targets, features=True)]
    terrain: Annotated[str | None, Word(keyword="in", offer=offer_grounds)] = None
    # These come before the lists of units, which would otherwise read `shift` or `die` as a unit's label.
    shift: Annotated[int, SHIFT] = 0
    die: Annotated[int, DIE] = 0
    beside: Annotated[tuple[str, ...], Units(keyword="beside", title="infantry", offer=offer_companions)] = ()
    cover: Annotated[tuple[str, ...], Words(keyword="with", offer=offer_covers)] = ()
    spill: Annotated[tuple[str, ...], Units(keyword="spill", title="units", offer=offer_bystanders)] = ()
    lasers: Annotated[
        tuple[str, ...], Units(keyword="intercepted", offer=offer_lasers, from_phones="with approval")
    ] = ()

    @property
    def _aimed_at(self) -> tuple[str, ...]:
        return self.target.label, *self.beside

    def perform(self, table: Table[Board]) -> None:
        state, label = table.state, self.target.label
        # Check the weapons before the target, so that faults are reported in the order of the line.
        for ref in () if isinstance(self.attackers, int) else self.attackers:
            weapon_named(state, ref, "turn", [label])
        part = target_part(state, self.target)
        volley = self._take_aim(table)
        bystanders = self._caught(table, volley)
        cover = self._cover(table, volley)
        if not (volley := shoot_down_missiles(table, self.lasers, volley)):
            table.settle("none")
            return
        circumstances = Circumstances(
            overrun=volley.scope == "round",
            cover=cover,
            weapons=volley.weapons,
            ruling=Ruling(self.shift, self.die),
            beside=self.beside,
        )
        volleys = volley.apart(state) if part == "treads" else [volley]
        strikes = [each.strike(state, label, part, circumstances) for each in volleys]
        spills = [
            spill
            for each in volleys
            for bystander in bystanders
            for spill in each.spillover(state, bystander, self._aimed_at)
        ]
        table.needs_no_die()
        if part == "treads":
            _resolve_on_treads(table, strikes, spills)
        else:
            resolve(table, [*strikes, *spills])

    def _take_aim(self, table: Table[Board]) -> Volley:
        """Check the attack, and spend its shots. A bare strength belongs to no turn or phase."""
        if isinstance(self.attackers, int):
            self._place_defenders(table, "turn")
            return Volley(bare=self.attackers)
        state, labels = table.state, [ref.label for ref in self.attackers]
        scope = open_fire(table, labels, self._aimed_at)
        self._place_defenders(table, scope)
        shots = take_shots(table, self.attackers, scope)
        for label in self._aimed_at:
            table.against_rules(*cannot_hit(state, shots, label, scope))
            table.against_rules(*cannot_repeat_ap_attack(state, shots, label, scope))
            if label in state.units and state.units[label].kind == "infantry" and scope != "round":
                table.emit(
                    *(Acted(s.label, ap_deed(label), scope=scope) for s in shots if s.weapon.antipersonnel)
                )
        if self.target.part != "treads":
            table.against_rules(*cannot_combine(state, labels))
        hint_ranges(table, shots, scope)
        return Volley(tuple(shots), scope)

    def _place_defenders(self, table: Table[Board], scope: Scope) -> None:
        state, target = table.state, self.target.label
        if target in state.units:
            place(table, target, self.terrain)
        elif self.terrain:
            table.say(f"{target} gains nothing from {self.terrain} (house).", gist=ASIDE)
        if not self.beside:
            return
        require_groups(state, target, self.beside, scope)
        table.against_rules(*cannot_defend_together(state, target, self.beside))
        ground = state.units[target].terrain
        for label in self.beside:
            if not self.terrain and state.units[label].terrain != ground:
                table.hint(f"{label} is taken to be in {ground}, with {target}. If not, add in TERRAIN.")
            place(table, label, ground)

    def _cover(self, table: Table[Board], volley: Volley) -> tuple[str, ...]:
        state, label = table.state, self.target.label
        has_defense = (
            label in state.units
            and state.profile(label).has_defense
            and state.units[label].kind != "structure"
        )
        has_defense &= self.target.part != "treads"
        counts = [
            name
            for name in self.cover
            if has_defense and (volley.bare or any(_hinders(state, name, each) for each in volley.weapons))
        ]
        for name in self.cover:
            if name not in counts:
                table.say(f"{self.target} gains nothing from {name} in this attack.", gist=ASIDE)
        return tuple(counts)

    def _caught(self, table: Table[Board], volley: Volley) -> list[str]:
        """The units named after `spill` that take a spillover attack of their own."""
        state, caught = table.state, []
        for label in self.spill:
            unit = in_play(state, label)
            if label in self._aimed_at:
                role = "defends with the target" if label in self.beside else "is the target"
                raise Refusal(f"{label} {role}. After spill, name only the other units.")
            if unit.carrier in (self.target.label, *self.spill):
                table.say(f"{label} shares its carrier's die.")
            elif is_immune_to_spillover(state, unit) or not volley.spilling(state, label):
                table.say(f"{label} takes no spillover from this attack.")
            else:
                caught.append(label)
        return caught


def _hinders(state: Board, cover: str, weapon: Weapon) -> bool:
    return cover not in weapon.sees_past and (state.rules.cover[cover].solid or not weapon.from_height)


def _resolve_on_treads(table: Table[Board], strikes: Sequence[Strike], spills: Sequence[Strike]) -> None:
    state, label = table.state, strikes[0].target.label
    ogre = state.units[label]
    # An armed Ogre survives any loss of treads, so the odds need only tell no loss from some loss.
    least = ogre.treads - 1 if is_armed(ogre) else 0

    def losses(strike: Strike) -> Roll[int]:
        target = strike.target
        return Roll(strike.kind, "", read=lambda face: target.loss * (target.result(state, face) == "X"))

    def outcome(left: int) -> str:
        return "none" if left == ogre.treads else "damaged" if left or is_armed(ogre) else "destroyed"

    table.settle_over(map(losses, strikes), ogre.treads, lambda left, loss: max(least, left - loss), outcome)
    resolve(table, [*strikes, *spills])


class BareOdds(Action[Board], frozen=True, kw_only=True):
    """Show the chances of an attack strength against a vehicle with a given defense."""

    verb = "odds"
    has_odds = True
    is_play = False
    attack: Annotated[int, Number(low=1, high=MOST_STRENGTH)]
    defense: Annotated[int, Number(high=MOST_STRENGTH)]
    shift: Annotated[int, SHIFT] = 0
    die: Annotated[int, DIE] = 0

    def perform(self, table: Table[Board]) -> None:
        rules = table.state.rules
        plain = rules.column(self.attack, self.defense)
        column, ruled = Ruling(self.shift, self.die).applied(rules, plain)
        roll = Roll(
            "fire",
            f"{self.attack} against {self.defense}: {odds_name(plain)}{ruled}",
            read=lambda face: _OUTCOMES[read_table(rules, column, face + self.die)],
            show=lambda outcome: "no effect" if outcome == "none" else outcome,
        )
        if column in (CERTAIN, HOPELESS):
            table.say(f"{roll.prompt}, no roll: {roll.show(roll.read(1))}.")
            table.settle(roll.read(1))
        else:
            table.settle(table.roll(roll).result)
