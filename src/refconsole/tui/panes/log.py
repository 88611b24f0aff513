"""The combat log. It digests and wraps only the steps in view, so its length costs nothing."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial

from refconsole.engine.model.log import LogEntry
from refconsole.engine.text.words import counted
from refconsole.engine.views.digest import DigestEntry, in_full
from refconsole.play.view import GameView
from refconsole.tui.panes.log_entries import entry_lines, squeezed
from refconsole.tui.panes.side_colors import colors_of
from refconsole.tui.widgets.editor import LineEditor
from refconsole.tui.widgets.lines import Line, Span, clickable, list_row, restyled
from refconsole.tui.widgets.pane import PaneContent

_MOST_LAID_OUT = 1_000


class LogView(PaneContent):
    """Follows the tail until it is scrolled. With focus it has a cursor, and typing filters it."""

    keys = (("a-z", "find a unit, player or text"), ("up down", "move"), ("enter", "pick"))
    types_in_title = True

    def __init__(
        self, game_view: GameView, picked: Callable[[int], object], take_focus: Callable[[], object]
    ) -> None:
        self.game_view = game_view
        self.search = LineEditor(longest=80)
        self.searched: GameView | None = None
        """A view of a later point in the game, whose steps a search covers too."""
        self.struck_out: frozenset[int] = frozenset()
        """The steps that the command being typed would take back, or that would no longer fit."""
        self.notes: Callable[[int], Sequence[Line]] = lambda step: ()
        """Returns extra lines to show under a step."""
        self._picked = picked
        self._take_focus = take_focus
        self._bottom: tuple[int, int] | None = None
        """The step at the bottom edge and how many of its lines are below that, or None at the tail."""
        self._cursor: int | None = None
        self._size = (40, 10)
        self._unfolded: int | None = None
        """The step that is shown with every sentence."""
        self._laid_out: tuple[Hashable, dict[Hashable, Sequence[Line]]] = (None, {})

    @property
    def steps(self) -> Sequence[int]:
        wanted = self.search.text.strip().lower()
        return _matching(self.searched or self.game_view, wanted) if wanted else self.game_view.steps

    def title(self) -> str:
        return f"Log: {self.search.text}" if self.search.text else "Log"

    def corner(self) -> Line:
        if self.search.text:
            return [Span(f"{len(self.steps)} found", "dim")]
        if not self._bottom:
            return ()
        place = f"step {self.game_view.number_of(self._bottom[0])} of {self.game_view.step}"
        return [Span(f"{place} ", "dim"), Span("↓ newer", "warn", self.to_tail)]

    def stamp(self) -> Hashable:
        return self.game_view, self.search.text, self._bottom, self._cursor, self._unfolded, self.struck_out

    def click_title(self) -> None:
        self._take_focus()

    def unseen(self) -> str:
        """The outcomes of the latest step that the pane has no room for."""
        kept = self._squeezed()
        if kept is None:
            return ""
        is_cut = len(self._numbered(self.steps[-1], kept, ())) >= self._size[1]
        shown = set() if is_cut else {entry.outcome for entry in kept}
        entries = self.game_view.digest(self.game_view.line[-1])
        missing = (each for each in entries if each.outcome not in shown and each.sign != "quiet")
        return "; ".join(each.outcome for each in missing)

    def expect_size(self, width: int, height: int) -> None:
        """Give the pane's size in advance, so that `unseen` is right before the pane is drawn."""
        self._size = width, height

    def latest_height(self) -> int:
        """The lines that the latest step needs, at the pane's width when it was last drawn."""
        step = self.game_view.line[-1]
        return len(self._step_lines(step)) if step else 0

    def to_tail(self) -> None:
        self._bottom = self._cursor = self._unfolded = None

    def set_search(self, text: str) -> None:
        self.search.set(text)
        self.to_tail()

    def show(self, step: int) -> None:
        """Drop the search, and put the cursor on a step."""
        self.search.set("")
        self._cursor, self._bottom = step, (step, 0)
        self.scroll(self._size[1] // 2)

    def unfold(self, step: int) -> None:
        """Show every sentence of a step, from its start."""
        if not self.focused:
            self._take_focus()
        self._cursor = self._unfolded = step
        self._bottom = step, 0
        self.scroll(min(0, self._size[1] - len(self._step_lines(step))))

    def page(self, direction: int) -> None:
        self.scroll(direction * max(1, self._size[1] - 1))

    def scroll(self, lines: int) -> None:
        steps = self.steps
        if not steps:
            return
        index, below = self._anchor(steps)
        below -= lines
        while below < 0 and index < len(steps) - 1:
            index += 1
            below += len(self._step_lines(steps[index]))
        while index and below >= (length := len(self._step_lines(steps[index]))):
            index, below = index - 1, below - length
        self._bottom = None if index == len(steps) - 1 and below <= 0 else (steps[index], max(0, below))
        if self._bottom and (short := self._size[1] - len(self._visible())) > 0:
            self.scroll(short)

    def press(self, key: str) -> None:
        steps, before = self.steps, self.search.text
        place = steps.index(self._cursor) if self._cursor in steps else len(steps) - 1
        page, far = max(1, self._size[1] // 2), len(steps)
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -far, "end": far}
        if key in ("up", "down") and steps and self._runs_past_edge(steps[place], moves[key]):
            self._cursor = steps[place]
            self.scroll(moves[key])
        elif key in moves and steps:
            self._move_cursor(steps, max(0, min(len(steps) - 1, place + moves[key])), upward=moves[key] < 0)
        elif key == "enter" and steps and any(entry.abridged for entry in self._entries(steps[place])):
            self.unfold(steps[place])
        elif key == "enter" and steps:
            self._picked(steps[place])
        elif key != "/" or before:
            self.search.press(key)
        if self.search.text != before:
            self.to_tail()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self._size = width, height
        steps = self.steps
        if not steps:
            return [[Span("No step matches." if self.search.text else "", "dim")]]
        if (kept := self._squeezed()) is not None:
            return [clickable(line, partial(self._picked, steps[-1])) for line in self._cut_to_fit(kept)]
        cursor = (self._cursor if self._cursor in steps else steps[-1]) if self.focused else None
        return [
            list_row(line, width, partial(self._picked, step), selected=step == cursor)
            for step, line in self._visible()
        ]

    def _squeezed(self) -> list[DigestEntry] | None:
        """Return what fits of the latest step if it alone is too long. None while focused or scrolled."""
        if self.focused or self._bottom or not (steps := self.steps):
            return None
        step, height = steps[-1], self._size[1]
        if not step or len(self._step_lines(step)) <= height:
            return None
        return squeezed(self.game_view, self._entries(step), self._size[0] - self._margin, height - 1)

    def _cut_to_fit(self, kept: Sequence[DigestEntry]) -> list[Line]:
        step = self.steps[-1]
        lines = self._numbered(step, kept, ())[: max(1, self._size[1] - 1)]
        more = counted(len(self._step_lines(step)) - len(lines), "more line")
        return [*lines, [Span(" " * self._margin), Span(f"… {more}", "dim", partial(self.unfold, step))]]

    def _runs_past_edge(self, step: int, direction: int) -> bool:
        """Whether a step that is longer than the pane has more to show that way."""
        lines, visible = self._step_lines(step), self._visible()
        edge = 0 if direction < 0 else -1
        return len(lines) > self._size[1] and visible[edge][0] == step and visible[edge][1] is not lines[edge]

    def _move_cursor(self, steps: Sequence[int], place: int, *, upward: bool) -> None:
        step = self._cursor = steps[place]
        length = len(self._step_lines(step))
        if sum(shown == step for shown, _ in self._visible()) < length:
            self._bottom = step, 0
            self.scroll(max(0, self._size[1] - length) if upward else 0)

    def _anchor(self, steps: Sequence[int]) -> tuple[int, int]:
        if self._bottom and self._bottom[0] in steps:
            return steps.index(self._bottom[0]), self._bottom[1]
        self._bottom = None
        return len(steps) - 1, 0

    def _visible(self) -> list[tuple[int, Line]]:
        steps, height = self.steps, self._size[1]
        index, below = self._anchor(steps)
        lines: list[tuple[int, Line]] = []
        while index >= 0 and len(lines) < height + below:
            lines[:0] = [(steps[index], line) for line in self._step_lines(steps[index])]
            index -= 1
        return lines[: max(0, len(lines) - below)][-height:]

    @property
    def _margin(self) -> int:
        view = self.game_view
        return max(2, len(str(view.step_count if view.viewer.is_referee else view.step))) + 1

    def _entries(self, step: int) -> Sequence[DigestEntry]:
        view = self.game_view
        return in_full(view.sentences(step)) if self._is_unfolded(step) else view.digest(step)

    def _is_unfolded(self, step: int) -> bool:
        return step == self._unfolded and self.focused

    def _looks(self) -> object:
        """What an old step's lines depend on. For the referee that is little, so a new step keeps them."""
        view, state = self.game_view, self.game_view.state
        if not view.viewer.is_referee:
            return view, self._size[0]
        names = colors_of(view).all_roles, state.shown_names, state.chairs
        return self._size[0], self._margin, names, view.comments

    def _step_lines(self, step: int) -> Sequence[Line]:
        if self._laid_out[0] != (looks := self._looks()) or len(self._laid_out[1]) > _MOST_LAID_OUT:
            self._laid_out = looks, {}
        known, key = self._laid_out[1], (step, step in self.struck_out, self._is_unfolded(step))
        if key not in known:
            known[key] = self._numbered(step, self._entries(step), self.notes(step))
        return known[key]

    def _numbered(self, step: int, entries: Sequence[DigestEntry], below: Sequence[Line]) -> list[Line]:
        digits, unfold = self._margin - 1, partial(self.unfold, step)
        width = self._size[0] - self._margin
        lines = [line for entry in entries for line in entry_lines(self.game_view, entry, width, unfold)]
        shown = self.game_view.number_of(step)
        number, margin = Span(f"{shown:>{digits}} ", "dim"), Span(" " * self._margin)
        if step in self.struck_out:
            number, lines = Span(f"{step:>{digits}}×", "bad"), [restyled(line, "dim") for line in lines]
        return [[margin if index else number, *line] for index, line in enumerate((*lines, *below))]


@lru_cache(maxsize=1)
def _matching(game_view: GameView, wanted: str) -> Sequence[int]:
    """A label finds that unit's steps, a player or side those of its units, and anything else is text."""
    state = game_view.state
    labels = {wanted} & state.used_labels or {
        label for label, unit in state.units.items() if wanted in (unit.player, unit.side)
    }

    def fits(sentence: LogEntry) -> bool:
        text = sentence.text.lower()
        # The log shows "a1 is destroyed" without its verb.
        is_in_text = wanted in text or wanted in text.replace(" is ", " ")
        return (is_in_text and wanted not in state.used_labels) or not labels.isdisjoint(sentence.units)

    return [step for step in game_view.line if any(map(fits, game_view.sentences(step)))]
