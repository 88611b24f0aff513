"""Every change to a game goes through its host, which carries out a line, saves, and tells subscribers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from attrs import evolve

from refconsole.commands.draft import clean_line
from refconsole.commands.parse import ParsedCommand
from refconsole.commands.seat_commands import SeatCommand
from refconsole.commands.session_commands import Clock, Rematch, Save, SaveAs, WriteDocument
from refconsole.commands.step_commands import Undo
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.action import Command
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Question
from refconsole.engine.model.log import begins_turn
from refconsole.engine.refusal import Refusal
from refconsole.host.force_files import ForceFilesOnDisk
from refconsole.host.phones.messages import FrontEnd
from refconsole.host.saver import Saver
from refconsole.journal.record import Record
from refconsole.play.clock import clock_sentence, local_now, slot_from
from refconsole.play.dispatch import carry_out
from refconsole.play.play import Play
from refconsole.play.preview import Preview, Previewer
from refconsole.play.reply import Reply
from refconsole.play.view import GameView
from refconsole.saves.format import check_loadable
from refconsole.saves.session_file import SessionFile
from refconsole.system.crash_reports import report_fault
from refconsole.system.file_names import names_a_folder, path_in_console

if TYPE_CHECKING:
    # Most games need neither of these before the first frame.
    from refconsole.host.phones.door import Door
    from refconsole.host.phones.phones import Phones

_SECONDS_TO_READ = 4
Subscriber = Callable[[str | None], object]
"""Is told that the game has changed, and by which player. None is the referee."""
DocumentWriter = Callable[["Host", WriteDocument], str]
"""Writes the sheets or the report, and says where."""


class Host:
    """Every front end drives a game through one of these. Without a file, the game is in memory alone."""

    joined_as = ""
    """The name under which this terminal has joined a game that another console holds."""

    def __init__(self, play: Play, file: SessionFile | None = None) -> None:
        self.play = play
        self._files = ForceFilesOnDisk()
        self.previewer = Previewer(play, self._files)
        play.check_step = partial(check_loadable, game=play.record.game)
        self.saver = Saver(play, file, self._shut_out)
        self.front_end = FrontEnd()
        self._door: Door | None = None
        self.unread_until = 0.0
        """Until this time `undo` is refused, as the referee may not have seen a player's newest step."""
        self.write_document: DocumentWriter | None = None
        """The program sets this, since the host's layer may not import the code that makes pages."""
        self.rematch: Callable[[Host, Rematch], str] | None = None
        """Set for a game that has a file, by the module that starts sessions."""
        self._subscribers: list[Subscriber] = []
        self._view: tuple[object, GameView] | None = None
        self._is_halfway = False
        """A long correction has paused. The file is not written again until it stops or ends."""
        self.opening_notice = play.resume()
        invitations = self.record.seats.invitations
        if phones := self.phones_in_use:
            phones.settle(len(self.record.entries))
        if self.opening_notice or self.record.seats.invitations != invitations:
            self.saver.save()

    @cached_property
    def phones(self) -> "Phones":
        from refconsole.host.phones.phones import Phones

        return Phones(self.play, self.saver, self.changing, self.front_end)

    @property
    def phones_in_use(self) -> "Phones | None":
        seats = self.record.seats
        return self.phones if "phones" in vars(self) or seats.invitations or seats.declarations else None

    @property
    def view(self) -> GameView:
        """It is the same object until the game changes."""
        if self._view is None or self._view[0] != self._marker():
            self._view = self._marker(), self.play.view()
        return self._view[1]

    @property
    def has_holder(self) -> bool:
        return True

    @property
    def awaited(self) -> Sequence[str]:
        """What this terminal has declared, and that still waits."""
        return ()

    @property
    def company(self) -> Sequence[str]:
        """Who has joined at other terminals."""
        return self._door.names if self._door else ()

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
    def vocabulary(self) -> Vocabulary:
        return self.play.vocabulary

    @property
    def path(self) -> Path | None:
        return self.saver.path

    @property
    def save_problem(self) -> str:
        """Why the file is behind the game, while it is."""
        return self.saver.problem

    @property
    def taken_over(self) -> bool:
        return self.saver.taken_over

    @property
    def is_only_in_memory(self) -> bool:
        """Leaving now would lose steps: neither the file nor a rescue copy has them."""
        return self.saver.has_unsaved_steps and not self.saver.rescue_path

    def learn(self, commands: Iterable[type[Command]], for_joined: Iterable[type[Command]] = ()) -> None:
        """Accept a front end's own commands, which come back to it as `Reply.request`.

        A joined terminal accepts only those `for_joined`.
        """
        self.play.vocabulary = Vocabulary(self.record.game, commands)

    def preview(self, line: str) -> Preview:
        return self.previewer.preview(line, rescuing=bool(self.save_problem))

    def subscribe(self, subscriber: Subscriber) -> None:
        """Have it called after each change, once that is saved or has failed to be."""
        self._subscribers.append(subscriber)

    def submit(self, line: str) -> Reply:
        """Carry out a line of the referee's."""
        with self.changing(None):
            before = self._marker()
            reply = self._reply_to(line)
            changed = self._marker() != before
            self.unread_until, self._is_halfway = 0, bool(reply.goes_on)
        return self._with_notices(evolve(reply, saved=False) if changed and self.save_problem else reply)

    def take_notices(self) -> list[str]:
        """What has come of other people's lines since this was last asked."""
        notices, self.play.notices = self.play.notices, []
        return notices

    def _with_notices(self, reply: Reply) -> Reply:
        if notices := self.take_notices():
            told = Reply.saying(" ".join(notices), reply.log)
            reply = evolve(reply, log=told.log, notice=f"{reply.notice} {told.notice}".strip())
        return reply

    def keep_in_touch(self) -> None:
        """Let other terminals join. A front end calls this once it is ready, and then every second."""
        with self.saver.busy:
            if self.path and not (self.taken_over or self.saver.is_closed):
                from refconsole.host.phones.door import Door

                # A game that cannot be joined can still be played.
                with suppress(OSError):
                    self._door = self._door or Door(lambda: self.phones, self.front_end)
                    self._door.signpost(self.path)

    @contextmanager
    def changing(self, actor: str | None) -> Iterator[None]:
        """Save what is changed within, and tell the subscribers. An `actor` of None is the referee."""
        with self.saver.busy:
            self.saver.check_owner()
            before, steps, head = self._marker(), len(self.record.entries), self.record.head
            was_halfway, self._is_halfway = self._is_halfway, False
            try:
                yield
                if phones := self.phones_in_use:
                    phones.settle(steps)
            finally:
                changed = self._marker() != before
                if (changed or was_halfway) and not self._is_halfway:
                    self.saver.save(begins_turn=self._has_begun_a_turn(steps, head))
                else:
                    self.saver.look_after()
            if actor is not None and len(self.record.entries) > steps:
                self.unread_until = max(self.unread_until, monotonic() + _SECONDS_TO_READ)
        if changed and self._door:
            self._door.nudge()
        if changed and phones and phones.server:
            phones.server.nudge()
        for subscriber in self._subscribers if changed else ():
            subscriber(actor)

    def close(self) -> None:
        """Try a last save, and stop the phones. `saver.last_words` then says what is left unsaved."""
        self.saver.close()

    def _shut_out(self) -> None:
        """A console that takes over needs the port that is in the players' links."""
        door, self._door = self._door, None
        if door:
            door.close()
        if phones := self.phones_in_use:
            phones.stop()

    def _has_begun_a_turn(self, steps: int, head: int) -> bool:
        """Since the game had so many steps and this head. A correction only does old turns again."""
        made = self.record.entries[steps:]
        if not made or made[0].parent != head or any(entry.replaces is not None for entry in made):
            return False
        return any(begins_turn(entry.log) for entry in made)

    def _marker(self) -> object:
        record = self.record
        return (
            record.id,
            len(record.entries),
            record.head,
            record.tip,
            record.pending,
            record.unfinished,
            record.corrections,
            len(record.discarded),
            record.comments,
            record.slot,
            record.seats,
        )

    def _reply_to(self, line: str) -> Reply:
        try:
            return self._carry_out(clean_line(line))
        except Refusal as refusal:
            return Reply(refusal=refusal)
        except Exception as error:
            details = report_fault(error, f"{self.record.game.name}, step {self.record.head}: {line}")
            return Reply(
                refusal=Refusal(f"That ran into a fault in refconsole, and changed nothing. {details}")
            )

    def _need_ownership(self) -> None:
        if self.taken_over:
            raise Refusal(self.save_problem)

    def _may_change(self, parsed: ParsedCommand | None) -> None:
        self._need_ownership()
        if parsed is None:
            return
        if self.record.seats.declarations:
            self.phones.declarations.make_way(parsed)
        if isinstance(parsed.command, Undo) and monotonic() < self.unread_until:
            entry = self.record.entries[self.record.head]
            raise Refusal(
                f"Nothing was undone: {entry.name} has just come from a phone or a terminal.",
                cure="To take that back, undo again.",
            )

    def _carry_out(self, line: str) -> Reply:
        reply = carry_out(
            self.play, line, self._files, may_change=self._may_change, rescuing=bool(self.save_problem)
        )
        match reply.request:
            case SaveAs(file=typed):
                path = path_in_console(typed)
                self.saver.move_to(
                    path / self.path.name if self.path and names_a_folder(typed, path) else path
                )
                return Reply.saying(f"Saved as {self.path}. The game goes on in that file.")
            case Rematch() as command:
                if self.rematch is None:
                    raise Refusal("This session has no file.")
                self.previewer = Previewer(self.play, self._files)
                return Reply.saying(self.rematch(self, command))
            case Save():
                return self._confirm_saved()
            case Clock(time=typed):
                return self._set_clock(typed)
            case SeatCommand() as command:
                return self.phones.obey(command)
            case WriteDocument() as command:
                if self.write_document is None:
                    raise Refusal(f"{command.verb} works only in the console and in line mode.")
                return Reply.saying(self.write_document(self, command))
        return reply

    def _set_clock(self, typed: str) -> Reply:
        now = local_now()
        if typed:
            self._need_ownership()
            self.record.slot = slot_from(typed, now, self.record.slot)
        return Reply.saying(clock_sentence(self.play, now))

    def _confirm_saved(self) -> Reply:
        self.saver.look_after()
        if self.path is None or self.save_problem:
            raise Refusal(self.save_problem or "This session has no file.")
        return Reply.saying(
            f"Every step is already saved, in {self.path.name}. To go on in a new file, type save-as FILE. "
            "To take a side to another game, type export SIDE to FILE."
        )
