"""The entry point: declares every program and flag, and imports only the program that is called."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from refconsole.engine.refusal import Refusal
from refconsole.system.folders import typed_path
from refconsole.system.garbage import collect_seldom
from refconsole.system.streams import drop_output, is_closed_pipe, prepare_output, warn

_INTERRUPTED = 130
_PIPE_CLOSED = 141
_SCENARIO = "a scenario's name or path"
_SHARED = {
    "screens": ("start", "play", "replay", "watch", "build"),
    "printouts": ("sheets", "report"),
    "listings": ("scenarios", "sessions"),
}
"""A program is a function of its own name. It is in one of these modules, or else in one named after it."""


def main(argv: Sequence[str] | None = None) -> int:
    collect_seldom()
    prepare_output()
    arguments = parser().parse_args(argv)
    try:
        if "join" in arguments:
            _check_joining(arguments)
        name = arguments.program or "start"
        module = next((module for module, programs in _SHARED.items() if name in programs), name)
        status: int = getattr(import_module(f"refconsole.cli.{module}"), name)(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        return _fail(str(refusal))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        has_no_reader = is_closed_pipe(error)
        drop_output()
        if has_no_reader:
            return _PIPE_CLOSED
        return _fail(
            f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}."
        )
    except Exception as error:
        from refconsole.system.crash_reports import report_fault

        return _fail(f"This ran into a fault in refconsole. {report_fault(error, str(arguments))}")
    return status


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="refconsole",
        description="A console for referees of tabletop battles. With no program, it shows the start screen.",
        epilog="It exits with 0 on success, 1 after a refused command, and 2 for a wrong call or file.",
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    programs = top.add_subparsers(dest="program", title="programs", metavar="PROGRAM")

    def program(name: str, does: str, *, session: bool = False) -> argparse.ArgumentParser:
        added = programs.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        if session:
            added.add_argument("file", type=_path, metavar="FILE", help="a session file")
        return added

    play = program("play", "referee a game, new or saved")
    play.add_argument("target", metavar="SCENARIO|FILE", help=f"{_SCENARIO}, or a session file")
    play.add_argument("--save", type=_path, metavar="FILE", help="where to save a new session")
    _add_writer_flags(play)

    run = program("run", "referee a game by lines of text, typed or from a script", session=True)
    run.add_argument("--new", metavar="SCENARIO", help=f"start a new game in FILE, from {_SCENARIO}")
    run.add_argument("--json", action="store_true", help="print one JSON object for each line")
    run.add_argument("--keep-going", action="store_true", help="do not stop at the first refusal")
    _add_writer_flags(run)

    status = program("status", "print the board", session=True)
    status.add_argument("--json", action="store_true", help="print it as one JSON object")
    _add_view_flags(status)

    _add_view_flags(program("replay", "step through a session without changing it", session=True))
    watch = program("watch", "show a session, or a folder's standings, live and as players may see it")
    watch.add_argument(
        "file",
        type=_path,
        nargs="?",
        metavar="FILE|FOLDER",
        help="a session file, or a folder of them (default: the sessions folder)",
    )
    watch.add_argument(
        "--scoreboard", action="store_true", help="show the scores in big figures, for a projector"
    )

    serve = program("serve", "serve live pages for players' phones", session=True)
    serve.add_argument("--port", type=_port, metavar="N", help="the port to listen on")
    serve.add_argument("--lan", action="store_true", help="let other devices on the network connect")
    serve.add_argument(
        "--address", metavar="ADDRESS", help="the address at which phones can reach this machine"
    )

    sheets = program("sheets", "write printable record sheets")
    sheets.add_argument("file", type=_path, metavar="FILE", help=f"a session file, or {_SCENARIO}")
    _add_document_flags(sheets, "the .html file to write")
    sheets.add_argument("--links", action="store_true", help="put each invited player's link on their page")
    report = program("report", "write the after-action report", session=True)
    _add_document_flags(report, "the .html, .md or .csv file to write")

    standings = program("standings", "rank the players of many games")
    standings.add_argument(
        "paths",
        nargs="*",
        type=_path,
        metavar="PATH",
        help="session files and folders; by default, the sessions folder",
    )
    standings.add_argument("--json", action="store_true", help="print them as one JSON object")
    standings.add_argument(
        "-o", "--output", type=_path, metavar="OUT", help="the .html, .md or .csv file to write"
    )
    standings.add_argument("--force", action="store_true", help="replace OUT, whatever it holds")
    for each in (standings, watch):
        each.add_argument("--best", type=_count, metavar="N", help="count only each player's best N games")

    check = program("check", "check a scenario, force list or session for faults")
    check.add_argument("path", metavar="PATH", help="a file, or a scenario's name")
    check.add_argument(
        "--salvage", type=_path, metavar="OUT", help="recover the whole steps of a damaged session into OUT"
    )
    check.add_argument(
        "--scenario", metavar="SCENARIO", help="check a force list as if added to this scenario"
    )

    forecast = program("forecast", "play a skirmish to its end many times, and give the chances")
    forecast.add_argument("target", metavar="SCENARIO|SESSION", help=f"{_SCENARIO}, or a session file")
    forecast.add_argument(
        "--fights", metavar="N", help="how many fights to play; more give a smaller margin of error"
    )
    forecast.add_argument("--seed", type=int, metavar="N", help="make the figures repeatable")
    forecast.add_argument("--json", action="store_true", help="print the figures as one JSON object")

    build = program("build", "make a scenario, or change one")
    build.add_argument("scenario", nargs="?", metavar="SCENARIO", help=f"{_SCENARIO} to start from")

    program("scenarios", "list the scenarios, with their folders")
    sessions = program("sessions", "list the saved sessions, with their folder")
    sessions.add_argument("--backups", action="store_true", help="list each one's backups too")
    return top


def _add_writer_flags(program: argparse.ArgumentParser) -> None:
    program.add_argument("--seed", type=int, metavar="N", help="make the console's dice repeatable")
    how = program.add_mutually_exclusive_group()
    how.add_argument(
        "--take-over",
        action="store_true",
        help="open the session even if another console has it; that one stops saving",
    )
    how.add_argument("--join", action="store_true", help="join the console that has it, as an assistant")
    who = program.add_mutually_exclusive_group()
    who.add_argument("--name", metavar="NAME", help="with --join: your name in the log")
    who.add_argument("--as", dest="player", metavar="PLAYER", help="with --join: be this player instead")


def _check_joining(arguments: argparse.Namespace) -> None:
    if not arguments.join and (arguments.name, arguments.player) != (None, None):
        raise Refusal("--name and --as go with --join.")
    given = [flag for flag in ("new", "save", "seed") if getattr(arguments, flag, None) is not None]
    if arguments.join and given:
        raise Refusal(f"--{given[0]} is for the console that holds a game, so it cannot go with --join.")


def _add_view_flags(program: argparse.ArgumentParser) -> None:
    program.add_argument("--at", type=int, metavar="STEP", help="show the board as it stood at this step")
    viewer = program.add_mutually_exclusive_group()
    viewer.add_argument("--public", action="store_true", help="show only what every player may see")
    viewer.add_argument(
        "--as",
        dest="player",
        metavar="PLAYER",
        help="show what this player may see, with their own side's hidden units",
    )


def _add_document_flags(program: argparse.ArgumentParser, output: str) -> None:
    program.add_argument("-o", "--output", type=_path, required=True, metavar="OUT", help=output)
    program.add_argument("--secrets", action="store_true", help="include hidden units and secret notes")
    program.add_argument("--force", action="store_true", help="replace OUT, whatever it holds")


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("a file's name cannot be empty")
    return typed_path(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 9 and int(text)):
        raise argparse.ArgumentTypeError("it must be a whole number from 1 up")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


class _Version(argparse.Action):
    """Looks the version up only when asked, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"refconsole {version('refconsole')}")
        parser.exit()


def _fail(message: str) -> int:
    warn(f"refconsole: {message}")
    return 2
