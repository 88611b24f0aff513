"""A parameter is one field of a command. Its type reads typed words, spells them, and offers candidates."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, ClassVar, Literal

from attrs import frozen

from refconsole.engine.dice.answers import looks_like_dice


@frozen
class Candidate:
    """Something that a form offers for a parameter."""

    word: str
    note: str = ""
    legal: bool = True
    """False if it would need `force`."""
    stock: int = 1
    """The highest N that may follow it as `*N`."""
    part: str = ""
    """Which of a unit's parts it is. The word of the usual one is only the unit's label."""


def legal_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: not candidate.legal)


Chosen = Mapping[str, Any]
"""The parameters of a draft that are already filled in, by name."""
Offer = Callable[[Any, Chosen], Iterable[Candidate]]
"""Lists a parameter's candidates, given the state and the parameters filled in so far."""


@frozen(kw_only=True, eq=False, repr=False)
class ParameterType:
    keyword: str = ""
    """The word that leads it, such as `at`. Without one it is read by position."""
    title: str = ""
    """Its name in forms and usage lines, if not the field's."""
    words: tuple[str, ...] = ()
    """Its candidates on any board. `offer` adds those that depend on the game."""
    offer: Offer | None = None
    usual: bool = False
    """Optional, but given so often that a form stops at it."""
    implied: bool = False
    """Its keyword may be left out, as that of a required parameter may."""
    from_phones: Literal["yes", "with approval", "no"] = "yes"
    """Whether a player may give it from a phone.

    Use `no` for the referee's rulings, and `with approval` for anything that spends another player's units.
    """

    names_units: ClassVar[bool] = False
    names_players: ClassVar[bool] = False
    """A player may be among its words, in their own right or standing for their units."""
    has_parts: ClassVar[bool] = False
    """It takes `LABEL.PART`."""
    is_list: ClassVar[bool] = False
    is_closed: ClassVar[bool] = True
    """Its candidates are all the values that it takes."""
    is_raw: ClassVar[bool] = False
    """It takes the rest of the line as typed."""
    is_command: ClassVar[bool] = False
    """That rest is another command."""

    def span(self, words: Sequence[str]) -> int:
        """How many of the words before the next keyword are this parameter's."""
        if self.is_list:
            return len(list(takewhile(lambda word: not looks_like_dice(word), words)))
        return 1 if words and not looks_like_dice(words[0]) else 0

    def read(self, words: Sequence[str], state: Any, chosen: Chosen, title: str) -> Any:
        raise NotImplementedError

    def parts(self, state: Any, label: str) -> Collection[str]:
        """What may follow a label and a dot."""
        return ()

    def spell(self, value: Any) -> str:
        return " ".join(map(str, value)) if self.is_list else str(value)

    def candidates(self, state: Any, chosen: Chosen, before: Sequence[str]) -> list[Candidate]:
        """What could come next, after the words `before` in the same parameter."""
        return [*map(Candidate, self.words), *(self.offer(state, chosen) if self.offer else ())]


@frozen(eq=False, repr=False)
class Parameter:
    name: str
    type: ParameterType
    required: bool
    default: Any

    @property
    def title(self) -> str:
        return self.type.title or self.name.replace("_", " ")


@frozen
class Ref:
    """A unit or some of it: `LABEL`, `LABEL*2`, `LABEL.PART`, `LABEL.PART*2`."""

    label: str
    part: str | None = None
    count: int | None = None

    def __str__(self) -> str:
        return self.label + (f".{self.part}" if self.part else "") + (f"*{self.count}" if self.count else "")


def labels_of(value: object) -> list[str]:
    """The labels in the value of a parameter that names units."""
    values = value if isinstance(value, tuple) else (value,)
    return [each.label if isinstance(each, Ref) else each for each in values if isinstance(each, Ref | str)]
