"""A session as every front end drives it: a line is carried out and saved, and a reply comes back."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve

from refconsole.commands import verbs
from refconsole.commands.draft import clean_line, tokens
from refconsole.commands.help import help_on
from refconsole.commands.parse import Order, parse
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Action, Command
from refconsole.engine.events import Mark
from refconsole.engine.odds import odds
from refconsole.engine.questions import Question
from refconsole.engine.refusal import Refusal
from refconsole.engine.state import State
from refconsole.journal.entries import Entry, Slot
from refconsole.journal.record import Record
from refconsole.session.answers import interruption, is_cancel
from refconsole.session.attempt import Attempt
from refconsole.session.corrections import discarded_dice
from refconsole.session.faults import report_fault
from refconsole.session.play import Play
from refconsole.session.reply import Reply
from refconsole.store.disk import reason
from refconsole.store.folders import typed_path
from refconsole.store.session_file import SessionFile, TakenOver
from refconsole.store.session_list import remember

_CHANGES = (Action, verbs.Undo, verbs.Redo, verbs.Goto, verbs.Amend)
_TAKEN_OVER = (
    "This session was taken over by another console, and is no longer saved from here."
    " Type quit, or save-as FILE to keep this copy."
)


class Session:
    """Without a file, it lives in memory alone."""

    def __init__(self, play: Play, file: SessionFile | None = None) -> None:
        self.play = play
        self.vocabulary = play.vocabulary
        self._file = file
        self.opening_notice = play.resume()
        self.save_problem = ""
        """Why the file is behind the game, while it is."""
        self.taken_over = False
        """Another console has the file. This one refuses every change, until `save-as`."""
        if self.opening_notice:
            self._save()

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
        return self._file.path if self._file else None

    @property
    def is_only_in_memory(self) -> bool:
        """Leaving now would lose steps. A game that was taken over lives on in the other console."""
        return bool(self.save_problem) and not self.taken_over

    def learn(self, commands: Iterable[type[Command]]) -> None:
        """Accept a front end's own commands, which come back to it as `Reply.request`."""
        self.vocabulary = Vocabulary(self.record.game, commands)

    def interruption(self, line: str, question: Question) -> type[Command] | None:
        """The command that a line is, if it is no answer. Raises `Refusal` for one that must wait."""
        return interruption(line, question, self.vocabulary, rescuing=bool(self.save_problem))

    def submit(self, line: str) -> Reply:
        self.check_owner()
        before, steps = self._marker(), len(self.record.entries)
        try:
            reply = self._carry_out(clean_line(line))
        except Refusal as refusal:
            reply = Reply(error=str(refusal))
        except Exception as error:
            details = report_fault(error, f"{self.record.game.name}, step {self.record.head}: {line}")
            reply = Reply(error=f"That ran into a fault in refconsole, and changed nothing. {details}")
        changed = self._marker() != before
        if changed or self.save_problem:
            self._save(self.record.entries[steps:])
        return evolve(reply, saved=False) if changed and self.save_problem else reply

    def set_slot(self, slot: Slot | None) -> Reply:
        self.record.slot = slot
        self._save()
        return Reply(saved=not self.save_problem)

    def check_owner(self) -> bool:
        """Whether the file is still this session's to write. Cheap enough to poll."""
        if self._file and not self.taken_over and self._file.is_taken_over():
            self._give_way()
        return not self.taken_over

    def close(self) -> None:
        if self.save_problem:
            self._save()
        if self._file:
            self._file.close()

    def _marker(self) -> object:
        record = self.record
        return len(record.entries), record.head, record.tip, record.pending, len(record.discarded)

    def _save(self, made: Sequence[Entry[Any]] = ()) -> None:
        if self._file is None or self.taken_over:
            return
        try:
            self._file.save(self.state)
        except TakenOver:
            self._give_way()
        except OSError as error:
            self.save_problem = (
                f"Not saved: {reason(error)}. Play goes on in memory; save-as FILE writes it somewhere else."
            )
        else:
            self.save_problem = ""
            if any(sentence.mark == Mark.TURN for entry in made for sentence in entry.log):
                self._file.back_up(self.state, self.record.head)

    def _give_way(self) -> None:
        self.taken_over = True
        self.save_problem = _TAKEN_OVER

    def _need_ownership(self) -> None:
        if self.taken_over:
            raise Refusal(_TAKEN_OVER)

    def _carry_out(self, line: str) -> Reply:
        play = self.play
        if line.startswith("#") or not (line or play.waiting):
            return Reply()
        if play.waiting and play.question:
            command = self.interruption(line, play.question)
            if command is None or command is verbs.Undo:
                self._need_ownership()
                if command or is_cancel(line):
                    return play.cancel(play.waiting)
                return play.answer(play.waiting, line)
        elif [word.lower() for word in tokens(line)] in (["back"], ["cancel"]):
            raise Refusal("No question is open. To take back a step, type undo.")
        order = parse(line, self.state, self.vocabulary)
        if isinstance(order.command, _CHANGES):
            self._need_ownership()
        return self._obey(order)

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
                return self._save_as(command.file)
        return Reply(request=command)

    def _save_as(self, typed: str) -> Reply:
        if self._file is None:
            raise Refusal("This session has no file.")
        path = typed_path(typed)
        old, self._file = self._file, SessionFile.create(path, self.record, self.state)
        old.close()
        remember(path)
        self.save_problem, self.taken_over = "", False
        return Reply.saying(f"Saved as {path}. The game goes on in that file.")
