"""Units, features, objectives and their owners, arranged for a page."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Boxes, Row, Sheet
from refconsole.engine.rules.objectives import owner_of
from refconsole.engine.rules.score import total
from refconsole.engine.views.roster import NEUTRAL, row_of, sheet_of, side_colors
from refconsole.engine.views.score import describe_objective


@frozen(kw_only=True, cache_hash=True)
class Card:
    """All that a page shows of one unit or feature."""

    row: Row
    sheet: Sheet
    side: str
    """Empty for a feature that nobody holds."""
    player: str | None
    owner: str
    """The name of its player, or else of its side."""
    hue: str
    featured: bool
    gone: bool
    hidden: bool
    face_down: bool

    @property
    def notes(self) -> list[str]:
        """The sheet's notes, but for one that only repeats the row's status."""
        status = self.row.status.lower()
        return [note for note in self.sheet.notes if note.rstrip(".").lower() not in status]

    @property
    def boxes(self) -> tuple[Boxes, ...]:
        """The sheet's boxes, unless there is just one, on a unit whose row says it all."""
        count = sum(each.ready + each.spent + each.lost for each in self.sheet.boxes)
        return self.sheet.boxes if self.featured or count > 1 else ()


def cards_of(state: State, labels: Iterable[str]) -> list[Card]:
    hue_of, featured = side_colors(state), set(state.game.views.featured(state))
    return [
        Card(
            row=row_of(state, thing.label),
            sheet=sheet_of(state, thing.label),
            side=thing.side or "",
            player=thing.player,
            owner=state.name_of(thing.player or thing.side or ""),
            hue=hue_of.get(thing.side or "", NEUTRAL),
            featured=thing.label in featured,
            gone=thing.gone,
            hidden=thing.label in state.hidden,
            face_down=thing.label in state.face_down,
        )
        for thing in (state.on_roster[label] for label in labels)
    ]


def unit_cards(state: State, owner: str | None = None) -> list[Card]:
    """Of all the units, or of those that one player or side holds itself."""
    units = (state.units | state.unknown).values()
    return cards_of(state, (unit.label for unit in units if owner in (None, unit.player or unit.side)))


def parties_by_side(state: State, players: Mapping[str, str]) -> dict[str, list[str]]:
    """Each side's share of `players`, such as those still seated."""
    return {side: [name for name, seat in players.items() if seat == side] for side in state.sides}


class Aim:
    """All that a page shows of one objective. `points` are those that its owner has scored from it."""

    def __init__(self, state: State, place: int) -> None:
        objective = state.scenario.objectives[place]
        self.name, self.secret = objective.name, objective.secret
        self.text, self.terms = " ".join(objective.text.split()), describe_objective(state, objective)
        self.owner = owner_of(state, objective)
        self.owner_shown = state.name_of(self.owner)
        self.hue = side_colors(state).get(state.side_of(self.owner), NEUTRAL)
        earned = dict.fromkeys(state.points, Fraction(0))
        for source, scored in state.earned.items():
            if source.objective == place:
                earned |= {party: earned[party] + points for party, points in scored.items()}
        self.points = total(state, self.owner, earned)


def aims(state: State) -> list[Aim]:
    return [Aim(state, place) for place, each in enumerate(state.scenario.objectives) if each.owner]
