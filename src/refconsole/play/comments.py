"""What `comment`, `bookmark` and `uncomment` do to a game's comments."""

from attrs import frozen

from refconsole.commands.step_commands import AddComment, Bookmark, Uncomment
from refconsole.engine import limits
from refconsole.engine.actions.referee import secrecy_hint
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.names import ends_in
from refconsole.engine.text.words import counted
from refconsole.journal.entries import Comment
from refconsole.play.play import Play


@frozen(eq=False, repr=False)
class Commenting:
    """A command that has been checked, for a preview to show or a session to keep."""

    comments: tuple[Comment, ...]
    """All that the game has afterwards."""
    will_do: str
    done: str
    hint: str = ""


def commenting(play: Play, command: Bookmark | Uncomment) -> Commenting:
    """Raises `Refusal`."""
    record, step = play.record, play.record.head if command.step is None else command.step
    play.planner.place_of(step)
    where, there = record.entries[step].name, record.comments_on([step]).get(step, [])
    if isinstance(command, Uncomment):
        if not there:
            raise Refusal(f"Step {step} has no comment.")
        taken = f"{counted(len(there), 'comment')} off {where}."
        kept = tuple(each for each in record.comments if each not in there)
        return Commenting(kept, f"Takes {taken}", f"Took {taken}")
    text = command.text if isinstance(command, AddComment) else ""
    comment = Comment(step, text, command.secret or ends_in(text, "secret"))
    what = f"a {comment.kind} on {where}."
    is_repeat = any((each.text, each.secret) == (text, comment.secret) for each in there)
    if len(record.comments) >= limits.COMMENTS:
        raise Refusal(f"A session can have at most {limits.COMMENTS:,} comments.")
    comments = record.comments if is_repeat else (*record.comments, comment)
    hint = "" if comment.secret else secrecy_hint(command.verb, text)
    return Commenting(comments, f"Puts {what}", f"Put {what}", hint)
