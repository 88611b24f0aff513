"""The dialogs for all but forces: words, sides, reminders, options and victory."""

import re

from msgspec.structs import replace

from refconsole.engine.labels import as_ranges, folded
from refconsole.engine.refusal import Refusal
from refconsole.engine.scenario import Reminder, Side
from refconsole.engine.words import capital, listed, whole_number
from refconsole.store.scenario_reading import PROSE_LENGTH
from refconsole.store.seating import as_word
from refconsole.tui.builder import edits
from refconsole.tui.builder.bench import Bench, optional_number
from refconsole.tui.builder.document import NEW_TITLE
from refconsole.tui.builder.form import YES_NO, Field, Form, Values
from refconsole.tui.builder.prose import ProseBox


def edit_title(bench: Bench) -> None:
    def accept(values: Values) -> None:
        bench.apply(edits.with_fields(bench.document, title=values["Title"]), ("title",))

    title = bench.document.rehearsal.written.title
    field = Field("Title", "" if title == NEW_TITLE else title, "Shown in the lists and on every page.")
    bench.open(Form("Title", [field], accept))


def edit_briefing(bench: Bench) -> None:
    def accept(text: str) -> None:
        bench.apply(edits.with_fields(bench.document, briefing=text), ("briefing",))

    note = "Players see this. Its first sentence describes the scenario in the lists."
    bench.open(ProseBox("Briefing", bench.document.rehearsal.written.briefing, note, accept, PROSE_LENGTH))


def edit_terms(bench: Bench) -> None:
    def accept(text: str) -> None:
        bench.apply(edits.with_victory(bench.document, terms=text), ("victory", "terms"))

    terms = bench.document.rehearsal.written.victory.terms
    bench.open(ProseBox("Victory terms", terms, "Players see this with the briefing.", accept, PROSE_LENGTH))


def edit_side(bench: Bench, at: int) -> None:
    sides = bench.document.rehearsal.written.sides
    old = sides[at] if at < len(sides) else Side("")
    spellings = {as_word(name): name for name in (old.name, *old.players)}

    def word(typed: str) -> str:
        return spellings.get(as_word(typed)) or as_word(typed) or typed

    def side_of(values: Values) -> Side:
        if not values["Name"]:
            raise Refusal("Give the side a name.")
        typed = values["Players"]
        names = re.split("[,;]", typed) if re.search("[,;]", typed) else typed.split()
        players = tuple(word(name) for name in names if name.strip())
        return Side(word(values["Name"]), players, optional_number(values["Budget"], "the budget", 0))

    def accept(values: Values) -> None:
        side = side_of(values)
        others = {
            folded(name): each for each in sides if each is not old for name in (each.name, *each.players)
        }
        for name in (side.name, *side.players):
            if folded(name) in others:
                raise Refusal(f"{name} is already used by {others[folded(name)].name}. Pick another name.")
        bench.apply(edits.with_side(bench.document, at, side), ("sides", at))

    def preview(values: Values) -> str:
        side = side_of(values)
        return f"{side.name}, played by {listed(side.players)}." if side.players else ""

    fields = [
        Field("Name", old.name, "One word, which you will type in play."),
        Field(
            "Players",
            ", ".join(old.players),
            "Names, with commas between. A new name takes over from a removed one.",
        ),
        Field("Budget", old.budget, "The most points that its forces should come to. Blank for no limit."),
    ]
    bench.open(Form("Side", fields, accept, preview))


def edit_reminder(bench: Bench, at: int) -> None:
    rehearsal = bench.document.rehearsal
    reminders, turn = rehearsal.written.reminders, capital(rehearsal.state.game.turn_word)
    old = reminders[at] if at < len(reminders) else Reminder(1, "")
    line = " ".join(old.text.split())

    def accept(values: Values) -> None:
        if not values["Text"]:
            raise Refusal("Write what to be reminded of.")
        reminder = replace(
            old,
            turn=whole_number(values[turn], f"the {turn.lower()}", 1),
            text=old.text if values["Text"] == line else values["Text"],
            side=values["Side"] or None,
            secret=values["Secret"] == "yes",
        )
        bench.apply(edits.with_entry(bench.document, "reminders", at, reminder), ("reminders", at))

    fields = [
        Field("Text", line, "What the log will say."),
        Field(turn, old.turn, "When it is due."),
        Field(
            "Side",
            old.side,
            "As this side starts to play. Blank for the first.",
            ["", *rehearsal.state.sides],
        ),
        Field("Secret", YES_NO[old.secret], "For the referee alone.", YES_NO),
    ]
    bench.open(Form("Reminder", fields, accept))


def switch_option(bench: Bench, at: int, by: int = 1) -> None:
    rehearsal = bench.document.rehearsal
    option = rehearsal.state.game.options[at]
    value = option.values[
        (option.values.index(rehearsal.state.option(option.name)) + by) % len(option.values)
    ]
    options = rehearsal.written.options | {option.name: value}
    bench.apply(edits.with_fields(bench.document, options=options), ("options", option.name))


def edit_limits(bench: Bench) -> None:
    rehearsal = bench.document.rehearsal
    victory, word = rehearsal.written.victory, rehearsal.state.game.turn_word
    last = f"Last {word}"

    def accept(values: Values) -> None:
        points, turns = (
            optional_number(values["Points"], "the points"),
            optional_number(values[last], f"the last {word}"),
        )
        bench.apply(edits.with_victory(bench.document, points=points, turns=turns), ("victory", "points"))

    fields = [
        Field("Points", victory.points, "The first side to score this many wins. Blank for no such goal."),
        Field(
            last, victory.turns, f"After this {word}, the side with the most points wins. Blank for no limit."
        ),
    ]
    bench.open(Form("How the game ends", fields, accept))


def edit_targets(bench: Bench, at: int) -> None:
    rehearsal = bench.document.rehearsal
    side, units = rehearsal.state.sides[at], rehearsal.state.units
    old = next(
        (labels for key, labels in rehearsal.written.victory.targets.items() if folded(key) == side), ()
    )
    place = ("victory", "targets", side)

    def text(values: Values) -> str:
        return edits.with_targets(bench.document, side, values["Targets"].replace(",", " ").split())

    def preview(values: Values) -> str:
        labels = bench.document.try_out(text(values), place).scenario.victory.targets.get(side, ())
        names = [f"{label} ({units[label].name})" if label in units else label for label in labels]
        return f"{side} wins by the loss of {listed(names, most=4)}." if names else ""

    foes = as_ranges(label for label, unit in units.items() if unit.side != side)
    advice = (
        f"Labels or ranges, out of: {' '.join(foes)}"
        if foes
        else "Labels. Add the other side's forces first."
    )
    field = Field("Targets", " ".join(old), advice)
    bench.open(Form(f"Targets of {side}", [field], lambda values: bench.apply(text(values), place), preview))
