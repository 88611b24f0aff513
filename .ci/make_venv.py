"""Makes .venv at the top of the clone, unless a sound one is there. An old Python can run this."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
VENV = (Path(__file__).resolve().parents[1] / ".venv").resolve()
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
TOO_OLD = """refconsole needs Python 3.11 or later, and this is Python {}.{}.
Install a newer one from python.org, and try again. If you have one already, name it:
    make run PYTHON=/path/to/python3
    /path/to/python3 .ci/make_venv.py"""


def is_new_enough(python):
    command = [str(python), "-c", f"import sys; sys.exit(sys.version_info < {OLDEST})"]
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def is_sound():
    """It may have been left by an older Python, by one that is gone, or half made."""
    pip = SCRIPTS / ("pip.exe" if os.name == "nt" else "pip")
    # Its programs hold its full path, so they stop working when the folder is moved.
    return pip.is_file() and os.fsencode(SCRIPTS) in pip.read_bytes() and is_new_enough(SCRIPTS / "python")


def new_python():
    """A Mac's own python3 is 3.9, and a newer one often stands beside it under its own name."""
    if sys.version_info >= OLDEST:
        return sys.executable
    found = (shutil.which(f"python3.{minor}") for minor in range(OLDEST[1], 30))
    return next(filter(is_new_enough, filter(None, found)), None)


def main():
    if is_sound():
        return 0
    python = new_python()
    if python is None:
        return TOO_OLD.format(*sys.version_info)
    is_leftover = (VENV / "pyvenv.cfg").exists()
    if is_leftover:
        print("The .venv here cannot run refconsole, so it is being made again.", file=sys.stderr)
    # This Python may be the leftover's own, which is about to be deleted.
    python = os.path.realpath(python)
    return subprocess.run([python, "-m", "venv", *["--clear"] * is_leftover, VENV], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
