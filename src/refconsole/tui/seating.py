"""The boxes that start a scenario with new players, or a session over again."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from pathlib import Path

from refconsole.engine.game import Games
from refconsole.engine.model.scenario import Scenario
from refconsole.engine.refusal import Refusal
from refconsole.host.lineups import (
    Lineup,
    as_written,
    lineup_of,
    seats_of,
    who_plays,
    with_every_seat,
    with_lineup,
)
from refconsole.saves.reader import read_record
from refconsole.scenario.loading import LoadedScenario, load_scenario
from refconsole.tui.widgets.dialogs import Ask, Button, Dialog
from refconsole.tui.widgets.form_dialog import FormDialog, ValueField, Values

Begin = Callable[[LoadedScenario], object]
_EMPTY = "-"


def seat_form(
    loaded: LoadedScenario, begin: Begin, last_time: Callable[[Scenario], Lineup] = seats_of
) -> FormDialog:
    """Ask for a name for each seat, each player who joined last time, and each side with neither."""
    loaded = with_every_seat(loaded)
    seats, before = seats_of(loaded.scenario), last_time(loaded.scenario)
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


def start_again(session: Path, games: Games, open_dialog: Callable[[Dialog], object], begin: Begin) -> None:
    """Ask for new players. If the scenario's file is no longer as it was played, first ask which to use."""
    record, timeline = read_record(session, games)
    kept, source = as_written(record, session), record.origin.source

    def seat(loaded: LoadedScenario) -> None:
        open_dialog(seat_form(loaded, begin, partial(lineup_of, record, timeline.state_at(record.head))))

    old = Button("s", "the session's copy", partial(seat, kept))
    try:
        now = load_scenario(source, games) if source else kept
    except Refusal as refusal:
        problem = str(refusal).partition("\n")[0]
        message = f"The scenario's file cannot be used now. {problem}\n\nThe session keeps its own copy."
        open_dialog(Ask("Which copy?", message, old, Button("n", "neither")))
        return
    if now.scenario == kept.scenario:
        seat(kept)
        return
    message = (
        f"The scenario {source} is no longer as this session played it. "
        "Start from the file as it is now, or from the old copy that the session keeps?"
    )
    open_dialog(Ask("Which copy?", message, Button("f", "the file as it is now", partial(seat, now)), old))
