"""The ledger, as the rest of floorcall sees it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from attrs import evolve

from ledger.events import Event
from ledger.hand import Hand, Source
from ledger.recorded_book import with_book
from ledger.store import importing, live, reviews, search, tallies, verification
from ledger.store.assessment import Assess, Assessment
from ledger.store.batch import Batch
from ledger.store.checkpoint import Checkpoint
from ledger.store.database import Database, Mode
from ledger.store.entries import Parcel, fetch, ledger_id
from ledger.store.indexing import PARCEL, CurrentIndex
from ledger.store.search import EVERY_HAND, Filters, Listing


class Ledger:
    """An append-only file of hands. A hand's key is an integer, which people write as `@17`.

    Only the mode `create` ever makes a file. Any number of processes may have one open. Threads
    may share a `Ledger`, but wait for each other; `timeout` is the wait for other programs.
    """

    def __init__(self, path: str | Path, mode: Mode = "read", *, timeout: float = 30) -> None:
        self.path = Path(path)
        self._db = Database(self.path, mode, timeout)
        self._growing = live.GrowingHands(self._db)
        try:
            self._index = CurrentIndex(self._db)
        except BaseException:
            self._db.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_writable(self) -> bool:
        """Whether it was opened in a mode that may append."""
        return self._db.mode != "read"

    def close(self) -> None:
        self._index.close()
        self._db.close()

    @property
    def id(self) -> str:
        with self._db.reading():
            return ledger_id(self._db)

    # Appending

    def append(self, batch: Batch) -> importing.Imported:
        """Store the hands that are new, all or none. Give a file's batches in their order."""
        with self._index.writing(bulk=True):
            return importing.append(self._db, batch)

    def start(
        self, hand: Hand, request_id: str | None = None, *, assessment: Assessment
    ) -> live.Receipt:
        """Begin a live hand. It is a new one, unless the request has been made before."""
        with self._index.writing():
            return live.start(self._db, hand, request_id, assessment)

    def extend(
        self,
        key: int,
        events: Sequence[Event],
        expected_position: int,
        request_id: str | None = None,
        *,
        assessment: Assessment,
        lines: Sequence[int] = (),
        text: str = "",
        book: str = "",
    ) -> live.Receipt:
        """Add events to a hand that holds `expected_position` of them, derived ones included.

        `assessment` is of the hand with these events. `text` is added to the end of its source,
        and a `book` is the one that it is judged under from now on.
        """
        more = Hand(tuple(events), tuple(lines), with_book(Source("", None, text=text), book))
        with self._index.writing():
            held = self._growing.get(key)
            return live.extend(self._db, held, more, expected_position, request_id, assessment)

    @contextmanager
    def together(self, bulk: bool = False) -> Iterator[None]:
        """Appends within this share one commit, and are not durable until it ends."""
        with self._index.writing(bulk):
            yield

    # Finding

    def find(self, ref: str) -> int:
        """The key of the hand with a source's number, or of one written as `@17`."""
        with self._db.reading():
            if key := search.find_key(self._db, ref):
                return key
        with self._index.reading() as index:
            return search.find_number(index, ref)

    def read_from(self, origin: bytes) -> list[int]:
        """The keys of the records that were read from the text with this digest."""
        with self._index.reading() as index:
            return search.with_origin(index, origin)

    def originals(self) -> dict[int, int]:
        """For each amendment of a hand with no date or no table, the key of its first record."""
        with self._index.reading() as index:
            return search.originals(index)

    def hands(
        self,
        filters: Filters = EVERY_HAND,
        limit: int | None = None,
        *,
        offset: int = 0,
        after: int | None = None,
        newest_first: bool = False,
        by_time: bool = False,
    ) -> list[Listing]:
        """A page of the index, in the order of appending, or `by_time` of play.

        `after` is the last page's last key.
        """
        page = search.listings_by_time if by_time else search.listings
        with self._index.reading() as index:
            return page(index, filters, limit, offset, after, newest_first)

    def listing(self, key: int) -> Listing:
        with self._index.reading() as index:
            return search.listing(index, key)

    def count(self, filters: Filters = EVERY_HAND) -> int:
        with self._index.reading() as index:
            return search.count(index, filters)

    def tally(self, by: str, filters: Filters = EVERY_HAND) -> list[tallies.Tally]:
        """Counts by one of `GROUPINGS`. A hand counts once, and a void one not at all."""
        with self._index.reading() as index:
            return tallies.tally(index, by, filters)

    # Reading

    def hand(self, key: int) -> Hand:
        """A hand with all that was added to it, its lines and its source."""
        if key in self._growing:
            return self.growing(key).hand
        ((_, hand),) = self._parcel([key]).open()
        return hand

    def growing(self, key: int) -> live.Growing:
        """A hand with its appends. It is kept, so that asking again reads only what is new."""
        with self._db.reading():
            return self._growing.get(key)

    def started_by(self, first: str, last: str, limit: int) -> dict[int, str]:
        """The live hands begun by a request id from `first` to `last`: key to id, latest first."""
        with self._db.reading():
            return live.started_by(self._db, first, last, limit)

    def stream(self, filters: Filters = EVERY_HAND) -> Iterator[tuple[int, Hand]]:
        """Each whole hand with its key, in the order of appending."""
        for parcel in self._parcels(filters, PARCEL):
            yield from parcel.open()

    def parcels(self, filters: Filters = EVERY_HAND, size: int = PARCEL) -> Iterator[Parcel]:
        """The same hands still encoded, with their reviews, for other processes to open."""
        for parcel in self._parcels(filters, size):
            keys = [entries[0].hand for entries in parcel.entries]
            yield evolve(parcel, remarks=self.remarks(keys))

    def remarks(self, keys: Sequence[int]) -> dict[int, str]:
        """What a review said of these hands. Of most it says nothing."""
        with self._index.reading() as index:
            return reviews.remarks_on(index, keys)

    def _parcels(self, filters: Filters, size: int) -> Iterator[Parcel]:
        index = self._db
        # Every hand can be read without an index. Filters need one, so have it made current.
        if filters != EVERY_HAND:
            with self._index.reading() as index:
                pass
        return search.parcels(self._db, index, filters, size)

    def _parcel(self, keys: Sequence[int]) -> Parcel:
        with self._db.reading():
            return fetch(self._db, keys)

    # Reviewing

    def awaits_review(self) -> bool:
        with self._index.reading() as index:
            return reviews.is_behind(index)

    @contextmanager
    def reviewing(self) -> Iterator[reviews.Reviews]:
        """One transaction in which to compare hands. Nothing is added to the record."""
        with self._index.reviewing() as queries:
            yield queries

    # Keeping

    def rebuild(
        self,
        assess: Assess | None = None,
        *,
        jobs: int | None = 1,
        books: Mapping[int, str] | None = None,
    ) -> int:
        """Make the index afresh from the record, and count its hands. Writers wait meanwhile.

        First the record is told of `books`, by key, that hands are judged under from now on.
        """
        self._index.remake(jobs, assess, books or {})
        return self.count()

    def verify(
        self,
        against: Checkpoint | None = None,
        assess: Assess | None = None,
        *,
        jobs: int | None = 1,
    ) -> verification.Verification:
        """Check the file, schema, chain and sources, and make the index again to compare it.

        Nothing is written. `jobs` is the number of cores, or `None` for all of them.
        """
        return verification.verify(self._db, against, assess, jobs)

    def checkpoint(self) -> Checkpoint:
        with self._db.reading():
            return verification.checkpoint(self._db)

    def backup(self, path: str | Path) -> None:
        """Copy the ledger to a file that does not exist yet. Writers carry on meanwhile."""
        self._db.back_up(Path(path))
