"""Opening the Textual console, for the programs that have a screen."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from refconsole.cli.documents import write_document
from refconsole.engine.refusal import Refusal
from refconsole.host.sudden_exit import saving_on
from refconsole.system.folders import config_file
from refconsole.system.settings import Settings
from refconsole.system.streams import is_terminal

if TYPE_CHECKING:
    from refconsole.tui.widgets.screen import KeyScreen


def has_terminal() -> bool:
    return is_terminal(sys.stdin)


def need_terminal() -> None:
    if not has_terminal():
        raise Refusal("The console needs a terminal. For scripts use refconsole run; over SSH, ssh -t.")


def show(first: "Callable[[Settings], KeyScreen]") -> int:
    """Run the console from its first screen. Returns the exit status."""
    settings, fault = Settings(), ""
    if os.path.exists(config_file()):  # noqa: PTH110 (pathlib can raise)
        from refconsole.host.config_file import load_settings

        try:
            settings = load_settings()
        except Refusal as refusal:
            fault = str(refusal)
    screen = first(settings)
    need_terminal()

    from refconsole.tui.app import RefConsole

    app = RefConsole(screen, settings, fault, write_document)
    with saving_on("SIGHUP", "SIGBREAK"):
        app.run()
    for sentence in app.last_words:
        print(sentence, file=sys.stderr)
    if app.fault:
        raise app.fault
    return 2 if app.left_steps_unsaved else app.return_code or 0
