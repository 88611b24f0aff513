"""The report as one CSV table, whose first column says what each row is."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction

from refconsole.engine.rules.score import KILLS
from refconsole.engine.text.words import rounded
from refconsole.system.cells import guarded
from refconsole.web.report.summary import Digest, Summary
from refconsole.web.standings import Standing

COLUMNS = (
    "section",
    "turn",
    "name",
    "side",
    "player",
    "place",
    "points",
    "kills",
    "losses",
    "attacks",
    "hits",
    "expected_hits",
    "luck",
    "text",
)
_Row = dict[str, str | int | Fraction | None]


def spreadsheet(summary: Summary) -> str:
    """Return the report as CSV. It starts with a byte order mark, or Excel would misread accents."""
    text = io.StringIO()
    writer = csv.DictWriter(text, (*COLUMNS, "encounter") if summary.encounters else COLUMNS)
    writer.writeheader()
    for row in _rows(summary):
        if not summary.encounters:
            row.pop("encounter", None)
        writer.writerow({column: _cell(value) for column, value in row.items()})
    return f"\ufeff{text.getvalue()}"


def _cell(value: str | int | Fraction | None) -> str | float | None:
    if not isinstance(value, str):
        return None if value is None else rounded(value)
    return guarded(value)


def _rows(summary: Summary) -> Iterator[_Row]:
    for section in (_results, _standings, _breakdown, _objectives, _happenings, _turn_by_turn):
        yield from section(summary)


def _results(summary: Summary) -> Iterator[_Row]:
    state = summary.state
    yield {
        "section": "result",
        "turn": summary.turns[-1].number,
        "encounter": state.encounter,
        "name": state.title,
        "side": state.winner,
        "text": f"{summary.result}. {summary.remark}" if summary.remark else summary.result,
    }
    if summary.with_secrets:
        yield {"section": "copy", "text": "This is the referee's copy, with secrets."}
    for number, board in enumerate((*state.earlier, state) if state.earlier else (), 1):
        yield {
            "section": "encounter",
            "encounter": number,
            "turn": board.turn,
            "name": board.encounter_title,
            "side": board.winner,
            "text": board.result,
        }


def _objectives(summary: Summary) -> Iterator[_Row]:
    state = summary.state
    for aim in summary.aims:
        yield {
            "section": "objective",
            "name": aim.name,
            "side": state.players.get(aim.owner, aim.owner),
            "player": aim.owner if aim.owner in state.players else None,
            "points": aim.points,
            "text": " ".join(filter(None, ["Secret." if aim.secret else "", aim.text, aim.terms])),
        }


def _happenings(summary: Summary) -> Iterator[_Row]:
    state = summary.state
    for loss in summary.losses:
        yield {
            "section": "loss",
            "turn": loss.turn,
            "encounter": loss.encounter,
            "name": loss.label,
            "side": loss.side,
            "player": loss.player,
            "text": f"{loss.name}, lost to {loss.victors(state)}" if loss.victors(state) else loss.name,
        }
    for label, dealt in summary.damage.items():
        for name, harm in dealt.items():
            yield {"section": "damage", "name": label, "text": f"{name}: {harm}"}
    for each in summary.exits:
        yield {
            "section": "exit",
            "turn": each.turn,
            "encounter": each.encounter,
            "name": each.unit.label,
            "side": each.unit.side,
            "player": each.unit.player,
            "text": each.unit.name + (f", via {each.edge}" if each.edge else ""),
        }
    for point in summary.turning_points:
        yield {
            "section": "turning point",
            "turn": point.turn,
            "encounter": point.encounter,
            "name": point.title,
            "text": point.text,
        }


def _turn_by_turn(summary: Summary) -> Iterator[_Row]:
    def row(section: str, digest: Digest, **cells: str | Fraction) -> _Row:
        return {"section": section, "turn": digest.number, "encounter": digest.encounter, **cells}

    for digest in summary.digests[1:]:
        for side, points in digest.points.items():
            yield row("score", digest, name=side, side=side, points=points)
    for digest in summary.digests[1:]:
        for team, points in digest.team_points.items():
            yield row("team score", digest, name=team, side=team, points=points)
    for digest in summary.digests:
        for _, sentence in digest.log:
            yield row("log", digest, text=sentence.text)


def _parties(summary: Summary) -> Iterator[tuple[str, Standing, _Row]]:
    """Each team, side and player once, with its section and the cells that say who it is."""
    state = summary.state
    for each in summary.standings.everyone:
        player = each.name if each.name in state.players else None
        section = "player" if player else "side" if each.name in state.sides else "team"
        yield section, each, {"name": each.shown, "side": each.side, "player": player}


def _standings(summary: Summary) -> Iterator[_Row]:
    for section, each, who in _parties(summary):
        tally = summary.tallies[each.name]
        yield who | {
            "section": section,
            "place": each.place,
            "points": each.points,
            "kills": tally.kills,
            "losses": tally.losses,
            "attacks": tally.attacks,
            "hits": tally.hits,
            "expected_hits": tally.expected,
            "luck": tally.luck,
            "text": tally.fortune if tally.attacks else None,
        }


def _breakdown(summary: Summary) -> Iterator[_Row]:
    # Programs read this file, so kills have the JSON's name in every game.
    names = {summary.state.game.views.kills_word: KILLS}
    for section, each, who in _parties(summary):
        for reason, points in each.reasons.items():
            yield who | {"section": f"{section} points", "points": points, "text": names.get(reason, reason)}
