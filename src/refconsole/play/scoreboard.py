"""What a projector shows across a hall: scores, turn, clock, the big units and the latest results."""

from itertools import islice

from attrs import frozen

from refconsole.engine.model.shown import Track
from refconsole.engine.rules.score import camps, places, total
from refconsole.engine.rules.victory import result_remark
from refconsole.engine.text.words import capital, figure
from refconsole.engine.views.roster import side_colors
from refconsole.play.view import GameView

_LATEST = 5
_STEPS_BACK = 60
_WORTH_SHOWING = ("kill", "disabled", "harm", "objective")


@frozen
class Score:
    name: str
    color: str
    points: str
    place: int = 0
    """A player's. Those who are level share one."""


@frozen
class Gauge:
    label: str
    color: str
    track: Track


@frozen(kw_only=True)
class Scoreboard:
    title: str
    turn: str
    actor: str
    """Empty once there is a result."""
    actor_color: str
    result: str
    remark: str
    scores: tuple[Score, ...]
    """In the order of play, so that they stay where people look for them."""
    players: tuple[Score, ...]
    """Best first."""
    gauges: tuple[Gauge, ...]
    latest: tuple[str, ...]
    """Newest first."""

    @classmethod
    def of(cls, view: GameView) -> "Scoreboard":
        state, colors, actor = view.state, side_colors(view.state), view.heading.actor
        sheets = (
            state.game.views.sheet(state, label) for label in view.featured if not state.units[label].gone
        )
        steps = reversed(view.line[1:][-_STEPS_BACK:])
        return cls(
            title=state.title,
            turn=view.turn_words,
            actor="" if state.result else actor,
            actor_color=colors.get(state.units[actor].side if actor in state.units else actor, ""),
            result=capital(state.result or ""),
            remark=result_remark(state),
            scores=tuple(Score(camp, colors[camp], figure(total(state, camp))) for camp in camps(state)),
            players=tuple(
                Score(state.name_of(player), colors[state.players[player]], figure(points), place)
                for place, player, points in places(state, state.players)
            ),
            gauges=tuple(
                Gauge(sheet.label, colors[state.units[sheet.label].side], sheet.tracks[0])
                for sheet in sheets
                if sheet.tracks
            ),
            latest=tuple(islice((text for step in steps for text in _results(view, step)), _LATEST)),
        )


def _results(view: GameView, step: int) -> list[str]:
    return [entry.outcome for entry in view.digest(step) if entry.sign in _WORTH_SHOWING]
