"""This module walks through a game once, and keeps what the report needs from each step."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, groupby
from math import prod
from typing import Any

from attrs import define, field, frozen
from msgspec.structs import replace

from refconsole.engine.board.events import Attacked, Attacker, PlayerReplaced, Scored, UnitLost
from refconsole.engine.board.state import State
from refconsole.engine.game import Attacks
from refconsole.engine.model.log import Event, LogEntry, Mark, begins_turn
from refconsole.engine.model.shown import Sheet
from refconsole.engine.model.things import Unit
from refconsole.engine.rules.score import total
from refconsole.engine.text.label_lists import as_ranges
from refconsole.journal.entries import Comment, Entry
from refconsole.play.view import GameView


@frozen
class Turn:
    encounter: int
    number: int


SET_UP = Turn(1, 0)


@frozen
class Gauge:
    """What is left of one track, or one row of boxes."""

    name: str
    value: int
    full: int
    is_track: bool


@define
class Loss:
    unit: Unit
    turn: Turn
    life: int
    """How often the unit had returned before."""
    by: tuple[Attacker, ...]
    is_by_unseen: bool

    def victors(self, state: State) -> str:
        """Who caused it, such as `a1-2 (ann), b4 (bob)`."""
        units: dict[str, dict[str, None]] = {}
        for each in self.by:
            units.setdefault(each.player or each.side, {})[each.unit] = None
        seen = [f"{' '.join(as_ranges(labels))} ({state.name_of(owner)})" for owner, labels in units.items()]
        return ", ".join([*seen, *(["an unseen attacker"] if self.is_by_unseen else [])])


@frozen
class Wound:
    """What one step took from one gauge of a featured unit."""

    label: str
    gauge: str
    points: Fraction
    by: list[Attacker]


@define(kw_only=True)
class Moment:
    """A step that the reader may know about. A step that begins a new turn is split into two moments."""

    turn: Turn
    step: int
    """Its number, as the reader knows it."""
    log: Sequence[LogEntry]
    attacks: list[Attacked] = field(factory=list)
    losses: list[Loss] = field(factory=list)
    wounds: list[Wound] = field(factory=list)
    points: dict[str, Fraction]
    """Each side's and team's total afterwards."""
    gauges: dict[str, tuple[Gauge, ...]] = field(factory=dict)
    """The new gauges of each featured unit that arrived or changed in this moment."""
    exits: list[str] = field(factory=list)
    prizes: list[str] = field(factory=list)
    """The units and features that the game is fought over, and that were lost in this moment."""
    comments: Sequence[Comment] = ()
    awards: list[Scored] = field(factory=list)
    """The points that the referee gave for no unit and no objective."""
    returns: list[str] = field(factory=list)
    """The units whose loss this moment took back."""
    taken_back: set[str] = field(factory=set)
    """The units that were lost in this moment, but whose loss a later step took back."""
    misscored: dict[str, Fraction] = field(factory=dict)
    """Points from a loss that was taken back: positive when it happened, negative when it was taken back."""


def history_of(view: GameView) -> list[Moment]:
    """The set-up and every turn that was begun have at least one moment each."""
    reader = _Reader(view)
    for entry, board in view.unfiltered_steps():
        reader.read(entry, board)
    return reader.finish()


def by_turn(moments: Sequence[Moment]) -> list[list[Moment]]:
    return [list(of_a_turn) for _, of_a_turn in groupby(moments, lambda moment: moment.turn)]


class _Reader:
    def __init__(self, view: GameView) -> None:
        self._view = view
        self._board = view.state
        self._featured = dict.fromkeys(view.state.game.views.featured(view.state))
        self._units: dict[str, Unit] = {}
        self._gauges: dict[str, tuple[Gauge, ...]] = {}
        self._points = dict.fromkeys((*view.state.sides, *view.state.teams.values()), Fraction(0))
        self._moments: list[Moment] = []
        self._turn = SET_UP
        self._lost: dict[str, tuple[Moment, int]] = {}
        """For each lost unit, the moment of its loss and which of its lives that ended."""
        self._number = 0
        self._left: set[str] = set()
        self._prizes = dict.fromkeys(_prizes(view.state), False)
        """Whether each is lost."""
        self._used: Counter[tuple[str, str]] = Counter()
        """How much of each unit's stores it has used up itself."""

    def read(self, entry: Entry[Any], board: State) -> None:
        view, step, turn = self._view, entry.step, Turn(board.encounter, board.turn)
        self._board, log = board, view.sentences(step)
        self._number = view.number_of(step) if log else self._number
        is_announced = not step or begins_turn(log)
        is_new = turn != self._turn and (is_announced or turn.encounter != self._turn.encounter)
        split, cut = _opening(log) if is_new else len(log), len(entry.events)
        late: dict[str, None] = {}
        if is_new and step:
            cut = next((place for place, event in enumerate(entry.events) if event.opens_turn), cut)
            harmed = {event.harmed for event in entry.events[:cut]}
            late = {label: None for label in _named(entry.log[_opening(entry.log) :]) if label not in harmed}
        records = view.records(step, slice(cut))
        late_records: list[Attacked | UnitLost | Scored] = []
        for record in view.records(step, slice(cut, None)):
            # Objectives are scored as a step ends, even for what it did before the new turn.
            is_early = isinstance(record, Scored) and record.unit and record.unit not in late
            (records if is_early else late_records).append(record)
        named = [label for label in _named(entry.log) if label not in late]
        moment = self._moment(log[:split], named, entry.events[:cut], records)
        moment.comments = view.comments.get(step, ())
        if records or moment.log or moment.gauges or moment.comments or not step:
            self._moments.append(moment)
        for event in entry.events:
            if isinstance(event, PlayerReplaced):
                self._pass_losses_on(event.player, event.by)
        if is_new:
            self._turn = turn
            self._moments.append(self._moment(log[split:], late, entry.events[cut:], late_records))

    def _moment(
        self,
        log: Sequence[LogEntry],
        named: Collection[str],
        events: Sequence[Event],
        records: Sequence[Attacked | UnitLost | Scored],
    ) -> Moment:
        """Only the units that are `named` are looked at, to keep the pass linear."""
        board, rolls = self._board, [event for event in events if isinstance(event, Attacked)]
        before = {label: self._gauges[label] for label in named if label in self._gauges}
        gauges = self._changes(named, rolls)
        moment = Moment(turn=self._turn, step=self._number, log=log, points=self._points, gauges=gauges)
        for label in filter(self._prizes.__contains__, named):
            was_lost, self._prizes[label] = self._prizes[label], _is_lost(board, label)
            moment.prizes += [label] if self._prizes[label] and not was_lost else []
        for record in records:
            self._note(record, moment)
        moment.wounds = list(_wounds(before, moment, rolls))
        moment.attacks = _counted_attacks(moment.attacks, board.game.attacks)
        self._note_fates([label for label in named if label in self._view.state.used_labels], records, moment)
        self._points = moment.points
        return moment

    def finish(self) -> list[Moment]:
        self._moments[-1].gauges |= self._changes(self._featured, ())
        return self._moments

    def _note_fates(self, labels: Iterable[str], records: Sequence[object], moment: Moment) -> None:
        """Record the units that left the table in this moment, and those whose loss was taken back."""
        board = self._board
        for label in filter(board.units.__contains__, labels):
            unit = board.units[label]
            if not unit.gone or unit.lost:
                self._left.discard(label)
            elif label not in self._left:
                self._left.add(label)
                moment.exits.append(label)
            if label in self._lost and not unit.lost and self._lost[label][1] == board.lives.get(label, 0):
                moment.returns.append(label)
        fell_in = {label: self._lost.pop(label)[0] for label in moment.returns}
        for label, fall in fell_in.items():
            fall.taken_back.add(label)
        for record in records:
            if isinstance(record, Scored) and record.unit in fell_in:
                for party, points in self._totals(record).items():
                    for each, change in ((fell_in[record.unit], -points), (moment, points)):
                        each.misscored[party] = each.misscored.get(party, 0) + change

    def _totals(self, record: Scored) -> dict[str, Fraction]:
        scored = dict.fromkeys(self._points, Fraction(0)) | record.points
        return {party: total(self._view.state, party, scored) for party in self._points}

    def _note(self, record: Attacked | UnitLost | Scored, moment: Moment) -> None:
        match record:
            case Attacked():
                moment.attacks.append(record)
            case Scored():
                if record.unit is None and record.objective is None:
                    moment.awards.append(record)
                moment.points = {
                    party: moment.points[party] + each for party, each in self._totals(record).items()
                }
            case UnitLost(unit=label, by=by) if unit := self._board.units.get(label):
                life = self._board.lives.get(label, 0)
                self._lost[label] = moment, life
                unit = replace(unit, name=self._view.state.units.get(label, unit).name)
                is_by_unseen = any(each.mark == Mark.UNSEEN and label in each.units for each in moment.log)
                moment.losses.append(Loss(unit, self._turn, life, by, is_by_unseen))

    def _pass_losses_on(self, old: str, new: str) -> None:
        """A player who replaces another takes over their losses, as well as their score."""
        for loss in (loss for moment in self._moments for loss in moment.losses if loss.unit.player == old):
            loss.unit = replace(loss.unit, player=new)

    def _changes(self, labels: Iterable[str], rolls: Sequence[Attacked]) -> dict[str, tuple[Gauge, ...]]:
        board, changed = self._board, {}
        struck = {(roll.target, roll.part) for roll in rolls if roll.hit} if rolls else None
        for label in labels:
            unit = board.units.get(label) if label in self._featured else None
            if unit is not None and unit is not self._units.get(label):
                self._units[label] = unit
                gauges = tuple(self._read_gauges(board.game.views.sheet(board, label), struck))
                if gauges != self._gauges.get(label):
                    changed[label] = self._gauges[label] = gauges
        return changed

    def _read_gauges(
        self, sheet: Sheet, struck: Collection[tuple[str, str | None]] | None
    ) -> Iterator[Gauge]:
        """Yield a sheet's gauges, which show damage but not stores that the unit used itself.

        `struck` holds the parts that were hit, or is None in a step without attacks. In a step with attacks,
        a store that fell without being hit counts as used.
        """
        yield from (
            Gauge(each.name, each.value, each.full, True) for each in sheet.tracks if not each.is_store
        )
        before = {gauge.name: gauge.value for gauge in self._gauges.get(sheet.label, ())}
        for each in sheet.boxes:
            key, left = (sheet.label, each.name), each.ready + each.spent
            if each.is_store and struck is not None and key not in struck:
                self._used[key] = max(self._used[key], before.get(each.name, left) - left)
            self._used[key] = min(self._used[key], each.lost)
            yield Gauge(each.name, left + self._used[key], left + each.lost, False)


def _opening(log: Sequence[LogEntry]) -> int:
    return next((place for place, each in enumerate(log) if each.mark == Mark.TURN), len(log))


def _named(log: Iterable[LogEntry]) -> dict[str, None]:
    return dict.fromkeys(label for entry in log for label in entry.units)


def _prizes(state: State) -> Iterator[str]:
    """The posts and the victory targets that ended up lost."""
    for board in (*state.earlier, state):
        targets = chain(*board.scenario.victory.targets.values(), board.game.views.prizes(board))
        yield from (label for label in targets if _is_lost(board, label))


def _is_lost(board: State, label: str) -> bool:
    return label in board.things and board.things[label].lost


def _wounds(
    before: Mapping[str, Sequence[Gauge]], moment: Moment, rolls: Sequence[Attacked]
) -> Iterator[Wound]:
    """`rolls` has the attacks that the reader may not see. Harm in which they had a part is nobody's."""

    def hits(attacks: Sequence[Attacked], label: str, gauge: Gauge) -> list[Attacked]:
        parts = (gauge.name, None) if gauge.is_track else (gauge.name,)
        return [each for each in attacks if each.hit and each.target == label and each.part in parts]

    for label, gauges in before.items():
        was = {gauge.name: gauge.value for gauge in gauges}
        for gauge in moment.gauges.get(label, ()):
            lost, seen = was.get(gauge.name, 0) - gauge.value, hits(moment.attacks, label, gauge)
            if lost > 0 and (seen or gauge.is_track):
                is_known = len(seen) == len(hits(rolls, label, gauge))
                by = [each for hit in seen if is_known for each in hit.attackers]
                yield Wound(label, gauge.name, Fraction(lost), by)


def _counted_attacks(rolls: Sequence[Attacked], kinds: Attacks[Any]) -> list[Attacked]:
    """Count a step's rolls as players would. An attack over an area counts once, and hits if it harms any."""
    attacks = [roll for roll in rolls if roll.kind not in (*kinds.side_effects, *kinds.over_an_area)]
    for kind in kinds.over_an_area:
        if area := [roll for roll in rolls if roll.kind == kind]:
            telling = next((roll for roll in area if roll.hit), area[0])
            attacks.append(replace(telling, chance=Fraction(1 - prod(1 - roll.chance for roll in area))))
    return attacks
