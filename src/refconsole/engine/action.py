"""These are the base classes of commands and actions.

Each is defined once: its fields are its parameters, its docstring is its help, and `perform` is its rule.
"""

import inspect
from functools import cache
from math import prod
from typing import Any, ClassVar, Generic, Literal, Self, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields

from refconsole.engine.parameter import Parameter, labels_of
from refconsole.engine.table import B, Table


class Command(Struct, frozen=True):
    """Something that can be typed.

    A subclass is frozen and `kw_only`, and each of its fields is `Annotated` with a `ParameterType`.
    """

    verb: ClassVar[str]
    topic: ClassVar[str] = "Session"
    """Its heading in the help and the manual."""
    example: ClassVar[str] = ""
    changes_game: ClassVar[bool] = False

    @classmethod
    def parameters(cls) -> tuple[Parameter, ...]:
        command: type = cls
        return _parameters(command)

    @classmethod
    def takes_any_words(cls) -> bool:
        """Whether free text follows its verb, with no keyword before it."""
        kinds = (each.type for each in cls.parameters())
        return any(kind.is_raw and not (kind.keyword or kind.is_command) for kind in kinds)

    @classmethod
    def fewest_letters(cls) -> int:
        """How far its verb may be shortened."""
        return 3 if cls.takes_any_words() else 1

    @classmethod
    def explanation(cls) -> str:
        return inspect.cleandoc(cls.__doc__ or "")

    @classmethod
    def summary(cls) -> str:
        return " ".join(cls.explanation().partition("\n\n")[0].split())

    @classmethod
    def applies(cls, state: Any) -> bool:
        """Whether it is worth offering now. By default: if its first parameter has a legal candidate."""
        first = next((each for each in cls.parameters() if each.required), None)
        if first is None or not first.type.is_closed:
            return True
        return any(candidate.legal for candidate in first.type.candidates(state, {}, ()))


class Action(Command, Generic[B], frozen=True):
    """A command that makes a step."""

    topic = "Referee"
    changes_game = True
    has_odds: ClassVar[bool] = False
    """True if the action has one target and `perform` always reaches `table.settle`, as `odds` needs."""
    is_play: ClassVar[bool] = True
    """False for the referee's bookkeeping, which needs no `force` after time is called."""
    declared_by: ClassVar[Literal["owner", "team", "referee"]] = "owner"
    """Who may declare it from a phone, if it is play. With `team`, a player may add team-mates' units."""
    moves_on: ClassVar[bool] = False
    """True if it can end a turn or a round, and so must not pass over what players have declared."""
    is_attack: ClassVar[bool] = False
    """True if the units that it names attack or are attacked, which turns up those that are face-down."""
    modifier_advice: ClassVar[str] = ""
    """The advice to give somebody who types a signed number, such as `+2`, where a die belongs."""

    @property
    def workload(self) -> int:
        """A rough measure of the rule's work: the lengths of its lists of units, multiplied together."""
        lists = (each for each in self.parameters() if each.type.names_units and each.type.is_list)
        values = (getattr(self, each.name) for each in lists)
        return prod(len(value) for value in values if isinstance(value, tuple) and value)

    @classmethod
    def acting_parameter(cls) -> Parameter | None:
        """The parameter that names the units that act."""
        return next((each for each in cls.parameters() if each.type.names_units), None)

    def actors(self, state: B) -> tuple[str, ...]:
        """The units that act. Their players may declare the action, and roll its dice."""
        parameter = self.acting_parameter()
        named = labels_of(getattr(self, parameter.name)) if parameter else ()
        return tuple(label for label in dict.fromkeys(named) if label in state.units)

    def again(self, then: B, now: B) -> Self:
        """For a correction: the action that does on the board `now` what this one did on the board `then`."""
        return self

    def perform(self, table: Table[B]) -> None:
        raise NotImplementedError


@cache
def _parameters(command: type[Any]) -> tuple[Parameter, ...]:
    hints = get_type_hints(command, include_extras=True)
    found = (
        Parameter(field.name, hints[field.name].__metadata__[0], field.default is NODEFAULT, field.default)
        for field in fields(command)
    )
    # One that takes the rest of the line comes last, even after those that a subclass adds.
    return tuple(sorted(found, key=lambda each: each.type.is_raw))
