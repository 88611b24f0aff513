"""The boxes that start a scenario with new players, or a session over again."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from refconsole.host.lineups import lineup_of, who_plays, with_every_seat, with_lineup
from refconsole.host.scenarios import Copies
from refconsole.scenario.loading import LoadedScenario
from refconsole.tui.widgets.dialogs import Ask, Button
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values

_EMPTY = "-"


def seat_form(
    loaded: LoadedScenario, last: Copies | None, begin: Callable[[LoadedScenario], object]
) -> FormDialog:
    """Ask for a name for each seat, each player who joined `last` time, and each side with neither."""
    loaded = with_every_seat(loaded)
    seats = lineup_of(loaded.scenario)
    before = lineup_of(loaded.scenario, last.origin, last.state) if last else seats
    places, fields = [], []
    for side, names in before.items():
        for seat, name in zip_longest(seats.get(side, ()), names or [""], fillvalue=""):
            places.append((side, name or seat))
            if name or seat:
                was = "" if name else " It was empty last time."
                note = f"Who takes this seat?{was} Blank is {name or seat}; a dash leaves it empty."
                fields.append(ValueField(f"{seat or name} ({side})", help=note))
            else:
                note = "Who plays this side? Put commas between names. Blank is nobody."
                fields.append(ValueField(side, help=note))

    def seated(values: Values) -> LoadedScenario:
        lineup: dict[str, list[str]] = {side: [] for side in before}
        for (side, usual), typed in zip(places, values.values(), strict=True):
            if usual:
                lineup[side].append("" if typed == _EMPTY else typed or usual)
            else:
                lineup[side] += [name.strip() for name in typed.split(",") if typed != _EMPTY]
        return with_lineup(loaded, lineup, [side for side in lineup if not seats.get(side)])

    def preview(values: Values) -> str:
        return who_plays(seated(values).scenario)

    form = FormDialog("New players", fields, lambda values: begin(seated(values)), preview)
    form.enter_moves_on = True
    return form


def which_copy(copies: Copies, take: Callable[[LoadedScenario], object]) -> Ask | None:
    """Ask whether to start from the scenario's file or the session's copy. Return None if they are alike."""
    kept = Button("s", "the session's copy", partial(take, copies.kept))
    if copies.edited:
        message = (
            f"The scenario {copies.kept.origin.source} is no longer as this session played it. "
            "Start from the file as it is now, or from the old copy that the session keeps?"
        )
        file = Button("f", "the file as it is now", partial(take, copies.edited))
        return Ask("Which copy?", message, file, kept)
    if copies.problem:
        message = (
            f"The scenario's file cannot be used now. {copies.problem}\n\nThe session keeps its own copy."
        )
        return Ask("Which copy?", message, kept, Button("n", "neither"))
    return None
