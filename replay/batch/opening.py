"""Opens a chunk or a parcel in such a way that one hand's trouble costs only that hand."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from attrs import evolve

from ledger.errors import BadRecord, FloorcallError
from ledger.formats.files.reading import Piece, Skipped
from ledger.hand import Reading, Source, Unreadable
from replay.batch.internal_errors import internal_error
from replay.batch.reading import read_source
from replay.batch.small_files import SmallFile
from replay.batch.totals import Totals
from replay.rules.book import Book

if TYPE_CHECKING:
    from ledger.store import Parcel


def readings_in(
    chunk: Iterable[Piece | SmallFile], totals: Totals, book: Book | None = None
) -> Iterator[Reading]:
    for piece in chunk:
        if isinstance(piece, SmallFile):
            try:
                yield from readings_in(piece.split(), totals, book)
            except Exception as error:
                yield mishap(Source(piece.name, None), None, error)
        elif isinstance(piece, Skipped):
            totals.skip(piece)
        elif isinstance(piece, Unreadable):
            yield piece
        else:
            try:
                yield from read_source(piece, book)
            except Exception as error:
                yield mishap(piece, None, error)


def stored_in(parcel: "Parcel") -> Iterator[tuple[int, Reading]]:
    done = 0
    while done < len(parcel):
        try:
            for stored in evolve(parcel, entries=parcel.entries[done:]).open():
                yield stored
                done += 1
        except FloorcallError as damage:
            key = parcel.entries[done][0].hand
            yield key, Unreadable(Source(f"@{key}", None), str(damage), hand=f"@{key}")
            done += 1


def failed(reading: Reading, error: Exception) -> Unreadable:
    hand = reading.hand if isinstance(reading, Unreadable) else reading.header.hand
    return mishap(reading.source, hand, error)


def mishap(source: Source, hand: str | None, error: Exception) -> Unreadable:
    """An exception as a hand's result. Only `FloorcallError` is the record's own fault."""
    if isinstance(error, FloorcallError):
        line = error.line if isinstance(error, BadRecord) else source.line
        return Unreadable(source, str(error), line, hand)
    return Unreadable(source, internal_error(error), source.line, hand)
