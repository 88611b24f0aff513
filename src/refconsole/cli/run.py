"""`refconsole run`: line mode, for scripts, screen readers and bad links."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BufferedIOBase
from random import Random
from threading import Event, Lock, Thread
from typing import cast

from refconsole.cli.games import GAMES, write_document
from refconsole.cli.transcript import TextTranscript, show_as_json, work_through
from refconsole.cli.typed_lines import prompted_lines, script_lines
from refconsole.commands.session_commands import Quit
from refconsole.engine.refusal import Refusal
from refconsole.host.host import Host
from refconsole.host.sessions import open_session, start_session
from refconsole.host.sudden_exit import saving_on
from refconsole.scenario.loading import load_scenario
from refconsole.system.streams import is_terminal, warn

_LOOK_SECONDS = 1


def run(arguments: argparse.Namespace) -> int:
    host = _open(arguments)
    host.write_document = write_document
    with saving_on("SIGHUP", "SIGTERM", "SIGBREAK", then=partial(_leave, host)):
        try:
            _tell(host.opening_notice)
            refused = _carry_out_lines(host, arguments)
        finally:
            _leave(host)
    if host.saver.has_unsaved_steps:
        return 2
    if host.taken_over:
        raise Refusal(f"{host.path} was taken over by another console.")
    return int(refused)


def _leave(host: Host) -> None:
    host.close()
    _tell(*host.saver.last_words())


@contextmanager
def _looking_after(host: Host) -> Iterator[None]:
    """Check the session file each second. It needs a thread, as not every system can time out on input."""
    done, known = Event(), host.save_problem

    def look() -> None:
        nonlocal known
        while not done.wait(_LOOK_SECONDS):
            with host.saver.busy:
                # A line's own reply tells of a save that failed, but nothing else tells of a lost holder.
                known = known if host.joined_as else host.save_problem
                host.saver.look_after(patient=True)
                host.keep_in_touch()
                news = host.save_problem if host.save_problem != known else ""
                known = host.save_problem
            _tell(*host.saver.take_notices(), news)

    host.keep_in_touch()
    thread = Thread(target=look, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _tell(*notices: str) -> None:
    # The terminal may be what has gone.
    with suppress(OSError):
        for notice in filter(None, notices):
            warn(notice)


def _open(arguments: argparse.Namespace) -> Host:
    if arguments.join:
        from refconsole.host.joining.joined import JoinedHost

        return JoinedHost(arguments.file, GAMES, arguments.name, arguments.player)
    rng = Random(arguments.seed)
    if arguments.new is not None:
        return start_session(load_scenario(arguments.new, GAMES), arguments.file, rng)
    if not arguments.file.exists():
        raise Refusal(f"There is no such file as {arguments.file}. To start it, add --new SCENARIO.")
    return open_session(arguments.file, GAMES, take_over=arguments.take_over, rng=rng)


def _carry_out_lines(host: Host, arguments: argparse.Namespace) -> bool:
    """Returns whether any line was refused."""
    on_terminal = not arguments.json and is_terminal(sys.stdin)
    text = None if arguments.json else TextTranscript(host, on_terminal=on_terminal)
    if text and on_terminal:
        host.play.work_through = work_through
        text.begin()
    turn, refused, warned = _taking_turns(host, text), False, False
    with _looking_after(host):
        for number, line in enumerate(_lines(host, prompting=on_terminal), 1):
            if line.lstrip("\ufeff").strip()[:1] in ("", "#"):
                continue
            with turn:
                reply = host.submit(line)
                if text:
                    text.show(reply, number)
                else:
                    show_as_json(host, reply)
            _tell(*host.saver.take_notices())
            refused |= not reply.ok
            if isinstance(reply.request, Quit):
                if warned or not on_terminal or not host.is_only_in_memory:
                    break
                warned = True
                warn("To leave and lose what is not saved, type quit again.")
            elif not (reply.ok or ((arguments.keep_going or on_terminal) and host.has_holder)):
                break
        has_holder = host.has_holder
        # Else a phone's thread could be in the middle of printing as the program ends.
        with turn:
            host.close()
    if not has_holder:
        raise Refusal(f"No console holds {host.path} now. To hold it yourself, leave out --join.")
    return refused


def _taking_turns(host: Host, text: TextTranscript | None) -> Lock:
    """The lock under which the referee's lines and the phones' requests are each carried out and printed."""
    turn = Lock()

    def in_turn(job: Callable[[], object]) -> object:
        with turn:
            return job()

    def tell(actor: str | None) -> None:
        if text and actor is not None:
            with suppress(OSError):
                text.phone_acted(actor)

    host.front_end.in_turn, host.front_end.on_stopped = in_turn, _tell
    host.subscribe(tell)
    return turn


def _lines(host: Host, *, prompting: bool) -> Iterator[str]:
    if prompting:
        return prompted_lines(lambda: "answer> " if host.question else "> ")
    return script_lines(cast(BufferedIOBase, sys.stdin.buffer)) if sys.stdin else iter(())
