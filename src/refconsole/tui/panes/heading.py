"""The top line: the scenario, whose turn it is, the score, and whether all is saved."""

from collections.abc import Hashable, Sequence

from refconsole.engine.rules.hiding import players_score
from refconsole.engine.rules.score import camps, total
from refconsole.engine.text.width import cells, cut
from refconsole.engine.text.words import figure, possessive, titled
from refconsole.play.view import GameView
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.lines import Line, Span, fit, spread, width_of
from refconsole.tui.widgets.pane import PaneContent

_SHORTEST_TITLE = 8
_SHORTEST_NAME = 3


class HeadingView(PaneContent):
    def __init__(self, game_view: GameView) -> None:
        self.game_view = game_view
        self.badge = Span("")

    def stamp(self) -> Hashable:
        return self.game_view, self.badge

    def lines(self, width: int, height: int) -> Sequence[Line]:
        score, flags = self._score(), [*self._warnings(), Span("  "), self.badge, Span(" ")]
        turn = self._turn(every_phase=True)
        state = self.game_view.state
        words = "" if state.result else state.game.turns.level(state)
        level = [Span("now ", "dim"), Span(words, "strong")] if words else []
        score = [*level, Span("  "), *score] if level else score
        if width_of([*turn, *score, *flags]) + _SHORTEST_TITLE + 4 > width:
            turn = self._turn(every_phase=False)
        if width_of([*turn, *score, *flags]) + _SHORTEST_TITLE + 4 > width:
            score = level or score
        if width_of([*turn, *score, *flags]) >= width:
            score = level or self._score(letters=_SHORTEST_NAME)
        score = fit(score, max(0, min(width_of(score), width - width_of([*turn, *flags]) - 1)))
        room = width - width_of([*turn, *score, *flags]) - 3
        # The subtitle is what tells one table from the next, so it is cut last.
        rest = room - cells(titled("", state.subtitle))
        title = titled(cut(state.scenario.title, rest), state.subtitle)
        title = title if rest >= _SHORTEST_TITLE else cut(state.subtitle, room)
        return [
            spread(
                [Span(f" {title} ", "chip"), *turn] if room >= _SHORTEST_TITLE else turn,
                [*score, *flags],
                width,
            )
        ]

    def _score(self, letters: int | None = None) -> list[Span]:
        state, colors, spans = self.game_view.state, colors_of(self.game_view), []
        for camp in camps(state):
            spans += [
                Span(" : ", "dim"),
                Span(f"{camp[:letters]} ", colors.role(camp)),
                Span(figure(total(state, camp)), "strong"),
            ]
        return spans[1:]

    def _warnings(self) -> list[Span]:
        view, spans = self.game_view, []
        if view.viewer.is_referee and (seen := players_score(view.state)):
            spans.append(Span(f" players see {':'.join(map(figure, seen.values()))}", "warn"))
        if view.what_if:
            spans += [Span(" "), Span(" WHAT IF ", "alarm")]
        if view.unfinished:
            spans += [Span(" "), Span(f" {view.unfinished} WAITING ", "alarm")]
        return spans

    def _turn(self, *, every_phase: bool) -> list[Span]:
        heading = self.game_view.heading
        state, color = self.game_view.state, colors_of(self.game_view).role(heading.actor, "strong")
        turn = Span(f" {self.game_view.turn_words}  ", "strong")
        if state.result:
            return [turn, Span("GAME OVER ", "strong")]
        spans = [turn, Span(heading.actor.upper(), color), Span(" ")]
        if heading.interruption:
            return [
                turn,
                Span(f"{possessive(heading.actor.upper())} turn ", color),
                Span(f" {heading.interruption.upper()} ", "chip"),
            ]
        for phase in heading.phases:
            if phase == heading.phase:
                spans.append(Span(f" [{phase.upper()}]", "strong"))
            elif every_phase:
                spans.append(Span(f" {phase}", "dim"))
        if heading.phase and heading.phase not in heading.phases:
            spans.append(Span(f" [{heading.phase.upper()}]", "warn"))
        return spans
