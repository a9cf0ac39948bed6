"""Runs a whole process, and says what it cost."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

FLOORCALL = (sys.executable, "-m", "cli")


class Cost(NamedTuple):
    cpu: float  # Seconds, the process's and its workers' together.
    wall: float
    megabytes: float  # Of the largest single process.


def measure(*command, output=os.devnull, repeat=1):
    """The cheapest of some runs, since a busy machine only ever adds time."""
    # A child's peak memory starts from its parent's, so a small go-between runs the command.
    words = [sys.executable, "-S", __file__, *map(str, (output, *command))]
    runs = (subprocess.check_output(words, text=True) for _ in range(repeat))
    return min(Cost(*map(float, printed.split())) for printed in runs)


def _once(output, *command):
    with Path(output).open("wb") as stdout:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=stdout)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):  # 1 only means that some hand was at fault.
        sys.exit(f"{' '.join(command)} failed")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(usage.ru_utime + usage.ru_stime, wall, kilobytes / 1024)


def row(work, figure, target=""):
    print(f"{work:<58} {figure:<34} {target}".rstrip(), flush=True)


if __name__ == "__main__":
    print(*_once(*sys.argv[1:]))
