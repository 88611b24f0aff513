"""An installed copy plays without the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (CHECKOUT / ".git").exists() or not shutil.which("git"):
        pytest.skip("needs a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.sweep
@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_plays_a_shipped_scenario_of_each_game(tmp_path, source):
    target = tmp_path / "installed"
    subprocess.run(
        [*PIP, "install", *OFFLINE, "--no-compile", "--target", target, source(tmp_path)], check=True
    )
    program = shutil.which("refconsole", path=target / "bin")

    def refconsole(*arguments, stdin=""):
        environment = os.environ | {"PYTHONPATH": str(target)}
        how = {"cwd": tmp_path, "env": environment, "input": stdin, "encoding": "utf-8"}
        return subprocess.run([program, *arguments], stdout=subprocess.PIPE, check=True, **how).stdout

    assert str(target / "refconsole" / "scenarios") in refconsole("scenarios")
    assert "a sound scenario" in refconsole("check", "boarders")
    for game, unit in (("ogre", "mk3"), ("skirmish", "opponent")):
        refconsole("run", f"{game}.json", "--new", f"{game}-blank", stdin=f"add {unit} as first")
        assert json.loads(refconsole("status", f"{game}.json", "--json"))["units"]["first"]["type"] == unit
        refconsole("report", f"{game}.json", "-o", f"{game}.html")
        assert "first" in (tmp_path / f"{game}.html").read_text(encoding="utf-8")
