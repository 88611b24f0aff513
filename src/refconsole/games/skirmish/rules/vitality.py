"""Losing and regaining Vitality, the points that damage scores, and what ends as a combatant drops out."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from refconsole.engine.board.events import Attacker, Scored, UnitLost
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll
from refconsole.engine.model.log import Echo, Fate, Mark
from refconsole.engine.rules.effects import drop_effects
from refconsole.engine.rules.score import is_worth_points, scores_for
from refconsole.engine.table import Table
from refconsole.engine.text.words import counted
from refconsole.games.skirmish.model.events import AimChanged, StatusChanged, VitalityChanged
from refconsole.games.skirmish.model.state import Combatant, Fight


def damage_done(total: int, victim: Combatant, extra: int = 0) -> int:
    """Neither a low roll nor thick armor ever heals."""
    return max(0, extra + max(0, total) - victim.armor)


def damage_range(dice: Dice, victim: Combatant, extra: int = 0) -> str:
    """Such as `2-7 damage`, after armor."""
    low, high = (damage_done(total, victim, extra) for total in (dice.lowest, dice.highest))
    return f"{low}-{high} damage" if low < high else f"{low} damage"


def roll_damage(table: Table[Fight], dealer: Combatant, label: str, dice: Dice, extra: int = 0) -> None:
    """Ask for a weapon's dice, and deal them with `extra` on top."""
    victim = table.state.units[label]
    plus = f"{extra} + " if extra else ""
    armor = f", less armor {victim.armor}" if victim.armor else ""

    def fate(damage: int) -> str:
        if not (damage and victim.vitality):
            return "unhurt"
        return "hurt" if damage < victim.vitality else "down"

    prompt = f"Damage to {label} (Vitality {victim.vitality}){f', plus {extra}' if extra else ''}{armor}"
    throw = table.roll(Roll("damage", prompt, dice, lambda total: damage_done(total, victim, extra), fate))
    wound(table, label, throw.result, (f"{plus}{dice}", f"{throw}{armor}"), dealer.as_attacker(dice))


def wound(
    table: Table[Fight],
    label: str,
    damage: int,
    working: Sequence[str],
    by: Attacker | None,
    dealer: str = "",
) -> None:
    """Take damage, from which armor is already subtracted, off Vitality. An enemy scores what is lost.

    `working` is the dice and how they fell. `dealer` is for the log, where no attack came first.
    """
    victim = table.state.units[label]
    lost = min(damage, victim.vitality)
    left = f"{victim.vitality - lost} of {victim.max_vitality}"
    outcome = f"{label} takes {damage}, with {left} Vitality left."
    lead = (f"Hurt by {dealer}: " if dealer else "") + (f"Damage {', '.join(working)}: " if working else "")
    pieces = (f"damage {working[0]}", *working[1:]) if working else ()
    gist = Fate("harm", f"{label} takes {damage}, {left} left", pieces, dealer, unit=label)
    table.say(
        lead + outcome,
        gist=gist if damage else replace(gist, sign="miss", outcome=f"{label} takes no damage"),
        about=[by.unit] if by else [],
        without=(by.unit, outcome) if by else None,
    )
    if lost:
        set_vitality(table, label, victim.vitality - lost, by)
    if lost and by and is_worth_points(table, victim) and scores_for(table.state, by.side, victim):
        table.emit(Scored(dict.fromkeys(filter(None, [by.side, by.player]), Fraction(lost)), label))
        earner = f"{table.state.name_of(by.player)} ({by.side})" if by.player else by.side
        table.say(f"{counted(lost, 'point')} to {earner}.", gist=Echo(), about=[by.unit, label])


def set_vitality(table: Table[Fight], label: str, vitality: int, by: Attacker | None = None) -> None:
    """A combatant whose Vitality falls to 0 is down, and one whose Vitality rises above 0 is active again."""
    was_standing = table.state.units[label].standing
    table.emit(VitalityChanged(label, vitality))
    if was_standing and not vitality:
        table.emit(StatusChanged(label, "down"), UnitLost(label, (by,) if by else ()))
        drop_aim(table, label)
        table.say(f"{label} is down.", Mark.KILL, gist=Fate("kill", unit=label))
    elif vitality and table.state.units[label].lost:
        table.emit(StatusChanged(label, "active"))
        table.say(f"{label} is back in the fight.", gist=Fate("gain", unit=label))


def drop_aim(table: Table[Fight], label: str) -> None:
    if table.state.units[label].aiming:
        table.emit(AimChanged(label, "none"))


def clear_effects(table: Table[Fight], label: str) -> None:
    """End all of a combatant's effects and its aim, and log nothing."""
    drop_effects(table, label)
    drop_aim(table, label)
