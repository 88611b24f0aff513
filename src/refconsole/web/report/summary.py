"""A summary holds everything that a report says, whichever format it is written in."""

from collections.abc import Collection, Iterator, Sequence

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.model.log import QUIET, LogEntry, Mark
from refconsole.engine.model.things import Unit
from refconsole.engine.rules.victory import result_remark
from refconsole.engine.text.words import capital
from refconsole.engine.views.score import encounter_lines, turn_name
from refconsole.play.scoreboard import Standing, Standings
from refconsole.play.view import GameView
from refconsole.web.cards import aims
from refconsole.web.report.history import Gauge, Moment, Turn, by_turn, history_of
from refconsole.web.report.tallies import Tally, damage_dealt, lasting_losses, tallies
from refconsole.web.report.turning_points import turning_points

_NOTABLE = (Mark.KILL, Mark.NOTE, Mark.COMMENT, Mark.OBJECTIVE, Mark.RESULT)


class Digest:
    """A turn in brief, with its whole log. Each entry comes with its step's number."""

    def __init__(self, moments: Sequence[Moment], state: State, wear: dict[str, str]) -> None:
        """`wear` is what changed on each featured unit's sheet."""
        attacks, last = [attack for moment in moments for attack in moment.attacks], moments[-1]
        self.turn, self.wear = last.turn, wear
        self.attacks, self.hits = len(attacks), sum(attack.hit for attack in attacks)
        self.points = {side: last.points[side] for side in state.sides}
        self.team_points = {team: last.points[team] for team in state.teams.values()}
        marks = {*_NOTABLE, *state.game.whole.highlights}
        self.notable = [(moment.step, each) for moment in moments for each in _notable(moment, marks)]
        self.log = [(moment.step, each) for moment in moments for each in moment.log]


@frozen
class Exit:
    unit: Unit
    turn: Turn
    edge: str


class Summary:
    def __init__(self, view: GameView) -> None:
        state, moments = view.state, history_of(view)
        self.view, self.state, self.moments = view, state, moments
        self.with_secrets = view.viewer.is_referee
        self.result, self.remark = _result(state), result_remark(state)
        self.encounters = encounter_lines(state)
        self.turn_count = sum(board.turn for board in state.earlier) + moments[-1].turn.number
        self.standings, self.aims = Standings(state), aims(state)
        self.losses, self.exits = lasting_losses(moments, state), _exits(moments, state)
        self.tallies = tallies(moments, self.losses, state)
        self.damage = damage_dealt(moments, state)
        self.turning_points = turning_points(moments, state)
        self.digests = list(_digests(moments, state))

    def when(self, turn: Turn) -> str:
        return turn_name(self.state, turn.encounter, turn.number) if turn.number else "Set-up"

    @property
    def winner(self) -> Standing | None:
        """The winner to name beside the result, or None if there is none or the result already names them.

        A margin's wording may name nobody, and a winning team's sides still have to be listed.
        """
        winner = next((each for each in self.standings.camps if each.name == self.state.winner), None)
        is_said = winner and not winner.remark and winner.name in self.result.lower().split()
        return None if is_said or self.state.ruling else winner

    @property
    def by_luck(self) -> list[tuple[Standing, Tally]]:
        """The players who attacked and then the sides, each luckiest first."""
        return [
            (each, self.tallies[each.name])
            for parties in (self.standings.players, self.standings.sides)
            for each in sorted(parties, key=lambda each: -self.tallies[each.name].luck)
            if self.tallies[each.name].attacks
        ]


def _result(state: State) -> str:
    if state.result:
        return capital(state.result)
    return "Time was called; the referee has the result" if state.time_called else "No result yet"


def _digests(history: Sequence[Moment], state: State) -> Iterator[Digest]:
    gauges: dict[str, tuple[Gauge, ...]] = {}
    for moments in by_turn(history):
        before: dict[str, tuple[Gauge, ...]] = {}
        for label, after in (change for moment in moments for change in moment.gauges.items()):
            before.setdefault(label, gauges.get(label, after))
            gauges[label] = after
        wear = {label: words for label in before if (words := _wear(before[label], gauges[label]))}
        yield Digest(moments, state, wear)


def _notable(moment: Moment, marks: Collection[str]) -> Iterator[LogEntry]:
    """Awards, exits and losses taken back count too, though they have no mark in the log."""
    units = {*moment.exits, *moment.returns}
    for each in moment.log:
        is_news = not each.mark and each.gist != QUIET and (moment.awards or not units.isdisjoint(each.units))
        if is_news or each.mark in marks:
            yield each


def _exits(moments: Sequence[Moment], state: State) -> list[Exit]:
    left_in = {label: moment.turn for moment in moments for label in moment.exits}
    units = (state.units[label] for label in left_in if label in state.units)
    away = (unit for unit in units if unit.gone and not unit.lost)
    return [Exit(unit, left_in[unit.label], state.edges.get(unit.label, "")) for unit in away]


def _wear(before: Sequence[Gauge], after: Sequence[Gauge]) -> str:
    was = {gauge.name: gauge.value for gauge in before}
    return ", ".join(
        f"{gauge.name} {was[gauge.name]} to {gauge.value}"
        for gauge in after
        if was.get(gauge.name, gauge.value) != gauge.value
    )
