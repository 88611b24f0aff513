"""The host of a joined terminal. It follows the session's file, and hands every change to the holder."""

import getpass
import os
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from threading import Thread

from attrs import evolve
from msgspec.structs import replace

from refconsole.commands.force_list_commands import Export
from refconsole.commands.parse import ParsedCommand
from refconsole.commands.seat_commands import Approve, Reject, ShowQueue
from refconsole.commands.session_commands import (
    Help,
    History,
    Odds,
    Quit,
    Score,
    Status,
    WriteReport,
    WriteSheets,
)
from refconsole.commands.step_commands import Discarded, Undo
from refconsole.engine.action import Action, Command
from refconsole.engine.dice.questions import Question
from refconsole.engine.game import Games
from refconsole.engine.model.log import LogEntry
from refconsole.engine.refusal import AgainstRules, Refusal
from refconsole.engine.text.names import as_word
from refconsole.engine.views.viewer import Viewer
from refconsole.host.host import Host
from refconsole.host.joining.link import GONE, Link
from refconsole.host.joining.replica import Replica
from refconsole.host.phones.messages import WITHDRAWN, FromSeat
from refconsole.host.sessions import open_session
from refconsole.journal.entries import ASSISTANT
from refconsole.play.answer_lines import interruption, is_cancel
from refconsole.play.preview import Preview
from refconsole.play.reply import Reply
from refconsole.play.seats.holds import turn_of
from refconsole.play.seats.lines import DONE_WORDS, cleaned
from refconsole.play.seats.outcomes import CANCELLED
from refconsole.play.seats.queue import chosen, with_number_as_reason
from refconsole.play.seats.rights import (
    check_undo,
    may_name,
    may_send_now,
    needs_referee,
    read_line,
)
from refconsole.play.view import GameView
from refconsole.saves.follower import Follower

# These are done at the terminal itself. Any other command is refused, unless the seat `may_send` it.
_FOR_PLAYERS = (Odds, Status, Score, Help, Quit)
_FOR_ASSISTANTS = (*_FOR_PLAYERS, History, Discarded, ShowQueue, WriteSheets, WriteReport, Export)


class JoinedHost(Host):
    def __init__(
        self,
        path: Path,
        games: Games,
        name: str | None = None,
        player: str | None = None,
        *,
        waits: bool = True,
    ) -> None:
        """Joins as that `player`, or else as an assistant. If it `waits`, it is refused with no holder."""
        self._games, self._follower = games, Follower(path, games)
        if not os.access(path, os.W_OK):
            raise Refusal(
                f"Only somebody who can write {path} can join it. To look on, use refconsole watch."
            )
        state = self._follower.timeline.state_at(self._follower.record.head)
        if player is None:
            seat = ASSISTANT + (_login_name(state.players) if name is None else name.strip())
        elif not (seat := Viewer.named(state, player).player or ""):
            raise Refusal(f"{player} is a side. Join as one of its players.")
        self.joined_as = seat.removeprefix(ASSISTANT)
        self._link = link = Link(lambda: self._follower.path, seat)
        if waits and link.news.wait() and (problem := link.problem):
            link.close()
            raise Refusal(f"Cannot join {path}. {problem}")
        self._replica = Replica(self._follower, seat)
        super().__init__(self._replica.play)
        self._local: tuple[type[Command], ...] = _FOR_ASSISTANTS if player is None else _FOR_PLAYERS
        self._in_doubt: tuple[str, str] = "", ""
        """A line that got no reply, with its id. If it is given again, it is sent under that id."""
        self._following: Thread | None = None
        self._shown: object = None
        self._replica.follow(adopts=link.company.count(self.joined_as) == 1)
        self._replica.review(is_typing=False)
        self.learn(())

    @property
    def path(self) -> Path:
        return self._follower.path

    @property
    def view(self) -> GameView:
        return self._replica.seat.view

    @property
    def question(self) -> Question | None:
        return self._replica.asked.question if self._replica.asked else None

    @property
    def awaited(self) -> Sequence[str]:
        return self._replica.awaited

    @property
    def has_holder(self) -> bool:
        return not self._link.problem

    @property
    def save_problem(self) -> str:
        return self._link.problem or self._follower.problem

    def learn(self, commands: Iterable[type[Command]], for_joined: Iterable[type[Command]] = ()) -> None:
        super().learn(commands)
        self._local += tuple(for_joined)
        self._limit_vocabulary()

    def _limit_vocabulary(self) -> None:
        seat, vocabulary = self._replica.seat, self.vocabulary
        vocabulary.allows = partial(may_name, seat)
        vocabulary.barred = {
            each for each in vocabulary if not (each in self._local or may_send_now(seat, each))
        }

    def keep_in_touch(self) -> None:
        if not self._following:
            self._following = Thread(target=self._keep_following, daemon=True)
            self._following.start()

    def preview(self, line: str) -> Preview:
        asked = self._replica.asked
        try:
            if asked and self._is_answer(line):
                return super().preview(line) if self.play.waiting else Preview(question=asked.question)
            if self._is_call(line):
                return Preview(sentences=("Is passed on to the referee.",))
            if line.strip()[:1] not in ("", "#"):
                self._read(line)
        except Refusal as refusal:
            return Preview(refusal=refusal)
        found = super().preview(line)
        if found.refusal and found.forceable and not self._replica.seat.is_deputy:
            return evolve(found, refusal=AgainstRules(found.refusal.cause))
        return found

    def submit(self, line: str) -> Reply:
        self._catch_up()
        reply = self._reply_to(line)
        self._tell(None)
        return self._with_notices(reply)

    def take_over(self, *, by_force: bool) -> Host:
        """Become the holder, with the question that is open here. Raises `SessionInUse`, unless by force."""
        host = open_session(self.path, self._games, take_over=by_force or self._link.problem != GONE)
        self._catch_up()
        self.close()
        asked, declarations = self._replica.asked, host.phones.declarations
        with host.changing(None), suppress(Refusal):
            for each in host.record.seats.declarations:
                if asked and each.receipt == asked.source.receipt and host.question:
                    host.play.notices.append(declarations.send_back(each, "Give it again.").notice)
                elif asked and each.receipt == asked.source.receipt:
                    declarations.approve(each)
        told = ["You hold the game now.", host.opening_notice, *self.take_notices(), *host.take_notices()]
        host.opening_notice = " ".join(filter(None, told))
        return host

    def close(self) -> None:
        self._link.close()

    def _keep_following(self) -> None:
        while self._link.news.wait() and not self._link.closed.is_set():
            self._link.news.clear()
            self.front_end.in_turn(self._catch_up)

    def _catch_up(self) -> None:
        if not self._link.closed.is_set():
            self._replica.follow()
            self._tell("")

    def _tell(self, actor: str | None) -> None:
        self._replica.review(is_typing=self.front_end.is_typing())
        self._limit_vocabulary()
        before, self._shown = self._shown, (self._replica.stamp(), self.save_problem)
        for subscriber in self._subscribers if before != self._shown else ():
            subscriber(actor)

    def _is_answer(self, line: str) -> bool:
        if not (asked := self._replica.asked) or line.startswith("#"):
            return False
        try:
            return interruption(line, asked.question, self.vocabulary) in (None, Undo)
        except Refusal:
            # Somebody else's question does not keep a player from their own commands.
            if self.play.waiting:
                raise
            return False

    def _is_call(self, line: str) -> bool:
        """Whether it is one of the lines that only a player has, and that is no command."""
        is_done = tuple(line.lower().split()) in DONE_WORDS and not self._replica.seat.is_assistant
        return is_done or bool(is_cancel(line) and self._replica.last_waiting)

    def _read(self, line: str) -> ParsedCommand:
        seat = self._replica.seat
        parsed = read_line(seat, cleaned(line), self.vocabulary, self._local)
        match command := parsed.command:
            case Action():
                needs_referee(seat, parsed, command)
            case Undo():
                check_undo(seat, self.record, command)
            case WriteSheets(links=True):
                raise Refusal("Only the referee can print the players' links.")
        return parsed

    def _carry_out(self, line: str) -> Reply:
        replica = self._replica
        if (asked := replica.asked) and self._is_answer(line):
            is_undo = interruption(line, asked.question, self.vocabulary) is Undo
            answer = "cancel" if is_undo else cleaned(line)
            return self._hand_over(FromSeat("", "", asked.id, answer=answer, turn=asked.turn))
        if self._is_call(line):
            if is_cancel(line):
                return self._hand_over(FromSeat("", "", replica.last_waiting, answer=line))
            return self._declare(line, ())
        if line[:1] in ("", "#") or is_cancel(line):
            return super()._carry_out(line)
        command = self._read(line).command
        if type(command) in self._local:
            return super()._carry_out(line)
        if isinstance(command, Approve | Reject) and replica.seat.is_assistant:
            # By its number, since the referee may be ruling on the same one just now.
            queue = self.phones.declarations.waiting
            command = with_number_as_reason(queue, command) if isinstance(command, Reject) else command
            if command != Approve(all=True):
                command = replace(command, number=chosen(queue, command)[0].number)
            line = str(ParsedCommand(command))
        return self._declare(line, command.actors(self.state) if isinstance(command, Action) else ())

    def _declare(self, line: str, actors: Sequence[str]) -> Reply:
        given_id = self._in_doubt[1] if line == self._in_doubt[0] else secrets.token_hex(8)
        return self._hand_over(FromSeat("", "", given_id, line, turn=turn_of(self.state, actors)))

    def _hand_over(self, request: FromSeat) -> Reply:
        replica = self._replica
        if problem := self._link.problem:
            raise Refusal(f"{problem} Nothing was done.")
        response = self._link.ask(request)
        outcome = replica.after_sending(request)
        self._in_doubt = "", ""
        if response and response.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            told = response.body
        elif outcome:
            # The holder saved it, and went before it could say so.
            told = outcome.as_json()
        else:
            self._in_doubt = request.command or "", request.id
            cause = self.save_problem or "The console that holds this game cannot take it just now."
            raise Refusal(f"{cause} That line is not saved.", cure="Give it again: it counts only once.")
        if response and response.status == HTTPStatus.NOT_FOUND:
            raise Refusal(WITHDRAWN)
        if told.get("error") == CANCELLED:
            return Reply.saying(f"Cancelled: {told['command']}.")
        if told.get("error"):
            raise Refusal(told["error"])
        if told["status"] == "waiting":
            return Reply(log=(LogEntry(f"It waits for {told['waits_for']}."),))
        if told["status"] == "done" and not (outcome and outcome.step):
            return Reply.saying(" ".join(told["log"]))
        return Reply(log=tuple(map(LogEntry, told["log"])) if told["status"] == "done" else ())


def _login_name(players: Iterable[str]) -> str:
    name = "assistant"
    with suppress(OSError, KeyError, ImportError):
        name = getpass.getuser()
    return f"{name} (assistant)" if as_word(name) in players else name
