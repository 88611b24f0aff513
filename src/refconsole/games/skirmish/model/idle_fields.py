"""Finding the values that a scenario sets in its rules, but that no rule would ever read."""

from collections.abc import Iterator

from refconsole.games.skirmish.model.state import Fight


def idle_fields(state: Fight) -> Iterator[tuple[str, str]]:
    rules, changes = state.rules, state.scenario.rules
    if "most_extra_dice" in changes and state.option("stacking") != "on":
        yield "most_extra_dice", "It counts only while the option stacking is on."
    for word in changes.get("situations", ()):
        situation = rules.situations[word]
        if not (situation.shot or situation.melee or situation.test):
            yield f"situations.{word}", "It gives no die. Set its shot, melee or test."
    for word in changes.get("marks", ()):
        if rules.marks[word].void_if_shared and not rules.marks[word].attacking:
            yield f"marks.{word}.void_if_shared", "It voids only what attacking brings, and that is not set."
