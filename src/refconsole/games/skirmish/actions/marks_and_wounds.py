"""The actions with which the referee changes a combatant's marks, effects and Vitality."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from refconsole.engine import limits
from refconsole.engine.action import Action
from refconsole.engine.board.labels import next_id
from refconsole.engine.board.state import State
from refconsole.engine.dice.expression import Amount
from refconsole.engine.model.log import QUIET, Fate
from refconsole.engine.model.things import Effect
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.types import Flag, Name, NumberOrDice, Word
from refconsole.engine.parameters.units import (
    OneUnit,
    UnitGroup,
    UnitsBeforeWord,
    standing_features,
    units_in_play,
)
from refconsole.engine.refusal import Incomplete, Refusal
from refconsole.engine.rules.effects import MOST_ROUNDS, add_effect, end_effect
from refconsole.engine.rules.features import change_feature, standing_feature
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import bracketed, closest, listed
from refconsole.games.skirmish.model.events import MarksChanged
from refconsole.games.skirmish.model.game_data import SIGNS
from refconsole.games.skirmish.model.state import DEAD, FLED, Fight
from refconsole.games.skirmish.rules.combat import refuse_if_gone
from refconsole.games.skirmish.rules.facts import put_status
from refconsole.games.skirmish.rules.vitality import drop_aim, set_vitality, wound
from refconsole.games.skirmish.views.references import mark_summary
from refconsole.games.skirmish.views.roster import effect_summary, vitality_left

_AIMING = "aiming"
_EFFECT_ID = re.compile("e[0-9]+")


class MarkWord(Word):
    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        try:
            return Word.read(self, words, state, chosen, title)
        except Refusal as refusal:
            cure = "effect takes a condition of any name."
            raise Refusal(str(refusal), cure=cure) from refusal


class SignOrCondition(Name):
    """`positive` or `negative`, whole or shortened, or else any word."""

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> str:
        word = state.game.synonyms.value(Name.read(self, words, state, chosen, "condition"), SIGNS)
        return next((sign for sign in SIGNS if sign.startswith(word)), word)


class _Upkeep(Action[Fight], frozen=True):
    topic = "Combatants"
    is_play = False


def _removable_from(state: Fight, label: str) -> dict[str, str]:
    """What can be taken off a combatant, each with a note. A condition is listed by its id and its name."""
    unit, effects = state.units[label], state.effects_on(label)
    borne = dict.fromkeys(unit.marks, "mark") | {each.id: effect_summary(each) for each in effects}
    borne |= {each.name: each.id for each in effects if each.name and each.name not in borne}
    return borne | ({_AIMING: "its aim"} if unit.aiming else {})


def _dice_and_conditions(state: Fight, chosen: Chosen) -> list[Candidate]:
    names = dict.fromkeys([*(each.name for each in state.effects.values() if each.name), "stunned"])
    return [
        *(Candidate(sign, f"a {sign.capitalize()} Die") for sign in SIGNS),
        *(Candidate(name, "or any other word: no die") for name in names if name not in state.rules.marks),
        *_marks(state, chosen),
    ]


def _others(state: Fight, chosen: Chosen) -> list[Candidate]:
    return [each for each in units_in_play(state, chosen) if each.word not in chosen.get("units", ())]


def _marks(state: Fight, chosen: Chosen) -> list[Candidate]:
    return [Candidate(mark, mark_summary(state.rules, mark)) for mark in state.rules.marks]


def _bearers(state: Fight, chosen: Chosen) -> list[Candidate]:
    return [
        Candidate(label, ", ".join(borne))
        for label in state.units
        if (borne := _removable_from(state, label))
    ]


def _removable(state: Fight, chosen: Chosen) -> list[Candidate]:
    borne: dict[str, str] = {}
    for label in chosen.get("units", ()):
        borne |= _removable_from(state, label)
    others = [word for word in (*state.rules.marks, *state.effects) if word not in borne]
    return [*map(Candidate, borne, borne.values()), *(Candidate(word, legal=False) for word in others)]


def _standing(state: Fight, chosen: Chosen) -> list[Candidate]:
    standing = (unit for unit in state.units.values() if unit.standing)
    return [Candidate(unit.label, vitality_left(unit)) for unit in standing]


def _wounded(state: Fight, chosen: Chosen) -> list[Candidate]:
    wounded = (unit for unit in state.units.values() if unit.vitality < unit.max_vitality)
    return [
        Candidate(unit.label, unit.status if unit.gone else vitality_left(unit), not unit.gone)
        for unit in sorted(wounded, key=lambda unit: unit.gone)
    ]


class PlaceMark(_Upkeep, frozen=True, kw_only=True):
    """Mark combatants with a lasting situation, such as being in cover or prone.

    The console then adds the mark's Positive or Negative Die to every attack that it affects, until you take
    the mark off with `unmark`. `help marks` lists the marks.
    """

    verb = "mark"
    example = "mark kaylia cover"
    units: Annotated[tuple[str, ...], UnitsBeforeWord(title="combatants")]
    mark: Annotated[str, MarkWord(title="mark", offer=_marks)]

    def perform(self, table: Table[Fight]) -> None:
        for label in self.units:
            marks = table.state.units[label].marks
            if self.mark in marks:
                table.say(f"{label} already has the mark {self.mark}.")
            else:
                table.emit(MarksChanged(label, (*marks, self.mark)))
                table.say(f"{label} is marked {self.mark}.")


class PlaceEffect(_Upkeep, frozen=True, kw_only=True):
    """Give combatants a lasting Positive or Negative Die, or a condition such as stunned.

    After the combatants, write `positive`, `negative`, or any other word to name a condition. Add `rounds N`
    to say how long the effect lasts. Without that, it lasts until you take it off with `unmark`.

    A condition is only a reminder and gives no die, unless it has the name of a mark. `against` limits the
    effect to rolls against one other combatant. If you give the rounds as dice, such as `rounds 1d6`, one
    roll counts for everyone named. Each effect gets an id such as `e1`, and `set e1.rounds N` changes how
    long it has left.
    """

    verb = "effect"
    example = "effect merc1 stunned rounds 2"
    units: Annotated[tuple[str, ...], UnitsBeforeWord(title="combatants")]
    effect: Annotated[str, SignOrCondition(title="die or condition", offer=_dice_and_conditions)]
    rounds: Annotated[Amount | None, NumberOrDice(keyword="rounds", low=1, high=MOST_ROUNDS, usual=True)] = (
        None
    )
    against: Annotated[str | None, OneUnit(keyword="against", title="combatant", offer=_others)] = None

    def perform(self, table: Table[Fight]) -> None:
        self._check(table)
        sign = next((each for each in SIGNS if each == self.effect), None)
        rounds, working = None, ""
        if self.rounds:
            prompt = f"Rounds of {self.effect} on {list_labels(self.units)}"
            rounds, working = table.number(self.rounds, "rounds", prompt, 1, MOST_ROUNDS)
        for label in self.units:
            name = None if sign else self.effect
            effect = Effect(next_id(table.state, "e", label), label, sign, rounds, self.against, name=name)
            add_effect(table, effect, working)

    def _check(self, table: Table[Fight]) -> None:
        state, word = table.state, self.effect
        for label in filter(None, (*self.units, self.against)):
            refuse_if_gone(state.units[label])
        if self.against in self.units:
            raise Refusal(f"{self.against} cannot have an effect against itself. Name another combatant.")
        if word not in SIGNS and (word in state.used_labels or _EFFECT_ID.fullmatch(word)):
            raise Refusal(f"{word} cannot name a condition.", cure="End with positive, negative or a word.")
        if self.rounds is None and table.has_more_answers():
            raise Refusal("An effect without rounds takes no dice.", cure="For its length, write: rounds N")
        if word not in SIGNS and (sign := closest(word, SIGNS)):
            table.warn(f"{word} is a condition, and gives no die. For a die, write {sign}.")


class Unmark(_Upkeep, frozen=True, kw_only=True):
    """Take a mark or an effect off combatants.

    Name the mark or the condition, or give the effect's id, such as `e1`. The word `aiming` ends an aim.
    """

    verb = "unmark"
    example = "unmark kaylia e1"
    units: Annotated[tuple[str, ...], UnitsBeforeWord(title="combatants", offer=_bearers)]
    mark: Annotated[str, Word(title="mark or effect", offer=_removable)]

    def perform(self, table: Table[Fight]) -> None:
        state = table.state
        bearers = [label for label in self.units if self.mark in _removable_from(state, label)]
        if not bearers:
            borne = dict.fromkeys(word for label in self.units for word in _removable_from(state, label))
            instead = f"Name {listed(borne, 'or')}." if borne else "There is nothing to take off."
            raise Refusal(f"There is no {self.mark} on {listed(self.units, 'or')}. {instead}")
        for label in bearers:
            marks = state.units[label].marks
            if self.mark in marks:
                table.emit(MarksChanged(label, tuple(mark for mark in marks if mark != self.mark)))
                table.say(f"{label} is no longer marked {self.mark}.")
            for effect in state.effects_on(label):
                if self.mark in (effect.id, effect.name):
                    end_effect(table, effect)
            if self.mark == _AIMING and state.units[label].aiming:
                drop_aim(table, label)
                table.say(f"{label} is no longer aiming.", gist=QUIET)


class Hurt(_Upkeep, frozen=True, kw_only=True):
    """Take Vitality from combatants without an attack, ignoring their armor.

    The amount is a number, or dice such as `1d6`, which are rolled once for everyone named. Add `by` and a
    combatant to give that one the credit and the points.
    """

    verb = "hurt"
    is_attack = True
    example = "hurt merc1 3"
    units: Annotated[tuple[str, ...], UnitGroup(title="combatants", offer=_standing)]
    amount: Annotated[Amount, NumberOrDice(low=1)]
    dealer: Annotated[str | None, OneUnit(keyword="by")] = None

    def perform(self, table: Table[Fight]) -> None:
        by = table.state.units[self.dealer].as_attacker() if self.dealer else None
        for label in self.units:
            if table.state.units[label].status == FLED:
                table.against_rules(f"{label} has left the fight.")
        prompt = f"Damage to {list_labels(self.units)}"
        damage, working = table.number(self.amount, "damage", prompt, 0, limits.NUMBER)
        for label in self.units:
            wound(table, label, damage, (working,) if working else (), by, dealer=self.dealer or "")


class Heal(_Upkeep, frozen=True, kw_only=True):
    """Give Vitality back to combatants, up to their maximum.

    A combatant who was down is then back in the fight. The amount is a number, or dice such as `1d6`, which
    are rolled once for everyone named. `heal party full` gives everybody all of theirs.
    """

    verb = "heal"
    example = "heal kaylia 4"
    units: Annotated[tuple[str, ...], UnitGroup(title="combatants", offer=_wounded)]
    amount: Annotated[Amount | None, NumberOrDice(low=1, usual=True)] = None
    full: Annotated[bool, Flag(keyword="full")] = False

    def perform(self, table: Table[Fight]) -> None:
        if self.full and self.amount:
            raise Refusal("Give either an amount, or full.")
        if not (self.full or self.amount):
            raise Incomplete("Give the amount.", usage="heal COMBATANTS AMOUNT|full")
        units = [table.state.units[label] for label in self.units]
        for unit in units:
            if unit.gone:
                table.against_rules(f"{unit.label} {'has left the fight' if unit.has_left else 'is dead'}.")
        prompt = f"Healing for {list_labels(self.units)}"
        healing, working = table.number(self.amount or limits.NUMBER, "healing", prompt, 0, limits.NUMBER)
        for unit in units:
            label, vitality = unit.label, min(unit.max_vitality, unit.vitality + healing)
            now = f"{vitality} of {unit.max_vitality} Vitality"
            words = f"{label} heals {vitality - unit.vitality}, to {now}{bracketed(working)}."
            table.say(words, gist=Fate("gain", unit=label))
            set_vitality(table, label, vitality)


def _not_yet_gone(state: Fight, chosen: Chosen) -> list[Candidate]:
    return units_in_play(state, chosen) + standing_features(state)


class Destroy(Action[Fight], frozen=True, kw_only=True):
    """Kill combatants outright, or destroy markers.

    Nobody scores the Vitality that the combatants had left.
    """

    verb = "destroy"
    is_attack = True
    example = "destroy merc1"
    is_play = False

    units: Annotated[tuple[str, ...], UnitGroup(offer=_not_yet_gone, features=True)]

    def perform(self, table: Table[Fight]) -> None:
        for label in self.units:
            if label in table.state.features:
                change_feature(table, standing_feature(table.state, label).label, "destroyed")
            else:
                refuse_if_gone(table.state.units[label])
                put_status(table, label, DEAD)
