"""The answer queue gives a rule its dice and choices.

It uses the recorded answers first, then the typed ones, and then has the console roll if it may.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from refconsole.engine.dice.open_rolls import OpenRoll, dice_question, roll_named
from refconsole.engine.dice.questions import (
    SPARE,
    Alternative,
    Answer,
    Asked,
    Giver,
    Question,
    R,
    Roll,
    Throw,
)
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import folded, match_label
from refconsole.engine.text.words import counted, listed, match_word, quoted

_DIE = re.compile(r"(?:(?P<unit>[^=]+)=)?(?P<total>=)?(?P<number>[+-]?[0-9]{1,40}|\?)")


class OldAnswers:
    """An old step's answers. Each is reused only for the same question, so some may be left over."""

    def __init__(self, answers: Iterable[Answer] = ()) -> None:
        self.left = list(answers)
        self.passed: list[Answer] = []
        self._furthest = 0
        self.repeating: set[str] = set()
        """The keys of rolls that begin a new part of the action. No answer is taken from a later part."""

    def has_more(self) -> bool:
        return any(answer.key in self.repeating or not self.repeating for answer in self.left)

    def take(self, key: str, fits: Callable[[Answer], bool]) -> Answer | None:
        for place, answer in enumerate(self.left):
            if answer.key in (key, SPARE) and fits(answer):
                self._furthest = max(self._furthest - 1, place)
                return self.left.pop(place)
            if answer.key != key and answer.key in self.repeating:
                break
        return None

    def end_question(self) -> None:
        """Set aside the answers older than those just taken, since their questions are no longer asked."""
        self.passed += self.left[: self._furthest]
        del self.left[: self._furthest]
        self._furthest = 0


def looks_like_dice(word: str) -> bool:
    return word == "??" or bool(_DIE.fullmatch(word))


class SignedDie(Refusal):
    """A number with a sign where a die belongs. It was probably meant as a modifier."""


def _unsigned_die(word: str) -> re.Match[str] | None:
    die = _DIE.fullmatch(word)
    if die and die["number"][0] in "+-" and not (die["total"] or word.startswith("=")):
        raise SignedDie(f"{quoted(word)} is not a die: a die has no sign.", cure="Give each die as it lies.")
    return die


class TooManyRolls(Exception):
    """Raised when a question has more rolls than `most_rolls`, to stop a run that has to be quick."""


class AnswerQueue:
    """The answers to one run of a rule. Without `rng` the console never rolls, as in a preview."""

    def __init__(
        self,
        recorded: Iterable[Answer] = (),
        typed: Iterable[str] = (),
        rng: Random | None = None,
        *,
        console_rolls: bool = False,
        old: Iterable[Answer] = (),
    ) -> None:
        self._recorded = deque(recorded)
        self._typed = deque(map(folded, typed))
        self._rng = rng
        self._console_rolls = console_rolls
        self._old = OldAnswers(old)
        self.given: list[Answer] = []
        self.fresh: list[Answer] = []
        """The answers in `given` that did not come from `old`."""
        self.readings: list[str] = []
        """How each finished roll was read, for the preview."""
        self.waits_for_console = False
        self.most_rolls: int | None = None
        """If set, a question with more rolls than this raises `TooManyRolls`."""
        self.on_asked: Callable[[Sequence[Roll[Any] | Question]], object] = lambda asked: None
        """Called as the rule asks for rolls or a choice.

        It cannot wait, since charts read the changing board.
        """
        self.typed_for: set[str | None] = set()
        """Whose rolls and choices the typed words answered, as their `asks` gives it."""

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(self._typed)

    def throws(self, rolls: Sequence[Roll[R]]) -> Iterator[Throw[R]]:
        if self.most_rolls is not None and len(rolls) > self.most_rolls:
            raise TooManyRolls
        slots = [OpenRoll(roll, throw=None if roll.dice.each else roll.from_faces(())) for roll in rolls]
        self.on_asked(rolls)
        self._reuse_dice(slots)
        waiting = [slot for slot in slots if not slot.throw]
        while waiting:
            slot = waiting[0]
            if self._recorded:
                slot = self._replay(self._recorded.popleft(), waiting)
            elif len(self._typed) > 1 and self._typed[0] == slot.roll.key:
                # A die may follow its roll's name. Before another roll that name is refused.
                self._typed.popleft()
            elif slot.roll.by_console:
                self._roll_for(slot, waiting)
            elif self._typed and (looks_like_dice(self._typed[0]) or not self._console_rolls):
                slot = self._read_die(waiting)
            elif self._console_rolls:
                self._roll_for(slot, waiting)
            else:
                raise Asked(dice_question(waiting))
            if slot.throw:
                waiting.remove(slot)
        return (slot.throw for slot in slots if slot.throw)

    def choice(self, choice: Question) -> str:
        words = [alternative.word for alternative in choice.alternatives]
        self.on_asked([choice])
        if known := self._known(choice.key, words, f"It now asks another question: {choice.lead}"):
            self._old.end_question()
            return known
        while self._typed and self._typed[0] == "??":
            self._typed.popleft()
        if not self._typed:
            raise Asked(choice)
        typed = self._typed.popleft()
        self.typed_for.add(choice.asks)
        if looks_like_dice(typed) and typed not in words:
            raise Refusal(f"Answer {listed(words, 'or')}, not {quoted(typed)}.", question=choice.lead)
        word = match_label(typed, words) or match_word(typed, words, "answer")
        self._give(Answer(choice.key, word, "table"))
        return word

    def pick(self, key: str, prompt: str, words: Sequence[str]) -> str:
        if known := self._known(key, words, f"It now draws another lot: {prompt}"):
            return known
        if not self._rng:
            self.waits_for_console = True
            raise Asked(Question(key, prompt, (Alternative("?", "the console draws"),), lead=prompt))
        self._give(Answer(key, word := self._rng.choice(words), "console"))
        return word

    def _known(self, key: str, words: Sequence[str], misfit: str) -> str | None:
        """The old or recorded answer to a choice or a lot. `misfit` refuses one for something else."""
        if answer := self._old.take(key, lambda answer: answer.value in words):
            self.given.append(answer)
        elif self._recorded:
            answer = self._recorded.popleft()
            if answer.key != key or answer.value not in words:
                raise Refusal(misfit)
            self._give(answer)
        return str(answer.value) if answer else None

    def has_more(self) -> bool:
        return bool(self._recorded) or self._old.has_more() or any(word != "??" for word in self._typed)

    def may_repeat(self, key: str) -> None:
        self._old.repeating.add(key)

    @property
    def spare(self) -> list[Answer]:
        """The `old` answers that nothing asked for."""
        return [*self._old.passed, *self._old.left]

    def take_spare(self, sides: int) -> int | None:
        """For an attack that needed no roll, take the single die that was given for it, if there is one."""
        if not self.given and (old := self._old.take(SPARE, lambda answer: True)):
            self.given.append(old)
            return int(old.value)
        if self.given or len(self._recorded) + len(self._typed) != 1:
            return None
        if self._recorded:
            face, by = str(self._recorded[0].value), self._recorded[0].by
        else:
            die = _unsigned_die(self._typed[0])
            face, by = die["number"] if die else "", "table"
        if not face.isdecimal():
            return None
        if not 1 <= int(face) <= sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}, not {face}.")
        self._recorded.clear()
        self._typed.clear()
        self._give(Answer(SPARE, int(face), by))
        return int(face)

    def close(self) -> None:
        """Refuse whatever is left over: it usually means that the rest was misread."""
        if self._recorded:
            raise Refusal("It now needs fewer answers than were given.")
        if left := [word for word in self._typed if word not in ("?", "??")]:
            used = counted(len(self.given), "answer") if self.given else "no dice"
            spare = listed(map(quoted, left))
            cure = "Check the line and give it again."
            if self.readings:
                cure = f"It ends with {self.readings[-1]}. If that is right, leave out {spare}."
            if not self.given:
                cure = "Numbers that end a line are dice: take them out, or give each unit its whole label."
            raise Refusal(f"This takes {used}, which leaves {spare} over.", cure=cure)

    def _give(self, answer: Answer) -> None:
        self.given.append(answer)
        self.fresh.append(answer)

    def _reuse_dice(self, slots: list[OpenRoll]) -> None:
        for slot in slots:
            while not slot.throw and (answer := self._old.take(slot.roll.key, slot.takes)):
                self._fill(slot, int(answer.value), answer.by, total=answer.total)
                self.fresh.pop()
        self._old.end_question()

    def _replay(self, answer: Answer, waiting: list[OpenRoll]) -> OpenRoll:
        def fits(slot: OpenRoll) -> bool:
            # With one roll open, a die belongs to it even if another unit now makes the roll.
            same_unit = slot.roll.unit == answer.unit or len(waiting) == 1
            return answer.key in (slot.roll.key, SPARE) and same_unit

        slot = next(filter(fits, waiting), None)
        if slot is None or isinstance(answer.value, str):
            raise Refusal(f"It now asks for another roll: {waiting[0].roll.prompt}")
        self._fill(slot, answer.value, answer.by, total=answer.total)
        return slot

    def _read_die(self, waiting: list[OpenRoll]) -> OpenRoll:
        if self._typed[0] == "??":
            self._roll_for(waiting[0], waiting)
            return waiting[0]
        word = self._typed.popleft()
        die = _unsigned_die(word)
        if not die:
            raise Refusal(
                f"{quoted(word)} is not a die.",
                question=dice_question(waiting).prompt,
                cure="Give a number, or ? to have it rolled.",
            )
        slot = roll_named(die["unit"], waiting) if die["unit"] else waiting[0]
        self.typed_for.add(slot.roll.asks)
        if die["number"] == "?":
            self._roll_for(slot, waiting)
            return slot
        number, dice = int(die["number"]), slot.roll.dice
        has_total = not slot.roll.keep and dice.highest > slot.sides
        total = bool(die["total"]) or (has_total and not slot.faces and number > slot.sides)
        self._fill(slot, number, "table", total=total)
        return slot

    def _roll_for(self, slot: OpenRoll, waiting: list[OpenRoll]) -> None:
        if self._rng is None:
            self.waits_for_console = True
            raise Asked(dice_question(waiting))
        while not slot.throw:
            self._fill(slot, self._rng.randint(1, slot.sides), "console", total=False)

    def _fill(self, slot: OpenRoll, number: int, by: Giver, *, total: bool) -> None:
        if total:
            slot.add_total(number)
        else:
            slot.add_face(number, by)
        roll = slot.roll
        self._give(Answer(roll.key, number, by, roll.unit, total))
        if slot.throw:
            effect = roll.show(slot.throw.result)
            reading = f"{roll.title or roll.unit or roll.key} {slot.throw}"
            self.readings.append(reading if effect == str(slot.throw.total) else f"{reading}: {effect}")
