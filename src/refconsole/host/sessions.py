"""Starting, opening and branching sessions, going on to a rematch, and playing a recorded game."""

from contextlib import suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from refconsole.commands.session_commands import Rematch
from refconsole.engine.game import Games
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import quoted
from refconsole.host.host import Host
from refconsole.journal.entries import WhatIf
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.new_game import new_record
from refconsole.play.play import Play
from refconsole.saves.backups import is_backup
from refconsole.saves.listing import new_paths, remember
from refconsole.saves.reader import outline_of, read_outline, read_record
from refconsole.saves.rescue import rescue_notice, stop_announcing
from refconsole.saves.session_file import SessionFile
from refconsole.saves.writer import Layout
from refconsole.system.file_names import names_a_folder, path_in_console

if TYPE_CHECKING:
    # Opening a saved game needs none of the code that reads scenarios.
    from refconsole.scenario.loading import LoadedScenario, Sample


def start_session(loaded: "LoadedScenario", path: Path | None, rng: Random | None = None) -> Host:
    """A new game, in the sessions folder unless `path` is given. It never overwrites a file."""
    return _in_new_file(_set_up(loaded, rng), path)


def _set_up(loaded: "LoadedScenario", rng: Random | None) -> Play:
    fresh = Play(new_record(loaded.game, loaded.scenario, loaded.rules, rng))
    is_as_written = loaded.origin.scenario == loaded.scenario
    fresh.record.origin = replace(loaded.origin, scenario=None) if is_as_written else loaded.origin
    # Playing on from what a reader makes of it proves that the file will open.
    written = b"".join(Layout(fresh.record).chunks(fresh.state))
    games = {loaded.game.name: loaded.game}
    reading = read_outline(outline_of(written, games), games)
    return Play(reading.record, rng, reading.timeline)


def _rematch(host: Host, command: Rematch) -> str:
    """The host goes on with the new game, so its phones and front end stay. Raises `Refusal`."""
    from refconsole.host.lineups import for_rematch, who_plays
    from refconsole.system.links import room_of

    old, old_path, seats = host.record, host.path or Path(), host.record.seats
    if host.save_problem:
        raise Refusal(f"This game must be saved before a rematch. {host.save_problem}")
    if old.unfinished:
        raise Refusal("A correction is unfinished.", cure="Finish it before the rematch.")
    path = path_in_console(command.file) if command.file else old_path.parent
    is_folder = names_a_folder(command.file, path)
    if not is_folder and path.suffix.lower() != ".json":
        raise Refusal(f"{quoted(command.file)} is neither swap, nor a file whose name ends in .json.")
    play = _set_up(for_rematch(old, host.state, old_path, swap=command.swap), host.play.rng)
    play.record.seats = replace(
        seats,
        invitations=tuple(replace(each, since=0) for each in seats.invitations),
        declarations=(),
        closed=(),
        done={},
        room=room_of(old, old_path),
    )
    # A server that has yet to read the old file would stay with it.
    with suppress(Refusal):
        if host.phones.server:
            host.phones.server.wait()
    file = _new_file(play, None, path) if is_folder else _new_file(play, path)
    left = f"The last game is in {old_path.name}{'' if host.state.result else ', with no result'}."
    host.play.follow(play.record, play.timeline, play.state)
    host.saver.go_on_in(file, "rematch")
    return f"The rematch is in {file.path}. {who_plays(play.record.scenario)} {left}"


def open_session(path: Path, games: Games, *, take_over: bool = False, rng: Random | None = None) -> Host:
    """Raises `BadSession` or `SessionInUse`. A backup is left as it is, and opens as a new session."""
    if is_backup(path):
        record, timeline = read_record(path, games)
        host = _in_new_file(Play(record, rng, timeline), None)
        copied = f"That is a backup, and stays as it is. The game goes on in {host.path}."
        host.opening_notice = f"{copied} {host.opening_notice}".strip()
        return host
    file, reading = SessionFile.open(path, games, take_over=take_over)
    stop_announcing(file.real)
    return _host_of(Play(reading.record, rng, reading.timeline), file)


def branch_session(record: Record, step: int, path: Path | None = None) -> Host:
    """A what-if that stands at `step`. It holds only the line that leads there, numbered afresh."""
    numbers = {old: new for new, old in enumerate(record.line_to(step))}
    entries = [
        replace(record.entries[old], step=new, parent=new - 1 if new else None, replaces=None)
        for old, new in numbers.items()
    ]
    discarded = [
        replace(each, after=numbers[each.after], step=None)
        for each in record.discarded
        if each.after in numbers
    ]
    commented = record.comments_on(list(numbers)).items()
    comments = tuple(replace(each, step=numbers[old]) for old, found in commented for each in found)
    branch = Record(
        game=record.game,
        scenario=record.scenario,
        rules=record.rules,
        origin=replace(record.origin, what_if=WhatIf(record.id, step)),
        entries=entries,
        head=numbers[step],
        tip=numbers[step],
        discarded=discarded,
        comments=comments,
    )
    return _in_new_file(Play(branch), path)


def sample_record(sample: "Sample", games: Games) -> tuple[Record, Timeline]:
    """Play a recorded game's script in memory."""
    from refconsole.scenario.loading import load_scenario

    loaded, rng = load_scenario(str(sample.scenario), games), Random(0)
    host = Host(Play(new_record(loaded.game, loaded.scenario, loaded.rules, rng), rng))
    for number, line in enumerate(sample.script.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and (error := host.submit(line).error):
            raise Refusal(f"The sample {sample.name} stops at line {number} of {sample.script}: {error}")
    return host.record, host.play.timeline


def _in_new_file(play: Play, path: Path | None) -> Host:
    return _host_of(play, _new_file(play, path))


def _new_file(play: Play, path: Path | None, folder: Path | None = None) -> SessionFile:
    if path:
        return SessionFile.create(path, play.record, play.state)
    return SessionFile.create_among(new_paths(play.record.scenario.title, folder), play.record, play.state)


def _host_of(play: Play, file: SessionFile) -> Host:
    remember(file.path)
    rescued = rescue_notice()
    host = Host(play, file)
    host.rematch = _rematch
    host.opening_notice = f"{rescued} {host.opening_notice}".strip()
    return host
