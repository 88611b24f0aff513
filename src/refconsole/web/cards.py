"""Units, features and their owners, arranged for a page."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.model.shown import Boxes, Row, Sheet
from refconsole.engine.views.roster import NEUTRAL, row_of, sheet_of, side_colors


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
    return [card_of(state, label, hue_of, featured=label in featured) for label in labels]


def unit_cards(state: State, owner: str | None = None) -> list[Card]:
    """Of all the units, or of those that one player or side holds itself."""
    units = (state.units | state.unknown).values()
    return cards_of(state, (unit.label for unit in units if owner in (None, unit.player or unit.side)))


def card_of(state: State, label: str, hue_of: Mapping[str, str], *, featured: bool) -> Card:
    thing = state.on_roster[label]
    side = thing.side or ""
    return Card(
        row=row_of(state, label),
        sheet=sheet_of(state, label),
        side=side,
        player=thing.player,
        owner=state.name_of(thing.player or side),
        hue=hue_of.get(side, NEUTRAL),
        featured=featured,
        gone=thing.gone,
        hidden=label in state.hidden,
        face_down=label in state.face_down,
    )


def parties_by_side(state: State, players: Mapping[str, str]) -> dict[str, list[str]]:
    """Each side's share of `players`, such as those still seated."""
    return {side: [name for name, seat in players.items() if seat == side] for side in state.sides}
