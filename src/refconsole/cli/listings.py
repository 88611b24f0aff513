"""`refconsole scenarios` and `sessions`: what there is to play or resume, and in which folders."""

import argparse
import shutil

from refconsole.commands.plain_text import hanging
from refconsole.engine.text.words import bracketed, joined
from refconsole.saves.listing import SessionInfo, list_backups, list_sessions
from refconsole.saves.rescue import rescue_notice
from refconsole.scenario.loading import list_scenarios
from refconsole.system.folders import scenarios_folder, sessions_folder, shipped_scenarios
from refconsole.system.streams import say


def scenarios(arguments: argparse.Namespace) -> int:
    found = list_scenarios()
    column = min(30, max((len(info.name) for info in found), default=0))
    margin, width = " " * (column + 4), max(60, shutil.get_terminal_size().columns - 1)
    for shipped, folder in ((False, scenarios_folder()), (True, shipped_scenarios())):
        say([f"{'Shipped' if shipped else 'Your'} scenarios, in {folder}"])
        infos = [info for info in found if info.shipped == shipped]
        for info in infos:
            name = f"  {info.name:{column}}  {info.title}{bracketed(info.game)}"
            say([name, *hanging(info.summary, width, margin, margin)])
        print("" if infos else "  None yet. Make one with refconsole build.\n")
    print("Start one with refconsole play NAME.")
    return 0


def sessions(arguments: argparse.Namespace) -> int:
    saved = list_sessions()
    lines = [f"Sessions folder: {sessions_folder()}"]
    for info in saved:
        lines += ["", f"{info.modified:%Y-%m-%d %H:%M}  {info.title}: {_standing(info)}", f"  {info.path}"]
        lines += [f"  players: {', '.join(info.players)}"] if info.players else []
        if arguments.backups:
            lines += [f"  backup, {_standing(backup)}: {backup.path}" for backup in list_backups(info.path)]
    if saved:
        more = "A backup opens as a new session." if arguments.backups else "To list backups, add --backups."
        lines += ["", f"Resume one with refconsole play FILE. {more}"]
    else:
        lines.append("There are none yet. Start one with refconsole play SCENARIO.")
    if rescued := rescue_notice():
        lines += ["", rescued]
    say(lines)
    return 0


def _standing(info: SessionInfo) -> str:
    if info.problem:
        return f"unreadable ({info.problem})"
    return joined(info.game, info.turn.lower(), f"step {info.step}", info.result)
