"""Reading a path that was typed or dragged into the console, and refusing names that Windows cannot hold."""

import errno
import os
import re
from pathlib import Path, PurePath, PureWindowsPath

from refconsole.system.folders import typed_path

# The quoted part, and any name typed after it. PowerShell's terminal in VS Code puts & first.
_QUOTED = re.compile(
    r"""(?:& )?(?:'(?P<single>(?:[^']|''|'\\''|'"'"')+)'|"(?P<double>[^"]+)")(?: ?(?P<rest>[/\\].*))?"""
)
_QUOTED_APOSTROPHE = re.compile(r"""'\\''|'"'"'|''""")
_ESCAPED = re.compile(r"\\([^A-Za-z0-9])")
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE)


def path_in_console(typed: str, folder: Path = Path()) -> Path:
    """A path that no shell has read, so it may still have the quotes or backslashes meant for one."""
    literal = folder / typed_path(typed)
    if os.path.lexists(literal):
        return literal
    if quoted := _QUOTED.fullmatch(typed):
        name = quoted["double"] or _QUOTED_APOSTROPHE.sub("'", quoted["single"])
        return folder / typed_path(name + (quoted["rest"] or ""))
    if typed.startswith("file:///"):
        from urllib.request import url2pathname

        return Path(url2pathname(typed.removeprefix("file://")))
    if literal.parent != folder and os.path.isdir(literal.parent):  # noqa: PTH112 (pathlib can raise)
        return literal
    # A terminal puts a space after a dragged folder, and the user types the file's name after that.
    joined = re.sub(r"(?<!\\) (?=[/\\][^/\\]+$)" if os.name == "nt" else r"(?<!\\) (?=/[^/]+$)", "", typed)
    return folder / typed_path(joined if os.name == "nt" else _ESCAPED.sub(r"\1", joined))


def names_a_folder(typed: str, path: Path) -> bool:
    """Whether a file is to go inside `path`, which `typed` was read as. It need not exist."""
    return not path.name or typed.endswith(("/", "\\")) or os.path.isdir(path)  # noqa: PTH112


def check_name(path: PurePath) -> None:
    """Raises `OSError` unless a file can have this name. Windows accepts some names but makes no file."""
    name = path.name
    if not name:
        raise OSError(errno.EINVAL, "It has no file's name at its end")
    if not isinstance(path, PureWindowsPath):
        return
    if mark := re.search(r'[<>:"|?*]', name):
        raise OSError(errno.EINVAL, f"On Windows a file's name cannot have {mark[0]} in it")
    if name.endswith((".", " ")):
        raise OSError(errno.EINVAL, "On Windows a file's name cannot end in a dot or a space")
    if device := _DEVICE.fullmatch(name):
        raise OSError(errno.EINVAL, f"Windows keeps the name {device[1]} for a device")
