"""`refconsole status`: the board, as text or JSON."""

import argparse
import json
import shutil

from refconsole.cli.games import GAMES
from refconsole.commands.plain_text import board_lines, hanging
from refconsole.engine.board.state import State
from refconsole.engine.dice.questions import Question
from refconsole.engine.views.viewer import PUBLIC, REFEREE, Viewer
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.view import GameView
from refconsole.saves.reader import read_record
from refconsole.system.streams import say


def status(arguments: argparse.Namespace) -> int:
    record, timeline = read_record(arguments.file, GAMES)
    step = record.head if arguments.at is None else arguments.at
    viewer = viewer_of(arguments, timeline.state_at(record.head))
    view = GameView.of(record, timeline, viewer, step)
    question = _open_question(record, timeline) if step == record.head and viewer.is_referee else None
    if arguments.json:
        print(json.dumps(view.described(question)))
        return 0
    width = shutil.get_terminal_size().columns
    notes = [f"Due: {reminder}" for reminder in view.reminders]
    notes += [f"Open question: {question.prompt}"] if question else []
    lines = board_lines(view.state, view.step, width, view.unfinished)
    say([*lines, *(line for note in notes for line in hanging(note, width))])
    return 0


def viewer_of(arguments: argparse.Namespace, state: State) -> Viewer:
    if arguments.player is not None:
        return Viewer.named(state, arguments.player)
    return PUBLIC if arguments.public else REFEREE


def _open_question(record: Record, timeline: Timeline) -> Question | None:
    if record.pending is None:
        return None
    # Only an open question needs the command language, which is slow to import.
    from refconsole.play.play import Play

    play = Play(record, timeline=timeline)
    play.resume()
    return play.question
