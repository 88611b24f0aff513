"""One moment of a game, as one viewer may see it. Every screen and page is made from one of these."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import Any, Self

from attrs import evolve

from refconsole.engine.board.events import Attacked, PlayerReplaced, Scored, UnitLost, with_player
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Question
from refconsole.engine.model.log import LogEntry, Mark
from refconsole.engine.model.shown import Group, Heading
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import capital, joined
from refconsole.engine.views.digest import BETWEEN, DigestEntry, digest
from refconsole.engine.views.filter import ViewFilter
from refconsole.engine.views.reminders import for_players, reminders
from refconsole.engine.views.roster import groups_of, row_of, sheet_of
from refconsole.engine.views.status import describe_state
from refconsole.engine.views.viewer import REFEREE, Viewer
from refconsole.journal.entries import Comment, Entry, WhatIf
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.journal.validation import check_board

# Far enough back to find the last unit hit, near enough to stay instant.
_RECENT_STEPS = 40


class GameView:
    """Each step makes a new one, so a pane can tell by identity that nothing has changed."""

    def __init__(
        self,
        record: Record,
        state: State,
        line: Sequence[int],
        viewer: Viewer = REFEREE,
        others: Iterable["GameView"] = (),
        timeline: Timeline | None = None,
        *,
        now: "GameView | None" = None,
    ) -> None:
        """`state` is the referee's board at the end of `line`, which runs from the set-up.

        If the viewer is a player, `others` may be other players' views of it, to save work. The
        record's `timeline` saves work too. Only `as_it_stood` gives `now`.
        """
        self.viewer = viewer
        self.line = line
        self._record = record
        self._now = now
        self._known_before: Sequence[int] = (0,)
        as_it_was = None
        if record.unfinished and not (viewer.is_referee or now):
            # What the game hid before a correction stays hidden until the correction ends.
            old_head = (timeline or Timeline(record)).state_at(record.unfinished.way_back)
            as_it_was = ViewFilter(old_head, viewer)
        own = ViewFilter(state, viewer, now._filter if now else as_it_was)
        self._filter: ViewFilter = now._filter if now else own
        alike = next((each for each in others if each.withheld == self.withheld), None)
        self.state: State = own.with_own_briefings(alike.state, state) if alike else own.board(state)
        self.row = cache(partial(row_of, self.state))
        self.sheet = cache(partial(sheet_of, self.state))
        self.units_left_out = len(state.things) - len(self.state.things)
        """How many units are hidden from this viewer. Only the referee may be told."""

    @classmethod
    def of(
        cls, record: Record, timeline: Timeline, viewer: Viewer = REFEREE, step: int | None = None
    ) -> Self:
        """The game as it stands or, given a `step`, as it stood. Raises `Refusal`."""
        head = timeline.state_at(record.head)
        now = cls(record, head, record.line_to(record.head), viewer, timeline=timeline)
        if step is None or step == record.head:
            return now
        record.check_step(step)
        if not (viewer.is_referee or record.leads_to(step, record.head)):
            raise Refusal(f"Step {step} was undone or abandoned, so only the referee may see it.")
        state = timeline.state_at(step)
        check_board(step, state, head)
        return now.as_it_stood(state, record.line_to(step))

    def as_it_stood(self, state: State, line: Sequence[int]) -> Self:
        """The view of an earlier board, which lacks what was hidden then and what is hidden now.

        Its log and its steps' numbers are this view's, so they are the same wherever a replay stands.
        It changes `state`.
        """
        now = self._filter
        state.face_down = (state.face_down - now.hidden) | (now.face_down - (state.hidden - state.face_down))
        state.hidden |= now.hidden
        return type(self)(self._record, state, line, self.viewer, now=self)

    @property
    def withheld(self) -> Hashable:
        """A key that is equal for viewers from whom the same things are hidden. It must never be shown."""
        return self._filter.withheld

    @property
    def step_count(self) -> int:
        """How many steps the game has had on all its lines. Only the referee may be told."""
        return len(self._record.entries)

    @property
    def what_if(self) -> WhatIf | None:
        return self._record.origin.what_if

    @cached_property
    def step(self) -> int:
        known = (each for each in reversed(self.line) if self.viewer.is_referee or self._logged(each))
        return self.number_of(next(known, 0))

    def number_of(self, step: int) -> int:
        """A step's number. For a player it leaves out the steps that are wholly secret."""
        return step if self.viewer.is_referee else bisect_right(self._known, step) - 1

    @cached_property
    def steps(self) -> Sequence[int]:
        """The set-up, and the steps of the line that the viewer may know of."""
        return self.line if self.viewer.is_referee else sorted(set(self._known).intersection(self.line))

    @cached_property
    def _known(self) -> Sequence[int]:
        """The same, on every line of play."""
        unread = range(self._known_before[-1] + 1, self.line[-1] + 1)
        return self._now._known if self._now else [*self._known_before, *filter(self._logged, unread)]

    def go_on_from(self, earlier: "GameView") -> None:
        """Save work with the same viewer's last view, if play has only gone on since."""
        last = earlier.line[-1]
        is_later = last <= self.line[-1] and self._record.entries[last] is earlier._record.entries[last]
        if is_later and self._filter.censors_like(earlier._filter):
            self._known_before = earlier._known

    @cached_property
    def comments(self) -> Mapping[int, Sequence[Comment]]:
        """Those in view, by their step. One on a secret step stands at the step before it."""
        if self._now and not self.viewer.is_referee:
            return {step: found for step, found in self._now.comments.items() if step <= self.line[-1]}
        found: dict[int, list[Comment]] = {}
        for step, comments in self._record.comments_on(self.line).items():
            if seen := [each for each in comments if self._filter.may_read(each.text, secret=each.secret)]:
                found.setdefault(self.steps[bisect_right(self.steps, step) - 1], []).extend(seen)
        return found

    def described(self, question: Question | None = None) -> dict[str, Any]:
        """As `status --json` gives it."""
        comments = (
            (self.number_of(step), each.text) for step, found in self.comments.items() for each in found
        )
        return describe_state(self.state, self.step, question, self.unfinished, comments)

    @cached_property
    def unfinished(self) -> int:
        """How many steps a correction has yet to do again."""
        waiting = self._record.waiting_steps if self.line[-1] == self._record.head else ()
        return len(waiting) if self.viewer.is_referee else sum(bool(self._logged(each)) for each in waiting)

    @property
    def date(self) -> str:
        """The day on which the game began."""
        return self._record.entries[0].time[:10]

    @cached_property
    def heading(self) -> Heading:
        return self.state.game.views.heading(self.state)

    @cached_property
    def groups(self) -> Sequence[Group]:
        return groups_of(self.state)

    @cached_property
    def featured(self) -> Sequence[str]:
        return self.state.game.views.featured(self.state)

    @cached_property
    def in_action(self) -> Sequence[str]:
        return self.state.game.views.in_action(self.state)

    @cached_property
    def reminders(self) -> Sequence[str]:
        due = reminders(self.state)
        return due if self.viewer.is_referee else for_players(due)

    @cached_property
    def last_hit(self) -> str | None:
        """The featured unit that was last attacked or named in the log."""
        for step in reversed(self.line[-_RECENT_STEPS:]):
            targets = [event.target for event in self.records(step) if isinstance(event, Attacked)]
            named = [
                label for each in self.sentences(step) if each.mark != Mark.PHASE for label in each.units
            ]
            if label := next((label for label in (*targets, *named) if label in self.featured), None):
                return label
        return None

    @cached_property
    def recent_targets(self) -> Sequence[str]:
        """The units that were attacked recently, the latest first."""
        steps = reversed(self.line[-_RECENT_STEPS:])
        attacks = (event for step in steps for event in self.records(step) if isinstance(event, Attacked))
        return list(dict.fromkeys(attack.target for attack in attacks))

    def sentences(self, step: int) -> Sequence[LogEntry]:
        """A step's log, and then its comments."""
        log, comments = self._logged(step), self.comments.get(step)
        return [*log, *map(_comment_entry, comments)] if comments else log

    def _logged(self, step: int) -> Sequence[LogEntry]:
        entry = self._record.entries[step]
        return self._filter.log(entry.log, entry.events)

    def digest(self, step: int) -> tuple[DigestEntry, ...]:
        """A step at a glance. It is empty if the viewer may know nothing of the step."""
        state = self.state
        scores = [record for record in self.records(step) if isinstance(record, Scored)]
        found = digest(self.sentences(step), scores, state)
        # To anyone else, a player's name would tell whose hidden unit had acted.
        if found and self.viewer.is_referee and (actor := self._record.entries[step].actor):
            *earlier, last = found[0].working or ("",)
            working = (*earlier, joined(last, f"from {state.name_of(actor)}", by=BETWEEN))
            return (evolve(found[0], working=working), *found[1:])
        return found

    def records(self, step: int, part: slice = slice(None)) -> list[Attacked | UnitLost | Scored]:
        """A step's attacks, losses and points, under the names that the players have now."""
        found = list(self._filter.records(self._record.entries[step].events[part]))
        for later, change in self._changes_of_chair:
            if later > step:
                found = [with_player(record, change.player, change.by) for record in found]
        return found

    @cached_property
    def _changes_of_chair(self) -> list[tuple[int, PlayerReplaced]]:
        steps = self.line if self.state.chairs else ()
        events = ((step, event) for step in steps for event in self._record.entries[step].events)
        return [(step, event) for step, event in events if isinstance(event, PlayerReplaced)]

    def at_each_step(self) -> Iterator[Self]:
        """The view after each of `steps`, with any secret steps that follow it."""
        known = set(self.steps)
        for length, (_, board) in enumerate(self.unfiltered_steps(), 1):
            if length == len(self.line) or self.line[length] in known:
                yield self.as_it_stood(board.copy(), self.line[:length])

    def unfiltered_steps(self) -> Iterator[tuple[Entry[Any], State]]:
        """Each step with the referee's board after it. The board is one object, changed at each step.

        Use them only to find where turns begin and how the visible units stood, since they hold secrets.
        """
        record = self._record
        board = record.game.blank(record.scenario, record.rules)
        for entry in (record.entries[step] for step in self.line):
            for event in entry.events:
                event.apply(board)
            yield entry, board


def _comment_entry(comment: Comment) -> LogEntry:
    words = joined(capital(comment.kind), comment.text, by=": ")
    return LogEntry(words, secret=comment.secret, mark=Mark.COMMENT)
