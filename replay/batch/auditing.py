"""Audits files, or a ledger. A worker reads, audits and renders; the caller only collects."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ledger.formats.files.archives import Progress
from ledger.formats.files.folders import Paths
from ledger.hand import Hand, Reading, Unreadable
from replay.batch.chunks import Chunk, chunks_of
from replay.batch.opening import failed, readings_in, stored_in
from replay.batch.run import Run, Share
from replay.batch.totals import grade
from replay.batch.waiving import waivable, waive
from replay.batch.workers import Jobs, in_order
from replay.judging.auditor import judge, judge_unless_flawless, unreadable
from replay.judging.report import Report, Verdict
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_from

if TYPE_CHECKING:
    from ledger.store import Filters, Ledger, Parcel

T = TypeVar("T")

# Makes what the caller wants of a report and its hand's key, if it is stored. It must pickle.
Render: TypeAlias = Callable[[Report, int | None], T]


def the_report(report: Report, key: int | None) -> Any:
    return report


def audit_paths(
    paths: Paths,
    book: BookChoice = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    jobs: Jobs = 1,
    render: Render[T] = the_report,
    on_progress: Progress | None = None,
    ignore: Iterable[str] = (),
    flawless: bool = True,
) -> Run[T]:
    """A `Report` for each hand in files, folders and archives, or what `render` makes of it.

    Findings with a code in `ignore` are waived: they decide no verdict and no debt.
    With `flawless=False`, a hand with no finding, ruling or debt is only counted, which is quicker.
    With more `jobs` than one, a script needs the usual `if __name__ == "__main__":` guard.
    """
    chunks = chunks_of(paths, format, encoding, on_progress)
    work = partial(_audit_chunk, book_from(book), waivable(ignore), render, flawless)
    return Run(in_order(work, chunks, jobs))


def audit_ledger(
    ledger: "Ledger",
    book: BookChoice = None,
    *,
    filters: "Filters | None" = None,
    jobs: Jobs = 1,
    render: Render[T] = the_report,
    ignore: Iterable[str] = (),
) -> Run[T]:
    """As `audit_paths`, for stored hands."""
    from replay.index.review import review

    book, waived = book_from(book), waivable(ignore)
    review(ledger)
    parcels = ledger.parcels(filters) if filters else ledger.parcels()
    return Run(in_order(partial(_audit_parcel, book, waived, render), parcels, jobs))


def _audit_chunk(
    book: Book | None, waived: frozenset[str], render: Render[T], flawless: bool, chunk: Chunk
) -> Share[T]:
    share = Share[T]()
    audit = partial(judge if flawless else judge_unless_flawless, book=book)
    # Reading them all first keeps each stage in the processor's cache, and saves a fifth.
    for reading in list(readings_in(chunk, share.totals, book)):
        _add(share, reading, None, audit, waived, render)
    return share


def _audit_parcel(
    book: Book | None, waived: frozenset[str], render: Render[T], parcel: "Parcel"
) -> Share[T]:
    from replay.index.stored_hands import audit_with_remarks

    share = Share[T]()
    for key, reading in stored_in(parcel):
        audit = partial(audit_with_remarks, remarks=parcel.remarks.get(key), book=book)
        _add(share, reading, key, audit, waived, render)
    return share


def _add(
    share: Share[T],
    reading: Reading,
    key: int | None,
    audit: Callable[[Hand], Report | None],
    waived: frozenset[str],
    render: Render[T],
) -> None:
    try:
        report = unreadable(reading) if isinstance(reading, Unreadable) else audit(reading)
        if report is None:
            share.totals.verdicts[Verdict.CLEAN] += 1
            return
        report = waive(report, waived) if waived else report
        result = render(report, key)
    except Exception as error:
        report = unreadable(failed(reading, error))
        result = render(report, key)
    share.totals.count(grade(report))
    share.results.append(result)
