"""Everything that a player or the public sees of the referee's game passes through this one filter."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from string import digits

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine.board.events import Attacked, Decided, Scored, UnitHidden, UnitLost
from refconsole.engine.board.labels import UNKNOWN
from refconsole.engine.board.state import S, Source, State
from refconsole.engine.model.log import ARRIVAL, Event, LogEntry, Mark, Try, begins_turn
from refconsole.engine.model.scenario import Player, Scenario, Side
from refconsole.engine.model.things import Unit
from refconsole.engine.model.winning import Victory
from refconsole.engine.rules.hiding import secret_objectives
from refconsole.engine.rules.objectives import belongs_to, owner_of
from refconsole.engine.rules.victory import plain_result, verdict_of
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import folded
from refconsole.engine.views.secret_names import SecretNames, ids_in_view, searchable
from refconsole.engine.views.viewer import Viewer

_PLAIN_TO_SEE = (Mark.TURN, Mark.PHASE, Mark.KILL, Mark.NOTE, Mark.OBJECTIVE, Mark.RESULT, Mark.STANDINGS)


class ViewFilter:
    """What one viewer may see. Commands, open questions and abandoned lines are never passed on at all.

    Make it from the board at the head, and apply it to every earlier step: a unit that is hidden now was
    always hidden.
    """

    def __init__(self, head: State, viewer: Viewer, other: "ViewFilter | None" = None) -> None:
        """It also withholds all that `other` does, which is for another version of the game."""
        self._viewer, self._other = viewer, other
        own = {
            label
            for label, thing in head.things.items()
            if viewer.side and thing.side and head.are_friends(thing.side, viewer.side)
        }
        hidden = frozenset(() if viewer.is_referee else head.hidden - own)
        self.hidden: frozenset[str] = hidden | other.hidden if other else hidden
        """The units that this viewer may not know of."""
        self.face_down: frozenset[str] = frozenset(hidden & head.face_down) - (
            other.hidden - other.face_down if other else frozenset()
        )
        """Those of them that the viewer knows are there."""
        self._head = head
        self._ids = ids_in_view(head, self.hidden) if self.hidden else {}
        self._secrets: set[int] = _kept_from(viewer, head).union(other._secrets if other else ())
        """The indexes of the objectives that this viewer may not know of."""
        self._names: SecretNames = SecretNames(
            head, self.hidden, self.face_down, self._secrets, other._names if other else None
        )
        self._changes_totals = bool(self.hidden or self._secrets) and any(map(self._keeps_back, head.earned))

    @property
    def withheld(self) -> Hashable:
        """What is kept from this viewer.

        Two viewers with the same value differ only in their private briefings.
        """
        return self.hidden, self.face_down, frozenset(self._secrets)

    def censors_like(self, other: "ViewFilter") -> bool:
        """Whether both would pass the same steps of the log, though they are for different boards."""
        terms = attrgetter("withheld", "_changes_totals", "_names.of_units", "_names.of_objectives")
        is_plain = not (self._head.result or other._head.result or self._other or other._other)
        return is_plain and self._head.encounter == other._head.encounter and terms(self) == terms(other)

    def _keeps_back(self, source: Source) -> bool:
        return source.unit in self.hidden or source.objective in self._secrets

    def _reason(self, reason: str, objective: int | None) -> str:
        return "" if objective is None and reason and self._names.are_in(reason) else reason

    @cached_property
    def _results(self) -> set[str]:
        """Each encounter's result that this viewer may know."""
        view = self.board(self._head)
        return {each.result for each in (*view.earlier, view) if each.result}

    def board(self, state: S) -> S:
        """A new board, built from what is allowed. Whatever is not copied here or in `fill_view` is secret.

        It has a result only if the units in view would give the same one.
        """
        if self._viewer.is_referee:
            return state
        labels = state.used_labels - self.hidden
        view: S = state.game.blank(self._scenario(state, labels), state.rules)
        view.turn, view.time_called, view.options = state.turn, state.time_called, dict(state.options)
        view.sides, view.players = list(state.sides), dict(state.players)
        view.shown_names, view.teams = dict(state.shown_names), dict(state.teams)
        view.departed, view.chairs = set(state.departed), dict(state.chairs)
        view.called_last_turn, view.played_out = state.called_last_turn, state.played_out
        view.features = {label: each for label, each in state.features.items() if label in labels}
        view.lives = {label: count for label, count in state.lives.items() if label in labels}
        view.edges = {label: edge for label, edge in state.edges.items() if label in labels}
        view.units = {label: unit for label, unit in state.units.items() if label in labels}
        view.used_labels = labels
        view.used_stems = {label.rstrip(digits) for label in labels} if self.hidden else set(state.used_stems)
        view.hidden = state.hidden & labels if self._viewer.side else set()
        view.counts = {key: count for key, count in state.counts.items() if key[0] in labels}
        for effect in state.effects.values():
            if not self.names_hidden(state.effect_units[effect.id]):
                shown = replace(effect, id=self._ids.get(effect.id, effect.id))
                view.effects[shown.id] = shown
        view.face_down = state.face_down & labels
        view.unknown = {label: _blank(unit) for label, unit in state.units.items() if label in self.face_down}
        view.points, view.budgets = dict(state.points), dict(state.budgets)
        self._fill_score(view, state)
        view.reinforcements, view.conceded = state.reinforcements & labels, set(state.conceded)
        view.result, view.winner, view.ruling = state.result, state.winner, state.ruling
        if view.ruling and not view.ruling.is_conceded and self._names.are_in(view.ruling.result):
            view.ruling = replace(view.ruling, result=plain_result(view.ruling.winner))
            view.result = view.ruling.result
        view.earlier = list(map(self.board, state.earlier))
        if state.encounter_title and not self._names.are_in(state.encounter_title):
            view.encounter_title = state.encounter_title
        if state.subtitle and not self._names.are_in(state.subtitle):
            view.subtitle = state.subtitle
        state.game.views.fill_view(view, state)
        if self.hidden and state.result:
            # Not compared with the saved result, which another version may have worded.
            seen, whole = verdict_of(view), verdict_of(state)
            if not view.ruling and not (seen and seen == whole and seen.winner == view.winner):
                view.result = view.winner = None
        return view

    def with_own_briefings(self, seen: S, state: S) -> S:
        """A quicker `board(state)`, made from `seen`, the board of a player with the same `withheld`."""
        view, sides = seen.copy(), tuple(self._side(state, side) for side in state.scenario.sides)
        view.scenario = replace(seen.scenario, sides=sides)
        view.earlier = list(map(self.with_own_briefings, seen.earlier, state.earlier))
        return view

    def _fill_score(self, view: State, state: State) -> None:
        known = [place for place in range(len(state.scenario.objectives)) if place not in self._secrets]
        for source, scored in state.earned.items():
            if self._keeps_back(source):
                view.points |= {party: view.points[party] - points for party, points in scored.items()}
            elif source.objective is not None:
                view.earned[evolve(source, objective=known.index(source.objective))] = scored
            else:
                seen = evolve(source, reason=self._reason(source.reason, None)) if source.reason else source
                before = view.earned.get(seen, {})
                added = {party: before[party] + points for party, points in scored.items() if party in before}
                view.earned[seen] = before | scored | added

    def log(self, step: Sequence[LogEntry], events: Sequence[Event]) -> Sequence[LogEntry]:
        """The sentences of one step that this viewer may read."""
        if self._viewer.is_referee:
            return step
        turned = (each.unit for each in events if isinstance(each, UnitHidden) and each.face_down)
        labels = [label for label in turned if label in self.face_down] if self.face_down else []
        news = [LogEntry(f"Face-down on the table: {list_labels(labels)}.", gist=ARRIVAL)] if labels else []
        return [*self._log(step, events), *news]

    def _log(self, step: Sequence[LogEntry], events: Sequence[Event]) -> Sequence[LogEntry]:
        opening = next((place for place, each in enumerate(step) if each.mark == Mark.TURN), 0)
        if opening and any(isinstance(event, Attacked) for event in events):
            # An attack that ends a turn keeps its secrets as it would in a step of its own.
            return [*self._log(step[:opening], events), *self._log(step[opening:], events)]
        mixed = [each.units for each in step if each.mark != Mark.PHASE and self.names_hidden(each.units)]
        # A new turn gathers many things that have nothing to do with each other.
        partners = set() if begins_turn(step) else {label for units in mixed for label in units}
        harmed = {event.harmed for event in events} if mixed else set()

        def is_involved(label: str) -> bool:
            return (label in self.hidden or label in partners) and label not in harmed

        shown = []
        for sentence in step:
            if sentence.instead and self.names_hidden(sentence.units):
                shown += [] if self._withholds(sentence.instead, events) else [sentence.instead]
            elif not self._withholds(sentence, events) and not (
                mixed and _betrays_hidden_unit(sentence, is_involved)
            ):
                shown.append(sentence)
        for label in dict.fromkeys(self._harmed_by_unseen(events) if mixed else ()):
            place = next((at for at, each in enumerate(shown) if label in each.units), None)
            if place is not None:
                shown.insert(place, _unseen_attack(label))
        return list(map(self._with_own_ids, shown)) if self._ids else shown

    def _harmed_by_unseen(self, events: Sequence[Event]) -> Iterator[str]:
        for event in events:
            if isinstance(event, Attacked | UnitLost) and self.names_hidden(event.units):
                label = event.harmed
                if label and label not in self.hidden:
                    yield label

    def _with_own_ids(self, entry: LogEntry) -> LogEntry:
        if entry.mark == Mark.NOTE:
            return entry
        return entry.reworded(lambda text: re.sub(r"\w+", lambda word: self._ids.get(word[0], word[0]), text))

    def records(self, events: Iterable[Event]) -> Iterator[Attacked | UnitLost | Scored]:
        """The attacks, losses and points among one step's events that this viewer may know of.

        A unit in view that falls to a hidden one is seen to fall, but not to whom.
        """
        for event in events:
            match event:
                case Attacked() if not self.names_hidden(event.units):
                    yield event
                case UnitLost(unit=unit, by=by) if unit not in self.hidden:
                    yield UnitLost(unit, tuple(each for each in by if each.unit not in self.hidden))
                case Scored() if event.unit not in self.hidden and event.objective not in self._secrets:
                    reason = self._reason(event.reason, event.objective)
                    yield event if reason == event.reason else replace(event, reason=reason)

    def may_read(self, text: str, *, secret: bool) -> bool:
        """Whether this viewer may read free text of the referee's, by the rule for notes."""
        return self._viewer.is_referee or not (secret or self._names.are_in(text))

    def names_hidden(self, labels: Iterable[str]) -> bool:
        return not self.hidden.isdisjoint(labels)

    def _withholds(self, sentence: LogEntry, events: Sequence[Event]) -> bool:
        if sentence.secret or sentence.objective in self._secrets or self.names_hidden(sentence.units):
            return True
        match sentence.mark:
            case Mark.NOTE:
                return self._names.are_in(sentence.text)
            case Mark.STANDINGS:
                return self._changes_totals
            case Mark.RESULT:
                results = (event.result for event in events if isinstance(event, Decided))
                return bool(self.hidden or self._names.of_units) and self._results.isdisjoint(results)
        return False

    def _scenario(self, state: State, labels: set[str]) -> Scenario:
        scenario, victory, censored = state.scenario, state.scenario.victory, self._names.censored
        targets = {
            side: tuple(label for label in wanted if label in labels or label in self.face_down)
            for side, wanted in victory.targets.items()
        }
        return Scenario(
            game=scenario.game,
            title=scenario.title,
            briefing=censored(scenario.briefing),
            options=scenario.options,
            sides=tuple(self._side(state, side) for side in scenario.sides),
            objectives=tuple(
                replace(each, text=censored(each.text), units=self._named_in_view(each.units))
                for place, each in enumerate(scenario.objectives)
                if place not in self._secrets
            ),
            counters=tuple(
                replace(each, units=self._named_in_view(each.units)) for each in scenario.counters
            ),
            rules=scenario.rules,
            tables=tuple(
                replace(each, rows=tuple(replace(row, text=censored(row.text), do=()) for row in each.rows))
                for each in scenario.tables
                if each.roll and not each.secret
            ),
            reminders=tuple(
                replace(each, do=())
                for each in scenario.reminders
                if not each.secret and each.turn <= state.turn and not self._names.are_in(each.text)
            ),
            victory=Victory(
                censored(victory.terms),
                victory.points,
                victory.turns,
                targets,
                victory.ends_without,
                victory.margins,
                victory.worth,
            ),
        )

    def _side(self, state: State, side: Side) -> Side:
        """A side as this viewer may know it, without anybody else's private briefing."""
        viewer, players = self._viewer, []
        for each in side.players:
            is_viewer = state.party_named(each.name) == viewer.player
            players.append(Player(each.name, each.budget, each.briefing if is_viewer else ""))
        briefing = side.briefing if folded(side.name) == viewer.side else ""
        return Side(
            side.name, tuple(players), side.budget, side.color, side.team, side.kills, briefing, side.allowed
        )

    def _named_in_view(self, named: tuple[str, ...]) -> tuple[str, ...]:
        """An objective's units without the hidden ones.

        If all are hidden, one blank is left, since an objective that names nothing would be about everything.
        """
        seen = tuple(
            word
            for word in named
            if (word not in self.hidden or word in self.face_down)
            and searchable(word) not in self._names.to_come
        )
        return ("",) if named and not seen else seen


def _kept_from(viewer: Viewer, state: State) -> set[int]:
    secrets = () if viewer.is_referee else secret_objectives(state)
    owners = {place: owner_of(state, state.scenario.objectives[place]) for place in secrets}
    return {place for place in secrets if not belongs_to(state, viewer.side, viewer.player, owners[place])}


def _betrays_hidden_unit(sentence: LogEntry, is_involved: Callable[[str], bool]) -> bool:
    """Whether a sentence that names no hidden unit would still tell that one was involved in its step."""
    if sentence.mark in _PLAIN_TO_SEE:
        return False
    return sentence.mark == Mark.WAIVED or all(map(is_involved, sentence.units))


def _unseen_attack(label: str) -> LogEntry:
    gist = Try("harm", f"{label} is hit", ("by an unseen attacker",), unit=label)
    return LogEntry(f"{label} is hit by an unseen attacker.", (label,), mark=Mark.UNSEEN, gist=gist)


def _blank(unit: Unit) -> Unit:
    status = unit.status if unit.gone else "active"
    return Unit(
        label=unit.label, type=UNKNOWN, name="Unknown", side=unit.side, player=unit.player, status=status
    )
