"""Stepping through a recorded game, and its abandoned branches, without changing it."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from functools import cached_property
from operator import attrgetter

from attrs import frozen

from refconsole.engine.model.log import Mark
from refconsole.engine.refusal import Refusal
from refconsole.engine.views.viewer import REFEREE, Viewer
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.changes import changes
from refconsole.play.play import Play
from refconsole.play.view import GameView


@frozen
class Branch:
    """A line of play that leaves the one being walked."""

    fork: int
    """The last step that the two share."""
    first: int
    length: int
    is_played: bool


def start_of_turn(play: Play, turn: int) -> int:
    """The step that began a turn of the current encounter. Raises `Refusal`."""
    state = play.state
    if turn > state.turn:
        word = state.game.turns.word
        raise Refusal(f"There is no {word} {turn} yet. This is {word} {state.turn}.")
    when = attrgetter("encounter", "turn")
    place = bisect_left(
        play.line, (state.encounter, turn), key=lambda step: when(play.timeline.state_at(step))
    )
    return play.line[place]


class Replay:
    """A place on one line of play, which at first is the game's own, as one viewer sees it."""

    def __init__(self, record: Record, timeline: Timeline, step: int, viewer: Viewer = REFEREE) -> None:
        """Raises `Refusal` for a step that the viewer cannot go to."""
        GameView.of(record, timeline, viewer, step)
        self.record = record
        self._timeline = timeline
        self._played = frozenset(record.line_to(record.head))
        self.last_view = GameView.of(record, timeline, viewer)
        """The view at the end of the line being walked."""
        self._marked: tuple[GameView | None, dict[str, list[int]]] = None, {}
        self.place = 0
        self.game_view: GameView
        self.go_to(step)

    @property
    def line(self) -> Sequence[int]:
        """The steps that the viewer may know of, those still ahead included."""
        return self.last_view.steps

    @property
    def step(self) -> int:
        return self.line[self.place]

    @property
    def viewer(self) -> Viewer:
        return self.last_view.viewer

    @property
    def is_abandoned(self) -> bool:
        """Whether this step is no part of the game as it stands."""
        return self.step not in self._played

    def look_as(self, viewer: Viewer) -> None:
        """Look afresh, from this step or the nearest before it that the viewer may know of."""
        step = self.step
        if not viewer.is_referee:
            step = max(self._played.intersection(self.game_view.line))
        self._played = frozenset(self.record.line_to(self.record.head))
        self.last_view = GameView.of(self.record, self._timeline, viewer)
        self.go_to(step)

    def step_numbered(self, number: int) -> int:
        """The step that the viewer knows by a number. Raises `Refusal`."""
        if self.viewer.is_referee:
            self.record.check_step(number)
            return number
        if number > self.last_view.step:
            raise Refusal(f"There is no step {number}. The steps run from 0 to {self.last_view.step}.")
        return self.line[bisect_right(self.line, number, key=self.last_view.number_of) - 1]

    def go_to(self, step: int) -> None:
        """Go to any step ever made. If it is on another line of play, that line is walked from now on."""
        if step not in self.last_view.line:
            record = self.record
            end = record.head if step in self._played else record.newest_descendant(step)
            self.last_view = GameView.of(record, self._timeline, self.viewer, end)
        self.seek(bisect_right(self.line, step) - 1)

    def seek(self, place: int) -> None:
        self.place = max(0, min(place, len(self.line) - 1))
        self.game_view = self._view_at(self.place)

    def _view_at(self, place: int) -> GameView:
        whole = self.last_view.line
        # Secret steps at the end may have changed what the viewer sees.
        line = whole if place == len(self.line) - 1 else whole[: bisect_right(whole, self.line[place])]
        return self.last_view.as_it_stood(self._timeline.state_at(line[-1]), line)

    def skip(self, marks: Collection[str], direction: int) -> None:
        """Go forward or back to the nearest step with one of these marks, or else to that end of the line."""
        places = sorted(
            {0, len(self.line) - 1, *(place for mark in marks for place in self.marked.get(mark, ()))}
        )
        index = bisect_right(places, self.place) if direction > 0 else bisect_left(places, self.place) - 1
        self.seek(places[max(0, min(index, len(places) - 1))])

    @property
    def marked(self) -> dict[str, list[int]]:
        """The places on this line that have each mark."""
        if self._marked[0] is not self.last_view:
            self._marked = self.last_view, {}
            for place, step in enumerate(self.line):
                for mark in {sentence.mark for sentence in self.last_view.sentences(step)} - {""}:
                    self._marked[1].setdefault(mark, []).append(place)
        return self._marked[1]

    @property
    def highlights(self) -> dict[str, str]:
        """The marks that are worth stopping at, with their names, the least important first."""
        return {Mark.KILL: "kill", **self.record.game.whole.highlights, Mark.COMMENT: "comment"}

    def branches_at(self, step: int) -> list[Branch]:
        """The other lines that fork after a step of this one."""
        if not self.viewer.is_referee:
            return []
        place = bisect_left(self.line, step)
        taken = self.line[place + 1 : place + 2]
        return [self._branch(step, first) for first in self._children.get(step, ()) if first not in taken]

    def branches(self) -> list[Branch]:
        return [branch for step in self.line for branch in self.branches_at(step)]

    def changes(self) -> list[str]:
        """What this step changed, in plain words."""
        if not self.place:
            return []
        return changes(self._view_at(self.place - 1).state, self.game_view.state)

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        return self.record.children()

    def _branch(self, fork: int, first: int) -> Branch:
        last, length = first, 1
        while following := self._children.get(last):
            last = next((step for step in following if step in self._played), following[-1])
            length += 1
        return Branch(fork, first, length, first in self._played)
