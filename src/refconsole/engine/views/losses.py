"""This module adds up the losses that one unit takes in one step, for the log's digest."""

from collections.abc import Sequence

from refconsole.engine.text.words import listed
from refconsole.engine.views.phrases import Reading


def total_loss(losses: Sequence[Reading]) -> str:
    """Such as `a1 loses 8 points, 26 left; move drops to 2`."""
    if len(losses) == 1:
        return losses[0].outcome
    by_noun: dict[str, list[Reading]] = {}
    for loss in losses:
        by_noun.setdefault(_singular(loss["noun"]), []).append(loss)
    lost = listed(_amount(alike) for alike in by_noun.values())
    left = f", {losses[-1]['left']} left" if len(by_noun) == 1 else ""
    # Of the clauses that begin alike, only the last is still true.
    clauses = {clause.split()[0]: clause for loss in losses for clause in loss["more"].split("; ") if clause}
    return "; ".join([f"{losses[0]['unit']} loses {lost}{left}", *clauses.values()])


def _amount(losses: Sequence[Reading]) -> str:
    noun = max(losses, key=lambda loss: int(loss["count"]))["noun"]
    total = sum(int(loss["count"]) for loss in losses)
    if total == len(losses) > 1 and not noun.isupper():
        noun = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{total} {noun}"


def _singular(noun: str) -> str:
    return f"{noun[:-3]}y" if noun.endswith("ries") else noun.removesuffix("s")
