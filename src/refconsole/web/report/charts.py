"""Step charts over the game's turns, as coordinates for an inline SVG.

Each line has its own dashes and its name at its end, so that a chart reads the same without colour.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, cycle, groupby
from math import ceil, floor

from attrs import frozen

from refconsole.engine.text.width import cut
from refconsole.engine.text.words import figure
from refconsole.web.report.history import Gauge, Loss, Moment, by_turn

_DASHES = ("none", "7 4", "2 3", "10 3 2 3", "14 4", "2 3 2 8")
_BELOW, _LABEL_HEIGHT, _LETTER_WIDTH = 22, 14, 6.6
_LONGEST_NAME, _USUAL_LABEL = 12, 14


@frozen
class Series:
    name: str
    final: str
    hue: str
    values: list[tuple[float, float, int]]
    """Each is a time, counted in turns, the value from then on, and the step's number."""
    until: float | None = None
    """When its unit was lost."""

    @property
    def label(self) -> str:
        return f"{cut(self.name, _LONGEST_NAME)} {self.final}"


@frozen
class Line:
    series: Series
    dashes: str
    points: list[tuple[int, int, int]]
    """Where it changes, with the step's number."""
    end_x: int
    label_y: int
    path: str


class Chart:
    left, top = 42, 10

    def __init__(
        self,
        series: Sequence[Series],
        levels: Mapping[int, str],
        moments: Sequence[Moment],
        width: int,
        height: int,
    ) -> None:
        self.width, self.height = width, max(height, self.top + _BELOW + _LABEL_HEIGHT * len(series))
        widest = max(_LETTER_WIDTH * _USUAL_LABEL, *(_width_of(each.label) for each in series))
        self.right, self.bottom = width - 12 - ceil(widest), self.height - _BELOW
        turns = [first.turn.number for first, *_ in by_turn(moments)[1:]]
        low, high, length = min(levels), max(levels), max(1, len(turns))

        def x(time: float) -> int:
            return round(self.left + (self.right - self.left) * time / length)

        def y(value: float) -> int:
            return round(self.bottom - (self.bottom - self.top) * (value - low) / (high - low))

        self.lines: list[Line] = []
        label_ys = _spread([y(each.values[-1][1]) for each in series], self.top, self.bottom)
        for each, label_y, dashes in zip(series, label_ys, cycle(_DASHES)):
            points = _corners([(x(time), y(value), step) for time, value, step in each.values])
            end = x(length if each.until is None else each.until)
            self.lines.append(Line(each, dashes, points, end, label_y, _path(points, end)))
        every = _round_step(5 * length * 26 / (self.right - self.left))
        numbered = range(every - 1, length, every)
        self.levels = [(y(value), label) for value, label in levels.items()]
        self.turn_starts = [x(place + 1) for place in (-1, *numbered)]
        self.turn_numbers = [(x(place + 0.5), turns[place]) for place in numbered]


def _width_of(label: str) -> float:
    """Estimate a label's width. It errs on the wide side, or the score at its end could be cut off."""
    return sum(12.5 if letter in "mw\u2026" or not letter.isascii() else 8.2 for letter in label)


def score_chart(moments: Sequence[Moment], hues: Mapping[str, str], width: int) -> Chart:
    """Chart the score, with a line for each side or team in `hues`."""
    timed, series = list(_timed(moments)), []
    for camp, hue in hues.items():
        scores = [(time, float(each.points[camp]), each.step) for time, each in timed]
        series.append(Series(camp, figure(moments[-1].points[camp]), hue, scores))
    values = [0, *(value for each in series for _, value, _ in each.values)]
    step = _round_step(max(values) - min(values))
    marks = range(floor(min(values) / step) * step, max(ceil(max(values) / step), 1) * step + 1, step)
    return Chart(series, {mark: str(mark) for mark in marks}, moments, width, 240)


def score_strip(
    moments: Sequence[Moment], hues: Mapping[str, str], numbers: Sequence[int]
) -> list[tuple[str, str]]:
    """Each side's or team's hue and score, as a path of 1000 by 100 over the steps with these numbers."""
    last = max(1, len(numbers) - 1)
    scores = {camp: [float(each.points[camp]) for each in moments] for camp in hues}
    low, high = min(0, *map(min, scores.values())), max(1, *map(max, scores.values()))
    across = [1000 * (bisect_right(numbers, each.step) - 1) // last for each in moments]
    levels = {camp: [round(100 * (high - each) / (high - low)) for each in scores[camp]] for camp in hues}
    return [
        (hues[camp], _path(_corners([(x, y, 0) for x, y in zip(across, levels[camp], strict=True)]), 1000))
        for camp in hues
    ]


def decline_charts(
    moments: Sequence[Moment], hues: Mapping[str, str], losses: Iterable[Loss]
) -> dict[str, Chart]:
    """Chart the damage to each unit in `hues`, as percentages of full strength.

    Each track has a line, and the unit's rows of boxes share one.
    """
    histories: dict[str, dict[str, list[tuple[float, Gauge, int]]]] = {label: {} for label in hues}
    lost, lost_at = {loss.unit.label for loss in losses}, dict[str, float]()
    for time, moment in _timed(moments):
        lost_at |= {loss.unit.label: time for loss in moment.losses if loss.unit.label in lost}
        for label, gauges in moment.gauges.items():
            for gauge in _plotted(gauges):
                histories[label].setdefault(gauge.name, []).append((time, gauge, moment.step))
    charts = {}
    for label, lines in histories.items():
        series = [
            _decline(history, hues[label], lost_at.get(label))
            for history in lines.values()
            if any(gauge.is_track or gauge.value < gauge.full for _, gauge, _ in history)
        ]
        if series:
            charts[label] = Chart(series, {0: "0", 50: "50%", 100: "100%"}, moments, 340, 130)
    return charts


def _plotted(gauges: Sequence[Gauge]) -> Iterator[Gauge]:
    yield from (gauge for gauge in gauges if gauge.is_track)
    if len(boxes := [gauge for gauge in gauges if not gauge.is_track]) > 1:
        yield Gauge("parts", sum(each.value for each in boxes), sum(each.full for each in boxes), False)


def _decline(history: list[tuple[float, Gauge, int]], hue: str, lost_at: float | None) -> Series:
    full = max(1, *(max(gauge.full, gauge.value) for _, gauge, _ in history))
    values = [(time, 100 * max(gauge.value, 0) / full, step) for time, gauge, step in history]
    latest, last, _ = history[-1]
    until = None if lost_at is None else max(lost_at, latest)
    return Series(last.name, f"{last.value}/{full}", hue, values, until)


def _timed(moments: Sequence[Moment]) -> Iterator[tuple[float, Moment]]:
    """Give each moment a time. All turns are equally long, and a turn's moments are spread evenly over it."""
    set_up, *turns = by_turn(moments)
    yield from ((0.0, moment) for moment in set_up)
    for before, turn in enumerate(turns):
        yield from ((before + place / len(turn), moment) for place, moment in enumerate(turn))


def _round_step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers `span` in five steps."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if 5 * step >= span)


def _corners(points: Sequence[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    """The first point, and those where the line moves: one to a pixel, however long the game."""
    moves = [next(alike) for _, alike in groupby(points, lambda point: point[1])]
    return [moves[0], *{point[0]: point for point in moves[1:]}.values()]


def _path(points: Sequence[tuple[int, int, int]], right: int) -> str:
    (x, y, _), *others = points
    return f"M{x} {y}{''.join(f'H{x}V{y}' for x, y, _ in others)}H{right}"


def _spread(wanted: Sequence[int], top: int, bottom: int) -> list[int]:
    """Places for labels, each as near to where it is wanted as the others allow."""
    order, placed = sorted(range(len(wanted)), key=wanted.__getitem__), list(wanted)
    above = top - _LABEL_HEIGHT
    for rank, index in enumerate(order):
        lowest = bottom - _LABEL_HEIGHT * (len(order) - 1 - rank)
        placed[index] = above = min(max(wanted[index], above + _LABEL_HEIGHT), lowest)
    return placed
