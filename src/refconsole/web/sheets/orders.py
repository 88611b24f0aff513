"""Orders are what one player or side is told on their own printed page, and on no other."""

from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import Force, ReinforcementRow, concealment
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.objectives import belongs_to
from refconsole.engine.rules.schedule import describe_units, forces_to_come, reinforcements_to_come
from refconsole.engine.text.words import bracketed, capital, joined, listed
from refconsole.engine.views.briefing import (
    describe_coming,
    describe_totals,
    private_briefings,
)
from refconsole.engine.views.viewer import Viewer
from refconsole.host.phones.invitations import link_of
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.view import GameView
from refconsole.web.cards import Aim, aims
from refconsole.web.sheets.reserves import Reserves, reserves_of


class Arrival:
    def __init__(self, state: State, units: Force | ReinforcementRow, cue: str = "") -> None:
        """`cue` is the turn or the roll that brings it."""
        # A unit with a name of its own needs its type beside it.
        kind = units.name and str(state.unit_types.get(units.type, units.type))
        self.units = describe_units(state, units) + bracketed(joined(kind, units.label))
        self.cue, self.where, self.hidden = cue, units.where, concealment(units)


@frozen
class Arrivals:
    """A titled list of units, such as one reinforcement table."""

    title: str
    rows: list[Arrival]
    is_partial: bool = False
    """It has hidden rows, which this copy leaves out."""


@frozen(kw_only=True)
class Orders:
    board: State
    """The board as this page's reader sees it."""
    briefings: list[tuple[str, str]]
    aims: list[Aim]
    arrivals: list[Arrivals]
    reserves: Reserves
    """Its `cues` list only the reader's units. Its board holds everyone's, so show nothing else from that."""
    link: str = ""
    """The private link for the reader's phone."""

    @property
    def are_private(self) -> bool:
        return bool(self.briefings or self.arrivals or self.link) or any(aim.secret for aim in self.aims)


def orders_for_all(
    record: Record, timeline: Timeline, *, with_hidden: bool, with_links: bool = False
) -> dict[str, Orders]:
    """Return the orders for each side and each seated player. Raises `Refusal`."""
    head = timeline.state_at(record.head)
    invited = [each for each in record.seats.invitations if with_links and each.player in head.seated]
    if with_links and not invited:
        raise Refusal("No player has a link yet.", cure="Open the game in the console, and type invite all.")
    links = {each.player: link_of(record.seats, each) for each in invited}
    viewers = {side: Viewer(side) for side in head.sides}
    viewers |= {player: Viewer(side, player) for player, side in head.seated.items()}
    found, reserves = {}, reserves_of(head)
    for reader, viewer in viewers.items():
        board = GameView.of(record, timeline, viewer).state
        found[reader] = Orders(
            board=board,
            briefings=list(private_briefings(board)),
            aims=[aim for aim in aims(board) if belongs_to(board, viewer.side, viewer.player, aim.owner)],
            # A viewer's board leaves out the schedule, so this reads the referee's.
            arrivals=[each for each in _arrivals(head, viewer, with_hidden=with_hidden) if each.rows],
            reserves=Reserves(reserves.board, _own_cues(reserves, reader, with_hidden=with_hidden)),
            link=links.get(reader, ""),
        )
    return found


def _own_cues(reserves: Reserves, reader: str, *, with_hidden: bool) -> dict[str, str]:
    units, hidden = reserves.board.units, reserves.board.hidden
    return {
        label: cue
        for label, cue in reserves.cues.items()
        if reader == (units[label].player or units[label].side) and (with_hidden or label not in hidden)
    }


def _arrivals(head: State, viewer: Viewer, *, with_hidden: bool) -> Iterator[Arrivals]:
    def is_theirs(party: str) -> bool:
        # What was meant for a player who has left goes to the side.
        return (head.players[party] if party in head.departed else party) in (viewer.side, viewer.player)

    def is_shown(units: Force | ReinforcementRow) -> bool:
        return with_hidden or not concealment(units)

    written = (force for force in head.scenario.forces if is_theirs(head.party_named(force.to)))
    placed = [Arrival(head, force) for force in written if force.where and not force.turn and is_shown(force)]
    yield Arrivals("Set-up", placed)
    due = sorted(filter(is_shown, forces_to_come(head)), key=lambda force: force.turn or 0)
    word = capital(head.game.turns.word)
    rows = [Arrival(head, force, f"{word} {force.turn}") for force in due if is_theirs(force.to)]
    yield Arrivals("Still to come", rows)
    for entry in reinforcements_to_come(head):
        if is_theirs(entry.to):
            shown = filter(is_shown, entry.table)
            rows = [Arrival(head, row, capital(describe_totals(row)) if entry.roll else "") for row in shown]
            title = f"Reinforcements {describe_coming(head, entry)}"
            yield Arrivals(title, rows, is_partial=len(rows) < len(entry.table))


def advice_on_links(orders: Mapping[str, Orders]) -> str:
    link = next((each.link for each in orders.values() if each.link), "")
    if not link:
        return ""
    advice = f"The links work only while this laptop is at {urlsplit(link).netloc}."
    others = [reader for reader, own in orders.items() if reader in own.board.players and not own.link]
    return f"{advice} Not invited, and so without one: {listed(others)}." if others else advice
