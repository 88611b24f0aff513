"""These parameter types read the facts and values that follow `set` and `add ... with`."""

from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from typing import Any

from attrs import frozen

from refconsole.engine.board.labels import find_group, find_label, labels_meant
from refconsole.engine.board.state import State
from refconsole.engine.dice.answers import looks_like_dice
from refconsole.engine.fact import Fact, spell_value
from refconsole.engine.model.things import FactValue
from refconsole.engine.parameter import Candidate, Chosen, ParameterType, Ref
from refconsole.engine.parameters.facts import facts_for, facts_of, find_fact, unit_facts
from refconsole.engine.parameters.types import signed_span
from refconsole.engine.refusal import Incomplete, Refusal
from refconsole.engine.text.words import listed, match_word, plain_dashes


@frozen
class FactRef(Ref):
    """One fact of `label`, and of any `others`."""

    others: tuple[str, ...] = ()

    @property
    def labels(self) -> tuple[str, ...]:
        return self.label, *self.others

    def __str__(self) -> str:
        return " ".join(f"{label}.{self.part}" for label in self.labels)


class UnitFact(ParameterType):
    """`LABEL.FACT`, as a `FactRef`. A range, a list, a side or a player may stand for the label."""

    names_units = True
    has_parts = True

    def parts(self, state: State, label: str) -> Collection[str]:
        return facts_for(state, label)

    def span(self, words: Sequence[str]) -> int:
        names = takewhile(lambda word: word[0].isalpha(), words)
        return max((end for end, word in enumerate(names, 1) if "." in word), default=super().span(words))

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> FactRef:
        typed, _, fact = words[-1].partition(".")
        if holder := state.game.units.fact_holders(state).get(typed.lower()):
            names = [each.name for each in holder.facts]
            # A unit may go by the same word, whole or shortened.
            is_its_own = fact and any(name.startswith(fact.lower()) for name in names)
            if not words[1:] and (is_its_own or not labels_meant(state, typed)):
                if not fact:
                    raise Incomplete(f"Name a fact, as {typed}.FACT: {listed(names, 'or')}.")
                return FactRef(typed.lower(), match_word(fact, names, f"fact of {typed} called"))
        if typed.lower() in state.used_ids and not (holder or labels_meant(state, typed)):
            raise Refusal(f"{typed.lower()} has ended.")
        is_party = typed.lower() in state.parties
        if not fact:
            label = find_label(state, typed) if is_party else find_group(state, typed, features=True)[0]
            raise Incomplete(f"Name a fact, as {label}.FACT: {listed(facts_for(state, label), 'or', 30)}.")
        found: dict[str, str] = {}
        for word in words:
            group, _, own = word.partition(".")
            if group.lower() != "and" or state.is_named("and"):
                found |= _facts_named(state, find_group(state, group, features=True), own or fact)
        if len(names := list(dict.fromkeys(found.values()))) > 1:
            raise Refusal(f"Set one fact at a time, not {listed(names)}.")
        if is_party and names == ["points"]:
            # A side's points are its score, and not what each of its units is worth.
            return FactRef(find_label(state, typed, features=True), names[0])
        first, *others = found
        return FactRef(first, names[0], others=tuple(others))

    def candidates(self, state: State, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        facts: list[tuple[str, Iterable[Fact[Any]]]] = [
            *((label, unit_facts(state, label).values()) for label in state.units),
            *((label, state.game.whole.feature_facts) for label in state.features),
            *((word, holder.facts) for word, holder in state.game.units.fact_holders(state).items()),
        ]
        gone = {label for label, unit in state.units.items() if unit.gone}
        return [
            Candidate(f"{word}.{fact.name}", fact.help, word not in gone)
            for word, own in facts
            for fact in own
        ]


def _facts_named(state: State, labels: Sequence[str], word: str) -> dict[str, str]:
    """The fact that a word names for each of a group. Those that lack it are left out, unless all do."""
    found, refusals = {}, []
    for label in labels:
        try:
            found[label] = (
                match_word(word, facts_for(state, label), f"fact of {label} called")
                if label in state.features
                else find_fact(state, state.units[label].type, word, label).name
            )
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found


class NewValue(ParameterType):
    """The value for the `fact` already chosen.

    It stays as typed, so that `+1` still adjusts after `amend`.
    """

    is_closed = False

    def span(self, words: Sequence[str]) -> int:
        return signed_span(words)

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> str:
        text = plain_dashes("".join(words).lower())
        fact = self._fact(state, chosen)
        if fact is None or (fact.values == "number" and not text.isalpha()):
            return text
        return spell_value(fact.read(text))

    def candidates(self, state: State, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        fact = self._fact(state, chosen)
        if fact is None:
            return []
        if fact.values != "number":
            return [Candidate(word) for word in fact.suggestions()]
        now = spell_value(fact.get(state, chosen["fact"].label))
        return [Candidate(word, f"now {now}") for word in ("-1", "+1", "0")]

    @staticmethod
    def _fact(state: State, chosen: Chosen) -> Fact[Any] | None:
        ref = chosen.get("fact")
        return facts_for(state, ref.label)[ref.part] if ref else None


class StartingFacts(ParameterType):
    """`FACT VALUE ...` for the `type` already chosen, as a tuple of pairs."""

    is_list = True
    is_closed = False

    def span(self, words: Sequence[str]) -> int:
        end = 0
        # A number where the next fact should stand is a die.
        while end < len(words) and not (end and looks_like_dice(words[end])):
            end += 1 + signed_span(words[end + 1 :])
        return end

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        if "type" not in chosen:
            raise Incomplete("Name the type of unit first.")
        code = chosen["type"].code
        if code not in state.unit_types:
            raise Refusal(f"A {code} is a feature, and has no starting facts. Leave out with.")
        values: dict[str, FactValue] = {}
        rest = list(words)
        while rest:
            fact = find_fact(state, code, rest.pop(0), code)
            length = signed_span(rest)
            if not length:
                raise Incomplete(f"Give a value for {fact.name}: {fact.help}")
            values[fact.name], rest = fact.read("".join(rest[:length])), rest[length:]
        return tuple(values.items())

    def spell(self, value: Any) -> str:
        return " ".join(f"{name} {spell_value(given)}" for name, given in value)

    def candidates(self, state: State, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        code = chosen["type"].code if "type" in chosen else ""
        facts = facts_of(state, code) if code in state.unit_types else {}
        if before and (fact := facts.get(before[-1].lower())):
            return [Candidate(word) for word in fact.suggestions()]
        return [Candidate(name, fact.help) for name, fact in facts.items() if name not in before]
