"""The score as pages and a projector show it: teams, sides and players in order, and the scoreboard."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Track
from refconsole.engine.rules.score import breakdown, camps, places, sides_of
from refconsole.engine.rules.victory import result_remark
from refconsole.engine.text.words import adding_up, capital
from refconsole.engine.views.roster import side_colors
from refconsole.engine.views.score import turn_words
from refconsole.play.view import GameView

_LATEST = 5
_STEPS_BACK = 60
_WORTH_SHOWING = ("kill", "disabled", "harm", "objective")


@frozen
class Standing:
    place: int
    """Those who are level share a place."""
    name: str
    shown: str
    """The name as it was typed."""
    remark: str
    """A team's sides, a side's team, or a player's side and whether they have left."""
    hue: str
    points: Fraction
    reasons: dict[str, Fraction]
    """The points by what they were scored for. They add up to `points`."""


class Standings:
    """Each list is best first."""

    def __init__(self, state: State, *, with_reasons: bool = True) -> None:
        items = breakdown(state) if with_reasons else {}
        self.sides, self.players = _ranked(state, state.sides, items), _ranked(state, state.players, items)
        self.teams = _ranked(state, camps(state), items) if state.teams else []
        """The teams, ranked together with any sides that are in no team."""
        self.camps = self.teams or self.sides
        self.everyone = [
            *(each for each in self.teams if each.name not in state.sides),
            *self.sides,
            *self.players,
        ]
        tables = (("Team", self.teams), ("Side", self.sides), ("Player", self.players))
        self.tables = [(word, table) for word, table in tables if table]
        """The rankings that are not empty, each with the word for one of its rows."""


def _ranked(
    state: State, parties: Iterable[str], items: Mapping[str, Mapping[str, Fraction]]
) -> list[Standing]:
    hue_of, table = side_colors(state), []
    for place, name, points in places(state, parties):
        reasons = defaultdict[str, Fraction](Fraction)
        for party in dict.fromkeys([*sides_of(state, name), name]) if items else ():
            for reason, share in items[party].items():
                reasons[reason] += share
        remark, hue = _remark(state, name), hue_of[state.side_of(name)]
        table.append(Standing(place, name, state.name_of(name), remark, hue, points, adding_up(reasons)))
    return table


def _remark(state: State, party: str) -> str:
    if party in state.players:
        return state.players[party] + (", left the game" if party in state.departed else "")
    return state.teams.get(party, "") if party in state.sides else ", ".join(sides_of(state, party))


@frozen
class Gauge:
    label: str
    hue: str
    track: Track


class Scoreboard:
    """What a projector shows across a hall: scores, turn, the big units and the latest results."""

    def __init__(self, view: GameView) -> None:
        state, hue_of, actor = view.state, side_colors(view.state), view.heading.actor
        self.title, self.turn = state.title, turn_words(state)
        self.actor = "" if state.result else actor
        self.actor_hue = hue_of.get(state.units[actor].side if actor in state.units else actor, "")
        self.result, self.remark = capital(state.result or ""), result_remark(state)
        standings = Standings(state, with_reasons=False)
        # In the order of play, so that they stay where people look for them.
        self.scores = sorted(standings.camps, key=lambda each: camps(state).index(each.name))
        self.players = standings.players
        sheets = (view.sheet(label) for label in view.featured if not state.units[label].gone)
        self.gauges = [
            Gauge(sheet.label, hue_of[state.units[sheet.label].side], sheet.tracks[0])
            for sheet in sheets
            if sheet.tracks
        ]
        entries = (entry for step in reversed(view.line[1:][-_STEPS_BACK:]) for entry in view.digest(step))
        self.latest = list(islice((each.outcome for each in entries if each.sign in _WORTH_SHOWING), _LATEST))
