"""Reads as `ledger` does, and also works out the hands of a sheet that begin with `next hand`."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ledger.events import BetweenHands, Event, Seated
from ledger.formats.files import reading
from ledger.formats.files.folders import Paths
from ledger.formats.files.reading import Piece, split_paths
from ledger.hand import Hand, Reading, Source

if TYPE_CHECKING:
    from replay.rules.book import Book


def read_source(piece: Piece, book: "Book | None" = None) -> list[Reading]:
    """The book says how the button moves, and whether there is a kill."""
    if not isinstance(piece, Source) or piece.format != "sheet":
        return reading.read_source(piece)
    from ledger.formats.sheet import read

    return read(piece, partial(_carry, book))


def read_paths(
    paths: Paths,
    book: "Book | None" = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
) -> Iterator[Reading]:
    for piece in split_paths(paths, format=format, encoding=encoding):
        yield from read_source(piece, book)


def _carry(
    book: "Book | None",
    hands: Sequence[Hand],
    between: Sequence[BetweenHands | Seated],
    changes: Mapping[str, Any],
) -> list[Event]:
    from replay.dealer.next_hand import next_hand  # Few files need the dealer.

    return next_hand(hands, between, book, changes=changes)
