"""A fact is something about a unit that the referee can `set`, or give it with `add ... with`."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal

from attrs import Factory, frozen

from refconsole.engine import limits
from refconsole.engine.dice.expression import Dice, has_dice, read_amount
from refconsole.engine.model.things import FactValue
from refconsole.engine.table import B, Table
from refconsole.engine.text.words import INTEGER, match_word, whole_number

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def _field(name: str) -> Callable[[Any, str], FactValue]:
    return lambda state, label: getattr(state.units[label], name.replace("-", "_"))


@frozen(kw_only=True)
class Fact(Generic[B]):
    name: str
    help: str
    values: Literal["number", "flag", "dice", "text"] | tuple[str, ...] = "number"
    """A fact of `text` is a subclass, with its own `read` and `suggestions`."""
    carried: Literal["always", "if set", "never"] = "always"
    """Whether `export` carries it to another game.

    With `if set`, only a value other than the usual one goes.
    """
    low: int = 0
    high: int = 9_999
    most: Callable[[B, str], int] | None = None
    """The highest that a roll can make it for one unit, if that is less than `high`."""
    applies: Callable[[B, str], bool] = lambda state, unit_type: True
    """Whether units of a type have this fact."""
    get: Callable[[B, str], FactValue] = Factory(lambda fact: _field(fact.name), takes_self=True)
    """Its value now, for the unit with this label. By default that is the unit's field of the same name."""
    put: Callable[[Table[B], str, Any], None]
    """Emits the change for a label, with its consequences."""

    def read(self, text: str, current: FactValue | None = None) -> FactValue:
        """What `text` means. Given the `current` value, `+N` and `-N` adjust it, and `=-N` sets it.

        Dice may stand for a number. This then gives their text, and `settled` rolls them.
        """
        if text.startswith("="):
            text, current = text[1:], None
        if self.values == "number" and has_dice(text):
            return str(read_amount(text, self.name, self.low, self.high))
        if self.values == "number":
            if isinstance(current, int) and INTEGER.fullmatch(text) and text[0] in "+-":
                change = whole_number(text, self.name, -limits.NUMBER)
                text = str(max(self.low, current + change))
            return whole_number(text, self.name, self.low, self.high)
        if self.values == "flag":
            return _FLAGS[match_word(text, _FLAGS, f"value for {self.name} called")]
        if self.values == "dice":
            return str(Dice.parse(text))
        return match_word(text, self.values, self.name)

    def settled(
        self, table: Table[B], label: str, text: str, current: FactValue | None = None
    ) -> tuple[FactValue, str]:
        """Like `read`, but it rolls any dice in `text`. Returns the value, and how the dice fell."""
        if not (self.values == "number" and has_dice(text)):
            return self.read(text, current), ""
        prompt = f"{label}'s {self.name}"
        high = self.most(table.state, label) if self.most and current is not None else self.high
        if text[0] not in "+-" or not isinstance(current, int):
            amount = read_amount(text.lstrip("=+"), self.name, self.low, self.high)
            return table.number(amount, self.name, prompt, self.low, high, label)
        # A leading minus takes the whole roll off, bonus and all.
        change, working = table.number(
            Dice.parse(text[1:]), self.name, f"The change to {prompt}", 0, limits.NUMBER, label
        )
        value = current + change if text[0] == "+" else current - change
        return max(self.low, min(high, value)), working

    def exported(self, state: B, label: str) -> FactValue:
        """Its value, in a form that means the same in any other game."""
        return self.get(state, label)

    def suggestions(self) -> Sequence[str]:
        by_kind = {"number": ("1", "2", "3"), "flag": ("true", "false"), "dice": ("1d6", "1d6+1", "2d6")}
        return by_kind[self.values] if isinstance(self.values, str) else self.values


@frozen(eq=False, repr=False)
class FactHolder:
    """Something that has facts but is not on the table, such as a timed effect."""

    facts: Sequence[Fact[Any]]
    units: tuple[str, ...]
    """The units that it concerns. If one of them is hidden, so are changes to these facts."""


def spell_value(value: FactValue) -> str:
    return str(value).lower()
