"""One pass over a game, from the set-up to the head, keeping what a report needs of each turn."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from attrs import Factory, define, evolve, frozen

from refconsole.engine.model.events import (
    Attacked,
    Attacker,
    Mark,
    PlayerReplaced,
    Scored,
    Sentence,
    UnitLost,
)
from refconsole.engine.model.labels import as_ranges
from refconsole.engine.model.state import State, Unit
from refconsole.engine.rules.score import total
from refconsole.engine.views.data import Sheet
from refconsole.journal.entries import Entry
from refconsole.play.view import GameView


@frozen
class Gauge:
    """What is left of one track, or one row of boxes."""

    name: str
    value: int
    full: int
    is_track: bool


@frozen(kw_only=True)
class Loss:
    label: str
    name: str
    side: str
    player: str | None
    turn: int
    encounter: int
    life: int
    """How often the unit had returned before."""
    by: tuple[Attacker, ...]

    def victors(self, state: State) -> str:
        """Who caused it, such as `a1-2 (ann), b4 (bob)`."""
        units: dict[str, dict[str, None]] = {}
        for each in self.by:
            units.setdefault(each.player or each.side, {})[each.unit] = None
        return ", ".join(
            f"{' '.join(as_ranges(labels))} ({state.name_of(owner)})" for owner, labels in units.items()
        )


@define(kw_only=True)
class Moment:
    """A step, or the part of one that falls in one turn, that the reader may know something of."""

    log: Sequence[Sentence]
    attacks: list[Attacked] = Factory(list)
    losses: list[Loss] = Factory(list)
    points: dict[str, Fraction]
    """Each side's and team's total afterwards."""
    gauges: dict[str, tuple[Gauge, ...]] = Factory(dict)
    """The featured units that it brought on or changed."""


@define
class Turn:
    number: int
    """The set-up is 0."""
    moments: list[Moment] = Factory(list)
    encounter: int = 1


def history_of(view: GameView) -> list[Turn]:
    """The set-up and every turn begun. The first always has a moment."""
    reader = _Reader(view)
    for entry, board in view.unfiltered_steps():
        reader.read(entry, board)
    return reader.finish()


class _Reader:
    def __init__(self, view: GameView) -> None:
        self._view = view
        self._board = view.state
        self._featured = dict.fromkeys(view.state.game.featured(view.state))
        self._units: dict[str, Unit] = {}
        self._gauges: dict[str, tuple[Gauge, ...]] = {}
        self._points = dict.fromkeys((*view.state.sides, *view.state.teams.values()), Fraction(0))
        self._turns = [Turn(0)]

    def read(self, entry: Entry[Any], board: State) -> None:
        self._board, log = board, self._view.sentences(entry.step)
        begins_turn = (board.encounter, board.turn) != (self._turns[-1].encounter, self._turns[-1].number)
        openings = (place for place, each in enumerate(log) if begins_turn and each.mark == Mark.TURN)
        split = next(openings, len(log))
        # Only units that the step names are looked at, to keep the pass linear.
        named = (label for sentence in entry.log for label in sentence.units)
        moment = Moment(log=log[:split], points=self._points, gauges=self._changes(named))
        for record in (records := self._view.records(entry.step)):
            self._note(record, moment)
        if records or moment.log or moment.gauges or not entry.step:
            self._turns[-1].moments.append(moment)
        self._points = moment.points
        for event in entry.events:
            if isinstance(event, PlayerReplaced):
                self._pass_losses_on(event.player, event.by)
        if begins_turn:
            self._turns.append(
                Turn(board.turn, [Moment(log=log[split:], points=self._points)], board.encounter)
            )

    def finish(self) -> list[Turn]:
        self._turns[-1].moments[-1].gauges |= self._changes(self._featured)
        return self._turns

    def _note(self, record: Attacked | UnitLost | Scored, moment: Moment) -> None:
        match record:
            case Attacked():
                moment.attacks.append(record)
            case Scored(points=points):
                scored = dict.fromkeys(moment.points, Fraction(0)) | points
                moment.points = {
                    party: before + total(self._view.state, party, scored)
                    for party, before in moment.points.items()
                }
            case UnitLost(unit=label, by=by) if unit := self._board.units.get(label):
                moment.losses.append(
                    Loss(
                        label=label,
                        name=self._view.state.units.get(label, unit).name,
                        side=unit.side,
                        player=unit.player,
                        turn=self._turns[-1].number,
                        encounter=self._turns[-1].encounter,
                        life=self._board.lives.get(label, 0),
                        by=by,
                    )
                )

    def _pass_losses_on(self, old: str, new: str) -> None:
        """Whoever takes a chair takes its losses, as they do its score."""
        for moment in (moment for turn in self._turns for moment in turn.moments):
            moment.losses = [
                evolve(loss, player=new) if loss.player == old else loss for loss in moment.losses
            ]

    def _changes(self, labels: Iterable[str]) -> dict[str, tuple[Gauge, ...]]:
        board, changed = self._board, {}
        for label in dict.fromkeys(labels):
            unit = board.units.get(label) if label in self._featured else None
            if unit is not None and unit is not self._units.get(label):
                self._units[label] = unit
                gauges = _gauges(board.game.sheet(board, label))
                if gauges != self._gauges.get(label):
                    changed[label] = self._gauges[label] = gauges
        return changed


def _gauges(sheet: Sheet) -> tuple[Gauge, ...]:
    return (
        *(Gauge(track.name, track.value, track.full, True) for track in sheet.tracks),
        *(
            Gauge(each.name, each.ready + each.spent, each.ready + each.spent + each.lost, False)
            for each in sheet.boxes
        ),
    )
