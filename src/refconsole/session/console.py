"""A session as every front end drives it: a line is carried out and saved, and a reply comes back."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from attrs import evolve

from refconsole.commands import verbs
from refconsole.commands.draft import clean_line, tokens
from refconsole.commands.help import help_on
from refconsole.commands.parse import Order, parse
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Action, Command
from refconsole.engine.odds import odds
from refconsole.engine.questions import Question
from refconsole.engine.refusal import Refusal
from refconsole.engine.state import State
from refconsole.journal.entries import Slot
from refconsole.journal.record import Record
from refconsole.session.answers import interruption, is_cancel
from refconsole.session.attempt import Attempt
from refconsole.session.corrections import discarded_dice
from refconsole.session.play import Play
from refconsole.session.reply import Reply


class Keeper(Protocol):
    """Where a session is saved."""

    @property
    def path(self) -> Path: ...

    def save(self, record: Record) -> None: ...

    def save_as(self, record: Record, path: Path) -> None: ...

    def close(self) -> None: ...


class Session:
    """Without a keeper, it lives in memory alone."""

    def __init__(self, play: Play, keeper: Keeper | None = None) -> None:
        self.play = play
        self.vocabulary = play.vocabulary
        self._keeper = keeper
        self.opening_notice = play.resume()
        self.save_problem = ""
        """Why the file is behind the game, while it is."""

    @property
    def record(self) -> Record:
        return self.play.record

    @property
    def state(self) -> State:
        return self.play.state

    @property
    def question(self) -> Question | None:
        return self.play.question

    @property
    def path(self) -> Path | None:
        return self._keeper.path if self._keeper else None

    def learn(self, commands: Iterable[type[Command]]) -> None:
        """Accept a front end's own commands, which come back to it as `Reply.request`."""
        self.vocabulary = Vocabulary(self.record.game, commands)

    def submit(self, line: str) -> Reply:
        before = self._marker()
        try:
            reply = self._carry_out(clean_line(line))
        except Refusal as refusal:
            reply = Reply(error=str(refusal))
        return self._saved(reply) if self._marker() != before else reply

    def set_slot(self, slot: Slot | None) -> Reply:
        self.record.slot = slot
        return self._saved(Reply())

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()

    def _marker(self) -> object:
        record = self.record
        return len(record.entries), record.head, record.tip, record.pending, len(record.discarded)

    def _saved(self, reply: Reply) -> Reply:
        try:
            if self._keeper:
                self._keeper.save(self.record)
        except OSError as error:
            self.save_problem = str(error)
            return evolve(reply, saved=False)
        self.save_problem = ""
        return reply

    def _carry_out(self, line: str) -> Reply:
        play = self.play
        if line.startswith("#") or not (line or play.waiting):
            return Reply()
        if play.waiting and play.question:
            command = interruption(line, play.question, self.vocabulary)
            if command is verbs.Undo or is_cancel(line):
                return play.cancel(play.waiting)
            if command is None:
                return play.answer(play.waiting, line)
        elif [word.lower() for word in tokens(line)] in (["back"], ["cancel"]):
            raise Refusal("No question is open. To take back a step, type undo.")
        return self._obey(parse(line, self.state, self.vocabulary))

    def _obey(self, order: Order) -> Reply:
        play = self.play
        match command := order.command:
            case Action():
                return play.act(Attempt(order, self.state))
            case verbs.Undo():
                return play.undo(command)
            case verbs.Redo():
                return play.redo(command.count)
            case verbs.Goto():
                return play.goto(command.step)
            case verbs.Amend():
                return play.act(*play.amendment(command))
            case verbs.Discarded():
                return Reply(pages=(discarded_dice(self.record, play.line),))
            case verbs.Odds():
                attempt = Attempt(parse(command.command, self.state, self.vocabulary), self.state)
                return Reply(odds=odds(self.state, attempt.action, forced=attempt.order.forced))
            case verbs.Help():
                return Reply(pages=tuple(help_on(command.subject, self.state, self.vocabulary)))
            case verbs.SaveAs():
                return self._save_as(Path(command.file))
        return Reply(request=command)

    def _save_as(self, path: Path) -> Reply:
        if self._keeper is None:
            raise Refusal("This session has no file.")
        self._keeper.save_as(self.record, path)
        self.save_problem = ""
        return Reply.saying(f"Saved as {self._keeper.path}. The game goes on in that file.")
