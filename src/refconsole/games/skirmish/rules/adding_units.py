"""The types of combatant, and making one from its starting facts, its type and the defaults."""

from collections.abc import Collection, Iterator, Mapping

from attrs import evolve

from refconsole.engine import limits
from refconsole.engine.fact import spell_value
from refconsole.engine.model.log import QUIET
from refconsole.engine.model.things import FactValue, NewUnit, TypeOfUnit, UnitWords
from refconsole.engine.parameters.facts import facts_of
from refconsole.engine.refusal import Refusal, fault_if_refused
from refconsole.engine.table import Table
from refconsole.engine.text.names import folded, is_word, stem_and_number
from refconsole.engine.text.words import capital, plain_text
from refconsole.games.skirmish.model.events import CombatantJoined
from refconsole.games.skirmish.model.game_data import CHARACTER, OPPONENT, CombatantType, Rules
from refconsole.games.skirmish.model.state import ACTIVE, ATTRIBUTES, DOWN, Combatant, Fight
from refconsole.games.skirmish.model.validation import name_faults
from refconsole.games.skirmish.rules.facts import FACTS, WEAPONS
from refconsole.games.skirmish.rules.turns import take_place

_NOT_FOR = {
    OPPONENT: dict.fromkeys(ATTRIBUTES, "An opponent's attributes follow from its hd. Give that instead.")
    | {"level": "An opponent has no level. Give its hd instead."},
    CHARACTER: {"hd": "A character has no hd. Give its level instead."},
}
WORDS = UnitWords(
    bestiary=("hd", OPPONENT),
    headings={"hit-dice": "HD", "dmg": "Damage"} | dict.fromkeys(("monster", "creature", "foe"), "Name"),
)


def types_of_unit(state: Fight) -> dict[str, TypeOfUnit]:
    return {
        code: TypeOfUnit(
            name=type_name(state, code),
            remark="house values" if is_house_foe(state, code) else "",
            stem=code,
            plain=each.kind,
            kind=each.kind,
        )
        for code, each in state.rules.types.items()
    }


def default_side(state: Fight, code: str) -> str:
    """Party and foes, or the first two sides where a scenario calls them something else."""
    is_character = state.rules.kind_of(code) == CHARACTER
    usual, other = ("party", "foes") if is_character else ("foes", "party")
    if usual in state.sides:
        return usual
    if other in state.sides:
        return next((side for side in state.sides if side != other), other)
    return state.sides[0] if is_character else state.sides[:2][-1]


def type_name(state: Fight, code: str) -> str:
    """A type that copies another with `like` does not inherit that one's name."""
    written = state.scenario.rules.get("types", {}).get(code, {})
    name = state.rules.types[code].name if "name" in written else None
    return name or capital(code.replace("-", " ").replace("_", " "))


def is_house_foe(state: Fight, code: str) -> bool:
    """Whether a type of foe comes with the console, and the scenario has not changed it."""
    is_own = code in (CHARACTER, OPPONENT) or code in state.scenario.rules.get("types", ())
    return code in state.game.default_rules["types"] and not is_own


def type_faults(rules: Rules, keywords: Collection[str]) -> Iterator[tuple[str, str]]:
    """What is wrong with the types of combatant, each fault as a dotted place and a sentence."""
    for kind in (CHARACTER, OPPONENT):
        if rules.kind_of(kind) != kind:
            yield f"types.{kind}", f"The type {kind} cannot be of the other kind. Make a new type instead."
    for code, each in rules.types.items():
        yield from name_faults("type", code, keywords)
        if is_word(folded(code)):
            yield from ((f"types.{code}.{key.replace('-', '_')}", fault) for key, fault in _faults_of(each))


def _faults_of(each: CombatantType) -> Iterator[tuple[str, str]]:
    yield from fault_if_refused("name", plain_text, each.name or "", "the name", limits.NAME_LENGTH)
    values, written = {}, each.facts
    for fact in (fact for fact in FACTS if fact.name in written):
        try:
            values[fact.name] = fact.read(plain_text(spell_value(written[fact.name]), "the value"))
        except Refusal as refusal:
            yield fact.name, str(refusal)
        else:
            if reason := _NOT_FOR[each.kind].get(fact.name):
                yield fact.name, reason
    vitality, maximum = values.get("vitality"), values.get("max-vitality")
    if isinstance(vitality, int) and isinstance(maximum, int) and vitality > maximum:
        yield "vitality", f"It is over the max-vitality of {maximum}. Raise that, or leave it out."


_REOPENS = "A newcomer joins the fight that has ended. For a new fight, type encounter first."


def add_unit(table: Table[Fight], new_unit: NewUnit) -> None:
    if table.state.result:
        table.hint(_REOPENS)
    new_unit = evolve(new_unit, facts=_starting_facts(table, new_unit))
    table.emit(CombatantJoined(_combatant(table.state, new_unit)))
    for fact in (WEAPONS, *table.state.game.whole.facts):
        if fact.name in new_unit.facts:
            fact.put(table, new_unit.label, new_unit.facts[fact.name])
    take_place(table, new_unit.label)


def _starting_facts(table: Table[Fight], new_unit: NewUnit) -> dict[str, FactValue]:
    """The new unit's own facts laid over those of its type, with any dice in them rolled."""
    state, label = table.state, new_unit.label
    known, values, rolled = facts_of(state, new_unit.type), dict[str, FactValue](), set()
    for name, given in _over(state.rules.types[new_unit.type].facts, new_unit.facts).items():
        values[name], working = known[name].settled(table, label, spell_value(given))
        if working:
            rolled.add(name)
            if name == "vitality":
                values[name] = values[name] or 1
            table.say(f"{label} has {name} {values[name]} ({working}).", gist=QUIET, about=[label])
    if {"vitality", "max-vitality"} <= values.keys() and not rolled.isdisjoint(("vitality", "max-vitality")):
        # A rolled Vitality over the maximum is lowered to it, since a roll should never be refused.
        values["vitality"] = min(int(values["vitality"]), int(values["max-vitality"]))
    return values


def _over(usual: dict[str, FactValue], own: Mapping[str, FactValue]) -> dict[str, FactValue]:
    """Lay a unit's facts over its type's, dropping a Vitality or maximum that could contradict the unit's."""
    vitality, maximum = own.get("vitality"), usual.get("max-vitality")
    if "max-vitality" in own:
        usual.pop("vitality", None)
    elif vitality is not None and not (
        isinstance(vitality, int) and isinstance(maximum, int) and vitality <= maximum
    ):
        usual.pop("max-vitality", None)
    return {**usual, **own}


def _combatant(state: Fight, new_unit: NewUnit) -> Combatant:
    defaults, kind = state.rules.defaults, state.rules.types[new_unit.type].kind
    numbers = {name: value for name, value in new_unit.facts.items() if isinstance(value, int)}
    if kind == CHARACTER:
        attributes = {name: numbers.get(name, defaults.attribute) for name in ATTRIBUTES}
        rank = numbers.get("level", defaults.level)
        usual_vitality = attributes["physique"] + rank
    else:
        attributes, rank = {}, numbers.get("hd", defaults.hd)
        usual_vitality = defaults.vitality_per_hd * rank
    maximum = numbers.get("max-vitality") or numbers.get("vitality") or usual_vitality
    vitality = numbers.get("vitality", maximum)
    if vitality > maximum:
        raise Refusal(
            f"A vitality of {vitality} is over the max-vitality of {maximum}. Raise that, or leave it out."
        )
    status = str(new_unit.facts.get("status", ACTIVE if vitality else DOWN))
    own_name = capital(stem_and_number(new_unit.label)[0].rstrip("_"))
    combatant: Combatant = state.game.unit_class(
        label=new_unit.label,
        type=new_unit.type,
        kind=None if kind == new_unit.type else kind,
        name=new_unit.name or (own_name if new_unit.named else type_name(state, new_unit.type)),
        side=new_unit.side,
        player=new_unit.player,
        status=status,
        rank=rank,
        vitality=max(1, vitality) if status == ACTIVE else 0,
        max_vitality=maximum,
        damage=str(new_unit.facts.get("damage", defaults.damage)),
        attributes=attributes,
        armor=numbers.get("armor", defaults.armor),
        fixed_initiative=numbers.get("initiative"),
        shield=bool(new_unit.facts.get("shield")),
    )
    return combatant
