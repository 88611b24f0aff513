"""A digest is a step as the log shows it: each outcome, then how it came about, with its points apart."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import get_args

from attrs import define, field, frozen

from refconsole.engine.board.events import Scored
from refconsole.engine.board.state import State
from refconsole.engine.model.log import Aside, Echo, Fate, Gist, LogEntry, Mark, Sign, Try, describe_losses
from refconsole.engine.text.label_lists import list_labels
from refconsole.engine.text.names import label_order
from refconsole.engine.text.words import capital, counted, joined

SIGNS: tuple[Sign, ...] = get_args(Sign)
"""Every sign, the most important first."""
BETWEEN = " · "
"""What stands between the pieces of a line of working."""
_MANY = 4
_MOST_DICE_LISTED = 12


@frozen
class DigestEntry:
    sign: Sign
    outcome: str
    working: tuple[str, ...] = ()
    """A line for each kind of roll."""
    points: tuple[tuple[str, Fraction], ...] = ()
    """The points of each side and team or, if none of those scored, of each player."""
    abridged: bool = False
    """It ends a summary, which leaves out the rolls."""
    units: tuple[str, ...] = ()
    """The units that it befell, or else those that it names."""


@define(eq=False, repr=False)
class _Draft:
    sign: Sign
    outcome: str
    units: tuple[str, ...]
    working: list[str] = field(factory=list)
    many: str = ""
    title: str = ""
    objective: object = None
    abridged: bool = False
    points: dict[str, Fraction] = field(factory=dict)


def digest(log: Sequence[LogEntry], scores: Iterable[Scored], state: State) -> tuple[DigestEntry, ...]:
    """Make a step's digest. Pass only what the viewer may see."""
    parts = groupby(log, lambda entry: entry.mark == Mark.TURN)
    drafts = [draft for _, part in parts for draft in _drafts(list(part))]
    for scored in scores:
        if earner := next((draft for draft in drafts if _earns(draft, scored)), None):
            for party, points in scored.points.items():
                earner.points[party] = earner.points.get(party, 0) + points
    return tuple(_finished(draft, {*state.sides, *state.teams.values()}) for draft in drafts)


def in_full(log: Sequence[LogEntry]) -> tuple[DigestEntry, ...]:
    """Every entry whole and in its order, each behind its sign."""
    return tuple(
        DigestEntry("quiet" if isinstance(entry.gist, Try | Aside) else entry.glance.sign, entry.text)
        for entry in log
    )


def _drafts(log: Sequence[LogEntry]) -> list[_Draft]:
    """What befell units comes first, the worst at the top. The rest keeps its order."""
    gists = [entry.glance for entry in log]
    by_unit: dict[str, list[Fate]] = {}
    for gist in gists:
        if isinstance(gist, Fate):
            by_unit.setdefault(gist.unit, []).append(gist)
    fates = [draft for unit, about in by_unit.items() for draft in _fates(unit, about)]
    fates.sort(key=lambda draft: SIGNS.index(draft.sign))
    rolls = [gist for gist in gists if isinstance(gist, Try) or gist.die]
    title = next((draft.title for draft in fates if draft.title), "")
    asides = [gist for gist in gists if isinstance(gist, Aside)]
    if fates and len(rolls) >= _MANY and (title or len(by_unit) >= _MANY or len(rolls) > _MOST_DICE_LISTED):
        cause = next((gist.cause for gist in gists if gist.cause), title)
        fates = _summary(fates, rolls, cause, [aside.outcome for aside in asides if not aside.cause])
    elif fates := _together(fates):
        fates[0].working[:0] = [aside.outcome for aside in asides]
    # The phase that an attack opens is in the heading, and would only push the outcome down.
    first = 1 if fates and log[0].mark == Mark.PHASE else 0
    return fates + [
        _Draft(gist.sign, gist.outcome, entry.units, [_working([gist])], objective=entry.objective)
        for entry, gist in zip(log[first:], gists[first:], strict=True)
        if not isinstance(gist, (Fate, Echo, Aside) if fates else Echo)
    ]


def _fates(unit: str, gists: Sequence[Fate]) -> list[_Draft]:
    """What became of one unit. All the working stands under the worst of it."""
    rolls = [gist for gist in gists if isinstance(gist, Try)]
    effects = [gist for gist in gists if not isinstance(gist, Try)]
    shown = effects or [min(reversed(rolls), key=lambda roll: SIGNS.index(roll.sign))]
    drafts = [_Draft(each.sign, each.outcome, (unit,), many=each.many) for each in shown if not each.loss]
    if losses := [each.loss for each in effects if each.loss]:
        lost = describe_losses(losses)
        drafts.append(_Draft("harm", f"{unit} loses {lost}", (unit,), many=f"{{units}} each lose {lost}"))
    drafts.sort(key=lambda draft: SIGNS.index(draft.sign))
    worst = drafts[0]
    worst.title = next((gist.title for gist in gists if gist.title), "")
    worst.working = [_working(list(alike)) for _, alike in groupby(rolls, lambda roll: roll.working)]
    worst.working += [_working([each]) for each in effects]
    if worst.sign == "kill":
        worst.working += [draft.outcome for draft in drafts[1:]]
        return [worst]
    return drafts


def _working(rolls: Sequence[Gist]) -> str:
    """One line for rolls that have the same working, such as `a1-3 · 1-1 each · rolled 2, 2, 6`."""
    pieces = [piece.strip() for piece in rolls[0].working if piece]
    if len(rolls) > 1 and pieces:
        pieces[-1] += " each"
    by = list_labels(dict.fromkeys(roll.by for roll in rolls if roll.by))
    rolled = ", ".join(
        f"{how} {', '.join(shows for _, shows in alike if shows)}".strip()
        for how, alike in groupby((roll.die for roll in rolls if roll.die), lambda die: die[0])
    )
    return joined(by, *pieces, rolled, by=BETWEEN)


def _together(fates: Iterable[_Draft]) -> list[_Draft]:
    """One entry for the units that fared alike, where there is no working to tell them apart."""
    alike: dict[object, list[_Draft]] = {}
    for place, fate in enumerate(fates):
        alike.setdefault(fate.many if fate.many and not any(fate.working) else place, []).append(fate)
    for first, *others in alike.values():
        if others:
            first.units += tuple(unit for other in others for unit in other.units)
            first.outcome = _for_many(first)
    return [group[0] for group in alike.values()]


def _for_many(draft: _Draft) -> str:
    # Every one is named: they are what must be found on the table.
    return draft.many.replace("{units}", list_labels(sorted(draft.units, key=label_order), len(draft.units)))


def _summary(fates: list[_Draft], rolls: Sequence[Gist], title: str, asides: list[str]) -> list[_Draft]:
    for fate in fates:
        fate.working, fate.title = [], ""
    told = _together([fate for fate in fates if fate.sign != "miss"] or fates)
    for fate in told:
        if fate.sign == "kill" and fate.many:
            fate.outcome = _for_many(fate)
    idle = sum(roll.sign == "miss" for roll in rolls)
    count = f"{counted(idle, 'roll')} with no effect" if idle else counted(len(rolls), "roll")
    told[0].title, told[-1].working, told[-1].abridged = title, [BETWEEN.join([*asides, count])], True
    return told


def _earns(draft: _Draft, scored: Scored) -> bool:
    is_about = scored.unit in (None, *draft.units)
    if scored.objective is not None:
        return draft.objective == scored.objective and (is_about or not draft.units)
    return draft.sign not in ("objective", "quiet", "turn") and is_about


def _finished(draft: _Draft, sides: Collection[str]) -> DigestEntry:
    points = [(party, points) for party, points in draft.points.items() if points]
    outcome = f"{draft.title}: {draft.outcome}" if draft.title else draft.outcome
    # A label keeps its small letters.
    if draft.many and not (draft.title or outcome.startswith(draft.units)):
        outcome = capital(outcome)
    return DigestEntry(
        draft.sign,
        outcome,
        tuple(filter(None, draft.working)),
        tuple([each for each in points if each[0] in sides] or points),
        draft.abridged,
        draft.units,
    )
