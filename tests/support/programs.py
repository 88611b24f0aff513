"""Calling refconsole's programs: quickly in this process, or as a process that lives on."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

from refconsole.cli.main import main, parser

PROGRAM = (sys.executable, "-m", "refconsole")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def replies(self):
        return [json.loads(line) for line in self.out.splitlines()]


# Building the parser would be nearly half the time of a call.
@patch("refconsole.cli.main.parser", cache(parser))
def call(*arguments, stdin=b""):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as leaving:
            status = leaving.code
    return Outcome(status, out.getvalue(), err.getvalue())


def play(path, *lines, new="ogre-blank"):
    """Each line must be accepted. Starts the session if there is none."""
    start = () if path.exists() else ("--new", new)
    outcome = call("run", path, "--json", *start, stdin="\n".join(lines))
    assert outcome.status == 0, outcome
    return outcome.replies


def board(path, *flags):
    outcome = call("status", path, "--json", *flags)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


class LineMode(subprocess.Popen):
    """`refconsole run --json --keep-going`, a line at a time."""

    def __init__(self, path, *flags, program=PROGRAM):
        command = [*program, "run", str(path), "--json", "--keep-going", *flags]
        pipe = subprocess.PIPE
        super().__init__(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", bufsize=1)

    def send(self, line):
        self.stdin.write(f"{line}\n")

    def reply(self):
        return json.loads(self.stdout.readline() or self.stderr.read())

    def say(self, line):
        self.send(line)
        return self.reply()

    def finish(self):
        self.stdin.close()
        return self.wait(timeout=30)

    def __exit__(self, *exception):
        self.kill()
        super().__exit__(*exception)


class Served(subprocess.Popen):
    """`refconsole serve`, once it has printed its link."""

    def __init__(self, path, *flags, **options):
        pipe = subprocess.PIPE
        command = [*PROGRAM, "serve", str(path), *flags]
        super().__init__(command, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace", **options)
        self.link = self.stdout.readline().strip()
        assert self.link, self.stderr.read()

    def stop(self):
        """Returns what it told the referee."""
        self.kill()
        return "" if self.stderr.closed else self.communicate()[1]
