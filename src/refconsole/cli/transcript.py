"""Line mode's output: each reply as one JSON object, or as plain sentences."""

import json
import shutil
from collections.abc import Iterable
from typing import Any

from refconsole.cli.printing import say_link
from refconsole.commands.help import briefing
from refconsole.commands.plain_text import board_lines, hanging, reference_lines, sheet_lines
from refconsole.commands.session_commands import Status
from refconsole.engine.dice.questions import Question
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import percent
from refconsole.engine.views.roster import sheet_of
from refconsole.engine.views.status import describe_question
from refconsole.host.host import Host
from refconsole.host.phones.approvals import Waiting
from refconsole.play.corrections.redoing import Redoing
from refconsole.play.reply import Reply
from refconsole.play.seats.queue import describe_row
from refconsole.system.streams import say, warn

_STEPS_A_LINE = 1_000
"""About a second's work."""
_JSON_WIDTH = 100


def show_as_json(host: Host, reply: Reply) -> None:
    """One object for each line, and nothing unasked: `queue` and `status` tell what has come from phones."""
    shown: dict[str, Any] = {
        "ok": reply.ok,
        "log": [sentence.text for sentence in reply.log],
        "question": describe_question(host.question),
        "step": host.view.step,
        "saved": not host.save_problem,
    }
    if not reply.ok:
        shown["error"] = reply.error or host.save_problem
    if reply.odds is not None:
        shown["odds"] = {outcome: str(chance) for outcome, chance in reply.odds.items()}
    if reply.link:
        shown["link"], shown["log"] = reply.link.url, [*shown["log"], reply.link.note]
    if reply.queue is not None:
        shown["queue"] = reply.queue
    if isinstance(reply.request, Status):
        shown["state"] = host.view.described(host.question)
    if text := _requested_text(host, reply, _JSON_WIDTH):
        shown["text"] = text
    print(json.dumps(shown), flush=True)


class TextTranscript:
    def __init__(self, host: Host, *, on_terminal: bool) -> None:
        self._host = host
        self._on_terminal = on_terminal
        self._reminders: tuple[str, ...] = ()
        self._told: list[str] = []
        """What has been printed of the open action, which is not printed again as it goes on."""
        self._asked: Question | None = None
        self._steps_told = host.view.step_count
        self._queue_told: dict[int, Waiting] = {}
        """What has been printed as waiting, by its number."""
        self._not_done = ""

    @property
    def _width(self) -> int:
        return shutil.get_terminal_size().columns

    def begin(self) -> None:
        """Greet somebody at a terminal."""
        host = self._host
        say(reference_lines(briefing(host.state), self._width))
        say(["", *self._board_lines(), ""])
        where = f"Joined as {host.joined_as}" if host.joined_as else f"Saving to {host.path}"
        say([f"{where}. Type help for the commands, and quit to leave."])
        self._tell_queue()
        self._prompt()

    def show(self, reply: Reply, line_number: int) -> None:
        host = self._host
        if reply.error:
            warn(reply.error if self._on_terminal else f"line {line_number}: {reply.error}")
        else:
            self._tell([sentence.text for sentence in reply.log])
            if reply.odds is not None:
                say(f"{outcome} {chance} ({percent(chance)})" for outcome, chance in reply.odds.items())
            if isinstance(reply.request, Status) and not reply.request.unit:
                say(self._board_lines())
                self._reminders = ()
            say(_requested_text(host, reply, self._width))
            if link := reply.link:
                say_link(link.url, with_code=link.is_for_phones)
                say([link.note])
            self._prompt()
        self._steps_told = host.view.step_count
        waiting = {each.number for each in host.phones.approvals.waiting}
        self._queue_told = {number: each for number, each in self._queue_told.items() if number in waiting}
        if host.save_problem and host.save_problem != reply.error:
            warn(host.save_problem)

    def phone_acted(self, player: str) -> None:
        host, view = self._host, self._host.view
        for step in (step for step in view.line if step >= self._steps_told and view.sentences(step)):
            if view.viewer.is_referee:
                actor = host.record.entries[step].actor or player
                phone = "" if host.joined_as or actor in host.company else "'s phone"
                say([f"From {host.state.name_of(actor) or 'the referee'}{phone}:"])
            self._tell([sentence.text for sentence in view.sentences(step)])
        self._steps_told = host.view.step_count
        self._tell_queue()
        told, self._not_done = self._not_done, host.phones.approvals.not_done()
        if self._not_done not in ("", told):
            say([f"{self._not_done}."])
        say(host.take_notices())
        if host.question != self._asked:
            self._prompt()

    def _board_lines(self) -> Iterable[str]:
        view = self._host.view
        return board_lines(view.state, view.step, self._width, view.unfinished)

    def _tell_queue(self) -> None:
        """Print each change in the queue, so that a bare `approve` never takes one that was not shown."""
        approvals, told = self._host.phones.approvals, self._queue_told
        self._queue_told = {each.number: each for each in approvals.waiting}
        say(f"Number {number} no longer waits." for number in told if number not in self._queue_told)
        new = [approvals.row(each) for number, each in self._queue_told.items() if told.get(number) != each]
        say(f"Waiting: {describe_row(self._host.state, row)}" for row in new)

    def _prompt(self) -> None:
        """Print the open question, or else the reminders that are new."""
        host, waiting, self._asked = self._host, self._host.play.waiting, self._host.question
        if host.question:
            so_far = [sentence.text for sentence in waiting.run.log] if waiting else []
            self._tell(so_far)
            self._told = so_far
            choices = [f"{each.word}: {each.effect}" for each in host.question.alternatives if each.effect]
            details = (*(waiting.run.hints if waiting else ()), *host.question.details, *choices)
            say([host.question.prompt, *(f"  {detail}" for detail in details)])
            return
        self._told = []
        known, self._reminders = self._reminders, tuple(host.view.reminders)
        say(f"Due: {reminder}" for reminder in self._reminders if reminder not in known)

    def _tell(self, sentences: list[str]) -> None:
        same = 0
        while same < min(len(sentences), len(self._told)) and sentences[same] == self._told[same]:
            same += 1
        for sentence in sentences[same:]:
            say(hanging(sentence, self._width) if self._on_terminal else [sentence])


def _requested_text(host: Host, reply: Reply, width: int) -> list[str]:
    """The lines of help, of a list, or of one unit's sheet."""
    if isinstance(reply.request, Status) and reply.request.unit:
        return sheet_lines(sheet_of(host.state, reply.request.unit), width)
    return [line for page in reply.pages for line in ("", *reference_lines(page, width))][1:]


def work_through(redoing: Redoing) -> None:
    """Carry a long correction through, saying how it goes. Ctrl+C stops it."""
    try:
        redoing.advance(_STEPS_A_LINE // 5)
        while redoing.is_paused:
            warn(f"Doing the later steps again: {len(redoing.left):,} to go. Ctrl+C stops.")
            redoing.advance(_STEPS_A_LINE)
    except KeyboardInterrupt:
        raise Refusal("The correction was stopped, and the game is as it was.") from None
