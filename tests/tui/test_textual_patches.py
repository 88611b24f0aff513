"""Each private part of Textual that the console uses is still there, and only one package uses any."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

import refconsole.tui
from refconsole.tui.textual_patches.app import PatchedApp, PatchedScreen
from refconsole.tui.textual_patches.driver import LinkDriver
from refconsole.tui.textual_patches.small_update import SmallUpdate

TUI = Path(refconsole.tui.__file__).parent


@pytest.mark.parametrize(
    ("patch", "name"),
    [
        (PatchedApp, "_handle_exception"),
        (PatchedApp, "_display"),
        (PatchedApp, "get_driver_class"),
        (PatchedScreen, "_extend_compose"),
        (PatchedScreen, "_compositor_refresh"),
        (LinkDriver, "run_input_thread"),
        (LinkDriver, "_enable_mouse_support"),
        (SmallUpdate, "render_segments"),
    ],
)
def test_a_patch_overrides_a_method_that_textual_has_with_the_same_parameters(patch, name):
    ours, theirs = (
        list(inspect.signature(getattr(each, name)).parameters) for each in (patch, patch.__base__)
    )
    assert name in vars(patch)
    assert ours == theirs


def test_the_app_still_records_that_it_is_exiting():
    app = PatchedApp()
    assert not app.is_exiting
    app.exit()
    assert app.is_exiting


def test_a_screen_update_still_holds_what_the_tight_one_reads():
    update = ChopsUpdate(["chops"], ["spans"], ["ends"])
    assert (update.chops, update.spans, update.chop_ends) == (["chops"], ["spans"], ["ends"])
    whole = LayoutUpdate(["strips"], "region")
    assert (whole.strips, whole.region) == (["strips"], "region")


def test_the_parser_still_turns_text_into_keys():
    parser = XTermParser()
    assert [message.key for message in (*parser.feed("a\x1b[A"), *parser.tick())] == ["a", "up"]


def test_the_driver_still_has_its_descriptor_and_its_signal_to_stop():
    assert re.search(r"self\.fileno\b.*self\.exit_event\b", inspect.getsource(LinuxDriver.__init__), re.S)


def test_the_windows_driver_still_ends_what_ours_begins():
    # It cannot be imported here.
    source = Path(inspect.getfile(LinuxDriver)).with_name("windows_driver.py").read_text(encoding="utf-8")
    ending = source.partition("def disable_input")[2]
    for name in ("exit_event.set()", "_event_thread.join()", "_writer_thread.stop()", "_restore_console()"):
        assert f"self.{name}" in ending


def test_no_other_package_imports_or_overrides_a_private_part():
    found = []
    for path in TUI.rglob("*.py"):
        if path.parent.name == "textual_patches":
            continue
        found += re.findall(r"textual\.(?:_\w+|drivers)", path.read_text(encoding="utf-8"))
        module = import_module(".".join(path.relative_to(TUI.parents[1]).with_suffix("").parts))
        for _, kind in inspect.getmembers(module, inspect.isclass):
            bases = [base for base in kind.__mro__ if base.__module__.startswith("textual.")]
            written = (
                re.findall(r"def (_[a-z]\w*)", inspect.getsource(kind))
                if kind.__module__ == module.__name__
                else ()
            )
            found += [
                f"{kind.__name__}.{name}" for name in written if any(name in vars(base) for base in bases)
            ]
    assert found == []
