"""The ramming table: for each pairing, what happens to the target and what it costs the rammer."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from attrs import evolve, frozen

from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll, Throw
from refconsole.engine.model.log import Try, no_effect
from refconsole.engine.table import Table
from refconsole.engine.text.words import listed
from refconsole.games.ogre.model.events import Acted, Mounted
from refconsole.games.ogre.model.game_data import Result, band
from refconsole.games.ogre.model.piece import Deed, Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Profile, Track, UnitType
from refconsole.games.ogre.rules.combat import Exposure, Strike, inflict, record, resolve
from refconsole.games.ogre.rules.damage import Cause, attacker, destroy, is_down, lose, nouns
from refconsole.games.ogre.rules.targets import Circumstances, cannot_attack, expose
from refconsole.games.ogre.rules.who_may_act import cannot_move, forbidden, immobile, turn_scope

_SURE = Fraction(1)
_NO_ROLL = Throw[Result]("X", 0, is_flat=True)


@frozen(eq=False, repr=False)
class Collision:
    table: Table[Board]
    rammer: Piece
    target: Piece
    scope: Scope

    @property
    def by(self) -> str:
        return f"{self.rammer.label} rams"

    @property
    def deed(self) -> str:
        return f"{self.by} {self.target.label}"

    @property
    def lead(self) -> str:
        return self.deed + self.target.whereabouts

    def strike(self, target: Exposure, *riders: Exposure) -> None:
        """Resolve the ram on the combat table."""
        where = self.target.whereabouts
        resolve(self.table, [Strike("ram", self.deed, self.cause, target, riders, where=where, by=self.by)])

    @property
    def cause(self) -> Cause:
        return Cause((attacker(self.rammer),), self.scope)

    def vehicle(self, unit: Piece) -> UnitType:
        return self.table.state.rules.units[unit.type]

    def profile(self, unit: Piece) -> Profile:
        return self.table.state.profile(unit.label)

    def at_odds(self, unit: Piece, column: str) -> Exposure:
        return Exposure(unit.label, column, deadly=self.scope == "round")

    def lose_treads(self, treads: int) -> None:
        """The rammer's losses are its own doing, so nobody is credited."""
        if self.rammer.kind == "ogre":
            lose(self.table, self.rammer.label, "treads", treads, Cause((), self.scope))

    def destroy_rammer(self) -> None:
        destroy(self.table, self.rammer.label, Cause((), self.scope))

    def apply_result(
        self, exposure: Exposure, throw: Throw[Result], working: str, told: str = "", chance: Fraction = _SURE
    ) -> None:
        table, result = self.table, throw.result
        outcome = exposure.outcome(table.state, result, self.scope)
        table.settle(outcome)
        record(table, "ram", self.cause, self.target.label, outcome, chance)
        pieces = (self.target.whereabouts, working)
        gist = Try("plain", self.deed, pieces, self.by, throw.told, unit=self.target.label)
        words = ", ".join(filter(None, [self.lead, working, str(throw)]))
        table.say(f"{words}{told}.", gist=no_effect(gist) if outcome == "none" else gist)
        for rider in table.state.riders(self.target.label) if result != "NE" else ():
            table.emit(
                Mounted(rider.label),
                Acted(rider.label, Deed.DISMOUNTED, scope=turn_scope(table.state, self.scope)),
            )
            inflict(table, Exposure(rider.label), result, self.cause)
            if not table.state.units[rider.label].gone:
                table.say(f"{rider.label} is thrown off, and is now on foot.")
        inflict(table, exposure, result, self.cause)

    def hit(
        self, track: Track | None = None, loss: int = 1, throw: Throw[Result] = _NO_ROLL, dice: str = ""
    ) -> None:
        """A sure hit on one of the target's tracks, or on all of it."""
        self.apply_result(Exposure(self.target.label, track=track, loss=loss), throw, dice)

    def roll_damage(self, track: Track, dice: int) -> None:
        prompt = f"{self.lead}, for {nouns(self.table.state, track)[1]}"
        throw = self.table.roll(Roll[Any]("ram", prompt, Dice(dice, 6), unit=self.rammer.label))
        self.hit(track, throw.result, evolve(throw, result="X"), f"{dice}d6")

    def roll_for(self, working: str, read: Callable[[int], Result]) -> None:
        """One die for the target, which its riders share."""
        state, exposure = self.table.state, Exposure(self.target.label)
        roll = Roll(
            "ram",
            f"{self.lead}, {working}" if working else self.lead,
            read=read,
            show=lambda result: exposure.effect(state, result, self.scope),
            unit=self.target.label,
        )
        throw = self.table.roll(roll)
        chance = roll.chance(lambda result: result != "NE")
        self.apply_result(exposure, throw, working, f": {roll.show(throw.result)}", chance)


def _ogre_on_armor(ram: Collision) -> None:
    state, target = ram.table.state, ram.target
    rules, vehicle = state.rules.ramming, ram.vehicle(target)
    if vehicle.ram_dice:
        duel = ram.at_odds(target, rules.duel_odds)
        ram.roll_for(rules.duel_odds, lambda die: duel.result(state, die))
    elif is_down(state, target.label, ram.scope) or target.stuck or not target.move:
        ram.hit()
    else:
        ram.roll_for("", lambda die: "X" if die >= rules.destroys_on else "D")
    ram.lose_treads(vehicle.ram_cost)


def _ogre_on_post(ram: Collision) -> None:
    ram.hit()
    ram.lose_treads(ram.target.defense)


def _on_infantry(ram: Collision) -> None:
    ram.hit("squads")


def _ogre_on_giant(ram: Collision) -> None:
    rules, size = ram.table.state.rules.ramming, ram.profile(ram.rammer).size
    ram.roll_damage(ram.profile(ram.target).bulk, band(rules.ogre_dice, size) or 1)
    ram.lose_treads(rules.cost_larger if ram.profile(ram.target).size > size else rules.cost_other)


def _armor_on_giant(ram: Collision) -> None:
    vehicle, label, bulk = ram.vehicle(ram.rammer), ram.rammer.label, ram.profile(ram.target).bulk
    if not vehicle.ram_dice:
        ram.hit(bulk, vehicle.ram_damage)
        ram.destroy_rammer()
        return
    ram.roll_damage(bulk, vehicle.ram_dice)
    duel = ram.at_odds(ram.rammer, ram.table.state.rules.ramming.duel_odds)
    riders = tuple(evolve(duel, label=rider.label) for rider in ram.table.state.riders(label))
    shock = Cause((attacker(ram.target),), ram.scope)
    strike = Strike("recoil", f"{label} takes the shock", shock, duel, riders, by="the shock")
    resolve(ram.table, [strike], settles=False)


def _armor_on_armor(ram: Collision) -> None:
    state, label = ram.table.state, ram.target.label
    strength = [ram.vehicle(ram.rammer).attack * state.rules.ramming.hover_factor]
    circumstances = Circumstances(overrun=ram.scope == "round")
    target, *riders = (
        expose(state, unit.label, None, strength, circumstances)
        for unit in (ram.target, *state.riders(label))
    )
    ram.strike(target, *riders)
    ram.destroy_rammer()


def _on_structure(ram: Collision) -> None:
    rules = ram.table.state.rules.ramming
    dice = band(rules.structure_dice, ram.profile(ram.rammer).size)
    if dice or ram.rammer.kind == "ogre":
        ram.roll_damage("sp", dice or 1)
        ram.lose_treads(rules.structure_cost)
    else:
        ram.roll_damage("sp", ram.vehicle(ram.rammer).ram_structure)
        ram.destroy_rammer()


def _on_train(ram: Collision) -> None:
    if ram.rammer.kind == "ogre" or ram.profile(ram.rammer).size >= ram.table.state.rules.ramming.train_size:
        ram.hit()
        return
    ram.strike(ram.at_odds(ram.target, ram.vehicle(ram.rammer).ram_train))
    ram.destroy_rammer()


_Procedure = Callable[[Collision], None]
_BY_OGRE: dict[str, _Procedure] = {
    "armor": _ogre_on_armor,
    "post": _ogre_on_post,
    "infantry": _on_infantry,
    "ogre": _ogre_on_giant,
    "structure": _on_structure,
    "train": _on_train,
}


def ramming_rows(state: Board, rammer: Piece) -> dict[str, _Procedure]:
    """The rows of the table for this rammer, by the target's kind."""
    if rammer.kind == "ogre":
        return _BY_OGRE
    if rammer.kind != "armor" or not (vehicle := state.rules.units[rammer.type]).ram_damage:
        return {}
    rows: dict[str, _Procedure] = {"ogre": _armor_on_giant, "train": _on_train}
    if vehicle.ap:
        rows["infantry"] = _on_infantry
    if "rams-armor" in vehicle.traits:
        rows["armor"] = _armor_on_armor
    if vehicle.ram_structure or band(state.rules.ramming.structure_dice, vehicle.size):
        rows["structure"] = _on_structure
    return rows


def row_for(state: Board, target: str) -> str:
    """The row of the ramming table for a target. Every giant uses the Ogre's row."""
    return "ogre" if state.is_giant(target) else state.units[target].kind


def rams_used(state: Board, target: Piece) -> int:
    if state.is_giant(target.label):
        return state.rules.ramming.limit
    return 0 if target.kind == "infantry" else 1


def unfit_to_ram(state: Board, label: str, scope: Scope) -> Iterator[str]:
    if overrun := state.overrun_of(label):
        yield from immobile(state, label)
        if overrun.round > 2:
            yield f"In an overrun {label} may ram only at the end of its first round."
    else:
        yield from cannot_move(state, label)
        if not state.allows("ramming"):
            yield "This game has no ramming: see option ramming."
    yield from forbidden(state, label, "ram", scope)


def cannot_ram(state: Board, label: str, target: str, scope: Scope) -> Iterator[str]:
    rammer, victim = state.units[label], state.units[target]
    yield from unfit_to_ram(state, label, scope)
    yield from cannot_attack(state, label, target, overrun=True)
    limit, used = state.rules.ramming.limit, rams_used(state, victim)
    if (
        used
        and rammer.kind == "ogre"
        and state.done(label, Deed.RAMMED, turn_scope(state, scope)) + used > limit
    ):
        giant = listed(state.rules.giants, "or")
        yield f"{label} has no ram left for {target}: it has {limit} a turn, or one on an {giant}."
    if victim.kind == "infantry" and rammer.kind == "ogre" and not rammer.ap:
        yield f"{label} needs an AP gun to ram infantry."
    if state.is_airborne(target):
        yield f"{target} is in the air, and cannot be rammed."
    if state.is_submerged(target):
        yield f"{target} is submerged, and no ram harms it."


def can_ram(state: Board, label: str, target: str) -> bool:
    """Whether the ram is legal, leaving aside whose round of an overrun it is."""
    has_row = row_for(state, target) in ramming_rows(state, state.units[label])
    return has_row and label != target and not any(cannot_ram(state, label, target, "turn"))
