"""`make` and `.ci/make_venv.py` on an old Python, and after one. `.ci/other-pythons` supplies it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
OLD = os.environ.get("OLD_PYTHON")
NEEDS_NEWER = "refconsole needs Python 3.11 or later, and this is Python 3.9"

pytestmark = pytest.mark.skipif(not OLD, reason="run by .ci/other-pythons")


@pytest.fixture
def clone(tmp_path):
    for name in ("Makefile", ".ci/make_venv.py", "pyproject.toml", ".ci/constraints.txt"):
        (tmp_path / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, tmp_path / "clone" / name)
    return tmp_path / "clone"


def run(*command, cwd, path=""):
    """With no other Python to be found, unless it is in the folder `path`."""
    how = {"cwd": cwd, "env": os.environ | {"PATH": str(path)}, "encoding": "utf-8"}
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False, **how)


def make(clone, target, python):
    tools = clone.parent / "tools"
    if not tools.exists():
        tools.mkdir()
        for name in ("echo", "touch"):
            (tools / name).symlink_to(shutil.which(name))
    return run(
        shutil.which("make"), target, f"PYTHON={python}", "INSTALL=@echo installing", cwd=clone, path=tools
    )


def version_in(clone):
    return run(clone / ".venv/bin/python", "-c", "import sys; print(sys.version)", cwd=clone).stdout.strip()


@pytest.mark.parametrize("target", ["run", "test"])
def test_make_names_the_cause_and_leaves_nothing_behind(clone, target):
    done = make(clone, target, OLD)
    assert (done.returncode, NEEDS_NEWER in done.stdout, (clone / ".venv").exists()) == (2, True, False)


def test_a_leftover_or_moved_environment_is_made_again_and_a_sound_one_is_kept(clone):
    subprocess.run([OLD, "-m", "venv", clone / ".venv"], check=True)
    (clone / ".venv/.run").touch()
    assert "installing" in make(clone, ".venv/.run", sys.executable).stdout
    assert version_in(clone) == sys.version
    again = make(clone, ".venv/.run", OLD)
    assert (again.returncode, "installing" in again.stdout) == (0, False)
    moved = clone.rename(clone.with_name("moved"))
    assert "installing" in make(moved, ".venv/.run", sys.executable).stdout


def test_a_newer_python_beside_the_old_one_is_found(clone, tmp_path):
    (tmp_path / f"python3.{sys.version_info.minor}").symlink_to(sys.executable)
    assert run(OLD, ".ci/make_venv.py", cwd=clone, path=tmp_path).returncode == 0
    assert version_in(clone) == sys.version
