"""A progress bar on standard error, for runs that turn out to be long."""

import sys
from collections.abc import Callable
from functools import cache
from time import monotonic
from typing import Self

from cli.terminal.text import counted

_PATIENCE = 1.0  # Seconds before a bar is worth showing.
_REDRAW = 0.1  # Seconds.
_BAR = 24  # Columns.


class ProgressBar:
    """Shows nothing off a terminal, where `total` is never called. `clear` before printing."""

    def __init__(self, verb: str, total: Callable[[], int]) -> None:
        self._verb, self._total = verb, cache(total)
        self._is_wanted = sys.stderr.isatty()
        self._due = monotonic() + _PATIENCE
        self._done = self._drawn = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def advance(self, amount: int) -> None:
        self._done += amount

    def show(self, hands: int) -> None:
        if not self._is_wanted or monotonic() < self._due:
            return
        line = f"{self._verb} {counted(hands, 'hand')}"
        if total := self._total():
            part = min(1.0, self._done / total)
            line = f"[{'#' * int(part * _BAR):.<{_BAR}}] {part:4.0%}  {line}"
        sys.stdout.flush()
        print(f"\r{line:{self._drawn}}", end="", file=sys.stderr, flush=True)
        self._drawn, self._due = len(line), monotonic() + _REDRAW

    def clear(self) -> None:
        if self._drawn:
            print(f"\r{' ' * self._drawn}\r", end="", file=sys.stderr, flush=True)
            self._drawn, self._due = 0, 0
