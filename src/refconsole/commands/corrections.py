"""The commands that take steps back, or correct an old one."""

from typing import Annotated

from refconsole.engine import limits
from refconsole.engine.action import Command
from refconsole.engine.parameters.types import Flag, Line, Number

_CORRECTIONS = "Corrections"


class _Correction(Command, frozen=True):
    topic = _CORRECTIONS
    changes_game = True


class Undo(_Correction, frozen=True, kw_only=True):
    """Take back the last step, or several. Nothing is destroyed: `redo` brings them back with their dice.

    `undo turn` goes back to the start of this turn. `undo to STEP` takes back all that came after it.
    While a question is open, `undo` only cancels it.
    """

    verb = "undo"
    example = "undo 2"
    count: Annotated[int, Number(low=1, high=limits.STEPS, capped=True)] = 1
    turn: Annotated[bool, Flag(keyword="turn")] = False
    step: Annotated[int | None, Number(keyword="to", high=limits.STEPS)] = None


class Redo(_Correction, frozen=True, kw_only=True):
    """Bring back steps that were undone, with the same dice."""

    verb = "redo"
    count: Annotated[int, Number(low=1, high=limits.STEPS, capped=True)] = 1


class Goto(_Correction, frozen=True, kw_only=True):
    """Go to any step ever made, on this line of play or an abandoned one."""

    verb = "goto"
    example = "goto 41"
    step: Annotated[int, Number(high=limits.STEPS)]


class Amend(_Correction, frozen=True, kw_only=True):
    """Correct an old step, and do the later ones again with the dice already rolled.

    The corrected step keeps its own dice unless you give others. To change only its dice, write
    `amend STEP roll DICE`.

    If a later step no longer fits, it and the rest wait: see `skip` and `continue`. The game as it was is
    kept, and `goto` returns to it.
    """

    verb = "amend"
    example = "amend 12 roll 4"
    step: Annotated[int, Number(high=limits.STEPS)]
    command: Annotated[str, Line()]


class Delete(_Correction, frozen=True, kw_only=True):
    """Take one step out, and do the later ones again."""

    verb = "delete"
    example = "delete 12"
    step: Annotated[int, Number(high=limits.STEPS)]


class Insert(_Correction, frozen=True, kw_only=True):
    """Put a forgotten step after an old one, and do the later ones again."""

    verb = "insert"
    example = "insert 12 note The bridge fell here"
    step: Annotated[int, Number(high=limits.STEPS)]
    command: Annotated[str, Line()]


class Skip(_Correction, frozen=True, kw_only=True):
    """Drop the step at which a correction has stopped, and go on.

    `skip all` drops every waiting step that no longer fits, and does the others.
    """

    verb = "skip"
    all: Annotated[bool, Flag(keyword="all")] = False


class Continue(_Correction, frozen=True, kw_only=True):
    """Try again the step at which a correction has stopped, and go on.

    Mend the board first if you need to. It asks for any dice that the step now lacks, and with `force` the
    step goes through even if it is against the rules.
    """

    verb = "continue"
    force: Annotated[bool, Flag(keyword="force")] = False


class Discarded(Command, frozen=True, kw_only=True):
    """List the dice that were undone, cancelled, taken back or left spare by a correction."""

    verb = "discarded"
    topic = _CORRECTIONS


CORRECTION_COMMANDS = (Undo, Redo, Goto, Amend, Delete, Insert, Skip, Continue, Discarded)
