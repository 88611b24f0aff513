"""One field of an action's form: the words of a parameter or the dice, typed or picked from a list."""

from collections import Counter
from functools import partial

from attrs import evolve

from refconsole.commands.complete import (
    answer_candidates,
    field_candidates,
    field_name,
    has_number_of,
    held_word,
    is_counted,
    last_word,
    narrowed,
    ticked,
)
from refconsole.commands.draft import FORCE_SWITCH, Draft, tokens
from refconsole.commands.parse import read_so_far
from refconsole.engine.parameter import Candidate, Parameter
from refconsole.engine.parameters.types import Flag, Line
from refconsole.host.host import Host
from refconsole.tui.widgets.cursor import ListCursor
from refconsole.tui.widgets.form import Field


class ParameterField(Field):
    """The field stores its words in the draft. With no parameter, it is the field for the dice."""

    def __init__(self, parameter: Parameter | None, draft: Draft, host: Host) -> None:
        super().__init__(field_name(parameter))
        self.parameter = parameter
        kind = parameter.type if parameter else None
        self.is_required = bool(parameter and parameter.required)
        self.is_asked = self.is_required or bool(kind and kind.usual)
        """Enter stops at it while it is empty."""
        self.is_rare = bool(kind and kind.keyword) and not self.is_asked
        """The form folds it away."""
        self.is_switch = isinstance(kind, Flag)
        self.is_raw = bool(kind and kind.is_raw)
        self.is_closed = bool(kind and kind.is_closed)
        self.is_list = bool(kind and kind.is_list)
        self.is_checklist = self.is_list and self.is_closed
        self.takes_many = kind is None or self.is_list or isinstance(kind, Line)
        self.cursor = ListCursor()
        self.has_moved = False
        """The highlight was moved since the last letter."""
        self._draft = draft
        self._host = host
        self._offered: tuple[object, list[Candidate]] = (None, [])
        self._noted: tuple[object, str] = (None, "")

    @property
    def words(self) -> list[str]:
        return self._draft.fields.get(self.parameter.name, []) if self.parameter else self._draft.answers

    @property
    def is_given(self) -> bool:
        if self.parameter is FORCE_SWITCH:
            return self._draft.forced
        return self.parameter is not None and self.parameter.name in self._draft.fields

    @property
    def is_replaced(self) -> bool:
        return self.is_fresh and not (self.takes_many or self.is_raw)

    @property
    def typed(self) -> str:
        """The word being typed."""
        if self.is_fresh:
            return ""
        return last_word(self.editor.text)[1] if self.takes_many else self.editor.text

    @property
    def highlighted(self) -> Candidate | None:
        candidates = self.candidates()
        return candidates[self.cursor.index] if 0 <= self.cursor.index < len(candidates) else None

    def open(self, start: str = "") -> None:
        """`start` begins a word, to narrow the candidates."""
        text = " ".join(self.words)
        if start:
            text = f"{text} {start}".lstrip() if self.takes_many else start
        self.editor.set(text + (" " if text and self.takes_many and not start else ""))
        self.is_fresh, self.has_moved = not start, False
        self._store()
        self._highlight_first()

    def press(self, key: str) -> bool:
        if self.is_switch:
            if key == " " and self.parameter:
                self._draft.toggle(self.parameter)
        elif self.cursor.press(key, len(self.candidates())):
            self.has_moved = True
        elif key == " " and self._space_picks() and (candidate := self.highlighted):
            self.pick(candidate)
            if self.parameter and self.is_checklist and not is_counted(self.parameter, candidate):
                self.cursor.move_to(min(self.cursor.index + 1, len(self.candidates()) - 1))
        else:
            return self.type(key)
        return True

    def type(self, key: str) -> bool:
        if is_edit := super().press(key):
            self.has_moved = False
            self._store()
            self._highlight_first()
        return is_edit

    def candidates(self) -> list[Candidate]:
        own = self.parameter.name if self.parameter else None
        before = self._finished()
        others = [(name, *words) for name, words in self._draft.fields.items() if name != own]
        stamp = self._host.state, self._draft.forced, *others, *before
        if self._offered[0] != stamp:
            self._offered = stamp, self._offer(before)
        return narrowed(self._offered[1], self.typed) if self.typed else self._offered[1]

    def note(self) -> str:
        """Return the note beside the field: on the words that it holds or, if empty, on what it takes."""
        parameter, state = self.parameter, self._host.state
        if parameter is None or self.is_switch:
            return ""
        if not self.words:
            takes = parameter.title if parameter.title != self.name.lower() else ""
            return ", ".join(filter(None, [takes, "" if parameter.required else "optional"]))
        values = read_so_far(self._draft, state)
        if parameter.name not in values:
            return ""
        stamp = state, self._draft.forced, repr(values)
        if self._noted[0] != stamp:
            offered = {each.word: each.note for each in field_candidates(self._draft, parameter, state, ())}
            words = parameter.type.spell(values[parameter.name]).split()
            notes = Counter(filter(None, (offered.get(word.partition("*")[0]) for word in words)))
            counted = (note if count == 1 else f"{count} × {note}" for note, count in notes.items())
            self._noted = stamp, " + ".join(counted)
        return self._noted[1]

    def holds(self, candidate: Candidate) -> str:
        """Return the field's word for a candidate that it already holds, or "" if it does not hold it."""
        return held_word(
            tokens(self.editor.text.removesuffix(self.typed)) if self.parameter else (), candidate
        )

    def shown(self, candidate: Candidate) -> str:
        """Return a candidate as its list shows it: with any count, and a player by their name."""
        word = self.holds(candidate) or candidate.word
        return (
            self._host.state.name_of(word) if self.parameter and self.parameter.type.names_players else word
        )

    def pick(self, candidate: Candidate) -> None:

        words = self.words_with(candidate)
        if self.parameter and self.is_checklist:
            words = ticked(self.parameter, self._finished(), candidate)
        self.editor.set(" ".join(words) + (" " if words and self.takes_many else ""))
        self.is_fresh, self.has_moved = True, False
        self._store()
        offered = [each.word for each in self.candidates()]
        if self.parameter is None:
            self.cursor.move_to(-1)
        else:
            self.cursor.move_to(offered.index(candidate.word) if candidate.word in offered else 0)

    def offered_word(self, *, by_enter: bool) -> Candidate | None:
        """The highlighted candidate, if leaving the field by Enter or by Tab would take it."""
        candidate = self.highlighted
        is_meant = self.typed or self.has_moved or (by_enter and not self.words and self.is_asked)
        # A count says more than the candidate that it begins with.
        is_new = candidate and not self.holds(candidate) and "*" not in self.typed
        return candidate if is_meant and is_new else None

    def accept(self, *, by_enter: bool) -> None:
        """The field is being left, so pick the highlighted candidate if it was meant."""
        if candidate := self.offered_word(by_enter=by_enter):
            self.pick(candidate)

    def words_with(self, candidate: Candidate) -> list[str]:
        return [*self._finished(), candidate.word]

    def _finished(self) -> list[str]:
        """The whole words of a field that takes several."""
        return tokens(self.editor.text.removesuffix(self.typed)) if self.takes_many else []

    def _offer(self, before: list[str]) -> list[Candidate]:
        draft = self._draft
        if self.parameter is None:
            question = self._host.preview(evolve(draft, answers=before).line()).question
            return answer_candidates(question) if question else []
        found = field_candidates(draft, self.parameter, self._host.state, before)
        allows = partial(self._host.vocabulary.allows, draft.command, self.parameter)
        return [each for each in found if (each.legal or draft.forced) and allows(each.word)]

    def _highlight_first(self) -> None:
        """Highlight the first candidate, except in the dice field or while free text is being typed."""
        candidates = self.candidates()
        held = (index for index, each in enumerate(candidates) if not self.typed and self.holds(each))
        first = next(held, 0)
        suggests = self.parameter is not None and (self.is_closed or not self.editor.text)
        # A label's number must match whole: with unit 1 not on offer, unit 10 is no stand-in.
        is_other = bool(candidates) and not has_number_of(candidates[first], self.typed)
        self.cursor.move_to(first if suggests and not is_other else -1)
        self.cursor.top = 0

    def _space_picks(self) -> bool:
        """Return whether Space picks the highlighted candidate, rather than typing a space."""
        return self.has_moved or self.is_fresh or bool(self.is_closed and self.offered_word(by_enter=False))

    def _store(self) -> None:
        parameter, text = self.parameter, self.editor.text.strip()
        if parameter is None:
            self._draft.answers = tokens(text)
        elif not self.is_switch:
            self._draft.put(parameter, [text] if text and self.is_raw else tokens(text))
