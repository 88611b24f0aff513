"""Who sits where when a scenario is started again, with the same players or with new ones."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from random import Random

from attrs import evolve
from msgspec.structs import replace

from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import Player, Scenario, Side
from refconsole.engine.text.names import QUOTES, as_word, folded
from refconsole.engine.text.words import listed
from refconsole.journal.entries import Origin
from refconsole.journal.record import Record, digest_of
from refconsole.play.new_game import set_up
from refconsole.scenario.loading import LoadedScenario
from refconsole.scenario.reassign_players import tell_apart, with_players, with_units_of

Lineup = Mapping[str, Sequence[str]]
"""For each side, a name for each of its seats, and then any more players. An empty seat has no name."""
_HABITS = ("dice", "phones")
"""The options that belong to the table, and not to one game."""


def as_written(record: Record, path: Path) -> LoadedScenario:
    """A session's copy of its scenario, before any seat was filled or left empty."""
    written = record.origin.scenario or record.scenario
    return LoadedScenario(record.game, written, record.rules, path, Origin(record.origin.source, written))


def with_every_seat(loaded: LoadedScenario) -> LoadedScenario:
    """Make sides and seats of those that set-up lines add, so that others can take them."""
    scenario = loaded.scenario
    setup = tuple(line for line in scenario.setup if not line.lower().startswith(("player ", "side ")))
    if setup == scenario.setup:
        return loaded
    state = set_up(loaded.game, scenario, loaded.rules, Random(0))[-1].state

    def seats(side: str) -> tuple[Player, ...]:
        written = {as_word(each.name): each for each in state.written_side(side).players}
        return tuple(
            replace(written.get(player) or Player(state.name_of(player)), budget=state.budget_of(player))
            for player, own in state.players.items()
            if own == side
        )

    sides = tuple(replace(state.written_side(side), seats=seats(side)) for side in state.sides)
    return evolve(loaded, scenario=replace(scenario, sides=sides, setup=setup))


def seats_of(scenario: Scenario) -> dict[str, list[str]]:
    """The line-up as the scenario names it."""
    return {folded(side.name): list(side.player_names) for side in scenario.sides}


def lineup_of(record: Record, state: State, scenario: Scenario) -> Lineup:
    """Who sat in the scenario's seats on an earlier game's last board."""
    first = {as_word(seat): name for seat, name in record.origin.seated.items()}
    lineup, unplaced = seats_of(scenario), state.seated
    for side, names in lineup.items():
        for place, seat in enumerate(names):
            player = state.party_named(first.get(as_word(seat), seat))
            names[place] = state.name_of(player) if unplaced.get(player) == side else ""
            if names[place]:
                del unplaced[player]
    for player, side in unplaced.items():
        lineup.setdefault(side, []).append(state.name_of(player))
    return lineup


def with_lineup(loaded: LoadedScenario, lineup: Lineup, handed_over: Collection[str]) -> LoadedScenario:
    """Of the sides that are `handed_over`, each that has only one player gives them its units."""
    seated, sides = dict[str, str](), list[Side]()
    for side in loaded.scenario.sides:
        pairs = zip_longest(side.player_names, lineup[folded(side.name)], fillvalue="")
        seated |= {seat: name for seat, name in pairs if seat not in ("", name)}
    scenario = with_players(loaded.scenario, seated)
    filled = {folded(side.name): side for side in scenario.sides}
    for word, names in lineup.items():
        side = filled.get(word) or Side(word)
        more = [name.strip(QUOTES) for name in names if name][len(side.seats) :]
        sides += [replace(side, seats=(*side.seats, *more))] if more or word in filled else []
    tell_apart([name for side in sides for name in side.player_names])
    alone = {folded(side.name): side.player_names[0] for side in sides if len(side.seats) == 1}
    owners = {side: name for side, name in alone.items() if side in handed_over}
    scenario = with_units_of(replace(scenario, sides=tuple(sides)), owners)
    return evolve(loaded, scenario=scenario, origin=replace(loaded.origin, seated=seated))


def for_rematch(record: Record, state: State, path: Path, *, swap: bool) -> LoadedScenario:
    loaded = with_every_seat(as_written(record, path))
    seats, lineup = seats_of(loaded.scenario), lineup_of(record, state, loaded.scenario)
    if swap:
        players = [list(filter(None, names)) for names in lineup.values()]
        lineup = {side: players[place - 1] for place, side in enumerate(lineup)}
    else:
        lineup = {side: _closed_up(names, len(seats.get(side, ()))) for side, names in lineup.items()}
    loaded = with_lineup(loaded, lineup, lineup)
    options = record.scenario.options | {
        name: state.options[name] for name in _HABITS if name in state.options
    }
    last = record.entries[-1]
    origin = replace(
        loaded.origin, rematch_of=record.id, rematch_after=digest_of(last.parent, last.time, last.command)
    )
    return evolve(loaded, scenario=replace(loaded.scenario, options=options), origin=origin)


def who_plays(scenario: Scenario) -> str:
    sides = [side for side in scenario.sides if side.seats]
    said = [f"{side.name}: {', '.join(side.player_names)}." for side in sides]
    owners = {as_word(force.to) for force in scenario.forces}
    unshared = (side for side in sides if as_word(side.name) in owners)
    if idle := [name for side in unshared for name in side.player_names if as_word(name) not in owners]:
        said.append(f"Hand units to {listed(idle)} with give UNITS to NAME.")
    return " ".join(said)


def _closed_up(names: Sequence[str], seats: int) -> list[str]:
    """Those who joined in play take any empty seats."""
    late = iter(names[seats:])
    return [*(name or next(late, "") for name in names[:seats]), *late]
