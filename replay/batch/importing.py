"""Imports files. A worker reads, audits and encodes; the caller only appends."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from attrs import frozen

from ledger.findings import Severity
from ledger.formats.files.archives import Progress
from ledger.formats.files.folders import Paths
from ledger.formats.files.reading import Piece
from ledger.hand import Hand, Reading, Unreadable
from ledger.store import Assessment, Batch, Ledger, prepare
from replay.batch.auditing import Render, the_report
from replay.batch.chunks import Chunk, chunks_of, gathered
from replay.batch.opening import failed, readings_in
from replay.batch.run import Run, Share
from replay.batch.totals import Grade, Totals, grade
from replay.batch.workers import Jobs, in_order
from replay.index.assessing import for_storing
from replay.index.review import review
from replay.judging.auditor import unreadable
from replay.judging.report import Finding, Report
from replay.rules.book import Book
from replay.rules.book_files import BookChoice, book_from

T = TypeVar("T")


class Imported(NamedTuple, Generic[T]):
    """What became of a hand."""

    report: T  # Or what `render` made of it.
    key: int | None  # An unreadable hand is not stored, and has none.
    is_new: bool


def import_paths(
    paths: Paths,
    ledger: str | Path | Ledger,
    book: BookChoice = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    jobs: Jobs = 1,
    on_hand: Callable[[Imported[Report]], object] | None = None,
    on_progress: Progress | None = None,
) -> Totals:
    """Append the hands that are new, committing as it goes. `on_hand` hears of each, once stored.

    Last of all, the new hands are compared with the rest of the ledger.
    A ledger's file is made only when there is a hand to put in it.
    """
    run: Run[Imported[Report]] = import_by_steps(
        paths,
        ledger,
        book_from(book),
        format=format,
        encoding=encoding,
        jobs=jobs,
        on_progress=on_progress,
    )
    with closing(run):
        if on_hand:
            for imported in run:
                on_hand(imported)
        return run.finish()


def import_by_steps(
    paths: Paths,
    ledger: str | Path | Ledger,
    book: Book | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    jobs: Jobs = 1,
    render: Render[T] = the_report,
    on_progress: Progress | None = None,
) -> Run[Imported[T]]:
    """As `import_paths`, but nothing is stored until the run is iterated."""
    chunks = chunks_of(paths, format, encoding, on_progress)
    return Run(_append(in_order(partial(_prepare, book, render), chunks, jobs), ledger))


def import_pieces(
    pieces: Iterable[Piece],
    ledger: str | Path | Ledger,
    book: Book | None = None,
    *,
    render: Render[T] = the_report,
) -> Run[Imported[T]]:
    """As `import_by_steps`, for text that is already split."""
    return Run(_append(in_order(partial(_prepare, book, render), gathered(pieces), 1), ledger))


class _Judged(NamedTuple):
    report: Report
    storable: tuple[Hand, Assessment] | None = None


@frozen
class _Prepared(Generic[T]):
    batch: Batch
    outcomes: list[tuple[bool, Grade, T]]  # With whether the hand is in the batch.
    totals: Totals


def _prepare(book: Book | None, render: Render[T], chunk: Chunk) -> _Prepared[T]:
    totals = Totals()
    judged = [_judge(reading, book) for reading in list(readings_in(chunk, totals, book))]
    batch = _batch_of(judged)
    if batch is None:
        judged = list(map(_vetted, judged))
        batch = prepare((each.storable for each in judged if each.storable), were_read=True)
    outcomes = [(bool(kept), grade(report), render(report, None)) for report, kept in judged]
    return _Prepared(batch, outcomes, totals)


def _judge(reading: Reading, book: Book | None) -> _Judged:
    if isinstance(reading, Unreadable):
        return _Judged(unreadable(reading))
    try:
        hand, assessment, report = for_storing(reading, book)
        return _Judged(report, (hand, assessment))
    except Exception as error:
        return _Judged(unreadable(failed(reading, error)))


def _batch_of(judged: list[_Judged]) -> Batch | None:
    """`None` if some hand cannot be stored, which is rare enough to be found one by one."""
    try:
        batch = prepare((each.storable for each in judged if each.storable), were_read=True)
    except Exception:
        return None
    return None if batch.refused else batch


def _vetted(judged: _Judged) -> _Judged:
    if judged.storable is None:
        return judged
    try:
        refusal = prepare([judged.storable]).refused.get(0)
    except Exception as error:
        refusal = failed(judged.storable[0], error)
    return _Judged(unreadable(refusal)) if refusal else judged


def _append(
    work: Generator[_Prepared[T], None, None], ledger: str | Path | Ledger
) -> Generator[Share[Imported[T]], None, None]:
    with ExitStack() as stack:
        for prepared in stack.enter_context(closing(work)):
            stored: Iterator[tuple[int | None, bool]] = iter(())
            if prepared.batch.bundles:
                if not isinstance(ledger, Ledger):
                    ledger = stack.enter_context(Ledger(ledger, "create"))
                receipt = ledger.append(prepared.batch)
                stored = zip(receipt.keys, receipt.fresh, strict=True)
            yield _share_of(prepared, stored)
        if isinstance(ledger, Ledger):
            yield Share([], Totals(across=sum(map(_has_violation, review(ledger).values()))))


def _share_of(
    prepared: _Prepared[T], stored: Iterator[tuple[int | None, bool]]
) -> Share[Imported[T]]:
    share = Share[Imported[T]]([], prepared.totals)
    for in_batch, graded, report in prepared.outcomes:
        key, is_new = next(stored) if in_batch else (None, False)
        share.results.append(Imported(report, key, is_new))
        if in_batch and not is_new:
            share.totals.duplicates += 1
        else:
            share.totals.count(graded)
    return share


def _has_violation(findings: Iterable[Finding]) -> bool:
    return any(finding.severity is Severity.VIOLATION for finding in findings)
