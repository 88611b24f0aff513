"""The printed pages in order: the table's, each player's, the rules, and tags for the bases."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from types import MappingProxyType

from markupsafe import Markup

from refconsole.engine.board.state import State
from refconsole.engine.model.log import Mark
from refconsole.engine.model.shown import Reference
from refconsole.engine.rules.features import type_of
from refconsole.engine.rules.schedule import (
    forces_to_come,
    last_turn,
    next_due,
    reinforcements_to_come,
    reminders_of,
)
from refconsole.engine.rules.victory import victory_terms
from refconsole.engine.text.words import listed
from refconsole.engine.views.briefing import describe_reinforcement, describe_reminder, table_pages
from refconsole.engine.views.reminders import for_players
from refconsole.engine.views.roster import side_colors
from refconsole.engine.views.score import describe_objective
from refconsole.play.view import GameView
from refconsole.system.qr_code import qr_as_svg
from refconsole.web.cards import aims, cards_of, parties_by_side, unit_cards
from refconsole.web.sheets.fitting import is_crowded, reference_size, tag_size
from refconsole.web.sheets.orders import Orders
from refconsole.web.sheets.tick_boxes import counted_ticks, track_ticks
from refconsole.web.templating import render

LATEST_NOTES = 20
_ROWS_OF_A_LINK = 5
_USUAL_TURNS, _MOST_TURNS = 10, 15


class _Force:
    """One owner's page."""

    def __init__(
        self, view: GameView, owner: str, side: str, orders: Orders | None, topics: set[str]
    ) -> None:
        """`topics` are on the shared page of rules. The owner's reserves may need further ones."""
        self.owner, self.side, self.orders = owner, side, orders
        # Even the referee's copy shows each page as its owner sees it, so that it can be handed over.
        self.board = board = orders.board if orders and view.viewer.is_referee else view.state
        self.units, self.limits = unit_cards(board, owner), list(_limits(board, side, owner))
        features = cards_of(board, board.features)
        self.hidden_features = [card for card in features if card.hidden and card.side == side]
        self.reserves = cards_of(orders.reserves.board, orders.reserves.cues) if orders else []
        self.further_rules = _further_rules(orders, topics) if orders and self.reserves else []

    @property
    def is_crowded(self) -> bool:
        orders, rows = self.orders, len(self.hidden_features)
        prose = [victory_terms(self.board), *self.limits]
        if orders:
            prose += [*(text for _, text in orders.briefings), *(aim.text + aim.terms for aim in orders.aims)]
            rows += sum(len(each.rows) + 1 for each in orders.arrivals)
            rows += _ROWS_OF_A_LINK if orders.link else 0
        # Four rows more, for the headings and the key.
        return is_crowded(prose, rows + 4, [card for card in self.units if not card.gone])

    @property
    def is_private(self) -> bool:
        has_hidden = any(card.hidden for card in (*self.units, *self.hidden_features))
        return has_hidden or bool(self.orders and self.orders.are_private)

    @property
    def points(self) -> Fraction:
        """With the owner's secret points, on a page that nobody else gets."""
        return (self.orders.board if self.orders and self.is_private else self.board).points[self.owner]


def sheets(view: GameView, orders: Mapping[str, Orders] = MappingProxyType({})) -> tuple[str, str]:
    """The pages that all may read, and the private ones if there are any. The referee's copy is in one piece.

    `orders` is keyed by reader; without it, the pages hold only what is in the view.
    """
    state = view.state
    # The players' copy must not tell what kinds of unit are to come.
    reserves = next((own.reserves for own in orders.values() if view.viewer.is_referee), None)
    references = state.game.references(reserves.board if reserves else state, in_play_only=True)
    public_aims = [aim for aim in aims(state) if not aim.secret]
    notes = [each for step in view.line for each in view.sentences(step) if each.mark == Mark.NOTE]
    all_features = cards_of(state, state.features)
    features = [card for card in all_features if not (card.hidden and card.side)]
    forces = list(_forces(view, orders, {each.topic for each in references}))
    on_the_table = [*(card for force in forces for card in force.units), *all_features]
    forces_due = sorted(forces_to_come(state), key=lambda force: force.turn or 0)
    tables_due = [
        (state.name_of(entry.to), describe_reinforcement(state, entry))
        for entry in reinforcements_to_come(state)
    ]
    reminders_due = [
        describe_reminder(state, each)
        for each in sorted(reminders_of(state), key=lambda each: each.turn)
        if next_due(each, state.turn) and view.viewer.is_referee
    ]
    prose = [
        state.scenario.briefing,
        victory_terms(state),
        *(aim.text + aim.terms for aim in public_aims),
        *(table for _, table in tables_due),
        *reminders_due,
        *(each.text for each in notes[-LATEST_NOTES:]),
    ]
    # Eight rows more, for the headings and for how the game stands.
    rows = 8 + len(state.points) + len(forces_due) + len(features) // 2
    pages = partial(
        render,
        "sheets.html",
        table_is_crowded=is_crowded(prose, rows),
        turns=_turns_to_tally(state),
        state=state,
        with_secrets=view.viewer.is_referee,
        now=view.heading,
        hues=side_colors(state),
        players=parties_by_side(state, state.players),
        groups=state.game.views.groups(state),
        reminders=for_players(state.game.views.reminders(state)) if state.units else (),
        notes=notes[-LATEST_NOTES:],
        aims=public_aims,
        features=features,
        is_held_scored=any(each.when == "held" for each in state.scenario.objectives),
        damageable={label for label in state.features if type_of(state, label).can_be_damaged},
        forces_due=forces_due,
        tables_due=tables_due,
        reminders_due=reminders_due,
        tables=list(table_pages(state)),
        undealt=[
            (each, describe_objective(state, each)) for each in state.scenario.objectives if not each.owner
        ],
        forces=forces,
        tagged=[card for card in on_the_table if not card.gone],
        references=references,
        reference_size=reference_size(references),
        track_ticks=track_ticks,
        counted_ticks=counted_ticks,
        tag_size=tag_size,
        qr_code=lambda link: Markup(qr_as_svg(link)),
    )
    if view.viewer.is_referee or not any(force.is_private or force.reserves for force in forces):
        return pages(with_shared=True, with_private=True), ""
    return pages(with_shared=True, with_private=False), pages(with_shared=False, with_private=True)


def _turns_to_tally(state: State) -> range:
    """Return the turns that get a column in the score table: up to the last turn, if the page has room."""
    ahead = (last_turn(state) or 0) - state.turn + 1
    return range(state.turn, state.turn + (min(ahead, _MOST_TURNS) if ahead > 0 else _USUAL_TURNS))


def _forces(view: GameView, orders: Mapping[str, Orders], topics: set[str]) -> Iterator[_Force]:
    """Yield a page for each player, and for each side that has no players or has units without one."""
    state = view.state
    holders = {unit.player or unit.side for unit in (state.units | state.unknown).values()}
    holders |= {owner for owner, own in orders.items() if own.reserves.cues}
    for side, players in parties_by_side(state, state.players).items():
        seated = [player for player in players if player in holders or player not in state.departed]
        for owner in (*seated, *([side] if side in holders or not seated else [])):
            yield _Force(view, owner, side, orders.get(owner), topics)


def _further_rules(own: Orders, topics: set[str]) -> list[Reference]:
    board = own.board.copy()
    board.units = {label: own.reserves.board.units[label] for label in own.reserves.cues}
    return [each for each in board.game.references(board, in_play_only=True) if each.topic not in topics]


def _limits(state: State, side: str, owner: str) -> Iterator[str]:
    """The budgets that bind an owner, the units that it may add, and the kills that count."""

    def names(codes: Iterable[str]) -> str:
        return listed(state.unit_types[code].name if code in state.unit_types else code for code in codes)

    for party in dict.fromkeys([owner, side]):
        if (budget := state.budget_of(party)) is not None:
            yield f"Budget{'' if party == owner else f' for all of {side}'}: {budget} points."
    written = state.written_side(side)
    if written.allowed:
        yield f"Choose only from: {names(written.allowed)}."
    if written.kills is not None:
        yield (
            f"Only these kills score: {names(written.kills)}." if written.kills else "Kills score no points."
        )
