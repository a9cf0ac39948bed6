"""Runs the command, in this process or as one of its own, on hands that the tests write."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from cli.main import main

ROOT = Path(__file__).parents[2]
CASES = ROOT / "fixtures" / "cases"
COMMAND = (sys.executable, "-m", "cli")


class Result(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


class _Stream(io.TextIOWrapper):
    def __init__(self, encoding, terminal):
        super().__init__(io.BytesIO(), encoding, newline="\n", write_through=True)
        self.terminal = terminal

    def isatty(self):
        return self.terminal


def floorcall(*args, encoding="utf-8", terminal=False):
    out, err = _Stream(encoding, terminal), _Stream(encoding, terminal)
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as exit:
        main([str(arg) for arg in args])
    return Result(
        exit.value.code, out.buffer.getvalue(), err.buffer.getvalue().decode(err.encoding)
    )


def start(*args, **settings):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.Popen([*COMMAND, *map(str, args)], env=env, **pipes | settings)


def sheet(number=1, paid="Ana", ana="Ana", more=""):
    """Ana's aces beat Ben's kings for a pot of 20. Line 6 pays it."""
    winner = ana if paid == "Ana" else paid
    return (
        f"hand: {number}\n"
        f"game: holdem; betting: no-limit; blinds: 1/2; rules: wsop-live; button: 1; {more}\n"
        f"seat 1: {ana} 10; seat 2: Ben 10; {ana} posts small blind 1; Ben posts big blind 2\n"
        f"{ana} raises to 10; Ben calls 8; {ana} shows As Ad; Ben shows Ks Kd\n"
        "board 2c 7d 9h; board 3s; board Jc\n" + (f"{winner} wins 20\n" if paid else "")
    )


def write(name, *texts):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes("".join(texts).encode())
    return path
