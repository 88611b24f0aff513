"""The Golden BB, after Steve Jackson's article: one lucky shot that destroys an Ogre outright."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Annotated

from attrs import evolve

from refconsole.engine.action import Action
from refconsole.engine.bundle import AddedFields, Bundle, Option
from refconsole.engine.dice.expression import Dice
from refconsole.engine.dice.questions import Roll, roll_to_reach
from refconsole.engine.model.log import Try, no_effect
from refconsole.engine.model.shown import Reference, Sheet
from refconsole.engine.parameter import Candidate, Chosen, Ref, legal_first
from refconsole.engine.parameters.units import OneUnit, Parts
from refconsole.engine.refusal import Refusal
from refconsole.engine.table import Table
from refconsole.engine.text.words import figure, listed, percent
from refconsole.games.ogre.model.events import Acted
from refconsole.games.ogre.model.game_data import Rules, band
from refconsole.games.ogre.model.hooks import Act, Variant
from refconsole.games.ogre.model.house_marks import mark
from refconsole.games.ogre.model.piece import Piece, Scope
from refconsole.games.ogre.model.state import Board
from refconsole.games.ogre.model.unit_types import Data, Modifier, OgreType, Positive
from refconsole.games.ogre.model.validation import band_faults
from refconsole.games.ogre.rules.combat import record_try
from refconsole.games.ogre.rules.damage import destroy
from refconsole.games.ogre.rules.shooting import (
    cannot_combine,
    cannot_hit,
    hint_ranges,
    offer_weapons,
    open_fire,
)
from refconsole.games.ogre.rules.volleys import chosen_volley
from refconsole.games.ogre.rules.weapons import Shot, cause_of, has_fired, named, strength, take_shots
from refconsole.games.ogre.rules.who_may_act import forbidden, in_play
from refconsole.games.ogre.views.rule_references import bands, changed_note

_OPTIONS = (
    Option("golden-bb", ("on", "off"), "Whether attackers may try for the Golden BB."),
    Option(
        "bb-monsters",
        ("off", "on"),
        "Whether a monster can be the Golden BB's target (house).",
        in_use=lambda state: any(unit.kind == "monster" for unit in state.units.values()),
    ),
)
ATTEMPT, HIT = "golden-bb", "golden-bb-hit"
_DICE = Dice(3, 6)
_TRIED, _FACED = "bb-tried", "bb-faced"


class GoldenBBTable(Data, frozen=True, kw_only=True):
    needs: dict[str, Positive]


class GoldenBBData(AddedFields, frozen=True, kw_only=True):
    extends = Rules
    golden_bb: GoldenBBTable


class GoldenBBModifier(AddedFields, frozen=True, kw_only=True):
    """An Ogre's modifier to the dice. A giant from another variant declares the same field itself."""

    extends = OgreType
    golden_bb: Modifier = 0


def _needs(state: Board) -> dict[str, int]:
    return GoldenBBData.of(state.rules).golden_bb.needs


def _modifier(state: Board, code: str) -> int:
    return GoldenBBModifier.of(state.rules.types[code]).golden_bb


def _roll(needs: int | None, modifier: int, prompt: str = "") -> Roll[bool]:
    least = needs - modifier if needs else _DICE.highest + 1
    return roll_to_reach(least, "golden-bb", prompt, "destroyed", "miss", dice=_DICE)


def _acts_whole(state: Board, label: str) -> bool:
    """Whether a unit gives all its fire to an attempt. An Ogre's guns and a group's squads act one by one."""
    return state.units[label].kind not in ("ogre", "infantry")


def _is_spent(state: Board, label: str, scope: Scope) -> bool:
    return _acts_whole(state, label) and has_fired(state, state.units[label], scope)


def _objections(state: Board, shots: Sequence[Shot], target: str, scope: Scope) -> Iterator[str]:
    if not state.allows("golden-bb"):
        yield "This game has no Golden BB: see option golden-bb."
    if state.units[target].kind == "monster" and not state.allows("bb-monsters"):
        yield "The Golden BB is not for monsters in this game: see option bb-monsters."
    if state.done(target, _FACED, scope):
        yield f"{target} has already faced a Golden BB this turn."
    if any(state.in_overrun(label) for label in (target, *(shot.label for shot in shots))):
        yield "There is no Golden BB in an overrun."
    if any(shot.weapon.antipersonnel for shot in shots):
        yield "AP guns cannot join a Golden BB."
    for shot in shots:
        yield from forbidden(state, shot.label, "called-shot", scope)
    yield from cannot_hit(state, [shot for shot in shots if not shot.weapon.antipersonnel], target, scope)
    yield from cannot_combine(state, [shot.label for shot in shots])


def _attackers(state: Board, chosen: Chosen) -> list[Candidate]:
    def is_free(label: str) -> bool:
        return state.allows("golden-bb") and not (
            _is_spent(state, label, "turn") or any(forbidden(state, label, "called-shot"))
        )

    return legal_first(
        evolve(each, legal=each.legal and is_free(each.word.partition(".")[0]))
        for each in offer_weapons(state, chosen, at_giants_only=True)
    )


def _targets(state: Board, chosen: Chosen) -> list[Candidate]:
    shots = chosen_volley(state, chosen).shots
    candidates = []
    for unit in state.in_play():
        if state.is_giant(unit.label) and all(shot.label != unit.label for shot in shots):
            needs = band(_needs(state), sum(strength(state, each, unit.label, "turn") for each in shots))
            chance = _roll(needs, _modifier(state, unit.type)).chance(bool)
            is_wanted = bool(shots) or not state.are_friends(unit.side, state.side)
            legal = is_wanted and not any(_objections(state, shots, unit.label, "turn"))
            candidates.append(Candidate(unit.label, percent(chance) if shots else unit.name, legal))
    return legal_first(candidates)


class TryGoldenBB(Action[Board], frozen=True, kw_only=True):
    """Try for the Golden BB, a lucky shot that destroys an Ogre outright.

    The attackers add their strengths together and roll 3d6. `help golden-bb` gives the number needed. Enter
    the dice as they lie, since the console adds the Ogre's modifier.

    The attackers use up their fire whether they hit or miss. Each Ogre can face only one attempt a turn.
    """

    verb = "bb"
    is_attack = True
    topic = "Combat"
    example = "bb hvy1 hvy2 at ogre1 roll 5 5 6"
    has_odds = True
    declared_by = "team"
    attackers: Annotated[tuple[Ref, ...], Parts(offer=_attackers)]
    target: Annotated[str, OneUnit(keyword="at", title="ogre", offer=_targets)]

    @classmethod
    def applies(cls, state: Board) -> bool:
        return any(each.legal for each in _targets(state, {})) and super().applies(state)

    def perform(self, table: Table[Board]) -> None:
        state, target = table.state, in_play(table.state, self.target)
        if not state.is_giant(target.label):
            raise Refusal(f"The Golden BB is for Ogres, and {self.target} is none. Use fire.")
        labels = list(dict.fromkeys(ref.label for ref in self.attackers))
        scope = open_fire(table, labels, [self.target])
        for label in labels:
            if _is_spent(state, label, scope):
                table.against_rules(f"{label} has fired this turn.")
        shots = take_shots(table, self.attackers, scope)
        table.against_rules(*_objections(state, shots, self.target, scope))
        table.emit(Acted(self.target, _FACED, scope=scope))
        table.emit(*(Acted(label, _TRIED, scope=scope) for label in labels))
        hint_ranges(table, shots, scope)

        cause = cause_of(state, shots, self.target, scope)
        total = sum(each.strength for each in cause.by)
        needs, modifier = band(_needs(state), total), _modifier(state, target.type)
        house = " (house)" if target.kind == "monster" or mark(state, target.type, "golden_bb") else ""
        lead = f"Golden BB by {named(shots)} at {self.target}{target.whereabouts}"
        working = f"strength {figure(total)}"
        working += f" needs {needs}" if needs else " is too weak"
        working += f", dice {modifier:+}{house}" if modifier or house else ""
        roll = _roll(needs, modifier, f"{lead}, {working}")
        chance = roll.chance(bool)
        if not chance:
            table.hint("This attempt cannot succeed: 0%.")
        throw = table.roll(roll)
        table.settle("destroyed" if throw.result else "none")
        record_try(table, roll, throw.result, cause, self.target, "destroyed")
        modified = f", making {throw.total + modifier}" if modifier else ""
        verdict = "a critical hit" if throw.result else "a miss"
        working += f" ({percent(chance)})"
        die = (throw.told[0], throw.told[1] + modified)
        pieces = (target.whereabouts, working)
        gist = Try(
            "harm", f"{self.target} is hit", pieces, named(shots), die, unit=self.target, title="Golden BB"
        )
        table.say(
            f"{lead}, {working}, {throw}{modified}: {verdict}.",
            HIT if throw.result else ATTEMPT,
            gist=gist if throw.result else no_effect(gist),
            about=labels,
        )
        if throw.result:
            destroy(table, self.target, cause)


class GoldenBB(Variant[Board]):
    figure_names = MappingProxyType({"golden_bb": "Golden BB"})

    def rule_faults(self, rules: Rules) -> Iterable[tuple[str, str]]:
        return band_faults("golden_bb.needs", GoldenBBData.of(rules).golden_bb.needs)

    def sheet(self, state: Board, unit: Piece, sheet: Sheet) -> Sheet:
        if unit.kind != "ogre" or not state.allows("golden-bb"):
            return sheet
        modifier = f"{_modifier(state, unit.type):+}{mark(state, unit.type, 'golden_bb')}"
        return evolve(sheet, figures=(*sheet.figures, ("Golden BB", modifier)))

    def forbids(self, state: Board, label: str, act: Act, scope: Scope) -> Iterator[str]:
        if scope != "round" and state.done(label, _TRIED, scope):
            if act == "overrun":
                yield f"{label} tried for the Golden BB this turn, and may start no overrun."
            elif act in ("fire", "ram") and _acts_whole(state, label):
                yield f"{label} tried for the Golden BB this turn, and may attack nothing else."

    def references(self, state: Board, in_play_only: bool) -> Iterator[Reference]:
        codes = dict.fromkeys(unit.type for unit in state.in_play() if unit.kind == "ogre")
        if in_play_only and not (codes and state.allows("golden-bb")):
            return
        by_modifier: dict[int, list[str]] = {}
        for code in codes if in_play_only else state.rules.ogres:
            name = state.rules.ogres[code].name + mark(state, code, "golden_bb")
            by_modifier.setdefault(_modifier(state, code), []).append(name)
        yield Reference(
            topic="golden-bb",
            title="The Golden BB (3d6)",
            header=("Strength", "Needs", "Chance"),
            rows=tuple(
                (span, str(needs), percent(_roll(needs, 0).chance(bool)))
                for span, needs in bands(_needs(state))
            ),
            notes=(
                *(
                    f"Add {modifier:+} to the dice against {listed(names)}."
                    for modifier, names in sorted(by_modifier.items())
                ),
                "An Ogre faces one attempt in each side's turn, and the attackers use up their fire."
                " * marks a house value.",
                *changed_note(state, "golden_bb"),
            ),
        )


GOLDEN_BB = Bundle(
    actions=(TryGoldenBB,),
    options=_OPTIONS,
    highlights={ATTEMPT: "Golden BB attempt", HIT: "Golden BB hit"},
    fields=(GoldenBBData, GoldenBBModifier),
    data=(Path(__file__).with_suffix(".toml"),),
    hooks=(GoldenBB(),),
)
