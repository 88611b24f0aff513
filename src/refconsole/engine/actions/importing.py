"""This is the rule of `import`, which adds the units of a force list."""

from attrs import evolve

from refconsole.engine.actions.time import schedule_force
from refconsole.engine.board.events import PlayerSeated
from refconsole.engine.board.state import Bookkeeping, State
from refconsole.engine.model.log import ARRIVAL
from refconsole.engine.model.scenario import Force, ListedForces
from refconsole.engine.parameter import Parameter
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.adding_units import add_force, arrival, check_allowed, make_room, warn_of_gaps
from refconsole.engine.rules.force_lists import placing
from refconsole.engine.rules.seats import shown_name
from refconsole.engine.table import Table
from refconsole.engine.text.names import as_word
from refconsole.engine.text.words import listed


class AddListed(Bookkeeping, frozen=True, kw_only=True):
    """The rule of `import`, once its file has been read. It is never typed."""

    verb = "import"
    found: ListedForces
    owner: str | None

    @classmethod
    def parameters(cls) -> tuple[Parameter, ...]:
        return ()

    def perform(self, table: Table[State]) -> None:
        state = table.state
        make_room(state, sum(force.count for force in self.found.forces))
        plan = placing(state, self.found, self.owner)
        for sentence in (*plan.changes, *self.found.notes):
            table.warn(sentence)
        for name, side in plan.seats.items():
            table.emit(PlayerSeated(as_word(name), side, shown_name(name)))
        for side in dict.fromkeys(plan.seats.values()):
            names = [name for name, seat in plan.seats.items() if seat == side]
            table.say(f"{listed(names)} {'take seats' if names[1:] else 'takes a seat'} on {side}.")
        # A unit with no label of its own must not be given one that a later row has.
        naming, labelled = state.naming, {force.label for force in plan.forces if force.label}
        promised = {word: word if word in labelled else holder for word, holder in naming.promised.items()}
        state.naming = evolve(naming, promised=promised, reserved=naming.reserved | labelled)
        joined: dict[str, list[str]] = {}
        for force in plan.forces:
            joined.setdefault(force.to, []).extend(_bring(table, force))
        for labels in joined.values():
            warn_of_gaps(table, labels)
            table.say_apart(labels, lambda some: arrival(state, some, "imported"), ARRIVAL)


def _bring(table: Table[State], force: Force) -> list[str]:
    """Add a force, or schedule it if it is due in a later turn. Returns the labels of those added now."""
    state = table.state
    side = state.side_of(force.to)
    check_allowed(table, force)
    try:
        if force.turn and not state.game.turns.has_begun(state, force.turn, side):
            schedule_force(table, force, force.turn)
            return []
        return add_force(table, force, quietly=True, in_play=True)
    except Refusal as refusal:
        raise Refusal(f"The list's {force.label or force.type} cannot join. {refusal}") from refusal
