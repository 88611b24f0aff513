"""Printing a link and its QR code, for the programs that have no screen."""

import shutil
import sys

from refconsole.system.qr_code import qr_as_text, qr_for_terminal


def say_link(link: str, *, with_code: bool) -> None:
    print(link, *(_qr_code(link) if with_code else ()), sep="\n", flush=True)


def _qr_code(link: str) -> list[str]:
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    if not (sys.stdout.isatty() and _takes_colour_codes()):
        return qr_as_text(link) if is_unicode else []
    columns, rows = shutil.get_terminal_size()
    return qr_for_terminal(link, rows - 4, columns, ascii_only=not is_unicode)


def _takes_colour_codes() -> bool:
    """A Windows console prints them raw until it is told to obey them."""
    if sys.platform != "win32":
        return True
    import ctypes

    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    output, obeys_codes = kernel.GetStdHandle(-11), 0x4
    return bool(
        kernel.GetConsoleMode(output, ctypes.byref(mode))
        and kernel.SetConsoleMode(output, mode.value | obeys_codes)
    )
