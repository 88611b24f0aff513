"""Feeds a rule its answers: first the recorded ones, then the typed ones, then the console's dice."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from refconsole.engine.dice.old_answers import OldAnswers
from refconsole.engine.dice.questions import (
    SPARE,
    Answer,
    Asked,
    Chart,
    Choice,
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
    """Stops a run that has to be quick."""


class Misfit(Refusal):
    """Recorded answers that do not fit the questions now asked."""


class _Slot(Struct, eq=False):
    """One roll, filling up with dice."""

    roll: Roll[Any]
    faces: list[int] = field(default_factory=list)
    throw: Throw[Any] | None = None
    givers: list[Giver] = field(default_factory=list)

    @property
    def missing(self) -> int:
        return len(self.roll.dice.each) - len(self.faces)

    @property
    def sides(self) -> int:
        """Those of the next die."""
        return abs(self.roll.dice.each[len(self.faces)])

    def takes(self, answer: Answer) -> bool:
        """Whether an old answer was for this unit, and is something that these dice can show."""
        number = answer.value
        if isinstance(number, str) or (answer.unit != self.roll.unit and answer.key != SPARE):
            return False
        return not self.roll.keep and number in self.totals if answer.total else 1 <= number <= self.sides

    @property
    def totals(self) -> range:
        """What the roll can still come to."""
        return self.roll.dice.totals(tuple(self.faces))

    def add_face(self, face: int, by: Giver) -> None:
        dice = self.roll.dice
        if not 1 <= face <= self.sides:
            total = " Write a total as =N." if dice.lowest <= face <= dice.highest else ""
            raise Refusal(f"A d{self.sides} shows 1 to {self.sides}, not {face}.{total}")
        self.faces.append(face)
        self.givers.append(by)
        if not self.missing:
            self.throw = self.roll.from_faces(self.faces, self.givers)

    def add_total(self, total: int) -> None:
        dice = self.roll.dice
        if self.roll.keep:
            raise Refusal(f"These dice are read one by one. Give each face, from 1 to {dice.sides}.")
        if total not in self.totals:
            so_far = f" with {listed(map(str, self.faces))} rolled" if self.faces else ""
            raise Refusal(f"{dice}{so_far} gives {self.totals[0]} to {self.totals[-1]}, not {total}.")
        self.throw = self.roll.from_total(total)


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
        """Those of them that did not come from `old`."""
        self.readings: list[str] = []
        """How each finished roll was read, for the preview."""
        self.waits_for_console = False
        self.most_rolls: int | None = None
        """A question of more raises `TooManyRolls`."""
        self.on_asked: Callable[[Sequence[Roll[Any] | Choice]], object] = lambda asked: None
        """Told of all that the rule calls for, at once: a roll's chart reads the board as it then stands."""
        self.typed_for: set[str | None] = set()
        """The `asks` of the rolls and choices that typed words went to."""

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(self._typed)

    def throws(self, rolls: Sequence[Roll[R]]) -> Iterator[Throw[R]]:
        if self.most_rolls is not None and len(rolls) > self.most_rolls:
            raise TooManyRolls
        slots = [_Slot(roll, throw=None if roll.dice.each else roll.from_faces(())) for roll in rolls]
        self.on_asked(rolls)
        self._reuse_dice(slots)
        waiting = [slot for slot in slots if not slot.throw]
        while waiting:
            slot = waiting[0]
            if self._recorded:
                slot = self._replay(self._recorded.popleft(), waiting)
            elif self._typed and self._typed[0] == slot.roll.key:
                # A die may follow its roll's name. Before another roll that name is refused.
                self._typed.popleft()
            elif slot.roll.by_console:
                self._roll_for(slot, waiting)
            elif self._typed and (looks_like_dice(self._typed[0]) or not self._console_rolls):
                slot = self._read_die(waiting)
            elif self._console_rolls:
                self._roll_for(slot, waiting)
            else:
                raise Asked(_dice_question(waiting))
            if slot.throw:
                waiting.remove(slot)
        return (slot.throw for slot in slots if slot.throw)

    def choice(self, choice: Choice) -> str:
        words = [alternative.word for alternative in choice.alternatives]
        self.on_asked([choice])
        if old := self._old.take(choice.key, lambda answer: answer.value in words):
            self._old.end_question()
            self.given.append(old)
            return str(old.value)
        if self._recorded:
            answer = self._recorded.popleft()
            if answer.key != choice.key or answer.value not in words:
                raise Misfit(f"It now asks another question: {choice.prompt}")
            self._give(answer)
            return str(answer.value)
        self._drop_roll_all()
        if not self._typed:
            prompt = f"{choice.prompt} ({listed(words, 'or')})"
            raise Asked(Question(choice.key, prompt, alternatives=choice.alternatives, asks=choice.asks))
        typed = self._typed.popleft()
        self.typed_for.add(choice.asks)
        if looks_like_dice(typed) and typed not in words:
            raise Refusal(f"Answer {listed(words, 'or')}, not {quoted(typed)}.", question=choice.prompt)
        word = match_label(typed, words) or match_word(typed, words, "answer")
        self._give(Answer(choice.key, word, "table"))
        return word

    def has_more(self) -> bool:
        return bool(self._recorded) or self._old.has_more() or any(word != "??" for word in self._typed)

    def may_repeat(self, key: str) -> None:
        self._old.repeating.add(key)

    @property
    def spare(self) -> list[Answer]:
        """The `old` answers that nothing asked for."""
        return self._old.spare

    def take_spare(self, sides: int) -> int | None:
        """Use up the one die of an attack that needed none, if that is all that is left."""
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
            raise Misfit("It now needs fewer answers than were given.")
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

    def _reuse_dice(self, slots: list[_Slot]) -> None:
        for slot in slots:
            while not slot.throw and (answer := self._old.take(slot.roll.key, slot.takes)):
                self._fill(slot, int(answer.value), answer.by, total=answer.total)
                self.fresh.pop()
        self._old.end_question()

    def _replay(self, answer: Answer, waiting: list[_Slot]) -> _Slot:
        def fits(slot: _Slot) -> bool:
            # With one roll open, a die belongs to it even if another unit now makes the roll.
            same_unit = slot.roll.unit == answer.unit or len(waiting) == 1
            return answer.key in (slot.roll.key, SPARE) and same_unit

        slot = next(filter(fits, waiting), None)
        if slot is None or isinstance(answer.value, str):
            raise Misfit(f"It now asks for another roll: {waiting[0].roll.prompt}")
        self._fill(slot, answer.value, answer.by, total=answer.total)
        return slot

    def _read_die(self, waiting: list[_Slot]) -> _Slot:
        if self._typed[0] == "??":
            self._roll_for(waiting[0], waiting)
            return waiting[0]
        word = self._typed.popleft()
        die = _unsigned_die(word)
        if not die:
            raise Refusal(
                f"{quoted(word)} is not a die.",
                question=_dice_question(waiting).prompt,
                cure="Give a number, or ? to have it rolled.",
            )
        slot = _slot_named(die["unit"], waiting) if die["unit"] else waiting[0]
        self.typed_for.add(slot.roll.asks)
        if die["number"] == "?":
            self._roll_for(slot, waiting)
            return slot
        number, dice = int(die["number"]), slot.roll.dice
        has_total = not slot.roll.keep and dice.highest > slot.sides
        total = bool(die["total"]) or (has_total and not slot.faces and number > slot.sides)
        self._fill(slot, number, "table", total=total)
        return slot

    def _roll_for(self, slot: _Slot, waiting: list[_Slot]) -> None:
        if self._rng is None:
            self.waits_for_console = True
            raise Asked(_dice_question(waiting))
        while not slot.throw:
            self._fill(slot, self._rng.randint(1, slot.sides), "console", total=False)

    def _fill(self, slot: _Slot, number: int, by: Giver, *, total: bool) -> None:
        if total:
            slot.add_total(number)
        else:
            slot.add_face(number, by)
        roll = slot.roll
        self._give(Answer(roll.key, number, by, roll.unit, total))
        if slot.throw:
            effect = roll.show(slot.throw.result)
            reading = f"{roll.unit or roll.key} {slot.throw}"
            self.readings.append(reading if effect == str(slot.throw.total) else f"{reading}: {effect}")

    def _drop_roll_all(self) -> None:
        while self._typed and self._typed[0] == "??":
            self._typed.popleft()


def _slot_named(name: str, waiting: list[_Slot]) -> _Slot:
    owners = [(slot.roll.unit.partition("."), slot) for slot in waiting if slot.roll.unit]
    typed_label, _, typed_part = name.partition(".")
    label = match_label(typed_label, {owner for (owner, _, _), _ in owners})
    for (owner, _, part), slot in owners:
        if owner == label and part.startswith(typed_part):
            return slot
    names = listed(dict.fromkeys(slot.roll.unit for slot in waiting if slot.roll.unit))
    still_open = f"Still to roll: {names}." if names else "Give the bare number."
    raise Refusal(f"No die is wanted for {quoted(name)}. {still_open}")


def _dice_question(waiting: list[_Slot]) -> Question:
    first = waiting[0]
    roll, dice = first.roll, first.roll.dice
    if first.faces:
        wanted = f"{dice}: {listed(map(str, first.faces))} so far, {first.missing} to go"
        wanted += f", next the d{first.sides}" * bool(dice.further)
    elif dice.further:
        wanted = f"{dice}: each face in that order, or =total"
    elif dice.bonus:
        wanted = f"{dice}: each face before the {dice.bonus:+}, or =total"
    else:
        wanted = str(dice)
    prompt = f"{roll.prompt.rstrip('.')}. Roll {wanted}."
    chart = roll.chart()
    chart = replace(chart, takes_number=not (chart.of_totals and first.faces))
    if len(waiting) == 1:
        details = tuple(filter(None, [str(chart)]))
        return Question(
            roll.key, prompt, details, dice=dice, sides=first.sides, charts=(chart,), asks=roll.asks
        )
    prompt += f" Then {listed(_tallied([slot.roll.unit or slot.roll.key for slot in waiting[1:]]))}."
    alike: dict[str, tuple[Chart, list[str]]] = {}
    for slot in waiting:
        own = chart if slot is first else slot.roll.chart()
        alike.setdefault(str(own) or str(own.dice), (own, []))[1].append(slot.roll.unit or slot.roll.key)
    charts = tuple(replace(own, owners=" ".join(_tallied(units))) for own, units in alike.values())
    details = tuple(f"{own.owners}: {bands}" for own, bands in zip(charts, alike, strict=True))
    apart = tuple(_dice_question([slot]) for slot in waiting if slot.roll.asks)
    return Question(
        roll.key, prompt, details, dice=dice, sides=first.sides, charts=charts, asks=roll.asks, apart=apart
    )


def _tallied(names: list[str]) -> list[str]:
    return [name if count == 1 else f"{name}*{count}" for name, count in Counter(names).items()]
