"""Audits files, or a ledger. A worker reads, audits and renders; the caller only collects."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from attrs import define, field

from ledger.formats.files.archives import Progress
from ledger.formats.files.folders import Paths
from ledger.hand import Hand, Reading, Unreadable
from replay.auditor import audit, unreadable
from replay.batch.chunks import Chunk, chunks_of
from replay.batch.opening import failed, readings_in, stored_in
from replay.batch.totals import Totals, grade
from replay.batch.workers import Jobs, in_order
from replay.report import Report
from replay.rules.book import Book

if TYPE_CHECKING:
    from ledger.store import Filters, Ledger, Parcel

T = TypeVar("T")

# Makes what the caller wants of a report and its hand's key, if it is stored. It must pickle.
Render: TypeAlias = Callable[[Report, int | None], T]


@define
class Share(Generic[T]):
    """One chunk's results."""

    results: list[T] = field(factory=list)
    totals: Totals = field(factory=Totals)


@define
class Run(Generic[T]):
    """Iterate, once, for a result a hand in the input's order. `totals` keeps the count."""

    _shares: Generator[Share[T], None, None]
    totals: Totals = field(factory=Totals)

    def __iter__(self) -> Iterator[T]:
        for results in self.by_chunk():
            yield from results

    def finish(self) -> Totals:
        """Do what is left of the work, without looking at the results."""
        deque(self.by_chunk(), maxlen=0)
        return self.totals

    def by_chunk(self) -> Generator[list[T], None, None]:
        with closing(self._shares):
            for share in self._shares:
                self.totals.add(share.totals)
                yield share.results


def the_report(report: Report, key: int | None) -> Any:
    return report


def audit_paths(
    paths: Paths,
    book: Book | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    jobs: Jobs = 1,
    render: Render[T] = the_report,
    on_progress: Progress | None = None,
) -> Run[T]:
    """A `Report` for each hand in files, folders and archives, or what `render` makes of it.

    With more `jobs` than one, a script needs the usual `if __name__ == "__main__":` guard.
    """
    chunks = chunks_of(paths, format, encoding, on_progress)
    return Run(in_order(partial(_audit_chunk, book, render), chunks, jobs))


def audit_ledger(
    ledger: "Ledger",
    book: Book | None = None,
    *,
    filters: "Filters | None" = None,
    jobs: Jobs = 1,
    render: Render[T] = the_report,
) -> Run[T]:
    """As `audit_paths`, for stored hands."""
    from replay.room.review import review

    review(ledger, book)
    parcels = ledger.parcels(filters) if filters else ledger.parcels()
    return Run(in_order(partial(_audit_parcel, book, render), parcels, jobs))


def audit_stored(hand: Hand, remark: str | None, book: Book | None) -> Report:
    """The one place where a stored hand is audited. `remark` is what a review said of it."""
    from replay.room.stored import audit_with_remarks

    return audit_with_remarks(hand, remark, book)


def _audit_chunk(book: Book | None, render: Render[T], chunk: Chunk) -> Share[T]:
    share = Share[T]()
    judge = partial(audit, book=book)
    # Reading them all first keeps each stage in the processor's cache, and saves a fifth.
    for reading in list(readings_in(chunk, share.totals)):
        _add(share, reading, None, judge, render)
    return share


def _audit_parcel(book: Book | None, render: Render[T], parcel: "Parcel") -> Share[T]:
    share = Share[T]()
    for key, reading in stored_in(parcel):
        judge = partial(audit_stored, remark=parcel.remarks.get(key), book=book)
        _add(share, reading, key, judge, render)
    return share


def _add(
    share: Share[T],
    reading: Reading,
    key: int | None,
    judge: Callable[[Hand], Report],
    render: Render[T],
) -> None:
    try:
        report = unreadable(reading) if isinstance(reading, Unreadable) else judge(reading)
        result = render(report, key)
    except Exception as error:
        report = unreadable(failed(reading, error))
        result = render(report, key)
    share.totals.count(grade(report))
    share.results.append(result)
