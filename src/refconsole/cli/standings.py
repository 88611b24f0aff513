"""`refconsole standings`: the results of many games, as text, JSON, a page or a spreadsheet."""

import argparse
import json
import shutil
from collections.abc import Iterator

from attrs import fields_dict

from refconsole.cli.games import GAMES
from refconsole.commands.plain_text import hanging, reference_lines
from refconsole.engine.refusal import Refusal
from refconsole.host.league import League, Ranked
from refconsole.host.results import Results
from refconsole.system.cells import csv_text, guarded
from refconsole.system.outputs import Output
from refconsole.system.streams import warn


def standings(arguments: argparse.Namespace) -> int:
    results = Results(arguments.paths, GAMES)
    results.poll()
    league = League(results, arguments.best)
    if path := arguments.output:
        output = Output(path, "the standings")
        output.check(force=arguments.force, how_to_force="--force")
        output.write(_document(league, path.suffix.lower()))
        warn("\n".join([*league.tables()[-1].notes, f"Wrote {path}."]))
    if arguments.json:
        print(json.dumps(league.as_json()))
    elif not path:
        print(*_lines(league, shutil.get_terminal_size().columns), sep="\n")
    return 0


def _lines(league: League, width: int) -> Iterator[str]:
    """The players come last, where a long list of games cannot scroll them out of sight."""
    players, scenarios, games = league.tables()
    for title, who, result, file in games.rows:
        yield from (*hanging(f"{title} ({file}): {result}", width), *hanging(who, width, "    "))
    for note in games.notes:
        yield from hanging(note, width)
    for table in (scenarios, players) if league.finished else ():
        yield from ("", *reference_lines(table, width))
    yield from ("", league.summary) if league.games else ["There are no games there."]


def _document(league: League, suffix: str) -> str:
    # The templates are slow to load.
    from refconsole.web.templating import render

    if suffix in (".html", ".htm", ".md"):
        return render("standings.md" if suffix == ".md" else "standings.html", league=league)
    if suffix != ".csv":
        raise Refusal("The standings' form goes by the file's name, so that must end in .html, .md or .csv.")
    rows = (each.as_json() | {"name": guarded(each.name)} for each in league.players)
    return csv_text(fields_dict(Ranked), rows)
