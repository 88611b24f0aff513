"""Reads the file of `import` and writes that of `export`.

The code for force lists is imported on first use, since most sessions never need it.
"""

import os
from pathlib import Path

from refconsole.commands.force_list_commands import SUFFIX, Export
from refconsole.engine.board.state import State
from refconsole.engine.model.scenario import ListedForces
from refconsole.engine.refusal import Refusal
from refconsole.engine.rules.force_lists import as_listed, survivors_of
from refconsole.engine.text.label_lists import list_labels
from refconsole.system.file_names import path_in_console

_OTHER_KINDS = (".xlsx", ".xls", ".ods", ".numbers", ".json", ".toml")


class ForceFilesOnDisk:
    def read(self, file: str, state: State, kept: ListedForces | None) -> ListedForces:
        path = path_in_console(file)
        if not os.path.isfile(path) and os.path.isfile(_with_suffix(path)):  # noqa: PTH113 (pathlib raises)
            path = _with_suffix(path)
        if kept and not os.path.lexists(path):
            return kept
        # The preview reads at every key, and a pipe or a device would hold it up.
        if os.path.exists(path) and not (path.is_file() or path.is_dir()):  # noqa: PTH110
            raise Refusal(f"{path} is not an ordinary file.")
        from refconsole.scenario.force_lists.for_a_session import read_for_session

        return read_for_session(path, state)

    def export(self, command: Export, state: State, *, only_say: bool = False) -> list[str]:
        party, path = command.owner, _with_suffix(path_in_console(command.file)).absolute()
        survivors = survivors_of(state, party)
        units = [unit for unit in survivors if command.survivors or not unit.gone]
        left_out = ""
        if away := [unit.label for unit in survivors if unit.gone and not command.survivors]:
            left_out = (
                f"{list_labels(away)} left the table, and {'are' if away[1:] else 'is'} not included. "
                f"For all who survived, type export {party} survivors to FILE."
            )
        if not units:
            raise Refusal(f"There is no unit in play for {state.name_of(party)}.", cure=left_out)
        if path.suffix.lower() in _OTHER_KINDS:
            raise Refusal(
                f"An exported list is CSV, not {path.suffix}.", cure=f"Call it {path.stem}{SUFFIX}."
            )
        from refconsole.system.outputs import Output

        output = Output(path, f"the export of {party}")
        output.check(force=command.force)
        if not only_say:
            from refconsole.scenario.force_lists.writing import force_list_text

            output.write(force_list_text(as_listed(state, units), state))
        labels = list_labels(unit.label for unit in units)
        return list(filter(None, [f"{'Writes' if only_say else 'Wrote'} {labels} to {path}.", left_out]))


def _with_suffix(path: Path) -> Path:
    """Add the usual suffix to a name that has none, so that a spreadsheet program will open the file."""
    return path if path.suffix or path.name in ("", "..") else path.with_name(path.name + SUFFIX)
