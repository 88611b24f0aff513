"""The outline's sections, in order. A declared list that is not named here gets a section of its own."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve

from refconsole.engine.model.scenario import Scenario
from refconsole.engine.model.winning import Victory
from refconsole.engine.text.names import as_word, folded
from refconsole.engine.text.words import counted, joined, listed
from refconsole.scenario.declared import declared_at, declared_in
from refconsole.scenario.faults import Place
from refconsole.scenario.house_rules import LIKE
from refconsole.scenario.wording import worded
from refconsole.tui.builder import party_edits
from refconsole.tui.builder.context import Context
from refconsole.tui.builder.dialogs import rules
from refconsole.tui.builder.dialogs.fields import known_words
from refconsole.tui.builder.dialogs.parties import edit_player, edit_targets, edit_team
from refconsole.tui.builder.dialogs.records import add
from refconsole.tui.builder.outline.records import (
    Entry,
    adder,
    budget_of,
    entry_at,
    field_entries,
    list_adder,
    record_entries,
    side_of,
)
from refconsole.tui.builder.rule_values import RuleValues, shown

FIRST_REINFORCEMENT = 2
_PLACED = ("sides", "forces", "features", "reinforcements", "reminders", "victory", "setup", "include")


def entries_of(context: Context) -> list[Entry]:
    return [evolve(entry, section=title) for title, entries in _sections(context) for entry in entries]


def _sections(context: Context) -> Iterator[tuple[str, Iterable[Entry]]]:
    others = {key: each.asked for key, each in declared_in(Scenario).items() if key not in _PLACED}
    yield from (
        ("Scenario", field_entries(context, (key,))) for key, asked in others.items() if not asked.one
    )
    yield "Sides", _sides(context)
    for position, side in enumerate(context.dry_run.state.sides):
        yield f"Forces of {side}", _forces(context, position, side)
    yield "Features", field_entries(context, ("features",))
    yield "Reinforcements and reminders", _schedule(context)
    yield from ((asked.label, field_entries(context, (key,))) for key, asked in others.items() if asked.one)
    yield "Victory", _victory(context)
    yield "Options", _options(context)
    yield "Rules", _rules(context)
    yield "Set-up", field_entries(context, ("setup",))


def _sides(context: Context) -> Iterator[Entry]:
    document, written = context.document, context.written.sides
    for at, side in enumerate(written):
        yield from record_entries(context, ("sides", at))
        for seat, player in enumerate(side.players):
            yield Entry(
                ("sides", at, "players", seat),
                player.name,
                joined("player", player.briefing and "has a briefing"),
                "Enter changes their name, side, budget and private briefing. "
                "Del gives the side their units.",
                partial(edit_player, context, (at, seat)),
                partial(party_edits.without_player, document, at, seat),
                f"{player.name}. What was theirs goes to {side.name}",
                owner=as_word(player.name),
                points=budget_of(player.budget),
                depth=1,
                is_quiet=True,
            )
    words = [as_word(side.name) for side in written]
    for team, members in party_edits.teams_of(written).items():
        yield Entry(
            ("sides", words.index(members[0]), "team"),
            team,
            f"team of {listed(members)}",
            "Enter changes its name and its sides. Del breaks the team up.",
            partial(edit_team, context, team),
            partial(party_edits.without_team, document, team),
            f"the team {team}",
        )
    yield list_adder(context, ("sides",))
    advice = "A player has units of their own, and may have a budget and a private briefing."
    yield adder("Add a player", advice, partial(edit_player, context))
    if len(written) > 2:
        advice = "Sides of one team take separate turns, are friends, and win together."
        yield adder("Add a team", advice, partial(edit_team, context))


def _forces(context: Context, position: int, side: str) -> Iterator[Entry]:
    for at, force in enumerate(context.written.forces):
        if force.turn is None and side_of(context.dry_run, force.to) == side:
            yield from record_entries(context, ("forces", at))
    entry, whole = list_adder(context, ("forces",), to=side), f"all the forces of {side}"
    remove = partial(party_edits.without_forces, context.document, position)
    yield evolve(entry, help=f"{entry.help} Del removes {whole}.", remove=remove, removed=whole, owner=side)


def _schedule(context: Context) -> Iterator[Entry]:
    due = [
        (each.turn, (key, at))
        for key in ("forces", "reinforcements", "reminders")
        for at, each in enumerate(getattr(context.written, key))
        if each.turn
    ]
    for _, place in sorted(due):
        yield from record_entries(context, place)
    advice = worded(
        context.dry_run, "They join by themselves as their $turn begins, and count against the budget."
    )
    yield adder("Add reinforcements", advice, partial(add, context, ("forces",), turn=FIRST_REINFORCEMENT))
    yield list_adder(context, ("reinforcements",))
    yield list_adder(context, ("reminders",))


def _victory(context: Context) -> Iterator[Entry]:
    dry_run, declared = context.dry_run, declared_in(Victory)
    written = dry_run.written.victory
    yield from field_entries(context, ("victory", "terms"))
    ends = [
        f"at {counted(written.points, 'point')}" if written.points else "",
        f"after {dry_run.state.game.turns.word} {written.turns}" if written.turns else "",
        f"without {listed(written.ends_without, 'or')}" if written.ends_without else "",
    ]
    advice = worded(dry_run, declared_at(("victory",)).asked.help)
    in_form = [("victory", key) for key, each in declared.items() if each.is_in_form]
    remove = partial(context.document.without, *in_form)
    yield entry_at(context, ("victory",), "Ends", " or ".join(filter(None, ends)), advice, remove=remove)
    keys = {side: side for side in known_words(dry_run, "side or team")}
    for side, key in (keys | {folded(key): key for key in written.targets}).items():
        place, labels = ("victory", "targets", key), written.targets.get(key, ())
        name, advice = f"Targets of {side}", f"It is a win for {side} when all of these units are lost."
        change = partial(edit_targets, context, side, place, labels)
        yield entry_at(context, place, name, " ".join(labels), advice, change=change, owner=side)
    for key, each in declared.items():
        if not each.is_in_form and key not in ("terms", "targets"):
            yield from field_entries(context, ("victory", key))


def _options(context: Context) -> Iterator[Entry]:
    state = context.dry_run.state
    for option in state.game.options:
        place, now = ("options", option.name), state.option(option.name)
        switch = partial(_switch, context, place, option.values, now)
        advice = f"{option.help} Enter switches: {listed(option.values, 'or')}."
        yield entry_at(
            context, place, option.name, now, advice, change=switch, adjust=switch, adjusts="switch"
        )


def _switch(context: Context, place: Place, values: Sequence[str], now: str, by: int = 1) -> None:
    value = values[(values.index(now) + by) % len(values)]
    context.apply(*context.put(place, value))


def _rules(context: Context) -> Iterator[Entry]:
    values = RuleValues(context.dry_run)
    yield from field_entries(context, ("include",))
    for path in values.changes():
        value = shown(values.changed(path))
        if path[-1] == LIKE:
            name, change = ".".join(path[:-1]), partial(rules.edit_model, context, path[:-1])
            value, advice = f"like {value}", f"{name} starts as a copy of {value}. Del removes it."
        else:
            name, change = ".".join(path), partial(rules.edit_rule, context, path)
            value = f"{value} ({values.origin(path)})"
            advice = f"{name} is {value}. Del takes the change back."
        yield Entry(("rules", *path), name, value, advice, change, partial(rules.without_rule, context, path))
    advice = "Any figure of the game's data, for this scenario alone."
    yield adder("Change a rule", advice, partial(rules.pick_rule, context))
    advice = "A new type of unit, or another entry of the game's data, that starts as a copy."
    yield adder("Make a new type like another", advice, partial(rules.pick_model, context))
