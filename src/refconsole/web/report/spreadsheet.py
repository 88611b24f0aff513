"""The report as one CSV table, whose first column says what each row is."""

from collections.abc import Iterator
from fractions import Fraction

from refconsole.engine.board.state import State
from refconsole.engine.model.things import Unit
from refconsole.engine.rules.score import KILLS
from refconsole.engine.text.words import joined, rounded
from refconsole.system.cells import csv_text, guarded
from refconsole.web.report.history import Turn
from refconsole.web.report.summary import Summary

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
_Cell = str | int | Fraction | None
_Row = dict[str, _Cell]


def spreadsheet(summary: Summary) -> str:
    sections = (_results, _standings, _breakdown, _objectives, _happenings, _turn_by_turn)
    rows = ({key: _cell(value) for key, value in row.items()} for each in sections for row in each(summary))
    return csv_text((*COLUMNS, "encounter") if summary.encounters else COLUMNS, rows)


def _cell(value: _Cell) -> str | float | None:
    if not isinstance(value, str):
        return None if value is None else rounded(value)
    return guarded(value)


def _row(section: str, turn: Turn | None = None, **cells: _Cell) -> _Row:
    when = {"turn": turn.number, "encounter": turn.encounter} if turn else {}
    return {"section": section, **when, **cells}


def _party(state: State, party: str) -> _Row:
    return {"side": state.side_of(party), "player": party if party in state.players else None}


def _unit(unit: Unit) -> _Row:
    return {"name": unit.label, "side": unit.side, "player": unit.player}


def _results(summary: Summary) -> Iterator[_Row]:
    state, text = summary.state, joined(summary.result, summary.remark, by=". ")
    yield _row("result", summary.moments[-1].turn, name=state.title, side=state.winner, text=text)
    if summary.with_secrets:
        yield _row("copy", text="This is the referee's copy, with secrets.")
    for number, board in enumerate((*state.earlier, state) if state.earlier else (), 1):
        turn = Turn(number, board.turn)
        yield _row("encounter", turn, name=board.encounter_title, side=board.winner, text=board.result)


def _kind_of(state: State, party: str) -> str:
    return "player" if party in state.players else "side" if party in state.sides else "team"


def _standings(summary: Summary) -> Iterator[_Row]:
    for each in summary.standings.everyone:
        tally = summary.tallies[each.name]
        yield _party(summary.state, each.name) | _row(
            _kind_of(summary.state, each.name),
            name=each.shown,
            place=each.place,
            points=each.points,
            kills=tally.kills,
            losses=tally.losses,
            attacks=tally.attacks,
            hits=tally.hits,
            expected_hits=tally.expected,
            luck=tally.luck,
            text=tally.fortune if tally.attacks else None,
        )


def _breakdown(summary: Summary) -> Iterator[_Row]:
    # Programs read this file, so kills have the JSON's name in every game.
    names = {summary.state.game.views.kills_word: KILLS}
    for each in summary.standings.everyone:
        section, who = f"{_kind_of(summary.state, each.name)} points", _party(summary.state, each.name)
        for reason, points in each.reasons.items():
            yield _row(section, name=each.shown, points=points, text=names.get(reason, reason)) | who


def _objectives(summary: Summary) -> Iterator[_Row]:
    for aim in summary.aims:
        text = joined("Secret." if aim.secret else "", aim.text, aim.terms, by=" ")
        owner = _party(summary.state, aim.owner)
        yield _row("objective", name=aim.name, points=aim.points, text=text) | owner


def _happenings(summary: Summary) -> Iterator[_Row]:
    for loss in summary.losses:
        text = joined(loss.unit.name, loss.victors(summary.state), by=", lost to ")
        yield _row("loss", loss.turn, text=text) | _unit(loss.unit)
    for label, dealt in summary.damage.items():
        for name, harm in dealt.items():
            yield _row("damage", name=label, text=f"{name}: {harm}")
    for each in summary.exits:
        text = each.unit.name + (f", via {each.edge}" if each.edge else "")
        yield _row("exit", each.turn, text=text) | _unit(each.unit)
    for point in summary.turning_points:
        yield _row("turning point", point.moment.turn, name=point.title, text=point.text)


def _turn_by_turn(summary: Summary) -> Iterator[_Row]:
    for digest in summary.digests[1:]:
        for side, points in digest.points.items():
            yield _row("score", digest.turn, name=side, side=side, points=points)
    for digest in summary.digests[1:]:
        for team, points in digest.team_points.items():
            yield _row("team score", digest.turn, name=team, side=team, points=points)
    for digest in summary.digests:
        for _, sentence in digest.log:
            yield _row("log", digest.turn, text=sentence.text)
