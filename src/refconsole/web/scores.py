"""The score as pages show it: teams, sides and players in order, and the objectives."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.rules.objectives import owner_of
from refconsole.engine.rules.score import breakdown, camps, places, sides_of, total
from refconsole.engine.text.words import adding_up
from refconsole.engine.views.roster import NEUTRAL, side_colors
from refconsole.engine.views.score import describe_objective


@frozen(kw_only=True)
class Standing:
    place: int
    """Those who are level share a place."""
    name: str
    shown: str
    """The name as it was typed."""
    side: str
    """For a player, their side. For a side or a team, its own name."""
    remark: str
    """A team's sides, a side's team, or a player's side and whether they have left."""
    hue: str
    points: Fraction
    reasons: dict[str, Fraction]
    """The points by what they were scored for. They add up to `points`."""


@frozen
class Standings:
    teams: list[Standing]
    """The teams, ranked together with any sides that are in no team. Empty in a game without teams."""
    sides: list[Standing]
    players: list[Standing]

    @classmethod
    def of(cls, state: State, *, with_reasons: bool = True) -> "Standings":
        items = breakdown(state) if with_reasons else {}
        kinds = camps(state) if state.teams else [], state.sides, state.players
        return cls(*(_ranked(state, parties, items) for parties in kinds))

    @property
    def tables(self) -> list[tuple[str, list[Standing]]]:
        """The rankings that are not empty, each with the word for one of its rows."""
        tables = (("Team", self.teams), ("Side", self.sides), ("Player", self.players))
        return [(word, table) for word, table in tables if table]

    @property
    def everyone(self) -> list[Standing]:
        """Each team, side and player once."""
        sides = {each.name for each in self.sides}
        return [*(each for each in self.teams if each.name not in sides), *self.sides, *self.players]


def _ranked(state: State, parties: Iterable[str], items: dict[str, dict[str, Fraction]]) -> list[Standing]:
    hue_of, table = side_colors(state), list[Standing]()
    for place, name, points in places(state, parties):
        side, reasons = state.side_of(name), defaultdict[str, Fraction](Fraction)
        for party in dict.fromkeys([*sides_of(state, name), name]) if items else ():
            for reason, share in items[party].items():
                reasons[reason] += share
        table.append(
            Standing(
                place=place,
                name=name,
                shown=state.name_of(name),
                side=side,
                remark=_remark(state, name),
                hue=hue_of[side],
                points=points,
                reasons=adding_up(reasons) if reasons else {},
            )
        )
    return table


def _remark(state: State, party: str) -> str:
    if party in state.players:
        return state.players[party] + (", left the game" if party in state.departed else "")
    return state.teams.get(party, "") if party in state.sides else ", ".join(sides_of(state, party))


@frozen(kw_only=True)
class Aim:
    """All that a page shows of one objective."""

    name: str
    owner: str
    owner_shown: str
    hue: str
    text: str
    """The scenario's own words."""
    terms: str
    """What it scores, and when."""
    secret: bool
    points: Fraction
    """The points that its owner has scored from it so far."""


def aims(state: State) -> list[Aim]:
    hue_of, found = side_colors(state), []
    for place, objective in enumerate(state.scenario.objectives):
        if not objective.owner:
            continue
        owner, earned = owner_of(state, objective), dict.fromkeys(state.points, Fraction(0))
        for source, scored in state.earned.items():
            if source.objective == place:
                earned |= {party: earned[party] + points for party, points in scored.items()}
        found.append(
            Aim(
                name=objective.name,
                owner=owner,
                owner_shown=state.name_of(owner),
                hue=hue_of.get(state.side_of(owner), NEUTRAL),
                text=" ".join(objective.text.split()),
                terms=describe_objective(state, objective),
                secret=objective.secret,
                points=total(state, owner, earned),
            )
        )
    return found
