"""These actions add, change, hide, reveal and remove units."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any

from msgspec.structs import force_setattr

from refconsole.engine import limits
from refconsole.engine.actions.time import later_turns, schedule_force
from refconsole.engine.board.events import UnitHidden, UnitRemoved, UnitRenamed
from refconsole.engine.board.scenario_events import Reinforced
from refconsole.engine.board.state import Bookkeeping, State
from refconsole.engine.dice.expression import Amount
from refconsole.engine.fact import spell_value
from refconsole.engine.model.log import QUIET
from refconsole.engine.model.scenario import FACE_DOWN, FeatureEntry, Force
from refconsole.engine.model.things import FactValue
from refconsole.engine.parameter import Candidate, Chosen
from refconsole.engine.parameters.fact_parameters import FactRef, NewValue, StartingFacts, UnitFact
from refconsole.engine.parameters.facts import facts_for
from refconsole.engine.parameters.types import Flag, Name, Number, NumberOrDice, Text
from refconsole.engine.parameters.unit_types import TypeChoice, TypeName
from refconsole.engine.parameters.units import (
    NEW_OWNER,
    OneUnit,
    Units,
    all_things,
    players,
)
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import (
    add_features,
    add_force,
    check_allowed,
    check_concealment,
    remove_unit,
    warn_of_gaps,
)
from refconsole.engine.rules.hiding import reveal, with_dependents
from refconsole.engine.rules.seats import owner_of_units, take_chair, units_of, unseat
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import stem_and_number
from refconsole.engine.text.words import joined, listed

_ALL, _NONE = "all", "none"
_ONLY_UNITS = "Only a unit in play can be face-down. Anything else can be hidden."


def _things_and_players(state: State, chosen: Chosen) -> list[Candidate]:
    return all_things(state, chosen) + players(state, chosen)


def _hidden(state: State, chosen: Chosen) -> list[Candidate]:
    hidden = [each for each in all_things(state, chosen) if each.word in state.hidden]
    offers_all = len(hidden) > 1 and not chosen.get("units") and _ALL not in state.used_labels
    return [*hidden, Candidate(_ALL, "every hidden unit")] if offers_all else hidden


def _in_view(state: State, chosen: Chosen) -> list[Candidate]:
    return [each for each in all_things(state, chosen) if each.word not in state.hidden]


def _warn_of_budget(table: Table[State], owner: str) -> None:
    state = table.state
    if owner in state.players and (budget := state.budget_of(owner)) is not None:
        bought = (label for label in units_of(state, owner) if label not in state.reinforcements)
        if (spent := sum(state.game.units.cost(state, label) for label in bought)) > budget:
            table.warn(f"{state.name_of(owner)} has {spent} points, {spent - budget} over the budget.")


class Add(Bookkeeping, frozen=True, kw_only=True):
    """Bring new units or features onto the table, at any time in the game.

    Give a count and a type. Name the type by its code, or by its name as you would in a force list. `to` says
    whose the units are. `as` picks the label, which is numbered when there are several. `with` gives starting
    values for the facts that `help facts` lists.

    A `hidden` unit stays off everything that players see until you `reveal` it. Of a `face-down` one
    they see only its label and its side, until it attacks or is attacked.

    With `turn`, the units come
    later, as their side begins that turn. The count may also be dice, such as `1d6`.
    """

    verb = "add"
    example = "add 2 marker hidden"
    count: Annotated[Amount, NumberOrDice(low=1, high=limits.UNITS)] = 1
    type: Annotated[TypeChoice, TypeName()]
    owner: Annotated[str | None, NEW_OWNER] = None
    label: Annotated[str | None, Name(keyword="as")] = None
    facts: Annotated[tuple[tuple[str, FactValue], ...], StartingFacts(keyword="with")] = ()
    hidden: Annotated[bool, Flag(keyword="hidden")] = False
    face_down: Annotated[bool, Flag(keyword=FACE_DOWN)] = False
    turn: Annotated[int | None, Number(keyword="turn", low=1, offer=later_turns)] = None

    def __post_init__(self) -> None:
        if self.type.unless_given in dict(self.facts):
            force_setattr(self, "type", TypeChoice(self.type.code))

    def perform(self, table: Table[State]) -> None:
        state, code, members = table.state, self.type.code, self.type.members
        if members and (fact := state.unit_words.members_fact) in dict(self.facts):
            raise Refusal(f"The count already gives the {members}s.", cure=f"Leave out with {fact}.")
        if code not in state.unit_types:
            if members:
                raise Refusal(f"A {code} is a feature, and has no {members}s.", cure="Give a plain count.")
            if self.face_down:
                raise Refusal(_ONLY_UNITS)
            if self.turn:
                raise Refusal("A feature cannot be scheduled. Add it hidden, and reveal it when it is due.")
            entry = FeatureEntry(
                type=code, count=self._count(table), label=self.label, hidden=self.hidden, side=self.owner
            )
            warn_of_gaps(table, add_features(table, entry, in_play=not table.in_setup))
            return
        owner = self.owner or state.game.units.default_side(state, code)
        owner_of_units(state, owner)
        check_concealment(self.hidden, self.face_down)
        check_allowed(table, Force(to=owner, type=code))
        count = self._count(table)
        force = Force(
            to=owner,
            type=code,
            count=1 if members else count,
            total=count if members else None,
            label=self.label,
            facts=dict(self.facts),
            hidden=self.hidden,
            face_down=self.face_down,
            turn=self.turn,
        )
        if self.turn:
            schedule_force(table, force, self.turn)
        else:
            labels = add_force(table, force, in_play=not table.in_setup)
            if table.within:
                table.emit(Reinforced(tuple(labels)))
            warn_of_gaps(table, labels)
            _warn_of_budget(table, owner)

    def _count(self, table: Table[State]) -> int:
        count, working = table.number(self.count, "count", f"How many {self.type} come", 1, limits.UNITS)
        if working:
            is_secret = self.hidden or self.face_down or bool(self.turn)
            table.say(f"How many come: {count} ({working}).", gist=QUIET, secret=is_secret)
        return count


class Set(Bookkeeping, frozen=True, kw_only=True):
    """Change one fact about a unit by hand. `help facts` lists the facts.

    Write the unit's label, a dot and the fact, and then the new value. `+N` and `-N` adjust a number.
    Whatever would follow from the change in play follows here too.

    To change several units at once, put a range, a side or a player in place of the label. To set a number
    below zero, write `=-N`.
    """

    verb = "set"
    example = "set marker1.status destroyed"
    fact: Annotated[FactRef, UnitFact(title="label.fact")]
    value: Annotated[str, NewValue()]

    def perform(self, table: Table[State]) -> None:
        state = table.state
        for label in self.fact.labels:
            fact = facts_for(state, label)[self.fact.part or ""]
            before, holder = fact.get(state, label), state.game.units.fact_holders(state).get(label)
            value, working = fact.settled(table, label, self.value, before)
            remark = joined(working, f"was {spell_value(before)}", by="; ")
            change = f"{spell_value(value)} ({remark})"
            about = holder.units if holder and fact in holder.facts else ()
            table.say(f"The referee sets {label}.{fact.name} to {change}.", about=about)
            fact.put(table, label, value)


class Remove(Bookkeeping, frozen=True, kw_only=True):
    """Take units or features out of the game, without anybody scoring for them.

    Their labels are not used again.

    You can also name a player who is leaving. Their units go to their side, and their score stays in the
    standings.
    """

    verb = "remove"
    example = "remove marker1"

    units: Annotated[tuple[str, ...], Units(offer=_things_and_players, features=True, parties=True)]

    def perform(self, table: Table[State]) -> None:
        state = table.state
        labels = [label for label in self.units if label in state.things]
        table.say_apart(labels, lambda labels: f"The referee removes {list_labels(labels)}.")
        for word in self.units:
            if word in state.units:
                remove_unit(table, word)
            elif word in state.features:
                table.emit(UnitRemoved(word))
            else:
                unseat(table, word)


class Rename(Bookkeeping, frozen=True, kw_only=True):
    """Change the name shown for a unit or a feature. Its label stays the same.

    You can also name a player, and then the person who takes their place. The newcomer gets that player's
    units and score.
    """

    verb = "rename"
    example = "rename marker1 The old mill"

    unit: Annotated[
        str, OneUnit(title="unit or player", offer=_things_and_players, features=True, parties=True)
    ]
    name: Annotated[str, Text(longest=limits.NAME_LENGTH)]

    def perform(self, table: Table[State]) -> None:
        if self.unit in table.state.things:
            table.emit(UnitRenamed(self.unit, self.name))
            table.say(f"{self.unit} is now called {self.name}.")
        else:
            take_chair(table, self.unit, self.name)


class Hide(Bookkeeping, frozen=True, kw_only=True):
    """Hide units from the players. Every sentence about them in the log is hidden too.

    With `face-down`, the players still see each unit's label and side, but not what it is.
    """

    verb = "hide"
    example = "hide marker1"
    units: Annotated[tuple[str, ...], Units(offer=_in_view, features=True)]
    face_down: Annotated[bool, Flag(keyword=FACE_DOWN)] = False

    def perform(self, table: Table[State]) -> None:
        state, word = table.state, FACE_DOWN if self.face_down else "hidden"
        if self.face_down and any(each in state.features or state.units[each].gone for each in self.units):
            raise Refusal(_ONLY_UNITS)
        already = state.face_down if self.face_down else state.hidden - state.face_down
        named = self.units if self.face_down else with_dependents(state, self.units)
        if not (labels := [label for label in named if label not in already]):
            raise Refusal(f"Already {word}: {listed(self.units)}.")
        table.emit(*(UnitHidden(label, self.face_down) for label in labels))
        how = ", face-down" if self.face_down else ""
        table.say(f"The referee hides {list_labels(labels)}{how}.", about=labels, secret=True)
        for label in labels if self.face_down else ():
            if stem_and_number(label)[0] == state.unit_types[state.units[label].type].stem:
                table.warn(f"The label {label} gives its type away. To avoid that, add it face-down.")


class _HiddenUnits(Units):
    """Hidden units, or `all`. It accepts a removed unit too, since its past is still kept from players."""

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> tuple[str, ...]:
        typed, gone = [word.lower() for word in words], state.hidden - state.things.keys()
        if _ALL in typed and _ALL not in state.used_labels:
            return (*(label for label in state.things if label in state.hidden), *sorted(gone))
        labels = (
            [word] if word in gone else Units.read(self, [word], state, chosen, title)
            for word in typed
            if word != _NONE or word in state.used_labels
        )
        return tuple(dict.fromkeys(chain.from_iterable(labels)))

    def spell(self, value: Any) -> str:
        return " ".join(value) or _NONE


class Reveal(Bookkeeping, frozen=True, kw_only=True):
    """Show hidden units and features to the players. `reveal all` shows every one."""

    verb = "reveal"
    example = "reveal all"
    units: Annotated[tuple[str, ...], _HiddenUnits(offer=_hidden, features=True)]

    def perform(self, table: Table[State]) -> None:
        if table.state.hidden.isdisjoint(self.units):
            table.say("Nothing that was named is hidden, so nothing changes.", secret=True)
        reveal(table, self.units)
