"""Writing the sheets and the report, for the typed commands and for the programs of the same names."""

from contextlib import suppress
from pathlib import Path

from refconsole.commands.session_commands import WriteDocument, WriteSheets
from refconsole.engine.refusal import Refusal
from refconsole.engine.text.words import counted, joined
from refconsole.engine.views.viewer import PUBLIC, REFEREE
from refconsole.host.host import Host
from refconsole.journal.record import Record
from refconsole.journal.timeline import Timeline
from refconsole.play.view import GameView
from refconsole.system.file_names import names_a_folder, path_in_console
from refconsole.system.outputs import Output
from refconsole.web.report.formats import HTML_SUFFIXES, format_for
from refconsole.web.report.summary import Summary
from refconsole.web.sheets.orders import advice_on_links, orders_for_all
from refconsole.web.sheets.pages import sheets


def write_document(host: Host, command: WriteDocument) -> str:
    """Carry out the typed command, and say what was written. Raises `Refusal`."""
    return write_files(command, host.record, host.play.timeline, _typed_path(host, command), host.path)


def write_files(
    command: WriteDocument,
    record: Record,
    timeline: Timeline,
    path: Path,
    source: Path | None,
    *,
    by_flags: bool = False,
) -> str:
    """`source` is the game's own file. With `by_flags`, messages name flags in place of typed words."""

    def checked(file: Path, kind: str) -> Output:
        with suppress(OSError):
            if source and file.samefile(source):
                raise Refusal(f"{file} is the game's own file.", cure="Name another.")
        output = Output(file, kind)
        output.check(force=command.force, how_to_force="--force" if by_flags else "force")
        return output

    whose = "the referee's" if command.secrets else "the players'"
    output = checked(path, f"{whose} {command.verb}")
    view = GameView.of(record, timeline, REFEREE if command.secrets else PUBLIC)
    said = [f"Wrote {path}.", _remark_on(view, "--secrets" if by_flags else f"{command.verb} secrets")]
    if not isinstance(command, WriteSheets):
        output.write(format_for(path)(Summary(view)))
        return joined(*said, by=" ")
    if path.suffix.lower() not in HTML_SUFFIXES:
        raise Refusal(f"Sheets are a web page, so {path.name} must end in .html. A browser prints it as PDF.")
    orders = orders_for_all(record, timeline, with_hidden=command.secrets, with_links=command.links)
    shared, private = sheets(view, orders)
    if private:
        second = checked(path.with_stem(f"{path.stem}-private"), "the private pages")
        second.write(private)
        said.append(f"The private pages are in {second.path.name}: give each only to its owner.")
    output.write(shared)
    return joined(*said, advice_on_links(orders), by=" ")


def _typed_path(host: Host, command: WriteDocument) -> Path:
    """The usual name inside a folder, or the name that was typed, with `.html` if it has no suffix."""
    if command.file:
        path = path_in_console(command.file)
    elif host.path:
        path = host.path.parent
    else:
        raise Refusal(f"This session has no file to write it beside. Type {command.verb} FILE.")
    if names_a_folder(command.file, path):
        words = [host.path.stem if host.path else "", command.verb, "referee" if command.secrets else ""]
        path /= f"{joined(*words, by='-')}.html"
    try:
        return (path if path.suffix else path.with_name(f"{path.name}.html")).absolute()
    except FileNotFoundError:
        raise Refusal("The current folder is gone.", cure="Give a full path.") from None


def _remark_on(view: GameView, how_to_show_all: str) -> str:
    if view.viewer.is_referee:
        return "It is the referee's copy, with all that is hidden."
    if view.units_left_out:
        return f"It leaves out {counted(view.units_left_out, 'hidden unit')}; {how_to_show_all} shows all."
    return ""
