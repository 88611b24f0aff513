"""This module decides whether the game is over, and with what result. It also words the terms."""

from collections.abc import Iterable

from refconsole.engine.board.events import Decided, TimeCalled
from refconsole.engine.board.scenario_events import PlayedOut
from refconsole.engine.board.state import S, State
from refconsole.engine.game import Verdict
from refconsole.engine.model.log import Mark
from refconsole.engine.rules.hiding import score_warning
from refconsole.engine.rules.objectives import score_objectives
from refconsole.engine.rules.schedule import last_turn, sides_to_come
from refconsole.engine.rules.score import camps, contenders, sides_of, standings, total
from refconsole.engine.table import Table
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import capital, figure, listed

# Results are saved, and programs and `victory.worth` match them, so their words must not change.
_WIN = "{} wins"
_ON_POINTS = "{} wins on points"
_BY_TARGETS = "{} wins by destroying its targets"
_BY_REACHING = "{} wins by reaching {} points"
CONCESSION = "{} concedes"


def is_over(state: State) -> bool:
    """Play stops when time is called, the last turn has been played, or a side that it needs is gone."""
    return state.time_called or has_run_out(state) or _missing_side(state) is not None


def has_run_out(state: State) -> bool:
    last = last_turn(state)
    return last is not None and (state.turn > last or state.played_out >= last)


def _missing_side(state: State) -> str | None:
    """The side or team in the scenario's `ends_without` that once had units, and has none left or to come."""
    for camp in map(state.party_named, state.scenario.victory.ends_without):
        sides = sides_of(state, camp)
        units = [unit for unit in state.units.values() if unit.side in sides]
        # Something that a unit has fired counts too, since it has yet to land.
        if units and all(unit.gone or unit.lost for unit in units) and sides_to_come(state).isdisjoint(sides):
            return camp
    return None


def object_if_over(table: Table[S]) -> None:
    """Object to passing the turn once the game is over, unless it was already forced past its last turn."""
    state, word = table.state, table.state.game.turns.word
    if side := _missing_side(state):
        table.against_rules(f"The game is over: no unit of {side} is left.")
    elif has_run_out(state) and state.turn == last_turn(state):
        table.against_rules(
            f"{capital(word)} {state.turn} was the last. For one more: last-turn {state.turn + 1}."
        )


def is_played_out(state: State) -> bool:
    """Whether this turn has already ended, so that what happens at its end must not happen again."""
    return state.played_out == state.turn


def stops_here(table: Table[S]) -> bool:
    """Call this when every side has played a turn. If it was the last, this records that and returns True."""
    state = table.state
    if state.turn != last_turn(state) or is_played_out(state):
        return False
    table.emit(PlayedOut())
    table.say(f"{capital(state.game.turns.word)} {state.turn} was the last.", Mark.PHASE)
    return True


def _on_points(state: State) -> Verdict:
    """The result by the scenario's margins or, where none is reached, by who has the most points."""
    ranked, first = standings(state, contenders(state)), state.camp_of(state.sides[0])
    lead = total(state, first) - max((points for camp, points in ranked if camp != first), default=0)
    for margin in state.scenario.victory.margins if first in contenders(state) else ():
        winner = margin.winner and state.camp_of(state.party_named(margin.winner))
        if (margin.lead is None or lead >= margin.lead) and winner in (None, *contenders(state)):
            return Verdict(margin.result.strip().rstrip("."), winner, is_by_score=True)
    leaders = [camp for camp, points in ranked if points == ranked[0][1]]
    if len(leaders) > 1:
        return Verdict(f"a draw between {listed(leaders)}", is_by_score=True, level=tuple(leaders))
    return Verdict(_ON_POINTS.format(leaders[0]), leaders[0], is_by_score=True)


def verdict_of(state: State) -> Verdict | None:
    """The result as things stand. It is never None once time is called."""
    if state.ruling:
        return Verdict(state.ruling.result, state.ruling.winner)
    by_terms = _by_terms(state)
    verdict = state.game.turns.verdict(state, by_terms)
    return by_terms if verdict and verdict.winner not in (None, *contenders(state)) else verdict


def plain_result(winner: str | None) -> str:
    """A ruled result that the referee has not worded."""
    return _WIN.format(winner) if winner else "draw"


def possible_wins(state: State) -> list[str]:
    """Every result with a winner, but for those that the referee words."""
    victory = state.scenario.victory
    ways = [_WIN, _ON_POINTS, _BY_TARGETS, CONCESSION, *([_BY_REACHING] if victory.points else [])]
    return [
        *(each.result for each in victory.margins if each.winner),
        *state.game.turns.wins(state),
        *(way.format(camp, victory.points) for camp in camps(state) for way in ways),
    ]


def result_remark(state: State) -> str:
    """A sentence on how the result came about or, before there is one, on how a game with levels stands."""
    if not (ruling := state.ruling):
        level = "" if state.result else state.game.turns.level(state)
        return level and f"As things stand: {level}."
    if ruling.is_conceded:
        return f"Conceded, so {plain_result(ruling.winner)}."
    is_worded = ruling.result != plain_result(ruling.winner)
    return f"Ruled by the referee{f': {plain_result(ruling.winner)}' if is_worded else ''}."


def _by_terms(state: State) -> Verdict | None:
    """The result by named targets, by points to reach, by the last turn, or because time was called."""
    victory = state.scenario.victory
    achievers = [
        state.camp_of(side)
        for side, targets in victory.targets.items()
        if targets and _all_lost(state, targets) and set(sides_of(state, side)) - state.conceded
    ]
    # A game that was won stays won while its condition holds, whatever the other side does afterwards.
    if achievers:
        side = state.winner if state.winner in achievers else achievers[0]
        return Verdict(_BY_TARGETS.format(side), side)
    if victory.points:
        reached = [side for side, points in standings(state, contenders(state)) if points >= victory.points]
        if reached:
            side = state.winner if state.winner in reached else reached[0]
            return Verdict(_BY_REACHING.format(side, victory.points), side, is_by_score=True)
    return _on_points(state) if is_over(state) else None


def victory_terms(state: State) -> str:
    """The scenario's own words, and then a paragraph on what the console will settle by itself."""
    victory = state.scenario.victory
    settled = [
        f"{capital(side)} can win by destroying {list_labels(labels)}."
        for side, labels in victory.targets.items()
        if labels
    ]
    if victory.points:
        settled.append(f"The first side to score {victory.points} points wins.")
    settled += [
        f"The game ends when no unit of {side} is in play, or still to come." for side in victory.ends_without
    ]
    if last := last_turn(state):
        ending = (
            "the game ends"
            if victory.margins or state.game.turns.level(state)
            else f"the {'team' if state.teams else 'side'} with the most points wins"
        )
        settled.append(f"After {state.game.turns.word} {last}, {ending}.")
    if victory.margins:
        rows = (
            f"{'otherwise' if each.lead is None else f'{each.lead} or more'}, {each.result.rstrip('.')}"
            for each in victory.margins
        )
        settled.append(f"The lead of {state.camp_of(state.sides[0])} gives the result: {'; '.join(rows)}.")
    return f"{victory.terms.strip()}\n\n{' '.join(settled)}".strip()


def _all_lost(state: State, labels: Iterable[str]) -> bool:
    things = state.things
    return all(label in things and things[label].lost for label in labels)


def judge(table: Table[S], before: S) -> None:
    state = table.state
    if state.scenario.objectives:
        # Twice, since the first pass may win the game, which makes the points for its end due.
        score_objectives(table, at_the_end=state.result is not None and verdict_of(state) is not None)
        score_objectives(table, at_the_end=verdict_of(state) is not None)
    verdict = verdict_of(state)
    result, winner = (verdict.result, verdict.winner) if verdict else (None, None)
    is_called = any(isinstance(event, TimeCalled) for event in table.events)
    has_just_ended = is_called or (
        verdict is not None and (before.result is None or (is_over(state) and not is_over(before)))
    )
    changed = (result, winner) != (state.result, state.winner)
    if changed:
        table.emit(Decided(result, winner))
    if has_just_ended:
        _say_standings(table)
    if changed:
        table.say(f"Result: {result}." if result else "The game is open again.", Mark.RESULT)


def _say_standings(table: Table[S]) -> None:
    state = table.state
    if not state.time_called and (side := _missing_side(state)):
        table.say(f"The game ends: no unit of {side} is left.", Mark.STANDINGS)
    teams = list(dict.fromkeys(state.teams.values()))
    for title, names in (("Teams", teams), ("Sides", state.sides), ("Players", list(state.players))):
        if names:
            ranked = ", ".join(
                f"{state.name_of(party)} {figure(points)}" for party, points in standings(state, names)
            )
            table.say(f"{title}: {ranked}.", Mark.STANDINGS)
    if warning := score_warning(state):
        table.say(warning, Mark.NOTE, secret=True)
