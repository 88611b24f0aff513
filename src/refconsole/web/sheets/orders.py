"""Orders are what one player or side is told on their own printed page, and on no other."""

from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from attrs import frozen

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import Force, Reinforcement, ReinforcementRow, concealment
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.objectives import belongs_to
from refconsole.engine.rules.schedule import describe_units, forces_to_come, reinforcements_to_come
from refconsole.engine.text.words import capital, listed
from refconsole.engine.views.briefing import describe_when, private_briefings
from refconsole.engine.views.viewer import Viewer
from refconsole.host.phones.invitations import link_of
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.view import GameView
from refconsole.web.scores import Aim, aims
from refconsole.web.sheets.reserves import Reserves, reserves_of, roll_for


@frozen(kw_only=True)
class Arrival:
    cue: str
    """The turn or the roll that brings it, if it needs one."""
    units: str
    where: str
    hidden: str


@frozen(kw_only=True)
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

    placed = (
        force
        for force in head.scenario.forces
        if force.where and not force.turn and is_theirs(head.party_named(force.to))
    )
    yield Arrivals(title="Set-up", rows=[_arrival(head, "", force) for force in placed if is_shown(force)])
    due = sorted(filter(is_shown, forces_to_come(head)), key=lambda force: force.turn or 0)
    word = capital(head.game.turns.word)
    yield Arrivals(
        title="Still to come",
        rows=[_arrival(head, f"{word} {force.turn}", force) for force in due if is_theirs(force.to)],
    )
    for entry in reinforcements_to_come(head):
        if is_theirs(entry.to):
            rows = [_arrival(head, roll_for(entry, row), row) for row in entry.table if is_shown(row)]
            yield Arrivals(title=_title(head, entry), rows=rows, is_partial=len(rows) < len(entry.table))


def _arrival(state: State, cue: str, units: Force | ReinforcementRow) -> Arrival:
    # A unit with a name of its own needs its type beside it.
    asides = [str(state.unit_types.get(units.type, units.type)) if units.name else "", units.label]
    aside = ", ".join(filter(None, asides))
    named = describe_units(state, units) + (f" ({aside})" if aside else "")
    return Arrival(cue=cue, units=named, where=units.where, hidden=concealment(units))


def _title(state: State, entry: Reinforcement) -> str:
    terms = describe_when(state, entry), entry.where, entry.roll and f"roll {entry.roll}"
    return f"Reinforcements {', '.join(filter(None, terms))}"


def advice_on_links(orders: Mapping[str, Orders]) -> str:
    link = next((each.link for each in orders.values() if each.link), "")
    if not link:
        return ""
    advice = f"The links work only while this laptop is at {urlsplit(link).netloc}."
    others = [reader for reader, own in orders.items() if reader in own.board.players and not own.link]
    return f"{advice} Not invited, and so without one: {listed(others)}." if others else advice
