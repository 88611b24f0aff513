"""An open roll collects its dice one at a time. The rolls that still lack dice make up a question."""

from collections import Counter
from typing import Any

from attrs import define, evolve, field

from refconsole.engine.dice.questions import (
    SPARE,
    Answer,
    Chart,
    Giver,
    Question,
    Roll,
    Throw,
)
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import match_label
from refconsole.engine.text.words import listed, quoted


@define(eq=False, repr=False)
class OpenRoll:
    """One roll, with the dice that it has been given so far. It has a `throw` once it is complete."""

    roll: Roll[Any]
    faces: list[int] = field(factory=list)
    throw: Throw[Any] | None = None
    givers: list[Giver] = field(factory=list)

    @property
    def missing(self) -> int:
        return len(self.roll.dice.each) - len(self.faces)

    @property
    def sides(self) -> int:
        """How many sides the next die has."""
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


def roll_named(name: str, waiting: list[OpenRoll]) -> OpenRoll:
    owners = [(slot.roll.unit.partition("."), slot) for slot in waiting if slot.roll.unit]
    typed_label, _, typed_part = name.partition(".")
    label = match_label(typed_label, {owner for (owner, _, _), _ in owners})
    for (owner, _, part), slot in owners:
        if owner == label and part.startswith(typed_part):
            return slot
    names = listed(dict.fromkeys(slot.roll.unit for slot in waiting if slot.roll.unit))
    still_open = f"Still to roll: {names}." if names else "Give the bare number."
    raise Refusal(f"No die is wanted for {quoted(name)}. {still_open}")


def dice_question(waiting: list[OpenRoll]) -> Question:
    first = waiting[0]
    roll, dice = first.roll, first.roll.dice
    if first.faces:
        wanted = f"{dice}: {listed(map(str, first.faces))} so far, {first.missing} to go"
        if dice.further:
            wanted += f", next the d{first.sides}"
    elif dice.further:
        wanted = f"{dice}: each face in that order, or =total"
    elif dice.bonus:
        wanted = f"{dice}: each face before the {dice.bonus:+}, or =total"
    else:
        wanted = str(dice)
    what, chart = roll.prompt.rstrip("."), roll.chart(first.faces)
    chart = evolve(chart, takes_number=not (chart.of_totals and first.faces))
    question = Question(roll.key, f"{what}. Roll {wanted}.", dice=dice, sides=first.sides, asks=roll.asks)
    if len(waiting) == 1:
        lead = f"{what}. Roll {dice}, and give each die as it lies." if dice.bonus and not first.faces else ""
        return evolve(question, charts=(chart,), lead=lead)
    alike: dict[str, tuple[Chart, list[OpenRoll]]] = {}
    for slot in waiting:
        own = chart if slot is first else slot.roll.chart()
        alike.setdefault(str(own) or str(own.dice), (own, []))[1].append(slot)
    return evolve(
        question,
        prompt=f"{question.prompt} Then {listed(_tallied(waiting[1:]))}.",
        charts=tuple(evolve(own, owners=" ".join(_tallied(slots))) for own, slots in alike.values()),
        apart=tuple(dice_question([slot]) for slot in waiting if slot.roll.asks),
    )


def _tallied(slots: list[OpenRoll]) -> list[str]:
    names = Counter(slot.roll.unit or slot.roll.key for slot in slots)
    return [name if count == 1 else f"{name}*{count}" for name, count in names.items()]
