"""Reads the hands that `sessions` and `results` account for, from files or from the ledger."""

from pathlib import Path
from typing import TYPE_CHECKING

from cli.terminal.findings import unreadable_line
from cli.terminal.progress import ProgressBar
from cli.terminal.streams import complain
from ledger.formats.files.reading import total_size
from replay.batch.sessions import Evenings, evenings_in, evenings_of
from replay.judging.report import Report

if TYPE_CHECKING:
    from ledger.store import Filters


def read_evenings(
    paths: list[str] | None,
    ledger: Path,
    rules: str | None,
    filters: "Filters | None",
    format: str | None,
    encoding: str | None,
    jobs: int | None,
) -> Evenings:
    """Whatever cannot be read is said on standard error, since the accounts then lack it."""

    def tell(report: Report) -> None:
        complain(unreadable_line(report))

    if not paths:
        from ledger.store import Ledger

        with Ledger(ledger) as store:
            return evenings_of(store, rules, filters=filters, jobs=jobs, on_unreadable=tell)
    with ProgressBar("read", lambda: total_size(paths)) as bar:
        return evenings_in(
            paths,
            rules,
            filters=filters,
            format=format,
            encoding=encoding,
            jobs=jobs,
            on_unreadable=tell,
            on_progress=bar.advance,
        )
