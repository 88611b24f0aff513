"""The replay's lower pane: where this step lies in the game, and what it changed."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import cycle

from refconsole.engine.dice.questions import with_answers
from refconsole.engine.model.log import Mark
from refconsole.play.replay import Replay
from refconsole.tui.widgets.lines import Line, Span, paragraph
from refconsole.tui.widgets.pane import PaneContent

_TURN = "┃"
_SIGNS = {Mark.KILL: "×", Mark.COMMENT: "¶"}
_OTHER_SIGNS = "◆●■□"
"""These mark the game's own highlights, in order."""


class TimelineView(PaneContent):
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.note = Span("A replay: leave the pieces as they are.", "dim")
        """What the referee is typing, or was last told."""

    def title(self) -> str:
        replay = self._replay
        time = replay.record.entries[replay.step].time[11:16]
        return f"Step {replay.game_view.step} of {replay.last_view.step}, {time}"

    def corner(self) -> Line:
        replay = self._replay
        signs = [f"{sign} {replay.highlights[mark]}" for mark, sign in self._signs().items()]
        return [Span("  ".join([f"{_TURN} {replay.record.game.turns.word}", *signs]), "dim")]

    def _signs(self) -> dict[str, str]:
        """The sign of each mark that this line has."""
        replay, others = self._replay, cycle(_OTHER_SIGNS)
        signs = {mark: _SIGNS.get(mark) or next(others) for mark in replay.highlights}
        return {mark: sign for mark, sign in signs.items() if mark in replay.marked}

    def stamp(self) -> Hashable:
        return self._replay.game_view, self.note

    def lines(self, width: int, height: int) -> Sequence[Line]:
        replay, width = self._replay, width - 1
        entry = replay.record.entries[replay.step]
        command = with_answers(entry.command, entry.answers) if entry.step else "The set-up"
        # What was typed can name what is hidden.
        lead = [Span(f"{command}   ", "strong")] if replay.viewer.is_referee else []
        changes = "; ".join(replay.changes())
        return [
            *self._bar(width),
            [*lead, self.note] if self.note.role == "dim" or not self.note.text else [self.note],
            *paragraph(f"Changed: {changes}" if changes else "", width, "good"),
        ]

    def _bar(self, width: int) -> list[Line]:
        replay = self._replay
        last = max(1, len(replay.line) - 1)

        def column(place: int) -> int:
            return place * (width - 1) // last

        # A later sign takes the column from an earlier one.
        signs, places = {}, {}
        for mark, sign in {Mark.TURN: _TURN, **self._signs()}.items():
            role = "dim" if mark == Mark.TURN else "warn" if mark == Mark.KILL else "good"
            for place in replay.marked.get(mark, ()):
                signs[column(place)], places[column(place)] = Span(sign, role), place
        here = column(replay.place)
        seek = [
            partial(replay.seek, places.get(x, round(x * last / max(1, width - 1)))) for x in range(width)
        ]
        marks = [signs.get(x, Span(" "))._replace(click=seek[x]) for x in range(width)]
        track = [
            Span("━" if x < here else "█" if x == here else "─", "rule" if x > here else "accent", seek[x])
            for x in range(width)
        ]
        return [marks, track]
