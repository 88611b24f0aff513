"""The board after every step, drawn with the live page's blocks, for the report's script to step through.

A long game has thousands of boards that differ in a unit or two. So only what a step may have changed is
drawn again, and each line of HTML is kept once, however many blocks have it.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import attrs
from markupsafe import Markup
from msgspec.structs import astuple

from refconsole.engine.board.state import State
from refconsole.engine.model.log import begins_turn
from refconsole.engine.model.shown import Group, Row
from refconsole.engine.rules.schedule import last_turn
from refconsole.engine.rules.score import camps, total
from refconsole.engine.views.roster import NEUTRAL, row_of, side_colors
from refconsole.play.scoreboard import Standings
from refconsole.play.view import GameView
from refconsole.web.cards import cards_of
from refconsole.web.report.summary import Summary
from refconsole.web.templating import macros

_NOT_ON_UNITS = ("points", "earned", "phase")
"""The board's fields that no row or sheet shows."""


def frames(summary: Summary) -> dict[str, Any]:
    """For replay.js. A frame lists the blocks of each pane that changed, and a block lists its lines."""
    lines, blocks = dict[str, int](), dict[str, int]()
    painter, shown, found = _Painter(), dict[str, list[int]](), []
    view, hue_of, tell = summary.view, side_colors(summary.state), macros("replay.html").told
    scores = {moment.step: moment.points for moment in summary.moments}
    for step, past in zip(view.steps, view.at_each_step(), strict=True):
        number, log = view.number_of(step), view.sentences(step) if step else ()
        # The report counts points that the board of the time kept secret, so the difference needs a word.
        score = {camp: scores[number][camp] for camp in camps(past.state)} if number in scores else {}
        is_shown = all(points == total(past.state, camp) for camp, points in score.items())
        told = tell(view.digest(step) if step else (), view.state, hue_of, not is_shown and score)
        changed = {}
        for name, pane in (painter.panes(past) | {"told": [told]}).items():
            if (numbers := [blocks.setdefault(block, len(blocks)) for block in pane]) != shown.get(name):
                changed[name] = shown[name] = numbers
        about = (label for each in log if each.glance.sign != "quiet" for label in each.units)
        found.append([number, int(begins_turn(log)), list(dict.fromkeys(about)), changed])
    in_lines = [
        [lines.setdefault(line, len(lines)) for line in block.split("\n")] for block in map(str, blocks)
    ]
    return {"lines": list(lines), "blocks": in_lines, "frames": found}


class _Painter:
    """Draws one board after another."""

    def __init__(self) -> None:
        self._blocks = macros("live_blocks.html")
        self._card, self._line = cache(self._blocks.card), cache(self._blocks.line)
        self._score: object = None
        self._top: object = None
        self._last: GameView | None = None
        self._groups: dict[Group, Markup] = {}
        self._lines: dict[str, str] = {}
        """Empty for a unit that is gone."""
        self._gone: dict[str, Row | None] = {}
        self._cards: dict[str, Markup] = {}
        self._ties: dict[str, set[str]] = {}
        """The units that a unit names, such as its carrier. Each may show something of the other."""

    def panes(self, view: GameView) -> dict[str, list[Markup]]:
        """The panes that may differ from the last board's."""
        state, last, blocks, panes = view.state, self._last, self._blocks, {}
        self._last, hue_of = view, side_colors(state)
        changed = _changed_units(last.state, state) if last and last.featured == view.featured else None
        score, top = (state.points, state.earned), (view.heading, state.game.turns.level(state))
        if has_scored := changed is None or score != self._score:
            panes["scores"] = [blocks.scores(Standings(state, with_reasons=bool(state.result)))]
        if has_scored or top != self._top:
            panes["heading"] = [blocks.heading(state, view.heading, hue_of, camps(state), last_turn(state))]
        self._score, self._top = score, top
        if changed is None:
            # A group's notes tell players what is left to do, which is of no use afterwards.
            groups = (attrs.evolve(each, notes=()) for each in state.game.views.groups(state) if each.labels)
            self._groups, changed = dict.fromkeys(groups, Markup()), {*state.units, *state.unknown}
            panes["features"] = [blocks.features(cards_of(state, state.features))]
        elif last and last.in_action != view.in_action:
            changed |= {*last.in_action, *view.in_action}
        changed |= self._tied_to(state, changed & state.units.keys())
        cards = {card.row.label: card for card in cards_of(state, changed.intersection(view.featured))}
        self._cards |= {label: self._card(card) for label, card in cards.items()}
        things, redrawn = state.on_roster, set()
        for label in changed:
            row = cards[label].row if label in cards else row_of(state, label)
            gone = row if things[label].gone else None
            line = "" if gone else self._line(row, label in state.hidden)
            if (line, gone) != (self._lines.get(label), self._gone.get(label)):
                self._lines[label], self._gone[label] = line, gone
                redrawn.add(label)
        for group, block in self._groups.items():
            if not block or not redrawn.isdisjoint(group.labels):
                self._groups[group] = self._group(group, hue_of.get(group.side, NEUTRAL))
        featured = sorted(view.featured, key=lambda label: state.units[label].gone)
        return panes | {
            "featured": [self._cards[label] for label in featured],
            "roster": [*self._groups.values()],
        }

    def _group(self, group: Group, hue: str) -> Markup:
        lines = Markup("\n".join(filter(None, map(self._lines.get, group.labels))))
        block: Markup = self._blocks.group(group, lines, filter(None, map(self._gone.get, group.labels)), hue)
        return block

    def _tied_to(self, state: State, changed: set[str]) -> set[str]:
        found = set(changed)
        for label in changed:
            named = set(_labels_among(astuple(state.units[label]), state)) - {label}
            found |= named | self._ties.pop(label, set())
            if named:
                self._ties[label] = named
        found |= {label for label, named in self._ties.items() if not named.isdisjoint(found)}
        return found & state.units.keys()


def _changed_units(before: State, after: State) -> set[str] | None:
    """The units that two boards differ in. None if an owner differs, or anything else that they show."""
    found: set[str] = set()
    for field in attrs.fields(type(after)):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if field.eq and field.name not in _NOT_ON_UNITS and old is not new and old != new:
            for key in _differences(old, new):
                labels = _labels_among(key if isinstance(key, tuple) else [key], after)
                if not labels:
                    return None
                found.update(labels)
    owners = ((before.units.get(label), after.units[label]) for label in found)
    keep_owners = all(old and (old.side, old.player) == (new.side, new.player) for old, new in owners)
    return found if keep_owners else None


def _differences(old: Any, new: Any) -> Iterable[object]:
    """The keys of a table, or the members of a set, that differ. Anything else differs as a whole."""
    if isinstance(new, dict):
        return [*(old.keys() - new.keys()), *(key for key, value in new.items() if old.get(key) != value)]
    return old ^ new if isinstance(new, set) else [old, new]


def _labels_among(values: Iterable[object], state: State) -> list[str]:
    return [value for value in values if isinstance(value, str) and value in state.units]
