"""This module draws views as lines of plain text, for line mode, screen readers and help."""

from collections.abc import Sequence
from itertools import zip_longest

from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Boxes, Reference, Sheet, Track
from refconsole.engine.rules.hiding import score_warning
from refconsole.engine.rules.score import total
from refconsole.engine.text.width import cells, padded, wrapped
from refconsole.engine.text.words import bracketed, counted, figure, joined
from refconsole.engine.views.roster import groups_of, row_of
from refconsole.engine.views.score import result_line

_GAP = "  "
_NARROWEST_COLUMN = 16


def reference_lines(reference: Reference, width: int) -> list[str]:
    """The title, the table and the notes, none of them wider than `width`."""
    lines = hanging(reference.title, width) + table_lines(reference.header, reference.rows, width)
    for place, note in enumerate(reference.notes):
        # Under a table the notes are short, and hang like its rows. Alone they are paragraphs.
        hangs = note.startswith("- ") or reference.rows
        lines += [""] if place and not hangs else []
        lines += hanging(note, width, _GAP, _GAP * 2 if hangs else _GAP)
    return lines


def table_lines(header: Sequence[str], rows: Sequence[Sequence[str]], width: int) -> list[str]:
    """Indented columns, the widest of them wrapped. Where they cannot fit, each row is a paragraph."""
    table = [header, *rows] if header and rows else rows
    widths = [max(map(cells, column)) for column in zip_longest(*table, fillvalue="")]
    while (excess := sum(widths) + len(_GAP) * len(widths) - width) > 0:
        widest = max(widths, default=0)
        if widest <= _NARROWEST_COLUMN:
            return [line for row in rows for line in hanging(_paragraph(header, row), width, _GAP)]
        runner_up = max(_NARROWEST_COLUMN, *(each if each < widest else 0 for each in widths))
        widths[widths.index(widest)] = max(widest - excess, runner_up)
    return [line for row in table for line in _row_lines(row, widths)]


def hanging(text: str, width: int, first: str = "", later: str = _GAP * 2) -> list[str]:
    """Text wrapped with its later lines indented."""
    return wrapped(text, width, first, later) if text else []


def board_lines(state: State, step: int, width: int, unfinished: int = 0) -> list[str]:
    """The turn, the score, the roster, and each featured unit in brief."""
    game, heading = state.game, state.game.views.heading(state)
    moment = joined(heading.turn, heading.actor, heading.phase)
    lines = hanging(f"{state.title}. {moment}. Step {step}.", width)
    score = ", ".join(
        f"{state.name_of(party)} {figure(total(state, party))}"
        for party in dict.fromkeys([*state.teams.values(), *state.parties])
    )
    lines += hanging(result_line(state), width)
    lines += hanging(f"Score: {score}.", width)
    lines += hanging(score_warning(state), width)
    if unfinished:
        lines += hanging(f"A correction is unfinished, with {counted(unfinished, 'step')} waiting.", width)
    for group in groups_of(state):
        lines += hanging(group.title + bracketed(group.note), width)
        lines += table_lines((), [_roster_row(state, label) for label in group.labels], width)
    sheets = [game.views.sheet(state, label) for label in game.views.featured(state)]
    if sheets:
        lines += ["Sheets", *table_lines((), [(sheet.label, sheet.brief) for sheet in sheets], width)]
    return lines


def party_page(state: State, party: str) -> Reference:
    """The units and features of a side or a player."""
    labels = [label for label, thing in state.on_roster.items() if party in (thing.side, thing.player)]
    return Reference(
        topic=party,
        title=f"{state.name_of(party)}: {counted(state.points[party], 'point')}",
        rows=tuple(_roster_row(state, label) for label in labels),
        notes=() if labels else ("No units.",),
    )


def sheet_lines(sheet: Sheet, width: int) -> list[str]:
    title = joined(sheet.label, sheet.name, sheet.owner, sheet.headline, by=_GAP)
    rows = (*map(_track_row, sheet.tracks), *map(_boxes_row, sheet.boxes), *sheet.figures)
    page = Reference(topic=sheet.label, title=title, rows=rows, notes=(*sheet.notes, *sheet.rules))
    return reference_lines(page, width)


def _row_lines(row: Sequence[str], widths: Sequence[int]) -> list[str]:
    columns = [wrapped(cell, room) for cell, room in zip(row, widths, strict=False)]
    lines = zip_longest(*columns, fillvalue="")
    return [(_GAP + _GAP.join(map(padded, line, widths))).rstrip() for line in lines]


def _paragraph(header: Sequence[str], row: Sequence[str]) -> str:
    named = zip_longest(header, row, fillvalue="")
    return "; ".join(joined(name, cell, by=": ") for name, cell in named if cell)


def _roster_row(state: State, label: str) -> tuple[str, ...]:
    row = row_of(state, label)
    hidden = label in state.hidden and label not in state.face_down and "hidden" not in row.status
    return row.label, row.name, row.figures, f"{row.status} (hidden)".strip() if hidden else row.status


def _track_row(track: Track) -> tuple[str, str]:
    held = f"{track.held} held" if track.held else ""
    return track.name, joined(f"{track.value} of {track.full}", held, track.note, track.chart)


def _boxes_row(boxes: Boxes) -> tuple[str, str]:
    counts = {"ready": boxes.ready, "spent": boxes.spent, "lost": boxes.lost}
    parts = [f"{count} {word}" for word, count in counts.items() if count] or ["none"]
    return boxes.name, joined(*parts, boxes.note)
