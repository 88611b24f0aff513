"""These commands take steps back, correct an old one, or write on one."""

from collections.abc import Sequence
from typing import Annotated

from refconsole.engine import limits
from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.parameter import Chosen
from refconsole.engine.parameters.types import Flag, Line, Number, Text

_CORRECTIONS = "Corrections"


class _Correction(Command, frozen=True):
    topic = _CORRECTIONS
    changes_game = True


class Undo(_Correction, frozen=True, kw_only=True):
    """Take back the last step, or several. `redo` brings them back with their dice.

    `undo 3` takes back three steps, and `undo turn` goes back to the start of this turn. `undo to STEP` takes
    back everything that came after that step. A whole correction counts as one step. Nothing that you undo is
    destroyed.

    While a question is open, `undo` only cancels the question.
    """

    verb = "undo"
    example = "undo 2"
    count: Annotated[int, Number(low=1, high=limits.STEPS, capped=True)] = 1
    turn: Annotated[bool, Flag(keyword="turn")] = False
    step: Annotated[int | None, Number(keyword="to", high=limits.STEPS)] = None


class Redo(_Correction, frozen=True, kw_only=True):
    """Bring back steps that were undone, with the same dice."""

    verb = "redo"
    example = "redo 2"
    count: Annotated[int, Number(low=1, high=limits.STEPS, capped=True)] = 1


class Goto(_Correction, frozen=True, kw_only=True):
    """Put the game back as it was after any step, even a step that was undone or corrected."""

    verb = "goto"
    example = "goto 41"
    step: Annotated[int, Number(high=limits.STEPS)]


class Amend(_Correction, frozen=True, kw_only=True):
    """Correct an old step. The later steps are then done again, with the dice already rolled.

    Give the step's number, and then the command as it should have been. The corrected step keeps its own dice
    unless you give others. To change only its dice, write `amend STEP roll DICE`.

    If a later step no longer fits, the correction stops there, and that step and the rest wait for you to
    type `skip` or `continue`. `undo` takes the whole correction back.
    """

    verb = "amend"
    example = "amend 12 roll 4"
    step: Annotated[int, Number(high=limits.STEPS)]
    command: Annotated[str, Line()]


class Delete(_Correction, frozen=True, kw_only=True):
    """Take one old step out of the game. The later steps are then done again."""

    verb = "delete"
    example = "delete 12"
    step: Annotated[int, Number(high=limits.STEPS)]


class Insert(_Correction, frozen=True, kw_only=True):
    """Put a forgotten command in after an old step. The later steps are then done again."""

    verb = "insert"
    example = "insert 12 note The bridge fell here"
    step: Annotated[int, Number(high=limits.STEPS)]
    command: Annotated[str, Line()]


class Skip(_Correction, frozen=True, kw_only=True):
    """Drop the step at which a correction has stopped, and go on with the later steps.

    A correction stops when it comes to a step that no longer fits. `skip all` drops every waiting step that
    no longer fits, and does the others.
    """

    verb = "skip"
    example = "skip all"
    all: Annotated[bool, Flag(keyword="all")] = False


class Continue(_Correction, frozen=True, kw_only=True):
    """Try again the step at which a correction has stopped, and go on with the later steps.

    A correction stops when it comes to a step that no longer fits. Mend the board first if you need to. The
    console asks for any dice that the step now lacks. With `force`, the step goes through even if it is
    against the rules, or now does something else, such as end another turn.
    """

    verb = "continue"
    example = "continue force"
    force: Annotated[bool, Flag(keyword="force")] = False


class Discarded(Command, frozen=True, kw_only=True):
    """List the dice that were undone, cancelled, taken back or left unused by a correction."""

    verb = "discarded"
    topic = _CORRECTIONS


CORRECTION_COMMANDS = (Undo, Redo, Goto, Amend, Delete, Insert, Skip, Continue, Discarded)


class _Step(Number):
    """Only digits, so that a comment can begin with `2nd` or `1-1`."""

    def span(self, words: Sequence[str]) -> int:
        return 1 if words and words[0].removesuffix(":").isdecimal() else 0

    def read(self, words: Sequence[str], state: State, chosen: Chosen, title: str) -> int:
        return super().read([words[0].removesuffix(":")], state, chosen, title)


class CommentCommand(Command, frozen=True, kw_only=True):
    changes_game = True


class Bookmark(CommentCommand, frozen=True, kw_only=True):
    """Mark a step, or the latest, as a turning point for the replay and the report."""

    verb = "bookmark"
    step: Annotated[int | None, _Step(high=limits.STEPS)] = None
    secret: Annotated[bool, Flag(keyword="secret")] = False

    @classmethod
    def fewest_letters(cls) -> int:
        # In a line such as `bo 13`, two letters are more likely a target's.
        return 3


class AddComment(Bookmark, frozen=True, kw_only=True):
    """Write on a step, or on the latest. Begin or end the text with `secret` to keep it from the players."""

    verb = "comment"
    example = "comment 12 The flank opens here"
    text: Annotated[str, Text()]


class Uncomment(CommentCommand, frozen=True, kw_only=True):
    """Take a step's comments and bookmark off."""

    verb = "uncomment"
    example = "uncomment 12"
    step: Annotated[int, _Step(high=limits.STEPS)]


COMMENT_COMMANDS = (AddComment, Bookmark, Uncomment)
