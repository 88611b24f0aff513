"""Standard input and output, made to behave alike on every system."""

import errno
import io
import os
import stat
import sys
from collections.abc import Iterable
from typing import TextIO

from refconsole.engine.text.words import CONTROL


def prepare_output() -> None:
    # Python gives None for a stream that was closed before it started.
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()
    # Windows would write a file or a pipe in its old code page, which lacks most of the world's letters.
    encoding = "utf-8" if os.name == "nt" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # To `isatty`, NUL is a terminal too.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def is_closed_pipe(error: OSError) -> bool:
    """Whether the program that read our output has gone, as `head` does."""
    if os.name == "nt" and error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def drop_output() -> None:
    """If standard output cannot be written, keep Python from trying again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(lines: Iterable[str]) -> None:
    """File names and error texts have not been through the checks that typed text has."""
    sys.stdout.writelines(f"{CONTROL.sub('?', line)}\n" for line in lines)
    sys.stdout.flush()


def warn(message: str) -> None:
    """Like `say`, to standard error."""
    print(*(CONTROL.sub("?", line) for line in message.split("\n")), sep="\n", file=sys.stderr, flush=True)
