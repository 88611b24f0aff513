"""This module carries one side's survivors from a played game into a new scenario."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen
from msgspec.structs import replace

from refconsole.commands.parse import parse
from refconsole.commands.vocabulary import Vocabulary
from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import Force, ListedForces, Scenario
from refconsole.engine.parameters.facts import facts_of
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import one_by_one
from refconsole.engine.rules.force_lists import Placing, as_listed, placing, survivors_of
from refconsole.engine.text.label_lists import labels_in, list_labels
from refconsole.engine.text.names import as_word, folded, stem_and_number
from refconsole.engine.text.words import counted, listed
from refconsole.journal.entries import Origin
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.loading import LoadedScenario
from refconsole.scenario.reassign_players import with_players


@frozen
class NextFight:
    loaded: LoadedScenario
    replaced: tuple[str, ...]
    """The labels of the scenario's own units that the survivors replace."""
    remarks: tuple[str, ...]
    """Sentences that tell the referee what has changed in the scenario."""


def next_fight(
    old: State, old_side: str, loaded: LoadedScenario, side: str, *, replacing: bool = True
) -> NextFight:
    """Add the survivors to `side`. With `replacing`, they replace its starting units of the same kind.

    Raises `Refusal` if the result could not be played.
    """
    stock, units = DryRun(loaded.game, loaded.scenario, loaded.rules), survivors_of(old, old_side)
    found = _with_known_types(as_listed(old, units), old, stock.state)
    board = stock.state
    kinds = {board.unit_types[force.type].kind for force in found.forces} if replacing else set()
    own = [
        label
        for number, force in enumerate(loaded.scenario.forces)
        for label in stock.labels[number]
        if force.turn is None and board.units[label].side == side
    ]
    replaced = [label for label in own if board.unit_types[board.units[label].type].kind in kinds]
    setup = tuple(line for line in loaded.scenario.setup if not _names_any(line, replaced, board))
    scenario = replace(loaded.scenario, forces=tuple(_other_forces(stock, replaced)), setup=setup)
    idle = _idle_seats(board, replaced, found) if found.players else []
    scenario = with_players(scenario, dict.fromkeys(idle, ""))
    plan = placing(DryRun(loaded.game, scenario, loaded.rules, is_whole=False).state, found, side)
    successors = _successors(board, replaced, plan)
    scenario, changed_terms = _with_terms_for(_with_arrivals(scenario, plan, board, side), successors)
    whole = DryRun(loaded.game, scenario, loaded.rules)
    if whole.faults:
        raise Refusal(f"{scenario.title} cannot be set up with these survivors. {whole.faults[0]}")

    labels = [force.label or "" for force in plan.forces]
    staying = [label for label in own if label not in replaced]
    down = [label for label, unit in zip(labels, units, strict=True) if unit.lost]
    lines = len(loaded.scenario.setup) - len(setup)
    remarks = [f"Joining {side}, as the last fight left them: {list_labels(labels)}."]
    if down:
        remarks.append(f"Still down: {list_labels(down)}.")
    if replaced:
        with_lines = f", with {counted(lines, 'set-up line')}" if lines else ""
        remarks.append(f"Left out to make way: the scenario's own {list_labels(replaced)}{with_lines}.")
    if staying:
        remarks.append(f"Staying on {side}: the scenario's own {list_labels(staying)}.")
    if plan.seats:
        remarks.append(f"Taking seats: {listed(plan.seats)}.")
    if idle:
        remarks.append(f"Seats no longer needed: {listed(map(board.name_of, idle))}.")
    result = evolve(loaded, scenario=whole.scenario, origin=Origin(scenario=whole.scenario))
    return NextFight(result, tuple(replaced), (*remarks, *plan.changes, *changed_terms))


def _with_known_types(found: ListedForces, old: State, new: State) -> ListedForces:
    known, forces = new.unit_types, []
    for force in found.forces:
        code = force.type if force.type in known else old.unit_types[force.type].plain
        if code not in known:
            raise Refusal(
                f"{force.label} is a {force.type}, a type that {new.scenario.title} lacks.",
                cure="Copy that type's rules into the scenario first.",
            )
        # A counter stays behind if the new scenario lacks it.
        facts = {name: value for name, value in force.facts.items() if name in facts_of(new, code)}
        forces.append(replace(force, type=code, facts=facts))
    return replace(found, forces=tuple(forces))


def _names_any(line: str, labels: Sequence[str], board: State) -> bool:
    # Spelling the line out in full shows which units a short form or a range names.
    with suppress(Refusal):
        line = str(parse(line, board, Vocabulary(board.game)))
    return bool(labels_in(line, labels))


def _other_forces(stock: DryRun, replaced: Sequence[str]) -> Iterator[Force]:
    """Yield the forces that stay. Their labels are fixed, since the scenario may name them.

    Otherwise they would take the lower numbers that the replaced units have freed.
    """
    stems = {stem_and_number(label)[0] for label in replaced}
    for number, force in enumerate(stock.written.forces):
        labels = stock.labels[number]
        if labels[0] in replaced:
            continue
        if stem_and_number(labels[0])[0] not in stems:
            yield force
        else:
            for label, unit in zip(labels, one_by_one(stock.state, force), strict=True):
                yield replace(unit, label=label)


def _idle_seats(board: State, replaced: Sequence[str], found: ListedForces) -> list[str]:
    """The scenario's players who are left with nothing, now that the survivors bring their own."""
    busy = {unit.player for label, unit in board.units.items() if label not in replaced}
    busy |= {*map(as_word, found.players), *(as_word(each.to) for each in board.scenario.reinforcements)}
    holders = dict.fromkeys(board.units[label].player for label in replaced)
    return [player for player in holders if player and player not in busy]


def _with_arrivals(scenario: Scenario, plan: Placing, board: State, own_side: str) -> Scenario:
    """Add the survivors before later sides' forces, since the order of joining can decide who acts first."""

    def newcomers(side: str) -> tuple[str, ...]:
        return tuple(name for name, seat in plan.seats.items() if seat == folded(side))

    sides = tuple(replace(side, seats=side.seats + newcomers(side.name)) for side in scenario.sides)
    earlier, forces = board.sides[: board.sides.index(own_side)], scenario.forces
    owners = (board.party_named(force.to) for force in forces)
    at = next((at for at, to in enumerate(owners) if board.side_of(to) not in earlier), len(forces))
    return replace(scenario, sides=sides, forces=forces[:at] + plan.forces + forces[at:])


def _successors(board: State, replaced: Sequence[str], plan: Placing) -> dict[str, list[str]]:
    """Map each replaced unit to the survivors that take its place in objectives and targets.

    That is the survivor with the same label. Failing that, a unit that was the only one of its kind is
    succeeded by every survivor of that kind.
    """
    kinds = {label: board.unit_types[board.units[label].type].kind for label in replaced}
    arrivals = {force.label or "": board.unit_types[force.type].kind for force in plan.forces}

    def of(label: str) -> list[str]:
        if label in arrivals:
            return [label]
        is_only_one = list(kinds.values()).count(kinds[label]) == 1
        return [other for other, kind in arrivals.items() if is_only_one and kind == kinds[label]]

    return {label: of(label) for label in replaced}


def _with_terms_for(scenario: Scenario, successors: Mapping[str, list[str]]) -> tuple[Scenario, list[str]]:
    """Point the objectives and targets at the successors. Also return a sentence for each change."""
    changes = []

    def now(what: str, labels: tuple[str, ...]) -> tuple[str, ...]:
        new = tuple(dict.fromkeys(each for label in labels for each in successors.get(label, [label])))
        if new != labels:
            changes.append(f"{what} now names {list_labels(new)}." if new else f"{what} is left out.")
        return new

    objectives = tuple(
        replace(each, units=units)
        for each in scenario.objectives
        if (units := now(f"The objective {each.name}", each.units)) or not each.units
    )
    targets = {side: now(f"The target of {side}", own) for side, own in scenario.victory.targets.items()}
    victory = replace(scenario.victory, targets={side: own for side, own in targets.items() if own})
    return replace(scenario, objectives=objectives, victory=victory), changes
