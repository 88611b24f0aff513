"""These actions award points and say who holds a feature. Both games note a unit's exit here too."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated, Any

from attrs import evolve

from refconsole.engine import limits
from refconsole.engine.board.events import Scored
from refconsole.engine.board.scenario_events import EdgeTaken, FeatureClaimed
from refconsole.engine.board.state import Bookkeeping, S, Source, State
from refconsole.engine.dice.expression import Amount, Dice, has_dice
from refconsole.engine.model.log import Mark
from refconsole.engine.model.winning import Objective
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Name, Number, Text
from refconsole.engine.parameters.units import Party, Units, all_features, parties, teams
from refconsole.engine.refusal import Incomplete, Refusal
from refconsole.engine.rules.objectives import belongs_to, earners, owner_of, say_of_objective, subjects
from refconsole.engine.rules.seats import owner_of_units
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import bracketed, counted, listed, match_word, plain_dashes

_TOPIC = "Points"
_NOBODY = "nobody"


def _to_judge(state: State, word: str) -> dict[int, Objective]:
    """The objectives of this name that the referee awards, by index. Several owners may each have one."""
    return {
        place: objective
        for place, objective in enumerate(state.scenario.objectives)
        if objective.when == "awarded" and objective.owner and as_word(objective.name) == word
    }


def _is_for(state: State, objective: Objective, party: str) -> bool:
    return belongs_to(state, state.side_of(party), party, owner_of(state, objective))


def _earners(state: State, chosen: Chosen) -> list[Candidate]:
    objectives = _to_judge(state, str(chosen.get("points"))).values()
    return legal_first(
        evolve(each, legal=not objectives or any(_is_for(state, one, each.word) for one in objectives))
        for each in (*parties(state, chosen), *teams(state, chosen))
    )


def _holders(state: State, chosen: Chosen) -> list[Candidate]:
    return parties(state, chosen) + ([Candidate(_NOBODY)] if _NOBODY not in state.parties else [])


class _PointsOrObjective(Number):
    def span(self, words: Sequence[str]) -> int:
        return min(1, len(words))

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> Any:
        word, names = as_word(words[0]), self._objectives(state)
        if has_dice(words[0]) and word not in names:
            return Dice.parse(re.sub("^[+]", "", re.sub("^-", "0-", plain_dashes(words[0]))))
        if super().span(words) or not (word and state.scenario.objectives):
            return super().read(words, state, chosen, "points")
        if word not in names and any(as_word(each.name) == word for each in state.scenario.objectives):
            raise Refusal(
                f"The console scores {word} by itself. To give points besides: award N to SIDE for REASON."
            )
        return match_word(word, names, "objective to award called")

    def candidates(self, state: State, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        objectives = (Candidate(word, note) for word, note in self._objectives(state).items())
        return [*objectives, *super().candidates(state, chosen, before)]

    @staticmethod
    def _objectives(state: State) -> dict[str, str]:
        def note(objective: Objective) -> str:
            points = counted(objective.points_in(state.turn), "point")
            return f"{points}. {' '.join(objective.text.split())}".strip(". ")

        return {
            as_word(each.name): note(each) for each in state.scenario.objectives if each.when == "awarded"
        }


class Award(Bookkeeping, frozen=True, kw_only=True):
    """Give points to a side or a player, or take points away with a minus sign.

    A player's award counts for their side too. The reason after `for` is shown in the score.

    If the scenario has an objective that the referee judges, you can give its name in place of a number. The
    console then knows its points and whose it is.
    """

    verb = "award"
    topic = _TOPIC
    example = "award 5 to red for holding the ford"

    points: Annotated[Amount | str, _PointsOrObjective(title="points or objective", low=-limits.NUMBER)]
    owner: Annotated[
        str | None, Party(keyword="to", title="side or player", offer=_earners, usual=True, implied=True)
    ] = None
    reason: Annotated[str, Text(keyword="for", longest=limits.NAME_LENGTH * 2)] = ""

    def perform(self, table: Table[State]) -> None:
        state = table.state
        if isinstance(self.points, str):
            self._award_objective(table, _to_judge(state, self.points))
            return
        if self.owner is None:
            raise Incomplete("Give the side or player.", usage="award POINTS to SIDE|PLAYER [for REASON]")
        name = state.name_of(self.owner)
        points, working = table.number(
            self.points, "points", f"Points for {name}", -limits.NUMBER, limits.NUMBER
        )
        # Everybody's score lists the reasons.
        reason = "" if table.is_out_of_sight else self.reason
        table.emit(Scored(dict.fromkeys(earners(state, self.owner), Fraction(points)), reason=reason))
        award = f"The referee awards {counted(points, 'point')}{bracketed(working)} to {name}"
        if self.reason:
            table.say(f"{award} for {self.reason.rstrip('.')}.", Mark.NOTE)
        else:
            table.say(f"{award}.")

    def _award_objective(self, table: Table[State], named: dict[int, Objective]) -> None:
        state = table.state
        if not named:
            raise Refusal(f"{self.points} has not been dealt.", cure=f"First: deal {self.points} to PLAYER")
        if self.reason:
            raise Refusal("An objective is its own reason. Leave out for.")
        fitting = [place for place, each in named.items() if self.owner and _is_for(state, each, self.owner)]
        owners = listed((state.name_of(owner_of(state, each)) for each in named.values()), "or")
        if not fitting and len(named) > 1:
            raise Incomplete(f"Say who gets {self.points}: to {owners}.")
        place = next(iter(fitting or named))
        objective = named[place]
        if self.owner and not fitting:
            table.against_rules(f"{objective.name} is an objective of {owners}.")
        if Source(objective.name, objective=place) in state.earned:
            table.hint(f"{objective.name} has been awarded before. This gives its points again.")
        parties = earners(state, self.owner or owner_of(state, objective))
        shares = dict.fromkeys(parties, Fraction(objective.points_in(state.turn)))
        table.emit(Scored(shares, reason=objective.name, objective=place))
        say_of_objective(table, place, "awarded", shares)


class Claim(Bookkeeping, frozen=True, kw_only=True):
    """Record which side or player now holds a feature of the table, such as a town or a marker."""

    verb = "claim"
    topic = _TOPIC
    example = "claim marker1 for red"

    features: Annotated[tuple[str, ...], Units(offer=all_features, features=True)]
    holder: Annotated[str, Party(keyword="for", title="side or player", offer=_holders)]

    def perform(self, table: Table[State]) -> None:
        state = table.state
        if units := [label for label in self.features if label in state.units]:
            raise Refusal(
                f"Only a feature can be claimed, not {list_labels(units)}. To hand over units, use give."
            )
        side, player = owner_of_units(state, self.holder) if self.holder in state.parties else (None, None)
        table.emit(*(FeatureClaimed(label, side, player) for label in self.features))
        holder = state.name_of(self.holder) if side else _NOBODY
        table.say_apart(self.features, lambda labels: f"Held by {holder}: {list_labels(labels)}.")


def _edges(state: State, chosen: Chosen) -> list[Candidate]:
    names = {each.via: each.name for each in state.scenario.objectives if each.via}
    return [Candidate(edge, name) for edge, name in names.items()]


EDGE = Name(keyword="via", title="edge", offer=_edges, usual=True)


def note_edge(table: Table[S], labels: Iterable[str], edge: str | None) -> None:
    """Record the edge by which units leave, and warn if an objective would have scored another edge."""
    state, labels = table.state, list(labels)
    if edge or not state.edges.keys().isdisjoint(labels):
        table.emit(*(EdgeTaken(label, edge or "") for label in labels))
    exits = (each for each in state.scenario.objectives if each.when == "exits")
    theirs = [each for each in exits if any(thing.label in labels for thing in subjects(state, each))]
    if theirs and not any(each.via in (None, edge) for each in theirs):
        edges = listed(dict.fromkeys(each.via or "" for each in theirs), "or")
        table.warn(f"This scores nothing. Points are for leaving via {edges}.")
