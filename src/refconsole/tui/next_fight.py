"""The boxes that take one side's survivors from a session into a new scenario."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.force_lists import survivors_of
from refconsole.engine.text.label_lists import list_labels
from refconsole.saves.reader import read_record
from refconsole.scenario.dry_run import DryRun
from refconsole.scenario.loading import LoadedScenario, ScenarioInfo, list_scenarios, load_scenario
from refconsole.scenario.survivors import next_fight
from refconsole.tui.widgets.dialogs import Ask, Button, Dialog
from refconsole.tui.widgets.picker import Item, Menu

_LABELS_SHOWN = 6


class NextFightChoices:
    """Asks which side goes on, to which scenario and as which side, and then shows what will change."""

    def __init__(
        self,
        session: Path,
        games: Games,
        open_dialog: Callable[[Dialog], object],
        begin: Callable[[LoadedScenario], object],
    ) -> None:
        record, timeline = read_record(session, games)
        self._old = timeline.state_at(record.head)
        self._games, self._open, self._begin = games, open_dialog, begin

    def ask(self) -> None:
        items = [
            Item(side, list_labels(labels, _LABELS_SHOWN), partial(self._ask_scenario, side))
            for side in self._old.sides
            if (labels := [unit.label for unit in survivors_of(self._old, side)])
        ]
        if not items:
            raise Refusal("That session has no survivors on any side.")
        self._open(Menu("Which side goes on?", items))

    def _ask_scenario(self, old_side: str) -> None:
        def place(info: ScenarioInfo) -> tuple[bool, bool, bool]:
            return info.title == self._old.scenario.title, info.shipped, info.name.endswith("-blank")

        infos = sorted((info for info in list_scenarios() if info.game == self._old.game.name), key=place)
        items = [Item(info.title, info.summary, partial(self._ask_side, old_side, info)) for info in infos]
        self._open(Menu(f"The next fight for {old_side}", items))

    def _ask_side(self, old_side: str, info: ScenarioInfo) -> None:
        loaded = load_scenario(str(info.path), self._games)
        board = DryRun(loaded.game, loaded.scenario, loaded.rules).state
        old = self._old
        kinds = {old.unit_types[unit.type].kind for unit in survivors_of(old, old_side)}

        def misfit(side: str) -> tuple[int, bool]:
            own = {board.unit_types[unit.type].kind for unit in board.held_by(side)}
            return -len(own & kinds), side != old_side

        items = []
        for side in sorted(board.sides, key=misfit):
            labels = [unit.label for unit in board.held_by(side)]
            note = f"has {list_labels(labels, _LABELS_SHOWN)}" if labels else "has 0 units"
            items.append(Item(side, note, partial(self._confirm, old_side, loaded, side, True)))
        self._open(Menu("Which side do they join?", items))

    def _confirm(self, old_side: str, loaded: LoadedScenario, side: str, replacing: bool) -> None:
        found = next_fight(self._old, old_side, loaded, side, replacing=replacing)
        buttons = [Button("enter", "start", partial(self._begin, found.loaded))]
        other_way = partial(self._confirm, old_side, loaded, side, not replacing)
        if found.replaced:
            buttons.append(Button("k", "keep the scenario's own too", other_way))
        elif not replacing:
            buttons.append(Button("r", "replace the scenario's own", other_way))
        self._open(Ask(loaded.scenario.title, "\n".join(found.remarks), *buttons))
