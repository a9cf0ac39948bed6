"""`floorcall import --watch`."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from cli.terminal.audits import summary
from cli.terminal.colour import Paint, stdout_paint
from cli.terminal.findings import is_quiet, report_lines, unreadable_line
from cli.terminal.streams import complain, say
from cli.terminal.text import counted, place, plain
from ledger.formats.files.reading import split_paths
from ledger.hand import Source, Unreadable
from ledger.store import Ledger
from replay.batch.totals import Totals, grade
from replay.judging.report import Verdict
from replay.live.intake import Intake, Stored
from replay.live.watching import Watcher
from replay.rules.book import Book

_PAUSE = 0.25  # Seconds between looks at the folder.
_BATCH = 256  # Hands to a commit, while catching up with what is already there.


def watch(
    folder: Path,
    ledger_path: Path,
    book: Book | None,
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> None:
    """Store and audit each hand as it is finished, until Ctrl-C or SIGTERM."""
    split_paths([], format=format, encoding=encoding)  # Refuses a wrong name at once.
    watcher = Watcher([folder], format=format, encoding=encoding, ignore=ledger_path)
    paint, totals = stdout_paint(), Totals()
    with _stop_signals() as stopped, Ledger(ledger_path, "create") as ledger:
        intake = Intake(ledger, book)
        complain(f"watching {folder}; Ctrl-C stops")
        while not stopped:
            arrivals = watcher.poll()
            while not stopped and (batch := list(islice(arrivals, _BATCH))):
                for stored in intake.store(batch):
                    _show(stored, paint)
                    if stored.is_new:
                        totals.count(grade(stored.report))
                sys.stdout.flush()
            time.sleep(0 if stopped else _PAUSE)
    for piece in watcher.waiting:
        if isinstance(piece, Source):
            where = place(piece.name, piece.line)
            complain(f"{where}: not stored, since it may not be whole; import takes it as it is")
        elif isinstance(piece, Unreadable):
            complain(f"{piece.source.name}: {piece.cause}")
    again = f" {counted(intake.duplicates, 'hand was', 'hands were')} already in the ledger."
    say([summary(totals, paint) + (again if intake.duplicates else "")])


def _show(stored: Stored, paint: Paint) -> None:
    report = stored.report
    if report.verdict is Verdict.UNREADABLE:
        complain(unreadable_line(report))
    elif is_quiet(report):
        where = place(report.source.name, report.line)
        name = " ".join(filter(None, ("hand", report.hand, f"@{stored.key}")))
        say([f"{plain(f'{where}: {name}')} {paint('clean', 'green')}"])
    else:
        say(report_lines(report, paint, stored.key))


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """A list that a signal adds itself to, so that a stop falls between two commits."""
    caught: list[int] = []
    names = ("SIGINT", "SIGTERM", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {n: signal.signal(n, lambda number, _: caught.append(number)) for n in numbers}
    try:
        yield caught
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
