"""What web and spray share: an automatic attack on all that a template touches."""

from collections.abc import Iterator, Sequence

from refconsole.engine.parameter import Candidate, Chosen, Offer
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.games.ogre.model.piece import Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.rules.damage import Cause, attacker
from refconsole.games.ogre.rules.shooting import open_fire
from refconsole.games.ogre.rules.weapons import Shot, cannot_fire, spend
from refconsole.games.ogre.rules.who_may_act import hint_about, in_play, offer_units, spared
from refconsole.games.ogre.variants.monsters.body import monsters_that, require_ability
from refconsole.games.ogre.variants.monsters.data import Ability


def offer_users(ability: Ability) -> Offer:
    def objections(state: Board, label: str) -> Iterator[str]:
        scope: Scope = "round" if state.in_overrun(label) else "turn"
        return cannot_fire(state, label, state.weapons(label)[ability], 1, scope)

    return monsters_that(ability, objections)


def offer_victims(state: Board, chosen: Chosen) -> list[Candidate]:
    monster = chosen.get("monster")
    return offer_units(
        state,
        lambda unit: unit.is_force and unit.label != monster,
        lambda label: not (monster and any(_out_of_bounds(state, monster, label))),
    )


def spend_attack(
    table: Table[Board], label: str, ability: Ability, victims: Sequence[str], inches: int
) -> Cause:
    """Check and spend the attack. Friends may be caught in it."""
    state, monster = table.state, require_ability(table.state, label, ability, ability)
    for victim in victims:
        if not in_play(state, victim).is_force:
            raise Refusal(f"{victim} is in flight. Use intercept.")
        table.against_rules(*_out_of_bounds(state, label, victim))
    scope = open_fire(table, [label], victims)
    weapon = state.weapons(label)[ability]
    table.against_rules(*cannot_fire(state, label, weapon, 1, scope))
    spend(table, Shot(label, weapon, 1, label), scope)
    table.hint(f'Range: {label} {state.distance(inches)}. Name all that the 2" template touches.')
    hint_about(table, label, "attack")
    return Cause((attacker(monster),), scope)


def _out_of_bounds(state: Board, label: str, victim: str) -> Iterator[str]:
    if (overrun := state.overrun_of(label)) and victim not in overrun:
        yield f"{victim} is not in the overrun that {label} is in."
    yield from spared(state, label, victim)
