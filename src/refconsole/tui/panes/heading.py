"""The top line: the scenario, whose turn it is, the score, and whether all is saved."""

from collections.abc import Hashable, Iterator, Sequence

from refconsole.engine.rules.hiding import players_score
from refconsole.engine.rules.score import camps, total
from refconsole.engine.text.width import cells, cut
from refconsole.engine.text.words import figure, possessive, titled
from refconsole.engine.views.score import turn_words
from refconsole.play.view import GameView
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.lines import Line, Span, spread, width_of
from refconsole.tui.widgets.pane import PaneContent

_SHORTEST_TITLE = 8
_NO_TITLE = -2
"""Without a title, its two margins are free too."""
_SHORTEST_NAME = 3


class HeadingView(PaneContent):
    def __init__(self, game_view: GameView) -> None:
        self.game_view = game_view
        self.badges: tuple[Span, ...] = (Span(""),)
        """What stands at the right end, and then perhaps the same in brief."""

    def stamp(self) -> Hashable:
        return self.game_view, self.badges

    def lines(self, width: int, height: int) -> Sequence[Line]:
        state = self.game_view.state
        for turn, right, least in self._layouts():
            if (room := width - width_of([*turn, *right]) - 3) >= least:
                break
        # The subtitle is what tells one table from the next, so it is cut last.
        rest = room - cells(titled("", state.subtitle))
        title = titled(cut(state.scenario.title, rest), state.subtitle)
        title = title if rest >= _SHORTEST_TITLE else cut(state.subtitle, room)
        return [
            spread([Span(f" {title} ", "chip"), *turn] if room >= _SHORTEST_TITLE else turn, right, width)
        ]

    def _layouts(self) -> Iterator[tuple[Line, Line, int]]:
        """The turn, what stands at the right and the room for the title, each shorter than the last.

        The turn and the score matter most, so every other word gives way to them.
        """
        state, warnings = self.game_view.state, self._warnings()
        words = "" if state.result else state.game.turns.level(state)
        level = [Span("now ", "dim"), Span(words, "strong"), Span("  ")] if words else []
        full, brief = ([*warnings, Span("  "), self.badges[at], Span(" ")] for at in (0, -1))
        yield self._turn(every_phase=True), [*level, *self._score(), *full], _SHORTEST_TITLE + 1
        turn = self._turn(every_phase=False)
        yield turn, [*level, *self._score(), *full], _SHORTEST_TITLE + 1
        if state.subtitle:
            yield turn, [*self._score(), *brief], _SHORTEST_TITLE
        for letters in (None, _SHORTEST_NAME, 0):
            yield turn, [*level, *self._score(letters), *brief], _NO_TITLE
        yield turn, [*self._score(0), *brief], _NO_TITLE

    def _score(self, letters: int | None = None) -> list[Span]:
        state, colors, spans = self.game_view.state, colors_of(self.game_view), []
        for camp in camps(state):
            spans += [
                Span(" : ", "dim"),
                Span(f"{camp[:letters]} ".lstrip(), colors.role(camp)),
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
        turn = Span(f" {turn_words(state)}  ", "strong")
        if state.result:
            return [turn, Span("GAME OVER ", "strong")]
        spans = [turn, Span(heading.actor.upper(), color), Span(" ")]
        if heading.interruption:
            whose = Span(f"{possessive(heading.actor.upper())} turn ", color)
            return [turn, whose, Span(f" {heading.interruption.upper()} ", "chip")]
        for phase in heading.phases:
            if phase == heading.phase:
                spans.append(Span(f" [{phase.upper()}]", "strong"))
            elif every_phase:
                spans.append(Span(f" {phase}", "dim"))
        return spans
