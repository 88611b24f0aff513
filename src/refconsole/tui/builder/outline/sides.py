"""The outline's sides, players and teams."""

from collections.abc import Iterator
from functools import partial

from refconsole.engine.model.scenario import Side
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import listed
from refconsole.tui.builder import party_edits
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.dialogs.sides import edit_player, edit_side, edit_team
from refconsole.tui.builder.outline.entry import Entry, adder, joined

_SECTION = "Sides"


def sides(context: Context) -> Iterator[Entry]:
    document = context.document
    written = document.dry_run.written.sides
    for at, side in enumerate(written):
        yield from _side(context, at, side)
    words = [as_word(side.name) for side in written]
    for team, members in party_edits.teams_of(written).items():
        yield Entry(
            _SECTION,
            ("sides", words.index(members[0]), "team"),
            team,
            f"team of {listed(members)}",
            "Enter changes its name and its sides. Del breaks the team up.",
            partial(edit_team, context, team),
            partial(party_edits.without_team, document, team),
            f"the team {team}",
        )
    yield adder(
        _SECTION, "Add a side", "Sides play in the order listed.", partial(edit_side, context, len(written))
    )
    advice = "A player has units of their own, and may have a budget and a private briefing."
    yield adder(_SECTION, "Add a player", advice, partial(edit_player, context))
    if len(written) > 2:
        advice = "Sides of one team take separate turns, are friends, and win together."
        yield adder(_SECTION, "Add a team", advice, partial(edit_team, context))


def _side(context: Context, at: int, side: Side) -> Iterator[Entry]:
    document, word = context.document, context.document.dry_run.state.sides[at]
    kills = None if side.kills is None else f"scores for {' '.join(side.kills) or 'no kills'}"
    yield Entry(
        _SECTION,
        ("sides", at),
        side.name,
        joined(side.color, side.team and f"in {side.team}", kills, side.briefing and "has a briefing")
        or "side",
        "Enter changes its name, players, budget, color, team, kills and private briefing. "
        "Del removes it, with all that names it.",
        partial(edit_side, context, at),
        partial(party_edits.without_side, document, at),
        f"{side.name}, with its forces and all that names it",
        owner=word,
        points=_budget(side.budget),
    )
    for seat, player in enumerate(side.players):
        yield Entry(
            _SECTION,
            ("sides", at, "players", seat),
            player.name,
            joined("player", player.briefing and "has a briefing"),
            "Enter changes their name, side, budget and private briefing. Del gives the side their units.",
            partial(edit_player, context, (at, seat)),
            partial(party_edits.without_player, document, at, seat),
            f"{player.name}. What was theirs goes to {side.name}",
            owner=as_word(player.name),
            points=_budget(player.budget),
            depth=1,
            is_quiet=True,
        )


def _budget(budget: int | None) -> str:
    return "" if budget is None else f"budget {budget}"
