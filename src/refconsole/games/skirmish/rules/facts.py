"""What the referee can `set` on a combatant, with the consequences."""

import re
from functools import partial

from refconsole.engine.dice.expression import Dice
from refconsole.engine.fact import Fact
from refconsole.engine.model.log import Fate
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.names import as_word, new_word
from refconsole.games.skirmish.model.events import (
    AttributeChanged,
    DamageChanged,
    Figure,
    FigureChanged,
    ShieldChanged,
    StatusChanged,
    WeaponsChanged,
)
from refconsole.games.skirmish.model.game_data import (
    CHARACTER,
    CLAUSE_WORDS,
    HIGHEST_SCORE,
    OPPONENT,
    SHIELD,
    USUAL,
)
from refconsole.games.skirmish.model.state import (
    ACTIVE,
    DEAD,
    DOWN,
    Attribute,
    Fight,
)
from refconsole.games.skirmish.rules.turns import take_place
from refconsole.games.skirmish.rules.vitality import set_vitality

MOST_WEAPONS = 50
_NONE = "none"
_BETWEEN = re.compile(r"[/,;&]| and ")
_DICE_LAST = re.compile(r"(?P<name>.+?)[ (]+(?P<dice>[0-9]*d[0-9][-+0-9d ]*)\)?")
_LONGEST = 4_000


def _spelled(weapons: dict[str, str]) -> str:
    return "/".join(f"{name}:{dice}" if dice else name for name, dice in weapons.items()) or _NONE


def _parsed(text: str) -> dict[str, str]:
    """The dice of each weapon, where they are given. It also reads `Long sword 1d8, knife`."""
    if len(text) > _LONGEST:
        raise Refusal(f"The weapons are too long to read; the limit is {_LONGEST:,} characters.")
    weapons = {}
    for piece in () if text.lower() in (_NONE, "no") else _BETWEEN.split(text.lower()):
        typed, _, dice = piece.strip().partition(":")
        if not dice and (found := _DICE_LAST.fullmatch(typed)):
            typed, dice = found["name"], found["dice"]
        if typed or dice:
            name = new_word(as_word(typed) or typed, "a weapon")
            if name in (SHIELD, USUAL):
                fact = "damage" if name == USUAL else SHIELD
                raise Refusal(f"{name} is no further weapon. Give it as the fact {fact}.")
            if name in CLAUSE_WORDS:
                raise Refusal(f"{name} is a keyword, so it cannot name a weapon.")
            weapons[name] = dice and str(Dice.parse(dice))
    if len(weapons) > MOST_WEAPONS:
        raise Refusal(f"A combatant can carry at most {MOST_WEAPONS} weapons.")
    return weapons


def _put_weapons(table: Table[Fight], label: str, text: str) -> None:
    rules = table.state.rules
    known = rules.weapons | table.state.units[label].weapons
    weapons = {name: dice or known.get(name, rules.defaults.damage) for name, dice in _parsed(text).items()}
    if weapons != table.state.units[label].weapons:
        table.emit(WeaponsChanged(label, weapons))


class _WeaponsFact(Fact[Fight]):
    """A combatant's further weapons as one fact, written like `rifle:1d6+1/knife:1d4`."""

    def read(self, text: str, current: object = None) -> str:
        return _spelled(_parsed(text))

    def suggestions(self) -> tuple[str, ...]:
        return (_NONE, "rifle", "rifle/knife:1d4")


WEAPONS = _WeaponsFact(
    name="weapons",
    help="All its extra weapons, written like rifle/knife:1d4, or the word none.",
    values="text",
    get=lambda state, label: _spelled(state.units[label].weapons),
    put=_put_weapons,
)


def _put_vitality(table: Table[Fight], label: str, vitality: int) -> None:
    if vitality > table.state.units[label].max_vitality:
        table.emit(FigureChanged(label, "max_vitality", vitality))
        table.say(f"{label}'s maximum Vitality rises to {vitality}.")
    set_vitality(table, label, vitality)


def _put_maximum(table: Table[Fight], label: str, maximum: int) -> None:
    table.emit(FigureChanged(label, "max_vitality", maximum))
    if table.state.units[label].vitality > maximum:
        table.say(f"{label}'s Vitality falls to {maximum}.")
        set_vitality(table, label, maximum)


def put_status(table: Table[Fight], label: str, status: str) -> None:
    if table.state.units[label].has_left:
        table.emit(StatusChanged(label, "active" if table.state.units[label].vitality else "down"))
    unit = table.state.units[label]
    set_vitality(table, label, max(1, unit.vitality) if status == ACTIVE else 0)
    if status == DEAD and not unit.gone:
        table.emit(StatusChanged(label, "dead"))
        table.say(f"{label} is dead.", gist=Fate("kill", unit=label))
    elif status == DOWN and unit.gone:
        table.emit(StatusChanged(label, "down"))


def _put_place(figure: Figure, table: Table[Fight], label: str, value: int) -> None:
    """Change a figure that the order of turns depends on."""
    table.emit(FigureChanged(label, figure, value))
    take_place(table, label)


def _attribute(name: Attribute, use: str) -> Fact[Fight]:
    return Fact(
        name=name,
        help=f"A character's attribute for {use}.",
        low=1,
        high=HIGHEST_SCORE,
        applies=lambda state, unit_type: state.rules.kind_of(unit_type) == CHARACTER,
        get=lambda state, label: state.attribute(state.units[label], name),
        put=lambda table, label, value: table.emit(AttributeChanged(label, name, value)),
    )


def _rank(name: str, owner: str, low: int, meaning: str) -> Fact[Fight]:
    return Fact(
        name=name,
        help=meaning,
        low=low,
        high=HIGHEST_SCORE,
        applies=lambda state, unit_type: state.rules.kind_of(unit_type) == owner,
        get=lambda state, label: state.units[label].rank,
        put=partial(_put_place, "rank"),
    )


FACTS: tuple[Fact[Fight], ...] = (
    Fact(
        name="vitality",
        help="The Vitality that it has left. At 0 it is down. A value over its maximum raises the maximum.",
        put=_put_vitality,
    ),
    Fact(
        name="max-vitality",
        help="The most Vitality that healing can bring it back to.",
        low=1,
        put=_put_maximum,
    ),
    _rank("level", CHARACTER, 0, "A character's Level."),
    _rank("hd", OPPONENT, 1, "An opponent's Hit Dice, from which its attributes follow."),
    _attribute("physique", "melee and blocking"),
    _attribute("agility", "shooting. Opponents must beat it to hit the character"),
    _attribute("intellect", "tests"),
    _attribute("willpower", "tests"),
    Fact(
        name="damage",
        help="The damage dice of its usual weapon.",
        values="dice",
        put=lambda table, label, value: table.emit(DamageChanged(label, value)),
    ),
    WEAPONS,
    Fact(
        name="armor",
        help="How much is taken off the damage of each hit on it.",
        put=lambda table, label, value: table.emit(FigureChanged(label, "armor", value)),
    ),
    Fact(
        name="shield",
        help="Whether it has a shield, with which it can try to block one attack a round.",
        values="flag",
        put=lambda table, label, value: table.emit(ShieldChanged(label, value)),
    ),
    Fact(
        name="initiative",
        carried="if set",
        help="The highest initiative acts first. Until you set it, it equals the Level or HD.",
        low=-HIGHEST_SCORE,
        put=partial(_put_place, "fixed_initiative"),
    ),
    Fact(
        name="status",
        carried="never",
        help="Setting down or dead takes all its Vitality. Setting active gives it 1 if it has none.",
        values=(ACTIVE, DOWN, DEAD),
        put=put_status,
    ),
)
