"""The records of a scenario that say what scores, and how the game ends and is won."""

from typing import Annotated, Literal

from msgspec import Meta, field

from refconsole.engine import limits
from refconsole.engine.model.asked import Asked, ScenarioRecord, Turn

SignedPoints = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
When = Literal["exits", "destroyed", "damaged", "survives", "held", "awarded"]


class PointsUntil(ScenarioRecord, frozen=True, kw_only=True):
    until: Turn | None = None
    points: SignedPoints


class Objective(ScenarioRecord, frozen=True, kw_only=True):
    name: Annotated[
        str, Asked("Name", "What the scores call it. You also type this name in the award command.")
    ]
    text: Annotated[str, Asked("Text", "What the players are told.")] = ""
    owner: Annotated[
        str,
        Asked(
            "For",
            "The side, team or player who scores.",
            "side, team or player",
            only_if=lambda typed: not typed["deck"],
            start="",
        ),
    ] = field(default="", name="for")
    when: Annotated[When, Asked("When", "What earns the points.", start="destroyed")]
    units: Annotated[
        tuple[str, ...],
        Asked(
            "Units",
            "Which units or features count. Give labels, ranges or types.",
            "things",
            only_if=lambda typed: typed["when"] != "awarded",
        ),
    ] = ()
    via: Annotated[
        str | None,
        Asked(
            "Via",
            "The edge to leave by, such as west. Blank for any.",
            only_if=lambda typed: typed["when"] == "exits",
        ),
    ] = None
    every_turn: Annotated[
        bool,
        Asked(
            "Every $turn",
            "Score as each of the owner's ${turn}s ends. Otherwise it scores once, as the game ends.",
            only_if=lambda typed: typed["when"] == "held",
        ),
    ] = False
    points: Annotated[
        SignedPoints | Annotated[tuple[PointsUntil, ...], Meta(min_length=1, max_length=limits.ROWS)],
        Asked(
            "Points",
            "One number, or several by $turn. Such as: 8 until 4, 5 until 6, 3. They may be negative.",
            "points",
            start=1,
        ),
    ]
    secret: Annotated[
        bool, Asked("Secret", "Only its owner and the referee know it. It is revealed as the game ends.")
    ] = False
    deck: Annotated[
        str | None,
        Asked("Deck", "Makes it a secret card of this deck, and nobody's until you deal it.", "word"),
    ] = None

    def points_in(self, turn: int) -> int:
        if isinstance(self.points, int):
            return self.points
        return next((row.points for row in self.points if turn <= (row.until or turn)), 0)


class Margin(ScenarioRecord, frozen=True, kw_only=True):
    lead: Annotated[
        SignedPoints | None,
        Asked("Lead", "The least lead for $first. It may be negative. Blank for any other score."),
    ] = None
    result: Annotated[str, Asked("Result", "What the result is called. Such as: marginal victory.")]
    winner: Annotated[
        str | None, Asked("Winner", "The side or team that wins. Blank for a draw.", "side or team")
    ] = None


class Victory(ScenarioRecord, frozen=True):
    terms: Annotated[
        str,
        Asked(
            "Terms",
            "The conditions in your own words. Players see them with the briefing.",
            "prose",
            alone=True,
        ),
    ] = ""
    points: Annotated[
        Annotated[int, Meta(ge=1, le=limits.NUMBER)] | None,
        Asked("Points", "The first side to score this many wins. Blank for no such goal."),
    ] = None
    turns: Annotated[
        Turn | None, Asked("Last $turn", "After this $turn, points decide. Blank for no limit.")
    ] = None
    targets: Annotated[
        dict[str, tuple[str, ...]],
        Asked("Targets", "For a side, the units whose loss wins it the game.", "side or team", alone=True),
    ] = field(default_factory=dict)
    ends_without: Annotated[
        tuple[str, ...],
        Asked(
            "Ends without",
            "Sides that the game needs. It ends when one of them has no unit in play, and none to come.",
            "side or team",
        ),
    ] = ()
    margins: Annotated[
        tuple[Margin, ...],
        Meta(max_length=limits.ROWS),
        Asked("Margins", "Names the result by the lead of $first when the game ends.", one="a margin"),
    ] = ()
    worth: Annotated[
        dict[str, Annotated[int, Meta(ge=0, le=limits.NUMBER)]],
        Meta(max_length=limits.ROWS),
        Asked(
            "Worth",
            "Ranking points for a result, over many games. A win is usually 3. Such as: narrow victory = 2.",
            "worth",
        ),
    ] = field(default_factory=dict)
