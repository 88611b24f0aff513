"""Line mode's input: lines from a terminal, or from a script however it was saved."""

import codecs
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from json import detect_encoding

from refconsole.engine import limits
from refconsole.system.streams import warn
from refconsole.system.text_files import decode_text

_LINE_END = re.compile(r"\r\n?|\n")
_UNDECODED = re.compile("[\udc80-\udcff]")
_CHUNK = 2**16


def prompted_lines(prompt: Callable[[], str]) -> Iterator[str]:
    if sys.stdout.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives `input` editing and history.
    while True:
        try:
            yield _mended(input(prompt()))
        except UnicodeDecodeError:
            warn("That line was not readable text. Type it again.")
        except EOFError:
            return


def script_lines(source: BufferedIOBase) -> Iterator[str]:
    """Each line as soon as it is whole. A huge line is shortened, but stays long enough to be refused."""
    rest, after_return = "", False
    for text in _decoded(source):
        *lines, rest = _LINE_END.split(rest + (text.removeprefix("\n") if after_return else text))
        rest, after_return = _bounded(rest), text.endswith("\r")
        yield from map(_mended, lines)
    if rest:
        yield _mended(rest)


def _bounded(start: str) -> str:
    if len(start) <= _CHUNK:
        return start
    start = start.lstrip()
    return start[: limits.LINE_LENGTH] + start[limits.LINE_LENGTH :].strip()[:1]


def _decoded(source: BufferedIOBase) -> Iterator[str]:
    chunk = source.read1(_CHUNK)
    # The encoding shows in the first four bytes, but a shorter line must not be kept waiting.
    while 0 < len(chunk) < 4 and not chunk.endswith(b"\n") and (more := source.read1(_CHUNK)):
        chunk += more
    encoding = detect_encoding(chunk)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    while chunk:
        if text := decoder.decode(chunk):
            yield text
        chunk = source.read1(_CHUNK)
    yield decoder.decode(b"", final=True)


def _mended(line: str) -> str:
    """A script is read as it arrives, so only a whole line can show that it is in some code page."""
    return decode_text(line.encode(errors="surrogateescape")) if _UNDECODED.search(line) else line
