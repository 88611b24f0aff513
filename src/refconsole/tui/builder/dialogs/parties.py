"""The forms for players, teams and targets, which have no record of their own in a list of the file."""

from collections.abc import Sequence

from msgspec import NODEFAULT
from msgspec.structs import replace

from refconsole.engine.model.scenario import Player
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.label_lists import as_ranges
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import advice, listed, quoted
from refconsole.scenario.declared import value_at
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.faults import Place
from refconsole.tui.builder import party_edits
from refconsole.tui.builder.context import Context, Edit
from refconsole.tui.builder.dialogs.fields import fields_of, split_words, unused_of
from refconsole.tui.builder.party_edits import teams_of
from refconsole.tui.widgets.form_dialog import ValueField, Values


def edit_player(context: Context, seat: tuple[int, int] | None = None) -> None:
    """`seat` is the position of the side, and of the player in it. Without it, the player is new."""
    dry_run = context.dry_run
    sides, words = dry_run.written.sides, dry_run.state.sides
    old = sides[seat[0]].players[seat[1]] if seat else Player("")

    def put(values: Values) -> Edit:
        side = words.index(values.pop("Side"))
        at = seat[1] if seat and seat[0] == side else len(sides[side].seats)
        player = replace(old, **values | {"name": " ".join(values["name"].split())})
        return party_edits.with_player(context.document, seat, side, player), ("sides", side, "players", at)

    def outcome(trial: DryRun, place: Place) -> str:
        name = trial.written.sides[int(place[1])].player_names[int(place[3])]
        return f"In play you type {as_word(name)}."

    has_points = old.budget is not None or dry_run.state.game.units.has_points
    fields = [field for field in fields_of(context, old) if has_points or field.key != "budget"]
    help = "The side they play for. Their units move with them."
    fields.insert(1, ValueField("Side", words[seat[0] if seat else 0], help, words))
    context.ask("Player", fields, put, outcome)


def edit_team(context: Context, old: str = "") -> None:
    sides = context.written.sides
    words = [as_word(side.name) for side in sides]

    def put(values: Values) -> Edit:
        members = list(map(as_word, split_words(values["Sides"])))
        if not members:
            raise Refusal("Name the sides that are in it.")
        for name in members:
            if name not in words:
                raise Refusal(f"There is no side {quoted(name)}. {advice(name, words)}")
        name = as_word(values["Name"]) or values["Name"]
        text = party_edits.with_team(context.document, old, name, members)
        return text, ("sides", min(map(words.index, members)), "team")

    def outcome(trial: DryRun, place: Place) -> str:
        team = value_at(trial.written, place)
        return f"The team {team} is {listed(teams_of(trial.written.sides)[as_word(team)])}."

    help = "One word. A new name is also put wherever the scenario names the team."
    fields = [ValueField("Name", old, help, blank=NODEFAULT)]
    help = "The sides in the team. They take separate turns, and win together."
    fields.append(ValueField("Sides", ", ".join(teams_of(sides).get(old, ())), help, offer=unused_of(words)))
    context.ask("Team", fields, put, outcome)


def edit_targets(context: Context, side: str, place: Place, old: Sequence[str]) -> None:
    """`side` may be a team. The key in `place` spells it as the file does."""
    state = context.dry_run.state
    units = state.things

    def put(values: Values) -> Edit:
        return context.put(place, split_words(values["Targets"]) or None)

    def outcome(trial: DryRun, place: Place) -> str:
        labels = trial.scenario.victory.targets.get(side, ())
        names = [f"{label} ({units[label].name})" if label in units else label for label in labels]
        return f"{side} can win by the loss of {listed(names, most=4)}." if names else ""

    camp = state.camp_of(side)
    foes = " ".join(
        as_ranges(label for label, unit in units.items() if state.camp_of(unit.side or "") != camp)
    )
    help = f"Labels or ranges, out of: {foes}" if foes else "Labels. Add the other side's forces first."
    context.ask(f"Targets of {side}", [ValueField("Targets", " ".join(old), help)], put, outcome)
