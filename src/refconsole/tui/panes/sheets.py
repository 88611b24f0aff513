"""A record sheet as lines: in full, or in one line."""

from refconsole.engine.model.shown import Boxes, Sheet, Track
from refconsole.engine.text.width import cells, padded
from refconsole.tui.widgets.lines import Line, Span, flowed, paragraph, spread, width_of

_MOST_BOXES = 16
_LONGEST_BAR = 60
_BRIEF_WIDTH = 30


def full_sheet(
    sheet: Sheet, color: str, width: int, *, with_rules: bool = False, chosen: bool = False
) -> list[Line]:
    """Draw a whole record sheet. `color` is the text role for its side."""
    name = [
        Span("▸" if chosen else "", "strong"),
        Span(sheet.label, color),
        Span(f"  {sheet.name}", "strong"),
    ]
    owner, headline = [Span(f"  {sheet.owner}", color)], [Span(sheet.headline)] if sheet.headline else []
    if width_of([*name, *owner, *headline]) < width:
        lines: list[Line] = [spread([*name, *owner], headline, width)]
    else:
        lines = [spread(name, headline, width), *paragraph(sheet.owner, width, color)[: bool(sheet.owner)]]
    column = max((cells(track.name) for track in sheet.tracks), default=0)
    for track in sheet.tracks:
        lines += _track_lines(track, column, width)
        lines += paragraph(track.chart, width, "dim") if track.chart else []
    figures = ([Span(f"{name} ", "dim"), Span(value)] for name, value in sheet.figures)
    shows_figures = with_rules or not sheet.boxes
    lines += flowed(map(_boxes, sheet.boxes), width)
    for note in sheet.notes:
        lines += paragraph(note, width, "warn")
    lines += flowed(figures, width) if shows_figures else []
    for rule in sheet.rules if with_rules else ():
        lines += paragraph(rule, width, "dim")
    return lines


def small_sheet(sheet: Sheet, color: str, column: int, width: int, *, chosen: bool) -> Line:
    """The label in `column` cells, then the game's own summary or, with less room, the first track."""
    label = Span(padded(sheet.label, column) + ("◂" if chosen else " "), color)
    if width >= column + _BRIEF_WIDTH:
        room = min(12, width - column - _BRIEF_WIDTH - 3)
        gauge = [*bar(sheet.tracks[0], room, marks=False), Span(" ")] if sheet.tracks and room >= 4 else []
        return [label, *gauge, Span(sheet.brief)]
    if not sheet.tracks:
        return [label, Span(sheet.headline)]
    track = sheet.tracks[0]
    if sheet.conditions:
        return [label, Span(f"{track.value} "), Span(sheet.conditions, "warn")]
    value = f" {track.value:<3}"
    return [label, *bar(track, width - column - 1 - len(value), marks=False), Span(value)]


def _track_lines(track: Track, column: int, width: int) -> list[Line]:
    count = Span(f" {track.value}/{track.full}", "strong")
    note = f" {track.note}" if track.note else ""
    room = width - column - 1 - cells(count.text)
    beside = room - cells(note) >= min(track.full, 15)
    room = min(_LONGEST_BAR, room - cells(note) * beside)
    line = [Span(padded(track.name, column) + " ", "dim"), *bar(track, room), count]
    return [[*line, Span(note, "dim")]] if beside else [line, [Span(" " * column + note, "dim")]]


def bar(track: Track, width: int, *, marks: bool = True) -> list[Span]:
    full = max(track.full, track.value, 1)
    thresholds = [each for each in track.thresholds if 0 < each < full] if marks else []
    if len(thresholds) * 3 > width:
        thresholds = []
    length = max(1, min(full, width - len(thresholds)) if marks else width)

    def place(points: int) -> int:
        # Rounded up, so that the last point still shows; and any loss shows too.
        return min(-(-points * length // full), length - (points < full and length > 1))

    role = "good" if 3 * track.value > 2 * full else "warn" if 3 * track.value > full else "bad"
    free, left = place(max(0, track.value - track.held)), place(track.value)
    lines = set(map(place, thresholds))
    # Solid bars on neighbouring lines would run together.
    whole, lost = ("█", "░") if marks else ("■", "·")
    spans = []
    for cell in range(length):
        if cell in lines:
            spans.append(Span("│", "dim"))
        spans.append(
            Span(whole, role) if cell < free else Span("▒", "warn") if cell < left else Span(lost, "rule")
        )
    return spans


def _boxes(boxes: Boxes) -> Line:
    name, total = Span(f"{boxes.name} ", "dim"), boxes.ready + boxes.spent + boxes.lost
    if total > _MOST_BOXES:
        return [name, Span(f"{boxes.ready + boxes.spent}/{total}")]
    return [name, Span("■" * boxes.ready, "good"), Span("□" * boxes.spent), Span("×" * boxes.lost, "bad")]
