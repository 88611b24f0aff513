"""Reading a line that is typed while a question is open."""

import re

from refconsole.commands.draft import ROLL, tokens
from refconsole.commands.seat_commands import SEAT_COMMANDS
from refconsole.commands.session_commands import Clock, Help, History, Quit, Save, SaveAs, Score, Status
from refconsole.commands.step_commands import COMMENT_COMMANDS, Undo
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Command
from refconsole.engine.dice.answers import looks_like_dice
from refconsole.engine.dice.questions import Answer, Question
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import stem_and_number

_ALWAYS_OPEN = (Undo, Status, History, Score, Help, Save, Clock, Quit, *SEAT_COMMANDS, *COMMENT_COMMANDS)


_CALLED_OUT = re.compile(
    r"(?:(?:\S+ )?(?:rolled|rolls|got|threw)|it['’]?s|it is|an?) "
    r"(?P<dice>(?:an? |and |[0-9]{1,4},? )*[0-9]{1,4})",
    re.IGNORECASE,
)


def _as_dice(line: str) -> str:
    """Reduce a line such as `she rolled a 5` to its dice."""
    called = _CALLED_OUT.fullmatch(line.strip())
    return re.sub(r"\ban? ", "", called["dice"]) if called else line


def is_cancel(line: str) -> bool:
    return [word.lower() for word in tokens(line)] in (["cancel"], [ROLL, "cancel"])


def interruption(
    line: str, question: Question, vocabulary: Vocabulary, *, rescuing: bool = False
) -> type[Command] | None:
    """The command that a line gives, or None if the line is an answer. `cancel` is an `Undo`.

    Raises `Refusal` for a command that must wait until the question is closed. `rescuing` allows `save-as`,
    for a game that cannot be saved to its file.
    """
    if is_cancel(line):
        return Undo
    word = next(iter(tokens(_as_dice(line))), ROLL).lower()
    if word in (ROLL, "back", "cancel") or looks_like_dice(word):
        return None
    is_answer = any(each.word.startswith(stem_and_number(word)[0]) for each in question.alternatives)
    if is_answer and all(word != command.verb for command in _ALWAYS_OPEN):
        return None
    found = vocabulary.matching(word)
    if len(found) == 1 and (found[0] in _ALWAYS_OPEN or (rescuing and found[0] is SaveAs)):
        return found[0]
    if found:
        raise Refusal("A question is open.", question=question.prompt, cure="Answer it, or type cancel.")
    return None


def read_answers(line: str, given: tuple[Answer, ...]) -> tuple[tuple[Answer, ...], list[str]]:
    """Those of the `given` answers that a line does not take back, and the words of its own."""
    words = [word.lower() for word in tokens(_as_dice(line))]
    if all(word == "and" or looks_like_dice(word) for word in words) and words[1:]:
        words = [word for word in words if word != "and"]
    if words[:1] == [ROLL]:
        words.pop(0)
    keep = len(given)
    while words[:1] == ["back"]:
        if not keep:
            raise Refusal("No answer is left to take back. Type cancel to drop the action.")
        words.pop(0)
        keep -= 1
    return given[:keep], words
