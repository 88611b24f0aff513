"""These actions end a game: by calling time, by the referee's ruling, or because a side gives up."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Annotated

from refconsole.engine import limits
from refconsole.engine.board.events import TimeCalled
from refconsole.engine.board.scenario_events import Conceded, Ruled
from refconsole.engine.board.state import Bookkeeping, RuledResult, State
from refconsole.engine.model.log import Mark
from refconsole.engine.model.winning import Objective
from refconsole.engine.parameter import Candidate, Chosen, legal_first
from refconsole.engine.parameters.types import Flag, Text
from refconsole.engine.parameters.units import Party
from refconsole.engine.refusal import Incomplete, Refusal
from refconsole.engine.rules.objectives import open_objectives, owner_of, subjects
from refconsole.engine.rules.score import contenders, sides_of
from refconsole.engine.rules.victory import CONCESSION, plain_result
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import listed

_TOPIC = "Turns"


def _sides_and_teams(state: State, chosen: Chosen) -> list[Candidate]:
    return legal_first(
        Candidate(name, "team" if name in state.teams.values() else "side", bool(_still_playing(state, name)))
        for name in dict.fromkeys([*state.sides, *state.teams.values()])
    )


def _quitters(state: State, chosen: Chosen) -> list[Candidate]:
    people = (
        Candidate(player, f"on {side}", side in state.playing and not _beside(state, player))
        for player, side in state.seated.items()
    )
    return legal_first([*_sides_and_teams(state, chosen), *people])


def _still_playing(state: State, party: str) -> list[str]:
    return [side for side in sides_of(state, state.side_of(party)) if side in state.playing]


def _beside(state: State, party: str) -> list[str]:
    """The other players of a player's side."""
    side = state.players.get(party)
    return [state.name_of(each) for each, own in state.seated.items() if own == side and each != party]


class Finish(Bookkeeping, frozen=True, kw_only=True):
    """Call time: end the game now, and show the result and the standings.

    The result is settled as things stand. To rule it yourself, name the winner after `for`, or add `draw`.
    You can put your ruling in your own words after `as`.

    Before you press Enter, the preview lists what is still unsettled, such as hidden units and unclaimed
    places.
    """

    verb = "finish"
    moves_on = True
    topic = _TOPIC
    winner: Annotated[
        str | None, Party(keyword="for", title="side or team", offer=_sides_and_teams, implied=True)
    ] = None
    draw: Annotated[bool, Flag(keyword="draw")] = False
    result: Annotated[str, Text(keyword="as", longest=limits.NAME_LENGTH * 2)] = ""

    def perform(self, table: Table[State]) -> None:
        state, ruling = table.state, self._ruling(table)
        if state.time_called and not ruling:
            table.against_rules("Time has already been called.")
        for matter in () if state.time_called else _unsettled(state):
            table.warn(matter)
        if unmet := _unscored(state, lambda each: each.when in ("exits", "destroyed", "damaged")):
            table.hint(f"Not achieved: {unmet}.")
        table.emit(TimeCalled(), *([Ruled(ruling)] if ruling else []))
        table.say("The referee rules the result." if ruling else "Time is called.")

    def _ruling(self, table: Table[State]) -> RuledResult | None:
        if self.winner and self.draw:
            raise Refusal("A draw has no winner. Give either for SIDE, or draw.")
        if not (self.winner or self.draw):
            if self.result:
                raise Incomplete("Say who has won, before as.", usage="finish for SIDE|draw [as TEXT]")
            return None
        if self.winner and not _still_playing(table.state, self.winner):
            table.against_rules(f"{self.winner} conceded, and cannot win.")
        camp = self.winner and table.state.camp_of(self.winner)
        return RuledResult(self.result.rstrip(". ") or plain_result(camp), camp)


def _unsettled(state: State) -> Iterator[str]:
    yield from state.game.turns.unsettled(state)
    if hidden := [label for label in state.things if label in state.hidden]:
        yield f"Still hidden: {list_labels(hidden)}."
    held = (each for _, each in open_objectives(state) if each.when == "held")
    places = (thing for each in held for thing in subjects(state, each))
    if unclaimed := dict.fromkeys(place.label for place in places if place.side is None):
        yield f"Not claimed: {list_labels(unclaimed)}."
    if to_judge := _unscored(state, lambda each: each.when == "awarded"):
        yield f"Not awarded: {to_judge}."


def _unscored(state: State, is_meant: Callable[[Objective], bool]) -> str:
    """Every one of those objectives that has scored nothing, with its owner if others have its name."""
    scored = {source.objective for source in state.earned}
    uses = Counter(each.name for each in state.scenario.objectives)
    names = [
        each.name + (f" ({state.name_of(owner_of(state, each))})" if uses[each.name] > 1 else "")
        for place, each in open_objectives(state)
        if place not in scored and is_meant(each)
    ]
    return listed(names, most=len(names))


class Concede(Bookkeeping, frozen=True, kw_only=True):
    """Have a side or a team give up. A side's only player can stand for it.

    It takes no more turns and cannot win, and its units score for nobody. When only one side or team is left,
    that one has won.
    """

    verb = "concede"
    moves_on = True
    topic = _TOPIC
    example = "concede red"
    party: Annotated[str, Party(title="side, team or player", offer=_quitters)]

    def perform(self, table: Table[State]) -> None:
        state, camp = table.state, table.state.camp_of(self.party)
        if others := _beside(state, self.party):
            side = state.side_of(self.party)
            raise Refusal(
                f"{state.name_of(self.party)} cannot concede for {side} without {listed(others)}.",
                cure=f"If they all give up: concede {side}. If one leaves: remove {self.party}.",
            )
        if not (sides := _still_playing(state, self.party)):
            raise Refusal(f"{state.side_of(self.party)} already conceded.")
        if contenders(state) == [camp]:
            raise Refusal(
                f"There is no enemy left for {camp} to concede to.", cure="To end the game, type finish."
            )
        if state.result:
            table.against_rules("The game already has a result.")
        table.emit(*map(Conceded, sides))
        if len(left := contenders(state)) > 1:
            table.say(f"{state.side_of(self.party)} conceded.", Mark.NOTE)
            return
        for matter in _unsettled(state):
            table.hint(matter)
        table.emit(TimeCalled(), Ruled(RuledResult(CONCESSION.format(camp), left[0], is_conceded=True)))
        table.say(f"{state.side_of(self.party)} gave up, which leaves only {left[0]}.")
