"""The skirmish as the engine sees it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from refconsole.engine.actions import SHARED_ACTIONS
from refconsole.engine.game import DICE_OPTION, Game, Recruit
from refconsole.engine.scenario import Scenario
from refconsole.engine.table import Table
from refconsole.engine.victory import Verdict
from refconsole.engine.views import Group, Heading, Reference, Row, Sheet
from refconsole.games.skirmish import recruits, references, result, turns, views
from refconsole.games.skirmish.actions import ACTIONS
from refconsole.games.skirmish.combat import HIGHLIGHTS
from refconsole.games.skirmish.d20 import OUTCOMES
from refconsole.games.skirmish.events import EVENTS, EffectEnded
from refconsole.games.skirmish.extra_dice import STACKING
from refconsole.games.skirmish.facts import FACTS
from refconsole.games.skirmish.rules import Rules, default_rules, rule_faults
from refconsole.games.skirmish.state import CHARACTER, OPPONENT, Fight

_TYPES = MappingProxyType({CHARACTER: "Character", OPPONENT: "Opponent"})


class Skirmish(Game[Fight]):
    name = "skirmish"
    title = "d20 skirmish"
    rules_type = Rules
    events = EVENTS
    actions = (*ACTIONS, *SHARED_ACTIONS)
    facts = FACTS
    options = (DICE_OPTION, STACKING)
    outcomes = OUTCOMES
    highlights = HIGHLIGHTS
    turn_word = "round"

    def default_rules(self) -> dict[str, Any]:
        return default_rules()

    def rule_faults(self, rules: Rules) -> Sequence[tuple[str, str]]:
        return list(rule_faults(rules))

    def blank(self, scenario: Scenario, rules: Rules) -> Fight:
        return Fight(game=self, scenario=scenario, rules=rules)

    def begin(self, table: Table[Fight]) -> None:
        turns.begin_round(table, 1)

    def unit_types(self, state: Fight) -> Mapping[str, str]:
        return _TYPES

    def default_side(self, state: Fight, unit_type: str) -> str:
        """Party and foes, or the first two sides where a scenario calls them something else."""
        usual, other = ("party", "foes") if unit_type == CHARACTER else ("foes", "party")
        if usual in state.sides:
            return usual
        if other in state.sides:
            return next((side for side in state.sides if side != other), other)
        return state.sides[0] if unit_type == CHARACTER else state.sides[:2][-1]

    def muster(self, table: Table[Fight], recruit: Recruit) -> None:
        recruits.muster(table, recruit)

    def remove(self, table: Table[Fight], label: str) -> None:
        table.emit(*(EffectEnded(effect.id) for effect in table.state.effects_on(label)))
        super().remove(table, label)

    def tidy(self, table: Table[Fight]) -> None:
        turns.fill_vacant_turn(table)
        result.engage_sides(table)

    def verdict(self, state: Fight) -> Verdict | None:
        return result.verdict(state)

    def conceal(self, state: Fight) -> None:
        seen = state.units.keys()
        state.acting = state.acting if state.acting in seen else None
        state.effects = {
            effect.id: effect
            for effect in state.effects.values()
            if effect.unit in seen and (effect.against is None or effect.against in state.used_labels)
        }

    def heading(self, state: Fight) -> Heading:
        return views.heading(state)

    def groups(self, state: Fight) -> Sequence[Group]:
        return views.groups(state)

    def row(self, state: Fight, label: str) -> Row:
        return views.row(state, label)

    def featured(self, state: Fight) -> Sequence[str]:
        return [unit.label for unit in state.order()]

    def sheet(self, state: Fight, label: str) -> Sheet:
        return views.sheet(state, label)

    def reminders(self, state: Fight) -> Sequence[str]:
        return views.reminders(state)

    def references(self, state: Fight, *, in_play_only: bool = False) -> Sequence[Reference]:
        return references.references(state, in_play_only=in_play_only)

    def describe(self, state: Fight) -> dict[str, Any]:
        return {
            "round": state.turn,
            "current": state.current,
            "order": [unit.label for unit in state.order()],
        }

    def describe_unit(self, state: Fight, label: str) -> dict[str, Any]:
        return views.describe_unit(state, label)


GAME = Skirmish()
