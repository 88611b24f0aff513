"""Reading text as editors and spreadsheets keep it, in any encoding."""

import re
from json import detect_encoding
from pathlib import Path

from refconsole.engine.refusal import Refusal

_CODE_PAGES = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251")
# The gaps are Windows's quotes, dashes and no-break space, which alone would be taken for a Mac's letters.
_WORD = re.compile(rb"[A-Za-z\x80-\x84\x86-\x91\x95\x98-\x9f\xa1-\xff]{2,}")


def decode_text(data: bytes) -> str:
    """The text, without a byte-order mark. It never fails: what cannot be read becomes U+FFFD."""
    encoding = detect_encoding(data)
    try:
        return data.decode(encoding, "strict" if encoding == "utf-8" else "replace").lstrip("\ufeff")
    except UnicodeDecodeError:
        import chardet

        # Given a whole file, it would judge by the English, and read the one Zoë in it as ZoÙ.
        accented = b"".join(b" %s " % word for word in _WORD.findall(data) if not word.isascii())
        found = chardet.detect(accented, include_encodings=_CODE_PAGES, empty_input_encoding=_CODE_PAGES[0])
        return data.decode(found["encoding"] or _CODE_PAGES[0], "replace")


def read_text(path: Path, what: str, most_bytes: int) -> str:
    """A text file of a stated greatest size, with each line ending in a line feed."""
    return as_lines(read_bytes(path, what, most_bytes))


def as_lines(data: bytes) -> str:
    return re.sub(r"\r+\n|\r", "\n", decode_text(data))


def read_bytes(path: Path, what: str, most_bytes: int) -> bytes:
    try:
        if path.is_dir():
            raise Refusal(f"{path} is a folder. Name {what}.")
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > most_bytes:
        raise Refusal(f"{path} is too big for {what}; the limit is {most_bytes:,} bytes.")
    return data
