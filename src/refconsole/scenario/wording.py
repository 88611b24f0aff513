"""The records of a scenario in a few words, for the builder and for a force list's contents."""

from contextlib import suppress
from string import Template

from refconsole.engine.fact import spell_value
from refconsole.engine.model.scenario import (
    FeatureEntry,
    Force,
    ReinforcementRow,
    concealment,
)
from refconsole.engine.model.winning import Margin, Objective
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import feature_code
from refconsole.engine.text.label_lists import as_ranges
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import capital, counted, joined
from refconsole.engine.views.score import describe_objective
from refconsole.scenario.dry_run import DryRun


def one_line(text: str) -> str:
    return " ".join(text[:400].split())


def worded(dry_run: DryRun, text: str) -> str:
    """Fill a declared label or help with this scenario's words."""
    state = dry_run.state
    filled = Template(text).substitute(
        turn=state.game.turns.word, members=state.unit_words.members_fact, first=_first_party(dry_run)
    )
    return capital(filled.strip())


def type_name(dry_run: DryRun, entry: Force | ReinforcementRow | FeatureEntry) -> str | None:
    """Return the name of the entry's type, or None if the game has no such type."""
    if not isinstance(entry, FeatureEntry):
        return dry_run.names.by_code.get(dry_run.names.code(entry.type) or "")
    with suppress(Refusal):
        return capital(dry_run.state.feature_types[feature_code(dry_run.state, entry.type)].name)
    return None


def owner_name(dry_run: DryRun, written: str) -> str:
    """A player's name as it is shown, though the file may give it as one word."""
    return dry_run.state.shown_names.get(as_word(written), written)


def amount(dry_run: DryRun, units: Force | ReinforcementRow) -> str:
    return f"{dry_run.names.words.amount(units.count, units.total)} {type_name(dry_run, units) or units.type}"


def particulars(units: Force | ReinforcementRow) -> str:
    facts = (f"{fact} {spell_value(value)}" for fact, value in units.facts.items())
    return joined(units.name, concealment(units), *facts, units.where)


def scoring(dry_run: DryRun, objective: Objective) -> str:
    """Who scores, and then what the players are told of it."""
    owner = owner_name(dry_run, objective.owner) or f"a card of {objective.deck}"
    return f"{owner}: {describe_objective(dry_run.state, objective)}"


def reach(dry_run: DryRun, margin: Margin) -> str:
    """The scores that a margin stands for."""
    first = _first_party(dry_run)
    if margin.lead is None:
        return "Any other score"
    if margin.lead < 0:
        return f"{first} behind by {-margin.lead} or less"
    return f"{first} ahead by {margin.lead} or more" if margin.lead else f"{first} level or ahead"


def _first_party(dry_run: DryRun) -> str:
    """The side or the team whose lead the margins measure."""
    first = dry_run.written.sides[0]
    return first.team or first.name


def placed(dry_run: DryRun, number: int) -> tuple[str, str]:
    """The labels and the cost of the force at a position. Either may be empty."""
    labels = dry_run.labels.get(number, [])
    return " ".join(as_ranges(labels)), counted(cost, "point") if (cost := dry_run.cost(labels)) else ""
