"""The `ram` action."""

from typing import Annotated

from refconsole.engine.action import Action
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.units import OneUnit
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.ogre.model.events import Acted
from refconsole.games.ogre.model.piece import Deed
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.movement import close_in, crosses_shore, hint_stays
from refconsole.games.ogre.rules.ramming import (
    Collision,
    can_ram,
    cannot_ram,
    ramming_rows,
    rams_used,
    row_for,
    unfit_to_ram,
)
from refconsole.games.ogre.rules.who_may_act import (
    act_in_overrun,
    in_play,
    offer_units,
    out_of_round,
    start_moving,
    turn_scope,
)


def _rammers(state: Board, chosen: Chosen) -> list[Candidate]:
    # One enemy of each kind and condition stands for all, which keeps a big board quick.
    samples = {
        (unit.kind, unit.side, unit.terrain, state.is_airborne(label), state.overrun_of(label)): label
        for label, unit in state.units.items()
        if not unit.gone
    }
    targets = [chosen["target"]] if "target" in chosen else samples.values()

    def is_legal(label: str) -> bool:
        is_unfit = any(out_of_round(state, label)) or any(unfit_to_ram(state, label, "turn"))
        return not is_unfit and any(can_ram(state, label, target) for target in targets)

    return offer_units(state, lambda unit: ramming_rows(state, unit), is_legal)


def _victims(state: Board, chosen: Chosen) -> list[Candidate]:
    if "unit" not in chosen:
        return offer_units(state, lambda unit: unit.is_force and not state.are_friends(unit.side, state.side))
    label = chosen["unit"]
    rows = ramming_rows(state, state.units[label])
    return offer_units(
        state,
        lambda unit: row_for(state, unit.label) in rows and unit.label != label,
        lambda target: not any(cannot_ram(state, label, target, "turn")),
    )


class Ram(Action[Board], frozen=True, kw_only=True):
    """Have a unit ram another unit as it moves.

    `help ramming` shows what a ram does to each of the two units. An Ogre has two rams a turn. Ramming an
    Ogre or another giant uses up both, and ramming infantry uses up neither.
    """

    verb = "ram"
    is_attack = True
    topic = "Combat"
    example = "ram ogre1 at hvy1 roll 4"
    has_odds = True
    unit: Annotated[str, OneUnit(offer=_rammers)]
    target: Annotated[str, OneUnit(keyword="at", offer=_victims)]

    def perform(self, table: Table[Board]) -> None:
        state = table.state
        rammer, target = in_play(state, self.unit), in_play(state, self.target)
        rows = ramming_rows(state, rammer)
        if not rows:
            raise Refusal(f"{self.unit} cannot ram. Only Ogres and armor can, and trucks cannot.")
        if row_for(state, self.target) not in rows or rammer is target:
            raise Refusal(
                f"The ramming table has no result for {self.unit} on {self.target}. See help ramming."
            )
        act_in_overrun(table, self.unit)
        scope = "round" if state.in_overrun(self.unit) else start_moving(table, [self.unit])
        table.against_rules(*out_of_round(state, self.unit))
        table.against_rules(*cannot_ram(state, self.unit, self.target, scope))
        if used := rams_used(state, target):
            table.emit(Acted(self.unit, Deed.RAMMED, used, turn_scope(state, scope)))
            if scope == "round":
                table.emit(Acted(self.unit, Deed.RAMMED, scope=scope))
        if scope != "round":
            self._approach(table)
        table.needs_no_die()
        rows[row_for(state, self.target)](Collision(table, rammer, target, scope))

    def _approach(self, table: Table[Board]) -> None:
        """A rammer may drive on afterwards, so its terrain changes only where it must cross the shore."""
        start, end = (table.state.units[label].terrain for label in (self.unit, self.target))
        if crosses_shore(table.state, start, end):
            table.hint(
                f"{self.target} is taken to be in {end}. If it is not, first set {self.target}.terrain."
            )
            close_in(table, self.unit, end)
        elif start != end:
            hint_stays(table, self.unit)
