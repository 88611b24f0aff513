"""Where a unit that was picked in the roster goes in the action being written."""

from refconsole.commands.complete import field_candidates
from refconsole.commands.draft import Draft
from refconsole.commands.parse import read_so_far
from refconsole.engine.board.state import State
from refconsole.engine.parameter import Parameter, labels_of


def named_units(draft: Draft, state: State) -> list[str]:
    """The units that a draft names so far, in order."""
    values = read_so_far(draft, state)
    named = (labels_of(values.get(each.name)) for each in draft.command.parameters() if each.type.names_units)
    return [label for labels in named for label in labels if label in state.units or label in state.features]


def with_list_going_on(draft: Draft, state: State) -> Draft:
    """The draft without its target, if that word could as well be one more of the list before it."""
    field = draft.borrowed_from
    named = named_units(draft, state) if field and not draft.answers else []
    if field is None or len({state.things[label].side for label in named}) != 1:
        return draft
    words = draft.fields[field.name]
    others = [each for name, each in draft.fields.items() if name != field.name]
    offered = field_candidates(Draft(draft.command, {field.name: words}), field, state, words)
    may_follow = any(each.legal and each.word.partition(".")[0] == named[-1] for each in offered)
    if len(others) > 1 or not may_follow:
        return draft
    return Draft(draft.command, {field.name: [*words, *others[0]]}, forced=draft.forced)


def place_unit(draft: Draft, label: str, state: State, open_field: Parameter | None) -> Parameter | None:
    """Add a unit to the first field that can take it, or take it out if it is there.

    Returns the field if it takes only one of the unit's parts, which is then still to be chosen.
    """
    fields = [each for each in draft.command.parameters() if each.type.names_units]
    for field in fields:
        if label in (words := draft.fields.get(field.name, [])):
            words.remove(label)
            draft.put(field, words)
            return None
    fields.sort(key=lambda field: field is not open_field)
    vacant = [field for field in fields if field.type.is_list or not draft.fields.get(field.name)]
    for legal_only in (True, False):
        for field in (*vacant, *fields):
            before = draft.fields.get(field.name, []) if field.type.is_list else []
            offered = field_candidates(draft, field, state, before)
            words = [
                each.word
                for each in offered
                if (each.legal or not legal_only) and each.word.split(".")[0] == label
            ]
            if label in words or len(words) == 1:
                draft.fields[field.name] = [*before, label if label in words else words[0]]
                return None
            if words:
                return field
    if vacant:
        draft.fields.setdefault(vacant[0].name, []).append(label)
    return None
