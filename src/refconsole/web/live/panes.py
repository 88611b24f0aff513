"""The blocks of the live pages, pane by pane. Some are shared, and some are a seat's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from attrs import evolve, frozen
from markupsafe import Markup

from refconsole.engine import limits
from refconsole.engine.model.log import LogEntry
from refconsole.engine.model.shown import Group
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.schedule import last_turn
from refconsole.engine.rules.score import camps
from refconsole.engine.views.briefing import private_briefings
from refconsole.engine.views.roster import NEUTRAL, side_colors
from refconsole.play.scoreboard import Scoreboard, Standings
from refconsole.play.seats.asked import asked_of, handle_of
from refconsole.play.seats.cue import cue_for, way_to_pass
from refconsole.play.seats.declarations import Declarations
from refconsole.play.seats.done import who_is_done
from refconsole.play.seats.form import PhoneForm
from refconsole.play.seats.holds import foreseen, turn_of, with_referee
from refconsole.play.seats.outcomes import recent_outcomes
from refconsole.play.seats.queue import queue_of
from refconsole.play.seats.seat import Seat
from refconsole.play.view import GameView
from refconsole.web.cards import Card, aims, cards_of, parties_by_side, unit_cards
from refconsole.web.live.snapshot import Blocks, keyed
from refconsole.web.templating import drawn, macros

_LATEST_OUTCOMES = limits.OPEN_DECLARATIONS
"""As many outcomes as the referee can approve at once, so that a player misses none."""
LOG_SENTENCES = 250
"""How far back the page's log goes."""


@frozen
class Board:
    """The part of the page that is shared by all viewers from whom the same things are hidden."""

    panes: dict[str, Blocks]
    cards: Sequence[Card]
    """The units' cards, in turn order if units take turns. Units that are gone come last."""

    @classmethod
    def of(cls, view: GameView) -> "Board":
        state, blocks = view.state, macros("live_blocks.html")
        units, hue_of = {card.row.label: card for card in unit_cards(state)}, side_colors(state)
        places = {label: place for place, label in enumerate(view.featured)}
        ordered = sorted(
            units.values(), key=lambda card: (card.gone, places.get(card.row.label, len(places)))
        )
        scores = blocks.scores(Standings(state))
        panes = {
            "heading": [blocks.heading(state, view.heading, hue_of, camps(state), last_turn(state))],
            "news": [blocks.news(state, view.reminders), *([scores] if state.result else [])],
            "featured": [drawn(blocks.card, card) for card in ordered if card.featured and not card.gone],
            "roster": [
                _group(group, tuple(units[label] for label in group.labels), hue_of.get(group.side, NEUTRAL))
                for group in state.game.views.groups(state)
                if group.labels
            ],
            "features": [blocks.features(cards_of(state, state.features))],
            "log": [drawn(blocks.step, sentences) for sentences in _latest_log(view)],
            "scores": [blocks.result(state), scores, blocks.objectives(aims(state)), blocks.briefing(state)],
        }
        return cls(keyed(panes), ordered)


def common_panes(view: GameView, board: Board) -> dict[str, Blocks]:
    """Render the panes of the common link, where anyone can look at any player's units."""
    state, blocks = view.state, macros("live_blocks.html")
    ready = Counter(
        owner for card in board.cards if card.row.tone == "ready" for owner in (card.side, card.player)
    )
    owners = blocks.owners(parties_by_side(state, state.seated), side_colors(state), state, ready)
    return keyed({"owners": [owners], "units": _in_full(board.cards)})


def seat_panes(seat: Seat, board: Board) -> dict[str, Blocks]:
    own = [card for card in board.cards if card.player == seat.player and card.featured and not card.gone]
    secret_aims = [aim for aim in aims(seat.state) if aim.secret]
    orders = macros("seat_blocks.html").orders(list(private_briefings(seat.state)), secret_aims)
    return keyed({"units": _in_full(own), "orders": [orders]})


def _in_full(cards: Sequence[Card]) -> list[Markup]:
    macro = macros("live_blocks.html").card
    return [drawn(macro, card, in_full=True) for card in cards]


def tray_panes(declarations: Declarations, seat: Seat, board: Board, news: str) -> dict[str, Blocks]:
    """Render what can change between steps: a seat's declarations, its questions and its cue."""
    seating, blocks = declarations.seating, macros("seat_blocks.html")
    outcomes, asked = recent_outcomes(seating, seat, _LATEST_OUTCOMES), asked_of(seating, seat)
    notes = defaultdict[str, list[Markup]](list)
    for outcome in outcomes:
        entries = () if outcome.step is None else seat.view.digest(outcome.step)
        # Passing the turn needs no note, since the cue shows that it has passed.
        if outcome.step is None or any(entry.sign not in ("quiet", "turn") for entry in entries):
            notes[outcome.status].append(blocks.outcome(outcome, handle_of(seat, outcome.receipt), entries))
    tray = [*notes["done"], *notes["refused"]]
    if notes["waiting"]:
        tray.append(blocks.waiting(notes["waiting"]))
    if queue := list(queue_of(declarations, seat)) if seat.is_deputy else []:
        tray.append(blocks.to_approve(queue[0], seat.state.name_of(queue[0].player), len(queue)))
    tray += map(blocks.asked, asked[:1])

    hand = _hand(declarations, seat, board)
    ready = sum(card.row.tone == "ready" and card.player == seat.player for card, _ in hand)
    passing, is_done = way_to_pass(declarations, seat), who_is_done(seating).get(seat.player)
    cue = cue_for(declarations, seat, asked, outcomes, ready, passing, len(queue))
    hue_of, turn = side_colors(seat.state), turn_of(seat.state)
    panes = {
        "cue": [blocks.cue(cue, news)],
        "you": [blocks.you(seat, hue_of, ready, bool(hand), is_done, turn, passing)],
        "hand": [drawn(blocks.tile, card, must_wait) for card, must_wait in hand],
        # The tray is reversed so that its first note is lowest, nearest the thumb.
        "tray": reversed(tray),
    }
    return keyed(panes)


def _hand(declarations: Declarations, seat: Seat, board: Board) -> list[tuple[Card, bool]]:
    """The units that a seat commands, each with whether it must wait. Ready ones come first."""
    state, hand = seat.state, []
    known = (card for card in board.cards if card.row.label in state.units)
    cards = [card for card in known if seat.commands(card.row.label) and not card.gone]
    open_now, _ = declarations.holding([card.row.label for card in cards])
    declared = {*with_referee(declarations.play), *(label for each in open_now for label in each.actors)}
    _, spare = foreseen(state, open_now, declarations.play)
    # A unit keeps its place while it waits, so that the tiles do not move under a thumb.
    for card in sorted(cards, key=lambda card: (card.player != seat.player, card.row.tone != "ready")):
        row = state.game.views.in_words(state, card.row)
        if row.label in spare:
            row = evolve(row, status="has more to fire")
        elif row.label in declared:
            row = evolve(row, status="waiting", tone="warning")
        hand.append((evolve(card, row=row), row.label in declared - spare))
    return hand


def scoreboard_panes(board: Scoreboard, clock: str) -> dict[str, Blocks]:
    blocks = macros("scoreboard_blocks.html")
    panes = {
        "now": [blocks.now(board, clock)],
        "scores": [blocks.score(each, len(board.scores)) for each in board.scores],
        "players": [blocks.players(board)],
        "gauges": [blocks.gauge(each, len(board.gauges)) for each in board.gauges if not board.result],
        "latest": [blocks.latest(text) for text in board.latest if not board.result],
    }
    return keyed(panes)


@lru_cache(maxsize=limits.PLAYERS)
def _group(group: Group, units: tuple[Card, ...], hue: str) -> Markup:
    blocks = macros("live_blocks.html")
    lines = Markup("\n").join(blocks.line(unit.row, unit.hidden) for unit in units if not unit.gone)
    return Markup(blocks.group(group, lines, [unit.row for unit in units if unit.gone], hue))


def _latest_log(view: GameView) -> Iterator[tuple[LogEntry, ...]]:
    """Yield the steps, newest first. They have no numbers, since a gap would give away a hidden step."""
    room = LOG_SENTENCES
    for step in reversed(view.line):
        if sentences := tuple(view.sentences(step)[-room:]):
            yield sentences
            room -= len(sentences)
            if not room:
                return


def form_page(seat: Seat, form: PhoneForm) -> str:
    trial, waits, error = None, False, ""
    try:
        trial, waits = form.preview() or (None, False)
    except Refusal as refusal:
        error = refusal.text(usage=False)
    (card,) = cards_of(seat.state, [form.filling.unit])
    row = seat.state.game.views.in_words(seat.state, card.row)
    turn = turn_of(seat.state, trial.attempt.action.actors(seat.state)) if trial else ""
    return str(macros("seat_form.html").form(seat, form, card, row, trial, turn, waits, error))
