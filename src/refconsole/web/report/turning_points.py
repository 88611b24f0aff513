"""Picking the few moments that a game will be remembered for."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice

from attrs import frozen

from refconsole.engine.board.events import Scored
from refconsole.engine.board.state import State
from refconsole.engine.model.log import Mark
from refconsole.engine.rules.score import camps
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.words import capital, figure, joined, listed, percent, signed
from refconsole.web.report.history import SET_UP, Moment

MOST_OF_A_KIND = 3
MOST_TOLD = 4
"""If more units than this are lost at once, the text lists their labels and tells no more."""
LONG_ODDS = Fraction(1, 5)
RESULT = "The result"
HARD = Fraction(1, 8)
COSTLY = Fraction(1, 20)
"""The least share of all the game's points that makes an ordinary loss worth telling."""


@frozen
class TurningPoint:
    moment: Moment
    title: str
    text: str
    weight: Fraction = Fraction(0)
    """When too many have one title, those with the most weight are kept. Ties go to the latest."""

    @property
    def decides(self) -> bool:
        return self.title == RESULT


def turning_points(moments: Sequence[Moment], state: State) -> list[TurningPoint]:
    """Return the turning points in order. Falls, results and comments are never left out."""
    found = list(_candidates(moments, state))
    by_title = defaultdict[str, list[tuple[Fraction, int]]](list)
    for place, each in enumerate(found):
        by_title[each.title].append((each.weight, place))
    kept = sorted(place for alike in by_title.values() for _, place in sorted(alike)[-MOST_OF_A_KIND:])
    chosen = *_falls(moments), *(found[at] for at in kept), *_results(moments, state), *_comments(moments)
    return sorted(chosen, key=lambda point: point.moment.step)


def _falls(moments: Sequence[Moment]) -> Iterator[TurningPoint]:
    falls = {label: moment for moment in moments for label in moment.prizes}
    for moment in moments:
        if labels := [label for label in moment.prizes if falls[label] is moment]:
            yield TurningPoint(moment, "A target falls", _fallen(moment, labels))


def _results(moments: Sequence[Moment], state: State) -> Iterator[TurningPoint]:
    """A result can be taken back by a later step, so it is each encounter's last that stands."""
    decided = {at.turn.encounter: at for at in moments if any(each.mark == Mark.RESULT for each in at.log)}
    for encounter, board in enumerate((*state.earlier, state), 1):
        if board.result and encounter in decided:
            yield TurningPoint(decided[encounter], RESULT, f"{capital(board.result)}.")


def _comments(moments: Sequence[Moment]) -> Iterator[TurningPoint]:
    for moment in moments:
        for comment in moment.comments:
            told = (each.text for each in moment.log if each.mark not in (Mark.PHASE, Mark.COMMENT))
            yield TurningPoint(moment, capital(comment.kind), comment.text or next(told, ""))


def _candidates(moments: Sequence[Moment], state: State) -> Iterator[TurningPoint]:
    featured, highlights = set(state.game.views.featured(state)), state.game.whole.highlights
    have_left = {label for label in featured if state.units[label].gone and not state.units[label].lost}
    set_up = [moment for moment in moments if moment.turn == SET_UP]
    misscored = dict.fromkeys(camps(state), Fraction(0))
    leader, points, had_losses = None, {camp: set_up[-1].points[camp] for camp in misscored}, False
    costly = COSTLY * sum(abs(moments[-1].points[camp]) for camp in points)
    for moment in moments[len(set_up) :]:
        # A loss that was set right never happened, and so changed no lead.
        misscored |= {camp: misscored[camp] + moment.misscored[camp] for camp in points if moment.misscored}
        before, points = points, {camp: moment.points[camp] - each for camp, each in misscored.items()}
        swing = abs(sum(points.values()) - sum(before.values(), Fraction(0)))
        met = [sentence.text for sentence in moment.log if sentence.mark == Mark.OBJECTIVE]
        # Points that an objective gave are told with the objective.
        is_costly = swing > costly and not met
        if striking := _most_striking(
            moment, highlights, featured, swing, is_costly=is_costly, had_losses=had_losses
        ):
            yield striking
        if met:
            yield TurningPoint(moment, "Scored", " ".join(met), swing)
        if text := " ".join(_awarded(each, state) for each in moment.awards):
            yield TurningPoint(moment, "An award", text, swing)
        if not met and (left := [label for label in moment.exits if label in have_left]):
            yield TurningPoint(moment, "Off the table", f"{list_labels(left)} left.")
        had_losses = had_losses or bool(_losses(moment))
        ahead = _sole_leader(points)
        if ahead and leader and ahead != leader:
            score = f"{figure(points[ahead])} to {figure(points[leader])}"
            yield TurningPoint(moment, "The lead changes", f"{ahead} passed {leader}, {score}.")
        leader = ahead or leader


def _awarded(award: Scored, state: State) -> str:
    shares = listed(f"{state.name_of(party)} {signed(points)}" for party, points in award.points.items())
    return f"{shares} for {award.reason.rstrip('.')}." if award.reason else f"{shares}."


def _most_striking(
    moment: Moment,
    highlights: Mapping[str, str],
    featured: Collection[str],
    swing: Fraction,
    *,
    is_costly: bool,
    had_losses: bool,
) -> TurningPoint | None:
    """The one most striking thing about a moment."""
    marked = [sentence for sentence in moment.log if sentence.mark in highlights]
    losses = _losses(moment)
    fallen = _fallen(moment, losses)
    if marked:
        text = joined(marked[0].text, fallen, by=" ")
        return TurningPoint(moment, capital(highlights[marked[0].mark]), text, swing)
    if moment.prizes:
        return None
    if losses and not had_losses:
        return TurningPoint(moment, "First loss", fallen)
    if any(label in featured for label in losses):
        return TurningPoint(moment, "A heavy loss", fallen, swing)
    long_shots = [each for each in moment.attacks if each.attackers and each.hit and each.chance <= LONG_ODDS]
    if long_shots:
        shot = min(long_shots, key=lambda each: each.chance)
        who = list_labels(dict.fromkeys(each.unit for each in shot.attackers))
        target = f"{shot.target}.{shot.part}" if shot.part else shot.target
        text = f"{who} hit {target}, with a chance of {percent(shot.chance)}."
        return TurningPoint(moment, "Against the odds", text, 1 - shot.chance)
    if losses and is_costly:
        return TurningPoint(moment, "A costly blow", fallen, swing)
    return max(_hard_hits(moment), key=lambda each: each.weight, default=None)


def _hard_hits(moment: Moment) -> Iterator[TurningPoint]:
    """The wounds that took a large share of a track, or the last of a row of boxes."""
    for wound in moment.wounds:
        gauge = next(each for each in moment.gauges[wound.label] if each.name == wound.gauge)
        share = wound.points / max(1, gauge.full)
        if wound.by and (share >= HARD if gauge.is_track else not gauge.value):
            who = list_labels(dict.fromkeys(each.unit for each in wound.by))
            fall = f"{gauge.name} {figure(gauge.value + wound.points)} to {gauge.value}"
            yield TurningPoint(moment, "A hard hit", f"{who} hit {wound.label}: {fall}.", share)


def _fallen(moment: Moment, losses: Sequence[str]) -> str:
    kills = (
        each for each in moment.log if each.mark == Mark.KILL and moment.taken_back.isdisjoint(each.units[:1])
    )
    fallen = " ".join(sentence.text for sentence in islice(kills, MOST_TOLD + 1))
    return f"Lost: {list_labels(losses)}." if losses and (not fallen or len(losses) > MOST_TOLD) else fallen


def _losses(moment: Moment) -> list[str]:
    return [loss.unit.label for loss in moment.losses if loss.unit.label not in moment.taken_back]


def _sole_leader(points: Mapping[str, Fraction]) -> str | None:
    best = max(points.values())
    leaders = [side for side, total in points.items() if total == best]
    return leaders[0] if len(leaders) == 1 else None
